## Roads

roads-cached-not-believed = only a source that can be out of date still shows the post, and that does not undo what the site said before
roads-call-failed = the site's page could not call { $url }
roads-file-reserved-header = probe.road.{ $name }.headers cannot set `{ $header }`: a look is signed out and names itself. Take it out, or use `referer` or `mobile`
roads-file-bad-header = probe.road.{ $name }.headers: `{ $header }` needs a name of letters, digits and hyphens, and a value of one line in ASCII

## Posts that have no titles

roads-title-in-text = the post has no title, and its text holds the given one
roads-title-not-in-text = the post has no title, and its text does not hold { $title }; give some of its own words in place of the title
roads-title-not-confirmed = readable, but it may be another post: { $evidence }

## A listing that does not answer. `listing` is `search` or `profile`.

roads-browse-or-skip-listing = --browser may get through, or leave it out with --skip { $listing }

## What a watch remembers

roads-other-id = its page gives the id { $now }, where it gave { $before }
roads-other-address = the link now leads to another text, at { $url }
roads-stub = only a line or two stand under its headline, where its text was
roads-stayed-blank = it was live, and its page has answered without it for { $span } or more; { $present }
