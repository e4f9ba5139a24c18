//! Finds the opening post of a thread, which forums and trackers set in one box with the replies.
//!
//! A blog post that was emptied has nothing but comments under its headline too. So the page must
//! have no other place for a text, and something must vouch for its first message.

use super::{ElementKind, Outline, Zone};
use crate::web::{Vocabulary, amount::PHRASE};

impl Outline {
    /// Makes the first message under `headline` the page's text, if it opens a thread.
    /// `is_vouched_for` is given its words.
    pub fn adopt_opening_post(
        &mut self,
        headline: usize,
        words: &Vocabulary,
        is_vouched_for: impl FnOnce(&str) -> bool,
    ) -> bool {
        let Some(message) = self.first_message(headline, words) else {
            return false;
        };
        let blocks = self.sections[message].blocks.clone();
        let written = blocks
            .clone()
            .filter(|&at| self.markup(at) == ElementKind::Text || self.blocks[at].level.is_some());
        let text: Vec<&str> = written.map(|at| self.blocks[at].text.as_str()).collect();
        let is_named = self.outward(message).any(|at| {
            let section = &self.sections[at];
            section.zone == Zone::Comments && section.claim.is_opening
        });
        if !is_named && !is_vouched_for(&text.join("\n")) {
            return false;
        }
        for at in self.within(message) {
            let around = self.sections[self.sections[at].parent].zone;
            let section = &mut self.sections[at];
            section.zone = match at == message {
                true => Zone::Content,
                false => around.max(section.claim.zone),
            };
        }
        self.sections[message].is_article = true;
        self.sections[message].is_body = true;
        for block in &mut self.blocks[blocks] {
            block.zone = self.sections[block.section].zone;
            block.marks.article = true;
            block.marks.body = true;
            block.role = block.role_by_wording(words);
        }
        true
    }

    /// The section of the first message, unless the page has a text or a place for one before it.
    fn first_message(&self, headline: usize, words: &Vocabulary) -> Option<usize> {
        let mut below = headline + 1..self.blocks.len();
        let first = below.find(|&at| {
            let block = &self.blocks[at];
            let is_written =
                self.markup(at) == ElementKind::Text && !block.marks.byline && !block.is_link();
            block.prose() > 0 || (block.zone == Zone::Comments && is_written)
        })?;
        if self.blocks[first].zone != Zone::Comments {
            return None;
        }
        let is_headed_as_comments = self.blocks[headline + 1..first].iter().any(|block| {
            block.level.is_some()
                && (words.foreign_headings.finds(&block.line())
                    || (block.letters <= 2 * PHRASE && words.comment_calls.finds(&block.text)))
        });
        let has_another_place = self.sections.iter().any(|section| {
            let is_the_posts =
                section.is_body || (section.is_article && section.blocks.contains(&headline));
            is_the_posts && section.zone == Zone::Content && !section.blocks.contains(&first)
        });
        if is_headed_as_comments || has_another_place {
            return None;
        }
        let around = self.outward(self.blocks[first].section);
        let mut named =
            (around.clone()).filter(|&at| self.sections[at].claim.zone == Zone::Comments);
        // A box that no other such box holds may be the whole list.
        let innermost = named.next().filter(|_| named.next().is_some());
        innermost
            .or_else(|| {
                around
                    .into_iter()
                    .find(|&at| self.sections[at].markup == ElementKind::Box)
            })
            .filter(|&at| self.sections[at].zone == Zone::Comments)
    }
}
