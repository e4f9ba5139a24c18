//! The review queue.

use axum::{
    body::Body,
    extract::Path,
    response::{Redirect, Response},
};
use maud::{Markup, html};
use serde_json::Value;

use super::session::{Fields, Viewer};
use crate::{
    domain::{
        id::ReviewId,
        message::message,
        review::{
            request::{Review, ReviewStatus},
            roles::Action,
        },
    },
    server::Problem,
    service::tasks::Page,
};

fn figures(viewer: &Viewer, review: &Review) -> Markup {
    let figures = [
        ("/followers/current", message!("page-followers")),
        (
            "/followers/period_gain",
            message!("page-gain-in-the-window"),
        ),
        ("/followers/actual_daily_gain", message!("page-gain-a-day")),
        (
            "/followers/required_daily_gain",
            message!("page-needed-a-day"),
        ),
        ("/period/reads", message!("page-reads-earned")),
        ("/content/total_reads", message!("page-total-reads")),
        (
            "/content/favorite_rate_pct",
            message!("page-favourite-rate"),
        ),
    ];
    let value = |path: &str| match review.figures.pointer(path).and_then(Value::as_number) {
        Some(number) => number.to_string(),
        None => viewer.say(message!("page-unknown")),
    };
    html! { dl { @for (path, name) in figures { div { dt { (viewer.say(name)) } dd { (value(path)) } } } } }
}

fn decision_form(viewer: &Viewer, review: &Review) -> Markup {
    html! {
        form method="post" action={ "/reviews/" (review.id) } {
            (viewer.form_key())
            // A textarea, so that Enter cannot approve by accident.
            label { (viewer.say(message!("page-note-field"))) textarea name="note" rows="1" {} }
            div.actions {
                button.primary name="decision" value="approved" { (viewer.say(message!("page-approve"))) }
                button name="decision" value="rejected" { (viewer.say(message!("page-reject"))) }
                @if !viewer.service.caller().is_owner() {
                    button name="decision" value="escalated" { (viewer.say(message!("page-escalate"))) }
                }
            }
        }
    }
}

fn card(viewer: &Viewer, review: &Review) -> Markup {
    let caller = viewer.service.caller();
    let may_decide =
        caller.may(Action::Decide) && review.may_decide(ReviewStatus::Approved, caller);
    let day = |edge: &str| review.figures["window"][edge].as_str().unwrap_or("");
    html! {
        div.card {
            p { (viewer.review_badge(review.status)) " " span.title { (viewer.say(&review.requested_decision)) } }
            p.quiet {
                (review.account) " · " (day("from")) " – " (day("to"))
                " · " (review.from_agent) " → " (review.to_agent)
            }
            (figures(viewer, review))
            @for caveat in &review.caveats { p.quiet { (viewer.say(caveat.message())) } }
            @if let Some(text) = review.explanation() {
                blockquote { @for line in text.lines() { (viewer.say(line)) "\n" } }
            }
            @for blocker in &review.blockers {
                p { "! " (viewer.say(message!("page-blocker"))) " · " (viewer.say(blocker)) }
            }
            @if let Some(decider) = &review.decided_by {
                p.quiet {
                    (decider) " · " (viewer.say(review.status.label()))
                    @if let Some(note) = &review.note { " · " (viewer.say(note)) }
                }
            }
            @if may_decide { (decision_form(viewer, review)) }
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
            @if waiting.is_empty() { p.card { (viewer.say(message!("page-no-review"))) } }
            @for review in &waiting { (card(&viewer, review)) }
            @if !decided.is_empty() { h2 { (viewer.say(message!("page-decided"))) } }
            @for review in &decided { (card(&viewer, review)) }
            (viewer.pager(decided.iter().map(|review| &review.id)))
        };
        Ok(viewer.page("/reviews", &viewer.say(message!("page-reviews")), content))
    };
    viewer.respond(content).await
}

async fn apply(viewer: &Viewer, id: &str, fields: &Fields) -> Result<Redirect, Problem> {
    let decisions = [
        ReviewStatus::Approved,
        ReviewStatus::Rejected,
        ReviewStatus::Escalated,
    ];
    let decision = (decisions.into_iter())
        .find(|decision| fields.get("decision") == Some(&decision.to_string()))
        .ok_or_else(|| Problem::bad_request(message!("page-choose-decision")))?;
    let note = fields.get("note").cloned();
    viewer
        .service
        .decide(id.parse::<ReviewId>()?, decision, note)
        .await?;
    Ok(Redirect::to("/reviews"))
}

pub(super) async fn decide(viewer: Viewer, Path(id): Path<String>, body: Body) -> Response {
    let work = async {
        let fields = viewer.form(body).await?;
        let note = fields.get("note").map_or("", String::as_str);
        let decided = apply(&viewer, &id, &fields).await;
        Ok(decided.map_err(|problem| viewer.problem_page(problem, note)))
    };
    viewer.respond(work).await
}
