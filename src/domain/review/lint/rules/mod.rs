//! What a sentence must pass, one file a kind of claim.

mod actions;
mod benchmarks;
mod comparisons;
mod direction;
mod figures;
mod publication;
mod topic;

use rust_decimal::Decimal;

use super::{
    meaning::Meaning,
    scope::ClaimScope,
    sentence::{Clause, Sentence},
};
use crate::domain::{
    kpi::Failure,
    message::{Message, message},
    review::facts::{Facts, FigureFact, SnapshotSection},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextKind {
    Report,
    /// A blocker or the like, whose numbers count only where they are called a figure.
    Aside,
    /// A request or a decision's note. It may plan so many posts, and may not say how many reads.
    Request,
    /// A job's name, receipt or reason, which has no snapshot to be held to.
    JobText,
}

/// How figures may be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strictness {
    TypedOrCited,
    CitedOnly,
}

impl Strictness {
    pub fn strict_if(is_strict: bool) -> Self {
        if is_strict {
            Self::CitedOnly
        } else {
            Self::TypedOrCited
        }
    }
}

pub(super) struct LintRules<'a> {
    facts: &'a Facts<'a>,
    meanings: Vec<Meaning<'a>>,
    kind: TextKind,
    strictness: Strictness,
}

/// What is wrong with a clause.
struct ClauseFault {
    rule: &'static str,
    cause: Message,
}

impl ClauseFault {
    fn new(rule: &'static str, cause: Message) -> Self {
        Self { rule, cause }
    }

    /// The ranges of the two windows overlap, so no word or sign may say which way reads went.
    fn unclear(change: &FigureFact<'_>) -> Self {
        Self::new(
            "direction",
            message!("lint-unclear", path = change.beside("direction")),
        )
    }

    /// The words are not true of this figure.
    fn contradicted(rule: &'static str, figure: &FigureFact<'_>) -> Self {
        Self::new(rule, message!("lint-contradicted", fact = fact(figure)))
    }
}

/// "followers.gap is 326".
fn fact(figure: &FigureFact<'_>) -> Message {
    match figure.value {
        Some(value) => message!(
            "lint-figure-is",
            path = figure.path,
            value = value.to_string()
        ),
        None => message!("lint-figure-unknown", path = figure.path),
    }
}

impl<'a> LintRules<'a> {
    pub fn new(facts: &'a Facts<'a>, kind: TextKind, strictness: Strictness) -> Self {
        Self {
            facts,
            meanings: facts.figures.iter().map(Meaning::of).collect(),
            kind,
            strictness,
        }
    }

    pub fn check(&self, sentence: &Sentence<'_>) -> Vec<Failure> {
        let action = self.action(sentence);
        let has_acted = action.is_some();
        let mut failures = Vec::from_iter(action);
        for clause in &sentence.clauses {
            failures.extend(self.benchmark(sentence, clause));
            let mut faults = self.figures(sentence, clause);
            // One cause a clause is enough to say.
            if failures.is_empty() && faults.is_empty() && !has_acted {
                faults.extend(self.claim(sentence, clause));
            }
            failures.extend(faults.into_iter().map(|ClauseFault { rule, cause }| {
                Failure::new(
                    rule,
                    message!("lint-in-words", words = clause.quote(), cause),
                )
            }));
        }
        failures
    }

    /// What the clause claims beside its numbers.
    fn claim(&self, sentence: &Sentence<'_>, clause: &Clause<'_>) -> Option<ClauseFault> {
        // A request ends in what it asks for, which may be to catch up.
        let is_the_ask =
            self.kind == TextKind::Request && clause.index + 1 == sentence.clauses.len();
        match self.kind {
            _ if sentence.is_question() => None,
            TextKind::JobText => None,
            _ if is_the_ask => self.trend(sentence, clause),
            TextKind::Request | TextKind::Aside => self
                .progress(sentence, clause)
                .or_else(|| self.trend(sentence, clause)),
            TextKind::Report => self
                .order(sentence, clause)
                .or_else(|| self.nothing(sentence, clause))
                .or_else(|| self.progress(sentence, clause))
                .or_else(|| self.trend(sentence, clause))
                .or_else(|| self.ranking(sentence, clause))
                .or_else(|| self.publication(sentence, clause)),
        }
    }

    /// The figures of what is spoken of, leaving out those of single posts.
    fn totals(&self, scope: &ClaimScope) -> impl Iterator<Item = &Meaning<'a>> {
        self.meanings.iter().filter(move |meaning| {
            meaning.figure.holder.post.is_none() && scope.has_place_of(meaning.figure, self.facts)
        })
    }

    fn total(
        &self,
        section: SnapshotSection,
        field: &str,
        scope: &ClaimScope,
    ) -> Option<&'a FigureFact<'a>> {
        let mut figures = self.totals(scope).map(|meaning| meaning.figure);
        figures.find(|figure| figure.section == section && figure.field == field)
    }

    /// A fault unless `holds` is true of this figure of the followers.
    fn of_followers(
        &self,
        field: &str,
        scope: &ClaimScope,
        holds: impl Fn(Decimal) -> bool,
    ) -> Option<ClauseFault> {
        let Some(figure) = self.total(SnapshotSection::Followers, field, scope) else {
            return Some(self.out_of_scope());
        };
        (!figure.value.is_some_and(holds)).then(|| ClauseFault::contradicted("direction", figure))
    }

    fn out_of_scope(&self) -> ClauseFault {
        let accounts = self.facts.accounts.iter();
        let accounts = accounts.map(|account| {
            message!(
                "lint-account",
                name = account.name,
                platform = account.platform
            )
        });
        ClauseFault::new(
            "scope",
            message!("lint-out-of-scope", accounts = Message::list(accounts)),
        )
    }

    fn wrong_period(&self) -> ClauseFault {
        let days = self.facts.window.whole_days();
        ClauseFault::new("period", message!("lint-wrong-period", days))
    }

    fn has_section(&self, section: SnapshotSection) -> bool {
        self.facts
            .figures
            .iter()
            .any(|figure| figure.section == section)
    }

    fn no_traffic() -> ClauseFault {
        ClauseFault::new("traffic", message!("lint-no-traffic"))
    }
}
