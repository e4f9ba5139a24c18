//! A passage's sentences and clauses, and whether each states, wishes, doubts or denies.

use std::ops::Range;

use super::{
    naming::{self, Mention},
    numbers,
    passage::{Passage, PlaceName, PostReference},
    period::{self, When},
    vocabulary::{Aspect, Subject, Term, WORDS, overlap},
};
use crate::domain::{review::facts::FigureFact, words};

pub(super) struct Sentence<'a> {
    pub text: &'a str,
    pub clauses: Vec<Clause<'a>>,
    /// What its heading, and the sentences before it on its line, have set.
    pub context: PassageContext,
    pub subjects: Vec<Subject>,
    pub aspects: Vec<Aspect>,
    pub speaks_of_days: bool,
    shown: &'a str,
}

/// Every span in it counts from the clause's start.
pub(super) struct Clause<'a> {
    pub text: &'a str,
    /// With its dates and ordinals.
    pub plain: &'a str,
    pub mentions: Vec<Mention>,
    pub posts: Vec<Term<PostReference>>,
    pub places: Vec<Term<PlaceName>>,
    pub cited: Vec<Term<&'a FigureFact<'a>>>,
    /// Whether it says that something is not known.
    pub is_denial: bool,
    /// Its place in the sentence, from 0.
    pub index: usize,
    shown: &'a str,
    opens_as: Mood,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mood {
    Statement,
    Wish,
    /// It follows a wish, in the same sentence or under a heading such as 建议.
    AfterWish,
}

fn split(text: &str, cuts: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    let mut edges: Vec<usize> = cuts.chain([0, text.len()]).collect();
    edges.sort_unstable();
    let parts = edges.windows(2).map(|pair| pair[0]..pair[1]);
    parts.filter(|part| !part.is_empty()).collect()
}

/// The ends of these marks, except between two digits.
fn punctuation(text: &str, marks: &[char]) -> impl Iterator<Item = usize> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let is_in_number = move |at: usize, mark: &str| {
        [".", ","].contains(&mark)
            && text[..at].ends_with(is_digit)
            && text[at + 1..].starts_with(is_digit)
    };
    text.match_indices(marks)
        .filter(move |(at, mark)| !is_in_number(*at, mark))
        .map(|(at, mark)| at + mark.len())
}

pub(super) fn spans(text: &str) -> Vec<Range<usize>> {
    split(text, punctuation(text, &['。', '.', '!', '?', ';']))
}

pub(super) fn quote(shown: &str) -> String {
    let is_edge = |letter: char| letter.is_whitespace() || "，,。.;、".contains(letter);
    words::shortened(shown.trim_matches(is_edge), 80)
}

/// The terms that start in `span`, counted from its start. They are in order.
fn within<T: Clone>(terms: &[Term<T>], span: &Range<usize>) -> Vec<Term<T>> {
    let first = terms.partition_point(|term| term.span.start < span.start);
    let inside = terms[first..]
        .iter()
        .take_while(|term| term.span.start < span.end);
    let shifted = |term: &Term<T>| Term {
        span: term.span.start - span.start..term.span.end.min(span.end) - span.start,
        class: term.class.clone(),
    };
    inside.map(shifted).collect()
}

impl<'a> Sentence<'a> {
    pub fn read(passage: &'a Passage<'a>, span: Range<usize>, context: PassageContext) -> Self {
        let text = &passage.text[span.clone()];
        let joints = WORDS.joints.all(text).map(|joint| joint.start);
        let cuts = punctuation(text, &['，', ',', '、', ')', '—', '·']).chain(joints);
        let workings: Vec<_> = WORDS.workings.all(text).collect();
        let mut clauses: Vec<Clause<'_>> = Vec::new();
        for part in split(text, cuts) {
            let before = clauses.last();
            let opens_as = before.map_or(context.mood, Clause::closes_as);
            let lead_in = before
                .filter(|before| before.mentions.is_empty())
                .map_or("", |before| before.text);
            let whole = span.start + part.start..span.start + part.end;
            let plain = &passage.plain[whole.clone()];
            let clause = &text[part.clone()];
            let mut mentions = naming::mentions(clause, numbers::find(clause), lead_in);
            for mention in &mut mentions {
                let start = part.start + mention.number.span.start;
                if workings.iter().any(|working| working.contains(&start)) {
                    mention.name = naming::FigureName::of_working();
                }
            }
            clauses.push(Clause {
                text: clause,
                plain,
                mentions,
                posts: within(&passage.posts, &whole),
                places: within(&passage.places, &whole),
                cited: within(&passage.cited, &whole),
                is_denial: WORDS.denials.is_in(clause),
                index: clauses.len(),
                shown: &passage.shown[whole],
                opens_as,
            });
        }
        let mut sentence = Self {
            text,
            clauses,
            context,
            subjects: WORDS.subjects.classes(text),
            aspects: WORDS.aspects.classes(text),
            speaks_of_days: WORDS.daily.is_in(text),
            shown: &passage.shown[span],
        };
        if WORDS.in_order.is_in(text) {
            sentence.deal_out_subjects();
        }
        sentence
    }

    /// "阅读和收藏分别为 9545 和 307".
    fn deal_out_subjects(&mut self) {
        let mentions = self
            .clauses
            .iter_mut()
            .flat_map(|clause| &mut clause.mentions);
        let mentions: Vec<_> = mentions
            .filter(|mention| mention.is_of_a_subject())
            .collect();
        let subjects = self.subjects.iter().copied().cycle();
        let is_clear = self.subjects.len() == 1 || self.subjects.len() == mentions.len();
        for (mention, subject) in mentions.into_iter().zip(subjects) {
            mention.name = naming::FigureName::of_working();
            mention.name.subject = is_clear.then_some(subject);
        }
    }

    pub fn speaks_of(&self, aspects: &[Aspect]) -> bool {
        self.aspects.iter().any(|aspect| aspects.contains(aspect))
    }

    pub fn is_question(&self) -> bool {
        self.text.ends_with('?')
    }

    pub fn quote_from(&self, start: usize) -> String {
        quote(&self.shown[self.shown.floor_char_boundary(start)..])
    }

    /// The clauses before this one, the nearest first.
    pub fn before(&self, clause: &Clause<'_>) -> impl Iterator<Item = &Clause<'a>> + Clone {
        self.clauses[..clause.index].iter().rev()
    }
}

impl Clause<'_> {
    pub fn quote(&self) -> String {
        quote(self.shown)
    }

    pub fn mood_at(&self, at: usize) -> Mood {
        let proposed = WORDS
            .proposals
            .first(self.text)
            .filter(|&start| start <= at);
        let grounded = WORDS.grounds.first(self.text).filter(|&start| start <= at);
        match (proposed, grounded) {
            (None, None) => self.opens_as,
            _ if proposed > grounded => Mood::Wish,
            _ => Mood::Statement,
        }
    }

    /// A wish weakens after its own clause.
    fn closes_as(&self) -> Mood {
        match self.mood_at(self.text.len()) {
            Mood::Wish => Mood::AfterWish,
            mood => mood,
        }
    }

    /// Whether the words at `at` are put forward as true.
    pub fn asserts(&self, at: usize) -> bool {
        !self.doubts(at) && self.mood_at(at) == Mood::Statement
    }

    /// Whether they are given as the ground of a wish before them, as in "申请加预算，流量大涨".
    pub fn grounds_a_wish(&self, at: usize) -> bool {
        !self.doubts(at) && self.mood_at(at) == Mood::AfterWish && !WORDS.aims.is_in(self.text)
    }

    fn doubts(&self, at: usize) -> bool {
        self.is_denial || WORDS.hedges.all(self.text).any(|hedge| hedge.end <= at)
    }

    pub fn negates(&self, at: usize) -> bool {
        let idioms: Vec<_> = WORDS.not_negations.all(self.text).collect();
        let mut negations = WORDS
            .negations
            .all(self.text)
            .filter(|negation| negation.end <= at);
        negations.any(|negation| idioms.iter().all(|idiom| !overlap(idiom, &negation)))
    }
}

/// What a heading, or an earlier sentence, sets for the words after it.
#[derive(Clone, Debug)]
pub(super) struct PassageContext {
    pub mood: Mood,
    /// The path of the figure that was cited last on the line, unless another subject has been named since.
    pub cited: Option<String>,
    pub places: Vec<PlaceName>,
    pub when: Option<When>,
    pub speaks_of_posts: bool,
    pub speaks_of_imports: bool,
}

impl PassageContext {
    pub fn new(mood: Mood) -> Self {
        Self {
            mood,
            cited: None,
            places: Vec::new(),
            when: None,
            speaks_of_posts: false,
            speaks_of_imports: false,
        }
    }

    /// For the words of this passage.
    pub fn within(&self, passage: &Passage<'_>) -> Self {
        let names_a_post = passage
            .posts
            .iter()
            .any(|post| post.class != PostReference::Whole);
        Self {
            speaks_of_posts: self.speaks_of_posts
                || names_a_post
                || WORDS.of_posts.is_in(&passage.plain),
            speaks_of_imports: self.speaks_of_imports || WORDS.imported.is_in(&passage.text),
            ..self.clone()
        }
    }

    /// For the lines below this heading.
    pub fn under(&self, heading: &Passage<'_>) -> Self {
        let mut context = self.within(heading);
        context.take_places(&heading.places);
        context.when = period::named_in(&heading.plain)
            .pop()
            .map(|term| term.class)
            .or(self.when);
        if WORDS.proposals.is_in(&heading.text) && context.mood == Mood::Statement {
            context.mood = Mood::AfterWish;
        }
        context
    }

    /// For the sentences that follow this one on its line.
    pub fn after(sentence: Sentence<'_>) -> Self {
        let mut context = sentence.context;
        for clause in sentence
            .clauses
            .iter()
            .filter(|clause| sets_the_topic(clause))
        {
            context.take_places(&clause.places);
        }
        for clause in &sentence.clauses {
            if !clause.cited.is_empty() || !WORDS.subjects.find(clause.text).is_empty() {
                context.cited = clause.cited.last().map(|cited| cited.class.path.clone());
            }
        }
        context
    }

    fn take_places(&mut self, places: &[Term<PlaceName>]) {
        if !places.is_empty() {
            self.places = classes(places.iter());
        }
    }
}

pub(super) fn classes<'a, T: Clone + 'a>(terms: impl Iterator<Item = &'a Term<T>>) -> Vec<T> {
    terms.map(|term| term.class.clone()).collect()
}

pub(super) fn sets_the_topic(clause: &Clause<'_>) -> bool {
    clause.asserts(clause.text.len()) && !WORDS.asides.is_in(clause.text)
}
