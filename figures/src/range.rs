//! A number of reads that is known only within bounds.

use std::{iter::Sum, ops::Add};

use crate::{Basis, input::ReadingPrecision};

/// A figure is measured when its bounds are within this many percent of it.
const MEASURED_WITHIN: u64 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Range {
    pub low: u64,
    pub estimate: u64,
    /// `None` when nothing bounds it.
    pub high: Option<u64>,
}

impl Range {
    pub const ZERO: Self = Self::exactly(0);

    pub const fn exactly(value: u64) -> Self {
        Self {
            low: value,
            estimate: value,
            high: Some(value),
        }
    }

    /// What a shown count may stand for. Some sites round to the nearest step, and some round down.
    pub fn shown(value: u64, precision: ReadingPrecision) -> Self {
        match precision {
            ReadingPrecision::Exact => Self::exactly(value),
            ReadingPrecision::AtLeast => Self::exactly(value).unbounded(),
            ReadingPrecision::Rounded => {
                let step = rounding_step(value);
                Self {
                    low: value.saturating_sub(step / 2),
                    estimate: value,
                    high: Some(value.saturating_add(step)),
                }
            }
        }
    }

    pub fn unbounded(self) -> Self {
        Self { high: None, ..self }
    }

    /// What was earned between two totals of one post.
    pub fn since(self, earlier: Self) -> Self {
        let low = earlier.high.map_or(0, |high| self.low.saturating_sub(high));
        let high = self.high.map(|high| high.saturating_sub(earlier.low));
        let estimate = self.estimate.saturating_sub(earlier.estimate);
        Self {
            low,
            estimate,
            high,
        }
    }

    /// Whether all of it lies below all of `other`.
    pub fn is_below(self, other: Self) -> bool {
        self.high.is_some_and(|high| high < other.low)
    }

    /// Whether both bounds are within so many percent of the estimate.
    pub fn is_within(self, percent: u64) -> bool {
        let is_near = |bound: u64| {
            u128::from(bound.abs_diff(self.estimate)) * 100
                <= u128::from(self.estimate) * u128::from(percent)
        };
        is_near(self.low) && self.high.is_some_and(is_near)
    }

    pub fn basis(self) -> Basis {
        if self.is_within(MEASURED_WITHIN) {
            Basis::Measured
        } else {
            Basis::Estimated
        }
    }

    /// Sorts the better bounded first: the narrower or, of two that have no high bound, the higher.
    pub fn doubt(self) -> (bool, u64) {
        let high = self.high.unwrap_or(u64::MAX);
        (self.high.is_none(), high.saturating_sub(self.low))
    }
}

/// The place of a rounded count's last digit. `1.0万` is read as `1万`, which only widens its range.
fn rounding_step(value: u64) -> u64 {
    // Below a million the largest unit in use is 万.
    let largest = if value < 1_000_000 { 4 } else { 8 };
    let mut steps = (0..=largest).rev().map(|power| 10_u64.pow(power));
    steps.find(|&step| value.is_multiple_of(step)).unwrap_or(1)
}

impl Add for Range {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            low: self.low.saturating_add(other.low),
            estimate: self.estimate.saturating_add(other.estimate),
            high: self
                .high
                .zip(other.high)
                .map(|(one, other)| one.saturating_add(other)),
        }
    }
}

impl Sum for Range {
    fn sum<I: Iterator<Item = Self>>(ranges: I) -> Self {
        ranges.fold(Self::ZERO, Add::add)
    }
}
