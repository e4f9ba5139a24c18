//! Checks what an agent wrote against the snapshot that it explains, with no model.
//!
//! A report is cut into blocks (`layout`), passages, sentences and clauses. Each number gets a name (`naming`) and a
//! post, account and time (`scope`), and must be a figure that may go by them (`meaning`). What is claimed without a
//! number is held to the figures by the other `rules`. All the words are in `vocabulary.toml`.

mod layout;
mod meaning;
mod naming;
mod numbers;
mod numerals;
mod passage;
mod period;
mod rules;
mod scope;
mod sentence;
pub(super) mod status;
#[cfg(test)]
mod tests;
mod vocabulary;

use serde_json::Value;

pub(crate) use self::rules::{Strictness, TextKind};
use self::{
    layout::{LineRole, TextBlock},
    passage::{KnownNames, Passage},
    rules::LintRules,
    sentence::{Mood, PassageContext, Sentence},
};
use super::{citation, facts::Facts};
use crate::domain::{
    error::{Error, Result},
    kpi::{self, Failure},
    message::message,
};

/// In bytes. A sentence is read in time that grows with the square of its length.
const LONGEST_SENTENCE: usize = 2_000;
/// In bytes. Far more than anyone reads.
const LONGEST_REPORT: usize = 256 << 10;

/// Every failure of a report. A bent snapshot must not be able to vouch for it, so that is verified first.
pub(crate) fn check(
    report: &str,
    snapshot: &Value,
    strictness: Strictness,
) -> Result<Vec<Failure>> {
    if layout::fold(report).trim().is_empty() {
        return Err(Error::new(message!("lint-empty-report")));
    }
    let failures = kpi::verify(snapshot);
    if !failures.is_empty() {
        return Ok(failures);
    }
    Ok(lint(
        report,
        &Facts::of(snapshot),
        TextKind::Report,
        strictness,
    ))
}

/// The figures that are typed in what an agent says of a job.
pub(crate) fn typed_figures(text: &str) -> Vec<Failure> {
    // Most such texts have no number, and need not wait for the vocabulary to be compiled.
    if numerals::find(&layout::fold(text).to_lowercase())
        .next()
        .is_none()
    {
        return Vec::new();
    }
    let mut failures = lint(
        text,
        &Facts::of(&Value::Null),
        TextKind::JobText,
        Strictness::CitedOnly,
    );
    failures.retain(|failure| failure.rule == "typed_figure");
    failures
}

/// Every failure of a decision's note. Its writer may have acted, and may say so.
pub(crate) fn check_note(note: &str, snapshot: &Value, strictness: Strictness) -> Vec<Failure> {
    let mut failures = lint(note, &Facts::of(snapshot), TextKind::Request, strictness);
    failures.retain(|failure| failure.rule != "claimed_action");
    failures
}

pub(super) fn lint(
    report: &str,
    facts: &Facts<'_>,
    kind: TextKind,
    strictness: Strictness,
) -> Vec<Failure> {
    if report.len() > LONGEST_REPORT {
        let message = message!("lint-report-too-long", limit = LONGEST_REPORT >> 10);
        return vec![Failure::new("too_long", message)];
    }
    let mut failures = Vec::new();
    for (text, line) in layout::lines(report).zip(1..) {
        failures.extend(on_line(line, citation::failures(text, facts)));
    }
    let rules = LintRules::new(facts, kind, strictness);
    let names = KnownNames::of(facts);
    let mut outline = Headings::new();
    for TextBlock { line, text, role } in layout::blocks(report) {
        let passage = Passage::read(text, &names, facts);
        let context = outline.enter(&passage, role);
        failures.extend(on_line(line, check_passage(&passage, context, &rules)));
    }
    failures.sort_by_key(|failure| failure.line);
    failures.dedup();
    failures
}

fn on_line(line: usize, failures: Vec<Failure>) -> impl Iterator<Item = Failure> {
    let line = Some(line);
    failures
        .into_iter()
        .map(move |failure| Failure { line, ..failure })
}

fn check_passage<'a>(
    passage: &'a Passage<'a>,
    mut context: PassageContext,
    rules: &LintRules<'_>,
) -> Vec<Failure> {
    let mut failures = Vec::new();
    for span in sentence::spans(&passage.text) {
        if span.len() > LONGEST_SENTENCE {
            let words = sentence::quote(&passage.shown[span]);
            failures.push(Failure::new(
                "too_long",
                message!("lint-sentence-too-long", words),
            ));
            continue;
        }
        let sentence = Sentence::read(passage, span, context);
        failures.extend(rules.check(&sentence));
        context = PassageContext::after(sentence);
    }
    failures
}

/// The headings and the label above the line that is being read.
struct Headings {
    top: PassageContext,
    /// Each with its depth, the innermost last.
    headings: Vec<(usize, PassageContext)>,
    label: Option<PassageContext>,
}

impl Headings {
    fn new() -> Self {
        Self {
            top: PassageContext::new(Mood::Statement),
            headings: Vec::new(),
            label: None,
        }
    }

    fn section(&self) -> &PassageContext {
        self.headings
            .last()
            .map_or(&self.top, |(_, context)| context)
    }

    fn enter(&mut self, passage: &Passage<'_>, role: LineRole) -> PassageContext {
        if role != LineRole::Item {
            self.label = None;
        }
        if role == LineRole::Heading {
            let marks = passage
                .shown
                .trim_start()
                .bytes()
                .take_while(|byte| *byte == b'#')
                .count();
            let depth = if marks == 0 { usize::MAX } else { marks };
            self.headings.retain(|(outer, _)| *outer < depth);
            let context = self.section().within(passage);
            self.headings.push((depth, self.section().under(passage)));
            return context;
        }
        let context = self
            .label
            .as_ref()
            .unwrap_or(self.section())
            .within(passage);
        if role == LineRole::Label {
            self.label = Some(self.section().under(passage));
        }
        context
    }
}
