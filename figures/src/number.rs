//! Arithmetic on whole numbers, so that every machine gets the same figures.

use serde_json::Number;

/// Null is "not known", and is never 0.
pub type Figure = Option<Number>;

/// Beyond this a JSON reader silently drops digits.
const LARGEST: i128 = (1 << 53) - 1;

pub(crate) fn whole(value: impl TryInto<i128>) -> Figure {
    ratio(value.try_into().ok()?, 1, 0)
}

/// `top ÷ bottom`, rounded once, half away from zero.
pub(crate) fn ratio(top: i128, bottom: i128, places: u32) -> Figure {
    let scale = 10_i128.pow(places);
    let scaled = divided(top.checked_mul(scale)?, bottom)?;
    if scaled.unsigned_abs() > LARGEST.unsigned_abs() {
        None
    } else if scaled % scale == 0 {
        Number::from_i128(scaled / scale)
    } else {
        Number::from_f64(scaled as f64 / scale as f64)
    }
}

pub(crate) fn percent(part: impl Into<i128>, all: impl Into<i128>, places: u32) -> Figure {
    ratio(part.into().checked_mul(100)?, all.into(), places)
}

/// To the nearest whole number, half away from zero. `None` unless `bottom` is above 0.
pub(crate) fn divided(top: i128, bottom: i128) -> Option<i128> {
    let twice = bottom.checked_mul(2).filter(|&twice| twice > 0)?;
    let away = top.checked_mul(2)?.checked_add(top.signum() * bottom)?;
    Some(away / twice)
}

/// `value × part ÷ all`.
pub(crate) fn share(value: u64, part: i64, all: i64) -> u64 {
    let share = divided(i128::from(value) * i128::from(part), all.into());
    share.map_or(0, |share| share.max(0).try_into().unwrap_or(u64::MAX))
}

/// `None` if there is nothing to add up.
pub(crate) fn sum(values: impl IntoIterator<Item = u64>) -> Option<u64> {
    values.into_iter().reduce(u64::saturating_add)
}

/// Twice the median, which is a whole number.
pub(crate) fn doubled_median(values: impl IntoIterator<Item = u64>) -> Option<i128> {
    let mut values = Vec::from_iter(values);
    values.sort_unstable();
    let lower = *values.get(values.len().checked_sub(1)? / 2)?;
    Some(i128::from(lower) + i128::from(values[values.len() / 2]))
}
