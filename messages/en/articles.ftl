## How an article stands

article-standing = { $name ->
    [verified] verified
    [owner_listed] cannot be seen; listed by the back end
    [unseen] cannot be seen
    [draft] only a draft
    [failed] failed
    [lost] lost
    [another_author] another author's
    [expected] not handed in yet
    [missing] missing
   *[pending] not verified yet
}
article-tally = “{ $title }” is verified in { $verified } of { $copies }
article-another-author = This post is by another author, { $author }, and counts for nothing on the account
article-other-tries = { $count ->
    [one] one other try
   *[other] { $count } other tries
}

## What a publisher hands in

handed-failed = the publishing tool says that it failed; publish it again
handed-failed-saying = the publishing tool says that it failed ({ $cause }); publish it again
handed-draft = the publishing tool made only a draft, which has no public link
handed-no-link = the publishing tool's reply has no link to the post
handed-not-one = the reply tells of { $count } posts; give the link of one
handed-needs-title = { $lack }. To watch it with no link, give the post's title
handed-left-out = warning: not watched: { $fault }
handed-warning-draft = warning: only a draft was handed in for { $account }, and a draft is not published
handed-warning-no-link = warning: no public link was handed in for { $account }, so the post is watched by its title
handed-warning-no-list = warning: { $account } has no list to find the post on, so it cannot be seen until its link is added or imported
handed-draft-pending = only a draft was handed in; pending, not verified yet
handed-draft-not-listed = only a draft was handed in, and the account's list has no post with its title yet
handed-draft-never-published = it is still a draft: the account's list was read, and has no post with its title. Publish it
handed-draft-unseen = only a draft was handed in, and no list shows a post for it. Publish it, and add its link
handed-unseen = it cannot be seen: no link was handed in, and the account has no list to find it on
article-namesake-listed = the list has a post with this title, which may be an earlier one; add the link of the post that you mean
add-minutes-or-months = `{ $typed }` could be minutes or months; write { $count }min, or { $days }d
add-spared-labels = its corrected labels stay
tasks-history-renewed = added again after its watch had ended
tasks-ended = watch ended
tasks-ended-last-seen = its watch has ended; last seen up on { $day }
tasks-ended-never-seen = its watch has ended, and it was never seen up
handed-broken-reply = the publishing tool's reply is not whole JSON ({ $cause }); give all of it, or only the post's link
