//! The owner's data: what a back end says of an account's posts, days and followers.
//!
//! An [`Export`] is what was read from one file or reply. Its posts find their tasks by `matching`, it is held
//! against what is known of the account by `fit`, and it becomes one record of the `ledger`. `witness` tells which
//! posts have left the owner's list.

pub(crate) mod collector;
pub(crate) mod fit;
pub(crate) mod ledger;
pub(crate) mod matching;
pub(crate) mod platforms;
mod unwatched;
pub(crate) mod witness;

use jiff::Timestamp;
use pubverify_probes::{Target, WEB};
use serde_json::json;

pub(crate) use self::unwatched::{UnwatchedPost, same_posts};
use super::{Reading, sha256};
use crate::domain::{message::Message, words};

const BY_TITLE: &str = "title:";
const BY_ID: &str = "id:";
/// How the key of a link that holds no id starts.
const BY_ADDRESS: &str = "url:";

/// All that one file or reply says.
#[derive(Clone, Default)]
pub(crate) struct Export {
    pub rows: Vec<Imported>,
    /// The posts that it lists with no counts, or as still in review.
    pub uncounted: Vec<PostName>,
    /// Why each row that could not be read was left out.
    pub faults: Vec<Message>,
    /// The platform whose back end lays its files out like this.
    pub layout_of: Option<&'static str>,
    /// Which columns were read as what, and what was left out.
    pub remarks: Vec<Message>,
}

/// One row's counts.
#[derive(Clone)]
pub(crate) struct Imported {
    pub place: Message,
    /// `None` for the account's own counts.
    pub post: Option<PostName>,
    pub reading: Reading,
    /// Whether the row itself says when its counts were read. Otherwise they take the time of the import.
    pub is_dated: bool,
}

/// How a row names its post.
#[derive(Clone)]
pub(crate) struct PostName {
    /// The same in every export that names the post in the same way.
    pub key: String,
    pub target: Option<Target>,
    pub title: Option<String>,
    /// Midnight, where the row gives only the day.
    pub published_at: Option<Timestamp>,
}

impl Export {
    /// A hash of what its rows say, by which the same file is known under any name, time or source.
    pub fn sha256(&self) -> String {
        let content = self.rows.iter().map(|row| {
            let name = row.post.as_ref().map(PostName::name);
            let Reading {
                at,
                counts,
                coverage,
                ..
            } = row.reading;
            if row.is_dated {
                json!([name, counts, coverage, at])
            } else {
                json!([name, counts])
            }
        });
        sha256(&content.collect())
    }

    /// Every mention of a post.
    pub fn posts(&self) -> impl Iterator<Item = &PostName> {
        let counted = self.rows.iter().filter_map(|row| row.post.as_ref());
        counted.chain(&self.uncounted)
    }

    /// The platform that its layout tells of, else the one that most of its links are on.
    pub fn platform(&self) -> Option<&str> {
        let links = self.posts().filter_map(|post| post.target.as_ref());
        let platforms = links.map(|target| target.platform.as_str());
        let linked = majority(platforms.map(Some)).filter(|&platform| platform != WEB);
        self.layout_of.or(linked)
    }
}

impl PostName {
    /// `None` if nothing names it.
    pub fn new(
        target: Option<Target>,
        id: Option<&str>,
        title: Option<&str>,
        published_at: Option<Timestamp>,
    ) -> Option<Self> {
        let key = match (&target, id, title) {
            (Some(target), ..) => target.key(),
            (None, Some(id), _) => format!("{BY_ID}{id}"),
            (None, None, title) => {
                let time = published_at.map(|time| time.to_string());
                let title = words::folded(title?);
                format!("{BY_TITLE}{}:{title}", time.unwrap_or_default())
            }
        };
        Some(Self {
            key,
            target,
            title: title.map(String::from),
            published_at,
        })
    }

    /// The name under which `reading` was stored.
    pub fn stored(key: String, reading: &Reading) -> Self {
        Self {
            key,
            target: None,
            title: reading.title.clone(),
            published_at: reading.published_at,
        }
    }

    /// Its key, or its title if that is all that names it.
    pub fn name(&self) -> &str {
        let title = self.title.as_deref().filter(|_| self.is_only_titled());
        title.unwrap_or(&self.key)
    }

    pub fn is_only_titled(&self) -> bool {
        self.key.starts_with(BY_TITLE)
    }

    /// Its id on the platform, if the row gives that and no link.
    pub fn bare_id(&self) -> Option<&str> {
        self.key.strip_prefix(BY_ID)
    }
}

/// The value that more than half of `votes` are for. `None` is a vote for nothing.
pub(crate) fn majority<'a>(votes: impl Iterator<Item = Option<&'a str>>) -> Option<&'a str> {
    let mut votes = Vec::from_iter(votes);
    votes.sort_unstable();
    let middle = *votes.get(votes.len() / 2)?;
    let count = votes.iter().filter(|&&vote| vote == middle).count();
    middle.filter(|_| 2 * count > votes.len())
}
