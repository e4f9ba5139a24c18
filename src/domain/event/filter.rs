//! Which events a channel takes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Event, Kind};
use crate::domain::{
    message::{Message, message},
    serde_error::SerdeError,
};

const TYPES: &str = "
    post.added post.found post.cancelled post.verified post.failed post.lost post.unknown post.refused post.mismatch
    post.restricted post.slow_review post.changed post.no_reach
    job.started job.delegated job.unaccepted job.children_ended job.done job.incomplete job.failed job.overdue
    job.cancelled
    review.submitted review.blocked review.escalated review.rejected review.overdue nightly.failed
    host.down host.recovered list.down list.recovered network.down network.recovered platform.drift platform.recovered
    report.sent report.daily report.weekly summary.daily store.damaged";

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
        if is_kind || TYPES.split_whitespace().any(|name| pattern.covers(name)) {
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
    fn covers(&self, name: &str) -> bool {
        let halves = self.0.split_once('.').zip(name.split_once('.'));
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
}

impl EventFilter {
    pub fn of_kinds(kinds: &[Kind]) -> Self {
        Self {
            patterns: kinds.iter().copied().map(Into::into).collect(),
            labels: BTreeMap::new(),
        }
    }

    pub fn takes_type(&self, kind: Kind, name: &str) -> bool {
        self.patterns
            .iter()
            .any(|pattern| *pattern == kind.into() || pattern.covers(name))
    }

    pub fn takes(&self, event: &Event) -> bool {
        let labels = serde_json::from_value(event.task["labels"].clone()).unwrap_or_default();
        self.takes_type(event.kind, &event.name) && self.takes_labels(&labels)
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
