//! Remarks on rows, of which a wrong file gives one for every line.

use crate::domain::message::{Message, message};

const MOST_KEPT: usize = 500;

#[derive(Default)]
pub(crate) struct Remarks {
    kept: Vec<Message>,
    more: usize,
}

impl Remarks {
    pub fn push(&mut self, remark: Message) {
        if self.kept.len() < MOST_KEPT {
            self.kept.push(remark);
        } else {
            self.more += 1;
        }
    }

    /// The first ones, and how many more there were.
    pub fn into_messages(mut self) -> Vec<Message> {
        if self.more > 0 {
            self.kept
                .push(message!("table-more-remarks", count = self.more));
        }
        self.kept
    }
}
