//! Which events a channel takes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Event, EventType, Kind};
use crate::domain::{
    message::{Message, message},
    serde_error::SerdeError,
};

/// A kind, a type, or a type with `*` for either of its halves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct EventPattern(String);

impl TryFrom<String> for EventPattern {
    type Error = SerdeError;

    /// A misspelt one would silence a channel.
    fn try_from(typed: String) -> Result<Self, SerdeError> {
        let pattern = Self(typed.trim().to_lowercase());
        let is_kind = Kind::ALL.into_iter().any(|kind| pattern == kind.into());
        if is_kind || EventType::ALL.iter().any(|name| pattern.covers(*name)) {
            return Ok(pattern);
        }
        let kinds = Message::list(Kind::ALL.map(|kind| kind.to_string()));
        Err(message!("notify-no-such-type", typed, kinds).into())
    }
}

impl From<Kind> for EventPattern {
    fn from(kind: Kind) -> Self {
        Self(kind.to_string())
    }
}

impl EventPattern {
    fn covers(&self, name: EventType) -> bool {
        let halves = self.0.split_once('.').zip(name.as_str().split_once('.'));
        self.0 == "*"
            || halves.is_some_and(|(wanted, given)| {
                ["*", given.0].contains(&wanted.0) && ["*", given.1].contains(&wanted.1)
            })
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct EventFilter {
    pub patterns: Vec<EventPattern>,
    /// With any, it takes only the events of tasks that have them all.
    pub labels: BTreeMap<String, String>,
    /// Whether it is a chat's that names no events, and so hears only what a person needs.
    #[serde(skip)]
    pub is_chat_default: bool,
}

impl EventFilter {
    pub fn of_kinds(kinds: &[Kind]) -> Self {
        Self {
            patterns: kinds.iter().copied().map(Into::into).collect(),
            labels: BTreeMap::new(),
            is_chat_default: false,
        }
    }

    pub fn takes_type(&self, name: EventType) -> bool {
        self.patterns
            .iter()
            .any(|pattern| *pattern == name.kind().into() || pattern.covers(name))
    }

    pub fn takes(&self, event: &Event) -> bool {
        let none = BTreeMap::new();
        let labels = event.task.as_ref().map_or(&none, |task| &task.labels);
        self.takes_type(event.name) && self.takes_labels(labels)
    }

    /// Whether it is narrowed by a label of this name, in any case.
    pub fn names_label(&self, name: &str) -> bool {
        let name = name.trim().to_lowercase();
        self.labels
            .keys()
            .any(|own| own.trim().to_lowercase() == name)
    }

    /// In any case.
    pub fn takes_labels(&self, labels: &BTreeMap<String, String>) -> bool {
        let folded = |(name, value): (&String, &String)| {
            (name.trim().to_lowercase(), value.trim().to_lowercase())
        };
        self.labels
            .iter()
            .map(folded)
            .all(|wanted| labels.iter().map(folded).any(|label| label == wanted))
    }
}
