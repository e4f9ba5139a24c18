//! One change to many posts: those that are ticked, or all that the filter finds.

use axum::{
    body::Body,
    response::{IntoResponse, Redirect, Response},
};
use maud::{Markup, html};

use super::{draw, filter, link_with_filters};
use crate::{
    domain::{
        access::roles::Action,
        error::Result,
        message::message,
        task::{Task, TaskStatus},
    },
    server::{
        HttpError,
        dashboard::{
            forms::lines,
            session::{FormFields, Viewer},
        },
    },
    service::tasks::Filter,
};

/// Starts the name of a post's box.
const TICKED: &str = "post:";

/// The page's `tasks`, each with a box. `count` is how many the filter finds on all pages.
pub(super) fn form(viewer: &Viewer, tasks: &[Task], count: usize, typed: &FormFields) -> Markup {
    let controls = viewer.controls(typed);
    let button =
        |action: &str, label| html! { button name="action" value=(action) { (viewer.say(label)) } };
    let tick = |task: &Task| {
        let (name, label) = (
            format!("{TICKED}{}", task.id),
            viewer.say(message!("bulk-tick")),
        );
        html! { input type="checkbox" name=(name) aria-label=(label) checked[typed.contains_key(&name)]; }
    };
    html! {
        form method="post" action=(link_with_filters(viewer, None)) {
            (viewer.form_key())
            details open[!typed.is_empty()] {
                summary { (viewer.say(message!("bulk-change"))) }
                div.card {
                    p.quiet { (viewer.say(message!("bulk-how"))) }
                    (controls.tick("all", message!("bulk-all", count)))
                    div.actions {
                        (button("stop", message!("page-stop-watching")))
                        (button("resume", message!("page-resume")))
                    }
                    div.fields.wide {
                        (controls.lines("set", message!("page-labels-field")))
                        (controls.lines("remove", message!("bulk-remove-labels")))
                    }
                    (button("relabel", message!("bulk-relabel")))
                }
            }
            ul.rows.ticked {
                @for task in tasks {
                    (viewer.task_row_with(task, tick(task)))
                }
            }
        }
    }
}

fn chosen(viewer: &Viewer, fields: &FormFields) -> std::result::Result<Filter, HttpError> {
    if fields.contains_key("all") {
        let mut filter = filter(viewer)?;
        if filter.statuses.is_empty() {
            filter.statuses = TaskStatus::ALL.into();
        }
        return Ok(filter);
    }
    let ids = fields.keys().filter_map(|name| name.strip_prefix(TICKED));
    let ids: Vec<_> = ids.map(str::parse).collect::<Result<_>>()?;
    if ids.is_empty() {
        return Err(HttpError::bad_request(message!("bulk-none-ticked")));
    }
    Ok(Filter {
        ids: Some(ids),
        ..Filter::default()
    })
}

async fn apply(viewer: &Viewer, fields: &FormFields) -> std::result::Result<usize, HttpError> {
    let (service, filter) = (&viewer.service, chosen(viewer, fields)?);
    let [set, remove] = ["set", "remove"].map(|name| Vec::from_iter(lines(fields, name)));
    Ok(match fields.get("action").map(String::as_str) {
        Some("stop") => service.cancel(None, filter).await?.len(),
        Some("resume") => service.resume_all(filter).await?,
        _ => service.relabel(filter, &set, &remove).await?,
    })
}

pub(in crate::server::dashboard) async fn submit(viewer: Viewer, body: Body) -> Response {
    let work = async {
        viewer.service.allow(Action::OverruleTask).await?;
        let fields = viewer.form(body).await?;
        Ok(match apply(&viewer, &fields).await {
            Ok(count) => Redirect::to(&link_with_filters(&viewer, Some(count))).into_response(),
            Err(refusal) => draw(&viewer, Some(refusal), &fields).await?,
        })
    };
    viewer.respond(work).await
}
