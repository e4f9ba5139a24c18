//! An account's followers against its goal.

use pubverify_probes::Precision;
use rust_decimal::Decimal;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Input,
    ledger::{Figure, Ledger, decimal, known, percent, product, quotient},
};

#[derive(Serialize, JsonSchema)]
pub(super) struct Followers {
    target: Figure,
    current: Figure,
    previous: Figure,
    period_gain: Figure,
    completion_pct: Figure,
    gap: Figure,
    required_daily_gain: Figure,
    actual_daily_gain: Figure,
    pace_ratio: Figure,
}

impl Followers {
    pub fn of(input: &Input, ledger: &mut Ledger) -> Self {
        const NO_DAYS: &str = "no days remain";
        let given = &input.followers;
        let is_exact = |field: &str| given.readings.precision(field) == Precision::Exact;
        let target = known(given.target.0, "no goal is set");
        let current = known(
            given.current.0,
            "the followers at the window's end are not confirmed",
        );
        let previous = known(
            given.previous.0,
            "the followers at the window's start are not confirmed",
        );
        let elapsed = decimal(&given.days_elapsed).ok_or(NO_DAYS);
        let no_date = if given.target_date.is_some() {
            "the goal's date has passed"
        } else {
            "the goal has no date"
        };
        let remaining = given
            .days_remaining
            .as_ref()
            .and_then(decimal)
            .ok_or(no_date);

        let gain = current.and_then(|current| Ok(current - previous?));
        let gain = gain.and_then(|gain| {
            (is_exact("current") && is_exact("previous"))
                .then_some(gain)
                .ok_or("a difference needs two exact readings")
        });
        let gap = target.and_then(|target| Ok((target - current?).max(Decimal::ZERO)));
        let pace = quotient(
            product(gain, remaining),
            product(gap, elapsed),
            "the goal is already met",
        );

        for (field, value, dependents) in [
            (
                "current",
                current,
                &["current", "completion_pct", "gap", "required_daily_gain"][..],
            ),
            ("previous", previous, &["previous"]),
        ] {
            if value.is_ok() && !is_exact(field) {
                dependents.iter().for_each(|name| {
                    ledger.caveat(&format!("followers.{name}"), "it rests on a rounded count")
                });
            }
        }
        let time = |field: &str| given.readings.0.get(field).and_then(|origin| origin.at);
        if let (Ok(_), Some(end), Some(start), Some(days)) = (
            gain,
            time("current"),
            time("previous"),
            given.days_elapsed.as_f64(),
        ) {
            let hours = end.duration_since(start).as_hours();
            if (hours as f64 - days * 24.0).abs() >= 12.0 {
                ledger.caveat(
                    "followers.period_gain",
                    format!(
                        "its two readings are {hours} h apart, and days_elapsed is {}",
                        given.days_elapsed
                    ),
                );
            }
        }
        if input
            .window
            .as_ref()
            .is_some_and(|window| window.ends_today)
        {
            ledger.caveat(
                "inputs.window",
                "the window ends today, so its last day is not over",
            );
        }

        let mut figure =
            |name: &str, value, places| ledger.figure(&format!("followers.{name}"), value, places);
        Self {
            target: figure("target", target, 0),
            current: figure("current", current, 0),
            previous: figure("previous", previous, 0),
            period_gain: figure("period_gain", gain, 0),
            completion_pct: figure(
                "completion_pct",
                percent(current, target, "no goal is set"),
                1,
            ),
            gap: figure("gap", gap, 0),
            required_daily_gain: figure(
                "required_daily_gain",
                quotient(gap, remaining, NO_DAYS),
                1,
            ),
            actual_daily_gain: figure("actual_daily_gain", quotient(gain, elapsed, NO_DAYS), 1),
            pace_ratio: figure("pace_ratio", pace, 2),
        }
    }
}
