//! All posts, and each article's copies side by side.

use std::collections::HashSet;

use axum::response::Response;
use maud::{Markup, html};

use super::{layout::is_confirmed, session::Viewer};
use crate::{
    domain::{
        message::{Message, message},
        phrase,
        task::{Task, TaskStatus},
    },
    service::tasks::{Filter, TaskQuery},
};

/// A drop-down for one of the filters, with each option's value and its name for people.
fn choice(
    viewer: &Viewer,
    name: &str,
    label: Message,
    options: impl Iterator<Item = (String, Message)>,
) -> Markup {
    html! {
        label {
            (viewer.say(label))
            select name=(name) {
                option value="" { (viewer.say(message!("page-all"))) }
                @for (value, shown) in options {
                    option value=(value) selected[viewer.query.get(name) == Some(&value)] { (viewer.say(shown)) }
                }
            }
        }
    }
}

fn filters(viewer: &Viewer) -> Markup {
    let statuses = TaskStatus::ALL.map(|status| (status.to_string(), phrase::task_status(status)));
    let platforms = viewer
        .config()
        .platforms
        .iter()
        .map(|platform| (platform.name.clone(), platform.label()));
    let accounts = viewer
        .accounts()
        .map(|account| (account.name.clone(), Message::from(&account.name)));
    let example = viewer.say(message!("page-label-example"));
    html! {
        form.card.fields {
            (choice(viewer, "status", message!("page-status"), statuses.into_iter()))
            (choice(viewer, "platform", message!("page-platform"), platforms))
            (choice(viewer, "account", message!("page-account"), accounts))
            label {
                (viewer.say(message!("page-label")))
                input name="label" value=[viewer.query.get("label")] placeholder=(example);
            }
            button { (viewer.say(message!("page-filter"))) }
        }
    }
}

pub(super) async fn list(viewer: Viewer) -> Response {
    let content = async {
        let given = |name: &str| viewer.query.get(name).cloned();
        let filter = viewer.service.filter(TaskQuery {
            statuses: Vec::from_iter(given("status")),
            platform: given("platform"),
            account: given("account"),
            labels: Vec::from_iter(given("label")),
            ..TaskQuery::default()
        })?;
        let tasks = viewer.service.tasks(filter, viewer.paging()).await?;
        let content = html! {
            (filters(&viewer))
            @if tasks.is_empty() {
                p.card { (viewer.say(message!("page-none"))) }
            } @else {
                (viewer.task_list(&tasks))
            }
            (viewer.pager(tasks.iter().map(|task| task.id)))
        };
        Ok(viewer.page("/posts", &viewer.say(message!("page-posts")), content))
    };
    viewer.respond(content).await
}

pub(super) fn side_by_side(viewer: &Viewer, copies: &[Task]) -> Markup {
    html! {
        div.copies {
            @for task in copies {
                a.card href={ "/posts/" (task.id) } {
                    span.title { (viewer.platform(&task.platform)) }
                    (viewer.task_badge(task))
                    span.quiet {
                        @if is_confirmed(task) {
                            (viewer.say(viewer.counts(task)))
                        } @else {
                            (viewer.say(&task.reason))
                        }
                    }
                }
            }
        }
    }
}

pub(super) async fn articles(viewer: Viewer) -> Response {
    let content = async {
        let tasks = viewer
            .service
            .tasks(Filter::default(), viewer.paging())
            .await?;
        let mut articles = Vec::new();
        let mut seen = HashSet::new();
        for task in tasks.iter().filter(|task| seen.insert(task.article())) {
            let found = viewer.service.copies(task).await?;
            // An article stands on the page of its newest copy.
            let is_here = found
                .iter()
                .map(|copy| copy.id)
                .max()
                .is_some_and(|newest| tasks.iter().any(|task| task.id == newest));
            articles.extend(is_here.then_some(found));
        }
        let content = html! {
            p.quiet { (viewer.say(message!("page-what-copies-are"))) }
            @for copies in &articles {
                h2 { (copies[0].display_title().unwrap_or("")) }
                (side_by_side(&viewer, copies))
            }
            @if articles.is_empty() { p.card { (viewer.say(message!("page-none"))) } }
            (viewer.pager(tasks.iter().map(|task| task.id)))
        };
        Ok(viewer.page("/articles", &viewer.say(message!("page-articles")), content))
    };
    viewer.respond(content).await
}
