//! What an add does to each post, so that it can be told before or after it is done.

use jiff::Timestamp;
use serde::Serialize;

use super::{Amended, add_again, change::ChangeContext};
use crate::domain::{
    event::{Alert, Event, EventType},
    message::{Message, message},
    task::{Task, TaskStatus, WatchRequest, permission::Refusal, requester::Requester},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Effect {
    New,
    Unchanged,
    Changed,
}

/// One post of an add.
#[derive(Debug)]
pub(crate) struct Addition {
    /// Boxed, since an add may have 100,000.
    pub task: Box<Task>,
    pub effect: Effect,
    /// What changed, and what was spared.
    pub remarks: Vec<Message>,
}

impl Addition {
    pub fn new(task: Task) -> Self {
        Self {
            task: Box::new(task),
            effect: Effect::New,
            remarks: Vec::new(),
        }
    }

    /// For a post that has a task. Gives what is to be saved too.
    pub fn again(
        before: &Task,
        mut request: WatchRequest,
        requester: &Requester,
        context: ChangeContext<'_>,
    ) -> Result<(Self, Amended), Refusal> {
        let spares = request.spares_corrections;
        let spares_cancel =
            spares && before.status == TaskStatus::Cancelled && requester.is_owner();
        let (amended, spared) = if spares_cancel {
            let untouched = Amended::new(before.clone(), &[], context);
            (untouched, vec![message!("add-spared-cancel")])
        } else {
            let spared = if spares {
                before.spare_corrections(&mut request)
            } else {
                Vec::new()
            };
            let amended = add_again(before, request, std::slice::from_ref(requester), context)?;
            (amended, spared)
        };
        let addition = Self {
            task: Box::new(amended.task.clone()),
            effect: if amended.history.is_empty() {
                Effect::Unchanged
            } else {
                Effect::Changed
            },
            remarks: amended.history.iter().cloned().chain(spared).collect(),
        };
        Ok((addition, amended))
    }
}

/// The one event that an add owes, however many posts it had.
pub(crate) fn acknowledgement(additions: &[Addition], now: Timestamp) -> Event {
    let tasks: Vec<&Task> = additions.iter().map(|addition| &*addition.task).collect();
    let accepted = |text| Alert::new(EventType::PostAdded, text);
    let is_pending = |task: &Task| task.status == TaskStatus::Pending;
    match tasks[..] {
        [only] if is_pending(only) => accepted(message!("tasks-accepted")).about(only, now),
        [only] => {
            let status = only.status.label();
            accepted(message!("tasks-accepted-again", status)).about(only, now)
        }
        _ => {
            let pending = tasks.iter().filter(|task| is_pending(task)).count();
            accepted(message!(
                "tasks-accepted-many",
                count = tasks.len(),
                pending
            ))
            .at(now)
        }
    }
}
