//! Reads a snapshot's inputs, whose shape differs by its version.

use jiff::civil::Date;
use rust_decimal::{Decimal, prelude::ToPrimitive};
use serde_json::Value;

use crate::domain::{kpi, typed::Written};

/// The days that a snapshot covers. A version 1 input may give only their number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WindowFact {
    pub days: Decimal,
    /// The first day and the last.
    pub dates: Option<(Date, Date)>,
    pub collected_on: Option<Date>,
}

impl WindowFact {
    pub(super) fn of(inputs: &Value) -> Self {
        let window = &inputs["window"];
        let dates = date(&window["from"]).zip(date(&window["to"]));
        let days = match dates {
            Some((from, to)) => Some(Decimal::from((to - from).get_days() + 1)),
            None => number(&inputs["followers"]["days_elapsed"]),
        };
        Self {
            days: days.unwrap_or_default(),
            dates,
            collected_on: Written::parse(text(&inputs["collected_at"]))
                .ok()
                .map(|written| written.date),
        }
    }

    pub fn whole_days(self) -> i64 {
        self.days.round().to_i64().unwrap_or(i64::MAX)
    }
}

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or("")
}

pub(super) fn number(value: &Value) -> Option<Decimal> {
    value.as_number().and_then(kpi::decimal)
}

pub(super) fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

pub(super) fn date(value: &Value) -> Option<Date> {
    value.as_str()?.parse().ok()
}

/// One account among a snapshot's inputs.
pub(super) struct GivenAccount<'a> {
    pub(super) path: String,
    pub(super) name: &'a str,
    /// What holds its `platform`, `followers` and `posts`.
    pub(super) input: &'a Value,
}

/// Version 1 is one account's input, version 2 has such an input under each account's `counts`, and version 3 none.
pub(super) fn accounts_in<'a>(inputs: &'a Value) -> Vec<GivenAccount<'a>> {
    let given = |path: String, input: &'a Value, name: &str| GivenAccount {
        path,
        name: text(&input[name]),
        input,
    };
    if inputs.get("accounts").is_none() {
        return vec![given("inputs".into(), inputs, "account")];
    }
    let accounts = items(&inputs["accounts"]).enumerate();
    accounts
        .map(|(index, account)| match account.get("counts") {
            Some(counts) => given(
                format!("inputs.accounts[{index}].counts"),
                counts,
                "account",
            ),
            None => given(format!("inputs.accounts[{index}]"), account, "name"),
        })
        .collect()
}
