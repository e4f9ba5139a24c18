//! The news sites, the blog hosts, YouTube and X, and what their files leave to the probe for any site.

use serde_json::json;
use wiremock::ResponseTemplate;

use crate::{
    pages::*,
    world::{World, assert_says, counts, html, html_with, json, redirect, status},
};

const NEWS_PLATFORMS: [&str; 8] = [
    "51cto",
    "baijiahao",
    "netease",
    "segmentfault",
    "sohu",
    "tencentnews",
    "x",
    "youtube",
];
const BAIJIAHAO: &str = "http://baijiahao.baidu.com/s?id=1800000000000000001";
const SOHU: &str = "http://www.sohu.com/a/101_7";
const NETEASE: &str = "http://www.163.com/dy/article/A1B2C3D405000001.html";
const TENCENT: &str = "http://news.qq.com/rain/a/20270105A0000100";
const SEGMENTFAULT: &str = "http://segmentfault.com/a/1190000000000101";
const CTO: &str = "http://blog.51cto.com/u_7/101";
const YOUTUBE: &str = "http://www.youtube.com/watch?v=abcDEF12_-3";
const X: &str = "http://x.com/writer/status/102";
const TITLED: &[&str] = &["--title", TITLE];

fn titled(title: &str) -> ResponseTemplate {
    html(format!("<title>{title}</title>"))
}

/// An article that the probe for any site would verify, with `extra` after it.
fn article_with(extra: &str) -> ResponseTemplate {
    html(article(TITLE, PROSE) + extra)
}

fn canonical(url: &str) -> String {
    format!("<link rel=canonical href='{url}'>")
}

fn baijiahao(buttons: &[(&str, u32)]) -> ResponseTemplate {
    let post = json!({"header": TITLE, "readsrc": {"link": BAIJIAHAO}, "infoBaiJiaHao": {"fansNum": "31"}});
    let data = json!({"bsData": {"nid": "9001", "like": {"count": "0"}, "superlanding": [{"itemData": post}]}});
    let button = |(name, count): &(&str, u32)| {
        format!("<div data-testid={name}-btn><div class=interact-desc>{count}</div></div>")
    };
    let buttons: Vec<String> = buttons.iter().map(button).collect();
    html(format!(
        "<div data-testid=article>{PROSE}</div>{}<script>window.jsonData = {data};go()</script>",
        buttons.concat()
    ))
}

fn sohu(url: &str, text: &str, script: &str) -> ResponseTemplate {
    html(format!(
        "{}<h1>{TITLE}</h1><article id=mp-editor><p>{text}<a>返回搜狐，查看更多</a><p>责任编辑：</article>\
         <span class=read-num><em data-role=pv></em></span><script>{script}</script>",
        canonical(url)
    ))
}

#[test]
fn baijiahao_counts_reactions_only_once_scripts_have_drawn_them() {
    let world = World::playing(&["baijiahao"]);
    world.web.serve("baidu", baijiahao(&[("comment", 0)]));
    let served = world.check(BAIJIAHAO, TITLED);
    assert_eq!(served["status"], "verified");
    assert_eq!(counts(&served), json!([null, null, null, null, null, 31]));

    let drawn = baijiahao(&[("comment", 0), ("like", 6)]);
    world.web.serve("baidu", drawn);
    let drawn = world.check(BAIJIAHAO, TITLED);
    assert_eq!(counts(&drawn), json!([null, 6, null, 0, null, 31]));
}

#[test]
fn a_baijiahao_app_link_is_proved_by_its_own_number() {
    let world = World::playing(&["baijiahao"]);
    world.web.serve("baidu", baijiahao(&[]));
    for (query, state) in [
        ("nid=news_9001", "live"),
        ("context=%7B%22nid%22%3A%22news_9001%22%7D", "live"),
        ("nid=news_9002", "mismatch"),
    ] {
        let url = format!("http://mbd.baidu.com/newspage/data/landingsuper?{query}");
        assert_eq!(world.check(&url, &[])["state"], state, "{query}");
    }
}

#[test]
fn baijiahaos_error_page_is_not_believed_in_a_browser() {
    let world = World::playing(&["baijiahao"]);
    let error = "http://mbd.baidu.com/newspage/data/error";
    world.web.serve("baijiahao", redirect(error));
    world.web.serve("data/error", html("<p>这里空空如也"));
    assert_eq!(world.check(BAIJIAHAO, &[])["state"], "not_found");

    let checks = world.run(&["doctor", "--json"]).lines();
    let mut checks = checks.iter();
    if !checks.any(|line| line["check"] == "browser" && line["status"] == "ok") {
        crate::cluster::leave_out("a browser");
        return;
    }
    // A browser is used only after a wall.
    let answers = vec![titled("百度安全验证"), redirect(error)];
    world.web.serve_in_turn("baijiahao", answers);
    let asked_before = world.web.requests("data/error").len();
    let drawn = world.run(&["check", "--json", "--browser", BAIJIAHAO]);
    assert_eq!(drawn.json()["state"], "unknown");
    assert!(world.web.requests("data/error").len() > asked_before);
}

#[test]
fn sohu_needs_a_text_of_the_posts_own() {
    let world = World::playing(&["sohu"]);
    let cases = vec![
        ("not_found", titled("404,您访问的页面已经不存在!")),
        ("not_found", titled("手机搜狐网")),
        ("unknown", sohu(SOHU, "", "")),
        ("unknown", sohu(SOHU, PROSE, "c = {displayMode: 2}")),
        ("mismatch", sohu("http://www.sohu.com/a/102_7", PROSE, "")),
        ("live", sohu(SOHU, PROSE, "c = {displayMode: 0}")),
    ];
    world.assert_states(SOHU, "sohu", TITLED, cases);
    assert!(world.check(SOHU, &[])["counts"]["reads"].is_null());
}

#[test]
fn a_mobile_link_is_read_on_the_desktop_site_whose_no_proves_nothing() {
    let (world, mobile) = (World::playing(&["sohu"]), "http://m.sohu.com/a/101_7");
    world.web.serve("www.sohu", sohu(SOHU, PROSE, ""));
    assert_eq!(world.check(mobile, TITLED)["state"], "live");

    world.web.serve("www.sohu", status(404));
    let cases = vec![("live", blog()), ("not_found", status(404))];
    world.assert_states(mobile, "//m.sohu", TITLED, cases);
}

#[test]
fn netease_reports_no_placeholder_as_a_count() {
    let world = World::playing(&["netease"]);
    let post = html(format!(
        "{}<h1 class=post_title>{TITLE}</h1><div class=post_info>2027-01-05 来源: <a>某报</a> 举报</div>\
         <a class=post_top_tie_count>0</a><div class=post_body>{PROSE}</div>",
        canonical(NETEASE)
    ));
    let cases = vec![
        ("not_found", titled("网易-404")),
        ("not_found", titled("内容不存在或已被删除")),
        ("unknown", titled("手机网易网")),
        ("live", post),
    ];
    world.assert_states(NETEASE, "163.com", TITLED, cases);
    let shared = world.check("http://c.m.163.com/news/a/A1B2C3D405000001.html", TITLED);
    assert_eq!(shared["author"], "某报");
    assert!(shared["counts"]["comments"].is_null());
}

#[test]
fn tencent_news_goes_by_its_data() {
    let world = World::playing(&["tencentnews"]);
    let post = |is_paid: bool| {
        let data = json!({"cms_id": "20270105A0000100", "article_id": "20270105A00001", "title": TITLE,
            "originContent": {"text": PROSE}, "article_is_pay": is_paid,
            "interationCount": {"like": 3, "collect": 0}});
        html(format!("<script>window.DATA = {data};</script>"))
    };
    world.web.serve("babygohome", blog());
    let cases = vec![
        ("not_found", redirect("http://www.qq.com/babygohome/")),
        ("restricted", post(true)),
        ("live", post(false)),
    ];
    world.assert_states(TENCENT, "rain", TITLED, cases);
    let shared = world.check("http://view.inews.qq.com/a/20270105A0000100", &[]);
    assert_eq!(counts(&shared), json!([null, 3, 0, null, null, null]));
}

#[test]
fn segmentfault_believes_only_an_available_record() {
    let world = World::playing(&["segmentfault"]);
    let post = |status: &str, class: &str| {
        let record = json!({"id": 1_190_000_000_000_101_u64, "title": TITLE, "status_key": status,
            "real_views": 1234, "votes": 2, "bookmarks": 1, "comments": 0, "user": {"followers": 5}});
        let detail = json!({"artDetail": {"1190000000000101": {"article": record}}});
        let data = json!({"props": {"pageProps": {"initialState": {"articleDetail": detail}}}});
        article_with(&format!(
            "<article class={class}>{PROSE}</article><script id=__NEXT_DATA__>{data}</script>"
        ))
    };
    let cases = vec![
        ("unknown", post("other", "article-content")),
        ("unknown", post("other", "redesigned")),
        ("live", post("available", "article-content")),
    ];
    world.assert_states(SEGMENTFAULT, "segmentfault", TITLED, cases);
    let verdict = world.check(SEGMENTFAULT, &[]);
    assert_eq!(counts(&verdict), json!([1234, 2, 1, 0, null, 5]));
}

#[test]
fn a_51cto_post_has_no_counts_and_its_wall_is_named() {
    let world = World::playing(&["51cto"]);
    let post = format!(
        "<h1>{TITLE}</h1><div class=article-content-wrap><div id=container>{PROSE}</div></div>\
         <b class=praise-num></b><script>var blog_id = 101;</script>"
    );
    world.web.serve("51cto", html(post));
    let verdict = world.check(CTO, TITLED);
    assert_eq!(verdict["status"], "verified");
    assert!(verdict["counts"]["likes"].is_null());

    for wall in [status(567), html("<script>a('__tst_status=')</script>")] {
        world.web.serve("51cto", wall);
        assert_says(&world.check(CTO, &[])["reason"], "EdgeOne");
    }
}

#[test]
fn youtube_goes_by_its_player() {
    let world = World::playing(&["youtube"]);
    let page = |player| {
        html(format!(
            "<script>var ytInitialPlayerResponse = {player};</script>"
        ))
    };
    let video = |status: &str| {
        let details = json!({"videoId": "abcDEF12_-3", "title": TITLE, "shortDescription": "", "viewCount": "12"});
        page(json!({"playabilityStatus": {"status": status}, "videoDetails": details}))
    };
    let none = |playability| page(json!({"playabilityStatus": playability}));
    let private = json!({"status": "LOGIN_REQUIRED", "errorScreen": {"text": "Private video"}});
    let bot_check = json!({"status": "LOGIN_REQUIRED", "reason": "Confirm that you are not a bot"});
    let cases = vec![
        ("not_found", none(json!({"status": "ERROR"}))),
        ("restricted", none(private)),
        ("unknown", none(bot_check)),
        ("restricted", video("LOGIN_REQUIRED")),
        ("unknown", video("UNPLAYABLE")),
        ("live", video("OK")),
    ];
    world.assert_states(YOUTUBE, "/watch", TITLED, cases);
    for url in ["youtu.be/abcDEF12_-3", "m.youtube.com/shorts/abcDEF12_-3"] {
        let verdict = world.check(&format!("http://{url}"), &[]);
        assert_eq!(verdict["url"], YOUTUBE);
        assert_eq!(counts(&verdict), json!([12, null, null, null, null, null]));
    }
}

#[test]
fn youtubes_oembed_proves_a_video_but_not_its_description() {
    let world = World::playing(&["youtube"]);
    let embed =
        |id: &str| json(json!({"title": TITLE, "html": format!("<iframe src=/embed/{id}>")}));
    let cases = vec![
        ("restricted", status(403).set_body_string("Forbidden")),
        ("unknown", html_with(403, "<h1>Blocked</h1>")),
        ("unknown", status(401).set_body_string("Unauthorized")),
        ("mismatch", embed("anotherOne1")),
        ("live", embed("abcDEF12_-3")),
    ];
    world.assert_states(YOUTUBE, "oembed", TITLED, cases);
    let verdict = world.check(YOUTUBE, &["--text", PROSE]);
    assert_eq!(verdict["status"], "unknown");
    assert_says(&verdict["warnings"], "oEmbed alone");
}

#[test]
fn a_reply_on_x_is_not_taken_for_its_parent() {
    let world = World::playing(&["x"]);
    let post = |id: u32, mark: &str, text: &str| {
        format!(
            "<article data-tweet-id={id} {mark}><meta itemprop=articleBody content='{text}'><div>\
             <meta itemprop=name content=Likes><meta itemprop=userInteractionCount content={id}></div></article>"
        )
    };
    let parent = post(101, "itemprop=hasPart", "A question");
    let thread = parent + &post(102, "", "An answer");
    world.web.serve("/status/", html(thread));
    let verdict = world.check(X, &["--text", "An answer"]);
    assert_eq!(verdict["status"], "verified");
    assert_eq!(counts(&verdict), json!([null, 102, null, null, null, null]));
    let verdict = world.check(X, &["--text", "A question"]);
    assert_eq!(verdict["state"], "mismatch");
}

#[test]
fn a_tombstone_on_x_is_not_overruled_by_oembed() {
    let world = World::playing(&["x"]);
    let quote = "<blockquote><p>Tea &amp; cake</p>&mdash; A Writer (@writer) <a>January 5, 2027</a></blockquote>";
    let embed = json(json!({"url": X, "html": quote}));
    world.web.serve("oembed", embed);
    let tombstone = |words: &str| {
        json(json!({"__typename": "TweetTombstone", "tombstone": {"text": {"text": words}}}))
    };
    let post = |text: &str| json(json!({"__typename": "Tweet", "id_str": "102", "text": text}));
    let cases = vec![
        ("restricted", tombstone("")),
        ("removed", tombstone("It was deleted by the Post author.")),
        ("not_found", json(json!({}))),
        ("not_found", status(404)),
        ("mismatch", post("Coffee")),
        ("live", post("Tea &amp; cake")),
        ("live", status(503)),
    ];
    world.assert_states(X, "tweet-result", &["--text", "Tea & cake"], cases);
    let byline = world.check(X, &["--text", "A Writer"]);
    assert_eq!(byline["state"], "mismatch");
}

#[test]
fn an_unknown_layout_is_read_as_any_sites_with_a_warning() {
    let world = World::playing(&NEWS_PLATFORMS);
    world.web.serve("", blog());
    for url in [BAIJIAHAO, SOHU, NETEASE, TENCENT, SEGMENTFAULT, CTO] {
        let verdict = world.check(url, TITLED);
        assert_eq!(verdict["status"], "verified", "{url}");
        assert_ne!(verdict["platform"], "web", "{url}");
        assert_says(&verdict["warnings"], "does not know this layout");
        let other = world.check(url, &["--title", "另一篇完全不同的文章"]);
        assert_ne!(other["status"], "verified", "{url}");
    }
}

#[test]
fn an_unknown_layout_never_hides_what_the_file_does_know() {
    let (world, other) = (
        World::playing(&["51cto", "baijiahao"]),
        "http://blog.51cto.com/u_7/102",
    );
    world.web.serve("u_7/102", blog());
    let refresh = format!("<meta http-equiv=refresh content='0;url={other}'>");
    let shell = "<div class=article-content-wrap><div id=container></div></div>";
    let cases = vec![
        ("mismatch", article_with(&canonical(other))),
        ("mismatch", redirect(other)),
        ("mismatch", html(refresh)),
        ("unknown", article_with(shell)),
        ("unknown", article_with("<script>a('EO_Bot_Ssid')</script>")),
        ("not_found", redirect("http://blog.51cto.com/")),
        ("live", article_with(&canonical(CTO))),
    ];
    world.web.serve(r"com/$", blog());
    world.assert_states(CTO, "u_7/101", TITLED, cases);

    world.web.serve(
        "baidu",
        html(article("百度安全验证", PROSE).replace(" | Example", "")),
    );
    assert_says(&world.check(BAIJIAHAO, &[])["reason"], "security check");
}

#[test]
fn links_of_other_forms_stay_any_sites() {
    let world = World::playing(&NEWS_PLATFORMS);
    world.web.serve("", blog());
    for url in [
        "mbd.baidu.com/newspage/data/dtlandingsuper?nid=dt_1",
        "www.sohu.com/picture/101",
        "www.163.com/v/video/V1.html",
        "money.163.com/15/0703/07/A1B2C3D405000001.html",
        "new.qq.com/omn/20200704/20200704A0000100.html",
        "page.om.qq.com/page/Oabc",
        "segmentfault.com/q/1010000000000101",
        "blog.51cto.com/topic/rust.html",
        "www.youtube.com/post/Ugk1",
        "x.com/writer/article/102",
    ] {
        let verdict = world.check(&format!("http://{url}"), TITLED);
        assert_eq!(verdict["platform"], "web", "{url}");
        assert_eq!(verdict["status"], "verified", "{url}");
    }
}

#[test]
fn editors_and_profiles_are_refused() {
    let world = World::new();
    for (url, what) in [
        ("baijiahao.baidu.com/builder/rc/edit?article_id=1", "editor"),
        ("baijiahao.baidu.com/builder/preview/s?id=1", "preview"),
        ("author.baidu.com/home?app_id=1", "profile"),
        ("mp.sohu.com/mpfe/v4/", "editor"),
        ("mp.sohu.com/profile?xpt=a", "profile"),
        ("mp.163.com/index.html", "editor"),
        ("www.163.com/dy/media/T1.html", "profile"),
        ("om.qq.com/main/creation/article", "editor"),
        ("segmentfault.com/write?draftId=1", "editor"),
        ("segmentfault.com/a/1190000000000101/edit", "editor"),
        ("segmentfault.com/u/writer", "profile"),
        ("blog.51cto.com/blogger/success/101", "after publishing"),
        ("blog.51cto.com/blogger/draft/101", "editor"),
        ("blog.51cto.com/u_7", "profile"),
        ("studio.youtube.com/video/abcDEF12_-3/edit", "editor"),
        ("www.youtube.com/@writer/videos", "channel"),
        ("twitter.com/writer", "profile"),
    ] {
        let ran = world.run(&["check", &format!("http://{url}")]);
        ran.assert_refused(&[what]);
    }
    assert!(world.web.requests("").is_empty());
}

#[test]
fn a_signed_in_recording_is_refused_where_the_file_names_no_login_cookie() {
    let world = World::new();
    let request = json!({"method": "GET", "url": CTO, "headers": [{"name": "Cookie", "value": "PHPSESSID=1"}]});
    let content = json!({"mimeType": "text/html", "text": article(TITLE, PROSE)});
    let entry = json!({"startedDateTime": "2027-01-05T07:59:00Z", "request": request,
        "response": {"status": 200, "headers": [], "content": content}});
    world.write("mine.har", json!({"log": {"entries": [entry]}}).to_string());
    let ran = world.run(&["check", CTO, "--replay", "mine.har"]);
    ran.assert_refused(&["PHPSESSID"]);
}
