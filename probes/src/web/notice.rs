//! What a page says in the post's place: not found, removed, under review, try again.

use super::{
    Vocabulary,
    amount::{LINE, PARAGRAPH, SHORT_TEXT},
    declared::Declared,
    outline::{Block, Outline},
};
use crate::{
    State,
    kit::{text::holds, title::stands_in},
    read::Sought,
};

/// More than any error page words.
const MOST_NOTICES: usize = 20;

pub(super) struct Notice {
    pub state: State,
    pub text: String,
    /// Whether it says nothing else, and says it in words.
    pub is_plain: bool,
    /// "Page not found" as the heading outranks any amount of text, and so does a retraction that
    /// fills the text's box. "Fixing page not found errors" does not.
    pub outranks_text: bool,
}

pub(super) fn find(
    outline: &Outline,
    declared: &Declared,
    words: &Vocabulary,
    Sought {
        title, text: given, ..
    }: Sought<'_>,
) -> Option<Notice> {
    let prose = outline.prose(outline.all());
    // The given title may be about an error, and the post that has it may be number 404.
    let worded_title = title.filter(|title| words.notice(title).is_some());
    let is_no_title = |text: &&str| {
        let title = worded_title.or(title.filter(|_| words.is_a_notice_by_number(text)));
        !title.is_some_and(|title| stands_in(title, text))
    };
    // The owner's own words are no notice.
    let state_in = |text: &str| {
        let state = words.notice(text);
        state.filter(|_| !given.is_some_and(|given| holds(given, text)))
    };
    // Beside a text or under its title, 404 counts its readers or opens a sentence.
    let is_a_count = |block: &Block| {
        let has_title = |title| declared.names().any(|name| stands_in(title, name));
        block.level.is_none()
            && words.is_a_notice_by_number(&block.text)
            && (prose >= PARAGRAPH || title.is_some_and(has_title))
    };
    let own = || {
        let blocks = outline.blocks.iter();
        blocks.filter(|block: &&Block| block.is_own() && !block.is_link())
    };
    let lines = || own().filter(|block| block.letters <= LINE && !is_a_count(block));
    let main_headings = lines()
        .filter(|block| block.level == Some(1))
        .take(2)
        .map(|block| block.text.as_str());
    let headings = declared
        .title
        .as_deref()
        .into_iter()
        .chain(main_headings)
        .filter(is_no_title);

    let texts = headings
        .clone()
        .chain(lines().map(|block| block.text.as_str()).filter(is_no_title));
    let mut notices: Vec<(State, &str)> = texts
        .filter_map(|text| Some((state_in(text)?, text)))
        .take(MOST_NOTICES)
        .collect();
    // A retraction gives its reasons, and may be longer than a line.
    let is_stub = prose < SHORT_TEXT || outline.has_only_text_boxes_under(SHORT_TEXT);
    let retraction = is_stub.then(|| {
        let mut text = own().filter(|block| prose < SHORT_TEXT || block.marks.body);
        text.find(|block| {
            is_no_title(&block.text.as_str()) && state_in(&block.text) == Some(State::Removed)
        })
    });
    let retraction = retraction.flatten();
    notices.extend(retraction.map(|block| (State::Removed, block.text.as_str())));

    // A page that lists several possible causes has named none.
    let worded = |state: State| notices.iter().find(|(seen, _)| *seen == state);
    let &(state, text) = worded(State::Unknown)
        .or(worded(State::NotFound))
        .or(notices.first())?;
    let is_plain = |&(_, text): &(State, &str)| {
        words.is_only_a_notice(text) && !words.is_a_notice_by_number(text)
    };
    let is_the_heading = (headings.into_iter()).any(|heading| words.is_only_a_notice(heading));
    Some(Notice {
        state,
        text: text.to_owned(),
        is_plain: notices.iter().any(is_plain),
        outranks_text: is_the_heading || retraction.is_some(),
    })
}
