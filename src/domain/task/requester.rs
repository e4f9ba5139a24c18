//! Who asks for a change to a task.

use serde::{Deserialize, Serialize};

/// Who asks for a change. A task keeps these, since its merge comes later and on their authority.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Requester {
    pub name: String,
    pub(super) reach: Privilege,
}

/// Which tasks a requester may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Privilege {
    /// All, in any way.
    Owner,
    /// All.
    Director,
    /// Those of its accounts, and those that it added with no account.
    Platform,
    /// Those that are no agent's.
    Guest,
}
