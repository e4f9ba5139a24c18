//! What the end of a link's redirects shows, before the page there is read.

use percent_encoding::percent_decode_str;
use pubverify_messages::message;
use url::{Position, Url};

use super::{Vocabulary, address};
use crate::{Obstacle, Presence, Response, State, kit::title::same_title};

/// What stands in the post's place, if the addresses alone show that it is not the post.
pub(super) fn diverted(
    asked: &Url,
    response: &Response,
    words: &Vocabulary,
    title: Option<&str>,
) -> Option<Presence> {
    let landed = &response.url;
    let path = landed.path();
    let has_moved = path != asked.path();
    if leads_to_login(asked, landed, words) {
        return Some(Presence::Blocked(Obstacle::wall(message!(
            "web-redirects-to-login",
            path
        ))));
    }
    if has_moved && words.missing_paths.finds(path) {
        return Some(Presence::Absent(
            State::NotFound,
            message!("web-redirects-to-error", path),
        ));
    }
    if has_moved
        && !address::names_the_same(landed, asked)
        && passed_a_cookie_check(asked, response, words)
    {
        return Some(Presence::Blocked(Obstacle::needs_browser(message!(
            "web-cookie-check",
            url = landed.as_str()
        ))));
    }
    if address::is_above(landed, asked) {
        return Some(Presence::Absent(
            State::NotFound,
            message!("web-redirects-above", url = landed.as_str()),
        ));
    }
    is_search(landed, words, title)
        .then(|| Presence::Blocked(Obstacle::new(message!("web-search-page"))))
}

pub(super) fn leads_to_login(asked: &Url, landed: &Url, words: &Vocabulary) -> bool {
    address::steps(landed) != address::steps(asked) && words.login_paths.finds(landed.path())
}

/// Whether the redirects went by a stop that meant to send its reader back to the post.
fn passed_a_cookie_check(asked: &Url, response: &Response, words: &Vocabulary) -> bool {
    let leads_back = |stop: &Url| {
        let query = percent_decode_str(stop.query().unwrap_or("")).decode_utf8_lossy();
        let post = percent_decode_str(asked.path()).decode_utf8_lossy();
        post.len() > 1 && query.contains(&*post)
    };
    // Only what the redirects added counts, and no long slug: a post may be about cookies.
    let is_a_check = |stop: &Url| {
        let added = |part: &&str| !part.is_empty() && !asked.as_str().contains(*part);
        let parts = stop[Position::BeforePath..Position::AfterQuery].split(['/', '?', '&']);
        parts
            .filter(added)
            .any(|part| part.split('-').count() <= 3 && words.cookie_checks.finds(part))
    };
    let mut on_the_way = response.trail.iter().skip(1);
    let was_bounced = response.header(Response::COOKIE_ON_THE_WAY).is_some()
        && address::is_above(&response.url, asked);
    was_bounced
        || is_a_check(&response.url)
        || on_the_way.any(|stop| {
            is_a_check(stop) || leads_back(stop) || words.login_paths.finds(stop.path())
        })
}

fn is_search(landed: &Url, words: &Vocabulary, title: Option<&str>) -> bool {
    let asks_for = |title: &str| {
        landed
            .query_pairs()
            .any(|(key, value)| words.search_parameters.finds(&key) && same_title(title, &value))
    };
    words
        .search_paths
        .finds(&landed[Position::BeforePath..Position::AfterQuery])
        || title.is_some_and(asks_for)
}
