//! Checks what an agent wrote against the snapshot that it explains, with no model.

mod figures;
mod naming;
mod numbers;
#[cfg(test)]
mod tests;
mod text;
mod vocabulary;

use std::ops::Range;

use rust_decimal::Decimal;
use serde_json::Value;

use self::{
    figures::{Benchmark, Figure},
    naming::{Name, Setting},
    numbers::Stated,
    text::Passage,
    vocabulary::{Aspect, Unit, WORDS},
};
use crate::domain::kpi::{self, Failure};

/// A sentence is read in time that grows with the square of its length.
const LONGEST_SENTENCE: usize = 4_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Report,
    /// A blocker or the like, whose numbers count only where they are called a figure.
    Aside,
    /// A proposal from its first word.
    Request,
}

/// A bent snapshot must not be able to vouch for a bent report.
pub(crate) fn against_verified(report: &str, snapshot: &Value) -> Vec<Failure> {
    let failures = kpi::verify(snapshot);
    if failures.is_empty() {
        lint(report, snapshot, Kind::Report)
    } else {
        failures
    }
}

pub(crate) fn lint(report: &str, snapshot: &Value, kind: Kind) -> Vec<Failure> {
    let linter = Linter {
        figures: figures::figures(snapshot),
        benchmarks: figures::benchmarks(snapshot),
        kind,
    };
    let mut failures = Vec::new();
    for passage in text::passages(report, snapshot) {
        let found = passage
            .sentences()
            .into_iter()
            .flat_map(|sentence| linter.sentence(&passage, sentence));
        failures.extend(found.map(|failure| Failure {
            line: Some(passage.line),
            ..failure
        }));
    }
    failures
}

struct Linter {
    figures: Vec<Figure>,
    benchmarks: Vec<Benchmark>,
    kind: Kind,
}

impl Linter {
    fn sentence(&self, passage: &Passage, span: Range<usize>) -> Vec<Failure> {
        let sentence = &passage.text[span.clone()];
        if sentence.len() > LONGEST_SENTENCE {
            return vec![Failure::new(
                "too_long",
                format!(
                    "“{}” is too long to check; split it into sentences",
                    passage.quote(span)
                ),
            )];
        }
        let mut setting = Setting::of(sentence);
        let mut failures = Vec::from_iter(action(sentence).map(|act| {
            let words = passage.quote(span.start + act.start..span.end);
            Failure::new(
                "claimed_action",
                format!("“{words}” claims to have acted; a report may only explain and propose"),
            )
        }));
        let mut in_order = WORDS
            .in_order
            .is_in(sentence)
            .then(|| setting.subjects.clone().into_iter());
        let (mut is_proposal, mut lead_in) =
            (passage.is_proposal || self.kind == Kind::Request, "");
        for part in passage.clauses(span.clone()) {
            let (clause, words) = (&passage.text[part.clone()], passage.quote(part.clone()));
            let (proposed, grounded) = (WORDS.proposals.first(clause), WORDS.grounds.first(clause));
            let is_wish = |at: usize, so_far: bool| match (
                proposed.filter(|&from| from <= at),
                grounded.filter(|&from| from <= at),
            ) {
                (None, None) => so_far,
                (proposed, grounded) => proposed > grounded,
            };
            if !is_wish(clause.len(), is_proposal) {
                failures.extend(
                    self.comparison(clause, sentence, &setting)
                        .map(|fault| Failure::new("benchmark", format!("“{words}” {fault}"))),
                );
            }
            let numbers = numbers::numbers(clause);
            for (number, mut name) in numbers.iter().zip(naming::names(clause, &numbers, lead_in)) {
                let named_posts = passage
                    .posts
                    .iter()
                    .filter(|(at, _)| (part.start..part.start + number.span.start).contains(at));
                setting.post = named_posts
                    .map(|(_, post)| *post)
                    .next_back()
                    .filter(|_| in_order.is_none());
                if let Some(subjects) = in_order
                    .as_mut()
                    .filter(|_| number.unit != Some(Unit::Posts))
                {
                    name = Name::default();
                    name.subject = subjects.next().filter(|_| setting.subjects.len() > 1);
                }
                let is_unnamed = name.is_empty()
                    && (self.kind != Kind::Report || (number.is_casual && number.unit.is_none()));
                let failure = self
                    .number(number, &name, &setting)
                    .filter(|_| !is_unnamed && !self.is_benchmark(number, sentence));
                // "Keep up the 47 a day" states a figure inside a proposal.
                let is_kept = |(rule, _): &(&str, String)| {
                    *rule == "wrong_name"
                        && !name.is_empty()
                        && number.unit.is_none_or(|unit| unit == Unit::Percent)
                        && WORDS.keeping.is_in(clause)
                };
                let failure = failure
                    .filter(|failure| !is_wish(number.span.start, is_proposal) || is_kept(failure));
                failures.extend(
                    failure.map(|(rule, fault)| Failure::new(rule, format!("“{words}”: {fault}"))),
                );
            }
            is_proposal = is_wish(clause.len(), is_proposal);
            lead_in = if numbers.is_empty() { clause } else { "" };
        }
        failures
    }

    fn number(
        &self,
        number: &Stated,
        name: &Name,
        setting: &Setting,
    ) -> Option<(&'static str, String)> {
        let is_fall =
            number.sign.is_some_and(|sign| sign != '+') || name.aspect == Some(Aspect::Loss);
        let says = |figure: &&Figure| {
            let as_stated = |value: Decimal| {
                if number.unit == Some(Unit::Percent) && figure.unit == Some(Unit::Ratio) {
                    value * Decimal::ONE_HUNDRED
                } else {
                    value
                }
            };
            figure
                .value
                .is_some_and(|value| number.says(as_stated(value).abs()))
        };
        let has_its_sign = |figure: &&Figure| {
            !figure.aspects.contains(&Aspect::Gain)
                || figure
                    .value
                    .is_some_and(|value| value.is_zero() || value.is_sign_negative() == is_fall)
        };
        let meant: Vec<&Figure> = self
            .figures
            .iter()
            .filter(|figure| name.fits(number, figure, setting))
            .collect();
        let same = self
            .figures
            .iter()
            .filter(|figure| figure.value.is_some_and(|value| number.says(value.abs())))
            .min_by_key(|figure| figure.unit != number.unit);
        if meant
            .iter()
            .copied()
            .filter(has_its_sign)
            .any(|figure| says(&figure))
            || (name.is_denied && (same.is_some() || number.value.is_zero()))
        {
            return None;
        }
        let value = number.value.normalize();
        let is_named = name.subject.is_some()
            || name.aspect.is_some()
            || name.is_daily
            || number.unit.is_some();
        let right = meant.first().filter(|_| is_named);
        let correction = right
            .and_then(|right| Some(format!("; {} is {}", right.path, right.value?)))
            .unwrap_or_default();
        Some(match (right, same) {
            (Some(right), _) if right.value.is_none() => (
                "unknown_figure",
                format!(
                    "{} is not confirmed, so no number may be given for it",
                    right.path
                ),
            ),
            (_, Some(same)) if right.is_some_and(|right| right.path == same.path) => {
                ("wrong_name", format!("this goes the wrong way{correction}"))
            }
            (_, Some(same)) => (
                "wrong_name",
                format!(
                    "{value} is {}{}",
                    same.path,
                    if correction.is_empty() {
                        "; the snapshot has no figure of this name"
                    } else {
                        &correction
                    }
                ),
            ),
            (_, None) => (
                "number_not_in_snapshot",
                format!("{value} is not in the snapshot{correction}"),
            ),
        })
    }

    fn is_benchmark(&self, number: &Stated, sentence: &str) -> bool {
        let is_cited = |benchmark: &&Benchmark| {
            WORDS.benchmarks.is_in(sentence) || sentence.to_lowercase().contains(&benchmark.name)
        };
        self.benchmarks.iter().filter(is_cited).any(|benchmark| {
            benchmark
                .value
                .is_some_and(|value| number.says(value.abs()))
        })
    }

    fn comparison(&self, clause: &str, sentence: &str, setting: &Setting) -> Option<String> {
        let compares = WORDS.comparisons.is_in(clause);
        let is_of_a_rate = || {
            WORDS.daily.is_in(clause)
                || WORDS
                    .aspects
                    .find(clause)
                    .iter()
                    .any(|(_, aspect)| matches!(aspect, Aspect::Rate | Aspect::Pace))
        };
        let is_with_earlier = compares && WORDS.earlier_periods.is_in(clause) && is_of_a_rate();
        let is_comparison = WORDS.rankings.is_in(clause)
            || (compares && WORDS.benchmarks.is_in(clause))
            || is_with_earlier;
        let is_held = |benchmark: &Benchmark| {
            sentence.to_lowercase().contains(&benchmark.name)
                || (!is_with_earlier
                    && benchmark.subject.is_none_or(|subject| {
                        setting.subjects.is_empty() || setting.subjects.contains(&subject)
                    }))
        };
        (is_comparison
            && !WORDS.denials.is_in(clause)
            && !sentence.ends_with('?')
            && !self.benchmarks.iter().any(is_held))
        .then(|| {
            let held: Vec<&str> = self
                .benchmarks
                .iter()
                .map(|benchmark| benchmark.name.as_str())
                .collect();
            format!(
                "compares with something that the snapshot does not hold; inputs.benchmarks has {}",
                if held.is_empty() {
                    "none".into()
                } else {
                    held.join(", ")
                }
            )
        })
    }
}

/// Where the sentence claims to have acted.
fn action(sentence: &str) -> Option<Range<usize>> {
    let excuses: Vec<Range<usize>> = WORDS.not_acts.all(sentence).collect();
    WORDS
        .acts
        .all(sentence)
        .filter(|_| !sentence.ends_with('?'))
        .find(|act| {
            excuses
                .iter()
                .all(|excuse| excuse.end <= act.start || act.end <= excuse.start)
        })
}
