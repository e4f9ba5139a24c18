//! A response, decoded and parsed once, within limits.

pub(crate) mod attributes;
pub(crate) mod charset;
pub(crate) mod css;
mod dom;
mod scan;
mod unseen;
pub(crate) mod visible;

use std::{borrow::Cow, ops::Range};

use ego_tree::NodeId;
use html5ever::{LocalName, local_name};
use pubverify_messages::message;
use scraper::{ElementRef, Html};
use serde_json::Value;

use self::{attributes::Attributes, css::Css, dom::Dom};
use crate::{Obstacle, Response, decode, kit::script};

pub(crate) struct Page<'a> {
    pub response: &'a Response,
    pub source: Cow<'a, str>,
    /// Empty when the body is JSON.
    pub dom: Html,
    pub json: Option<Value>,
    scripts: Vec<Range<usize>>,
    elements: Vec<(NodeId, LocalName)>,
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
        let Dom { html, scripts } = dom::parse(if json.is_some() { "" } else { &source })?;
        let (mut elements, mut names) =
            (Vec::with_capacity(html.tree.nodes().len()), String::new());
        for element in html.root_element().descendent_elements() {
            elements.push((element.id(), element.value().name.local.clone()));
            names.extend(
                [local_name!("class"), local_name!("id")]
                    .into_iter()
                    .filter_map(|name| element.value().get(&name)),
            );
        }
        Ok(Self {
            response,
            source,
            dom: html,
            json,
            scripts,
            elements,
            names,
        })
    }

    /// In document order.
    pub fn elements(&self) -> impl Iterator<Item = ElementRef<'_>> {
        self.elements
            .iter()
            .filter_map(|(id, _)| ElementRef::wrap(self.dom.tree.get(*id)?))
    }

    /// The matching elements in document order.
    pub fn select<'s>(&'s self, css: &'s Css) -> impl Iterator<Item = ElementRef<'s>> {
        css.matcher(&self.names)
            .into_iter()
            .flat_map(move |matcher| {
                self.elements.iter().filter_map(move |(id, tag)| {
                    matcher.take(tag, || ElementRef::wrap(self.dom.tree.get(*id)?))
                })
            })
    }

    /// The source of every inline script.
    pub fn scripts(&self) -> impl Iterator<Item = &str> {
        self.scripts.iter().map(|range| &self.source[range.clone()])
    }

    /// What a reader sees in `element` or, for a script, its source.
    pub fn content<'s>(&self, element: ElementRef<'s>) -> Cow<'s, str> {
        match element.value().name() {
            "script" => element.text().next().unwrap_or("").into(),
            _ => visible::text_of(element).into(),
        }
    }
}

/// The tree of a document that is no response, within the same limits.
pub fn parse_html(source: &str) -> Result<Html, Obstacle> {
    Ok(dom::parse(source)?.html)
}

/// The text of a piece of HTML, as platforms put it in JSON.
pub(crate) fn markup_text(markup: &str) -> Result<String, Obstacle> {
    with_markup(markup, visible::text_of)
}

pub(crate) fn with_markup<T>(
    markup: &str,
    reader: impl FnOnce(ElementRef<'_>) -> T,
) -> Result<T, Obstacle> {
    Ok(reader(dom::parse(markup)?.html.root_element()))
}
