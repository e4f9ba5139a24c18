//! The answer to one check, as programs read it.

mod judge;
mod record;
pub(crate) mod stored_conditions;

use jiff::Timestamp;
use pubverify_probes::{Counts, Listing, State};
use serde::{Deserialize, Serialize};

pub(crate) use self::{judge::judge, record::VerdictRecord};
use super::{
    display_as_json_name,
    message::{Message, message},
};

/// What one check concluded about one post.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[non_exhaustive]
pub struct Verdict {
    /// The version of this object's JSON form.
    pub schema_version: u32,
    /// The post's public address, without tracking parameters.
    pub url: String,
    /// The platform's name, or `web` for any other site.
    pub platform: String,
    /// The post's id, where its platform has ids and the link or the page gave it.
    pub post_id: Option<String>,
    /// When the look was made.
    #[schemars(with = "String")]
    pub checked_at: Timestamp,
    /// What the state means for whoever waits on the post.
    pub status: Status,
    /// What a logged-out reader finds.
    pub state: State,
    /// The title that the page shows.
    pub title: Option<String>,
    /// The author's name that the page shows.
    pub author: Option<String>,
    /// The publication time that the page shows.
    #[schemars(with = "Option<String>")]
    pub published_at: Option<Timestamp>,
    /// Why, in one sentence for people.
    pub reason: String,
    /// Each condition of the platform's terminal state.
    pub conditions: Vec<Condition>,
    /// The counts that the page shows.
    pub counts: Counts,
    /// The listings that were left out on request.
    pub skipped: Vec<Listing>,
    /// Whether it was seen through a logged-out browser, after plain requests were walled.
    #[serde(default)]
    pub browser: bool,
    /// Things to know that do not change the status.
    pub warnings: Vec<String>,
    #[serde(skip)]
    reason_source: Translatable<Message>,
    #[serde(skip)]
    warnings_source: Translatable<Vec<Message>>,
}

/// The message that an English field was made from. JSON leaves it out, and so comparisons do too.
#[derive(Clone, Debug, Default)]
struct Translatable<T>(Option<T>);

impl<T> PartialEq for Translatable<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Translatable<T> {}

/// What a check means for whoever waits on the post.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// Every condition passes.
    Verified,
    /// Not yet, and waiting may cure it.
    Pending,
    /// No, and waiting will not cure it.
    Failed,
    /// The look could not tell.
    Unknown,
}

impl Status {
    pub(crate) fn label(self) -> Message {
        message!("status-name", name = self.to_string())
    }
}

/// One condition, and the evidence for its outcome.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[non_exhaustive]
pub struct Condition {
    /// Which one.
    pub name: ConditionName,
    /// Whether it holds.
    pub outcome: Outcome,
    /// What was seen, or what stood in the way.
    pub evidence: String,
    #[serde(skip)]
    evidence_source: Translatable<Message>,
}

/// The conditions that a terminal state is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ConditionName {
    /// A logged-out reader gets the post.
    Reachable,
    /// It is not in review, rejected or taken down.
    Moderation,
    /// It has the given title.
    Title,
    /// It holds the given text.
    Text,
    /// The platform's search finds it.
    Search,
    /// Its author's timeline lists it.
    Profile,
    /// It holds the given words.
    Mention,
    /// It links to the given addresses.
    Link,
    /// Its page lets search engines index it.
    Indexable,
}

/// Yes, no, or not confirmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// It holds.
    Pass,
    /// It does not hold.
    Fail,
    /// The look could not settle it.
    Unknown,
}

display_as_json_name!(Status, ConditionName, Outcome);

impl ConditionName {
    pub(crate) fn of_listing(listing: Listing) -> Self {
        if listing == Listing::Profile {
            Self::Profile
        } else {
            Self::Search
        }
    }

    pub(crate) fn is_term(self) -> bool {
        matches!(self, Self::Mention | Self::Link | Self::Indexable)
    }

    pub(crate) fn label(self) -> Message {
        message!("check-condition-name", name = self.to_string())
    }
}

impl Condition {
    pub(crate) fn new(name: ConditionName, outcome: Outcome, evidence: Message) -> Self {
        Self {
            name,
            outcome,
            evidence: evidence.to_string(),
            evidence_source: Translatable(Some(evidence)),
        }
    }

    /// The listing that it is about, if it is about one.
    pub(crate) fn listing(&self) -> Option<Listing> {
        match self.name {
            ConditionName::Search => Some(Listing::Search),
            ConditionName::Profile => Some(Listing::Profile),
            _ => None,
        }
    }

    pub(crate) fn evidence_message(&self) -> Message {
        let source = self.evidence_source.0.clone();
        source.unwrap_or_else(|| Message::from(&self.evidence))
    }
}

impl Verdict {
    pub(crate) fn reason_message(&self) -> Message {
        let source = self.reason_source.0.clone();
        source.unwrap_or_else(|| Message::from(&self.reason))
    }

    pub(crate) fn warning_messages(&self) -> Vec<Message> {
        let source = self.warnings_source.0.clone();
        source.unwrap_or_else(|| self.warnings.iter().map(Message::from).collect())
    }

    pub(crate) fn outcome(&self, name: ConditionName) -> Option<Outcome> {
        self.conditions
            .iter()
            .find(|condition| condition.name == name)
            .map(|condition| condition.outcome)
    }

    pub(crate) fn has_term_with(&self, outcome: Outcome) -> bool {
        let mut conditions = self.conditions.iter();
        conditions.any(|condition| condition.name.is_term() && condition.outcome == outcome)
    }

    /// The outcome of its search or profile, where it needs one.
    pub(crate) fn listing(&self) -> Option<Outcome> {
        self.outcome(ConditionName::Search)
            .or(self.outcome(ConditionName::Profile))
    }
}
