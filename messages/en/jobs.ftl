## What the owner is told

job-named = “{ $name }” (job { $id }, { $agent })
job-handed-over = Handed to { $agent }
job-failed = Job failed: { $reason }
job-overdue = Job overdue: { $cause }
job-not-finished = its agent has not finished it
job-started-untold = A job was started, and no message from its agent reached you
job-finished-untold = Its agent calls this job finished, and no message from it reached you. In its own words, unchecked: no receipt
job-finished-untold-with = Its agent calls this job finished, and no message from it reached you. In its own words, unchecked: “{ $receipt }”
job-verified = Job done, with every post verified: { $links }
job-unconfirmed = Job ended unconfirmed: { $cause }
job-openclaw-ended = OpenClaw ended its run as { $how }

## What an expected platform still lacks

job-no-link = no link has been added for this job
job-post-not-yet = task { $id } is not verified yet
job-post-unseen = task { $id } cannot be seen, so its post is neither confirmed nor denied
job-post-draft = task { $id } is only a draft
job-post-is = task { $id } is { $status }
job-post-too-old = task { $id } does not count: it was published before the job started
job-post-by-another = task { $id } does not count: it is by another author, { $author }

## Refusals and errors

job-not-found = there is no job { $id }; `pubverify job list` shows them
job-is-not-yours = that job is { $agent }'s, not { $name }'s
job-of-another = job { $id } is { $agent }'s, not { $name }'s
job-is-over = job { $id } is { $status } already; start a new job
job-needs-name-and-agent = a job needs a name and an agent; give both
job-needs-taker = the agent is empty; say who takes the job over
job-needs-reason = the reason is empty; say what went wrong
job-needs-message-id = the message id is empty; give the one that the messaging service returned

## The command line

job-status = { $name }
job-headline = job { $id }  { $status }  { $agent }  { $name }
job-awaits-posts = not done until a post is verified on { $platforms }
job-due-at = due at { $time }
job-receipt = its agent's word: { $receipt }
job-notice = { $time }  { $kind } from its agent: { $id }
job-runs-imported = Read { $runs } sub-agent { $runs ->
        [one] run
       *[other] runs
    }; { $changed } new or changed.
job-column = { $name ->
    [id] ID
    [status] STATUS
    [agent] AGENT
    [due] DUE
   *[name] NAME
}
job-title = article: { $title }
job-parent = part of job { $id }
job-children = its parts: jobs { $ids }
job-of-review = approved in review { $id }
job-snapshot = snapshot { $sha256 }

## Hand-overs, parts and briefs

job-unaccepted = Nobody has taken this job up within { $span } of its hand-over
job-incomplete = Called finished, but a post is missing. { $cause }
job-cancelled = Job cancelled
job-children-ended = The parts of this job have ended ({ $children }); its agent must check their results, and finish it
job-finished-untold-with-figures = Its agent calls this job finished, and no message from it reached you. Its receipt holds figures that nobody has checked, so it is left out here
job-with-status = job { $id } is { $status }
job-replaced = it was the same work as job { $id }
job-list-unread = no link has been added, and the account's list cannot be read
job-history-searching = looked for by its title, for job { $job }
job-search-ended = no longer looked for, since its job has ended
job-no-such-agent = there is no agent { $name }; the agents are { $known }
job-not-yours-to-cancel = only a director, the owner or the agent of its parent may cancel job { $id }; to give it up, fail it with a reason
job-not-own-platform = { $name } may add to job { $id } only the posts of its own accounts' platforms
job-needs-review = job { $id } cannot be finished before its review is submitted; submit that, or fail the job with a reason
job-children-not-done = job { $id } cannot be finished while { $children }; wait for those, or cancel them
job-too-many-children = a job can have { $most } parts at most; start another job
job-too-deep = jobs can be nested { $most } deep at most; choose a parent higher up
job-brief-is-fixed = the job has a brief, which a hand-over cannot replace; add a field instead
job-brief-too-large = the brief and fields are over { $kibibytes } KiB; put the rest in a file, and name that
job-field-is-blank = the field { $name } is empty; give a value, or the word unknown
job-lacks-fields = the job needs fields that it lacks: { $names }; give each a value, or the word unknown
