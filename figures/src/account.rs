//! One figure of reads for an account: its own daily rows where they cover the window, or else the sum of its posts.

use jiff::Timestamp;

use crate::{
    ReadsSource,
    curve::Neighbours,
    earned::{self, Earned, NoEvidence, Witness},
    input::{AccountInput, EndStatus, Interval, PostInput, WindowInput},
    range::Range,
    stated,
};

/// Two counts this close may differ by any factor, as one of them lags.
const NOISE: u64 = 10;

/// An account, with the sources that may speak for its posts.
pub(crate) struct Sourced<'a> {
    pub account: &'a AccountInput,
    pub window: &'a WindowInput,
    /// Whether its pages count something else than its back end does, such as impressions.
    pub sources_differ: bool,
}

/// An account's reads within one interval.
#[derive(Clone, Copy)]
pub(crate) struct Reads {
    pub range: Range,
    pub source: ReadsSource,
    pub imported: u64,
    pub read_until: Timestamp,
    pub is_rounded: bool,
    /// Posts that may have earned reads, and add nothing.
    pub left_out: u64,
    /// Those of them whose total fell.
    pub fallen: u64,
    /// Posts that were not read to the interval's end.
    pub unfinished: u64,
}

impl<'a> Sourced<'a> {
    pub fn new(account: &'a AccountInput, window: &'a WindowInput) -> Self {
        let mut sourced = Self {
            account,
            window,
            sources_differ: false,
        };
        sourced.sources_differ = sourced.totals_differ() || sourced.rows_differ();
        sourced
    }

    /// Its own posts. One whose watch was called off stays if it was lost by then, or the owner's data lists it.
    pub fn posts(&self) -> impl Iterator<Item = &'a PostInput> + use<'a> {
        self.account.posts.iter().filter(|post| {
            let is_listed = !(post.owner.is_empty() && post.stated.is_empty());
            let was_lost = post.has_reads() && post.gone_at.is_some();
            post.foreign.is_none() && (post.status != EndStatus::Cancelled || is_listed || was_lost)
        })
    }

    pub fn witnesses(&self) -> &'static [Witness] {
        &Witness::ALL[usize::from(self.sources_differ)..]
    }

    pub fn earned(
        &self,
        post: &PostInput,
        interval: &Interval,
    ) -> Result<(Witness, Earned), NoEvidence> {
        earned::best(self.witnesses(), post, interval, self.window)
    }

    pub fn stated(&self, interval: &Interval) -> Result<Earned, NoEvidence> {
        stated::earned(&self.account.stated, interval, None, self.window)
    }

    /// Whether its reads were ever read. Some platforms show none.
    pub fn has_reads(&self) -> bool {
        !self.account.stated.is_empty() || self.posts().any(PostInput::has_reads)
    }

    /// Whether, when the owner's totals were last read, the pages' were surely over twice or under half of them.
    fn totals_differ(&self) -> bool {
        let paired = || {
            self.posts().filter_map(|post| {
                let owner = post.owner.last()?;
                Some((owner.range(), Neighbours::of(&post.page, owner.at)))
            })
        };
        let earlier = paired().filter_map(|(owner, page)| Some((page.before?.range(), owner)));
        let later = paired().filter_map(|(owner, page)| Some((owner, page.after?.range())));
        is_over_twice(earlier) || is_over_twice(later)
    }

    /// The same for rows, which tell it only one way: pages may lack posts, but cannot have more reads.
    fn rows_differ(&self) -> bool {
        [self.window.current(), self.window.previous()]
            .iter()
            .any(|interval| {
                let by = |witness: Witness, post: &PostInput| {
                    let earned = witness.earned(post, interval, self.window);
                    earned.ok().map(|earned| earned.range)
                };
                let pages = || self.posts().filter_map(|post| by(Witness::Page, post));
                let whole = self
                    .stated(interval)
                    .map(|rows| (pages().sum(), rows.range));
                let listed = self.posts().filter(|post| !post.stated.is_empty());
                let each = listed
                    .filter_map(|post| by(Witness::Page, post).zip(by(Witness::OwnerRows, post)));
                is_over_twice(whole.into_iter()) || is_over_twice(each)
            })
    }

    pub fn reads(&self, interval: &Interval) -> Result<Reads, NoEvidence> {
        let by_rows = self.stated(interval).map(|rows| Reads {
            range: rows.range,
            source: ReadsSource::DailyRows,
            imported: rows.range.estimate,
            read_until: rows.read_until,
            is_rounded: rows.is_rounded,
            left_out: 0,
            fallen: 0,
            unfinished: 0,
        });
        match (by_rows, self.sum_of_posts(interval)) {
            (Ok(rows), _) if rows.range.high.is_some() => Ok(rows),
            // Rows that lack some days are only a lower bound, and the posts may give a higher one.
            (Ok(rows), Ok(posts)) if rows.range.estimate >= posts.range.estimate => Ok(rows),
            (_, Ok(reads)) | (Ok(reads), _) => Ok(reads),
            (Err(one), Err(other)) => Err(one.max(other)),
        }
    }

    fn sum_of_posts(&self, interval: &Interval) -> Result<Reads, NoEvidence> {
        let mut reads = Reads {
            range: Range::ZERO,
            source: ReadsSource::Pages,
            imported: 0,
            read_until: Timestamp::MIN,
            is_rounded: false,
            left_out: 0,
            fallen: 0,
            unfinished: 0,
        };
        let (mut source, mut worst_gap) = (None, NoEvidence::NeverRead);
        for post in self.posts() {
            match self.earned(post, interval) {
                Ok((_, earned)) if earned.is_nothing() => {}
                Ok((witness, earned)) => {
                    let own = ReadsSource::of(witness);
                    source = Some(source.map_or(own, |so_far: ReadsSource| so_far.and(own)));
                    reads.range = reads.range + earned.range;
                    if own == ReadsSource::Imports {
                        reads.imported = reads.imported.saturating_add(earned.range.estimate);
                    }
                    reads.read_until = reads.read_until.max(earned.read_until);
                    reads.is_rounded |= earned.is_rounded;
                    reads.unfinished += u64::from(earned.read_until < interval.end);
                }
                Err(_) if !could_earn(post, interval) => {}
                Err(gap) => {
                    worst_gap = worst_gap.max(gap);
                    reads.range = reads.range.unbounded();
                    reads.left_out += 1;
                    reads.fallen += u64::from(gap == NoEvidence::Fell);
                }
            }
        }
        reads.source = source.ok_or(worst_gap)?;
        Ok(reads)
    }
}

/// Whether a post of which nothing is known may have had readers.
pub(crate) fn could_earn(post: &PostInput, interval: &Interval) -> bool {
    let was_out = post.published_at.is_none_or(|at| at < interval.end);
    let was_absent = post.status == EndStatus::Failed || post.not_out;
    was_out && (!was_absent || post.has_reads())
}

/// Whether the first counts of these pairs are surely over twice the second, taken together.
fn is_over_twice(pairs: impl Iterator<Item = (Range, Range)>) -> bool {
    let bounded = pairs.filter(|(_, second)| second.high.is_some());
    let (first, second) = bounded.fold((Range::ZERO, Range::ZERO), |sums, pair| {
        (sums.0 + pair.0, sums.1 + pair.1)
    });
    (second + second + Range::exactly(NOISE)).is_below(first)
}
