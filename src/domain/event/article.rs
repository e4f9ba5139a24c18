//! An article's copies on all platforms, as they stand now.

use jiff::SignedDuration;
use pubverify_probes::State;

use crate::domain::{
    review::job::Job,
    task::{Task, TaskStatus},
    time::after,
};

/// Posts with one title that were published further apart are a column's issues.
const PUBLISHED_WITHIN: SignedDuration = SignedDuration::from_hours(18);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Article {
    pub title: Option<String>,
    /// Oldest first.
    pub copies: Vec<Task>,
    /// The platforms on which its job expects a post and has none.
    pub missing: Vec<String>,
}

impl Article {
    /// `tasks` were added for the job.
    pub fn of_job(job: &Job, mut tasks: Vec<Task>) -> Self {
        // A page may give only the day.
        let oldest = after(job.started_at, SignedDuration::from_hours(-24));
        let is_old = |task: &Task| task.shown.published_at.is_some_and(|shown| shown < oldest);
        tasks.retain(|task| task.status != TaskStatus::Cancelled && !is_old(task));
        let is_missing = |platform: &&String| !tasks.iter().any(|task| task.platform == **platform);
        let shown = tasks.iter().find_map(Task::display_title).map(String::from);
        Self {
            title: job.title.clone().or(shown).or(Some(job.name.to_string())),
            missing: job.expect.iter().filter(is_missing).cloned().collect(),
            copies: tasks,
        }
    }

    /// `namesakes` have the task's title.
    pub fn of_task(task: Task, mut namesakes: Vec<Task>) -> Self {
        namesakes.retain(|other| {
            let is_near =
                other.published_at.duration_since(task.published_at).abs() <= PUBLISHED_WITHIN;
            other.id != task.id && is_near && other.status != TaskStatus::Cancelled
        });
        let title = task.display_title().map(String::from);
        namesakes.push(task);
        namesakes.sort_by_key(|copy| copy.id);
        Self {
            title,
            copies: namesakes,
            missing: Vec::new(),
        }
    }

    pub fn size(&self) -> usize {
        self.copies.len() + self.missing.len()
    }

    pub fn live(&self) -> usize {
        self.copies.iter().filter(|copy| is_live(copy)).count()
    }

    /// Whether more news of it is likely soon. A wall is not about to give way.
    pub fn is_unsettled(&self) -> bool {
        let is_coming = |copy: &Task| copy.status == TaskStatus::Pending && !is_walled(copy);
        !self.missing.is_empty() || self.copies.iter().any(is_coming)
    }

    /// Whether nothing but walls keeps it from being all live.
    pub fn is_only_walled(&self) -> bool {
        self.missing.is_empty()
            && self.copies.iter().any(is_walled)
            && self
                .copies
                .iter()
                .all(|copy| is_live(copy) || is_walled(copy))
    }
}

pub(super) fn is_live(copy: &Task) -> bool {
    copy.status == TaskStatus::Verified && !copy.held
}

pub(super) fn is_walled(copy: &Task) -> bool {
    matches!(copy.status, TaskStatus::Pending | TaskStatus::Unknown)
        && copy.state == Some(State::Unknown)
}
