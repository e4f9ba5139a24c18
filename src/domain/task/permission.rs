//! Who may make which change to a task.
//!
//! A permission is about the effect, not the command. An add, a merge, an import, a job's link and a
//! cancel all come to [`permit`] as the changes that they would make.

use jiff::{SignedDuration, Timestamp};

use super::{
    Task,
    amend::{Change, ChangeContext},
    requester::{Privilege, Requester},
};
use crate::domain::{
    access::roles::{Action, Caller},
    error::Error,
    message::{Message, message},
    phrase,
    team::Team,
    time::after,
};

/// A post cannot fail before it is published, so only the owner may schedule one further ahead.
const SCHEDULE_WITHIN: SignedDuration = SignedDuration::from_hours(30 * 24);

impl From<&Caller> for Requester {
    fn from(caller: &Caller) -> Self {
        let reach = match caller {
            Caller::Guest => Privilege::Guest,
            _ if caller.is_owner() => Privilege::Owner,
            _ if caller.may(Action::Decide) => Privilege::Director,
            _ => Privilege::Platform,
        };
        Self {
            name: caller.name().into(),
            reach,
        }
    }
}

impl Requester {
    pub fn is_owner(&self) -> bool {
        self.reach == Privilege::Owner
    }

    /// Whether it may read the task.
    pub fn sees(&self, task: &Task, team: Team<'_>) -> bool {
        self.reach != Privilege::Platform || task.agent(team) == Some(self.name.as_str())
    }
}

impl Task {
    /// The platform agent that answers for it: its account's or, with no account, the one that added it.
    fn agent<'a>(&'a self, team: Team<'a>) -> Option<&'a str> {
        match &self.account {
            Some(account) => team.agent_of(account),
            None => self.added_by.as_deref(),
        }
    }

    fn is_an_agent_s(&self, team: Team<'_>) -> bool {
        let is_director = |requester: &Requester| requester.reach == Privilege::Director;
        self.added_by.is_some()
            || self.agent(team).is_some()
            || self.requesters.first().is_some_and(is_director)
    }

    /// Everyone who has had a say in it. Of these, store 1 kept only the platform agent.
    pub(super) fn all_requesters(&self) -> Vec<Requester> {
        if !self.requesters.is_empty() {
            return self.requesters.clone();
        }
        let requester = match self.added_by.clone() {
            Some(name) => Requester {
                name,
                reach: Privilege::Platform,
            },
            None => Requester::from(&Caller::Local),
        };
        vec![requester]
    }
}

/// A change that was not allowed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Refusal {
    /// The requester's name.
    pub of: String,
    pub reason: Message,
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::new(refusal.reason).refused()
    }
}

/// `task` is as it stands before the change or, for [`Change::Add`], as it would be made.
pub(crate) fn permit(
    requester: &Requester,
    task: &Task,
    change: Change,
    context: ChangeContext<'_>,
) -> Result<(), Refusal> {
    if requester.is_owner() {
        return Ok(());
    }
    let objection = out_of_reach(requester, task, change, context.team)
        .or_else(|| left_to_the_owner(task, change, context));
    match objection {
        None => Ok(()),
        Some(reason) => Err(Refusal {
            of: requester.name.clone(),
            reason,
        }),
    }
}

/// Why this task is not the requester's to change.
fn out_of_reach(
    requester: &Requester,
    task: &Task,
    change: Change,
    team: Team<'_>,
) -> Option<Message> {
    let url = &task.url;
    if !requester.sees(task, team) {
        return Some(message!("tasks-refused-not-own", url));
    }
    if requester.reach != Privilege::Guest {
        return None;
    }
    match change {
        Change::Add if task.job.is_none() => None,
        Change::Add | Change::Job => Some(message!("tasks-refused-guest-job")),
        Change::AddAgain => None,
        _ if task.is_an_agent_s(team) => Some(message!("tasks-refused-guest", url)),
        _ => None,
    }
}

/// Why nobody else may make this change, even to a task of their own: it could hide a failure or a
/// loss, overrule the owner, or rewrite a closed day's figures.
fn left_to_the_owner(task: &Task, change: Change, context: ChangeContext<'_>) -> Option<Message> {
    let url = &task.url;
    match change {
        Change::Add if !task.skip.is_empty() => Some(message!("tasks-refused-overrule", url)),
        Change::Add => scheduled_too_late(task, task.published_at),
        Change::Skip | Change::Cancel | Change::Dismiss => {
            Some(message!("tasks-refused-overrule", url))
        }
        Change::Terms { are_looser } => are_looser.then(|| message!("terms-refused-weaken", url)),
        Change::Rebuild => Some(message!("tasks-refused-rebuild", url)),
        Change::Reopen => Some(message!("tasks-refused-reopen", url)),
        Change::Account => {
            let account = task.account.as_ref()?;
            Some(message!("tasks-refused-move", url, account))
        }
        Change::WatchUntil(end) => {
            (end < task.watch_until).then(|| message!("tasks-refused-shorten", url))
        }
        Change::PublishedAt(time) => {
            redated(task, time, context).or_else(|| scheduled_too_late(task, time))
        }
        Change::AddAgain
        | Change::Renew
        | Change::Link
        | Change::Title
        | Change::Text
        | Change::Browser
        | Change::Screenshots
        | Change::Labels
        | Change::HandIn
        | Change::Job => None,
    }
}

fn redated(task: &Task, time: Timestamp, context: ChangeContext<'_>) -> Option<Message> {
    let url = &task.url;
    if time > task.published_at && task.published_at <= context.now {
        return Some(message!("tasks-refused-postpone", url));
    }
    let day = |time| context.rules.zone.to_datetime(time).date();
    let touches_a_closed_day = day(time.min(task.published_at)) < day(context.now);
    touches_a_closed_day.then(|| message!("tasks-refused-backdate", url))
}

fn scheduled_too_late(task: &Task, time: Timestamp) -> Option<Message> {
    let limit = phrase::span(SCHEDULE_WITHIN);
    (time > after(task.added_at, SCHEDULE_WITHIN))
        .then(|| message!("tasks-refused-schedule", url = task.url, limit))
}
