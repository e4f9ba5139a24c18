//! Parts of a page that a server sends late, for a script to put in their places.
//!
//! React leaves an empty `<template id="B:0">` and a stand-in such as "Loading", and later sends
//! the part in a hidden box with the id `S:0`. A reader sees the part where the template stood.

use foldhash::{HashMap, HashMapExt};

use super::{Dom, Node, NodeId, Tag};

/// Parts may hold the places of further parts, and must not nest a page without end.
const DEEPEST_PLACE: usize = 256;

/// Whether a part may be sent for this element's place.
pub(super) fn is_a_place(element: Node<'_>) -> bool {
    let is_numbered = |id: &str| id.starts_with("B:") || id.starts_with("P:");
    element.tag() == Tag::Template && element.attr("id").is_some_and(is_numbered)
}

pub(super) fn put_in_place(document: &mut Dom<'_>) {
    let (mut places, mut moves) = (HashMap::new(), Vec::new());
    for element in document.root().elements() {
        match element.attr("id").and_then(|id| id.split_once(':')) {
            Some((kind, number)) if is_a_place(element) => {
                places.insert(number, (element.id(), kind == "B"));
            }
            Some(("S", number)) => {
                moves.extend(places.remove(number).map(|place| (element.id(), place)));
            }
            _ => {}
        }
    }
    for (part, (place, has_stand_in)) in moves {
        move_part(document, part, place, has_stand_in);
    }
}

fn move_part(
    document: &mut Dom<'_>,
    part: NodeId,
    place: NodeId,
    has_stand_in: bool,
) -> Option<()> {
    let template = document.node(place);
    let around = template.ancestors().take(DEEPEST_PLACE);
    let outermost = around.take_while(|node| node.id() != part).last()?;
    if outermost != document.root() {
        return None;
    }
    // A comment marks the end of the stand-in.
    let stand_in: Vec<NodeId> = (template.next_siblings())
        .take_while(|node| has_stand_in && node.tag() != Tag::Comment)
        .map(Node::id)
        .collect();
    document.move_children(part, template.parent()?.id(), Some(place));
    for node in stand_in {
        document.detach(node);
    }
    Some(())
}
