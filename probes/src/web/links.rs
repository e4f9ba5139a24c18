//! Where a page's links lead.

use url::Url;

use super::address::{same_page, site, steps};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Destination {
    ThisPage,
    ThisSite,
    OtherSite,
}

impl Destination {
    fn elsewhere(is_on_this_site: bool) -> Self {
        if is_on_this_site {
            Self::ThisSite
        } else {
            Self::OtherSite
        }
    }
}

/// The addresses that a page goes by.
pub(super) struct OwnAddresses {
    here: Url,
    all: Vec<Url>,
    last_steps: Vec<String>,
}

impl OwnAddresses {
    pub fn new<'a>(here: &'a Url, others: impl Iterator<Item = &'a Url>) -> Self {
        let all: Vec<Url> = [here].into_iter().chain(others).cloned().collect();
        Self {
            here: here.clone(),
            last_steps: all.iter().filter_map(|url| steps(url).pop()).collect(),
            all,
        }
    }

    /// `None` for a link that opens no page, such as one to a script or to a place further down.
    pub fn destination(&self, href: &str) -> Option<Destination> {
        self.at_a_glance(href)
            .map(Destination::elsewhere)
            .or_else(|| self.once_parsed(href))
    }

    fn once_parsed(&self, href: &str) -> Option<Destination> {
        if href.is_empty() || href.starts_with('#') {
            return None;
        }
        let there = self.here.join(href).ok().filter(|url| url.has_host())?;
        if self.all.iter().any(|own| same_page(own, &there)) {
            return Some(Destination::ThisPage);
        }
        Some(Destination::elsewhere(
            there.host_str().map(site) == self.here.host_str().map(site),
        ))
    }

    /// A page has hundreds of links, and most are plainly spelled and end in another name than its own.
    /// For those, whether they stay on this site.
    fn at_a_glance(&self, href: &str) -> Option<bool> {
        let is_plain =
            |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
        let (is_within_site, path) = match href
            .strip_prefix("https://")
            .or(href.strip_prefix("http://"))
        {
            Some(rest) => {
                let (host, path) = rest.split_at(
                    rest.bytes()
                        .position(|byte| !is_plain(byte) && byte != b'.')?,
                );
                let is_name = host
                    .rsplit('.')
                    .next()?
                    .starts_with(|first: char| first.is_ascii_lowercase());
                (is_name && !host.contains("--"))
                    .then_some((Some(site(host)) == self.here.host_str().map(site), path))?
            }
            None => (true, href),
        };
        let path = path
            .strip_prefix('/')
            .filter(|path| !path.starts_with('/'))?
            .as_bytes();
        let end = path
            .iter()
            .position(|&byte| !is_plain(byte) && !matches!(byte, b'/' | b'_' | b'.'))
            .unwrap_or(path.len());
        let last = path[..end]
            .rsplit(|&byte| byte == b'/')
            .find(|step| !step.is_empty())?;
        let is_whole = matches!(path.get(end), None | Some(b'?' | b'#'));
        let is_a_step = !last.starts_with(b".")
            && !last.starts_with(b"index.")
            && !last.starts_with(b"default.");
        (is_whole && is_a_step && self.last_steps.iter().all(|own| own.as_bytes() != last))
            .then_some(is_within_site)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::kit::seeded())]
        #[test]
        fn a_glance_agrees_with_the_parser(
            start in r"(https://(www\.)?(a|b)\.com(:8)?|http://1|/)?",
            path in r"(/(post|Post|2027|other|\.\.|index\.html|%70ost)){0,3}[/?#\\]?x?",
        ) {
            let href = start + &path;
            let own = OwnAddresses::new(&"https://a.com/2027/post/".parse().unwrap(), [].into_iter());
            prop_assert_eq!(own.destination(&href), own.once_parsed(&href));
        }
    }
}
