//! What the API and MCP take. A field's comment is its description there.

use std::collections::BTreeMap;

use pubverify_probes::Listing;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use crate::{
    check::Subject,
    config::Config,
    domain::{
        error::{Result, fault},
        event::Kind,
        review::envelope::Proposal,
        task::WatchRequest,
    },
    fetch::har::CheckOptions,
    input::{self, Span, list::Listed},
    store::Page,
};

/// Ids are printed as strings, and models send them as either.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "an id")]
pub(crate) enum Id {
    Text(String),
    Number(i64),
}

impl Id {
    pub fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(number) => number.to_string(),
        }
    }

    pub fn number<T: From<i64>>(&self) -> Result<T> {
        crate::domain::id::parse_number(&self.text()).map(T::from)
    }
}

/// Flattened fields cannot refuse strays by themselves, so `operations` does that from the schema.
#[derive(Default, Deserialize, JsonSchema)]
pub(crate) struct PostArguments {
    /// The post's public link.
    pub url: String,
    /// The title that the page must show. Give it whenever the post has one.
    pub title: Option<String>,
    /// A text that the post must hold: a phrase, or all of it.
    pub text: Option<String>,
    /// When it was published, in RFC 3339. The default is now.
    pub published_at: Option<String>,
    /// Listings to leave out. On a task, only the owner may give any.
    #[serde(default)]
    pub skip: Vec<Listing>,
}

impl PostArguments {
    pub fn subject(self, config: &Config) -> Result<Subject> {
        let published_at = self
            .published_at
            .map(|typed| {
                input::parse_time(&typed, config.zone()).map_err(|error| error.at("published_at"))
            })
            .transpose()?;
        let asked = CheckOptions {
            title: self.title,
            text: self.text,
            published_at,
            skip: self.skip,
            ..CheckOptions::default()
        };
        Subject::new(
            input::target(&self.url, &config.platforms.catalogue)
                .map_err(|error| error.at("url"))?,
            asked,
        )
    }
}

#[derive(Default, Deserialize, JsonSchema)]
pub(crate) struct WatchArguments {
    #[serde(flatten)]
    pub post: PostArguments,
    /// The configured account that it belongs to.
    pub account: Option<String>,
    /// The job that it was published for.
    pub job: Option<Id>,
    /// Labels to filter by later.
    #[serde(default)]
    pub labels: BTreeMap<String, String>,
    /// How long to keep watching, such as 30d.
    #[schemars(with = "Option<String>")]
    pub watch_for: Option<Span>,
}

impl WatchArguments {
    pub fn request(self, config: &Config) -> Result<WatchRequest> {
        let request = WatchRequest::from(Listed {
            subject: self.post.subject(config)?.into(),
            account: self.account,
            labels: self.labels,
        });
        Ok(WatchRequest {
            job: self.job.map(|job| job.number()).transpose()?,
            watch_for: self.watch_for.map(|Span(length)| length),
            ..request
        })
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct TaskReference {
    /// The task's id. Give this or `url`.
    pub id: Option<Id>,
    /// Any spelling of the post's link.
    pub url: Option<String>,
}

impl TaskReference {
    pub fn text(self) -> Result<String> {
        self.id
            .map(|id| id.text())
            .or(self.url)
            .ok_or_else(|| fault!("give the task's `id` or its `url`"))
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Paging {
    /// The `next` of the page before.
    after: Option<Id>,
    /// At most this many, up to 1000. The default is 100.
    limit: Option<Id>,
}

impl Paging {
    pub fn page(&self) -> Result<Page> {
        let most = self
            .limit
            .as_ref()
            .map_or(Some(100), |limit| limit.text().parse().ok())
            .filter(|&most| most > 0);
        let most: usize = most.ok_or_else(|| fault!("limit: give a number from 1 to 1000"))?;
        Ok(Page {
            after: self.after.as_ref().map(Id::number).transpose()?,
            most: most.min(1_000),
            newest_first: false,
        })
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct StatusQuery<T> {
    /// Only those with this status.
    pub status: Option<T>,
    #[serde(flatten)]
    pub paging: Paging,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct TaskQuery {
    #[serde(flatten)]
    pub list: StatusQuery<crate::domain::task::TaskStatus>,
    /// Only this platform's.
    pub platform: Option<String>,
    /// Only this account's.
    pub account: Option<String>,
    /// Only with this label, as KEY=VALUE.
    pub label: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Days {
    /// A configured account.
    pub account: String,
    /// The first day, such as 2027-01-03.
    pub from: String,
    /// The last day.
    pub to: String,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Hash {
    /// The hash of a snapshot that this store issued.
    pub snapshot_sha256: String,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Report {
    /// What you wrote, in Chinese or English.
    pub report: String,
    #[serde(flatten)]
    pub of: Hash,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct NewReview {
    #[serde(flatten)]
    pub of: Hash,
    #[serde(flatten)]
    pub proposal: Proposal,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Enveloped {
    /// An envelope, as `pubverify handoff build` prints it.
    pub envelope: serde_json::Map<String, Value>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Decision {
    /// The review's id.
    pub id: Id,
    /// Why.
    pub note: Option<String>,
}

#[derive(Deserialize, JsonSchema, clap::Args)]
pub(crate) struct NewJob {
    /// What is to be done
    #[arg(long)]
    pub name: String,
    /// Who does it; the default is the agent that asks
    #[arg(long)]
    pub agent: Option<String>,
    /// A time, or a length such as 2h; the default is 24h
    #[arg(long, value_name = "TIME")]
    pub due: Option<String>,
    /// A platform on which a post must be verified before the job is done
    #[arg(long, value_name = "PLATFORM", value_delimiter = ',')]
    #[serde(default)]
    pub expect: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct OfJob<T> {
    /// The job's id.
    pub id: Id,
    #[serde(flatten)]
    pub more: T,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Nothing {}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Delegation {
    /// The agent that takes it over.
    pub to: String,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Receipt {
    /// What you did.
    pub receipt: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Reason {
    /// What went wrong.
    pub reason: String,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Delivered {
    /// The default is the message that the job owes now.
    pub kind: Option<Kind>,
    /// The id that the messaging service gave it.
    pub message_id: String,
}
