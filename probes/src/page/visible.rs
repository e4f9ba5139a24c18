//! The text that a reader sees in an element.

use super::{
    Edge, Node, Tag,
    dom::tag::{INLINE, UNDRAWN},
};

/// Whether an element's content is never drawn as text.
#[inline]
pub(crate) fn is_undrawn(element: Node<'_>) -> bool {
    // A shadow root is drawn with no script.
    let is_shadow_root =
        || element.tag() == Tag::Template && element.attr("shadowrootmode").is_some();
    element.tag().is(UNDRAWN) && !is_shadow_root()
}

/// Whether the markup itself hides an element. For style sheets, see [`styles`](super::styles).
pub(crate) fn is_hidden(element: Node<'_>) -> bool {
    // Pages hide their whole body until scripts have run, and React streams content in hidden `S:n` boxes.
    (element.attr("hidden").is_some() || element.attr("style").is_some_and(hides))
        && !matches!(element.tag(), Tag::Html | Tag::Body)
        && !element.attr("id").is_some_and(|id| id.starts_with("S:"))
}

/// Whether a `style` attribute has `display: none`.
fn hides(style: &str) -> bool {
    let style = style.as_bytes();
    memchr::memchr_iter(b':', style).any(|colon| {
        let property = style[..colon].trim_ascii_end().last_chunk::<7>();
        let value = style[colon + 1..].trim_ascii_start().first_chunk::<4>();
        value.is_some_and(|value| value.eq_ignore_ascii_case(b"none"))
            && property.is_some_and(|property| property.eq_ignore_ascii_case(b"display"))
    })
}

pub(crate) fn is_unseen(element: Node<'_>) -> bool {
    is_undrawn(element) || is_hidden(element)
}

pub(crate) fn breaks_line(tag: Tag) -> bool {
    tag.is_element() && !tag.is(INLINE)
}

/// `root` and the elements that are drawn in it, in their order.
pub(crate) fn elements_in(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let nodes = root.descendants(|element| !is_unseen(element));
    nodes.filter(move |&node| node.is_element() && (node == root || !is_unseen(node)))
}

/// The text in `root`, a line a block.
pub(crate) fn text_of(root: Node<'_>) -> String {
    let mut text = String::new();
    root.walk(is_unseen, |edge| match edge {
        Edge::Open(node) | Edge::Close(node) if breaks_line(node.tag()) => {
            if !text.ends_with('\n') {
                text.push('\n');
            }
        }
        Edge::Open(node) => text += node.text().unwrap_or(""),
        Edge::Close(_) => {}
    });
    text.trim().to_owned()
}
