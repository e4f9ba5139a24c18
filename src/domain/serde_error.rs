//! Errors on their way through serde, which keeps only text.

use std::{fmt, sync::LazyLock};

use regex::Regex;
use serde_json::json;

use super::{
    error::Error,
    message::{Message, Stored, message},
};

/// The error of a `#[serde(try_from)]` type. Its text is the stored message, which [`from_serde`] reads back.
#[derive(Debug)]
pub(crate) struct SerdeError(Message);

impl From<Message> for SerdeError {
    fn from(message: Message) -> Self {
        Self(message)
    }
}

impl From<Error> for SerdeError {
    fn from(error: Error) -> Self {
        Self(error.message().clone())
    }
}

impl fmt::Display for SerdeError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        json!(Stored(self.0.clone())).fmt(formatter)
    }
}

/// The complaints that serde itself makes, for which it has no type.
static COMPLAINT: LazyLock<Regex> = LazyLock::new(|| {
    let kinds = "unknown field|unknown variant|missing field|invalid type|invalid value";
    Regex::new(&format!(
        "(?s)^({kinds}):? (.*?)(?:, expected (?:one of )?(.*))?$"
    ))
    .expect("a fixed pattern")
});

/// The message in a deserializer's error, given without its position.
pub(crate) fn from_serde(text: &str) -> Message {
    if text.starts_with('{')
        && let Ok(own) = serde_json::from_str(text)
    {
        return own;
    }
    let Some(parts) = COMPLAINT.captures(text.trim()) else {
        return message!("value-unreadable", cause = text.trim());
    };
    let given = &parts[2];
    match (&parts[1], parts.get(3).map(|expected| expected.as_str())) {
        ("missing field", _) => message!("value-missing", given),
        ("unknown field", Some(expected)) => message!("value-unknown-key", given, expected),
        ("unknown variant", Some(expected)) => message!("value-unknown-choice", given, expected),
        (_, Some(expected)) => message!(
            "value-of-wrong-kind",
            given,
            expected,
            kind = kind_of(expected)
        ),
        _ => message!("value-unreadable", cause = text.trim()),
    }
}

/// What serde expected, in terms that do not need Rust.
fn kind_of(expected: &str) -> &'static str {
    match expected {
        "a string" => "text",
        "a boolean" => "boolean",
        "a sequence" => "list",
        "f64" | "i64" | "u16" | "u32" | "u64" | "usize" => "number",
        _ if expected.starts_with("a nonzero") => "positive",
        _ if expected == "a map" || expected.starts_with("struct ") => "table",
        _ => "other",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::message::Language;

    #[test]
    fn a_message_survives_the_trip_through_serde() {
        let sent = message!("not-an-id", text = "{x}");
        assert_eq!(
            from_serde(&SerdeError::from(sent.clone()).to_string()),
            sent
        );
    }

    #[test]
    fn a_wrong_kind_of_value_is_told_without_rusts_names() {
        let error = serde_json::from_value::<u32>(json!("7")).unwrap_err();
        let message = from_serde(&error.to_string());
        assert!(
            message
                .to_string()
                .ends_with("expected a number, with no quotes")
        );
        assert!(Language::Chinese.render(&message).contains("数字"));
    }
}
