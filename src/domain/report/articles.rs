//! Articles ranked across platforms.

use pubverify_figures::{Article, ArticleCopy, Basis, input::EndStatus};

use super::{
    Bar, Chart, ReportBlock, ReportCell, ReportSection, Style,
    context::{Report, columns},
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

fn row(report: &Report<'_>, rank: usize, article: &Article) -> Vec<ReportCell> {
    let text = article.title.clone();
    let linked = article.copies.iter().filter(|copy| copy.url.is_some());
    let linked = linked.min_by_key(|copy| copy.status != EndStatus::Verified);
    let optional = |figure: &Option<_>| match figure.clone() {
        Some(number) => ReportCell::Number(number, Style::Plain),
        None => ReportCell::Empty,
    };
    let shares = article.copies.iter().filter_map(|copy| share(report, copy));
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
    let bars = Vec::from_iter(ranked(report).take(BARS).map(|article| Bar {
        label: article.title.as_str().into(),
        value: article.reads.clone(),
        previous: None,
    }));
    if bars.len() > 1 {
        section.push(ReportBlock::Chart(Chart::Bars {
            title: message!("report-articles-chart"),
            compares: false,
            bars,
        }));
    }
    let shown = ranked(report).take(MOST_ROWS).zip(1..);
    let rows = shown.map(|(article, rank)| row(report, rank, article));
    let header = columns(&[
        "rank",
        "article",
        "earned",
        "first_hours",
        "usual",
        "copies",
    ]);
    section.table(message!("report-articles"), header, rows.collect());
    let has_start = |article: &Article| article.first_48h_reads.is_some();
    if ranked(report).take(MOST_ROWS).any(has_start) {
        section.notes([message!("report-first-hours-key")]);
    }
    let count = ranked(report).skip(MOST_ROWS).count();
    section.notes((count > 0).then(|| message!("report-more-articles", count)));
    section
}
