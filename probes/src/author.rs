//! What a link says of its author, and what an author gets in place of a post's link.

use serde::Deserialize;
use url::{Position, Url};

use crate::{
    Catalogue, Target, WEB,
    address::captured,
    spec::template::{self, Vars},
};

/// A page that only a post's author can open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AuthorsPage {
    /// It shows that the post is not published.
    Draft,
    /// It leaves open whether the post is published.
    Private,
}

impl Target {
    /// Its author's name or number, where the link holds that.
    pub fn author(&self) -> Option<&str> {
        self.vars.get("user").map(String::as_str)
    }
}

impl Catalogue {
    /// The platform and the kind of a page that only its author can open, if `url` is one.
    pub fn authors_page(&self, url: &Url) -> Option<(&str, AuthorsPage)> {
        let url = self.clean(url);
        let address = &url[Position::BeforeHost..];
        let (platform, probe) = self.serving(&url);
        let mut refusals = probe.refuse.values().chain(self.web.refuse.values());
        let refusal = refusals.find(|refusal| {
            refusal
                .pattern
                .as_ref()
                .is_some_and(|it| it.is_match(address))
        })?;
        Some((platform, refusal.page?))
    }

    /// The post with this id, where the platform's file and the author's profile make a link of it.
    pub fn post_by_id(&self, platform: &str, id: &str, profile: Option<&Url>) -> Option<Target> {
        let mut vars = Vars::from([("id".to_owned(), id.to_owned())]);
        let user = profile.and_then(|profile| self.author_of_profile(profile));
        vars.extend(user.map(|user| ("user".to_owned(), user)));
        let url = template::fill_url(self.probes.get(platform)?.post_url.as_ref()?, &vars)?;
        let target = self.identify(&url).ok()?;
        (target.platform == platform && target.id.is_some()).then_some(target)
    }

    /// The platform's front page.
    pub fn front_page(&self, platform: &str) -> Option<Url> {
        let probe = self.probes.get(platform).filter(|_| platform != WEB)?;
        let host = probe.hosts.first()?.trim_start_matches(['*', '.']);
        Url::parse(&format!("https://{host}/")).ok()
    }

    /// The author's name or number in a profile's link, also on a platform whose lists cannot be read.
    pub fn author_of_profile(&self, profile: &Url) -> Option<String> {
        let url = self.clean(profile);
        self.candidates(&url).find_map(|(_, probe)| {
            let listed = probe.follow.iter().map(|spec| &spec.pattern);
            let counted = probe.followers.iter().map(|spec| &spec.pattern);
            listed
                .chain(counted)
                .find_map(|pattern| captured(pattern.as_ref(), &url)?.swap_remove("user"))
        })
    }
}
