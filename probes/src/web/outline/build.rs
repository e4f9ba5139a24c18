//! One walk over the DOM, which cuts its text into blocks and notes the sections around them.

use std::hash::BuildHasher;

use ego_tree::{NodeId, iter::Edge};
use foldhash::fast::FixedState;
use html5ever::local_name;
use scraper::node::Element;

use super::{
    Anchor, Block, Marks, Outline, Section, Zone,
    furniture::Claim,
    names::{Named, Names},
};
use crate::{
    page::{
        Page,
        attributes::Attributes,
        visible::{breaks_line, is_hidden, is_undrawn, walk},
    },
    web::{
        Vocabulary,
        amount::letters,
        links::{Destination, OwnAddresses},
    },
};

/// What holds for the text inside an open element.
#[derive(Clone, Copy, Default)]
struct Context {
    section: usize,
    level: Option<u8>,
    link: Option<(NodeId, Destination)>,
    marks: Marks,
}

struct Builder<'a> {
    outline: Outline,
    current: Block,
    context: Context,
    /// The contexts of the elements around the open one.
    outer: Vec<Context>,
    names: Names<'a>,
    own: &'a OwnAddresses,
    with_anchors: bool,
}

pub(super) fn outline(
    page: &Page<'_>,
    words: &Vocabulary,
    own: &OwnAddresses,
    with_anchors: bool,
) -> Outline {
    let whole = Section {
        parent: 0,
        blocks: 0..0,
        shape: 0,
        is_article: false,
        is_body: false,
        zone: Zone::Content,
        claim: Claim::default(),
    };
    let mut builder = Builder {
        outline: Outline {
            blocks: Vec::new(),
            sections: vec![whole],
            password_fields: Vec::new(),
            text_fields: Vec::new(),
            anchors: Vec::new(),
        },
        current: Block::default(),
        context: Context::default(),
        outer: Vec::new(),
        names: Names::new(words),
        own,
        with_anchors,
    };
    for edge in walk(*page.dom.root_element(), |element| {
        is_undrawn(element) || is_hidden(element)
    }) {
        let (Edge::Open(node) | Edge::Close(node)) = edge;
        match (edge, node.value()) {
            (Edge::Open(_), scraper::Node::Element(element)) => builder.open(node.id(), element),
            (Edge::Close(_), scraper::Node::Element(element)) => builder.close(element),
            (Edge::Open(_), scraper::Node::Text(text)) => builder.add_text(text),
            _ => {}
        }
    }
    let mut outline = builder.outline;
    outline.sections[0].blocks = outline.all();
    outline
}

fn heading_level(element: &Element) -> Option<u8> {
    match element.name.local.as_bytes() {
        [b'h', level @ b'1'..=b'6'] => Some(level - b'0'),
        _ => None,
    }
}

/// The tag and the first class, without the numbers that tell one item of a list from the next.
fn shape(element: &Element) -> u64 {
    let class = element
        .get(&local_name!("class"))
        .unwrap_or("")
        .trim_start();
    let stem = class
        .split(|letter: char| letter.is_ascii_whitespace() || letter.is_ascii_digit())
        .next();
    FixedState::default().hash_one((&*element.name.local, stem))
}

impl<'a> Builder<'a> {
    /// A heading is one line, whatever blocks it holds.
    fn starts_line(&self, element: &Element) -> bool {
        breaks_line(element) && (self.context.level.is_none() || heading_level(element).is_some())
    }

    fn named(&mut self, element: &'a Element) -> Named {
        if matches!(&*element.name.local, "html" | "body") {
            return Named::default();
        }
        let lists = [local_name!("class"), local_name!("id")].map(|name| element.get(&name));
        let mut named = lists
            .into_iter()
            .flatten()
            .fold(Named::default(), |named, list| {
                named.or(self.names.meaning(list))
            });
        named.body |= element.get(&local_name!("itemprop")) == Some("articleBody");
        named
    }

    fn open(&mut self, id: NodeId, element: &'a Element) {
        let tag = &*element.name.local;
        let named = self.named(element);
        let is_article = named.body || tag == "article";
        self.outer.push(self.context);
        if self.starts_line(element) {
            self.end_block();
            let start = self.outline.blocks.len();
            self.outline.sections.push(Section {
                parent: self.context.section,
                blocks: start..start,
                shape: shape(element),
                is_article,
                is_body: named.body,
                zone: Zone::Content,
                claim: Claim::of(element, named),
            });
            self.context.section = self.outline.sections.len() - 1;
            // A wrapper that is called a title does not make one of each line in it.
            self.context.marks.title = false;
        } else if self.context.level.is_some() && breaks_line(element) {
            self.end_kicker();
        }
        let context = &mut self.context;
        context.level = heading_level(element).or(context.level);
        context.marks.article |= is_article;
        context.marks.body |= named.body;
        context.marks.points_elsewhere |= named.never_content || tag == "nav";
        context.marks.title |= named.title;
        context.marks.byline =
            (context.marks.byline && !is_article) || named.byline || tag == "time";
        context.marks.hidden |= named.hidden;
        context.marks.gate |= named.gate;
        context.marks.button |= tag == "button";
        context.marks.foreign = (context.marks.foreign || named.foreign) && !is_article;
        let is_accessory = named.accessory || matches!(tag, "button" | "label" | "figcaption");
        context.marks.accessory = (context.marks.accessory || is_accessory) && !is_article;
        if tag == "a" {
            let destination = element
                .get(&local_name!("href"))
                .and_then(|href| self.own.destination(href));
            context.link = Some(id).zip(destination);
            if self.with_anchors {
                self.outline.anchors.push(Anchor {
                    node: id,
                    section: context.section,
                    block: self.outline.blocks.len(),
                });
            }
        }
        if tag == "input" {
            let kind = element.get(&local_name!("type")).unwrap_or("text");
            let at = self.outline.blocks.len();
            match kind.to_ascii_lowercase().as_str() {
                "password" => self.outline.password_fields.push(at),
                "text" | "email" => self.outline.text_fields.push(at),
                _ => {}
            }
        }
    }

    fn close(&mut self, element: &Element) {
        let outer = self.outer.pop().unwrap_or_default();
        if outer.section != self.context.section {
            self.end_block();
            self.outline.sections[self.context.section].blocks.end = self.outline.blocks.len();
        } else if self.context.level.is_some()
            && (breaks_line(element) || matches!(&*element.name.local, "span" | "small" | "strong"))
        {
            self.end_kicker();
        }
        self.context = outer;
    }

    fn end_kicker(&mut self) {
        if self.current.letters > 0 {
            self.current
                .kicker_end
                .get_or_insert(self.current.text.len());
        }
    }

    fn end_block(&mut self) {
        if !self.current.text.is_empty() {
            self.outline.blocks.push(std::mem::take(&mut self.current));
        }
    }

    fn add_text(&mut self, text: &str) {
        let (block, context) = (&mut self.current, self.context);
        if block.text.is_empty() {
            if text.trim_start().is_empty() {
                return;
            }
            block.section = context.section;
            block.level = context.level;
            block.marks = context.marks;
        }
        let added = letters(text);
        block.text += text;
        block.letters += added;
        let Some((link, destination)) = context.link else {
            return;
        };
        block.link.get_or_insert(link);
        match destination {
            Destination::ThisPage => block.linked_to_itself += added,
            Destination::ThisSite => block.linked_within += added,
            Destination::OtherSite => block.linked_outside += added,
        }
    }
}
