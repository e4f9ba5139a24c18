//! JSON that every reader understands alike, since it is hashed and passed between programs.

use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeOwned, MapAccess, SeqAccess, Visitor},
};
use serde_json::{Map, Value};

use crate::domain::{
    error::{Error, Result},
    message::message,
    serde_error::{SerdeError, from_serde},
};

/// Refuses a key that stands twice, of which one program would read the first and another the last.
pub(crate) struct Unambiguous(pub Value);

impl<'de> Deserialize<'de> for Unambiguous {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue).map(Self)
    }
}

struct AnyValue;

macro_rules! visit_plain {
    ($($method:ident: $kind:ty),*) => {$(
        fn $method<E>(self, value: $kind) -> std::result::Result<Value, E> {
            Ok(value.into())
        }
    )*};
}

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("JSON")
    }

    visit_plain!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> std::result::Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> std::result::Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .map(|item| item.map(|Unambiguous(value)| value))
            .collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> std::result::Result<Value, A::Error> {
        let mut map = Map::new();
        while let Some((key, Unambiguous(value))) = entries.next_entry::<String, _>()? {
            if map.contains_key(&key) {
                let twice = message!("typed-key-twice", key);
                return Err(de::Error::custom(SerdeError::from(twice)));
            }
            map.insert(key, value);
        }
        Ok(map.into())
    }
}

pub(crate) fn parse(text: &str) -> Result<Value> {
    // A value takes far more memory than its few bytes. A report has about 110 for each post.
    const MOST_VALUES: usize = 4_000_000;
    if text.bytes().filter(|&byte| byte == b',').count() > MOST_VALUES {
        return Err(Error::new(message!(
            "typed-too-many-values",
            most = MOST_VALUES
        )));
    }
    let parsed = serde_json::from_str(text).map(|Unambiguous(value)| value);
    parsed.map_err(|error| {
        let text = error.to_string();
        let position = format!(" at line {} column {}", error.line(), error.column());
        let cause = text.strip_suffix(&position).unwrap_or(&text);
        let cause = if error.is_data() {
            from_serde(cause)
        } else {
            message!("typed-json-syntax", cause, is_cut = error.is_eof())
        };
        Error::new(message!(
            "typed-not-json",
            cause,
            line = error.line(),
            column = error.column()
        ))
    })
}

/// `value` as a `T`, or what is wrong with the field's path.
pub(crate) fn typed<T: DeserializeOwned>(value: &Value) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let path = error.path().to_string();
        let cause = error.inner().to_string();
        let missing = cause
            .strip_prefix("missing field `")
            .and_then(|rest| rest.strip_suffix('`'));
        match missing {
            Some(field) => {
                let path = format!("{path}.{field}");
                Error::new(message!("typed-field-missing")).at(path.trim_start_matches('.'))
            }
            None if path == "." => Error::new(from_serde(&cause)),
            None => Error::new(from_serde(&cause)).at(path),
        }
    })
}
