//! JSON Feed.

use pubverify_messages::{Message, message};
use serde::Deserialize;
use serde_json::Value;
use url::Url;

use super::{Feed, FeedEntry, FeedKind, MOST_ENTRIES, WrittenTime, resolved, too_long};

#[derive(Deserialize)]
struct Version {
    version: String,
}

#[derive(Deserialize)]
struct JsonFeed {
    next_url: Option<String>,
    items: Vec<JsonFeedItem>,
}

/// Any value is taken, since one of the wrong type must not cost the whole feed.
#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonFeedItem {
    id: Value,
    url: Value,
    title: Value,
    date_published: Value,
    date_modified: Value,
}

pub(super) fn parse(text: &str, address: Option<&Url>) -> Option<Result<Feed, Message>> {
    let Version { version } = serde_json::from_str(text).ok()?;
    version
        .contains("jsonfeed.org/")
        .then(|| read(text, address))
}

fn read(text: &str, address: Option<&Url>) -> Result<Feed, Message> {
    let JsonFeed { next_url, items } = serde_json::from_str(text)
        .map_err(|cause| message!("table-bad-feed", cause = cause.to_string()))?;
    if items.len() > MOST_ENTRIES {
        return Err(too_long());
    }
    let time = |value: &Value| WrittenTime::parse(value.as_str()?, false);
    let entry = |item: JsonFeedItem| FeedEntry {
        link: resolved(item.url.as_str().unwrap_or_default(), address),
        id: (!item.id.is_null()).then(|| item.id.to_string()),
        title: item.title.as_str().map(String::from),
        published: time(&item.date_published),
        modified: time(&item.date_modified),
    };
    Ok(Feed {
        kind: FeedKind::Posts,
        entries: items.into_iter().map(entry).collect(),
        next: next_url.map(|link| resolved(&link, address)),
        is_wordpress: false,
    })
}
