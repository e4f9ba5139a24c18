//! All that one look can change besides its task: what is known of its host, its platform and our own network.

use jiff::Timestamp;
use pubverify_probes::WEB;

use super::{
    Control, Hold, LookContext, Observation, Rules, Task,
    advance::{Transition, advance},
    drift::Drift,
    host::Host,
    meaning::LookOutcome,
};
use crate::domain::{clock::Timeline, event::Alert, task::outage::NetworkState};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Surroundings {
    pub timeline: Timeline,
    pub network: NetworkState,
    pub host_name: String,
    pub host: Host,
    pub drift: Drift,
}

impl Surroundings {
    /// The task after the look, and the alerts that are about no one post.
    pub fn apply(
        &mut self,
        task: &Task,
        seen: &Observation,
        rules: Rules<'_>,
        started_at: Timestamp,
        now: Timestamp,
    ) -> (Transition, Vec<Alert>) {
        self.timeline.beat(now);
        let mut alerts = Vec::new();
        alerts.extend(self.network.note_look(task, seen, started_at, now));
        let mut hold = self.network.hold(task, seen, &self.timeline, now);
        if hold != Hold::Network {
            self.host.note_wall(seen.was_walled, now);
        }
        // One fact is one alert: in our own outage, no host is down and no platform has changed.
        if hold == Hold::Free {
            alerts.extend(self.note_site(task, seen, rules, now));
            hold = self.site_hold(seen, now);
        }
        let context = LookContext {
            hold,
            sound_since: (self.host.recovered_at)
                .max(self.network.recovered_at())
                .max(self.timeline.last_leap()),
            downtime: self.network.downtime(now).and(self.timeline.gaps()),
        };
        let mut moved = advance(task, seen, &context, rules, now);
        let was_never_seen = moved.task.first_readable_at.is_none() && !moved.task.is_in_doubt();
        moved.task.is_behind_lasting_wall = was_never_seen && self.host.has_lasting_wall(now);
        (moved, alerts)
    }

    fn note_site(
        &mut self,
        task: &Task,
        seen: &Observation,
        rules: Rules<'_>,
        now: Timestamp,
    ) -> Vec<Alert> {
        let shows_post = LookOutcome::of(task, seen).shows_post();
        let found = shows_post.then_some(Control::Readable).or(seen.control);
        let mut alerts = Vec::new();
        alerts.extend(found.and_then(|found| self.host.note_post(&self.host_name, found, now)));
        // Other sites have no layout in common to drift from.
        if seen.verdict.platform != WEB {
            alerts.extend(self.drift.note(&rules.platform.label(), task, seen));
        }
        alerts
    }

    fn site_hold(&self, seen: &Observation, now: Timestamp) -> Hold {
        let is_drifting =
            seen.was_unfamiliar && seen.verdict.platform != WEB && self.drift.is_unrecognised();
        match self.host.hold(&self.timeline, now) {
            Hold::Free if is_drifting => Hold::Drifting,
            hold => hold,
        }
    }
}

impl Task {
    /// Whether the network should be checked before this look counts: it goes wrong in a new way, or raises an alert.
    pub fn doubts_network(&self, seen: &Observation, rules: Rules<'_>, now: Timestamp) -> bool {
        let symptom = seen.symptom(self, now);
        let is_onset = symptom.is_some_and(|symptom| self.troubled_since(symptom).is_none());
        let would_alert = || {
            let moved = advance(self, seen, &LookContext::default(), rules, now);
            !moved.alerts.is_empty()
        };
        !seen.proves_network(self, now) && (is_onset || would_alert())
    }
}
