//! What an add did, or would do.

use crate::domain::{
    error::Error,
    message::{Message, message},
    task::{
        Task,
        amend::{Addition, Effect},
    },
    words,
};

const MOST_CHANGES_TOLD: usize = 50;

#[derive(Default)]
pub(crate) struct Added {
    pub posts: Vec<Addition>,
    /// How many entries named a post that an earlier one had named.
    pub doubled: usize,
    /// Why each entry that gave no post gave none.
    pub faults: Vec<Error>,
    /// How the lists were read: which columns were used, and what was assumed.
    pub remarks: Vec<Message>,
    /// The names by which the last list's columns can be chosen.
    pub headers: Vec<String>,
    /// What whoever added them should know.
    pub warnings: Vec<Message>,
}

impl Added {
    pub fn tasks(&self) -> impl Iterator<Item = &Task> {
        self.posts.iter().map(|post| &*post.task)
    }

    pub fn count(&self, effect: Effect) -> usize {
        self.posts
            .iter()
            .filter(|post| post.effect == effect)
            .count()
    }

    pub fn tally(&self) -> Message {
        message!(
            "add-tally",
            new = self.count(Effect::New),
            unchanged = self.count(Effect::Unchanged),
            changed = self.count(Effect::Changed),
            doubled = self.doubled,
        )
    }

    /// A line for each of the first tasks that were changed or spared.
    pub fn changes(&self) -> Vec<Message> {
        let line = |Addition { task, remarks, .. }: &Addition| {
            let post = words::shortened(task.display_title().unwrap_or(&task.url), 80);
            message!(
                "add-changed",
                id = task.id,
                post,
                changes = Message::clauses(remarks)
            )
        };
        let mut remarked = self.posts.iter().filter(|post| !post.remarks.is_empty());
        let mut lines: Vec<Message> = remarked
            .by_ref()
            .take(MOST_CHANGES_TOLD)
            .map(line)
            .collect();
        let count = remarked.count();
        lines.extend((count > 0).then(|| message!("add-and-more", count)));
        lines
    }
}
