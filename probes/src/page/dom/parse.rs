//! Cuts the source into tags and texts, and hands each to the builder.

use std::{borrow::Cow, cell::OnceCell, ops::Range};

use memchr::memmem;

use super::{
    Attribute, Chars, Dom, Escaped, Slot, SourceRange, Tag, TextMode,
    build::{TreeBuilder, too_many_nodes},
    name_bit, scan,
};
use crate::Obstacle;

struct HtmlParser<'a> {
    bytes: &'a [u8],
    builder: TreeBuilder<'a>,
    /// The next byte that a text cannot keep as it is. One search serves many texts.
    next_escape: usize,
}

impl<'a> Dom<'a> {
    /// Reads any text as HTML. It is refused as soon as it has too many nodes, or nests them too deeply.
    pub fn parse(source: impl Into<Cow<'a, str>>) -> Result<Self, Obstacle> {
        let source = source.into();
        let length = source.len();
        Self::parse_start(source, length)
    }

    /// Keeps a source that is not HTML, with nothing in the tree.
    pub(crate) fn unparsed(source: Cow<'a, str>) -> Result<Self, Obstacle> {
        Self::parse_start(source, 0)
    }

    fn parse_start(source: Cow<'a, str>, length: usize) -> Result<Self, Obstacle> {
        u32::try_from(length).map_err(|_| too_many_nodes())?;
        let html = &source[..length];
        let mut parser = HtmlParser {
            bytes: html.as_bytes(),
            builder: TreeBuilder::new(html),
            next_escape: 0,
        };
        parser.read()?;
        let Dom {
            slots,
            attributes,
            escaped,
            ..
        } = parser.builder.finish();
        Ok(Self {
            source,
            slots,
            attributes,
            escaped,
        })
    }
}

impl HtmlParser<'_> {
    fn read(&mut self) -> Result<(), Obstacle> {
        let (bytes, mut at) = (self.bytes, 0);
        while at < bytes.len() {
            let markup = scan::markup_start(bytes, at);
            if markup > at {
                self.flowing_text(at..markup);
            }
            at = match markup < bytes.len() {
                true => self.markup(markup + 1)?,
                false => markup,
            };
            self.builder.check_limits()?;
        }
        Ok(())
    }

    /// Spans are asked for in the order of the source.
    #[inline]
    fn chars(&mut self, span: Range<usize>, context: TextMode) -> Chars {
        if self.next_escape <= span.start {
            let found = memchr::memchr3(b'&', b'\r', 0, &self.bytes[span.start..]);
            self.next_escape = found.map_or(usize::MAX, |offset| span.start + offset);
        }
        if self.next_escape >= span.end {
            return Chars::Plain(SourceRange::of(span));
        }
        let escaped = &mut self.builder.document.escaped;
        escaped.push(Escaped {
            span: SourceRange::of(span),
            context,
            read: OnceCell::new(),
        });
        Chars::Escaped(escaped.len() as u32 - 1)
    }

    fn flowing_text(&mut self, mut span: Range<usize>) {
        let letters = || scan::skip(self.bytes, span.start, |byte| byte.is_ascii_whitespace());
        if self.builder.is_before_body() {
            span.start = letters();
        } else if self.builder.is_in_grid() && letters() >= span.end {
            let space = Slot::new(Tag::Text, self.chars(span, TextMode::Flowing));
            self.builder.append(space);
            return;
        }
        if !span.is_empty() {
            let chars = self.chars(span, TextMode::Flowing);
            self.builder.text(chars);
        }
    }

    /// Reads from after a `<`, and gives where the text goes on.
    fn markup(&mut self, at: usize) -> Result<usize, Obstacle> {
        let bytes = self.bytes;
        let to_bracket = || scan::find(bytes, at, b'>').map_or(bytes.len(), |end| end + 1);
        let is_doctype = |start: &[u8]| start.eq_ignore_ascii_case(b"!doctype");
        Ok(match &bytes[at..] {
            [letter, ..] if letter.is_ascii_alphabetic() => self.start_tag(at)?,
            [b'/', letter, ..] if letter.is_ascii_alphabetic() => self.end_tag(at + 1)?,
            [b'!', b'-', b'-', ..] => {
                self.builder.append(Slot::bare(Tag::Comment));
                scan::comment_end(bytes, at + 1)
            }
            rest if rest.get(..8).is_some_and(is_doctype) => {
                let end = to_bracket();
                self.builder.doctype(&bytes[at + 8..end]);
                end
            }
            rest if rest.starts_with(b"![CDATA[") && self.builder.is_in_foreign_element() => {
                let end = memmem::find(rest, b"]]>").map_or(bytes.len(), |offset| at + offset);
                let chars = self.chars(at + 8..end, TextMode::Raw);
                self.builder.text(chars);
                bytes.len().min(end + 3)
            }
            _ => to_bracket(),
        })
    }

    fn end_tag(&mut self, at: usize) -> Result<usize, Obstacle> {
        let name = &self.bytes[at..scan::name_end(self.bytes, at)];
        let Some(end) = scan::tag_end(self.bytes, at + name.len(), |_, _| ())? else {
            return Ok(self.bytes.len());
        };
        self.builder.end(Tag::of(name), name);
        Ok(end.at)
    }

    fn start_tag(&mut self, at: usize) -> Result<usize, Obstacle> {
        let bytes = self.bytes;
        let name = at..scan::name_end(bytes, at);
        let tag = Tag::of(&bytes[name.clone()]);
        let mut element = Slot::new(tag, Chars::Plain(SourceRange::of(name.clone())));
        let first = self.builder.document.attributes.len();
        let keep = |name: Range<usize>, value| {
            element.name_bits |= name_bit(&bytes[name.clone()]);
            let (name, value) = (SourceRange::of(name), self.chars(value, TextMode::Value));
            (self.builder.document.attributes).push(Attribute { name, value });
        };
        let Some(end) = scan::tag_end(bytes, name.end, keep)? else {
            return Ok(bytes.len());
        };
        element.attributes = SourceRange::of(first..self.builder.document.attributes.len());
        let tag = self.builder.start(element, end.closes_itself);
        Ok(self.content(tag, end.at))
    }

    /// Reads the content of an element that has no markup in it, and gives where the markup goes on.
    fn content(&mut self, tag: Tag, mut at: usize) -> usize {
        if matches!(tag, Tag::Pre | Tag::Listing | Tag::Textarea) {
            for line_end in [b'\r', b'\n'] {
                at += usize::from(self.bytes.get(at) == Some(&line_end));
            }
        }
        let context = match tag {
            Tag::Script | Tag::Style => None,
            Tag::Title | Tag::Textarea => Some(TextMode::Boxed),
            Tag::Noscript | Tag::Iframe | Tag::Noembed | Tag::Noframes | Tag::Xmp => {
                Some(TextMode::Raw)
            }
            Tag::Plaintext => {
                let chars = self.chars(at..self.bytes.len(), TextMode::Raw);
                self.builder.text(chars);
                return self.bytes.len();
            }
            // A page of frames shows nothing of its own.
            Tag::Frameset if self.builder.is_before_body() => return self.bytes.len(),
            _ => return at,
        };
        let end = scan::raw_text_end(self.bytes, at, tag.name().unwrap_or_default());
        if end > at {
            let content = match context {
                Some(context) => Slot::new(Tag::Text, self.chars(at..end, context)),
                None => Slot::new(Tag::SourceCode, Chars::Plain(SourceRange::of(at..end))),
            };
            self.builder.append(content);
        }
        end
    }
}
