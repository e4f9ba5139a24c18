//! Which addresses are the agreed one, and which links are followed.

use super::*;
use crate::check_link_term;

fn linking(attributes: &str) -> Site {
    page(article(&format!(
        "<p>Book with <a {attributes}>our partner</a> today.</p>{PARAGRAPH}"
    )))
}

fn linking_to(href: &str) -> Site {
    linking(&format!("href='{href}'"))
}

#[test]
fn a_domain_is_that_host_or_a_subdomain_and_no_look_alike() {
    for href in [
        "http://acme.com",
        "//Shop.ACME.com/a",
        "https://www.acme.com./",
    ] {
        linking_to(href).keeps(link("acme.com"));
    }
    linking_to("https://acme.com/").keeps(link("www.acme.com"));
    for href in [
        "https://acme.com.evil.test/",
        "https://notacme.com/",
        "https://evil.test/acme.com",
        "https://acme.com@evil.test/",
        "https://evil.test/go?url=https://acme.com/",
        "https://аcme.com/",
        "mailto:sales@acme.com",
        "acme.com",
    ] {
        linking_to(href).breaks(link("acme.com"));
    }
}

#[test]
fn an_address_is_that_page_however_it_is_spelled() {
    let wanted = || link("https://acme.com/价格?plan=1&term=2");
    linking_to("http://www.acme.com/%e4%bb%b7%e6%a0%bc/?term=2&utm_source=x&plan=1#top")
        .keeps(wanted());
    for href in [
        "https://acme.com/价格",
        "https://acme.com/价格/old?plan=1&term=2",
        "https://shop.acme.com/价格?plan=1&term=2",
    ] {
        linking_to(href).breaks(wanted());
    }
    linking_to("https://acme.com/a").breaks(link("https://acme.com"));
}

#[test]
fn every_link_must_be_there_and_an_address_in_words_is_none() {
    let mut terms = link("acme.com");
    terms.links.push("other.test".into());
    let fault = linking_to("https://acme.com/").breaks(terms);
    assert_eq!(fault, "the post has no link to other.test");
    let fault = page(article("<p>See https://acme.com/a.</p>")).breaks(link("acme.com/a"));
    assert!(fault.contains("is not a link"));
}

#[test]
fn a_redirect_that_spells_out_its_end_is_seen_through() {
    for redirect in [
        "https://link.zhihu.com/?target=",
        "https://link.juejin.cn?target=",
        "https://link.juejin.im/?target=",
        "https://links.jianshu.com/go?to=",
        "https://weibo.cn/sinaurl?luicode=1&u=",
        "https://link.news.example/?x=",
        "/go.php?",
        "/wp-content/leave.php?url=",
    ] {
        let site = linking_to(&format!("{redirect}https%3A%2F%2Facme.com%2Fa"));
        assert!(
            site.keeps(link("acme.com/a")).contains("through"),
            "{redirect}"
        );
        site.breaks(link("other.test"));
        site.breaks(link("zhihu.com"));
    }
    for other in ["/search?q=", "/share?url=", "/login?redirect="] {
        linking_to(&format!("{other}https://acme.com/")).breaks(link("acme.com"));
    }
}

#[test]
fn a_link_that_hides_its_end_leaves_a_missing_one_open() {
    for href in [
        "https://t.co/a1",
        "http://t.cn/A6",
        "/go/42",
        "https://link.news.example/?enc=a1",
    ] {
        assert!(
            linking_to(href)
                .leaves_open(link("acme.com"))
                .contains("hides")
        );
    }
    linking_to("https://bit.ly/a1").keeps(link("bit.ly/a1"));
    page(article("") + "<aside><a href=https://t.co/a1>Us</a></aside>").breaks(link("acme.com"));
}

#[test]
fn dofollow_refuses_three_rels_and_a_page_that_is_nofollow() {
    for rel in ["nofollow", "noopener Sponsored", "ugc,external"] {
        let site = linking(&format!("href=https://acme.com/ rel='{rel}'"));
        site.keeps(link("acme.com"));
        assert!(
            site.breaks(dofollow("acme.com"))
                .contains(&rel.to_lowercase())
        );
    }
    let site = linking("href=https://acme.com/ rel=noopener");
    assert_eq!(
        site.keeps(dofollow("acme.com")),
        r#"links to https://acme.com/ (anchor “our partner”, rel="noopener")"#
    );
    site.robots_tag("none").breaks(dofollow("acme.com"));
    let html = article("<meta name=robots content=nofollow><p><a href=//acme.com>Acme</a></p>");
    page(html).breaks(dofollow("acme.com"));
}

#[test]
fn one_good_link_among_several_is_enough() {
    let html =
        article("<p><a href=//acme.com rel=nofollow>One</a> or <a href=//acme.com/b>two</a></p>");
    assert!(page(html).keeps(dofollow("acme.com")).contains("two"));
}

#[test]
fn a_term_is_a_web_address_or_a_domain() {
    for term in [
        "acme.com",
        " https://acme.com/a?b ",
        "acme.com:8080/a",
        "例子.中国",
        "127.0.0.1",
    ] {
        assert_eq!(check_link_term(term), Ok(()), "{term}");
    }
    for (term, why) in [
        ("", "neither"),
        ("Acme", "neither"),
        ("/pricing.html", "neither"),
        ("*.acme.com", "neither"),
        ("a.com,b.com", "neither"),
        ("42", "neither"),
        ("a.com b.com", "space"),
        ("ftp://acme.com/", "http"),
        ("sales@acme.com", "@"),
    ] {
        assert!(
            check_link_term(term).unwrap_err().to_string().contains(why),
            "{term}"
        );
    }
}

#[test]
fn a_parameter_that_names_the_referrer_changes_no_address_unless_it_was_agreed() {
    for added in ["ref=news.example", "ref=weekly", "source=www.news.example"] {
        linking_to(&format!("https://acme.com/a?{added}")).keeps(link("acme.com/a"));
    }
    linking_to("https://acme.com/a?ref=news.example").breaks(link("acme.com/a?ref=anna"));
    linking_to("https://acme.com/a?plan=2").breaks(link("acme.com/a"));
}

#[test]
fn a_relative_link_starts_from_the_base() {
    page(article(
        "<base href=https://acme.com/><p><a href=a>Acme</a></p>",
    ))
    .keeps(link("acme.com/a"));
}

fn styled(sheet: &str, attributes: &str) -> Site {
    let plug = format!(
        "<p>Book with <span {attributes}><a href=https://acme.com/>Acme</a></span> today.</p>"
    );
    page(format!("<style>{sheet}</style>{}", article(&plug)))
}

#[test]
fn what_the_pages_styles_hide_keeps_no_term() {
    for (sheet, attributes) in [
        (".x{display:none!important}", "class=x"),
        (
            "/* a */ h1, article p > #x { color: red; visibility: hidden }",
            "id=x",
        ),
        (
            "@import 'a'; @media screen { a[href*='acme.com'] { font-size: 0 } }",
            "",
        ),
        (
            ".x{position:absolute;left:-9999px} .x{display:block}",
            "class=x",
        ),
        (".x a{opacity:0}", "class=x"),
        ("body{opacity:0} .x{display:none}", "class=x"),
        ("", "style='height:0;overflow:hidden'"),
        ("", "class=hidden"),
    ] {
        let site = styled(sheet, attributes);
        assert!(site.leaves_open(link("acme.com")).contains("hide"));
        site.leaves_open(mention("Acme"));
    }
    let reply = "<style>.x{display:none}</style><div id=comment-1>See <a class=x href=//acme.com>it</a></div>";
    site(&format!("{LINK}#comment-1"), "coast", article(reply)).leaves_open(link("acme.com"));
}

#[test]
fn styles_that_hide_it_from_nobody_at_a_desk_leave_a_link_kept() {
    for sheet in [
        ".y{display:none}",
        "aside .x{display:none}",
        "@media print{.x{display:none}} @media (max-width:600px){.x{display:none}}",
        ".x{display:none} .x.open{display:inline}",
        ".x:hover{opacity:0} .x::after{display:none}",
        "article{opacity:0}",
    ] {
        styled(sheet, "class='x open'").keeps(link("acme.com"));
    }
}
