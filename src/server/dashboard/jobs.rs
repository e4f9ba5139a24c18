//! The agents' jobs.

use axum::{extract::Path, response::Response};
use maud::{Markup, html};

use super::{badge::Tone, session::Viewer};
use crate::domain::{
    id::JobId,
    message::{Message, message},
    review::job::{Job, JobStatus},
};

fn badge(viewer: &Viewer, job: &Job) -> Markup {
    let tone = match job.status {
        JobStatus::Done => Tone::Good,
        JobStatus::Failed => Tone::Bad,
        JobStatus::Cancelled => Tone::Quiet,
        _ if job.due_at < viewer.service.now() => {
            return viewer.badge(Tone::Bad, message!("page-overdue"));
        }
        _ => Tone::Waiting,
    };
    viewer.badge(tone, job.status.label())
}

fn standing(viewer: &Viewer, job: &Job) -> Markup {
    let platforms = job
        .expect
        .iter()
        .map(|name| viewer.config().platforms.get(name).label());
    let facts = [
        message!("page-job", id = job.id),
        Message::from(&job.agent),
        Message::list(platforms),
    ];
    html! {
        p.quiet {
            (viewer.say(Message::dotted(facts))) " · " (viewer.time(job.started_at))
            @if !job.has_ended() { " · " (viewer.say(message!("page-due"))) " " (viewer.time(job.due_at)) }
        }
        @if let Some(reason) = &job.reason { p { (viewer.say(reason)) } }
    }
}

pub(super) async fn list(viewer: Viewer) -> Response {
    let work = async {
        let jobs = viewer
            .service
            .jobs(None, Vec::new(), viewer.paging())
            .await?;
        let content = html! {
            @if jobs.is_empty() {
                p.card { (viewer.say(message!("page-none"))) }
            } @else {
                ul.rows {
                    @for job in &jobs {
                        li {
                            (badge(&viewer, job))
                            div {
                                a.title href={ "/jobs/" (job.id) } { (viewer.say(&job.name)) }
                                (standing(&viewer, job))
                            }
                        }
                    }
                }
            }
            (viewer.pager(jobs.iter().map(|job| job.id)))
        };
        Ok(viewer.page("/jobs", &viewer.say(message!("page-jobs")), content))
    };
    viewer.respond(work).await
}

pub(super) async fn page(viewer: Viewer, Path(id): Path<String>) -> Response {
    let work = async {
        let story = viewer.service.job_story(id.parse::<JobId>()?).await?;
        let job = &story.job;
        let content = html! {
            div.card {
                p { (badge(&viewer, job)) }
                (standing(&viewer, job))
                @for line in job.particulars() { p { (viewer.say(line)) } }
                @if let Some(receipt) = &job.receipt { blockquote { (viewer.say(message!("job-receipt", receipt))) } }
            }
            @if !story.tasks.is_empty() {
                h2 { (viewer.say(message!("page-posts"))) }
                (viewer.task_list(&story.tasks))
            }
        };
        Ok(viewer.page("/jobs", &viewer.say(&job.name), content))
    };
    viewer.respond(work).await
}
