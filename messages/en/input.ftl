## Typed values

typed-not-a-date = `{ $typed }` is not a date; write it like 2027-01-05 16:00, with the year
typed-ambiguous-date = `{ $typed }` is ambiguous: its day and month could be either way round ({ $one } or { $other }); write the year first, like { $one }
typed-ambiguous-day = `{ $typed }` is ambiguous: its day and month could be either way round; write the year first, like 2027-01-05
typed-not-a-length = `{ $typed }` is not a length of time; write it like 90s, 5m, 2h or 30d
typed-zero-length = `{ $typed }` must be longer than 0
typed-not-a-label = write a label like client=acme
typed-too-many-values = it holds over { $most } values; check that it is the file that you meant, or make one for each account
typed-not-json = it is not valid JSON: { $cause } at line { $line } column { $column }; give one JSON object, with plain quotes and no comments
typed-json-syntax = { $cause }
typed-key-twice = the key `{ $key }` stands twice
typed-field-missing = this field is missing; add it

## Text files

text-too-large = it is over { $most } MiB, the most for such a file; check that it is the one that you meant, or split it
text-undecodable = line { $line } is not { $encoding } text; if this is a text file, save it again as UTF-8

## Links

link-none = `{ $text }` holds no link; give the post's address, like https://example.com/my-post
link-several = `{ $text }` holds { $count } links; give one
link-too-long = the link is longer than { $most } bytes; copy it again from the browser's address bar
link-invalid = `{ $link }` is not a valid link ({ $cause }); copy it again from the browser's address bar
link-not-web = `{ $link }` is not a web link; give one that starts with https://
link-has-password = the link to { $host } holds a user name or password, and posts are checked logged out; take it out

## Places in a table

table-standard-input = standard input
table-tab = { $source }, tab { $tab }
table-row = { $place }, row { $row }
table-column-name = `{ $name }`
table-column-number = column { $number }

## Files that cannot be read

table-not-fetched = { $cause }; save it from a browser, and give the file
table-bad-status = it answered HTTP { $status }; check the address, or save it from a browser, and give the file
table-bad-gzip = it is a gzip file that is damaged or over { $most } MiB; unpack it first
table-web-page = this is a web page or an XML workbook, not a list; give a feed, a sitemap, or a sheet saved as .xlsx or CSV
table-workbook-unreadable = this workbook cannot be read ({ $cause }); take off any password, and save it again as .xlsx or CSV
table-workbook-damaged = it is damaged
table-too-much-text = its cells hold over { $most } MiB of text; remove the columns that you do not need, or split it
table-too-many-cells = it has over { $most } cells, counting the empty ones before each row's last; clear any column far to the right, or split it
table-too-many-rows = it has over { $most } rows that are not empty; check that it is a list, clear what was filled down past your entries, or split it
table-text-too-large = it is over { $most } MiB, the most for { $format }; split it, or save its links alone as CSV
table-html-too-large = { $cause }; save it as CSV
table-line-too-long = line { $line } is over { $most } MiB long; check that this file is a list
table-row-too-long = it is over { $most } MiB long; check that this file is a list
table-row-too-many-cells = it has more than { $most } cells; take out those that you do not need
table-more-remarks = { $count } more notes on its rows are not shown
table-feed-too-long = the feed has over { $most } entries; use a shorter one, or a sitemap
table-unzips-too-large = it unpacks to over { $most } MiB; remove the tabs that you do not need, or save it as CSV
table-bad-sitemap = this sitemap is not well-formed XML ({ $cause }); mend it, or list the links in a text file
table-bad-feed = this is not a feed that can be read ({ $cause }); mend it, or list the links in a text file
table-sitemap-index = this is an index of sitemaps; give one of them
table-too-many-sitemaps = it leads to { $most } sitemaps or more; give one of them
table-columns-alike = the columns `{ $first }` and `{ $second }` mean the same; rename or remove one

## Rows that cannot be read

table-not-json = it is not JSON (at column { $column }); write one object a line, like {"{"}"url": "https://…"{"}"}
table-too-many-keys = with it, the list has over { $most } different keys; take out those that you do not need
table-open-quote = a quote opens here and is not closed, so the rows after it were swallowed; close or remove it
table-row-too-wide = it has more cells than the header's { $width }; put quotes around a value that holds `{ $separator }`

## What is left out

table-encoding = it is not UTF-8 and was read as { $encoding }; if its titles come out garbled, save it again as UTF-8
table-hidden-tab = the hidden tab { $tab } was left out
table-too-wide = the links past column { $most } were left out
table-link-above-header = row { $row } stands above the header, so its link was left out
table-heading = row { $row } holds no link and was taken as a heading
table-commented-out = row { $row } starts with # or //, so it was left out as a comment

## Lists of posts

list-note = note: { $note }
list-nothing-given = no post was given; give a link, or a list with --from FILE
list-not-a-listing = only search and profile can be skipped
list-no-links = it holds no links; put one a line, or in a column headed url or 链接
list-row-without-link = it has no link; add the post's address, or remove the row
list-table-left-out = it has no links to posts and was left out
list-uses-links = links from { $columns }
list-uses-titles = titles from { $columns }
list-uses-texts = texts from { $columns }
list-uses-times = publication times from { $columns }
list-uses-accounts = accounts from { $columns }
list-no-titles = no column is headed title or 标题, so titles are not compared
list-rows-without-title = { $count ->
    [one] row { $rows } has no title, so none is compared for it
   *[other] { $count } rows have no title, so none is compared for them: { $rows }
}
list-links-unread = the links in { $column } are not taken as posts
list-cell-without-link = row { $row } has `{ $text }` and no link under { $column }
list-year-assumed = a date with no year is taken to be past, or at most a month ahead: { $days }
list-repeated-link = it has the same link as { $earlier }; watched, they are one task, with the later row's values

## Exports of counts

import-no-source = --source is empty; say where the export came from
import-too-large = it has over { $rows } rows or { $cells } cells; export a shorter period, and import the parts one by one
import-no-counts = it holds no counts; head their columns like reads, favorites, followers, 阅读量, 收藏数 or 粉丝数
import-tab-left-out = it has no table of counts and was left out
import-not-a-count = `{ $text }` under { $column } is not a count; write it like 6000, 6,000 or 1.2万, or - if it is unknown
import-row-names-no-post = its counts name no post; add the post's link or title
import-row-without-day = it holds one day's counts and no date; add the day
import-in-future = { $date } is in the future; give the time at which the counts were read
import-conflict = it gives other counts for the same thing and time as { $other }; add a date column or links, or remove one. Nothing was imported
import-reads-fall = its reads fall from { $earlier } to { $later }, so these are probably daily counts; export running totals (累计), or head the column `daily reads` or 当日阅读量. Nothing was imported
import-as-total = { $columns } read as running totals
import-as-daily = { $columns } read as each day's own, not as totals
import-as-period = { $columns } read as covering { $from } to { $to } only, not as totals; if they are totals, head them like `total reads` or 累计阅读量
import-as-first-days = { $columns } read as covering a post's first { $days } days only, so as totals only for a younger post
import-all-channels = only the rows with 全部 under { $column }, which sum the others
import-column-left-out = { $column } was left out: { $why }
import-days-unknown = it covers only some days, and the file does not say which; export running totals headed 累计 or `total`, or a row a day with its date
import-names-no-post = its counts name no post; add a column of links or titles or, for the account's daily counts, of dates
import-days-apart = its rows name no post and are not one a day; if each is one day's count, head it like `daily reads` or 当日阅读量
import-only-rises = it names no post and only ever rises, like a running total; if each row is one day's count, head it like `daily reads` or 当日阅读量
