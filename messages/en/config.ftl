config-line = { $path }, line { $line }
config-line-of = { $path }, line { $line } ({ $name })
config-full-width-marks = this line has curly quotes or full-width marks, so retype it with plain ones
config-name-empty-or-twice = this name is empty or used twice; give each its own
config-not-a-language = the language must be "en" or "zh"
config-not-a-zone = `{ $name }` is not a time zone; use a name like Asia/Shanghai
config-not-a-time-of-day = this is not a time of day; write it like "09:07"
config-no-such-account = no account is named { $name }; add an [[account]] with that name and its platform to the configuration
