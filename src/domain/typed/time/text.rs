//! A time's text before it is read, and the error for one that cannot be.

use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use crate::domain::{error::Error, message::message, words::shortened};

static WEEKDAY: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"\(?(星期|周)[一二三四五六日天]\)?|^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?";
    Regex::new(pattern).expect("a fixed pattern")
});

/// In lower case and narrow letters, and without its weekday.
pub(super) fn folded(typed: &str) -> String {
    let narrow: String = typed
        .nfkc()
        .filter(|letter| !matches!(letter, '\u{200b}'..='\u{200f}' | '\u{feff}'))
        .collect();
    let lower = narrow
        .trim()
        .trim_start_matches('\'')
        .to_lowercase()
        .replace(['–', '‐', '−'], "-");
    WEEKDAY.replace(&lower, " ").trim().to_owned()
}

pub(super) fn unreadable(typed: &str) -> Error {
    Error::new(message!("typed-not-a-date", typed = shortened(typed, 80)))
}
