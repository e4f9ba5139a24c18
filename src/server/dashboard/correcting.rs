//! Putting one post right: its labels, its link, its article and what the owner has said of it.

use axum::{
    body::Body,
    extract::Path,
    response::{Html, IntoResponse, Redirect, Response},
};
use jiff::Timestamp;
use maud::{Markup, html};

use super::{
    forms::{Upload, lines},
    layout::{PAGE_SIZE, name_of},
    session::{FormFields, Viewer},
};
use crate::{
    domain::{
        access::roles::Action,
        article::Article,
        error::Result,
        id::TaskId,
        message::{Message, message},
        task::{
            Dismissal, Task,
            picture::{LARGEST_PICTURE, Occasion},
        },
        words,
    },
    server::HttpError,
    service::{
        tasks::{Filter, PageRange, Story},
        watching::PictureChange,
    },
};

fn form(viewer: &Viewer, heading: Message, controls: Markup) -> Markup {
    html! {
        h2 { (viewer.say(heading)) }
        form.card method="post" enctype="multipart/form-data" { (viewer.form_key()) (controls) }
    }
}

fn button(viewer: &Viewer, action: &str, label: Message) -> Markup {
    html! { button name="action" value=(action) { (viewer.say(label)) } }
}

fn labels(viewer: &Viewer, task: &Task, typed: &FormFields) -> Markup {
    let pairs = task
        .labels
        .iter()
        .map(|(name, value)| format!("{name}={value}\n"));
    let text = typed
        .get("labels")
        .cloned()
        .unwrap_or_else(|| pairs.collect());
    let values = FormFields::from([("labels".into(), text)]);
    html! {
        (viewer.controls(&values).lines("labels", message!("page-labels-field")))
        (button(viewer, "relabel", message!("settings-save")))
    }
}

fn link(viewer: &Viewer, task: &Task, typed: &FormFields) -> Markup {
    html! {
        p.quiet { (task.url) }
        (viewer.controls(typed).line("link", message!("correct-right-link")))
        p.quiet { (viewer.say(message!("correct-link-means"))) }
        (button(viewer, "relink", message!("correct-replace-link")))
    }
}

fn article(viewer: &Viewer, task: &Task, articles: &[Article]) -> Markup {
    let option = |article: &Article| {
        let title = words::shortened(article.title.as_deref().unwrap_or_default(), 60);
        let sent = article
            .sent_at
            .map(|at| words::local_time(at, viewer.config().zone()));
        (
            article.id.to_string(),
            Message::dotted([title, sent.unwrap_or_default()]),
        )
    };
    let values = FormFields::from_iter(task.article.map(|id| ("article".into(), id.to_string())));
    let (label, blank) = (message!("correct-copy-of"), message!("correct-own-article"));
    html! {
        (viewer.controls(&values).choice("article", label, blank, articles.iter().map(option)))
        (button(viewer, "move", message!("settings-save")))
    }
}

fn dismissal(viewer: &Viewer, story: &Story, dismissal: &Dismissal, typed: &FormFields) -> Markup {
    let at = dismissal.at.to_string();
    let saved = FormFields::from_iter(dismissal.note.clone().map(|note| ("note".into(), note)));
    let values = if typed.get("at") == Some(&at) {
        typed
    } else {
        &saved
    };
    let mut pictures = story.pictures.iter();
    let picture = pictures.find(|one| one.occasion == Occasion::Owner && one.at == dismissal.at);
    html! {
        input type="hidden" name="at" value=(at);
        p.quiet { (viewer.time(dismissal.at)) }
        (viewer.controls(values).lines("note", message!("page-dismiss-note-field")))
        @if let Some(picture) = picture {
            img src={ "/posts/" (story.task.id) "/pictures/" (picture.sha256) } alt="";
            (viewer.controls(values).tick("drop_picture", message!("correct-drop-picture")))
        }
        label {
            (viewer.say(message!("page-picture-field")))
            input type="file" name="picture" accept="image/png,image/jpeg";
        }
        div.actions {
            (button(viewer, "reword", message!("settings-save")))
            (button(viewer, "withdraw", message!("correct-withdraw")))
        }
    }
}

async fn draw(
    viewer: &Viewer,
    id: &str,
    alert: Markup,
    typed: &FormFields,
) -> Result<Html<String>> {
    let service = &viewer.service;
    service.allow(Action::OverruleTask).await?;
    let story = service.story(id).await?;
    let task = &story.task;
    let mut articles = service.articles(PageRange::newest(PAGE_SIZE)).await?;
    if articles
        .iter()
        .all(|listed| Some(listed.id) != task.article)
    {
        articles.extend(service.article_of(task).await?);
    }
    let content = html! {
        (alert)
        p.pager { a href={ "/posts/" (task.id) } { "← " (viewer.say(message!("correct-back"))) } }
        (form(viewer, message!("page-label"), labels(viewer, task, typed)))
        (form(viewer, message!("correct-wrong-link"), link(viewer, task, typed)))
        (form(viewer, message!("correct-wrong-article"), article(viewer, task, &articles)))
        @for one in &task.dismissals {
            (form(viewer, message!("proof-owner"), dismissal(viewer, &story, one, typed)))
        }
    };
    Ok(viewer.page("/posts", &name_of(task), content))
}

pub(super) async fn page(viewer: Viewer, Path(id): Path<String>) -> Response {
    let work = async { Ok(draw(&viewer, &id, html! {}, &FormFields::new()).await?) };
    viewer.respond(work).await
}

/// Gives the task whose page is to be shown next.
async fn apply(viewer: &Viewer, id: &str, Upload { fields, file }: &mut Upload) -> Result<Task> {
    let service = &viewer.service;
    let field = |name: &str| fields.get(name).map(String::as_str);
    let at = field("at")
        .and_then(|at| at.parse().ok())
        .unwrap_or(Timestamp::MIN);
    match field("action") {
        Some("relink") => {
            service
                .replace_link(id, field("link").unwrap_or_default())
                .await
        }
        Some("move") => {
            service
                .move_to_article(id, field("article").map(str::parse).transpose()?)
                .await
        }
        Some("withdraw") => service.withdraw_dismissal(id, at).await,
        Some("reword") => {
            let change = match file.take() {
                Some(file) => PictureChange::Replace(file.content),
                None if field("drop_picture").is_some() => PictureChange::Drop,
                None => PictureChange::Keep,
            };
            service
                .reword_dismissal(id, at, field("note"), change)
                .await
        }
        Some("relabel") => {
            let task = service.task(id).await?;
            let only_it = Filter {
                ids: Some(vec![task.id]),
                ..Filter::default()
            };
            let set = Vec::from_iter(lines(fields, "labels"));
            let all = Vec::from_iter(task.labels.keys().map(String::as_str));
            service.relabel(only_it, &set, &all).await.map(|_| task)
        }
        _ => service.task(id).await,
    }
}

pub(super) async fn submit(viewer: Viewer, Path(id): Path<String>, body: Body) -> Response {
    let work = async {
        viewer.service.allow(Action::OverruleTask).await?;
        let (mut upload, fits) = viewer.receive(body, LARGEST_PICTURE).await?;
        let id = id.parse::<TaskId>()?.to_string();
        let done = match fits {
            Ok(()) => apply(&viewer, &id, &mut upload)
                .await
                .map_err(HttpError::from),
            Err(refusal) => Err(refusal),
        };
        Ok(match done {
            Ok(task) => Redirect::to(&format!("/posts/{}", task.id)).into_response(),
            Err(HttpError(status, cause)) => {
                let page = draw(&viewer, &id, viewer.alert(&cause), &upload.fields).await?;
                (status, page).into_response()
            }
        })
    };
    viewer.respond(work).await
}
