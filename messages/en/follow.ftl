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
follow-gap = Some new posts of { $account } may have been missed: { $cause }. Add any that are missing by their links
follow-gap-closed = The list of { $account } has now been read in full, so none of its posts is missing
follow-backlog-short = Not all of the last 30 days of { $account } could be read: { $cause }
follow-left-out = { $count ->
    [one] One new address
   *[other] { $count } new addresses
} of { $account } could not be dated, such as { $url }. Only those whose pages show a recent date will be watched; add any other new post by its link
follow-undated-at-start = The list of { $account } gives no date for { $count } of its pages, so those count as old
follow-passed-over = On the list of { $account }, { $what }
follow-note-passed-over = note: { $what }
follow-pages-passed-over = { $count ->
    [one] one address was
   *[other] { $count } addresses were
} left out for a path like no post's, such as { $url }
follow-sitemaps-passed-over = { $count ->
    [one] one sitemap was
   *[other] { $count } sitemaps were
} left out for being named after pages, tags, categories or authors
follow-found-earlier = Found { $count ->
    [one] one earlier post
   *[other] { $count } earlier posts
} of { $account }, not verified yet
follow-history-moved = the account's list now has it at { $url }
follow-no-feed-of-posts = this page names only feeds of comments or activity; give the address of the feed or sitemap of its posts
follow-which-feed = it is not clear which feed has just this page's posts, so give the address of the feed itself
follow-named-feeds = the page names { $feeds }
follow-sitemaps-unread = { $count } of the sitemaps in its index could not be read ({ $cause })
follow-too-many-sitemaps = its index is too large, and the { $count } oldest sitemaps were not read
follow-entries-without-link = { $count ->
    [one] one entry has no link, and was
   *[other] { $count } entries have no link, and were
} left out
follow-init-single-post = { $link } is one post, and no list to follow; give its author's profile, its album or its site's feed
follow-init-add-instead = to watch just this post, use `pubverify add`
follow-list-recovered = The list of { $account } answers again
follow-init-added = The account { $name } is followed.
follow-init-added-with-browser = The account { $name } is followed. Its list needs Chromium, Chrome or Edge
follow-init-set-browser = set `browser = true` under [platform.{ $platform }]
follow-init-unfollowed = The account { $name } is added, but { $cause }.
follow-init-known = The account { $name } follows that already.
follow-init-known-unfollowed = The account { $name } has that address already, and is not followed
follow-init-set-follow = set `follow = true` under it
follow-init-next = Next: `pubverify serve` finds the posts of the last 30 days, and shows them in the dashboard.
