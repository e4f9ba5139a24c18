//! Collects counts, and makes snapshots of them.

use crate::domain::id::TaskId;
use crate::domain::team::Account;
use futures_util::future::join_all;
use jiff::civil::{Date, Time};
use pubverify_probes::{Counts, FollowerLook};
use serde::Serialize;
use serde_json::Value;

use super::App;
use crate::{
    domain::{
        error::{Error, Result, fault},
        kpi::{
            self,
            gather::{self, Reading, Window},
            import::{Imported, PostName},
        },
        task::{Task, TaskStatus, WatchRequest},
    },
    fetch::{Access, Visit},
    store::Filter,
};

/// Late enough to stand for the day's end, with room for cron's interval.
const READ_FOLLOWERS_AT: Time = Time::constant(23, 40, 0, 0);

#[derive(Default, Serialize)]
pub(crate) struct ImportReport {
    pub imported: usize,
    pub unchanged: usize,
    pub tasks_added: usize,
    /// The rows that were not stored, each with its cause.
    pub unplaced: Vec<String>,
}

impl App {
    pub async fn import(
        &self,
        account: &Account,
        rows: Vec<Result<Imported>>,
        add: bool,
    ) -> Result<ImportReport> {
        let mut report = ImportReport::default();
        let mut tasks = self
            .all_tasks(&Filter {
                accounts: Some(vec![account.name.clone()]),
                ..Filter::default()
            })
            .await?;
        tasks.retain(|task| task.status != TaskStatus::Cancelled);
        if add {
            let mut requests = Vec::new();
            for post in rows.iter().flatten().filter_map(|row| row.post.as_ref()) {
                if let Some(target) = &post.target
                    && self
                        .place(post, account, &tasks)
                        .await
                        .is_ok_and(|task| task.is_none())
                {
                    requests.push(WatchRequest {
                        account: Some(account.name.clone()),
                        title: post.title.clone(),
                        published_at: post.published_at,
                        ..WatchRequest::from(target)
                    });
                }
            }
            report.tasks_added = if requests.is_empty() {
                0
            } else {
                self.add(requests, |_, _| Ok(())).await?.len()
            };
        }
        let mut placed = Vec::new();
        for row in rows {
            let found = async {
                let Imported {
                    place,
                    post,
                    reading,
                } = row?;
                let Some(post) = post else {
                    return Ok::<_, Error>((None, reading));
                };
                let cure = if post.target.is_some() {
                    "give --add to make one"
                } else {
                    "add the post, or a column of links"
                };
                let task = self.place(&post, account, &tasks).await.and_then(|task| {
                    task.ok_or_else(|| fault!("no task of {} has “{}”; {cure}", account.name, post))
                });
                Ok((Some(task.map_err(|error| error.at(place))?), reading))
            };
            match found.await {
                Ok(reading) => placed.push(reading),
                Err(error) => report.unplaced.push(error.to_string()),
            }
        }
        let offered = placed.len();
        report.imported = self
            .store
            .add_readings(account.name.clone(), placed)
            .await?;
        Ok(ImportReport {
            unchanged: offered - report.imported,
            ..report
        })
    }

    /// The account's task for this post: by its link, else by its title.
    async fn place(
        &self,
        post: &PostName,
        account: &Account,
        tasks: &[Task],
    ) -> Result<Option<TaskId>> {
        let by_link = match &post.target {
            Some(target) => self.store.task_by_key(target.key()).await?,
            None => None,
        };
        match by_link.map(|task| (task.id, task.account)) {
            Some((id, Some(owner))) if owner == account.name => Ok(Some(id)),
            Some((id, Some(owner))) => Err(fault!(
                "its task {id} belongs to the account {owner}; import it there"
            )),
            Some((_, None)) => Ok(None),
            None => post.by_title(tasks),
        }
    }

    /// Computes the account's snapshot for these days, and keeps it by its hash.
    pub async fn snapshot(&self, account: &Account, from: Date, to: Date) -> Result<Value> {
        let zone = self.config.timezone.as_ref().ok_or_else(|| fault!("a snapshot must not depend on this machine's zone; put timezone = \"Asia/Shanghai\", or yours, at the top of the configuration"))?;
        let window = Window::new(from, to, zone, self.now())?;
        let (own, pasts) = self
            .store
            .account_past(account.name.clone(), window.start, window.end)
            .await?;
        let snapshot = kpi::compute(
            &serde_json::to_value(gather::input(account, own, &pasts, &window)).unwrap_or_default(),
        )?;
        self.store.keep_snapshot(&snapshot, self.now()).await?;
        Ok(snapshot)
    }

    /// Once a day. A runner that was down at the time makes up for it when it is back.
    pub async fn read_followers_when_due(&self) -> Result<()> {
        let read = |account| async move {
            let account: &Account = account;
            let name = format!("followers of {}", account.name);
            match self.due_daily(&name, READ_FOLLOWERS_AT).await? {
                Some(day) if self.store.reach(name, day.to_string(), None).await? => {
                    self.read_followers(account).await
                }
                _ => Ok(()),
            }
        };
        join_all(
            self.config
                .accounts
                .iter()
                .filter(|account| account.profile.is_some())
                .map(read),
        )
        .await
        .into_iter()
        .collect()
    }

    /// A wall leaves the count unknown, which is no error.
    pub async fn read_followers(&self, account: &Account) -> Result<()> {
        let Some(look) = account
            .profile
            .as_ref()
            .and_then(|profile| FollowerLook::new(&self.config.platforms.catalogue, profile))
        else {
            return Ok(());
        };
        let reply = Visit::new(&self.checker.network, Access::default())
            .get(look.request.clone(), &account.platform)
            .await;
        match self.checker.parse(move || look.read(reply)).await.flatten() {
            Ok(count) => {
                let mut counts = Counts::default();
                counts.followers = Some(count);
                let reading = Reading {
                    at: self.now(),
                    source: "public profile".into(),
                    counts,
                    undated_import: None,
                };
                self.store
                    .add_readings(account.name.clone(), vec![(None, reading)])
                    .await
                    .map(drop)
            }
            Err(obstacle) => {
                tracing::warn!(
                    "the followers of {} stay unknown: {}",
                    account.name,
                    crate::domain::words::plain(&obstacle.cause.to_string())
                );
                Ok(())
            }
        }
    }
}
