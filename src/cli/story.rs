//! Tasks for people: where one stands, why, and how it got there.

use super::{
    notify,
    output::{Output, QUIET},
    print::{self, badge, padded},
};
use crate::{
    config::Config,
    domain::{
        message::{Message, message},
        phrase,
        task::Task,
        terms,
        words::{plain, shortened},
    },
    service::tasks::Story,
};

const INDENT: &str = "\n   ";

/// Its status and name, and the reason below.
pub(super) fn brief(task: &Task, config: &Config, output: Output) -> String {
    let badge = badge(task.into(), &task.standing_label(), output);
    let id = output.say(&message!("tasks-id", id = task.id));
    let platform = output.say(&task.site(config.platforms.get(&task.platform)));
    let name = task
        .display_title()
        .map_or_else(|| task.url.clone(), |title| shortened(&plain(title), 80));
    format!(
        "{badge}  {id}  {platform}  {name}{INDENT}{}",
        output.say(&task.reason)
    )
}

/// The same, with its counts and its next look.
pub(super) fn describe(task: &Task, config: &Config, output: Output) -> String {
    let mut lines = vec![
        brief(task, config, output),
        output.say(&phrase::counts(&task.counts)),
    ];
    if let Some(imported) = &task.imported {
        lines.push(output.say(&imported.describe(config.zone())));
    }
    lines.extend(task.ending(config.zone()).map(|ending| output.say(&ending)));
    if let Some(next) = task.next_check_at {
        let next = output.say(&message!(
            "tasks-next-look",
            time = print::time(next, config)
        ));
        lines.push(format!("{QUIET}{next}{QUIET:#}"));
    }
    lines.retain(|line| !line.is_empty());
    lines.join(INDENT)
}

/// All that `show` prints.
pub(super) fn whole(story: &Story, config: &Config, output: Output) -> String {
    let mut sections = vec![
        details(&story.task, config, output),
        history(story, config, output),
    ];
    if !story.notifications.is_empty() {
        let mut lines = vec![output.say(&message!("tasks-notifications"))];
        for notification in &story.notifications {
            lines.push(notify::describe(notification, config, output).replace('\n', INDENT));
        }
        sections.push(lines.join(INDENT));
    }
    sections.join("\n\n")
}

fn details(task: &Task, config: &Config, output: Output) -> String {
    let account = task
        .account
        .iter()
        .map(|account| message!("tasks-account", account));
    let labels = task
        .labels
        .iter()
        .map(|(name, value)| format!("{name}={value}").into());
    let tags = output.say(&Message::dotted(account.chain(labels)));
    let mut lines = vec![
        describe(task, config, output),
        task.url.clone(),
        tags,
        output.say(&terms::describe(&task.terms)),
    ];
    for condition in &task.conditions {
        lines.push(print::condition(condition, output));
    }
    lines.retain(|line| !line.is_empty());
    lines.join(INDENT)
}

fn history(story: &Story, config: &Config, output: Output) -> String {
    let until = print::time(story.task.watch_until, config);
    let mut lines = vec![output.say(&message!("tasks-history", looks = story.looks.len(), until))];
    for step in story.timeline(config) {
        let time = print::time(step.at, config);
        let what = padded(&output.say(&step.what), 14);
        let detail = output.say(&step.detail.unwrap_or_default());
        lines.push(format!("{time}  {what}  {detail}").trim_end().into());
    }
    lines.join(INDENT)
}
