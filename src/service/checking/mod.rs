//! One-off checks, which need no store, and the one way in which every face asks for a post.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use pubverify_probes::{Listing, Terms};
use tokio::{sync::Semaphore, time::Instant};

use super::{
    Stop,
    finding::{FindQuery, Found},
    lists::Lists,
};
pub(crate) use crate::{check::Subject, fetch::replay::Har};
use crate::{
    check::{
        Checker, Looked,
        batch::{Batch, MOST_AT_ONCE},
    },
    config::Config,
    domain::{
        error::{Error, Result},
        look::CheckOptions,
        message::{Message, message},
        phrase,
        review::roles::{Action, Caller},
        typed::parse_time,
        verdict::Verdict,
    },
    fetch::{
        Access,
        har::{Recorded, to_har},
    },
    input,
};

/// What a caller says of a post, as it was typed.
#[derive(Clone, Default)]
pub(crate) struct PostOptions {
    pub title: Option<String>,
    pub text: Option<String>,
    pub terms: Terms,
    pub published_at: Option<String>,
    pub skip: Vec<Listing>,
    pub browser: bool,
}

impl PostOptions {
    /// For a list of posts on the command line.
    pub fn resolve(self, config: &Config) -> Result<CheckOptions> {
        self.read(config)
            .map_err(|error| error.at("--published-at"))
    }

    /// For one post, whose errors name the fields of the API.
    pub fn subject(self, link: &str, account: Option<&str>, config: &Config) -> Result<Subject> {
        let asked = self.resolve_fields(config)?;
        let target = input::target_of(account, link, config);
        Subject::new(target.map_err(|error| error.at("url"))?, asked)
    }

    /// Like [`Self::resolve`], with errors that name the fields of the API.
    pub fn resolve_fields(self, config: &Config) -> Result<CheckOptions> {
        self.read(config).map_err(|error| error.at("published_at"))
    }

    /// Only the time can be wrong.
    fn read(self, config: &Config) -> Result<CheckOptions> {
        let published_at = self
            .published_at
            .map(|typed| parse_time(&typed, config.zone()));
        Ok(CheckOptions {
            title: self.title,
            text: self.text,
            terms: self.terms,
            published_at: published_at.transpose()?,
            skip: self.skip,
            browser: self.browser.then_some(true),
            ..CheckOptions::default()
        })
    }
}

/// Where a run's verdicts come from.
pub(crate) enum Mode {
    Once,
    /// Looks on the platform's schedule, for up to this long.
    Wait(Duration),
    Replay(Arc<Har>),
}

/// Checks for a caller at this machine's terminal. It opens no database.
pub(crate) struct CheckService {
    checker: Checker,
}

/// A verdict, and its responses if they are kept.
type Checked = (Verdict, Option<Box<Recorded>>);

impl CheckService {
    pub fn new(config: Config, caller: &Caller) -> Result<Self> {
        if !caller.may(Action::Check) {
            let refusal = message!("check-not-allowed", agent = caller.name());
            return Err(Error::new(refusal).refused());
        }
        Ok(Self {
            checker: Checker::new(config),
        })
    }

    pub fn config(&self) -> &Config {
        &self.checker.config
    }

    pub async fn find(&self, query: FindQuery) -> Result<Found> {
        query.run(&self.checker, false).await
    }

    pub fn lists(&self) -> Lists {
        Lists::new(&self.checker)
    }

    /// Starts on all of the posts. One that is an error keeps its place among the results.
    ///
    /// `record` keeps the responses for [`Run::har`], and `note` hears how a wait or a replay goes.
    pub fn start(
        &self,
        posts: Vec<Result<Box<Subject>>>,
        mode: Mode,
        record: bool,
        note: impl Fn(Message) + Clone + Send + 'static,
    ) -> Run {
        let length = posts.len();
        let mut subjects = Vec::new();
        let mut ready = BTreeMap::new();
        for (index, post) in posts.into_iter().enumerate() {
            match post {
                Ok(subject) => subjects.push((index, subject)),
                Err(error) => {
                    ready.insert(index, Err(error));
                }
            }
        }
        let worker = Worker {
            checker: self.checker.clone(),
            record,
        };
        let batch = match mode {
            Mode::Once => Batch::start(&self.checker, subjects, move |subject| {
                worker.clone().look(subject)
            }),
            Mode::Replay(har) => Batch::start(&self.checker, subjects, move |subject| {
                worker.clone().replay(subject, har.clone(), note.clone())
            }),
            Mode::Wait(length) => {
                let until = Instant::now() + length;
                let slots = Arc::new(Semaphore::new(MOST_AT_ONCE));
                Batch::start_all(subjects, |subject| {
                    worker
                        .clone()
                        .wait(subject, until, slots.clone(), note.clone())
                })
            }
        };
        Run {
            batch,
            ready,
            given: 0,
            length,
            recorded: Vec::new(),
        }
    }
}

#[derive(Clone)]
struct Worker {
    checker: Checker,
    record: bool,
}

impl Worker {
    fn access(&self) -> Access {
        Access {
            record: self.record,
            ..Access::default()
        }
    }

    fn keep(&self, looked: Looked) -> Checked {
        (
            looked.verdict,
            self.record.then(|| Box::new(looked.recorded)),
        )
    }

    async fn look(self, subject: Subject) -> Result<Checked> {
        Ok(self.keep(self.checker.look_politely(&subject, self.access()).await))
    }

    async fn replay(
        self,
        mut subject: Subject,
        har: Arc<Har>,
        note: impl Fn(Message),
    ) -> Result<Checked> {
        let recording = har.for_post(&subject.target, &self.checker.config.platforms.catalogue)?;
        if let Some(at) = recording.at {
            note(message!("check-replaying", at = at.to_string()));
        }
        if let Some(saved) = recording.options.clone() {
            subject.asked = subject.asked.or_as_saved(saved);
        }
        let access = Access {
            replay: Some(Arc::new(recording)),
            ..self.access()
        };
        Ok(self.keep(self.checker.look(&subject, access).await))
    }

    async fn wait(
        self,
        subject: Subject,
        until: Instant,
        slots: Arc<Semaphore>,
        note: impl Fn(Message),
    ) -> Result<Checked> {
        let progress = move |verdict: &Verdict, pause| note(still_waiting(verdict, pause, until));
        let looked = self
            .checker
            .wait(subject, self.access(), until, &slots, progress);
        Ok(self.keep(looked.await))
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

/// Checks that are under way. Dropping it stops them.
pub(crate) struct Run {
    batch: Batch<Result<Checked>>,
    /// Results that wait for an earlier post's.
    ready: BTreeMap<usize, Result<Checked>>,
    given: usize,
    length: usize,
    recorded: Vec<Recorded>,
}

impl Run {
    /// The next result, in the order of the posts. `progress` hears how many are done, in any order.
    pub async fn next(&mut self, stop: &Stop, progress: impl Fn(usize)) -> Option<Result<Verdict>> {
        if self.given == self.length {
            return None;
        }
        let result = loop {
            progress(self.given + self.ready.len());
            if let Some(result) = self.ready.remove(&self.given) {
                break result;
            }
            let done = tokio::select! {
                done = self.batch.next() => done,
                () = stop.asked() => None,
            };
            let Some((index, result)) = done else {
                break Err(Error::new(message!("check-interrupted")));
            };
            self.ready.insert(index, result);
        };
        self.given += 1;
        Some(result.map(|(verdict, recorded)| {
            self.recorded.extend(recorded.map(|recorded| *recorded));
            verdict
        }))
    }

    /// The responses behind the results so far.
    pub fn har(&self) -> String {
        to_har(&self.recorded).to_string()
    }
}
