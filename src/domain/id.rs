//! The numbers by which the store knows its records. Each kind has its own type, so none can stand for another.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{
    error::{Error, Result},
    message::{Argument, ToArgument, message},
    words,
};

/// A number as people type it, with or without a `#`.
pub(crate) fn parse_number(typed: &str) -> Result<i64> {
    let digits = typed.trim().trim_start_matches('#');
    digits
        .parse()
        .map_err(|_| Error::new(message!("not-an-id", text = words::shortened(typed, 40))))
}

macro_rules! ids {
    ($($name:ident),*) => {$(
        /// Stored as a number. Programs read it as a string.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        #[serde(transparent)]
        pub(crate) struct $name(pub i64);

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }

        impl From<i64> for $name {
            fn from(number: i64) -> Self {
                Self(number)
            }
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(typed: &str) -> Result<Self> {
                parse_number(typed).map(Self)
            }
        }

        impl ToArgument for $name {
            fn to_argument(&self) -> Argument {
                self.0.to_argument()
            }
        }
    )*};
}

ids!(TaskId, JobId, ReviewId, ArticleId);

/// For `#[serde(with)]`: programs read an id as a string.
pub(crate) mod id_as_text {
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

/// Like [`id_as_text`], for an id that may be null.
pub(crate) mod optional_id_as_text {
    use std::{fmt::Display, str::FromStr};

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    pub fn serialize<S: Serializer>(
        id: &Option<impl Display>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        id.as_ref().map(ToString::to_string).serialize(serializer)
    }

    pub fn deserialize<'de, D, Id>(deserializer: D) -> Result<Option<Id>, D::Error>
    where
        D: Deserializer<'de>,
        Id: FromStr<Err: Display>,
    {
        let text = Option::<String>::deserialize(deserializer)?;
        text.map(|text| text.parse().map_err(D::Error::custom))
            .transpose()
    }
}
