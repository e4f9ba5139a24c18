//! What sites serve in a post's place: a namesake, the front page, a history, a locked door.

use super::*;

fn post() -> String {
    article(&PARAGRAPH.repeat(5))
}

#[test]
fn a_redirect_to_a_namesake_is_not_the_post_unless_it_holds_the_text() {
    for namesake in [
        &["night-trains-return-to-the-coast-2/"],
        &["night-trains-return-to-the-coast_1.html"],
    ] {
        titled(post())
            .redirected(namesake)
            .is(State::NotFound)
            .says("same title");
        untitled(post()).redirected(namesake).is(State::NotFound);
        titled(post())
            .redirected(namesake)
            .text("The first sleeper")
            .is(State::Live);
    }
    titled(post())
        .redirected(&["night-trains-return-to-the-coast-48213"])
        .is(State::Live);
}

#[test]
fn a_post_with_a_new_address_is_known_by_the_headline_of_its_old_one() {
    untitled(post())
        .redirected(&["/archive/sleepers"])
        .is(State::Live);
}

#[test]
fn the_front_page_at_a_posts_address_is_not_found() {
    let head = "<title>The Courier</title><link rel=canonical href=/>";
    let other = |number| {
        format!(
            "<article><h2><a href=/p/{number}>Another long story</a></h2><p>5 January 2027</p>{}</article>",
            PARAGRAPH.repeat(12)
        )
    };
    for posts in [other(1), other(1) + &other(2)] {
        titled(format!("{head}{posts}"))
            .is(State::NotFound)
            .says("front page");
        untitled(format!("{head}{posts}")).is(State::NotFound);
    }
    let named = "<title>The Courier</title><h1><a href=/>The Courier</a></h1>".to_owned()
        + &other(1)
        + &other(2);
    titled(&named).is(State::NotFound);
    titled(named)
        .link("https://news.example/detail.html?id=12")
        .is(State::Unknown);
    titled(format!("{head}<div id=app></div>")).is(State::Unknown);
    titled(format!("{head}<div class=post-body></div>{}", other(1))).is(State::Unknown);
}

#[test]
fn the_address_of_an_editor_or_a_history_is_refused() {
    let is_refused = |path: &str| {
        CATALOGUE
            .identify(&format!("https://a.example{path}").parse().unwrap())
            .is_err()
    };
    for path in [
        "/index.php?title=Trains&action=edit",
        "/index.php?title=Trains&action=history",
        "/index.php?title=Trains&diff=12&oldid=11",
        "/doku.php?id=trains&do=revisions",
        "/anna/rail/wiki/Trains?action=_revision",
        "/anna/rail/wiki/Trains/_history",
        "/node/12/revisions/3/view",
    ] {
        assert!(is_refused(path), "{path}");
    }
    for path in [
        "/2027/01/05/history/",
        "/about/history",
        "/wiki/History",
        "/read?id=1&action=view",
    ] {
        assert!(!is_refused(path), "{path}");
    }
}

#[test]
fn a_history_at_any_other_address_is_not_verified() {
    titled(post().replace("| The Courier", "| Revision history"))
        .is(State::Unknown)
        .says("history");
    titled(post())
        .link("https://news.example/night-trains-return/history")
        .is(State::Unknown);
    titled(post())
        .redirected(&["?action=edit"])
        .is(State::Unknown)
        .says("editor");
}

#[test]
fn a_site_that_was_made_private_is_restricted() {
    let login = "<title>Sign in</title><form><input name=user><input type=password></form>";
    let password = "<title>The Courier</title><form><input type=password></form>";
    let notice = "<h1>This site is currently private.</h1>";
    titled(login)
        .redirected(&["/login?next=1"])
        .is(State::Restricted);
    titled(notice)
        .redirected(&["/private/"])
        .is(State::Restricted);
    for status in [200, 401, 403] {
        titled(password).status(status).is(State::Restricted);
        titled(notice).status(status).is(State::Restricted);
        titled(login).status(status).is(State::Unknown);
    }
}

#[test]
fn another_sites_login_and_a_social_networks_are_walls() {
    let login = "<title>Sign in</title><form><input name=user><input type=password></form>";
    titled(login)
        .redirected(&["https://wifi.example/login"])
        .is(State::Unknown);
    titled(login)
        .link("https://www.facebook.com/anna/posts/1")
        .redirected(&["/login/"])
        .is(State::Unknown);
}
