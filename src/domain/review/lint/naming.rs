//! Works out what a clause calls each of its numbers, and which figures may go by that name.

use std::ops::Range;

use super::{
    figures::Figure,
    numbers::Stated,
    vocabulary::{Aspect, Subject, Unit, WORDS},
};

/// The name under which a number is stated. Each part that is known narrows it.
#[derive(Clone, Debug, Default)]
pub(super) struct Name {
    pub subject: Option<Subject>,
    pub aspect: Option<Aspect>,
    pub is_daily: bool,
    /// Per week or per post, which no figure is.
    pub is_per_other: bool,
    /// Aspects from further off, which may be meant instead.
    others: Vec<Aspect>,
    /// "15.7, not 47".
    pub is_denied: bool,
}

/// What the rest of the sentence says.
pub(super) struct Setting {
    pub subjects: Vec<Subject>,
    pub speaks_of_days: bool,
    pub speaks_of_need: bool,
    pub post: Option<usize>,
}

impl Setting {
    pub fn of(sentence: &str) -> Self {
        Self {
            subjects: WORDS
                .subjects
                .find(sentence)
                .into_iter()
                .map(|(_, subject)| subject)
                .collect(),
            speaks_of_days: WORDS.daily.is_in(sentence),
            speaks_of_need: WORDS
                .aspects
                .find(sentence)
                .iter()
                .any(|(_, aspect)| matches!(aspect, Aspect::Required | Aspect::Target)),
            post: None,
        }
    }
}

fn within<T: Copy>(terms: &[(Range<usize>, T)], span: &Range<usize>) -> Vec<T> {
    terms
        .iter()
        .filter(|(term, _)| span.contains(&term.start))
        .map(|(_, class)| *class)
        .collect()
}

/// Where the run of `terms` that follows `start` ends.
fn run_of(terms: &[Range<usize>], start: usize, limit: usize) -> usize {
    let step = |&at: &usize| {
        terms
            .iter()
            .filter(|term| term.contains(&at) && term.end <= limit)
            .map(|term| term.end)
            .max()
    };
    std::iter::successors(Some(start), step)
        .last()
        .unwrap_or(start)
}

/// A name for each number. `lead_in` is the clause before, if that had no number of its own.
pub(super) fn names(clause: &str, numbers: &[Stated], lead_in: &str) -> Vec<Name> {
    let (subjects, mut aspects) = (WORDS.subjects.find(clause), WORDS.aspects.find(clause));
    aspects.retain(|(span, _)| {
        numbers
            .iter()
            .all(|number| !number.span.contains(&span.start) || number.unit == Some(Unit::Days))
    });
    let marks = |terms: &super::vocabulary::Terms| {
        terms.all(clause).map(|span| (span, ())).collect::<Vec<_>>()
    };
    let (daily, per_other, negations) = (
        marks(&WORDS.daily),
        marks(&WORDS.per_other_period),
        marks(&WORDS.negations),
    );
    let fillers: Vec<Range<usize>> = WORDS.fillers.all(clause).collect();
    // "To" and "from" look ahead, never back.
    let trailing = aspects
        .iter()
        .filter(|(_, aspect)| !matches!(aspect, Aspect::Reach | Aspect::From | Aspect::Current))
        .map(|(span, _)| span);
    let nouns: Vec<Range<usize>> = subjects
        .iter()
        .map(|(span, _)| span)
        .chain(daily.iter().chain(&per_other).map(|(span, ())| span))
        .chain(&fillers)
        .cloned()
        .collect();
    let all_terms: Vec<Range<usize>> = nouns.iter().chain(trailing).cloned().collect();

    let mut taken = 0;
    let name = |(at, number): (usize, &Stated)| {
        let next = numbers.get(at + 1).map(|next| next.span.start);
        let (head, limit) = (taken..number.span.start, next.unwrap_or(clause.len()));
        let mut tail = number.span.start..run_of(&all_terms, number.span.end, limit);
        // Words that run straight into the next number are that one's: "阅读 9545 收藏 307".
        let leads_to_next = next.is_some_and(|next| clause[tail.end..next].chars().count() <= 2);
        if next.is_some()
            && number.unit.is_some_and(|unit| unit != Unit::Percent)
            && (leads_to_next || !clause[tail.clone()].is_ascii())
        {
            tail.end = number.span.end;
        } else if leads_to_next {
            let is_named = !within(&subjects, &head).is_empty()
                || (!within(&aspects, &head).is_empty() && !clause[tail.clone()].is_ascii());
            tail.end = if is_named {
                number.span.end
            } else {
                run_of(&nouns, number.span.end, limit)
            };
        }
        // A number of days or posts leaves its neighbours' words to them.
        if !matches!(number.unit, Some(Unit::Days | Unit::Posts)) {
            taken = tail.end;
        }
        let both = head.start..tail.end;
        let (before, after) = (within(&aspects, &head), within(&aspects, &tail));
        let strong = |aspect: &&Aspect| {
            !matches!(aspect, Aspect::Elapsed) || number.unit == Some(Unit::Days)
        };
        let mut aspect = after
            .iter()
            .find(strong)
            .or(before.iter().rfind(strong))
            .copied();
        let is_daily = !within(&daily, &both).is_empty();
        let is_needed = before
            .iter()
            .chain(&after)
            .any(|aspect| *aspect == Aspect::Required);
        let mut others = if next.is_none() {
            within(&aspects, &(tail.end..limit))
        } else {
            Vec::new()
        };
        match aspect {
            Some(Aspect::Gain | Aspect::Reach | Aspect::Pace | Aspect::Total | Aspect::Rate)
                if is_needed =>
            {
                aspect = Some(Aspect::Required)
            }
            // "Gained a total of" and "日增达到" are gains.
            Some(Aspect::Reach | Aspect::Total | Aspect::Current)
                if before.len() > 1 && after.is_empty() =>
            {
                match before[before.len() - 2] {
                    earlier @ (Aspect::Gain
                    | Aspect::Loss
                    | Aspect::Completion
                    | Aspect::Gap
                    | Aspect::Ratio)
                        if aspect == Some(Aspect::Total)
                            || earlier == Aspect::Completion
                            || !clause.is_ascii() =>
                    {
                        aspect = Some(earlier)
                    }
                    earlier => others.push(earlier),
                }
            }
            None if number.sign.is_some() => aspect = Some(Aspect::Gain),
            _ => {}
        }
        let subject = within(&subjects, &tail)
            .first()
            .or(within(&subjects, &head).last())
            .copied();
        let is_bare = at == 0 && subject.is_none() && matches!(aspect, None | Some(Aspect::Reach));
        Name {
            subject: subject.or(WORDS
                .subjects
                .find(lead_in)
                .pop()
                .filter(|_| is_bare)
                .map(|(_, subject)| subject)),
            is_daily: is_daily || (is_bare && WORDS.daily.is_in(lead_in)),
            is_per_other: !within(&per_other, &both).is_empty(),
            others: if is_bare || numbers.len() > 1 && aspect.is_none() {
                Aspect::OF_FOLLOWERS.to_vec()
            } else {
                others
            },
            is_denied: negations.iter().any(|(span, ())| {
                clause
                    .get(span.end..number.span.start)
                    .is_some_and(|between| between.chars().count() <= 5)
            }),
            aspect,
        }
    };
    numbers.iter().enumerate().map(name).collect()
}

impl Aspect {
    const OF_FOLLOWERS: [Self; 4] = [Self::Previous, Self::Target, Self::Gain, Self::Gap];
}

impl Name {
    pub fn is_empty(&self) -> bool {
        self.subject.is_none()
            && !self.is_daily
            && !matches!(
                self.aspect,
                Some(Aspect::Target | Aspect::Gain | Aspect::Completion | Aspect::Ratio)
            )
    }

    /// Whether `number`, under this name, can mean `figure`.
    pub fn fits(&self, number: &Stated, figure: &Figure, setting: &Setting) -> bool {
        let accepts = |aspect: &Aspect| figure.aspects.contains(aspect);
        match (number.unit, figure.unit) {
            (Some(Unit::Days), Some(Unit::Days)) => {
                return self
                    .aspect
                    .filter(|aspect| matches!(aspect, Aspect::Elapsed | Aspect::Gap))
                    .as_ref()
                    .is_none_or(accepts);
            }
            (Some(Unit::Posts), Some(Unit::Posts)) => {
                return self
                    .aspect
                    .filter(|aspect| {
                        matches!(aspect, Aspect::Verified | Aspect::Pending | Aspect::Failed)
                    })
                    .as_ref()
                    .is_none_or(accepts);
            }
            (Some(Unit::Minutes), Some(Unit::Minutes)) => return true,
            (Some(Unit::Ratio), Some(Unit::Ratio)) => {
                return self
                    .subject
                    .is_none_or(|subject| subject == Subject::Followers);
            }
            (Some(Unit::Percent), Some(Unit::Ratio))
                if matches!(
                    self.aspect,
                    Some(Aspect::Pace | Aspect::Ratio | Aspect::Required)
                ) =>
            {
                return true;
            }
            (Some(stated), unit) if Some(stated) != unit => return false,
            // With no sign of its unit, a rate or a ratio must be called one.
            (None, Some(Unit::Percent | Unit::Ratio))
                if (self.aspect.is_some() || self.subject.is_some())
                    && !matches!(
                        self.aspect,
                        Some(Aspect::Rate | Aspect::Completion | Aspect::Ratio | Aspect::Pace)
                    ) =>
            {
                return false;
            }
            (None, Some(Unit::Days | Unit::Posts | Unit::Minutes)) => {
                return self.subject.is_none()
                    && !self.is_daily
                    && self.aspect.as_ref().is_none_or(|aspect| {
                        accepts(aspect) || figure.unit == Some(Unit::Minutes)
                    });
            }
            _ => {}
        }
        // "3.22% of reads" is the favourite rate where the sentence speaks of favourites.
        let is_its_base = number.unit == Some(Unit::Percent)
            && self.subject == Some(Subject::Reads)
            && figure
                .subject
                .is_some_and(|subject| setting.subjects.contains(&subject));
        let is_other_post = setting.post.is_some()
            && self
                .subject
                .is_some_and(|subject| subject != Subject::Followers)
            && figure.post != setting.post
            && (self.aspect != Some(Aspect::Total) || figure.post.is_some());
        if (self.subject.is_some() && self.subject != figure.subject && !is_its_base)
            || is_other_post
            || self.is_per_other
            || (self.is_daily && !figure.is_daily)
        {
            return false;
        }
        let is_required = figure.is_daily && accepts(&Aspect::Required);
        match self.aspect {
            Some(Aspect::Total) if figure.post.is_some() && figure.post == setting.post => true,
            Some(Aspect::Gain | Aspect::Loss)
                if figure.is_daily && !self.is_daily && !setting.speaks_of_days =>
            {
                false
            }
            None | Some(Aspect::Gain | Aspect::Reach | Aspect::Pace) if self.is_daily => {
                !is_required
                    || (setting.speaks_of_need
                        && self
                            .others
                            .iter()
                            .any(|aspect| matches!(aspect, Aspect::Required | Aspect::Target)))
            }
            Some(Aspect::Verified | Aspect::Pending | Aspect::Failed) => true,
            Some(aspect) => {
                accepts(&aspect)
                    || self.others.iter().any(|other| {
                        !figure.is_daily
                            && matches!(other, Aspect::Target | Aspect::Gap | Aspect::Previous)
                            && aspect != Aspect::Current
                            && accepts(other)
                    })
            }
            // "1,800 followers", with nothing more, says how many there are now.
            None => {
                self.subject != Some(Subject::Followers)
                    || accepts(&Aspect::Current) && !figure.is_daily
                    || self.others.iter().any(accepts)
            }
        }
    }
}
