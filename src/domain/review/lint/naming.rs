//! Works out what a clause calls each of its numbers.

use std::ops::Range;

use rust_decimal::Decimal;

use super::{
    numbers::{Number, Sign},
    vocabulary::{Aspect, Patterns, State, Subject, Term, Unit, WORDS, end_of_run, overlap},
};

/// A number, and the name under which it is stated.
#[derive(Clone, Debug)]
pub(super) struct Mention {
    pub number: Number,
    pub name: FigureName,
}

/// Each part that is known narrows the figures that it can mean.
#[derive(Clone, Debug, Default)]
pub(super) struct FigureName {
    pub subject: Option<Subject>,
    pub aspect: Option<Aspect>,
    /// Aspects from further off, which may be meant instead.
    pub alternatives: Vec<Aspect>,
    pub state: Option<Term<State>>,
    pub is_daily: bool,
    /// Per week or per post, which no figure is.
    pub is_per_other: bool,
    pub is_total: bool,
    /// Of the window before, as in 上周新增阅读.
    pub is_earlier: bool,
    /// The 47 of "15.7, not 47".
    pub is_corrected: bool,
}

/// What a number with no aspect of its own may be, beside the followers now.
const OF_FOLLOWERS: [Aspect; 4] = [Aspect::Previous, Aspect::Target, Aspect::Gain, Aspect::Gap];

impl FigureName {
    /// Of a number whose name stands elsewhere, and which may be any figure.
    pub fn of_working() -> Self {
        Self {
            alternatives: OF_FOLLOWERS.to_vec(),
            ..Self::default()
        }
    }

    pub fn is_a_change(&self) -> bool {
        matches!(self.aspect, Some(Aspect::Gain | Aspect::Loss))
    }

    /// Whether it can only be the name of a figure.
    pub fn is_of_a_figure(&self) -> bool {
        use Aspect::{Completion, Gain, Ratio, Target};
        self.subject.is_some()
            || self.is_daily
            || matches!(self.aspect, Some(Target | Gain | Completion | Ratio))
    }
}

impl Mention {
    /// A number of days or posts counts no subject.
    pub fn is_of_a_subject(&self) -> bool {
        !matches!(self.number.unit, Some(Unit::Days | Unit::Posts))
    }

    pub fn is_a_fall(&self) -> bool {
        self.number.sign == Some(Sign::Minus) || self.name.aspect == Some(Aspect::Loss)
    }

    pub fn signed_value(&self) -> Decimal {
        if self.is_a_fall() {
            -self.number.value
        } else {
            self.number.value
        }
    }
}

/// `lead_in` is the clause before, if that had no number of its own.
pub(super) fn mentions(clause: &str, numbers: Vec<Number>, lead_in: &str) -> Vec<Mention> {
    if numbers.is_empty() {
        return Vec::new();
    }
    let words = Words::of(clause, &numbers);
    let mut mentions = Vec::new();
    let mut taken = 0;
    for (index, number) in numbers.iter().enumerate() {
        let next = numbers.get(index + 1).map(|next| next.span.start);
        let head = taken.min(number.span.start)..number.span.start;
        let tail = number.span.start..words.end_of_tail(number, &head, next);
        let mut name = words.name(number, &head, &tail);
        if next.is_none() {
            name.alternatives
                .extend(classes_in(&words.aspects, &(tail.end..clause.len())));
        }
        let is_bare = index == 0
            && name.subject.is_none()
            && matches!(name.aspect, None | Some(Aspect::Reach));
        if is_bare {
            name.subject = WORDS.subjects.classes(lead_in).pop();
            name.is_daily |= WORDS.daily.is_in(lead_in);
        }
        if is_bare || (numbers.len() > 1 && name.aspect.is_none()) {
            name.alternatives = OF_FOLLOWERS.to_vec();
        }
        let mention = Mention {
            number: number.clone(),
            name,
        };
        // A number of days or posts leaves its neighbours' words to them.
        if mention.is_of_a_subject() {
            taken = tail.end;
        }
        mentions.push(mention);
    }
    deal_out_states(clause, &mut mentions);
    mentions
}

/// The words that say how posts stand, without those that only describe them.
pub(super) fn states(clause: &str) -> Vec<Term<State>> {
    let attributes: Vec<_> = WORDS.attributes.all(clause).collect();
    let mut states = WORDS.states.find(clause);
    states.retain(|state| {
        attributes
            .iter()
            .all(|attribute| !overlap(attribute, &state.span))
    });
    states
}

/// Each count of posts takes the state before it, or else the one after it.
fn deal_out_states(clause: &str, mentions: &mut [Mention]) {
    let mut states = states(clause).into_iter().peekable();
    let starts: Vec<usize> = mentions
        .iter()
        .map(|mention| mention.number.span.start)
        .collect();
    for (index, Mention { number, name }) in mentions.iter_mut().enumerate() {
        let limit = starts.get(index + 1).copied().unwrap_or(clause.len());
        let is_bare =
            number.unit.is_none() && name.subject.is_none() && !WORDS.asides.is_in(clause);
        let counts_times = clause[number.span.end..].trim_start().starts_with('次');
        let counts_posts = number.unit == Some(Unit::Posts) || (is_bare && !counts_times);
        // The 6 of "4 of 6 posts are verified" is all of them.
        let is_the_whole = ["of ", "of the "]
            .iter()
            .any(|words| clause[..number.span.start].ends_with(words));
        if counts_posts && !is_the_whole {
            name.state = states.next_if(|state| state.span.start < limit);
        }
    }
}

fn classes_in<T: Copy>(terms: &[Term<T>], span: &Range<usize>) -> Vec<T> {
    let inside = terms.iter().filter(|term| span.contains(&term.span.start));
    inside.map(|term| term.class).collect()
}

fn any_in(spans: &[Range<usize>], span: &Range<usize>) -> bool {
    spans.iter().any(|found| span.contains(&found.start))
}

/// The naming words of one clause.
struct Words<'a> {
    clause: &'a str,
    subjects: Vec<Term<Subject>>,
    aspects: Vec<Term<Aspect>>,
    daily: Vec<Range<usize>>,
    per_other: Vec<Range<usize>>,
    corrections: Vec<Range<usize>>,
    /// What may follow a number as part of its name, aspects aside.
    nouns: Vec<Range<usize>>,
    /// The same, with the aspects.
    trailing: Vec<Range<usize>>,
}

impl<'a> Words<'a> {
    fn of(clause: &'a str, numbers: &[Number]) -> Self {
        let all = |terms: &Patterns| terms.all(clause).collect::<Vec<_>>();
        let subjects = WORDS.subjects.find(clause);
        let mut aspects = WORDS.aspects.find(clause);
        // The 天前 of "3 天前" starts inside its number.
        let counts = numbers
            .iter()
            .filter(|number| number.unit != Some(Unit::Days));
        aspects.retain(|aspect| {
            counts
                .clone()
                .all(|number| !number.span.contains(&aspect.span.start))
        });

        // 差不多 holds no 差.
        let bounds = WORDS.bounds_before.find(clause);
        let is_in = |span: &Range<usize>, outer: &Range<usize>| {
            outer.start <= span.start && span.end <= outer.end
        };
        aspects.retain(|aspect| bounds.iter().all(|bound| !is_in(&aspect.span, &bound.span)));

        // 今日增长 and 近 3 日增长 hold no 日增.
        let periods = WORDS.periods.find(clause);
        let times = periods
            .iter()
            .map(|period| &period.span)
            .chain(numbers.iter().map(|number| &number.span));
        let mut daily = all(&WORDS.daily);
        daily.retain(|daily| times.clone().all(|time| !overlap(time, daily)));

        let per_other = all(&WORDS.per_other);
        let mut nouns = [all(&WORDS.fillers), daily.clone(), per_other.clone()].concat();
        nouns.extend(subjects.iter().map(|subject| subject.span.clone()));
        // "To" and "from" look ahead, never back.
        let looks_back = |aspect: &&Term<Aspect>| {
            !matches!(aspect.class, Aspect::Reach | Aspect::From | Aspect::Current)
        };
        let mut trailing = nouns.clone();
        trailing.extend(
            aspects
                .iter()
                .filter(looks_back)
                .map(|aspect| aspect.span.clone()),
        );
        Self {
            clause,
            subjects,
            aspects,
            daily,
            per_other,
            corrections: all(&WORDS.corrections),
            nouns,
            trailing,
        }
    }

    /// Where the words after `number` stop being its own. `next` is where the next number starts.
    fn end_of_tail(&self, number: &Number, head: &Range<usize>, next: Option<usize>) -> usize {
        let own_end = number.span.end;
        let end = end_of_run(&self.trailing, own_end, next.unwrap_or(self.clause.len()));
        let Some(next) = next else {
            return end;
        };
        // Words that run straight into the next number are that one's: "阅读 9545 收藏 307".
        let runs_into_next = self.clause[end..next].chars().count() <= 2;
        let is_chinese = !self.clause[number.span.start..end].is_ascii();
        let has_own_noun = number.unit.is_some_and(|unit| unit != Unit::Percent);
        if has_own_noun && (runs_into_next || is_chinese) {
            return own_end;
        }
        if !runs_into_next {
            return end;
        }
        let has_subject = !classes_in(&self.subjects, head).is_empty();
        let has_aspect = !classes_in(&self.aspects, head).is_empty();
        if has_subject || (has_aspect && is_chinese) {
            own_end
        } else {
            end_of_run(&self.nouns, own_end, next)
        }
    }

    fn name(&self, number: &Number, head: &Range<usize>, tail: &Range<usize>) -> FigureName {
        let both = head.start..tail.end;
        let subject_after = classes_in(&self.subjects, tail).first().copied();
        let is_near = |correction: &Range<usize>| {
            let between = self.clause.get(correction.end..number.span.start);
            between.is_some_and(|between| between.chars().count() <= 5)
        };
        // 较上周 names what it is compared with.
        let is_earlier = |aspect: &Term<Aspect>| {
            aspect.class == Aspect::Previous
                && both.contains(&aspect.span.start)
                && !self.clause[..aspect.span.start].ends_with(['较', '比'])
        };
        let (aspect, alternative) = self.aspect(number, head, tail);
        FigureName {
            subject: subject_after.or(classes_in(&self.subjects, head).pop()),
            aspect,
            alternatives: Vec::from_iter(alternative),
            state: None,
            is_daily: any_in(&self.daily, &both),
            is_per_other: any_in(&self.per_other, &both),
            is_total: classes_in(&self.aspects, &both).contains(&Aspect::Total),
            is_earlier: matches!(aspect, Some(Aspect::Previous | Aspect::From))
                || self.aspects.iter().any(is_earlier),
            is_corrected: number.bound.is_none() && self.corrections.iter().any(is_near),
        }
    }

    /// The aspect that is meant, and another that may be.
    fn aspect(
        &self,
        number: &Number,
        head: &Range<usize>,
        tail: &Range<usize>,
    ) -> (Option<Aspect>, Option<Aspect>) {
        use Aspect::*;
        let rest = self.clause[tail.end..].trim_start();
        if rest.starts_with('→') || rest.starts_with("->") {
            return (Some(From), None);
        }
        let applies = |aspect: &Aspect| *aspect != Elapsed || number.unit == Some(Unit::Days);
        let mut before = classes_in(&self.aspects, head);
        let mut after = classes_in(&self.aspects, tail);
        before.retain(applies);
        after.retain(applies);
        let nearest = after.first().or(before.last()).copied();
        let second = before
            .iter()
            .rev()
            .nth(1)
            .copied()
            .filter(|_| after.is_empty());
        let is_needed = before.contains(&Required) || after.contains(&Required);
        let is_chinese = !self.clause.is_ascii();
        match (nearest, second) {
            (Some(Gain | Reach | Pace | Total | Rate), _) if is_needed => (Some(Required), None),
            // "Gained a total of" and 日增达到 are gains, and "gained to" is none.
            (Some(Total), Some(Gain | Loss | Gap | Ratio))
            | (Some(Reach | Total | Current), Some(Completion)) => (second, None),
            (Some(Reach | Current), Some(Gain | Loss | Gap | Ratio)) if is_chinese => {
                (second, None)
            }
            (Some(Reach | Total | Current), _) => (nearest, second),
            (None | Some(Previous), _) if number.sign.is_some() => (Some(Gain), None),
            _ => (nearest, None),
        }
    }
}
