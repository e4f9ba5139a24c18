//! What can be done on a post's page.

use axum::{
    body::Body,
    extract::Path,
    response::{IntoResponse, Redirect, Response},
};
use maud::{Markup, html};
use pubverify_probes::State;

use super::{EDITING, draw};
use crate::{
    domain::{
        access::roles::Action,
        error::Result,
        id::TaskId,
        message::message,
        task::{Task, TaskStatus, picture::LARGEST_PICTURE},
        words::{plain, shortened},
    },
    server::{
        HttpError,
        dashboard::session::{FormFields, Viewer},
    },
    service::tasks::{Filter, Story},
};

/// A page that `reloads` itself would wipe what is typed, so it has a link to the fields in their place.
pub(super) fn forms(viewer: &Viewer, task: &Task, typed: &FormFields, reloads: bool) -> Markup {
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
        @if reloads {
            a href={ "/posts/" (task.id) "?" (EDITING) "=1" } { (viewer.say(message!("page-correct-title"))) }
        } @else if !is_cancelled {
            (title_form(viewer, task, typed))
            @if is_owner { (dismissal_form(viewer, task, typed)) }
        }
        @if is_owner { a href={ "/posts/" (task.id) "/correct" } { (viewer.say(message!("correct-page"))) " →" } }
    }
}

/// What the owner most often has to say to an alarm, each with one tap.
pub(super) fn answers(viewer: &Viewer, story: &Story) -> Markup {
    let task = &story.task;
    if !viewer.service.caller().may(Action::OverruleTask) || task.status == TaskStatus::Cancelled {
        return html! {};
    }
    let is_gone = task.status == TaskStatus::Lost || task.owner_unlisted_at.is_some();
    let definite = story
        .looks
        .iter()
        .filter(|look| look.state != State::Unknown);
    let mismatch = definite
        .max_by_key(|look| look.at)
        .filter(|look| look.state == State::Mismatch);
    let other_title = mismatch
        .and_then(|look| look.title.as_deref())
        .filter(|shown| task.requires_title() && task.title.as_deref() != Some(shown));
    let is_open = task.dismissal().is_none() && (is_gone || task.concern().is_some());
    let button = |action: &str, label| html! { button.primary name="action" value=(action) { (viewer.say(label)) } };
    html! {
        @if is_gone || is_open || other_title.is_some() {
            form.actions method="post" action={ "/posts/" (task.id) } {
                (viewer.form_key())
                @if is_gone { (button("deleted", message!("chat-i-deleted-it"))) }
                @if let Some(title) = other_title {
                    // The title that the owner saw, though a later look may find yet another.
                    input type="hidden" name="title" value=(plain(title));
                    (button("retitle", message!("chat-right-title", title = shortened(title, 80))))
                }
                @if is_open { (button("seen", message!("chat-seen"))) }
            }
        }
    }
}

/// A second tap adds nothing.
async fn note_seen(viewer: &Viewer, id: &str) -> Result<()> {
    if viewer.service.task(id).await?.dismissal().is_none() {
        viewer.service.dismiss(id, None, None).await?;
    }
    Ok(())
}

/// The history keeps the owner's word, and the post is looked at no more.
async fn note_deletion(viewer: &Viewer, id: &str) -> Result<()> {
    let service = &viewer.service;
    if service.task(id).await?.status != TaskStatus::Cancelled {
        let note = viewer.say(message!("chat-deleted-by-owner"));
        service.dismiss(id, Some(&note), None).await?;
        service.cancel(Some(id), Filter::default()).await?;
    }
    Ok(())
}

fn title_form(viewer: &Viewer, task: &Task, typed: &FormFields) -> Markup {
    let title = typed
        .get("title")
        .map(String::as_str)
        .or(task.display_title())
        .map(plain);
    html! {
        details open[typed.contains_key("title") || viewer.query.contains_key(EDITING)] {
            summary { (viewer.say(message!("page-correct-title"))) }
            form method="post" action={ "/posts/" (task.id) } {
                (viewer.form_key())
                label { (viewer.say(message!("page-new-title-field"))) input name="title" value=[title] required; }
                button name="action" value="retitle" { (viewer.say(message!("page-save-title"))) }
            }
        }
    }
}

fn dismissal_form(viewer: &Viewer, task: &Task, typed: &FormFields) -> Markup {
    html! {
        details open[typed.contains_key("note")] {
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
    typed: &FormFields,
    done: std::result::Result<(), HttpError>,
) -> std::result::Result<Response, HttpError> {
    let Err(HttpError(status, cause)) = done else {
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
            "deleted" => note_deletion(&viewer, &id).await,
            "seen" => note_seen(&viewer, &id).await,
            "resume" => service.resume(&id).await.map(drop),
            "retitle" => service.retitle(&id, field("title")).await.map(drop),
            _ => service.look(&id, None).await.map(drop),
        };
        answer(&viewer, &id, &fields, done.map_err(HttpError::from)).await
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
        let (upload, fits) = viewer.receive(body, LARGEST_PICTURE).await?;
        let id = id.parse::<TaskId>()?.to_string();
        let note = upload.fields.get("note").map(String::as_str);
        let done = async {
            fits?;
            let picture = upload.file.map(|file| file.content);
            viewer.service.dismiss(&id, note, picture).await?;
            Ok(())
        };
        answer(&viewer, &id, &upload.fields, done.await).await
    };
    viewer.respond(work).await
}
