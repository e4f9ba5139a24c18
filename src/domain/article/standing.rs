//! How one copy of an article stands.

use serde::{Deserialize, Serialize};

use crate::domain::{
    display_as_json_name,
    identity::Authorship,
    message::{Message, message},
    task::{Task, TaskStatus},
};

/// The best first: of several posts in one place, the one that stands best is the current copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Standing {
    Verified,
    Pending,
    /// It cannot be seen, but the owner's data lists it.
    OwnerListed,
    /// It cannot be seen, so it has neither failed nor succeeded.
    Unseen,
    /// Only a draft was handed in, and no post has come of it.
    Draft,
    Failed,
    Lost,
    AnotherAuthor,
    /// Nobody has handed it in, and there is still time.
    Expected,
    /// It never came.
    Missing,
}

display_as_json_name!(Standing);

impl Standing {
    pub fn of(task: &Task, authorship: Authorship) -> Self {
        let is_unseen = task.status == TaskStatus::Unknown || task.is_behind_lasting_wall;
        match task.status {
            TaskStatus::Cancelled => Self::Missing,
            _ if authorship == Authorship::Another => Self::AnotherAuthor,
            _ if task.held => Self::Pending,
            TaskStatus::Verified => Self::Verified,
            TaskStatus::Lost => Self::Lost,
            TaskStatus::Failed if task.is_draft && task.owner_listed_at.is_some() => {
                Self::OwnerListed
            }
            TaskStatus::Failed if task.is_draft => Self::Draft,
            TaskStatus::Failed => Self::Failed,
            _ if !is_unseen => Self::Pending,
            _ if task.owner_unlisted_at.is_some() => Self::Lost,
            _ if task.owner_listed_at.is_some() => Self::OwnerListed,
            _ => Self::Unseen,
        }
    }

    /// Whether the owner has something to put right.
    pub fn is_trouble(self) -> bool {
        matches!(
            self,
            Self::Draft | Self::Failed | Self::Lost | Self::AnotherAuthor | Self::Missing
        )
    }

    pub fn is_unseen(self) -> bool {
        matches!(self, Self::Unseen | Self::OwnerListed)
    }

    pub fn is_settled(self) -> bool {
        !matches!(self, Self::Pending | Self::Expected)
    }

    pub fn label(self) -> Message {
        message!("article-standing", name = self.to_string())
    }
}
