//! Words that take a post's place, and the same words in a post.

use super::*;

#[test]
fn a_retraction_under_the_headline_is_a_removal() {
    for words in [
        "This article was withdrawn after a complaint, which we upheld.",
        "This promoted story has now expired. There is plenty more to read on our front page.",
        "We have retracted this piece, and apologise to the railway.",
        "经本报复核，该报道所引数据有误，现已撤回。我们向铁路公司和各位读者致以歉意，今后将严格核对来源，也欢迎大家继续批评指正。",
    ] {
        let line = format!("<p>{words}</p>");
        titled(article(&line)).is(State::Removed);
        let beside_a_profile = format!(
            "<div class=entry-content>{line}</div><div>{}</div>",
            PARAGRAPH.repeat(6)
        );
        titled(article(&beside_a_profile)).is(State::Removed);
        titled(article(&(line + &PARAGRAPH.repeat(5)))).is(State::Live);
    }
}

#[test]
fn a_report_of_a_retraction_and_the_owners_own_words_are_posts() {
    titled(article(
        "<p>The journal has retracted a paper on sleeper trains.</p>",
    ))
    .is(State::Live);
    let words = "This post was withdrawn, and here is the new one at last.";
    titled(article(&format!("<p>{words}</p>")))
        .text(words)
        .is(State::Live);
}

#[test]
fn the_number_404_in_a_post_is_no_notice() {
    for line in [
        "<div>404</div>",
        "<p>404 passengers took the first train.</p>",
    ] {
        titled(article(&format!("{line}{PARAGRAPH}"))).is(State::Live);
    }
    let page = article(&PARAGRAPH.repeat(5));
    untitled(page.replace("The Courier", "404 Media")).is(State::Live);
    titled(page.replace("<title>", "<title>404 - ")).is(State::Live);
    titled("<title>The Courier</title><div>404</div><p>Síða fannst ekki</p>").is(State::NotFound);
}

#[test]
fn a_short_post_about_a_missing_page_is_not_called_missing() {
    titled(article(
        "<p>Our booking page could not be found for an hour on Monday.</p>",
    ))
    .is(State::Unknown);
}

#[test]
fn a_404_that_only_names_the_missing_post_is_not_found() {
    let offer = format!(
        "<p>Nobody has written “{TITLE}” so far, but others may have touched on it in their own stories.</p>\
         <p>You are welcome to <a href=/find>look</a> through the rest of the archive, \
         or to write the story yourself.</p>"
    );
    titled(article(&format!("<div>2027-01-04</div>{offer}")))
        .status(404)
        .is(State::NotFound);
}
