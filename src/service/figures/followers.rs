//! Reads accounts' followers from their public profiles.

use std::collections::BTreeMap;

use futures_util::future::join_all;
use jiff::civil::{Date, Time};
use pubverify_probes::{Count, Counts, FollowerLook};

use super::{App, Service};
use crate::{
    domain::{
        access::roles::Action,
        error::Result,
        kpi::{Reading, gather},
        team::Account,
        words,
    },
    fetch::{FetchOptions, Visit},
    store::figures::Followed,
};

/// Late enough to stand for the day's end, with room for cron's interval.
const READ_FOLLOWERS_AT: Time = Time::constant(23, 40, 0, 0);

pub(crate) struct FollowerHistory {
    pub account: Account,
    /// Each day's last count. A day on which it was not read is absent.
    pub by_day: BTreeMap<Date, Count>,
}

impl Service {
    /// The followers of the caller's accounts, over the `days` days that end today.
    pub async fn followers_by_day(&self, days: i64) -> Result<Vec<FollowerHistory>> {
        let app = self.allow(Action::ReadFigures).await?;
        let accounts = self.visible_accounts();
        let window = app.last_days(days)?;
        let first_day = window.from;
        let followed = app.store.followers(&accounts, window, app.config.clone());
        let histories = followed.await?.into_iter().zip(&accounts);
        let history = |((_, mut by_day), &account): (Followed, &&Account)| FollowerHistory {
            account: account.clone(),
            by_day: by_day.split_off(&first_day),
        };
        Ok(histories.map(history).collect())
    }
}

impl App {
    /// Once a day. A runner that was down at the time makes up for it when it is back.
    pub async fn read_followers_when_due(&self) -> Result<()> {
        let with_profiles = self
            .config
            .accounts
            .iter()
            .filter(|account| account.profile.is_some());
        let reads = with_profiles.map(|account| self.read_followers_if_due(account));
        join_all(reads).await.into_iter().collect()
    }

    async fn read_followers_if_due(&self, account: &Account) -> Result<()> {
        let name = format!("followers of {}", account.name);
        if let Some(day) = self.due_daily(&name, READ_FOLLOWERS_AT).await?
            && self.store.reach(name, day.to_string(), None).await?
        {
            self.read_followers(account).await?;
        }
        Ok(())
    }

    /// A wall leaves the count unknown, which is no error.
    pub async fn read_followers(&self, account: &Account) -> Result<()> {
        let catalogue = &self.config.platforms.catalogue;
        let Some(look) = account
            .profile
            .as_ref()
            .and_then(|profile| FollowerLook::new(catalogue, profile))
        else {
            return Ok(());
        };
        let mut visit = Visit::new(&self.checker.network, FetchOptions::default());
        let reply = visit.get(look.request.clone(), &account.platform).await;
        let mut counts = Counts::default();
        match self.checker.parse(move || look.read(reply)).await.flatten() {
            Ok(count) => counts.followers = Some(count),
            Err(obstacle) => {
                let cause = words::plain(&obstacle.cause.to_string());
                tracing::warn!("the followers of {} stay unknown: {cause}", account.name);
                return Ok(());
            }
        }
        let reading = Reading {
            at: self.now(),
            source: gather::profile_source().to_string(),
            counts,
            ..Reading::default()
        };
        self.store
            .add_profile_reading(&account.name, &reading)
            .await
    }
}
