//! Formatting elements, such as `a` and `b`, that are left open or closed across a block.
//!
//! A browser carries them on into the next block. That decides what is a link and what is hidden,
//! so it is done here too, by the standard's list of active formatting elements.

use super::{
    Chars, Links, NodeId, Slot, Tag,
    build::{Open, TreeBuilder},
    tag::SPECIAL,
};

/// The standard's bounds: on equal elements in force, on blocks that one end tag repairs, and on
/// the elements that are carried into each.
const MOST_ALIKE: usize = 3;
const MOST_BLOCKS: usize = 8;
const MOST_CARRIED: usize = 3;

impl TreeBuilder<'_> {
    /// The entries since the last marker, each with its place in the list, the newest first.
    fn in_force(&self) -> impl Iterator<Item = (usize, NodeId)> {
        let entries = self.formatting.iter().enumerate().rev();
        entries.map_while(|(at, &id)| Some((at, id?)))
    }

    fn newest(&self, tag: Tag) -> Option<NodeId> {
        let mut ids = self.in_force().map(|(_, id)| id);
        ids.find(|&id| self.document.slots[id].tag == tag)
    }

    fn entry_of(&self, id: NodeId) -> Option<usize> {
        self.formatting.iter().rposition(|&own| own == Some(id))
    }

    fn depth_of(&self, id: NodeId) -> Option<usize> {
        self.open.iter().rposition(|open| open.id == id)
    }

    fn forget(&mut self, id: NodeId) {
        if let Some(at) = self.entry_of(id) {
            self.formatting.remove(at);
        }
    }

    fn copy_of(&self, id: NodeId) -> Slot {
        Slot {
            links: Links::default(),
            ..self.document.slots[id]
        }
    }

    /// An element's attributes as the source has them.
    fn written_attributes(&self, element: &Slot) -> &[u8] {
        let document = &self.document;
        let attributes = &document.attributes[element.attributes.range()];
        let Some((first, last)) = attributes.first().zip(attributes.last()) else {
            return &[];
        };
        let value = match last.value {
            Chars::Plain(span) => span,
            Chars::Escaped(at) => document.escaped[at as usize].span,
        };
        let end = if value.range().is_empty() {
            last.name
        } else {
            value
        }
        .end;
        &document.source.as_bytes()[first.name.start as usize..end as usize]
    }

    /// Opens again those that are in force, and were closed only by the end of a block.
    #[inline]
    pub fn reopen_formatting(&mut self) {
        let closed = self
            .in_force()
            .take_while(|&(_, id)| self.depth_of(id).is_none());
        for at in self.formatting.len() - closed.count()..self.formatting.len() {
            self.work += self.open.len();
            self.formatting[at] = self.formatting[at].map(|id| self.insert(self.copy_of(id)));
        }
    }

    pub fn start_formatting(&mut self, element: Slot) {
        // Links do not nest.
        if element.tag == Tag::A
            && let Some(link) = self.newest(Tag::A)
        {
            self.end_formatting(Tag::A);
            self.forget(link);
            self.open.retain(|open| open.id != link);
        }
        self.reopen_formatting();
        if element.tag == Tag::Nobr && self.in_scope(|open| open.tag == Tag::Nobr).is_some() {
            self.end_formatting(Tag::Nobr);
            self.reopen_formatting();
        }
        let is_alike = |&(_, id): &(usize, NodeId)| {
            let other = &self.document.slots[id];
            other.tag == element.tag
                && self.written_attributes(other) == self.written_attributes(&element)
        };
        let oldest = self.in_force().filter(is_alike).nth(MOST_ALIKE - 1);
        if let Some((at, _)) = oldest {
            self.formatting.remove(at);
        }
        let id = self.insert(element);
        self.formatting.push(Some(id));
    }

    /// The standard's "adoption agency algorithm".
    pub fn end_formatting(&mut self, tag: Tag) {
        let current = self.current();
        if current.tag == tag
            && (self
                .formatting
                .pop_if(|last| *last == Some(current.id))
                .is_some()
                || self.entry_of(current.id).is_none())
        {
            return self.close(self.open.len() - 1);
        }
        for _ in 0..MOST_BLOCKS {
            let Some(element) = self.newest(tag) else {
                return self.end_inline(tag.name().unwrap_or_default().as_bytes());
            };
            let Some(depth) = self.depth_of(element) else {
                return self.forget(element);
            };
            if self.in_scope(|open| open.id == element).is_none() {
                return;
            }
            match (depth..self.open.len()).find(|&at| self.open[at].tag.is(SPECIAL)) {
                Some(block) => self.move_inside(depth, block),
                None => {
                    self.close(depth);
                    return self.forget(element);
                }
            }
        }
    }

    /// Turns `<b>1<p>2` into `<b>1</b><p><b>2`, given the depths of the formatting element and of the block.
    fn move_inside(&mut self, depth: usize, block_depth: usize) {
        let (element, block) = (self.open[depth], self.open[block_depth].id);
        self.work += (block_depth - depth) * self.formatting.len();
        self.document.detach(block);
        // The formatting that was opened between the two is carried on around the block.
        let (mut outermost, mut innermost) = (block, None);
        for (step, at) in (depth + 1..block_depth).rev().enumerate() {
            let between = self.open[at].id;
            let Some(entry) = self.entry_of(between).filter(|_| step < MOST_CARRIED) else {
                self.forget(between);
                self.open.remove(at);
                continue;
            };
            let copy = self.document.add(self.copy_of(between));
            (self.formatting[entry], self.open[at].id) = (Some(copy), copy);
            self.document.attach(outermost, copy, None);
            outermost = copy;
            innermost.get_or_insert(copy);
        }
        self.place(outermost, depth - 1);

        let copy = self.document.add(self.copy_of(element.id));
        self.document.move_children(block, copy, None);
        self.document.attach(copy, block, None);
        if let Some(at) = self.entry_of(innermost.unwrap_or(element.id)) {
            self.formatting.insert(at + 1, Some(copy));
        }
        self.forget(element.id);
        self.open.remove(depth);
        if let Some(at) = self.depth_of(block) {
            self.open.insert(
                at + 1,
                Open {
                    id: copy,
                    ..element
                },
            );
        }
    }
}
