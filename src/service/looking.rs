//! One look at one claimed task, from its first request to its commit.

use crate::domain::id::TaskId;
use std::{sync::Arc, time::Duration};

use pubverify_probes::State;
use url::Url;

use super::{App, Stop};
use crate::{
    check::{Looked, Subject},
    domain::{
        error::{Result, fault},
        task::{Sighting, Source, Task, TaskStatus, host::Control},
    },
    fetch::{Access, har::to_har, replay::Har},
    store::{Claim, Commit, Committed, LEASE},
};

/// How long a look may go on once the process is to end.
const FINISH_WITHIN: Duration = Duration::from_secs(3);

impl App {
    pub fn subject(&self, task: &Task) -> Result<Subject> {
        let catalogue = &self.config.platforms.catalogue;
        let url = Url::parse(&task.url).map_err(|error| {
            fault!(
                "task {}: its link is damaged ({error}); cancel it and add the post again",
                task.id
            )
        })?;
        let mut target = catalogue.identify_stored(&url, &task.platform);
        // A link with no id must go on showing the post that it first showed.
        target.id = target.id.or(task.post_id.clone());
        Ok(Subject {
            target,
            asked: task.check_options(self.now()),
        })
    }

    /// Looks at the task and commits that, holding the lease meanwhile. If stopped, it gives the task back.
    pub async fn look_at(&self, claim: Claim, har: Option<&Har>, stop: &Stop) -> Result<Committed> {
        let keep_lease = async {
            loop {
                tokio::time::sleep(LEASE.unsigned_abs() / 4).await;
                // A lease that lapses costs only this look: its commit is refused.
                drop(self.store.renew(&claim, self.now()).await);
            }
        };
        let out_of_time = async {
            stop.asked().await;
            tokio::time::sleep(FINISH_WITHIN).await;
        };
        let commit = tokio::select! {
            commit = self.prepare(&claim, har) => commit.map(Some),
            () = keep_lease => Ok(None),
            () = out_of_time => Ok(None),
        };
        match commit {
            Ok(Some(commit)) => self.store.commit_look(commit, self.config.clone()).await,
            unmade => {
                self.store.release(&claim).await?;
                unmade.map(|_| Committed::Stale)
            }
        }
    }

    async fn prepare(&self, claim: &Claim, har: Option<&Har>) -> Result<Commit> {
        let task = &claim.task;
        let subject = self.subject(task)?;
        let replay = har
            .map(|har| Arc::new(har.recording(&subject.target, &self.config.platforms.catalogue)));
        let recorded_at = replay.as_ref().and_then(|recording| recording.at);
        if let Some(at) = recorded_at.filter(|&at| !task.may_learn_from(at, self.now())) {
            return Err(fault!(
                "this HAR was recorded at {at}, so it is over a day old or older than what the task has seen since; record a new one"
            ));
        }
        let looked = self
            .checker
            .look(
                &subject,
                Access {
                    replay,
                    record: true,
                    public_only: task.public_only,
                },
            )
            .await;
        let seen = Sighting::new(
            &looked.verdict,
            &looked.findings,
            if har.is_some() {
                Source::Har
            } else {
                Source::Http
            },
        );
        let is_unexplained = task.status == TaskStatus::Verified
            && seen.verdict.state == State::NotFound
            && har.is_none();
        let control = if is_unexplained {
            self.control(task).await?
        } else {
            None
        };
        let Looked {
            findings,
            recorded,
            pauses,
            ..
        } = looked;
        let har = Box::new(move || to_har(std::slice::from_ref(&recorded)).to_string());
        Ok(Commit {
            claim: claim.clone(),
            seen,
            key: findings.target.key(),
            control,
            pauses,
            har,
            now: self.now(),
        })
    }

    /// Looks at another verified post on the host: if that is missing too, the fault is not this post's.
    async fn control(&self, task: &Task) -> Result<Option<(TaskId, Control)>> {
        let (host, others) = self.store.controls(task).await?;
        let best = others
            .iter()
            .min_by_key(|other| (other.is_in_doubt(), other.shown.author == task.shown.author));
        let Some(other) = best.filter(|_| host.needs_control(self.now())) else {
            return Ok(None);
        };
        let mut subject = self.subject(other)?;
        (
            subject.asked.title,
            subject.asked.text,
            subject.asked.was_listed,
        ) = (other.display_title().map(String::from), None, true);
        let looked = self
            .checker
            .look(
                &subject,
                Access {
                    public_only: other.public_only,
                    ..Access::default()
                },
            )
            .await;
        Ok(match looked.verdict.state {
            State::NotFound => Some((other.id, Control::Missing)),
            State::Live | State::Mismatch => Some((other.id, Control::Readable)),
            _ => None,
        })
    }
}
