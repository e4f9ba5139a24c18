//! Notices that a platform has changed its pages, which is no fault of any one post.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Observation, Task};
use crate::domain::{
    event::{Alert, EventType},
    id::TaskId,
    message::{Message, message},
};

/// One odd post is an oddity. This many, with no usual one between them, are a change.
const POSTS: usize = 3;
const PAGES: &str = "pages";

/// For the pages, and for each count: the tasks that have lacked it since any look last had it. Stored as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Drift(BTreeMap<String, BTreeSet<TaskId>>);

impl Drift {
    /// What the platform has stopped showing.
    pub fn lacks(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter(|(_, tasks)| tasks.len() >= POSTS)
            .map(|(what, _)| what.as_str())
    }

    pub fn is_unrecognised(&self) -> bool {
        self.lacks().any(|what| what == PAGES)
    }

    /// `task` is as it was before the look.
    pub(super) fn note(
        &mut self,
        platform: &Message,
        task: &Task,
        seen: &Observation,
    ) -> Option<Alert> {
        let was_unrecognised = self.is_unrecognised();
        let lacked = self.lacks().count();
        let counts = task
            .counts
            .named()
            .into_iter()
            .zip(seen.verdict.counts.named());
        for ((name, before), (_, now)) in counts {
            self.note_part(
                name,
                now.is_some(),
                seen.is_readable() && before.is_some(),
                task.id,
            );
        }
        self.note_part(PAGES, seen.has_post, seen.was_unfamiliar, task.id);

        let text = match (was_unrecognised, self.is_unrecognised()) {
            (true, false) => {
                let text = message!("watch-drift-recovered", platform);
                return Some(Alert::new(EventType::PlatformRecovered, text));
            }
            (false, true) => message!("watch-drift", platform),
            _ if self.lacks().count() > lacked => {
                message!(
                    "watch-drift-counts",
                    platform,
                    counts = self.lacks_in_words()
                )
            }
            _ => return None,
        };
        Some(Alert::new(EventType::PlatformDrift, text))
    }

    /// [`Self::lacks`], for people.
    pub fn lacks_in_words(&self) -> Message {
        Message::list(self.lacks().map(|name| message!("watch-drift-part", name)))
    }

    fn note_part(&mut self, part: &str, is_there: bool, is_missed: bool, task: TaskId) {
        if is_there {
            self.0.remove(part);
        } else if is_missed && self.0.get(part).is_none_or(|tasks| tasks.len() < POSTS) {
            self.0.entry(part.into()).or_default().insert(task);
        }
    }
}
