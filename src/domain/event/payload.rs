//! The task, job or article that an event is about, as it stood then.

use std::{collections::BTreeMap, ops::Deref};

use jiff::Timestamp;
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{DeserializeOwned, Error},
};
use serde_json::Value;

use crate::domain::id::{ArticleId, JobId, TaskId, id_as_text};

/// The JSON that programs get, with the fields that pubverify itself reads back.
///
/// The JSON is kept whole, since an event that an older release stored must go out as it was written.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Payload<Fields> {
    fields: Fields,
    json: Value,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct TaskFields {
    #[serde(with = "id_as_text")]
    pub id: TaskId,
    pub url: String,
    pub platform: String,
    pub labels: BTreeMap<String, String>,
    pub verified_at: Option<Timestamp>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct JobFields {
    #[serde(with = "id_as_text")]
    pub id: JobId,
    pub agent: String,
    pub expect: Vec<String>,
    pub finished_at: Option<Timestamp>,
    pub failed_for_posts: bool,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct ArticleFields {
    #[serde(with = "id_as_text")]
    pub id: ArticleId,
}

impl<Fields: DeserializeOwned> Payload<Fields> {
    /// `None` if `view` is not of what `Fields` describes.
    pub fn of(view: &impl Serialize) -> Option<Self> {
        Self::deserialize(serde_json::to_value(view).ok()?).ok()
    }
}

impl<Fields> Deref for Payload<Fields> {
    type Target = Fields;

    fn deref(&self) -> &Fields {
        &self.fields
    }
}

impl<Fields> Serialize for Payload<Fields> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(serializer)
    }
}

impl<'de, Fields: DeserializeOwned> Deserialize<'de> for Payload<Fields> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = Value::deserialize(deserializer)?;
        let fields = Fields::deserialize(&json).map_err(D::Error::custom)?;
        Ok(Self { fields, json })
    }
}
