//! Pages that are not the post: front pages, listings and forms.

use super::*;

fn teaser(link: &str, title: &str) -> String {
    format!(
        "<article><h2><a href='{link}'>{title}</a></h2><p>5 January 2027</p>{}</article>",
        PARAGRAPH.repeat(3)
    )
}

/// A front page whose first teaser is the post's.
fn front_page(head: &str) -> String {
    let others: String = (1..5)
        .map(|n| {
            teaser(
                &format!("/stories/{n}"),
                &format!("Another story, number {n}"),
            )
        })
        .collect();
    format!(
        "<title>The Courier</title>{head}<main>{}{others}</main>",
        teaser(LINK, TITLE)
    )
}

#[test]
fn a_teaser_that_links_to_the_asked_address_is_not_the_post() {
    titled(front_page(""))
        .is(State::Unknown)
        .says("only as a link");
    untitled(front_page(""))
        .is(State::Unknown)
        .says("a list of posts");
}

#[test]
fn a_lone_teaser_with_the_whole_text_is_not_the_post() {
    let page = format!("<title>The Courier</title>{}", teaser(LINK, TITLE));
    titled(page).is(State::Unknown).says("only as a link");
}

#[test]
fn a_teasers_linked_data_is_not_the_pages() {
    let data = format!(
        r#"<script type=application/ld+json>{{"@type": "NewsArticle", "headline": "{TITLE}"}}</script>"#
    );
    let welcome = format!("<section>{}</section>", PARAGRAPH.repeat(5));
    titled(front_page(&data) + &welcome).is(State::Unknown);
}

#[test]
fn a_headline_that_links_to_its_own_page_is_still_the_headline() {
    let related = teaser("/stories/1", "An earlier story") + &teaser("/stories/2", "A later story");
    let page = format!(
        "<title>{TITLE} - The Courier</title>{}{related}",
        teaser(LINK, TITLE)
    );
    titled(&page).is(State::Live);
    untitled(&page).is(State::Live);
}

#[test]
fn another_article_that_recommends_the_post_is_a_mismatch() {
    let other = article(&PARAGRAPH.repeat(12)).replace(TITLE, "The harbour gets a new crane");
    titled(other + &teaser(LINK, TITLE) + &teaser("/stories/1", "An earlier story"))
        .is(State::Mismatch);
}

#[test]
fn a_canonical_link_to_the_front_page_outweighs_a_welcoming_text() {
    let page = format!(
        "<title>The best trains in the country</title><h1>The best trains in the country</h1><div>{}</div>",
        PARAGRAPH.repeat(5)
    );
    untitled(format!("<link rel=canonical href='{LINK}'>{page}")).is(State::Live);
    untitled(format!("<link rel=canonical href=/>{page}"))
        .is(State::Unknown)
        .says("another address");
}

#[test]
fn a_syndicated_article_may_name_its_source_as_canonical() {
    let page = format!(
        "<link rel=canonical href=https://wire.example/a/77>{}",
        article(&PARAGRAPH.repeat(5))
    );
    titled(&page).is(State::Live);
    untitled(&page).is(State::Live);
}

#[test]
fn a_shops_shelf_is_no_article() {
    let goods =
        "<li><a href=/goods/1>A suitcase with four wheels</a><p>$120.00</p></li>".repeat(12);
    let page = format!(
        "<title>Luggage | Shop</title><h1>Luggage</h1><ul>{goods}</ul><div>{}</div>",
        PARAGRAPH.repeat(6)
    );
    untitled(page).is(State::Unknown);
}

#[test]
fn the_terms_on_a_sign_up_page_are_no_article() {
    let terms = "<p>You agree not to post anything that is abusive or unlawful, and that we may remove \
        any message at any time, as we see fit.</p>";
    let page = format!(
        "<title>Register | The Courier</title><h1>Register</h1><div>{}</div>",
        terms.repeat(30)
    );
    untitled(page).is(State::Unknown);
}

#[test]
fn another_article_that_names_its_own_address_is_not_the_post() {
    let other = |canonical: &str| {
        let page = article(&PARAGRAPH.repeat(30)).replace(TITLE, "The harbour gets a new crane");
        format!("<link rel=canonical href={canonical}>{page}")
    };
    untitled(other("/stories/harbour-gets-new-crane"))
        .is(State::Unknown)
        .says("another address");
    untitled(other("/a/100200.html"))
        .link("https://news.example/a/100300.html")
        .is(State::Unknown);
}

#[test]
fn a_front_page_whose_teasers_link_only_below_their_text_is_not_the_post() {
    for (label, first) in [("Read more", "/stories/other"), ("Lesa meira", LINK)] {
        let card = |title: &str, href: &str| {
            format!(
                "<article><h2>{title}</h2><time>2027-01-04</time>{PARAGRAPH}<a href={href}>{label}</a></article>"
            )
        };
        let page = "<title>The Courier</title>".to_owned()
            + &card(TITLE, first)
            + &card("Ferries keep their winter timetable", "/stories/ferries")
            + &card("The old harbour gets a new crane", "/stories/crane");
        titled(&page).is(State::Unknown);
        untitled(&page).is(State::Unknown);
    }
}

#[test]
fn sections_that_each_end_in_a_link_to_the_shop_are_the_articles_own() {
    let section = |name| {
        format!("<h2>The {name} cabin</h2>{PARAGRAPH}<div><a href=/shop/{name}>Book now</a></div>")
    };
    let page = article(&["single", "double", "family"].map(section).concat());
    titled(page).text("The family cabin").is(State::Live);
}
