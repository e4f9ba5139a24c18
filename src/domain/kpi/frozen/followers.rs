//! Followers against their goal, for one account or as the total of several.

use pubverify_probes::Precision;
use rust_decimal::Decimal;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    input::FollowerCounts,
    ledger::{Exact, Figure, Ledger, decimal, difference, known, percent, product, quotient},
    sentences::{self, Reason},
};

#[derive(Serialize, JsonSchema)]
pub(crate) struct Followers {
    pub target: Figure,
    pub current: Figure,
    pub previous: Figure,
    pub period_gain: Figure,
    pub completion_pct: Figure,
    pub gap: Figure,
    pub required_daily_gain: Figure,
    pub actual_daily_gain: Figure,
    pub pace_ratio: Figure,
}

/// What the formulas start from.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub target: Exact,
    pub current: Exact,
    pub previous: Exact,
    pub gain: Exact,
    /// The daily rate is `rate_gain ÷ rate_days`, which is left undivided until its formula's end.
    pub rate_gain: Exact,
    pub rate_days: Exact,
    pub days_remaining: Exact,
}

fn is_exact(given: &FollowerCounts, field: &str) -> bool {
    given.readings.precision(field) == Precision::Exact
}

impl Terms {
    pub fn of(given: &FollowerCounts) -> Self {
        let current = known(given.current.0, sentences::NO_FOLLOWERS_AT_END);
        let previous = known(given.previous.0, sentences::NO_FOLLOWERS_AT_START);
        let are_exact = is_exact(given, "current") && is_exact(given, "previous");
        let gain = difference(current, previous)
            .and_then(|gain| are_exact.then_some(gain).ok_or(sentences::NOT_EXACT));
        let no_date: Reason = match given.target_date {
            Some(_) => sentences::GOAL_PASSED,
            None => sentences::GOAL_UNDATED,
        };
        Self {
            target: known(given.target.0, sentences::NO_GOAL),
            current,
            previous,
            gain,
            rate_gain: gain,
            rate_days: decimal(&given.days_elapsed).ok_or(sentences::NO_DAYS_REMAIN),
            days_remaining: given
                .days_remaining
                .as_ref()
                .and_then(decimal)
                .ok_or(no_date),
        }
    }

    pub fn daily_gain(&self) -> Exact {
        quotient(self.rate_gain, self.rate_days, sentences::NO_DAYS_REMAIN)
    }
}

/// Says which figures rest on a rounded count, in any of these accounts.
pub(super) fn note_rounding(accounts: &[&FollowerCounts], terms: &Terms, ledger: &mut Ledger) {
    let is_rounded = |field: &str| accounts.iter().any(|given| !is_exact(given, field));
    let mut names = Vec::new();
    if terms.current.is_ok() && is_rounded("current") {
        names.extend(["current", "completion_pct", "gap", "required_daily_gain"]);
    }
    if terms.previous.is_ok() && is_rounded("previous") {
        names.push("previous");
    }
    for name in names {
        ledger.caveat(&format!("followers.{name}"), sentences::ROUNDED_COUNT());
    }
}

/// Says so if `days_elapsed` is half a day or more off the time between the two readings.
fn note_span(given: &FollowerCounts, ledger: &mut Ledger) -> Option<()> {
    let time = |field: &str| given.readings.0.get(field)?.at;
    let hours = time("current")?
        .duration_since(time("previous")?)
        .as_hours();
    if (hours as f64 - given.days_elapsed.as_f64()? * 24.0).abs() >= 12.0 {
        let days = given.days_elapsed.to_string();
        ledger.caveat(
            "followers.period_gain",
            sentences::hours_apart(hours, &days),
        );
    }
    Some(())
}

impl Followers {
    pub(super) fn of(given: &FollowerCounts, ledger: &mut Ledger) -> Self {
        let terms = Terms::of(given);
        note_rounding(&[given], &terms, ledger);
        if terms.gain.is_ok() {
            note_span(given, ledger);
        }
        Self::from_terms(&terms, ledger)
    }

    pub(super) fn from_terms(terms: &Terms, ledger: &mut Ledger) -> Self {
        let gap = difference(terms.target, terms.current).map(|gap| gap.max(Decimal::ZERO));
        let completion = percent(terms.current, terms.target, sentences::NO_GOAL);
        let required = quotient(gap, terms.days_remaining, sentences::NO_DAYS_REMAIN);
        let pace = quotient(
            product(terms.rate_gain, terms.days_remaining),
            product(gap, terms.rate_days),
            sentences::GOAL_MET,
        );
        ledger.below("followers", |ledger| Self {
            target: ledger.figure("target", terms.target, 0),
            current: ledger.figure("current", terms.current, 0),
            previous: ledger.figure("previous", terms.previous, 0),
            period_gain: ledger.figure("period_gain", terms.gain, 0),
            completion_pct: ledger.figure("completion_pct", completion, 1),
            gap: ledger.figure("gap", gap, 0),
            required_daily_gain: ledger.figure("required_daily_gain", required, 1),
            actual_daily_gain: ledger.figure("actual_daily_gain", terms.daily_gain(), 1),
            pace_ratio: ledger.figure("pace_ratio", pace, 2),
        })
    }
}
