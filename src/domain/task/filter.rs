//! Which tasks to list, export or cancel.

use jiff::Timestamp;

use super::TaskStatus;
use crate::domain::id::{JobId, TaskId};

/// Each part that is given narrows it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Filter {
    pub ids: Option<Vec<TaskId>>,
    pub statuses: Vec<TaskStatus>,
    pub platform: Option<String>,
    pub accounts: Option<Vec<String>>,
    /// An agent and its accounts: their tasks, and those that it added with no account.
    pub of_agent: Option<(String, Vec<String>)>,
    pub labels: Vec<(String, String)>,
    pub job: Option<JobId>,
    pub article: Option<String>,
    pub held: bool,
    /// Of the publication time; the end is not included.
    pub since: Option<Timestamp>,
    pub until: Option<Timestamp>,
}
