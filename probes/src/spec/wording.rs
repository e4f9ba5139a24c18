//! A sentence in a platform's file, in one language or two.

use pubverify_messages::{Message, message};
use serde::{Deserialize, de::IgnoredAny};

use super::through_serde;

/// `says = "…"`, or `says.en = "…"` with `says.zh = "…"`.
///
/// A user's plain string replaces both languages of a built-in file, so the two never disagree.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "WordingField")]
pub struct Wording(Message);

#[derive(Deserialize)]
#[serde(untagged)]
enum WordingField {
    Plain(String),
    Table(Languages),
    Other(IgnoredAny),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Languages {
    en: Option<String>,
    zh: Option<String>,
}

impl TryFrom<WordingField> for Wording {
    type Error = String;

    fn try_from(written: WordingField) -> Result<Self, String> {
        Ok(Self(match written {
            WordingField::Plain(text) => text.into(),
            WordingField::Table(Languages { en: Some(en), zh }) => Message::bilingual(en, zh),
            WordingField::Table(Languages { en: None, zh }) => zh.unwrap_or_default().into(),
            WordingField::Other(_) => {
                return Err(through_serde(message!("probes-file-bad-wording")));
            }
        }))
    }
}

impl Wording {
    /// The sentence, which is empty if the file gave none.
    pub fn message(&self) -> &Message {
        &self.0
    }
}

impl From<Wording> for Message {
    fn from(wording: Wording) -> Self {
        wording.0
    }
}
