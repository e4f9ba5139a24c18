//! The followers of several accounts. A total that leaves an account out would pass for a loss, so it is null.

use rust_decimal::Decimal;

use super::input::Account;
use crate::domain::kpi::frozen::{
    Followers, decimal,
    followers::{Terms, note_rounding},
    input::{FollowerCounts, Window},
    ledger::{Exact, Ledger, sum},
    sentences::{self, Reason},
};

/// The sum of `term` over all accounts. If only some have it, the reason is `if_some`; if none, the first one's.
fn total(accounts: &[Terms], term: fn(&Terms) -> Exact, if_some: Reason) -> Exact {
    let terms: Vec<Exact> = accounts.iter().map(term).collect();
    match terms.iter().find_map(|term| term.err()) {
        None => sum(terms.iter().map(|term| term.ok()), if_some),
        Some(_) if terms.iter().any(Result::is_ok) => Err(if_some),
        Some(reason) => Err(reason),
    }
}

/// `term`, if all accounts agree on it.
fn shared(accounts: &[Terms], term: fn(&Terms) -> Exact) -> Option<Exact> {
    let first = term(accounts.first()?);
    accounts
        .iter()
        .all(|account| term(account).ok() == first.ok())
        .then_some(first)
}

fn added_up(accounts: &[Terms]) -> Terms {
    let gain = total(accounts, |terms| terms.gain, sentences::NOT_ALL_FOLLOWERS);
    let (rate_gain, rate_days) = match shared(accounts, |terms| terms.rate_days) {
        Some(days) => (gain, days),
        None => (
            total(accounts, Terms::daily_gain, sentences::NOT_ALL_FOLLOWERS),
            Ok(Decimal::ONE),
        ),
    };
    Terms {
        target: total(accounts, |terms| terms.target, sentences::NOT_ALL_GOALS),
        current: total(
            accounts,
            |terms| terms.current,
            sentences::NOT_ALL_FOLLOWERS,
        ),
        previous: total(
            accounts,
            |terms| terms.previous,
            sentences::NOT_ALL_FOLLOWERS,
        ),
        gain,
        rate_gain,
        rate_days,
        days_remaining: shared(accounts, |terms| terms.days_remaining)
            .unwrap_or(Err(sentences::GOAL_DATES_DIFFER)),
    }
}

/// Says so if the gain is not that of the whole window, give or take half a day.
fn note_spans(accounts: &[&FollowerCounts], window: &Window, ledger: &mut Ledger) {
    let window_days = window.days();
    let is_off = |days: &Decimal| (days - Decimal::from(window_days)).abs() >= Decimal::new(5, 1);
    let mut spans = accounts
        .iter()
        .filter_map(|given| decimal(&given.days_elapsed));
    let Some(days) = spans.find(is_off) else {
        return;
    };
    let reason = match accounts {
        [_] => sentences::days_spanned(&days.to_string(), window_days),
        _ => sentences::SPANS_DIFFER(),
    };
    ledger.caveat("followers.period_gain", reason);
}

pub(super) fn of(accounts: &[&Account], window: &Window, ledger: &mut Ledger) -> Followers {
    let given = Vec::from_iter(accounts.iter().map(|account| &account.counts.followers));
    let terms = added_up(&Vec::from_iter(given.iter().copied().map(Terms::of)));
    note_rounding(&given, &terms, ledger);
    if terms.gain.is_ok() {
        note_spans(&given, window, ledger);
    }
    Followers::from_terms(&terms, ledger)
}
