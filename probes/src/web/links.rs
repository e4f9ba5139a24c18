//! Where a page's links lead.

use url::Url;

use super::address::{bare_host, same_page, site, steps};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LinkDestination {
    ThisPage,
    ThisSite,
    OtherSite,
}

impl LinkDestination {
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
    base: Url,
    site: Option<String>,
    all: Vec<Url>,
    last_steps: Vec<String>,
}

impl OwnAddresses {
    pub fn new<'a>(here: &'a Url, base: &Url, others: impl Iterator<Item = &'a Url>) -> Self {
        let all: Vec<Url> = [here].into_iter().chain(others).cloned().collect();
        Self {
            base: base.clone(),
            site: here.host_str().map(|host| site(host).to_owned()),
            last_steps: all.iter().filter_map(|url| steps(url).pop()).collect(),
            all,
        }
    }

    /// `None` for a link that opens no page, such as one to a script or to a place further down.
    pub fn destination(&self, href: &str) -> Option<LinkDestination> {
        self.at_a_glance(href)
            .map(LinkDestination::elsewhere)
            .or_else(|| self.once_parsed(href))
    }

    fn once_parsed(&self, href: &str) -> Option<LinkDestination> {
        if href.is_empty() || href.starts_with('#') {
            return None;
        }
        let there = self.base.join(href).ok().filter(|url| url.has_host())?;
        if self.all.iter().any(|own| same_page(own, &there)) {
            return Some(LinkDestination::ThisPage);
        }
        Some(LinkDestination::elsewhere(
            self.is_on_site(there.host_str()?),
        ))
    }

    fn is_on_site(&self, host: &str) -> bool {
        let own = self.site.as_deref();
        own.is_some_and(|own| host.ends_with(own) && site(host) == own)
    }

    /// A page has hundreds of links, and most are plainly spelled, and name another host or end in another name.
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
                        .position(|byte| !is_plain(byte) && byte != b'.')
                        .unwrap_or(rest.len()),
                );
                let mut labels = host.as_bytes().rsplit(|&byte| byte == b'.');
                let is_name = labels.next()?.first()?.is_ascii_lowercase();
                let may_be_punycode = host.as_bytes().windows(2).any(|pair| pair == b"--");
                (is_name && !may_be_punycode).then_some(())?;
                let is_own = |own: &Url| host.ends_with(bare_host(own));
                let ends_host = path.is_empty() || path.starts_with(['/', '?', '#']);
                if ends_host && !self.all.iter().any(is_own) {
                    return Some(self.is_on_site(host));
                }
                (self.is_on_site(host), path)
            }
            None => (true, href),
        };
        let path = path
            .strip_prefix('/')
            .filter(|path| !path.starts_with('/'))?
            .as_bytes();
        let end = path
            .iter()
            .position(|&byte| !matches!(byte, b'+'..=b':' | b'=' | b'@'..=b'Z' | b'_' | b'a'..=b'z' | b'~'))
            .unwrap_or(path.len());
        let last = path[..end]
            .rsplit(|&byte| byte == b'/')
            .find(|step| !step.is_empty())?;
        let is_whole = matches!(path.get(end), None | Some(b'?' | b'#'));
        let starts_with = |start: &[u8]| {
            let own = last.get(..start.len());
            own.is_some_and(|own| own.eq_ignore_ascii_case(start))
        };
        let is_a_step = !starts_with(b".") && !starts_with(b"index.") && !starts_with(b"default.");
        let is_own = |own: &String| own.as_bytes().eq_ignore_ascii_case(last);
        (is_whole && is_a_step && !self.last_steps.iter().any(is_own)).then_some(is_within_site)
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
            path in r"(/(post|Post|2027|other|\.\.|index\.html|Index\.htm|@a:b|%70ost)){0,3}[/?#\\]?x?",
        ) {
            let href = start + &path;
            let here = "https://a.com/2027/post/".parse().unwrap();
            let own = OwnAddresses::new(&here, &here, [].into_iter());
            prop_assert_eq!(own.destination(&href), own.once_parsed(&href));
        }
    }
}
