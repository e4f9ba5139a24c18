//! An author's public posts, read once. It needs no store.

use jiff::Timestamp;
use pubverify_probes::{AuthorList, ListedPost};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Service;
use crate::{
    check::{Checker, lists::ListOptions},
    domain::{
        access::roles::Action,
        error::Result,
        follow,
        look::CheckOptions,
        message::{Message, message},
        typed::Written,
    },
    input,
};

/// A field's comment is its description in the API and MCP.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct FindQuery {
    /// An author's profile, a WeChat album, or a site's feed or sitemap.
    pub url: String,
    /// Only posts with this title.
    pub title: Option<String>,
    /// Only those published from this time on. Without it, the latest few pages are read.
    pub since: Option<String>,
    #[serde(skip)]
    pub browser: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FindStatus {
    Found,
    /// The list answered, and has none that match.
    None,
    /// A wall, or an empty list, which proves nothing.
    Unknown,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Found {
    pub status: FindStatus,
    /// Why there are none, or why some may be missing.
    pub reason: Option<Message>,
    /// Newest first. Being listed is not being verified.
    pub posts: Vec<FoundPost>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct FoundPost {
    pub url: String,
    pub platform: String,
    pub post_id: Option<String>,
    pub title: Option<String>,
    /// Where posts have no titles.
    pub text: Option<String>,
    #[schemars(with = "Option<String>")]
    pub published_at: Option<Timestamp>,
}

impl From<ListedPost> for FoundPost {
    fn from(post: ListedPost) -> Self {
        Self {
            url: post.target.url.into(),
            platform: post.target.platform,
            post_id: post.target.id,
            title: post.title,
            text: post.text,
            published_at: post.published_at,
        }
    }
}

impl Found {
    fn unknown(cause: Message) -> Self {
        Self {
            status: FindStatus::Unknown,
            reason: Some(message!("follow-cannot-tell", cause)),
            posts: Vec::new(),
        }
    }

    fn among(list: AuthorList, title: Option<&str>, since: Option<Timestamp>) -> Self {
        let count = list.posts.len();
        let passed_over =
            follow::passed_over(&list).map(|what| message!("follow-note-passed-over", what));
        let mut posts = list.posts;
        posts.retain(|post| title.is_none_or(|title| post.is_titled(title)));
        posts.retain(|post| post.latest_time().is_none_or(|time| Some(time) >= since));
        let (status, reason) = match list.gap.map(|gap| gap.cause) {
            Some(cause) if posts.is_empty() && since.is_some() => return Self::unknown(cause),
            _ if posts.is_empty() => (FindStatus::None, Some(message!("follow-none-match", count))),
            gap => (
                FindStatus::Found,
                gap.map(|cause| message!("follow-may-be-more", cause)),
            ),
        };
        let notes: Vec<Message> = reason.into_iter().chain(passed_over).collect();
        Self {
            status,
            reason: (!notes.is_empty()).then(|| Message::clauses(notes)),
            posts: posts.into_iter().map(FoundPost::from).collect(),
        }
    }
}

impl FindQuery {
    pub(super) async fn run(self, checker: &Checker, public_only: bool) -> Result<Found> {
        let config = &checker.config;
        let asked = CheckOptions {
            title: self.title,
            ..CheckOptions::default()
        };
        asked.check()?;
        let since = self
            .since
            .map(|typed| Written::parse(&typed)?.start(config.zone()));
        let since = since.transpose().map_err(|error| error.at("since"))?;
        let profile = match config
            .platforms
            .catalogue
            .profile(&input::address(&self.url)?)
        {
            Ok(profile) => profile,
            Err(cause) => return Ok(Found::unknown(cause)),
        };
        let options = ListOptions {
            since,
            browser: self.browser,
            public_only,
        };
        Ok(match checker.read_list(&profile, options).await.list {
            Ok(list) => Found::among(list, asked.title.as_deref(), since),
            Err(obstacle) => Found::unknown(obstacle.cause),
        })
    }
}

impl Service {
    pub async fn find(&self, query: FindQuery) -> Result<Found> {
        let refusal = async { self.refuse_private(input::address(&query.url)?.as_str()) };
        self.audited(Action::Check, refusal).await?;
        query.run(&self.app.checker, self.public_only).await
    }
}
