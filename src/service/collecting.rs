//! Runs the accounts' collectors when they are due, and tells of the accounts whose data has stopped coming.

use std::{sync::Arc, time::Duration};

use futures_util::future::join_all;
use jiff::Timestamp;
use pubverify_probes::Obstacle;

use super::{App, lists::Lists};
use crate::{
    domain::{
        error::{Error, Result},
        kpi::import::{
            Export,
            collector::{Collector, Setback},
            fit::Scrutiny,
            ledger::{Import, ImportOutcome, reminder},
        },
        message::{Message, message},
        team::Account,
        typed::Span,
        words,
    },
    input::collect::{
        program,
        zhihu::{self, OwnPost, OwnPosts},
    },
    store::imports::Submission,
};

const TIME_LIMIT: Duration = Duration::from_mins(2);
const ZHIHU_SOURCE: &str = "Zhihu API";

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        Self {
            cause: error.message().clone(),
            may_pass: true,
        }
    }
}

type Collected = std::result::Result<(), Setback>;

/// How a collector's import ended.
pub(super) fn collected(outcome: std::result::Result<&ImportOutcome, &Error>) -> Collected {
    let cause = outcome.map_or_else(|error| Some(error.message()), ImportOutcome::failure);
    cause.map_or(Ok(()), |cause| Err(Error::new(cause).into()))
}

impl App {
    fn collectors(&self) -> Vec<(&Account, Collector)> {
        let accounts = self.config.accounts.iter();
        let all =
            accounts.flat_map(|account| account.collectors().map(move |kind| (account, kind)));
        all.collect()
    }

    /// One that fails keeps no other from its turn.
    pub async fn collect_when_due(&self) -> Result<()> {
        let turns = self.collectors().into_iter();
        let turns = turns.map(|(account, collector)| self.collect_if_due(account, collector));
        join_all(Vec::from_iter(turns)).await.into_iter().collect()
    }

    async fn collect_if_due(&self, account: &Account, collector: Collector) -> Result<()> {
        let (name, zone) = (&account.name, self.config.zone().clone());
        let claim = self
            .store
            .claim_collection(name, collector, zone, self.now());
        if !claim.await? {
            return Ok(());
        }
        let collected = match collector {
            Collector::Program => self.collect_by_program(account).await,
            Collector::ZhihuApi => self.collect_from_zhihu(account).await,
            Collector::Agent => return Ok(()),
        };
        if let Err(setback) = &collected {
            let cause = words::plain(&setback.cause.to_string());
            tracing::warn!("the counts of {name} were not collected: {cause}");
        }
        self.store
            .end_collection(name.clone(), collector, collected.err(), self.now())
            .await
    }

    async fn collect_by_program(&self, account: &Account) -> Collected {
        let command = account.collect.as_deref().unwrap_or_default();
        let limit = account
            .collect_timeout
            .map(|Span(span)| span.unsigned_abs());
        let output = program::run(command, limit.unwrap_or(TIME_LIMIT), &self.config).await?;
        // Its arguments may hold a secret of its own.
        let name = command.first().map_or("", String::as_str);
        let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let lists = Lists::new(&self.checker);
        let export = lists.counts(name, Some(output), None).await?;
        self.keep_collected(account, export, name, Scrutiny::Full)
            .await
    }

    fn zhihu_client(&self, account: &Account) -> Result<zhihu::Client<'_>> {
        Ok(zhihu::Client {
            network: &self.checker.network,
            config: &self.config,
            secret: account.api_secret()?,
        })
    }

    async fn collect_from_zhihu(&self, account: &Account) -> Collected {
        let collected = self.zhihu_client(account)?.collect().await;
        let (export, setback) = collected.map_err(zhihu::ApiError::into_setback)?;
        // A total that falls is stored, so that the figures can see that it is none.
        if !export.rows.is_empty() {
            self.keep_collected(account, export, ZHIHU_SOURCE, Scrutiny::Origin)
                .await?;
        }
        setback.map_or(Ok(()), Err)
    }

    /// The account's posts back to `since`, or `None` if no API for owners stands for its list.
    pub(super) async fn owners_list(
        &self,
        account: &str,
        since: Timestamp,
    ) -> Option<std::result::Result<OwnPosts, Obstacle>> {
        let account = self
            .config
            .account(account)
            .filter(|account| account.is_listed_by_api())?;
        let list = self.list_from_zhihu(account, since).await;
        Some(list.map_err(|setback| Obstacle::new(setback.cause)))
    }

    /// A refusal that will not pass stops the hourly readings too, until a day's collection gets through.
    async fn list_from_zhihu(
        &self,
        account: &Account,
        since: Timestamp,
    ) -> std::result::Result<OwnPosts, Setback> {
        let (name, api) = (&account.name, Collector::ZhihuApi);
        if let Some(cause) = self.store.collecting(name, api).await?.refusal() {
            return Err(Error::new(cause).into());
        }
        let has_enough =
            |posts: &[OwnPost]| posts.last().is_some_and(|last| last.published_at < since);
        let list = self.zhihu_client(account)?.posts(has_enough).await;
        match list.map_err(zhihu::ApiError::into_setback) {
            Ok(list) if list.posts.is_empty() => {
                Err(Error::new(message!("zhihu-api-no-posts")).into())
            }
            Err(setback) if !setback.may_pass => {
                let noted =
                    self.store
                        .end_collection(name.clone(), api, Some(setback.clone()), self.now());
                noted.await?;
                Err(setback)
            }
            list => list,
        }
    }

    async fn keep_collected(
        &self,
        account: &Account,
        export: Export,
        source: &str,
        scrutiny: Scrutiny,
    ) -> Collected {
        let submission = Submission {
            export: Arc::new(export),
            account: account.clone(),
            import: Import {
                account: account.name.clone(),
                imported_at: self.now(),
                source: source.into(),
                by: "runner".into(),
                is_automatic: true,
                ..Import::default()
            },
            scrutiny,
            is_owners: false,
            public_only: !self.config.allow_private_addresses,
        };
        let outcome = self
            .store
            .commit_import(submission, self.config.clone())
            .await?;
        if let Some(cause) = outcome.unplaced.first() {
            let (count, cause) = (outcome.unplaced.len(), words::plain(&cause.to_string()));
            tracing::warn!("{count} collected rows were left out, such as {cause}");
        }
        collected(Ok(&outcome))
    }

    /// For each collector whose last try failed, why.
    pub(super) async fn collector_troubles(&self) -> Result<Vec<Message>> {
        let mut troubles = Vec::new();
        let agents = self
            .config
            .accounts
            .iter()
            .map(|account| (account, Collector::Agent));
        for (account, collector) in self.collectors().into_iter().chain(Vec::from_iter(agents)) {
            let collecting = self.store.collecting(&account.name, collector).await?;
            troubles.extend(collecting.trouble(&account.name, collector, self.now()));
        }
        Ok(troubles)
    }

    /// A line for each of these accounts that lives on hand-made imports and lacks them for the week before `end`.
    pub async fn missing_imports(
        &self,
        accounts: &[&Account],
        end: Timestamp,
    ) -> Result<Vec<Message>> {
        let mut lines = Vec::new();
        for account in accounts {
            let last = self.store.imports(Some(account.name.clone()), 1).await?;
            let platform = self.config.platforms.get(&account.platform).label();
            let zone = self.config.zone();
            lines.extend(reminder(account, platform, last.first(), end, zone));
        }
        Ok(lines)
    }
}
