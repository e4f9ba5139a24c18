//! What a page says in the post's place: not found, removed, under review, try again.

use super::{
    Vocabulary,
    amount::LINE,
    declared::Declared,
    outline::{Block, Outline},
};
use crate::{State, kit::title::stands_in};

/// More than any error page words.
const MOST_NOTICES: usize = 20;

pub(super) struct Notice {
    pub state: State,
    pub text: String,
    /// "Page not found" as the heading outranks any amount of text; "Fixing page not found errors" does not.
    pub is_the_heading: bool,
}

/// The given title may be about an error, so it is no notice.
pub(super) fn find(
    outline: &Outline,
    declared: &Declared,
    words: &Vocabulary,
    title: Option<&str>,
) -> Option<Notice> {
    let worded_title = title.filter(|title| words.notice(title).is_some());
    let is_no_title = |text: &&str| !worded_title.is_some_and(|title| stands_in(title, text));
    let lines = || {
        outline
            .blocks
            .iter()
            .filter(|block: &&Block| block.is_own() && !block.is_link() && block.letters <= LINE)
    };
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
    let notices: Vec<(State, &str)> = texts
        .filter_map(|text| Some((words.notice(text)?, text)))
        .take(MOST_NOTICES)
        .collect();
    // A page that lists several possible causes has named none.
    let worded = |state: State| notices.iter().find(|(seen, _)| *seen == state);
    let &(state, text) = worded(State::Unknown)
        .or(worded(State::NotFound))
        .or(notices.first())?;
    Some(Notice {
        state,
        text: text.to_owned(),
        is_the_heading: headings
            .into_iter()
            .any(|heading| words.is_only_a_notice(heading)),
    })
}
