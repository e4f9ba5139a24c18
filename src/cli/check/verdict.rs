//! One verdict for a person: the answer first, then why, then what to do.

use crate::{
    cli::{
        output::{BAD, GOOD, OPEN, Output, QUIET},
        print::{padded, shell_word},
    },
    domain::{
        message::{Message, message},
        phrase,
        verdict::{Condition, ConditionName, Outcome, Status, Verdict},
        words::{plain, shortened},
    },
};

const NAME_WIDTH: usize = 10;
const LONGEST_TITLE: usize = 80;

pub(in crate::cli) fn describe(verdict: &Verdict, platform: &Message, output: Output) -> String {
    let mut lines = vec![heading(verdict, platform, output)];
    if verdict.status != Status::Verified {
        lines.push(output.say(&verdict.reason_message()));
    }
    lines.extend(verdict.conditions.iter().map(|one| condition(one, output)));
    for &listing in &verdict.skipped {
        let name = name(ConditionName::of_listing(listing), output);
        lines.push(format!(
            "- {name}  {}",
            output.say(&message!("check-skipped"))
        ));
    }
    lines.push(output.say(&phrase::counts(&verdict.counts)));
    for warning in verdict.warning_messages() {
        lines.push(format!("{OPEN}! {}{OPEN:#}", output.say(&warning)));
    }
    if matches!(verdict.status, Status::Pending | Status::Unknown) {
        let flag = if verdict.browser { " --browser" } else { "" };
        let command = format!("pubverify add {}{flag}", shell_word(&verdict.url));
        lines.push(output.say(&message!("check-keep-checking", command)));
    } else if verdict.title.is_some() {
        lines.push(format!("{QUIET}{}{QUIET:#}", verdict.url));
    }
    lines.retain(|line| !line.is_empty());
    lines.join("\n   ")
}

fn heading(verdict: &Verdict, platform: &Message, output: Output) -> String {
    let (mark, style) = match verdict.status {
        Status::Verified => ('✅', GOOD),
        Status::Pending => ('⏳', OPEN),
        Status::Unknown => ('❓', OPEN),
        Status::Failed => ('❌', BAD),
    };
    let status = output.say(&phrase::status(verdict.status));
    let name = match &verdict.title {
        Some(title) => shortened(&plain(title), LONGEST_TITLE),
        None => verdict.url.clone(),
    };
    format!(
        "{mark} {style}{status}{style:#}  {}  {name}",
        output.say(platform)
    )
}

fn condition(condition: &Condition, output: Output) -> String {
    let (mark, style) = match condition.outcome {
        Outcome::Pass => ('✓', GOOD),
        Outcome::Fail => ('✗', BAD),
        Outcome::Unknown => ('?', OPEN),
    };
    let evidence = output.say(&condition.evidence_message());
    format!(
        "{style}{mark}{style:#} {}  {evidence}",
        name(condition.name, output)
    )
}

fn name(name: ConditionName, output: Output) -> String {
    padded(&output.say(&name.label()), NAME_WIDTH)
}
