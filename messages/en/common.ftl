## Errors

at-place = { $place }: { $message }
file-no-scratch = cannot use a temporary file ({ $cause }); free some disk space, or set TMPDIR to a folder that has some
file-not-found = cannot read { $path }: there is no such file; check the path
cannot-read = cannot read { $path }: { $cause }; check the path and its permissions
cannot-write = cannot write { $path }: { $cause }; check that its folder exists, that the disk has room, and that no program has it open
not-an-id = `{ $text }` is not an id; give a number, such as 12

## Lengths of time

span-seconds = { $seconds } s
span-minutes = { $minutes } min
span-hours = { $hours } h
span-hours-minutes = { $hours } h { $minutes } min
span-days = { $days } d
span-days-hours = { $days } d { $hours } h

## Counts. `shown` is the count with its precision, such as "10000+".

count-reads = { $shown } { $count ->
    [one] read
   *[other] reads
}
count-likes = { $shown } { $count ->
    [one] like
   *[other] likes
}
count-favorites = { $shown } { $count ->
    [one] favourite
   *[other] favourites
}
count-comments = { $shown } { $count ->
    [one] comment
   *[other] comments
}
count-shares = { $shown } { $count ->
    [one] share
   *[other] shares
}
count-followers = { $shown } { $count ->
    [one] follower
   *[other] followers
}

## The names that JSON has too. In English, people read the same words.

status-name = { $name }
state-name = { $name }

## The store

wrong-column = a record's column `{ $column }` is missing or damaged; restore the database from a backup

## Values in TOML and JSON

value-unreadable = { $cause }
value-missing = missing field { $given }
value-unknown-key = unknown field { $given }, expected one of { $expected }
value-unknown-choice = unknown variant { $given }, expected one of { $expected }
value-of-wrong-kind = invalid value: { $given }, expected { $kind ->
    [number] a number, with no quotes
    [positive] a whole number above 0
    [boolean] true or false, with no quotes
    [list] a list, in square brackets
    [table] a group of keys and values
   *[other] { $expected }
}
store-cannot-start = cannot start the store: { $cause }
store-has-stopped = the store has stopped; start pubverify again
store-is-newer = a newer pubverify wrote it (version { $version }; this one knows { $known }). It was left untouched; upgrade pubverify
