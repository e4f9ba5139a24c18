//! All posts: searching and filtering them, and downloading what was found.

use std::{collections::BTreeSet, io::Read, path::Path};

use axum::{http::StatusCode, response::Response};
use maud::{Markup, html};

use super::session::Viewer;
use crate::{
    domain::{
        error::{Error, Result},
        message::message,
        phrase,
        task::{Task, TaskStatus, attention::Concern},
        words::plain,
    },
    server::Problem,
    service::tasks::{Filter, TaskQuery},
};

const FILTERS: [&str; 6] = [
    "search", "status", "platform", "account", "label", "concern",
];
const CONCERNS: [Concern; 2] = [Concern::Trouble, Concern::Doubt];
/// Starts the name of the box for a label that a proof may show.
const SHOW: &str = "show:";

fn filter(viewer: &Viewer) -> Result<Filter> {
    let given = |name: &str| viewer.query.get(name).cloned();
    let filter = viewer.service.filter(TaskQuery {
        statuses: Vec::from_iter(given("status")),
        platform: given("platform"),
        account: given("account"),
        labels: Vec::from_iter(given("label")),
        search: given("search"),
        ..TaskQuery::default()
    })?;
    let concern = CONCERNS
        .into_iter()
        .find(|concern| given("concern") == Some(concern.to_string()));
    Ok(Filter { concern, ..filter })
}

fn filters(viewer: &Viewer, labels: &[(String, String)]) -> Markup {
    let controls = viewer.controls(&viewer.query);
    let all = || message!("page-all");
    let statuses = TaskStatus::ALL.map(|status| (status.to_string(), phrase::task_status(status)));
    let platforms = (viewer.config().platforms.iter())
        .map(|platform| (platform.name.clone(), platform.label()));
    let concerns = CONCERNS.map(|concern| {
        (
            concern.to_string(),
            message!("page-concern", name = concern.to_string()),
        )
    });
    html! {
        form.card role="search" {
            (controls.input("search", "search", message!("page-search")))
            div.fields {
                (controls.choice("status", message!("page-status"), all(), statuses))
                (controls.choice("concern", message!("page-needs-attention"), all(), concerns))
                (controls.choice("platform", message!("page-platform"), all(), platforms))
                (controls.account(all()))
                label {
                    (viewer.say(message!("page-label")))
                    input name="label" list="labels" value=[viewer.query.get("label")]
                        placeholder=(viewer.say(message!("page-label-example")));
                }
                button.primary { (viewer.say(message!("page-filter"))) }
            }
            datalist #labels {
                @for (name, value) in labels { option value={ (plain(name)) "=" (plain(value)) } {} }
            }
        }
    }
}

fn downloads(viewer: &Viewer, tasks: &[Task]) -> Markup {
    let names: BTreeSet<&String> = tasks.iter().flat_map(|task| task.labels.keys()).collect();
    let controls = viewer.controls(&viewer.query);
    html! {
        details {
            summary { (viewer.say(message!("page-download"))) }
            form.card action="/download" {
                @for (name, value) in viewer.query.iter().filter(|(name, _)| FILTERS.contains(&name.as_str())) {
                    input type="hidden" name=(name) value=(value);
                }
                p { (viewer.say(message!("page-proof-is"))) }
                div.actions { @for name in names { (controls.tick(&format!("{SHOW}{name}"), name.into())) } }
                div.actions {
                    button.primary name="file" value="proof.html" { (viewer.say(message!("page-proof-page"))) }
                    button name="file" value="proof.xlsx" { (viewer.say(message!("page-proof-workbook"))) }
                }
                p { (viewer.say(message!("page-sheet-is"))) }
                div.actions {
                    button name="file" value="posts.xlsx" { "Excel" }
                    button name="file" value="posts.csv" { "CSV" }
                }
            }
        }
    }
}

async fn found(viewer: &Viewer) -> Result<Markup> {
    let tasks = viewer
        .service
        .tasks(filter(viewer)?, viewer.paging())
        .await?;
    Ok(html! {
        @if tasks.is_empty() {
            p.card { (viewer.say(message!("page-none"))) }
        } @else {
            (downloads(viewer, &tasks))
            (viewer.task_list(&tasks))
        }
        (viewer.pager(tasks.iter().map(|task| task.id)))
    })
}

pub(super) async fn list(viewer: Viewer) -> Response {
    let work = async {
        let labels = viewer.service.labels().await?;
        let (status, found) = viewer.or_alert(found(&viewer).await);
        let content = html! { (filters(&viewer, &labels)) (found) };
        Ok((
            status,
            viewer.page("/posts", &viewer.say(message!("page-posts")), content),
        ))
    };
    viewer.respond(work).await
}

/// Always as a file to save, so that nothing in it is ever one of the dashboard's own pages.
pub(super) async fn download(viewer: Viewer) -> Response {
    let work = async {
        let (service, filter) = (&viewer.service, filter(&viewer)?);
        let name = viewer.query.get("file").map_or("", String::as_str);
        let shown = viewer.query.keys().filter_map(|key| key.strip_prefix(SHOW));
        let shown = Vec::from_iter(shown.map(String::from));
        let mut file = match name {
            "proof.html" | "proof.xlsx" => service.proof(Path::new(name), filter, &shown).await?,
            "posts.xlsx" | "posts.csv" => service.export(Path::new(name), filter).await?,
            _ => return Err(Problem(StatusCode::NOT_FOUND, message!("page-not-found"))),
        };
        // A download has nowhere to say that it is not whole.
        if let Some(damage) = file.damaged.first() {
            return Err(Problem(StatusCode::CONFLICT, damage.clone()));
        }
        let disposition = format!("attachment; filename=\"{name}\"");
        let mut content = Vec::new();
        file.content
            .read_to_end(&mut content)
            .map_err(Error::scratch)?;
        Ok(([("content-disposition", disposition)], content))
    };
    viewer.respond(work).await
}
