//! JSON-LD. Only top-level items are read: those nested in a list describe other pages.

use serde_json::Value;

use super::declared::non_empty;
use crate::{Count, Counts, kit::time::parse_time, parse_count};

/// An article as JSON-LD describes it.
pub(super) struct Described {
    pub headline: Option<String>,
    pub author: Option<String>,
    pub published_at: Option<jiff::Timestamp>,
    pub counts: Counts,
    /// Whether it is declared not free to read.
    pub is_locked: bool,
    /// Whether the page describes other articles too.
    pub is_one_of_many: bool,
}

/// JSON-LD writes one value, or a list of them, anywhere.
fn each(value: &Value) -> std::slice::Iter<'_, Value> {
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
        .iter()
}

fn items(data: &Value) -> impl Iterator<Item = &Value> {
    each(data).flat_map(|item| each(item.get("@graph").unwrap_or(item)))
}

fn types(item: &Value) -> impl Iterator<Item = &str> {
    each(&item["@type"]).filter_map(Value::as_str)
}

pub(super) fn has_type(data: &Value, wanted: &[&str]) -> bool {
    items(data)
        .flat_map(types)
        .any(|kind| wanted.contains(&kind))
}

pub(super) fn articles(data: &Value) -> impl Iterator<Item = Described> {
    let is_article = |item: &&Value| {
        types(item).any(|kind| {
            kind.ends_with("Article") || kind.ends_with("Posting") && kind != "JobPosting"
        })
    };
    items(data).filter(is_article).map(|article| Described {
        headline: line(&article["headline"]),
        author: each(&article["author"]).find_map(|author| line(&author["name"]).or(line(author))),
        published_at: article["datePublished"]
            .as_str()
            .and_then(|time| parse_time(time, None)),
        counts: counts(article),
        is_locked: is_locked(article),
        is_one_of_many: false,
    })
}

/// Whether the page itself is declared not free to read.
pub(super) fn locks_page(data: &Value) -> bool {
    items(data).any(|item| types(item).any(|kind| kind.ends_with("Page")) && is_locked(item))
}

/// An item that does not say so itself may say it of the part behind its paywall.
fn is_locked(item: &Value) -> bool {
    let says_so = |item: &Value| is_false(&plain(&item["isAccessibleForFree"]));
    match item["isAccessibleForFree"] {
        Value::Null => each(&item["hasPart"]).any(says_so),
        _ => says_so(item),
    }
}

/// As a word, or as schema.org's address for it.
pub(super) fn is_false(value: &str) -> bool {
    let word = value.trim().rsplit(['/', ':']).next();
    word.is_some_and(|word| word.eq_ignore_ascii_case("false"))
}

fn line(value: &Value) -> Option<String> {
    value.as_str().and_then(non_empty)
}

/// Sites write numbers and booleans with quotes and without.
fn plain(value: &Value) -> String {
    value.to_string().trim_matches('"').to_owned()
}

fn counts(article: &Value) -> Counts {
    let of = |action: &str| -> Option<Count> {
        each(&article["interactionStatistic"])
            .filter(|statistic| statistic["interactionType"].to_string().contains(action))
            .find_map(|statistic| parse_count(&plain(&statistic["userInteractionCount"])))
    };
    Counts {
        reads: of("ReadAction"),
        likes: of("LikeAction"),
        comments: parse_count(&plain(&article["commentCount"])).or(of("CommentAction")),
        shares: of("ShareAction"),
        ..Counts::default()
    }
}
