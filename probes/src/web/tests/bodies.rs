//! What counts as a post's text.

use super::*;

#[test]
fn a_byline_is_no_body() {
    for byline in [
        "<div class=entry-meta>Anna Berg in Travel and Railways, eight minutes to read, 3,200 words</div>",
        "<p>Published on 5 January 2027 by Anna Berg, in Travel and Railways</p>",
        "<div>来源：滨海日报 作者：王小明 责任编辑：李小红</div>",
    ] {
        titled(article(byline)).is(State::Unknown).says("no text");
    }
}

#[test]
fn what_stands_around_an_empty_text_is_no_body() {
    titled(article(&format!("<div class=author-bio>{PARAGRAPH}</div>"))).is(State::Unknown);
    titled(article(&format!(
        "<div class=entry-content></div><div>{PARAGRAPH}</div>"
    )))
    .is(State::Unknown);
}

#[test]
fn a_wrapper_that_is_named_after_the_sidebar_hides_no_text() {
    for name in ["sidebar-grid__content", "content-sidebar-wrap"] {
        let page = format!(
            "<title>{TITLE}</title><h1>{TITLE}</h1><div class={name}>{}<div class=sidebar>{}</div></div>",
            PARAGRAPH.repeat(4),
            PARAGRAPH.repeat(9),
        );
        titled(page).text("every one of its berths").is(State::Live);
    }
}

#[test]
fn a_sidebar_is_no_body() {
    let page = format!(
        "<title>{TITLE}</title><h1>{TITLE}</h1><div class=sidebar>{}</div>",
        PARAGRAPH.repeat(6)
    );
    titled(page).is(State::Unknown);
}

#[test]
fn asides_buttons_and_links_in_the_article_belong_to_its_text() {
    let inside = format!(
        "{PARAGRAPH}<aside>Fares start at forty euros.</aside><p>Press <button>Book</button> or ask \
         <a class=related-link href=/desk>the desk</a> first.</p>{PARAGRAPH}\
         <section id=related-work><p>Others have tried.</p></section>"
    );
    let text = "Fares start at forty euros.\nPress Book or ask the desk first.\nOthers have tried.";
    titled(article(&inside)).text(text).is(State::Live);
}

#[test]
fn comments_and_sidebars_do_not_belong_to_it() {
    let page = article(&format!(
        "{PARAGRAPH}<ol class=comment-list><li>What a fine trip</ol>"
    )) + "<aside>Weather today</aside>";
    titled(&page).text("What a fine trip").is(State::Mismatch);
    titled(&page).text("Weather today").is(State::Mismatch);
}

fn next_page(link: &'static str, pager: &str) -> Option<String> {
    let Presence::Post(post) = titled(article(&(PARAGRAPH.repeat(3) + pager)))
        .link(link)
        .text("The first sleeper")
        .findings()
        .presence
    else {
        panic!("no post at {link}");
    };
    post.next_page
        .map(|url| url[url::Position::BeforePath..].to_owned())
}

#[test]
fn a_text_that_goes_on_names_its_next_page() {
    for (link, next, label) in [
        (
            "https://news.example/a/4711.html",
            "/a/4711_2.html",
            "下一页",
        ),
        ("https://news.example/a/4711_2.html", "/a/4711_3.html", "3"),
        (
            "https://news.example/night-trains/",
            "/night-trains/2/",
            "2",
        ),
        (
            "https://news.example/read?id=4711",
            "/read?id=4711&page=2",
            "Next page »",
        ),
        (
            "https://news.example/night-trains/",
            "/night-trains/2/",
            "<span>Page</span> 2",
        ),
        (
            "https://news.example/night-trains/",
            "/night-trains/2/",
            "Seuraava",
        ),
        (
            "https://news.example/a/4711.html",
            "/a/4711_2.html",
            "<img src=arrow.png>",
        ),
    ] {
        let pager = format!("<a href='{next}'>{label}</a>");
        assert_eq!(next_page(link, &pager).as_deref(), Some(next));
    }
}

#[test]
fn a_next_page_is_found_from_the_base_and_in_the_head() {
    let link = "https://news.example/a/4711.html";
    for pager in [
        "<base href=/><a href=a/4711_2.html>2</a>",
        "<link rel=next href=4711_2.html>",
    ] {
        assert_eq!(next_page(link, pager).as_deref(), Some("/a/4711_2.html"));
    }
    assert_eq!(
        next_page(link, "<a href=4711_2.html>The sleepers sell out again</a>"),
        None
    );
    assert_eq!(next_page(link, "<a href=?page=1>Page 1</a>"), None);
}

#[test]
fn ruby_and_a_shadow_root_are_read_as_they_are_drawn() {
    let with = |inside: &str| titled(article(&(PARAGRAPH.repeat(3) + inside)));
    with("<p>读<ruby>饕<rp>(</rp><rt>tāo</rt><rp>)</rp>餮<rt>tiè</rt></ruby>纹</p>")
        .text("读饕餮纹")
        .is(State::Live);
    with("<x-part><template shadowrootmode=open><p>Mind the gap</p></template></x-part>")
        .text("Mind the gap")
        .is(State::Live);
    with("<template><p>Mind the gap</p></template>")
        .text("Mind the gap")
        .is(State::Mismatch);
}

#[test]
fn a_streamed_part_is_read_in_its_place() {
    let place = r#"<!--$?--><template id="B:0"></template><p>Spinning</p><!--/$-->"#;
    let page = article(&format!("{}{place}<p>The end.</p>", PARAGRAPH.repeat(3)))
        + r#"<div hidden id="S:0"><p>The middle.</p></div>"#;
    titled(&page)
        .text("berths taken. The middle. The end.")
        .is(State::Live);
    titled(&page).text("Spinning").is(State::Mismatch);
}

#[test]
fn a_page_declares_its_posts_number() {
    for (head, id) in [
        ("<body class='single postid-68'>", Some("68")),
        ("<link rel=shortlink href='/?p=68'>", Some("68")),
        ("<link rel=shortlink href=/node/68>", Some("68")),
        ("<link rel=shortlink href=https://sho.rt/a68>", None),
    ] {
        let findings = titled(format!("{head}{}", article(PARAGRAPH))).findings();
        assert_eq!(
            findings.post().unwrap().declared_id.as_deref(),
            id,
            "{head}"
        );
    }
}

#[test]
fn the_next_post_is_not_the_next_page() {
    for (link, next) in [
        ("https://news.example/p/1", "/p/2"),
        ("https://news.example/2027/01/11", "/2027/01/12"),
        (
            "https://news.example/night-trains-part-1/",
            "/night-trains-part-2/",
        ),
        (
            "https://news.example/night-trains/",
            "/night-trains/comment-page-2/",
        ),
    ] {
        assert_eq!(
            next_page(link, &format!("<a href='{next}'>Next</a>")),
            None,
            "{next}"
        );
    }
}

#[test]
fn a_teaser_inside_the_text_does_not_make_an_excerpt_of_it() {
    let teaser =
        |number: u8| format!("<h2><a href=/stories/{number}>Read this other story too</a></h2>");
    let text = format!("<div>{PARAGRAPH}{}{}</div>", teaser(1), PARAGRAPH.repeat(9));
    untitled(article(&format!("{text}<div>{}</div>", teaser(2)))).is(State::Live);
}

#[test]
fn a_forums_user_names_do_not_make_teasers_of_their_posts() {
    let post = |user: &str| {
        format!("<div class=message><h4><a href=/members/{user}>{user}</a></h4>{PARAGRAPH}</div>")
    };
    titled(article(&["anna", "ben", "carla"].map(post).concat())).is(State::Live);
}

#[test]
fn teasers_below_the_article_do_not_belong_to_its_text() {
    let teaser = |number| {
        format!(
            "<div><h3><a href=/p/{number}>Another long story</a></h3><p>The ferry sails at {number}.</p></div>"
        )
    };
    let (text, teasers) = (PARAGRAPH.repeat(3), teaser(8) + &teaser(9));
    titled(article(&text) + &teasers)
        .text("The ferry sails at 9")
        .is(State::Mismatch);
    let round_up = article(&format!("<div class=post-body>{text}{teasers}</div>"));
    titled(round_up)
        .text("The ferry sails at 9")
        .is(State::Live);
}

#[test]
fn a_number_that_is_added_to_the_address_counts_pages() {
    for (link, next) in [
        ("https://news.example/posts/4711", "/posts/4711?p=2"),
        ("https://news.example/posts/4711", "/posts/4711?start=1"),
        (
            "https://news.example/show.php?id=12",
            "/show.php?page=2&id=12",
        ),
        (
            "https://news.example/show.php?page=2&id=12",
            "/show.php?page=3&id=12",
        ),
        ("https://news.example/archives/4711", "/archives/4711/2"),
        ("https://news.example/posts/trains/", "/posts/trains/2/"),
    ] {
        let pager = format!("<a href='{next}'>Next</a>");
        assert_eq!(next_page(link, &pager).as_deref(), Some(next));
    }
    assert_eq!(
        next_page("https://news.example/?p=1", "<a href='/?p=2'>Next</a>"),
        None
    );
}

#[test]
fn slides_under_linked_headings_belong_to_the_text() {
    let slide = |heading: &str, text: &str| {
        format!("<section>{heading}<div class=words>{text}</div></section>")
    };
    let item = |number| {
        let heading = format!("<h2><a href=/p/{number}>Another long story</a></h2>");
        slide(&heading, &format!("<p>The ferry sails at {number}.</p>"))
    };
    let slides = slide("", &PARAGRAPH.repeat(3)) + &item(8) + &item(9);
    let page = format!("<title>{TITLE}</title><h1>{TITLE}</h1>{slides}");
    titled(page).text("The ferry sails at 9").is(State::Live);
}
