//! A comparison with others needs a benchmark, with its source, among the snapshot's inputs.

use super::LintRules;
use crate::domain::{
    kpi::Failure,
    message::{Message, message},
    review::{
        facts::BenchmarkFact,
        lint::{
            meaning::Meaning,
            numbers::Number,
            passage::{PostReference, key},
            sentence::{Clause, Mood, Sentence},
            vocabulary::{Aspect, Subject, WORDS, overlap},
        },
    },
};

fn words_of(benchmark: &BenchmarkFact<'_>) -> String {
    key(benchmark.name).replace('_', " ")
}

/// What it measures, where its name says.
fn subject_of(benchmark: &BenchmarkFact<'_>) -> Option<Subject> {
    WORDS.subjects.classes(&words_of(benchmark)).pop()
}

impl<'a> LintRules<'a> {
    pub(super) fn benchmark(
        &self,
        sentence: &Sentence<'_>,
        clause: &Clause<'_>,
    ) -> Option<Failure> {
        if clause.is_denial
            || sentence.is_question()
            || clause.mood_at(clause.text.len()) != Mood::Statement
        {
            return None;
        }
        let compares = WORDS.comparisons.is_in(clause.text);
        let is_with_earlier = compares && compares_rates_over_time(clause);
        let is_with_others =
            WORDS.standings.is_in(clause.plain) || (compares && self.names_others(clause));
        let cited = sentence.clauses.iter().flat_map(|clause| &clause.cited);
        let mut subjects = sentence.subjects.clone();
        subjects.extend(cited.filter_map(|cited| Meaning::of(cited.class).subject));
        let is_held = |benchmark: &BenchmarkFact<'_>| {
            let is_of_this = |subject| subjects.is_empty() || subjects.contains(&subject);
            sentence.text.contains(&words_of(benchmark))
                || (!is_with_earlier && subject_of(benchmark).is_none_or(is_of_this))
        };
        let benchmarks = &self.facts.benchmarks;
        if !(is_with_earlier || is_with_others) || benchmarks.iter().any(is_held) {
            return None;
        }
        let words = clause.quote();
        let message = if benchmarks.is_empty() {
            message!("lint-no-benchmark", words)
        } else {
            let held = Message::list(benchmarks.iter().map(|benchmark| benchmark.name));
            message!("lint-other-benchmark", words, held)
        };
        Some(Failure::new("benchmark", message))
    }

    /// The account's own average is no outsider, nor are the other accounts of a team's snapshot.
    fn names_others(&self, clause: &Clause<'_>) -> bool {
        let is_of_a_team = self.facts.accounts.len() > 1 && self.facts.has_traffic();
        WORDS.benchmarks.all(clause.text).any(|word| {
            let mut own = clause
                .posts
                .iter()
                .filter(|post| post.class == PostReference::Whole);
            let is_own =
                own.any(|post| post.span.start <= word.start && overlap(&post.span, &word));
            let is_teammate =
                is_of_a_team && ["其他账号", "其他平台"].contains(&&clause.text[word]);
            !is_own && !is_teammate
        })
    }

    pub(super) fn is_benchmark(&self, number: &Number, sentence: &Sentence<'_>) -> bool {
        self.facts.benchmarks.iter().any(|benchmark| {
            benchmark
                .value
                .is_some_and(|value| number.says(value.abs()))
                && (WORDS.benchmarks.is_in(sentence.text)
                    || sentence.text.contains(&words_of(benchmark)))
        })
    }

    /// The benchmark of this subject that `text` speaks of.
    pub(super) fn benchmark_for(&self, subject: Subject, text: &str) -> Option<&BenchmarkFact<'a>> {
        let mut benchmarks = self
            .facts
            .benchmarks
            .iter()
            .filter(|benchmark| subject_of(benchmark) == Some(subject));
        let named = benchmarks
            .clone()
            .find(|benchmark| text.contains(&words_of(benchmark)));
        named.or_else(|| benchmarks.next().filter(|_| WORDS.benchmarks.is_in(text)))
    }
}

/// A snapshot has earlier counts, and no earlier rates.
fn compares_rates_over_time(clause: &Clause<'_>) -> bool {
    let aspects = WORDS.aspects.classes(clause.text);
    let is_of_a_rate = aspects.contains(&Aspect::Pace) || WORDS.daily.is_in(clause.text);
    let is_of_favorites = aspects.contains(&Aspect::Rate) && !aspects.contains(&Aspect::Gain);
    WORDS.earlier_periods.is_in(clause.text) && (is_of_a_rate || is_of_favorites)
}
