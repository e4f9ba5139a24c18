//! Where in a response a value stands, and how to get it out.

use std::{borrow::Cow, sync::OnceLock};

use pubverify_messages::message;
use regex::Regex;
use serde::Deserialize;
use serde_json::Value;

use super::through_serde;
use crate::{
    Count,
    kit::script,
    page::{Node, Page, css::Css, markup_text, visible::is_hidden, with_markup},
    parse_count,
};

/// A regular expression. Its syntax is checked as it loads, but most are never needed in a run, so
/// it is compiled on first use.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Pattern {
    text: String,
    compiled: OnceLock<Option<Regex>>,
}

/// The error is for serde.
pub(crate) fn check_syntax(pattern: &str) -> Result<(), String> {
    if crate::lazy::are_patterns_checked() {
        return Ok(());
    }
    regex_syntax::parse(pattern).map(drop).map_err(|error| {
        let cause = error.to_string();
        through_serde(message!("probes-file-bad-pattern", cause))
    })
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        check_syntax(&text)?;
        Ok(Self {
            text,
            compiled: OnceLock::new(),
        })
    }
}

impl Pattern {
    /// `None` for one too large to compile, which therefore matches nothing.
    pub fn regex(&self) -> Option<&Regex> {
        self.compiled
            .get_or_init(|| Regex::new(&self.text).ok())
            .as_ref()
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.regex().is_some_and(|regex| regex.is_match(text))
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum ResponsePart {
    Url,
    Status,
    Body,
    Scripts,
}

/// One place (`css`, `var`, `json`, `header` or `of`), and filters on what is found there.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, remote = "Self")]
pub(crate) struct Source {
    css: Option<Css>,
    attr: Option<String>,
    var: Option<String>,
    json: Option<String>,
    header: Option<String>,
    of: Option<ResponsePart>,
    /// The value is HTML, and its text is wanted.
    html: bool,
    /// The value must match; the first group, if any, replaces it.
    pattern: Option<Pattern>,
    contains: Vec<String>,
    is: Vec<String>,
    is_not: Vec<String>,
}

impl<'de> Deserialize<'de> for Source {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let source = Self::deserialize(deserializer)?;
        let places = [
            source.css.is_some(),
            source.var.is_some(),
            source.json.is_some(),
            source.header.is_some(),
            source.of.is_some(),
        ];
        if places.into_iter().filter(|&given| given).count() != 1 {
            return Err(serde::de::Error::custom(through_serde(message!(
                "probes-file-one-place"
            ))));
        }
        Ok(source)
    }
}

/// A page, and the part of its data that `json` paths start from.
#[derive(Clone, Copy)]
pub(crate) struct SourceScope<'a> {
    pub page: &'a Page<'a>,
    pub data: &'a Value,
}

/// The HTML that a text was taken from.
pub(crate) struct SourceMarkup<'a> {
    pub root: Node<'a>,
    /// Whether it is the page's own, and not a value in data.
    pub is_drawn: bool,
    /// Whether a pattern may have left out some of it.
    pub is_cut: bool,
}

/// Nested matches each repeat their text, so a page could make reading them all quadratic.
const MOST_VALUES: usize = 200;

type SourceValues<'a> = Box<dyn Iterator<Item = Cow<'a, str>> + 'a>;

impl Source {
    fn found<'a>(&'a self, SourceScope { page, data }: SourceScope<'a>) -> SourceValues<'a> {
        if let Some(css) = &self.css {
            return Box::new(
                page.select(css)
                    .filter_map(move |element| match &self.attr {
                        Some(name) => element.attr(name).map(Cow::Borrowed),
                        None => (!is_hidden(element)).then(|| page.content(element)),
                    }),
            );
        }
        if let Some(name) = &self.var {
            return Box::new(page.scripts().filter_map(|source| {
                Some(
                    as_text(&script::assigned(source, name)?)?
                        .into_owned()
                        .into(),
                )
            }));
        }
        if let Some(path) = &self.json {
            return Box::new(descend(data, path).into_iter().filter_map(as_text));
        }
        let response = page.response;
        let single: Option<Cow<'a, str>> = match self.of {
            Some(ResponsePart::Scripts) => return Box::new(page.scripts().map(Cow::Borrowed)),
            Some(ResponsePart::Url) => Some(response.url.as_str().into()),
            Some(ResponsePart::Status) => Some(response.status.to_string().into()),
            Some(ResponsePart::Body) => Some(page.source().into()),
            None => self
                .header
                .as_ref()
                .and_then(|name| response.header(name))
                .map(Cow::Borrowed),
        };
        Box::new(single.into_iter())
    }

    fn filter(&self, value: &str) -> Option<String> {
        let value: Cow<'_, str> = if self.html {
            markup_text(value).ok()?.into()
        } else {
            value.into()
        };
        let value = match &self.pattern {
            Some(pattern) => pattern
                .regex()?
                .captures(&value)
                .and_then(|groups| groups.get(1).or(groups.get(0)))?
                .as_str(),
            None => &value,
        }
        .trim();
        let passes = (self.contains.is_empty()
            || self.contains.iter().any(|words| value.contains(words)))
            && (self.is.is_empty() || self.is.iter().any(|wanted| wanted == value))
            && !self.is_not.iter().any(|unwanted| unwanted == value);
        passes.then(|| value.to_owned())
    }

    pub fn values<'a>(&'a self, scope: SourceScope<'a>) -> impl Iterator<Item = String> + 'a {
        let limit = if self.css.is_some() && self.attr.is_none() {
            MOST_VALUES
        } else {
            usize::MAX
        };
        self.found(scope)
            .take(limit)
            .filter_map(|value| self.filter(&value))
    }

    /// Hands `reader` the HTML behind the first value that has text, or else behind the first of all.
    fn read_markup<T>(
        &self,
        scope: SourceScope<'_>,
        reader: impl FnOnce(SourceMarkup<'_>) -> T,
    ) -> Option<T> {
        let read = |root: Node<'_>, is_drawn| {
            reader(SourceMarkup {
                root,
                is_drawn,
                is_cut: self.pattern.is_some(),
            })
        };
        let has_text = |value: &str| self.filter(value).is_some_and(|text| !text.is_empty());
        if let Some(css) = self
            .css
            .as_ref()
            .filter(|_| self.attr.is_none() && !self.html)
        {
            let shown = || {
                let elements = scope.page.select(css).take(MOST_VALUES);
                elements.filter(|&element| !is_hidden(element))
            };
            let with_text = shown().find(|&element| has_text(&scope.page.content(element)));
            return Some(read(with_text.or_else(|| shown().next())?, true));
        }
        let value = self.found(scope).find(|value| has_text(value));
        let value = value.or_else(|| self.found(scope).next())?;
        // Platforms escape plain text as HTML too, and link its addresses only as they draw it.
        (self.html && value.contains('<')).then_some(())?;
        with_markup(&value, |root| read(root, false)).ok()
    }

    /// The data in the script that this names, as JSON, percent-encoded JSON or a literal.
    pub fn embedded_data(&self, page: &Page<'_>) -> Option<Value> {
        if let Some(name) = &self.var {
            return page
                .scripts()
                .find_map(|source| script::assigned(source, name));
        }
        let text = self
            .values(SourceScope {
                page,
                data: &Value::Null,
            })
            .next()?;
        if text.starts_with('%') {
            return script::literal(
                &percent_encoding::percent_decode_str(&text).decode_utf8_lossy(),
            );
        }
        script::literal(&text)
    }
}

/// Places to try in order.
#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct Sources(pub Vec<Source>);

impl Sources {
    pub fn values<'a>(&'a self, scope: SourceScope<'a>) -> impl Iterator<Item = String> + 'a {
        self.0.iter().flat_map(move |source| source.values(scope))
    }

    pub fn first(&self, scope: SourceScope<'_>) -> Option<String> {
        self.values(scope).find(|value| !value.is_empty())
    }

    /// Hands `reader` the HTML that [`Self::first`] took its text from. `None` if that was plain text.
    pub fn read_markup<T>(
        &self,
        scope: SourceScope<'_>,
        reader: impl FnOnce(SourceMarkup<'_>) -> T,
    ) -> Option<T> {
        let with_text = |source: &&Source| source.values(scope).any(|value| !value.is_empty());
        // A post that is only pictures has no text, and may have links.
        let present = |source: &&Source| source.values(scope).next().is_some();
        let source = (self.0.iter().find(with_text)).or_else(|| self.0.iter().find(present))?;
        source.read_markup(scope, reader)
    }

    pub fn count(&self, scope: SourceScope<'_>) -> Option<Count> {
        self.values(scope).find_map(|value| parse_count(&value))
    }

    pub fn any(&self, scope: SourceScope<'_>) -> bool {
        self.values(scope).next().is_some()
    }

    pub fn all(&self, scope: SourceScope<'_>) -> bool {
        self.0
            .iter()
            .all(|source| source.values(scope).next().is_some())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Null is absent. A list or object is present, with no text of its own.
fn as_text(value: &Value) -> Option<Cow<'_, str>> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.into()),
        Value::Array(_) | Value::Object(_) => Some("".into()),
        other => Some(other.to_string().into()),
    }
}

/// The values at a dotted path, where `*` is every item, `last` the last, and `voteup_count` also finds `voteupCount`.
pub(crate) fn descend<'a>(data: &'a Value, path: &str) -> Vec<&'a Value> {
    fn letters(key: &str) -> impl Iterator<Item = u8> {
        key.bytes()
            .filter(|&byte| byte != b'_')
            .map(|byte| byte.to_ascii_lowercase())
    }
    path.split('.')
        .filter(|step| !step.is_empty())
        .fold(vec![data], |reached, step| {
            let children = reached.into_iter().flat_map(|value| -> Vec<&Value> {
                match (value, step) {
                    (Value::Array(items), "*") => items.iter().collect(),
                    (Value::Array(items), "last") => items.last().into_iter().collect(),
                    (Value::Array(items), _) => step
                        .parse()
                        .ok()
                        .and_then(|index: usize| items.get(index))
                        .into_iter()
                        .collect(),
                    (Value::Object(fields), _) => {
                        let respelled = || {
                            fields
                                .iter()
                                .find(|(key, _)| letters(key).eq(letters(step)))
                                .map(|(_, field)| field)
                        };
                        fields.get(step).or_else(respelled).into_iter().collect()
                    }
                    _ => Vec::new(),
                }
            });
            children.collect()
        })
}
