//! Notices that a platform has changed its pages, which is no fault of any one post.

use crate::domain::id::TaskId;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Sighting, Task};
use crate::domain::event::Alert;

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
    pub fn note(&mut self, platform: &str, task: &Task, seen: &Sighting) -> Option<Alert> {
        let (was_unrecognised, lacked) = (self.is_unrecognised(), self.lacks().count());
        let is_whole = seen.is_readable();
        let counts = task
            .counts
            .named()
            .into_iter()
            .zip(seen.verdict.counts.named());
        let signs = counts
            .map(|((name, before), (_, now))| (name, now.is_some(), is_whole && before.is_some()));
        for (what, is_there, is_missed) in
            signs.chain([(PAGES, seen.has_post, seen.was_unfamiliar)])
        {
            if is_there {
                self.0.remove(what);
            } else if is_missed && self.0.get(what).is_none_or(|tasks| tasks.len() < POSTS) {
                self.0.entry(what.into()).or_default().insert(task.id);
            }
        }
        match (was_unrecognised, self.is_unrecognised()) {
            (false, true) => Some(Alert::error(
                "platform.drift",
                format!(
                    "{platform} sends pages that pubverify does not recognise, so it may have changed them. Its tasks stay as they are; see `pubverify doctor --online`"
                ).into(),
            )),
            (true, false) => {
                Some(Alert::done("platform.recovered", format!("{platform}'s pages are recognised again").into()))
            }
            _ => (self.lacks().count() > lacked).then(|| {
                let counts = self.lacks().collect::<Vec<_>>().join(", ");
                Alert::error(
                    "platform.drift",
                    format!("{platform}'s pages no longer show these counts, which are unknown from now on: {counts}").into(),
                )
            }),
        }
    }
}
