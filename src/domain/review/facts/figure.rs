//! One figure of a snapshot, with what vouches for it and whose it is.

use std::cmp::Ordering;

use pubverify_figures::FigureRow;
use rust_decimal::Decimal;
use serde_json::Value;

use crate::domain::message::{Message, message};

/// The part of a snapshot in which a figure stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SnapshotSection {
    Followers,
    Content,
    Growth,
    Publishing,
    Period,
    Articles,
    Agents,
    /// The days and the earlier readings that the figures were computed from.
    Inputs,
}

/// What vouches for a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Provenance {
    Confirmed,
    /// A back end's daily rows for a whole account.
    AccountWide,
    /// Imported counts of posts that no look could confirm.
    Unconfirmed,
}

/// How closely a figure of reads is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Certainty {
    Measured,
    About,
    AtLeast,
    /// An estimate that nothing bounds from above.
    AboutOrMore,
}

impl Certainty {
    /// By the `basis` and the bounds that stand beside the figure in `parent`.
    pub fn of(field: &str, parent: &Value) -> Self {
        let is_unbounded = parent.get("reads_high").is_some_and(Value::is_null);
        match field {
            "reads" if is_unbounded && parent["reads"] == parent["reads_low"] => Self::AtLeast,
            "reads" if is_unbounded => Self::AboutOrMore,
            "reads" | "reads_change_pct" if parent["basis"] == "estimated" => Self::About,
            _ => Self::Measured,
        }
    }

    pub fn qualify(self, value: String) -> Message {
        match self {
            Self::Measured => value.into(),
            Self::About => message!("citation-about", value),
            Self::AtLeast => message!("citation-at-least", value),
            Self::AboutOrMore => message!("report-about-or-more", value),
        }
    }
}

/// One post, or one article with all its copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PostFact<'a> {
    pub id: Option<&'a str>,
    pub title: Option<&'a str>,
}

/// Whose a figure is. With nothing set, it is a total over the whole snapshot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Holder<'a> {
    pub account: Option<&'a str>,
    pub agent: Option<&'a str>,
    pub post: Option<PostFact<'a>>,
}

#[derive(Debug)]
pub(crate) struct FigureFact<'a> {
    pub path: String,
    pub section: SnapshotSection,
    /// The last part of its path.
    pub field: &'static str,
    /// What it means. A count of days among the inputs has none.
    pub row: Option<FigureRow>,
    pub value: Option<Decimal>,
    pub basis: Provenance,
    pub certainty: Certainty,
    /// For a change in reads, from version 3 on: the `direction` beside it.
    pub(super) stated_direction: Option<&'a str>,
    pub holder: Holder<'a>,
}

impl FigureFact<'_> {
    /// Whether a report may cite it, and an envelope rest on it.
    pub fn is_confirmed(&self) -> bool {
        self.value.is_some()
            && self.basis != Provenance::Unconfirmed
            && self.section != SnapshotSection::Inputs
    }

    /// Whether it is a change whose sign may not be trusted.
    pub fn is_unclear(&self) -> bool {
        self.stated_direction == Some("unclear")
    }

    /// Which way a change went, if that is known.
    pub fn direction(&self) -> Option<Ordering> {
        match self.stated_direction {
            Some("up") => Some(Ordering::Greater),
            Some("down") => Some(Ordering::Less),
            Some(_) => None,
            None => Some(self.value?.cmp(&Decimal::ZERO)),
        }
    }

    /// The path of another field of the same section.
    pub fn beside(&self, field: &str) -> String {
        let parent = self.path.strip_suffix(self.field).unwrap_or_default();
        format!("{parent}{field}")
    }
}
