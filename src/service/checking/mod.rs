//! One-off checks, which need no store, and the one way in which every face asks for a post.

mod backlog;
mod order;
mod run;
mod spool;

use pubverify_probes::{Listing, Terms};
use schemars::JsonSchema;
use serde::Deserialize;

pub(crate) use self::run::{CheckRun, Mode};
use super::{
    finding::{FindQuery, Found},
    lists::{Destination, ListEntry, Lists, PostList},
};
pub(crate) use crate::{check::CheckSubject, fetch::replay::Har};
use crate::{
    check::Checker,
    config::Config,
    domain::{
        access::roles::{Action, Caller},
        error::{Error, Result},
        look::CheckOptions,
        message::{Message, message},
        typed::parse_time,
    },
};

// What a caller says of a post, as it was typed. A field's comment is its description in the API and MCP.
#[derive(Clone, Default, Deserialize, JsonSchema)]
pub(crate) struct PostOptions {
    /// The title that the page must show. Give it whenever the post has one.
    pub title: Option<String>,
    /// A text that the post must hold: a phrase, or all of it.
    pub text: Option<String>,
    #[serde(flatten)]
    pub terms: Terms,
    /// When it was published, in RFC 3339. The default is now.
    pub published_at: Option<String>,
    /// Listings to leave out. On a task, only the owner may give any.
    #[serde(default)]
    pub skip: Vec<Listing>,
    #[serde(skip)]
    pub browser: bool,
    /// Whether errors name flags, and not the fields of the API.
    #[serde(skip)]
    pub from_flags: bool,
}

impl PostOptions {
    pub fn resolve(self, config: &Config) -> Result<CheckOptions> {
        let place = if self.from_flags {
            "--published-at"
        } else {
            "published_at"
        };
        let published_at = self
            .published_at
            .map(|typed| parse_time(&typed, config.zone()).map_err(|error| error.at(place)));
        Ok(CheckOptions {
            title: self.title,
            text: self.text,
            terms: self.terms,
            published_at: published_at.transpose()?,
            skip: self.skip,
            browser: self.browser.then_some(true),
            ..CheckOptions::default()
        })
    }
}

/// Checks for a caller at this machine's terminal. It opens no database.
pub(crate) struct CheckService {
    checker: Checker,
}

impl CheckService {
    pub fn new(config: Config, caller: &Caller) -> Result<Self> {
        if !caller.may(Action::Check) {
            let refusal = message!("check-not-allowed", agent = caller.name());
            return Err(Error::new(refusal).refused());
        }
        Ok(Self {
            checker: Checker::new(config),
        })
    }

    pub fn config(&self) -> &Config {
        &self.checker.config
    }

    pub async fn find(&self, query: FindQuery) -> Result<Found> {
        query.run(&self.checker, false).await
    }

    pub fn lists(&self) -> Lists {
        Lists::new(&self.checker)
    }

    /// With a `har` file the responses are kept for [`CheckRun::save_har`]. `note` hears how a wait or a replay goes.
    pub fn start(
        &self,
        list: PostList,
        mode: Mode,
        har: Option<Destination>,
        note: impl Fn(Message) + Send + Sync + 'static,
    ) -> CheckRun {
        let posts = list
            .entries
            .map(|(origin, entry)| (origin, entry.and_then(ListEntry::linked)));
        CheckRun::new(&self.checker, Box::new(posts), mode, har, Box::new(note))
    }
}
