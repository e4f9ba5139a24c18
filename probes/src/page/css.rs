//! A CSS selector, with what a page or an element must have before it is worth matching.

use std::sync::LazyLock;

use html5ever::LocalName;
use memchr::memmem;
use regex::Regex;
use scraper::{ElementRef, Selector};
use serde::Deserialize;

use super::attributes::{self, Attributes};

static IN_BRACKETS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r#"\[\s*(?:\*?\|)?([-.:\\a-zA-Z0-9_\x{80}-\x{10ffff}]+)(?:[^\]'"]|'[^']*'|"[^"]*")*\]"#,
    )
    .expect("a fixed pattern")
});

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Css {
    selector: Selector,
    /// One for each part between commas.
    needs: Vec<Need>,
}

/// The default asks for nothing.
#[derive(Clone, Debug, Default)]
struct Need {
    /// Classes and ids, anywhere in the page.
    words: Vec<String>,
    /// Of the element itself.
    tag: Option<LocalName>,
    attribute: Option<LocalName>,
}

fn need(part: &str) -> Need {
    let ends_word = |letter: char| letter.is_ascii_whitespace() || ".#[>+~:*".contains(letter);
    let word = |text: &str| text.split(ends_word).next().unwrap_or("").to_owned();
    let last = part
        .trim()
        .rsplit(|letter: char| letter.is_ascii_whitespace() || ">+~".contains(letter))
        .next()
        .unwrap_or("");
    let plain = |name: String| {
        Some(name).filter(|name| !name.is_empty() && !name.contains(char::is_uppercase))
    };
    Need {
        words: part.split(['.', '#']).skip(1).map(word).collect(),
        tag: plain(word(last)).map(LocalName::from),
        attribute: last
            .split('[')
            .nth(1)
            .map(word)
            .and_then(plain)
            .map(LocalName::from),
    }
}

impl TryFrom<String> for Css {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let selector =
            Selector::parse(&text).map_err(|_| format!("`{text}` is not a CSS selector"))?;
        IN_BRACKETS
            .captures_iter(&text)
            .for_each(|found| attributes::want(&found[1].replace('\\', "")));
        let bare = IN_BRACKETS.replace_all(&text, "[${1}");
        // What stands in `:not(…)` need not be there, and an escape hides a name.
        let is_plain = !bare.contains(['(', '\\', '|', '/', '\'', '"']);
        Ok(Self {
            selector,
            needs: if is_plain {
                bare.split(',').map(need).collect()
            } else {
                vec![Need::default()]
            },
        })
    }
}

impl Css {
    /// For a page with these classes and ids. `None` if nothing in it can match.
    pub(super) fn matcher(&self, names: &str) -> Option<Matcher<'_>> {
        let is_there = |word: &String| memmem::find(names.as_bytes(), word.as_bytes()).is_some();
        let needs: Vec<&Need> = self
            .needs
            .iter()
            .filter(|need| need.words.iter().all(is_there))
            .collect();
        (!needs.is_empty()).then_some(Matcher {
            selector: &self.selector,
            needs,
        })
    }
}

pub(super) struct Matcher<'a> {
    selector: &'a Selector,
    needs: Vec<&'a Need>,
}

impl Matcher<'_> {
    /// The element, if it matches. Most are told by their tag, without being looked up.
    pub fn take<'e>(
        &self,
        tag: &LocalName,
        element: impl FnOnce() -> Option<ElementRef<'e>>,
    ) -> Option<ElementRef<'e>> {
        let mut needs = self
            .needs
            .iter()
            .filter(|need| need.tag.as_ref().is_none_or(|wanted| wanted == tag))
            .peekable();
        let element = needs.peek().and_then(|_| element())?;
        let fits = needs.any(|need| {
            need.attribute
                .as_ref()
                .is_none_or(|name| element.value().get(name).is_some())
        });
        (fits && self.selector.matches(&element)).then_some(element)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const PAGE: &str = concat!(
        r#"<div id=top class="a b" data-k="x, .y]">"#,
        "<p class=a lang=en>1<b class=b>2</b></p><p>3</p></div><b data-k>4</b>"
    );
    const COMPOUND: &str = concat!(
        r#"(div|P|p|b|\*)(\.a|\.b|\.no|#top|\[data-k\]|\[DATA-K\*=", \.y\]"\]"#,
        r"|\[ lang \|= en\]|:not\(\.no\)|:first-child){0,2}"
    );

    proptest! {
        #![proptest_config(crate::kit::seeded())]
        #[test]
        fn the_short_cuts_lose_no_match(
            parts in prop::collection::vec((COMPOUND, " |>| ~ |,|, "), 0..3),
            last in COMPOUND,
        ) {
            let text = parts.into_iter().map(|(part, join)| part + &join).collect::<String>() + &last;
            let css = Css::try_from(text).unwrap();
            let ours = crate::page::dom::parse(PAGE).unwrap().html;
            let whole = scraper::Html::parse_document(PAGE);
            let matches = |element: &ElementRef<'_>| {
                let tag = &element.value().name.local;
                css.matcher(PAGE).is_some_and(|matcher| matcher.take(tag, || Some(*element)).is_some())
            };
            let found = ours.root_element().descendent_elements().filter(matches).count();
            prop_assert_eq!(found, whole.select(&css.selector).count());
        }
    }
}
