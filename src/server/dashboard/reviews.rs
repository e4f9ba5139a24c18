//! The review queue.

use crate::domain::id::ReviewId;
use axum::{
    body::Body,
    extract::Path,
    response::{Redirect, Response},
};
use maud::{Markup, html};

use super::session::Viewer;
use crate::{
    domain::review::{
        request::{Review, ReviewStatus},
        roles::Action,
    },
    store::Page,
};

const FIGURES: [(&str, &str); 6] = [
    ("/followers/current", "followers"),
    ("/followers/period_gain", "gain in the window"),
    ("/followers/actual_daily_gain", "gain a day"),
    ("/followers/required_daily_gain", "needed a day"),
    ("/content/total_reads", "total reads"),
    ("/content/favorite_rate_pct", "favourite rate, %"),
];

fn card(viewer: &Viewer, review: &Review) -> Markup {
    let caller = &viewer.service.caller;
    let may = |decision: ReviewStatus| {
        caller.may(Action::Decide)
            && review
                .clone()
                .decide(decision, None, caller, review.submitted_at)
                .is_ok()
    };
    let day = |edge: &str| review.figures["window"][edge].as_str().unwrap_or("");
    html! {
        div.card {
            p { (viewer.badge(review.status)) " " span.title { (review.requested_decision) } }
            p.quiet { (review.account) " · " (day("from")) " – " (day("to")) " · " (review.from_agent) " → " (review.to_agent) }
            dl { @for (path, name) in FIGURES { div { dt { (viewer.t(name)) } dd { (review.figures.pointer(path).and_then(|figure| figure.as_number()).map_or(viewer.t("unknown"), ToString::to_string)) } } } }
            @if let Some(text) = &review.agent_interpretation.text { blockquote { (text) } }
            @for blocker in &review.blockers { p { "! " (viewer.t("Blocker")) " · " (blocker) } }
            @if let Some(by) = &review.decided_by { p.quiet { (by) " · " (viewer.t(review.status)) @if let Some(note) = &review.note { " · " (note) } } }
            @if may(ReviewStatus::Approved) {
                form method="post" action={ "/reviews/" (review.id) } {
                    (viewer.form_key())
                    // A textarea, so that Enter cannot approve by accident.
                    label { (viewer.t("Note (optional)")) textarea name="note" rows="1" {} }
                    div.actions {
                        button.primary name="decision" value="approved" { (viewer.t("Approve")) }
                        button name="decision" value="rejected" { (viewer.t("Reject")) }
                        @if !caller.is_owner() { button name="decision" value="escalated" { (viewer.t("Escalate")) } }
                    }
                }
            }
        }
    }
}

pub(super) async fn page(viewer: Viewer) -> Response {
    let content = async {
        let waiting = viewer
            .service
            .reviews(
                vec![ReviewStatus::Pending, ReviewStatus::Escalated],
                Page::newest(200),
            )
            .await?;
        let decided = viewer
            .service
            .reviews(
                vec![ReviewStatus::Approved, ReviewStatus::Rejected],
                viewer.paging(),
            )
            .await?;
        let content = html! {
            @if waiting.is_empty() { p.card { (viewer.t("No review is waiting.")) } }
            @for review in &waiting { (card(&viewer, review)) }
            @if !decided.is_empty() { h2 { (viewer.t("Decided")) } }
            @for review in &decided { (card(&viewer, review)) }
            (viewer.pager(decided.iter().map(|review| &review.id)))
        };
        Ok(viewer.page("/reviews", &viewer.t("Reviews"), content))
    };
    viewer.respond(content).await
}

pub(super) async fn decide(viewer: Viewer, Path(id): Path<ReviewId>, body: Body) -> Response {
    let work = async {
        let mut fields = viewer.form(body).await?;
        let decision = [
            ReviewStatus::Approved,
            ReviewStatus::Rejected,
            ReviewStatus::Escalated,
        ]
        .into_iter()
        .find(|decision| fields.get("decision") == Some(&decision.to_string()));
        viewer
            .service
            .decide(
                id,
                decision.ok_or_else(|| {
                    crate::domain::error::fault!("choose approve, reject or escalate")
                })?,
                fields.remove("note"),
            )
            .await?;
        Ok(Redirect::to("/reviews"))
    };
    viewer.respond(work).await
}
