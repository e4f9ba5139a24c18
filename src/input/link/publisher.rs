//! What a publisher gives in place of a public link: a bare id, a draft, its editor's page, or only words.

use pubverify_probes::{AuthorsPage, Target, WEB};
use url::Url;

use super::{identify, no_link, reply::Publication, urls};
use crate::{
    config::Config,
    domain::{
        error::{Error, Result},
        message::message,
        team::Account,
        words::shortened,
    },
};

/// What the publisher's word comes to.
#[expect(
    clippy::large_enum_variant,
    reason = "it is taken apart as soon as it is read"
)]
pub(crate) enum HandedIn {
    Post(Target),
    /// The post has no public link yet.
    Awaited {
        account: String,
        is_draft: bool,
        /// Why it cannot be looked at now.
        lack: Error,
    },
}

/// The accounts on which something may have been published.
pub(crate) struct Publisher<'a> {
    config: &'a Config,
    accounts: Vec<&'a Account>,
    /// Whether somebody has said that it is one of these, by naming it or by being its agent.
    is_known: bool,
}

fn only<T>(mut all: impl Iterator<Item = T>) -> Option<T> {
    all.next().filter(|_| all.next().is_none())
}

fn looks_like_id(text: &str) -> bool {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    // A plain word, such as "undefined", is a well-formed id on Weibo.
    let is_odd = |(at, letter): (usize, char)| {
        letter.is_ascii_digit() || (at > 0 && letter.is_ascii_uppercase())
    };
    text.len() <= 64 && text.chars().all(is_plain) && text.char_indices().any(is_odd)
}

impl<'a> Publisher<'a> {
    /// The `account` that was named, else those of the platform `agent`, else all.
    pub fn new(account: Option<&str>, agent: Option<&str>, config: &'a Config) -> Self {
        let is_possible = |known: &&Account| match (account, agent) {
            (Some(name), _) => name.trim() == known.name,
            (None, Some(agent)) => known.is_answered_for_by(agent),
            (None, None) => true,
        };
        Self {
            config,
            accounts: config.accounts.iter().filter(is_possible).collect(),
            is_known: account.or(agent).is_some(),
        }
    }

    /// The only account that a post on this platform, or on one that nobody has named, can be on.
    pub fn account(&self, platform: Option<&str>) -> Option<&'a Account> {
        let accounts = self.accounts.iter().copied();
        match platform {
            // Two sites that have no file have nothing else in common.
            None | Some(WEB) if !self.is_known => None,
            None => only(accounts),
            Some(platform) => only(accounts.filter(|account| account.platform == platform)),
        }
    }

    /// The post behind an address that only its author can open, if one account's profile says which.
    pub(super) fn public_post(&self, url: &Url) -> Option<Target> {
        let catalogue = &self.config.platforms.catalogue;
        let profiles = self.accounts.iter();
        let profiles = profiles.filter_map(|known| catalogue.profile(known.profile.as_ref()?).ok());
        only(profiles.filter_map(|profile| profile.public_post(url, catalogue)))
    }

    /// Each post in a text that a person or an agent wrote. One that cannot be had leaves the others.
    pub fn read_text(&self, text: &str) -> Vec<Result<HandedIn>> {
        let urls = urls(text, &self.config.platforms.catalogue);
        if !urls.is_empty() {
            return Vec::from_iter(urls.into_iter().map(|url| self.read_link(&url?, false)));
        }
        let by_id = self.post_by_id(None, text.trim()).map(HandedIn::Post);
        vec![by_id.map_or_else(|| self.awaited(None, false, no_link(text)), Ok)]
    }

    /// The post to wait for, if `text` is one address, of a draft or an editor.
    pub fn read_draft(&self, text: &str) -> Option<HandedIn> {
        let url = only(urls(text, &self.config.platforms.catalogue).into_iter())?;
        self.read_link(&url.ok()?, false).ok()
    }

    /// One post of a tool's reply.
    pub fn read_publication(&self, said: &Publication) -> Result<HandedIn> {
        let platform = said.platform.as_deref();
        if let Some(cause) = &said.failure {
            return Err(Error::new(match cause.as_str() {
                "" => message!("handed-failed"),
                cause => message!("handed-failed-saying", cause = shortened(cause, 200)),
            }));
        }
        let link = said.link.as_deref().unwrap_or_default();
        if let Some(url) = urls(link, &self.config.platforms.catalogue)
            .into_iter()
            .next()
        {
            return self.read_link(&url?, said.is_draft);
        }
        if said.is_draft {
            return self.awaited(platform, true, Error::new(message!("handed-draft")));
        }
        match said
            .id
            .as_deref()
            .and_then(|id| self.post_by_id(platform, id))
        {
            Some(target) => Ok(HandedIn::Post(target)),
            None => self.awaited(platform, false, Error::new(message!("handed-no-link"))),
        }
    }

    fn read_link(&self, url: &Url, is_draft: bool) -> Result<HandedIn> {
        let catalogue = &self.config.platforms.catalogue;
        if is_draft {
            let lack = Error::new(message!("handed-draft"));
            return self.awaited(Some(catalogue.serving(url).0), true, lack);
        }
        let refusal = match identify(url, catalogue, |url| self.public_post(url)) {
            Ok(target) => return Ok(HandedIn::Post(target)),
            Err(refusal) => refusal,
        };
        match catalogue.authors_page(url) {
            Some((platform, page)) => {
                self.awaited(Some(platform), page == AuthorsPage::Draft, refusal)
            }
            None => Err(refusal),
        }
    }

    fn post_by_id(&self, platform: Option<&str>, id: &str) -> Option<Target> {
        let account = self.account(platform);
        let platform = platform.or(account.map(|account| account.platform.as_str()))?;
        let profile = account.and_then(|account| account.profile.as_ref());
        let id = Some(id).filter(|id| looks_like_id(id))?;
        self.config
            .platforms
            .catalogue
            .post_by_id(platform, id, profile)
    }

    fn awaited(&self, platform: Option<&str>, is_draft: bool, lack: Error) -> Result<HandedIn> {
        match self.account(platform) {
            Some(account) => Ok(HandedIn::Awaited {
                account: account.name.clone(),
                is_draft,
                lack,
            }),
            None => Err(lack),
        }
    }
}
