//! Reading the tree.

use std::{fmt, iter::successors};

use super::{Dom, NodeId, Slot, Tag};

/// An element, a text or a comment of a [`Dom`].
#[derive(Clone, Copy)]
pub struct Node<'a> {
    document: &'a Dom<'a>,
    id: NodeId,
}

/// A step of a walk through the tree. Only elements are closed.
#[derive(Clone, Copy)]
pub(crate) enum Edge<'a> {
    Open(Node<'a>),
    Close(Node<'a>),
}

impl Dom<'_> {
    pub(crate) fn node(&self, id: NodeId) -> Node<'_> {
        Node { document: self, id }
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.slot(), other.slot())
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?} {:?}", self.tag(), self.id)
    }
}

impl<'a> Node<'a> {
    #[inline]
    fn slot(self) -> &'a Slot {
        &self.document.slots[self.id]
    }

    #[inline]
    fn at(self, id: Option<NodeId>) -> Option<Self> {
        Some(Self { id: id?, ..self })
    }

    pub(crate) fn id(self) -> NodeId {
        self.id
    }

    /// The same for one node, and for no other of any document.
    pub(in crate::page) fn identity(self) -> &'a impl Sized {
        self.slot()
    }

    /// What it is.
    #[inline]
    pub fn tag(self) -> Tag {
        self.slot().tag
    }

    /// An element's name. One that has no [`Tag`] of its own keeps its letter case.
    pub(crate) fn name(self) -> &'a str {
        (self.tag().name()).unwrap_or_else(|| self.document.read(self.slot().chars))
    }

    /// The value of an attribute, whatever the letter case of its name.
    #[inline(always)]
    pub fn attr(self, name: &str) -> Option<&'a str> {
        self.document.attribute(self.slot(), name)
    }

    /// Its characters, if it is a text.
    #[inline]
    pub fn text(self) -> Option<&'a str> {
        (self.tag() == Tag::Text).then(|| self.document.read(self.slot().chars))
    }

    /// The content of a script or a style sheet.
    pub(crate) fn source_code(self) -> Option<&'a str> {
        let content = self.children().next()?;
        (content.tag() == Tag::SourceCode).then(|| self.document.read(content.slot().chars))
    }

    pub(crate) fn parent(self) -> Option<Self> {
        self.at(self.slot().links.parent)
    }

    /// From its parent outward.
    pub(crate) fn ancestors(self) -> impl Iterator<Item = Self> {
        successors(self.parent(), |node| node.parent())
    }

    /// From the nearest on.
    pub(crate) fn next_siblings(self) -> impl Iterator<Item = Self> {
        let next = |node: &Self| node.at(node.slot().links.next);
        successors(next(&self), next)
    }

    /// From the nearest back.
    pub(crate) fn previous_siblings(self) -> impl Iterator<Item = Self> {
        let previous = |node: &Self| node.at(node.slot().links.previous);
        successors(previous(&self), previous)
    }

    /// The nodes directly in it.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let first = self.at(self.slot().links.first);
        successors(first, |node| node.at(node.slot().links.next))
    }

    pub(crate) fn is_element(&self) -> bool {
        self.tag().is_element()
    }

    /// Itself and the nodes under it in their order, but not those inside an element that `enter` refuses.
    pub fn descendants(self, enter: impl Fn(Self) -> bool) -> impl Iterator<Item = Self> {
        successors(Some(self), move |&node| {
            let first = node.at(node.slot().links.first);
            first.filter(|_| node == self || enter(node)).or_else(|| {
                let outward = successors(Some(node), |node| node.parent());
                let mut inside = outward.take_while(|node| node.id != self.id);
                inside.find_map(|node| node.at(node.slot().links.next))
            })
        })
    }

    /// Itself and every element under it, in their order.
    pub(crate) fn elements(self) -> impl Iterator<Item = Self> {
        self.descendants(|_| true).filter(Self::is_element)
    }

    /// Every text under it, drawn or not.
    pub(crate) fn texts(self) -> impl Iterator<Item = &'a str> {
        self.descendants(|_| true).filter_map(Self::text)
    }

    /// Opens and closes itself and all under it, except the elements that `skip` names, with their content.
    #[inline]
    pub(crate) fn walk(self, skip: impl Fn(Self) -> bool, mut visit: impl FnMut(Edge<'a>)) {
        let mut node = self;
        loop {
            let is_element = node.is_element();
            if !is_element || node.id == self.id || !skip(node) {
                visit(Edge::Open(node));
                if let Some(first) = node.slot().links.first {
                    node.id = first;
                    continue;
                }
                if is_element {
                    visit(Edge::Close(node));
                }
            }
            node.id = loop {
                let links = &node.slot().links;
                match (links.next, links.parent) {
                    _ if node.id == self.id => return,
                    (Some(next), _) => break next,
                    (None, Some(parent)) => node.id = parent,
                    (None, None) => return,
                }
                visit(Edge::Close(node));
            };
        }
    }
}
