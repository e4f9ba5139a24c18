//! One-off checks, which need no store, and the one way in which every face asks for a post.

mod run;

use pubverify_probes::{Listing, Terms};

pub(crate) use self::run::{Mode, Run};
use super::{
    finding::{FindQuery, Found},
    lists::{Destination, List, Lists},
};
use crate::{
    check::Checker,
    config::Config,
    domain::{
        error::{Error, Result},
        look::CheckOptions,
        message::{Message, message},
        review::roles::{Action, Caller},
        typed::parse_time,
    },
    input,
};
pub(crate) use crate::{check::Subject, fetch::replay::Har};

/// What a caller says of a post, as it was typed.
#[derive(Clone, Default)]
pub(crate) struct PostOptions {
    pub title: Option<String>,
    pub text: Option<String>,
    pub terms: Terms,
    pub published_at: Option<String>,
    pub skip: Vec<Listing>,
    pub browser: bool,
}

impl PostOptions {
    /// For a list of posts on the command line.
    pub fn resolve(self, config: &Config) -> Result<CheckOptions> {
        self.read(config)
            .map_err(|error| error.at("--published-at"))
    }

    /// For one post, whose errors name the fields of the API.
    pub fn subject(self, link: &str, account: Option<&str>, config: &Config) -> Result<Subject> {
        let asked = self.resolve_fields(config)?;
        let target = input::target_of(account, link, config);
        Subject::new(target.map_err(|error| error.at("url"))?, asked)
    }

    /// Like [`Self::resolve`], with errors that name the fields of the API.
    pub fn resolve_fields(self, config: &Config) -> Result<CheckOptions> {
        self.read(config).map_err(|error| error.at("published_at"))
    }

    /// Only the time can be wrong.
    fn read(self, config: &Config) -> Result<CheckOptions> {
        let published_at = self
            .published_at
            .map(|typed| parse_time(&typed, config.zone()));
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

    /// With a `har` file the responses are kept for [`Run::save_har`]. `note` hears how a wait or a replay goes.
    pub fn start(
        &self,
        list: List,
        mode: Mode,
        har: Option<Destination>,
        note: impl Fn(Message) + Send + Sync + 'static,
    ) -> Run {
        Run::new(&self.checker, list.entries, mode, har, Box::new(note))
    }
}
