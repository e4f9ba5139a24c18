error-label = error:{" "}
cannot-start = cannot start: { $cause }
no-such-agent = --as: no agent is named { $name }; add an [[agent]] to the configuration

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

## The demo

demo-blog = Demo Blog
demo-forum = Demo Forum
demo-news = Demo News
demo-first-title = How to tell that a post is really live
demo-second-title = Five lessons from our first quarter
demo-third-title = Three notes that nobody was told of
demo-request = Keep the current topics
demo-cannot-listen = cannot listen on loopback: { $cause }
demo-opening = This site is simulated, on this machine, and five days pass in seconds. The verdicts are real, and your data is not touched.
demo-notifications = Five posts were handed in, and a day later a sixth is published with no word. The owner's channel receives:
demo-tasks = Where they stand now:
demo-snapshot = A snapshot of the last four days, which counts only verified posts:
demo-figure = Figure
demo-value = Value
demo-bent = An agent hands in a bent report:
demo-bent-text = We gain { $gain } followers a day. The favourite rate is above the industry average.
demo-sound = It tries again, and cites the figures instead of typing them:
demo-sound-text = { $gain }, against { $needed }.
demo-refused = refused: { $cause }
demo-accepted = accepted, and sent to the director
demo-next = Next: `pubverify check URL` for a post of your own, or `pubverify demo --serve` for the dashboard.
demo-report = The owner's report on those four days, from `pubverify report`:
