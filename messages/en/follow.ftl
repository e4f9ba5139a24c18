follow-cannot = it cannot be followed: { $why }, and pubverify forges no signature; add its posts by their links
follow-file-list-needs-links = [probe.list.{ $name }] needs `url`, `link` or `feed = true`
follow-not-a-profile = this is neither a profile nor a feed; give a link like { $example }
follow-no-feed = this is no feed or sitemap, and names none; give the address of the site's RSS, Atom or sitemap
follow-empty-list = the list came back empty, which proves nothing: sites also send an empty one when they hold back
follow-too-many-pages = only the latest { $most } pages were read
follow-no-such-author = the site named no such author
follow-list-too-short = the list shows only the latest { $count } posts
follow-needs-browser = only a browser gets this list: use --browser, or set `browser = true` under [platform.{ $platform }]
follow-cannot-tell = cannot tell: { $cause }
follow-none-match = the list has { $count ->
    [one] one post, which does not match
   *[other] { $count } posts, of which none matches
}
follow-may-be-more = note: there may be more: { $cause }
follow-no-list = the account { $name } has no list to read; give it a `profile` or a `feed`
follow-needs-link-or-account = give the post's link or, if there is none yet, its account and its title
follow-har-needs-link = task { $id } has no link yet, so no HAR can stand for its look; add the post by its link
follow-awaited = pending, not verified yet: waiting for it to appear on the account's list
follow-not-yet-listed = not on the account's list yet: in review, or never published
follow-never-appeared = it never appeared: the account's list was read, and has no new post with this title
follow-list-unread = it has not been found, and the account's list does not settle whether it is there: { $cause }
follow-list-has-no-titles = the list shows no titles
follow-list-has-no-times = the list has a post with this title but shows no time, so it may be an older one
follow-appeared = it has appeared on the account's list; pending, not verified yet
follow-was-cancelled = its post is that of task { $id }, and one of the two was cancelled
follow-history-appeared = appeared on the account's list: { $url }
follow-history-found = found on the account's list
follow-joined-by-author = filed under the account { $account }, whose author its page shows
follow-joined-by-list = filed under the account { $account }, on whose list it stands
follow-found = Found a post of { $account } that nobody reported; not verified yet
follow-found-first = Now following { $account }: found { $count } posts of the last 30 days, not verified yet
follow-list-down = The list of { $account } has not answered for { $span }, so its new posts are not being found: { $cause }
follow-list-recovered = The list of { $account } answers again
follow-init-added = The account { $name } is followed.
follow-init-added-with-browser = The account { $name } is followed. Its list needs `browser = true` under [platform.{ $platform }], and Chromium, Chrome or Edge.
follow-init-unfollowed = The account { $name } is added, but { $cause }.
follow-init-known = The account { $name } follows that already.
follow-init-known-unfollowed = The account { $name } has that address already; set `follow = true` under it.
follow-init-next = Next: `pubverify serve` finds the posts of the last 30 days, and shows them in the dashboard.
