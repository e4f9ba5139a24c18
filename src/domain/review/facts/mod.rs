//! What a snapshot of any version holds, in the one form that citations, evidence and the lint need.

mod walk;

use std::{cmp::Ordering, collections::HashMap};

use jiff::civil::Date;
use pubverify_figures::Row;
use rust_decimal::{Decimal, prelude::ToPrimitive};
use serde_json::Value;

use crate::domain::{
    kpi,
    message::{Message, message},
    typed::Written,
};

/// The part of a snapshot in which a figure stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Section {
    Followers,
    Content,
    Growth,
    Publishing,
    Period,
    Articles,
    Agents,
    /// The days and the earlier readings that the figures were computed from.
    Inputs,
}

/// What vouches for a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Basis {
    Confirmed,
    /// A back end's daily rows for a whole account.
    AccountWide,
    /// Imported counts of posts that no look could confirm.
    Unconfirmed,
}

/// How closely a figure of reads is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Certainty {
    Measured,
    About,
    AtLeast,
    /// An estimate that nothing bounds from above.
    AboutOrMore,
}

impl Certainty {
    /// By the `basis` and the bounds that stand beside the figure in `parent`.
    pub fn of(field: &str, parent: &Value) -> Self {
        let is_unbounded = parent.get("reads_high").is_some_and(Value::is_null);
        match field {
            "reads" if is_unbounded && parent["reads"] == parent["reads_low"] => Self::AtLeast,
            "reads" if is_unbounded => Self::AboutOrMore,
            "reads" | "reads_change_pct" if parent["basis"] == "estimated" => Self::About,
            _ => Self::Measured,
        }
    }

    pub fn qualify(self, value: String) -> Message {
        match self {
            Self::Measured => value.into(),
            Self::About => message!("citation-about", value),
            Self::AtLeast => message!("citation-at-least", value),
            Self::AboutOrMore => message!("report-about-or-more", value),
        }
    }
}

/// One post, or one article with all its copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Post<'a> {
    pub id: Option<&'a str>,
    pub title: Option<&'a str>,
}

/// Whose a figure is. With nothing set, it is a total over the whole snapshot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Holder<'a> {
    pub account: Option<&'a str>,
    pub agent: Option<&'a str>,
    pub post: Option<Post<'a>>,
}

#[derive(Debug)]
pub(super) struct Figure<'a> {
    pub path: String,
    pub section: Section,
    /// The last part of its path.
    pub field: &'static str,
    /// What it means. A count of days among the inputs has none.
    pub row: Option<Row>,
    pub value: Option<Decimal>,
    pub basis: Basis,
    pub certainty: Certainty,
    /// For a change in reads, from version 3 on: the `direction` beside it.
    stated_direction: Option<&'a str>,
    pub holder: Holder<'a>,
}

impl Figure<'_> {
    /// Whether a report may cite it, and an envelope rest on it.
    pub fn is_confirmed(&self) -> bool {
        self.value.is_some() && self.basis != Basis::Unconfirmed && self.section != Section::Inputs
    }

    /// Whether it is a change whose sign may not be trusted.
    pub fn is_unclear(&self) -> bool {
        self.stated_direction == Some("unclear")
    }

    /// Which way a change went, if that is known.
    pub fn direction(&self) -> Option<Ordering> {
        match self.stated_direction {
            Some("up") => Some(Ordering::Greater),
            Some("down") => Some(Ordering::Less),
            Some(_) => None,
            None => Some(self.value?.cmp(&Decimal::ZERO)),
        }
    }

    /// The path of another field of the same section.
    pub fn beside(&self, field: &str) -> String {
        let parent = self.path.strip_suffix(self.field).unwrap_or_default();
        format!("{parent}{field}")
    }
}

pub(super) struct Account<'a> {
    pub name: &'a str,
    pub platform: &'a str,
}

pub(super) struct Benchmark<'a> {
    pub name: &'a str,
    pub value: Option<Decimal>,
}

/// The days that a snapshot covers. A version 1 input may give only their number.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub days: Decimal,
    /// The first day and the last.
    pub dates: Option<(Date, Date)>,
    pub collected_on: Option<Date>,
}

pub(super) struct Facts<'a> {
    /// Totals come before the same figure of an account or a post.
    pub figures: Vec<Figure<'a>>,
    pub accounts: Vec<Account<'a>>,
    pub benchmarks: Vec<Benchmark<'a>>,
    pub window: Window,
    by_path: HashMap<String, usize>,
    /// By its id, each post that is not on its account's platform: that account, with the post's own platform.
    strays: HashMap<&'a str, Account<'a>>,
}

impl<'a> Facts<'a> {
    /// Takes any JSON: what is no snapshot has no figures.
    pub fn of(snapshot: &'a Value) -> Self {
        let inputs = &snapshot["inputs"];
        let window = Window::of(inputs);
        let figures = walk::figures(snapshot, window);
        let mut by_path = HashMap::new();
        for (index, figure) in figures.iter().enumerate() {
            by_path.insert(figure.path.clone(), index);
            // A direction is cited, and given as evidence, as the change that it belongs to.
            if figure.stated_direction.is_some() {
                by_path.insert(figure.beside("direction"), index);
            }
        }
        let benchmark = |given: &'a Value| Benchmark {
            name: text(&given["name"]),
            value: number(&given["value"]),
        };
        let account = |given: Given<'a>| Account {
            name: given.name,
            platform: text(&given.input["platform"]),
        };
        Self {
            by_path,
            figures,
            accounts: accounts_in(inputs).into_iter().map(account).collect(),
            benchmarks: items(&inputs["benchmarks"]).map(benchmark).collect(),
            window,
            strays: strays(inputs),
        }
    }

    /// `posts.0.reads` is taken for `posts[0].reads`.
    pub fn figure(&self, path: &str) -> Option<&Figure<'a>> {
        let bracketed = || {
            let part = |part: &str| match part.parse::<usize>() {
                Ok(index) => format!("[{index}]"),
                Err(_) => format!(".{part}"),
            };
            path.split('.').map(part).collect::<String>()
        };
        let index = self.by_path.get(path);
        let index = index.or_else(|| self.by_path.get(bracketed().trim_start_matches('.')))?;
        self.figures.get(*index)
    }

    /// Whether it has reads earned. Version 1 has only running totals.
    pub fn has_traffic(&self) -> bool {
        self.by_path.contains_key("period.reads")
    }

    /// The accounts that a figure is made of. One whose posts are on other platforms too is also there with those.
    pub fn accounts_of(&self, figure: &Figure<'_>) -> Vec<&Account<'a>> {
        let own = figure.holder.account;
        let is_part = |account: &&Account<'_>| own.is_none_or(|name| name == account.name);
        let post = figure.holder.post;
        if let Some(stray) = post.and_then(|post| self.strays.get(post.id?)) {
            return vec![stray];
        }
        let sums_posts = post.is_none()
            && figure.basis != Basis::AccountWide
            && matches!(
                figure.section,
                Section::Content | Section::Growth | Section::Period
            );
        let strays = self.strays.values().filter(|_| sums_posts);
        self.accounts.iter().chain(strays).filter(is_part).collect()
    }
}

impl Window {
    fn of(inputs: &Value) -> Self {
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

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or("")
}

fn number(value: &Value) -> Option<Decimal> {
    value.as_number().and_then(kpi::decimal)
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn date(value: &Value) -> Option<Date> {
    value.as_str()?.parse().ok()
}

/// One account among a snapshot's inputs.
struct Given<'a> {
    path: String,
    name: &'a str,
    /// What holds its `platform`, `followers` and `posts`.
    input: &'a Value,
}

/// Version 1 is one account's input, version 2 has such an input under each account's `counts`, and version 3 none.
fn accounts_in<'a>(inputs: &'a Value) -> Vec<Given<'a>> {
    let given = |path: String, input: &'a Value, name: &str| Given {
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

fn strays(inputs: &Value) -> HashMap<&str, Account<'_>> {
    let mut strays = HashMap::new();
    for (account, Given { name, .. }) in items(&inputs["accounts"]).zip(accounts_in(inputs)) {
        for post in items(&account["posts"]) {
            if let Some(platform) = post["platform"].as_str() {
                strays.insert(text(&post["id"]), Account { name, platform });
            }
        }
    }
    strays
}
