//! Finds one reply among the others on a page, by the id that its link ends in.

use crate::{
    Contents,
    fragment::reply_prefix,
    page::{
        Node, Page, Tag,
        styles::Styles,
        visible::{elements_in, is_unseen},
    },
    terms::Link,
    web::Vocabulary,
};

pub(crate) enum ThreadMatch {
    Reply(Box<ThreadReply>),
    /// The replies before and after it are there, in order.
    Gap,
    /// It may be on another page, or be drawn by scripts.
    Nothing,
}

pub(crate) struct ThreadReply {
    pub text: String,
    pub contents: Contents,
    pub holds_main_heading: bool,
    /// Whether it is one paragraph or heading under an id such as `p3`, which texts give their own too.
    pub may_be_a_paragraph: bool,
    /// Whether it says that it awaits a moderator, and so is shown to its writer alone.
    pub is_held: bool,
    pub page_title: Option<String>,
}

/// The replies whose ids differ only in their serials, such as `post-11` and `post-13`.
struct Family<'a> {
    prefix: &'a str,
}

impl Family<'_> {
    fn serial<'a>(&self, element: Node<'a>) -> Option<&'a str> {
        let named = || element.attr("name").filter(|_| element.tag() == Tag::A);
        let mut ids = [element.attr("id"), named()].into_iter().flatten();
        ids.find_map(|id| {
            let serial = id.strip_prefix(self.prefix)?;
            (serial.parse::<u64>().is_ok() || reply_prefix(id) == Some(self.prefix))
                .then_some(serial)
        })
    }

    /// The first reply in `element` that is not reply `serial`.
    fn other_in<'a>(&self, element: Node<'a>, serial: &str) -> Option<Node<'a>> {
        element
            .elements()
            .find(|&inner| self.serial(inner).is_some_and(|other| other != serial))
    }
}

/// The id of the element for the reply that a parameter such as `comment_id=12` names.
fn id_by_parameter<'a>(page: &'a Page<'_>, parameter: &str) -> Option<&'a str> {
    let (_, serial) = parameter.split_once('=')?;
    // The article's own element may be `post-12` too.
    let mut ids = page.elements().filter_map(|element| element.attr("id"));
    ids.find(|id| {
        let prefix = id.strip_suffix(serial);
        prefix.is_some_and(|prefix| !prefix.starts_with("post") && reply_prefix(id) == Some(prefix))
    })
}

pub(crate) fn find_reply(
    page: &Page<'_>,
    id: &str,
    words: &Vocabulary,
    with_contents: bool,
) -> ThreadMatch {
    let id = id_by_parameter(page, id).unwrap_or(id);
    let Some(prefix) = reply_prefix(id) else {
        return ThreadMatch::Nothing;
    };
    let (family, serial) = (Family { prefix }, &id[prefix.len()..]);
    let members: Vec<_> = page
        .elements()
        .filter_map(|element| Some((family.serial(element)?, element)))
        .collect();
    if let Some(&(_, anchor)) = members.iter().find(|(found, _)| *found == serial) {
        let reply = read(page, &family, serial, anchor, words, with_contents);
        return reply.map_or(ThreadMatch::Nothing, |reply| {
            ThreadMatch::Reply(Box::new(reply))
        });
    }
    // Only numbers have an order in which one can be missing.
    let numbers: Result<Vec<u64>, _> = members.iter().map(|(serial, _)| serial.parse()).collect();
    let (Ok(number), Ok(numbers)) = (serial.parse::<u64>(), numbers) else {
        return ThreadMatch::Nothing;
    };
    let is_in_order = numbers.is_sorted() || numbers.iter().rev().is_sorted();
    let has_earlier = numbers.iter().any(|&other| other < number);
    let has_later = numbers.iter().any(|&other| other > number);
    if is_in_order && has_earlier && has_later {
        ThreadMatch::Gap
    } else {
        ThreadMatch::Nothing
    }
}

fn read(
    page: &Page<'_>,
    family: &Family<'_>,
    serial: &str,
    anchor: Node<'_>,
    words: &Vocabulary,
    with_contents: bool,
) -> Option<ThreadReply> {
    // A link, or an empty element, only marks the place: the reply is the element around it.
    let is_marker = anchor.tag() == Tag::A || anchor.texts().all(|text| text.trim().is_empty());
    let element = if is_marker {
        let around = anchor.parent()?;
        let is_first = around.children().find(Node::is_element) == Some(anchor);
        (is_first && family.other_in(around, serial).is_none()).then_some(around)?
    } else {
        anchor
    };
    if is_unseen(element) || element.ancestors().any(is_unseen) {
        return None;
    }
    let mut text = page.content(element).into_owned();
    // The answers to a reply may stand inside it, after its own words.
    let answer = family.other_in(element, serial);
    if let Some(answer) = answer {
        let answer = page.content(answer);
        text.truncate(text.rfind(&*answer).unwrap_or(text.len()));
    }
    let own = || elements_in(element).take_while(|&inner| Some(inner) != answer);
    let classes = own().filter_map(|inner| inner.attr("class"));
    let is_held = (classes.chain([text.as_str()])).any(|text| words.held_replies.finds(text));
    let mut contents = Contents::default();
    if with_contents {
        let styles = Styles::of(page);
        let link = |inner: Node<'_>| {
            let link = Link::of(inner, &page.base)?;
            let mut boxes = [inner]
                .into_iter()
                .chain(inner.ancestors())
                .take_while(|&at| at != element);
            Some(Link {
                is_hidden: boxes.any(|at| styles.hide(at)),
                ..link
            })
        };
        contents.links = own().filter_map(link).collect();
        contents.text.clone_from(&text);
        contents.shows_links = true;
        contents.read_page(page);
    }
    let title = page.tagged(Tag::Title).next();
    (!text.trim().is_empty()).then(|| ThreadReply {
        text,
        contents,
        holds_main_heading: element.elements().any(|inner| inner.tag() == Tag::H1),
        may_be_a_paragraph: (1..=2).contains(&family.prefix.len())
            && matches!(
                element.tag(),
                Tag::P | Tag::H2 | Tag::H3 | Tag::H4 | Tag::H5 | Tag::H6
            ),
        is_held,
        page_title: title.map(|title| title.texts().collect()),
    })
}
