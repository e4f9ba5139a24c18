//! The snapshot as a whole.

use std::collections::{BTreeMap, HashSet};

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    AgentFigures, Article, Content, Followers, Growth, Input, Note, Period, Publishing, Reason,
    Sums,
    account::Sourced,
    articles,
    content::{self, WatchedPosts},
    followers::{Audience, followers},
    input::{AccountInput, ReadingInput, WindowInput},
    notes::Notes,
    period::{Traffic, period},
    publishing,
};

/// The `schema_version` of the snapshots that this crate makes.
pub const VERSION: u32 = 3;
/// The `source` of every snapshot.
pub const SOURCE: &str = "deterministic-script";

/// Facts about some accounts, with the inputs from which anyone can compute them again.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "SnapshotVersion3")]
pub struct Snapshot {
    /// Always 3.
    pub schema_version: u32,
    /// Always `deterministic-script`.
    pub source: &'static str,
    /// The accounts' names, with commas between them.
    pub account: String,
    /// Over all the accounts.
    #[serde(flatten)]
    pub totals: Figures,
    /// By name.
    pub accounts: BTreeMap<String, AccountFigures>,
    /// The most read first.
    pub articles: Vec<Article>,
    /// By name.
    pub agents: BTreeMap<String, AgentFigures>,
    /// Why each null figure of the totals, an account or an agent is null.
    pub unknowns: Vec<Note>,
    /// What figures leave out, and why they are only estimates.
    pub caveats: Vec<Note>,
    /// What it was computed from.
    pub inputs: Input,
}

/// The figures of one account.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "OneAccount")]
pub struct AccountFigures {
    /// Its platform's name.
    pub platform: String,
    /// The same as for the totals.
    #[serde(flatten)]
    pub figures: Figures,
}

/// The figures of one account, or of several together.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Figures {
    /// Reads earned.
    pub period: Period,
    /// Followers against their goal.
    pub followers: Followers,
    /// What became of the window's new posts.
    pub publishing: Publishing,
    /// How running totals rose. For the growth of traffic, see `period`.
    pub growth: Growth,
    /// Imported running totals of posts that looks could not confirm.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unconfirmed: Option<Sums>,
    /// Running totals of the verified posts.
    pub content: Content,
}

/// Why an input gives no snapshot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    /// Of the field that is wrong.
    pub path: String,
    /// What is wrong with it.
    pub fault: InputFault,
}

/// What can be wrong with a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputFault {
    /// It names another version.
    Version,
    /// It must hold something.
    Empty,
    /// Its name or id stands twice.
    Twice,
    /// Its times are not in order.
    Backwards,
}

/// What is worked out once for each account, and serves the totals too.
struct AccountParts<'a> {
    account: &'a AccountInput,
    traffic: Traffic,
    audience: Audience,
    posts: WatchedPosts<'a>,
}

impl Figures {
    fn of(parts: &[AccountParts<'_>], window: &WindowInput, notes: &mut Notes) -> Self {
        let accounts = Vec::from_iter(parts.iter().map(|each| each.account));
        let traffic = Vec::from_iter(parts.iter().map(|each| &each.traffic));
        let audiences = Vec::from_iter(parts.iter().map(|each| &each.audience));
        let posts = Vec::from_iter(parts.iter().map(|each| &each.posts));
        Self {
            period: period(&traffic, window, notes),
            followers: followers(&audiences, window, notes),
            publishing: publishing::publishing(&accounts, window, notes),
            growth: content::growth(&posts, notes),
            unconfirmed: content::unconfirmed(&posts, notes),
            content: content::content(&posts, notes),
        }
    }
}

/// The snapshot of an input. The same input always gives the same snapshot.
pub fn compute(inputs: Input) -> Result<Snapshot, Invalid> {
    check(&inputs)?;
    let window = &inputs.window;
    let sourced = Vec::from_iter(
        inputs
            .accounts
            .iter()
            .map(|each| Sourced::new(each, window)),
    );
    let parts = Vec::from_iter(sourced.iter().map(|account| AccountParts {
        account: account.account,
        traffic: Traffic::of(account),
        audience: Audience::of(account.account, window),
        posts: WatchedPosts::of(account),
    }));

    // The order of these steps is the order of the notes, which is part of a snapshot's bytes.
    let mut notes = Notes::default();
    if window.ends_today {
        notes.caveat("inputs.window", Reason::EndsToday);
    }
    let totals = Figures::of(&parts, window, &mut notes);
    let mut accounts = BTreeMap::new();
    for part in &parts {
        let AccountInput { name, platform, .. } = part.account;
        notes.prefix = format!("accounts.{name}.");
        let figures = Figures::of(std::slice::from_ref(part), window, &mut notes);
        let platform = platform.clone();
        accounts.insert(name.clone(), AccountFigures { platform, figures });
    }
    drop(parts);
    let mut agents = BTreeMap::new();
    for agent in &inputs.agents {
        notes.prefix = format!("agents.{}.", agent.name);
        agents.insert(agent.name.clone(), publishing::agent(agent, &mut notes));
    }
    let names = Vec::from_iter(inputs.accounts.iter().map(|account| account.name.as_str()));
    Ok(Snapshot {
        schema_version: VERSION,
        source: SOURCE,
        account: names.join(", "),
        totals,
        accounts,
        articles: articles::ranked(&sourced),
        agents,
        unknowns: notes.unknowns,
        caveats: notes.caveats,
        inputs,
    })
}

fn require(holds: bool, fault: InputFault, path: impl FnOnce() -> String) -> Result<(), Invalid> {
    if holds {
        return Ok(());
    }
    let path = path();
    Err(Invalid { path, fault })
}

fn distinct<'a>(list: &str, names: impl Iterator<Item = &'a String>) -> Result<(), Invalid> {
    let mut seen = HashSet::new();
    for (index, name) in names.enumerate() {
        require(seen.insert(name), InputFault::Twice, || {
            format!("{list}[{index}]")
        })?;
    }
    Ok(())
}

fn check(input: &Input) -> Result<(), Invalid> {
    let Input {
        window, accounts, ..
    } = input;
    require(input.schema_version == VERSION, InputFault::Version, || {
        "schema_version".into()
    })?;
    let is_forward =
        window.from <= window.to && window.edges().is_sorted_by(|one, next| one < next);
    require(is_forward, InputFault::Backwards, || "window".into())?;
    require(!accounts.is_empty(), InputFault::Empty, || {
        "accounts".into()
    })?;
    distinct("accounts", accounts.iter().map(|account| &account.name))?;
    distinct("agents", input.agents.iter().map(|agent| &agent.name))?;
    for (index, account) in accounts.iter().enumerate() {
        let is_in_order = account.followers.is_sorted_by_key(|each| each.count.at);
        require(is_in_order, InputFault::Backwards, || {
            format!("accounts[{index}].followers")
        })?;
        let posts = format!("accounts[{index}].posts");
        distinct(&posts, account.posts.iter().map(|post| &post.id))?;
        for (index, post) in account.posts.iter().enumerate() {
            let is_in_order = |readings: &[ReadingInput]| readings.is_sorted_by_key(|each| each.at);
            require(
                is_in_order(&post.page) && is_in_order(&post.owner),
                InputFault::Backwards,
                || format!("{posts}[{index}]"),
            )?;
        }
    }
    Ok(())
}
