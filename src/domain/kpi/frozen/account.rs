//! Snapshot version 1: one account.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::{
    canonical,
    content::{Content, Sums},
    followers::Followers,
    growth::Growth,
    input::{Input, VERSION, Window},
    ledger::{Ledger, Remark},
    publishing::Publishing,
    sentences,
};
use crate::domain::{error::Result, typed::json};

pub(crate) const SOURCE: &str = "deterministic-script";

/// Facts about one account, with the inputs from which anyone can compute them again.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Snapshot {
    schema_version: u32,
    /// Always `deterministic-script`.
    source: &'static str,
    account: String,
    followers: Followers,
    /// Only posts that were verified at the window's end.
    content: Content,
    /// Present when the posts have earlier readings.
    #[serde(skip_serializing_if = "Option::is_none")]
    growth: Option<Growth>,
    /// Imported counts of posts that could not be confirmed. They are no evidence.
    #[serde(skip_serializing_if = "Option::is_none")]
    unconfirmed: Option<Sums>,
    #[serde(skip_serializing_if = "Option::is_none")]
    publishing: Option<Publishing>,
    /// Why each null figure is null.
    pub(super) unknowns: Vec<Remark>,
    /// The figures that leave something out or rest on inexact counts.
    pub(super) caveats: Vec<Remark>,
    #[schemars(with = "Input")]
    inputs: Value,
}

pub(super) fn note_open_window(window: &Window, ledger: &mut Ledger) {
    if window.ends_today {
        ledger.caveat("inputs.window", sentences::ENDS_TODAY());
    }
}

impl Snapshot {
    pub(super) fn of(given: &Value) -> Result<Self> {
        let inputs = canonical::normalised(given)?;
        let input: Input = json::typed(&inputs)?;
        input.check()?;

        // The order of these steps is the order of the remarks, which is part of a snapshot's bytes.
        let mut ledger = Ledger::default();
        let followers = Followers::of(&input.followers, &mut ledger);
        if let Some(window) = &input.window {
            note_open_window(window, &mut ledger);
        }
        let posts = Vec::from_iter(&input.posts);
        let content = Content::of(&posts, input.left_out.unwrap_or_default(), &mut ledger);
        let growth = Growth::of(&posts, &mut ledger);
        let unconfirmed = Vec::from_iter(input.unconfirmed.iter().flatten());
        let unconfirmed = Sums::unconfirmed(&unconfirmed, &mut ledger);
        let submissions = input.submissions.as_ref().map(Vec::from_iter);
        let publishing = submissions.map(|submissions| Publishing::of(&submissions, &mut ledger));
        Ok(Self {
            schema_version: VERSION,
            source: SOURCE,
            account: input.account,
            followers,
            content,
            growth,
            unconfirmed,
            publishing,
            unknowns: ledger.unknowns,
            caveats: ledger.caveats,
            inputs,
        })
    }
}
