//! What people may do to a task: add it, add it again, cancel it.
//!
//! Each works out the task that would result, and asks [`permit`] about every difference.

mod addition;
mod change;
mod edit;
#[cfg(test)]
mod tests;
mod unasked;

use std::{collections::BTreeMap, mem::replace};

use jiff::{SignedDuration, Timestamp};
use pubverify_probes::same_title;

pub(crate) use self::{
    addition::{Addition, Effect, acknowledgement},
    change::{Change, ChangeContext},
    edit::Edit,
    unasked::{adopt, by_itself, found, join_listed, stop_search},
};
use super::{
    Origin, Rules, Task, TaskStatus,
    permission::{Refusal, permit},
    request::WatchRequest,
    requester::Requester,
};
use crate::domain::{
    event::{Alert, Event, EventType},
    message::{Message, message},
    terms,
    time::after,
    words::folded,
};

const FORMER_TITLES_KEPT: usize = 4;
const FORMER_LABELS_KEPT: usize = 32;
const WATCH_FOR: SignedDuration = SignedDuration::from_hours(30 * 24);

/// A task after what was asked of it.
#[derive(Debug)]
pub(crate) struct Amended {
    pub task: Task,
    /// A line for each change. With none, the task is as it was.
    pub history: Vec<Message>,
}

impl Amended {
    fn new(task: Task, changes: &[Change], context: ChangeContext<'_>) -> Self {
        let describe = |change: &Change| change.describe(&task, context);
        let history = changes.iter().map(describe).collect();
        Self { task, history }
    }
}

/// The task for a post that has none.
pub(crate) fn add(
    request: WatchRequest,
    requester: &Requester,
    context: ChangeContext<'_>,
) -> Result<Amended, Refusal> {
    let mut task = Task::new(request, context.rules, context.now);
    task.requesters = vec![requester.clone()];
    permit(requester, &task, Change::Add, context)?;
    Ok(Amended::new(task, &[Change::Add], context))
}

/// Updates what the request gives, if every one of `requesters` may.
pub(crate) fn add_again(
    before: &Task,
    mut request: WatchRequest,
    requesters: &[Requester],
    context: ChangeContext<'_>,
) -> Result<Amended, Refusal> {
    let before = before.clone().when_reported(&mut request);
    let before = &before.with_title_if_shown(
        request
            .job_title
            .as_deref()
            .filter(|_| request.title.is_none()),
    );
    let mut task = before.clone();
    task.take(request, context.now);
    let changes = Change::between(before, &task);
    for requester in requesters {
        for &change in [Change::AddAgain].iter().chain(&changes) {
            permit(requester, before, change, context)?;
        }
    }

    if let Some(cause) = changes.iter().find(|change| change.makes_pending()) {
        // Else an agent could put off a failure for ever, by a new title each day.
        let restarts_deadline =
            before.status == TaskStatus::Verified || requesters.iter().all(Requester::is_owner);
        let reason = message!("tasks-pending-again", why = cause.describe(&task, context));
        task.reopen(reason, restarts_deadline, context.now);
        if changes.contains(&Change::Reopen) {
            task.shown.fingerprint = None;
        }
        // Only a cancel, or a new title or text, says that another post may rightly stand at its address.
        if !changes
            .iter()
            .any(|change| matches!(change, Change::Reopen | Change::Title | Change::Text))
        {
            task.memory.baseline = before.memory.baseline.clone();
            task.memory.denied_by.clone_from(&before.memory.denied_by);
        }
    }
    if !changes.is_empty() {
        task.note_requesters(before, requesters);
    }
    task.plan_look(&changes, context);
    Ok(Amended::new(task, &changes, context))
}

pub(crate) fn cancel(
    before: &Task,
    requester: &Requester,
    context: ChangeContext<'_>,
) -> Result<Amended, Refusal> {
    permit(requester, before, Change::Cancel, context)?;
    let mut task = before.clone();
    if task.status == TaskStatus::Cancelled {
        return Ok(Amended::new(task, &[], context));
    }
    task.stop(Change::Cancel.describe(before, context), context.now);
    Ok(Amended::new(task, &[Change::Cancel], context))
}

/// Watches afresh what was salvaged of a damaged task.
pub(crate) fn rebuild(
    mut task: Task,
    requester: &Requester,
    context: ChangeContext<'_>,
) -> Result<Amended, Refusal> {
    permit(requester, &task, Change::Rebuild, context)?;
    let why = Change::Rebuild.describe(&task, context);
    task.reopen(message!("tasks-pending-again", why), true, context.now);
    task.watch_until = task.watch_until.max(after(context.now, WATCH_FOR));
    task.next_check_at = Some(context.now);
    Ok(Amended::new(task, &[Change::Rebuild], context))
}

/// Files the task under another account, and changes nothing else.
pub(crate) fn move_to_account(
    before: &Task,
    account: &str,
    requester: &Requester,
    context: ChangeContext<'_>,
) -> Result<Amended, Refusal> {
    permit(requester, before, Change::Account, context)?;
    let mut task = before.clone();
    task.account = Some(account.into());
    Ok(Amended::new(task, &[Change::Account], context))
}

/// The event that a cancel owes.
pub(crate) fn cancellation(task: &Task, now: Timestamp) -> Event {
    Alert::new(EventType::PostCancelled, message!("tasks-cancelled-event")).about(task, now)
}

impl Task {
    pub fn new(mut request: WatchRequest, rules: Rules<'_>, now: Timestamp) -> Self {
        let reason = if request.is_draft {
            message!("handed-draft-pending")
        } else if request.awaiting_link && !request.has_no_list {
            message!("follow-awaited")
        } else {
            message!("tasks-pending")
        };
        let mut task = Self::pending(reason, now);
        task.awaiting_link = request.awaiting_link;
        task.is_draft = request.is_draft;
        task.has_no_list = request.has_no_list;
        task.origin = request.origin;
        task.first_url.clone_from(&request.url);
        request.watch_for.get_or_insert(WATCH_FOR);
        task.take(request, now);
        task.next_check_at = Some(task.first_look(rules, now));
        task
    }

    /// Goes on with the daily looks that an account's post is owed, though its watch has ended.
    pub fn wake(&mut self, rules: Rules<'_>, last_look: Timestamp, now: Timestamp) {
        let for_good = Rules {
            watch_for_good: true,
            ..rules
        };
        self.resume(for_good, last_look, now);
    }

    /// The report of a post that was found first changes nothing that its list and its page have shown.
    fn when_reported(mut self, request: &mut WatchRequest) -> Self {
        if self.origin != Origin::Found || request.origin != Origin::Reported {
            return self;
        }
        self.origin = Origin::Reported;
        request.published_at = None;
        self.with_title_if_shown(request.title.as_deref())
    }

    /// Takes a title that its page or list has shown already, which is no reason to verify it again.
    pub(super) fn with_title_if_shown(mut self, title: Option<&str>) -> Self {
        let titles = title.zip(self.shown.title.as_deref());
        if self.title.is_none() && titles.is_some_and(|(given, shown)| same_title(given, shown)) {
            self.title = title.map(String::from);
        }
        self
    }

    fn take(&mut self, request: WatchRequest, now: Timestamp) {
        let is_new = |given: &Option<String>, had: &Option<String>| given.is_some() && given != had;
        let terms = if request.replaces_terms {
            request.terms
        } else {
            terms::updated(self.terms.clone(), request.terms)
        };
        let starts_over = self.status == TaskStatus::Cancelled
            || self.has_ended()
            || terms != self.terms
            || is_new(&request.title, &self.title)
            || is_new(&request.text, &self.text);
        let renewal = (starts_over && self.watch_until <= now).then_some(WATCH_FOR);

        // A short link can be pointed elsewhere, so it never replaces the link that it once led to.
        if request.post_id.is_some() || self.post_id.is_none() {
            if request.url != self.url {
                self.public_only = request.public_only;
            }
            self.url = request.url;
            self.platform = request.platform;
            self.post_id = request.post_id;
        }
        if let Some(title) = request.title {
            self.retitle(title);
        }
        self.text = request.text.or(self.text.take());
        if self.title.is_none() && self.text.is_none() && self.job.is_none() {
            self.has_job_title = request.job_title.is_some();
            self.title = request.job_title;
        }
        self.terms = terms;
        if is_new(&request.account, &self.account) {
            // It was another account's list and data that had it.
            self.is_on_list = false;
            self.owner_listed_at = None;
            self.owner_unlisted_at = None;
            self.account = request.account;
        }
        self.job = self.job.or(request.job);
        self.added_by = self.added_by.take().or(request.added_by);
        self.published_at = request.published_at.unwrap_or(self.published_at);
        let mut labels = self.labels.clone();
        labels.extend(request.labels);
        self.relabel(labels);
        self.browser |= request.browser;
        self.screenshots |= request.screenshots;
        if !request.skip.is_empty() {
            self.skip = request.skip;
        }
        if let Some(length) = request.watch_for.or(renewal) {
            // A scheduled post is watched from when it appears.
            self.watch_until = after(now.max(self.published_at), length);
        }
    }

    fn retitle(&mut self, title: String) {
        self.former_titles.extend(self.title.take());
        self.former_titles.retain(|former| *former != title);
        if self.former_titles.len() > FORMER_TITLES_KEPT {
            self.former_titles.remove(0);
        }
        self.title = Some(title);
        self.has_job_title = false;
    }

    fn relabel(&mut self, labels: BTreeMap<String, String>) {
        self.former_labels.extend(replace(&mut self.labels, labels));
        self.former_labels
            .retain(|(name, value)| self.labels.get(name) != Some(value));
        let surplus = self.former_labels.len().saturating_sub(FORMER_LABELS_KEPT);
        self.former_labels.drain(..surplus);
    }

    /// Takes out of the request what the task once had, and says what it took out.
    fn spare_corrections(&self, request: &mut WatchRequest) -> Vec<Message> {
        let old_title = request
            .title
            .take_if(|title| self.former_titles.contains(title));
        let given = request.labels.len();
        request.labels.retain(|name, value| {
            let is_same =
                |former: &(String, String)| folded(&former.0) == folded(name) && former.1 == *value;
            !self.former_labels.iter().any(is_same)
        });
        let title = old_title.map(|_| message!("add-spared-title"));
        let labels = (request.labels.len() < given).then(|| message!("add-spared-labels"));
        title.into_iter().chain(labels).collect()
    }

    fn note_requesters(&mut self, before: &Self, requesters: &[Requester]) {
        // The owner who undoes a cancel takes on all that the task asks.
        self.requesters = match before.status {
            TaskStatus::Cancelled => Vec::new(),
            _ => before.all_requesters(),
        };
        for requester in requesters {
            if !self.requesters.contains(requester) {
                self.requesters.push(requester.clone());
            }
        }
    }

    fn first_look(&self, rules: Rules<'_>, now: Timestamp) -> Timestamp {
        after(self.published_at, rules.platform.first_look).max(now)
    }

    /// Makes a look due if these changes call for one.
    fn plan_look(&mut self, changes: &[Change], context: ChangeContext<'_>) {
        let ChangeContext { rules, now, .. } = context;
        let awaits_first_look = self.state.is_none() && self.status == TaskStatus::Pending;
        let calls_for_a_look = |change: &Change| match change {
            Change::PublishedAt(_) => awaits_first_look,
            Change::Link | Change::Skip | Change::Browser => self.status != TaskStatus::Verified,
            Change::Screenshots => self.state.is_some(),
            other => other.makes_pending(),
        };
        let is_watched_again =
            self.next_check_at.is_none() && (self.watch_until > now || rules.watch_for_good);
        if is_watched_again || changes.iter().any(calls_for_a_look) {
            self.next_check_at = Some(self.first_look(rules, now));
        }
    }
}
