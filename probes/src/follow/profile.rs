//! The link of an author's profile, or of a feed.

use std::sync::{Arc, LazyLock};

use pubverify_messages::{Message, message};
use regex::Regex;
use url::{Position, Url};

use super::discovery::looks_like_feed;
use crate::{
    Catalogue, Probe, Request, Target, WEB,
    address::{captured, parameters},
    spec::template::{self, Vars},
};

/// Where an author's posts are listed.
#[derive(Clone, Debug)]
pub struct Profile {
    /// The platform's name.
    pub platform: String,
    /// Without tracking parameters.
    pub url: Url,
    pub(super) probe: Arc<Probe>,
    pub(super) vars: Vars,
}

impl Profile {
    /// The author's name or number in the link.
    pub fn user(&self) -> Option<&str> {
        self.vars.get("user").map(String::as_str)
    }

    /// Whether the link is an author's page on a platform, and not a feed or an album.
    pub fn is_on_platform(&self) -> bool {
        self.user().is_some()
    }

    /// Where only a browser gets the list, the page that gives it a guest's cookies.
    pub fn guest_request(&self) -> Option<Request> {
        let road = self.probe.follow.as_ref()?.guest_road.as_ref()?;
        self.probe.road.get(road)?.request(&self.vars)
    }

    /// The post behind an address that only its author can open, such as the page shown after publishing.
    pub fn public_post(&self, url: &Url, catalogue: &Catalogue) -> Option<Target> {
        if catalogue.serving(url).0 != self.platform {
            return None;
        }
        let public = self.probe.refuse.values().find_map(|refusal| {
            let mut vars = self.vars.clone();
            vars.extend(captured(refusal.pattern.as_ref(), url)?);
            template::fill_url(refusal.url.as_ref()?, &vars)
        })?;
        catalogue.identify(&public).ok()
    }
}

impl Catalogue {
    /// The profile that `url` names or, failing that, `url` as a feed. The error says why it cannot be followed.
    pub fn profile(&self, url: &Url) -> Result<Profile, Message> {
        let url = self.clean(url);
        let named = |(platform, probe): (&str, &Arc<Probe>)| {
            let spec = probe.follow.as_ref()?;
            let mut vars = captured(spec.pattern.as_ref(), &url)?;
            vars.extend(parameters(&spec.query, &url)?);
            Some(Profile {
                platform: platform.to_owned(),
                url: url.clone(),
                probe: probe.clone(),
                vars,
            })
        };
        let Some(profile) = self.candidates(&url).find_map(named) else {
            return Ok(Profile {
                platform: self.serving(&url).0.to_owned(),
                ..self.as_feed(&url)
            });
        };
        match profile
            .probe
            .follow
            .as_ref()
            .and_then(|spec| spec.cannot.as_ref())
        {
            Some(why) => Err(message!("follow-cannot", why = why.message())),
            None => Ok(profile),
        }
    }

    /// Whether `url` is plainly a feed, or a profile that can be followed.
    pub fn is_list(&self, url: &Url) -> bool {
        self.profile(url)
            .is_ok_and(|profile| !Arc::ptr_eq(&profile.probe, &self.web) || looks_like_feed(url))
    }

    /// Whether `url` is plainly one post's, and so no list to follow.
    pub fn is_single_post(&self, url: &Url) -> bool {
        static POST: LazyLock<Regex> = LazyLock::new(|| {
            let dated = r"/(19|20)[0-9]{2}/[0-9]{1,2}/([0-9]{1,2}/)?[^/]*[^/0-9]";
            let named = r"/(p|posts?|articles?)/[^/?]|/archives/[0-9]|[?&]p=[0-9]";
            Regex::new(&format!("{dated}|{named}")).expect("a fixed pattern")
        });
        let is_list = self.is_list(url) || self.profile(url).is_err();
        let names_post =
            |post: Target| post.platform != WEB || POST.is_match(&url[Position::BeforePath..]);
        !is_list && self.identify(url).is_ok_and(names_post)
    }

    /// `url` as a feed or a sitemap, or a page that names one.
    pub fn as_feed(&self, url: &Url) -> Profile {
        Profile {
            platform: WEB.to_owned(),
            url: url.clone(),
            probe: Arc::<Probe>::clone(&self.web),
            vars: captured(None, url).unwrap_or_default(),
        }
    }
}
