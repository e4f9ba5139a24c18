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
job-openclaw-ended = OpenClaw ended its run as { $how }

## What an expected platform still lacks

job-no-link = no link has been added for this job
job-post-not-yet = task { $id } is not verified yet
job-post-unknown = task { $id } is unknown, so the post could be neither confirmed nor denied
job-post-is = task { $id } is { $status }
job-post-too-old = task { $id } does not count: it was published before the job started
job-post-of-another = task { $id } does not count: its page shows another author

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
job-request = asked: { $request }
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
