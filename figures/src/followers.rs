//! Followers against their goal. They can fall, so they have an estimate and no bounds.

use jiff::Timestamp;

use crate::{
    Followers, Reason,
    curve::{Neighbours, seconds},
    input::{AccountInput, FollowerReading, ReadingPrecision, WindowInput},
    notes::Notes,
    number::{divided, percent, ratio, whole},
};

const DAY: i64 = 24 * 60 * 60;
/// One follower in the minutes around midnight is not a hundred a day.
const SHORTEST_SPAN: i64 = DAY / 4;
/// Daily gains are added up in billionths of a follower.
const PARTS: i128 = 1_000_000_000;

type ExactCount = Result<i128, Reason>;

/// The followers at an edge, by one source.
#[derive(Clone, Copy)]
struct Level {
    value: u64,
    /// The edge, or the time of the one reading that stands for it.
    at: Timestamp,
    is_rounded: bool,
}

impl Level {
    fn at(around: Neighbours) -> Option<Self> {
        let is_rounded = around
            .used()
            .any(|each| each.precision != ReadingPrecision::Exact);
        let (value, at) = match (around.near(), around.on_the_line()) {
            (None, Some(value)) => (value, around.moment),
            (near, _) => near.or(around.before).map(|only| (only.value, only.at))?,
        };
        Some(Self {
            value,
            at,
            is_rounded,
        })
    }
}

/// Both edges by one source, since a page's count less an export's would be no gain.
struct Levels {
    start: Option<Level>,
    end: Level,
    imported_from: Option<String>,
}

impl Levels {
    fn of(all: &[FollowerReading], is_imported: bool, window: &WindowInput) -> Option<Self> {
        let own = || {
            all.iter()
                .filter(|each| each.imported_from.is_some() == is_imported)
        };
        let readings = Vec::from_iter(own().map(|each| each.count));
        let at_end = Neighbours::of(&readings, window.end);
        let end = Level::at(at_end)?;
        let start = Level::at(Neighbours::of(&readings, window.start));
        let newest = at_end.used().last()?;
        let source = own().find(|each| each.count == newest)?;
        Some(Self {
            // One reading at both ends would make a walled week a gain of 0.
            start: start.filter(|start| start.at < end.at),
            end,
            imported_from: source.imported_from.clone(),
        })
    }

    fn days_old(&self, window: &WindowInput) -> i64 {
        (seconds(self.end.at, window.end) / DAY).max(0)
    }

    /// The gain, and the seconds that it took.
    fn gain(&self) -> Result<(i128, i64), Reason> {
        let start = self.start.ok_or(Reason::NoStart)?;
        if start.is_rounded || self.end.is_rounded {
            return Err(Reason::RoundedCounts);
        }
        let gain = i128::from(self.end.value) - i128::from(start.value);
        Ok((gain, seconds(start.at, self.end.at).max(SHORTEST_SPAN)))
    }
}

/// What the formulas start from, for one account.
pub(crate) struct Audience {
    levels: Option<Levels>,
    target: ExactCount,
    days_remaining: ExactCount,
}

impl Audience {
    pub fn of(account: &AccountInput, window: &WindowInput) -> Self {
        let sources =
            [false, true].map(|imported| Levels::of(&account.followers, imported, window));
        let levels = sources.into_iter().flatten().min_by_key(|levels| {
            let distance = seconds(levels.end.at, window.end).abs();
            let (days_old, is_rounded) = (levels.days_old(window), levels.end.is_rounded);
            (days_old, levels.gain().is_err(), is_rounded, distance)
        });
        let goal = account.goal.ok_or(Reason::NoGoal);
        let days_remaining = goal.and_then(|goal| {
            let date = goal.date.ok_or(Reason::GoalUndated)?;
            let days = date.duration_since(window.to).as_hours() / 24;
            (days > 0).then_some(days.into()).ok_or(Reason::GoalPassed)
        });
        Self {
            levels,
            target: goal.map(|goal| goal.target.into()),
            days_remaining,
        }
    }

    fn levels(&self) -> Result<&Levels, Reason> {
        self.levels.as_ref().ok_or(Reason::NoFollowers)
    }
}

/// The sum over all accounts. One that left an account out would pass for a loss, so there is none.
fn total(accounts: &[&Audience], term: impl Fn(&Audience) -> ExactCount) -> ExactCount {
    let terms = Vec::from_iter(accounts.iter().map(|account| term(account)));
    match terms.iter().find_map(|term| term.err()) {
        None => Ok(terms.into_iter().flatten().fold(0, i128::saturating_add)),
        Some(_) if terms.iter().any(Result::is_ok) => Err(Reason::NotAllAccounts),
        Some(reason) => Err(reason),
    }
}

fn days_remaining(accounts: &[&Audience]) -> ExactCount {
    let mut days = accounts.iter().map(|account| account.days_remaining);
    let first = days.next().ok_or(Reason::NoGoal)?;
    if days.all(|other| other.ok() == first.ok()) {
        first
    } else {
        Err(Reason::GoalDatesDiffer)
    }
}

pub(crate) fn followers(
    accounts: &[&Audience],
    window: &WindowInput,
    notes: &mut Notes,
) -> Followers {
    let target = total(accounts, |each| each.target);
    let current = total(accounts, |each| Ok(each.levels()?.end.value.into()));
    let previous = total(accounts, |each| {
        Ok(each.levels()?.start.ok_or(Reason::NoStart)?.value.into())
    });
    let gain = total(accounts, |each| Ok(each.levels()?.gain()?.0));
    let daily_parts = total(accounts, |each| {
        let (gain, seconds) = each.levels()?.gain()?;
        divided(gain * PARTS * i128::from(DAY), seconds.into()).ok_or(Reason::NoStart)
    });
    let gap = target.and_then(|target| Ok((target - current?).max(0)));
    let remaining = gap.and_then(|gap| Ok((gap, days_remaining(accounts)?)));
    let pace = remaining.and_then(|(gap, days)| match gap {
        0 => Err(Reason::GoalMet),
        _ => Ok(ratio(
            daily_parts?.saturating_mul(days),
            gap.saturating_mul(PARTS),
            2,
        )),
    });

    let known = || accounts.iter().flat_map(|each| &each.levels);
    let old = known().filter(|levels| levels.days_old(window) > 0);
    let as_of = old
        .map(|levels| levels.end.at)
        .min()
        .filter(|_| current.is_ok());
    if as_of.is_some() {
        notes.caveat("followers.current", Reason::OldReading);
        if gain.is_ok() {
            notes.caveat("followers.period_gain", Reason::NotReadToEnd);
        }
    }
    if current.is_ok() && known().any(|levels| levels.end.is_rounded) {
        notes.caveat("followers.current", Reason::RoundedCounts);
    }
    let mut figure = |field: &str, value| notes.known(&format!("followers.{field}"), value)?;
    Followers {
        target: figure("target", target.map(whole)),
        current: figure("current", current.map(whole)),
        previous: figure("previous", previous.map(whole)),
        period_gain: figure("period_gain", gain.map(whole)),
        completion_pct: figure(
            "completion_pct",
            target.and_then(|target| Ok(percent(current?, target, 1))),
        ),
        gap: figure("gap", gap.map(whole)),
        required_daily_gain: figure(
            "required_daily_gain",
            remaining.map(|(gap, days)| ratio(gap, days, 1)),
        ),
        actual_daily_gain: figure(
            "actual_daily_gain",
            daily_parts.map(|parts| ratio(parts, PARTS, 1)),
        ),
        pace_ratio: figure("pace_ratio", pace),
        as_of,
        imported_from: known()
            .find_map(|levels| levels.imported_from.clone())
            .filter(|_| accounts.len() == 1),
    }
}
