//! Where a link leads, as far as its address shows. No link is ever requested.

use percent_encoding::percent_decode_str;
use url::{Position, Url};

use super::contents::is_on_the_web;
use crate::{Catalogue, web::site};

/// A link that was copied from one platform to another passes both of their redirects.
const MOST_REDIRECTS: usize = 4;

/// The addresses that links on the site of `post` may pass.
pub(super) struct Redirects<'a> {
    pub catalogue: &'a Catalogue,
    pub post: &'a Url,
}

impl Redirects<'_> {
    /// The address at the end of the redirects that `url` spells out.
    pub fn end_of(&self, url: &Url) -> Url {
        let stops = std::iter::successors(Some(url.clone()), |stop| self.next(stop));
        let end = stops.take(MOST_REDIRECTS + 1).last();
        end.unwrap_or_else(|| url.clone())
    }

    /// Whether `url` leads on to an address that it does not show.
    pub fn is_opaque(&self, url: &Url) -> bool {
        let words = &self.catalogue.web.article;
        words.short_links.finds(address(url))
            || self.known_parameter(url).is_some()
            || (self.is_on_the_site(url) && words.redirect_addresses.finds(address(url)))
    }

    fn next(&self, url: &Url) -> Option<Url> {
        let query = url.query()?;
        let value_of = |is_wanted: &dyn Fn(&str) -> bool| {
            let mut wanted = url.query_pairs().filter(|(name, _)| is_wanted(name));
            wanted.find_map(|(_, value)| web_address(&value))
        };
        if let Some(parameter) = self.known_parameter(url) {
            return value_of(&|name| name == parameter);
        }
        let words = &self.catalogue.web.article;
        let place = &url[Position::BeforeHost..Position::AfterPath];
        if !self.is_on_the_site(url) || words.not_redirects.finds(place) {
            return None;
        }
        if !words.redirect_addresses.finds(address(url)) {
            return value_of(&|name| words.redirect_parameters.finds(name));
        }
        web_address(&percent_decode_str(query).decode_utf8_lossy()).or_else(|| value_of(&|_| true))
    }

    fn known_parameter(&self, url: &Url) -> Option<&str> {
        let mut known = self.catalogue.redirects();
        let found = known.find(|redirect| {
            let pattern = redirect.pattern.as_ref();
            pattern.is_some_and(|pattern| pattern.is_match(address(url)))
        })?;
        Some(&found.parameter)
    }

    fn is_on_the_site(&self, url: &Url) -> bool {
        url.host_str().map(site) == self.post.host_str().map(site)
    }
}

fn address(url: &Url) -> &str {
    &url[Position::BeforeHost..Position::AfterQuery]
}

fn web_address(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(is_on_the_web)
}
