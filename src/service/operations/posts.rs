//! The operations on posts and tasks.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Operation, Paged,
    arguments::{Id, Paging},
    paged,
};
use crate::{
    domain::{
        error::{Error, Result},
        message::message,
        review::roles::Action,
        task::{Task, TaskStatus, TaskView},
        verdict::Verdict,
    },
    service::{
        PostArguments, Service, WatchArguments,
        finding::{FindQuery, Found},
        tasks::{Filter, TaskQuery},
    },
};

#[derive(Deserialize, JsonSchema)]
struct TaskReference {
    /// The task's id. Give this or `url`.
    id: Option<Id>,
    /// Any spelling of the post's link.
    url: Option<String>,
}

impl TaskReference {
    fn text(self) -> Result<String> {
        let given = self.id.map(|id| id.text()).or(self.url);
        given.ok_or_else(|| Error::new(message!("tasks-no-reference")))
    }
}

#[derive(Deserialize, JsonSchema)]
struct ListArguments {
    /// Only those with this status.
    #[schemars(with = "Option<TaskStatus>")]
    status: Option<String>,
    #[serde(flatten)]
    paging: Paging,
    /// Only this platform's.
    platform: Option<String>,
    /// Only this account's.
    account: Option<String>,
    /// Only with this label, as KEY=VALUE.
    label: Option<String>,
    /// Only with these words in the title or the link.
    search: Option<String>,
    /// Only those published from this time on.
    since: Option<String>,
    /// Only those published before this time, or up to and on this day.
    until: Option<String>,
}

async fn check_post(service: Service, post: PostArguments) -> Result<Value> {
    let subject = post.subject(service.config())?;
    Ok(json!(service.check(subject).await?))
}

async fn watch_post(service: Service, post: WatchArguments) -> Result<Value> {
    Ok(json!(service.add_post(post).await?.view()))
}

async fn find_posts(service: Service, query: FindQuery) -> Result<Value> {
    Ok(json!(service.find(query).await?))
}

async fn list_tasks(service: Service, arguments: ListArguments) -> Result<Value> {
    let page = arguments.paging.page()?;
    let filter = service.filter(TaskQuery {
        statuses: Vec::from_iter(arguments.status),
        platform: arguments.platform,
        account: arguments.account,
        labels: Vec::from_iter(arguments.label),
        search: arguments.search,
        since: arguments.since,
        until: arguments.until,
        from_flags: false,
    })?;
    let tasks = service.tasks(filter, page).await?;
    Ok(paged(tasks.iter().map(Task::view).collect(), page))
}

async fn get_task(service: Service, task: TaskReference) -> Result<Value> {
    Ok(json!(service.task(&task.text()?).await?.view()))
}

async fn cancel_task(service: Service, task: TaskReference) -> Result<Value> {
    let reference = task.text()?;
    service.cancel(Some(&reference), Filter::default()).await?;
    Ok(json!(service.task(&reference).await?.view()))
}

pub(super) fn operations() -> Vec<Operation> {
    vec![
        Operation::new::<Verdict, _, _>(
            "check_post",
            "POST /check",
            Action::Check,
            "Look at a post once, now, as a logged-out reader. \
             Only the status `verified` means that it is published.",
            check_post,
        ),
        Operation::new::<TaskView<'_>, _, _>(
            "watch_post",
            "POST /tasks",
            Action::Watch,
            "Call this after every publish. The task stays pending until the post is really live, \
             and the owner is told either way.",
            watch_post,
        ),
        Operation::new::<Found, _, _>(
            "find_posts",
            "POST /find",
            Action::Check,
            "List an author's public posts from a profile or a feed, newest first. \
             The status `unknown` says nothing of whether a post exists.",
            find_posts,
        ),
        Operation::new::<Paged<TaskView<'_>>, _, _>(
            "list_tasks",
            "GET /tasks",
            Action::ReadTasks,
            "List the watched posts.",
            list_tasks,
        ),
        Operation::new::<TaskView<'_>, _, _>(
            "get_task",
            "GET /tasks/{id}",
            Action::ReadTasks,
            "Get a watched post's status. Report that status, and no better one.",
            get_task,
        ),
        Operation::new::<TaskView<'_>, _, _>(
            "cancel_task",
            "POST /tasks/{id}/cancel",
            Action::OverruleTask,
            "Stop watching a post.",
            cancel_task,
        ),
    ]
}
