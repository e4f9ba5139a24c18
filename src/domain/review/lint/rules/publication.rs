//! "All are visible" and "none failed" are held to how the window's posts really stood.

use rust_decimal::Decimal;

use super::{ClauseFault, LintRules};
use crate::domain::{
    message::message,
    review::{
        facts::SnapshotSection,
        lint::{
            naming,
            passage::PostReference,
            scope::ClaimScope,
            sentence::{Clause, Sentence},
            vocabulary::{State, Term, Unit, WORDS},
        },
    },
};

#[derive(Clone, Copy)]
enum HowMany {
    All,
    NotAll,
    Some,
    None,
}

impl LintRules<'_> {
    pub(super) fn publication(
        &self,
        sentence: &Sentence<'_>,
        clause: &Clause<'_>,
    ) -> Option<ClauseFault> {
        let mut claims = naming::states(clause.text);
        claims.retain(|claim| {
            clause.asserts(claim.span.start) && is_about_posts(sentence, clause, claim)
        });
        claims.into_iter().find_map(|claim| {
            let scope = ClaimScope::at(sentence, clause, claim.span.start);
            self.state_fault(claim.class, how_many(clause, &claim, &scope)?, &scope)
        })
    }

    fn state_fault(
        &self,
        state: State,
        how_many: HowMany,
        scope: &ClaimScope,
    ) -> Option<ClauseFault> {
        if !self.has_section(SnapshotSection::Publishing) {
            // An agent knows what it has not done, and the posts that any snapshot counts are verified.
            let needs_no_record = matches!(
                (state, how_many),
                (State::Verified, _)
                    | (
                        State::Submitted | State::Visible,
                        HowMany::None | HowMany::NotAll
                    )
            );
            return (!needs_no_record).then(Self::no_publishing);
        }
        if scope
            .when
            .is_some_and(|(when, _)| !when.is(self.facts.window))
        {
            return Some(self.wrong_period());
        }
        let (Some(all), Some(count)) = (
            self.count(State::Submitted, scope),
            self.count(state, scope),
        ) else {
            return Some(self.out_of_scope());
        };
        let holds = match how_many {
            HowMany::All => count == all && !all.is_zero(),
            HowMany::NotAll => count < all,
            HowMany::Some => !count.is_zero(),
            HowMany::None => count.is_zero() || (state == State::Visible && count < all),
        };
        let verified = self.count(State::Visible, scope).unwrap_or_default();
        let failed = self.count(State::Failed, scope).unwrap_or_default();
        let [all, verified, failed] = [all, verified, failed].map(|count| count.to_string());
        (!holds).then(|| {
            ClauseFault::new(
                "publication",
                message!("lint-publication", all, verified, failed),
            )
        })
    }

    /// Of the agent that is spoken of, or else of the accounts.
    fn count(&self, state: State, scope: &ClaimScope) -> Option<Decimal> {
        let mut figures: Vec<_> = self
            .totals(scope)
            .filter(|meaning| meaning.states.contains(&state))
            .collect();
        figures.retain(|meaning| {
            matches!(
                meaning.figure.section,
                SnapshotSection::Publishing | SnapshotSection::Agents
            )
        });
        let holder = figures.last()?.figure.holder;
        let own = figures
            .iter()
            .filter(|meaning| meaning.figure.holder == holder);
        own.map(|meaning| meaning.figure.value).sum()
    }

    pub(super) fn no_publishing() -> ClauseFault {
        ClauseFault::new("publication", message!("lint-no-publishing"))
    }
}

/// A login can fail too, and a review can be submitted.
fn is_about_posts(sentence: &Sentence<'_>, clause: &Clause<'_>, claim: &Term<State>) -> bool {
    let counts_posts = |clause: &Clause<'_>| {
        let mut units = clause.mentions.iter().map(|mention| mention.number.unit);
        units.any(|unit| unit == Some(Unit::Posts))
    };
    let names_posts = |clause: &Clause<'_>| WORDS.posts.is_in(clause.plain) || counts_posts(clause);
    let stands_alone =
        WORDS.links.make_up(&clause.text[..claim.span.start]) || WORDS.all.is_in(clause.text);
    let goes_on = stands_alone && sentence.before(clause).any(names_posts);
    claim.class == State::Visible || names_posts(clause) || goes_on
}

/// `None` where a number says it, which has been checked as a figure.
fn how_many(clause: &Clause<'_>, claim: &Term<State>, scope: &ClaimScope) -> Option<HowMany> {
    let is_negated = clause.negates(claim.span.start);
    let is_some = WORDS.some.is_in(clause.text);
    let is_all = WORDS.all.is_in(clause.text) && !is_some;
    let mut states = clause
        .mentions
        .iter()
        .filter_map(|mention| mention.name.state.as_ref());
    let is_counted = states.any(|state| state.span == claim.span) || !clause.cited.is_empty();
    let is_of_one = matches!(
        scope.post,
        Some((PostReference::Named(_) | PostReference::Some, _))
    );
    let is_success = matches!(claim.class, State::Visible | State::Verified);
    // 未全部可见 leaves some visible, and 全部未通过 none.
    let negates_all = WORDS
        .all
        .first(clause.text)
        .is_some_and(|all| clause.negates(all));
    match (is_negated, is_all) {
        (true, true) if negates_all => Some(HowMany::NotAll),
        (false, true) => Some(HowMany::All),
        _ if is_counted => None,
        (true, _) => Some(HowMany::None),
        // "文章已发布", with no more said, is heard as all of them.
        _ if is_success && !is_some && !is_of_one && clause.mentions.is_empty() => {
            Some(HowMany::All)
        }
        _ => Some(HowMany::Some),
    }
}
