//! Tells a recording that was made signed in: an author sees posts that nobody else can.

use std::collections::HashSet;

use pubverify_probes::{Catalogue, WEB};
use url::Url;

use super::file::HarRequest;
use crate::domain::message::{Message, message};

const SESSION_WORDS: [&str; 8] = [
    "sess", "sid", "auth", "login", "logged", "token", "jwt", "user",
];

/// How the cookies start that analytics and advertising scripts give to every visitor.
const VISITOR_COOKIES: &str = "_hj _uet ajs_ _pk_ _ga __utm _pin_ _parsely _cs_ _sp_ _tt_ __hs hubspotutk \
    rl_ amp_ amplitude mp_ ph_ sensorsdata sajssdk gr_ _ym_ _vwo optimizely intercom- usprivacy __gsas";

/// What in the request shows a login. `given_to_guest` holds the cookies that the recording itself received.
pub(super) fn login(
    request: &HarRequest,
    url: &Url,
    given_to_guest: &HashSet<String>,
    catalogue: &Catalogue,
) -> Option<Message> {
    if request.headers.named("authorization").next().is_some() {
        return Some(message!("fetch-har-authorization"));
    }
    let (platform, probe) = catalogue.owning(url);
    // On other sites, a session that the recording did not itself begin was there before it.
    let is_earlier_session = |name: &str| {
        platform == WEB && sounds_like_a_session(name) && !given_to_guest.contains(name)
    };
    request
        .cookie_names()
        .find(|name| probe.is_login_cookie(name) || is_earlier_session(name))
        .map(|name| message!("fetch-har-cookie", name))
}

fn sounds_like_a_session(cookie: &str) -> bool {
    let name = cookie.to_ascii_lowercase();
    let mut visitors = VISITOR_COOKIES.split_whitespace();
    SESSION_WORDS.iter().any(|word| name.contains(word))
        && !name.contains("srf")
        && !visitors.any(|start| name.starts_with(start))
}

/// Whether a login at `other` may be one at `post`: they share a platform, or one host is under the other.
pub(super) fn shares_logins(post: &Url, other: &Url, catalogue: &Catalogue) -> bool {
    let (platform, _) = catalogue.owning(post);
    if platform != WEB {
        return catalogue.owning(other).0 == platform;
    }
    let site = |url: &Url| {
        format!(
            ".{}",
            url.host_str().unwrap_or("").trim_start_matches("www.")
        )
    };
    let (post, other) = (site(post), site(other));
    post.ends_with(&other) || other.ends_with(&post)
}
