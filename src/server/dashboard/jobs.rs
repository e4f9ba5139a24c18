//! The agents' jobs.

use axum::{
    body::Body,
    extract::Path,
    response::{Redirect, Response},
};
use maud::{Markup, html};

use super::{badge::Tone, session::Viewer};
use crate::domain::{
    access::roles::Action,
    id::JobId,
    job::{Job, JobStatus, JobStep},
    message::{Message, message},
    task::{Task, TaskStatus},
};

const STATUSES: [JobStatus; 7] = [
    JobStatus::Open,
    JobStatus::Accepted,
    JobStatus::Verifying,
    JobStatus::Done,
    JobStatus::Unconfirmed,
    JobStatus::Failed,
    JobStatus::Cancelled,
];

fn badge(viewer: &Viewer, job: &Job) -> Markup {
    let tone = match job.status {
        JobStatus::Done => Tone::Good,
        JobStatus::Unconfirmed => Tone::Unsure,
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

pub(super) fn row(viewer: &Viewer, job: &Job) -> Markup {
    html! {
        li {
            (badge(viewer, job))
            div {
                a.title href={ "/jobs/" (job.id) } { (viewer.say(&job.name)) }
                (standing(viewer, job))
            }
        }
    }
}

pub(super) async fn list(viewer: Viewer) -> Response {
    let work = async {
        let is_chosen =
            |status: &JobStatus| viewer.query.get("status") == Some(&status.to_string());
        let statuses = STATUSES.into_iter().filter(is_chosen).collect();
        let agent = viewer.query.get("agent").cloned();
        let jobs = viewer
            .service
            .jobs(agent, statuses, viewer.paging())
            .await?;
        let controls = viewer.controls(&viewer.query);
        let agents = viewer.config().agents.iter();
        let agents = agents.map(|agent| (agent.name.clone(), Message::from(&agent.name)));
        let statuses = STATUSES.map(|status| (status.to_string(), status.label()));
        let content = html! {
            form.card.fields role="search" {
                (controls.choice("status", message!("page-status"), message!("page-all"), statuses))
                (controls.choice("agent", message!("settings-section", name = "agent"), message!("page-all"), agents))
                button { (viewer.say(message!("page-filter"))) }
            }
            @if jobs.is_empty() {
                p.card { (viewer.say(message!("page-none"))) }
            } @else {
                ul.rows { @for job in &jobs { (row(&viewer, job)) } }
            }
            (viewer.pager(jobs.iter().map(|job| job.id)))
        };
        Ok(viewer.page("/jobs", &viewer.say(message!("page-jobs")), content))
    };
    viewer.respond(work).await
}

/// What a job that has not ended still waits for.
fn lacks(viewer: &Viewer, job: &Job, tasks: &[Task]) -> Message {
    let is_up = |platform: &&String| {
        let mut there = tasks.iter().filter(|task| task.platform == **platform);
        there.any(|task| task.status == TaskStatus::Verified)
    };
    let lacking = job.expect.iter().filter(|platform| !is_up(platform));
    let platforms = Message::list(lacking.map(|name| viewer.config().platforms.get(name).label()));
    let step = match job.status {
        JobStatus::Open if job.handed_at.is_some() => {
            message!("page-job-not-accepted", agent = job.agent)
        }
        JobStatus::Open | JobStatus::Accepted => {
            message!("page-job-not-finished", agent = job.agent)
        }
        _ => Message::default(),
    };
    let posts = (!platforms.is_empty()).then(|| message!("page-job-lacks-posts", platforms));
    Message::clauses([step, posts.unwrap_or_default()])
}

fn kin(viewer: &Viewer, job: &Job) -> Markup {
    let link =
        |id: &String, name: Message| html! { a href={ "/jobs/" (id) } { (viewer.say(name)) } };
    html! {
        @if job.parent.is_some() || !job.children.is_empty() {
            p.actions {
                @for id in job.parent.iter() { (link(id, message!("job-parent", id))) }
                @for id in &job.children { (link(id, message!("job-children", ids = id))) }
            }
        }
    }
}

pub(super) async fn page(viewer: Viewer, Path(id): Path<String>) -> Response {
    let work = async {
        let story = viewer.service.job_story(id.parse::<JobId>()?).await?;
        let job = &story.job;
        // The first two are links here, and the last is a hash that only an agent needs.
        let particulars = ["job-parent", "job-children", "job-snapshot"]
            .into_iter()
            .fold(Message::lines(job.particulars()), |lines, code| {
                lines.without(code)
            });
        let content = html! {
            div.card {
                p { (badge(&viewer, job)) @if !job.has_ended() { " " (viewer.say(lacks(&viewer, job, &story.tasks))) } }
                (standing(&viewer, job))
                @for line in particulars.to_lines() { p { (viewer.say(line)) } }
                (kin(&viewer, job))
                @if let Some(receipt) = &job.receipt { blockquote { (viewer.say(message!("job-receipt", receipt))) } }
                @if !job.has_ended() && viewer.service.caller().may(Action::Decide) {
                    form method="post" { (viewer.form_key()) button { (viewer.say(message!("page-cancel-job"))) } }
                }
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

pub(super) async fn cancel(viewer: Viewer, Path(id): Path<String>, body: Body) -> Response {
    let work = async {
        viewer.form(body).await?;
        let job = viewer.service.job(id.parse::<JobId>()?).await?;
        if job.status != JobStatus::Cancelled {
            viewer.service.step_job(job.id, JobStep::Cancel).await?;
        }
        Ok(Redirect::to(&format!("/jobs/{}", job.id)))
    };
    viewer.respond(work).await
}
