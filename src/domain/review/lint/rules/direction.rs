//! Ahead or behind, up or down: words that go the way that the figures go.

use rust_decimal::Decimal;

use super::{Fault, Rules};
use crate::domain::{
    message::message,
    review::{
        facts::{Figure, Section},
        lint::{
            scope::{PostName, Scope},
            sentence::{Clause, Sentence},
            vocabulary::{Aspect, Progress, Subject, Term, Trend, Unit, WORDS},
        },
    },
};

impl<'a> Rules<'a> {
    pub(super) fn progress(&self, sentence: &Sentence<'_>, clause: &Clause<'_>) -> Option<Fault> {
        let mut claims = WORDS.progress.find(clause.text);
        claims.retain(|claim| clause.asserts(claim.span.start) && is_about_the_goal(clause, claim));
        claims.into_iter().find_map(|Term { span, class }| {
            let scope = Scope::at(sentence, clause, span.start);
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

    pub(super) fn trend(&self, sentence: &Sentence<'_>, clause: &Clause<'_>) -> Option<Fault> {
        // A change that is given as a number has been checked as one.
        if clause
            .mentions
            .iter()
            .any(|mention| mention.name.is_a_change() && mention.is_of_a_subject())
        {
            return None;
        }
        let forecast = WORDS.forecasts.first(clause.text).unwrap_or(usize::MAX);
        let mut trends = WORDS.trends.find(clause.text);
        trends.retain(|trend| trend.span.start < forecast && clause.asserts(trend.span.start));
        trends.into_iter().find_map(|trend| {
            let subject = subject_of(sentence, clause, &trend)?;
            let scope = Scope::at(sentence, clause, trend.span.start);
            let (figure, percent) = match self.change_of(subject, trend.class, clause, &scope) {
                Ok(change) => change,
                Err(fault) => return Some(fault),
            };
            if scope
                .when
                .is_some_and(|(when, _)| !when.is(self.facts.window))
            {
                return Some(self.wrong_period());
            }
            let holds = figure
                .value
                .map(|change| goes(trend.class, change, percent));
            let is_true = holds.is_some_and(|holds| holds != clause.negates(trend.span.start));
            (!is_true).then(|| Fault::contradicted("direction", figure))
        })
    }

    /// The figure that says how the subject changed, and that change as a percentage.
    fn change_of(
        &self,
        subject: Subject,
        trend: Trend,
        clause: &Clause<'_>,
        scope: &Scope,
    ) -> Result<(&'a Figure<'a>, Option<Decimal>), Fault> {
        let unsupported = || Fault::new("direction", message!("lint-no-earlier-figure"));
        let aspects = WORDS.aspects.classes(clause.text);
        let is_of_a_post = matches!(scope.post, Some((PostName::Named(_) | PostName::Some, _)));
        let is_of_a_rate = trend == Trend::QuickerOrSlower || aspects.contains(&Aspect::Rate);
        let (section, field) = match subject {
            _ if is_of_a_rate => return Err(unsupported()),
            Subject::Followers => (Section::Followers, "period_gain"),
            Subject::Reads
                if aspects.contains(&Aspect::Total) && self.has_section(Section::Growth) =>
            {
                (Section::Growth, "reads_growth_pct")
            }
            Subject::Reads | Subject::Traffic if !self.has_section(Section::Period) => {
                return Err(Self::no_traffic());
            }
            Subject::Reads | Subject::Traffic if !is_of_a_post => {
                (Section::Period, "reads_change_pct")
            }
            _ => return Err(unsupported()),
        };
        let figure = self
            .total(section, field, scope)
            .ok_or_else(|| self.out_of_scope())?;
        if section != Section::Followers {
            return Ok((figure, figure.value));
        }
        let before = self
            .total(section, "previous", scope)
            .and_then(|before| before.value);
        let share = figure
            .value
            .zip(before)
            .and_then(|(gain, before)| gain.checked_div(before));
        Ok((figure, share.map(|share| share * Decimal::ONE_HUNDRED)))
    }
}

/// "领先" may be said of a post, and "已完成目标的八成" is no goal met.
fn is_about_the_goal(clause: &Clause<'_>, claim: &Term<Progress>) -> bool {
    let subjects = WORDS.subjects.classes(clause.text);
    let names_a_post = clause
        .posts
        .iter()
        .any(|post| matches!(post.class, PostName::Named(_) | PostName::Some));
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

/// What is said to have gone this way: the word's own subject, as in 掉粉, or the one that leads up to it.
fn subject_of(
    sentence: &Sentence<'_>,
    clause: &Clause<'_>,
    trend: &Term<Trend>,
) -> Option<Subject> {
    if trend.class == Trend::None {
        return None;
    }
    let subjects = WORDS.subjects.find(clause.text);
    if let Some(own) = subjects
        .iter()
        .find(|subject| trend.span.contains(&subject.span.start))
    {
        return Some(own.class);
    }
    let lead = subjects
        .iter()
        .rfind(|subject| subject.span.end <= trend.span.start);
    let between = &clause.text[lead.map_or(0, |lead| lead.span.end)..trend.span.start];
    // "粉丝从 1427 降到 1474" has a number in between.
    let is_linked =
        WORDS.links.make_up(between) || (lead.is_some() && between.starts_with(['从', '由']));
    if !is_linked {
        return None;
    }
    let earlier = || {
        WORDS
            .subjects
            .classes(sentence.before(clause).next()?.text)
            .pop()
    };
    // A goal is set for followers alone, so growth with no subject is theirs.
    let of_growth =
        matches!(trend.class, Trend::QuickerOrSlower | Trend::Flat).then_some(Subject::Followers);
    let is_growth = ["增", "growth"]
        .iter()
        .any(|word| clause.text[trend.span.clone()].contains(word));
    lead.map(|lead| lead.class)
        .or_else(earlier)
        .or(of_growth.filter(|_| is_growth))
}

fn goes(trend: Trend, change: Decimal, percent: Option<Decimal>) -> bool {
    let within = |least: i64, most: i64| {
        percent.is_some_and(|percent| percent >= least.into() && percent <= most.into())
    };
    match trend {
        Trend::Rise => change > Decimal::ZERO,
        Trend::Fall => change < Decimal::ZERO,
        Trend::Flat => change.is_zero() || within(-1, 1),
        Trend::Doubled => within(90, i64::MAX),
        Trend::Halved => within(-100, -45),
        Trend::QuickerOrSlower | Trend::None => false,
    }
}
