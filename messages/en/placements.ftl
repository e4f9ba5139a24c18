## Terms

terms-empty-mention = a mention is empty; give the words, or leave it out
terms-dofollow-needs-link = dofollow is asked of no link; give the link that the post must hold
terms-any-title-needs-more = with any title allowed, nothing is left to know the post by; give a mention, a link or a text
terms-too-many = a post may have at most { $most } mentions and { $most } links
terms-not-confirmed = readable; a term is not confirmed: { $evidence }
terms-broken-once = one look has found a term broken: { $found }; a second will confirm or clear that
terms-broken = the post is up, but no longer keeps its terms: { $found }
terms-history = terms set: { $terms }
terms-history-dropped = its terms were dropped
terms-dofollow-unread = no column holds the required links, so dofollow is not checked; head one link_to or 必含链接
terms-refused-weaken = only the owner may drop or loosen the terms of { $url }
terms-summary-mention = mentions { $words }
terms-summary-link = links to { $links }
terms-summary-dofollow = dofollow
terms-summary-indexable = indexable
terms-summary-any-title = any title
terms-not-yes-or-no = `{ $text }` under { $column } is neither yes nor no; write yes, no, 是 or 否
terms-uses-mentions = required words from { $columns }
terms-uses-links = required links from { $columns }
terms-uses-switches = further terms from { $columns }

## Choosing a list's columns

column-not-a-choice = give a field, = and a header, like title=见刊标题; the fields are { $fields }
column-not-found = no column is headed `{ $header }`; the headers are { $headers }

## Adding a list again

add-too-many = the list has { $count } entries, and one add takes { $most } at most; add it in parts
add-tally = { $new } new, { $unchanged } unchanged, { $changed } changed, { $doubled } doubled
add-changed = task { $id }, { $post }: { $changes }
add-and-more = and { $count } more
add-spared-cancel = it stays cancelled
add-spared-title = its corrected title stays
add-dry-run = Nothing was added or changed: this was a dry run.

## Searching and dismissing

search-too-long = that is too long to search for; give at most { $most } words of the title or the link
dismiss-history = dismissed
dismiss-history-noted = dismissed: { $note }
dismiss-note-too-long = the note is over { $most } characters; shorten it
dismiss-done = Dismissed until its status next changes. The status stays as it is.

## Pictures

picture-occasion = { $name ->
    [verified] Screenshot of the verified post
    [closing] Screenshot at the closing look
    [loss] Screenshot after it went or broke its terms
   *[owner] The owner's own picture
}
picture-step = picture
picture-history = screenshots are kept
picture-too-large = the picture is over { $most } MiB; crop it, or save it as JPEG
picture-unknown-format = the picture is neither PNG nor JPEG; save it as one of those
picture-no-browser = warning: no screenshot can be taken on this machine: { $cause }
picture-shows-no-post = the browser was shown a page without the post
