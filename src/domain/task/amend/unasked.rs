//! What pubverify does to tasks on the strength of an account's list or of a job. No caller chooses these.

use jiff::Timestamp;

use super::{Amended, change::ChangeContext};
use crate::domain::{
    id::JobId,
    message::{Message, message},
    task::{Task, TaskStatus, WatchRequest},
};

/// A task that nobody added. Its deadline runs from now, however old the post is.
pub(crate) fn by_itself(
    request: WatchRequest,
    why: Message,
    context: ChangeContext<'_>,
) -> Amended {
    let mut task = Task::new(request, context.rules, context.now);
    task.memory.reopened_at = Some(context.now);
    Amended {
        task,
        history: vec![why],
    }
}

/// The task for a post that was on its account's list, under this title.
pub(crate) fn found(
    request: WatchRequest,
    title: Option<String>,
    context: ChangeContext<'_>,
) -> Amended {
    let mut found = by_itself(request, message!("follow-history-found"), context);
    found.task.shown.title = title;
    found.task.is_on_list = true;
    found
}

/// Notes that a post stands on the account's list, and files it there if it has no account.
pub(crate) fn join_listed(before: &Task, account: &str) -> Option<Amended> {
    let history = match &before.account {
        None => vec![message!("follow-joined-by-list", account)],
        Some(own) if own == account && !before.is_on_list => Vec::new(),
        Some(_) => return None,
    };
    let mut task = before.clone();
    task.account = Some(account.into());
    task.is_on_list = true;
    Some(Amended { task, history })
}

/// Gives a job the post that has its title.
pub(crate) fn adopt(before: &Task, job: JobId) -> Amended {
    let mut task = before.clone();
    task.job = Some(job);
    let history = vec![message!("tasks-history-job", job)];
    Amended { task, history }
}

/// Cancels a wait that was begun for a job, unless it has had its result or somebody has asked for it too.
pub(crate) fn stop_search(before: &Task, now: Timestamp) -> Option<Amended> {
    if !before.awaiting_link
        || !before.requesters.is_empty()
        || before.status != TaskStatus::Pending
    {
        return None;
    }
    let reason = message!("job-search-ended");
    let mut task = before.clone();
    task.stop(reason.clone(), now);
    // Its post, should it appear after all, is found as any other is.
    task.watch_until = now;
    Some(Amended {
        task,
        history: vec![reason],
    })
}
