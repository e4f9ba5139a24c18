//! What can be done on a post's page.

use axum::{
    body::Body,
    extract::Path,
    response::{IntoResponse, Redirect, Response},
};
use maud::{Markup, html};

use super::draw;
use crate::{
    domain::{
        error::Result,
        id::TaskId,
        message::message,
        review::roles::Action,
        task::{Task, TaskStatus, picture::LARGEST_PICTURE},
        words::plain,
    },
    server::{
        Problem,
        dashboard::session::{Fields, Viewer},
    },
    service::tasks::Filter,
};

pub(super) fn forms(viewer: &Viewer, task: &Task, typed: &Fields) -> Markup {
    let is_owner = viewer.service.caller().may(Action::OverruleTask);
    let is_cancelled = task.status == TaskStatus::Cancelled;
    let is_watched = task.next_check_at.is_some();
    let button =
        |action: &str, label| html! { button name="action" value=(action) { (viewer.say(label)) } };
    html! {
        form.actions method="post" action={ "/posts/" (task.id) } {
            (viewer.form_key())
            @if !is_cancelled { (button("look", message!("page-look-now"))) }
            @if is_owner && is_watched { (button("cancel", message!("page-stop-watching"))) }
            @if is_owner && !is_watched { (button("resume", message!("page-resume"))) }
        }
        @if !is_cancelled {
            (title_form(viewer, task, typed))
            @if is_owner { (dismissal_form(viewer, task, typed)) }
        }
    }
}

fn title_form(viewer: &Viewer, task: &Task, typed: &Fields) -> Markup {
    let title = typed
        .get("title")
        .map(String::as_str)
        .or(task.display_title())
        .map(plain);
    html! {
        details open[typed.contains_key("title")] {
            summary { (viewer.say(message!("page-correct-title"))) }
            form method="post" action={ "/posts/" (task.id) } {
                (viewer.form_key())
                label { (viewer.say(message!("page-new-title-field"))) input name="title" value=[title] required; }
                button name="action" value="retitle" { (viewer.say(message!("page-save-title"))) }
            }
        }
    }
}

fn dismissal_form(viewer: &Viewer, task: &Task, typed: &Fields) -> Markup {
    html! {
        details open[task.concern().is_some() || typed.contains_key("note")] {
            summary { (viewer.say(message!("page-dealt-with"))) }
            form method="post" action={ "/posts/" (task.id) "/dismiss" } enctype="multipart/form-data" {
                (viewer.form_key())
                div.fields.wide {
                    (viewer.controls(typed).lines("note", message!("page-dismiss-note-field")))
                    label {
                        (viewer.say(message!("page-picture-field")))
                        input type="file" name="picture" accept="image/png,image/jpeg";
                    }
                }
                button { (viewer.say(message!("page-dismiss"))) }
            }
        }
    }
}

/// Back to the post's page, which keeps what was typed if that was refused.
async fn answer(
    viewer: &Viewer,
    id: &str,
    typed: &Fields,
    done: Result<()>,
) -> std::result::Result<Response, Problem> {
    let Err(Problem(status, cause)) = done.map_err(Problem::from) else {
        return Ok(Redirect::to(&format!("/posts/{id}")).into_response());
    };
    Ok((status, draw(viewer, id, viewer.alert(&cause), typed).await?).into_response())
}

pub(in crate::server::dashboard) async fn act(
    viewer: Viewer,
    Path(id): Path<String>,
    body: Body,
) -> Response {
    let work = async {
        let (service, fields) = (&viewer.service, viewer.form(body).await?);
        let id = id.parse::<TaskId>()?.to_string();
        let field = |name: &str| fields.get(name).map_or("", String::as_str);
        let done = match field("action") {
            "cancel" => service.cancel(Some(&id), Filter::default()).await.map(drop),
            "resume" => service.resume(&id).await.map(drop),
            "retitle" => service.retitle(&id, field("title")).await.map(drop),
            _ => service.look(&id, None).await.map(drop),
        };
        answer(&viewer, &id, &fields, done).await
    };
    viewer.respond(work).await
}

pub(in crate::server::dashboard) async fn dismiss(
    viewer: Viewer,
    Path(id): Path<String>,
    body: Body,
) -> Response {
    let work = async {
        viewer.service.allow(Action::OverruleTask).await?;
        let upload = viewer.upload(body, LARGEST_PICTURE).await?;
        let id = id.parse::<TaskId>()?.to_string();
        let note = upload.fields.get("note").map(String::as_str);
        let done = viewer
            .service
            .dismiss(&id, note, upload.file.map(|file| file.content))
            .await;
        answer(&viewer, &id, &upload.fields, done.map(drop)).await
    };
    viewer.respond(work).await
}
