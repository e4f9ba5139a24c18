//! `pubverify add`.

use super::{exit::Exit, output::Output, posts::Posts, story};
use crate::domain::id::JobId;
use crate::domain::language::Translate;
use crate::domain::typed::Span;
use crate::domain::typed::label;
use crate::{
    domain::{
        error::Result,
        task::{TaskStatus, WatchRequest},
        words,
    },
    service::Service,
};

#[derive(clap::Args)]
pub(super) struct Add {
    #[command(flatten)]
    posts: Posts,
    /// The account that the posts belong to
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
    let app = &service.app;
    let note = |text: &str| output.note(&app.config.language.t(text));
    const MOST_SHOWN: usize = 20;
    let (mut requests, mut exit) = (Vec::new(), Exit::Success);
    for entry in args.posts.read(&app.checker, output).await?.entries {
        match entry.post {
            Ok(listed) => {
                listed
                    .subject
                    .target
                    .warning()
                    .into_iter()
                    .for_each(|warning| {
                        note(&format!(
                            "warning: {}: {warning}",
                            listed.subject.target.url
                        ))
                    });
                let mut request = WatchRequest::from(listed);
                request.account = request.account.or(args.account.clone());
                request.labels.extend(args.label.iter().cloned());
                requests.push(WatchRequest {
                    job: args.job,
                    watch_for: args.watch_for.map(|Span(length)| length),
                    ..request
                });
            }
            Err(error) => exit = output.error(&error),
        }
    }
    if requests.is_empty() {
        return Ok(exit);
    }
    let named: std::collections::BTreeSet<&String> = requests
        .iter()
        .filter_map(|request| request.account.as_ref())
        .collect();
    for name in named
        .into_iter()
        .filter(|name| app.config.account(name).is_none())
        .take(5)
    {
        note(&format!(
            "note: no [[account]] is named {name}, so its posts are watched for a limited time only"
        ));
    }
    let tasks = service.watch(requests).await?;
    for task in tasks
        .iter()
        .filter(|task| args.job.is_some() && task.job != args.job)
    {
        note(&format!(
            "warning: task {} serves another job, so it does not count for this one",
            task.id
        ));
    }
    for task in tasks
        .iter()
        .take(if output.json { usize::MAX } else { MOST_SHOWN })
    {
        output.result(&task.view(), || story::headline(task, app));
    }
    if tasks.len() > 1 {
        let pending = tasks
            .iter()
            .filter(|task| task.status == TaskStatus::Pending)
            .count();
        output.summary(&app.config.language.t(format!(
            "Watching {}: {pending} pending, not verified yet.",
            words::counted(tasks.len(), "post")
        )));
    }
    if !app.has_runner().await? {
        note(
            "warning: no runner has been at work lately, so nothing will be looked at; start `pubverify run`, or put `pubverify run --once` in cron",
        );
    }
    Ok(exit)
}
