//! One look at one claimed task, from its first request to its commit.

mod screenshots;
mod witnesses;

use std::{collections::HashSet, panic::AssertUnwindSafe, sync::Arc, time::Duration};

use futures_util::FutureExt;
use jiff::{SignedDuration, Timestamp};
use pubverify_probes::{Findings, Obstacle, State, WEB};
use url::Url;

use self::screenshots::Landmarks;
use super::{App, Stop};
use crate::{
    check::{CheckResult, CheckSubject},
    domain::{
        error::{Error, Result},
        message::message,
        task::{Control, LookSource, Observation, Task},
        time::after,
    },
    fetch::{
        FetchOptions,
        har::to_har,
        replay::{Har, Recording},
    },
    store::{
        Commit, Committed, LEASE, LeasedTask,
        following::{Inquiries, ListReading},
    },
};

/// How long a look may go on once the process is to end.
const FINISH_WITHIN: Duration = Duration::from_secs(3);
/// A task that cannot be looked at must not stay at the head of its host's queue.
const PUT_OFF_FOR: SignedDuration = SignedDuration::from_hours(1);
/// The most that a host can ask for. More comes from a wrong clock, and must not outlast it in this process.
const LONGEST_REST: Duration = Duration::from_hours(24);

enum Made {
    /// Still to be committed. It has landmarks if it may owe a screenshot.
    Look(Box<Commit>, Option<Landmarks>),
    /// Of the list on which the post is awaited.
    Reading,
}

fn observe(looked: &CheckResult, source: LookSource) -> Observation {
    let exchanges = looked.recorded.exchanges.iter();
    let exchanges: Vec<_> = exchanges.map(|one| (&one.request, &one.reply)).collect();
    Observation::new(looked.verdict.clone(), &looked.findings, &exchanges, source)
}

/// The page's word comes first, since a platform may show a post under any author's address.
fn author_id(findings: &Findings) -> Option<String> {
    let shown = findings.post()?.author_id.clone();
    shown.or(findings.target.author().map(String::from))
}

/// Behind a redirect to another slug, only its title shows a page to be the post. Where none was given, the one that
/// it showed before may do that. It is not asked for at first, since such a post is free to change its title.
fn as_remembered(
    task: &Task,
    mut subject: CheckSubject,
    looked: &CheckResult,
) -> Option<CheckSubject> {
    let replies = looked.recorded.exchanges.iter().map(|one| &one.reply);
    let statuses = Vec::from_iter(replies.flatten().map(|response| response.status));
    let has_moved = matches!(statuses[..], [300..400, .., 200]);
    let is_unproven = looked.verdict.state == State::Unknown && !looked.was_walled();
    if !has_moved || !is_unproven || task.platform != WEB || task.title.is_some() {
        return None;
    }
    subject.asked.title = Some(task.shown.title.clone()?);
    Some(subject)
}

impl App {
    pub fn subject(&self, task: &Task) -> Result<CheckSubject> {
        let url = Url::parse(&task.url).map_err(|error| {
            let cause = error.to_string();
            Error::new(message!("watch-damaged-link", task = task.id, cause)).internal()
        })?;
        let mut target = self
            .config
            .platforms
            .catalogue
            .identify_stored(&url, &task.platform);
        // A link with no id must go on showing the post that it first showed.
        target.id = target.id.or(task.post_id.clone());
        Ok(CheckSubject {
            target,
            asked: task.check_options(self.now()),
        })
    }

    /// Looks at the task and commits that, holding the lease meanwhile. If stopped, it gives the task back.
    pub async fn look_at(
        &self,
        claim: LeasedTask,
        har: Option<&Har>,
        stop: &Stop,
    ) -> Result<Committed> {
        let out_of_time = async {
            stop.asked().await;
            tokio::time::sleep(FINISH_WITHIN).await;
        };
        let commit = tokio::select! {
            made = self.make_look(&claim, har) => made.map(Some),
            () = self.keep_lease(&claim) => Ok(None),
            () = out_of_time => Ok(None),
        };
        let due_at = match commit {
            Ok(Some(Made::Look(commit, landmarks))) => {
                let committed = self.store.commit_look(*commit, self.config.clone()).await?;
                if let Committed::Kept(task) = &committed
                    && let Some(landmarks) = landmarks
                {
                    tokio::select! {
                        () = Box::pin(self.take_owed_screenshot(task, &landmarks)) => {}
                        () = stop.asked() => {}
                    }
                }
                return Ok(committed);
            }
            Ok(Some(Made::Reading)) => return self.after_reading(&claim).await,
            Err(ref error) if har.is_none() && !error.is_transient() => {
                Some(after(self.now(), PUT_OFF_FOR))
            }
            _ => claim.task.next_check_at,
        };
        self.store.release(&claim, due_at).await?;
        commit.map(|_| Committed::Stale)
    }

    async fn make_look(&self, claim: &LeasedTask, har: Option<&Har>) -> Result<Made> {
        if !claim.task.awaiting_link {
            return self.prepare(claim, har).await;
        }
        if har.is_some() {
            return Err(Error::new(message!(
                "follow-har-needs-link",
                id = claim.task.id
            )));
        }
        let task = &claim.task;
        let account = task
            .account
            .as_deref()
            .and_then(|name| self.config.account(name));
        if task.has_no_list
            && account.is_none_or(|account| account.list(&self.config.platforms).is_err())
        {
            self.look_without_list(task).await?;
        } else {
            Box::pin(self.read_list_for(task)).await?;
        }
        Ok(Made::Reading)
    }

    /// Makes no request. Its post may have been added by its link since.
    async fn look_without_list(&self, task: &Task) -> Result<()> {
        let account = task.account.clone().unwrap_or_default();
        let reading = ListReading {
            address: self.subject(task)?.target.url,
            list: Err(Obstacle::new(message!("follow-no-list", name = account))),
            account,
            public_only: task.public_only,
            pauses: Vec::new(),
            now: self.now(),
            inquiries: Inquiries::default(),
        };
        self.store
            .commit_reading(reading, self.config.clone())
            .await
    }

    /// The reading has saved the task, unless its watch is over.
    async fn after_reading(&self, claim: &LeasedTask) -> Result<Committed> {
        self.store.release(claim, None).await?;
        let task = self.task(claim.task.id).await?;
        Ok(if task.awaiting_link {
            Committed::Kept(task)
        } else {
            Committed::Merged(task)
        })
    }

    /// Makes every request of this process keep the pauses that hosts have asked for, and gives those hosts.
    pub async fn hold_resting_hosts(&self) -> Result<HashSet<String>> {
        let now = self.now();
        let resting = self.store.resting_hosts(now).await?;
        for (host, until) in &resting {
            let rest = until.duration_since(now).unsigned_abs();
            self.checker
                .network
                .pacer
                .hold(host, rest.min(LONGEST_REST));
        }
        Ok(resting.into_iter().map(|(host, _)| host).collect())
    }

    /// Never ends.
    async fn keep_lease(&self, claim: &LeasedTask) {
        loop {
            tokio::time::sleep(LEASE.unsigned_abs() / 4).await;
            // A lease that lapses costs only this look: its commit is refused.
            _ = self.store.renew(claim, self.now()).await;
        }
    }

    async fn prepare(&self, claim: &LeasedTask, har: Option<&Har>) -> Result<Made> {
        let task = &claim.task;
        let started_at = self.now();
        let subject = self.subject(task)?;
        let replay = har
            .map(|har| self.recording(har, task, &subject, started_at))
            .transpose()?;
        let access = FetchOptions {
            replay,
            ..FetchOptions::default()
        };
        let mut looked = self.look_safely(task, &subject, access).await;
        if har.is_none()
            && let Some(titled) = as_remembered(task, subject, &looked)
        {
            // The first look still holds its share of the budget, for which this one must not wait.
            let access = FetchOptions {
                skips_body_budget: true,
                ..FetchOptions::default()
            };
            let again = Box::pin(self.look_safely(task, &titled, access)).await;
            if again.verdict.state == State::Live {
                looked = again;
            }
        }
        let mut seen = observe(&looked, har.map_or(LookSource::Http, |_| LookSource::Har));
        // What a recording shows has nothing to do with this network, or with how the host answers now.
        let control = match har {
            Some(_) => None,
            None => self.compare_with_others(task, &seen).await?,
        };
        seen.control = control.map(|(_, found)| found);
        let recorded = looked.recorded;
        let commit = Commit {
            claim: claim.clone(),
            seen,
            started_at,
            now: self.now(),
            key: looked.findings.target.key(),
            author_id: author_id(&looked.findings),
            missing_control: control
                .and_then(|(id, found)| (found != Control::Readable).then_some(id)),
            pauses: looked.pauses,
            har: Box::new(move || to_har(&recorded).to_string()),
        };
        let may_owe_screenshot = task.screenshots && har.is_none();
        let landmarks = may_owe_screenshot.then(|| Landmarks::of(&looked.findings));
        Ok(Made::Look(commit.into(), landmarks))
    }

    fn recording(
        &self,
        har: &Har,
        task: &Task,
        subject: &CheckSubject,
        now: Timestamp,
    ) -> Result<Arc<Recording>> {
        let recording = har.for_post(&subject.target, &self.config.platforms.catalogue)?;
        match recording.at {
            Some(at) if !task.may_learn_from(at, now) => {
                Err(Error::new(message!("watch-stale-har", at = at.to_string())))
            }
            _ => Ok(Arc::new(recording)),
        }
    }

    /// A panic makes a look that could not tell, which is kept and scheduled like any other.
    async fn look_safely(
        &self,
        task: &Task,
        subject: &CheckSubject,
        access: FetchOptions,
    ) -> CheckResult {
        let access = FetchOptions {
            record: true,
            public_only: task.public_only,
            ..access
        };
        let look = AssertUnwindSafe(self.checker.look(subject, access));
        look.catch_unwind().await.unwrap_or_else(|_| {
            let cause = message!("watch-look-crashed");
            tracing::error!("task {}: {cause}", task.id);
            self.checker.unmade(subject, cause)
        })
    }
}
