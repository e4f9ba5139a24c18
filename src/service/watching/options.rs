//! What may be said of the posts of one add. Every face fills in this one set.

use std::{collections::BTreeMap, str::FromStr};

use jiff::SignedDuration;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    config::Config,
    domain::{
        error::{Error, Result},
        follow::shown_address,
        job::Job,
        look::CheckOptions,
        message::message,
        serde_error::SerdeError,
        task::WatchRequest,
        typed::Span,
    },
    service::{
        checking::{CheckSubject, PostOptions},
        lists::{AwaitedPost, ListEntry, ListRow},
        operations::Id,
    },
};

/// How long a post is watched.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct WatchLength(SignedDuration);

impl FromStr for WatchLength {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let Span(length) = typed.parse()?;
        // A contract's "6m" is half a year.
        let units = typed.matches(char::is_alphabetic).collect::<String>();
        if ["m", "M", "ｍ", "Ｍ"].contains(&units.as_str()) {
            let count = length.as_mins();
            return Err(Error::new(message!(
                "add-minutes-or-months",
                typed,
                count,
                days = count * 30
            )));
        }
        Ok(Self(length))
    }
}

impl TryFrom<String> for WatchLength {
    type Error = SerdeError;

    fn try_from(typed: String) -> std::result::Result<Self, SerdeError> {
        Ok(typed.parse()?)
    }
}

// A field's comment is its description in the API and MCP.
#[derive(Clone, Default, Deserialize, JsonSchema)]
pub(crate) struct WatchOptions {
    #[serde(flatten)]
    pub post: PostOptions,
    /// The configured account that it belongs to.
    pub account: Option<String>,
    /// The job that it was published for. It takes that job's title, unless it is given a title or a text.
    pub job: Option<Id>,
    /// Labels to filter by later.
    #[serde(default)]
    pub labels: BTreeMap<String, String>,
    /// How long to keep watching, such as 30d.
    #[schemars(with = "Option<String>")]
    pub watch_for: Option<WatchLength>,
    /// Keep a screenshot at the first verification, at the closing look and at a loss.
    #[serde(default)]
    pub screenshots: bool,
    /// Drop the terms that its task has and that are not given again.
    #[serde(default)]
    pub replace_terms: bool,
    /// Only say what would be done. Nothing is watched.
    #[serde(default)]
    pub dry_run: bool,
    /// See [`WatchRequest::spares_corrections`].
    #[serde(skip)]
    pub spares_corrections: bool,
}

impl WatchOptions {
    /// The one way from what a person or a program gave to a request.
    pub(super) fn request(
        &self,
        entry: ListEntry,
        job: Option<&Job>,
        config: &Config,
    ) -> Result<WatchRequest> {
        let job_title = job.and_then(|job| job.title.clone());
        let mut request = match entry {
            ListEntry::Post(listed) => by_link(listed),
            ListEntry::Awaited(awaited) => by_title(*awaited, job_title.as_ref(), config)?,
        };
        request.account.take_if(|name| name.trim().is_empty());
        request.account = request.account.map(|name| name.trim().into());
        for (name, value) in &self.labels {
            // A list's own cell outranks what is said of all its posts.
            let label = request.labels.entry(name.trim().into());
            label.or_insert_with(|| value.trim().into());
        }
        Ok(WatchRequest {
            job: job.map(|job| job.id),
            job_title,
            watch_for: self.watch_for.map(|WatchLength(length)| length),
            replaces_terms: self.replace_terms,
            screenshots: self.screenshots,
            spares_corrections: self.spares_corrections,
            ..request
        })
    }
}

fn by_link(listed: ListRow) -> WatchRequest {
    let CheckSubject { target, asked } = *listed.subject;
    let mut request = WatchRequest::from(&target).asking(asked);
    // Which listing a short link's post needs is not known yet.
    let is_needed = |&listing: &_| target.id.is_none() || target.listing() == Some(listing);
    request.skip.retain(is_needed);
    request.account = listed.account;
    request.labels = listed.labels;
    request
}

fn by_title(
    awaited: AwaitedPost,
    job_title: Option<&String>,
    config: &Config,
) -> Result<WatchRequest> {
    let AwaitedPost {
        account,
        is_draft,
        asked,
        labels,
        lack,
    } = awaited;
    let Some(title) = asked.title.clone().or(job_title.cloned()) else {
        return Err(Error::new(message!(
            "handed-needs-title",
            lack = lack.message()
        )));
    };
    let asked = CheckOptions {
        title: Some(title),
        ..asked
    };
    asked.check()?;
    let account = config.named_account(&account)?;
    let list = account.list(&config.platforms);
    let has_no_list = list.is_err();
    let url = match list {
        Ok(list) => shown_address(account, &list.url),
        Err(no_list) => {
            let front_page = || config.platforms.catalogue.front_page(&account.platform);
            let page = account.profile.clone().or_else(front_page);
            page.ok_or(no_list)?.into()
        }
    };
    let mut request = WatchRequest {
        is_draft,
        has_no_list,
        labels,
        ..WatchRequest::default().asking(asked)
    };
    request.await_on(
        account,
        url,
        config.zone().to_datetime(config.clock.now()).date(),
    );
    Ok(request)
}
