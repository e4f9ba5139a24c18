//! The operations on posts and tasks.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Operation, Paged,
    arguments::{Id, StatusQuery},
    paged,
};
use crate::service::{PostArguments, WatchArguments};
use crate::{
    domain::{
        error::{Result, fault},
        review::roles::Action,
        task::{Task, TaskView},
        verdict::Verdict,
    },
    store::Filter,
};

#[derive(Deserialize, JsonSchema)]
pub(super) struct TaskReference {
    /// The task's id. Give this or `url`.
    pub id: Option<Id>,
    /// Any spelling of the post's link.
    pub url: Option<String>,
}

impl TaskReference {
    pub fn text(self) -> Result<String> {
        self.id
            .map(|id| id.text())
            .or(self.url)
            .ok_or_else(|| fault!("give the task's `id` or its `url`"))
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct TaskQuery {
    #[serde(flatten)]
    pub list: StatusQuery<crate::domain::task::TaskStatus>,
    /// Only this platform's.
    pub platform: Option<String>,
    /// Only this account's.
    pub account: Option<String>,
    /// Only with this label, as KEY=VALUE.
    pub label: Option<String>,
}

fn one_task(tasks: &[Task]) -> Value {
    json!(tasks.first().map(Task::view))
}

pub(super) fn operations() -> Vec<Operation> {
    vec![
        Operation::new::<Verdict, _, _>(
            "check_post",
            "POST /check",
            Action::Check,
            "Look at a post once, now, as a logged-out reader. Only the status `verified` means that it is published.",
            |service, post: PostArguments| async move {
                Ok(json!(
                    service.check(post.subject(&service.app.config)?).await?
                ))
            },
        ),
        Operation::new::<TaskView<'_>, _, _>(
            "watch_post",
            "POST /tasks",
            Action::Watch,
            "Call this after every publish. The task stays pending until the post is really live, and the owner is told either way.",
            |service, post: WatchArguments| async move {
                Ok(one_task(
                    &service
                        .watch(vec![post.request(&service.app.config)?])
                        .await?,
                ))
            },
        ),
        Operation::new::<Paged<TaskView<'_>>, _, _>(
            "list_tasks",
            "GET /tasks",
            Action::ReadTasks,
            "List the watched posts.",
            |service, query: TaskQuery| async move {
                let labels = query
                    .label
                    .map(|label| {
                        crate::domain::typed::label(&label).map_err(|cure| fault!("label: {cure}"))
                    })
                    .transpose()?;
                let filter = Filter {
                    statuses: Vec::from_iter(query.list.status),
                    platform: query.platform,
                    accounts: query.account.map(|account| vec![account]),
                    labels: Vec::from_iter(labels),
                    ..Filter::default()
                };
                let page = query.list.paging.page()?;
                Ok(paged(
                    service
                        .tasks(filter, page)
                        .await?
                        .iter()
                        .map(Task::view)
                        .collect(),
                    page,
                ))
            },
        ),
        Operation::new::<TaskView<'_>, _, _>(
            "get_task",
            "GET /tasks/{id}",
            Action::ReadTasks,
            "Get a watched post's status. Report that status, and no better one.",
            |service, task: TaskReference| async move {
                Ok(one_task(&[service.task(&task.text()?).await?]))
            },
        ),
        Operation::new::<TaskView<'_>, _, _>(
            "cancel_task",
            "POST /tasks/{id}/cancel",
            Action::OverruleTask,
            "Stop watching a post.",
            |service, task: TaskReference| async move {
                let reference = task.text()?;
                service.cancel(Some(&reference), Filter::default()).await?;
                Ok(one_task(&[service.task(&reference).await?]))
            },
        ),
    ]
}
