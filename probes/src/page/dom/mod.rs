//! A page's tree: one array of nodes, whose texts and attributes are ranges of the source.
//!
//! A general parser copies a page a character at a time and allocates each node, which was half of
//! a check's cost. Here [`parse`] cuts the source into tags and texts, and [`build`] nests them by
//! the HTML standard's rules, so misnested markup is repaired as a browser does it. Character
//! references are resolved when a text is first read. Property tests hold the tree to html5ever's.

mod build;
mod formatting;
mod node;
mod parse;
mod scan;
pub(crate) mod tag;
#[cfg(test)]
mod tests;

use std::{
    borrow::Cow,
    cell::OnceCell,
    num::NonZeroU32,
    ops::{Index, IndexMut, Range},
};

pub(crate) use self::node::Edge;
pub use self::{node::Node, tag::Tag};

/// A parsed HTML document. It always has an `html` element, with a `head` and a `body`.
pub struct Dom<'a> {
    source: Cow<'a, str>,
    slots: Vec<Slot>,
    attributes: Vec<Attribute>,
    escaped: Vec<Escaped>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NodeId(NonZeroU32);

const ROOT: NodeId = NodeId(NonZeroU32::MIN);

/// A range of the source, or of the attributes.
#[derive(Clone, Copy, Default)]
struct SourceRange {
    start: u32,
    end: u32,
}

/// Where a text or an attribute's value is kept.
#[derive(Clone, Copy)]
enum Chars {
    Plain(SourceRange),
    /// An index of [`Dom::escaped`].
    Escaped(u32),
}

/// A part of the source with a character reference, a carriage return or a null in it.
struct Escaped {
    span: SourceRange,
    context: TextMode,
    read: OnceCell<String>,
}

/// Where characters stand, which decides how they are read.
#[derive(Clone, Copy, PartialEq)]
enum TextMode {
    Flowing,
    /// In a `title` or a `textarea`.
    Boxed,
    Value,
    /// With no character references.
    Raw,
}

#[derive(Clone, Copy)]
struct Attribute {
    name: SourceRange,
    value: Chars,
}

/// What is stored of a node.
#[derive(Clone, Copy)]
struct Slot {
    tag: Tag,
    /// A text's characters, or an element's name as it was written.
    chars: Chars,
    attributes: SourceRange,
    /// The [`name_bit`] of each attribute, so that most that are absent need no search.
    name_bits: u32,
    links: Links,
}

#[derive(Clone, Copy, Default)]
struct Links {
    parent: Option<NodeId>,
    previous: Option<NodeId>,
    next: Option<NodeId>,
    first: Option<NodeId>,
    last: Option<NodeId>,
}

/// The same in any letter case.
#[inline]
fn name_bit(name: &[u8]) -> u32 {
    let first = name.first().map_or(0, |&first| usize::from(first));
    1 << ((first + 7 * name.len()) % 32)
}

impl SourceRange {
    /// The parser takes no source that is too long for this.
    fn of(range: Range<usize>) -> Self {
        Self {
            start: range.start as u32,
            end: range.end as u32,
        }
    }

    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Slot {
    fn new(tag: Tag, chars: Chars) -> Self {
        Self {
            tag,
            chars,
            attributes: SourceRange::default(),
            name_bits: 0,
            links: Links::default(),
        }
    }

    fn bare(tag: Tag) -> Self {
        Self::new(tag, Chars::Plain(SourceRange::default()))
    }
}

impl Index<NodeId> for Vec<Slot> {
    type Output = Slot;

    fn index(&self, id: NodeId) -> &Slot {
        &self[id.0.get() as usize - 1]
    }
}

impl IndexMut<NodeId> for Vec<Slot> {
    fn index_mut(&mut self, id: NodeId) -> &mut Slot {
        &mut self[id.0.get() as usize - 1]
    }
}

impl Dom<'_> {
    /// The `html` element.
    pub fn root(&self) -> Node<'_> {
        self.node(ROOT)
    }

    /// How many nodes it has.
    pub(crate) fn size(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn source(&self) -> &str {
        &self.source
    }

    #[inline]
    fn read(&self, chars: Chars) -> &str {
        match chars {
            Chars::Plain(span) => &self.source[span.range()],
            Chars::Escaped(at) => {
                let escaped = &self.escaped[at as usize];
                let text = || &self.source[escaped.span.range()];
                (escaped.read).get_or_init(|| unescape(text(), escaped.context))
            }
        }
    }

    /// Always inlined, since the bit of a constant name is then a constant.
    #[inline(always)]
    fn attribute(&self, slot: &Slot, name: &str) -> Option<&str> {
        match slot.name_bits & name_bit(name.as_bytes()) {
            0 => None,
            _ => self.find_attribute(slot, name),
        }
    }

    /// Of two attributes with one name, the first counts. Inlined, a constant name is compared in one step.
    #[inline(always)]
    fn find_attribute(&self, slot: &Slot, name: &str) -> Option<&str> {
        let is_it = |own: &&Attribute| {
            let written = || &self.source.as_bytes()[own.name.range()];
            own.name.range().len() == name.len()
                && (written() == name.as_bytes() || written().eq_ignore_ascii_case(name.as_bytes()))
        };
        let mut attributes = self.attributes[slot.attributes.range()].iter();
        Some(self.read(attributes.find(is_it)?.value))
    }

    /// Stores a node that stands nowhere yet.
    fn add(&mut self, slot: Slot) -> NodeId {
        let id = NodeId(NonZeroU32::MIN.saturating_add(self.slots.len() as u32));
        self.slots.push(slot);
        id
    }

    /// Puts a node that stands nowhere in `parent`, before `next` or else at the end.
    fn attach(&mut self, id: NodeId, parent: NodeId, next: Option<NodeId>) {
        let slots = &mut self.slots;
        let previous = match next {
            Some(next) => slots[next].links.previous.replace(id),
            None => slots[parent].links.last.replace(id),
        };
        match previous {
            Some(previous) => slots[previous].links.next = Some(id),
            None => slots[parent].links.first = Some(id),
        }
        let links = &mut slots[id].links;
        (links.parent, links.previous, links.next) = (Some(parent), previous, next);
    }

    /// Takes a node, with all that it holds, out of the tree.
    pub(super) fn detach(&mut self, id: NodeId) {
        let slots = &mut self.slots;
        let links = &mut slots[id].links;
        let (previous, next) = (links.previous.take(), links.next.take());
        let Some(parent) = links.parent.take() else {
            return;
        };
        match previous {
            Some(previous) => slots[previous].links.next = next,
            None => slots[parent].links.first = next,
        }
        match next {
            Some(next) => slots[next].links.previous = previous,
            None => slots[parent].links.last = previous,
        }
    }

    /// Moves all that `from` holds into `to`, before `next` or else at the end.
    pub(super) fn move_children(&mut self, from: NodeId, to: NodeId, next: Option<NodeId>) {
        while let Some(child) = self.slots[from].links.first {
            self.detach(child);
            self.attach(child, to, next);
        }
    }
}

fn unescape(text: &str, context: TextMode) -> String {
    let mut text = Cow::from(text);
    if memchr::memchr2(b'\r', 0, text.as_bytes()).is_some() {
        let for_null = match context {
            TextMode::Flowing => "",
            _ => "\u{fffd}",
        };
        let lines = text.replace("\r\n", "\n").replace('\r', "\n");
        text = lines.replace('\0', for_null).into();
    }
    match context {
        TextMode::Raw => text,
        TextMode::Value => htmlize::unescape_attribute(text),
        TextMode::Flowing | TextMode::Boxed => htmlize::unescape(text),
    }
    .into_owned()
}
