//! Links to replies that the page around them must not prove.

use super::*;

fn under(replies: &str, link: &'static str) -> Visit {
    titled(article(&PARAGRAPH.repeat(5)) + replies).link(link)
}

#[test]
fn a_reply_in_any_form_is_proved_only_by_its_own_words() {
    for (link, id) in [
        ("https://news.example/p/1#c_12", "c_12"),
        ("https://news.example/p/1#c3", "c3"),
        ("https://news.example/p/1?comment_id=12", "comment-12"),
    ] {
        under("", link).is(State::Unknown);
        let reply = format!("<div id={id}>A fine trip</div>");
        under(&reply, link).text("A fine trip").is(State::Live);
        under(&reply, link)
            .text("The first sleeper")
            .is(State::Mismatch);
    }
    under("", "https://news.example/watch?v=1&lc=Ugx3aBc9").is(State::Unknown);
}

#[test]
fn the_newest_reply_is_no_reply_in_particular() {
    under(
        "<div id=lastpost>A fine trip</div>",
        "https://news.example/p/1#lastpost",
    )
    .text("A fine trip")
    .is(State::Unknown)
    .says("newest");
}

#[test]
fn a_numbered_paragraph_of_the_text_is_only_a_place() {
    let page = article(&(PARAGRAPH.repeat(4) + &PARAGRAPH.replace("<p>", "<p id=p5>")));
    titled(page)
        .link("https://news.example/p/1#p5")
        .is(State::Live);
}

#[test]
fn a_held_reply_is_under_review() {
    for mark in [
        "<em>Your comment is awaiting approval.</em>",
        "<em class=comment-awaiting-moderation>Bíður</em>",
    ] {
        under(
            &format!("<div id=comment-4>{mark}<p>A fine trip</p></div>"),
            "https://news.example/p/1#comment-4",
        )
        .text("A fine trip")
        .is(State::UnderReview);
    }
}

#[test]
fn the_key_that_shows_a_held_reply_to_its_writer_is_dropped() {
    let link = "https://news.example/p/1?unapproved=4&moderation-hash=74e8#comment-4";
    let target = CATALOGUE.identify(&link.parse().unwrap()).unwrap();
    assert_eq!(target.url.as_str(), "https://news.example/p/1#comment-4");
}
