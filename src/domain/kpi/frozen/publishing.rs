//! What became of the posts that were published within the window.

use rust_decimal::Decimal;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    input::{Standing, Submission},
    ledger::{Figure, Ledger, quotient, sum},
    sentences::{self, Reason},
};

/// How the posts that were published within the window stood at its end.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Publishing {
    pub submitted: usize,
    pub verified: usize,
    pub pending: usize,
    pub failed: usize,
    pub lost: usize,
    /// Held posts too.
    pub unknown: usize,
    pub cancelled: usize,
    pub median_minutes_to_visible: Figure,
}

pub(super) fn median_minutes(
    seconds: impl Iterator<Item = Option<u64>>,
    if_none: Reason,
    ledger: &mut Ledger,
) -> Figure {
    let mut seconds: Vec<u64> = seconds.flatten().collect();
    seconds.sort_unstable();
    // With an odd number of times, both are the middle one.
    let middle_two = [seconds.len().saturating_sub(1) / 2, seconds.len() / 2];
    let twice_the_median = sum(middle_two.map(|index| seconds.get(index).copied()), if_none);
    let minutes = quotient(twice_the_median, Ok(Decimal::from(2 * 60)), if_none);
    ledger.figure("median_minutes_to_visible", minutes, 1)
}

impl Publishing {
    pub(super) fn of(submissions: &[&Submission], ledger: &mut Ledger) -> Self {
        let count = |status: Standing| {
            submissions
                .iter()
                .filter(|post| post.status == status)
                .count()
        };
        let seconds = submissions.iter().map(|post| post.seconds_to_visible.0);
        Self {
            submitted: submissions.len(),
            verified: count(Standing::Verified),
            pending: count(Standing::Pending),
            failed: count(Standing::Failed),
            lost: count(Standing::Lost),
            unknown: count(Standing::Unknown) + count(Standing::Held),
            cancelled: count(Standing::Cancelled),
            median_minutes_to_visible: ledger.below("publishing", |ledger| {
                median_minutes(seconds, sentences::NONE_VISIBLE, ledger)
            }),
        }
    }
}
