//! All that one look can change besides its task: what is known of its host, its platform and our own network.

use jiff::Timestamp;
use pubverify_probes::WEB;

use super::{
    Context, Hold, Rules, Sighting, Task,
    advance::{Transition, advance},
    drift::Drift,
    host::{Control, Host},
    meaning::Meaning,
};
use crate::domain::{clock::Timeline, event::Alert, outage::Network};

/// One look, as it comes to be judged.
#[derive(Clone, Debug)]
pub(crate) struct Observation {
    pub seen: Sighting,
    /// What a look at another verified post on the host found.
    pub control: Option<Control>,
    pub started_at: Timestamp,
    pub now: Timestamp,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Surroundings {
    pub timeline: Timeline,
    pub network: Network,
    pub host_name: String,
    pub host: Host,
    pub drift: Drift,
}

impl Surroundings {
    /// The task after the look, and the alerts that are about no one post.
    pub fn take(
        &mut self,
        task: &Task,
        look: &Observation,
        rules: Rules<'_>,
    ) -> (Transition, Vec<Alert>) {
        let Observation { seen, now, .. } = look;
        self.timeline.beat(*now);
        let mut alerts = Vec::new();
        alerts.extend(self.network.note_look(task, seen, look.started_at, *now));
        let mut hold = self.network.hold(task, seen, &self.timeline, *now);
        if hold != Hold::Network {
            self.host.note_wall(seen.was_walled, *now);
        }
        // One fact is one alert: in our own outage, no host is down and no platform has changed.
        if hold == Hold::Free {
            alerts.extend(self.note_site(task, look, rules));
            hold = self.site_hold(seen, *now);
        }
        let context = Context {
            hold,
            sound_since: (self.host.recovered_at)
                .max(self.network.recovered_at())
                .max(self.timeline.last_leap()),
            downtime: self.network.downtime(*now).and(self.timeline.gaps()),
        };
        (advance(task, seen, &context, rules, *now), alerts)
    }

    fn note_site(&mut self, task: &Task, look: &Observation, rules: Rules<'_>) -> Vec<Alert> {
        let seen = &look.seen;
        let shows_post = Meaning::of(task, seen).shows_post();
        let found = shows_post.then_some(Control::Readable).or(look.control);
        let mut alerts = Vec::new();
        alerts
            .extend(found.and_then(|found| self.host.note_post(&self.host_name, found, look.now)));
        // Other sites have no layout in common to drift from.
        if seen.verdict.platform != WEB {
            alerts.extend(self.drift.note(&rules.platform.label(), task, seen));
        }
        alerts
    }

    fn site_hold(&self, seen: &Sighting, now: Timestamp) -> Hold {
        let is_drifting =
            seen.was_unfamiliar && seen.verdict.platform != WEB && self.drift.is_unrecognised();
        match self.host.hold(&self.timeline, now) {
            Hold::Free if is_drifting => Hold::Drifting,
            hold => hold,
        }
    }
}
