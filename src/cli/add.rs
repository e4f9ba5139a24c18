//! `pubverify add`.

use serde_json::json;

use super::{exit::Exit, output::Output, posts::PostArgs, story};
use crate::{
    domain::{
        error::Result,
        id::JobId,
        message::message,
        task::{TaskStatus, amend::Effect},
        typed::label,
    },
    service::{
        Service,
        operations::Id,
        watching::{Added, WatchLength, WatchOptions},
    },
};

/// For people. JSON has them all.
const MOST_SHOWN: usize = 20;

#[derive(clap::Args)]
pub(super) struct Add {
    #[command(flatten)]
    posts: PostArgs,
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
    watch_for: Option<WatchLength>,
    /// Keep a screenshot at the first verification, at the closing look and at a loss; needs a browser
    #[arg(long)]
    screenshots: bool,
    /// Drop the terms that a task has and that are not given again here
    #[arg(long)]
    replace_terms: bool,
    /// Say what is new, unchanged, changed and doubled, and add nothing
    #[arg(long)]
    dry_run: bool,
}

pub(super) async fn run(args: Add, service: &Service, output: Output) -> Result<Exit> {
    let options = WatchOptions {
        post: args.posts.options(service.config())?,
        account: args.account,
        job: args.job.map(|job| Id::Number(job.0)),
        labels: args.label.into_iter().collect(),
        watch_for: args.watch_for,
        screenshots: args.screenshots,
        replace_terms: args.replace_terms,
        dry_run: args.dry_run,
        spares_corrections: false,
    };
    let sources = if args.posts.is_title_only() {
        Vec::new()
    } else {
        vec![args.posts.source()?]
    };
    let added = service.add(sources, options).await?;
    for note in &added.remarks {
        output.note(message!("list-note", note));
    }
    let mut exit = Exit::Success;
    for fault in &added.faults {
        exit = output.error(fault);
    }
    match added.posts[..] {
        [] => {}
        _ if args.dry_run => preview(&added, output),
        _ => report(&added, service, output),
    }
    added.warnings.iter().for_each(|line| output.note(line));
    Ok(exit)
}

fn preview(added: &Added, output: Output) {
    if output.json {
        for post in &added.posts {
            let id = (post.effect != Effect::New).then(|| post.task.id.to_string());
            output.json_line(&json!({"id": id, "url": post.task.url, "effect": post.effect, "changes": post.remarks}));
        }
        return;
    }
    output.tell(&added.tally());
    added.changes().iter().for_each(|line| output.tell(line));
    output.tell(&message!("add-dry-run"));
}

fn report(added: &Added, service: &Service, output: Output) {
    let count = added.posts.len();
    let shown = if output.json { count } else { MOST_SHOWN };
    for task in added.tasks().take(shown) {
        output.result(&task.view(), || {
            story::describe(task, service.config(), output)
        });
    }
    if count > 1 {
        let pending = added
            .tasks()
            .filter(|task| task.status == TaskStatus::Pending);
        output.summary(message!("tasks-watching", count, pending = pending.count()));
    }
    if added.doubled > 0 || (count > 1 && added.count(Effect::New) < count) {
        output.summary(added.tally());
    }
    added
        .changes()
        .into_iter()
        .for_each(|line| output.summary(line));
}
