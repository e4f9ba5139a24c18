//! Puts the rows of an export on the account's tasks.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde::Serialize;

use super::{App, Service};
use crate::domain::{
    error::{Error, Result},
    id::TaskId,
    kpi::{Imported, PostName, import::Titles},
    message::{Message, message},
    review::roles::Action,
    task::{Task, TaskStatus, WatchRequest, filter::Filter},
    team::Account,
    words,
};

pub(crate) struct ImportRequest {
    /// A path, or `-` for standard input.
    pub file: String,
    /// Of an upload, for which `file` is only a name.
    pub content: Option<Vec<u8>>,
    pub account: String,
    pub source: String,
    pub collected_at: Option<String>,
    /// Whether to make a task for each row whose link has none.
    pub add: bool,
}

#[derive(Default, Serialize)]
pub(crate) struct ImportReport {
    pub imported: usize,
    pub unchanged: usize,
    pub tasks_added: usize,
    /// The rows that were not stored, each with its cause.
    pub unplaced: Vec<Message>,
    /// How the file was understood.
    #[serde(skip)]
    pub remarks: Vec<Message>,
}

impl ImportReport {
    pub fn summary(&self) -> Message {
        message!(
            "import-summary",
            imported = self.imported,
            unchanged = self.unchanged,
            unplaced = self.unplaced.len(),
            added = self.tasks_added,
        )
    }
}

impl Service {
    pub async fn import(&self, request: &ImportRequest) -> Result<ImportReport> {
        let app = self.allow(Action::Import).await?;
        if request.add {
            self.allow(Action::Watch).await?;
        }
        let account = app.config.named_account(&request.account)?;
        let collected_at = request.collected_at.as_deref();
        let export = self
            .lists()
            .counts(
                &request.file,
                request.content.as_deref(),
                &request.source,
                collected_at,
            )
            .await?;
        let added = if request.add {
            self.watch_new_posts(account, &export.rows).await?
        } else {
            Vec::new()
        };
        let mut report = ImportReport {
            tasks_added: added.len(),
            remarks: export.remarks,
            ..ImportReport::default()
        };

        // A task's publication time is when it was added, unless it was given one.
        let is_undated = |task: &&Task| task.published_at == app.now();
        let undated: HashSet<TaskId> = added
            .iter()
            .filter(is_undated)
            .map(|task| task.id)
            .collect();
        let tasks = app.tasks_of(account).await?;
        let titles = Titles::of(&tasks);
        let mut placed = Vec::new();
        for row in export.rows {
            match app.place(row, account, &titles).await {
                Ok((task, mut row)) => {
                    row.reading.age_unknown = task.is_some_and(|task| undated.contains(&task));
                    placed.push((task, row.reading));
                }
                Err(error) if error.is_transient() => return Err(error),
                Err(error) => report.unplaced.push(error.message().clone()),
            }
        }
        let offered = placed.len();
        report.imported = app
            .store
            .add_readings(account.name.clone(), placed, app.now())
            .await?;
        report.unchanged = offered - report.imported;
        Ok(report)
    }

    /// Makes a task for each link that the account has none for.
    async fn watch_new_posts(
        &self,
        account: &Account,
        rows: &[Result<Imported>],
    ) -> Result<Vec<Task>> {
        let tasks = self.app.tasks_of(account).await?;
        let titles = Titles::of(&tasks);
        let mut requests = IndexMap::new();
        for post in rows.iter().flatten().filter_map(|row| row.post.as_ref()) {
            if let Some(target) = &post.target
                && let Ok(None) = self.app.task_of(post, account, &titles).await
            {
                let request = WatchRequest {
                    account: Some(account.name.clone()),
                    title: post.title.clone(),
                    published_at: post.published_at,
                    ..WatchRequest::from(target)
                };
                requests.insert(target.key(), request);
            }
        }
        if requests.is_empty() {
            return Ok(Vec::new());
        }
        self.watch(requests.into_values().collect()).await
    }
}

impl App {
    /// Those that are not cancelled.
    async fn tasks_of(&self, account: &Account) -> Result<Vec<Task>> {
        let filter = Filter {
            accounts: Some(vec![account.name.clone()]),
            ..Filter::default()
        };
        let mut tasks = self.all_tasks(&filter).await?;
        tasks.retain(|task| task.status != TaskStatus::Cancelled);
        Ok(tasks)
    }

    /// The row with its task, which is `None` for the account's own counts.
    async fn place(
        &self,
        row: Result<Imported>,
        account: &Account,
        titles: &Titles<'_>,
    ) -> Result<(Option<TaskId>, Imported)> {
        let row = row?;
        let Some(post) = &row.post else {
            return Ok((None, row));
        };
        let found = self.task_of(post, account, titles).await;
        let task = found.and_then(|task| task.ok_or_else(|| no_task(post, account)));
        Ok((Some(task.map_err(|error| error.at(&row.place))?), row))
    }

    /// The account's task for this post: by its link, else by its title.
    async fn task_of(
        &self,
        post: &PostName,
        account: &Account,
        titles: &Titles<'_>,
    ) -> Result<Option<TaskId>> {
        let by_link = match &post.target {
            Some(target) => self.store.task_by_key(target.key()).await?,
            None => None,
        };
        let Some(task) = by_link else {
            return titles.find(post);
        };
        match task.account {
            Some(own) if own == account.name => Ok(Some(task.id)),
            Some(other) => Err(Error::new(message!(
                "import-other-account",
                task = task.id,
                account = other
            ))),
            None => Ok(None),
        }
    }
}

fn no_task(name: &PostName, account: &Account) -> Error {
    let post = words::shortened(name.shown(), 200);
    Error::new(match name.target {
        Some(_) => message!("import-unknown-link", account = account.name, post),
        None => message!("import-unknown-title", account = account.name, post),
    })
}
