//! Articles ranked across platforms, and the posts whose reads only an import vouches for.

use std::cmp::Reverse;

use super::{Bar, Block, Cell, Chart, Report, Section, Style, columns, count_cell, post_cell};
use crate::domain::{
    kpi::{
        gather::own_words,
        team::{
            Article, ArticleCopy,
            input::{Post, Stretch},
        },
    },
    message::{Message, message},
};

const BARS: usize = 5;

/// Those whose reads are known, the most read first.
pub(super) fn ranked<'a>(report: &Report<'a>) -> impl Iterator<Item = &'a Article> + use<'a> {
    report
        .snapshot
        .articles
        .iter()
        .filter(|article| article.reads.is_some())
}

/// A copy's platform with its reads, or with why it has none.
fn share(report: &Report<'_>, copy: &ArticleCopy) -> Message {
    let platform = (report.platform)(&copy.platform);
    let (reads, kind) = match (&copy.reads, &copy.unconfirmed_reads) {
        (Some(Some(reads)), _) => (
            reads.to_string().into(),
            if copy.imported { "imported" } else { "seen" },
        ),
        (_, Some(Some(reads))) => (reads.to_string().into(), "unconfirmed"),
        (Some(None), _) => (message!("report-unknown"), "seen"),
        (None, _) => (copy.status.message(), "seen"),
    };
    message!("report-copy", platform, reads, kind)
}

fn ranking_row(report: &Report<'_>, rank: usize, article: &Article) -> Vec<Cell> {
    let text = article.title.clone();
    let verified = article.copies.iter().find(|copy| copy.reads.is_some());
    vec![
        Cell::integer(rank),
        verified.map_or_else(
            || Cell::text(&text),
            |copy| Cell::Link {
                text: text.clone(),
                url: copy.url.clone(),
            },
        ),
        Cell::figure(&article.reads, Style::Plain),
        Cell::Text(Message::list(
            article.copies.iter().map(|copy| share(report, copy)),
        )),
    ]
}

/// `None` if no import speaks for the post's reads within the window.
fn imported_row(account: &str, post: &Post, stretch: &Stretch) -> Option<Vec<Cell>> {
    let earned = stretch.earned().ok();
    let total = stretch.end.as_ref().filter(|end| end.imported);
    let stated = stretch.stated.as_ref().map(|stated| &stated.reads);
    let origin = match &earned {
        Some(earned) if !earned.imported => None,
        _ => total.into_iter().chain(stated).max_by_key(|count| count.at),
    }?;
    let reads = earned.and_then(|earned| {
        Some(Cell::count(
            i64::try_from(earned.reads).ok()?,
            earned.precision,
        ))
    });
    Some(vec![
        post_cell(post),
        Cell::text(account),
        Cell::Text(post.status.message()),
        reads.unwrap_or(Cell::Unknown),
        total.map_or(Cell::Unknown, count_cell),
        Cell::text(origin.date.to_string()),
        Cell::Text(own_words(&origin.source)),
    ])
}

fn add_imported(report: &Report<'_>, section: &mut Section) {
    let mut posts = Vec::new();
    for (name, account, _) in report.accounts() {
        posts.extend(
            account
                .posts
                .iter()
                .filter_map(|post| Some((name, post, post.within.as_ref()?))),
        );
    }
    posts.sort_by_cached_key(|(_, _, stretch)| {
        Reverse(stretch.earned().ok().map(|earned| earned.reads))
    });
    let rows = Vec::from_iter(
        posts
            .into_iter()
            .filter_map(|(name, post, stretch)| imported_row(name, post, stretch)),
    );
    if !rows.is_empty() {
        section.push(Block::Text(message!("report-imported-posts")));
    }
    let header = columns(&[
        "article", "account", "status", "earned", "to_date", "read_on", "source",
    ]);
    section.table(message!("report-imported-tab"), header, rows);
}

pub(super) fn section(report: &Report<'_>) -> Section {
    let mut section = Section::new(message!("report-articles"));
    let best = ranked(report).next().and_then(|article| {
        let reads = article
            .reads
            .as_ref()
            .filter(|reads| reads.as_i64() > Some(0))?;
        Some(message!(
            "report-best-article",
            title = article.title,
            reads = reads.to_string()
        ))
    });
    section.push(Block::Lead(
        best.unwrap_or_else(|| message!("report-no-best-article")),
    ));
    let bars = Vec::from_iter(ranked(report).take(BARS).map(|article| Bar {
        label: article.title.as_str().into(),
        value: article.reads.clone(),
        previous: None,
        unconfirmed: false,
    }));
    if bars.len() > 1 {
        let title = message!("report-articles-chart");
        section.push(Block::Chart(Chart::Bars {
            title,
            compares: false,
            bars,
        }));
    }
    let rows = ranked(report)
        .zip(1..)
        .map(|(article, rank)| ranking_row(report, rank, article));
    let header = columns(&["rank", "article", "earned", "copies"]);
    section.table(message!("report-articles"), header, rows.collect());
    add_imported(report, &mut section);
    section
}
