//! A link with no id, such as a short one, turns out to be a post that may have a task already.
//!
//! The two become one under the older id. That is a second add of the post, so it is made on the
//! authority of those who asked for the link, and can do nothing that they could not do directly.

use super::{
    Task,
    amend::{Amended, add_again},
    permission::{Context, Refusal},
    request::WatchRequest,
};
use crate::domain::{
    event::{Alert, Event},
    id::TaskId,
    message::message,
    terms,
    verdict::Verdict,
};

/// What becomes of two tasks for one post.
#[derive(Debug)]
pub(crate) enum Merge {
    /// The look is dropped and made again, since the survivor may ask for another title.
    Merged { survivor: Amended, absorbed: TaskId },
    /// The post is not its requester's to add. The link's task is cancelled.
    Refused {
        cancelled: Amended,
        refusal: Refusal,
        event: Box<Event>,
    },
    /// The link came first, and those who added the post since may not have it. Both are watched.
    Apart(Refusal),
}

/// The task with the id and address that this look has revealed, if it has revealed any.
pub(crate) fn identified(task: &Task, verdict: &Verdict) -> Option<Task> {
    if task.post_id.is_some() || verdict.post_id.is_none() {
        return None;
    }
    let mut task = task.clone();
    task.url.clone_from(&verdict.url);
    task.platform.clone_from(&verdict.platform);
    task.post_id.clone_from(&verdict.post_id);
    Some(task)
}

/// `link` has just been [`identified`] as the post that `known` watches.
pub(crate) fn merge(link: &Task, known: &Task, context: Context<'_>) -> Merge {
    let awaited_title = link.title.as_deref().filter(|_| link.memory.was_awaited);
    let known = &known.clone().with_title_if_shown(awaited_title);
    let came_first = link.id < known.id;
    let mut request = second_add(link, known);
    if came_first {
        leave_to_the_later(&mut request, known);
    }
    // Built on `known`, so that what its looks have found is kept, and is not announced again.
    let mut survivor = match add_again(known, request, &link.all_requesters(), context) {
        Ok(survivor) => survivor,
        Err(refusal) => return refuse(link, refusal, context),
    };
    if came_first {
        let later_add = second_add(known, link);
        if let Err(refusal) = add_again(link, later_add, &known.all_requesters(), context) {
            return Merge::Apart(refusal);
        }
        survivor.task.take_the_place_of(link);
    }

    survivor.task.memory.was_awaited |= link.memory.was_awaited;

    let absorbed = link.id.max(known.id);
    let due = link.next_check_at.unwrap_or(context.now).min(context.now);
    survivor.task.next_check_at = Some(due);
    survivor.task.watch_until = survivor.task.watch_until.max(link.watch_until);
    survivor
        .history
        .insert(0, message!("tasks-history-merged", absorbed));
    Merge::Merged { survivor, absorbed }
}

/// What `task` was asked to do, as a request about `other`.
fn second_add(task: &Task, other: &Task) -> WatchRequest {
    WatchRequest {
        url: task.url.clone(),
        platform: task.platform.clone(),
        post_id: task.post_id.clone(),
        origin: task.origin,
        title: task.title.clone(),
        text: task.text.clone(),
        terms: task.terms.clone(),
        skip: task.skip.clone(),
        browser: task.browser,
        screenshots: task.screenshots,
        // Nobody who gave a short link meant to move a post out of its account.
        account: other.account.clone().or(task.account.clone()),
        job: task.job,
        added_by: task.added_by.clone(),
        labels: task.labels.clone(),
        public_only: task.public_only,
        ..WatchRequest::default()
    }
}

/// Where both adds gave a value, the later one's stands.
fn leave_to_the_later(request: &mut WatchRequest, later: &Task) {
    request.url.clone_from(&later.url);
    request.title.take_if(|_| later.title.is_some());
    request.text.take_if(|_| later.text.is_some());
    request.terms = terms::updated(request.terms.clone(), later.terms.clone());
    request
        .labels
        .retain(|name, _| !later.labels.contains_key(name));
}

fn refuse(link: &Task, refusal: Refusal, context: Context<'_>) -> Merge {
    let reason = message!("tasks-merge-refused", reason = refusal.reason);
    let mut task = link.clone();
    // Should the owner undo the cancel, its next look tries the merge again.
    task.post_id = None;
    task.stop(reason.clone(), context.now);
    let event = Alert::error("post.refused", reason.clone()).about(&task, context.now);
    let history = vec![reason];
    Merge::Refused {
        cancelled: Amended { task, history },
        refusal,
        event: event.into(),
    }
}

impl Task {
    fn take_the_place_of(&mut self, older: &Self) {
        self.id = older.id;
        self.first_url.clone_from(&older.first_url);
        self.added_at = older.added_at;
        self.published_at = self.published_at.min(older.published_at);
    }
}
