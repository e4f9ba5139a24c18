//! Statuses and redirects that say "no" of a post that may be there.

use super::*;

#[test]
fn a_whole_article_served_with_404_is_not_called_gone() {
    let page = article(&format!("<p>By Anna Berg</p>{}", PARAGRAPH.repeat(5)));
    titled(&page)
        .status(404)
        .is(State::Unknown)
        .says("HTTP 404");
    untitled(&page).status(404).is(State::Unknown);
}

#[test]
fn an_error_page_that_is_set_as_an_article_is_still_not_found() {
    let page = article(&PARAGRAPH.repeat(5)).replace(TITLE, "This train has left the station");
    titled(&page).status(404).is(State::NotFound);
    untitled(&page).status(404).is(State::NotFound);
    titled(article("")).status(404).is(State::NotFound);
}

#[test]
fn a_cookie_check_that_bounces_to_the_front_page_settles_nothing() {
    for redirects in [
        &["/cookie-check", "/"][..],
        &[
            "/hello?back=%2Fstories%2Fnight-trains-return-to-the-coast",
            "/",
        ],
        &["?cookieSet=1", "/"],
        &["/?error=cookies_not_supported"],
    ] {
        titled("<title>The Courier</title>")
            .redirected(redirects)
            .is(State::Unknown)
            .says("cookies");
    }
}

#[test]
fn a_plain_redirect_to_the_front_page_is_not_found_even_for_a_post_about_cookies() {
    let visit =
        titled("<title>The Courier</title>").link("http://news.example/recipes/best-cookies");
    visit
        .redirected(&["https://news.example/recipes/best-cookies/", "/"])
        .is(State::NotFound);
}

#[test]
fn a_post_that_moved_is_known_by_its_title() {
    let page = article(&PARAGRAPH.repeat(5));
    titled(&page)
        .redirected(&["/archive/baking-cookies-on-a-train"])
        .is(State::Live);
    untitled(&page)
        .link("https://news.example/stories/a-night-on-the-rails")
        .redirected(&["/archive/sleepers"])
        .is(State::Unknown);
}

#[test]
fn a_short_dated_article_served_with_404_is_not_called_gone() {
    let page = article(&format!(
        "<div>2027-01-04</div>{}",
        CHINESE_PARAGRAPH.repeat(2)
    ));
    titled(page).status(404).is(State::Unknown).says("HTTP 404");
}

#[test]
fn a_reply_whose_id_has_letters_is_not_proved_by_the_page_around_it() {
    let replies =
        "<div id=comment-5f3e9a71>A fine trip<div id=comment-77aa01bc>Too slow</div></div>";
    let reply = |link| untitled(article(&PARAGRAPH.repeat(5)) + replies).link(link);
    let first = "https://news.example/p/1#comment-5f3e9a71";
    reply(first).text("A fine trip").is(State::Live);
    reply(first).text("Too slow").is(State::Mismatch);
    reply("https://news.example/p/1#comment-6b6b6b6b").is(State::Unknown);
}
