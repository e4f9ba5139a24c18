//! Checks a list's posts side by side, and gives the verdicts in the list's order.

use std::{sync::Arc, time::Duration};

use tokio::{sync::Semaphore, time::Instant};

use super::{
    backlog::{Backlog, host},
    order::InOrder,
};
use crate::{
    check::{CheckResult, CheckSubject, Checker, batch::Batch},
    domain::{
        error::{Error, Result},
        message::{Message, message},
        phrase,
        verdict::Verdict,
    },
    fetch::{
        FetchOptions,
        har::{HarWriter, Recorded},
        replay::Har,
    },
    input::list::Entries,
    service::{
        Stop,
        lists::{ListRow, RowOrigin},
    },
    sheet::{Destination, Draft},
};

/// Where a run's verdicts come from.
pub(crate) enum Mode {
    Once,
    /// Looks on the platform's schedule, for up to this long.
    Wait(Duration),
    Replay(Box<Har>),
}

/// A verdict, and its responses if they are kept.
type Checked = (Verdict, Option<Recorded>);

struct Done {
    /// The post's, in the list.
    index: usize,
    host: String,
    result: Result<Checked>,
}

/// Checks that are under way. Dropping it stops them.
pub(crate) struct CheckRun {
    worker: Arc<CheckWorker>,
    unstarted: Entries<ListRow>,
    batch: Batch<Box<Done>>,
    backlog: Backlog,
    results: InOrder,
    done: usize,
    har: Option<(HarWriter<Draft>, Destination)>,
}

impl CheckRun {
    pub(super) fn new(
        checker: &Checker,
        entries: Entries<ListRow>,
        mode: Mode,
        har: Option<Destination>,
        note: Box<dyn Fn(Message) + Send + Sync>,
    ) -> Self {
        let worker = CheckWorker {
            checker: checker.clone(),
            mode,
            began: Instant::now(),
            record: har.is_some(),
            note,
        };
        Self {
            worker: Arc::new(worker),
            unstarted: entries,
            batch: Batch::new(checker),
            backlog: Backlog::default(),
            results: InOrder::default(),
            done: 0,
            har: har.map(|file| (HarWriter::new(file.draft()), file)),
        }
    }

    /// The next post's result. `progress` hears how many are done, in any order.
    pub async fn next(
        &mut self,
        stop: &Stop,
        progress: impl Fn(usize),
    ) -> Option<(RowOrigin, Result<Verdict>)> {
        loop {
            self.read_on(stop);
            let Some(awaited) = self.results.awaited() else {
                return self.results.pop();
            };
            let done = tokio::select! {
                done = self.batch.next() => done,
                () = stop.asked() => None,
            };
            match done {
                Some(done) => {
                    self.finish(done.index, done.result);
                    self.start_next_on(&done.host, stop);
                }
                None => self.finish(awaited, Err(interrupted())),
            }
            progress(self.done);
        }
    }

    /// As far as the memory allows, so that every host has work in a list that is sorted by host.
    fn read_on(&mut self, stop: &Stop) {
        while self.backlog.has_room() || stop.is_asked() {
            let Some((origin, post)) = self.unstarted.next() else {
                break;
            };
            let index = self.results.push(origin);
            match (post, &self.worker.mode) {
                (Err(error), _) => self.finish(index, Err(error)),
                _ if stop.is_asked() => self.finish(index, Err(interrupted())),
                // Every post must get its looks before the wait is over, so none can queue behind another.
                (Ok(listed), &Mode::Wait(length)) => self.wait_for(index, *listed.subject, length),
                (Ok(listed), _) => {
                    if let Some(subject) = self.backlog.admit(index, listed.subject) {
                        self.look_at(index, subject);
                    }
                }
            }
        }
    }

    fn start_next_on(&mut self, host: &str, stop: &Stop) {
        let catalogue = self.worker.checker.config.platforms.catalogue.clone();
        while !stop.is_asked()
            && let Some((index, subject)) = self.backlog.next_on(host, &catalogue)
        {
            match subject {
                Ok(subject) => return self.look_at(index, subject.into()),
                Err(error) => self.finish(index, Err(error)),
            }
        }
    }

    fn look_at(&mut self, index: usize, subject: Box<CheckSubject>) {
        let worker = self.worker.clone();
        self.batch.queue(subject, move |subject| async move {
            let host = host(&subject);
            let result = worker.look(subject).await;
            Box::new(Done {
                index,
                host,
                result,
            })
        });
    }

    fn wait_for(&mut self, index: usize, subject: CheckSubject, length: Duration) {
        let worker = self.worker.clone();
        self.batch.start(move |slots| async move {
            let host = host(&subject);
            let result = Ok(worker.wait(subject, worker.began + length, &slots).await);
            Box::new(Done {
                index,
                host,
                result,
            })
        });
    }

    fn finish(&mut self, index: usize, result: Result<Checked>) {
        let result = result.map(|(verdict, recorded)| {
            if let Some(((har, _), recorded)) = self.har.as_mut().zip(recorded) {
                har.add(index, &recorded);
            }
            verdict
        });
        self.done += usize::from(self.results.finish(index, result));
    }

    /// Saves the responses behind the results, if they were kept.
    pub fn save_har(self) -> Result<()> {
        let Some((har, file)) = self.har else {
            return Ok(());
        };
        file.save(har.finish().map_err(Error::scratch)?.finish()?)
    }
}

fn interrupted() -> Error {
    Error::new(message!("check-interrupted"))
}

struct CheckWorker {
    checker: Checker,
    mode: Mode,
    began: Instant,
    record: bool,
    note: Box<dyn Fn(Message) + Send + Sync>,
}

impl CheckWorker {
    fn access(&self, subject: &CheckSubject) -> FetchOptions {
        FetchOptions {
            public_only: subject.asked.public_only,
            record: self.record,
            ..FetchOptions::default()
        }
    }

    fn keep(&self, looked: CheckResult) -> Checked {
        (looked.verdict, self.record.then_some(looked.recorded))
    }

    async fn look(&self, subject: CheckSubject) -> Result<Checked> {
        let looked = match &self.mode {
            Mode::Replay(har) => self.replay(subject, har).await?,
            _ => {
                self.checker
                    .look_politely(&subject, self.access(&subject))
                    .await
            }
        };
        Ok(self.keep(looked))
    }

    async fn replay(&self, mut subject: CheckSubject, har: &Har) -> Result<CheckResult> {
        let recording = har.for_post(&subject.target, &self.checker.config.platforms.catalogue)?;
        if let Some(at) = recording.at {
            (self.note)(message!("check-replaying", at = at.to_string()));
        }
        if let Some(saved) = recording.options.clone() {
            subject.asked = subject.asked.or_as_saved(saved);
        }
        let access = FetchOptions {
            replay: Some(Arc::new(recording)),
            ..self.access(&subject)
        };
        Ok(self.checker.look(&subject, access).await)
    }

    async fn wait(&self, subject: CheckSubject, until: Instant, slots: &Semaphore) -> Checked {
        let progress = |verdict: &Verdict, pause| (self.note)(still_waiting(verdict, pause, until));
        let access = self.access(&subject);
        let looked = self.checker.wait(subject, access, until, slots, progress);
        self.keep(looked.await)
    }
}

fn still_waiting(verdict: &Verdict, pause: Duration, until: Instant) -> Message {
    let span = |length: Duration| {
        let seconds = length.as_secs_f64().round() as i64;
        phrase::span(jiff::SignedDuration::from_secs(seconds))
    };
    message!(
        "check-still-waiting",
        status = verdict.status.label(),
        url = verdict.url,
        reason = verdict.reason_message(),
        pause = span(pause),
        left = span(until.saturating_duration_since(Instant::now())),
    )
}
