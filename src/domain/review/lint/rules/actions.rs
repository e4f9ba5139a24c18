//! A report explains and proposes. It may not say that it has acted, since nothing has checked that.

use super::{LintRules, TextKind};
use crate::domain::{
    kpi::Failure,
    message::message,
    review::{
        facts::SnapshotSection,
        lint::{
            sentence::Sentence,
            vocabulary::{WORDS, overlap},
        },
    },
};

impl LintRules<'_> {
    pub(super) fn action(&self, sentence: &Sentence<'_>) -> Option<Failure> {
        if sentence.is_question() {
            return None;
        }
        let text = sentence.text;
        let mut acts: Vec<_> = WORDS.acts.all(text).collect();
        let publications: Vec<_> = WORDS.publishing_acts.all(text).collect();
        if self.kind == TextKind::Report && self.has_section(SnapshotSection::Publishing) {
            // The snapshot knows of these, so they are judged as claims.
            acts.retain(|act| {
                publications
                    .iter()
                    .all(|publication| publication.end != act.end)
            });
        } else {
            acts.extend(publications);
        }
        let excuses: Vec<_> = WORDS
            .not_acts
            .all(text)
            .chain(WORDS.attributes.all(text))
            .collect();
        let act = acts
            .iter()
            .find(|act| excuses.iter().all(|excuse| !overlap(excuse, act)))?;
        let words = sentence.quote_from(act.start);
        Some(Failure::new(
            "claimed_action",
            message!("lint-claimed-action", words),
        ))
    }
}
