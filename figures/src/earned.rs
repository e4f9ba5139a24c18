//! What one post earned within an interval, by each of its sources. No source is ever subtracted from another.

use jiff::Timestamp;

use crate::{
    curve::Curve,
    input::{Interval, PostInput, WindowInput},
    range::Range,
    stated,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Earned {
    pub range: Range,
    /// The estimate of the running total at the start, where the source has running totals.
    pub start_total: Option<u64>,
    /// The interval's end, unless the readings stop short of it.
    pub read_until: Timestamp,
    /// What the unread rest of the interval would add at the same rate. It is never part of a figure, and only
    /// tells whether enough was read for a comparison.
    pub shortfall: u64,
    pub is_rounded: bool,
}

impl Earned {
    /// Of a post that was not out yet, or was gone already.
    pub const NOTHING: Self = Self {
        range: Range::ZERO,
        start_total: None,
        read_until: Timestamp::MIN,
        shortfall: 0,
        is_rounded: false,
    };

    pub fn is_nothing(&self) -> bool {
        self.read_until == Timestamp::MIN
    }
}

/// Why a source tells nothing of an interval. The later says more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum NoEvidence {
    NeverRead,
    /// It was last read before the interval.
    NotRead,
    /// It was first read after the interval began, and is not known to be new.
    NoStart,
    /// Its total fell, so one of its readings is wrong.
    Fell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Witness {
    Page,
    OwnerTotals,
    OwnerRows,
}

impl Witness {
    pub const ALL: [Self; 3] = [Self::Page, Self::OwnerTotals, Self::OwnerRows];

    pub fn earned(
        self,
        post: &PostInput,
        interval: &Interval,
        window: &WindowInput,
    ) -> Result<Earned, NoEvidence> {
        let earned = match self {
            Self::Page => Curve::new(post, &post.page).earned(interval),
            Self::OwnerTotals => Curve::new(post, &post.owner).earned(interval),
            Self::OwnerRows => {
                stated::earned(&post.stated, interval, post.known_publication(), window)
            }
        };
        let is_unpublished = post
            .known_publication()
            .is_some_and(|at| at >= interval.end);
        let is_gone = post.gone_at.is_some_and(|at| at <= interval.start);
        match earned {
            // Posts that came later must not make an unwatched week one of 0 reads.
            Ok(earned) if is_unpublished && earned.range == Range::ZERO => Ok(Earned::NOTHING),
            Err(_) if is_unpublished || is_gone => Ok(Earned::NOTHING),
            earned => earned,
        }
    }
}

/// By the one of `witnesses` that bounds it best.
pub(crate) fn best(
    witnesses: &[Witness],
    post: &PostInput,
    interval: &Interval,
    window: &WindowInput,
) -> Result<(Witness, Earned), NoEvidence> {
    let mut gap = NoEvidence::NeverRead;
    let told = witnesses.iter().filter_map(|&witness| {
        let earned = witness.earned(post, interval, window);
        let earned = earned.map_err(|cause| gap = gap.max(cause)).ok()?;
        Some((witness, earned))
    });
    // A source that has nothing of the post must not outbid one that read it.
    let best = told.min_by_key(|(_, earned)| (earned.is_nothing(), earned.range.doubt()));
    best.ok_or(gap)
}
