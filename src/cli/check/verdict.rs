//! One verdict for a person: the answer first, then why, then what to do.

use crate::{
    cli::{
        output::{OPEN, Output, QUIET},
        print::{badge, condition, condition_name, shell_word},
    },
    domain::{
        message::{Message, message},
        phrase,
        verdict::{ConditionName, Status, Verdict},
        words::{plain, shortened},
    },
};

const LONGEST_TITLE: usize = 80;

pub(in crate::cli) fn describe(verdict: &Verdict, platform: &Message, output: Output) -> String {
    let mut lines = vec![heading(verdict, platform, output)];
    if verdict.status != Status::Verified {
        lines.push(output.say(&verdict.reason_message()));
    }
    lines.extend(verdict.conditions.iter().map(|one| condition(one, output)));
    for &listing in &verdict.skipped {
        let name = condition_name(ConditionName::of_listing(listing), output);
        lines.push(format!(
            "- {name}  {}",
            output.say(&message!("check-skipped"))
        ));
    }
    lines.push(output.say(&phrase::counts(&verdict.counts)));
    for warning in verdict.warning_messages() {
        let warning = output.say(&warning);
        // The reason may have given it already.
        if !lines.iter().any(|line| line.contains(&warning)) {
            lines.push(format!("{OPEN}! {warning}{OPEN:#}"));
        }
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
    let status = badge(verdict.status.into(), &verdict.status.label(), output);
    let name = match &verdict.title {
        Some(title) => shortened(&plain(title), LONGEST_TITLE),
        None => verdict.url.clone(),
    };
    format!("{status}  {}  {name}", output.say(platform))
}
