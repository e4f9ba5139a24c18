//! The first page: what needs attention, and the newest posts.

use axum::{
    body::Body,
    response::{Redirect, Response},
};
use maud::{Markup, html};

use super::{adding, badge::Tone, forms::Upload, layout::link_to_posts, session::Viewer};
use crate::{
    domain::{
        error::Result,
        message::message,
        review::{
            job::Job,
            request::{Review, ReviewStatus},
            roles::Action,
        },
        task::{TaskStatus, attention::Concern},
    },
    service::{
        notifications::FailedDelivery,
        tasks::{Filter, Page},
    },
};

/// Of each kind. The rest are a link away.
const MOST_SHOWN: usize = 10;

const TILES: [TaskStatus; 5] = [
    TaskStatus::Verified,
    TaskStatus::Pending,
    TaskStatus::Failed,
    TaskStatus::Lost,
    TaskStatus::Unknown,
];

fn overdue_job(viewer: &Viewer, job: &Job) -> Markup {
    html! {
        li {
            (viewer.badge(Tone::Bad, message!("page-overdue")))
            div {
                a.title href={ "/jobs/" (job.id) } { (viewer.say(&job.name)) }
                p.quiet {
                    (viewer.say(message!("page-job", id = job.id))) " · " (job.agent) " · " (viewer.time(job.due_at))
                }
                @if let Some(reason) = &job.reason { p { (viewer.say(reason)) } }
            }
        }
    }
}

fn undelivered(viewer: &Viewer, failure: &FailedDelivery) -> Markup {
    html! {
        li {
            (viewer.badge(Tone::Bad, message!("page-undelivered")))
            div {
                span.title { (viewer.say(&failure.text)) }
                p.quiet { (failure.channel) " · " (viewer.say(&failure.error)) }
                @if viewer.service.caller().may(Action::Administer) {
                    form method="post" action="/retry" {
                        (viewer.form_key())
                        input type="hidden" name="event" value=(failure.event);
                        input type="hidden" name="channel" value=(failure.channel);
                        button { (viewer.say(message!("page-retry"))) }
                    }
                }
            }
        }
    }
}

fn waiting_review(viewer: &Viewer, review: &Review) -> Markup {
    html! {
        li {
            (viewer.review_badge(review.status))
            div {
                a.title href="/reviews" { (viewer.say(&review.requested_decision)) }
                p.quiet { (review.account) " · " (review.from_agent) " · " (viewer.time(review.submitted_at)) }
            }
        }
    }
}

/// The latest change first, and a link to the rest.
async fn posts_of_concern(viewer: &Viewer, concern: Concern) -> Result<Markup> {
    let (tasks, count) = viewer.service.tasks_of_concern(concern, MOST_SHOWN).await?;
    let name = concern.to_string();
    Ok(html! {
        @for task in &tasks { (viewer.task_row(task)) }
        @if count > tasks.len() {
            li.more {
                a href=(link_to_posts("concern", &name)) { (viewer.say(message!("page-all-of", name, count))) " →" }
            }
        }
    })
}

async fn attention(viewer: &Viewer) -> Result<Markup> {
    let service = &viewer.service;
    let troubles = posts_of_concern(viewer, Concern::Trouble).await?;
    let doubts = posts_of_concern(viewer, Concern::Doubt).await?;
    let jobs = service.overdue_jobs().await?;
    let failures = service.failed_deliveries(MOST_SHOWN).await?;
    let undecided = vec![ReviewStatus::Pending, ReviewStatus::Escalated];
    let reviews = service.reviews(undecided, Page::newest(MOST_SHOWN)).await?;
    let rows = html! {
        (troubles)
        (doubts)
        @for job in jobs.iter().take(MOST_SHOWN) { (overdue_job(viewer, job)) }
        @if jobs.len() > MOST_SHOWN { li.more { a href="/jobs" { (viewer.say(message!("page-jobs"))) " →" } } }
        @for failure in &failures { (undelivered(viewer, failure)) }
        @for review in &reviews { (waiting_review(viewer, review)) }
    };
    Ok(html! {
        h2 { (viewer.say(message!("page-needs-attention"))) }
        @if rows.0.is_empty() {
            p.card { "✓ " (viewer.say(message!("page-all-well"))) }
        } @else {
            ul.rows { (rows) }
        }
    })
}

async fn tiles(viewer: &Viewer) -> Result<Markup> {
    let counts = viewer.service.task_counts().await?;
    Ok(html! {
        div.tiles {
            @for status in TILES {
                a.card href={ "/posts?status=" (status) } {
                    strong { (counts.get(&status).unwrap_or(&0)) }
                    (viewer.status_badge(status))
                }
            }
        }
    })
}

pub(super) async fn page(viewer: Viewer) -> Response {
    let content = async {
        let newest = viewer
            .service
            .tasks(Filter::default(), Page::newest(MOST_SHOWN))
            .await?;
        let tiles = tiles(&viewer).await?;
        let attention = attention(&viewer).await?;
        let content = html! {
            @if viewer.config().channels.is_empty() { p.note { "! " (viewer.say(message!("page-no-channel"))) } }
            (tiles)
            (attention)
            h2 { (viewer.say(message!("page-add-posts"))) }
            (adding::form(&viewer, &Upload::default()))
            @if !newest.is_empty() {
                h2 { (viewer.say(message!("page-newest-posts"))) }
                (viewer.task_list(&newest))
                (viewer.link_to_all_posts())
            }
        };
        Ok(viewer.page("/", &viewer.say(message!("page-overview")), content))
    };
    viewer.respond(content).await
}

pub(super) async fn retry(viewer: Viewer, body: Body) -> Response {
    let work = async {
        let fields = viewer.form(body).await?;
        let events = Vec::from_iter(fields.get("event").cloned());
        let channel = fields.get("channel").map(String::as_str);
        viewer.service.retry_notifications(events, channel).await?;
        Ok(Redirect::to("/"))
    };
    viewer.respond(work).await
}
