//! Of which post, which account and which time the words at some point of a sentence speak.

use super::{
    meaning::Meaning,
    naming::Mention,
    passage::{PlaceName, PostReference},
    period::{When, named_in},
    sentence::{Clause, Sentence, classes, sets_the_topic},
    vocabulary::{Aspect, Period, Subject, Term, Unit},
};
use crate::domain::review::facts::{AccountFact, Facts, FigureFact, Provenance};

/// How near the words that set something stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    Clause,
    Sentence,
    Context,
}

#[derive(Clone, Debug)]
pub(super) struct ClaimScope {
    pub post: Option<(PostReference, Reach)>,
    pub places: Vec<PlaceName>,
    places_reach: Reach,
    pub when: Option<(When, Reach)>,
    speaks_of_posts: bool,
    speaks_of_imports: bool,
}

impl ClaimScope {
    pub fn at(sentence: &Sentence<'_>, clause: &Clause<'_>, at: usize) -> Self {
        let context = &sentence.context;
        let (places, places_reach) = places_at(sentence, clause, at);
        Self {
            post: post_at(sentence, clause, at),
            places,
            places_reach,
            when: period_at(sentence, clause, at)
                .or(context.when.map(|when| (when, Reach::Context))),
            speaks_of_posts: context.speaks_of_posts,
            speaks_of_imports: context.speaks_of_imports,
        }
    }

    /// As [`ClaimScope::at`], but in "甲和乙分别是 1 和 2", each number is of the name in its own place.
    pub fn of(sentence: &Sentence<'_>, clause: &Clause<'_>, mention: &Mention) -> Self {
        let start = (clause.index, mention.number.span.start);
        let mut scope = Self::at(sentence, clause, start.1);
        let mut starts = Vec::new();
        for clause in &sentence.clauses {
            let mentions = clause
                .mentions
                .iter()
                .filter(|mention| mention.is_of_a_subject());
            starts.extend(mentions.map(|mention| (clause.index, mention.number.span.start)));
        }
        if let Some(post) = in_turn(sentence, &starts, start, |clause| &clause.posts) {
            scope.post = Some((post, Reach::Clause));
        }
        if let Some(place) = in_turn(sentence, &starts, start, |clause| &clause.places) {
            scope.places = vec![place];
        }
        scope
    }

    pub fn with_place(&self, place: &PlaceName) -> Self {
        Self {
            places: vec![place.clone()],
            places_reach: Reach::Clause,
            ..self.clone()
        }
    }

    /// Whether the figure is of the platforms, accounts or agent that are spoken of.
    pub fn has_place_of(&self, figure: &FigureFact<'_>, facts: &Facts<'_>) -> bool {
        if figure.basis == Provenance::Unconfirmed && !self.speaks_of_imports {
            return false;
        }
        if let Some(agent) = figure.holder.agent {
            return self.places.iter().any(|place| place.is_agent(agent));
        }
        let own = facts.accounts_of(figure);
        let is_total = figure.holder.account.is_none() || facts.accounts.len() == 1;
        if self.places.is_empty() {
            return is_total || figure.holder.post.is_some();
        }
        if self.places.contains(&PlaceName::Everywhere) {
            return facts.accounts.len() > 1 && (is_total || figure.holder.post.is_some());
        }
        let is_among = |place: &PlaceName, accounts: &[&AccountFact<'_>]| {
            accounts.iter().any(|account| place.holds(account))
        };
        let all: Vec<&AccountFact<'_>> = facts.accounts.iter().collect();
        let is_covered = self.places.iter().any(|place| is_among(place, &all));
        if self.places_reach == Reach::Context
            && is_covered
            && (is_total || figure.holder.post.is_some())
        {
            return true;
        }
        let are_all_named = own
            .iter()
            .all(|account| self.places.iter().any(|place| place.holds(account)));
        let is_nothing_more = self.places.iter().all(|place| is_among(place, &own));
        are_all_named && (is_nothing_more || self.places_reach == Reach::Context)
    }

    /// Whether the figure is of the post that is spoken of, or of no post if none is.
    pub fn has_post_of(
        &self,
        meaning: &Meaning<'_>,
        mention: &Mention,
        clause: &Clause<'_>,
    ) -> bool {
        let own = meaning.figure.holder.post;
        let is_of_posts = meaning
            .subject
            .is_some_and(|subject| subject != Subject::Followers);
        if !is_of_posts || meaning.unit == Some(Unit::Posts) {
            return true;
        }
        let is_total = mention.name.is_total;
        match (&self.post, own) {
            (None | Some((PostReference::Each, _)), None)
            | (Some((PostReference::Whole, _)), None) => true,
            (None, Some(_)) => self.speaks_of_posts && !is_total,
            (Some((name, _)), Some(post)) => name.names(post),
            // "文章 a 阅读 6000，总阅读 9545" turns back to the account.
            (Some((_, reach)), None) => {
                is_total && (*reach != Reach::Clause || clause.mentions.len() > 1)
            }
        }
    }
}

/// The name whose turn the number at `own` is, if a row of names leads a row of as many numbers.
fn in_turn<'a, T: Clone + PartialEq + 'a>(
    sentence: &'a Sentence<'a>,
    starts: &[(usize, usize)],
    own: (usize, usize),
    terms: impl Fn(&'a Clause<'a>) -> &'a Vec<Term<T>>,
) -> Option<T> {
    let first = *starts.first()?;
    let mut names = Vec::new();
    for clause in &sentence.clauses {
        let leading = terms(clause)
            .iter()
            .filter(|term| (clause.index, term.span.start) < first);
        names.extend(classes(leading));
    }
    names.dedup();
    let turn = starts.iter().position(|start| *start == own)?;
    (names.len() > 1 && names.len() == starts.len()).then(|| names.swap_remove(turn))
}

fn post_at(
    sentence: &Sentence<'_>,
    clause: &Clause<'_>,
    at: usize,
) -> Option<(PostReference, Reach)> {
    if let Some(post) = clause.posts.iter().rfind(|post| post.span.start <= at) {
        return Some((post.class.clone(), Reach::Clause));
    }
    // After a clause with two names, either may be meant.
    match &sentence
        .before(clause)
        .find(|before| !before.posts.is_empty())?
        .posts[..]
    {
        [post] => Some((post.class.clone(), Reach::Sentence)),
        _ => None,
    }
}

fn places_at(sentence: &Sentence<'_>, clause: &Clause<'_>, at: usize) -> (Vec<PlaceName>, Reach) {
    let counts = clause
        .mentions
        .iter()
        .filter(|mention| mention.is_of_a_subject());
    let since = counts
        .map(|mention| mention.number.span.end)
        .filter(|&end| end <= at)
        .max();
    let before = || clause.places.iter().filter(|place| place.span.start <= at);
    let nearest = [
        classes(before().filter(|place| Some(place.span.start) >= since)),
        classes(before().next_back().into_iter()),
        classes(clause.places.first().into_iter()),
    ];
    if let Some(places) = nearest.into_iter().find(|places| !places.is_empty()) {
        return (places, Reach::Clause);
    }
    let topic = sentence
        .before(clause)
        .find(|before| !before.places.is_empty() && sets_the_topic(before));
    match topic {
        // In "知乎 500，CSDN 300，合计 800", the sum is of no one of them.
        Some(topic)
            if !clause
                .posts
                .iter()
                .any(|post| post.class == PostReference::Whole) =>
        {
            (classes(topic.places.iter()), Reach::Sentence)
        }
        Some(topic) => (classes(topic.places.iter()), Reach::Context),
        None => (sentence.context.places.clone(), Reach::Context),
    }
}

/// The periods of a clause in order, its counts of days gone by among them.
fn of_clause(clause: &Clause<'_>) -> Vec<Term<When>> {
    let mut periods = named_in(clause.plain);
    for mention in &clause.mentions {
        if mention.number.unit == Some(Unit::Days) && mention.name.aspect != Some(Aspect::Gap) {
            periods.push(Term {
                span: mention.number.span.clone(),
                class: When::Days(mention.number.value),
            });
        }
    }
    periods.sort_by_key(|period| period.span.start);
    periods
}

fn period_at(sentence: &Sentence<'_>, clause: &Clause<'_>, at: usize) -> Option<(When, Reach)> {
    let own = of_clause(clause);
    if let Some(period) = own
        .iter()
        .rfind(|period| period.span.start <= at)
        .or(own.first())
    {
        return Some((period.class, Reach::Clause));
    }
    let stated = sentence
        .before(clause)
        .filter(|before| before.asserts(before.text.len()));
    let earlier = stated.filter_map(|before| of_clause(before).pop()).next()?;
    match earlier.class {
        // That count of days is checked in its own clause.
        When::Days(_) => Some((When::Named(Period::Window), Reach::Sentence)),
        when => Some((when, Reach::Sentence)),
    }
}
