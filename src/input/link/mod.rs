//! Links as people paste them: inside a sentence, without a scheme, with punctuation stuck on.

mod publisher;
mod reply;
mod scan;
#[cfg(test)]
mod tests;

use std::{borrow::Cow, net::Ipv4Addr};

use indexmap::IndexMap;
use pubverify_probes::{Catalogue, Target, WEB};
use url::{Position, Url};

use self::scan::LONGEST_LINK;
pub(crate) use self::{
    publisher::{HandedIn, Publisher},
    reply::{Publication, publications, publications_in_file},
};
use crate::{
    config::Config,
    domain::{
        error::{Error, Result},
        message::message,
        words::shortened,
    },
};

/// Every post that `text` links to, at least one.
fn targets(text: &str, catalogue: &Catalogue) -> Result<Vec<Target>> {
    targets_with(text, catalogue, |_| None)
}

/// Like [`targets`]. An address that only its author can open becomes the public one, if the profile of
/// `account`, or else of the only account that fits, says how.
pub(crate) fn targets_of(
    account: Option<&str>,
    text: &str,
    config: &Config,
) -> Result<Vec<Target>> {
    let publisher = Publisher::new(account, None, config);
    targets_with(text, &config.platforms.catalogue, |url| {
        publisher.public_post(url)
    })
}

/// Every address in `text`, in their order.
fn urls(text: &str, catalogue: &Catalogue) -> Vec<Result<Url>> {
    let on_platform = |link: &str| {
        to_url(link).is_ok_and(|url| {
            catalogue.serving(&url).0 != WEB
                || catalogue
                    .identify(&url)
                    .is_ok_and(|target| target.platform != WEB)
        })
    };
    let text = tidy(text);
    let links = scan::links(&text, &on_platform);
    links.into_iter().map(web_url).collect()
}

fn identify(
    url: &Url,
    catalogue: &Catalogue,
    public: impl Fn(&Url) -> Option<Target>,
) -> Result<Target> {
    let target = catalogue
        .identify(url)
        .or_else(|refusal| public(url).ok_or(refusal));
    target
        .map_err(|refusal| Error::new(refusal.0).at(shortened(catalogue.clean(url).as_str(), 120)))
}

fn targets_with(
    text: &str,
    catalogue: &Catalogue,
    public: impl Fn(&Url) -> Option<Target>,
) -> Result<Vec<Target>> {
    let mut found = IndexMap::new();
    for url in urls(text, catalogue) {
        let target = identify(&url?, catalogue, &public)?;
        found.entry(target.key()).or_insert(target);
    }
    if found.is_empty() {
        return Err(no_link(text));
    }
    Ok(found.into_values().collect())
}

fn no_link(text: &str) -> Error {
    Error::new(message!("link-none", text = shortened(text.trim(), 80)))
}

/// The one post that `text` links to.
pub(crate) fn target(text: &str, catalogue: &Catalogue) -> Result<Target> {
    only(targets(text, catalogue)?, text)
}

/// The one post that `text` links to, as [`targets_of`] reads it.
pub(crate) fn target_of(account: Option<&str>, text: &str, config: &Config) -> Result<Target> {
    only(targets_of(account, text, config)?, text)
}

/// The one address in `text`, whatever it leads to.
pub(crate) fn address(text: &str) -> Result<Url> {
    let tidied = tidy(text);
    let links = scan::links(&tidied, &|_| false);
    // A blog's own address has no path, and so does not look like a link in a text.
    let is_bare_host = links.is_empty() && tidied.contains('.') && !tidied.trim().contains(' ');
    if is_bare_host {
        return web_url(tidied.trim());
    }
    web_url(only(links, text)?)
}

fn only<T>(found: Vec<T>, text: &str) -> Result<T> {
    match <[T; 1]>::try_from(found) {
        Err(none) if none.is_empty() => Err(no_link(text)),
        Ok([only]) => Ok(only),
        Err(several) => Err(Error::new(message!(
            "link-several",
            text = shortened(text.trim(), 80),
            count = several.len()
        ))),
    }
}

pub(super) fn holds_link(text: &str) -> bool {
    text.contains("://")
        || (text.contains(['/', '／']) && !scan::links(&tidy(text), &|_| false).is_empty())
}

/// Whether `text` is only a site's address, such as `https://example.com/`.
pub(super) fn is_front_page(text: &str) -> bool {
    to_url(text).is_ok_and(|url| &url[Position::BeforePath..] == "/")
}

/// An address that a file marks as one, spelled so that no part of it can be taken for words.
pub(super) fn escaped(address: &str) -> Cow<'_, str> {
    let is_plain = address.bytes().all(|byte| byte.is_ascii_graphic());
    if is_plain {
        return address.into();
    }
    Url::parse(address).map_or(address.into(), |url| String::from(url).into())
}

/// Undoes what chat programs, web pages and Chinese keyboards do to a link.
fn tidy(text: &str) -> String {
    let is_invisible = |letter| matches!(letter, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    let letters: Vec<char> = text
        .chars()
        .filter(|&letter| !is_invisible(letter))
        .collect();
    let is_chinese = |at: usize| matches!(letters.get(at), Some('\u{3040}'..='\u{9fff}'));
    let narrowed = letters.iter().enumerate().map(|(at, &letter)| {
        // Among Chinese, a wide letter is meant: a path may hold it.
        let is_meant = is_chinese(at.wrapping_sub(1)) && is_chinese(at + 1);
        narrow(letter).filter(|_| !is_meant).unwrap_or(letter)
    });
    narrowed
        .collect::<String>()
        .replace("：//", "://")
        .replace(r"\x26amp;", "&")
        .replace("&amp;", "&")
        .replace(r"\/", "/")
}

fn narrow(letter: char) -> Option<char> {
    const TO_ASCII: u32 = 0xfee0;
    let is_wide = matches!(letter, '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ')
        || "／．＿－＝＆".contains(letter);
    is_wide.then(|| char::from_u32(u32::from(letter) - TO_ASCII))?
}

fn to_url(link: &str) -> std::result::Result<Url, url::ParseError> {
    if scan::has_scheme(link) {
        return Url::parse(link);
    }
    let host = scan::host(link);
    let is_local = host == "localhost" || host.parse::<Ipv4Addr>().is_ok();
    let scheme = if is_local { "http" } else { "https" };
    Url::parse(&format!("{scheme}://{link}"))
}

fn web_url(link: &str) -> Result<Url> {
    if link.len() > LONGEST_LINK {
        return Err(Error::new(message!("link-too-long", most = LONGEST_LINK)));
    }
    let url = to_url(link).map_err(|cause| {
        let link = shortened(link, 120);
        Error::new(message!("link-invalid", link, cause = cause.to_string()))
    })?;
    if !url.username().is_empty() || url.password().is_some() {
        let host = url.host_str().unwrap_or_default();
        return Err(Error::new(message!("link-has-password", host)));
    }
    if !matches!(url.scheme(), "http" | "https") {
        let link = shortened(link, 120);
        return Err(Error::new(message!("link-not-web", link)));
    }
    Ok(url)
}
