//! Who may make which change to a task.

use serde::{Deserialize, Serialize};

use crate::domain::review::roles::{Action, Caller};

/// Who asks for a change. A task keeps these, since its merge comes later and on their authority.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Requester {
    pub name: String,
    reach: Reach,
}

/// Which tasks a requester may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Reach {
    /// All, in any way.
    Owner,
    /// All.
    Director,
    /// Those of its accounts, and those that it added with no account.
    Platform,
    /// Those that are no agent's.
    Guest,
}

impl From<&Caller> for Requester {
    fn from(caller: &Caller) -> Self {
        let reach = match caller {
            Caller::Guest => Reach::Guest,
            _ if caller.is_owner() => Reach::Owner,
            _ if caller.may(Action::Decide) => Reach::Director,
            _ => Reach::Platform,
        };
        Self {
            name: caller.name().into(),
            reach,
        }
    }
}
