//! Answers requests from a HAR: one that pubverify saved, or one from a browser's private window.

use crate::domain::look::CheckOptions;
use std::{collections::HashSet, sync::Arc};

use base64::{Engine, prelude::BASE64_STANDARD};
use jiff::Timestamp;
use pubverify_probes::{Catalogue, Obstacle, Reply, Response, Target, WEB};
use serde::Deserialize;
use url::{Position, Url};

use super::{guard, http::LARGEST_BODY};
use crate::domain::error::{Result, fault};

#[derive(Deserialize)]
struct File {
    log: Har,
}

#[derive(Deserialize)]
pub(crate) struct Har {
    #[serde(default)]
    pages: Vec<Page>,
    entries: Vec<Arc<Entry>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Page {
    id: String,
    #[serde(rename = "_pubverify")]
    options: Option<CheckOptions>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    pageref: Option<String>,
    #[serde(rename = "startedDateTime")]
    started: String,
    #[serde(rename = "_private")]
    is_private: bool,
    request: Message,
    response: Message,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Message {
    method: Option<String>,
    url: String,
    status: i32,
    headers: Vec<Pair>,
    cookies: Vec<Pair>,
    content: Content,
    #[serde(rename = "redirectURL")]
    redirect: Option<String>,
    #[serde(rename = "_error")]
    error: Option<String>,
    #[serde(rename = "_wall")]
    is_wall: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Pair {
    name: String,
    value: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Content {
    text: Option<String>,
    encoding: Option<String>,
    #[serde(rename = "mimeType")]
    mime_type: Option<String>,
}

/// The part of a HAR that answers one look.
pub(crate) struct Recording {
    entries: Vec<(Url, Arc<Entry>)>,
    /// When it was made.
    pub at: Option<Timestamp>,
    /// What pubverify was asked then, if pubverify made it.
    pub options: Option<CheckOptions>,
}

impl Message {
    fn headers_named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.headers
            .iter()
            .filter(move |header| header.name.eq_ignore_ascii_case(name))
            .map(|header| header.value.as_str())
    }

    fn cookie_names<'a>(&'a self, header: &'a str) -> impl Iterator<Item = &'a str> {
        let in_headers = self
            .headers_named(header)
            .flat_map(|line| line.split([';', '\n']))
            .filter_map(|pair| pair.split_once('='));
        in_headers
            .map(|(name, _)| name.trim())
            .chain(self.cookies.iter().map(|cookie| cookie.name.as_str()))
    }
}

impl Har {
    /// Refuses a recording that was made signed in: an author sees posts that nobody else can.
    pub fn parse(text: &str, catalogue: &Catalogue) -> Result<Self> {
        let File { log } = serde_json::from_str(text).map_err(|error| {
            fault!("this is not a HAR file ({error}); save one with --save-har, or from the browser's Network panel")
        })?;
        let mut given_to_guest = HashSet::new();
        for entry in &log.entries {
            if let Ok(url) = Url::parse(&entry.request.url)
                && let Some(login) = login(&entry.request, &url, &given_to_guest, catalogue)
            {
                let host = url.host_str().unwrap_or("");
                return Err(fault!(
                    "its request to {host} carries a login ({login}), so it does not show what the public sees; record it again in a new private window"
                ));
            }
            given_to_guest.extend(entry.response.cookie_names("set-cookie"));
        }
        Ok(log)
    }

    /// The links of the looks that pubverify saved here.
    pub fn saved_links(&self) -> Vec<String> {
        let links: indexmap::IndexSet<_> = self
            .pages
            .iter()
            .filter_map(|page| Some(page.options.as_ref()?.url.clone()))
            .collect();
        links.into_iter().collect()
    }

    /// The newest look at `target`, or the whole of a browser's recording.
    pub fn recording(&self, target: &Target, catalogue: &Catalogue) -> Recording {
        let is_of_target = |saved: &CheckOptions| {
            Url::parse(&saved.url)
                .ok()
                .and_then(|url| catalogue.identify(&url).ok())
                .is_some_and(|saved| saved.key() == target.key())
        };
        let page = self
            .pages
            .iter()
            .rfind(|page| page.options.as_ref().is_some_and(is_of_target));
        let own = self
            .entries
            .iter()
            .filter(|entry| page.is_none_or(|page| entry.pageref.as_ref() == Some(&page.id)));
        let gets = own.filter(|entry| {
            entry
                .request
                .method
                .as_deref()
                .is_none_or(|method| method == "GET")
        });
        let entries: Vec<_> = gets
            .filter_map(|entry| Some((Url::parse(&entry.request.url).ok()?, entry.clone())))
            .collect();
        let at = entries
            .iter()
            .filter_map(|(_, entry)| entry.started.parse::<Timestamp>().ok())
            .max();
        Recording {
            entries,
            at: at.map(|at| crate::domain::time::from_seconds(at.as_second())),
            options: page.and_then(|page| page.options.clone()),
        }
    }
}

fn login(
    request: &Message,
    url: &Url,
    given_to_guest: &HashSet<&str>,
    catalogue: &Catalogue,
) -> Option<String> {
    if request.headers_named("authorization").next().is_some() {
        return Some("an Authorization header".into());
    }
    let (platform, probe) = catalogue.owning(url);
    let is_known = |name: &str| {
        probe.login_cookies.iter().any(|known| {
            known
                .strip_suffix('*')
                .map_or(known == name, |start| name.starts_with(start))
        })
    };
    // On other sites, a session that the recording did not itself begin was there before it.
    let is_earlier_session = |name: &str| {
        let lower = name.to_ascii_lowercase();
        let sounds_like_one = [
            "sess", "sid", "auth", "login", "logged", "token", "jwt", "user",
        ]
        .iter()
        .any(|word| lower.contains(word));
        platform == WEB
            && sounds_like_one
            && !lower.contains("srf")
            && !lower.starts_with("_hj")
            && !given_to_guest.contains(name)
    };
    request
        .cookie_names("cookie")
        .find(|name| is_known(name) || is_earlier_session(name))
        .map(|name| format!("the cookie {name}"))
}

impl Recording {
    pub fn was_private(&self, url: &Url) -> bool {
        self.entries.iter().any(|(seen, entry)| {
            seen == url
                && (entry.is_private || (self.options.is_none() && guard::looks_private(url)))
        })
    }

    /// The last answer to `url`: a browser that passes a wall asks for the same page again.
    pub fn answer(&self, url: &Url, catalogue: &Catalogue) -> Reply {
        let wanted = catalogue.clean(url);
        let place = |url: &Url| {
            url[Position::BeforeHost..Position::AfterPath]
                .trim_end_matches('/')
                .to_owned()
        };
        let at_place = || {
            self.entries
                .iter()
                .filter(|(seen, _)| place(seen) == place(url))
        };
        let is_ours = self.options.is_some();
        // A page's scripts add parameters of their own to the calls that a probe makes too.
        let holds_query = |seen: &Url| {
            wanted.query().is_some()
                && wanted
                    .query_pairs()
                    .all(|pair| seen.query_pairs().any(|other| other == pair))
        };
        let found = (at_place().rfind(|(seen, _)| is_ours && seen == url))
            .or_else(|| {
                at_place().rfind(|(seen, entry)| {
                    catalogue.clean(seen).query() == wanted.query() && entry.response.status > 0
                })
            })
            .or_else(|| at_place().rfind(|(seen, _)| holds_query(seen)));
        let (_, entry) =
            found.ok_or_else(|| Obstacle::new(format!("the HAR holds no reply for {url}")))?;
        response(url, &entry.response, is_ours)
    }
}

fn response(url: &Url, message: &Message, is_ours: bool) -> Reply {
    let Some(status) = u16::try_from(message.status)
        .ok()
        .filter(|&status| status > 0)
    else {
        return Err(Obstacle {
            is_wall: message.is_wall,
            ..Obstacle::new(
                message
                    .error
                    .as_deref()
                    .unwrap_or("the recorded request got no reply"),
            )
        });
    };
    let content = &message.content;
    let mut headers: Vec<(String, String)> = message
        .headers
        .iter()
        .map(|header| (header.name.clone(), header.value.clone()))
        .collect();
    headers.extend(
        message
            .redirect
            .iter()
            .filter(|link| !link.is_empty())
            .map(|link| ("location".to_owned(), link.clone())),
    );
    headers.extend(
        content
            .mime_type
            .iter()
            .filter(|kind| !kind.is_empty())
            .map(|kind| ("content-type".to_owned(), kind.clone())),
    );
    let body = match (&content.text, content.encoding.as_deref()) {
        (Some(text), Some("base64")) => BASE64_STANDARD
            .decode(text)
            .map_err(|_| Obstacle::new("the HAR holds a damaged body"))?,
        (Some(text), _) => text.clone().into_bytes(),
        (None, _) if status == 200 => {
            return Err(Obstacle::new(
                "the HAR was saved without this page's content; save it again, with content",
            ));
        }
        (None, _) => Vec::new(),
    };
    if body.len() > LARGEST_BODY {
        return Err(Obstacle::new(format!(
            "the reply is past the size limit of {} MiB",
            LARGEST_BODY >> 20
        )));
    }
    // A browser records its cached copy under "not modified".
    let status = if status == 304 && !is_ours && !body.is_empty() {
        200
    } else {
        status
    };
    Ok(Response {
        url: url.clone(),
        trail: Vec::new(),
        status,
        headers,
        body,
    })
}
