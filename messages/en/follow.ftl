follow-cannot = this account cannot be followed: { $why }, and pubverify forges no signature; add its posts by their links
follow-file-list-needs-links = [probe.list.{ $name }] needs `url`, `link` or `feed = true`
follow-not-a-profile = this is neither a profile nor a feed; give a link like { $example }
follow-no-feed = this is no feed or sitemap, and names none; give the address of the site's RSS, Atom or sitemap
follow-empty-list = the list came back empty, which proves nothing: sites also send an empty one when they hold back
follow-too-many-pages = only the latest { $most } pages were read
follow-no-such-author = the site named no such author
follow-list-too-short = the list shows only the latest { $count } posts
