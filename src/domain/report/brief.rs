//! The report in a few lines, for a chat on a phone. A channel cuts a long message at its end.

use super::{
    Report, articles, followers,
    problems::{self, Entry},
    reads, unknown,
};
use crate::domain::{
    kpi::team::input::Problem,
    message::{Message, message},
    words::shortened,
};

/// Of each kind of thing, so many are named.
const FEW: usize = 3;
const TITLE_LENGTH: usize = 18;

/// The first few lines, and a count of the others.
fn first_few(mut lines: Vec<Message>) -> Vec<Message> {
    if lines.len() > FEW + 1 {
        let count = lines.split_off(FEW).len();
        lines.push(message!("brief-more", count));
    }
    lines
        .into_iter()
        .map(|item| message!("brief-item", item))
        .collect()
}

/// A heading with its items, or nothing.
fn listed(heading: Message, items: Vec<Message>) -> Vec<Message> {
    if items.is_empty() {
        return items;
    }
    [heading].into_iter().chain(first_few(items)).collect()
}

fn problem_line(report: &Report<'_>, Entry { problem, count }: Entry<'_>) -> Message {
    let what = problems::describe(problem);
    if count > 1 {
        let agent = problem.agent.clone().unwrap_or_default();
        return Message::dotted([what, message!("brief-jobs", agent, count)]);
    }
    let platform = problem.platform.as_deref().map(report.platform);
    let title = problem.name.clone();
    let title = title.unwrap_or_else(|| shortened(&problem.title, TITLE_LENGTH).into());
    let is_earlier = problem.date < report.snapshot.input.window.from;
    let date = is_earlier.then(|| problem.date.to_string().into());
    Message::dotted([
        what,
        platform.unwrap_or_default(),
        title,
        date.unwrap_or_default(),
    ])
}

fn problem_lines(report: &Report<'_>, untold: &[Problem]) -> Vec<Message> {
    let all = Vec::from_iter(untold.iter().chain(&report.snapshot.input.problems));
    let summary = problems::summary(&all, !untold.is_empty());
    let entries = problems::entries(&all).into_iter();
    let lines = entries.map(|entry| problem_line(report, entry));
    [vec![summary], first_few(lines.collect())].concat()
}

fn follower_lines(report: &Report<'_>) -> Vec<Message> {
    if let Some(summary) = followers::summary(&report.snapshot.totals.followers) {
        return vec![message!("report-followers-line", summary)];
    }
    let known = report.accounts().filter_map(|(name, _, figures)| {
        Some(message!(
            "at-place",
            place = name,
            message = followers::summary(&figures.followers)?
        ))
    });
    listed(message!("brief-followers"), known.collect())
}

fn article_lines(report: &Report<'_>) -> Vec<Message> {
    let read = articles::ranked(report).filter_map(|article| {
        let reads = article
            .reads
            .as_ref()?
            .as_i64()
            .filter(|&reads| reads > 0)?;
        Some(message!(
            "brief-article",
            title = shortened(&article.title, TITLE_LENGTH),
            reads
        ))
    });
    listed(message!("brief-articles"), read.take(FEW).collect())
}

fn agent_lines(report: &Report<'_>) -> Vec<Message> {
    let mut agents = Vec::from_iter(&report.snapshot.agents);
    agents.retain(|(_, agent)| agent.claimed > 0 || agent.missed_reports > 0);
    agents.sort_by_key(|(_, agent)| std::cmp::Reverse(agent.failed));
    let lines = agents.into_iter().map(|(name, agent)| {
        message!(
            "brief-agent",
            name,
            claimed = agent.claimed,
            verified = agent.verified,
            failed = agent.failed,
            missed = agent.missed_reports,
        )
    });
    listed(message!("brief-agents"), lines.collect())
}

/// `untold` went wrong before the window, too late for the last report.
pub(crate) fn brief(report: &Report<'_>, untold: &[Problem]) -> Vec<Message> {
    let count = unknown::post_count(report);
    let is_open = report.snapshot.input.window.ends_today;
    let title = if is_open {
        message!("brief-so-far", title = report.title())
    } else {
        report.title()
    };
    let parts = [
        vec![title],
        problem_lines(report, untold),
        reads::lines(report),
        reads::main_caveats(report),
        follower_lines(report),
        article_lines(report),
        agent_lines(report),
        Vec::from_iter((count > 0).then(|| message!("brief-unknown", count))),
    ];
    parts.concat()
}
