//! Posts whose account has been renamed or removed in the configuration.

use crate::{
    domain::{
        access::roles::Action,
        error::{Error, Result},
        message::{Message, message},
    },
    service::{App, Service},
};

/// The name as one word of a command.
fn quoted(name: &str) -> String {
    if name
        .chars()
        .all(|letter| letter.is_alphanumeric() || "-_.".contains(letter))
    {
        return name.into();
    }
    format!("'{}'", name.replace('\'', r"'\''"))
}

impl App {
    /// For a runner: sees to it that every account's posts have a next look, and says what differs.
    pub async fn resume_accounts(&self) -> Result<Vec<Message>> {
        self.store
            .wake_posts_of_accounts(self.config.clone(), self.now())
            .await?;
        self.account_differences().await
    }

    /// A sentence, with its cure, for each account that has posts and is no longer configured.
    pub async fn account_differences(&self) -> Result<Vec<Message>> {
        let former = self.store.former_accounts(self.config.clone()).await?;
        let describe = |(account, posts): (String, i64)| {
            message!(
                "tasks-former-account",
                account,
                posts,
                word = quoted(&account)
            )
        };
        Ok(former.into_iter().map(describe).collect())
    }
}

impl Service {
    /// Moves the tasks and counts of `old` to the configured account `new`, and gives how many tasks moved.
    pub async fn rename_account(&self, old: &str, new: &str) -> Result<usize> {
        let App { config, store, .. } = self.allow(Action::Administer).await?;
        config.named_account(new)?;
        if config.account(old).is_some() {
            return Err(Error::new(message!("tasks-rename-still-configured", old)));
        }
        let moved = store
            .rename_account(
                old.into(),
                new.into(),
                self.requester(),
                config.clone(),
                self.app.now(),
            )
            .await?;
        moved.ok_or_else(|| Error::new(message!("tasks-rename-unknown", old)).not_found())
    }
}
