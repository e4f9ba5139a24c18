//! What is not known, and why.

use super::{Block, Cell, Report, Section, columns, count_cell, post_cell};
use crate::domain::{
    kpi::{
        self,
        gather::own_words,
        team::{
            Figures,
            input::{Account, Post},
        },
    },
    message::{Message, message},
};

/// Why the post's reads within the window are not known. `None` if they are, or if it is known to be gone.
fn why(post: &Post) -> Option<Message> {
    match &post.within {
        Some(stretch) => stretch.earned().err().map(|reason| reason()),
        None => post
            .status
            .is_open()
            .then(|| message!("report-post-open", status = post.status.to_string())),
    }
}

pub(super) fn post_count(report: &Report<'_>) -> usize {
    let posts = report.accounts().flat_map(|(_, account, _)| &account.posts);
    posts.filter_map(why).count()
}

/// One line for each of an account's main figures that is unknown.
fn of_account(
    report: &Report<'_>,
    name: &str,
    account: &Account,
    figures: &Figures,
) -> Vec<Message> {
    let followers = &figures.followers;
    let reads = &figures.period.verified;
    let has_imports = figures.period.unconfirmed.is_some() || figures.period.account_wide.is_some();
    let unknown = [
        ("period.reads", reads.reads.is_none() && !has_imports),
        (
            "period.previous_reads",
            reads.reads.is_some() && reads.previous_reads.is_none(),
        ),
        ("followers.current", followers.current.is_none()),
        (
            "followers.period_gain",
            followers.current.is_some() && followers.period_gain.is_none(),
        ),
    ];
    let paths = unknown.into_iter().filter(|(_, is_unknown)| *is_unknown);
    let mut lines = Vec::from_iter(paths.filter_map(|(path, _)| {
        let figure = kpi::label(path)?.name;
        let reason = report.notes.on(&format!("accounts.{name}.{path}"));
        Some(message!(
            "report-unknown-figure",
            account = name,
            figure,
            reason
        ))
    }));
    let count = account
        .posts
        .iter()
        .filter(|post| post.status.is_open())
        .count();
    if count > 0 {
        lines.push(message!("report-open-posts", account = name, count));
    }
    lines
}

fn rows(name: &str, account: &Account) -> Vec<Vec<Cell>> {
    let unread = account.posts.iter().filter_map(|post| {
        let last = post.last_read.as_ref();
        Some(vec![
            post_cell(post),
            Cell::text(name),
            Cell::Text(why(post)?),
            last.map_or(Cell::Empty, count_cell),
            last.map_or(Cell::Empty, |last| Cell::text(last.date.to_string())),
        ])
    });
    let left_out = account.counts.left_out.iter().flatten().filter_map(|post| {
        let url = post.url.clone()?;
        let reason = Cell::Text(own_words(post.reason.as_ref()?));
        let link = Cell::Link {
            text: url.clone(),
            url,
        };
        Some(vec![
            link,
            Cell::text(name),
            reason,
            Cell::Empty,
            Cell::Empty,
        ])
    });
    unread.chain(left_out).collect()
}

pub(super) fn section(report: &Report<'_>) -> Section {
    let mut section = Section::new(message!("report-not-known"));
    for (name, account, figures) in report.accounts() {
        section.blocks.extend(
            of_account(report, name, account, figures)
                .into_iter()
                .map(Block::Text),
        );
    }
    let rows = Vec::from_iter(
        report
            .accounts()
            .flat_map(|(name, account, _)| rows(name, account)),
    );
    if !rows.is_empty() {
        section.push(Block::Text(message!("report-uncounted-posts")));
    }
    let header = columns(&["article", "account", "reason", "last_count", "read_on"]);
    section.table(message!("report-uncounted-tab"), header, rows);
    if section.blocks.is_empty() {
        section.push(Block::Text(message!("report-all-known")));
    }
    section
}
