//! What the figures leave out, and why some are only estimates. Each doubt is said once, with all whom it concerns.

use indexmap::IndexMap;
use pubverify_figures::Reason;

use super::{ReportBlock, ReportSection, context::Report};
use crate::domain::{
    kpi::wording,
    message::{Message, message},
};

/// The figures that the report shows first, each with the topic that its doubts go under.
const TOPICS: [(&str, &str); 3] = [
    ("period.reads", "reads"),
    ("period.reads_change_pct", "change"),
    ("followers.period_gain", "followers"),
];

pub(super) fn section(report: &Report<'_>) -> ReportSection {
    let mut doubts: IndexMap<_, (Message, Vec<Message>)> = IndexMap::new();
    for (figure, topic) in TOPICS {
        for account in report.accounts() {
            let (period, followers) = (&account.figures.period, &account.figures.followers);
            // The answer says why a figure is missing, and its date says that it stops short.
            let is_shown = match topic {
                "followers" => followers.current.is_some(),
                _ => period.reads.is_some(),
            };
            let notes = report.notes(account, figure);
            for note in notes.filter(|note| is_shown && note.reason != Reason::NotReadToEnd) {
                let doubt = doubts.entry((topic, note.reason, note.count));
                let (_, accounts) = doubt.or_insert_with(|| (wording::reason(note), Vec::new()));
                accounts.push(report.name(account));
            }
        }
    }
    let said = doubts.into_iter().map(|((topic, ..), (doubt, accounts))| {
        message!(
            "report-doubt",
            accounts = Message::list(accounts),
            topic,
            doubt
        )
    });
    let ends_today = report.snapshot.inputs.window.ends_today;
    let mut lines = Vec::from_iter(ends_today.then(|| message!("report-ends-today")));
    lines.extend(said);

    let unidentified = &report.asides.unidentified;
    let accounts = report
        .accounts()
        .filter(|each| unidentified.contains(&each.input.name));
    let accounts = Message::list(accounts.map(|account| report.name(account)));
    if !accounts.is_empty() {
        lines.push(message!("report-unidentified", accounts));
    }
    let mut section = ReportSection::new(message!("report-doubts"));
    if !lines.is_empty() {
        section.push(ReportBlock::List(lines));
    }
    section
}
