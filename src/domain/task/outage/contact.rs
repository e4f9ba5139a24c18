//! What came back for a post's link, apart from what it says of the post.

use pubverify_probes::{Reply, Request, Response};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::domain::{look::registrable_domain, task::fingerprint::Fingerprint};

/// Enough of a page to know it again.
const SAMPLE: usize = 64 << 10;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Contact {
    /// Nothing was asked, or nothing that came back could be met again elsewhere.
    #[default]
    None,
    /// No request left this machine.
    Offline,
    /// No request reached a site.
    Unreachable,
    Page(PageFingerprint),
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

impl Contact {
    /// `post` is the post's address, and `exchanges` are all of one look's, in order.
    pub fn of(
        post: &Url,
        exchanges: &[(&Request, &Reply)],
        text: Option<Fingerprint>,
        is_wall: bool,
    ) -> Self {
        let mut ends = exchanges.iter().filter(|(_, reply)| !is_redirect(reply));
        // A redirect loop has no end, and its last step tells where it leads.
        let Some((landed, first)) = ends.clone().next().or(exchanges.last()) else {
            return Self::None;
        };
        let is_elsewhere = [post, &exchanges[0].0.url]
            .iter()
            .all(|asked| registrable_domain(asked) != registrable_domain(&landed.url));
        if !is_elsewhere
            && !is_wall
            && !is_redirect(first)
            && ends.all(|(_, reply)| is_silent(reply))
        {
            let is_offline = first.as_ref().is_err_and(|obstacle| obstacle.is_offline);
            return if is_offline {
                Self::Offline
            } else {
                Self::Unreachable
            };
        }
        Self::Page(PageFingerprint {
            diverted_to: is_elsewhere
                .then(|| format!("{}{}", landed.url.authority(), landed.url.path())),
            markup: first.as_ref().ok().and_then(markup),
            text,
            is_wall,
        })
    }
}

impl PageFingerprint {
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
