proof-unknown-form = a proof is a page or a workbook; end its name in .html or .xlsx
proof-of-nothing = no task matches, so there is nothing to prove; widen the filter
proof-no-such-label = none of these posts has a label named `{ $name }`; give only a label's name, such as client
proof-too-large = the pictures come to over { $most } MiB; make a proof for each client or each month

proof-title = Proof of placement
proof-method = Made by pubverify on { $time } ({ $zone }), from its own looks at each post as a logged-out reader. A day that was not looked at says nothing about the post.
proof-summary = { $up } of { $total } { $total ->
    [one] placement
   *[other] placements
} up at the last look
proof-recovered = { $count } of those had days down or not as agreed
proof-long-unsure = { $count } of those could not be checked on { $days } days or more
proof-stopped-count = Watching has been stopped for { $count }, counted as each stood then
proof-when-stopped = when watching was stopped on { $time }
proof-stopped = Watching stopped
proof-checksum = The picture's checksum (SHA-256)
proof-show-whole = Show the whole picture
proof-so-many = { $standing }: { $count }
proof-unconfirmed = not confirmed at the last look
proof-title-not-seen = { $title } (title not seen on the page)
proof-owner-s-word = The owner's word, not checked by pubverify ({ $time }): { $note }
proof-dealt-with = this was dealt with

proof-day = { $name ->
    [up] seen up
    [partly] up for part of the day
    [down] seen down
    [broken] not as agreed
    [waiting] not verified yet
    [unsure] could not tell
   *[unseen] not looked at
}
proof-days = { $kind }: { $count } { $count ->
    [one] day
   *[other] days
}
proof-days-column = Days: { $kind }

proof-post = Title
proof-link = Link
proof-site = Site
proof-status = Status
proof-reason = Why
proof-first-verified = First verified
proof-last-confirmed = Last seen up
proof-counts = Counts on the page
proof-imported = Counts from the owner
proof-terms = Terms
proof-terms-found = Terms at the last look
proof-owner = The owner's word
proof-date = Date
proof-seen = Seen
proof-time = Time
proof-occasion = What it is
proof-tab-summary = Summary
proof-tab-placements = Placements
proof-tab-days = Days
proof-tab-pictures = Pictures
proof-watch-ended = watch ended; last seen up { $time }
