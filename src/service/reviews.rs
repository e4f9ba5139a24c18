//! Snapshots and reviews, for one caller.

use crate::domain::id::ReviewId;
use crate::domain::team::Account;
use crate::domain::team::Role;
use crate::domain::typed::Written;
use crate::domain::typed::json;
use serde_json::Value;

use super::Service;
use crate::{
    domain::{
        error::{Result, fault},
        kpi::{self, Failure},
        review::{
            envelope::{self, Envelope},
            request::{Review, ReviewStatus},
            roles::Action,
        },
    },
    store::Page,
};

/// The review, or every reason for which there is none.
pub(crate) type Submitted = std::result::Result<Review, Vec<Failure>>;

impl Service {
    pub(super) fn own_account(&self, name: &str) -> Result<&Account> {
        if !self.caller.sees_account(name, &self.app.config) {
            return Err(fault!(
                "{} does not answer for the account {name}",
                self.caller.name()
            )
            .refused());
        }
        self.app.config.named_account(name)
    }

    pub async fn snapshot(&self, account: &str, from: &str, to: &str) -> Result<Value> {
        let day = |name: &str, typed: &str| {
            Written::parse(typed)
                .map(|written| written.date)
                .map_err(|error| error.at(name))
        };
        self.audited(Action::ReadFigures, async {
            self.app
                .snapshot(
                    self.own_account(account)?,
                    day("from", from)?,
                    day("to", to)?,
                )
                .await
        })
        .await
    }

    pub async fn kept_snapshot(&self, sha256: &str) -> Result<Value> {
        self.audited(Action::ReadFigures, async {
            let kept = self.app.store.snapshot(sha256.trim().to_lowercase()).await?;
            let snapshot = kept.ok_or_else(|| {
                fault!("this store issued no snapshot with that hash; make one with `pubverify kpi snapshot`")
                    .not_found()
            })?;
            if self.caller.confined_to().is_some() {
                self.own_account(snapshot["account"].as_str().unwrap_or(""))?;
            }
            Ok(snapshot)
        })
        .await
    }

    pub async fn submit(&self, given: Value) -> Result<Submitted> {
        let app = self.allow(Action::Propose).await?;
        let checked = given.clone();
        let mut failures = app
            .checker
            .parse(move || envelope::verify(&checked))
            .await
            .map_err(|obstacle| fault!("{}", obstacle.cause))?;
        let text = |value: &Value| value.as_str().unwrap_or("").to_owned();
        let (from, to, account) = (
            text(&given["from_agent"]),
            text(&given["to_agent"]),
            text(&given["snapshot"]["account"]),
        );
        if app
            .store
            .snapshot(kpi::sha256(&given["snapshot"]))
            .await?
            .is_none()
        {
            failures.push(Failure::new(
                "issued",
                "this store did not issue the snapshot; make it with `pubverify kpi snapshot`",
            ));
        }
        if app
            .config
            .account(&account)
            .and_then(|account| account.agent.as_ref())
            != Some(&from)
        {
            failures.push(Failure::new(
                "sender",
                format!("{from} does not answer for the account {account}"),
            ));
        } else if self.caller.agent().is_some_and(|name| name != from) {
            failures.push(Failure::new(
                "sender",
                format!(
                    "{} may not submit in the name of {from}",
                    self.caller.name()
                ),
            ));
        }
        if !app
            .config
            .agent(&to)
            .is_some_and(|agent| matches!(agent.role, Role::Director | Role::Owner))
        {
            failures.push(Failure::new(
                "receiver",
                format!("{to} is not a configured director or owner"),
            ));
        }
        if !failures.is_empty() {
            let causes: Vec<String> = failures
                .iter()
                .map(|failure| failure.message.to_string())
                .collect();
            let logged = self
                .refuse(
                    Action::Propose,
                    fault!("an envelope from {from}: {}", causes.join("; ")),
                )
                .await;
            return if logged.is_refusal() {
                Ok(Err(failures))
            } else {
                Err(logged)
            };
        }
        let review = app
            .store
            .submit_review(
                Review::new(json::typed::<Envelope>(&given)?, app.now()),
                kpi::sha256(&given),
            )
            .await?;
        app.deliver_now().await;
        Ok(Ok(review))
    }

    pub async fn decide(
        &self,
        id: ReviewId,
        decision: ReviewStatus,
        note: Option<String>,
    ) -> Result<Review> {
        let review = self
            .audited(
                Action::Decide,
                self.app.store.decide_review(
                    id,
                    decision,
                    note,
                    self.caller.clone(),
                    self.app.now(),
                ),
            )
            .await?;
        self.app.deliver_now().await;
        Ok(review)
    }

    pub async fn reviews(&self, statuses: Vec<ReviewStatus>, page: Page) -> Result<Vec<Review>> {
        self.allow(Action::ReadReviews)
            .await?
            .store
            .reviews(self.whose(statuses), page)
            .await
    }
}
