page-next-look = Next look
page-look-now = Look now
page-stop-watching = Stop watching
page-evidence = Evidence of the last look
page-download-har = Download the responses behind its status changes (HAR)
page-counts = Counts
page-notification = Notification
page-timeline = Timeline
page-every-look = Every look that is kept
page-copies = This article on each platform
page-all = All
page-status = Status
page-platform = Platform
page-account = Account
page-label = Label
page-label-example = client=acme
page-filter = Find
page-none = There are none.
page-posts = Posts
page-what-copies-are = Posts are copies of one article if they have one job, or one title within 18 hours.
page-articles = Articles
page-skip = Skip to the content
page-back = Back to the overview
page-problem = That did not work
page-overview = Overview
page-accounts = Accounts
page-reviews = Reviews
page-sign-out = Sign out
page-newest = Newest
page-older = Older
page-followers = followers
page-goal = Goal
page-followers-unknown = Its followers are unknown: give the account a profile, or import them.
page-paste-links = Paste links, one a line
page-title-field = Title, for one link (optional)
page-sheet-field = Or drop a sheet here (Excel or CSV)
page-watch = Watch
page-no-channel = No channel is configured, so nobody is told when a post fails.
page-needs-attention = Needs attention
page-all-well = Nothing needs attention.
page-add-posts = Add posts
page-newest-posts = Newest posts
page-all-posts = All posts
page-pasted-links = Pasted links
page-unknown = unknown
page-blocker = Blocker
page-note-field = Note (optional)
page-approve = Approve
page-reject = Reject
page-escalate = Escalate
page-no-review = No review is waiting.
page-decided = Decided
page-wrong-token = That token is wrong or revoked.
page-token = Token, or the link that holds it
page-sign-in = Sign in
page-how-to-sign-in = For a link that signs you in, run this on the computer where pubverify runs:
page-gain-in-the-window = gain in the window
page-gain-a-day = gain a day
page-needed-a-day = needed a day
page-total-reads = total reads
page-favourite-rate = favourite rate, %
page-forged-form = this form did not come from the dashboard; reload the page and try again
page-broken-form = the form arrived broken ({ $cause }); send it again
page-not-found = there is no such page
page-nothing-to-add = paste a link, or choose a sheet
page-one-title-many-links = one title was given for several links; leave it out, or use a sheet with a column of titles
page-added = Now watching { $count } { $count ->
    [one] post
   *[other] posts
}.
page-choose-decision = choose approve, reject or escalate
page-job = job { $id }
page-overdue = overdue
page-undelivered = undelivered
page-last-read = Last read on { $day }. A gap is a day on which the count is unknown.
page-reads = reads
page-likes = likes
page-favorites = favourites
page-comments = comments
page-shares = shares
page-outcome = { $name }
page-source = { $name ->
    [browser] in a browser
    [har] from the owner's HAR
   *[http] by a plain request
}
page-state = { $name ->
    [not_found] not found
    [under_review] in review
    [unknown] could not tell
   *[other] { $known }
}

## Posts

page-search = A word of the title, the link or a label
page-unconfirmed = in doubt
page-since = Since
page-dismissed = Dismissed
page-concern = { $name ->
    [trouble] In trouble
   *[doubt] In doubt
}
page-all-of = All { $count } { $name ->
    [trouble] in trouble
   *[doubt] in doubt
}
page-retry = Send again
page-download = Download these posts
page-proof-is = Proof for a client shows each day and the screenshots, and only the labels that you tick.
page-proof-page = Proof as a page
page-proof-workbook = Proof as a workbook
page-sheet-is = A sheet for yourself holds every label.
page-resume = Watch again
page-correct-title = Correct the title
page-new-title-field = The title that the page must show
page-save-title = Save and verify again
page-dealt-with = Dealt with, or seen it yourself?
page-dismiss-note-field = Note, which a proof shows as your word (optional)
page-picture-field = Your own picture (optional)
page-dismiss = Dismiss

## Adding

page-add = Add
page-add-options = Labels, terms and screenshots
page-labels-field = Labels, one a line, like client=acme
page-mention-field = Words that each post must hold, one a line
page-link-field = Links or domains that it must hold, one a line
page-watch-for-field = How long to watch, like 90d (else 30d)
page-dofollow-field = Those links must be dofollow
page-indexable-field = The page must be open to search engines
page-any-title-field = The title may be changed
page-screenshots-field = Keep screenshots
page-overrule-field = Also undo cancels, and corrected titles and labels
page-replace-terms-field = Also drop the terms that are not given here
page-file-kept = { $name } is kept, unless you choose another file.
page-file-too-large = the file is over { $most } MiB; choose a smaller one
page-preview = Nothing is added yet. This is what would happen.
page-preview-again = Preview again
page-rows-left-out = Rows that are left out
page-changes = Posts that have a task already
page-how-it-was-read = How it was read
page-sample = The first posts
page-as-read = As read
page-no-column = None
page-column-of = { $field ->
    [url] Column of links
    [title] Column of titles
    [published_at] Column of times
    [account] Column of accounts
    [mention] Required words
   *[link_to] Required links
}

## Reports, jobs and imports

page-report = Report
page-from = From
page-to = To
page-show = Show
page-jobs = Jobs
page-due = due
page-import = Import counts
page-export-field = The platform's export (Excel or CSV)
page-source-field = Where it came from, like 创作中心
page-collected-field = When it was exported (else now)
page-add-unknown-field = Also watch the links that have no task
page-import-incomplete = choose a file and an account, and say where the export came from
page-last-week = Last week
page-last-days = Last { $days } days
page-download-report = { $name ->
    [report-xlsx] Excel
    [report-md] Markdown
   *[report-html] Download as a page
}
page-decision-saved = Your decision is saved: { $status }.
page-role-has-none = This token is for a program, and its role has no pages.
page-screenshots-failing = The last screenshot failed, and is tried again at the next look: { $cause }
page-more-filters = Filters
page-more-figures = More figures, and what they leave out
page-owner-listed = Last listed by the back end
