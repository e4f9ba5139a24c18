//! What a snapshot of either version holds, in the one form that citations, evidence and the lint need.

use std::collections::HashMap;

use jiff::civil::Date;
use rust_decimal::{Decimal, prelude::ToPrimitive};
use serde_json::Value;

use crate::domain::{kpi, typed::Written};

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
    pub field: &'a str,
    pub value: Option<Decimal>,
    pub basis: Basis,
    pub holder: Holder<'a>,
}

impl Figure<'_> {
    /// Whether a report may cite it, and an envelope rest on it.
    pub fn is_confirmed(&self) -> bool {
        self.value.is_some() && self.basis != Basis::Unconfirmed && self.section != Section::Inputs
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
        let figures = Walk::over(snapshot);
        let paths = figures.iter().map(|figure| figure.path.clone());
        let benchmark = |given: &'a Value| Benchmark {
            name: text(&given["name"]),
            value: number(&given["value"]),
        };
        let account = |(_, counts): (String, &'a Value)| Account {
            name: text(&counts["account"]),
            platform: text(&counts["platform"]),
        };
        Self {
            by_path: paths.zip(0..).collect(),
            figures,
            accounts: counts_of_accounts(inputs)
                .into_iter()
                .map(account)
                .collect(),
            benchmarks: items(&inputs["benchmarks"]).map(benchmark).collect(),
            window: Window::of(inputs),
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
        let date = |edge: &str| window[edge].as_str()?.parse::<Date>().ok();
        let dates = date("from").zip(date("to"));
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

fn fields(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// Each account's version 1 input, with its path.
fn counts_of_accounts(inputs: &Value) -> Vec<(String, &Value)> {
    if inputs.get("accounts").is_none() {
        return vec![("inputs".into(), inputs)];
    }
    let accounts = items(&inputs["accounts"]).enumerate();
    accounts
        .map(|(index, account)| {
            (
                format!("inputs.accounts[{index}].counts"),
                &account["counts"],
            )
        })
        .collect()
}

fn strays(inputs: &Value) -> HashMap<&str, Account<'_>> {
    let mut strays = HashMap::new();
    for account in items(&inputs["accounts"]) {
        let name = text(&account["counts"]["account"]);
        for post in items(&account["posts"]) {
            if let Some(platform) = post["platform"].as_str() {
                strays.insert(text(&post["id"]), Account { name, platform });
            }
        }
    }
    strays
}

/// Where a walk through the snapshot stands.
#[derive(Clone, Copy)]
struct Position<'a> {
    section: Section,
    basis: Basis,
    holder: Holder<'a>,
}

impl<'a> Position<'a> {
    fn new(section: Section, holder: Holder<'a>) -> Self {
        Self {
            section,
            basis: Basis::Confirmed,
            holder,
        }
    }

    fn within(self, field: &str) -> Self {
        let basis = match field {
            "unconfirmed" | "unconfirmed_reads" => Basis::Unconfirmed,
            "account_wide" => Basis::AccountWide,
            _ => self.basis,
        };
        Self { basis, ..self }
    }
}

#[derive(Default)]
struct Walk<'a> {
    figures: Vec<Figure<'a>>,
    /// The account and the title of each post, by its id. Only the inputs have them.
    posts: HashMap<&'a str, (&'a str, Option<&'a str>)>,
}

impl<'a> Walk<'a> {
    fn over(snapshot: &'a Value) -> Vec<Figure<'a>> {
        let mut walk = Self::default();
        let counts = counts_of_accounts(&snapshot["inputs"]);
        for (_, counts) in &counts {
            for post in items(&counts["posts"]) {
                let known = (text(&counts["account"]), post["title"].as_str());
                walk.posts.insert(text(&post["id"]), known);
            }
        }
        walk.sections("", snapshot, Holder::default());
        for (name, account) in fields(&snapshot["accounts"]) {
            let holder = Holder {
                account: Some(name),
                ..Holder::default()
            };
            walk.sections(&format!("accounts.{name}."), account, holder);
        }
        let articles = Position::new(Section::Articles, Holder::default());
        walk.value(
            "articles".into(),
            "articles",
            &snapshot["articles"],
            articles,
        );
        for (name, agent) in fields(&snapshot["agents"]) {
            let holder = Holder {
                agent: Some(name),
                ..Holder::default()
            };
            walk.object(
                &format!("agents.{name}"),
                agent,
                Position::new(Section::Agents, holder),
            );
        }
        for (path, counts) in counts {
            walk.inputs(&path, counts);
        }
        walk.figures
    }

    fn sections(&mut self, prefix: &str, parent: &'a Value, holder: Holder<'a>) {
        for (name, section) in [
            ("followers", Section::Followers),
            ("period", Section::Period),
            ("content", Section::Content),
            ("growth", Section::Growth),
            ("publishing", Section::Publishing),
            ("unconfirmed", Section::Content),
        ] {
            let position = Position::new(section, holder).within(name);
            self.object(&format!("{prefix}{name}"), &parent[name], position);
        }
    }

    fn inputs(&mut self, path: &str, counts: &'a Value) {
        let position = Position::new(Section::Inputs, Holder::default());
        for field in ["days_elapsed", "days_remaining"] {
            if let Some(days) = counts["followers"].get(field) {
                self.value(format!("{path}.followers.{field}"), field, days, position);
            }
        }
        for (index, post) in items(&counts["posts"]).enumerate() {
            if let Some(reads) = post.get("previous_reads") {
                let holder = self.holder_of(post, position.holder);
                let path = format!("{path}.posts[{index}].previous_reads");
                self.value(
                    path,
                    "previous_reads",
                    reads,
                    Position { holder, ..position },
                );
            }
        }
    }

    fn object(&mut self, path: &str, object: &'a Value, position: Position<'a>) {
        for (field, value) in fields(object) {
            self.value(
                format!("{path}.{field}"),
                field,
                value,
                position.within(field),
            );
        }
    }

    fn value(&mut self, path: String, field: &'a str, value: &'a Value, position: Position<'a>) {
        match value {
            Value::Object(_) => self.object(&path, value, position),
            Value::Array(posts) => {
                for (index, post) in posts.iter().enumerate() {
                    let holder = self.holder_of(post, position.holder);
                    self.object(
                        &format!("{path}[{index}]"),
                        post,
                        Position { holder, ..position },
                    );
                }
            }
            Value::Null if ["articles", "title", "url"].contains(&field) => {}
            Value::Number(_) | Value::Null => self.figures.push(Figure {
                path,
                section: position.section,
                field,
                value: number(value),
                basis: position.basis,
                holder: position.holder,
            }),
            Value::Bool(_) | Value::String(_) => {}
        }
    }

    /// For an entry of a list of posts, articles or copies, within `outer`.
    fn holder_of(&self, entry: &'a Value, outer: Holder<'a>) -> Holder<'a> {
        let id = entry["id"].as_str();
        let known = id.and_then(|id| self.posts.get(id));
        let title = entry["title"].as_str();
        let title = title.or(outer.post.and_then(|article| article.title));
        let account = entry["account"].as_str().or(outer.account);
        Holder {
            account: account.or(known.map(|(account, _)| *account)),
            agent: None,
            post: Some(Post {
                id,
                title: title.or(known.and_then(|(_, title)| *title)),
            }),
        }
    }
}
