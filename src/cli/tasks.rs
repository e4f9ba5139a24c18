//! The commands on tasks that exist.

use crate::domain::language::Translate;
use crate::domain::typed::Delay;
use std::path::{Path, PathBuf};

use super::{check::read_har, exit::Exit, filter::FilterArgs, output::Output, print, story};
use crate::{
    domain::{
        error::{Result, fault},
        task::Task,
        words,
    },
    fetch::har,
    service::{App, Service},
    sheet::{
        self, Destination, Kind,
        tasks::{Proof, day_sheet, task_sheet},
    },
    store::Filter,
};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// List tasks
    #[command(after_help = "Example:\n  pubverify list --status failed,lost --since 2027-01-01")]
    List(FilterArgs),
    /// Tell a task's story, with its notifications' receipts
    #[command(after_help = "Example:\n  pubverify show 12 --save-har evidence.har")]
    Show {
        /// Its id or its URL
        task: String,
        /// Write out the responses behind its status changes, for `check --replay`
        #[arg(long, value_name = "FILE")]
        save_har: Option<PathBuf>,
    },
    /// Look at a task's post now
    #[command(after_help = "Example:\n  pubverify look 12 --replay private-window.har")]
    Look {
        /// Its id or its URL
        task: String,
        /// Take this HAR from a private window as the look
        #[arg(long, value_name = "FILE")]
        replay: Option<PathBuf>,
    },
    /// Block while a task is pending, making its due looks
    #[command(after_help = "Example:\n  pubverify wait 12 --timeout 2h")]
    Wait {
        /// Its id or its URL
        task: String,
        /// Give up after this long, with exit code 3
        #[arg(long, value_name = "DURATION")]
        timeout: Option<Delay>,
    },
    /// Stop watching one task, or all that match
    #[command(after_help = "Example:\n  pubverify cancel --label client=acme")]
    Cancel {
        /// Its id or its URL
        task: Option<String>,
        #[command(flatten)]
        filter: FilterArgs,
    },
    /// Write tasks, with the days on which each was confirmed, to .xlsx, .csv or .jsonl
    #[command(after_help = "Example:\n  pubverify export proof.xlsx --label client=acme")]
    Export {
        /// The file to write
        file: PathBuf,
        #[command(flatten)]
        filter: FilterArgs,
    },
}

pub(super) async fn run(command: Command, service: &Service, output: Output) -> Result<Exit> {
    let app = &service.app;
    let task = match command {
        Command::List(filter) => {
            return list(
                &service.visible(filter.resolve(&app.config)?).await?,
                app,
                output,
            )
            .await;
        }
        Command::Show { task, save_har } => {
            return show(service.task(&task).await?, save_har.as_deref(), app, output).await;
        }
        Command::Cancel { task, filter } => {
            return Ok(cancelled(
                &service
                    .cancel(task.as_deref(), filter.resolve(&app.config)?)
                    .await?,
                output,
            ));
        }
        Command::Export { file, filter } => {
            return export(
                &file,
                &service.visible(filter.resolve(&app.config)?).await?,
                app,
                output,
            )
            .await;
        }
        Command::Look { task, replay } => {
            let har = replay
                .map(|path| read_har(&path, &app.config))
                .transpose()?;
            service.look(&task, har.as_ref()).await?
        }
        Command::Wait { task, timeout } => {
            let progress = |task: &Task| {
                output.note(&format!(
                    "task {}: {}; next look at {}",
                    task.id,
                    task.reason,
                    story::local(task.next_check_at, app)
                ))
            };
            app.wait(
                service.task(&task).await?,
                timeout.map(|Delay(length)| length.unsigned_abs()),
                progress,
            )
            .await?
        }
    };
    output.result(&task.view(), || story::headline(&task, app));
    Ok((&task).into())
}

async fn list(filter: &Filter, app: &App, output: Output) -> Result<Exit> {
    let tasks = app.all_tasks(filter).await?;
    let row = |task: &Task| {
        let state = task.state.map_or("-".into(), |state| state.to_string());
        let post = task
            .display_title()
            .map_or_else(|| task.url.clone(), |title| words::shortened(title, 40));
        vec![
            task.id.to_string(),
            app.config.language.t(task.standing()),
            app.config.language.t(state),
            task.platform.clone(),
            story::local(Some(task.published_at), app),
            post,
        ]
    };
    if output.json {
        tasks.iter().for_each(|task| output.json_line(&task.view()));
    } else if tasks.is_empty() {
        output.text(if *filter == Filter::default() {
            "No tasks yet. Add one: pubverify add URL"
        } else {
            "No task matches."
        });
    } else {
        output.text(&print::table(
            &["ID", "STATUS", "STATE", "PLATFORM", "PUBLISHED", "POST"],
            tasks.iter().map(row),
        ));
    }
    Ok(Exit::Success)
}

async fn show(task: Task, har_file: Option<&Path>, app: &App, output: Output) -> Result<Exit> {
    if let Some(path) = har_file {
        let evidence = app.store.evidence(task.id).await?;
        if evidence.is_empty() {
            return Err(fault!(
                "task {} has no saved responses: no look has changed its status in the last {} (keep_evidence)",
                task.id,
                words::span(app.config.keep_evidence)
            ));
        }
        Destination::reserve(path)?.save(har::joined(evidence).to_string().as_bytes())?;
    }
    let story = app.story(task).await?;
    output.result(&story.view(), || story::story(&story, app));
    Ok((&story.task).into())
}

fn cancelled(tasks: &[Task], output: Output) -> Exit {
    if output.json {
        tasks.iter().for_each(|task| output.json_line(&task.view()));
    }
    output.summary(&format!(
        "Cancelled {}.",
        words::counted(tasks.len(), "task")
    ));
    Exit::Success
}

async fn export(path: &Path, filter: &Filter, app: &App, output: Output) -> Result<Exit> {
    let (kind, file, zone) = (
        Kind::of(path)?,
        Destination::reserve(path)?,
        app.config.zone(),
    );
    let mut proofs = Vec::new();
    for tasks in app.all_tasks(filter).await?.chunks(500) {
        let looks = app
            .store
            .looks(tasks.iter().map(|task| task.id).collect())
            .await?;
        proofs.extend(
            tasks
                .iter()
                .zip(looks)
                .map(|(task, looks)| Proof::new(task.clone(), looks, zone)),
        );
    }
    file.save(&match kind {
        Kind::Csv => sheet::to_csv(&[task_sheet(&proofs, zone)])?,
        Kind::Xlsx => sheet::to_xlsx(&[task_sheet(&proofs, zone), day_sheet(&proofs, zone)])?,
        Kind::JsonLines => sheet::to_json_lines(proofs.iter().map(Proof::view)),
    })?;
    output.summary(&format!(
        "Wrote {} to {}.",
        words::counted(proofs.len(), "task"),
        path.display()
    ));
    Ok(Exit::Success)
}
