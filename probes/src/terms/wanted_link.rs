//! What a post must link to: one page, or anything on a domain.

use percent_encoding::percent_decode_str;
use pubverify_messages::{Message, message};
use url::{Host, Url};

use super::{contents::is_on_the_web, redirect::Redirects};
use crate::{Catalogue, kit::quote};

pub(super) enum WantedLink {
    Page(BareAddress),
    Domain(String),
}

/// What is left of an address without its scheme, `www.`, closing slash, fragment and tracking.
#[derive(PartialEq, Eq)]
pub(super) struct BareAddress {
    host: String,
    port: Option<u16>,
    path: Vec<u8>,
    query: Vec<(String, String)>,
}

/// Says why `text` is neither a web address nor a domain.
pub fn check_link_term(text: &str) -> Result<(), Message> {
    parse(text).map(drop)
}

fn parse(text: &str) -> Result<Url, Message> {
    let (text, value) = (text.trim(), quote(text));
    if text.contains(char::is_whitespace) {
        return Err(message!("terms-link-has-space", value));
    }
    let has_scheme = text
        .split('/')
        .next()
        .is_some_and(|start| start.ends_with(':'));
    let scheme = if has_scheme { "" } else { "https://" };
    let url = match Url::parse(&format!("{scheme}{text}")) {
        Ok(url) if !is_on_the_web(&url) => return Err(message!("terms-link-not-web", value)),
        Ok(url) if !text.starts_with('/') && names_a_host(&url, text) => url,
        _ => return Err(message!("terms-link-no-domain", value)),
    };
    if !url.username().is_empty() || url.password().is_some() {
        return Err(message!("terms-link-has-user"));
    }
    Ok(url)
}

fn names_a_host(url: &Url, typed: &str) -> bool {
    let is_label = |label: &str| {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
        !label.is_empty() && label.bytes().all(is_plain)
    };
    match url.host() {
        Some(Host::Domain(_)) => host(url).contains('.') && host(url).split('.').all(is_label),
        // The parser makes an address of any number.
        Some(Host::Ipv4(address)) => typed.contains(&address.to_string()),
        _ => true,
    }
}

fn host(url: &Url) -> &str {
    url.host_str().unwrap_or("").trim_end_matches('.')
}

fn without_www(host: &str) -> &str {
    host.strip_prefix("www.").unwrap_or(host)
}

impl BareAddress {
    fn of(url: &Url, catalogue: &Catalogue) -> Self {
        let mut query: Vec<_> = catalogue.clean(url).query_pairs().into_owned().collect();
        query.sort();
        Self {
            host: without_www(host(url)).to_owned(),
            port: url.port(),
            path: percent_decode_str(url.path().trim_end_matches('/')).collect(),
            query,
        }
    }

    /// Publishing software adds a parameter that says where the reader came from. One that was agreed must stay.
    fn is(&self, url: &Url, Redirects { catalogue, post }: &Redirects<'_>) -> bool {
        let was_added = |(name, value): &(String, String)| {
            let names_the_site = without_www(value) == without_www(host(post));
            (names_the_site || catalogue.web.article.referral_parameters.finds(name))
                && self.query.iter().all(|(agreed, _)| agreed != name)
        };
        let mut found = Self::of(url, catalogue);
        found.query.retain(|parameter| !was_added(parameter));
        found == *self
    }
}

impl WantedLink {
    pub fn new(text: &str, catalogue: &Catalogue) -> Result<Self, Message> {
        let url = parse(text)?;
        if text.contains(['/', '?']) {
            return Ok(Self::Page(BareAddress::of(&url, catalogue)));
        }
        Ok(Self::Domain(host(&url).to_owned()))
    }

    pub fn is(&self, url: &Url, redirects: &Redirects<'_>) -> bool {
        let found = host(url);
        match self {
            Self::Page(place) => without_www(found) == place.host && place.is(url, redirects),
            Self::Domain(domain) => {
                let subdomain = found.strip_suffix(domain);
                found == without_www(domain)
                    || subdomain.is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
            }
        }
    }
}
