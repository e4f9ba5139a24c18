## Typed values

typed-not-a-date = `{ $typed }` is not a date; write it like 2027-01-05 16:00, with the year
typed-ambiguous-date = `{ $typed }` is ambiguous: its day and month could be either way round ({ $one } or { $other }); write the year first, like { $one }
typed-ambiguous-day = `{ $typed }` is ambiguous: its day and month could be either way round; write the year first, like 2027-01-05
typed-not-a-length = `{ $typed }` is not a length of time; write it like 90s, 5m, 2h or 30d
typed-zero-length = `{ $typed }` must be longer than 0
typed-not-a-label = write a label like client=acme
typed-not-json = it is not valid JSON: { $cause } at line { $line } column { $column }; give one JSON object, with plain quotes and no comments
typed-json-syntax = { $cause }
typed-key-twice = the key `{ $key }` stands twice
typed-field-missing = this field is missing; add it

## Text files

text-too-large = it is over { $most } MiB; split it into smaller files
text-undecodable = line { $line } is not { $encoding } text; if this is a text file, save it again as UTF-8

## Exports of counts

import-no-source = --source is empty; say where the export came from
