//! URLs with `{name}` placeholders.

use indexmap::IndexMap;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use url::Url;

/// Values come from pages and users, so they are kept from adding a path or a parameter.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'~');

/// Every post of a long list holds one, and a tree's smallest node is over twice this size.
pub(crate) type Vars = IndexMap<String, String>;

/// `template` with its placeholders filled by `value`; `None` if one has no value.
pub(crate) fn fill(template: &str, value: impl Fn(&str) -> Option<String>) -> Option<String> {
    let mut filled = String::new();
    let mut rest = template;
    while let Some((before, opened)) = rest.split_once('{') {
        let (name, after) = opened.split_once('}')?;
        filled += before;
        filled += &value(name)?;
        rest = after;
    }
    Some(filled + rest)
}

/// The URL that `template` makes. `{url}` and `{origin}` stand as they are; every other value is escaped.
pub(crate) fn fill_url(template: &str, vars: &Vars) -> Option<Url> {
    let escaped = |name: &str| {
        let value = vars.get(name)?;
        Some(if name == "url" || name == "origin" {
            value.clone()
        } else {
            utf8_percent_encode(value, ESCAPED).to_string()
        })
    };
    Url::parse(&fill(template, escaped)?).ok()
}
