//! A message, and how it becomes text.

use std::{borrow::Cow, fmt};

use fluent_bundle::FluentArgs;
use serde::{Deserialize, Serialize};

use crate::{Argument, Language, catalogue};

/// Something for a person to read. `Display` and JSON give its English.
#[derive(Clone, Debug, Default)]
pub struct Message {
    pub(crate) form: Box<Form>,
    /// The English that was stored with it, which outlives any change to the catalogue.
    pub(crate) stored_english: Option<Box<str>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Verbatim(String),
    Coded {
        code: Cow<'static, str>,
        /// In the order of their names.
        arguments: Vec<(Cow<'static, str>, Argument)>,
    },
    Joined {
        separator: Separator,
        parts: Vec<Message>,
    },
    Bilingual {
        english: String,
        chinese: String,
    },
}

impl Default for Form {
    fn default() -> Self {
        Self::Verbatim(String::new())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Separator {
    Comma,
    Semicolon,
    Dot,
    Line,
}

impl Separator {
    fn text(self, language: Language) -> &'static str {
        match (self, language) {
            (Self::Comma, Language::English) => ", ",
            (Self::Comma, Language::Chinese) => "、",
            (Self::Semicolon, Language::English) => "; ",
            (Self::Semicolon, Language::Chinese) => "；",
            (Self::Dot, _) => " · ",
            (Self::Line, _) => "\n",
        }
    }
}

impl Form {
    /// A copy, with `change` applied to each argument that is itself a message.
    fn map_arguments(&self, change: impl Fn(&Message) -> Message) -> Self {
        let mut form = self.clone();
        if let Self::Coded { arguments, .. } = &mut form {
            for (_, argument) in arguments {
                if let Argument::Message(message) = argument {
                    *message = change(message);
                }
            }
        }
        form
    }
}

impl Message {
    /// What [`message!`](crate::message) expands to.
    #[doc(hidden)]
    pub fn coded(code: &'static str, mut arguments: Vec<(&'static str, Argument)>) -> Self {
        arguments.sort_by_key(|(name, _)| *name);
        let arguments = arguments
            .into_iter()
            .map(|(name, value)| (name.into(), value));
        Self::of(Form::Coded {
            code: code.into(),
            arguments: arguments.collect(),
        })
    }

    /// Words that come with their own Chinese, as in a platform's file.
    pub fn bilingual(english: impl Into<String>, chinese: Option<impl Into<String>>) -> Self {
        let english = english.into();
        match chinese.map(Into::into) {
            Some(chinese) => Self::of(Form::Bilingual { english, chinese }),
            None => english.into(),
        }
    }

    /// The same message, with this as its English whatever the catalogue says.
    pub fn in_english(self, english: impl Into<Box<str>>) -> Self {
        Self {
            stored_english: Some(english.into()),
            ..self
        }
    }

    /// "a, b" or "甲、乙". Here and in the next three, empty parts are left out.
    pub fn list(parts: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::joined(Separator::Comma, parts)
    }

    /// "a; b" or "甲；乙".
    pub fn clauses(parts: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::joined(Separator::Semicolon, parts)
    }

    /// "a · b".
    pub fn dotted(parts: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::joined(Separator::Dot, parts)
    }

    /// One part a line.
    pub fn lines(parts: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::joined(Separator::Line, parts)
    }

    /// Whether it says nothing.
    pub fn is_empty(&self) -> bool {
        matches!(&*self.form, Form::Verbatim(text) if text.is_empty())
    }

    /// The same message, with `clean` applied to all text that is not the catalogue's own.
    pub fn map_text(&self, clean: &impl Fn(&str) -> String) -> Self {
        let form = match &*self.form {
            Form::Verbatim(text) => Form::Verbatim(clean(text)),
            Form::Bilingual { english, chinese } => Form::Bilingual {
                english: clean(english),
                chinese: clean(chinese),
            },
            Form::Joined { separator, parts } => Form::Joined {
                separator: *separator,
                parts: parts.iter().map(|part| part.map_text(clean)).collect(),
            },
            form @ Form::Coded { .. } => form.map_arguments(|message| message.map_text(clean)),
        };
        Self {
            form: Box::new(form),
            stored_english: self
                .stored_english
                .as_deref()
                .map(|text| clean(text).into()),
        }
    }

    /// The same message without the parts that have this code, wherever they are joined to others.
    pub fn without(&self, unwanted: &str) -> Self {
        let form = match &*self.form {
            Form::Coded { code, .. } if code == unwanted => return Self::default(),
            form @ Form::Coded { .. } => form.map_arguments(|message| message.without(unwanted)),
            Form::Joined { separator, parts } => {
                *Self::joined(*separator, parts.iter().map(|part| part.without(unwanted))).form
            }
            Form::Verbatim(_) | Form::Bilingual { .. } => return self.clone(),
        };
        if form == *self.form {
            self.clone()
        } else {
            Self::of(form)
        }
    }

    /// The message in its argument `name`, if it has such an argument.
    pub fn inner(&self, name: &str) -> Option<&Self> {
        let Form::Coded { arguments, .. } = &*self.form else {
            return None;
        };
        match arguments.iter().find(|(known, _)| *known == name)? {
            (_, Argument::Message(inner)) => Some(inner),
            _ => None,
        }
    }

    /// The parts of [`Self::lines`], or the lines of a plain text.
    pub fn to_lines(&self) -> Vec<Self> {
        match &*self.form {
            Form::Joined {
                separator: Separator::Line,
                parts,
            } => parts.clone(),
            Form::Verbatim(text) => text.lines().map(Self::from).collect(),
            _ => vec![self.clone()],
        }
    }

    pub(crate) fn of(form: Form) -> Self {
        Self {
            form: Box::new(form),
            stored_english: None,
        }
    }

    fn joined(separator: Separator, parts: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        let mut parts: Vec<Self> = parts.into_iter().map(Into::into).collect();
        parts.retain(|part| !part.is_empty());
        match parts.len() {
            0 | 1 => parts.pop().unwrap_or_default(),
            _ => Self::of(Form::Joined { separator, parts }),
        }
    }

    pub(crate) fn render(&self, language: Language) -> String {
        match (&self.stored_english, language) {
            (Some(english), Language::English) => english.to_string(),
            (Some(english), _) => self
                .translate(language)
                .unwrap_or_else(|| english.to_string()),
            // A test holds every code to both catalogues, so the last resort is never seen.
            (None, _) => self
                .translate(language)
                .unwrap_or_else(|| format!("{:?}", self.form)),
        }
    }

    /// `None` if the catalogue lacks any part of it.
    fn translate(&self, language: Language) -> Option<String> {
        match &*self.form {
            Form::Verbatim(text) => Some(text.clone()),
            Form::Bilingual { english, chinese } => Some(match language {
                Language::English => english.clone(),
                Language::Chinese => chinese.clone(),
            }),
            Form::Joined { separator, parts } => {
                let parts: Option<Vec<_>> =
                    parts.iter().map(|part| part.as_part(language)).collect();
                Some(parts?.join(separator.text(language)))
            }
            Form::Coded { code, arguments } => {
                let mut values = FluentArgs::new();
                for (name, argument) in arguments {
                    match argument {
                        Argument::Integer(number) => values.set(&**name, number),
                        Argument::Message(message) => {
                            values.set(&**name, message.as_part(language)?)
                        }
                    }
                }
                catalogue::format(language, code, &values)
            }
        }
    }

    fn as_part(&self, language: Language) -> Option<String> {
        match self.stored_english {
            Some(_) => Some(self.render(language)),
            None => self.translate(language),
        }
    }
}

/// A message that was stored and read back equals the one that was made.
impl PartialEq for Message {
    fn eq(&self, other: &Self) -> bool {
        self.form == other.form
    }
}

impl Eq for Message {}

/// Text that is shown as it is, in every language.
impl From<String> for Message {
    fn from(text: String) -> Self {
        Self::of(Form::Verbatim(text))
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Message {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<&Self> for Message {
    fn from(message: &Self) -> Self {
        message.clone()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.render(Language::English))
    }
}

impl Serialize for Message {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl schemars::JsonSchema for Message {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        String::schema_name()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        String::json_schema(generator)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::message;

    #[test]
    fn text_from_outside_is_never_translated() {
        let said = "git push failed: rejected; error: 3 comments { $place }";
        let message = message!("at-place", place = "search", message = said);
        assert_eq!(
            Language::Chinese.render(&message),
            format!("search：{said}")
        );
    }

    #[test]
    fn parts_follow_the_readers_language() {
        let parts = [
            message!("count-reads", count = 1, shown = "1"),
            "".into(),
            "x".into(),
        ];
        let message = Message::list(parts);
        assert_eq!(message.to_string(), "1 read, x");
        assert_eq!(Language::Chinese.render(&message), "阅读 1、x");
    }

    #[test]
    fn a_number_too_large_for_a_float_keeps_its_digits() {
        let message = message!("at-place", place = u64::MAX, message = i64::MAX);
        assert_eq!(
            message.to_string(),
            "18446744073709551615: 9223372036854775807"
        );
    }

    #[test]
    fn cleaning_reaches_text_at_any_depth() {
        let inner = Message::list(["a", "b"]);
        let message = message!("at-place", place = "c", message = inner);
        assert_eq!(message.map_text(&str::to_uppercase).to_string(), "C: A, B");
    }
}
