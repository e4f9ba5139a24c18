//! Our own network: when unrelated sites fail together, the fault is here and no post's.
//!
//! This is told from the user's own posts, with no request to anyone else. A look that goes wrong in a new
//! way, or is about to raise an alert, is first compared with looks at *witnesses*: posts on other sites.

mod diagnosis;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use url::Url;

use self::diagnosis::{Cause, Diagnosis, diagnose, site};
use crate::domain::{
    clock::{Downtime, Period, Timeline},
    event::{Alert, EventType},
    look::registrable_domain,
    message::{Message, message},
    phrase,
    task::{
        Hold, LookSource, Observation, Task, TaskStatus,
        contact::Symptom,
        hold::{LONGEST_HOLD, has_expired},
    },
    time::after,
};

/// How long a survey, or any post that was read, answers for the network.
const FRESH_WHILE_UP: SignedDuration = SignedDuration::from_mins(1);
const FRESH_WHILE_DOWN: SignedDuration = SignedDuration::from_mins(4);
/// Enough that a client's posts being deleted together rarely takes them all.
const MOST_WITNESSES: usize = 8;

/// What is known of the network. Stored as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct NetworkState {
    outage: Option<Outage>,
    sound_at: Option<Timestamp>,
    surveyed_at: Option<Timestamp>,
    past_outages: Downtime,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Outage {
    since: Timestamp,
    cause: Cause,
    /// Since when every survey has met a plain miss.
    missing_since: Option<Timestamp>,
}

impl Outage {
    fn shows(&self, seen: &Observation) -> bool {
        matches!((&self.cause, &seen.page), (Cause::SamePage(ours), Some(page)) if ours.is_same_as(page))
    }

    fn is_overdue(&self, timeline: &Timeline, now: Timestamp) -> bool {
        self.missing_since
            .is_some_and(|since| has_expired(since, timeline, now))
    }

    fn describe(&self) -> Message {
        match self.cause {
            Cause::NoConnection => message!("watch-network-no-connection"),
            Cause::SamePage(_) => message!("watch-network-same-page"),
            Cause::AllMissing => {
                message!(
                    "watch-network-all-missing",
                    longest = phrase::span(LONGEST_HOLD)
                )
            }
        }
    }
}

impl NetworkState {
    pub fn is_down(&self) -> bool {
        self.outage.is_some()
    }

    /// Whether what is known of it is too old to judge a look by.
    pub fn is_stale(&self, now: Timestamp) -> bool {
        let fresh = if self.is_down() {
            FRESH_WHILE_DOWN
        } else {
            FRESH_WHILE_UP
        };
        let known_at = self.sound_at.max(self.surveyed_at);
        known_at.is_none_or(|at| now.duration_since(at).abs() >= fresh)
    }

    /// Whether it has been seen to work, or been surveyed, at `time` or later.
    pub fn is_known_since(&self, time: Timestamp) -> bool {
        self.sound_at.max(self.surveyed_at) >= Some(time)
    }

    /// When the last outage ended.
    pub fn recovered_at(&self) -> Option<Timestamp> {
        self.past_outages.last_end()
    }

    /// Its outages up to `now`.
    pub fn downtime(&self, now: Timestamp) -> Downtime {
        let mut downtime = self.past_outages.clone();
        if let Some(outage) = &self.outage {
            downtime.add(Period {
                from: outage.since,
                to: now,
            });
        }
        downtime
    }

    /// What the owner should know of it now, with the cure.
    pub fn trouble(&self, timeline: &Timeline, now: Timestamp) -> Option<Message> {
        let outage = self.outage.as_ref()?;
        if outage.cause == Cause::AllMissing && outage.is_overdue(timeline, now) {
            return None;
        }
        Some(message!(
            "watch-network-still-down",
            span = phrase::span(now.duration_since(outage.since)),
            cause = outage.describe(),
        ))
    }

    /// Takes note of a survey that began at `started_at`, and says what the owner is to hear.
    pub fn note_survey(
        &mut self,
        looks: &[(Task, Observation)],
        started_at: Timestamp,
        now: Timestamp,
    ) -> Option<Alert> {
        self.surveyed_at = Some(now);
        // Another look has read its post meanwhile.
        if !self.is_down() && self.sound_at >= Some(started_at) {
            return None;
        }
        match diagnose(looks, self.sound_at, now) {
            Diagnosis::Sound => self.note_sound(now),
            // Posts that are lost are no witnesses, so an outage of misses ends only with a post.
            Diagnosis::Unclear if self.outage.as_ref()?.cause == Cause::AllMissing => None,
            Diagnosis::Unclear => self.end_outage(now),
            Diagnosis::Down { cause, has_misses } => {
                let earlier = self.outage.take();
                let missing_since = earlier.as_ref().and_then(|outage| outage.missing_since);
                let outage = self.outage.insert(Outage {
                    since: earlier.as_ref().map_or(now, |outage| outage.since),
                    cause,
                    missing_since: has_misses.then(|| missing_since.unwrap_or(now)),
                });
                let text = message!("watch-network-down", cause = outage.describe());
                earlier
                    .is_none()
                    .then(|| Alert::new(EventType::NetworkDown, text))
            }
        }
    }

    /// Takes note of a look that began at `started_at`, and says what the owner is to hear.
    pub fn note_look(
        &mut self,
        task: &Task,
        seen: &Observation,
        started_at: Timestamp,
        now: Timestamp,
    ) -> Option<Alert> {
        let says_nothing_new = match &self.outage {
            Some(outage) => started_at < outage.since || outage.shows(seen),
            // Not worth a write for every look.
            None => self
                .sound_at
                .is_some_and(|at| (at..after(at, FRESH_WHILE_UP / 2)).contains(&now)),
        };
        if says_nothing_new || seen.source == LookSource::Har || !seen.proves_network(task, now) {
            return None;
        }
        self.note_sound(now)
    }

    /// Whether this look is the outage's doing.
    pub fn hold(
        &self,
        task: &Task,
        seen: &Observation,
        timeline: &Timeline,
        now: Timestamp,
    ) -> Hold {
        let Some(outage) = self
            .outage
            .as_ref()
            .filter(|_| seen.source != LookSource::Har)
        else {
            return Hold::Free;
        };
        if outage.shows(seen) {
            return Hold::Network;
        }
        let is_bounded =
            outage.cause == Cause::AllMissing || seen.symptom(task, now) == Some(Symptom::Missing);
        if seen.proves_network(task, now) {
            Hold::Free
        } else if is_bounded && outage.is_overdue(timeline, now) {
            Hold::Expired
        } else {
            Hold::Network
        }
    }

    /// Moves the times that a wrong clock gave it back to `now`.
    pub fn rewind(&mut self, now: Timestamp) {
        self.surveyed_at = None;
        self.sound_at = self.sound_at.filter(|&at| at < now);
        self.past_outages.end_at(now);
        if let Some(outage) = &mut self.outage {
            outage.since = outage.since.min(now);
            outage.missing_since = outage.missing_since.map(|since| since.min(now));
        }
    }

    fn note_sound(&mut self, now: Timestamp) -> Option<Alert> {
        self.sound_at = Some(now);
        self.end_outage(now)
    }

    fn end_outage(&mut self, now: Timestamp) -> Option<Alert> {
        let outage = self.outage.take()?;
        self.past_outages.add(Period {
            from: outage.since,
            to: now,
        });
        let span = phrase::span(now.duration_since(outage.since));
        Some(Alert::new(
            EventType::NetworkRecovered,
            message!("watch-network-recovered", span),
        ))
    }

    /// The tasks to look at in a survey, the most telling first. `own` is the look that called for it.
    pub fn witnesses(
        &self,
        mut candidates: Vec<Task>,
        own: Option<(&Task, &Observation)>,
        now: Timestamp,
    ) -> Vec<Task> {
        let own_symptom = own.and_then(|(task, seen)| seen.symptom(task, now));
        let is_in_trouble = self.is_down() || own_symptom.is_some();
        candidates.retain(|task| {
            let is_own = own.is_some_and(|(own, _)| own.id == task.id);
            // A post that was never seen can show that the network fails, but is not asked on a mere chance.
            !is_own && (is_in_trouble || task.status == TaskStatus::Verified)
        });
        candidates.sort_by_key(|task| (task.status != TaskStatus::Verified, task.is_troubled()));
        let mut sites = HashSet::new();
        candidates.retain(|task| sites.insert(site(task)));

        sites.extend(
            own.filter(|_| own_symptom.is_some())
                .map(|(task, _)| site(task)),
        );
        if sites.len() < 2 && !self.is_down() && own_symptom != Some(Symptom::Offline) {
            return Vec::new();
        }
        // Many hosts under one domain may be one provider's, so every domain has its turn first.
        let mut domains = HashSet::new();
        let (first, rest): (Vec<_>, Vec<_>) = candidates.into_iter().partition(|task| {
            Url::parse(&task.url)
                .is_ok_and(|url| domains.insert(registrable_domain(&url).to_owned()))
        });
        first.into_iter().chain(rest).take(MOST_WITNESSES).collect()
    }
}
