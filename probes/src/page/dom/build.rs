//! Nests tags and texts as a browser does: the "tree construction" of the HTML standard.
//!
//! The standard's insertion modes are not kept, since the open elements tell which one holds.

use pubverify_messages::message;

use super::{
    Chars, Dom, NodeId, ROOT, Slot, SourceRange, Tag,
    scan::MOST_ATTRIBUTES,
    tag::{
        ENDS_FOREIGN, ENDS_P, FORMATTING, GRID, HEADING, IN_HEAD, MARKER, OPTIONAL_END, SCOPE,
        SPECIAL, TABLE_PART, VOID,
    },
};
use crate::Obstacle;

const DEEPEST: usize = 1_000;
const MOST_NODES: usize = 1_000_000;
const MOST_ATTRIBUTES_IN_ALL: usize = 4_000_000;
/// A tag may search every open element: this bounds tags times depth.
const MOST_WORK: usize = 200_000_000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Namespace {
    Html,
    Svg,
    Math,
}

/// An element whose end has not come yet.
#[derive(Clone, Copy)]
pub(super) struct Open {
    pub id: NodeId,
    pub tag: Tag,
    pub namespace: Namespace,
    /// Whether it is a table, or was opened in one and outside its cells.
    pub is_outside_cells: bool,
}

pub(super) struct TreeBuilder<'a> {
    pub document: Dom<'a>,
    /// From the root inward. The second is the head or the body, and neither is ever closed by a tag.
    pub open: Vec<Open>,
    /// The formatting elements in force, with `None` for each open [`MARKER`].
    pub formatting: Vec<Option<NodeId>>,
    /// Forms do not nest.
    form: Option<NodeId>,
    /// In an old page a table may stand in a paragraph.
    has_quirks: bool,
    pub work: usize,
}

pub(super) fn too_many_nodes() -> Obstacle {
    Obstacle::new(message!("page-too-many-nodes", most = MOST_NODES))
}

impl<'a> TreeBuilder<'a> {
    pub fn new(source: &'a str) -> Self {
        // Few pages have more nodes than this, and an array that has to grow is copied.
        let likely = (source.len() / 24).min(MOST_NODES / 10) + 3;
        let mut document = Dom {
            source: source.into(),
            slots: Vec::with_capacity(likely),
            attributes: Vec::with_capacity(likely),
            escaped: Vec::new(),
        };
        let root = Open {
            id: document.add(Slot::bare(Tag::Html)),
            tag: Tag::Html,
            namespace: Namespace::Html,
            is_outside_cells: false,
        };
        let mut builder = Self {
            document,
            open: vec![root],
            formatting: Vec::new(),
            form: None,
            has_quirks: true,
            work: 0,
        };
        builder.insert(Slot::bare(Tag::Head));
        builder
    }

    pub fn finish(mut self) -> Dom<'a> {
        if self.open[1].tag == Tag::Head {
            self.start_body();
        }
        self.document
    }

    #[inline]
    pub fn check_limits(&mut self) -> Result<(), Obstacle> {
        self.work += self.open.len() + self.formatting.len();
        if self.open.len() > DEEPEST || self.work > MOST_WORK {
            return Err(Obstacle::new(message!("page-too-deep", most = DEEPEST)));
        }
        let Dom {
            slots, attributes, ..
        } = &self.document;
        if slots.len() > MOST_NODES {
            return Err(too_many_nodes());
        }
        if attributes.len() > MOST_ATTRIBUTES_IN_ALL {
            let most = MOST_ATTRIBUTES_IN_ALL;
            let cause = message!("page-too-many-attributes-in-all", most);
            return Err(Obstacle::new(cause));
        }
        Ok(())
    }

    pub fn current(&self) -> Open {
        self.open[self.open.len() - 1]
    }

    pub fn is_before_body(&self) -> bool {
        self.current().tag == Tag::Head
    }

    /// Whether the place is between a table's rows or cells, where only white space may stand.
    pub fn is_in_grid(&self) -> bool {
        self.current().tag.is(GRID)
    }

    pub fn is_in_foreign_element(&self) -> bool {
        self.current().namespace != Namespace::Html
    }

    fn is_in_foreign_content(&self) -> bool {
        self.is_in_foreign_element() && self.current().tag != Tag::IntegrationPoint
    }

    fn is_in_template(&self) -> bool {
        self.open.iter().any(|open| open.tag == Tag::Template)
    }

    pub fn doctype(&mut self, declaration: &[u8]) {
        if self.document.slots.len() == 2 {
            let text = String::from_utf8_lossy(declaration).to_ascii_lowercase();
            let is_old = ["html 2", "html 3", "html 4.0 "].map(|version| text.contains(version));
            let is_loose = text.contains("html 4.01 ") && !text.contains(".dtd");
            self.has_quirks =
                !text.trim_start().starts_with("html") || is_old.contains(&true) || is_loose;
        }
    }

    /// Adds a node to the current element, whatever that is.
    pub fn append(&mut self, slot: Slot) -> NodeId {
        let id = self.document.add(slot);
        self.document.attach(id, self.current().id, None);
        id
    }

    /// Puts a node in the open element at `depth`. What strays between a table's cells is drawn before the table.
    #[inline]
    pub fn place(&mut self, id: NodeId, depth: usize) {
        let (mut parent, mut next) = (self.open[depth].id, None);
        if self.open[depth].tag.is(GRID) {
            let holds_rows = |open: &&Open| matches!(open.tag, Tag::Table | Tag::Template);
            if let Some(table) = self.open[..=depth].iter().rfind(holds_rows)
                && let Some(around) = self.document.slots[table.id].links.parent
                && table.tag == Tag::Table
            {
                (parent, next) = (around, Some(table.id));
            }
        }
        self.document.attach(id, parent, next);
    }

    /// Adds an element, and leaves it open if it can have content.
    pub fn insert(&mut self, element: Slot) -> NodeId {
        let (tag, around) = (element.tag, self.current());
        let id = self.document.add(element);
        if tag.is(TABLE_PART) || matches!(tag, Tag::Script | Tag::Style | Tag::Template) {
            self.document.attach(id, around.id, None);
        } else {
            self.place(id, self.open.len() - 1);
        }
        if tag.is(MARKER) {
            self.formatting.push(None);
        }
        if !tag.is(VOID) {
            let is_cell = tag.is(MARKER) && (tag.is(TABLE_PART) || tag == Tag::Template);
            self.open.push(Open {
                id,
                tag,
                namespace: Namespace::Html,
                is_outside_cells: tag.is(GRID) || (around.is_outside_cells && !is_cell),
            });
        }
        id
    }

    /// Closes the open element at `depth`, and all in it.
    pub fn close(&mut self, depth: usize) {
        for open in self.open.drain(depth..) {
            if open.tag.is(MARKER) {
                while self.formatting.pop().flatten().is_some() {}
            }
        }
    }

    fn close_while(&mut self, closes: impl Fn(Open) -> bool) {
        while closes(self.current()) {
            self.close(self.open.len() - 1);
        }
    }

    /// The depth of the innermost open element that is `wanted`, unless one that `stops` the search lies within it.
    #[inline]
    fn find(&self, wanted: impl Fn(Open) -> bool, stops: impl Fn(Tag) -> bool) -> Option<usize> {
        let depth = (self.open.iter()).rposition(|&open| wanted(open) || stops(open.tag))?;
        wanted(self.open[depth]).then_some(depth)
    }

    pub fn in_scope(&self, wanted: impl Fn(Open) -> bool) -> Option<usize> {
        self.find(wanted, |tag| tag.is(SCOPE))
    }

    /// Whether there was such an element to close.
    fn close_nearest(&mut self, wanted: impl Fn(Tag) -> bool, stops: impl Fn(Tag) -> bool) -> bool {
        let depth = self.find(|open| wanted(open.tag), stops);
        depth.map(|depth| self.close(depth)).is_some()
    }

    fn close_in_scope(&mut self, wanted: Tag) -> bool {
        self.close_nearest(|tag| tag == wanted, |tag| tag.is(SCOPE))
    }

    fn close_paragraph(&mut self) -> bool {
        let stops = |tag: Tag| tag.is(SCOPE) || tag == Tag::Button;
        self.close_nearest(|tag| tag == Tag::P, stops)
    }

    /// Within an element such as `select`, closes what needs no end tag, up to any `kept`. Whether it is within one.
    fn close_optional_in(&mut self, holder: Tag, kept: Option<Tag>) -> bool {
        let is_within = self.in_scope(|open| open.tag == holder).is_some();
        self.close_while(|open| is_within && open.tag.is(OPTIONAL_END) && Some(open.tag) != kept);
        is_within
    }

    fn close_foreign_content(&mut self) {
        self.close_while(|open| {
            open.namespace != Namespace::Html && open.tag != Tag::IntegrationPoint
        });
    }

    fn start_body(&mut self) {
        self.close(1);
        self.insert(Slot::bare(Tag::Body));
    }

    pub fn text(&mut self, chars: Chars) {
        if self.is_before_body() {
            self.start_body();
        }
        if !self.is_in_foreign_content() {
            self.reopen_formatting();
        }
        let id = self.document.add(Slot::new(Tag::Text, chars));
        self.place(id, self.open.len() - 1);
    }

    /// Gives what the element turned out to be: a `title` or a `style` in a drawing is not HTML's.
    pub fn start(&mut self, element: Slot, closes_itself: bool) -> Tag {
        let tag = element.tag;
        if self.is_in_foreign_content() {
            let has = |name| self.document.attribute(&element, name).is_some();
            let is_html_font = tag == Tag::Font && ["color", "face", "size"].into_iter().any(has);
            if !tag.is(ENDS_FOREIGN) && !is_html_font {
                self.start_foreign(element, self.current().namespace, closes_itself);
                return Tag::Other;
            }
            self.close_foreign_content();
        }
        let may_precede_body =
            || tag.is(IN_HEAD) || matches!(tag, Tag::Html | Tag::Head | Tag::Frameset);
        if self.is_before_body() && !may_precede_body() {
            self.start_body();
        }
        match tag {
            Tag::Html | Tag::Head | Tag::Body => self.add_attributes(element),
            Tag::Frameset | Tag::Frame => {}
            Tag::Svg | Tag::Math => {
                self.reopen_formatting();
                let namespace = match tag {
                    Tag::Svg => Namespace::Svg,
                    _ => Namespace::Math,
                };
                self.start_foreign(element, namespace, closes_itself);
            }
            Tag::Form => self.start_form(element),
            Tag::Input if self.current().is_outside_cells && self.is_hidden_field(&element) => {
                self.append(element);
            }
            _ if tag.is(TABLE_PART) => self.start_table_part(element),
            _ if tag.is(FORMATTING) => self.start_formatting(element),
            Tag::Select if self.close_in_scope(Tag::Select) => {}
            _ => {
                self.make_way_for(tag);
                self.insert(element);
            }
        }
        tag
    }

    /// Closes what a start tag ends, and opens again the formatting that its element stands in.
    fn make_way_for(&mut self, tag: Tag) {
        let holds_a_list =
            |tag: Tag| tag.is(SPECIAL) && !matches!(tag, Tag::Address | Tag::Div | Tag::P);
        match tag {
            Tag::Li => _ = self.close_nearest(|open| open == Tag::Li, holds_a_list),
            Tag::Dd | Tag::Dt => {
                self.close_nearest(|open| matches!(open, Tag::Dd | Tag::Dt), holds_a_list);
            }
            Tag::Table if self.current().is_outside_cells => self.end_in_table(Tag::Table),
            Tag::Button => _ = self.close_in_scope(Tag::Button),
            Tag::Input => _ = self.close_in_scope(Tag::Select),
            Tag::Option | Tag::Optgroup => {
                let group = (tag == Tag::Option).then_some(Tag::Optgroup);
                if !self.close_optional_in(Tag::Select, group) {
                    self.close_nearest(|open| open == Tag::Option, |_| true);
                }
            }
            Tag::Rb | Tag::Rtc => _ = self.close_optional_in(Tag::Ruby, None),
            Tag::Rp | Tag::Rt => _ = self.close_optional_in(Tag::Ruby, Some(Tag::Rtc)),
            _ => {}
        }
        if tag.is(ENDS_P) || (tag == Tag::Table && !self.has_quirks) {
            self.close_paragraph();
        }
        match tag {
            _ if tag.is(HEADING) => _ = self.close_nearest(|open| open.is(HEADING), |_| true),
            Tag::Hr => _ = self.close_optional_in(Tag::Select, None),
            Tag::Table | Tag::Textarea | Tag::Iframe | Tag::Noembed => {}
            Tag::Param | Tag::Source | Tag::Track | Tag::Rb | Tag::Rp | Tag::Rt | Tag::Rtc => {}
            _ if tag == Tag::Xmp || !tag.is(ENDS_P | IN_HEAD) => self.reopen_formatting(),
            _ => {}
        }
    }

    fn is_hidden_field(&self, input: &Slot) -> bool {
        let kind = self.document.attribute(input, "type");
        kind.is_some_and(|kind| kind.eq_ignore_ascii_case("hidden"))
    }

    /// The root, the head and the body are there already, and their tags only add attributes.
    fn add_attributes(&mut self, written: Slot) {
        let id = match written.tag {
            _ if self.is_in_template() => return,
            Tag::Html => ROOT,
            tag if tag == self.open[1].tag => self.open[1].id,
            _ => return,
        };
        let Dom {
            slots, attributes, ..
        } = &mut self.document;
        let (own, added) = (slots[id].attributes.range(), written.attributes.range());
        if !added.is_empty() && own.len() + added.len() <= MOST_ATTRIBUTES {
            let start = attributes.len();
            attributes.extend_from_within(own);
            attributes.extend_from_within(added);
            slots[id].attributes = SourceRange::of(start..attributes.len());
            slots[id].name_bits |= written.name_bits;
        }
    }

    fn start_form(&mut self, form: Slot) {
        let is_in_template = self.is_in_template();
        if self.form.is_some() && !is_in_template {
            return;
        }
        let id = if self.current().is_outside_cells {
            self.append(form)
        } else {
            self.close_paragraph();
            self.insert(form)
        };
        if !is_in_template {
            self.form = Some(id);
        }
    }

    /// Outside a table the tag means nothing. A row or a body that was left out is put in.
    fn start_table_part(&mut self, part: Slot) {
        let holds_it = |tag: Tag| match tag {
            Tag::Table | Tag::Template => true,
            Tag::Tr => matches!(part.tag, Tag::Td | Tag::Th),
            Tag::Tbody | Tag::Thead | Tag::Tfoot => matches!(part.tag, Tag::Td | Tag::Th | Tag::Tr),
            Tag::Colgroup => part.tag == Tag::Col,
            _ => false,
        };
        let Some(depth) = self.open.iter().rposition(|open| holds_it(open.tag)) else {
            return;
        };
        self.close(depth + 1);
        let left_out: &[Tag] = match (self.current().tag, part.tag) {
            (Tag::Table, Tag::Td | Tag::Th) => &[Tag::Tbody, Tag::Tr],
            (Tag::Table, Tag::Tr) => &[Tag::Tbody],
            (Tag::Table, Tag::Col) => &[Tag::Colgroup],
            (Tag::Tbody | Tag::Thead | Tag::Tfoot, Tag::Td | Tag::Th) => &[Tag::Tr],
            _ => &[],
        };
        for &tag in left_out {
            self.insert(Slot::bare(tag));
        }
        self.insert(part);
    }

    fn start_foreign(&mut self, mut element: Slot, namespace: Namespace, closes_itself: bool) {
        let holders: &[&str] = match namespace {
            Namespace::Svg => &["foreignObject", "desc", "title"],
            _ => &["mi", "mo", "mn", "ms", "mtext"],
        };
        let name = self.document.read(element.chars);
        if holders
            .iter()
            .any(|holder| holder.eq_ignore_ascii_case(name))
        {
            element.tag = Tag::IntegrationPoint;
        } else if !matches!(element.tag, Tag::Svg | Tag::Math) {
            element.tag = Tag::Other;
        }
        self.insert(element);
        let depth = self.open.len() - 1;
        self.open[depth].namespace = namespace;
        if closes_itself {
            self.close(depth);
        }
    }

    pub fn end(&mut self, tag: Tag, name: &[u8]) {
        if self.is_in_foreign_element() {
            if matches!(tag, Tag::P | Tag::Br) {
                self.close_foreign_content();
            } else {
                let ends_search =
                    |open: &Open| open.namespace == Namespace::Html || self.is_named(*open, name);
                let depth = self.open.iter().rposition(ends_search).unwrap_or(0);
                if self.open[depth].namespace != Namespace::Html {
                    return self.close(depth);
                }
            }
        }
        match tag {
            Tag::Br => _ = self.start(Slot::bare(Tag::Br), false),
            Tag::Html | Tag::Body if self.is_before_body() => self.start_body(),
            Tag::Html | Tag::Head | Tag::Body => {}
            Tag::Form => self.end_form(),
            _ if tag.is(FORMATTING) => self.end_formatting(tag),
            _ if tag == self.current().tag && tag != Tag::Other => self.close(self.open.len() - 1),
            _ if self.is_before_body() => {}
            Tag::P if !self.close_paragraph() => {
                self.insert(Slot::bare(Tag::P));
                self.close(self.open.len() - 1);
            }
            Tag::P => {}
            Tag::Li => {
                let stops = |open: Tag| open.is(SCOPE) || matches!(open, Tag::Ol | Tag::Ul);
                self.close_nearest(|open| open == Tag::Li, stops);
            }
            Tag::Template => _ = self.close_nearest(|open| open == tag, |_| false),
            _ if tag.is(TABLE_PART | GRID) => self.end_in_table(tag),
            _ if tag.is(HEADING) => {
                _ = self.close_nearest(|open| open.is(HEADING), |open| open.is(SCOPE))
            }
            _ if tag.is(SPECIAL | ENDS_P) => _ = self.close_in_scope(tag),
            _ => self.end_inline(name),
        }
    }

    fn is_named(&self, open: Open, name: &[u8]) -> bool {
        let own = self.document.node(open.id).name();
        own.as_bytes().eq_ignore_ascii_case(name)
    }

    pub fn end_inline(&mut self, name: &[u8]) {
        let is_it = |open: Open| open.namespace == Namespace::Html && self.is_named(open, name);
        if let Some(depth) = self.find(is_it, |tag| tag.is(SPECIAL)) {
            self.close(depth);
        }
    }

    fn end_in_table(&mut self, tag: Tag) {
        let stops = |open| matches!(open, Tag::Table | Tag::Template);
        self.close_nearest(|open| open == tag, stops);
    }

    /// What was opened in a form stays open after it.
    fn end_form(&mut self) {
        if self.is_in_template() {
            self.close_in_scope(Tag::Form);
        } else if let Some(form) = self.form.take()
            && let Some(depth) = self.in_scope(|open| open.id == form)
        {
            self.close_while(|open| open.tag.is(OPTIONAL_END));
            self.open.remove(depth);
        }
    }
}
