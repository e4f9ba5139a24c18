//! The review queue.

use std::cmp::Reverse;

use axum::{
    body::Body,
    extract::Path,
    response::{Html, IntoResponse, Redirect, Response},
};
use maud::{Markup, html};
use serde_json::Value;

use super::session::Viewer;
use crate::{
    domain::{
        access::roles::Action,
        id::ReviewId,
        message::message,
        review::request::{Review, ReviewStatus},
    },
    server::HttpError,
    service::tasks::PageRange,
};

const MOST_WAITING: usize = 200;
const DECISIONS: [ReviewStatus; 3] = [
    ReviewStatus::Approved,
    ReviewStatus::Rejected,
    ReviewStatus::Escalated,
];

/// What came of a decision that has just been sent.
struct DecisionResult<'a> {
    review: Review,
    news: Markup,
    /// What was typed with a decision that was refused.
    note: Option<&'a String>,
}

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

fn decision_form(viewer: &Viewer, review: &Review, note: Option<&String>) -> Markup {
    html! {
        form method="post" action={ "/reviews/" (review.id) "#review-" (review.id) } {
            (viewer.form_key())
            // A textarea, so that Enter cannot approve by accident.
            label {
                (viewer.say(message!("page-note-field")))
                textarea name="note" rows="1" { (note.map_or("", String::as_str)) }
            }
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

fn card(viewer: &Viewer, review: &Review, answer: Option<&DecisionResult<'_>>) -> Markup {
    let may_decide = review.may_decide(ReviewStatus::Approved, viewer.service.caller());
    let day = |edge: &str| review.figures["window"][edge].as_str().unwrap_or("");
    html! {
        div.card id={ "review-" (review.id) } {
            @if let Some(answer) = answer { (answer.news) }
            p { (viewer.review_badge(review.status)) " " span.title { (viewer.say(&review.requested_decision)) } }
            p.quiet {
                (review.account) " · " (day("from")) " – " (day("to"))
                " · " (review.from_agent) " → " (review.to_agent)
            }
            p { (viewer.say(review.standing())) }
            @if let Some(text) = review.explanation() {
                blockquote { @for line in text.lines() { (viewer.say(line)) "\n" } }
            }
            @for blocker in &review.blockers {
                p { "! " (viewer.say(message!("page-blocker"))) " · " (viewer.say(blocker)) }
            }
            details {
                summary { (viewer.say(message!("page-more-figures"))) }
                (figures(viewer, review))
                @for caveat in &review.caveats { p.quiet { (viewer.say(caveat.message())) } }
            }
            @if let Some(decider) = &review.decided_by {
                p.quiet {
                    (decider) " · " (viewer.say(review.status.label()))
                    @if let Some(note) = &review.note { " · " (viewer.say(note)) }
                }
            }
            @if may_decide { (decision_form(viewer, review, answer.and_then(|answer| answer.note))) }
        }
    }
}

async fn find(viewer: &Viewer, id: ReviewId) -> Result<Option<Review>, HttpError> {
    let page = PageRange {
        after: id.0.checked_add(1),
        ..PageRange::newest(1)
    };
    let mut reviews = viewer.service.reviews(Vec::new(), page).await?;
    Ok(reviews.pop().filter(|review| review.id == id))
}

/// The review that was just acted on stays in its place among those that wait, with the `answer`.
async fn draw(
    viewer: &Viewer,
    answer: Option<DecisionResult<'_>>,
) -> Result<Html<String>, HttpError> {
    let service = &viewer.service;
    let undecided = vec![ReviewStatus::Pending, ReviewStatus::Escalated];
    let mut waiting = service
        .reviews(undecided, PageRange::newest(MOST_WAITING))
        .await?;
    let is_none_waiting = waiting.is_empty();
    let closed = vec![ReviewStatus::Approved, ReviewStatus::Rejected];
    let decided = service.reviews(closed, viewer.paging()).await?;
    let answer_to = |review: &Review| answer.as_ref().filter(|one| one.review.id == review.id);
    waiting.retain(|review| answer_to(review).is_none());
    waiting.extend(answer.iter().map(|answer| answer.review.clone()));
    waiting.sort_by_key(|review| Reverse(review.id));
    let earlier = Vec::from_iter(decided.iter().filter(|review| answer_to(review).is_none()));
    let content = html! {
        @for review in &waiting { (card(viewer, review, answer_to(review))) }
        @if is_none_waiting { p.card { (viewer.say(message!("page-no-review"))) } }
        @if !earlier.is_empty() { h2 { (viewer.say(message!("page-decided"))) } }
        @for review in earlier { (card(viewer, review, None)) }
        (viewer.pager(decided.iter().map(|review| &review.id)))
    };
    Ok(viewer.page("/reviews", &viewer.say(message!("page-reviews")), content))
}

pub(super) async fn page(viewer: Viewer) -> Response {
    let work = async {
        let review = match viewer.query.get("decided") {
            Some(id) => find(&viewer, id.parse()?).await?,
            None => None,
        };
        let review = review.filter(|review| review.status != ReviewStatus::Pending);
        let answer = review.map(|review| DecisionResult {
            news: viewer.confirmation(message!(
                "page-decision-saved",
                status = review.status.label()
            )),
            note: None,
            review,
        });
        draw(&viewer, answer).await
    };
    viewer.respond(work).await
}

pub(super) async fn decide(viewer: Viewer, Path(id): Path<String>, body: Body) -> Response {
    let work = async {
        viewer.service.allow(Action::Decide).await?;
        let (id, fields) = (id.parse()?, viewer.form(body).await?);
        let decision = (DECISIONS.into_iter())
            .find(|decision| fields.get("decision") == Some(&decision.to_string()))
            .ok_or_else(|| HttpError::bad_request(message!("page-choose-decision")))?;
        let note = fields.get("note");
        let refusal = viewer
            .service
            .decide(id, decision, note.cloned())
            .await
            .err();
        let Some(review) = find(&viewer, id).await? else {
            return Ok(viewer.not_found());
        };
        // The second of two taps is refused, though what it asks for has been done.
        let Some(refusal) = refusal.filter(|_| review.status != decision) else {
            return Ok(Redirect::to(&format!("/reviews?decided={id}#review-{id}")).into_response());
        };
        let HttpError(status, cause) = refusal.into();
        let news = viewer.alert(&cause);
        Ok((
            status,
            draw(&viewer, Some(DecisionResult { review, news, note })).await?,
        )
            .into_response())
    };
    viewer.respond(work).await
}
