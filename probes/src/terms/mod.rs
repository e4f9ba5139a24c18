//! What a placement was agreed to hold, besides being there.

mod contents;
mod in_layout;
mod link;
mod mention;
mod redirect;
pub(crate) mod robots;
#[cfg(test)]
mod tests;
mod wanted_link;

use jiff::Timestamp;
use pubverify_messages::message;
use serde::{Deserialize, Serialize};
use url::Url;

use self::redirect::Redirects;
pub use self::{contents::Contents, wanted_link::check_link_term};
pub(crate) use self::{contents::Link, in_layout::in_layout};
use crate::{Answer, Catalogue};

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

    /// Whether a mention or a link is asked, by which a post can be known.
    pub(crate) fn describe_post(&self) -> bool {
        !self.mentions.is_empty() || !self.links.is_empty()
    }

    /// For the post at `post`, as far as it has been read.
    pub(crate) fn answers(
        &self,
        contents: &Contents,
        post: &Url,
        catalogue: &Catalogue,
    ) -> TermAnswers {
        let redirects = Redirects { catalogue, post };
        TermAnswers {
            mention: (!self.mentions.is_empty()).then(|| mention::answer(&self.mentions, contents)),
            link: (!self.links.is_empty()).then(|| link::answer(self, contents, &redirects)),
            indexable: (self.indexable).then(|| robots::indexable(contents.robots.as_ref())),
            expiry: (contents.robots.as_ref()).and_then(|robots| robots.expiry.clone()),
        }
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
    /// When search engines are to drop the page, and the directive that says so.
    expiry: Option<(Timestamp, String)>,
}

impl TermAnswers {
    /// Settles what depends on the time of the look, which a probe does not know.
    pub fn settle_at(&mut self, now: Timestamp) {
        if let (Some(Answer::Pass(_)), Some((expiry, directive))) = (&self.indexable, &self.expiry)
            && *expiry <= now
        {
            let fault = message!("terms-expired", directive = directive.as_str());
            self.indexable = Some(Answer::Fail(fault));
        }
    }
}
