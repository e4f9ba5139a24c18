//! Whose a post is, whoever handed it in.
//!
//! An account is known by its profile's link, by the authors that the posts on its own list or export show, and by
//! its `author`. An id outweighs a name, since two people can have one name.

use std::collections::BTreeSet;

use pubverify_probes::{Catalogue, WEB, same_title};
use serde::{Deserialize, Serialize};
use url::Url;

use super::{
    event::{Alert, EventType},
    message::{Message, message},
    task::Task,
    team::{Account, Team},
    words,
};

/// Whether a post is its account's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Authorship {
    Own,
    Another,
    /// The account names its `author`, and the page shows none.
    NotShown,
    /// Nothing that is known of the account can be compared with the post.
    NoIdentity,
}

/// What a post shows of who wrote it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Byline<'a> {
    pub platform: &'a str,
    /// `None` until the post has been read there.
    pub url: Option<&'a str>,
    pub id: Option<&'a str>,
    pub name: Option<&'a str>,
    /// Whether the account's own list or export has the post.
    pub is_listed: bool,
}

/// The author of a post on an account's own list or export. Stored as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ListedAuthor {
    site: String,
    id: Option<String>,
    name: Option<String>,
}

impl Task {
    pub fn byline(&self) -> Byline<'_> {
        Byline {
            platform: &self.platform,
            url: self.first_readable_at.map(|_| self.url.as_str()),
            id: self.author_id.as_deref(),
            name: self.shown.author.as_deref(),
            is_listed: self.is_on_list || self.owner_listed_at.is_some(),
        }
    }

    /// Its author's name or, failing that, whatever else tells whose it is.
    pub fn author_name(&self) -> String {
        let name = self.shown.author.clone().or(self.author_id.clone());
        words::shortened(&name.or(self.web_host()).unwrap_or_default(), 60)
    }

    /// What it teaches of its account's identity.
    pub fn listed_author(&self) -> Option<ListedAuthor> {
        let byline = Some(self.byline()).filter(|byline| byline.is_listed)?;
        Some(ListedAuthor {
            site: site(&byline.url?.parse().ok()?).into(),
            id: byline.id.map(String::from),
            name: byline.name.map(String::from),
        })
    }
}

fn site(url: &Url) -> &str {
    let host = url.host_str().unwrap_or_default();
    host.trim_start_matches("www.")
}

fn own_if(is_own: bool) -> Authorship {
    if is_own {
        Authorship::Own
    } else {
        Authorship::Another
    }
}

struct Identity<'a> {
    account: &'a Account,
    /// In lower case, since people type a profile's link in any.
    ids: BTreeSet<String>,
    names: BTreeSet<String>,
    /// Where its own posts have been read.
    sites: BTreeSet<String>,
}

impl<'a> Identity<'a> {
    fn new(account: &'a Account, catalogue: &Catalogue, listed: &[(String, ListedAuthor)]) -> Self {
        let authors = listed
            .iter()
            .filter_map(|(name, author)| (*name == account.name).then_some(author));
        let in_profile =
            (account.profile.as_ref()).and_then(|url| catalogue.author_of_profile(url));
        let ids = authors.clone().filter_map(|author| author.id.clone());
        let names = authors.clone().filter_map(|author| author.name.clone());
        Self {
            account,
            ids: ids.chain(in_profile).map(|id| id.to_lowercase()).collect(),
            names: names.chain(account.author.clone()).collect(),
            sites: authors.map(|author| author.site.clone()).collect(),
        }
    }

    fn judge(&self, byline: Byline<'_>) -> Authorship {
        let is_on_platform = byline.platform == self.account.platform;
        if byline.is_listed {
            return Authorship::Own;
        }
        if let Some(id) = byline.id.filter(|_| is_on_platform && !self.ids.is_empty()) {
            return own_if(self.ids.contains(&id.to_lowercase()));
        }
        let is_named = byline.name.is_some_and(|name| self.has_name(name));
        if is_named {
            return Authorship::Own;
        }
        let url = byline.url.and_then(|url| url.parse().ok());
        // An `author` picks one writer out of a site that has several.
        let by_address = url
            .filter(|_| is_on_platform && byline.platform == WEB && self.account.author.is_none())
            .and_then(|url| self.judge_address(&url));
        by_address.unwrap_or(match byline.name {
            Some(_) if !self.names.is_empty() => Authorship::Another,
            None if self.account.author.is_some() => Authorship::NotShown,
            _ => Authorship::NoIdentity,
        })
    }

    fn has_name(&self, shown: &str) -> bool {
        let is_same = |own: &String| own.trim() == shown.trim() || same_title(own, shown);
        self.names.iter().any(is_same)
    }

    fn own_sites(&self) -> impl Iterator<Item = &str> {
        let configured = self.account.profile.iter().chain(&self.account.feed);
        let read = self.sites.iter().map(String::as_str);
        configured.map(site).chain(read)
    }

    /// For a site with no platform file. `None` where the address does not tell, as on a host that many share.
    fn judge_address(&self, url: &Url) -> Option<Authorship> {
        let here = site(url);
        let is_here = |own: &&Url| site(own) == here && own.query().is_none();
        let Account { profile, feed, .. } = self.account;
        let is_under_profile = profile.iter().filter(is_here).any(|profile| {
            let folder = format!("{}/", profile.path().trim_end_matches('/'));
            url.path().starts_with(&folder)
        });
        let is_whole_site = |feed: &Url| !feed.path().trim_matches('/').contains('/');
        if is_under_profile || feed.iter().filter(is_here).any(is_whole_site) {
            return Some(Authorship::Own);
        }
        let is_part = |part: &str, whole: &str| format!(".{part}").ends_with(&format!(".{whole}"));
        let is_related = |own: &str| is_part(own, here) || is_part(here, own);
        // A feed may be served from anywhere, so it says nothing against another site.
        let knows_its_site = profile.is_some() || !self.sites.is_empty();
        (knows_its_site && !self.own_sites().any(is_related)).then_some(Authorship::Another)
    }

    /// On other sites than the platforms, one name is many people's.
    fn may_publish_at(&self, url: &Url) -> bool {
        let mut own = self.own_sites().peekable();
        self.account.platform != WEB || own.peek().is_none() || own.any(|own| own == site(url))
    }
}

/// The team, with each account's identity.
pub(crate) struct Roster<'a> {
    pub team: Team<'a>,
    identities: Vec<Identity<'a>>,
}

impl<'a> Roster<'a> {
    /// `listed` has each author with the name of the account that lists it.
    pub fn new(team: Team<'a>, catalogue: &Catalogue, listed: &[(String, ListedAuthor)]) -> Self {
        let identity = |account| Identity::new(account, catalogue, listed);
        Self {
            team,
            identities: team.accounts.iter().map(identity).collect(),
        }
    }

    fn identity(&self, account: &str) -> Option<&Identity<'a>> {
        let mut identities = self.identities.iter();
        identities.find(|identity| identity.account.name == account)
    }

    fn on_platform(&self, platform: &str) -> impl Iterator<Item = &Identity<'a>> {
        let identities = self.identities.iter();
        identities.filter(move |identity| identity.account.platform == platform)
    }

    /// Whether another author's post could be told from the account's own.
    pub fn has_identity(&self, account: &str) -> bool {
        self.identity(account).is_some_and(|identity| {
            let has_site = identity.account.platform == WEB && identity.own_sites().count() > 0;
            has_site || !identity.ids.is_empty() || !identity.names.is_empty()
        })
    }

    pub fn judge(&self, account: &str, byline: Byline<'_>) -> Authorship {
        self.identity(account)
            .map_or(Authorship::NoIdentity, |identity| identity.judge(byline))
    }

    /// A job's post that has no account is a stranger's if no account on its platform can have written it.
    pub fn authorship(&self, task: &Task) -> Authorship {
        let byline = task.byline();
        if let Some(account) = &task.account {
            return self.judge(account, byline);
        }
        // A guest post on another site is no stranger's for its address alone.
        let mut judged = self
            .on_platform(&task.platform)
            .filter(|identity| task.platform != WEB || identity.account.author.is_some())
            .map(|identity| identity.judge(byline))
            .peekable();
        let has_accounts = judged.peek().is_some();
        if task.job.is_some() && has_accounts && judged.all(|one| one == Authorship::Another) {
            return Authorship::Another;
        }
        Authorship::NoIdentity
    }

    /// Files a post that has no account under the one whose identity it shows. Gives the line for its history.
    pub fn file_under_its_account(&self, task: &mut Task, byline: Byline<'_>) -> Option<Message> {
        let url = byline
            .url
            .filter(|_| task.account.is_none())?
            .parse()
            .ok()?;
        let mut own = self.on_platform(byline.platform).filter(|identity| {
            identity.judge(byline) == Authorship::Own && identity.may_publish_at(&url)
        });
        let account = &own.next().filter(|_| own.next().is_none())?.account.name;
        task.account = Some(account.clone());
        Some(message!("follow-joined-by-author", account))
    }

    /// What the owner is told of a post that has just been read for the first time, if it is a stranger's.
    pub fn stranger_alert(&self, task: &Task) -> Option<Alert> {
        let text = message!("article-another-author", author = task.author_name());
        let is_a_stranger_s = self.authorship(task) == Authorship::Another;
        is_a_stranger_s.then(|| Alert::new(EventType::PostAnotherAuthor, text))
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::{Authorship::*, *};
    use crate::config::Config;

    /// Judges a post with this link, author's id and name against an account with these keys.
    fn judged(keys: &str, listed: Option<&str>, post: (&str, Option<&str>, &str)) -> Authorship {
        let text = format!("[[account]]\nname = 'a'\n{keys}");
        let config = Config::parse(&text, Path::new("config.toml"), None).unwrap();
        let (url, id, name) = post;
        let author = |name: &str| ListedAuthor {
            site: "shared.example".into(),
            id: None,
            name: Some(name.into()),
        };
        let listed = Vec::from_iter(listed.map(|name| ("a".to_owned(), author(name))));
        let byline = Byline {
            platform: &config.accounts[0].platform,
            url: Some(url),
            id,
            name: Some(name).filter(|name| !name.is_empty()),
            is_listed: false,
        };
        Roster::new(config.team(), &config.platforms.catalogue, &listed).judge("a", byline)
    }

    #[test]
    fn an_id_outweighs_a_name() {
        let keys =
            "platform = 'zhihu'\nprofile = 'https://www.zhihu.com/people/Ming'\nauthor = '小明'";
        let url = "https://zhuanlan.zhihu.com/p/1";
        assert_eq!(judged(keys, None, (url, Some("ming"), "改了名")), Own);
        assert_eq!(judged(keys, None, (url, Some("other"), "小明")), Another);
        assert_eq!(judged(keys, None, (url, None, "小明")), Own);
        assert_eq!(judged(keys, None, (url, None, "")), NotShown);
    }

    #[test]
    fn an_account_learns_its_name_from_its_own_posts() {
        let (keys, url) = ("platform = 'toutiao'", "https://www.toutiao.com/article/1/");
        assert_eq!(judged(keys, None, (url, None, "小红")), NoIdentity);
        assert_eq!(judged(keys, Some("小明"), (url, None, "小红")), Another);
        assert_eq!(judged(keys, Some("小明"), (url, None, "小明")), Own);
        assert_eq!(judged(keys, Some("小明"), (url, None, "")), NoIdentity);
    }

    #[test]
    fn any_other_site_goes_by_its_host_and_path() {
        let keys = "platform = 'web'\nprofile = 'https://shared.example/@me'";
        for (url, name, expected) in [
            ("https://www.shared.example/@me/1", "A guest", Own),
            ("https://shared.example/@meg/1", "Meg", Another),
            ("https://shared.example/p/1", "Me", Own),
            ("https://shared.example/p/1", "", NoIdentity),
            ("https://elsewhere.example/@me/1", "", Another),
        ] {
            assert_eq!(
                judged(keys, Some("Me"), (url, None, name)),
                expected,
                "{url}"
            );
        }
    }
}
