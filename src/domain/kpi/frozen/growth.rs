//! How running totals rose. They only ever rise, so this is not the growth of traffic.

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    content::{qualify, reads_gain, those},
    input::PostCounts,
    ledger::{Figure, Ledger, difference, percent, sum},
    sentences,
};

/// Like with like: only posts with an exact count of reads at both ends.
#[derive(Serialize, JsonSchema)]
pub(super) struct Growth {
    post_count: usize,
    previous_reads: Figure,
    current_reads: Figure,
    reads_gain: Figure,
    reads_growth_pct: Figure,
    new_post_count: usize,
    new_post_reads: Figure,
}

impl Growth {
    /// `None` if no post says how it stood at the window's start.
    pub fn of(posts: &[&PostCounts], ledger: &mut Ledger) -> Option<Self> {
        let has_start = posts
            .iter()
            .any(|post| post.new || post.previous_reads.is_some());
        has_start.then(|| ledger.below("growth", |ledger| Self::figures(posts, ledger)))
    }

    fn figures(posts: &[&PostCounts], ledger: &mut Ledger) -> Self {
        let old = those(posts, |post| !post.new);
        let alike = those(&old, |post| reads_gain(post).is_ok());
        qualify("reads_gain", &[], &alike, old.len(), ledger);
        let previous = sum(
            alike.iter().map(|post| post.previous_reads?.0),
            sentences::NO_EXACT_PAIR,
        );
        let current = sum(
            alike.iter().map(|post| post.reads.0),
            sentences::NO_EXACT_PAIR,
        );
        let gain = difference(current, previous);
        let growth = percent(gain, previous, sentences::NO_READS_BEFORE);

        let new = those(posts, |post| post.new);
        let counted = those(&new, |post| post.reads.0.is_some());
        qualify("new_post_reads", &["reads"], &counted, new.len(), ledger);
        let new_reads = sum(new.iter().map(|post| post.reads.0), sentences::NO_NEW_COUNT);

        Self {
            post_count: alike.len(),
            previous_reads: ledger.figure("previous_reads", previous, 0),
            current_reads: ledger.figure("current_reads", current, 0),
            reads_gain: ledger.figure("reads_gain", gain, 0),
            reads_growth_pct: ledger.figure("reads_growth_pct", growth, 1),
            new_post_count: new.len(),
            new_post_reads: ledger.figure("new_post_reads", new_reads, 0),
        }
    }
}
