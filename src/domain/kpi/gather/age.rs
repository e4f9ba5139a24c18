//! Whether a post is as new as it is said to be.
//!
//! Where no page or export dates a post, an old one could be added as new and bring its lifetime's reads along.
//! Its first count is the only check, and is weighed against the time since it was added, which nobody can choose.

use super::Past;
use crate::domain::kpi::Window;

/// A first count of up to so many reads for each hour since the post was added raises no doubt...
const USUAL_AN_HOUR: u64 = 100;
/// ...as long as it is no higher than this.
const USUAL_AT_MOST: u64 = 1_000;
/// One of more than this for each day is not taken on anyone's word.
const CREDIBLE_A_DAY: u64 = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Age {
    /// It was not published within the window.
    Old,
    New,
    /// It counts as new, though it had many reads at once.
    DoubtfullyNew,
    /// It is said to be new, and had too many reads at once for that.
    Unknown,
}

impl Age {
    pub fn of(past: &Past, window: &Window) -> Self {
        if !past.is_published_within(window) {
            return Self::Old;
        }
        if past.dated_by_platform().is_some() {
            return Self::New;
        }
        let readings = past.looked().chain(past.imported_totals());
        let counts = readings.filter_map(|reading| Some((reading.at, reading.counts.reads?.value)));
        // Of two counts with one time, the later corrects the earlier.
        let first = counts.reduce(|first, next| if next.0 <= first.0 { next } else { first });
        let Some((at, reads)) = first else {
            return Self::New;
        };
        let hours = u64::try_from(at.duration_since(past.added_at).as_hours()).unwrap_or(0);
        if reads > CREDIBLE_A_DAY * (hours / 24 + 1) {
            Self::Unknown
        } else if reads > USUAL_AT_MOST.min(USUAL_AN_HOUR * (hours + 1)) {
            Self::DoubtfullyNew
        } else {
            Self::New
        }
    }

    pub fn starts_from_zero(self) -> bool {
        matches!(self, Self::New | Self::DoubtfullyNew)
    }

    pub fn is_in_doubt(self) -> bool {
        matches!(self, Self::DoubtfullyNew | Self::Unknown)
    }
}
