//! Which line is a post's headline.

use super::*;

/// A page whose head holds nothing but the site's name.
fn headed(heading: &str) -> String {
    format!(
        "<title>The Courier</title><h1><a href=/>The Courier</a></h1>{heading}<p>5 January 2027</p><div>{}</div>",
        PARAGRAPH.repeat(5)
    )
}

#[test]
fn a_headline_may_stand_in_a_lesser_heading_or_a_cell() {
    for heading in [
        format!("<h2>{TITLE}</h2>"),
        format!("<h2>Travel</h2><h4>{TITLE}</h4>"),
        format!("<table><tr><td><b>{TITLE}</b></table>"),
    ] {
        titled(headed(&heading)).is(State::Live);
    }
}

#[test]
fn a_mismatch_quotes_the_posts_headline_and_not_the_sites_name() {
    let page = headed("<h3>The harbour gets a new crane at last</h3>");
    titled(page)
        .is(State::Mismatch)
        .says("“The harbour gets a new crane at last”");
}

#[test]
fn a_kicker_in_its_own_element_may_be_left_out_or_given() {
    let page = headed(&format!(
        "<h1><span class=kicker>Railways</span> <span>{TITLE}</span></h1>"
    ));
    titled(&page).is(State::Live);
    titled(&page)
        .title(&format!("Railways: {TITLE}"))
        .is(State::Live);
}

#[test]
fn a_stressed_first_word_is_no_kicker() {
    let page = headed("<h1><span>No</span> night trains return to the coast</h1>");
    titled(page).is(State::Mismatch);
}

#[test]
fn a_tag_or_a_space_for_a_comma_is_no_difference() {
    let headline = "【转载】夜间列车回来了，铺位全部售完";
    let page = article(&CHINESE_PARAGRAPH.repeat(3)).replace(TITLE, headline);
    titled(page)
        .title("夜间列车回来了 铺位全部售完")
        .is(State::Live);
}

#[test]
fn a_section_of_another_article_is_not_its_headline() {
    let inside = format!(
        "{}<h2>{TITLE}</h2>{}",
        PARAGRAPH.repeat(4),
        PARAGRAPH.repeat(6)
    );
    let page = article(&inside).replacen(TITLE, "Ten things that happened this week", 2);
    titled(page).is(State::Mismatch);
}

#[test]
fn a_page_with_no_headline_does_not_pass_for_the_given_title() {
    let page = format!(
        "<meta property=og:type content=article><article>{}</article>",
        PARAGRAPH.repeat(40)
    );
    untitled(&page).is(State::Live);
    titled(&page).is(State::Unknown);
}

#[test]
fn the_reason_quotes_the_articles_heading_and_not_the_sites_name() {
    let text = PARAGRAPH.repeat(5);
    let page = format!(
        "<title>The Coast Courier</title><h1>The Coast Courier</h1>\
         <div><h3>{TITLE}</h3><div>2027-01-04</div>{text}</div>"
    );
    titled(page)
        .title("Ferries keep their timetable")
        .is(State::Mismatch)
        .says(TITLE);
}

#[test]
fn a_word_for_a_repost_before_a_colon_is_a_tag() {
    let page = |tag: &str| {
        article(&CHINESE_PARAGRAPH.repeat(4)).replace(TITLE, &format!("{tag}夜间列车重返海岸线"))
    };
    titled(page("转载："))
        .title("夜间列车重返海岸线")
        .is(State::Live);
    titled(page("辟谣："))
        .title("夜间列车重返海岸线")
        .is(State::Mismatch);
}

#[test]
fn a_guess_at_the_headline_is_no_mismatch() {
    let (site, text) = ("The Coast and Harbour Courier", PARAGRAPH.repeat(12));
    let page = |line: &str| {
        format!("<title>{site}</title><h1>{site}</h1>{line}<p>5 January 2027</p><div>{text}</div>")
    };
    titled(page(&format!("<div>Travel</div><div>{TITLE}</div>")))
        .is(State::Unknown)
        .says("not clear which line");
    let unheaded = format!(
        "<title>Courier</title><h4>Share with friends</h4><article>{}</article>",
        PARAGRAPH.repeat(30)
    );
    titled(unheaded).is(State::Unknown);
}
