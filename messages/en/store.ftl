## `pubverify db`

store-copied = Copied { $tasks } { $tasks ->
    [one] task
   *[other] tasks
} ({ $rows } { $rows ->
    [one] row
   *[other] rows
} in all) from { $from } to { $to }.
store-copy-note = note: the source is unchanged, and what it takes from now on is not copied; stop its runners, and point --db or PUBVERIFY_DB at the copy
store-backed-up = Wrote { $file }. It is a whole store: use it with --db.
store-backup-exists = { $file } exists; give another name, or --force to replace it
