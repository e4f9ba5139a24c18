//! What the store holds becomes a snapshot's input.
//!
//! Whose a post is and how it stood are taken as they were at the window's end, so that no agent can change a closed
//! window. From after that end come only readings, which bound its figures, and the owner's corrections.

mod activity;
mod followers;
mod imported;
mod past;
mod posts;

use jiff::Timestamp;
use pubverify_figures::input;
use pubverify_probes::{Count, Precision};

pub(crate) use self::{
    activity::{Activity, JobEvent, JobPast},
    followers::FollowerLog,
    imported::stated,
    past::{Past, PastLook, StatusChange},
    posts::{Readings, add_page_readings, join_articles, unwatched_post},
};
use crate::domain::{
    message::{Message, message},
    team::Account,
};

/// Whose work a snapshot covers.
pub(crate) struct Scope<'a> {
    pub accounts: Vec<&'a Account>,
    /// Also every agent, and the posts of no account.
    pub is_whole_team: bool,
}

impl Scope<'_> {
    fn has_agent(&self, name: &str) -> bool {
        let mut accounts = self.accounts.iter();
        self.is_whole_team || accounts.any(|account| account.is_answered_for_by(name))
    }

    /// Whether it covers a post of this account or, if that has none, this agent's work on the platform.
    fn has_post(&self, account: Option<&String>, agent: Option<&String>, platform: &str) -> bool {
        let has_it = |own: &&Account| match account {
            Some(name) => own.name == *name,
            None => agent.is_some() && own.agent.as_ref() == agent && own.platform == platform,
        };
        self.is_whole_team || self.accounts.iter().any(has_it)
    }
}

/// The source of followers that pubverify read by itself.
pub(crate) fn profile_source() -> Message {
    message!("source-profile")
}

fn precision(count: Count) -> input::ReadingPrecision {
    match count.precision {
        Precision::Exact => input::ReadingPrecision::Exact,
        Precision::AtLeast => input::ReadingPrecision::AtLeast,
        _ => input::ReadingPrecision::Rounded,
    }
}

fn reading(at: Timestamp, count: Count) -> input::ReadingInput {
    input::ReadingInput {
        at,
        value: count.value,
        precision: precision(count),
    }
}
