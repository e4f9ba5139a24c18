//! Answers requests from a HAR: one that pubverify saved, or one from a browser's private window.

mod file;
mod login;

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use bytes::Bytes;
use indexmap::IndexMap;
use jiff::Timestamp;
use pubverify_probes::{Catalogue, Obstacle, Reply, Target};
use url::{Position, Url};

use self::file::HarFile;
use super::{guard, visit::MOST_REDIRECTS};
use crate::{
    config::{
        Config,
        text::{Largest, read_text},
    },
    domain::{
        error::{Error, Result},
        look::CheckOptions,
        message::{Message, message},
        time::from_seconds,
    },
};

/// One recorded request.
struct RecordedRequest {
    url: Url,
    is_get: bool,
    at: Option<Timestamp>,
    is_private: bool,
    /// What shows that it was made signed in.
    login: Option<Message>,
    is_readable: bool,
    location: Option<String>,
    /// Its part of the file, from which the response is read when a look asks for it.
    json: Bytes,
}

pub(crate) struct Har {
    path: PathBuf,
    /// The newest of pubverify's own looks at each post, by the post's key.
    looks: IndexMap<String, Recording>,
    whole: Recording,
}

/// The part of a HAR that answers one look.
#[derive(Clone)]
pub(crate) struct Recording {
    entries: Arc<[Arc<RecordedRequest>]>,
    /// When it was made.
    pub at: Option<Timestamp>,
    /// What pubverify was asked then, if pubverify made it.
    pub options: Option<CheckOptions>,
}

impl Har {
    pub fn read(path: &Path, config: &Config) -> Result<Self> {
        let json = Bytes::from(read_text(path, Largest::Recording)?);
        Self::index(path, &json, &config.platforms.catalogue).map_err(|error| error.in_file(path))
    }

    fn index(path: &Path, json: &Bytes, catalogue: &Catalogue) -> Result<Self> {
        let HarFile { log } =
            serde_json::from_slice(json).map_err(|error| not_a_har(&error, None))?;
        let mut given_to_guest = HashSet::new();
        let mut by_page: HashMap<String, Vec<Arc<RecordedRequest>>> = HashMap::new();
        let mut all = Vec::new();
        for (number, raw) in (1..).zip(log.entries) {
            let recorded: file::HarEntry<'_> =
                serde_json::from_str(raw.get()).map_err(|error| not_a_har(&error, Some(number)))?;
            let Ok(url) = Url::parse(&recorded.request.url.0) else {
                continue;
            };
            let login = login::login(&recorded.request, &url, &given_to_guest, catalogue);
            given_to_guest.extend(recorded.response.cookie_names().map(String::from));
            let entry = Arc::new(RecordedRequest {
                url,
                is_get: recorded.request.method.is_none_or(|method| method == "GET"),
                at: recorded.started.parse().ok(),
                is_private: recorded.is_private,
                login,
                is_readable: recorded.response.is_readable(),
                location: recorded.response.location().map(String::from),
                json: json.slice_ref(raw.get().as_bytes()),
            });
            let page = recorded.pageref.unwrap_or_default();
            by_page.entry(page).or_default().push(entry.clone());
            all.push(entry);
        }
        let looks = log.pages.into_iter().filter_map(|page| {
            let options = page.options?;
            let target = Url::parse(&options.url)
                .ok()
                .and_then(|url| catalogue.identify(&url).ok());
            let key = target.map_or_else(|| options.url.clone(), |target| target.key());
            let entries = by_page.remove(&page.id).unwrap_or_default();
            Some((key, Recording::new(entries, Some(options))))
        });
        Ok(Self {
            path: path.into(),
            looks: looks.collect(),
            whole: Recording::new(all, None),
        })
    }

    /// The links of the looks that pubverify saved here.
    pub fn saved_links(&self) -> Vec<String> {
        let options = self.looks.values().filter_map(|look| look.options.as_ref());
        options.map(|options| options.url.clone()).collect()
    }

    /// The newest look at `target`, or the whole of a browser's recording.
    ///
    /// Refused if it was signed in on the post's own site. What it sent to third parties does not matter.
    pub fn for_post(&self, target: &Target, catalogue: &Catalogue) -> Result<Recording> {
        let recording = self.looks.get(&target.key()).unwrap_or(&self.whole);
        let stops = recording.stops(&target.url, catalogue);
        let is_own = |url| {
            stops
                .iter()
                .any(|stop| login::shares_logins(stop, url, catalogue))
        };
        let refusal = (recording.entries.iter())
            .filter(|entry| entry.login.is_some() && is_own(&entry.url))
            .find_map(|entry| entry.refusal());
        match refusal {
            Some(refusal) => Err(Error::new(refusal).in_file(&self.path)),
            None => Ok(recording.clone()),
        }
    }
}

fn not_a_har(error: &serde_json::Error, entry: Option<usize>) -> Error {
    let error = Error::new(message!("fetch-not-a-har", cause = error.to_string()));
    match entry {
        Some(number) => error.at(message!("fetch-har-entry", number)),
        None => error,
    }
}

impl RecordedRequest {
    fn reply(&self, url: &Url, is_ours: bool) -> Reply {
        let recorded: file::HarEntry<'_> = serde_json::from_slice(&self.json)
            .map_err(|_| Obstacle::new(message!("fetch-har-damaged-body")))?;
        recorded.response.reply(url, is_ours)
    }

    fn refusal(&self) -> Option<Message> {
        let host = self.url.host_str().unwrap_or("");
        Some(message!(
            "fetch-har-signed-in",
            host,
            login = self.login.as_ref()?
        ))
    }
}

fn place(url: &Url) -> &str {
    url[Position::BeforeHost..Position::AfterPath].trim_end_matches('/')
}

impl Recording {
    fn new(entries: Vec<Arc<RecordedRequest>>, options: Option<CheckOptions>) -> Self {
        let gets = entries.iter().filter(|entry| entry.is_get);
        let at = gets.filter_map(|entry| entry.at).max();
        Self {
            at: at.map(|at| from_seconds(at.as_second())),
            entries: entries.into(),
            options,
        }
    }

    fn is_ours(&self) -> bool {
        self.options.is_some()
    }

    pub fn was_private(&self, url: &Url) -> bool {
        let looks_private = !self.is_ours() && guard::looks_private(url);
        let mut entries = self.entries.iter();
        entries.any(|entry| entry.url == *url && (entry.is_private || looks_private))
    }

    pub fn answer(&self, url: &Url, catalogue: &Catalogue) -> Reply {
        let entry = (self.find(url, catalogue))
            .ok_or_else(|| Obstacle::new(message!("fetch-har-lacks", url = url.as_str())))?;
        // A page may lead on to a host that no redirect named.
        match entry.refusal() {
            Some(refusal) => Err(Obstacle::new(refusal)),
            None => entry.reply(url, self.is_ours()),
        }
    }

    /// `url`, and each address that it was redirected to.
    fn stops(&self, url: &Url, catalogue: &Catalogue) -> Vec<Url> {
        let next = |url: &Url| url.join(self.find(url, catalogue)?.location.as_ref()?).ok();
        let stops = std::iter::successors(Some(url.clone()), next);
        stops.take(MOST_REDIRECTS + 1).collect()
    }

    /// The last answer to `url`: a browser that passes a wall asks for the same page again.
    fn find(&self, url: &Url, catalogue: &Catalogue) -> Option<&RecordedRequest> {
        let wanted = catalogue.clean(url);
        let at_place = || {
            let entries = self.entries.iter().map(|entry| &**entry);
            // A browser's POST may be a form. One of our own is a road.
            let answers = |entry: &RecordedRequest| entry.is_get || self.is_ours();
            entries.filter(move |entry| answers(entry) && place(&entry.url) == place(url))
        };
        if self.is_ours()
            && let Some(exact) = at_place().rfind(|entry| entry.url == *url)
        {
            return Some(exact);
        }
        let has_same_query =
            |entry: &RecordedRequest| catalogue.clean(&entry.url).query() == wanted.query();
        // A page's scripts add parameters of their own to the calls that a probe makes too.
        let holds_query = |entry: &RecordedRequest| {
            let holds = |pair| entry.url.query_pairs().any(|other| other == pair);
            wanted.query().is_some() && wanted.query_pairs().all(holds)
        };
        at_place()
            .filter(|entry| has_same_query(entry) || holds_query(entry))
            .max_by_key(|entry| (entry.is_readable, has_same_query(entry)))
    }
}
