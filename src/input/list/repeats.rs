//! Rows that name the same post. A post has one task, so a later row replaces what an earlier one said.

use std::hash::{BuildHasher, RandomState};

use pubverify_probes::Target;

use crate::{
    domain::message::{Message, message},
    input::table::{Remarks, Table, placed},
};

/// Small, since there is one for every link of the list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LinkOccurrence {
    /// The hash of the post's key. Should two collide, that costs one wrong remark.
    post: u64,
    part: u32,
    row: u32,
}

#[derive(Default)]
pub(super) struct Repeats {
    hasher: RandomState,
    mentions: Vec<LinkOccurrence>,
}

impl Repeats {
    pub fn note(&mut self, target: &Target, part: usize, row: usize) {
        self.mentions.push(LinkOccurrence {
            post: self.hasher.hash_one(target.key()),
            part: part as u32,
            row: row as u32,
        });
    }

    /// In the order of the rows. `tables` are those of the list's parts.
    pub fn into_remarks(mut self, tables: &[&Table], source: &Message) -> Vec<Message> {
        self.mentions.sort_unstable();
        self.mentions.dedup();
        let mut repeats = Vec::new();
        for same in self.mentions.chunk_by(|one, other| one.post == other.post) {
            repeats.extend(same[1..].iter().map(|later| (later, &same[0])));
        }
        repeats.sort_unstable_by_key(|(later, _)| (later.part, later.row));

        let place =
            |at: &LinkOccurrence| tables[at.part as usize].row_place(source, at.row as usize);
        let mut remarks = Remarks::default();
        for (later, first) in repeats {
            let repeat = message!("list-repeated-link", earlier = place(first));
            remarks.push(placed(&place(later), repeat));
        }
        remarks.into_messages()
    }
}
