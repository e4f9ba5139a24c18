## A line of a chat

chat-about = { $subject } | { $news }
chat-likewise = likewise
chat-and-others = … and { $count } more
chat-label = { $name } { $value }
chat-answer-at = Answer at { $url }
chat-more-at = More at { $url }
chat-job-started = { $agent } has started “{ $name }” (job { $id })
chat-routine-job = { $work ->
    [review] The nightly review
   *[approved] Work approved from a review
}: { $news }
chat-reviews-undecided = A review has waited a day for its decision
chat-copy-missing = Not sent: nobody handed in a link, and no such post was found
chat-slept = Nothing was watched for { $span } ({ $from } to { $to }). Watching has resumed

## An article's verdict

chat-article = { $title }: { $standing }
chat-job-ended = its job has ended, still { $standing }
chat-live = { $live }/{ $all } live
chat-and = { $before }; { $next }
chat-sites = { $sites } { $seen ->
    [live] live
    [readable] readable (its search or profile cannot be checked)
    [unseen] cannot be checked
    [owner_listed] cannot be checked (the back end lists it)
    [in_review] in review
    [not_visible] not visible yet
    [not_listed] not listed yet
    [draft] only a draft
    [failed] failed
    [lost] lost
    [another_author] by another author
    [missing] not handed in
   *[pending] pending
}

## The reviews in the evening's message

chat-review = Review ({ $about }): { $text }
chat-accounts = { $count } accounts
chat-last-days = last { $days } d
chat-of-account = · { $account }: { $text }
chat-decision = Proposed “{ $request }”, { $status ->
    [approved] approved by { $by }
    [rejected] rejected by { $by }
    [escalated] for you to decide
   *[pending] for { $by } to decide
}
chat-no-review-yet = No review yet from { $agents }

## The owner's answers on a post's page

chat-i-deleted-it = I deleted it
chat-deleted-by-owner = The owner deleted this post
chat-right-title = “{ $title }” is the right title
chat-seen = Seen

## The configuration

chat-bad-quiet-hours = `quiet_hours` takes two different times of day, such as "23:00-08:00"
chat-bad-public-url = `public_url` takes the dashboard's address, such as "https://pv.example.com", with no path, query or password
