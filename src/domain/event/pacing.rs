//! Which events are no reason, by themselves, to make a phone ring. They go out with the next message.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};
use pubverify_probes::WEB;
use serde::{Deserialize, Serialize};

use super::{Article, Event, EventFilter, Kind};
use crate::domain::time::after;

/// After this long, a wall is news again.
const KNOWN_FOR: SignedDuration = SignedDuration::from_hours(30 * 24);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deferral {
    /// Good news that waits for the rest of its article's.
    ForOtherCopies = 1,
    /// A known wall, which is only counted.
    Counted = 2,
}

impl Deferral {
    /// When it goes out though no other message has.
    pub fn ends_at(self, now: Timestamp) -> Timestamp {
        match self {
            Self::ForOtherCopies => after(now, SignedDuration::from_hours(1)),
            Self::Counted => after(now, SignedDuration::from_hours(24)),
        }
    }
}

/// The walls that one chat has been told of, each with when. Stored as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct KnownWalls(BTreeMap<String, Timestamp>);

/// The post's platform or, on any other site, its host.
fn site(event: &Event) -> Option<String> {
    let platform = event.task["platform"].as_str()?;
    if platform != WEB {
        return Some(platform.into());
    }
    Some(
        url::Url::parse(event.task["url"].as_str()?)
            .ok()?
            .host_str()?
            .into(),
    )
}

impl KnownWalls {
    /// A site that lets a post through has stopped walling, so its next wall is news.
    pub fn note(&mut self, event: &Event) {
        if event.name == "post.verified"
            && let Some(site) = site(event)
        {
            self.0.remove(&site);
        }
    }

    /// `None` if the event is to go out at once. `filter` is the chat's, and takes it.
    pub fn defer(
        &mut self,
        event: &Event,
        article: Option<&Article>,
        filter: &EventFilter,
    ) -> Option<Deferral> {
        match event.name.as_str() {
            "post.unknown" => {
                self.0.retain(|_, told_at| {
                    (*told_at..after(*told_at, KNOWN_FOR)).contains(&event.at)
                });
                let site = site(event)?;
                let is_known = self.0.contains_key(&site);
                self.0.entry(site).or_insert(event.at);
                is_known.then_some(Deferral::Counted)
            }
            "post.verified" => {
                // A post that comes back ends an alarm, and that must not wait.
                let is_first = event.task["verified_at"] == serde_json::json!(event.at);
                (is_first && article?.is_unsettled()).then_some(Deferral::ForOtherCopies)
            }
            // The walls are said by their posts. A job that its agent gave up is another matter.
            "job.failed" | "job.overdue" => {
                let was_finished =
                    event.job["status"] == "verifying" || event.job["failed_for_posts"] == true;
                let is_said = filter.takes_type(Kind::Error, "post.unknown");
                (was_finished && is_said && article?.is_only_walled()).then_some(Deferral::Counted)
            }
            _ => None,
        }
    }
}
