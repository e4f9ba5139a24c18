//! What a placement was agreed to hold, besides being there.

use serde::{Deserialize, Serialize};

use crate::Answer;

/// Stored as JSON, in tasks and HARs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default)]
pub struct Terms {
    /// Words that the post itself must hold, each of them.
    #[serde(rename = "mention")]
    pub mentions: Vec<String>,
    /// Addresses or domains that the post itself must link to, each of them.
    #[serde(rename = "link")]
    pub links: Vec<String>,
    /// Those links may not be nofollow, sponsored or ugc.
    pub dofollow: bool,
    /// The page may not tell search engines to leave it out.
    pub indexable: bool,
    /// Another title is only a warning. It needs a mention, a link or a text to know the post by.
    pub any_title: bool,
}

impl Terms {
    /// Whether nothing was agreed.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// Each is `None` if it was not asked, or there was no post to ask it of.
#[derive(Clone, Debug, Default)]
pub struct TermAnswers {
    /// For all the mentions.
    pub mention: Option<Answer>,
    /// For all the links, with `dofollow`.
    pub link: Option<Answer>,
    /// For the page.
    pub indexable: Option<Answer>,
}
