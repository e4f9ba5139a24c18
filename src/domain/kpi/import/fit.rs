//! Whether an export can be this account's. One article has one title everywhere, so a file that is put into the
//! wrong account finds its posts there, and would spoil every figure with no word.

use jiff::{SignedDuration, Timestamp};
use pubverify_probes::{Count, Precision, WEB};

use super::{
    Export, majority,
    matching::{RowMatch, publication},
    platforms::may_show_impressions,
};
use crate::domain::{
    kpi::Reading,
    message::{Message, message},
    task::Task,
    team::Account,
};

/// Small counts can differ many times over by chance.
const LEAST_DIFFERENCE: u64 = 100;
/// How many times more reads one source may give than another, for posts that only their titles pair.
const READS_BY_TITLE: u64 = 3;
/// The same where a link proves whose post it is, so that only a wrong column is left to fear.
const READS_BY_LINK: u64 = 10;
/// How far two counts of followers may differ, and how much more for each day between them.
const FOLLOWERS_PERCENT: u64 = 25;
const FOLLOWERS_PERCENT_A_DAY: u64 = 10;
/// Sightings of followers this close together are weighed together.
const SAME_SIGHTING: SignedDuration = SignedDuration::from_hours(48);

/// What an export is refused for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scrutiny {
    /// For its layout, its links or its counts.
    Full,
    /// Only for its layout or links.
    Origin,
    /// For nothing, since the owner vouches for it.
    Forced,
}

/// Why its layout or links are not the account's. `matches` has what each of its posts with a link was found to be.
pub(crate) fn of_origin<'a>(
    export: &Export,
    account: &Account,
    matches: impl Iterator<Item = &'a RowMatch> + Clone,
) -> Option<Message> {
    let others = matches.clone().map(|found| match found {
        RowMatch::Another { account, .. } => Some(account.as_str()),
        _ => None,
    });
    if let Some(other) = majority(others) {
        return Some(message!("import-misfit-account", other));
    }
    let own = account.platform.as_str();
    // Any site may lay a file out like a platform's.
    if let Some(platform) = export.layout_of.filter(|&of| of != own && own != WEB) {
        return Some(message!("import-misfit-layout", platform, own));
    }
    let links = export.posts().filter_map(|post| post.target.as_ref());
    let platform = majority(links.map(|target| Some(target.platform.as_str())))?;
    let mut matches = matches;
    (platform != own && !matches.any(|found| matches!(found, RowMatch::Certain(_))))
        .then(|| message!("import-misfit-links", platform, own))
}

/// A post's running total in an export, with what else is known of the post.
pub(crate) struct Total<'a> {
    pub reading: &'a Reading,
    pub found: &'a RowMatch,
    pub task: Option<&'a Task>,
    /// The last total that was imported for an earlier time.
    pub earlier: Option<Reading>,
}

impl Total<'_> {
    /// Its reads in the export and on its page, if those were read at about the same point of its life.
    fn with_page(&self) -> Option<(u64, u64)> {
        let task = self.task?;
        let (seen_at, read_at) = (task.last_confirmed_at?, self.reading.at);
        let age = seen_at.min(read_at).duration_since(publication(task));
        let counts = bounded(self.reading.counts.reads).zip(bounded(task.counts.reads));
        counts.filter(|_| seen_at.duration_since(read_at).abs() <= age / 4)
    }

    /// Its reads in the export and before.
    fn with_earlier(&self) -> Option<(u64, u64)> {
        let exact = |reading: &Reading| {
            let reads = reading.counts.reads?;
            (reads.precision == Precision::Exact).then_some(reads.value)
        };
        let earlier = self.earlier.as_ref()?;
        let counts = exact(self.reading).zip(exact(earlier));
        counts.filter(|_| earlier.counts_readers == self.reading.counts_readers)
    }
}

fn bounded(count: Option<Count>) -> Option<u64> {
    let count = count.filter(|count| count.precision != Precision::AtLeast)?;
    Some(count.value)
}

fn sums(pairs: impl Iterator<Item = (u64, u64)>) -> (u64, u64) {
    pairs.fold((0, 0), |sums, pair| {
        (sums.0.saturating_add(pair.0), sums.1.saturating_add(pair.1))
    })
}

/// Whether `high` is more than `percent` of `low`, and by enough to matter.
fn exceeds(high: u64, low: u64, percent: u64) -> bool {
    high.saturating_sub(low) > LEAST_DIFFERENCE
        && high.saturating_mul(100) > low.saturating_mul(percent)
}

/// Why its posts' totals cannot be right. Only posts that both sides have are compared, since lists lose posts.
pub(crate) fn of_reads(totals: &[Total<'_>], account: &Account) -> Option<Message> {
    let before = Vec::from_iter(totals.iter().filter_map(Total::with_earlier));
    // Platforms take a few reads back as spam.
    let has_fallen = |(now, earlier): &(u64, u64)| *now < earlier - earlier / 100;
    let fallen = Vec::from_iter(before.iter().copied().filter(has_fallen));
    if fallen.len() > before.iter().filter(|(now, earlier)| now > earlier).count() {
        let (now, earlier) = sums(fallen.into_iter());
        return Some(message!("import-misfit-reads-fall", now, earlier));
    }

    let (exported, shown) = sums(totals.iter().filter_map(Total::with_page));
    let is_proven = (totals.iter()).any(|total| matches!(total.found, RowMatch::Certain(_)));
    let is_far = if is_proven {
        exceeds(exported, shown, 100 * READS_BY_LINK)
    } else {
        let is_below = exceeds(shown, exported, 100 * READS_BY_TITLE);
        exceeds(exported, shown, 100 * READS_BY_TITLE)
            || (is_below && !may_show_impressions(&account.platform))
    };
    is_far.then(|| message!("import-misfit-reads", exported, shown))
}

/// A count of followers, and its time.
pub(crate) type Followers = (Timestamp, Count);

/// Why the export's latest count of followers cannot be right, by those that pages have `shown`, else by the one that
/// was imported `earlier`.
pub(crate) fn of_followers(
    (at, count): Followers,
    shown: &[Followers],
    earlier: Option<Followers>,
) -> Option<Message> {
    let exported = bounded(Some(count))?;
    let gap = |time: Timestamp| time.duration_since(at).abs();
    let percent = |time| {
        let days = gap(time).as_hours().unsigned_abs() / 24;
        100 + FOLLOWERS_PERCENT + FOLLOWERS_PERCENT_A_DAY * days
    };
    let bounded = |&(time, count): &Followers| Some((time, bounded(Some(count))?));
    let shown = Vec::from_iter(shown.iter().filter_map(bounded));
    let Some(&(nearest_at, nearest)) = shown.iter().min_by_key(|(time, _)| gap(*time)) else {
        let (time, earlier) = bounded(&earlier?)?;
        let has_fallen = exceeds(earlier, exported, percent(time));
        return has_fallen.then(|| message!("import-misfit-followers-fall", exported, earlier));
    };
    // One sighting that agrees is enough: another may be of a stranger's post.
    let agrees = |&(time, shown): &(Timestamp, u64)| {
        gap(time) <= gap(nearest_at) + SAME_SIGHTING
            && !exceeds(shown.max(exported), shown.min(exported), percent(time))
    };
    (!shown.iter().any(agrees))
        .then(|| message!("import-misfit-followers", exported, shown = nearest))
}
