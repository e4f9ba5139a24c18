//! One post: its evidence, its counts and its timeline.

use crate::domain::id::TaskId;
use axum::{
    Json,
    body::Body,
    extract::Path,
    response::{Redirect, Response},
};
use maud::{Markup, html};

use super::{chart::Chart, posts, session::Viewer};
use crate::{
    domain::{
        review::roles::Action,
        task::{Task, TaskStatus},
        verdict::Outcome,
        words,
    },
    fetch::har,
    service::Story,
    store::Filter,
};

fn summary(viewer: &Viewer, task: &Task) -> Markup {
    let is_watched = task.status != TaskStatus::Cancelled;
    html! {
        div.card {
            p { (viewer.badge(task.standing())) " " (viewer.t(&task.reason)) }
            p.quiet {
                (viewer.platform(&task.platform))
                @if let Some(account) = &task.account { " · " (account) }
                @for (name, value) in &task.labels { " · " (name) "=" (value) }
                @if let Some(next) = task.next_check_at { " · " (viewer.t("Next look")) " " (viewer.time(next)) }
            }
            p { a href=(task.url) rel="noreferrer" { (task.url) } }
            form.actions method="post" {
                (viewer.form_key())
                @if is_watched { button.primary name="action" value="look" { (viewer.t("Look now")) } }
                @if is_watched && viewer.service.caller.may(Action::OverruleTask) { button name="action" value="cancel" { (viewer.t("Stop watching")) } }
            }
        }
    }
}

fn evidence_of(viewer: &Viewer, task: &Task, has_har: bool) -> Markup {
    html! {
        h2 { (viewer.t("Evidence of the last look")) }
        ul.rows {
            @for condition in &task.conditions {
                @let (mark, tone, word) = match condition.outcome { Outcome::Pass => ('✓', "good", "pass"), Outcome::Fail => ('✗', "bad", "fail"), Outcome::Unknown => ('?', "open", "unknown") };
                li { span.badge.(tone) { span role="img" aria-label=(viewer.t(word)) { (mark) } " " (viewer.t(condition.name)) } div { (viewer.t(&condition.evidence)) } }
            }
        }
        @if has_har { p.pager { a href={ "/posts/" (task.id) "/evidence.har" } { (viewer.t("Download the responses behind its status changes (HAR)")) } } }
    }
}

fn charts(viewer: &Viewer, Story { looks, .. }: &Story) -> Markup {
    let names = crate::Counts::default().named().map(|(name, _)| {
        if name == "favorites" {
            "favourites"
        } else {
            name
        }
    });
    let series = |at: usize| {
        looks
            .iter()
            .map(|look| (look.at, look.counts.named()[at].1))
            .collect::<Vec<_>>()
    };
    let charts: Vec<Markup> = (0..5)
        .filter_map(|at| {
            Chart {
                name: viewer.t(names[at]),
                points: series(at),
                goal: None,
            }
            .draw(viewer)
        })
        .collect();
    html! { @if !charts.is_empty() { h2 { (viewer.t("Counts")) } div.charts { @for chart in charts { div.card { (chart) } } } } }
}

fn timeline(viewer: &Viewer, story: &Story) -> Markup {
    let steps = story
        .steps(&viewer.service.app.config)
        .into_iter()
        .map(|(time, what, detail)| (time, viewer.t(what), html! { (viewer.t(detail)) }));
    let told = story.notifications.iter().filter(|sent| !sent.deliveries.is_empty()).map(|sent| {
        let receipts = html! {
            @for delivery in &sent.deliveries {
                p.quiet { (delivery.channel) " · " (viewer.t(&delivery.status)) @for detail in delivery.receipt.iter().chain(&delivery.error) { " · " (viewer.t(detail)) } }
            }
        };
        (sent.event.at, viewer.t("Notification"), receipts)
    });
    let mut entries: Vec<_> = steps.chain(told).collect();
    entries.sort_by_key(|(time, ..)| *time);
    html! {
        h2 { (viewer.t("Timeline")) }
        ol.rows.timeline { @for (time, what, detail) in entries { li { span.quiet { (viewer.time(time)) } div { span.title { (what) } div { (detail) } } } } }
        details {
            summary { (viewer.t("Every look that is kept")) " (" (story.looks.len()) ")" }
            ol.rows.timeline {
                @for look in story.looks.iter().rev() {
                    li { span.quiet { (viewer.time(look.at)) } div { (viewer.t(look.state)) " · " (viewer.t(look.source)) p.quiet { (viewer.t(words::counts(&look.counts))) } } }
                }
            }
        }
    }
}

pub(super) async fn page(viewer: Viewer, Path(id): Path<String>) -> Response {
    let content = async {
        let story = viewer
            .service
            .app
            .story(viewer.service.task(&id).await?)
            .await?;
        let (task, copies) = (
            &story.task,
            posts::copies(&viewer, story.task.article()).await?,
        );
        let has_har = viewer.service.app.store.has_evidence(task.id).await?;
        let content = html! {
            (summary(&viewer, task))
            @if copies.len() > 1 { h2 { (viewer.t("This article on each platform")) } (posts::side_by_side(&viewer, &copies)) }
            @if !task.conditions.is_empty() { (evidence_of(&viewer, task, has_har)) }
            (charts(&viewer, &story))
            (timeline(&viewer, &story))
        };
        // Only until its first look, so that a reader is not interrupted for hours.
        let is_imminent = task.state.is_none()
            && task
                .next_check_at
                .is_some_and(|next| next.duration_since(viewer.service.app.now()).as_mins() <= 15);
        let head = html! { @if is_imminent { meta http-equiv="refresh" content="5"; } };
        Ok(viewer.page_with(
            "/posts",
            &words::shortened(task.display_title().unwrap_or(&task.url), 120),
            head,
            content,
        ))
    };
    viewer.respond(content).await
}

pub(super) async fn act(viewer: Viewer, Path(id): Path<TaskId>, body: Body) -> Response {
    let work = async {
        match viewer.form(body).await?.get("action").map(String::as_str) {
            Some("cancel") => drop(
                viewer
                    .service
                    .cancel(Some(&id.to_string()), Filter::default())
                    .await?,
            ),
            _ => drop(viewer.service.look(&id.to_string(), None).await?),
        }
        Ok(Redirect::to(&format!("/posts/{id}")))
    };
    viewer.respond(work).await
}

pub(super) async fn evidence(viewer: Viewer, Path(id): Path<String>) -> Response {
    let work = async {
        let hars = viewer
            .service
            .app
            .store
            .evidence(viewer.service.task(&id).await?.id)
            .await?;
        Ok((
            [("content-disposition", "attachment")],
            Json(har::joined(hars)),
        ))
    };
    viewer.respond(work).await
}
