//! The commands on tasks that exist.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use super::{exit::Exit, filter::FilterArgs, output::Output, print, story};
use crate::{
    config::Config,
    domain::{
        error::{Error, Result},
        message::{Message, message},
        phrase,
        task::{Task, picture::LARGEST_PICTURE},
        typed::Delay,
        words,
    },
    service::{
        Service,
        checking::Har,
        lists::Destination,
        tasks::{Filter, TaskFile},
    },
};

#[derive(clap::Subcommand)]
pub(super) enum TaskCommand {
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
    /// Say that you have dealt with a task, or seen its post yourself; its status stays
    #[command(
        after_help = "Example:\n  pubverify dismiss 12 --note \"Seen in the app\" --attach phone.png"
    )]
    Dismiss {
        /// Its id or its URL
        task: String,
        /// What you did or saw, which the proof shows as your word
        #[arg(long, value_name = "TEXT")]
        note: Option<String>,
        /// Your own picture of the post, as PNG or JPEG
        #[arg(long, value_name = "PICTURE")]
        attach: Option<PathBuf>,
    },
    /// Write tasks, with the days on which each was confirmed, to .xlsx, .csv or .jsonl
    #[command(after_help = "Example:\n  pubverify export tasks.xlsx --label client=acme")]
    Export {
        /// The file to write
        file: PathBuf,
        #[command(flatten)]
        filter: FilterArgs,
    },
    /// Write proof for a client, day by day and with screenshots, to .html or .xlsx
    #[command(
        after_help = "Example:\n  pubverify proof acme.html --label client=acme --show campaign"
    )]
    Proof {
        /// The file to write
        file: PathBuf,
        /// The name of a label that the client may see; may be repeated [default: none]
        #[arg(long, value_name = "LABEL")]
        show: Vec<String>,
        #[command(flatten)]
        filter: FilterArgs,
    },
    /// Move a renamed account's posts and counts to its new name
    #[command(after_help = "Example:\n  pubverify rename-account zhihu zhihu-main")]
    RenameAccount {
        /// The name that it had
        old: String,
        /// The name that it has in the configuration now
        new: String,
    },
}

pub(super) async fn run(command: TaskCommand, service: &Service, output: Output) -> Result<Exit> {
    match command {
        TaskCommand::List(filter) => list(filter.resolve(service)?, service, output).await,
        TaskCommand::Show { task, save_har } => {
            show(&task, save_har.as_deref(), service, output).await
        }
        TaskCommand::Look { task, replay } => {
            let har = replay
                .map(|path| Har::read(&path, service.config()))
                .transpose()?;
            let task = service.look(&task, har.as_ref()).await?;
            Ok(report(&task, service.config(), output))
        }
        TaskCommand::Wait { task, timeout } => wait(&task, timeout, service, output).await,
        TaskCommand::Cancel { task, filter } => {
            let tasks = service
                .cancel(task.as_deref(), filter.resolve(service)?)
                .await?;
            if output.json {
                print_json(&tasks, output);
            }
            output.summary(message!("tasks-cancelled", count = tasks.len()));
            Ok(Exit::Success)
        }
        TaskCommand::Dismiss { task, note, attach } => {
            let picture = attach.as_deref().map(read_picture).transpose()?;
            let task = service.dismiss(&task, note.as_deref(), picture).await?;
            report(&task, service.config(), output);
            output.summary(message!("dismiss-done"));
            Ok(Exit::Success)
        }
        TaskCommand::Export { file, filter } => {
            let export = service.export(&file, filter.resolve(service)?);
            save(&file, export, output).await
        }
        TaskCommand::Proof { file, show, filter } => {
            let proof = service.proof(&file, filter.resolve(service)?, &show);
            save(&file, proof, output).await
        }
        TaskCommand::RenameAccount { old, new } => {
            let count = service.rename_account(&old, &new).await?;
            output.summary(message!("tasks-renamed", count, old, new));
            Ok(Exit::Success)
        }
    }
}

fn report(task: &Task, config: &Config, output: Output) -> Exit {
    output.result(&task.view(), || story::describe(task, config, output));
    task.into()
}

/// No further than it takes to know that the file is too large.
fn read_picture(path: &Path) -> Result<Vec<u8>> {
    let mut content = Vec::new();
    File::open(path)
        .and_then(|file| {
            file.take(LARGEST_PICTURE as u64 + 1)
                .read_to_end(&mut content)
        })
        .map_err(|error| Error::reading(path, error))?;
    Ok(content)
}

/// A file that cannot be written is refused before it is made.
async fn save(
    path: &Path,
    making: impl Future<Output = Result<TaskFile>>,
    output: Output,
) -> Result<Exit> {
    let destination = Destination::reserve(path)?;
    let file = making.await?;
    destination.save(file.content)?;
    output.summary(message!(
        "tasks-exported",
        count = file.count,
        path = path.to_owned()
    ));
    warn_of(&file.damaged, output);
    Ok(Exit::Success)
}

fn warn_of(damaged: &[Message], output: Output) {
    for damage in damaged {
        output.note(message!("tasks-left-out", damage));
    }
}

async fn list(filter: Filter, service: &Service, output: Output) -> Result<Exit> {
    let is_filtered = filter != Filter::default();
    let mut parts = service.all_tasks(filter).await?;
    let mut table = task_table(output);
    while let Some(tasks) = parts.next().await? {
        if output.json {
            print_json(&tasks, output);
        } else {
            let rows = tasks
                .iter()
                .map(|task| task_row(task, service.config(), output));
            output.text(&table.lines(rows));
        }
    }
    if parts.count == 0 && !output.json {
        output.tell(&if is_filtered || !parts.damaged.is_empty() {
            message!("tasks-none-match")
        } else {
            message!("tasks-none-yet")
        });
    }
    warn_of(&parts.damaged, output);
    Ok(Exit::Success)
}

fn print_json(tasks: &[Task], output: Output) {
    for task in tasks {
        output.json_line(&task.view());
    }
}

fn task_table(output: Output) -> print::TextTable {
    let header = [
        message!("tasks-column-id"),
        message!("tasks-column-status"),
        message!("tasks-column-state"),
        message!("tasks-column-platform"),
        message!("tasks-column-published"),
        message!("tasks-column-post"),
    ];
    print::TextTable::new(&header.map(|name| output.say(&name)))
}

fn task_row(task: &Task, config: &Config, output: Output) -> Vec<String> {
    let title = task
        .display_title()
        .map(|title| words::shortened(title, 40));
    let post = title.unwrap_or_else(|| task.url.clone());
    let post = Message::dotted([post.into(), task.ending(config.zone()).unwrap_or_default()]);
    vec![
        task.id.to_string(),
        output.say(&task.standing_label()),
        output.say(&task.state.map_or("-".into(), phrase::state)),
        output.say(&task.site(config.platforms.get(&task.platform))),
        print::time(task.published_at, config),
        output.say(&post),
    ]
}

async fn show(
    reference: &str,
    har_file: Option<&Path>,
    service: &Service,
    output: Output,
) -> Result<Exit> {
    if let Some(path) = har_file {
        let har = service.evidence(reference).await?;
        Destination::reserve(path)?.save(har.to_string().as_bytes())?;
    }
    let story = service.story(reference).await?;
    output.result(&story.view(), || {
        story::whole(&story, service.config(), output)
    });
    Ok((&story.task).into())
}

async fn wait(
    reference: &str,
    timeout: Option<Delay>,
    service: &Service,
    output: Output,
) -> Result<Exit> {
    let config = service.config();
    let progress = |task: &Task| {
        let time = task
            .next_check_at
            .map_or("-".into(), |next| print::time(next, config));
        output.note(message!(
            "tasks-waiting",
            id = task.id,
            reason = task.reason,
            time
        ));
    };
    let timeout = timeout.map(|Delay(length)| length.unsigned_abs());
    let task = service.wait(reference, timeout, progress).await?;
    Ok(report(&task, config, output))
}
