//! Readings of counts, the inputs that are gathered from them, and the snapshots that were issued.

mod account;
mod activity;
mod filings;
mod goals;
mod past;
mod readings;
mod snapshots;

use std::{collections::BTreeMap, sync::Arc};

use jiff::{Timestamp, civil::Date};
use pubverify_figures::{
    Input, VERSION,
    input::{self, Problem},
};
use pubverify_probes::Count;

use self::account::Gatherer;
pub(crate) use self::snapshots::Packed;
pub(super) use self::{
    filings::{move_counts, note_filing, rename_account},
    goals::note_goals,
};
use super::{Store, articles::roster};
use crate::{
    config::Config,
    domain::{
        error::Result,
        kpi::{
            self, Window,
            gather::{self, Scope},
        },
        team::Account,
    },
};

/// A snapshot's input, and what a report says beside it.
pub(crate) struct Gathered {
    pub input: Input,
    /// What went wrong before the window, too late for the last report.
    pub untold: Vec<Problem>,
    /// The accounts on which another author's post could not be told from their own.
    pub unidentified: Vec<String>,
}

/// An account with its followers and no posts, and each day's last count of them.
pub(crate) type Followed = (input::AccountInput, BTreeMap<Date, Count>);

fn owned(accounts: &[&Account]) -> Vec<Account> {
    accounts.iter().copied().cloned().collect()
}

impl Store {
    async fn note_goals(&self, config: Arc<Config>) -> Result<()> {
        self.write(move |tx| note_goals(tx, &config)).await
    }

    /// All as it stood at one moment. The last report told what had gone wrong by `told_until`.
    pub async fn gather(
        &self,
        scope: &Scope<'_>,
        window: Window,
        told_until: Timestamp,
        config: Arc<Config>,
    ) -> Result<Gathered> {
        self.note_goals(config.clone()).await?;
        let (accounts, is_whole_team) = (owned(&scope.accounts), scope.is_whole_team);
        self.read_aside(move |tx| {
            let scope = Scope {
                accounts: accounts.iter().collect(),
                is_whole_team,
            };
            let roster = roster(tx, &config)?;
            let (agents, problems, unfiled) = activity::gather(tx, &scope, &roster, &window)?;
            let mut untold = Vec::new();
            if told_until < window.start {
                untold = activity::gather(tx, &scope, &roster, &window.lead_in(told_until))?.1;
            }
            let mut inputs = Vec::new();
            for account in &accounts {
                inputs.push(Gatherer::new(tx, account, &roster, &window)?.whole(tx)?);
            }
            gather::join_articles(&mut inputs, &window.zone);
            let names = accounts.iter().map(|account| account.name.clone());
            Ok(Gathered {
                input: Input {
                    schema_version: VERSION,
                    window: window.input(),
                    accounts: inputs,
                    agents,
                    problems,
                    unfiled,
                    benchmarks: config
                        .benchmarks
                        .iter()
                        .map(|each| benchmark(&each.0))
                        .collect(),
                },
                untold,
                unidentified: names.filter(|name| !roster.has_identity(name)).collect(),
            })
        })
        .await
    }

    /// It reads only a few posts of each account, so it is quick at any size.
    pub async fn followers(
        &self,
        accounts: &[&Account],
        window: Window,
        config: Arc<Config>,
    ) -> Result<Vec<Followed>> {
        self.note_goals(config.clone()).await?;
        let accounts = owned(accounts);
        self.read(move |tx| {
            let roster = roster(tx, &config)?;
            let followed = accounts.iter().map(|account| {
                let (input, log) = Gatherer::new(tx, account, &roster, &window)?.followers(tx)?;
                Ok((input, log.by_day(&window)))
            });
            followed.collect()
        })
        .await
    }
}

fn benchmark(given: &kpi::input::Benchmark) -> input::Benchmark {
    input::Benchmark {
        name: given.name.clone(),
        value: given.value.clone(),
        source: given.source.clone(),
        date: given.date.clone(),
    }
}
