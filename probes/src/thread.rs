//! Finds one reply among the others on a page, by the id that its link ends in.

use scraper::ElementRef;

use crate::{
    Contents,
    page::{Page, visible::elements_in},
    terms::Link,
};

pub(crate) enum Found {
    Reply(Box<Reply>),
    /// The replies before and after it are there, in order.
    Gap,
    /// It may be on another page, or be drawn by scripts.
    Nothing,
}

pub(crate) struct Reply {
    pub text: String,
    pub contents: Contents,
    pub holds_main_heading: bool,
    pub page_title: Option<String>,
}

/// The replies whose ids differ only in their numbers, such as `post-11` and `post-13`.
struct Family<'a> {
    prefix: &'a str,
}

impl Family<'_> {
    fn number(&self, element: ElementRef<'_>) -> Option<u64> {
        let named = || element.attr("name").filter(|_| is(element, "a"));
        [element.attr("id"), named()]
            .into_iter()
            .flatten()
            .find_map(|id| id.strip_prefix(self.prefix)?.parse().ok())
    }

    /// The first reply in `element` that is not reply `number`.
    fn other_in<'a>(&self, element: ElementRef<'a>, number: u64) -> Option<ElementRef<'a>> {
        element
            .descendent_elements()
            .find(|&inner| self.number(inner).is_some_and(|other| other != number))
    }
}

fn is(element: ElementRef<'_>, tag: &str) -> bool {
    element.value().name() == tag
}

pub(crate) fn find_reply(page: &Page<'_>, id: &str, with_contents: bool) -> Found {
    let prefix = id.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let Ok(number) = id[prefix.len()..].parse() else {
        return Found::Nothing;
    };
    let family = Family { prefix };
    let members: Vec<_> = page
        .elements()
        .filter_map(|element| Some((family.number(element)?, element)))
        .collect();
    if let Some(&(_, anchor)) = members.iter().find(|(found, _)| *found == number) {
        let reply = read(page, &family, number, anchor, with_contents);
        return reply.map_or(Found::Nothing, |reply| Found::Reply(Box::new(reply)));
    }
    let numbers: Vec<u64> = members.iter().map(|(number, _)| *number).collect();
    let is_in_order = numbers.is_sorted() || numbers.iter().rev().is_sorted();
    let has_earlier = numbers.iter().any(|&other| other < number);
    let has_later = numbers.iter().any(|&other| other > number);
    if is_in_order && has_earlier && has_later {
        Found::Gap
    } else {
        Found::Nothing
    }
}

fn read(
    page: &Page<'_>,
    family: &Family<'_>,
    number: u64,
    anchor: ElementRef<'_>,
    with_contents: bool,
) -> Option<Reply> {
    // A link, or an empty element, only marks the place: the reply is the element around it.
    let is_marker = is(anchor, "a") || anchor.text().all(|text| text.trim().is_empty());
    let element = if is_marker {
        let around = anchor.parent().and_then(ElementRef::wrap)?;
        let is_first = around.child_elements().next() == Some(anchor);
        (is_first && family.other_in(around, number).is_none()).then_some(around)?
    } else {
        anchor
    };
    let mut ancestors = element.ancestors().filter_map(ElementRef::wrap);
    if is_hidden(element) || ancestors.any(is_hidden) {
        return None;
    }
    let mut text = page.content(element).into_owned();
    // The answers to a reply may stand inside it, after its own words.
    let answer = family.other_in(element, number);
    if let Some(answer) = answer {
        let answer = page.content(answer);
        text.truncate(text.rfind(&*answer).unwrap_or(text.len()));
    }
    let mut contents = Contents::default();
    if with_contents {
        let own = elements_in(element).take_while(|&inner| Some(inner) != answer);
        contents.links = own
            .filter_map(|inner| Link::of(inner, &page.response.url))
            .collect();
        contents.text.clone_from(&text);
        contents.shows_links = true;
        contents.read_page(page);
    }
    let title = page.elements().find(|&element| is(element, "title"));
    (!text.trim().is_empty()).then(|| Reply {
        text,
        contents,
        holds_main_heading: element.descendent_elements().any(|inner| is(inner, "h1")),
        page_title: title.map(|title| title.text().collect()),
    })
}

fn is_hidden(element: ElementRef<'_>) -> bool {
    let element = element.value();
    crate::page::visible::is_hidden(element) || crate::page::visible::is_undrawn(element)
}
