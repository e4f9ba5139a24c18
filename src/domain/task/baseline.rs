//! What a post showed when it was last seen up. A title alone would let a namesake or a retraction pass for it.

use pubverify_probes::ShownPost;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::domain::message::{Message, message};

/// A few sentences, in bytes of letters: about 100 English words, or 170 Chinese characters.
const LONGEST_STUB: usize = 500;
/// A stub is at most one part in this many of the text that it replaced.
const STUB_RATIO: usize = 3;

/// Stored as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Baseline {
    #[serde(skip_serializing_if = "Option::is_none")]
    declared_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    redirected_to: Option<String>,
    /// The bytes of an article's letters, which weigh Chinese and English about alike.
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<usize>,
    /// Pictures or a video may be all that a post needs, so a short text beside them is no stub.
    #[serde(skip)]
    has_media: bool,
}

impl Baseline {
    /// `is_whole` is whether the post's body is all of the text that readers get.
    pub fn of(post: &ShownPost, is_whole: bool, redirected_to: Option<&Url>) -> Self {
        let letters = post.body.chars().filter(|letter| letter.is_alphanumeric());
        let is_article = is_whole && post.title.is_some();
        Self {
            declared_id: post.declared_id.clone(),
            redirected_to: redirected_to.map(Url::to_string),
            size: is_article.then(|| letters.map(char::len_utf8).sum()),
            has_media: post.has_media,
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Takes in a later look at the same post. What that look did not show is kept.
    pub fn update(&mut self, seen: &Self) {
        *self = Self {
            declared_id: seen.declared_id.clone().or(self.declared_id.take()),
            redirected_to: seen.redirected_to.clone(),
            size: seen.size.or(self.size),
            has_media: false,
        };
    }

    pub fn has_same_id(&self, seen: &Self) -> bool {
        self.declared_id.is_some() && self.declared_id == seen.declared_id
    }

    /// Why `seen` is another post, if it is. With no ids, that takes both another address and another text.
    pub fn other_post(&self, seen: &Self, has_other_text: bool) -> Option<Message> {
        if let (Some(before), Some(now)) = (&self.declared_id, &seen.declared_id) {
            return (before != now).then(|| message!("roads-other-id", before, now));
        }
        let url = seen.redirected_to.as_ref()?;
        (has_other_text && seen.redirected_to != self.redirected_to)
            .then(|| message!("roads-other-address", url))
    }

    /// Whether `seen` is a line or two where an article stood.
    pub fn is_cut_to_stub(&self, seen: &Self) -> bool {
        let sizes = self.size.zip(seen.size).filter(|_| !seen.has_media);
        sizes.is_some_and(|(before, now)| now <= LONGEST_STUB && now * STUB_RATIO < before)
    }
}
