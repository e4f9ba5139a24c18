//! All posts, and each article's copies side by side.

use axum::response::Response;
use clap::ValueEnum;
use indexmap::IndexSet;
use maud::{Markup, html};

use super::session::Viewer;
use crate::{
    domain::{
        error::{Result, fault},
        task::{Task, TaskStatus},
    },
    store::{Filter, Page},
};

const MOST_COPIES: usize = 24;

fn choice(viewer: &Viewer, name: &str, label: String, options: Vec<(String, String)>) -> Markup {
    html! {
        label {
            (label)
            select name=(name) {
                option value="" { (viewer.t("All")) }
                @for (value, shown) in options { option value=(value) selected[viewer.query.get(name) == Some(&value)] { (shown) } }
            }
        }
    }
}

pub(super) async fn list(viewer: Viewer) -> Response {
    let content = async {
        let (config, given) = (&viewer.service.app.config, |name: &str| {
            viewer.query.get(name).cloned()
        });
        let label = given("label")
            .map(|label| crate::domain::typed::label(&label).map_err(|cure| fault!("{cure}")))
            .transpose()?;
        let filter = Filter {
            statuses: Vec::from_iter(
                given("status").and_then(|status| TaskStatus::from_str(&status, true).ok()),
            ),
            platform: given("platform"),
            accounts: given("account").map(|account| vec![account]),
            labels: Vec::from_iter(label),
            ..Filter::default()
        };
        let tasks = viewer.service.tasks(filter, viewer.paging()).await?;
        let accounts = config
            .accounts
            .iter()
            .filter(|account| viewer.service.caller.sees_account(&account.name, config));
        let content = html! {
            form.card.fields {
                (choice(&viewer, "status", viewer.t("Status"), TaskStatus::value_variants().iter().map(|status| (status.to_string(), viewer.t(status))).collect()))
                (choice(&viewer, "platform", viewer.t("Platform"), config.platforms.iter().map(|platform| (platform.name.clone(), viewer.t(&platform.title))).collect()))
                (choice(&viewer, "account", viewer.t("Account"), accounts.map(|account| (account.name.clone(), account.name.clone())).collect()))
                label { (viewer.t("Label")) input name="label" value=[given("label")] placeholder=(viewer.t("client=acme")); }
                button { (viewer.t("Filter")) }
            }
            @if tasks.is_empty() { p.card { (viewer.t("There are none.")) } } @else { ul.rows { (viewer.tasks(&tasks)) } }
            (viewer.pager(tasks.iter().map(|task| task.id)))
        };
        Ok(viewer.page("/posts", &viewer.t("Posts"), content))
    };
    viewer.respond(content).await
}

/// The posts with this title, in any spelling.
pub(super) async fn copies(viewer: &Viewer, article: Option<String>) -> Result<Vec<Task>> {
    if article.is_none() {
        return Ok(Vec::new());
    }
    let mut copies = viewer
        .service
        .tasks(
            Filter {
                article,
                ..Filter::default()
            },
            Page::newest(MOST_COPIES),
        )
        .await?;
    copies.sort_by(|one, other| one.platform.cmp(&other.platform));
    Ok(copies)
}

pub(super) fn side_by_side(viewer: &Viewer, copies: &[Task]) -> Markup {
    html! {
        div.copies {
            @for task in copies {
                a.card href={ "/posts/" (task.id) } {
                    span.title { (viewer.platform(&task.platform)) }
                    (viewer.badge(task.standing()))
                    span.quiet { @if task.standing() == "verified" { (viewer.counts(task)) } @else { (viewer.t(&task.reason)) } }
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
        for article in tasks.iter().map(Task::article).collect::<IndexSet<_>>() {
            let found = copies(&viewer, article).await?;
            // An article stands on the page of its newest copy.
            let is_here = found
                .iter()
                .map(|copy| copy.id)
                .max()
                .is_some_and(|newest| tasks.iter().any(|task| task.id == newest));
            articles.extend(is_here.then_some(found));
        }
        let content = html! {
            p.quiet { (viewer.t("Posts with the same title count as copies of one article.")) }
            @for copies in &articles { h2 { (copies[0].display_title().unwrap_or("")) } (side_by_side(&viewer, copies)) }
            @if articles.is_empty() { p.card { (viewer.t("There are none.")) } }
            (viewer.pager(tasks.iter().map(|task| task.id)))
        };
        Ok(viewer.page("/articles", &viewer.t("Articles"), content))
    };
    viewer.respond(content).await
}
