//! Snapshot version 2: any number of accounts, the reads that they earned, their articles and their agents.

mod agents;
mod articles;
mod followers;
pub(crate) mod input;
mod period;
#[cfg(test)]
mod tests;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

pub(crate) use self::input::VERSION;
use self::{
    agents::AgentFigures,
    articles::Article,
    input::{Account, Input},
    period::Period,
};
use super::{
    Followers, Remark,
    account::{SOURCE, note_open_window},
    canonical,
    content::{Content, Sums},
    growth::Growth,
    input::Window,
    ledger::Ledger,
    publishing::Publishing,
};
use crate::domain::{error::Result, typed::json};

/// Facts about a team's accounts, with the inputs from which anyone can compute them again.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "TeamSnapshot")]
pub(crate) struct Snapshot {
    schema_version: u32,
    /// Always `deterministic-script`.
    source: &'static str,
    /// The accounts' names, with commas between them.
    account: String,
    #[serde(flatten)]
    pub totals: Figures,
    #[schemars(with = "std::collections::BTreeMap<String, AccountFigures>")]
    pub accounts: IndexMap<String, AccountFigures>,
    /// The most read first.
    pub articles: Vec<Article>,
    #[schemars(with = "std::collections::BTreeMap<String, AgentFigures>")]
    pub agents: IndexMap<String, AgentFigures>,
    /// Why each null figure is null.
    pub unknowns: Vec<Remark>,
    /// The figures that leave something out or rest on inexact counts.
    pub caveats: Vec<Remark>,
    #[schemars(with = "Input")]
    inputs: Value,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct AccountFigures {
    pub platform: String,
    #[serde(flatten)]
    pub figures: Figures,
}

/// The figures of one account, or of several together.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Figures {
    pub followers: Followers,
    /// Running totals of the posts that were verified at the window's end.
    content: Content,
    /// How those totals rose. For the growth of traffic, see `period`.
    #[serde(skip_serializing_if = "Option::is_none")]
    growth: Option<Growth>,
    /// Imported running totals of posts that could not be confirmed. They are no evidence.
    #[serde(skip_serializing_if = "Option::is_none")]
    unconfirmed: Option<Sums>,
    pub publishing: Publishing,
    pub period: Period,
}

impl Figures {
    fn of(accounts: &[&Account], window: &Window, ledger: &mut Ledger) -> Self {
        let counts = || accounts.iter().map(|account| &account.counts);
        let posts = Vec::from_iter(counts().flat_map(|counts| &counts.posts));
        let left_out = counts().flat_map(|counts| counts.left_out.iter().flatten());
        let unconfirmed = counts().flat_map(|counts| counts.unconfirmed.iter().flatten());
        let submissions = counts().flat_map(|counts| counts.submissions.iter().flatten());
        Self {
            followers: followers::of(accounts, window, ledger),
            content: Content::of(&posts, left_out.cloned().collect(), ledger),
            growth: Growth::of(&posts, ledger),
            unconfirmed: Sums::unconfirmed(&Vec::from_iter(unconfirmed), ledger),
            publishing: Publishing::of(&Vec::from_iter(submissions), ledger),
            period: Period::of(accounts, window, ledger),
        }
    }
}

impl Snapshot {
    pub fn of(given: &Value) -> Result<Self> {
        let inputs = canonical::normalised(given)?;
        let input: Input = json::typed(&inputs)?;
        input.check()?;

        // The order of these steps is the order of the remarks, which is part of a snapshot's bytes.
        let mut ledger = Ledger::default();
        let window = &input.window;
        note_open_window(window, &mut ledger);
        let all = Vec::from_iter(&input.accounts);
        let totals = Figures::of(&all, window, &mut ledger);
        let mut accounts = IndexMap::new();
        for account in &input.accounts {
            let name = account.counts.account.clone();
            let platform = account.counts.platform.clone();
            let path = format!("accounts.{name}");
            let figures = ledger.below(&path, |ledger| Figures::of(&[account], window, ledger));
            accounts.insert(name, AccountFigures { platform, figures });
        }
        let articles = articles::ranked(&all, &mut ledger);
        let mut agents = IndexMap::new();
        for agent in &input.agents {
            let path = format!("agents.{}", agent.name);
            let figures = ledger.below(&path, |ledger| AgentFigures::of(agent, ledger));
            agents.insert(agent.name.clone(), figures);
        }
        Ok(Self {
            schema_version: VERSION,
            source: SOURCE,
            account: Vec::from_iter(accounts.keys().map(String::as_str)).join(", "),
            totals,
            accounts,
            articles,
            agents,
            unknowns: ledger.unknowns,
            caveats: ledger.caveats,
            inputs,
        })
    }
}

/// The version 2 snapshot of an input, or the path of the field that is wrong.
pub(crate) fn compute(input: &Value) -> Result<Value> {
    Snapshot::of(input).map(|snapshot| json!(snapshot))
}
