//! Finds one reply among the others on a page, by the id that its link ends in.

use scraper::ElementRef;

use crate::{
    Contents,
    fragment::reply_prefix,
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

/// The replies whose ids differ only in their serials, such as `post-11` and `post-13`.
struct Family<'a> {
    prefix: &'a str,
}

impl Family<'_> {
    fn serial<'a>(&self, element: ElementRef<'a>) -> Option<&'a str> {
        let named = || element.attr("name").filter(|_| is(element, "a"));
        let mut ids = [element.attr("id"), named()].into_iter().flatten();
        ids.find_map(|id| {
            let serial = id.strip_prefix(self.prefix)?;
            (serial.parse::<u64>().is_ok() || reply_prefix(id) == Some(self.prefix))
                .then_some(serial)
        })
    }

    /// The first reply in `element` that is not reply `serial`.
    fn other_in<'a>(&self, element: ElementRef<'a>, serial: &str) -> Option<ElementRef<'a>> {
        element
            .descendent_elements()
            .find(|&inner| self.serial(inner).is_some_and(|other| other != serial))
    }
}

fn is(element: ElementRef<'_>, tag: &str) -> bool {
    element.value().name() == tag
}

pub(crate) fn find_reply(page: &Page<'_>, id: &str, with_contents: bool) -> Found {
    let Some(prefix) = reply_prefix(id) else {
        return Found::Nothing;
    };
    let (family, serial) = (Family { prefix }, &id[prefix.len()..]);
    let members: Vec<_> = page
        .elements()
        .filter_map(|element| Some((family.serial(element)?, element)))
        .collect();
    if let Some(&(_, anchor)) = members.iter().find(|(found, _)| *found == serial) {
        let reply = read(page, &family, serial, anchor, with_contents);
        return reply.map_or(Found::Nothing, |reply| Found::Reply(Box::new(reply)));
    }
    // Only numbers have an order in which one can be missing.
    let numbers: Result<Vec<u64>, _> = members.iter().map(|(serial, _)| serial.parse()).collect();
    let (Ok(number), Ok(numbers)) = (serial.parse::<u64>(), numbers) else {
        return Found::Nothing;
    };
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
    serial: &str,
    anchor: ElementRef<'_>,
    with_contents: bool,
) -> Option<Reply> {
    // A link, or an empty element, only marks the place: the reply is the element around it.
    let is_marker = is(anchor, "a") || anchor.text().all(|text| text.trim().is_empty());
    let element = if is_marker {
        let around = anchor.parent().and_then(ElementRef::wrap)?;
        let is_first = around.child_elements().next() == Some(anchor);
        (is_first && family.other_in(around, serial).is_none()).then_some(around)?
    } else {
        anchor
    };
    let mut ancestors = element.ancestors().filter_map(ElementRef::wrap);
    if is_hidden(element) || ancestors.any(is_hidden) {
        return None;
    }
    let mut text = page.content(element).into_owned();
    // The answers to a reply may stand inside it, after its own words.
    let answer = family.other_in(element, serial);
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
