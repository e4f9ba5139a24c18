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
store-backup-of-postgres = this store is on PostgreSQL; use pg_dump, or `pubverify db copy FILE` for a SQLite copy
store-backup-onto-itself = { $file } is the database itself; give another name
store-backup-in-use = { $file } is a database in use; give another name
store-copy-onto-itself = { $location } is both the source and the destination; name the source with --db
store-missing = there is no database at { $path }; name yours with --db
store-not-empty = it already holds { $table }, and was left untouched; copy to an empty one

## Its address

store-place = the database { $location }
store-no-home = there is no home folder to keep the database in; give a path with --db
store-unknown-address = this kind of address is not known; give the path of a file, or postgres://user:password@host/database
store-not-a-url = this looks like PostgreSQL, but is no URL; give the path of a file, or postgres://user:password@host/database
store-url-unreadable = the URL cannot be read; write postgres://user:password@host:5432/database, with @ : / ? % & in the password as %40 %3A %2F %3F %25 %26
store-url-ambiguous = the URL can be read in two ways; write postgres://user:password@host:5432/database, with @ : / ? % & in the password as %40 %3A %2F %3F %25 %26
store-url-option = the URL's option { $name } is not supported, or not with this value; correct it, or take it out
store-sslmode = sslmode must be disable, prefer, require, verify-ca or verify-full
store-authority-unreadable = sslrootcert: cannot read { $path } ({ $cause }); name a file of PEM certificates
store-no-authority = sslrootcert: no authority's certificate was found; name a file of PEM certificates
store-tls-setup = TLS cannot be set up: { $cause }

## Either database

store-disk-full = the disk is full or failing ({ $cause }). This change was not stored, and nothing stored earlier is lost; free some space and try again
store-damaged-record = a record is damaged ({ $cause }); restore the database from a backup
store-panicked = pubverify failed in the middle of a change, and none of it was stored; please report this bug

## SQLite

store-locked = another process keeps it locked
store-not-a-database = this is not a database; give another path with --db
store-corrupt = the file is damaged ({ $cause }); restore it from a backup
store-not-writable = { $cause }; check that you may write to the file and its folder
store-no-folder = its folder cannot be made ({ $cause }); give another path with --db
store-foreign-file = this is another program's database, and was left untouched; give another path with --db

## PostgreSQL. `said` is the server's own text.

store-login-refused = { $said }; check the user and password, and the server's pg_hba.conf
store-no-such-database = { $said }; make it with `createdb`, or check its name
store-not-granted = { $said }; let this user own the database, or a schema named pubverify in it
store-untrusted = { $cause }; check the host's name, and name its authority with sslrootcert=FILE
store-unreachable = { $cause }; check that PostgreSQL is running there
store-not-connected = { $cause }; check the URL's password and sslmode
store-no-answer = it does not answer; check the host and the port
store-foreign-schema = its schema pubverify holds another program's tables, and was left untouched; use another database
