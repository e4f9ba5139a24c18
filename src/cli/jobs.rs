//! `pubverify job`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{choice, exit::Exit, gates::read_json, notify, output::Output, print, story};
use crate::{
    config::Config,
    domain::{
        access::roles::Action,
        error::Result,
        event::Kind,
        id::JobId,
        job::{Brief, Job, JobStatus, JobStep},
        message::{Message, message},
        review::{self, openclaw},
        task::Task,
        typed::label,
    },
    service::{NewJob, Service, jobs::JobStory, operations::Id, tasks::PageRange},
};

#[derive(clap::Subcommand)]
pub(super) enum JobCommand {
    /// Register a piece of work, which the watchdog then covers
    #[command(
        after_help = "Example:\n  pubverify job start --name \"Publish the article\" --agent writer --expect csdn"
    )]
    Start {
        /// What is to be done
        #[arg(long)]
        name: String,
        /// Who does it; the default is the agent that asks
        #[arg(long)]
        agent: Option<String>,
        /// A time, or a length such as 2h; the default is 24h
        #[arg(long, value_name = "TIME")]
        due: Option<String>,
        /// A platform on which a post must be verified before the job is done
        #[arg(long, value_name = "PLATFORM", value_delimiter = ',')]
        expect: Vec<String>,
        /// The article's title, by which its posts are looked for on followed accounts
        #[arg(long, allow_hyphen_values = true)]
        title: Option<String>,
        #[command(flatten)]
        brief: BriefArgs,
        /// The job that this one is a part of
        #[arg(long, value_name = "ID")]
        parent: Option<JobId>,
    },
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
        #[command(flatten)]
        brief: BriefArgs,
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
    /// Call a job off, with its parts
    #[command(after_help = "Example:\n  pubverify job cancel 7")]
    Cancel {
        /// The job
        id: JobId,
    },
    /// For the agent runtime's hook: record a message that really reached the owner
    #[command(after_help = "Example:\n  pubverify job notified 7 --kind done --message-id om_42")]
    Notified {
        /// The job
        id: JobId,
        /// The default is the message that the job owes now
        #[arg(long, value_parser = choice::<Kind>())]
        kind: Option<Kind>,
        /// The id that the messaging service gave it
        #[arg(long, value_name = "ID", allow_hyphen_values = true)]
        message_id: String,
    },
    /// List jobs
    #[command(after_help = "Example:\n  pubverify job list --status open,accepted")]
    List {
        /// Only these statuses
        #[arg(long, value_delimiter = ',', value_parser = choice::<JobStatus>())]
        status: Vec<JobStatus>,
        /// Only this agent's
        #[arg(long)]
        agent: Option<String>,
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

#[derive(clap::Args)]
pub(super) struct BriefArgs {
    /// What its agent needs to know, in full
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    brief: Option<String>,
    /// A named value, or KEY=unknown; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = label)]
    field: Vec<(String, String)>,
    /// A field that it must have; may be repeated
    #[arg(long, value_name = "KEY", value_delimiter = ',')]
    needs: Vec<String>,
}

impl From<BriefArgs> for Brief {
    fn from(args: BriefArgs) -> Self {
        let fields = args
            .field
            .into_iter()
            .map(|(name, value)| (name, value.into()));
        Self {
            text: args.brief,
            fields: fields.collect(),
            needs: args.needs.into_iter().collect(),
        }
    }
}

pub(super) async fn run(command: JobCommand, service: &Service, output: Output) -> Result<Exit> {
    let job = match command {
        JobCommand::Start {
            name,
            agent,
            due,
            expect,
            title,
            brief,
            parent,
        } => {
            service
                .start_job(NewJob {
                    name,
                    agent,
                    due,
                    expect,
                    title,
                    brief: brief.into(),
                    parent: parent.map(|id| Id::Number(id.0)),
                })
                .await?
        }
        JobCommand::Accept { id } => service.step_job(id, JobStep::Accept).await?,
        JobCommand::Delegate { id, to, brief } => {
            let brief = brief.into();
            service
                .step_job(id, JobStep::Delegate { to, brief })
                .await?
        }
        JobCommand::Cancel { id } => service.step_job(id, JobStep::Cancel).await?,
        JobCommand::Finish { id, receipt } => {
            service.step_job(id, JobStep::Finish { receipt }).await?
        }
        JobCommand::Fail { id, reason } => {
            let reason = reason.into();
            service.step_job(id, JobStep::Fail { reason }).await?
        }
        JobCommand::Notified {
            id,
            kind,
            message_id,
        } => {
            service
                .step_job(id, JobStep::Notified { kind, message_id })
                .await?
        }
        JobCommand::Show { id } => return show(id, service, output).await,
        JobCommand::List { status, agent } => return list(agent, status, service, output).await,
        JobCommand::Import { file } => return import(&file, service, output).await,
    };
    output.result(&job.view(), || {
        indented(&summary(&job, service.config()), output)
    });
    Ok(Exit::Success)
}

fn summary(job: &Job, config: &Config) -> Vec<Message> {
    let mut lines = vec![message!(
        "job-headline",
        id = job.id,
        status = job.status.label(),
        agent = job.agent,
        name = job.name
    )];
    if job.status == JobStatus::Verifying {
        let platforms = job
            .expect
            .iter()
            .map(|name| config.platforms.get(name).label());
        lines.push(message!(
            "job-awaits-posts",
            platforms = Message::list(platforms)
        ));
    }
    lines.extend(job.reason.clone());
    if !job.has_ended() {
        lines.push(message!(
            "job-due-at",
            time = print::time(job.due_at, config)
        ));
    }
    lines
}

fn indented(lines: &[Message], output: Output) -> String {
    let lines: Vec<String> = lines.iter().map(|line| output.say(line)).collect();
    lines.join("\n   ")
}

async fn list(
    agent: Option<String>,
    statuses: Vec<JobStatus>,
    service: &Service,
    output: Output,
) -> Result<Exit> {
    let jobs = service.jobs(agent, statuses, PageRange::ALL).await?;
    if output.json {
        jobs.iter().for_each(|job| output.json_line(&job.view()));
        return Ok(Exit::Success);
    }
    let header = ["id", "status", "agent", "due", "name"].map(|name| message!("job-column", name));
    let row = |job: &Job| {
        vec![
            job.id.to_string(),
            output.say(&job.status.label()),
            job.agent.clone(),
            print::time(job.due_at, service.config()),
            output.say(&review::shortened(&job.name, 50)),
        ]
    };
    Ok(print::list(&jobs, &header, row, output))
}

async fn import(file: &Path, service: &Service, output: Output) -> Result<Exit> {
    service.allow(Action::Administer).await?;
    let runs = openclaw::runs(&read_json(file)?).map_err(|error| error.in_file(file))?;
    let imported = service.import_runs(runs).await?;
    let message = message!(
        "job-runs-imported",
        runs = imported.runs,
        changed = imported.changed
    );
    output.result(&imported, || output.say(&message));
    Ok(Exit::Success)
}

async fn show(id: JobId, service: &Service, output: Output) -> Result<Exit> {
    let story = service.job_story(id).await?;
    let mut whole = json!(story.job.view());
    whole["tasks"] = json!(story.tasks.iter().map(Task::view).collect::<Vec<_>>());
    whole["notifications"] = json!(story.notifications);
    output.result(&whole, || describe(&story, service.config(), output));
    Ok(Exit::Success)
}

fn describe(story: &JobStory, config: &Config, output: Output) -> String {
    let JobStory {
        job,
        tasks,
        notifications,
    } = story;
    let mut own = summary(job, config);
    own.extend(job.particulars());
    own.extend(
        job.receipt
            .iter()
            .map(|receipt| message!("job-receipt", receipt)),
    );
    let mut lines = vec![indented(&own, output)];
    for notice in &job.notified {
        let time = print::time(notice.at, config);
        lines.push(output.say(&message!(
            "job-notice",
            time,
            kind = notice.kind.to_string(),
            id = notice.message_id
        )));
    }
    lines.extend(
        tasks
            .iter()
            .map(|task| story::describe(task, config, output)),
    );
    lines.extend(
        notifications
            .iter()
            .map(|sent| notify::describe(sent, config, output)),
    );
    lines.join("\n")
}
