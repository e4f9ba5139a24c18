//! Articles ranked across platforms.

use std::collections::HashMap;

use pubverify_figures::{Article, ArticleCopy, Basis, input::EndStatus};

use super::{
    Bar, Chart, ReportBlock, ReportCell, ReportSection, Style,
    context::{Report, columns, short_date},
};
use crate::domain::{
    kpi::wording::code,
    message::{Message, message},
};

const BARS: usize = 5;
/// The snapshot has the others.
const MOST_ROWS: usize = 200;

/// Those that earned reads, the most read first.
pub(super) fn ranked<'a>(report: &Report<'a>) -> impl Iterator<Item = &'a Article> + use<'a> {
    let has_earned = |article: &&Article| {
        let reads = article.reads.as_ref();
        reads.is_some_and(|reads| reads.as_u64() > Some(0))
    };
    report.snapshot.articles.iter().take_while(has_earned)
}

pub(super) fn reads(article: &Article) -> ReportCell {
    let style = match article.basis {
        Some(Basis::Estimated) => Style::About,
        _ => Style::Plain,
    };
    ReportCell::figure(&article.reads, style)
}

/// A copy's platform with its reads, or with what became of it.
fn share(report: &Report<'_>, copy: &ArticleCopy) -> Option<Message> {
    let reads = match (copy.status, &copy.reads) {
        (EndStatus::Failed, _) | (EndStatus::Lost, None) => {
            message!("status-name", name = code(copy.status))
        }
        (_, reads) => reads.as_ref()?.to_string().into(),
    };
    let platform = (report.platform)(&copy.platform);
    Some(message!("report-copy", platform, reads))
}

/// Whether it failed, and another copy has its place. The list of problems tells of it.
fn was_sent_again(copy: &ArticleCopy, article: &Article) -> bool {
    let has_failed = |copy: &ArticleCopy| copy.status == EndStatus::Failed;
    let replaces = |other: &ArticleCopy| {
        other.account == copy.account && other.platform == copy.platform && !has_failed(other)
    };
    has_failed(copy) && article.copies.iter().any(replaces)
}

/// The title of each. The issues of a column share theirs, and get the day on which they came out.
fn names(report: &Report<'_>, articles: &[&Article]) -> Vec<String> {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for article in articles {
        *uses.entry(&article.title).or_default() += 1;
    }
    let mut published = HashMap::new();
    for account in &report.snapshot.inputs.accounts {
        for post in account.posts.iter().filter(|post| !post.undated) {
            published.insert((&account.name, &post.id), post.published_at);
        }
    }
    let name = |article: &&Article| {
        let time = |copy: &ArticleCopy| *published.get(&(&copy.account, &copy.id))?;
        match article.copies.iter().filter_map(time).min() {
            Some(first) if uses[&*article.title] > 1 => {
                let day = short_date(report.zone.to_datetime(first).date());
                format!("{day} {}", article.title)
            }
            _ => article.title.clone(),
        }
    };
    articles.iter().map(name).collect()
}

fn row(report: &Report<'_>, rank: usize, article: &Article, text: String) -> Vec<ReportCell> {
    let linked = article.copies.iter().filter(|copy| copy.url.is_some());
    let linked = linked.min_by_key(|copy| copy.status != EndStatus::Verified);
    let optional = |figure: &Option<_>| match figure.clone() {
        Some(number) => ReportCell::Number(number, Style::Plain),
        None => ReportCell::Empty,
    };
    let current = (article.copies.iter()).filter(|copy| !was_sent_again(copy, article));
    let shares = current.filter_map(|copy| share(report, copy));
    vec![
        ReportCell::integer(rank),
        ReportCell::Link {
            text,
            url: linked.and_then(|copy| copy.url.clone()).unwrap_or_default(),
        },
        reads(article),
        optional(&article.first_48h_reads),
        optional(&article.usual_48h_reads),
        ReportCell::Text(Message::list(shares)),
    ]
}

pub(super) fn section(report: &Report<'_>) -> ReportSection {
    let mut section = ReportSection::new(message!("report-articles"));
    let shown = Vec::from_iter(ranked(report).take(MOST_ROWS));
    let names = names(report, &shown);
    let bars = Vec::from_iter(
        shown
            .iter()
            .zip(&names)
            .take(BARS)
            .map(|(article, name)| Bar {
                label: name.as_str().into(),
                value: article.reads.clone(),
                previous: None,
            }),
    );
    if bars.len() > 1 {
        section.push(ReportBlock::Chart(Chart::Bars {
            title: message!("report-articles-chart"),
            compares: false,
            bars,
        }));
    }
    let rows = (shown.iter().zip(names).zip(1..))
        .map(|((article, name), rank)| row(report, rank, article, name));
    let header = columns(&[
        "rank",
        "article",
        "earned",
        "first_hours",
        "usual",
        "copies",
    ]);
    section.table(message!("report-articles"), header, rows.collect());
    if shown
        .iter()
        .any(|article| article.first_48h_reads.is_some())
    {
        section.notes([message!("report-first-hours-key")]);
    }
    let count = ranked(report).skip(MOST_ROWS).count();
    section.notes((count > 0).then(|| message!("report-more-articles", count)));
    section
}
