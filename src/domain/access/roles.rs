//! Who may do what. The command line, the API, MCP and the dashboard all go by this one table.

use serde::Serialize;

use crate::domain::{
    display_as_json_name,
    error::Error,
    message::{Message, message},
    team::{Account, Role},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    Check,
    Watch,
    ReadTasks,
    /// Cancel or dismiss a task, skip one of its conditions, or supply a HAR as its look.
    OverruleTask,
    ReadFigures,
    Import,
    Propose,
    ReadReviews,
    Decide,
    ReadJobs,
    Work,
    ReadAudit,
    RecordDelivery,
    /// Run the scheduler, and manage channels, tokens and the database.
    Administer,
}

display_as_json_name!(Action);

/// Who is asking.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Caller {
    /// Whoever can open the database, and so could not be kept from anything.
    Local,
    /// An MCP client that did not say who it is.
    Guest,
    Agent {
        name: String,
        role: Role,
    },
}

impl Action {
    pub fn label(self) -> Message {
        action_label(&self.to_string())
    }

    fn roles(self) -> &'static [Role] {
        use Role::{Analyst, Collector, Director, Hook, Owner, Platform};
        match self {
            Self::Check
            | Self::Watch
            | Self::ReadTasks
            | Self::ReadReviews
            | Self::ReadJobs
            | Self::Work => &[Platform, Director, Owner],
            Self::ReadFigures => &[Platform, Director, Owner, Analyst],
            Self::Import => &[Owner, Collector],
            Self::Propose => &[Platform, Owner, Analyst],
            Self::Decide | Self::ReadAudit => &[Director, Owner],
            Self::OverruleTask | Self::Administer => &[Owner],
            Self::RecordDelivery => &[Hook],
        }
    }
}

impl Caller {
    pub fn may(&self, action: Action) -> bool {
        match self {
            Self::Local => true,
            Self::Guest => matches!(action, Action::Check | Action::Watch | Action::ReadTasks),
            Self::Agent { role, .. } => action.roles().contains(role),
        }
    }

    /// Why it may not.
    pub fn refusal(&self, action: Action) -> Error {
        let role = self
            .role()
            .map_or_else(|| message!("team-guest"), Role::label);
        let message = message!(
            "team-role-forbids",
            name = self.name(),
            role,
            action = action.label()
        );
        Error::new(message).refused()
    }

    pub fn role(&self) -> Option<Role> {
        match self {
            Self::Agent { role, .. } => Some(*role),
            Self::Local | Self::Guest => None,
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Local => "owner",
            Self::Guest => "guest",
            Self::Agent { name, .. } => name,
        }
    }

    pub fn agent(&self) -> Option<&str> {
        matches!(self, Self::Agent { .. }).then(|| self.name())
    }

    pub fn is_owner(&self) -> bool {
        self.may(Action::Administer)
    }

    /// Its name, if it is a platform agent, which sees only what is its own.
    pub fn confined_to(&self) -> Option<&str> {
        (self.role() == Some(Role::Platform)).then(|| self.name())
    }

    pub fn sees(&self, account: &Account) -> bool {
        self.confined_to()
            .is_none_or(|name| account.is_answered_for_by(name))
    }
}

/// For what a role allows, such as `decide`, and for what was done, such as `review.approve`.
pub(super) fn action_label(name: &str) -> Message {
    message!("audit-action", name, key = name.replace('.', "-"))
}
