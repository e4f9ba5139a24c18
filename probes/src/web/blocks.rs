//! A page as a reader skims it: its blocks of text, with menus, sidebars and comments set apart.

use std::cell::OnceCell;

use ego_tree::iter::Edge;
use foldhash::{HashMap, HashMapExt};
use html5ever::local_name;
use scraper::{ElementRef, node::Element};

use super::{Vocabulary, links::OwnAddresses};
use crate::{
    kit::{count_bytes, is_cjk},
    page::{
        Page,
        attributes::Attributes,
        visible::{breaks_line, is_hidden, is_undrawn, walk},
    },
};

/// A paragraph, heading, cell or list item.
#[derive(Default)]
pub(super) struct Block {
    pub text: String,
    /// Its letters, a CJK one counting as three, since it says about that much.
    pub weight: usize,
    /// The part of `weight` that links to other pages.
    pub linked: usize,
    /// Whether any of those links stays on this site.
    pub links_within_site: bool,
    /// 1 to 6 in a heading.
    pub level: Option<u8>,
    /// Inside an element that the markup calls the article or its body.
    pub in_article: bool,
    /// Inside an element that the markup calls a paywall.
    pub in_gate: bool,
    /// Inside navigation, a sidebar, comments or the like.
    pub is_chrome: bool,
    /// Whether any page might carry it. Found when first asked.
    pub is_filler: OnceCell<bool>,
    region: Option<usize>,
}

impl Block {
    pub fn is_link(&self) -> bool {
        self.linked * 2 > self.weight
    }
}

pub(super) fn weight(text: &str) -> usize {
    let ascii = count_bytes(text, |byte| byte.is_ascii_alphanumeric());
    let (mut rest, mut others) = (text, 0);
    loop {
        let mut letters = rest[encoding_rs::Encoding::ascii_valid_up_to(rest.as_bytes())..].chars();
        if letters.as_str().is_empty() {
            return ascii + others;
        }
        let one = |letter: char| match letter {
            '\u{4e00}'..='\u{9fa5}' => 3,
            _ if !letter.is_alphanumeric() => 0,
            _ if is_cjk(letter) => 3,
            _ => 1,
        };
        others += letters
            .by_ref()
            .take_while(|letter| !letter.is_ascii())
            .map(one)
            .sum::<usize>();
        rest = letters.as_str();
    }
}

/// An element whose tag or class says that it is not the content.
struct Region {
    parent: Option<usize>,
    /// Layout wrappers have names like `with-sidebar`, so a name alone can be overruled.
    by_name_only: bool,
    holds_content: bool,
    unlinked_weight: usize,
}

#[derive(Clone, Copy, Default)]
struct Context {
    region: Option<usize>,
    level: Option<u8>,
    /// Inside a link to another page: whether it is on this site.
    link: Option<bool>,
    in_article: bool,
    in_gate: bool,
}

/// What a class name or an id calls its element.
#[derive(Clone, Copy, Default)]
struct Named {
    body: bool,
    gate: bool,
    chrome: bool,
}

impl Named {
    fn or(self, other: Self) -> Self {
        Self {
            body: self.body || other.body,
            gate: self.gate || other.gate,
            chrome: self.chrome || other.chrome,
        }
    }
}

/// A page repeats its names many times.
struct KnownNames<'a> {
    words: &'a Vocabulary,
    meanings: HashMap<&'a str, Named>,
}

impl<'a> KnownNames<'a> {
    fn meaning(&mut self, list: &'a str) -> Named {
        if let Some(&known) = self.meanings.get(list) {
            return known;
        }
        let words = self.words;
        let named = if list.bytes().any(|byte| byte.is_ascii_whitespace()) {
            list.split_ascii_whitespace()
                .fold(Named::default(), |named, name| named.or(self.meaning(name)))
        } else if words.is_a_telling_name(list) {
            Named {
                body: words.body_names.finds(list),
                gate: words.gate_names.finds(list),
                chrome: words.chrome_names.finds(list) && !words.layout_names.finds(list),
            }
        } else {
            Named::default()
        };
        self.meanings.insert(list, named);
        named
    }
}

pub(super) fn blocks(page: &Page<'_>, words: &Vocabulary, own: &OwnAddresses) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut regions: Vec<Region> = Vec::new();
    let mut open = vec![Context::default()];
    let mut current = Block::default();
    let mut known = KnownNames {
        words,
        meanings: HashMap::with_capacity(512),
    };
    for edge in walk(*page.dom.root_element(), |element| {
        is_undrawn(element) || is_hidden(element)
    }) {
        let (Edge::Open(node) | Edge::Close(node)) = edge;
        let context = open.last().copied().unwrap_or_default();
        if let Some(element) = ElementRef::wrap(node) {
            if breaks_line(element.value())
                && !current.text.is_empty()
                && !(context.level.is_some() && heading_level(element.value()).is_none())
            {
                blocks.push(std::mem::take(&mut current));
            }
            match edge {
                Edge::Open(_) => open.push(enter(element, context, &mut regions, &mut known, own)),
                Edge::Close(_) => drop(open.pop()),
            }
        } else if let (Edge::Open(_), Some(text)) = (edge, node.value().as_text()) {
            add_text(&mut current, text, context);
        }
    }
    blocks.extend((!current.text.is_empty()).then_some(current));
    mark_chrome(&mut blocks, &mut regions);
    blocks
}

fn add_text(block: &mut Block, text: &str, context: Context) {
    if block.text.is_empty() {
        if text.trim_ascii_start().trim_start().is_empty() {
            return;
        }
        (block.region, block.level, block.in_article, block.in_gate) = (
            context.region,
            context.level,
            context.in_article,
            context.in_gate,
        );
    }
    let added = weight(text);
    block.text += text;
    block.weight += added;
    if let Some(within_site) = context.link {
        block.linked += added;
        block.links_within_site |= within_site;
    }
}

fn heading_level(element: &Element) -> Option<u8> {
    match element.name.local.as_bytes() {
        [b'h', level @ b'1'..=b'6'] => Some(level - b'0'),
        _ => None,
    }
}

fn enter<'a>(
    element: ElementRef<'a>,
    mut context: Context,
    regions: &mut Vec<Region>,
    known: &mut KnownNames<'a>,
    own: &OwnAddresses,
) -> Context {
    let tag = element.value();
    context.level = heading_level(tag).or(context.level);
    if *tag.name.local == *"a" {
        context.link = tag
            .get(&local_name!("href"))
            .and_then(|href| own.leads_elsewhere(href));
    }
    if matches!(&*tag.name.local, "html" | "body") {
        return context;
    }
    let names = || {
        tag.get(&local_name!("class"))
            .unwrap_or("")
            .split_ascii_whitespace()
            .chain(tag.get(&local_name!("id")))
    };
    let named = [local_name!("class"), local_name!("id")]
        .into_iter()
        .filter_map(|name| tag.get(&name))
        .fold(Named::default(), |named, list| {
            named.or(known.meaning(list))
        });
    let is_body = tag.get(&local_name!("itemprop")) == Some("articleBody") || named.body;
    context.in_article |= is_body || *tag.name.local == *"article";
    context.in_gate |= named.gate;
    if matches!(&*tag.name.local, "main" | "h1")
        || tag.get(&local_name!("itemprop")) == Some("articleBody")
    {
        let mut around = context.region;
        while let Some(region) = around
            .map(|index| &mut regions[index])
            .filter(|region| !region.holds_content)
        {
            region.holds_content = true;
            around = region.parent;
        }
    }
    let by_tag = matches!(
        &*tag.name.local,
        "nav" | "aside" | "footer" | "dialog" | "button" | "label"
    ) || matches!(
        tag.get(&local_name!("role")),
        Some("navigation" | "complementary" | "contentinfo" | "dialog" | "alertdialog" | "search")
    );
    let by_name = || {
        !is_body
            && !matches!(&*tag.name.local, "main" | "code" | "span" | "p")
            && heading_level(tag).is_none()
            && named.chrome
    };
    if by_tag || by_name() {
        let by_name_only =
            !by_tag && !names().any(|name| known.words.never_content_names.finds(name));
        regions.push(Region {
            parent: context.region,
            by_name_only,
            holds_content: false,
            unlinked_weight: 0,
        });
        context.region = Some(regions.len() - 1);
    }
    context
}

fn mark_chrome(blocks: &mut [Block], regions: &mut [Region]) {
    let mut total = 0;
    for block in blocks.iter() {
        total += block.weight - block.linked;
        if let Some(index) = block.region {
            regions[index].unlinked_weight += block.weight - block.linked;
        }
    }
    // A region always comes after its parent.
    for index in (0..regions.len()).rev() {
        if let Some(parent) = regions[index].parent {
            regions[parent].unlinked_weight += regions[index].unlinked_weight;
        }
    }
    let mut is_chrome: Vec<bool> = Vec::with_capacity(regions.len());
    for region in regions.iter() {
        let wraps_the_page = region.holds_content && region.unlinked_weight * 3 > total;
        let is_the_page = region.by_name_only
            && region.unlinked_weight * 10 > total * 7
            && region.unlinked_weight > super::LONG_TEXT;
        is_chrome.push(
            !(wraps_the_page || is_the_page)
                || region.parent.is_some_and(|parent| is_chrome[parent]),
        );
    }
    for block in blocks {
        block.is_chrome = block.region.is_some_and(|index| is_chrome[index]);
    }
}
