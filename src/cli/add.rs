//! `pubverify add`.

use serde_json::json;

use super::{exit::Exit, output::Output, posts::Posts, story};
use crate::{
    domain::{
        error::Result,
        id::JobId,
        message::message,
        task::{TaskStatus, amend::Effect},
        typed::{Span, label},
    },
    service::{
        Service,
        watching::{Added, WatchOptions, check_add_size},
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
        account: args.account,
        job: args.job,
        labels: args.label.into_iter().collect(),
        watch_for: args.watch_for.map(|Span(length)| length),
        screenshots: args.screenshots,
        replaces_terms: args.replace_terms,
        spares_corrections: false,
        dry_run: args.dry_run,
    };
    let tell = |added: Added| {
        if args.dry_run {
            preview(&added, output);
        } else {
            report(&added, service, output);
        }
        added.notes.iter().for_each(|note| output.note(note));
    };
    if args.posts.is_title_only() {
        let asked = args.posts.asked(service.config())?;
        tell(service.add_by_title(asked, options).await?);
        return Ok(Exit::Success);
    }
    let list = args
        .posts
        .read(&service.lists(), options.account.clone(), output)
        .await?;
    check_add_size(list.length())?;
    let mut exit = Exit::Success;
    let mut posts = list
        .entries
        .filter_map(|(_, post)| post.map_err(|error| exit = output.error(&error)).ok())
        .peekable();
    if posts.peek().is_some() {
        tell(service.add(posts, options).await?);
    }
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
