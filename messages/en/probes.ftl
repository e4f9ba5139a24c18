## Links

probes-give-public-link = give the link that readers open
probes-give-link-like = give the post's public link, like { $example }
probes-link-refused = this is { $what }; { $cure }
probes-not-a-post = this is not a link to a post; { $cure }
probes-link-leads-to = the link leads to { $url }: { $refusal }
probes-no-road = no road of the platform's file fits this link
probes-endless-moves = the page sends its reader on and on, past the limit of { $limit } redirects
probes-post-moved = the post has moved to { $url }
probes-look-up-empty = the look-up found nothing

## The post, its title and its text

probes-holds-post = HTTP { $status }, logged out; it holds post { $id }
probes-notice = { $says }: { $words }
probes-title-matches = matches
probes-title-differs = the page shows { $shown }, not { $given }
probes-read-as-any-site = the platform's file does not know this layout, so the page was read as any other site's and counts may be missing
probes-links-not-compared = the given text holds a link, and links are not compared: the post may have lost or changed it
probes-only-its-start = the platform gave only its start
probes-not-unfolded = the text is folded and could not be unfolded: { $cause }
probes-reply-has-no-text = the reply holds no text
probes-page-not-read = the text goes on to page { $number }, which could not be read: { $cause }
probes-too-many-pages = the text goes on past the limit of { $limit } pages
probes-no-follower-count = the profile shows no follower count

## Replies and routes

probes-holds-reply = HTTP { $status }, logged out; it holds the reply #{ $id }
probes-reply-missing = the page shows the replies before and after #{ $id }, but not that one
probes-reply-not-shown = the link names the reply #{ $id }, which the page does not show (to check the page itself, take that off the link)
probes-reply-needs-text = the page has a place for the reply #{ $id }, as it may for a deleted one; give some of its words, as its text or as a mention
probes-route-not-drawn = the link names the route { $route }, which only scripts can show
probes-route-needs-title = the route { $route } shows a page, but so may a wrong one; give its title or its text

## Listings

probes-listing-not-askable = the page does not show what the listing must be asked for
probes-not-a-list = the reply is not a list of posts
probes-unfamiliar-list = the list has a layout that pubverify does not know
probes-listed = listed at place { $place }
probes-timeline-too-short = the public timeline does not reach back to the post's date
probes-not-on-timeline = { $count } { $count ->
    [one] post that reaches
   *[other] posts that reach
} back past it, none with id { $id }
probes-not-in-results = { $count } { $count ->
    [one] result
   *[other] results
}, none with id { $id }

## Faults in a platform's file

probes-file-needs-hosts = a platform needs `probe.hosts`, or `probe.any_host = true`
probes-file-needs-roads = a platform needs `probe.roads` and at least one [probe.link.NAME]
probes-file-no-such-road = the road `{ $name }` is used, but there is no [probe.road.{ $name }]
probes-file-bad-road-url = probe.road.{ $name }.url must start with https://, http:// or { "{url}" }
probes-file-layout-proves-nothing = probe.layout.{ $name } needs `id` and `body`, which prove that a page is the post
probes-file-no-such-layout = a layout is `like = "{ $like }"`, but there is no [probe.layout.{ $like }]
probes-file-empty-marker = the marker `{ $name }` needs `any`, `all` or `words`
probes-file-marker-proves-post = the marker `{ $name }` cannot give `{ $state }`: only a layout proves a post
probes-file-one-place = give exactly one of `css`, `var`, `json`, `header` and `of`
probes-file-bad-pattern = { $cause }
probes-file-bad-wording = give a text in quotes, or a table of `en` and `zh`
