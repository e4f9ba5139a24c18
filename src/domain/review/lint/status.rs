//! A review's status: a word or two that programs act on, and so may not say what the figures do not.

use std::cmp::Ordering;

use rust_decimal::Decimal;

use super::{
    layout::fold,
    lint,
    rules::{Strictness, TextKind},
    vocabulary::{Trend, WORDS},
};
use crate::domain::{kpi::Failure, message::message, review::facts::Facts, words};

const AHEAD: &str = "ahead_of_required_pace";
const BEHIND: &str = "behind_required_pace";

pub(in crate::domain::review) fn check(
    status: &str,
    facts: &Facts<'_>,
    strictness: Strictness,
) -> Vec<Failure> {
    if [AHEAD, BEHIND].contains(&status) {
        return Vec::from_iter(wrong_pace(status, facts));
    }
    let text = in_words(status);
    let quoted = words::shortened(status, 80);
    // Negations and synonyms have no end, so no other spelling of a pace is read at all.
    let unspaced: String = words::letters(status).collect();
    let speaks_of_pace =
        |text: &&String| WORDS.paces.is_in(text) || !WORDS.progress.find(text).is_empty();
    if [&text, &unspaced].iter().any(speaks_of_pace) {
        let message = message!(
            "envelope-pace-by-name",
            status = quoted,
            ahead = AHEAD,
            behind = BEHIND
        );
        return vec![Failure::new("pace", message)];
    }
    if goes_the_wrong_way(&text, facts) {
        return vec![Failure::new(
            "direction",
            message!("envelope-wrong-direction", status = quoted),
        )];
    }
    lint(&text, facts, TextKind::Aside, strictness)
}

fn wrong_pace(status: &str, facts: &Facts<'_>) -> Option<Failure> {
    let ratio = facts
        .figure("followers.pace_ratio")
        .and_then(|figure| figure.value);
    if ratio.is_some_and(|ratio| (ratio >= Decimal::ONE) == (status == AHEAD)) {
        return None;
    }
    let ratio = ratio.map_or_else(|| "null".into(), |ratio| ratio.to_string());
    Some(Failure::new(
        "pace",
        message!("envelope-wrong-pace", status, ratio),
    ))
}

/// `readsUp`, `reads_up` and `reads-up` as "reads up".
fn in_words(status: &str) -> String {
    let mut text = String::new();
    let mut before = ' ';
    for letter in fold(status).chars() {
        if letter.is_uppercase() && before.is_lowercase() {
            text.push(' ');
        }
        text.push(if ['_', '-'].contains(&letter) {
            ' '
        } else {
            letter.to_ascii_lowercase()
        });
        before = letter;
    }
    text
}

/// A status such as `growing`, which does not say what grew, is heard as one of reads.
fn goes_the_wrong_way(text: &str, facts: &Facts<'_>) -> bool {
    let Some(change) = facts.figure("period.reads_change_pct") else {
        return false;
    };
    if WORDS
        .subjects
        .find(text)
        .iter()
        .any(|subject| !subject.class.is_of_reads())
    {
        return false;
    }
    WORDS.status_trends.find(text).iter().any(|trend| {
        let said = if trend.class == Trend::Rise {
            Ordering::Greater
        } else {
            Ordering::Less
        };
        let is_negated = WORDS.negations.is_in(&text[..trend.span.start]);
        change
            .direction()
            .is_none_or(|direction| (direction == said) == is_negated)
    })
}
