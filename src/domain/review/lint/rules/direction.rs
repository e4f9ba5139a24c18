//! Ahead or behind, up or down: words that go the way that the figures go.

use std::cmp::Ordering;

use rust_decimal::Decimal;

use super::{
    ClauseFault, LintRules,
    topic::{self, Topic},
};
use crate::domain::{
    message::message,
    review::{
        facts::{Certainty, FigureFact, SnapshotSection},
        lint::{
            meaning::Meaning,
            passage::{PlaceName, PostReference, key},
            scope::ClaimScope,
            sentence::{Clause, Mood, Sentence},
            vocabulary::{Aspect, Progress, Subject, Term, Trend, Unit, WORDS},
        },
    },
};

impl<'a> LintRules<'a> {
    pub(super) fn progress(
        &self,
        sentence: &Sentence<'_>,
        clause: &Clause<'_>,
    ) -> Option<ClauseFault> {
        let mut claims = WORDS.progress.find(clause.text);
        claims.retain(|claim| clause.asserts(claim.span.start) && is_about_the_goal(clause, claim));
        claims.into_iter().find_map(|Term { span, class }| {
            let scope = ClaimScope::at(sentence, clause, span.start);
            let is_good =
                matches!(class, Progress::Ahead | Progress::Met) != clause.negates(span.start);
            // "日均涨粉已达标" is about the pace.
            let is_of_pace = matches!(class, Progress::Ahead | Progress::Behind)
                || WORDS.daily.is_in(clause.text)
                || (sentence.speaks_of_days
                    && clause.index > 0
                    && WORDS.subjects.find(clause.text).is_empty());
            let of_gap = self.of_followers("gap", &scope, |gap| gap.is_zero() == is_good);
            // A goal that is met has no pace.
            if !is_of_pace || (is_good && of_gap.is_none()) {
                return of_gap;
            }
            self.of_followers("pace_ratio", &scope, |ratio| {
                (ratio >= Decimal::ONE) == is_good
            })
        })
    }

    pub(super) fn trend(
        &self,
        sentence: &Sentence<'_>,
        clause: &Clause<'_>,
    ) -> Option<ClauseFault> {
        let has_number = clause
            .mentions
            .iter()
            .any(|mention| mention.name.is_a_change() && mention.is_of_a_subject());
        // A change that is given as a number has been checked as one.
        if has_number {
            return None;
        }
        let forecast = WORDS.forecasts.first(clause.text).unwrap_or(usize::MAX);
        // Under a heading such as 建议, every clause is a wish.
        let is_stated = |at| {
            clause.asserts(at)
                || (sentence.context.mood == Mood::Statement && clause.grounds_a_wish(at))
        };
        let mut trends = WORDS.trends.find(clause.text);
        trends.retain(|trend| trend.span.start < forecast && is_stated(trend.span.start));
        trends.into_iter().find_map(|trend| {
            let scope = ClaimScope::at(sentence, clause, trend.span.start);
            let change = match topic::of(sentence, clause, &trend, self.facts)? {
                _ if trend.class == Trend::QuickerOrSlower => Err(unsupported()),
                Topic::Typed(subject) => {
                    let scope = of_cited_account(&scope, subject, sentence, clause);
                    self.change_of(subject, clause, &scope)
                }
                Topic::Cited(figure) => self.change_of_cited(figure, clause),
            };
            let figure = match change {
                Ok(figure) => figure,
                Err(fault) => return Some(fault),
            };
            if scope
                .when
                .is_some_and(|(when, _)| !when.is(self.facts.window))
            {
                return Some(self.wrong_period());
            }
            // Ranges that overlap, and are narrow, do show that little changed.
            let is_level = trend.class == Trend::Flat && figure.certainty == Certainty::Measured;
            if figure.is_unclear() && !is_level {
                return Some(ClauseFault::unclear(figure));
            }
            let percent = self.as_percent(figure);
            let direction = figure.direction();
            let holds = (direction.is_some() || percent.is_some())
                .then(|| goes(trend.class, direction, percent));
            let is_true = holds.is_some_and(|holds| holds != clause.negates(trend.span.start));
            (!is_true).then(|| ClauseFault::contradicted("direction", figure))
        })
    }

    /// The figure that says how the subject changed.
    fn change_of(
        &self,
        subject: Subject,
        clause: &Clause<'_>,
        scope: &ClaimScope,
    ) -> Result<&'a FigureFact<'a>, ClauseFault> {
        let aspects = WORDS.aspects.classes(clause.text);
        let is_of_a_post = matches!(
            scope.post,
            Some((PostReference::Named(_) | PostReference::Some, _))
        );
        let (section, field) = match subject {
            _ if aspects.contains(&Aspect::Rate) => return Err(unsupported()),
            Subject::Followers => (SnapshotSection::Followers, "period_gain"),
            Subject::Reads
                if aspects.contains(&Aspect::Total)
                    && self.has_section(SnapshotSection::Growth) =>
            {
                (SnapshotSection::Growth, "reads_growth_pct")
            }
            Subject::Reads | Subject::Traffic if !self.facts.has_traffic() => {
                return Err(Self::no_traffic());
            }
            Subject::Reads | Subject::Traffic if !is_of_a_post => {
                (SnapshotSection::Period, "reads_change_pct")
            }
            _ => return Err(unsupported()),
        };
        self.total(section, field, scope)
            .ok_or_else(|| self.out_of_scope())
    }

    /// The figure that says how a cited one changed, which is of the same accounts.
    fn change_of_cited(
        &self,
        cited: &FigureFact<'_>,
        clause: &Clause<'_>,
    ) -> Result<&'a FigureFact<'a>, ClauseFault> {
        let (parent, _) = cited.path.rsplit_once('.').unwrap_or_default();
        let path = match (cited.section, cited.field) {
            _ if cited.holder.post.is_some() => return Err(unsupported()),
            (SnapshotSection::Period, _) => format!("{parent}.reads_change_pct"),
            (SnapshotSection::Content, "total_reads") => {
                format!(
                    "{}growth.reads_growth_pct",
                    parent.trim_end_matches("content")
                )
            }
            (SnapshotSection::Growth, "current_reads" | "reads_growth_pct") => {
                format!("{parent}.reads_growth_pct")
            }
            (SnapshotSection::Followers, "current" | "completion_pct") => {
                format!("{parent}.period_gain")
            }
            // Followers can rise, but no figure says that they rose by more than before.
            (SnapshotSection::Followers, "period_gain" | "actual_daily_gain" | "pace_ratio")
                if !WORDS.earlier_periods.is_in(clause.text) =>
            {
                format!("{parent}.period_gain")
            }
            _ => return Err(unsupported()),
        };
        self.facts.figure(&path).ok_or_else(unsupported)
    }

    fn as_percent(&self, change: &FigureFact<'_>) -> Option<Decimal> {
        if change.section != SnapshotSection::Followers {
            return change.value;
        }
        let before = self.facts.figure(&change.beside("previous"))?.value?;
        change
            .value?
            .checked_div(before)?
            .checked_mul(Decimal::ONE_HUNDRED)
    }
}

fn unsupported() -> ClauseFault {
    ClauseFault::new("direction", message!("lint-no-earlier-figure"))
}

/// After a citation of one account's reads, 流量 with no place named is that account's.
fn of_cited_account(
    scope: &ClaimScope,
    subject: Subject,
    sentence: &Sentence<'_>,
    clause: &Clause<'_>,
) -> ClaimScope {
    let subject = if subject == Subject::Traffic {
        Subject::Reads
    } else {
        subject
    };
    let mut clauses = [clause].into_iter().chain(sentence.before(clause));
    let cited = clauses
        .find_map(|clause| clause.cited.last())
        .map(|cited| cited.class);
    let is_of_the_whole = matches!(scope.post, Some((PostReference::Whole, _)));
    let account = cited
        .filter(|cited| Meaning::of(cited).subject == Some(subject) && cited.holder.post.is_none())
        .and_then(|cited| cited.holder.account);
    match account {
        Some(account) if scope.places.is_empty() && !is_of_the_whole => {
            scope.with_place(&PlaceName::Named {
                name: key(account),
                platform: None,
            })
        }
        _ => scope.clone(),
    }
}

/// "领先" may be said of a post, and "已完成目标的八成" is no goal met.
fn is_about_the_goal(clause: &Clause<'_>, claim: &Term<Progress>) -> bool {
    let subjects = WORDS.subjects.classes(clause.text);
    let names_a_post = clause
        .posts
        .iter()
        .any(|post| matches!(post.class, PostReference::Named(_) | PostReference::Some));
    let is_of_others =
        WORDS.benchmarks.is_in(clause.text) || clause.places.len() > 1 || names_a_post;
    if is_of_others
        || subjects
            .iter()
            .any(|subject| *subject != Subject::Followers)
    {
        return false;
    }
    let says_how_far = clause.mentions.iter().any(|mention| {
        mention.number.unit == Some(Unit::Percent)
            || (mention.number.span.start >= claim.span.end
                && mention.name.aspect != Some(Aspect::Target))
    });
    let cites_how_far = clause
        .cited
        .iter()
        .any(|cited| cited.class.field == "completion_pct");
    claim.class != Progress::Met || !(says_how_far || cites_how_far)
}

fn goes(trend: Trend, direction: Option<Ordering>, percent: Option<Decimal>) -> bool {
    let within = |least: i64, most: i64| {
        percent.is_some_and(|percent| percent >= least.into() && percent <= most.into())
    };
    match trend {
        Trend::Rise => direction == Some(Ordering::Greater),
        Trend::Fall => direction == Some(Ordering::Less),
        Trend::Flat => direction == Some(Ordering::Equal) || within(-1, 1),
        Trend::Doubled => within(90, i64::MAX),
        Trend::Halved => within(-100, -45),
        Trend::QuickerOrSlower | Trend::None => false,
    }
}
