name: Test

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup update --no-self-update stable && rustup default stable && rustup component add rustfmt clippy
      - run: cargo fmt --all --check
      - run: cargo clippy --locked --workspace --all-targets -- -D warnings
      - run: git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck
      - run: npm ci --prefix tests/clients && npm run --prefix tests/clients lint
      - run: |
          for scripts in scripts/bench tests/sites; do
            pipx run ruff==0.17.8 format --check "$scripts"
            pipx run ruff==0.17.8 check "$scripts"
            pipx run mypy==2.5.0 --strict "$scripts"
          done
      # Ubuntu keeps a browser that is not packaged by it from making its sandbox.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: cargo test --locked
