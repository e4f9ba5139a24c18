//! Builds the DOM, within limits that act while the parser is still at work.
//!
//! The tree is html5ever's, but the tokens are cut here: its own tokenizer copies a page a character
//! at a time, and was a third of a check's cost. Here texts and scripts are slices of one buffer,
//! and the text of comments and unread attributes are passed over, as is all that is [`unseen`].
//! Property tests hold it to html5ever.

use std::{ops::Range, sync::Arc};

use ego_tree::{NodeId, Tree};
use html5ever::{
    Attribute, LocalName, QualName, local_name, ns,
    tendril::StrTendril,
    tokenizer::{Doctype, Tag, TagKind, Token, TokenSink, TokenSinkResult, states::RawKind},
    tree_builder::{TreeBuilder, TreeSink},
};
use pubverify_messages::message;
use scraper::{Html, HtmlTreeSink, Node};

use super::{
    attributes, scan,
    unseen::{self, Gap},
};
use crate::Obstacle;

const DEEPEST: usize = 1_000;
const MOST_NODES: usize = 1_000_000;
/// The parser may search every open element at each tag: this bounds tags times depth.
const MOST_WORK: usize = 200_000_000;
const TAGS_BETWEEN_CHECKS: usize = 128;

pub(super) struct Dom {
    pub html: Html,
    /// Where the source of each inline script stands.
    pub scripts: Vec<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Text {
    Flowing,
    /// In a `title` or a `textarea`.
    Boxed,
    Value,
    /// With no character references.
    Raw,
}

struct Parser<'a> {
    source: &'a str,
    shared: StrTendril,
    wanted: Arc<attributes::Names>,
    builder: TreeBuilder<NodeId, HtmlTreeSink>,
    scripts: Vec<Range<usize>>,
    work: usize,
    /// The last one that was met.
    gap: Gap,
    /// Where the last start tag of a block ends.
    block_start: usize,
    /// A heading is one line, whatever blocks it holds, so its spaces matter.
    in_heading: bool,
}

pub(super) fn parse(source: &str) -> Result<Dom, Obstacle> {
    if u32::try_from(source.len()).is_err() {
        return Err(too_many_nodes());
    }
    let mut html = Html::new_document();
    // A tag makes about one node, and a tree that has to grow is copied.
    let tags = memchr::memchr_iter(b'<', source.as_bytes()).count();
    html.tree = Tree::with_capacity(Node::Document, (tags + tags / 2).min(MOST_NODES / 10));
    let builder = TreeBuilder::new(HtmlTreeSink::new(html), Default::default());
    let (shared, wanted) = (source.into(), attributes::wanted());
    let mut parser = Parser {
        source,
        shared,
        wanted,
        builder,
        scripts: Vec::new(),
        work: 0,
        gap: Gap::default(),
        block_start: 0,
        in_heading: false,
    };
    let (bytes, mut at, mut tags) = (source.as_bytes(), 0, 0);
    while at < bytes.len() {
        let opens_markup = |at: &usize| match bytes.get(at + 1) {
            Some(b'/') => at + 2 < bytes.len(),
            next => {
                next.is_some_and(|&byte| byte.is_ascii_alphabetic() || matches!(byte, b'!' | b'?'))
            }
        };
        let letters = scan::skip(bytes, at, |byte| byte.is_ascii_whitespace());
        let start = if bytes.get(letters) == Some(&b'<') && opens_markup(&letters) {
            letters
        } else {
            let mut brackets =
                memchr::memchr_iter(b'<', &bytes[letters..]).map(|offset| letters + offset);
            brackets.find(opens_markup).unwrap_or(bytes.len())
        };
        if start > at && (start > letters || parser.needs_space(at)) {
            parser.characters(at..start, Text::Flowing);
        }
        at = if start < bytes.len() {
            parser.markup(start + 1)?
        } else {
            start
        };
        tags += 1;
        if tags % TAGS_BETWEEN_CHECKS == 0 {
            parser.check_limits()?;
        }
    }
    parser.send(Token::EOFToken);
    parser.builder.end();
    parser.check_limits()?;
    Ok(Dom {
        html: parser.builder.sink.finish(),
        scripts: parser.scripts,
    })
}

fn too_many_nodes() -> Obstacle {
    Obstacle::new(message!("page-too-many-nodes", most = MOST_NODES))
}

/// The commonest names are spared the hashing.
fn tag_name(name: &str) -> LocalName {
    match name {
        "a" => local_name!("a"),
        "div" => local_name!("div"),
        "span" => local_name!("span"),
        "li" => local_name!("li"),
        "p" => local_name!("p"),
        "ul" => local_name!("ul"),
        _ if name.bytes().any(|byte| byte.is_ascii_uppercase()) => name.to_ascii_lowercase().into(),
        _ => name.into(),
    }
}

impl Parser<'_> {
    fn send(&self, token: Token) {
        drop(self.builder.process_token(token, 0));
    }

    /// Whether the white space that starts at `at`, and has no letters after it, may part two words.
    fn needs_space(&mut self, at: usize) -> bool {
        if self.in_heading {
            return true;
        }
        if at == self.block_start {
            return false;
        }
        if at >= self.gap.end {
            self.gap = Gap::at(self.source.as_bytes(), at);
        }
        !self.gap.ends_line
    }

    fn slice(&self, span: Range<usize>) -> StrTendril {
        self.shared.subtendril(span.start as u32, span.len() as u32)
    }

    fn text(&self, span: Range<usize>, kind: Text) -> StrTendril {
        let text = &self.source[span.clone()];
        if memchr::memchr3(b'&', b'\r', 0, text.as_bytes()).is_none() {
            // A tendril holds this much in itself.
            return if text.len() <= 8 {
                text.into()
            } else {
                self.slice(span)
            };
        }
        let mut text = std::borrow::Cow::from(text);
        if memchr::memchr2(b'\r', 0, text.as_bytes()).is_some() {
            let for_null = if kind == Text::Flowing {
                ""
            } else {
                "\u{fffd}"
            };
            text = text
                .replace("\r\n", "\n")
                .replace('\r', "\n")
                .replace('\0', for_null)
                .into();
        }
        let unescaped = match kind {
            Text::Raw => text,
            Text::Value => htmlize::unescape_attribute(text),
            Text::Flowing | Text::Boxed => htmlize::unescape(text),
        };
        unescaped.as_ref().into()
    }

    fn characters(&self, span: Range<usize>, kind: Text) {
        if !span.is_empty() {
            self.send(Token::CharacterTokens(self.text(span, kind)));
        }
    }

    /// Reads from after a `<`, and gives where the text goes on.
    fn markup(&mut self, at: usize) -> Result<usize, Obstacle> {
        let bytes = self.source.as_bytes();
        let to_bracket = || scan::find(bytes, at, b'>').map_or(bytes.len(), |end| end + 1);
        match &bytes[at..] {
            [letter, ..] if letter.is_ascii_alphabetic() => self.tag(TagKind::StartTag, at),
            [b'/', letter, ..] if letter.is_ascii_alphabetic() => self.tag(TagKind::EndTag, at + 1),
            [b'!', b'-', b'-', ..] => Ok(self.comment(scan::comment_end(bytes, at + 1))),
            [b'/', b'>', ..] => Ok(at + 2),
            rest if rest
                .get(..8)
                .is_some_and(|start| start.eq_ignore_ascii_case(b"!doctype")) =>
            {
                let end = to_bracket();
                self.doctype(self.source[at + 8..end].trim_end_matches('>'));
                Ok(end)
            }
            rest if rest.starts_with(b"![CDATA[")
                && self
                    .builder
                    .adjusted_current_node_present_but_not_in_html_namespace() =>
            {
                let end =
                    memchr::memmem::find(rest, b"]]>").map_or(bytes.len(), |offset| at + offset);
                self.characters(at + 8..end, Text::Raw);
                Ok(bytes.len().min(end + 3))
            }
            _ => Ok(self.comment(to_bracket())),
        }
    }

    fn comment(&self, end: usize) -> usize {
        self.send(Token::CommentToken(StrTendril::new()));
        end
    }

    /// It decides only whether a table ends a paragraph.
    fn doctype(&self, declaration: &str) {
        let mut quoted = declaration
            .split(['"', '\''])
            .skip(1)
            .step_by(2)
            .map(StrTendril::from);
        let name = declaration
            .split_ascii_whitespace()
            .next()
            .map(|name| name.to_ascii_lowercase().into());
        let public_id = if declaration.to_ascii_lowercase().contains("public") {
            quoted.next()
        } else {
            None
        };
        self.send(Token::DoctypeToken(Doctype {
            name,
            public_id,
            system_id: quoted.next(),
            force_quirks: false,
        }));
    }

    fn tag(&mut self, kind: TagKind, at: usize) -> Result<usize, Obstacle> {
        let (source, bytes) = (self.source, self.source.as_bytes());
        let name = &source[at..scan::name_end(bytes, at)];
        let mut attrs: Vec<Attribute> = Vec::new();
        let keep = |name: Range<usize>, value| {
            if kind == TagKind::EndTag {
                return;
            }
            let found = self.wanted.find(&bytes[name]);
            if let Some(local) =
                found.filter(|&local| attrs.iter().all(|earlier| earlier.name.local != *local))
            {
                attrs.push(Attribute {
                    name: QualName::new(None, ns!(), local.clone()),
                    value: self.text(value, Text::Value),
                });
            }
        };
        let Some(end) = scan::tag_end(bytes, at + name.len(), keep)? else {
            return Ok(bytes.len());
        };
        if matches!(name.as_bytes(), [b'h' | b'H', b'1'..=b'6']) {
            self.in_heading = kind == TagKind::StartTag;
        }
        if kind == TagKind::StartTag && unseen::is_block(name.as_bytes()) {
            self.block_start = end.at;
        }
        let tag = Tag {
            kind,
            name: tag_name(name),
            self_closing: end.closes_itself,
            attrs,
            had_duplicate_attributes: false,
        };
        let content = match self.builder.process_token(Token::TagToken(tag), 0) {
            TokenSinkResult::RawData(_)
                if name.eq_ignore_ascii_case("script") || name.eq_ignore_ascii_case("style") =>
            {
                let content = end.at..scan::raw_text_end(bytes, end.at, &name.to_ascii_lowercase());
                if name.eq_ignore_ascii_case("script") && !content.is_empty() {
                    self.scripts.push(content.clone());
                    self.send(Token::CharacterTokens(self.slice(content.clone())));
                }
                return Ok(content.end);
            }
            TokenSinkResult::RawData(raw) => (
                scan::raw_text_end(bytes, end.at, name),
                if raw == RawKind::Rcdata {
                    Text::Boxed
                } else {
                    Text::Raw
                },
            ),
            TokenSinkResult::Plaintext => (bytes.len(), Text::Raw),
            _ if name == "svg" && kind == TagKind::StartTag && !end.closes_itself => {
                return Ok(unseen::drawing_end(bytes, end.at).unwrap_or(end.at));
            }
            _ => return Ok(end.at),
        };
        self.characters(end.at..content.0, content.1);
        Ok(content.0)
    }

    fn check_limits(&mut self) -> Result<(), Obstacle> {
        let html = self.builder.sink.0.borrow();
        let depth = html
            .tree
            .nodes()
            .next_back()
            .map_or(0, |newest| newest.ancestors().count());
        self.work += depth * TAGS_BETWEEN_CHECKS;
        if depth > DEEPEST || self.work > MOST_WORK {
            return Err(Obstacle::new(message!("page-too-deep", most = DEEPEST)));
        }
        if html.tree.nodes().len() > MOST_NODES {
            Err(too_many_nodes())
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use ego_tree::iter::Edge;
    use proptest::prelude::*;

    use super::*;

    /// The tree without what is left out by design: comments, styles, unread attributes, and line ends in scripts.
    fn drawn(html: &Html) -> String {
        let wanted = attributes::wanted();
        let show = |edge: Edge<'_, Node>| match edge {
            Edge::Open(node) => match (
                node.value(),
                node.parent().and_then(|parent| parent.value().as_element()),
            ) {
                (Node::Element(element), _) => {
                    let kept = element
                        .attrs()
                        .filter(|(name, _)| wanted.find(name.as_bytes()).is_some());
                    format!("«{} {:?}|", element.name(), kept.collect::<Vec<_>>())
                }
                (Node::Text(_), Some(parent)) if parent.name() == "style" => String::new(),
                (Node::Text(text), _) => text.replace("\r\n", "\n").replace('\r', "\n"),
                _ => String::new(),
            },
            Edge::Close(node) => if node.value().is_element() { "»" } else { "" }.into(),
        };
        html.tree.root().traverse().map(show).collect()
    }

    /// With no drawing, and no white space that stands alone.
    const ANY_MARKUP: &str = concat!(
        r#"(<!DOCTYPE html>)?(</?(p|B|a|div|table|td|math|select|template|title"#,
        r#"|textarea|script|SCRIPT|style|noscript|x-y)"#,
        r#"( class=| ID| junk=|/|"a&amp;b"|'c>d'|&copy=1| ){0,3}>"#,
        r#"|<script|</script|<!--|-->|--!>|<!\[CDATA\[|\]\]>|<\?"#,
        r#"|&(amp;|lt|notit;|#x4e2d;|#150|nbsp;|zz;)|a\r\n| a|[<>/='"a汉!&-]){0,40}"#
    );

    const INDENTED_MARKUP: &str = concat!(
        r#"( ?</?(p|b|a|div|li|nav|h1|table|td|select|option|template|svg|g|path/)"#,
        r#"( hidden| style="display:none"| class=a)?> ?|<!---->|[a-c]){0,30}"#
    );

    fn words(html: &Html) -> String {
        crate::kit::one_line(&crate::page::visible::text_of(html.root_element()))
    }

    proptest! {
        #![proptest_config(proptest::test_runner::Config { cases: 600, ..crate::kit::seeded() })]
        #[test]
        fn the_tree_is_the_one_that_html5ever_builds_alone(page in ANY_MARKUP) {
            prop_assert_eq!(drawn(&parse(&page).unwrap().html), drawn(&Html::parse_document(&page)));
        }

        #[test]
        fn what_is_skipped_changes_no_word(page in INDENTED_MARKUP) {
            prop_assert_eq!(words(&parse(&page).unwrap().html), words(&Html::parse_document(&page)));
        }
    }

    #[test]
    fn a_space_beside_a_stray_or_hidden_block_still_parts_two_words() {
        for between in [
            " </div>",
            "</li> ",
            " <td>",
            " <p hidden>x</p>",
            "<p hidden>x</p> ",
        ] {
            let page = format!("<b>one</b>{between}<b>two</b>");
            assert_eq!(words(&parse(&page).unwrap().html), "one two", "{page}");
        }
    }

    #[test]
    fn a_heading_keeps_the_spaces_between_its_blocks() {
        let heading = parse("<h1><div>one</div> <div>two</div></h1>")
            .unwrap()
            .html;
        assert_eq!(heading.root_element().text().collect::<String>(), "one two");
    }

    #[test]
    fn scripts_are_found_and_their_lookalikes_are_not() {
        let page = "<p title='<script>'><!-- <script> --><SCRIPT a=b>x<y</SCRIPT><title><script></title>\
                    <script><!-- w('<script></script>') --></script>after";
        let scripts: Vec<&str> = parse(page)
            .unwrap()
            .scripts
            .into_iter()
            .map(|span| &page[span])
            .collect();
        assert_eq!(scripts, ["x<y", "<!-- w('<script></script>') -->"]);
    }
}
