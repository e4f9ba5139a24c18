//! `pubverify add`.

use super::{exit::Exit, output::Output, posts::Posts, story};
use crate::{
    domain::{
        error::Result,
        id::JobId,
        message::message,
        task::TaskStatus,
        typed::{Span, label},
    },
    service::{
        Service,
        watching::{Added, WatchOptions},
    },
};

/// For people. JSON has them all.
const MOST_SHOWN: usize = 20;

#[derive(clap::Args)]
pub(super) struct Add {
    #[command(flatten)]
    posts: Posts,
    /// The account that the posts belong to; with --title and no link, wait for that post on its list
    #[arg(long, value_name = "NAME")]
    account: Option<String>,
    /// The job that the posts were published for
    #[arg(long, value_name = "ID")]
    job: Option<JobId>,
    /// A label to filter by later; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = label)]
    label: Vec<(String, String)>,
    /// How long to keep watching [default: 30d]
    #[arg(long, value_name = "DURATION")]
    watch_for: Option<Span>,
}

pub(super) async fn run(args: Add, service: &Service, output: Output) -> Result<Exit> {
    let options = WatchOptions {
        account: args.account,
        job: args.job,
        labels: args.label.into_iter().collect(),
        watch_for: args.watch_for.map(|Span(length)| length),
    };
    if args.posts.is_title_only() {
        let asked = args.posts.asked(service.config())?;
        report(service.add_by_title(asked, options).await?, service, output);
        return Ok(Exit::Success);
    }
    let list = args
        .posts
        .read(&service.lists(), options.account.clone(), output)
        .await?;
    let mut exit = Exit::Success;
    let mut posts = Vec::new();
    for entry in list.entries {
        match entry.post {
            Ok(listed) => posts.push(listed),
            Err(error) => exit = output.error(&error),
        }
    }
    if !posts.is_empty() {
        report(service.add(posts, options).await?, service, output);
    }
    Ok(exit)
}

fn report(Added { tasks, notes }: Added, service: &Service, output: Output) {
    let shown = if output.json { tasks.len() } else { MOST_SHOWN };
    for task in tasks.iter().take(shown) {
        output.result(&task.view(), || {
            story::describe(task, service.config(), output)
        });
    }
    if tasks.len() > 1 {
        let pending = tasks
            .iter()
            .filter(|task| task.status == TaskStatus::Pending);
        output.summary(message!(
            "tasks-watching",
            count = tasks.len(),
            pending = pending.count()
        ));
    }
    for note in notes {
        output.note(note);
    }
}
