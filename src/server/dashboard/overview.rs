//! The first page: what needs attention, and the newest posts.

use axum::response::Response;
use maud::{Markup, html};

use super::{adding, badge::Tone, session::Viewer};
use crate::{
    domain::{
        error::Result,
        message::message,
        review::{
            job::Job,
            request::{Review, ReviewStatus},
        },
        task::TaskStatus,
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
                span.title { (viewer.say(&job.name)) }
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
                p.quiet {
                    (failure.channel) " · " (viewer.say(&failure.error)) " · " code { "pubverify notify retry" }
                }
            }
        }
    }
}

fn escalated_review(viewer: &Viewer, review: &Review) -> Markup {
    html! {
        li {
            (viewer.review_badge(review.status))
            div {
                a.title href="/reviews" { (review.requested_decision) }
                p.quiet { (review.account) " · " (review.from_agent) }
            }
        }
    }
}

async fn attention(viewer: &Viewer) -> Result<Markup> {
    let service = &viewer.service;
    let page = Page::newest(MOST_SHOWN);
    let tasks = service
        .tasks_of_concern(crate::domain::task::attention::Concern::Trouble, MOST_SHOWN)
        .await?
        .0;
    let jobs = service.overdue_jobs().await?;
    let failures = service.failed_deliveries(MOST_SHOWN).await?;
    let reviews = service.reviews(vec![ReviewStatus::Escalated], page).await?;
    let rows = html! {
        @for task in &tasks { (viewer.task_row(task)) }
        @for job in jobs.iter().take(MOST_SHOWN) { (overdue_job(viewer, job)) }
        @for failure in &failures { (undelivered(viewer, failure)) }
        @for review in &reviews { (escalated_review(viewer, review)) }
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
            (adding::form(&viewer))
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
