//! All the tasks that a filter picks, a part at a time, so that a long list is never in memory whole.

use super::Filter;
use crate::{
    domain::{error::Result, id::TaskId, message::Message, task::Task},
    service::App,
    store::damage::RecordKind,
};

pub(crate) struct TaskParts<'a> {
    app: &'a App,
    filter: Filter,
    with_imports: bool,
    after: Option<TaskId>,
    is_over: bool,
    /// How many tasks it has given.
    pub count: usize,
    /// A sentence for each that it has had to leave out.
    pub damaged: Vec<Message>,
}

impl<'a> TaskParts<'a> {
    pub(super) fn new(app: &'a App, filter: Filter) -> Self {
        Self {
            app,
            filter,
            with_imports: true,
            after: None,
            is_over: false,
            count: 0,
            damaged: Vec::new(),
        }
    }

    /// Spares a query a part, for a caller that shows no counts.
    pub(super) fn without_imports(mut self) -> Self {
        self.with_imports = false;
        self
    }

    /// Oldest first, and never empty.
    pub async fn next(&mut self) -> Result<Option<Vec<Task>>> {
        if self.is_over {
            return Ok(None);
        }
        let mut part = self.app.store.next_tasks(&self.filter, self.after).await?;
        self.is_over = part.is_last();
        self.after = part.tasks.last().map(|task| task.id);
        self.count += part.tasks.len();
        let damaged = part
            .damaged
            .iter()
            .map(|id| RecordKind::Task.describe(id.0));
        self.damaged.extend(damaged);
        if self.with_imports {
            self.app.attach_imports(&mut part.tasks).await?;
        }
        Ok(Some(part.tasks).filter(|tasks| !tasks.is_empty()))
    }

    /// All that are left.
    pub async fn rest(&mut self) -> Result<Vec<Task>> {
        let mut all = Vec::new();
        while let Some(tasks) = self.next().await? {
            all.extend(tasks);
        }
        Ok(all)
    }
}
