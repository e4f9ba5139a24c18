//! The log of who did what, and of what was refused.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::roles::{Action, action_label};
use crate::domain::{
    error::Error,
    message::{Message, Stored, message},
    phrase::shortened,
};

/// One line of the audit log.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub(crate) struct AuditEntry {
    pub id: String,
    #[schemars(with = "String")]
    pub at: Timestamp,
    pub actor: String,
    pub action: String,
    /// Such as `review 3` or `job 7`.
    pub subject: String,
    pub refused: bool,
    pub detail: Message,
}

impl AuditEntry {
    pub fn new(
        actor: &str,
        action: impl ToString,
        detail: impl Into<Message>,
        at: Timestamp,
    ) -> Self {
        Self {
            id: String::new(),
            at,
            actor: actor.into(),
            action: action.to_string(),
            subject: String::new(),
            refused: false,
            detail: shortened(&detail.into(), 1_000),
        }
    }

    pub fn refusal(actor: &str, action: Action, error: &Error, at: Timestamp) -> Self {
        Self {
            refused: true,
            ..Self::new(actor, action, error.message(), at)
        }
    }

    /// `kind` is `job`, `review`, `task` or `token`.
    pub fn about(self, kind: &str, id: impl std::fmt::Display) -> Self {
        Self {
            subject: format!("{kind} {id}"),
            ..self
        }
    }

    /// Its JSON, with its message beside the English.
    pub fn stored(&self) -> Value {
        let mut doc = json!(self);
        doc["detail"] = json!(Stored(self.detail.clone()));
        doc
    }

    pub fn action_label(&self) -> Message {
        action_label(&self.action)
    }

    pub fn subject_label(&self) -> Message {
        match self.subject.split_once(' ') {
            Some((kind, id)) => message!("audit-subject", kind, id),
            None => self.subject.as_str().into(),
        }
    }
}
