//! The operations on posts and tasks.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize, Serializer};

use super::{
    Endpoint, Operation, Paged,
    arguments::{Id, Paging},
};
use crate::{
    domain::{
        access::roles::Action,
        error::{Error, Result},
        message::{Message, message},
        task::{Task, TaskStatus, TaskView},
        verdict::Verdict,
    },
    service::{
        Service,
        checking::PostOptions,
        finding::{FindQuery, Found},
        lists::ListSource,
        tasks::{Filter, TaskQuery},
        watching::WatchOptions,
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
    /// Only the copies of this article.
    article: Option<Id>,
    /// Only with this label, as KEY=VALUE, or with all of a list of them.
    label: Option<OneOrMore>,
    /// Only with these words in the title or the link.
    search: Option<String>,
    /// Only those published from this time on.
    since: Option<String>,
    /// Only those published before this time, or up to and on this day.
    until: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a text or a list of texts")]
enum OneOrMore {
    One(String),
    More(Vec<String>),
}

/// A task as programs read it. A [`TaskView`] only borrows its task, and so cannot be a result.
struct Viewed(Task);

impl Serialize for Viewed {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.0.view().serialize(serializer)
    }
}

impl JsonSchema for Viewed {
    fn schema_name() -> Cow<'static, str> {
        TaskView::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        TaskView::json_schema(generator)
    }
}

#[derive(Deserialize, JsonSchema)]
struct CheckArguments {
    /// The post's public link.
    url: String,
    #[serde(flatten)]
    post: PostOptions,
}

#[derive(Deserialize, JsonSchema)]
struct WatchArguments {
    /// What the publisher gave: the post's link, its id, a draft's link, or the tool's whole reply.
    /// If it gave nothing, leave this out and give `account` and `title`.
    url: Option<String>,
    #[serde(flatten)]
    options: WatchOptions,
}

#[derive(Serialize, JsonSchema)]
struct Watched {
    #[serde(flatten)]
    task: Viewed,
    /// What you should know, and pass on to the owner.
    warnings: Vec<Message>,
    /// The other tasks, if a tool's reply told of several posts.
    others: Vec<OtherTask>,
}

#[derive(Serialize, JsonSchema)]
struct OtherTask {
    id: String,
    platform: String,
    status: TaskStatus,
}

async fn check_post(service: Service, arguments: CheckArguments) -> Result<Verdict> {
    let asked = arguments.post.resolve(service.config())?;
    let list = service
        .lists()
        .read(ListSource::Single(arguments.url), asked, None)
        .await?;
    let entries = Vec::from_iter(list.entries.map(|(_, entry)| entry));
    let [entry] = <[_; 1]>::try_from(entries)
        .map_err(|all| Error::new(message!("handed-not-one", count = all.len())))?;
    service.check(*entry?.linked()?.subject).await
}

async fn watch_post(service: Service, arguments: WatchArguments) -> Result<Watched> {
    let dry_run = arguments.options.dry_run;
    let sources = Vec::from_iter(arguments.url.map(ListSource::Single));
    let added = service.add(sources, arguments.options).await?;
    let faults = added.faults.iter().map(|fault| fault.message().clone());
    let mut tasks = added.posts.into_iter().map(|post| *post.task);
    let Some(task) = tasks.next() else {
        return Err(Error::new(Message::clauses(faults)));
    };
    let other = |task: Task| OtherTask {
        id: task.id.to_string(),
        platform: task.platform,
        status: task.status,
    };
    let left_out = faults.map(|fault| message!("handed-left-out", fault));
    let not_done = dry_run.then(|| message!("add-dry-run"));
    Ok(Watched {
        task: Viewed(task),
        warnings: not_done
            .into_iter()
            .chain(left_out)
            .chain(added.warnings)
            .collect(),
        others: tasks.map(other).collect(),
    })
}

async fn find_posts(service: Service, query: FindQuery) -> Result<Found> {
    service.find(query).await
}

async fn list_tasks(service: Service, arguments: ListArguments) -> Result<Paged<Viewed>> {
    let page = arguments.paging.page()?;
    let filter = service.filter(TaskQuery {
        statuses: Vec::from_iter(arguments.status),
        platform: arguments.platform,
        account: arguments.account,
        article: arguments.article.map(|id| id.text()),
        labels: match arguments.label {
            Some(OneOrMore::More(labels)) => labels,
            Some(OneOrMore::One(label)) => vec![label],
            None => Vec::new(),
        },
        search: arguments.search,
        since: arguments.since,
        until: arguments.until,
        from_flags: false,
    })?;
    let tasks = service.tasks(filter, page).await?;
    Ok(Paged::new(tasks.into_iter().map(Viewed).collect(), page))
}

async fn get_task(service: Service, task: TaskReference) -> Result<Viewed> {
    service.task(&task.text()?).await.map(Viewed)
}

async fn cancel_task(service: Service, task: TaskReference) -> Result<Viewed> {
    let reference = task.text()?;
    service.cancel(Some(&reference), Filter::default()).await?;
    service.task(&reference).await.map(Viewed)
}

pub(super) fn endpoints() -> Vec<Endpoint> {
    vec![
        Endpoint::new(
            Operation::CheckPost,
            "POST /check",
            Action::Check,
            "Look at a post once, now, as a logged-out reader. \
             Only the status `verified` means that it is published.",
            check_post,
        ),
        Endpoint::new(
            Operation::WatchPost,
            "POST /tasks",
            Action::Watch,
            "Call this after every publish. The task stays pending until the post is really live, \
             and the owner is told either way.",
            watch_post,
        ),
        Endpoint::new(
            Operation::FindPosts,
            "POST /find",
            Action::Check,
            "List an author's public posts from a profile or a feed, newest first. \
             The status `unknown` says nothing of whether a post exists.",
            find_posts,
        ),
        Endpoint::new(
            Operation::ListTasks,
            "GET /tasks",
            Action::ReadTasks,
            "List the watched posts.",
            list_tasks,
        ),
        Endpoint::new(
            Operation::GetTask,
            "GET /tasks/{id}",
            Action::ReadTasks,
            "Get a watched post's status. Report that status, and no better one.",
            get_task,
        ),
        Endpoint::new(
            Operation::CancelTask,
            "POST /tasks/{id}/cancel",
            Action::OverruleTask,
            "Stop watching a post.",
            cancel_task,
        ),
    ]
}
