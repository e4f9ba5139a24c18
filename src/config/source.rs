//! A TOML file as it was typed. Errors name the line but never show it, since it may hold a secret.

use std::{collections::HashSet, path::Path};

use serde::de::DeserializeOwned;
use toml::Spanned;

use crate::domain::{
    error::{Error, Result},
    message::{Message, message},
    serde_error::from_serde,
};

/// What a Chinese keyboard or a word processor puts in place of TOML's own marks.
const LOOKALIKES: [char; 9] = ['“', '”', '‘', '’', '＝', '，', '【', '\u{3000}', '\u{a0}'];

pub(super) struct ConfigSource<'a> {
    pub text: &'a str,
    pub path: &'a Path,
}

pub(super) fn parse_toml<T: DeserializeOwned>(text: &str, path: &Path) -> Result<T> {
    toml::from_str(text).map_err(|error| ConfigSource { text, path }.explain(&error))
}

impl ConfigSource<'_> {
    /// The sections, once each has passed `check` and no two share a name.
    pub fn sections<T>(
        &self,
        sections: Vec<Spanned<T>>,
        name_of: fn(&T) -> &String,
        check: impl Fn(&T) -> Result<()>,
    ) -> Result<Vec<T>> {
        let mut names = HashSet::new();
        for section in &sections {
            let name = name_of(section.get_ref());
            let checked = if name.trim().is_empty() || !names.insert(name) {
                Err(Error::new(message!("config-name-empty-or-twice")))
            } else {
                check(section.get_ref())
            };
            checked.map_err(|error| error.at(self.place(section.span().start, name)))?;
        }
        Ok(sections.into_iter().map(Spanned::into_inner).collect())
    }

    fn explain(&self, error: &toml::de::Error) -> Error {
        let offset = error.span().map_or(0, |span| span.start);
        let line = self
            .text
            .lines()
            .nth(self.line_number(offset) - 1)
            .unwrap_or("");
        let hint = line
            .contains(LOOKALIKES)
            .then(|| message!("config-full-width-marks"));
        let parts = [from_serde(error.message())].into_iter().chain(hint);
        Error::new(Message::clauses(parts)).at(self.place(offset, key_of(line)))
    }

    fn place(&self, offset: usize, name: &str) -> Message {
        let line = self.line_number(offset);
        if name.is_empty() {
            message!("config-line", path = self.path, line)
        } else {
            message!("config-line-of", path = self.path, line, name)
        }
    }

    fn line_number(&self, offset: usize) -> usize {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        before.matches('\n').count() + 1
    }
}

/// Empty unless the line plainly starts with a key.
fn key_of(line: &str) -> &str {
    let key = line.split_once('=').map_or("", |(key, _)| key.trim());
    let is_plain = key
        .chars()
        .all(|letter| letter.is_alphanumeric() || "_.-".contains(letter));
    if is_plain { key } else { "" }
}
