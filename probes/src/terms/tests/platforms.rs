//! Terms on the roads that platforms' files describe: pages, HTML in JSON, and plain text.

use serde_json::{Value, json};

use super::*;

#[test]
fn on_a_page_only_the_layouts_body_counts() {
    let html = "<script>var articleId = 12;</script><h1 id=articleContentId>夜车</h1>\
        <div id=content_views>由<a href='https://link.csdn.net/?target=https%3A%2F%2Facme.com'>Acme</a>售票</div>\
        <div><a href=https://other.test/>Other</a></div>";
    let site = site(
        "https://blog.csdn.net/u/article/details/12",
        "details",
        html,
    );
    site.keeps(mention("夜车"));
    site.keeps(indexable());
    assert!(site.keeps(dofollow("acme.com")).contains("link.csdn.net"));
    site.breaks(mention("Other"));
    site.breaks(link("other.test"));
}

fn zhihu_article(rel: &str) -> Value {
    let href = "https://link.zhihu.com/?target=https%3A//acme.com/";
    json!({"id": 12, "title": "夜车", "content": format!("<p><a href='{href}' rel='{rel}'>Acme</a></p>")})
}

#[test]
fn an_api_shows_links_but_not_what_the_page_tells_search_engines() {
    let api = |rel| {
        site(
            "https://zhuanlan.zhihu.com/p/12",
            "api/v4",
            zhihu_article(rel),
        )
    };
    api("").keeps(link("acme.com"));
    api("").breaks(link("other.test"));
    api("").leaves_open(dofollow("acme.com"));
    api("").leaves_open(indexable());
    api("nofollow").breaks(dofollow("acme.com"));
}

#[test]
fn a_link_in_a_pages_data_has_the_rel_that_the_page_draws() {
    let state = json!({"initialState": {"entities": {"articles": {"12": zhihu_article("")}}}});
    let drawing = |article: Value| {
        let drawn = article["content"].as_str().unwrap_or("");
        let html = format!("{drawn}<script id=js-initialData type=text/json>{state}</script>");
        site("https://zhuanlan.zhihu.com/p/12", "/p/12", html)
    };
    drawing(zhihu_article("")).keeps(dofollow("acme.com"));
    drawing(zhihu_article("nofollow")).breaks(dofollow("acme.com"));
    drawing(Value::Null).leaves_open(dofollow("acme.com"));
}

fn weibo(text: &str, is_long: bool) -> Site {
    let links = json!([
        {"short_url": "http://t.cn/A1", "long_url": "https://acme.com/", "url_title": "网页链接"},
        {"short_url": "http://t.cn/A2", "long_url": "https://quoted.test/"},
    ]);
    let post = json!({
        "mid": "5308277384283172", "user": {"id": 1}, "text_raw": text, "isLongText": is_long, "url_struct": links,
    });
    site("https://weibo.com/1/R3tkChYfq", "ajax/statuses/show", post)
}

#[test]
fn weibos_data_resolves_the_short_links_of_the_post_itself() {
    let site = weibo("购票 http://t.cn/A1，明天见", false);
    assert!(site.keeps(link("acme.com")).contains("through t.cn"));
    site.breaks(link("quoted.test"));
    weibo("购票 http://t.cn/A3", false).leaves_open(link("acme.com"));
}

#[test]
fn folded_text_is_unfolded_before_a_term_is_called_broken() {
    let whole = json!({"data": {
        "longTextContent": "开头，Acme http://t.cn/A4",
        "url_struct": [{"short_url": "http://t.cn/A4", "long_url": "https://acme.com/"}],
    }});
    for terms in [mention("Acme"), link("acme.com")] {
        weibo("开头", true).leaves_open(terms.clone());
        weibo("开头", true).and("longtext", &whole).keeps(terms);
    }
    weibo("开头", true)
        .and("longtext", &whole)
        .breaks(mention("Other"));
}

#[test]
fn link_data_stands_in_for_markup() {
    let tweet = json!({
        "__typename": "Tweet", "id_str": "12", "text": "Book at https://t.co/a1",
        "entities": {"urls": [{"url": "https://t.co/a1", "expanded_url": "https://acme.com/a"}]},
    });
    let skeet = |record: Value| {
        let reply = json!({"thread": {"post": {"uri": "at://did:plc:a/app.bsky.feed.post/3k", "record": record}}});
        site(
            "https://bsky.app/profile/did:plc:a/post/3k",
            "getPostThread",
            reply,
        )
    };
    let story = json!({"id": 12, "title": "Trains", "url": "https://acme.com/a"});
    for site in [
        site("https://x.com/a/status/12", "tweet-result", tweet),
        skeet(json!({"text": "Book", "facets": [{"features": [{"uri": "https://acme.com/a"}]}]})),
        skeet(json!({"text": "Book", "embed": {"external": {"uri": "https://acme.com/a"}}})),
        site("https://news.ycombinator.com/item?id=12", "item/12", story),
    ] {
        site.keeps(link("acme.com/a"));
        site.breaks(link("other.test"));
        site.leaves_open(dofollow("acme.com"));
    }
}

#[test]
fn plain_text_with_no_link_data_settles_no_link() {
    let video = json!({"code": 0, "data": {"bvid": "BV1gH4y1b7J7", "title": "夜车", "desc": "购票 acme.com"}});
    let site = site(
        "https://www.bilibili.com/video/BV1gH4y1b7J7",
        "web-interface",
        video,
    );
    site.keeps(mention("购票"));
    assert!(site.leaves_open(link("acme.com")).contains("is written"));
    site.leaves_open(link("other.test"));
}

#[test]
fn the_closing_line_that_a_platform_adds_holds_none_of_the_posts_links() {
    let html =
        "<p>All aboard</p>— Anna (@anna) <a href=https://x.com/anna/status/12>May 1, 2026</a>";
    let reply = json!({"url": "https://x.com/anna/status/12", "html": html});
    site("https://x.com/anna/status/12", "oembed", reply).breaks(link("x.com"));
}

#[test]
fn wechats_read_the_original_is_a_link_of_the_post() {
    let html = "<div id=js_article><h1 id=activity-name>夜车</h1><div id=js_content>正文</div></div><script>\
        var biz = 'Mz'; var mid = '1'; var idx = '1'; var msg_source_url = 'https://acme.com/a';</script>";
    site(
        "https://mp.weixin.qq.com/s?__biz=Mz&mid=1&idx=1&sn=a",
        "/s?",
        html,
    )
    .keeps(link("acme.com/a"));
}
