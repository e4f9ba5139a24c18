//! A publishing tool's whole reply.
//!
//! Only the fields that name a post are read. A reply also holds the post's text, its cover and its author's avatar,
//! and the links in those lead to pages that would verify.

use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;
use serde_json::{Deserializer, Map, Value};

use crate::domain::{
    error::{Error, Result},
    message::message,
};

/// Fields that no list of posts has. Like all names here, they are in lower case and without `_`.
const MARKS: [&str; 5] = [
    "releaseurl",
    "worklink",
    "platformworkid",
    "draftonly",
    "extensionid",
];
const WRAPPERS: [&str; 5] = ["results", "tasks", "data", "result", "posts"];
const LINKS: [&str; 8] = [
    "posturl",
    "releaseurl",
    "worklink",
    "articleurl",
    "permalink",
    "shareurl",
    "url",
    "link",
];
/// A plain `id` is the tool's own, and means nothing to the platform.
const IDS: [&str; 4] = ["postid", "platformworkid", "articleid", "noteid"];
const CAUSES: [&str; 4] = ["error", "errormsg", "message", "msg"];
/// The tools' names for platforms, where they differ from ours.
const PLATFORM_ALIASES: [(&str, &str); 4] = [
    ("weixin", "wechat"),
    ("wxgzh", "wechat"),
    ("xhs", "xiaohongshu"),
    ("twitter", "x"),
];

/// What a publisher said of one post.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Publication {
    pub link: Option<String>,
    pub id: Option<String>,
    pub platform: Option<String>,
    pub title: Option<String>,
    pub is_draft: bool,
    /// The tool's own words, which may be none, if it says that it failed.
    pub failure: Option<String>,
}

/// Each post that a file's `text` tells of, unless it is a list of posts and no tool's reply.
pub(crate) fn publications_in_file(text: &str) -> Option<Vec<Publication>> {
    let reply: Value = serde_json::from_str(text.trim_start_matches('\u{feff}')).ok()?;
    let mut found = Vec::new();
    let is_marked = collect(&reply, &Publication::default(), &mut found);
    let is_envelope = reply.as_object().map(ReplyFields).is_some_and(|fields| {
        let is_wrapper = fields.wrapped().is_some() && fields.text(&LINKS).is_none();
        is_wrapper || fields.flag("success").is_some()
    });
    (is_marked || is_envelope).then_some(found)
}

/// Each post that a typed `text` tells of, unless it holds no reply. Words or a code fence may stand around that.
pub(crate) fn publications(text: &str) -> Result<Option<Vec<Publication>>> {
    static START: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(\[\s*)?\{\s*["']"#).expect("a fixed pattern"));
    if let Some(only) = printed_struct(text) {
        return Ok(Some(vec![only]));
    }
    let is_in_link = |at: usize| {
        let word = text[..at].rsplit(char::is_whitespace).next();
        word.is_some_and(|word| word.contains("://"))
    };
    let Some(start) = START.find(text).filter(|start| !is_in_link(start.start())) else {
        return Ok(None);
    };
    let mut json = Deserializer::from_str(&text[start.start()..]);
    let reply = Value::deserialize(&mut json)
        .map_err(|cause| Error::new(message!("handed-broken-reply", cause = cause.to_string())))?;
    let mut found = Vec::new();
    collect(&reply, &Publication::default(), &mut found);
    Ok(Some(found))
}

/// Tools in Go print their reply as `&{Title:… Content:…}`.
fn printed_struct(text: &str) -> Option<Publication> {
    let (_, fields) = text.split_once("&{Title:")?;
    let (title, _) = fields.split_once(" Content:")?;
    Some(Publication {
        title: Some(title.trim().to_owned()).filter(|title| !title.is_empty()),
        ..Publication::default()
    })
}

/// Says whether it met one of the [`MARKS`]. What an `outer` object says holds for the posts inside it.
fn collect(value: &Value, outer: &Publication, found: &mut Vec<Publication>) -> bool {
    let fields = match value {
        Value::Object(fields) => ReplyFields(fields),
        Value::Array(items) => {
            let marked = items.iter().filter(|item| collect(item, outer, found));
            return marked.count() > 0;
        }
        _ => return false,
    };
    let own = fields.publication(outer);
    let is_marked = MARKS.iter().any(|name| fields.get(name).is_some());
    match fields.wrapped().filter(|_| own.link.is_none()) {
        Some(inner) => collect(inner, &own, found) || is_marked,
        None => {
            found.push(own);
            is_marked
        }
    }
}

#[derive(Clone, Copy)]
struct ReplyFields<'a>(&'a Map<String, Value>);

impl<'a> ReplyFields<'a> {
    fn get(self, name: &str) -> Option<&'a Value> {
        let is_named = |key: &str| key.replace('_', "").eq_ignore_ascii_case(name);
        let mut fields = self.0.iter();
        fields.find_map(|(key, value)| is_named(key).then_some(value))
    }

    fn flag(self, name: &str) -> Option<bool> {
        self.get(name)?.as_bool()
    }

    /// The first of these that has a value.
    fn text(self, names: &[&str]) -> Option<String> {
        let mut texts = names.iter().filter_map(|name| match self.get(name)? {
            Value::String(text) => Some(text.trim().to_owned()),
            // A number that is no whole one has lost digits.
            Value::Number(number) if !number.is_f64() => Some(number.to_string()),
            _ => None,
        });
        texts.find(|text| !text.is_empty())
    }

    fn wrapped(self) -> Option<&'a Value> {
        let mut values = WRAPPERS.iter().filter_map(|name| self.get(name));
        values.find(|value| value.is_object() || value.get(0).is_some_and(Value::is_object))
    }

    fn platform(self) -> Option<String> {
        let integration = self.get("integration").and_then(Value::as_object);
        let provider = || Self(integration?).text(&["provideridentifier"]);
        let name = self.text(&["platform"]).or_else(provider)?.to_lowercase();
        let alias = PLATFORM_ALIASES.iter().find(|(theirs, _)| *theirs == name);
        Some(alias.map_or(name, |(_, ours)| (*ours).into()))
    }

    fn publication(self, outer: &Publication) -> Publication {
        let state = self
            .text(&["state", "status"])
            .unwrap_or_default()
            .to_lowercase();
        let has_failed = self.flag("success") == Some(false)
            || matches!(state.as_str(), "error" | "failed" | "-1");
        let failure = has_failed.then(|| self.text(&CAUSES).unwrap_or_default());
        // A batch that failed in part still has the posts that went out.
        let has_succeeded = self.flag("success") == Some(true)
            || matches!(state.as_str(), "success" | "published" | "1");
        Publication {
            link: self.text(&LINKS),
            id: self.text(&IDS),
            platform: self.platform().or(outer.platform.clone()),
            title: self.text(&["title"]).or(outer.title.clone()),
            // WeChat's API gives a draft a `media_id`, and a post none.
            is_draft: outer.is_draft
                || self.flag("draftonly") == Some(true)
                || state == "draft"
                || self.text(&["mediaid"]).is_some(),
            failure: failure.or(outer.failure.clone().filter(|_| !has_succeeded)),
        }
    }
}
