//! Whether a post holds all of a given text, in order.
//!
//! Only letters and digits are compared, a line at a time, so that captions and adverts between
//! paragraphs, and the way that a site draws links, emoji and Markdown, make no difference.

use std::sync::LazyLock;

use pubverify_messages::{Message, message};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::{excerpt, typeset::as_typed};
use crate::{Answer, Obstacle, page::markup_text};

/// Links, which sites shorten, and emoji codes such as `[困]` and `:smile:`, which they draw.
static REDRAWN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:https?://|www\.)[!-~]+|\[[\p{Han}A-Za-z]{1,6}\]|:[a-z][a-z0-9_]{1,30}:")
        .expect("a fixed pattern")
});

static MAIL_ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[A-Za-z0-9._+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+").expect("a fixed pattern")
});

/// What sites show in place of a mail address, to keep it from spammers.
static MASK: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r"\[email.protected\]|protected from spambots|[\[({](?:at|AT)[\])}]|[*…]@|@[*…]|\.\.\.@";
    Regex::new(pattern).expect("a fixed pattern")
});

static FRONT_MATTER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"\A(?:---|\+\+\+)\s*\n\s*[\w-]+\s*[:=](?s:.*?)\n(?:---|\+\+\+|\.\.\.)[ \t\r]*(?:\n|\z)",
    )
    .expect("a fixed pattern")
});

/// Compares `expected`, as plain text or as Markdown, with the text of a post.
pub(crate) fn compare(expected: &str, post: &str) -> Answer {
    let held = essence(post);
    let expected = FRONT_MATTER.replace(expected.trim_start_matches('\u{feff}').trim_start(), "");
    let masks = is_masked(&expected, post);
    let first_missing = |text: &str| match masks {
        true => first_missing(&MAIL_ADDRESS.replace_all(text, "\n"), &held),
        false => first_missing(text, &held),
    };
    let as_plain_text = first_missing(&expected);
    if matches!(as_plain_text, TextMatch::Whole) {
        return Answer::Pass(message!("compare-whole"));
    }
    match (first_missing(&rendered(&expected)), as_plain_text) {
        (TextMatch::Whole, _) => Answer::Pass(message!("compare-whole-markdown")),
        (TextMatch::Missing(fault), _) | (_, TextMatch::Missing(fault)) => Answer::Fail(fault),
        _ if !expected.trim().is_empty() && post.contains(expected.trim()) => {
            Answer::Pass(message!("compare-verbatim"))
        }
        _ => Answer::Unknown(Obstacle::new(message!("compare-no-words"))),
    }
}

/// Whether `text` holds all of `words`, in order.
pub(crate) fn holds(text: &str, words: &str) -> bool {
    matches!(compare(words, text), Answer::Pass(_))
}

/// Whether `words` hold a mail address, and `post` masks such addresses.
pub(crate) fn is_masked(words: &str, post: &str) -> bool {
    words.contains('@') && MAIL_ADDRESS.is_match(words) && MASK.is_match(post)
}

/// Whether `text` begins with these words, however they are punctuated.
pub(crate) fn opens_with(text: &str, words: &str) -> bool {
    let words = essence(words);
    !words.is_empty() && find_from(&essence(text), &words, 0) == Some(words.len())
}

/// Whether `text` holds a link, which [`compare`] passes over.
pub(crate) fn holds_link(text: &str) -> bool {
    let is_link = |piece: regex::Match<'_>| !piece.as_str().starts_with(['[', ':']);
    REDRAWN.find_iter(text).any(is_link)
}

enum TextMatch {
    Whole,
    Missing(Message),
    NothingToCompare,
}

fn first_missing(expected: &str, held: &str) -> TextMatch {
    let mut reached = None;
    for piece in expected.lines().flat_map(|line| REDRAWN.split(line)) {
        let wanted = essence(piece);
        if wanted.is_empty() {
            continue;
        }
        let Some(end) = find_from(held, &wanted, reached.unwrap_or(0)) else {
            let words = excerpt(piece);
            return TextMatch::Missing(match reached {
                Some(_) => message!("compare-cut-short", words),
                None => message!("compare-missing", words),
            });
        };
        reached = Some(end);
    }
    if reached.is_some() {
        TextMatch::Whole
    } else {
        TextMatch::NothingToCompare
    }
}

/// Where the next `wanted` ends. A number must be whole: "10" is not in "100".
fn find_from(held: &str, wanted: &str, from: usize) -> Option<usize> {
    let digit = |letter: char| letter.is_ascii_digit();
    held[from..]
        .match_indices(wanted)
        .map(|(start, _)| (from + start, from + start + wanted.len()))
        .find_map(|(start, end)| {
            let cuts_number = (wanted.starts_with(digit) && held[..start].ends_with(digit))
                || (wanted.ends_with(digit) && held[end..].starts_with(digit));
            (!cuts_number).then_some(end)
        })
}

/// Letters and digits alone, with a dot where anything stood between digits: "1.5" is not "15".
fn essence(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    let mut gap = false;
    for letter in as_typed(text).nfkc().flat_map(char::to_lowercase) {
        if letter.is_alphanumeric() {
            if gap && letter.is_ascii_digit() && kept.ends_with(|last: char| last.is_ascii_digit())
            {
                kept.push('.');
            }
            kept.push(letter);
        }
        gap = !letter.is_alphanumeric();
    }
    kept
}

/// The words that a reader sees once Markdown has become a page.
fn rendered(markdown: &str) -> String {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_GFM;
    let mut text = String::new();
    let mut html = String::new();
    let mut in_image = 0usize;
    let mut in_ruby_text = false;
    for event in Parser::new_ext(markdown, options) {
        match event {
            Event::Start(Tag::Image { .. }) => in_image += 1,
            Event::End(TagEnd::Image) => in_image = in_image.saturating_sub(1),
            Event::Text(words) | Event::Code(words) if in_image == 0 && !in_ruby_text => {
                text += &words
            }
            Event::InlineHtml(tag) => {
                in_ruby_text = tag.starts_with("<rt") || tag.starts_with("<rp");
                text.push('\n');
            }
            Event::Html(markup) => html += &markup,
            Event::End(TagEnd::HtmlBlock) => {
                text += &markup_text(&html).unwrap_or_else(|_| html.clone());
                text.push('\n');
                html.clear();
            }
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. })
            | Event::End(TagEnd::Emphasis | TagEnd::Strong) => {}
            _ => text.push('\n'),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holds(expected: &str, post: &str) -> bool {
        super::holds(post, expected)
    }

    #[test]
    fn a_phrase_or_the_whole_text_passes() {
        assert!(holds("第二段", "第一段。\n第二段！"));
        assert!(holds("第一段\r\n第二段", "第一段。\n（广告）\n第二段！"));
    }

    #[test]
    fn shortened_links_and_drawn_emoji_are_no_difference() {
        assert!(holds(
            "见 https://example.com/a/long/path 好困[困]😀 明天见",
            "见 网页链接 好困 明天见"
        ));
    }

    #[test]
    fn markdown_with_front_matter_matches_its_page() {
        let source = "---\ntitle: x\ntags: [a]\n---\n# Head\n\n1. **one** [two](./t.md)\n\n\
                      ![alt](a.png)\n\n```rust\nlet a = 1;\n```\n<center>end</center>\n";
        assert!(holds(source, "Head\none two\nlet a = 1;\nend"));
        assert!(!holds(source, "Head\none two\nlet a = 1;"));
    }

    #[test]
    fn a_missing_ending_another_order_or_another_number_fails() {
        assert_eq!(
            compare("开头\n结尾", "开头"),
            Answer::Fail(message!("compare-cut-short", words = "结尾"))
        );
        assert!(!holds("two\none", "one\ntwo"));
        assert!(!holds("price 10", "price 100"));
        assert!(!holds("涨了15倍", "涨了1.5倍"));
    }

    #[test]
    fn typeset_signs_and_ruby_are_no_difference() {
        assert!(holds("Acme(tm) decks are 3x4 m", "Acme™ decks are 3×4 m"));
        assert!(holds("读<ruby>饕<rt>tāo</rt></ruby>餮纹", "读饕餮纹"));
        assert!(!holds("3x4 m", "3×5 m"));
    }

    #[test]
    fn a_mail_address_is_left_out_only_where_the_site_masks_it() {
        let text = "Write to pr@acme.example today";
        assert!(holds(text, "Write to [email\u{a0}protected] today"));
        assert!(holds(text, "Write to pr [at] acme [dot] example today"));
        assert!(!holds(text, "Write to pr@rival.example today"));
    }

    #[test]
    fn a_text_with_no_words_does_not_pass_by_default() {
        assert!(matches!(
            compare("https://example.com/x 😀", "anything"),
            Answer::Unknown(_)
        ));
    }
}
