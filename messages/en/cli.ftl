error-label = error:{" "}
cannot-start = cannot start: { $cause }
no-such-agent = --as: no agent is named { $name }; add an [[agent]] to the configuration
role-forbids = { $caller } has the role { $role }, which does not allow { $action }; ask the owner

## init

init-wrote = Wrote { $path }
init-next-doctor = Edit it, then run `pubverify doctor`.
init-next-openclaw = README.md there says how to install them.
init-file-exists = { $path } is there already, and nothing was written; give --force to replace it
init-no-home = there is no home folder; give a path with --config

## Usage. In English, clap has its own words for most of these.

usage-unknown-argument = unexpected argument '{ $given }'
usage-unknown-command = unrecognized subcommand '{ $given }'
usage-missing = required arguments were not provided: { $argument }
usage-no-value = a value is required for '{ $argument }'
usage-wrong-choice = invalid value '{ $given }' for '{ $argument }'; use { $choices }
usage-wrong-value = invalid value '{ $given }' for '{ $argument }'
usage-conflict = '{ $argument }' cannot be used with '{ $other }'
usage-twice = '{ $argument }' cannot be used twice
usage-suggestion = did you mean { $similar }?
usage-see-help = For more information, try --help.

## Help

heading-start = Start here
heading-watch = Watch
heading-figures = Figures
heading-agents = Agents
heading-set-up = Set up
heading-everywhere = Everywhere
