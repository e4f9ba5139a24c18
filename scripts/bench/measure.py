"""What the benchmarks share: a timed process, and nginx on loopback."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINARY = ROOT / "target/release/pubverify"
SENTENCE = "A publishing tool knows that the platform took a post, and nothing of whether readers can see it. "
TITLE = "Notes on publishing"
PAGE = f"<title>{TITLE}</title><article><h1>{TITLE}</h1>{f'<p>{SENTENCE * 3}</p>' * 10}</article>"


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_mb: float
    code: int


def environment(folder: Path) -> dict[str, str]:
    """No proxy, and none of the user's configuration or data."""
    return {"PATH": os.environ["PATH"], "HOME": str(folder), "PUBVERIFY_CONFIG": str(folder / "config.toml")}


def run(command: Sequence[str | Path], env: Mapping[str, str], output: Path) -> Cost:
    start = time.monotonic()
    with output.open("wb") as out, output.with_suffix(".err").open("wb") as err:
        process = subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    peak_mb = usage.ru_maxrss * 1024 / 1e6
    return Cost(time.monotonic() - start, usage.ru_utime + usage.ru_stime, peak_mb, process.returncode)


def instructions(command: Sequence[str | Path], env: Mapping[str, str], folder: Path) -> int:
    counts = folder / "callgrind.out"
    run(["valgrind", "--tool=callgrind", f"--callgrind-out-file={counts}", *command], env, folder / "out")
    with counts.open() as lines:
        return next(int(line.split()[1]) for line in lines if line.startswith("summary:"))


def print_by_posts(counts: Sequence[int], rows: Mapping[str, Sequence[str]]) -> None:
    """A table with a column for each number of posts."""
    print("| Posts |", " | ".join(map(str, counts)), "|\n" + "|---" * (1 + len(counts)) + "|")
    for work, cells in rows.items():
        print(f"| {work} | {' | '.join(cells)} |")


def free_port() -> int:
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return int(listener.getsockname()[1])


@contextmanager
def nginx(folder: Path) -> Iterator[str]:
    """Serves `folder/pages/NAME` at `/ANY-NUMBER/NAME`, and gives its origin."""
    port = free_port()
    folder.chmod(0o755)
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"])
    (folder / "nginx.conf").write_text(f"""
        daemon off; pid nginx.pid; error_log stderr; events {{}}
        http {{
            {scratch} access_log off; sendfile on; keepalive_requests 1000000;
            default_type text/html; types {{}}
            server {{ listen 127.0.0.1:{port}; root pages; rewrite ^/[0-9]+(/.*) $1 break; }}
        }}""")
    with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as server:
        try:
            while server.poll() is None:
                with socket.socket() as knock:
                    if knock.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.05)
            else:
                sys.exit("nginx did not start")
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()
