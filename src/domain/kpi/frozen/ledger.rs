//! Rounds each figure once, and notes why any is unknown.

use rust_decimal::{Decimal, RoundingStrategy};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Number;

use super::{
    canonical::LARGEST,
    sentences::{self, Reason},
};
use crate::domain::message::Message;

/// An unrounded value, or why there is none.
pub(super) type Exact = Result<Decimal, Reason>;
/// Null is "not confirmed", and has its reason in `unknowns`.
pub(crate) type Figure = Option<Number>;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct Remark {
    pub path: String,
    pub reason: Message,
}

#[derive(Default)]
pub(super) struct Ledger {
    pub unknowns: Vec<Remark>,
    pub caveats: Vec<Remark>,
    /// What stands before every path that is noted now.
    prefix: String,
}

impl Ledger {
    pub fn figure(&mut self, path: &str, value: Exact, places: u32) -> Figure {
        match value.and_then(|value| rounded(value, places)) {
            Ok(number) => Some(number),
            Err(reason) => {
                self.unknowns.push(self.remark(path, reason()));
                None
            }
        }
    }

    pub fn caveat(&mut self, path: &str, reason: Message) {
        self.caveats.push(self.remark(path, reason));
    }

    /// Computes the figures that stand below `path`.
    pub fn below<T>(&mut self, path: &str, compute: impl FnOnce(&mut Self) -> T) -> T {
        let outer_length = self.prefix.len();
        self.prefix.push_str(path);
        self.prefix.push('.');
        let figures = compute(self);
        self.prefix.truncate(outer_length);
        figures
    }

    fn remark(&self, path: &str, reason: Message) -> Remark {
        let path = format!("{}{path}", self.prefix);
        Remark { path, reason }
    }
}

pub(crate) fn rounded(value: Decimal, places: u32) -> Result<Number, Reason> {
    let value = value.round_dp_with_strategy(places, RoundingStrategy::MidpointAwayFromZero);
    if value.abs() > LARGEST.into() {
        return Err(sentences::TOO_LARGE);
    }
    value
        .normalize()
        .to_string()
        .parse()
        .map_err(|_| sentences::TOO_LARGE)
}

pub(crate) fn decimal(number: &Number) -> Option<Decimal> {
    let text = number.to_string();
    text.parse()
        .or_else(|_| Decimal::from_scientific(&text))
        .ok()
}

pub(super) fn known(count: Option<u64>, otherwise: Reason) -> Exact {
    count.map(Decimal::from).ok_or(otherwise)
}

/// The sum of the values that are there.
pub(super) fn sum(
    values: impl IntoIterator<Item = Option<impl Into<Decimal>>>,
    if_none: Reason,
) -> Exact {
    let values = values.into_iter().flatten().map(Into::into);
    values.reduce(|total, value| total + value).ok_or(if_none)
}

pub(super) fn difference(later: Exact, earlier: Exact) -> Exact {
    Ok(later? - earlier?)
}

pub(super) fn product(one: Exact, other: Exact) -> Exact {
    one?.checked_mul(other?).ok_or(sentences::TOO_LARGE)
}

/// Each formula divides once, at its end, so that a tie is exact when it is rounded.
pub(super) fn quotient(top: Exact, bottom: Exact, if_zero: Reason) -> Exact {
    let (top, bottom) = (top?, bottom?);
    top.checked_div(bottom).ok_or(if bottom.is_zero() {
        if_zero
    } else {
        sentences::TOO_LARGE
    })
}

pub(super) fn percent(part: Exact, whole: Exact, if_zero: Reason) -> Exact {
    quotient(product(part, Ok(Decimal::ONE_HUNDRED)), whole, if_zero)
}
