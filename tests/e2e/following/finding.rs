//! `pubverify find`, on each platform's kind of list.

use super::*;
use crate::{
    serving::{Serving, token},
    world::Ran,
};

fn find(world: &World, profile: &str, options: &[&str]) -> Ran {
    world.run(&[&["find", "--json", profile], options].concat())
}

#[track_caller]
fn ids(world: &World, profile: &str) -> Vec<Value> {
    let ran = find(world, profile, &[]);
    assert_eq!(ran.code, 0, "{}", ran.err);
    ran.lines()
        .iter()
        .map(|post| post["post_id"].clone())
        .collect()
}

fn rss(links: &[(&str, &str)]) -> wiremock::ResponseTemplate {
    let item = |(link, day): &(&str, &str)| {
        format!(
            "<item><title>{TITLE}</title><link>{link}</link><pubDate>{day} 2027 12:00:00 +0800</pubDate></item>"
        )
    };
    let items: String = links.iter().map(item).collect();
    html(format!(
        "<?xml version='1.0'?><rss version='2.0'><channel><title>t</title>{items}</channel></rss>"
    ))
}

#[test]
fn the_exit_code_tells_found_from_none_from_cannot_tell() {
    let world = World::new();
    assert_eq!(find(&world, PROFILE, &[]).code, 4);

    world.web.serve(
        "rss.csdn.net",
        rss(&[(&link(1), "Fri, 01 Jan"), (&link(2), "Sat, 02 Jan")]),
    );
    let posts = find(&world, PROFILE, &["--title", TITLE]).lines();
    assert_eq!(posts[0]["url"], link(2));
    assert_eq!(posts[0]["platform"], "csdn");
    assert_eq!(posts[0]["title"], TITLE);
    assert_eq!(posts[0]["published_at"], "2027-01-02T04:00:00Z");
    assert_eq!(
        find(&world, PROFILE, &["--since", "2027-01-02"])
            .lines()
            .len(),
        1
    );
    assert_eq!(find(&world, PROFILE, &["--title", "另一篇"]).code, 3);
    assert!(!world.path("store.db").exists());
}

#[test]
fn a_profile_with_an_empty_list_proves_nothing_and_the_next_list_is_tried() {
    let author = Author::new("");
    let state = json!({"pageData": {"data": {"baseInfo": {"latelyList": []}}}});
    author.web.serve(
        "/writer$",
        html(format!(
            "<script>window.__INITIAL_STATE__ = {state}</script>"
        )),
    );
    assert_eq!(ids(&author, PROFILE), ["1"]);
    author.wall_list();
    assert_eq!(find(&author, PROFILE, &[]).code, 4);
}

#[test]
fn juejin_is_asked_by_post_with_the_cursor_that_it_gave() {
    let world = World::playing(&["juejin"]);
    world.web.answer("query_list", |request| {
        let body: Value = request.body_json().unwrap();
        assert_eq!(request.headers["content-type"], "application/json");
        assert_eq!(body["user_id"], "77");
        let (id, time, has_more) = if body["cursor"] == "0" {
            ("2", "1799000000", true)
        } else {
            ("1", "1798000000", false)
        };
        let post = json!({"article_id": id, "article_info": {"title": TITLE, "ctime": time}});
        json(json!({"err_no": 0, "data": [post], "cursor": "10", "has_more": has_more}))
    });
    assert_eq!(ids(&world, "http://juejin.cn/user/77/posts"), ["2", "1"]);
}

#[test]
fn bilibili_is_asked_with_no_signature_until_a_page_is_short() {
    let world = World::playing(&["bilibili"]);
    let videos = |numbers: std::ops::Range<i64>| {
        let video = |number| {
            let id = format!("BV1xx411c7{number}");
            json!({"bvid": id, "title": TITLE, "pubdate": 1_799_000_000 - number})
        };
        json(json!({"code": 0, "data": {"archives": Vec::from_iter(numbers.map(video))}}))
    };
    world.web.serve("mid=77.*pn=1$", videos(11..31));
    world.web.serve("mid=77.*pn=2$", videos(31..32));
    let found = ids(&world, "http://space.bilibili.com/77");
    assert_eq!((found.len(), &found[0]), (21, &json!("BV1xx411c711")));

    let wall = json!({"code": -412, "message": "request was banned"});
    world.web.serve("mid=77", json(wall));
    assert_eq!(find(&world, "http://space.bilibili.com/77", &[]).code, 4);
}

#[test]
fn reposts_are_not_the_author_s_and_untitled_posts_go_by_their_first_words() {
    let world = World::playing(&["bluesky"]);
    let item = |id: &str, reason: Value| {
        let record = json!({"text": "Part 10: done", "createdAt": START});
        let uri = format!("at://did:plc:a/app.bsky.feed.post/{id}");
        json!({"reason": reason, "post": {"uri": uri, "author": {"handle": "a.test"}, "record": record}})
    };
    let repost = json!({"$type": "app.bsky.feed.defs#reasonRepost"});
    world.web.serve(
        "getAuthorFeed",
        json(json!({"feed": [item("theirs", repost), item("own", Value::Null)]})),
    );
    let profile = "http://bsky.app/profile/a.test";
    assert_eq!(ids(&world, profile), ["own"]);
    assert_eq!(find(&world, profile, &["--title", "part 10"]).code, 0);
    assert_eq!(find(&world, profile, &["--title", "Part 1"]).code, 3);
}

#[test]
fn a_page_of_cnblogs_is_read_by_columns_and_only_if_they_agree() {
    let world = World::playing(&["cnblogs"]);
    let post = |id: u32, title: &str, day: &str| {
        format!(
            "<div class=postTitle><a href=/me/p/{id}.html>{title}</a></div>\
             <div class=postDesc>posted @ {day} 09:00 me</div>"
        )
    };
    let page = format!(
        "<script>var currentBlogApp = 'me';</script>{}{}",
        post(1, "<span>[置顶]</span> 旧文", "2020-01-01"),
        post(2, TITLE, "2027-01-01")
    );
    let profile = "http://www.cnblogs.com/me/";
    world.web.serve("cnblogs", html(&page));
    assert_eq!(ids(&world, profile), ["2", "1"]);
    assert_eq!(
        find(&world, profile, &["--title", "旧文"]).json()["title"],
        "旧文"
    );

    world
        .web
        .serve("cnblogs", html(page.replacen("postDesc", "other", 1)));
    assert_eq!(find(&world, profile, &[]).code, 4);
}

#[test]
fn an_album_is_read_to_its_end_when_it_runs_from_old_to_new_and_may_give_one_post_as_an_object() {
    let world = World::playing(&["wechat"]);
    let post = |id: u32| {
        let url = format!("http://mp.weixin.qq.com/s?__biz=MzA=&mid={id}&idx=1#rd");
        let time = format!("179{id}000000");
        json!({"msgid": id.to_string(), "itemidx": "1", "title": TITLE, "url": url, "create_time": time})
    };
    let page = |posts: Value, flag: &str| {
        json(
            json!({"base_resp": {"ret": 0}, "getalbum_resp": {"article_list": posts, "continue_flag": flag}}),
        )
    };
    world
        .web
        .serve("f=json", page(json!([post(1), post(2)]), "1"));
    world.web.serve("begin_msgid=2&", page(post(9), "0"));
    let album = "http://mp.weixin.qq.com/mp/appmsgalbum?action=getalbum&album_id=5";
    assert_eq!(
        find(&world, album, &["--since", "2027-01-01"]).json()["post_id"],
        "MzA=_9_1"
    );
}

#[test]
fn the_json_lists_of_dev_jianshu_hacker_news_and_mastodon_are_read() {
    let world = World::playing(&["devto", "hackernews", "jianshu"]);
    world.web.serve(
        "dev.to/api/articles",
        json(json!([{"url": "http://dev.to/me/a-post", "title": "t", "published_at": START}])),
    );
    assert_eq!(ids(&world, "http://dev.to/me"), ["a-post"]);

    world.web.serve("public_notes", json(json!([])));
    world.web.serve(
        "public_notes.page=1&",
        json(json!([{"object": {"data": {"slug": "0123456789ab", "title": "t"}}}])),
    );
    assert_eq!(
        ids(&world, "http://www.jianshu.com/u/abc"),
        ["0123456789ab"]
    );

    world.web.serve(
        "author_me&",
        json(json!({"hits": [{"objectID": "42", "title": "t", "created_at_i": 1_799_000_000}]})),
    );
    assert_eq!(
        ids(&world, "http://news.ycombinator.com/user?id=me"),
        ["42"]
    );

    let status = |id: &str, reblog: Value| {
        let url = format!("http://social.example/@me/{id}");
        json!({"id": id, "url": url, "reblog": reblog, "content": "<p>t</p>"})
    };
    world.web.serve("lookup.acct=me", json(json!({"id": "7"})));
    world.web.serve(
        "accounts/7/statuses",
        json(json!([status("2", json!({})), status("1", Value::Null)])),
    );
    assert_eq!(ids(&world, "http://social.example/@me"), ["1"]);
}

#[test]
fn a_site_s_page_leads_to_its_feed_and_an_index_to_the_sitemaps_of_posts() {
    let world = World::new();
    world.web.serve(
        "blog.example/(@me)?$",
        html(
            "<link rel=alternate type='application/rss+xml' href=/talk title='Comments Feed'>\
             <link rel=alternate type='application/rss+xml' href=/feed>",
        ),
    );
    world.web.serve("/feed", rss(&[(BLOG, "Fri, 01 Jan")]));
    assert_eq!(
        find(&world, "http://blog.example/", &[]).json()["url"],
        BLOG
    );
    let of_author = find(&world, "http://blog.example/@me", &[]);
    assert_eq!(of_author.code, 4);
    assert_says(&of_author.err.into(), "names http://blog.example/feed");

    let index = "<sitemapindex><sitemap><loc>/post-sitemap.xml</loc></sitemap>\
        <sitemap><loc>/category-sitemap.xml</loc></sitemap></sitemapindex>";
    world.web.serve("index.xml", html(index));
    world.web.serve(
        "post-sitemap",
        html(format!(
            "<urlset><url><loc>{BLOG}</loc><lastmod>2027-01-01</lastmod></url></urlset>"
        )),
    );
    let post = find(&world, "http://blog.example/index.xml", &[]).json();
    assert_eq!(post["url"], BLOG);
    assert_eq!(post["published_at"], Value::Null);
    assert!(world.web.requests("category").is_empty());
}

#[test]
fn a_page_that_names_itself_as_its_feed_is_no_endless_reading() {
    let world = World::new();
    world.web.serve(
        "",
        html("<link rel=alternate type='application/rss+xml' href=/>"),
    );
    assert_eq!(find(&world, "http://blog.example/", &[]).code, 4);
    assert_eq!(world.web.requests("").len(), 2);
}

#[test]
fn signed_lists_are_not_asked_for() {
    let world = World::new();
    for profile in [
        "https://www.zhihu.com/people/me",
        "https://www.toutiao.com/c/user/token/x/",
    ] {
        let ran = find(&world, profile, &[]);
        assert_eq!(ran.code, 4);
        assert_says(&ran.err.into(), "cannot be followed");
    }
    assert!(world.web.requests("").is_empty());
}

#[test]
fn weibo_s_list_is_read_with_the_cookie_that_a_browser_is_given() {
    let Some(world) = crate::browser::with_browser("") else {
        return;
    };
    world.play(&["weibo"]);
    world.web.answer("weibo", |request| {
        let cookie = request.headers.get("cookie");
        if request.url.path() == "/u/77" {
            return html("<p>profile</p>").append_header("set-cookie", "SUB=guest; Path=/");
        }
        if !cookie.is_some_and(|cookie| cookie.to_str().unwrap().contains("SUB=guest")) {
            return status(432);
        }
        json(json!({"ok": 1, "data": {"cards": [{"mblog": weibo_post(WEIBO_ID, "下午好")}]}}))
    });
    let profile = "http://weibo.com/u/77";
    assert_says(&find(&world, profile, &[]).err.into(), "--browser");
    assert_eq!(
        find(&world, profile, &["--browser"]).json()["post_id"],
        WEIBO_ID
    );
}

#[test]
fn programs_find_posts_and_wait_for_one_by_its_title() {
    let author = Author::new("");
    let writer = token(&author, "writer", "platform");
    let server = Serving::start(&author);
    let found = server
        .api(&writer, "POST /find", json!({"url": PROFILE}))
        .json();
    assert_eq!(found["status"], "found");
    assert_eq!(found["posts"][0]["url"], link(1));
    let task = server
        .api(
            &writer,
            "POST /tasks",
            json!({"account": "main", "title": TITLE}),
        )
        .json();
    assert_eq!(task["awaiting_link"], true);
}
