//! Reads accounts' lists: hourly where they are followed, and as the look of a task that has no link yet.

mod pages;
mod setup;

use std::time::Duration;

use futures_util::future::join_all;
use jiff::Timestamp;
use pubverify_probes::{AuthorList, ListedPost, Profile};
use tokio::time::timeout;

pub(crate) use self::setup::with_followed_accounts;
use super::{App, Stop};
use crate::{
    check::lists::{ListOptions, ListRead},
    domain::{
        error::{Error, Result},
        follow::shown_address,
        message::Message,
        task::Task,
        team::Account,
    },
    store::following::{Inquiries, ListReading},
};

/// A database that is away must not keep the process from ending.
const RELEASE_WITHIN: Duration = Duration::from_secs(2);

impl App {
    fn followed(&self) -> impl Iterator<Item = &Account> {
        self.config.accounts.iter().filter(|account| account.follow)
    }

    /// One that fails keeps no other from its turn. One that is stopped gives its turn back, since a runner is
    /// stopped at each change of the settings, and the list would else wait an hour.
    pub async fn read_lists_when_due(&self, stop: &Stop) -> Result<()> {
        let readings = self.followed().map(async |account| {
            let (profile, now) = (account.list(&self.config.platforms)?, self.now());
            let reading = async {
                if self.store.claim_list(profile.url.clone(), now).await? {
                    self.read_list(&account.name, &profile, false).await?;
                }
                Ok(())
            };
            tokio::select! {
                read = reading => read,
                () = stop.asked() => {
                    let release = self.store.release_list(profile.url.clone(), now);
                    timeout(RELEASE_WITHIN, release).await.unwrap_or(Ok(()))
                }
            }
        });
        join_all(readings).await.into_iter().collect()
    }

    /// The look at a task that has no link yet.
    pub(super) async fn read_list_for(&self, task: &Task) -> Result<()> {
        let name = task.account.as_deref().unwrap_or_default();
        let platforms = &self.config.platforms;
        let list_of = |account: &Account| account.list(platforms).ok();
        let renamed = || {
            self.config.accounts.iter().find_map(|account| {
                list_of(account).filter(|list| shown_address(account, &list.url) == task.url)
            })
        };
        let configured = self.config.account(name).and_then(list_of).or_else(renamed);
        // Its account may be gone, or have lost its profile.
        let profile = match configured {
            Some(profile) => profile,
            None => platforms
                .catalogue
                .profile(&self.subject(task)?.target.url)
                .map_err(Error::new)?,
        };
        self.read_list(name, &profile, task.browser).await
    }

    async fn read_list(&self, account: &str, profile: &Profile, browser: bool) -> Result<()> {
        let now = self.now();
        let awaited = self.store.awaited_tasks(account.into()).await?;
        let awaited = awaited.iter().filter(|task| task.is_awaited_at(now));
        let mut since = awaited.map(Task::awaited_since).min().unwrap_or(now);
        let is_followed = self.followed().any(|followed| followed.name == account);
        if is_followed {
            since = since.min(self.store.following(profile.url.clone()).await?.since(now));
        }
        self.hold_resting_hosts().await?;
        let read = self.fetch_list(account, profile, since, browser).await;
        if read
            .list
            .as_ref()
            .is_err_and(|obstacle| obstacle.is_unreachable)
        {
            self.check_network().await?;
        }
        let mut reading = ListReading {
            account: account.into(),
            address: profile.url.clone(),
            list: read.list,
            public_only: !read.was_private,
            pauses: read.pauses,
            now: self.now(),
            inquiries: Inquiries::default(),
        };
        if is_followed && reading.list.is_ok() {
            Box::pin(self.inquire(&mut reading)).await?;
        }
        self.store
            .commit_reading(reading, self.config.clone())
            .await
    }

    /// From the platform's API for owners, where the account has one, and else as the public sees it.
    async fn fetch_list(
        &self,
        account: &str,
        profile: &Profile,
        since: Timestamp,
        browser: bool,
    ) -> ListRead {
        let Some(own) = self.owners_list(account, since).await else {
            let options = ListOptions {
                since: Some(since),
                browser,
                public_only: false,
            };
            return self.checker.read_list(profile, options).await;
        };
        let list = own.map(|own| {
            let posts = own.posts.into_iter();
            let posts =
                posts.map(|post| ListedPost::new(post.target, post.title, Some(post.published_at)));
            AuthorList::latest(posts.collect(), own.is_whole)
        });
        ListRead {
            list,
            was_private: false,
            pauses: Vec::new(),
        }
    }

    /// For each followed account, why its last reading failed, and what may have been missed.
    pub(super) async fn list_troubles(&self) -> Result<Vec<Message>> {
        let mut troubles = Vec::new();
        for account in self.followed() {
            let following = self
                .store
                .following(account.list(&self.config.platforms)?.url)
                .await?;
            troubles.extend(following.troubles(&account.name, self.now()));
        }
        Ok(troubles)
    }
}
