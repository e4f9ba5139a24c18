//! Checks a list's posts side by side, and gives the verdicts in the list's order.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use tokio::{sync::Semaphore, time::Instant};

use crate::{
    check::{Checker, Looked, Subject, batch::Batch},
    domain::{
        error::{Error, Result},
        message::{Message, message},
        phrase,
        verdict::Verdict,
    },
    fetch::{
        Access,
        har::{HarWriter, Recorded},
        replay::Har,
    },
    input::list::Entries,
    service::{
        Stop,
        lists::{Listed, Origin},
    },
    sheet::{Destination, Draft},
};

/// How far the checks may run ahead of the first post that has no verdict yet. It bounds the memory.
const MOST_AHEAD: usize = 2_000;

/// Where a run's verdicts come from.
pub(crate) enum Mode {
    Once,
    /// Looks on the platform's schedule, for up to this long.
    Wait(Duration),
    Replay(Box<Har>),
}

/// A verdict, and its responses if they are kept.
type Checked = (Verdict, Option<Recorded>);

/// Checks that are under way. Dropping it stops them.
pub(crate) struct Run {
    worker: Arc<Worker>,
    unstarted: Entries<Listed>,
    /// Each result comes with its post's index in the list.
    batch: Batch<(usize, Box<Result<Checked>>)>,
    /// From the first post whose result is not given yet.
    started: VecDeque<(Origin, Option<Box<Result<Verdict>>>)>,
    given: usize,
    done: usize,
    har: Option<(HarWriter<Draft>, Destination)>,
}

impl Run {
    pub(super) fn new(
        checker: &Checker,
        entries: Entries<Listed>,
        mode: Mode,
        har: Option<Destination>,
        note: Box<dyn Fn(Message) + Send + Sync>,
    ) -> Self {
        let worker = Worker {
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
            started: VecDeque::new(),
            given: 0,
            done: 0,
            har: har.map(|file| (HarWriter::new(file.draft()), file)),
        }
    }

    /// The next post's result. `progress` hears how many are done, in any order.
    pub async fn next(
        &mut self,
        stop: &Stop,
        progress: impl Fn(usize),
    ) -> Option<(Origin, Result<Verdict>)> {
        // Every post must get its looks before the wait is over, so none can queue behind another.
        let is_waiting = matches!(self.worker.mode, Mode::Wait(_));
        while is_waiting || self.started.len() < MOST_AHEAD {
            let Some((origin, post)) = self.unstarted.next() else {
                break;
            };
            self.start(origin, post, stop);
        }
        while self.started.front()?.1.is_none() {
            let done = tokio::select! {
                done = self.batch.next() => done,
                () = stop.asked() => None,
            };
            let (index, result) =
                done.unwrap_or_else(|| (self.given, Box::new(Err(interrupted()))));
            self.finish(index, *result);
            progress(self.done);
        }
        let (origin, result) = self.started.pop_front()?;
        self.given += 1;
        Some((origin, *result?))
    }

    fn start(&mut self, origin: Origin, post: Result<Listed>, stop: &Stop) {
        let index = self.given + self.started.len();
        self.started.push_back((origin, None));
        let subject = match post {
            Err(error) => return self.finish(index, Err(error)),
            Ok(_) if stop.is_asked() => return self.finish(index, Err(interrupted())),
            Ok(listed) => listed.subject,
        };
        let worker = self.worker.clone();
        if let Mode::Wait(length) = worker.mode {
            let until = worker.began + length;
            self.batch.start(move |slots| async move {
                let checked = worker.wait(*subject, until, &slots).await;
                (index, Box::new(Ok(checked)))
            });
        } else {
            self.batch.queue(subject, move |subject| async move {
                (index, Box::new(worker.look(subject).await))
            });
        }
    }

    fn finish(&mut self, index: usize, result: Result<Checked>) {
        let result = result.map(|(verdict, recorded)| {
            if let Some(((har, _), recorded)) = self.har.as_mut().zip(recorded) {
                har.add(index, &recorded);
            }
            verdict
        });
        // A result that comes after its post was given up on is too late.
        let at = index.checked_sub(self.given);
        if let Some((_, place)) = at.and_then(|at| self.started.get_mut(at)) {
            *place = Some(Box::new(result));
            self.done += 1;
        }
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

struct Worker {
    checker: Checker,
    mode: Mode,
    began: Instant,
    record: bool,
    note: Box<dyn Fn(Message) + Send + Sync>,
}

impl Worker {
    fn access(&self) -> Access {
        Access {
            record: self.record,
            ..Access::default()
        }
    }

    fn keep(&self, looked: Looked) -> Checked {
        (looked.verdict, self.record.then_some(looked.recorded))
    }

    async fn look(&self, subject: Subject) -> Result<Checked> {
        let looked = match &self.mode {
            Mode::Replay(har) => self.replay(subject, har).await?,
            _ => self.checker.look_politely(&subject, self.access()).await,
        };
        Ok(self.keep(looked))
    }

    async fn replay(&self, mut subject: Subject, har: &Har) -> Result<Looked> {
        let recording = har.for_post(&subject.target, &self.checker.config.platforms.catalogue)?;
        if let Some(at) = recording.at {
            (self.note)(message!("check-replaying", at = at.to_string()));
        }
        if let Some(saved) = recording.options.clone() {
            subject.asked = subject.asked.or_as_saved(saved);
        }
        let access = Access {
            replay: Some(Arc::new(recording)),
            ..self.access()
        };
        Ok(self.checker.look(&subject, access).await)
    }

    async fn wait(&self, subject: Subject, until: Instant, slots: &Semaphore) -> Checked {
        let progress = |verdict: &Verdict, pause| (self.note)(still_waiting(verdict, pause, until));
        let looked = self
            .checker
            .wait(subject, self.access(), until, slots, progress);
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
        status = phrase::status(verdict.status),
        url = verdict.url,
        reason = verdict.reason_message(),
        pause = span(pause),
        left = span(until.saturating_duration_since(Instant::now())),
    )
}
