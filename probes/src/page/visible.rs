//! The text that a reader sees in an element.

use std::sync::LazyLock;

use ego_tree::{NodeRef, iter::Edge};
use html5ever::local_name;
use regex::Regex;
use scraper::{ElementRef, Node, node::Element};

use super::attributes::Attributes;

/// Whether an element's content is never drawn as text.
pub(crate) fn is_undrawn(element: &Element) -> bool {
    matches!(
        &*element.name.local,
        "head"
            | "title"
            | "script"
            | "style"
            | "template"
            | "noscript"
            | "svg"
            | "iframe"
            | "noembed"
            | "noframes"
            | "select"
            | "textarea"
    )
}

/// Whether the markup itself hides an element. Style sheets are not read.
pub(crate) fn is_hidden(element: &Element) -> bool {
    // Pages hide their whole body until scripts have run, and React streams content in hidden `S:n` boxes.
    if matches!(&*element.name.local, "html" | "body")
        || element
            .get(&local_name!("id"))
            .is_some_and(|id| id.starts_with("S:"))
    {
        return false;
    }
    element.get(&local_name!("hidden")).is_some()
        || element.get(&local_name!("style")).is_some_and(hides)
}

fn hides(style: &str) -> bool {
    static NOT_DISPLAYED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("(?i-u)display *: *none").expect("a fixed pattern"));
    NOT_DISPLAYED.is_match(style)
}

pub(crate) fn breaks_line(element: &Element) -> bool {
    !matches!(
        &*element.name.local,
        "a" | "abbr"
            | "b"
            | "big"
            | "cite"
            | "code"
            | "del"
            | "em"
            | "font"
            | "i"
            | "img"
            | "ins"
            | "kbd"
            | "mark"
            | "q"
            | "s"
            | "small"
            | "span"
            | "strong"
            | "sub"
            | "sup"
            | "time"
            | "tt"
            | "u"
            | "var"
            | "wbr"
    )
}

/// The opening and closing of every node under `root`, without the subtrees that `skip` names.
pub(crate) fn walk<'a>(
    root: NodeRef<'a, Node>,
    skip: impl Fn(&Element) -> bool,
) -> impl Iterator<Item = Edge<'a, Node>> {
    let mut skipping = None;
    root.traverse().filter(move |edge| match (skipping, edge) {
        (Some(id), Edge::Close(node)) if node.id() == id => {
            skipping = None;
            false
        }
        (Some(_), _) => false,
        (None, Edge::Open(node))
            if *node != root && node.value().as_element().is_some_and(&skip) =>
        {
            skipping = Some(node.id());
            false
        }
        (None, _) => true,
    })
}

/// The elements that are drawn in `root`, in their order.
pub(crate) fn elements_in(root: ElementRef<'_>) -> impl Iterator<Item = ElementRef<'_>> {
    let edges = walk(*root, |element| is_undrawn(element) || is_hidden(element));
    edges.filter_map(|edge| match edge {
        Edge::Open(node) => ElementRef::wrap(node),
        Edge::Close(_) => None,
    })
}

/// The text in `root`, a line a block.
pub(crate) fn text_of(root: ElementRef<'_>) -> String {
    let mut text = String::new();
    for edge in walk(*root, |element| is_undrawn(element) || is_hidden(element)) {
        match edge {
            Edge::Open(node) | Edge::Close(node)
                if node.value().as_element().is_some_and(breaks_line) =>
            {
                if !text.ends_with('\n') {
                    text.push('\n');
                }
            }
            Edge::Open(node) => text += node.value().as_text().map_or("", |words| words),
            Edge::Close(_) => {}
        }
    }
    text.trim().to_owned()
}
