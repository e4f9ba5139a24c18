//! A version 1 snapshot as tables.

use serde_json::Value;

use super::{Cell, Document, Notes, Section, days_from};
use crate::domain::{
    error::Result,
    kpi::{self, Input, gather::own_words, input::PostCounts},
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

pub(crate) fn of_account(snapshot: &Value) -> Result<Document> {
    let input: Input = json::typed(&snapshot["inputs"])?;
    let notes = Notes::of(&kpi::remarks(snapshot));
    let period = match &input.window {
        Some(window) => {
            let dates = days_from(window.from, window.to);
            message!("snapshot-window", dates, timezone = window.timezone)
        }
        None => input.collected_at.as_str().into(),
    };
    let window_note = Some(notes.on("inputs.window")).filter(|note| !note.is_empty());
    let mut section = Section::new(Message::default());
    add_figures(snapshot, &notes, &mut section);
    add_posts(snapshot, &input, &mut section);
    add_left_out(&input, &mut section);
    let source = Message::clauses(input.source.split("; ").map(own_words));
    Ok(Document {
        title: message!("snapshot-title", account = input.account, period),
        opening: Vec::from_iter(window_note.map(|note| message!("snapshot-note", note))),
        sections: vec![section],
        closing: message!("snapshot-closing", source, sha256 = kpi::sha256(snapshot)),
    })
}

fn value_cell(value: &Value) -> Cell {
    match value.as_number() {
        Some(number) => Cell::integer(number.clone()),
        None => Cell::Text(message!("snapshot-not-confirmed")),
    }
}

fn add_figures(snapshot: &Value, notes: &Notes, section: &mut Section) {
    let sums = kpi::leaves(snapshot)
        .into_iter()
        .filter(|(path, _)| !path.contains('['));
    let rows = sums.filter_map(|(path, value)| {
        let label = kpi::label(&path)?;
        let name = message!(
            "snapshot-name",
            name = label.name,
            unit = label.unit.to_string()
        );
        let note = Cell::Text(notes.on(&path));
        Some(vec![
            Cell::Text(name),
            Cell::Code(path),
            value_cell(value),
            note,
        ])
    });
    let header = ["name", "figure", "value", "note"].map(column).into();
    section.table(Message::default(), header, rows.collect());
}

fn add_posts(snapshot: &Value, input: &Input, section: &mut Section) {
    let computed = snapshot["content"]["posts"]
        .as_array()
        .into_iter()
        .flatten();
    let row = |(figures, post): (&Value, &PostCounts)| {
        let cells = POST_FIGURES.map(|name| match figures.get(name) {
            Some(Value::Number(number)) => {
                Cell::count(number.clone(), post.readings.precision(name))
            }
            Some(value) => value_cell(value),
            None => Cell::Empty,
        });
        let title = Cell::text(post.title.as_ref().unwrap_or(&post.id));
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

fn add_left_out(input: &Input, section: &mut Section) {
    let rows = input.left_out.iter().flatten().map(|post| {
        vec![
            Cell::text(post.url.as_ref().unwrap_or(&post.id)),
            Cell::Text(post.status.message()),
            post.reason
                .as_deref()
                .map_or(Cell::Empty, |reason| Cell::Text(own_words(reason))),
        ]
    });
    let header = ["left_out", "status", "reason"].map(column).into();
    section.table(Message::default(), header, rows.collect());
}

fn column(name: &str) -> Message {
    message!("snapshot-column", name)
}
