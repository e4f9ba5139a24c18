//! Whether the text is whole, or stops at a call to sign in or pay.

use std::ops::Range;

use pubverify_messages::{Message, message};

use super::{
    Skim,
    amount::{LINE, LONG_TEXT, PARAGRAPH, PHRASE, SHORT_TEXT, WHOLE_TEXT},
    outline::{Block, Zone},
    signs::{Sign, Tally},
};
use crate::kit::excerpt;

/// How many blocks after the text a gate may stand.
const NEAR: usize = 12;
/// How many blocks count as the next thing after it.
const NEXT: usize = 3;
/// A call that is shorter is one word, as in a menu.
const SHORTEST_CALL: usize = 12;

pub(super) struct Paywall<'a> {
    pub signs: Tally,
    /// The words at which the text stops, if any call on the reader.
    call: Option<&'a Block>,
}

impl Paywall<'_> {
    /// Why the text seems to be cut short.
    pub fn evidence(&self) -> Message {
        if self.signs.has(Sign::PasswordEndsText) {
            return message!("web-stops-at-password");
        }
        match self.call {
            Some(call) => message!("web-stops-at", words = excerpt(&call.text)),
            None => message!("web-declared-locked"),
        }
    }
}

pub(super) fn find<'a>(skim: &'a Skim<'_>) -> Paywall<'a> {
    let Skim { outline, words, .. } = skim;
    let blocks = &outline.blocks;
    let text = text(skim);
    let after = &blocks[text.end..blocks.len().min(text.end + NEAR)];
    let around_the_end = &blocks[last_lines(skim, &text)..text.end + after.len()];

    let is_plain_call = |block: &&Block| {
        block.zone == Zone::Content && block.letters <= PARAGRAPH && calls(skim, block)
    };
    // Some sites put the whole text into the box that they call a paywall.
    let in_gate_box = blocks[text.clone()].iter().filter(|block| block.marks.gate);
    let is_text_boxed = in_gate_box.map(Block::prose).sum::<usize>() >= 2 * SHORT_TEXT;
    let is_boxed_call = |block: &&Block| {
        block.marks.gate && !is_text_boxed && block.prose() == 0 && calls(skim, block)
    };
    let next = (text.end..)
        .zip(after)
        .take(NEXT)
        .filter(|&(at, block)| block.letters >= SHORTEST_CALL || is_pressing(skim, &text, at))
        .map(|(_, block)| block);
    let is_for_comments = || {
        after
            .iter()
            .take(2 * NEXT)
            .any(|block| words.comment_calls.finds(&block.text))
    };
    // With no text, a byline of several parts may stand between the headline and the field.
    let reach = text.start..=text.end + if text.is_empty() { NEAR } else { NEXT };
    let is_locked = outline.prose(text.clone()) < SHORT_TEXT
        && skim.heading().is_some()
        && (outline.lone_password_fields()).any(|at| reach.contains(&at));
    let ends_at_password =
        is_locked || (outline.has_password_field(text.end..=text.end + NEXT) && !is_for_comments());
    let strongest = [
        (
            Sign::GateWording,
            around_the_end
                .iter()
                .find(|block| is_worded_as_gate(skim, block)),
        ),
        (
            Sign::CallInGateBox,
            around_the_end.iter().find(is_boxed_call),
        ),
        (Sign::CallEndsText, next.into_iter().find(is_plain_call)),
        (Sign::CallNearby, after.iter().find(is_plain_call)),
    ]
    .into_iter()
    .find_map(|(sign, block)| Some((sign, block?)));
    let offer = after.iter().find(|block| offers_the_rest(skim, block));

    let mut signs = Tally::default();
    if let Some((sign, call)) = strongest {
        let is_a_gate = matches!(sign, Sign::GateWording | Sign::CallInGateBox);
        // A login form's own heading or button is no second sign beside its field.
        signs.note(sign, is_a_gate || !ends_at_password);
        let is_text_hidden = blocks[text.clone()]
            .last()
            .is_some_and(|last| last.marks.hidden);
        signs.note(
            Sign::CallIsHidden,
            is_a_gate && call.marks.hidden && !is_text_hidden,
        );
    }
    signs.note(Sign::OffersTheRest, offer.is_some());
    signs.note(Sign::DeclaredLocked, skim.declared.is_locked);
    signs.note(Sign::PasswordEndsText, ends_at_password);
    signs.note(Sign::PasswordLocksPost, is_locked);
    // The cut may leave a last line that is too short to count as text.
    let last = blocks[text.clone()].last().into_iter();
    let stub = after
        .first()
        .filter(|block| block.letters < SHORT_TEXT && !block.is_link());
    signs.note(Sign::BreaksOff, last.chain(stub).any(breaks_off));
    let shown = outline.prose(text);
    signs.note(Sign::LittleIsShown, shown < LONG_TEXT);
    signs.note(Sign::MuchIsShown, shown >= WHOLE_TEXT);
    signs.note(Sign::VeryMuchIsShown, shown >= 2 * WHOLE_TEXT);
    Paywall {
        signs,
        call: strongest.map(|(_, block)| block).or(offer),
    }
}

/// From under the headline to the last paragraph. A gate may be set as a paragraph too, and is none.
fn text(skim: &Skim<'_>) -> Range<usize> {
    let body = &skim.body;
    let start = skim
        .heading()
        .map_or(body.start, |at| body.start.min(at + 1));
    let is_a_gate = |block: &Block| {
        is_worded_as_gate(skim, block)
            || (block.letters <= PARAGRAPH && (links_to_gate(skim, block) || demands(skim, block)))
    };
    let last = body
        .paragraphs
        .iter()
        .rfind(|&&at| !is_a_gate(&skim.outline.blocks[at]));
    start..last.map_or(start, |last| last + 1)
}

/// Where the text's last lines start. A gate's own sales talk may have passed for those.
fn last_lines(skim: &Skim<'_>, text: &Range<usize>) -> usize {
    let mut letters = 0;
    for &at in skim.body.paragraphs.iter().rev() {
        letters += skim.outline.blocks[at].letters;
        if letters >= 2 * SHORT_TEXT {
            return text.end.min(at + 1);
        }
    }
    text.start
}

/// Whether one word after the text is more than a stray "Login": a button, or a link that a line
/// leads up to, in the article. A newsletter's button has a field, or words that say what it is for.
fn is_pressing(skim: &Skim<'_>, text: &Range<usize>, at: usize) -> bool {
    let Skim { outline, words, .. } = skim;
    let block = &outline.blocks[at];
    let lead = &outline.blocks[text.end..at];
    let is_led_up_to = lead
        .last()
        .is_some_and(|line| line.link.is_none() && line.letters >= PHRASE);
    if !block.marks.article || !(block.marks.button || (is_led_up_to && links_to_gate(skim, block)))
    {
        return false;
    }
    let has_field = (outline.text_fields.iter()).any(|field| (text.end..=at).contains(field));
    let has_other_end = |line: &Block| {
        line.letters <= LINE
            && (words.other_calls.finds(&line.text) || words.comment_calls.finds(&line.text))
    };
    let mut around = outline.blocks[text.end.saturating_sub(1)..]
        .iter()
        .take(1 + NEXT);
    !has_field && !around.any(has_other_end)
}

fn demands(skim: &Skim<'_>, block: &Block) -> bool {
    skim.words.gate_demands.finds(&block.text) && calls(skim, block)
}

fn may_address_reader(block: &Block, longest: usize) -> bool {
    block.letters <= longest
        && block.zone != Zone::Comments
        && !block.repeats_head
        && !block.is_teaser()
}

fn is_worded_as_gate(skim: &Skim<'_>, block: &Block) -> bool {
    let offers_for_a_price = || offers_the_rest(skim, block) && calls(skim, block);
    (may_address_reader(block, 2 * LINE) && skim.words.gate.finds(&block.text))
        || (block.letters <= PARAGRAPH && offers_for_a_price())
}

fn offers_the_rest(skim: &Skim<'_>, block: &Block) -> bool {
    may_address_reader(block, LINE) && skim.words.gate_offers.finds(&block.text)
}

/// Whether it asks the reader to sign in or pay: by its words or, in any language, by its link.
fn calls(skim: &Skim<'_>, block: &Block) -> bool {
    let words = skim.words;
    let has_other_end = || match block.marks.gate {
        true => words
            .other_calls
            .finds(&words.sign_up_ways.remove_from(&block.text)),
        false => words.other_calls.finds(&block.text),
    };
    may_address_reader(block, LINE)
        && (words.gate_calls.finds(&block.text) || links_to_gate(skim, block))
        && !words.comment_calls.finds(&block.text)
        && !has_other_end()
}

fn links_to_gate(skim: &Skim<'_>, block: &Block) -> bool {
    let href = (block.link).and_then(|link| skim.page.dom.node(link).attr("href"));
    href.is_some_and(|href| skim.words.gate_paths.finds(href))
}

fn breaks_off(block: &Block) -> bool {
    let text = block.text.trim_end().trim_end_matches([']', ')']);
    text.ends_with('…') || text.ends_with("...")
}
