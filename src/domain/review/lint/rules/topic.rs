//! What a word such as 上升 is said of: a subject that was typed, or a figure that was cited.

use crate::domain::review::{
    facts::{Facts, FigureFact},
    lint::{
        sentence::{Clause, Sentence},
        vocabulary::{Subject, Term, Trend, WORDS},
    },
};

#[derive(Clone, Copy)]
pub(super) enum Topic<'a> {
    Typed(Subject),
    Cited(&'a FigureFact<'a>),
}

/// What is said to have gone this way: the word's own subject, as in 掉粉, or the one that leads up to it.
pub(super) fn of<'a>(
    sentence: &Sentence<'a>,
    clause: &Clause<'a>,
    trend: &Term<Trend>,
    facts: &'a Facts<'a>,
) -> Option<Topic<'a>> {
    if trend.class == Trend::None {
        return None;
    }
    let start = trend.span.start;
    let subjects = WORDS.subjects.find(clause.text);
    if let Some(own) = subjects
        .iter()
        .find(|subject| trend.span.contains(&subject.span.start))
    {
        return Some(Topic::Typed(own.class));
    }
    if sentence.subjects.is_empty()
        && sentence.context.cited.is_none()
        && is_of_the_results(sentence, clause, trend)
        && facts.has_traffic()
    {
        return Some(Topic::Typed(Subject::Reads));
    }
    if let Some(lead) = subjects.iter().rfind(|subject| subject.span.end <= start) {
        let between = &clause.text[lead.span.end..start];
        // "粉丝从 1427 降到 1474" has a number in between.
        if WORDS.links.make_up(between) || between.starts_with(['从', '由']) {
            return Some(Topic::Typed(lead.class));
        }
    }
    let cited = clause.cited.iter().rfind(|cited| cited.span.end <= start);
    if !WORDS
        .links
        .make_up(&clause.text[cited.map_or(0, |cited| cited.span.end)..start])
    {
        return None;
    }
    // A goal is set for followers alone, so growth with no subject is theirs.
    let word = &clause.text[trend.span.clone()];
    let is_growth = matches!(trend.class, Trend::QuickerOrSlower | Trend::Flat)
        && (word.contains('增') || word.contains("growth"));
    cited
        .map(|cited| Topic::Cited(cited.class))
        .or_else(|| earlier(sentence, clause, facts))
        .or(is_growth.then_some(Topic::Typed(Subject::Followers)))
}

/// "本周数据大幅上涨" says nothing more, and is heard as growth of reads.
fn is_of_the_results(sentence: &Sentence<'_>, clause: &Clause<'_>, trend: &Term<Trend>) -> bool {
    let text = clause.text;
    let leads = |end: usize| {
        text.get(end..trend.span.start)
            .is_some_and(|between| WORDS.links.make_up(between))
    };
    let rest = text[trend.span.end..].trim_end_matches(|letter: char| !letter.is_alphanumeric());
    sentence
        .clauses
        .iter()
        .all(|clause| clause.cited.is_empty())
        && WORDS.results.all(text).any(|word| leads(word.end))
        && WORDS.links.make_up(rest)
}

/// A citation stays the topic until another subject is named. A typed one lasts only over words that link.
fn earlier<'a>(
    sentence: &Sentence<'a>,
    clause: &Clause<'a>,
    facts: &'a Facts<'a>,
) -> Option<Topic<'a>> {
    let mut is_linked = true;
    for before in sentence.before(clause) {
        let typed = WORDS.subjects.find(before.text).pop();
        let is_last = |cited: &&Term<&FigureFact<'_>>| {
            typed
                .as_ref()
                .is_none_or(|typed| typed.span.start < cited.span.start)
        };
        if let Some(cited) = before.cited.last().filter(is_last) {
            return Some(Topic::Cited(cited.class));
        }
        if let Some(typed) = typed {
            return is_linked.then_some(Topic::Typed(typed.class));
        }
        is_linked &= WORDS.links.make_up(before.text);
    }
    facts
        .figure(sentence.context.cited.as_ref()?)
        .map(Topic::Cited)
}
