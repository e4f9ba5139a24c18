//! The first page: today's articles, what needs the owner, and the newest posts.

use axum::{
    body::Body,
    response::{IntoResponse, Redirect, Response},
};
use jiff::SignedDuration;
use maud::{Markup, html};

use super::{
    adding, articles,
    badge::{Tone, watch_label},
    forms::Upload,
    jobs,
    layout::{PAGE_SIZE, link_to_posts},
    session::Viewer,
};
use crate::{
    domain::{
        access::roles::Action,
        article::Article,
        error::Result,
        job::JobStatus,
        message::message,
        review::request::{Review, ReviewStatus},
        task::{TaskStatus, attention::Concern, filter::Watch},
    },
    service::{
        notifications::FailedDelivery,
        tasks::{Filter, PageRange},
    },
};

/// Of each kind. The rest are a link away.
const MOST_SHOWN: usize = 10;

/// Most of these are walls, about which the owner can do nothing.
const MOST_DOUBTS: usize = 3;
const FAILED_JOB_SHOWN_FOR: SignedDuration = SignedDuration::from_hours(7 * 24);

const TILES: [TaskStatus; 5] = [
    TaskStatus::Verified,
    TaskStatus::Pending,
    TaskStatus::Failed,
    TaskStatus::Lost,
    TaskStatus::Unknown,
];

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
                a.title href={ "/reviews#review-" (review.id) } { (viewer.say(&review.requested_decision)) }
                p.quiet { (review.account) " · " (review.from_agent) " · " (viewer.time(review.submitted_at)) }
            }
        }
    }
}

/// The latest change first, and a link to the rest.
async fn posts_of_concern(viewer: &Viewer, concern: Concern, most: usize) -> Result<Markup> {
    let (tasks, count) = viewer.service.tasks_of_concern(concern, most).await?;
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
    let troubles = posts_of_concern(viewer, Concern::Trouble, MOST_SHOWN).await?;
    let doubts = posts_of_concern(viewer, Concern::Doubt, MOST_DOUBTS).await?;
    let mut jobs = service
        .jobs(None, vec![JobStatus::Failed], PageRange::newest(MOST_SHOWN))
        .await?;
    jobs.retain(|job| service.now().duration_since(job.started_at) <= FAILED_JOB_SHOWN_FOR);
    jobs.extend(service.overdue_jobs().await?);
    let failures = service.failed_deliveries(MOST_SHOWN).await?;
    let undecided = vec![ReviewStatus::Pending, ReviewStatus::Escalated];
    let reviews = service
        .reviews(undecided, PageRange::newest(MOST_SHOWN))
        .await?;
    let rows = html! {
        (troubles)
        @for job in jobs.iter().take(MOST_SHOWN) { (jobs::row(viewer, job)) }
        @if jobs.len() > MOST_SHOWN { li.more { a href="/jobs" { (viewer.say(message!("page-jobs"))) " →" } } }
        @for failure in &failures { (undelivered(viewer, failure)) }
        @for review in &reviews { (waiting_review(viewer, review)) }
        (doubts)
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

/// Until something is published today, the article before is the one that the owner asks about.
async fn today(viewer: &Viewer) -> Result<Markup> {
    let day = |time| viewer.config().zone().to_datetime(time).date();
    let mut articles = viewer
        .service
        .articles(PageRange::newest(PAGE_SIZE))
        .await?;
    articles.retain(|article| !article.copies.is_empty());
    let is_today = |article: &&Article| article.sent_at.map(day) == Some(day(viewer.service.now()));
    let todays = Vec::from_iter(articles.iter().filter(is_today));
    let latest = articles.iter().max_by_key(|article| article.sent_at);
    Ok(html! {
        h2 { (viewer.say(message!("page-today"))) }
        ul.rows {
            @for article in &todays { (articles::row(viewer, article)) }
            @if todays.is_empty() {
                li.more.quiet { (viewer.say(message!("page-nothing-today", has_earlier = latest.is_some()))) }
                @if let Some(article) = latest { (articles::row(viewer, article)) }
            }
        }
    })
}

async fn tiles(viewer: &Viewer) -> Result<Markup> {
    let counts = viewer.service.task_counts().await?;
    let tile = |query: String, count: i64, badge: Markup| {
        html! { a.card href={ "/posts?" (query) } { strong { (count) } (badge) } }
    };
    let verified_and = |watch: Watch| format!("status=verified&watch={watch}");
    let apart = [(Watch::Held, counts.held), (Watch::Ended, counts.ended)];
    Ok(html! {
        div.tiles {
            @for status in TILES {
                @let query = match status {
                    TaskStatus::Verified => verified_and(Watch::Current),
                    _ => format!("status={status}"),
                };
                (tile(query, counts.of(status), viewer.status_badge(status)))
            }
            @for (watch, count) in apart.into_iter().filter(|(_, count)| *count > 0) {
                (tile(verified_and(watch), count, viewer.badge(Tone::Quiet, watch_label(watch))))
            }
        }
    })
}

/// What is still to be set up.
fn first_steps(viewer: &Viewer, has_posts: bool) -> Markup {
    let config = viewer.config();
    html! {
        @if config.timezone.is_none() { (viewer.step("/settings", message!("page-step-zone"))) }
        @if config.accounts.is_empty() && !has_posts { (viewer.no_account()) }
        @if config.channels.is_empty() { (viewer.step("/settings/channel", message!("page-no-channel"))) }
    }
}

pub(super) async fn page(viewer: Viewer) -> Response {
    match viewer.sections().next().map(|(path, _)| path) {
        Some("/") => {}
        Some(path) => return Redirect::to(path).into_response(),
        None => {
            let content = html! { p.card { (viewer.say(message!("page-role-has-none"))) } };
            let title = viewer.say(message!("page-overview"));
            return viewer.page("/", &title, content).into_response();
        }
    }
    let content = async {
        let newest = viewer
            .service
            .tasks(Filter::default(), PageRange::newest(MOST_SHOWN))
            .await?;
        let today = today(&viewer).await?;
        let attention = attention(&viewer).await?;
        let tiles = tiles(&viewer).await?;
        let content = html! {
            (first_steps(&viewer, !newest.is_empty()))
            @if !newest.is_empty() { (today) }
            (attention)
            h2 { (viewer.say(message!("page-all-posts"))) }
            (tiles)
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
