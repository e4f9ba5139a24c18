terms-mentions = mentions { $words }
terms-mention-missing = the post does not mention { $words }
terms-mention-beside = { $words } stands only in a part of the page that may not belong to the post
terms-mention-masked = the site masks mail addresses, so { $words } cannot be seen

terms-link = { $url } ({ $details })
terms-anchor = anchor { $text }
terms-no-anchor = no anchor text
terms-no-rel = no rel
terms-through = through { $host }
terms-links-to = links to { $link }
terms-link-missing = the post has no link to { $term }
terms-link-only-written = { $term } is written in the post, but is not a link
terms-link-not-followed = the link is not dofollow: { $link }
terms-page-not-followed = the page tells search engines to follow none of its links, and so not { $link }
terms-link-beside = the link stands only in a part of the page that may not belong to the post: { $link }
terms-link-hidden = the link is there, but the page's own styles seem to hide it: { $link }
terms-rel-not-shown = the link is there, but the platform's data does not show whether it is dofollow: { $link }
terms-link-may-be-behind = no link to { $term } was seen, but { $address } hides where it leads
terms-links-not-shown = the post was read as plain text, which cannot show a link to { $term }
terms-link-written-in-plain-text = { $term } is written in the post, but plain text does not show whether it is a link

terms-indexable = the page has no noindex
terms-noindex = the page tells search engines to leave it out: { $directive }
terms-expired = the date after which search engines are to drop the page has passed: { $directive }
terms-canonical = the page tells search engines to list another site's copy in its place: { $url }
terms-page-not-read = the post was read from the platform's API, which does not show what its page tells search engines
terms-retitled = the title was changed: { $difference }

terms-link-has-space = { $value } holds a space; give one web address or domain at a time
terms-link-not-web = { $value } is not an http or https address
terms-link-no-domain = { $value } is neither a web address nor a domain; give one such as https://example.com/page or example.com
terms-link-has-user = an address with a name before @ is no link to check; give a web address or a domain such as example.com
