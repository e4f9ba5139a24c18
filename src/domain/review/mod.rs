//! The gates between agents, their roles and their jobs. Pure.

pub(crate) mod audit;
pub(crate) mod citation;
pub(crate) mod envelope;
mod facts;
pub(crate) mod job;
pub(crate) mod lint;
pub(crate) mod openclaw;
pub(crate) mod request;
pub(crate) mod roles;
pub(crate) mod watchdog;

use super::{message::Message, words};

/// The message, with each text from outside cut to `most` characters.
pub(crate) fn shortened(message: &Message, most: usize) -> Message {
    message.map_text(&|text| words::shortened(text, most))
}

/// For `#[serde(with)]`: programs read an id as a string.
mod id_as_text {
    use std::{fmt::Display, str::FromStr};

    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(id: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(id)
    }

    pub fn deserialize<'de, D, Id>(deserializer: D) -> Result<Id, D::Error>
    where
        D: Deserializer<'de>,
        Id: FromStr<Err: Display>,
    {
        String::deserialize(deserializer)?
            .parse()
            .map_err(D::Error::custom)
    }
}
