//! A response, decoded and parsed once, within limits.

mod decode;
mod dom;
mod outline;
pub(crate) mod visible;

use std::{borrow::Cow, ops::Range};

use scraper::{ElementRef, Html, Selector};
use serde_json::Value;

use crate::{Obstacle, Response, kit::script};

pub(crate) struct Page<'a> {
    pub response: &'a Response,
    pub source: Cow<'a, str>,
    /// Empty when the body is JSON.
    pub dom: Html,
    pub json: Option<Value>,
    scripts: Vec<Range<usize>>,
}

impl<'a> Page<'a> {
    pub fn parse(response: &'a Response) -> Result<Self, Obstacle> {
        let source = decode::decode(&response.body, response.header("content-type"));
        let start = source.trim();
        if start.starts_with(['{', '[']) && start.ends_with(['}', ']']) || start == "null" {
            let json = script::literal(start)
                .ok_or_else(|| Obstacle::new("the reply is JSON that is broken, or past the nesting or size limit"))?;
            return Ok(Self { response, source, dom: Html::parse_document(""), json: Some(json), scripts: Vec::new() });
        }
        let outline = outline::outline(&source)?;
        let dom = dom::parse(&outline.markup)?;
        Ok(Self { response, source, dom, json: None, scripts: outline.scripts })
    }

    /// The matching elements in document order.
    pub fn select<'s>(&'s self, selector: &'s Selector) -> impl Iterator<Item = ElementRef<'s>> {
        self.dom.root_element().descendent_elements().filter(|element| selector.matches(element))
    }

    /// The source of every inline script.
    pub fn scripts(&self) -> impl Iterator<Item = &str> {
        self.scripts.iter().map(|range| &self.source[range.clone()])
    }

    /// What a reader sees in `element` or, for a script, its source.
    pub fn content(&self, element: ElementRef<'_>) -> Cow<'_, str> {
        if element.value().name() != "script" {
            return visible::text_of(element).into();
        }
        let index = element.text().next().and_then(|index| index.parse::<usize>().ok());
        index.and_then(|index| self.scripts.get(index)).map_or("", |range| &self.source[range.clone()]).into()
    }
}

/// The text of a piece of HTML, as platforms put it in JSON.
pub(crate) fn markup_text(markup: &str) -> Result<String, Obstacle> {
    let dom = dom::parse(&outline::outline(markup)?.markup)?;
    Ok(visible::text_of(dom.root_element()))
}
