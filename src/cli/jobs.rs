//! `pubverify job`.

use crate::domain::id::JobId;
use std::path::PathBuf;

use serde_json::json;

use super::{exit::Exit, figures::read_json, output::Output, print, story};
use crate::{
    domain::{
        error::Result,
        event::Kind,
        review::{
            job::{Job, JobStatus, Step},
            openclaw,
            roles::Action,
        },
        task::Task,
        words::{self, plain},
    },
    service::{App, NewJob, Service},
    store::{Filter, Page},
};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Register a piece of work, which the watchdog then covers
    #[command(
        after_help = "Example:\n  pubverify job start --name \"Publish today's article\" --agent writer --expect csdn --expect juejin"
    )]
    Start(NewJob),
    /// Take up a job
    #[command(after_help = "Example:\n  pubverify job accept 7 --as writer")]
    Accept {
        /// The job
        id: JobId,
    },
    /// Hand a job to another agent, and tell the owner
    #[command(after_help = "Example:\n  pubverify job delegate 7 --to editor")]
    Delegate {
        /// The job
        id: JobId,
        /// Who takes it over
        #[arg(long, value_name = "AGENT")]
        to: String,
    },
    /// Say that the work is finished; this sends nothing
    #[command(
        after_help = "Example:\n  pubverify job finish 7 --receipt \"Submitted to both platforms\""
    )]
    Finish {
        /// The job
        id: JobId,
        /// What was done
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        receipt: Option<String>,
    },
    /// Give a job up, and tell the owner
    #[command(after_help = "Example:\n  pubverify job fail 7 --reason \"The login has expired\"")]
    Fail {
        /// The job
        id: JobId,
        /// What went wrong
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        reason: String,
    },
    /// For the agent runtime's hook: record a message that really reached the owner
    #[command(after_help = "Example:\n  pubverify job notified 7 --kind done --message-id om_42")]
    Notified {
        /// The job
        id: JobId,
        /// The default is the message that the job owes now
        #[arg(long)]
        kind: Option<Kind>,
        /// The id that the messaging service gave it
        #[arg(long, value_name = "ID", allow_hyphen_values = true)]
        message_id: String,
    },
    /// List jobs
    #[command(after_help = "Example:\n  pubverify job list --status open,accepted")]
    List {
        /// Only these statuses
        #[arg(long, value_delimiter = ',')]
        status: Vec<JobStatus>,
    },
    /// Show a job, with its posts and its notifications
    #[command(after_help = "Example:\n  pubverify job show 7")]
    Show {
        /// The job
        id: JobId,
    },
    /// Make jobs of OpenClaw's sub-agent runs
    #[command(after_help = "Example:\n  openclaw tasks list --json | pubverify job import -")]
    Import {
        /// The output of `openclaw tasks list --json`, or - for standard input
        file: PathBuf,
    },
}

fn headline(job: &Job, app: &App) -> String {
    let mut lines = vec![format!(
        "job {}  {}  {}  {}",
        job.id,
        job.status,
        plain(&job.agent),
        plain(&job.name)
    )];
    lines.extend((job.status == JobStatus::Verifying).then(|| {
        format!(
            "not done until a post is verified on {}",
            job.expect.join(" and ")
        )
    }));
    lines.extend(job.reason.as_deref().map(plain));
    lines.extend(
        (!job.has_ended()).then(|| format!("due at {}", story::local(Some(job.due_at), app))),
    );
    lines.join("\n   ")
}

pub(super) async fn run(command: Command, service: &Service, output: Output) -> Result<Exit> {
    let job = match command {
        Command::Start(job) => service.start_job(job).await?,
        Command::Accept { id } => service.step_job(id, Step::Accept).await?,
        Command::Delegate { id, to } => service.step_job(id, Step::Delegate { to }).await?,
        Command::Finish { id, receipt } => service.step_job(id, Step::Finish { receipt }).await?,
        Command::Fail { id, reason } => service.step_job(id, Step::Fail { reason }).await?,
        Command::Notified {
            id,
            kind,
            message_id,
        } => {
            service
                .step_job(id, Step::Notified { kind, message_id })
                .await?
        }
        Command::Show { id } => return show(service.job(id).await?, service, output).await,
        Command::List { status } => {
            let row = |job: &Job| {
                vec![
                    job.id.clone(),
                    job.status.to_string(),
                    job.agent.clone(),
                    story::local(Some(job.due_at), &service.app),
                    words::shortened(&job.name, 50),
                ]
            };
            return Ok(print::list(
                &service.jobs(status, Page::ALL).await?,
                &["ID", "STATUS", "AGENT", "DUE", "NAME"],
                row,
                output,
            ));
        }
        Command::Import { file } => {
            let app = service.allow(Action::Administer).await?;
            let runs = openclaw::runs(&read_json(&file)?).map_err(|error| error.in_file(&file))?;
            let (count, changed) = (runs.len(), app.store.import_runs(runs, app.now()).await?);
            output.result(&json!({"runs": count, "changed": changed}), || {
                format!(
                    "Read {}; {changed} new or changed.",
                    words::counted(count, "sub-agent run")
                )
            });
            return Ok(Exit::Success);
        }
    };
    output.result(&job, || headline(&job, &service.app));
    Ok(Exit::Success)
}

async fn show(job: Job, service: &Service, output: Output) -> Result<Exit> {
    let app = &service.app;
    let tasks = service
        .tasks(
            Filter {
                job: Some(job.number()),
                ..Filter::default()
            },
            Page::ALL,
        )
        .await?;
    let notifications = app.store.notifications_of_job(job.number()).await?;
    let mut whole = json!(job);
    (whole["tasks"], whole["notifications"]) = (
        json!(tasks.iter().map(Task::view).collect::<Vec<_>>()),
        json!(notifications),
    );
    output.result(&whole, || {
        let mut lines = vec![headline(&job, app)];
        lines.extend(
            (!job.request.is_null())
                .then(|| format!("   asked: {}", plain(&job.request.to_string()))),
        );
        lines.extend(
            job.receipt
                .iter()
                .map(|receipt| format!("   its agent's word: {}", plain(receipt))),
        );
        lines.extend(job.notified.iter().map(|notice| {
            format!(
                "{}  {} from its agent: {}",
                story::local(Some(notice.at), app),
                notice.kind,
                plain(&notice.message_id)
            )
        }));
        lines.extend(tasks.iter().map(|task| story::headline(task, app)));
        lines.extend(
            notifications
                .iter()
                .map(|sent| story::notification(sent, app)),
        );
        lines.join("\n")
    });
    Ok(Exit::Success)
}
