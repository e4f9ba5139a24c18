## HTTP statuses

http-login = a login is demanded (HTTP { $status })
http-refused = the site refused the request (HTTP { $status })
http-rate-limit = the site's rate limit (HTTP 429)
http-server-error = a server error (HTTP { $status })
http-unexpected = an unexpected HTTP { $status }
http-not-found = HTTP 404
http-gone = the site says that it is gone for good (HTTP 410)
http-withheld = withheld for legal reasons (HTTP 451)

## Any platform's pages

page-broken-json = the reply is JSON that is broken, or past the nesting or size limit
page-too-many-nodes = the page is past the limit of { $most } elements and texts
page-too-deep = the page is past the nesting limit of { $most } levels, or stays close to it throughout
page-too-many-attributes = the page is past the limit of { $most } attributes on one tag
page-too-many-attributes-in-all = the page is past the limit of { $most } attributes
page-unfamiliar = an empty page, or a layout that pubverify does not know
page-other-post = the link shows post { $found }, not { $wanted }

## Comparing a given text

compare-whole = the post holds all of it
compare-whole-markdown = the post holds all of it, as Markdown
compare-verbatim = the post holds it
compare-missing = the post does not hold “{ $words }”
compare-cut-short = the post is cut short or differs at “{ $words }”
compare-no-words = the given text is only links, emoji or punctuation, which sites redraw; give some of its words

## Replies

web-reply-held = the reply #{ $id } awaits a moderator, and only its writer is shown it
web-newest-reply = #{ $id } names whichever reply is the newest; give the reply's own link (to check the page itself, take that off the link)

## Any other site: where the link leads

web-not-a-page = the link gives a file or data, not a web page
web-redirects-to-login = the link redirects to a login or a check at { $path }
web-redirects-to-error = the link redirects to the error page { $path }
web-redirects-above = the link redirects to the front page or a section, { $url }
web-redirects-to-namesake = the link redirects to { $url }, which is how a site names another post with the same title; if it is this post, check that address
web-serves-front-page = the site shows its front page at this address, as it does for a post that it does not have
web-version = the link shows an editor, a history or an old version, not the post as readers get it
web-site-password = the site asks for a password
web-site-members = the site is for members only: the link redirects to its login at { $path }
web-cookie-check = the site checks for cookies, and sends a reader who has none to { $url }
web-search-page = the link shows a search page, which repeats whatever it is asked

## Any other site: what the page is

web-article = HTTP { $status }, logged out; an article of about { $letters } letters
web-article-with-404 = the page shows the article, but its status is HTTP 404, which tells search engines that it is gone
web-noindex = the page asks search engines not to list it (noindex)
web-page-says = the page says “{ $words }”
web-login-form = a login form stands in its place
web-listing = the page is a front page or a list of posts, not one post
web-only-teased = the page shows the title only as a link, as a front page or a list of posts does
web-names-another = the page gives another address as its own, { $url }
web-title-without-text = the page has the title but no text; scripts may draw it
web-no-text = the page has next to no text; scripts may draw it
web-headline-unclear = the given title was not found, but it is not clear which line is the headline; it may be { $headline }
web-unproven = nothing shows that the page is one article, and the one that the link names; if it is, give its exact title
web-unproven-titled = nothing shows that the page is one article with the given title

## Any other site: whether the text is whole

web-stops-at = the text stops at “{ $words }”
web-stops-at-password = the text stops at a password field
web-declared-locked = the page shows little text, and says that the article is not free to read
web-may-be-cut = only the start of the article may be public: { $cause }
