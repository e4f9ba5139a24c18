//! Exit codes, which scripts rely on.

use std::process::ExitCode;

use crate::domain::{
    task::{Task, TaskStatus},
    verdict::Status,
};

/// Ordered so that, of many posts' codes, the greatest is the one to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Success,
    Pending,
    CannotTell,
    Failed,
    BadInput,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Success => 0,
            Exit::Failed => 1,
            Exit::BadInput => 2,
            Exit::Pending => 3,
            Exit::CannotTell => 4,
        })
    }
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Verified => Self::Success,
            Status::Pending => Self::Pending,
            Status::Failed => Self::Failed,
            Status::Unknown => Self::CannotTell,
        }
    }
}

impl From<&Task> for Exit {
    fn from(task: &Task) -> Self {
        match task.status {
            _ if task.held => Self::CannotTell,
            TaskStatus::Verified => Self::Success,
            TaskStatus::Pending => Self::Pending,
            TaskStatus::Unknown => Self::CannotTell,
            TaskStatus::Failed | TaskStatus::Lost | TaskStatus::Cancelled => Self::Failed,
        }
    }
}
