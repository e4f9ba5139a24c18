//! A collector brings an account's counts with no person: when it is due, and when its failing is worth a message.

use jiff::{SignedDuration, Timestamp, civil::Time, tz::TimeZone};
use serde::{Deserialize, Serialize};

use crate::domain::{
    event::{Alert, EventType},
    message::{Message, message},
    phrase,
    team::Account,
    time::after,
};

/// Near enough to midnight for a reading to stand for the day's end, and before the evening's report.
const COLLECT_AT: Time = Time::constant(21, 0, 0, 0);
/// A collection that was made up for in the day puts the evening's off, so that no two come close together.
const LEAST_APART: SignedDuration = SignedDuration::from_hours(12);
/// A little under an hour, so that an hourly cron job never just misses it.
const RETRY_AFTER: SignedDuration = SignedDuration::from_mins(58);
/// A day, less the same slack.
const FAILING_BEFORE_ALERT: SignedDuration = SignedDuration::from_mins(24 * 60 - 2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Collector {
    /// The account's `collect`.
    Program,
    ZhihuApi,
    /// An agent, which comes when it likes.
    Agent,
}

impl Collector {
    /// Its key in the configuration, or its tool.
    pub fn key(self) -> &'static str {
        match self {
            Self::Program => "collect",
            Self::ZhihuApi => "api_secret_env",
            Self::Agent => "import_counts",
        }
    }
}

impl Account {
    /// Those that the runner starts.
    pub fn collectors(&self) -> impl Iterator<Item = Collector> + use<> {
        let program = self.collect.as_ref().map(|_| Collector::Program);
        let api = self.api_secret_env.as_ref().map(|_| Collector::ZhihuApi);
        program.into_iter().chain(api)
    }

    pub fn has_collector(&self) -> bool {
        self.collectors().next().is_some()
    }
}

/// Why a collector brought nothing, or only a part.
#[derive(Clone, Debug)]
pub(crate) struct Setback {
    pub cause: Message,
    /// Whether to try again before the next day's turn.
    pub may_pass: bool,
}

/// How one collector has fared. Stored as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Collecting {
    tried_at: Option<Timestamp>,
    /// Whether that try has settled its day.
    is_done: bool,
    failure: Option<CollectorFailure>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct CollectorFailure {
    since: Timestamp,
    #[serde(with = "crate::domain::message::stored")]
    cause: Message,
    was_told: bool,
}

impl Collecting {
    /// At once the first time, and then each evening, or on waking if the evening was missed.
    pub fn is_due(&self, now: Timestamp, zone: &TimeZone) -> bool {
        // A time in the future is a wrong clock's.
        let Some(tried_at) = self.tried_at.filter(|&at| at <= now) else {
            return true;
        };
        if !self.is_done {
            return now >= after(tried_at, RETRY_AFTER);
        }
        let last_evening = |time| {
            let local = zone.to_datetime(time);
            if local.time() >= COLLECT_AT {
                Some(local.date())
            } else {
                local.date().yesterday().ok()
            }
        };
        last_evening(now) > last_evening(tried_at) && now >= after(tried_at, LEAST_APART)
    }

    pub fn note_try(&mut self, now: Timestamp) {
        self.tried_at = Some(now);
        self.is_done = false;
    }

    /// Takes the end of a try, and gives what the owner is to hear of it.
    pub fn note_end(
        &mut self,
        account: &str,
        collector: Collector,
        setback: Option<Setback>,
        now: Timestamp,
    ) -> Option<Alert> {
        self.is_done = setback.as_ref().is_none_or(|setback| !setback.may_pass);
        let earlier = self.failure.take();
        let was_told = earlier.as_ref().is_some_and(|failure| failure.was_told);
        let Some(Setback { cause, .. }) = setback else {
            let text = message!("collect-recovered", account);
            return was_told.then(|| Alert::new(EventType::CollectorRecovered, text));
        };
        let since = earlier.map_or(now, |failure| failure.since.min(now));
        let is_long = now >= after(since, FAILING_BEFORE_ALERT);
        self.failure = Some(CollectorFailure {
            since,
            cause,
            was_told: was_told || is_long,
        });
        let text = self.trouble(account, collector, now)?;
        (is_long && !was_told).then(|| Alert::new(EventType::CollectorDown, text))
    }

    /// Why it is not to be tried before its next day's turn, if that is so.
    pub fn refusal(&self) -> Option<&Message> {
        let failure = self.failure.as_ref().filter(|_| self.is_done)?;
        Some(&failure.cause)
    }

    /// Why its last try failed, if it did.
    pub fn trouble(&self, account: &str, collector: Collector, now: Timestamp) -> Option<Message> {
        let CollectorFailure { since, cause, .. } = self.failure.as_ref()?;
        let (key, span) = (collector.key(), phrase::span(now.duration_since(*since)));
        Some(message!("collect-down", account, key, span, cause))
    }
}
