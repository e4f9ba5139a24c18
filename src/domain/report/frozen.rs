//! A snapshot of version 1 or 2 as tables.

use std::collections::HashMap;

use pubverify_figures::lookup;
use pubverify_probes::Precision;
use serde_json::Value;

use super::{Document, ReportBlock, ReportCell, ReportSection, Style, days_from};
use crate::domain::{
    error::Result,
    kpi::{
        self, Input, Remark,
        gather::profile_source,
        input::{PostCounts, Window},
        wording,
    },
    message::{Message, message},
    typed::json,
};

const POST_FIGURES: [&str; 7] = [
    "reads",
    "favorites",
    "likes",
    "comments",
    "shares",
    "favorite_rate_pct",
    "reads_gain",
];

pub(crate) fn of_frozen(snapshot: &Value) -> Result<Document> {
    let mut notes: HashMap<String, Vec<Message>> = HashMap::new();
    for Remark { path, reason } in kpi::remarks(snapshot) {
        notes.entry(path).or_default().push(reason);
    }
    let mut section = ReportSection::new(Message::default());
    let of_window = notes.get("inputs.window").into_iter().flatten();
    let of_window = of_window.map(|note| ReportBlock::Text(message!("snapshot-note", note)));
    section.blocks.extend(of_window);
    add_figures(snapshot, &notes, &mut section);

    let inputs = &snapshot["inputs"];
    let period = match json::typed::<Option<Window>>(&inputs["window"])? {
        Some(window) => {
            let dates = days_from(window.from, window.to);
            message!("snapshot-window", dates, timezone = window.timezone)
        }
        None => inputs["collected_at"].as_str().unwrap_or_default().into(),
    };
    let mut closing = Message::default();
    if !kpi::is_team(snapshot) {
        let input: Input = json::typed(inputs)?;
        add_posts(snapshot, &input, &mut section);
        add_left_out(&input, &mut section);
        let source = Message::clauses(input.source.split("; ").map(own_words));
        closing = message!("snapshot-closing", source);
    }
    let account = snapshot["account"].as_str().unwrap_or_default();
    Ok(Document {
        title: message!("snapshot-title", account, period),
        sections: vec![section],
        closing,
        sha256: kpi::sha256(snapshot),
    })
}

/// An input holds sources and reasons as plain text. Those that pubverify wrote have a Chinese too.
fn own_words(text: &str) -> Message {
    let pages = ["http", "browser", "har"].map(|road| message!("source-page", road));
    let others = [
        profile_source(),
        message!("source-none"),
        message!("left-out-another-author"),
        message!("left-out-no-author"),
        message!("left-out-more-favorites"),
    ];
    let mut all = pages.into_iter().chain(others);
    all.find(|own| own.to_string() == text)
        .unwrap_or_else(|| text.into())
}

fn value_cell(value: &Value, precision: Precision) -> ReportCell {
    let style = match precision {
        Precision::Exact => Style::Plain,
        Precision::AtLeast => Style::AtLeast,
        _ => Style::About,
    };
    match value.as_number() {
        Some(number) => ReportCell::Number(number.clone(), style),
        None => ReportCell::Text(message!("snapshot-not-confirmed")),
    }
}

fn add_figures(
    snapshot: &Value,
    notes: &HashMap<String, Vec<Message>>,
    section: &mut ReportSection,
) {
    let sums = kpi::leaves(snapshot)
        .into_iter()
        .filter(|(path, _)| !path.contains('['));
    let rows = sums.filter_map(|(path, value)| {
        let row = lookup(&path)?;
        let unit = wording::code(row.unit);
        let note = Message::clauses(notes.get(&path).into_iter().flatten());
        Some(vec![
            ReportCell::Text(message!("snapshot-name", name = wording::name(&row), unit)),
            ReportCell::Code(path),
            value_cell(value, Precision::Exact),
            ReportCell::Text(note),
        ])
    });
    let header = ["name", "figure", "value", "note"].map(column).into();
    section.table(Message::default(), header, rows.collect());
}

fn add_posts(snapshot: &Value, input: &Input, section: &mut ReportSection) {
    let computed = snapshot["content"]["posts"]
        .as_array()
        .into_iter()
        .flatten();
    let row = |(figures, post): (&Value, &PostCounts)| {
        let cells = POST_FIGURES.map(|name| match figures.get(name) {
            Some(value) => value_cell(value, post.readings.precision(name)),
            None => ReportCell::Empty,
        });
        let title = ReportCell::text(post.title.as_ref().unwrap_or(&post.id));
        [title].into_iter().chain(cells).collect()
    };
    let header = ["post"]
        .into_iter()
        .chain(POST_FIGURES)
        .map(column)
        .collect();
    section.table(
        Message::default(),
        header,
        computed.zip(&input.posts).map(row).collect(),
    );
}

fn add_left_out(input: &Input, section: &mut ReportSection) {
    let rows = input.left_out.iter().flatten().map(|post| {
        vec![
            ReportCell::text(post.url.as_ref().unwrap_or(&post.id)),
            ReportCell::Text(post.status.message()),
            post.reason.as_deref().map_or(ReportCell::Empty, |reason| {
                ReportCell::Text(own_words(reason))
            }),
        ]
    });
    let header = ["left_out", "status", "reason"].map(column).into();
    section.table(Message::default(), header, rows.collect());
}

fn column(name: &str) -> Message {
    message!("snapshot-column", name)
}
