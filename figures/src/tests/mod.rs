//! Times are hours since the start of the window before. The window is the second week, from hour 168 to 336.

mod properties;
mod reads;
mod rest;

use jiff::{Timestamp, civil::date};
use serde_json::{Value, json};

use crate::{
    Input, VERSION, compute,
    input::{AccountInput, EndStatus, PostInput, ReadingInput, Stated, WindowInput},
};

const WEEK: i64 = 168;

fn hour(hours: i64) -> Timestamp {
    Timestamp::from_second(1_798_992_000 + hours * 3600).unwrap()
}

fn window() -> WindowInput {
    WindowInput {
        from: date(2027, 1, 11),
        to: date(2027, 1, 17),
        timezone: "Asia/Shanghai".into(),
        ends_today: false,
        previous_start: hour(0),
        start: hour(WEEK),
        end: hour(2 * WEEK),
    }
}

fn readings(pairs: &[(i64, u64)]) -> Vec<ReadingInput> {
    let reading = |&(hours, value): &(i64, u64)| ReadingInput {
        at: hour(hours),
        value,
        ..ReadingInput::default()
    };
    pairs.iter().map(reading).collect()
}

/// A verified post that was published at that hour, with what its page showed.
fn post(published: i64, page: &[(i64, u64)]) -> PostInput {
    PostInput {
        status: EndStatus::Verified,
        published_at: Some(hour(published)),
        page: readings(page),
        ..PostInput::default()
    }
}

fn row(start: i64, end: i64, value: u64) -> Stated {
    Stated {
        start: hour(start),
        end: hour(end),
        value,
        ..Stated::default()
    }
}

fn account(posts: impl IntoIterator<Item = PostInput>) -> AccountInput {
    let numbered = posts.into_iter().zip(1..).map(|(post, id)| PostInput {
        id: id.to_string(),
        ..post
    });
    AccountInput {
        platform: "csdn".into(),
        posts: numbered.collect(),
        ..AccountInput::default()
    }
}

/// The accounts are named `a`, `b` and so on.
fn input(accounts: impl IntoIterator<Item = AccountInput>) -> Input {
    let named = accounts
        .into_iter()
        .zip('a'..)
        .map(|(account, name)| AccountInput {
            name: name.into(),
            ..account
        });
    Input {
        schema_version: VERSION,
        window: window(),
        accounts: named.collect(),
        ..Input::default()
    }
}

fn snapshot(accounts: impl IntoIterator<Item = AccountInput>) -> Value {
    json!(compute(input(accounts)).unwrap())
}

/// These fields of one section, in this order.
fn pick(section: &Value, fields: &str) -> Value {
    fields
        .split(' ')
        .map(|field| section[field].clone())
        .collect()
}

/// The reasons that are noted of one figure.
fn reasons<'a>(snapshot: &'a Value, path: &str) -> Vec<&'a str> {
    let lists = ["unknowns", "caveats"].map(|list| snapshot[list].as_array().unwrap());
    let notes = lists
        .into_iter()
        .flatten()
        .filter(|note| note["path"] == path);
    notes.map(|note| note["reason"].as_str().unwrap()).collect()
}
