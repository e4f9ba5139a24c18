//! One cell, as the user sees it.

use std::{borrow::Cow, ops::Not};

use serde::{Deserialize, Serialize};

use crate::input::link::{escaped, holds_link};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Cell {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
    /// Where it leads, if it is a hyperlink. In HTML and Markdown it may hold several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<String>,
    /// Whether a spreadsheet held it as a number.
    #[serde(skip_serializing_if = "Not::not")]
    pub is_number: bool,
}

/// What people put in a cell that has no value.
const BLANKS: &[&str] = &[
    "", "-", "--", "—", "——", "–", "/", "n/a", "#n/a", "na", "null", "none", "nan", "无", "暂无",
];

const YES: &str = "yes y true 1 是 要 需要 ✓ √ ✅ dofollow indexable";
const NO: &str = "no n false 0 否 不 不要 不需要 × ✗ nofollow noindex";

impl Cell {
    pub fn text(text: &str) -> Self {
        let is_padding =
            |letter: char| letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}');
        let text = unguarded(text.trim_matches(is_padding));
        Self::from_formula(text).unwrap_or_else(|| Self {
            text: text.to_owned(),
            ..Self::default()
        })
    }

    /// An address that its file marks as one, so that all of it is the link.
    pub(super) fn address(address: &str) -> Self {
        Self::text(&escaped(address.trim()))
    }

    /// `=HYPERLINK("address", "text")`.
    pub(super) fn from_formula(formula: &str) -> Option<Self> {
        const FUNCTION: &str = "hyperlink(";
        let (function, arguments) = formula
            .trim_start_matches('=')
            .split_at_checked(FUNCTION.len())?;
        if !function.eq_ignore_ascii_case(FUNCTION) {
            return None;
        }
        let arguments = arguments.trim_start().strip_prefix('"')?;
        let mut quoted = arguments.split('"').step_by(2);
        let link = quoted.next()?;
        let parts: Vec<&str> = quoted.filter(|part| !part.is_empty()).collect();
        Some(Self {
            text: if parts.is_empty() {
                link.to_owned()
            } else {
                parts.join("\"")
            },
            links: vec![link.to_owned()],
            is_number: false,
        })
    }

    /// Its text, unless that says that there is none.
    pub fn value(&self) -> Option<&str> {
        let is_blank = BLANKS
            .iter()
            .any(|blank| blank.eq_ignore_ascii_case(&self.text));
        (!is_blank).then_some(&self.text)
    }

    /// `None` if it says neither.
    pub fn yes_or_no(&self) -> Option<bool> {
        let is_among = |words: &str| {
            words
                .split(' ')
                .any(|word| word.eq_ignore_ascii_case(&self.text))
        };
        (is_among(YES) || is_among(NO)).then(|| is_among(YES))
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.links.is_empty()
    }

    pub fn has_link(&self) -> bool {
        !self.links.is_empty() || holds_link(&self.text)
    }

    /// The links that it shows or, failing that, those that it hides: a copied cell can keep a stale one.
    pub fn addresses(&self) -> Vec<Cow<'_, str>> {
        if self.shows_link() {
            vec![self.text.as_str().into()]
        } else {
            self.hidden_addresses()
        }
    }

    pub fn hidden_addresses(&self) -> Vec<Cow<'_, str>> {
        self.links.iter().map(|link| escaped(link)).collect()
    }

    pub fn shows_link(&self) -> bool {
        match &self.links[..] {
            [] => holds_link(&self.text),
            [link] => {
                let is_abridged = self.text.ends_with("...") || self.text.ends_with('…');
                self.text.contains("://") && !is_abridged && !link.contains(' ')
            }
            _ => false,
        }
    }
}

/// Exports write `="…"` or a leading quote to keep Excel from reading a value.
fn unguarded(text: &str) -> &str {
    let in_formula = text
        .strip_prefix("=\"")
        .and_then(|rest| rest.strip_suffix('"'));
    let after_quote = text
        .strip_prefix('\'')
        .filter(|rest| rest.starts_with(['=', '+', '-', '@']));
    in_formula.or(after_quote).unwrap_or(text)
}
