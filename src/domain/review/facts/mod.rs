//! What a snapshot of any version holds, in the one form that citations, evidence and the lint need.

mod figure;
mod inputs;
mod walk;

use std::collections::HashMap;

use rust_decimal::Decimal;
use serde_json::Value;

use self::inputs::{GivenAccount, accounts_in, items, number, text};
pub(super) use self::{
    figure::{Certainty, FigureFact, PostFact, Provenance, SnapshotSection},
    inputs::WindowFact,
};

pub(super) struct AccountFact<'a> {
    pub name: &'a str,
    pub platform: &'a str,
}

pub(super) struct BenchmarkFact<'a> {
    pub name: &'a str,
    pub value: Option<Decimal>,
}

pub(super) struct Facts<'a> {
    /// Totals come before the same figure of an account or a post.
    pub figures: Vec<FigureFact<'a>>,
    pub accounts: Vec<AccountFact<'a>>,
    pub benchmarks: Vec<BenchmarkFact<'a>>,
    pub window: WindowFact,
    by_path: HashMap<String, usize>,
    /// By its id, each post that is not on its account's platform: that account, with the post's own platform.
    strays: HashMap<&'a str, AccountFact<'a>>,
}

impl<'a> Facts<'a> {
    /// Takes any JSON: what is no snapshot has no figures.
    pub fn of(snapshot: &'a Value) -> Self {
        let inputs = &snapshot["inputs"];
        let window = WindowFact::of(inputs);
        let figures = walk::figures(snapshot, window);
        let mut by_path = HashMap::new();
        for (index, figure) in figures.iter().enumerate() {
            by_path.insert(figure.path.clone(), index);
            // A direction is cited, and given as evidence, as the change that it belongs to.
            if figure.stated_direction.is_some() {
                by_path.insert(figure.beside("direction"), index);
            }
        }
        let benchmark = |given: &'a Value| BenchmarkFact {
            name: text(&given["name"]),
            value: number(&given["value"]),
        };
        let account = |given: GivenAccount<'a>| AccountFact {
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
    pub fn figure(&self, path: &str) -> Option<&FigureFact<'a>> {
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
    pub fn accounts_of(&self, figure: &FigureFact<'_>) -> Vec<&AccountFact<'a>> {
        let own = figure.holder.account;
        let is_part = |account: &&AccountFact<'_>| own.is_none_or(|name| name == account.name);
        let post = figure.holder.post;
        if let Some(stray) = post.and_then(|post| self.strays.get(post.id?)) {
            return vec![stray];
        }
        let sums_posts = post.is_none()
            && figure.basis != Provenance::AccountWide
            && matches!(
                figure.section,
                SnapshotSection::Content | SnapshotSection::Growth | SnapshotSection::Period
            );
        let strays = self.strays.values().filter(|_| sums_posts);
        self.accounts.iter().chain(strays).filter(is_part).collect()
    }
}

fn strays(inputs: &Value) -> HashMap<&str, AccountFact<'_>> {
    let mut strays = HashMap::new();
    for (account, GivenAccount { name, .. }) in items(&inputs["accounts"]).zip(accounts_in(inputs))
    {
        for post in items(&account["posts"]) {
            if let Some(platform) = post["platform"].as_str() {
                strays.insert(text(&post["id"]), AccountFact { name, platform });
            }
        }
    }
    strays
}
