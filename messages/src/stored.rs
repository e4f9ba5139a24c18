//! A message as the store keeps it: its code and arguments, beside its English.
//!
//! Mark a stored field `#[serde(with = "stored")]`. Plain text is kept as a string, which is also
//! what every row of store 1 holds, so those rows read as they are.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{
    Argument, Message,
    message::{Form, Separator},
};

/// A message that serializes in its stored form.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Stored(#[serde(with = "self")] pub Message);

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a text, or a message with its code")]
enum MessageRecord {
    Integer(i64),
    Verbatim(String),
    Coded {
        #[serde(skip_serializing_if = "Option::is_none")]
        en: Option<String>,
        code: String,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        args: BTreeMap<String, MessageRecord>,
    },
    Joined {
        #[serde(skip_serializing_if = "Option::is_none")]
        en: Option<String>,
        join: Separator,
        parts: Vec<MessageRecord>,
    },
    Bilingual {
        en: String,
        zh: String,
    },
}

impl MessageRecord {
    /// The outermost message alone needs its `english`.
    fn new(message: &Message, english: Option<String>) -> Self {
        match &*message.form {
            Form::Verbatim(text) => Self::Verbatim(text.clone()),
            Form::Bilingual { english, chinese } => Self::Bilingual {
                en: english.clone(),
                zh: chinese.clone(),
            },
            Form::Joined { separator, parts } => Self::Joined {
                en: english,
                join: *separator,
                parts: parts.iter().map(|part| Self::new(part, None)).collect(),
            },
            Form::Coded { code, arguments } => Self::Coded {
                en: english,
                code: code.to_string(),
                args: arguments
                    .iter()
                    .map(|(name, argument)| (name.to_string(), Self::of_argument(argument)))
                    .collect(),
            },
        }
    }

    fn of_argument(argument: &Argument) -> Self {
        match argument {
            Argument::Integer(number) => Self::Integer(*number),
            Argument::Message(message) => Self::new(message, None),
        }
    }

    fn into_argument(self) -> Argument {
        match self {
            Self::Integer(number) => Argument::Integer(number),
            other => Argument::Message(other.into_message()),
        }
    }

    fn into_message(self) -> Message {
        let (form, english) = match self {
            Self::Integer(number) => return number.to_string().into(),
            Self::Verbatim(text) => return text.into(),
            Self::Bilingual { en, zh } => return Message::bilingual(en, Some(zh)),
            Self::Joined { en, join, parts } => {
                let parts = parts.into_iter().map(Self::into_message).collect();
                (
                    Form::Joined {
                        separator: join,
                        parts,
                    },
                    en,
                )
            }
            Self::Coded { en, code, args } => {
                let code = code.into();
                let arguments = args
                    .into_iter()
                    .map(|(name, value)| (name.into(), value.into_argument()))
                    .collect();
                (Form::Coded { code, arguments }, en)
            }
        };
        Message {
            form: Box::new(form),
            stored_english: english.map(Into::into),
        }
    }
}

/// Reads a plain string or the stored form.
impl<'de> Deserialize<'de> for Message {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        MessageRecord::deserialize(deserializer).map(MessageRecord::into_message)
    }
}

/// Writes the stored form.
pub fn serialize<S: Serializer>(message: &Message, serializer: S) -> Result<S::Ok, S::Error> {
    MessageRecord::new(message, Some(message.to_string())).serialize(serializer)
}

/// Reads a plain string or the stored form.
pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Message, D::Error> {
    Message::deserialize(deserializer)
}

/// For `#[serde(serialize_with = "stored::option")]`.
pub fn option<S: Serializer>(message: &Option<Message>, serializer: S) -> Result<S::Ok, S::Error> {
    message.clone().map(Stored).serialize(serializer)
}

/// For `#[serde(serialize_with = "stored::list")]`.
pub fn list<S: Serializer>(messages: &[Message], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(messages.iter().cloned().map(Stored))
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;
    use crate::{Language, message};

    #[test]
    fn a_message_comes_back_whole_with_its_english_beside_it() {
        let inner = Message::clauses([
            message!("count-reads", shown = "2", count = 2),
            Message::bilingual("in review", Some("审核中")),
        ]);
        let message = message!("at-place", place = "CSDN", message = inner);

        let record = json!(Stored(message.clone()));
        assert_eq!(record["en"], "CSDN: 2 reads; in review");

        let read: Message = from_value(record).unwrap();
        assert_eq!(read, message);
        assert_eq!(Language::Chinese.render(&read), "CSDN：阅读 2；审核中");
    }

    #[test]
    fn an_old_row_keeps_its_text() {
        let read: Message = from_value(json!("HTTP 404")).unwrap();
        assert_eq!(Language::Chinese.render(&read), "HTTP 404");
    }

    #[test]
    fn a_code_that_this_release_lacks_falls_back_on_its_english() {
        let record = json!({"en": "As it was said", "code": "retired", "args": {"count": 1}});
        let read: Message = from_value(record).unwrap();
        assert_eq!(Language::Chinese.render(&read), "As it was said");
    }
}
