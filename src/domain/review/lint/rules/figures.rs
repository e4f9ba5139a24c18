//! A typed number must be a figure, under its own name, of the post, account and time that are spoken of.

use rust_decimal::Decimal;

use super::{ClauseFault, LintRules, Strictness, TextKind, fact};
use crate::domain::{
    message::message,
    review::{
        citation,
        facts::{Provenance, SnapshotSection},
        lint::{
            meaning::{Meaning, Timing},
            naming::{self, Mention},
            passage::PostReference,
            period::When,
            scope::{ClaimScope, Reach},
            sentence::{Clause, Mood, Sentence},
            vocabulary::{Aspect, Bound, Period, State, Subject, Term, Unit, WORDS},
        },
    },
};

/// Those that an agent meets on a platform. With no name, they are no figures.
const HTTP_STATUSES: [i64; 9] = [401, 403, 404, 410, 418, 429, 502, 503, 521];

/// One number, where it stands.
struct StatedNumber<'a> {
    sentence: &'a Sentence<'a>,
    clause: &'a Clause<'a>,
    mention: Mention,
    scope: ClaimScope,
}

impl<'a> LintRules<'a> {
    pub(super) fn figures(&self, sentence: &Sentence<'_>, clause: &Clause<'_>) -> Vec<ClauseFault> {
        let stated = clause
            .mentions
            .iter()
            .filter(|mention| self.may_be_a_figure(mention, clause));
        stated
            .filter_map(|mention| self.figure(&self.claim_of(sentence, clause, mention)))
            .collect()
    }

    fn claim_of<'s>(
        &self,
        sentence: &'s Sentence<'s>,
        clause: &'s Clause<'s>,
        mention: &Mention,
    ) -> StatedNumber<'s> {
        let mut claim = StatedNumber::new(sentence, clause, mention);
        // "发布了 3 篇" is heard as 3 that came out, unless the sentence goes on to say how they stand.
        let is_handing_in = |state: &Term<State>| state.class == State::Submitted;
        if let Some(state) = &mut claim.mention.name.state
            && WORDS.published.is_in(&clause.text[state.span.clone()])
            && self.has_section(SnapshotSection::Publishing)
            && naming::states(sentence.text).iter().all(is_handing_in)
        {
            state.class = State::Visible;
        }
        claim
    }

    /// "没有任何评论" gives a count of 0, and a count that is not known is not that.
    pub(super) fn nothing(
        &self,
        sentence: &Sentence<'_>,
        clause: &Clause<'_>,
    ) -> Option<ClauseFault> {
        let start = WORDS
            .nothing
            .first(clause.text)
            .filter(|&start| clause.asserts(start))?;
        let subject = WORDS.subjects.classes(&clause.text[start..]).pop();
        let scope = ClaimScope::at(sentence, clause, start);
        let is_zero = |meaning: &Meaning<'_>| {
            meaning.subject == subject
                && meaning.figure.value.is_some_and(|value| value.is_zero())
                && meaning.figure.holder.post.is_some() == scope.post.is_some()
        };
        let is_true = self.meanings.iter().any(is_zero);
        (!is_true).then(|| ClauseFault::new("unknown_figure", message!("lint-not-zero")))
    }

    /// Hours, retries and the like are none of a snapshot's business.
    fn may_be_a_figure(&self, Mention { number, name }: &Mention, clause: &Clause<'_>) -> bool {
        // "每周 2 篇" is a habit.
        if number.unit == Some(Unit::Posts) && (name.is_daily || name.is_per_other) {
            return false;
        }
        let is_strict = self.strictness == Strictness::CitedOnly;
        let is_rate = matches!(number.unit, Some(Unit::Percent | Unit::Ratio));
        let is_count = number.unit.is_none();
        let has_subject = (is_rate || is_count) && name.subject.is_some();
        match self.kind {
            TextKind::JobText => has_subject || (is_rate && name.is_a_change()),
            TextKind::Request => {
                has_subject
                    || (is_rate && is_strict)
                    || ((is_rate || is_count) && name.is_a_change())
            }
            _ if name.is_of_a_figure() => true,
            TextKind::Aside => is_rate && is_strict,
            TextKind::Report => match number.unit {
                Some(Unit::Percent | Unit::Posts | Unit::Money) => true,
                Some(Unit::Other) => false,
                None if number.is_casual
                    || HTTP_STATUSES.map(Decimal::from).contains(&number.value) =>
                {
                    false
                }
                // A pace ratio is "above 1".
                None if number.value == Decimal::ONE && number.bound.is_some() => false,
                _ => is_strict || !WORDS.asides.is_in(clause.text),
            },
        }
    }

    fn figure(&self, claim: &StatedNumber<'_>) -> Option<ClauseFault> {
        let Mention { number, name } = &claim.mention;
        let is_wish = claim.is_wish();
        let is_rate = matches!(number.unit, Some(Unit::Percent | Unit::Ratio));
        let is_change = number.unit.is_none() && name.is_a_change();
        let is_figure = !is_wish || name.subject.is_some() || is_rate || is_change;
        if self.strictness == Strictness::CitedOnly && is_figure && number.unit != Some(Unit::Days)
        {
            return Some(self.typed(claim));
        }
        if self.is_benchmark(number, claim.sentence) {
            return None;
        }
        // "Keep up the 47 a day" states a figure inside a proposal.
        let is_kept = |fault: &ClauseFault| {
            fault.rule == "wrong_name"
                && name.is_of_a_figure()
                && matches!(number.unit, None | Some(Unit::Percent))
                && WORDS.keeping.is_in(claim.clause.text)
        };
        self.fault(claim).filter(|fault| !is_wish || is_kept(fault))
    }

    fn typed(&self, claim: &StatedNumber<'_>) -> ClauseFault {
        let value = claim.mention.number.value.normalize().to_string();
        let meant = self.meant(claim);
        let same = meant.iter().find(|meaning| claim.says(meaning));
        let cause = match same
            .or(meant.first())
            .filter(|meaning| meaning.figure.is_confirmed())
        {
            Some(meaning) => message!(
                "lint-typed-cite",
                value,
                citation = citation::of(&meaning.figure.path)
            ),
            None => message!("lint-typed", value),
        };
        ClauseFault::new("typed_figure", cause)
    }

    /// The figures that the words around the number can mean, the likeliest first.
    fn meant(&self, claim: &StatedNumber<'_>) -> Vec<&Meaning<'a>> {
        let is_meant = |meaning: &&Meaning<'_>| {
            claim.can_name(meaning) && claim.scope.has_place_of(meaning.figure, self.facts)
        };
        let mut meant: Vec<_> = self.meanings.iter().filter(is_meant).collect();
        meant.sort_by_cached_key(|meaning| self.time_fault(claim, meaning).is_some());
        meant
    }

    fn fault(&self, claim: &StatedNumber<'_>) -> Option<ClauseFault> {
        let meant = self.meant(claim);
        if claim.is_of_each_post() {
            let mut posts = meant
                .iter()
                .filter(|meaning| meaning.figure.holder.post.is_some());
            let exception = posts.find(|meaning| {
                !claim.bounds(meaning) && self.time_fault(claim, meaning).is_none()
            });
            return exception
                .map(|meaning| ClauseFault::contradicted("wrong_name", meaning.figure));
        }
        // A loose bound, such as "over half", is true of many figures, and is held to the likeliest alone.
        let is_gap = |meaning: &&&Meaning<'_>| meaning.figure.field == "gap";
        let likeliest = meant.iter().find(is_gap).or(meant.first());
        let bounded = likeliest.filter(|meaning| {
            claim.is_named() && claim.mention.is_of_a_subject() && claim.bounds(meaning)
        });
        match bounded.or(meant.iter().find(|meaning| claim.says(meaning))) {
            Some(meaning) if meaning.figure.is_unclear() => {
                Some(ClauseFault::unclear(meaning.figure))
            }
            Some(meaning) => self.time_fault(claim, meaning),
            None => self.mismatch(claim, meant.first().copied()),
        }
    }

    /// Why the number is not the figure that was `meant`.
    fn mismatch(
        &self,
        claim: &StatedNumber<'_>,
        meant: Option<&Meaning<'_>>,
    ) -> Option<ClauseFault> {
        let Mention { number, name } = &claim.mention;
        let has_its_value = |meaning: &&Meaning<'_>| {
            meaning
                .figure
                .value
                .is_some_and(|own| number.says(own.abs()))
        };
        let section = meant.map(|meant| meant.figure.section);
        let same = self
            .meanings
            .iter()
            .filter(has_its_value)
            .min_by_key(|meaning| {
                (
                    meaning.unit != number.unit,
                    Some(meaning.figure.section) != section,
                )
            });
        if name.is_corrected && (same.is_some() || number.value.is_zero()) {
            return None;
        }
        if let Some(fault) = self.missing_part(claim, meant) {
            return Some(fault);
        }
        let value = number.value.normalize().to_string();
        let right = meant
            .filter(|_| claim.is_named())
            .map(|meaning| meaning.figure);
        let (rule, cause) = match (right, same.map(|meaning| meaning.figure)) {
            (Some(right), _) if right.value.is_none() => (
                "unknown_figure",
                message!("lint-not-confirmed", path = right.path),
            ),
            (Some(right), Some(same)) if right.path == same.path => {
                ("wrong_name", message!("lint-wrong-way", fact = fact(right)))
            }
            (Some(right), Some(same)) => (
                "wrong_name",
                message!(
                    "lint-wrong-name",
                    value,
                    path = same.path,
                    fact = fact(right)
                ),
            ),
            (None, Some(same)) => (
                "wrong_name",
                message!("lint-no-such-name", value, path = same.path),
            ),
            (Some(right), None) => (
                "number_not_in_snapshot",
                message!("lint-wrong-number", value, fact = fact(right)),
            ),
            (None, None) => (
                "number_not_in_snapshot",
                message!("lint-no-such-number", value),
            ),
        };
        let is_of_publication = name.state.is_some() && right.is_some();
        Some(ClauseFault::new(
            if is_of_publication {
                "publication"
            } else {
                rule
            },
            cause,
        ))
    }

    /// The words speak of something that this snapshot does not cover.
    fn missing_part(
        &self,
        claim: &StatedNumber<'_>,
        meant: Option<&Meaning<'_>>,
    ) -> Option<ClauseFault> {
        let name = &claim.mention.name;
        let is_growth = name.is_a_change()
            && claim.mention.number.unit == Some(Unit::Percent)
            && !name.is_total;
        let is_traffic = match name.subject.or(claim.sentence.subjects.last().copied()) {
            Some(Subject::Traffic) => true,
            Some(Subject::Reads) => is_growth,
            _ => false,
        };
        if is_traffic && !self.facts.has_traffic() {
            return Some(Self::no_traffic());
        }
        let state = name.state.as_ref().map(|state| state.class);
        if state.is_some_and(|state| state != State::Verified)
            && !self.has_section(SnapshotSection::Publishing)
        {
            return Some(Self::no_publishing());
        }
        let mut elsewhere = self
            .meanings
            .iter()
            .filter(|meaning| claim.can_name(meaning) && claim.says(meaning));
        match elsewhere.next()?.figure {
            figure if figure.basis == Provenance::Unconfirmed => Some(ClauseFault::new(
                "unknown_figure",
                message!("lint-only-imported", path = figure.path),
            )),
            _ if meant.is_none() => Some(self.out_of_scope()),
            figure => {
                let right = fact(meant?.figure);
                Some(ClauseFault::new(
                    "scope",
                    message!("lint-of-another", own = fact(figure), fact = right),
                ))
            }
        }
    }

    /// Why the figure is not of the time that is spoken of.
    fn time_fault(&self, claim: &StatedNumber<'_>, meaning: &Meaning<'_>) -> Option<ClauseFault> {
        let name = &claim.mention.name;
        let Some((when, reach)) = claim.scope.when else {
            // "总阅读" with no time is the running total.
            let is_misnamed =
                meaning.is_traffic() && name.is_total && name.subject == Some(Subject::Reads);
            let cause = message!("lint-not-a-total", path = meaning.figure.path);
            return (is_misnamed && !name.is_a_change()).then(|| ClauseFault::new("period", cause));
        };
        let is_window = when.is(self.facts.window);
        let is_own = reach == Reach::Clause;
        let is_named = matches!(when, When::Named(_));
        let is_wrong = match meaning.timing {
            Timing::Standing | Timing::CitedOnly => false,
            Timing::Window | Timing::WindowBefore => !is_window,
            Timing::DailyAverage | Timing::Start => is_own && is_named && !is_window,
            Timing::RunningTotal if is_own => {
                return self.running_total_fault(claim, meaning, when);
            }
            Timing::RunningTotal => false,
        };
        is_wrong.then(|| self.wrong_period())
    }

    /// A running total was not earned within any period, and may stand beside one only if it is called a total.
    fn running_total_fault(
        &self,
        claim: &StatedNumber<'_>,
        meaning: &Meaning<'_>,
        when: When,
    ) -> Option<ClauseFault> {
        let is_cumulative = WORDS.cumulative.is_in(claim.clause.plain);
        let is_total = claim.mention.name.is_total || when == When::Named(Period::Window);
        let has_earned = meaning.subject == Some(Subject::Reads) && self.facts.has_traffic();
        if !is_cumulative && (has_earned || !is_total) {
            return Some(ClauseFault::new(
                "period",
                message!("lint-running-total", path = meaning.figure.path),
            ));
        }
        let is_now = is_cumulative && when == When::Named(Period::Today);
        (!is_now && !when.is(self.facts.window)).then(|| self.wrong_period())
    }
}

impl<'a> StatedNumber<'a> {
    fn new(sentence: &'a Sentence<'a>, clause: &'a Clause<'a>, mention: &Mention) -> Self {
        let mut claim = Self {
            sentence,
            clause,
            scope: ClaimScope::of(sentence, clause, mention),
            mention: mention.clone(),
        };
        let name = &mut claim.mention.name;
        // "2 篇尚未可见" counts posts in some other state.
        name.state.take_if(|state| clause.negates(state.span.start));
        claim.mention.name.is_per_other &= !claim.is_of_each_post();
        claim
    }

    fn is_wish(&self) -> bool {
        match self.clause.mood_at(self.mention.number.span.start) {
            Mood::Statement => false,
            Mood::Wish => true,
            // "建议多写，这类文章平均阅读 8000" ends in a statement.
            Mood::AfterWish => {
                self.mention.name.subject.is_none() || WORDS.aims.is_in(self.clause.text)
            }
        }
    }

    fn is_named(&self) -> bool {
        let Mention { number, name } = &self.mention;
        name.subject.is_some()
            || name.aspect.is_some()
            || name.state.is_some()
            || name.is_daily
            || number.unit.is_some()
    }

    fn is_of_each_post(&self) -> bool {
        let Mention { number, name } = &self.mention;
        matches!(self.scope.post, Some((PostReference::Each, Reach::Clause)))
            && matches!(number.bound, Some(Bound::Over | Bound::Under))
            && matches!(name.subject, Some(Subject::Reads | Subject::Favorites))
            && !name.is_daily
            && name.aspect != Some(Aspect::Pace)
    }

    fn can_name(&self, meaning: &Meaning<'_>) -> bool {
        meaning.goes_by(&self.mention, self.sentence)
            && self.scope.has_post_of(meaning, &self.mention, self.clause)
    }

    fn says(&self, meaning: &Meaning<'_>) -> bool {
        meaning
            .size_for(&self.mention)
            .is_some_and(|size| self.mention.number.says(size))
    }

    fn bounds(&self, meaning: &Meaning<'_>) -> bool {
        meaning
            .size_for(&self.mention)
            .is_some_and(|size| self.mention.number.bounds(size))
    }
}
