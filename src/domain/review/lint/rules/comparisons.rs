//! Which of two is the greater, and which of all is first or last.

use std::ops::Range;

use pubverify_figures::TimeSpan;
use rust_decimal::Decimal;

use super::{ClauseFault, LintRules, fact};
use crate::domain::{
    message::{Message, message},
    review::{
        facts::{FigureFact, Provenance},
        lint::{
            meaning::{Meaning, Timing},
            passage::{PlaceName, PostReference},
            scope::ClaimScope,
            sentence::{Clause, Sentence},
            vocabulary::{Aspect, Order, Rank, Subject, Term, Unit, WORDS},
        },
    },
};

/// One side of a comparison.
#[derive(Clone)]
struct Operand {
    value: Decimal,
    unit: Option<Unit>,
    shown: Message,
}

impl Operand {
    fn of(figure: &FigureFact<'_>) -> Option<Self> {
        Some(Self {
            value: figure.value?,
            unit: Meaning::of(figure).unit,
            shown: fact(figure),
        })
    }
}

/// The typed and the cited figures of a clause, in order.
fn sides(clause: &Clause<'_>) -> Vec<Term<Operand>> {
    let mut sides = Vec::new();
    for mention in clause
        .mentions
        .iter()
        .filter(|mention| mention.is_of_a_subject())
    {
        let number = &mention.number;
        let class = Operand {
            value: mention.signed_value(),
            unit: number.unit,
            shown: number.value.normalize().to_string().into(),
        };
        sides.push(Term {
            span: number.span.clone(),
            class,
        });
    }
    for cited in &clause.cited {
        sides.extend(Operand::of(cited.class).map(|class| Term {
            span: cited.span.clone(),
            class,
        }));
    }
    sides.sort_by_key(|side| side.span.start);
    sides
}

/// What things are compared by.
#[derive(Clone, Copy)]
struct Measure {
    subject: Subject,
    is_rate: bool,
    is_gain: bool,
}

impl Measure {
    /// The subject that is nearest in the sentence. With none, "did best" is by reads.
    fn of(sentence: &Sentence<'_>, clause: &Clause<'_>) -> Self {
        let mut clauses = [clause].into_iter().chain(sentence.before(clause));
        let named = clauses
            .find_map(|clause| Some((*WORDS.subjects.classes(clause.text).first()?, clause)));
        let aspects = named
            .map(|(_, clause)| WORDS.aspects.classes(clause.text))
            .unwrap_or_default();
        Self {
            subject: match named {
                None | Some((Subject::Traffic, _)) => Subject::Reads,
                Some((subject, _)) => subject,
            },
            is_rate: aspects.contains(&Aspect::Rate),
            is_gain: aspects.contains(&Aspect::Gain),
        }
    }

    fn is(self, meaning: &Meaning<'_>) -> bool {
        let is_its_kind = match self.subject {
            Subject::Followers if self.is_gain => meaning.figure.field == "period_gain",
            Subject::Followers => meaning.figure.field == "current",
            _ if self.is_rate => meaning.figure.field == "favorite_rate_pct",
            _ => {
                meaning.unit.is_none()
                    && matches!(meaning.timing, Timing::RunningTotal | Timing::Window)
            }
        };
        is_its_kind
            && meaning.subject == Some(self.subject)
            && meaning.figure.basis == Provenance::Confirmed
    }
}

impl<'a> LintRules<'a> {
    pub(super) fn order(
        &self,
        sentence: &Sentence<'_>,
        clause: &Clause<'_>,
    ) -> Option<ClauseFault> {
        let Term { span, class } = WORDS.orders.find(clause.text).into_iter().next()?;
        if !clause.asserts(span.start) {
            return None;
        }
        let scope = ClaimScope::at(sentence, clause, span.start);
        let is_foreign = |place: &Term<PlaceName>| {
            self.totals(&scope.with_place(&place.class))
                .next()
                .is_none()
        };
        if clause.places.iter().any(is_foreign) && !WORDS.asides.is_in(clause.text) {
            return Some(self.out_of_scope());
        }
        if let Some(change) = self.unclear_change(sentence) {
            return Some(ClauseFault::unclear(change));
        }
        let (left, right) = stated_sides(sentence, clause, &span)
            .filter(|(left, right)| left.unit == right.unit)
            .or_else(|| self.named_sides(sentence, clause, &span))?;
        let holds = match class {
            Order::Higher => left.value > right.value,
            Order::Lower => left.value < right.value,
        };
        let cause = message!("lint-wrong-order", left = left.shown, right = right.shown);
        (holds == clause.negates(span.start)).then(|| ClauseFault::new("direction", cause))
    }

    /// Of a sentence that cites the window before: the change since then, if its estimates may not be compared.
    fn unclear_change(&self, sentence: &Sentence<'_>) -> Option<&'a FigureFact<'a>> {
        let cited = sentence.clauses.iter().flat_map(|clause| &clause.cited);
        cited
            .filter(|cited| {
                cited
                    .class
                    .row
                    .is_some_and(|row| row.span == TimeSpan::Before)
            })
            .filter_map(|cited| self.facts.figure(&cited.class.beside("reads_change_pct")))
            .find(|change| change.is_unclear())
    }

    /// Two posts, two accounts, or a figure and a benchmark, that are compared by name.
    fn named_sides(
        &self,
        sentence: &Sentence<'_>,
        clause: &Clause<'_>,
        word: &Range<usize>,
    ) -> Option<(Operand, Operand)> {
        let measure = Measure::of(sentence, clause);
        let left = ClaimScope::at(sentence, clause, word.start.saturating_sub(1));
        let side = |scope: &ClaimScope| Operand::of(self.measured(measure, scope)?);
        let mut right = left.clone();
        if let Some(post) = clause
            .posts
            .iter()
            .find(|post| post.span.start >= word.start)
        {
            right.post = Some((post.class.clone(), left.post.as_ref()?.1));
        } else if let Some(place) = clause
            .places
            .iter()
            .find(|place| place.span.start >= word.start)
        {
            right = left.with_place(&place.class);
        } else {
            let benchmark = self.benchmark_for(measure.subject, &clause.text[word.start..])?;
            let own = side(&left).filter(|_| measure.is_rate)?;
            let value = benchmark.value?;
            let shown = message!(
                "lint-figure-is",
                path = benchmark.name,
                value = value.to_string()
            );
            return Some((
                own.clone(),
                Operand {
                    value,
                    shown,
                    ..own
                },
            ));
        }
        let is_another = right.post != left.post || right.places != left.places;
        side(&left).zip(side(&right)).filter(|_| is_another)
    }

    /// Reads that were earned come before running totals, as in a report's ranking.
    fn by(&self, measure: Measure) -> Vec<&Meaning<'a>> {
        let mut meanings: Vec<_> = self
            .meanings
            .iter()
            .filter(|meaning| measure.is(meaning))
            .collect();
        meanings.sort_by_key(|meaning| !meaning.is_traffic());
        meanings
    }

    fn measured(&self, measure: Measure, scope: &ClaimScope) -> Option<&'a FigureFact<'a>> {
        let is_its = |figure: &&FigureFact<'_>| match (&scope.post, figure.holder.post) {
            (Some((name @ PostReference::Named(_), _)), Some(post)) => name.names(post),
            (None | Some((PostReference::Whole, _)), None) => true,
            _ => false,
        };
        let mut figures = self
            .by(measure)
            .into_iter()
            .map(|meaning| meaning.figure)
            .filter(is_its);
        figures.find(|figure| scope.has_place_of(figure, self.facts))
    }

    pub(super) fn ranking(
        &self,
        sentence: &Sentence<'_>,
        clause: &Clause<'_>,
    ) -> Option<ClauseFault> {
        let Term { span, class } = WORDS.ranks.find(clause.plain).into_iter().next()?;
        // The 领先 that ends "阅读量领先" has no second side.
        let is_its_own = |word: &Range<usize>| span.start <= word.start && word.end <= span.end;
        let compares_two = WORDS
            .orders
            .find(clause.text)
            .iter()
            .any(|order| order.span.start <= span.end && !is_its_own(&order.span));
        if compares_two || !clause.asserts(span.start) || clause.negates(span.start) {
            return None;
        }
        let is_post = |post: &&Term<PostReference>| matches!(post.class, PostReference::Named(_));
        let mut scope = ClaimScope::at(sentence, clause, clause.text.len());
        let before = clause
            .posts
            .iter()
            .filter(is_post)
            .rfind(|post| post.span.start < span.start);
        if let Some(post) = before.or(clause.posts.iter().find(is_post)) {
            scope.post = scope.post.map(|(_, reach)| (post.class.clone(), reach));
        }
        let is_of_a_place = clause
            .places
            .iter()
            .any(|place| place.class != PlaceName::Everywhere)
            && clause.posts.is_empty()
            && !WORDS.post_marks.is_in(clause.text);
        if !is_of_a_place && !matches!(scope.post, Some((PostReference::Named(_), _))) {
            return None;
        }
        // "Top 1：文章 a（200 收藏）" is not ranked by the favourites that follow.
        let names_its_measure = WORDS
            .subjects
            .find(clause.text)
            .iter()
            .any(|subject| subject.span.start < span.end)
            || clause.text.is_ascii();
        let measure = match names_its_measure {
            true => Measure::of(sentence, clause),
            false => Measure {
                subject: Subject::Reads,
                is_rate: false,
                is_gain: false,
            },
        };
        let Some(own) = self
            .measured(measure, &scope)
            .filter(|own| own.value.is_some())
        else {
            return Some(ClauseFault::new("ranking", message!("lint-no-ranking")));
        };
        let peers: Vec<_> = self
            .by(measure)
            .into_iter()
            .map(|meaning| meaning.figure)
            .collect();
        let mut peers = peers
            .into_iter()
            .filter(|other| is_peer(own, other, &scope, self))
            .peekable();
        if peers.peek().is_none() && is_of_a_place {
            return Some(self.out_of_scope());
        }
        let better = peers.find(|other| match class {
            Rank::First => other.value > own.value,
            Rank::Last => other.value < own.value,
        })?;
        Some(ClauseFault::new(
            "ranking",
            message!("lint-wrong-order", left = fact(own), right = fact(better)),
        ))
    }
}

/// Whether `other` is the same figure of another post, article or account.
fn is_peer(
    own: &FigureFact<'_>,
    other: &FigureFact<'_>,
    scope: &ClaimScope,
    rules: &LintRules<'_>,
) -> bool {
    let is_alike =
        other.section == own.section && other.field == own.field && other.value.is_some();
    let is_another = match (own.holder.post, other.holder.post) {
        (Some(post), Some(another)) => {
            post != another
                && post.id.is_some() == another.id.is_some()
                && scope.has_place_of(other, rules.facts)
        }
        (None, None) => {
            other.holder.account.is_some() && other.holder.account != own.holder.account
        }
        _ => false,
    };
    is_alike && is_another
}

/// The two numbers that the comparing `word` stands between, or that follow it as a pair in brackets.
fn stated_sides(
    sentence: &Sentence<'_>,
    clause: &Clause<'_>,
    word: &Range<usize>,
) -> Option<(Operand, Operand)> {
    let (mut before, mut after): (Vec<_>, Vec<_>) = sides(clause)
        .into_iter()
        .partition(|side| side.span.start < word.start);
    if before.is_empty() && after.len() == 2 && WORDS.workings.is_in(clause.text) {
        let right = after.pop()?;
        return Some((after.pop()?.class, right.class));
    }
    let right = after.into_iter().next()?;
    // "领先 4.8" and "高出 4.8" give a difference.
    if clause.text[word.clone()].ends_with(['先', '后', '出']) {
        return None;
    }
    let left = match before.pop() {
        Some(left) => left,
        None if WORDS.links.make_up(&clause.text[..word.start]) => {
            sides(sentence.before(clause).next()?).pop()?
        }
        None => return None,
    };
    let subjects = WORDS.subjects.find(clause.text);
    let is_of_two_subjects = subjects
        .iter()
        .any(|subject| subject.class != subjects[0].class);
    (!is_of_two_subjects).then_some((left.class, right.class))
}
