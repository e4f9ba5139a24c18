//! All posts: searching and filtering them, and downloading what was found.

pub(super) mod bulk;

use std::{collections::BTreeSet, path::Path};

use axum::{
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use maud::{Markup, html};
use url::form_urlencoded::Serializer;

use super::{
    badge::watch_label,
    download::attachment,
    session::{FormFields, Viewer},
};
use crate::{
    domain::{
        access::roles::Action,
        error::Result,
        message::message,
        task::{Task, TaskStatus, attention::Concern, filter::Watch},
        words::plain,
    },
    server::{HttpError, ServerState},
    service::tasks::{Filter, TaskQuery},
};

const FILTERS: [&str; 8] = [
    "search", "status", "platform", "account", "label", "concern", "article", "watch",
];
const CONCERNS: [Concern; 2] = [Concern::Trouble, Concern::Doubt];
/// Starts the name of the box for a label that a proof may show.
const SHOW: &str = "show:";

fn given_filters(viewer: &Viewer) -> impl Iterator<Item = (&str, &String)> {
    FILTERS
        .into_iter()
        .filter_map(|name| Some((name, viewer.query.get(name)?)))
}

/// This list again, with word of how many posts have just been `changed`.
fn link_with_filters(viewer: &Viewer, changed: Option<usize>) -> String {
    let mut query = Serializer::new(String::new());
    query.extend_pairs(viewer.query.get_key_value("before"));
    query.extend_pairs(given_filters(viewer));
    query.extend_pairs(changed.map(|count| ("changed", count.to_string())));
    format!("/posts?{}", query.finish())
}

fn filter(viewer: &Viewer) -> Result<Filter> {
    let given = |name: &str| viewer.query.get(name).cloned();
    let filter = viewer.service.filter(TaskQuery {
        statuses: Vec::from_iter(given("status")),
        platform: given("platform"),
        account: given("account"),
        article: given("article"),
        labels: Vec::from_iter(given("label")),
        search: given("search"),
        ..TaskQuery::default()
    })?;
    let concern = CONCERNS
        .into_iter()
        .find(|concern| given("concern") == Some(concern.to_string()));
    let watch = Watch::ALL
        .into_iter()
        .find(|watch| given("watch") == Some(watch.to_string()));
    Ok(Filter {
        concern,
        watch,
        ..filter
    })
}

fn filters(viewer: &Viewer, labels: &[(String, String)]) -> Markup {
    let controls = viewer.controls(&viewer.query);
    let all = || message!("page-all");
    let statuses = TaskStatus::ALL.map(|status| (status.to_string(), status.label()));
    let platforms = (viewer.config().platforms.iter())
        .map(|platform| (platform.name.clone(), platform.label()));
    let concerns = CONCERNS.map(|concern| {
        (
            concern.to_string(),
            message!("page-concern", name = concern.to_string()),
        )
    });
    let watches = Watch::ALL.map(|watch| (watch.to_string(), watch_label(watch)));
    html! {
        form.card role="search" {
            div.search {
                (controls.input("search", "search", message!("page-search")))
                button.primary { (viewer.say(message!("page-filter"))) }
            }
            details open[given_filters(viewer).any(|(name, _)| name != "search")] {
                summary { (viewer.say(message!("page-more-filters"))) }
                div.fields {
                    (controls.choice("status", message!("page-status"), all(), statuses))
                    (controls.choice("concern", message!("page-needs-attention"), all(), concerns))
                    (controls.choice("watch", message!("page-watch-field"), all(), watches))
                    (controls.choice("platform", message!("page-platform"), all(), platforms))
                    (controls.account(all()))
                    label {
                        (viewer.say(message!("page-label")))
                        input name="label" list="labels" value=[viewer.query.get("label")]
                            placeholder=(viewer.say(message!("page-label-example")));
                    }
                }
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
                @for (name, value) in given_filters(viewer) {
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

async fn found(viewer: &Viewer, typed: &FormFields) -> Result<Markup> {
    let (service, filter) = (&viewer.service, filter(viewer)?);
    let count = service.count_tasks(filter.clone()).await?;
    let tasks = service.tasks(filter, viewer.paging()).await?;
    let changed = viewer
        .query
        .get("changed")
        .and_then(|count| count.parse::<usize>().ok());
    Ok(html! {
        @if let Some(count) = changed { (viewer.confirmation(message!("bulk-changed", count))) }
        @if tasks.is_empty() {
            p.card { (viewer.say(message!("page-none"))) }
        } @else {
            p.title { (viewer.say(message!("settings-found", count))) }
            (downloads(viewer, &tasks))
            @if service.caller().may(Action::OverruleTask) {
                (bulk::form(viewer, &tasks, count, typed))
            } @else {
                (viewer.task_list(&tasks))
            }
        }
        (viewer.pager(tasks.iter().map(|task| task.id)))
    })
}

/// With the `refusal` of a change, if there was one, and the form in which that was `typed`.
async fn draw(viewer: &Viewer, refusal: Option<HttpError>, typed: &FormFields) -> Result<Response> {
    let labels = viewer.service.labels().await?;
    let (status, found) = viewer.or_alert(found(viewer, typed).await);
    let content = html! {
        @if let Some(HttpError(_, cause)) = &refusal { (viewer.alert(cause)) }
        (filters(viewer, &labels))
        (found)
    };
    let page = viewer.page("/posts", &viewer.say(message!("page-posts")), content);
    Ok((refusal.map_or(status, |HttpError(status, _)| status), page).into_response())
}

pub(super) async fn list(viewer: Viewer) -> Response {
    let work = async { Ok(draw(&viewer, None, &FormFields::new()).await?) };
    viewer.respond(work).await
}

pub(super) async fn download(State(server): ServerState, viewer: Viewer) -> Response {
    let work = async {
        let _one_at_a_time = server.making_download.lock().await;
        let (service, filter) = (&viewer.service, filter(&viewer)?);
        let name = viewer.query.get("file").map_or("", String::as_str);
        let shown = viewer.query.keys().filter_map(|key| key.strip_prefix(SHOW));
        let shown = Vec::from_iter(shown.map(String::from));
        let file = match name {
            "proof.html" | "proof.xlsx" => service.proof(Path::new(name), filter, &shown).await?,
            "posts.xlsx" | "posts.csv" => service.export(Path::new(name), filter).await?,
            _ => return Err(HttpError(StatusCode::NOT_FOUND, message!("page-not-found"))),
        };
        // A download has nowhere to say that it is not whole.
        if let Some(damage) = file.damaged.first() {
            return Err(HttpError(StatusCode::CONFLICT, damage.clone()));
        }
        Ok(attachment(name, file.client.as_deref(), file.content))
    };
    viewer.respond(work).await
}
