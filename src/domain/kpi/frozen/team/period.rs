//! Reads that were earned within the window, against the window before.

use jiff::{SignedDuration, ToSpan, civil::Date};
use pubverify_probes::Precision;
use rust_decimal::Decimal;
use schemars::JsonSchema;
use serde::Serialize;

use super::input::{Account, Observation, Post, Stated, Stretch};
use crate::domain::{
    kpi::frozen::{
        content::{note_left_out, note_precisions},
        input::Window,
        ledger::{Exact, Figure, Ledger, difference, percent, sum},
        sentences::{self, Reason},
    },
    message::Message,
};

const CHANGE: &str = "reads_change_pct";
/// Two readings span a window if they miss its length by a tenth at most, and by no more than this.
const LEEWAY: SignedDuration = SignedDuration::from_hours(6);

/// Reads that were earned, never running totals.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Comparison {
    pub reads: Figure,
    /// In the equally long window before.
    pub previous_reads: Figure,
    /// Over the accounts that have both.
    pub reads_change_pct: Figure,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Period {
    #[serde(flatten)]
    pub verified: Comparison,
    /// The part of `reads` that rests on imports.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub imported_reads: Option<Figure>,
    /// Imported reads of posts that no look could confirm or deny. They are no part of `reads`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unconfirmed: Option<Comparison>,
    /// What back ends give for whole accounts. It overlaps the other figures, and is never added to them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub account_wide: Option<Comparison>,
}

/// One post's reads within one window.
pub(crate) struct Earned {
    pub reads: Decimal,
    pub precision: Precision,
    pub imported: bool,
    /// The day until which it counts.
    pub until: Date,
    /// It counts from 0, and may be an old post's lifetime.
    pub age_in_doubt: bool,
    /// The time between its readings, if it is the difference of two.
    span: Option<SignedDuration>,
}

impl Earned {
    fn all_of(count: &Observation) -> Self {
        Self {
            reads: count.value.into(),
            precision: count.precision,
            imported: count.imported,
            until: count.date,
            age_in_doubt: false,
            span: None,
        }
    }

    /// `None` if it is no difference of two readings.
    fn spans(&self, window: &Window) -> Option<bool> {
        let length = SignedDuration::from_hours(24 * window.days());
        Some((self.span? - length).abs() <= LEEWAY.min(length / 10))
    }
}

impl Stretch {
    /// What the post earned, or why that is not known.
    pub fn earned(&self) -> Result<Earned, fn() -> Message> {
        let stated = self
            .stated
            .as_ref()
            .map(|stated| Earned::all_of(&stated.reads));
        self.end_less_start().or_else(|reason| stated.ok_or(reason))
    }

    fn end_less_start(&self) -> Result<Earned, Reason> {
        let Some(end) = &self.end else {
            return Err(sentences::READS_NEVER_SEEN);
        };
        if end.stale {
            return Err(sentences::READING_TOO_OLD);
        }
        if self.new {
            return Ok(Earned {
                age_in_doubt: self.age_in_doubt,
                ..Earned::all_of(end)
            });
        }
        if self.age_in_doubt {
            return Err(sentences::AGE_UNKNOWN);
        }
        let start = self
            .start
            .as_ref()
            .filter(|start| !start.stale)
            .ok_or(sentences::NO_READS_AT_START)?;
        if start.at == end.at {
            return Err(sentences::NOT_READ_WITHIN);
        }
        if start.precision != Precision::Exact || end.precision != Precision::Exact {
            return Err(sentences::NOT_EXACT);
        }
        Ok(Earned {
            reads: Decimal::from(end.value) - Decimal::from(start.value),
            imported: start.imported || end.imported,
            span: Some(end.at.duration_since(start.at)),
            ..Earned::all_of(end)
        })
    }
}

/// The reads of some posts within one window.
pub(super) struct Total {
    earned: Vec<Earned>,
    post_count: usize,
}

impl Total {
    pub fn of<'a>(stretches: impl Iterator<Item = &'a Stretch>) -> Self {
        let results: Vec<_> = stretches.map(Stretch::earned).collect();
        Self {
            post_count: results.len(),
            earned: results.into_iter().flatten().collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.post_count == 0
    }

    pub fn reads(&self) -> Exact {
        let if_none: Reason = match self.post_count {
            0 => sentences::NO_POST_COUNTS,
            _ => sentences::NO_POST_READ_TWICE,
        };
        sum(self.earned.iter().map(|post| Some(post.reads)), if_none)
    }

    fn is_whole(&self) -> bool {
        let is_exact = |post: &Earned| post.precision == Precision::Exact;
        self.earned.len() == self.post_count && self.earned.iter().all(is_exact)
    }

    /// The figure at `path`, with its caveats.
    pub fn figure(&self, path: &str, ledger: &mut Ledger) -> Figure {
        note_left_out(path, self.earned.len(), self.post_count, ledger);
        let precisions: Vec<Precision> = self.earned.iter().map(|post| post.precision).collect();
        note_precisions(path, &precisions, ledger);
        note_doubtful_ages(path, &self.earned, ledger);
        ledger.figure(path, self.reads(), 0)
    }

    fn read_before(&self, day: Date) -> impl Iterator<Item = &Earned> {
        self.earned.iter().filter(move |post| post.until < day)
    }

    /// Whether most posts lack the window's last day. An import that is a day early every week lacks none.
    fn is_cut_short(&self, window: &Window) -> bool {
        let early = self.read_before(window.to);
        let short = early.filter(|post| post.spans(window) != Some(true));
        2 * short.count() > self.earned.len()
    }

    fn note_early_readings(&self, path: &str, last_day: Date, ledger: &mut Ledger) {
        let count = self.read_before(last_day).count();
        if count > 0 {
            ledger.caveat(path, sentences::read_early(count));
        }
    }
}

pub(super) fn note_doubtful_ages<'a>(
    path: &str,
    posts: impl IntoIterator<Item = &'a Earned>,
    ledger: &mut Ledger,
) {
    let count = posts.into_iter().filter(|post| post.age_in_doubt).count();
    if count > 0 {
        ledger.caveat(path, sentences::age_in_doubt(count));
    }
}

type Pick = fn(&Post) -> Option<&Stretch>;
pub(super) const WITHIN: Pick = |post| post.within.as_ref();
const BEFORE: Pick = |post| post.before.as_ref();

fn total(accounts: &[&Account], pick: Pick, verified: bool) -> Total {
    let stretches = accounts
        .iter()
        .flat_map(|account| &account.posts)
        .filter_map(pick);
    Total::of(stretches.filter(|stretch| stretch.verified == verified))
}

/// The change from `previous` to `reads`, which are those of `compared` out of `all` accounts.
fn change(
    reads: Exact,
    previous: Exact,
    compared: usize,
    all: usize,
    ledger: &mut Ledger,
) -> Figure {
    let change = match (compared, previous) {
        (0, _) => Err(sentences::NO_ACCOUNT_HAS_BOTH),
        // Platforms take reads back, and a fall from below 0 would read as a rise.
        (_, Ok(previous)) if previous < Decimal::ZERO => Err(sentences::NO_PREVIOUS_READS),
        _ => percent(
            difference(reads, previous),
            previous,
            sentences::NO_PREVIOUS_READS,
        ),
    };
    if change.is_ok() && compared < all {
        ledger.caveat(CHANGE, sentences::some_accounts(compared, all));
    }
    ledger.figure(CHANGE, change, 1)
}

/// The change gets quoted alone, so it repeats what is amiss with its two sums.
fn note_unlike_sums(within: &Total, before: &Total, window: &Window, ledger: &mut Ledger) {
    if !(within.is_whole() && before.is_whole()) {
        ledger.caveat(CHANGE, sentences::PARTIAL_SUMS());
    }
    let posts = || within.earned.iter().chain(&before.earned);
    note_doubtful_ages(CHANGE, posts(), ledger);
    let count = within.read_before(window.to).count();
    if count > 0 {
        ledger.caveat(CHANGE, sentences::not_read_on_last_day(count));
    } else if posts().any(|post| post.spans(window) == Some(false)) {
        ledger.caveat(CHANGE, sentences::UNEQUAL_SPANS());
    }
}

impl Comparison {
    fn of_posts(
        accounts: &[&Account],
        verified: bool,
        window: &Window,
        ledger: &mut Ledger,
    ) -> Self {
        let totals =
            |accounts: &[&Account]| [WITHIN, BEFORE].map(|pick| total(accounts, pick, verified));
        let [within, before] = totals(accounts);
        let reads = within.figure("reads", ledger);
        within.note_early_readings("reads", window.to, ledger);
        let previous_reads = before.figure("previous_reads", ledger);
        before.note_early_readings(
            "previous_reads",
            window.from.saturating_sub(1.day()),
            ledger,
        );

        let known_windows = |account: &Account| {
            totals(&[account])
                .iter()
                .filter(|total| total.reads().is_ok())
                .count()
        };
        let with_any = accounts
            .iter()
            .filter(|account| known_windows(account) > 0)
            .count();
        let with_both = Vec::from_iter(
            accounts
                .iter()
                .copied()
                .filter(|account| known_windows(account) == 2),
        );
        let [within, before] = totals(&with_both);
        // Six days against seven would read as a fall.
        let comparable = if within.is_cut_short(window) {
            Err(sentences::NOT_READ_ON_LAST_DAY)
        } else {
            within.reads()
        };
        let reads_change_pct = change(
            comparable,
            before.reads(),
            with_both.len(),
            with_any,
            ledger,
        );
        if reads_change_pct.is_some() {
            note_unlike_sums(&within, &before, window, ledger);
        }
        Self {
            reads,
            previous_reads,
            reads_change_pct,
        }
    }

    fn of_exports(accounts: &[&Account], window: &Window, ledger: &mut Ledger) -> Self {
        let within = Vec::from_iter(
            accounts
                .iter()
                .filter_map(|account| account.stated.as_ref()),
        );
        let before = Vec::from_iter(
            accounts
                .iter()
                .filter_map(|account| account.previously_stated.as_ref()),
        );
        let pairs = accounts.iter().filter_map(|account| {
            account
                .stated
                .as_ref()
                .zip(account.previously_stated.as_ref())
        });
        // Six days against seven would read as a fall.
        let (whole_within, whole_before): (Vec<_>, Vec<_>) = pairs
            .filter(|(within, before)| within.missing_days == 0 && before.missing_days == 0)
            .unzip();
        if window.ends_today && !whole_within.is_empty() {
            ledger.caveat(CHANGE, sentences::ENDS_TODAY());
        }
        Self {
            reads: stated_figure("reads", &within, ledger),
            previous_reads: stated_figure("previous_reads", &before, ledger),
            reads_change_pct: change(
                stated_reads(&whole_within),
                stated_reads(&whole_before),
                whole_within.len(),
                accounts.len(),
                ledger,
            ),
        }
    }
}

fn stated_reads(exports: &[&Stated]) -> Exact {
    let reads = exports.iter().map(|stated| Some(stated.reads.value));
    sum(reads, sentences::NO_DAILY_ROWS)
}

fn stated_figure(path: &str, exports: &[&Stated], ledger: &mut Ledger) -> Figure {
    let days = exports.iter().map(|stated| stated.missing_days).max();
    if let Some(days @ 1..) = days {
        ledger.caveat(path, sentences::missing_days(days));
    }
    let precisions = Vec::from_iter(exports.iter().map(|stated| stated.reads.precision));
    note_precisions(path, &precisions, ledger);
    ledger.figure(path, stated_reads(exports), 0)
}

impl Period {
    pub(super) fn of(accounts: &[&Account], window: &Window, ledger: &mut Ledger) -> Self {
        ledger.below("period", |ledger| {
            let verified = Comparison::of_posts(accounts, true, window, ledger);
            let posts = accounts.iter().flat_map(|account| &account.posts);
            let count = posts.filter(|post| post.status.is_open()).count();
            if count > 0 && verified.reads.is_some() {
                ledger.caveat("reads", sentences::unconfirmed_posts(count));
            }

            let mut imported = total(accounts, WITHIN, true);
            imported.earned.retain(|post| post.imported);
            let has_imports = !imported.earned.is_empty();
            let has_unconfirmed = [WITHIN, BEFORE]
                .iter()
                .any(|&pick| !total(accounts, pick, false).is_empty());
            let exporting =
                Vec::from_iter(accounts.iter().copied().filter(|account| {
                    account.stated.is_some() || account.previously_stated.is_some()
                }));
            Self {
                verified,
                imported_reads: has_imports
                    .then(|| ledger.figure("imported_reads", imported.reads(), 0)),
                unconfirmed: has_unconfirmed.then(|| {
                    ledger.below("unconfirmed", |ledger| {
                        Comparison::of_posts(accounts, false, window, ledger)
                    })
                }),
                account_wide: (!exporting.is_empty()).then(|| {
                    ledger.below("account_wide", |ledger| {
                        Comparison::of_exports(&exporting, window, ledger)
                    })
                }),
            }
        })
    }
}
