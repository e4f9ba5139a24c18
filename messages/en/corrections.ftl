correct-page = Labels, link and article
correct-back = Back to the post
correct-wrong-link = Is it the wrong link?
correct-right-link = The right link
correct-link-means = The right link gets this one’s title, labels and terms. This one is stopped.
correct-replace-link = Replace the link
correct-same-link = that link leads to this same post; paste the right one
correct-wrong-article = Is it filed under the wrong article?
correct-copy-of = It is a copy of
correct-own-article = An article of its own
correct-no-such-article = there is no article { $id }; choose one from the list
correct-drop-picture = Remove this picture
correct-withdraw = Withdraw it
correct-history-reworded = the owner’s note or picture was changed
correct-history-withdrawn = a dismissal was withdrawn
correct-history-moved = moved to another article
correct-after-adding = { $span } after it was added
correct-added-on = added
bulk-change = Change several posts
bulk-how = Tick posts in the list below, or take them all.
bulk-all = All that were found ({ $count })
bulk-tick = Choose this post
bulk-remove-labels = Names of labels to remove, one a line
bulk-relabel = Change the labels
bulk-none-ticked = no post is ticked; tick some or take them all
bulk-changed = Posts changed: { $count }
page-watch-field = Watch
page-watch-state = { $name ->
    [current] being watched
    [held] held
   *[ended] watch ended
}
page-today = Today’s articles
page-nothing-today = Nothing has been published today.{ $has_earlier ->
    [true] { " " }The latest article:
   *[false] { "" }
}
page-step-zone = Choose your language and time zone
page-step-account = No account is set up yet. Paste a profile or a feed
page-job-not-accepted = { $agent } has not accepted it
page-job-not-finished = { $agent } has not finished it
page-job-lacks-posts = no verified post yet on { $platforms }
page-cancel-job = Cancel this job
