//! The words for a snapshot's codes.

use pubverify_figures::{FigureRow, Note};
use serde::Serialize;

use crate::domain::message::{Message, message};

/// The name that a code has in JSON, by which a message chooses its text.
pub(crate) fn code(code: impl Serialize) -> String {
    let name = serde_json::to_value(code).unwrap_or_default();
    name.as_str().unwrap_or_default().into()
}

/// What people call a figure.
pub(crate) fn name(row: &FigureRow) -> Message {
    message!("figure-name", key = row.name())
}

/// Why a figure is null, or what qualifies it.
pub(crate) fn reason(note: &Note) -> Message {
    let (reason, count) = (code(note.reason), note.count.unwrap_or(0));
    message!("figure-note", reason, count)
}
