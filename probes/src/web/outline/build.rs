//! One walk over the DOM, which cuts its text into blocks and notes the sections around them.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::{
    Anchor, Block, ElementKind, Marks, Outline, Section, Zone,
    furniture::DeclaredRole,
    names::{NameCache, Named},
};
use crate::{
    page::{
        Edge, Node, NodeId, Page, Tag,
        styles::Styles,
        visible::{breaks_line, is_hidden, is_undrawn},
    },
    web::{
        Vocabulary,
        amount::letters,
        links::{LinkDestination, OwnAddresses},
    },
};

/// What holds for the text inside an open element.
#[derive(Clone, Copy, Default)]
struct TextContext {
    section: usize,
    level: Option<u8>,
    link: Option<(NodeId, LinkDestination)>,
    anchor: Option<usize>,
    /// The words in a video or a frame are for browsers that cannot show it.
    is_in_picture: bool,
    marks: Marks,
}

struct OutlineBuilder<'a> {
    outline: Outline,
    current: Block,
    /// The text of the current block. It is copied at its end, which is cheaper than growing each.
    text: String,
    context: TextContext,
    /// The contexts of the elements around the open one.
    outer: Vec<TextContext>,
    names: NameCache<'a>,
    own: &'a OwnAddresses,
    /// Read, as anchors are kept, only for terms.
    styles: Option<Styles<'a>>,
}

pub(super) fn outline(
    page: &Page<'_>,
    words: &Vocabulary,
    own: &OwnAddresses,
    with_anchors: bool,
) -> Outline {
    let whole = Section {
        parent: 0,
        markup: ElementKind::Box,
        blocks: 0..0,
        shape: 0,
        is_article: false,
        is_body: false,
        zone: Zone::Content,
        claim: DeclaredRole::default(),
    };
    let mut builder = OutlineBuilder {
        outline: Outline {
            blocks: Vec::new(),
            sections: vec![whole],
            password_fields: Vec::new(),
            text_fields: Vec::new(),
            anchors: Vec::new(),
            pictures: Vec::new(),
        },
        current: Block::default(),
        text: String::new(),
        context: TextContext::default(),
        outer: Vec::new(),
        names: NameCache::new(words),
        own,
        styles: with_anchors.then(|| Styles::of(page)),
    };
    // About a third of a page's nodes start a line, and half of those have text. Growing the lists would copy them.
    builder.outline.sections.reserve(page.dom.size() / 3);
    builder.outline.blocks.reserve(page.dom.size() / 6);
    let is_unseen = |element: Node<'_>| {
        (is_undrawn(element) && !is_picture(element.tag())) || is_hidden(element)
    };
    page.dom.root().walk(is_unseen, |edge| match edge {
        Edge::Open(node) if node.is_element() => builder.open(node),
        Edge::Open(node) => node
            .text()
            .into_iter()
            .for_each(|text| builder.add_text(text)),
        Edge::Close(element) => builder.close(element.tag()),
    });
    let mut outline = builder.outline;
    outline.sections[0].blocks = outline.all();
    outline
}

/// Most texts of a page only indent its markup, and their highest byte tells that quickly.
fn is_blank(text: &str) -> bool {
    match text.bytes().fold(0, u8::max) {
        ..=b' ' => true,
        b'!'..0x80 => false,
        _ => text.trim_start().is_empty(),
    }
}

fn is_picture(tag: Tag) -> bool {
    matches!(tag, Tag::Img | Tag::Video | Tag::Audio | Tag::Iframe)
}

fn markup(tag: Tag) -> ElementKind {
    match tag {
        Tag::P | Tag::Blockquote | Tag::Pre => ElementKind::Text,
        Tag::Ul | Tag::Ol | Tag::Li | Tag::Dl | Tag::Dt | Tag::Dd => ElementKind::Text,
        Tag::Table | Tag::Thead | Tag::Tbody | Tag::Tr | Tag::Th | Tag::Td => ElementKind::Text,
        Tag::Div | Tag::Section | Tag::Article | Tag::Main => ElementKind::Box,
        _ => ElementKind::Other,
    }
}

/// The tag and the first class, without the numbers that tell one item of a list from the next.
fn shape(element: Node<'_>) -> u64 {
    let class = element
        .attr("class")
        .unwrap_or("")
        .as_bytes()
        .trim_ascii_start();
    let mut parts = class.split(|byte| byte.is_ascii_whitespace() || byte.is_ascii_digit());
    FixedState::default().hash_one((element.name(), parts.next()))
}

impl<'a> OutlineBuilder<'a> {
    /// A heading is one line, whatever blocks it holds.
    fn starts_line(&self, tag: Tag) -> bool {
        breaks_line(tag) && (self.context.level.is_none() || tag.heading_level().is_some())
    }

    fn named(&mut self, element: Node<'a>) -> Named {
        if matches!(element.tag(), Tag::Html | Tag::Body) {
            return Named::default();
        }
        let by_class = element.attr("class").map(|list| self.names.meaning(list));
        let mut named = by_class.unwrap_or_default();
        if let Some(id) = element.attr("id") {
            named = named.or(self.names.meaning(id));
        }
        named.body |= element.attr("itemprop") == Some("articleBody");
        named
    }

    fn open(&mut self, element: Node<'a>) {
        let (id, tag) = (element.id(), element.tag());
        let named = self.named(element);
        let is_article = named.body || tag == Tag::Article;
        self.outer.push(self.context);
        if self.starts_line(tag) {
            self.end_block();
            let start = self.outline.blocks.len();
            self.outline.sections.push(Section {
                parent: self.context.section,
                markup: markup(tag),
                blocks: start..start,
                shape: shape(element),
                is_article,
                is_body: named.body,
                zone: Zone::Content,
                claim: DeclaredRole::of(element, named),
            });
            self.context.section = self.outline.sections.len() - 1;
            // A wrapper that is called a title does not make one of each line in it.
            self.context.marks.title = false;
        } else if self.context.level.is_some() && breaks_line(tag) {
            self.end_kicker();
        }
        let context = &mut self.context;
        context.level = tag.heading_level().or(context.level);
        context.marks.article |= is_article;
        context.marks.body |= named.body;
        context.marks.points_elsewhere |= named.never_content || tag == Tag::Nav;
        context.marks.title |= named.title;
        context.marks.byline =
            (context.marks.byline && !is_article) || named.byline || tag == Tag::Time;
        context.marks.hidden |= named.hidden;
        if let Some(styles) = &self.styles
            && (named.hidden || styles.hide(element))
        {
            context.marks.veils = context.marks.veils.saturating_add(1);
        }
        context.marks.gate |= named.gate;
        context.is_in_picture |= is_picture(tag);
        context.marks.button |= tag == Tag::Button;
        context.marks.foreign = (context.marks.foreign || named.foreign) && !is_article;
        let is_accessory =
            named.accessory || matches!(tag, Tag::Button | Tag::Label | Tag::Figcaption);
        context.marks.accessory = (context.marks.accessory || is_accessory) && !is_article;
        if tag == Tag::A {
            let destination = element
                .attr("href")
                .and_then(|href| self.own.destination(href));
            context.link = Some(id).zip(destination);
            if self.styles.is_some() {
                context.anchor = Some(self.outline.anchors.len());
                self.outline.anchors.push(Anchor {
                    node: id,
                    section: context.section,
                    block: self.outline.blocks.len(),
                    veils: context.marks.veils,
                    veils_inside: None,
                });
            }
        }
        if is_picture(tag) {
            let Marks {
                accessory,
                byline,
                foreign,
                hidden,
                ..
            } = context.marks;
            if !(named.icon || accessory || byline || foreign || hidden) {
                self.outline.pictures.push(context.section);
            }
            self.show_anchor();
        }
        if tag == Tag::Input {
            let kind = element.attr("type").unwrap_or("text");
            let at = self.outline.blocks.len();
            match kind.to_ascii_lowercase().as_str() {
                "password" => self.outline.password_fields.push(at),
                "text" | "email" | "tel" => self.outline.text_fields.push(at),
                _ => {}
            }
        }
    }

    fn close(&mut self, tag: Tag) {
        let outer = self.outer.pop().unwrap_or_default();
        if outer.section != self.context.section {
            self.end_block();
            self.outline.sections[self.context.section].blocks.end = self.outline.blocks.len();
        } else if self.context.level.is_some()
            && (breaks_line(tag) || matches!(tag, Tag::Span | Tag::Small | Tag::Strong))
        {
            self.end_kicker();
        }
        self.context = outer;
    }

    /// Notes that the open link, if there is one, has something to click on here.
    fn show_anchor(&mut self) {
        if let Some(at) = self.context.anchor {
            let (fewest, veils) = (
                &mut self.outline.anchors[at].veils_inside,
                self.context.marks.veils,
            );
            *fewest = Some(fewest.map_or(veils, |fewest| fewest.min(veils)));
        }
    }

    fn end_kicker(&mut self) {
        if self.current.letters > 0 {
            self.current.kicker_end.get_or_insert(self.text.len());
        }
    }

    fn end_block(&mut self) {
        if !self.text.is_empty() {
            self.current.text = self.text.as_str().into();
            self.text.clear();
            self.outline.blocks.push(std::mem::take(&mut self.current));
        }
    }

    fn add_text(&mut self, text: &str) {
        if self.context.is_in_picture || (self.text.is_empty() && is_blank(text)) {
            return;
        }
        if self.context.anchor.is_some() && !is_blank(text) {
            self.show_anchor();
        }
        let (block, context) = (&mut self.current, self.context);
        if self.text.is_empty() {
            block.section = context.section;
            block.level = context.level;
            block.marks = context.marks;
        }
        let added = letters(text);
        if context.marks.veils > block.marks.veils {
            block
                .veiled
                .push(self.text.len()..self.text.len() + text.len());
        }
        self.text += text;
        block.letters += added;
        let Some((link, destination)) = context.link else {
            return;
        };
        block.link.get_or_insert(link);
        match destination {
            LinkDestination::ThisPage => block.linked_to_itself += added,
            LinkDestination::ThisSite => block.linked_within += added,
            LinkDestination::OtherSite => block.linked_outside += added,
        }
    }
}
