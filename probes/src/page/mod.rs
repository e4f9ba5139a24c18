//! A response, decoded and parsed once, within limits.

pub(crate) mod charset;
pub(crate) mod css;
mod dom;
mod streamed;
pub(crate) mod styles;
pub(crate) mod visible;

use std::borrow::Cow;

use pubverify_messages::message;
use serde_json::Value;
use url::Url;

use self::css::Css;
pub use self::dom::{Dom, Node, Tag};
pub(crate) use self::dom::{Edge, NodeId};
use crate::{Obstacle, Response, decode, kit::script};

pub(crate) struct Page<'a> {
    pub response: &'a Response,
    /// Its tree is empty when the body is JSON.
    pub dom: Dom<'a>,
    pub json: Option<Value>,
    /// What its relative links start from: its `<base>`, or else its own address.
    pub base: Url,
    /// In document order, each with its tag, so that a search by tag reads little memory.
    elements: Vec<(NodeId, Tag)>,
    /// Every class and id, run together.
    names: String,
}

impl<'a> Page<'a> {
    pub fn parse(response: &'a Response) -> Result<Self, Obstacle> {
        let label = charset::label(&response.body, response.header("content-type"));
        let (source, ..) = decode(&response.body, label);
        let start = source.trim();
        let mut json = None;
        if start.starts_with(['{', '[']) && start.ends_with(['}', ']']) || start == "null" {
            let broken = || Obstacle::new(message!("page-broken-json"));
            json = Some(script::literal(start).ok_or_else(broken)?);
        }
        let dom = match json {
            Some(_) => Dom::unparsed(source)?,
            None => Dom::parse(source)?,
        };
        let mut page = Self {
            base: response.url.clone(),
            response,
            dom,
            json,
            elements: Vec::new(),
            names: String::new(),
        };
        page.index();
        if page.tagged(Tag::Template).any(streamed::is_a_place) {
            streamed::put_in_place(&mut page.dom);
            page.index();
        }
        let base = page.tagged(Tag::Base).find_map(|base| base.attr("href"));
        if let Some(base) = base.and_then(|href| response.url.join(href).ok().filter(Url::has_host))
        {
            page.base = base;
        }
        Ok(page)
    }

    fn index(&mut self) {
        let size = self.dom.size();
        let (mut elements, mut names) = (Vec::with_capacity(size), String::with_capacity(8 * size));
        for element in self.dom.root().elements() {
            elements.push((element.id(), element.tag()));
            names.extend(element.attr("class"));
            names.extend(element.attr("id"));
        }
        (self.elements, self.names) = (elements, names);
    }

    /// The decoded body.
    pub fn source(&self) -> &str {
        self.dom.source()
    }

    /// In document order.
    pub fn elements(&self) -> impl Iterator<Item = Node<'_>> {
        self.elements.iter().map(|&(id, _)| self.dom.node(id))
    }

    /// The elements with this tag, in document order.
    pub fn tagged(&self, wanted: Tag) -> impl Iterator<Item = Node<'_>> {
        let found = self.elements.iter().filter(move |(_, tag)| *tag == wanted);
        found.map(|&(id, _)| self.dom.node(id))
    }

    /// The matching elements in document order.
    pub fn select<'s>(&'s self, css: &'s Css) -> impl Iterator<Item = Node<'s>> {
        let matcher = css.matcher(&self.names);
        matcher.into_iter().flat_map(move |mut matcher| {
            let tags = matcher.tags();
            let possible = self
                .elements
                .iter()
                .filter(move |(_, tag)| tags[*tag as usize]);
            let elements = possible.map(|&(id, _)| self.dom.node(id));
            elements.filter(move |&element| matcher.matches(element))
        })
    }

    /// The addresses that its `<link>` elements and `Link` headers give this relation.
    pub fn related<'s>(&'s self, relation: &'s str) -> impl Iterator<Item = Url> {
        let is_it = move |rel: &str| {
            let mut words = rel.trim_matches(['"', '\'']).split_ascii_whitespace();
            words.any(|word| word.eq_ignore_ascii_case(relation))
        };
        let in_elements = self.tagged(Tag::Link).filter_map(move |link| {
            is_it(link.attr("rel")?).then_some(())?;
            self.base.join(link.attr("href")?).ok()
        });
        let in_headers = (self.response.headers.iter())
            .filter(|(name, _)| name.eq_ignore_ascii_case("link"))
            .flat_map(|(_, links)| links.split('<'))
            .filter_map(move |link| {
                let (href, parameters) = link.split_once('>')?;
                let mut parameters = parameters.split([';', ',']);
                is_it(parameters.find_map(|pair| pair.trim().strip_prefix("rel="))?)
                    .then_some(())?;
                self.response.url.join(href).ok()
            });
        in_elements.chain(in_headers)
    }

    /// The source of every inline script.
    pub fn scripts(&self) -> impl Iterator<Item = &str> {
        self.tagged(Tag::Script).filter_map(Node::source_code)
    }

    /// What a reader sees in `element` or, for a script, its source.
    pub fn content<'s>(&self, element: Node<'s>) -> Cow<'s, str> {
        match element.tag() {
            Tag::Script => element.source_code().unwrap_or("").into(),
            _ => visible::text_of(element).into(),
        }
    }
}

/// The text of a piece of HTML, as platforms put it in JSON.
pub(crate) fn markup_text(markup: &str) -> Result<String, Obstacle> {
    with_markup(markup, visible::text_of)
}

pub(crate) fn with_markup<T>(
    markup: &str,
    reader: impl FnOnce(Node<'_>) -> T,
) -> Result<T, Obstacle> {
    Ok(reader(Dom::parse(markup)?.root()))
}
