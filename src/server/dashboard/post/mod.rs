//! One post: its evidence, its counts and its timeline.

pub(super) mod actions;

use axum::{
    Json,
    extract::Path,
    http::StatusCode,
    response::{Html, Response},
};
use jiff::{SignedDuration, Timestamp};
use maud::{Markup, html};
use pubverify_probes::{Count, Counts};

use super::{
    articles,
    badge::Tone,
    chart::CountChart,
    layout::name_of,
    session::{FormFields, Viewer},
};
use crate::{
    domain::{
        error::Result,
        event::Notification,
        message::{Message, message},
        phrase,
        task::{LookRecord, Task, picture::Caption},
        terms,
        verdict::{Condition, Outcome},
    },
    server::HttpError,
    service::tasks::Story,
};

/// In the address of a page that is to hold still, since its reader wants to type.
const EDITING: &str = "edit";
const RELOADS_BEFORE_FIRST_LOOK: SignedDuration = SignedDuration::from_mins(15);

fn summary(viewer: &Viewer, story: &Story, typed: &FormFields, reloads: bool) -> Markup {
    let task = &story.task;
    html! {
        div.card {
            p { (viewer.task_badge(task)) " " (viewer.say(&task.reason)) }
            (viewer.last_seen(task))
            (actions::answers(viewer, story))
            p.quiet {
                (viewer.site(task))
                @if let Some(account) = &task.account { " · " (viewer.say(account)) }
                @if let Some(next) = task.next_check_at {
                    " · " (viewer.say(message!("page-next-look"))) " " (viewer.time(next))
                }
            }
            @if !task.terms.is_empty() { p.quiet { (viewer.say(terms::describe(&task.terms))) } }
            (viewer.imported_counts(task))
            @if !task.labels.is_empty() { p.labels { (viewer.labels(&task.labels)) } }
            p { a href=(task.url) rel="noreferrer" { (task.url) } }
            @if let Some(dismissal) = task.dismissal() {
                blockquote {
                    (viewer.say(message!("page-dismissed"))) " " (viewer.time(dismissal.at))
                    @if let Some(note) = &dismissal.note { " · " (viewer.say(note)) }
                }
            }
            @if let Some(cause) = &story.screenshot_failure {
                p.open { "! " (viewer.say(message!("page-screenshots-failing", cause))) }
            }
            (actions::forms(viewer, task, typed, reloads))
        }
    }
}

fn pictures(viewer: &Viewer, task: &Task, captions: &[Caption]) -> Markup {
    html! {
        h2 { (viewer.say(message!("proof-tab-pictures"))) }
        div.copies {
            @for caption in captions {
                @let address = format!("/posts/{}/pictures/{}", task.id, caption.sha256);
                a.card href=(address) {
                    img src=(address) alt="" loading="lazy";
                    span { (viewer.say(caption.occasion.label())) }
                    span.quiet { (viewer.time(caption.at)) }
                }
            }
        }
    }
}

fn condition_row(viewer: &Viewer, condition: &Condition) -> Markup {
    let (mark, class) = match condition.outcome {
        Outcome::Pass => Tone::Good.look(),
        Outcome::Fail => Tone::Bad.look(),
        Outcome::Unknown => Tone::Unsure.look(),
    };
    let outcome = viewer.say(message!(
        "page-outcome",
        name = condition.outcome.to_string()
    ));
    html! {
        li {
            span.badge.(class) {
                span role="img" aria-label=(outcome) { (mark) } " " (viewer.say(condition.name.label()))
            }
            div { (viewer.say(condition.evidence_message())) }
        }
    }
}

fn evidence_of(viewer: &Viewer, task: &Task, has_har: bool) -> Markup {
    html! {
        h2 { (viewer.say(message!("page-evidence"))) }
        ul.rows { @for condition in &task.conditions { (condition_row(viewer, condition)) } }
        @if has_har {
            p.pager {
                a href={ "/posts/" (task.id) "/evidence.har" } { (viewer.say(message!("page-download-har"))) }
            }
        }
    }
}

fn charts(viewer: &Viewer, story: &Story) -> Markup {
    let chart = |name: Message, count_of: fn(&Counts) -> Option<Count>| {
        let points = story
            .looks
            .iter()
            .map(|look| (look.at, count_of(&look.counts)));
        CountChart {
            name: viewer.say(name),
            points: points.collect(),
            goal: None,
        }
        .draw(viewer)
    };
    let charts = [
        chart(message!("page-reads"), |counts| counts.reads),
        chart(message!("page-likes"), |counts| counts.likes),
        chart(message!("page-favorites"), |counts| counts.favorites),
        chart(message!("page-comments"), |counts| counts.comments),
        chart(message!("page-shares"), |counts| counts.shares),
    ];
    html! {
        @if charts.iter().any(Option::is_some) {
            h2 { (viewer.say(message!("page-counts"))) }
            div.charts { @for chart in charts.iter().flatten() { div.card { (chart) } } }
        }
    }
}

fn timeline_row(viewer: &Viewer, at: Timestamp, what: Message, detail: Markup) -> Markup {
    html! {
        li {
            span.quiet { (viewer.time(at)) }
            div { span.title { (viewer.say(what)) } div { (detail) } }
        }
    }
}

fn deliveries(viewer: &Viewer, notification: &Notification) -> Markup {
    html! {
        @for delivery in &notification.deliveries {
            p.quiet {
                (delivery.channel) " · " (viewer.say(delivery.status.label()))
                @if let Some(error) = &delivery.error { " · " (viewer.say(error)) }
            }
        }
    }
}

fn timeline(viewer: &Viewer, story: &Story) -> Markup {
    let mut rows = Vec::new();
    for step in story.timeline(viewer.config()) {
        rows.push((
            step.at,
            step.what,
            html! { (viewer.say(step.detail.unwrap_or_default())) },
        ));
    }
    for sent in story
        .notifications
        .iter()
        .filter(|sent| !sent.deliveries.is_empty())
    {
        rows.push((
            sent.event.at,
            message!("page-notification"),
            deliveries(viewer, sent),
        ));
    }
    rows.sort_by_key(|(at, ..)| *at);
    html! {
        h2 { (viewer.say(message!("page-timeline"))) }
        ol.rows.timeline { @for (at, what, detail) in rows { (timeline_row(viewer, at, what, detail)) } }
        details {
            summary { (viewer.say(message!("page-every-look"))) " (" (story.looks.len()) ")" }
            ol.rows.timeline { @for look in story.looks.iter().rev() { (look_row(viewer, look)) } }
        }
    }
}

fn look_row(viewer: &Viewer, look: &LookRecord) -> Markup {
    let source = message!("page-source", name = look.source.to_string());
    html! {
        li {
            span.quiet { (viewer.time(look.at)) }
            div {
                (viewer.say(message!("page-state", name = look.state.to_string(), known = phrase::state(look.state))))
                " · " (viewer.say(source))
                p.quiet { (viewer.say(phrase::counts(&look.counts))) }
            }
        }
    }
}

/// `alert` says why what was `typed` was not taken.
async fn draw(
    viewer: &Viewer,
    id: &str,
    alert: Markup,
    typed: &FormFields,
) -> Result<Html<String>> {
    let story = viewer.service.story(id).await?;
    let task = &story.task;
    let article = viewer.service.article_of(task).await?;
    // Only until its first look, so that a reader is not interrupted for hours.
    let is_soon =
        |next: Timestamp| next.duration_since(viewer.service.now()) <= RELOADS_BEFORE_FIRST_LOOK;
    let is_editing = !typed.is_empty() || viewer.query.contains_key(EDITING);
    let reloads = !is_editing && task.state.is_none() && task.next_check_at.is_some_and(is_soon);
    let content = html! {
        (alert)
        (summary(viewer, &story, typed, reloads))
        @if let Some(article) = article.as_ref().filter(|article| article.copies.len() > 1) {
            h2 { (viewer.say(message!("page-copies"))) }
            (articles::side_by_side(viewer, article))
        }
        @if !task.conditions.is_empty() { (evidence_of(viewer, task, story.has_evidence)) }
        @if !story.pictures.is_empty() { (pictures(viewer, task, &story.pictures)) }
        (charts(viewer, &story))
        (timeline(viewer, &story))
    };
    let head = html! { @if reloads { meta http-equiv="refresh" content="5"; } };
    Ok(viewer.page_with("/posts", &name_of(task), head, content))
}

pub(super) async fn page(viewer: Viewer, Path(id): Path<String>) -> Response {
    let work = async { Ok(draw(&viewer, &id, html! {}, &FormFields::new()).await?) };
    viewer.respond(work).await
}

pub(super) async fn picture(
    viewer: Viewer,
    Path((id, sha256)): Path<(String, String)>,
) -> Response {
    let work = async {
        let mut pictures = viewer.service.pictures(&id).await?.into_iter();
        let picture = pictures.find(|picture| picture.caption.sha256 == sha256);
        let picture =
            picture.ok_or_else(|| HttpError(StatusCode::NOT_FOUND, message!("page-not-found")))?;
        Ok((
            [("content-type", picture.caption.format.media_type())],
            picture.content,
        ))
    };
    viewer.respond(work).await
}

pub(super) async fn evidence(viewer: Viewer, Path(id): Path<String>) -> Response {
    let work = async {
        let har = viewer.service.evidence(&id).await?;
        Ok(([("content-disposition", "attachment")], Json(har)))
    };
    viewer.respond(work).await
}
