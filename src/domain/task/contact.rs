//! What came back for a post's link, apart from what it says of the post.

use pubverify_probes::{Reply, Request, Response};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::domain::{look::registrable_domain, task::fingerprint::Fingerprint};

/// Enough of a page to know it again.
const SAMPLE: usize = 64 << 10;

/// A way for a look to go wrong that our own network could account for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Symptom {
    /// No request left this machine.
    Offline,
    /// No request reached a site.
    Unreachable,
    /// A post that was live is not found.
    Missing,
    /// Another article, a wall, or a page that makes no sense.
    OtherPage,
}

/// A page, as far as is needed to know it when another link shows it too. Stored as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct PageFingerprint {
    /// The host and path on another site that the link led to.
    pub diverted_to: Option<String>,
    pub markup: Option<Fingerprint>,
    /// Of the article that it holds, if it holds one.
    pub text: Option<Fingerprint>,
    pub is_wall: bool,
}

/// All the requests of one look with their replies, in order.
pub(crate) type Exchanges<'a> = [(&'a Request, &'a Reply)];

/// The reply at the end of the link's redirects and, if that is on another site than `post`, its address.
fn landing<'a>(post: &Url, exchanges: &Exchanges<'a>) -> Option<(&'a Reply, Option<&'a Url>)> {
    let end = exchanges.iter().find(|(_, reply)| !is_redirect(reply));
    // A redirect loop has no end, and its last step tells where it leads.
    let &(landed, reply) = end.or(exchanges.last())?;
    let is_elsewhere = [post, &exchanges[0].0.url]
        .iter()
        .all(|asked| registrable_domain(asked) != registrable_domain(&landed.url));
    Some((reply, is_elsewhere.then_some(&landed.url)))
}

/// How the look failed to reach a site, if it reached none.
pub(super) fn silence(post: &Url, exchanges: &Exchanges<'_>) -> Option<Symptom> {
    let (first, elsewhere) = landing(post, exchanges)?;
    let mut replies = exchanges.iter().map(|(_, reply)| reply);
    let reached_none = elsewhere.is_none()
        && is_silent(first)
        && replies.all(|reply| is_redirect(reply) || is_silent(reply));
    let is_offline = first.as_ref().is_err_and(|obstacle| obstacle.is_offline);
    reached_none.then_some(if is_offline {
        Symptom::Offline
    } else {
        Symptom::Unreachable
    })
}

impl PageFingerprint {
    /// Of the page that the link led to. `text` is of the article on it.
    pub(super) fn of(
        post: &Url,
        exchanges: &Exchanges<'_>,
        text: Option<Fingerprint>,
        is_wall: bool,
    ) -> Option<Self> {
        let (first, elsewhere) = landing(post, exchanges)?;
        Some(Self {
            diverted_to: elsewhere.map(|url| format!("{}{}", url.authority(), url.path())),
            markup: first.as_ref().ok().and_then(markup),
            text,
            is_wall,
        })
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        if self.diverted_to.is_some() && self.diverted_to == other.diverted_to {
            return true;
        }
        let (Some(markup), Some(other_markup)) = (&self.markup, &other.markup) else {
            return false;
        };
        // Unrelated sites buy their walls from the same few makers.
        if self.is_wall || other.is_wall {
            return markup == other_markup;
        }
        let texts = self.text.as_ref().zip(other.text.as_ref());
        markup.is_nearly(other_markup) && texts.is_none_or(|(one, other)| one.is_nearly(other))
    }
}

fn is_redirect(reply: &Reply) -> bool {
    reply
        .as_ref()
        .is_ok_and(|response| (300..400).contains(&response.status))
}

/// A proxy that cannot get through answers with one of these statuses itself.
fn is_silent(reply: &Reply) -> bool {
    match reply {
        Ok(response) => matches!(response.status, 407 | 502 | 503 | 504 | 511),
        Err(obstacle) => obstacle.is_unreachable,
    }
}

/// Every server's plain "not found" looks alike, so that is no page to know again.
fn markup(response: &Response) -> Option<Fingerprint> {
    if matches!(response.status, 404 | 410) {
        return None;
    }
    let sample = &response.body[..response.body.len().min(SAMPLE)];
    Fingerprint::of(&String::from_utf8_lossy(sample))
}
