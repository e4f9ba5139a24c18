//! What counts as the post itself on any site, and what its page tells search engines.

use super::*;
use crate::Presence;

const PLUG: &str =
    "<p>Tickets are sold by <a href=https://acme.com/>Acme</a> at every station.</p>";

#[test]
fn every_mention_must_be_in_the_headline_or_the_body() {
    let site = page(article(PLUG));
    let mut terms = mention("ACME");
    terms.mentions.push("night trains".into());
    assert_eq!(site.keeps(terms.clone()), "mentions “ACME”, “night trains”");
    terms.mentions.push("Courier".into());
    assert_eq!(site.breaks(terms), "the post does not mention “Courier”");
}

#[test]
fn what_stands_around_the_post_keeps_no_term() {
    let teaser = |number| {
        format!(
            "<div><h3><a href=/p/{number}>Another long story, number {number}</a></h3>{PLUG}</div>"
        )
    };
    for html in [
        article("") + &format!("<aside>{PLUG}</aside>"),
        article("") + &format!("<div class=sidebar>{PLUG}</div>"),
        article("") + &format!("<div id=right>{PLUG}</div>"),
        article("") + &format!("<footer>{PLUG}</footer>"),
        article("") + "<aside><a href=https://acme.com/><img src=a.png></a></aside>",
        format!("<header>{PLUG}</header>") + &article(""),
        article(&format!("<div id=comments>{PLUG}</div>")),
        article("<div class=related><a href=https://acme.com/>Acme opens a line</a></div>"),
        article(&(teaser(1) + &teaser(2))),
        article(&format!("<div style='display: none'>{PLUG}</div>")),
        article("<p>See <a href=https://acme.com/><span hidden>Acme</span></a></p>"),
        article("<p><a href=https://acme.com/></a></p><!-- Acme --><script>Acme</script>"),
    ] {
        page(&html).breaks(mention("Acme"));
        page(&html).breaks(link("acme.com"));
    }
}

#[test]
fn what_may_or_may_not_be_the_posts_settles_nothing() {
    let unmarked = article("").replace("article>", "div>");
    for html in [
        article(&format!("<aside>{PLUG}</aside>")),
        article(&format!("<div class=hidden>{PLUG}</div>")),
        format!("{unmarked}<div id=right>{PLUG}</div>"),
        article(&format!("<section><h2>3 条评论</h2>{PLUG}</section>")),
        article(&format!("<div><h3>Partners</h3>{PLUG}</div>")),
        article(&format!("<div class=reply-list>{PLUG}</div>")),
        article(&format!("<div class=ad-banner>{PLUG}</div>")),
    ] {
        page(&html).leaves_open(mention("Acme"));
        page(&html).leaves_open(link("acme.com"));
    }
    page(article("<div><a href=/tag/acme>Acme</a></div>")).leaves_open(mention("Acme"));
}

#[test]
fn a_closing_list_a_picture_and_the_authors_profile_are_the_posts() {
    for ending in [
        "<ul><li><a href=https://acme.com/>Acme</a></ul>",
        "<figure><a href=https://acme.com/><img src=a.png></a></figure>",
        "<div class=author-bio>Anna works at <a href=https://acme.com/>Acme</a>.</div>",
    ] {
        page(article(ending)).keeps(dofollow("acme.com"));
        page(article(ending).replace("article>", "div>")).keeps(dofollow("acme.com"));
    }
}

#[test]
fn further_pages_are_read_before_a_term_is_called_broken() {
    let first = || page(article("<a href=?page=2>Next page</a>"));
    for terms in [mention("Acme"), link("acme.com")] {
        first().and("page=2", article(PLUG)).keeps(terms.clone());
        first().and("page=2", article("")).breaks(terms.clone());
        assert!(first().leaves_open(terms).contains("page 2"));
    }
}

#[test]
fn pages_that_are_only_numbered_are_read_to_the_last() {
    page(article("<a href=?p=2>Next</a>"))
        .and("p=2", article("<a href=?p=3>Next</a>"))
        .and("p=3", article(PLUG))
        .keeps(mention("Acme"));
}

#[test]
fn what_a_paywall_withholds_is_not_called_missing() {
    page(article("<p>Sign in to keep reading</p>")).leaves_open(mention("Acme"));
}

#[test]
fn a_reply_keeps_terms_by_its_own_words_and_links() {
    let thread = article(&format!(
        "<div id=comment-1>{PLUG}</div><div id=comment-2>Fine trip<div id=comment-3>{PLUG}</div></div>"
    ));
    for terms in [mention("Acme"), dofollow("acme.com")] {
        site(&format!("{LINK}#comment-1"), "coast", &thread).keeps(terms.clone());
        site(&format!("{LINK}#comment-2"), "coast", &thread).breaks(terms);
    }
}

#[test]
fn noindex_for_all_or_a_main_crawler_breaks_indexable() {
    for (name, content) in [
        ("robots", "noindex,follow"),
        ("ROBOTS", "None"),
        ("googlebot", "noindex"),
        ("Baiduspider", "noarchive noindex"),
        ("bingbot", "max-snippet:-1, noindex"),
    ] {
        let html = format!("<meta name={name} content='{content}'>") + &article("");
        assert!(page(html).breaks(indexable()).contains(content));
    }
    for header in ["noindex", "googlebot: nofollow, noindex"] {
        let site = page(article("")).robots_tag("noarchive").robots_tag(header);
        assert!(site.breaks(indexable()).contains("X-Robots-Tag"));
    }
}

#[test]
fn other_directives_and_other_crawlers_leave_a_page_indexable() {
    for directives in [
        "nofollow",
        "max-image-preview: none",
        "otherbot: nofollow, noindex",
    ] {
        page(article("")).robots_tag(directives).keeps(indexable());
    }
    page(article("<meta name=otherbot content=noindex>")).keeps(indexable());
}

fn look_under_any_title(html: &str, title: &str) -> Findings {
    page(html).look(Expected {
        title: Some(title.into()),
        terms: Terms {
            any_title: true,
            ..mention("Acme")
        },
        ..Expected::default()
    })
}

#[test]
fn under_any_title_another_is_a_warning() {
    let findings = look_under_any_title(&article(PLUG), "Why we love sleepers");
    assert_eq!(findings.title, None);
    assert!(matches!(findings.terms.mention, Some(Answer::Pass(_))));
    assert!(findings.warnings[0].to_string().contains(TITLE));
    assert_eq!(look_under_any_title(&article(PLUG), TITLE).warnings, []);
}

#[test]
fn under_any_title_a_page_must_still_prove_itself() {
    let html = format!("<title>Welcome to The Courier</title><h1>Welcome</h1>{PLUG}{PARAGRAPH}");
    let findings = look_under_any_title(&html, TITLE);
    assert!(matches!(findings.presence, Presence::Blocked(_)));
    assert_eq!(findings.terms.mention, None);
}

#[test]
fn without_terms_nothing_is_gathered() {
    let findings = page(article(PLUG)).look(Expected::default());
    assert!(findings.post().unwrap().contents.links.is_empty());
    assert_eq!(findings.terms.link, None);
}

#[test]
fn a_canonical_link_to_another_site_breaks_indexable() {
    let naming = |url: &str| page(format!("<link rel=canonical href={url}>{}", article("")));
    assert!(
        naming("https://wire.example/a")
            .breaks(indexable())
            .contains("wire.example")
    );
    naming("https://www.news.example/a").keeps(indexable());
    let mut by_header = page(article(""));
    let header = r#"</a.css>; rel=preload, <https://wire.example/a>; rel="canonical""#;
    by_header.headers.push(("Link".into(), header.into()));
    by_header.breaks(indexable());
}

#[test]
fn a_page_is_indexable_until_it_expires() {
    let is_indexable = |directives: &str, now: &str| {
        let expected = Expected {
            terms: indexable(),
            ..Expected::default()
        };
        let mut answers = page(article(""))
            .robots_tag(directives)
            .look(expected)
            .terms;
        answers.settle_at(now.parse().unwrap());
        matches!(answers.indexable, Some(Answer::Pass(_)))
    };
    for directives in [
        "unavailable_after: 2027-01-05",
        "noarchive, unavailable_after: 2027-01-05T08:00:00+08:00, nosnippet",
        "googlebot: unavailable_after: 5 Jan 2027 15:00:00 PST",
        "Unavailable_After: Tuesday, 05-Jan-27 15:00:00 UTC",
    ] {
        assert!(
            is_indexable(directives, "2027-01-04T00:00:00Z"),
            "{directives}"
        );
        assert!(
            !is_indexable(directives, "2027-01-06T00:00:00Z"),
            "{directives}"
        );
    }
    assert!(is_indexable(
        "otherbot: unavailable_after: 2020-01-01",
        "2027-01-06T00:00:00Z"
    ));
}

#[test]
fn a_mail_address_that_the_site_masks_is_not_called_missing() {
    page(article("<p>Write to [email&#160;protected].</p>")).leaves_open(mention("pr@acme.com"));
}
