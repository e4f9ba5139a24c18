//! A filter as it is typed. Every face builds its filter here, so the same words find the same tasks.

use jiff::{Timestamp, tz::TimeZone};

use super::Filter;
use crate::{
    domain::{
        error::{Error, Result},
        message::message,
        task::{TaskStatus, filter::searchable},
        typed::{Written, label},
        words,
    },
    service::Service,
};

const MOST_WORDS: usize = 50;

#[derive(Clone, Debug, Default)]
pub(crate) struct TaskQuery {
    /// Each may hold several, with commas between.
    pub statuses: Vec<String>,
    pub platform: Option<String>,
    pub account: Option<String>,
    /// An article's id.
    pub article: Option<String>,
    /// Each as `KEY=VALUE`.
    pub labels: Vec<String>,
    /// Words of the title or the link, all of which must be there.
    pub search: Option<String>,
    pub since: Option<String>,
    pub until: Option<String>,
    /// Whether an error should name `--since` rather than `since`.
    pub from_flags: bool,
}

impl Service {
    pub fn filter(&self, query: TaskQuery) -> Result<Filter> {
        let config = &self.app.config;
        let dashes = if query.from_flags { "--" } else { "" };
        let at = |name: &'static str| move |error: Error| error.at(format!("{dashes}{name}"));
        let platform = |name: String| {
            let platform = config.platforms.named(&name.trim().to_lowercase())?;
            Ok(platform.name.clone())
        };
        let time = |typed: Option<String>, edge: fn(Written, &TimeZone) -> Result<Timestamp>| {
            typed
                .map(|typed| edge(Written::parse(&typed)?, config.zone()))
                .transpose()
        };
        let statuses = query
            .statuses
            .iter()
            .flat_map(|list| list.split([',', '，']));
        let labels = query.labels.iter().map(|typed| label(typed));
        Ok(Filter {
            statuses: statuses
                .map(status)
                .collect::<Result<_>>()
                .map_err(at("status"))?,
            platform: query
                .platform
                .map(platform)
                .transpose()
                .map_err(at("platform"))?,
            accounts: query.account.map(|account| vec![account.trim().into()]),
            article: query
                .article
                .map(|id| id.parse())
                .transpose()
                .map_err(at("article"))?,
            labels: labels.collect::<Result<_>>().map_err(at("label"))?,
            words: search_words(&query.search.unwrap_or_default()).map_err(at("search"))?,
            since: time(query.since, Written::start).map_err(at("since"))?,
            until: time(query.until, Written::end).map_err(at("until"))?,
            ..Filter::default()
        })
    }
}

fn status(typed: &str) -> Result<TaskStatus> {
    serde_json::from_value(typed.trim().to_lowercase().into()).map_err(|_| {
        Error::new(message!(
            "tasks-not-a-status",
            typed = words::shortened(typed, 40)
        ))
    })
}

fn search_words(typed: &str) -> Result<Vec<String>> {
    let words = Vec::from_iter(searchable(typed).split_whitespace().map(String::from));
    if words.len() > MOST_WORDS || typed.len() > 100 * MOST_WORDS {
        return Err(Error::new(message!("search-too-long", most = MOST_WORDS)));
    }
    Ok(words)
}
