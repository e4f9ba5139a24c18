//! A link with no id, such as a short one, turns out to be a post that may have a task already.
//!
//! The two become one under the older id. That is a second add of the post, so it is made on the
//! authority of those who asked for the link, and can do nothing that they could not do directly.

use jiff::Timestamp;

use super::{
    Task,
    amend::{Amended, ChangeContext, add_again},
    permission::Refusal,
    request::WatchRequest,
};
use crate::domain::{
    event::{Alert, Event, EventType},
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
pub(crate) fn merge(link: &Task, known: &Task, context: ChangeContext<'_>) -> Merge {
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

    survivor.task.absorb(link, context.now);
    let absorbed = link.id.max(known.id);
    survivor
        .history
        .insert(0, message!("tasks-history-merged", absorbed));
    Merge::Merged { survivor, absorbed }
}

/// What `task` was asked to do, as a request about `other`.
fn second_add(task: &Task, other: &Task) -> WatchRequest {
    // Every field is named, so that a new one does not compile until a merge knows what to do with it.
    WatchRequest {
        key: String::new(),
        url: task.url.clone(),
        awaiting_link: false,
        is_draft: false,
        has_no_list: false,
        origin: task.origin,
        platform: task.platform.clone(),
        post_id: task.post_id.clone(),
        title: task.title.clone().filter(|_| !task.has_job_title),
        job_title: task.title.clone().filter(|_| task.has_job_title),
        text: task.text.clone(),
        terms: task.terms.clone(),
        replaces_terms: false,
        published_at: None,
        skip: task.skip.clone(),
        asks_to_skip: false,
        browser: task.browser,
        screenshots: task.screenshots,
        // Nobody who gave a short link meant to move a post out of its account.
        account: other.account.clone().or(task.account.clone()),
        added_by: task.added_by.clone(),
        job: task.job,
        labels: task.labels.clone(),
        watch_for: None,
        public_only: task.public_only,
        spares_corrections: false,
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

fn refuse(link: &Task, refusal: Refusal, context: ChangeContext<'_>) -> Merge {
    let reason = message!("tasks-merge-refused", reason = refusal.reason);
    let mut task = link.clone();
    // Should the owner undo the cancel, its next look tries the merge again.
    task.post_id = None;
    task.stop(reason.clone(), context.now);
    let event = Alert::new(EventType::PostRefused, reason.clone()).about(&task, context.now);
    let history = vec![reason];
    Merge::Refused {
        cancelled: Amended { task, history },
        refusal,
        event: event.into(),
    }
}

impl Task {
    /// Takes what a second add does not carry. Every field is named, so that a new one cannot be forgotten.
    fn absorb(&mut self, link: &Self, now: Timestamp) {
        let Self {
            former_titles,
            former_labels,
            article,
            has_chosen_article,
            watch_until,
            next_check_at,
            is_on_list,
            owner_listed_at,
            owner_unlisted_at,
            dismissals,
            memory,
            // The second add has brought these.
            url: _,
            origin: _,
            platform: _,
            post_id: _,
            title: _,
            has_job_title: _,
            text: _,
            terms: _,
            skip: _,
            browser: _,
            screenshots: _,
            account: _,
            added_by: _,
            requesters: _,
            job: _,
            labels: _,
            public_only: _,
            // These are the older task's.
            id: _,
            first_url: _,
            added_at: _,
            published_at: _,
            // These are what the looks at the post itself have found.
            awaiting_link: _,
            is_draft: _,
            has_no_list: _,
            status: _,
            status_since: _,
            state: _,
            reason: _,
            held: _,
            is_behind_lasting_wall: _,
            author_id: _,
            first_readable_at: _,
            listed_at: _,
            verified_at: _,
            last_confirmed_at: _,
            lost_at: _,
            days_confirmed: _,
            counts: _,
            skipped: _,
            conditions: _,
            shown: _,
            imported: _,
        } = link;
        let is_former = |title: &&String| self.title.as_ref() != Some(title);
        self.former_titles
            .extend(former_titles.iter().filter(is_former).cloned());
        let is_former = |(name, value): &&(String, String)| self.labels.get(name) != Some(value);
        self.former_labels
            .extend(former_labels.iter().filter(is_former).cloned());
        if self.article.is_none() || (*has_chosen_article && !self.has_chosen_article) {
            (self.article, self.has_chosen_article) = (*article, *has_chosen_article);
        }
        self.watch_until = self.watch_until.max(*watch_until);
        self.next_check_at = Some(next_check_at.map_or(now, |due| due.min(now)));
        self.is_on_list |= *is_on_list && self.account == link.account;
        self.owner_listed_at = self.owner_listed_at.max(*owner_listed_at);
        self.owner_unlisted_at = self.owner_unlisted_at.max(*owner_unlisted_at);
        self.dismissals.extend(dismissals.iter().cloned());
        self.dismissals.sort_by_key(|dismissal| dismissal.at);
        self.memory.was_awaited |= memory.was_awaited;
    }

    fn take_the_place_of(&mut self, older: &Self) {
        self.id = older.id;
        self.first_url.clone_from(&older.first_url);
        self.added_at = older.added_at;
        self.published_at = self.published_at.min(older.published_at);
    }
}
