//! Whether a post links to the agreed addresses, in a way that search engines follow.

use std::sync::LazyLock;

use foldhash::HashSet;
use pubverify_messages::{Message, message};
use regex::Regex;
use url::{Position, Url};

use super::{Contents, Link, Terms, redirect::Redirects, wanted_link::WantedLink};
use crate::{
    Answer, Obstacle,
    kit::{excerpt, quote},
};

/// An address as running text spells it.
static WRITTEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:[a-zA-Z0-9-]+\.)+[a-zA-Z]{2,}(?:/[!#-&*-;=?-Z_a-z~]*)?")
        .expect("a fixed pattern")
});

/// The addresses in `text`, whether or not they are links.
pub(crate) fn written_addresses(text: &str) -> impl Iterator<Item = Url> {
    WRITTEN.find_iter(text).filter_map(|found| {
        let address = found
            .as_str()
            .trim_end_matches(['.', ',', ';', ':', '!', '?']);
        Url::parse(&format!("https://{address}")).ok()
    })
}

/// The same for a short link however it is spelled.
pub(crate) fn without_scheme(url: &Url) -> &str {
    &url[Position::BeforeHost..]
}

struct Linking<'a> {
    contents: &'a Contents,
    redirects: &'a Redirects<'a>,
    /// Where each of the links ends.
    ends: Vec<Url>,
    dofollow: bool,
}

pub(super) fn answer(terms: &Terms, contents: &Contents, redirects: &Redirects<'_>) -> Answer {
    let ends = contents
        .links
        .iter()
        .map(|link| redirects.end_of(&link.url));
    let linking = Linking {
        contents,
        redirects,
        ends: ends.collect(),
        dofollow: terms.dofollow,
    };
    let (mut kept, mut broken, mut unknown) = (Vec::new(), Vec::new(), Vec::new());
    for term in &terms.links {
        match linking.answer(term) {
            Answer::Pass(evidence) => kept.push(evidence),
            Answer::Fail(fault) => broken.push(fault),
            Answer::Unknown(obstacle) => unknown.push(obstacle.cause),
        }
    }
    if !broken.is_empty() {
        return Answer::Fail(Message::clauses(broken));
    }
    if !unknown.is_empty() {
        return doubt(Message::clauses(unknown));
    }
    Answer::Pass(Message::clauses(kept))
}

fn doubt(cause: Message) -> Answer {
    Answer::Unknown(Obstacle::new(cause))
}

impl Linking<'_> {
    fn answer(&self, term: &str) -> Answer {
        let wanted = match WantedLink::new(term, self.redirects.catalogue) {
            Ok(wanted) => wanted,
            Err(cause) => return doubt(cause),
        };
        // The agreed address may be a short link itself. A redirect's host is not what it links to.
        let is_wanted = |(link, end): &(&Link, &Url)| {
            let mut on_the_way = link.short.iter().chain([&link.url]);
            wanted.is(end, self.redirects)
                || (matches!(wanted, WantedLink::Page(_))
                    && on_the_way.any(|stop| wanted.is(stop, self.redirects)))
        };
        let (mut refused, mut unsure) = (None, None);
        for (link, end) in self.links().filter(is_wanted) {
            match self.judge(link, end) {
                kept @ Answer::Pass(_) => return kept,
                fault @ Answer::Fail(_) => refused = refused.or(Some(fault)),
                unknown @ Answer::Unknown(_) => unsure = unsure.or(Some(unknown)),
            }
        }
        (unsure.or(refused)).unwrap_or_else(|| self.missing(&wanted, excerpt(term)))
    }

    fn links(&self) -> impl Iterator<Item = (&Link, &Url)> {
        self.contents.links.iter().zip(&self.ends)
    }

    fn judge(&self, found: &Link, end: &Url) -> Answer {
        let link = describe(found, end);
        if self.dofollow && found.has_refusing_rel() {
            return Answer::Fail(message!("terms-link-not-followed", link));
        }
        if self.dofollow && found.is_page_nofollow {
            return Answer::Fail(message!("terms-page-not-followed", link));
        }
        if found.is_hidden {
            return doubt(message!("terms-link-hidden", link));
        }
        if found.is_doubtful {
            return doubt(message!("terms-link-beside", link));
        }
        if self.dofollow && !found.is_drawn {
            return doubt(message!("terms-rel-not-shown", link));
        }
        Answer::Pass(message!("terms-links-to", link))
    }

    fn missing(&self, wanted: &WantedLink, term: String) -> Answer {
        let Self {
            contents,
            redirects,
            ..
        } = self;
        let written: Vec<Url> = written_addresses(&contents.text).collect();
        let shorts = contents.links.iter().filter_map(|link| link.short.as_ref());
        let resolved: HashSet<&str> = shorts.map(without_scheme).collect();
        let unresolved = written
            .iter()
            .filter(|url| !resolved.contains(without_scheme(url)));
        let mut ends = self.ends.iter().chain(unresolved);
        if let Some(opaque) = ends.find(|url| redirects.is_opaque(url)) {
            let address = excerpt(without_scheme(opaque));
            return doubt(message!("terms-link-may-be-behind", term, address));
        }
        let is_written = (written.iter()).any(|url| wanted.is(url, redirects));
        match (contents.shows_links, is_written) {
            (true, true) => Answer::Fail(message!("terms-link-only-written", term)),
            (true, false) => Answer::Fail(message!("terms-link-missing", term)),
            (false, true) => doubt(message!("terms-link-written-in-plain-text", term)),
            (false, false) => doubt(message!("terms-links-not-shown", term)),
        }
    }
}

/// The address, with the anchor text, the `rel` and the redirect.
fn describe(link: &Link, end: &Url) -> Message {
    let anchor = match link.anchor.as_str() {
        "" => message!("terms-no-anchor"),
        text => message!("terms-anchor", text = quote(text)),
    };
    let rel = match link.rel.trim() {
        "" if link.is_drawn => message!("terms-no-rel"),
        "" => Message::default(),
        rel => format!(r#"rel="{}""#, excerpt(rel)).into(),
    };
    let redirect = (link.short.as_ref()).or(Some(&link.url).filter(|&url| url != end));
    let through = redirect
        .and_then(Url::host_str)
        .map(|host| message!("terms-through", host = excerpt(host)));
    let details = Message::list([anchor, rel].into_iter().chain(through));
    message!("terms-link", url = excerpt(end.as_str()), details)
}
