//! Rounds each figure once, and notes why any is unknown.

use rust_decimal::{Decimal, RoundingStrategy};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Number;

use super::canonical::LARGEST;

/// An unrounded value, or why there is none.
pub(super) type Exact = Result<Decimal, &'static str>;
/// Null is "not confirmed", and has its reason in `unknowns`.
pub(super) type Figure = Option<Number>;

const TOO_LARGE: &str = "it is too large to state exactly";

#[derive(Serialize, JsonSchema)]
pub(super) struct Remark {
    path: String,
    reason: String,
}

#[derive(Default)]
pub(super) struct Ledger {
    pub unknowns: Vec<Remark>,
    pub caveats: Vec<Remark>,
}

impl Ledger {
    pub fn figure(&mut self, path: &str, value: Exact, places: u32) -> Figure {
        let rounded = value.map(|value| {
            value
                .round_dp_with_strategy(places, RoundingStrategy::MidpointAwayFromZero)
                .normalize()
        });
        let number = rounded.and_then(|value| {
            value
                .to_string()
                .parse()
                .ok()
                .filter(|_| value.abs() <= LARGEST.into())
                .ok_or(TOO_LARGE)
        });
        number
            .map_err(|reason| {
                self.unknowns.push(Remark {
                    path: path.into(),
                    reason: reason.into(),
                })
            })
            .ok()
    }

    pub fn caveat(&mut self, path: &str, reason: impl Into<String>) {
        self.caveats.push(Remark {
            path: path.into(),
            reason: reason.into(),
        });
    }
}

pub(crate) fn decimal(number: &Number) -> Option<Decimal> {
    let text = number.to_string();
    text.parse()
        .or_else(|_| Decimal::from_scientific(&text))
        .ok()
}

pub(super) fn known(count: Option<u64>, otherwise: &'static str) -> Exact {
    count.map(Decimal::from).ok_or(otherwise)
}

pub(super) fn product(one: Exact, other: Exact) -> Exact {
    one?.checked_mul(other?).ok_or(TOO_LARGE)
}

/// Each formula divides once, at its end, so that a tie is exact when it is rounded.
pub(super) fn quotient(top: Exact, bottom: Exact, if_zero: &'static str) -> Exact {
    let (top, bottom) = (top?, bottom?);
    top.checked_div(bottom)
        .ok_or(if bottom.is_zero() { if_zero } else { TOO_LARGE })
}

pub(super) fn percent(part: Exact, whole: Exact, if_zero: &'static str) -> Exact {
    quotient(product(part, Ok(Decimal::ONE_HUNDRED)), whole, if_zero)
}
