//! Times are hours since the start of the window before. The window is the second week, from hour 168 to 336.

mod properties;
mod reads;
mod rest;

use jiff::{Timestamp, civil::date};
use serde_json::{Value, json};

use crate::{
    Input, VERSION, compute,
    input::{Account, Post, Reading, Standing, Stated, Window},
};

const WEEK: i64 = 168;

fn hour(hours: i64) -> Timestamp {
    Timestamp::from_second(1_798_992_000 + hours * 3600).unwrap()
}

fn window() -> Window {
    Window {
        from: date(2027, 1, 11),
        to: date(2027, 1, 17),
        timezone: "Asia/Shanghai".into(),
        ends_today: false,
        previous_start: hour(0),
        start: hour(WEEK),
        end: hour(2 * WEEK),
    }
}

fn readings(pairs: &[(i64, u64)]) -> Vec<Reading> {
    let reading = |&(hours, value): &(i64, u64)| Reading {
        at: hour(hours),
        value,
        ..Reading::default()
    };
    pairs.iter().map(reading).collect()
}

/// A verified post that was published at that hour, with what its page showed.
fn post(published: i64, page: &[(i64, u64)]) -> Post {
    Post {
        status: Standing::Verified,
        published_at: Some(hour(published)),
        page: readings(page),
        ..Post::default()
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

fn account(posts: impl IntoIterator<Item = Post>) -> Account {
    let numbered = posts.into_iter().zip(1..).map(|(post, id)| Post {
        id: id.to_string(),
        ..post
    });
    Account {
        platform: "csdn".into(),
        posts: numbered.collect(),
        ..Account::default()
    }
}

/// The accounts are named `a`, `b` and so on.
fn input(accounts: impl IntoIterator<Item = Account>) -> Input {
    let named = accounts
        .into_iter()
        .zip('a'..)
        .map(|(account, name)| Account {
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

fn snapshot(accounts: impl IntoIterator<Item = Account>) -> Value {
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
