//! The columns that result sheets and exports share.

use pubverify_probes::{Counts, Precision};

use super::CellValue;
use crate::domain::{
    message::{Language, Message, message},
    words,
};

pub(super) const COUNT_COLUMNS: [&str; 7] = [
    "reads",
    "likes",
    "favorites",
    "comments",
    "shares",
    "followers",
    "approximate",
];

/// The cells under [`COUNT_COLUMNS`]. An unknown count stays empty.
pub(super) fn count_values(counts: &Counts) -> Vec<CellValue> {
    let mut values = Vec::new();
    let mut inexact = Vec::new();
    for (name, count) in counts.named() {
        values.push(count.map_or(CellValue::Empty, |count| {
            CellValue::Number(count.value as f64)
        }));
        if let Some(count) = count.filter(|count| count.precision != Precision::Exact) {
            inexact.push(format!("{name} {}", words::count(count)));
        }
    }
    values.push(CellValue::text(inexact.join(", ")));
    values
}

/// The headers of the verdict and the reason in the reader's language.
pub(super) fn reader_header(language: Language) -> Vec<String> {
    translated(
        language,
        [message!("sheet-verdict"), message!("sheet-reason")],
    )
}

/// The cells under [`reader_header`].
pub(super) fn reader_values(
    language: Language,
    verdict: Message,
    reason: Message,
) -> Vec<CellValue> {
    let texts = translated(language, [verdict, reason]);
    texts.into_iter().map(CellValue::Text).collect()
}

/// Nothing in English, which the other columns hold for people and programs alike.
fn translated(language: Language, messages: [Message; 2]) -> Vec<String> {
    if language == Language::English {
        return Vec::new();
    }
    messages
        .iter()
        .map(|message| language.render(message))
        .collect()
}
