## The team

team-hook-is-no-agent = only a token can have the role hook; use platform, director, owner, analyst or collector
team-unknown-agent = its agent `{ $name }` is not configured; add an [[agent]] of that name
team-agent-cannot-answer = its agent `{ $name }` has the role { $role }, which cannot answer for an account; name a platform agent
team-not-its-account = { $name } does not answer for the account { $account }
team-role-forbids = { $name } has the role { $role }, which does not allow { $action }; ask the owner
team-role = { $name }
team-guest = guest

## Envelopes

envelope-version = schema_version must be { $version }
envelope-no-snapshot = the envelope has no snapshot; put the whole of one that `pubverify kpi` made in `snapshot`
envelope-no-text = { $path } is missing or empty; it must be a text
envelope-stray-field = { $path } is no field of an envelope; remove it
envelope-text-is-no-text = agent_interpretation.text must be a text
envelope-blockers-are-no-texts = blockers must be a list of texts
envelope-no-hash = snapshot_sha256 is missing; the snapshot's hash is { $hash }
envelope-wrong-hash = snapshot_sha256 is { $stated }, but the snapshot's hash is { $hash }; the snapshot was changed
envelope-same-agent = from_agent and to_agent are the same; nobody reviews their own figures
envelope-no-actions = executed_actions is missing; it must be there, and empty
envelope-has-acted = executed_actions is { $actions }; it must be an empty list, since nothing may be done before approval
envelope-no-evidence = agent_interpretation.evidence_paths is missing or empty; name a figure, such as followers.pace_ratio
envelope-unconfirmed-evidence = { $path } is not confirmed, so it is no evidence
envelope-unknown-evidence = { $path } names no figure of the snapshot
envelope-pace-by-name = the status { $status } speaks of pace; say that only as { $ahead } or { $behind }
envelope-wrong-direction = the status { $status } says which way reads went, and the snapshot's period does not bear that out; use a plain word such as steady
envelope-wrong-pace = the status { $status } does not agree with followers.pace_ratio, which is { $ratio }; ahead is 1 or more, and null is neither

## What the owner is told of reviews

review-submitted = Review { $id }: { $from } asks { $to } to decide on “{ $request }”
review-blocked = { $from } is blocked on { $account }, in its own words: { $blockers }
review-undecided = Review { $id } has waited a day for a decision: { $from } asks for “{ $request }”
review-escalated = Review { $id } needs the owner's decision on “{ $request }”
review-rejected = Review { $id } was rejected: “{ $request }”

## Refusals and errors

review-not-found = there is no review { $id }; `pubverify review list` shows them
review-not-issued = this store did not issue the snapshot; make it with `pubverify kpi snapshot`
review-in-another-name = { $name } may not submit in the name of { $from }
review-wrong-receiver = { $to } is not a configured director or owner
review-refused =
    the review was refused, and nothing was submitted:
    { $causes }
review-note-refused = the note was refused, and nothing was decided: { $causes }
review-job-text-refused = { $field }: { $cause }. A job carries no figures: give those in a review, and put a title in 《》
review-own-request = review { $id }: nobody decides on their own request
review-is-decided = review { $id }: it is { $status } already
review-is-the-owner-s = review { $id }: it was escalated, so the owner approves or rejects it
review-sent-to-another = review { $id }: it was sent to { $to }
review-no-decision = choose approve, reject or escalate

## Reviews on the command line

review-status = { $name }
review-headline = review { $id }  { $status }  { $request }
review-made-job = job { $job } is { $agent }'s
review-figure-unknown = unknown
review-figure-marked = { $shown }*
review-caveat = {"*"} review { $id }, { $caveat }
review-column = { $name ->
    [id] ID
    [status] STATUS
    [account] ACCOUNT
    [from] FROM
    [to] TO
    [gain] GAIN
    [pace] PACE
    [earned] READS EARNED
    [change] CHANGE %
    [reads] TOTAL READS
    [favorite-rate] FAVOURITE %
   *[request] REQUEST
}

## The audit log

audit-job-start = for { $agent }: { $name }
audit-review-submit = to { $to }: { $request }
audit-envelope-refused = an envelope from { $from }: { $causes }
audit-refused = REFUSED
audit-subject = { $kind } { $id }
audit-action = { $name }
audit-column = { $name ->
    [when] WHEN
    [who] WHO
    [action] ACTION
    [of] OF
   *[detail] DETAIL
}

## How an account really stands, beside what its agent says

standing-reads = reads: { $reads }, { $change }
standing-no-reads = reads earned are not known
standing-change = { $change }% on the window before
standing-unclear = no clear change
standing-no-change = nothing to compare with
standing-ahead = ahead of the follower goal, at { $ratio }× the pace
standing-behind = behind the follower goal, at { $ratio }× the pace
standing-goal-met = the follower goal is met
