//! Small pages written for these tests, in the shapes that the platforms use.

use serde_json::{Value, json};
use wiremock::ResponseTemplate;

use crate::world::{html, json};

pub const TITLE: &str = "如何确认文章已经发布";
pub const PROSE: &str = "发布工具只知道平台收下了文章，并不知道读者能不能看到它。要确认这一点，就得像一个没有登录的读者那样打开链接，再把正文从头到尾读上一遍，看看有没有少掉什么。";

pub const CSDN: &str = "http://blog.csdn.net/writer/article/details/101";
pub const JUEJIN: &str = "http://juejin.cn/post/7400000000000000001";
pub const WEIBO: &str = "http://weibo.com/77/R3tkChYfq";
pub const WEIBO_ID: &str = "5308277384283172";
pub const TOUTIAO: &str = "http://www.toutiao.com/article/7600000000000000001/";
pub const WECHAT: &str = "http://mp.weixin.qq.com/s/AAAAAAAAAAAAAAAAAAAAAA";
pub const BLOG: &str = "http://blog.example/2027/first-post";

pub fn article(title: &str, body: &str) -> String {
    format!(
        "<!doctype html><title>{title} | Example</title><meta property=og:type content=article>\
         <nav><a href=/>Home</a></nav><article><h1>{title}</h1><p>{body}</p></article><footer>© Example</footer>"
    )
}

pub fn blog() -> ResponseTemplate {
    html(article(TITLE, PROSE))
}

pub fn csdn(id: &str, reads: u64, extra: &str) -> ResponseTemplate {
    html(format!(
        r#"<title>别的标题-CSDN博客</title><script src="/cdn_cgi_bs_bot/static/bot.js"></script>
        <script>var articleId = {id}; var nickName = "写作者"; var currentUserName = ""; var viewCountFormat = {reads};
        var commentscount = 0; var postTime = "2027-01-05 15:52:00"
        var toast = "我们会尽快审核";</script>
        <h1 id="articleContentId">{TITLE}</h1><div id="content_views"><p>{PROSE}</p></div>{extra}
        <span id="spanCount"> 6 </span><span id="get-collection" data-num="5"></span><dl id="fanBox" title="83"></dl>"#
    ))
}

pub fn csdn_search(ids: &[&str]) -> ResponseTemplate {
    let results: Vec<Value> = ids
        .iter()
        .map(|id| json!({"articleid": id, "title": TITLE}))
        .collect();
    json(json!({"total": 900, "total_page": 30.0, "result_vos": results}))
}

pub fn juejin(audit_status: i32) -> ResponseTemplate {
    html(format!(
        r#"<article data-entry-id="7400000000000000001"><h1 class="article-title">{TITLE}</h1>
        <div id="article-root"><style>p{{}}</style><p>{PROSE}</p></div></article>
        <script>window.__NUXT__=(function(a,b,c){{return {{state:{{view:{{column:{{entry:{{
        author_user_info:{{user_name:"写作者",got_view_count:9,follower_count:3606}},
        article_info:{{view_count:a,digg_count:b,collect_count:b,comment_count:0,status:1,audit_status:c}}
        }}}}}}}}}}}}(3162,5,{audit_status}));</script>"#
    ))
}

pub fn juejin_search(id: &str) -> ResponseTemplate {
    json(
        json!({"err_no": 0, "count": 0, "has_more": false, "cursor": "20_x", "data": [
            {"result_type": 9, "result_model": {}}, {"result_type": 2, "result_model": {"article_id": id}},
        ]}),
    )
}

pub fn weibo_post(id: &str, text: &str) -> Value {
    json!({
        "ok": 1, "mid": id, "text": text, "created_at": "Tue Jan 05 15:52:00 +0800 2027",
        "visible": {"type": 0}, "isLongText": false,
        "user": {"id": 77, "screen_name": "写作者"}, "reposts_count": 0, "comments_count": 0, "attitudes_count": 0,
    })
}

/// A timeline with a pinned old post, then these ids with their day in January.
pub fn weibo_timeline(posts: &[(&str, &str)]) -> ResponseTemplate {
    let pinned = json!({"mblog": {"mid": "1", "mblogtype": 2, "created_at": "Fri Jan 01 08:00:00 +0800 2021"}});
    let card = |(id, day): &(&str, &str)| {
        let created_at = format!("{day} 12:00:00 +0800 2027");
        let post =
            json!({"mid": id, "created_at": created_at, "user": {"followers_count": "145.5万"}});
        json!({"card_group": [{"mblog": post}]})
    };
    let cards: Vec<Value> = std::iter::once(pinned)
        .chain(posts.iter().map(card))
        .collect();
    json(json!({"ok": 1, "data": {"cards": cards}}))
}

pub fn toutiao_info(group_source: u32) -> ResponseTemplate {
    json(json!({"success": true, "data": {
        "gid": "7600000000000000001", "group_source": group_source, "title": TITLE,
        "content": format!("<p>{PROSE}</p>"), "source": "写作者",
        "publish_time": "1799135520", "impression_count": "3285", "digg_count": 11, "comment_count": 4,
        "repost_count": 0, "follower_count": "40",
    }}))
}

pub fn toutiao_missing() -> ResponseTemplate {
    json(json!({"success": false, "data": null}))
}

pub fn wechat(data: &str, markup: &str) -> ResponseTemplate {
    html(format!(
        r#"<title></title><script src="/assets/private_share.1.js"></script>
        <div id="js_article">{markup}</div><script>var shop = "已删除 违规";
        window.cgiDataNew = {{ bizuin: JsDecode('MzA='), mid: '22' * 1, idx: '1' * 1,
        nick_name: JsDecode('写作者'), title: JsDecode('{TITLE}'),
        ori_create_time: '1799135520' * 1, read_num: '' * 1, {data} }};</script>"#
    ))
}

pub fn wechat_article() -> ResponseTemplate {
    wechat(
        "",
        &format!(r#"<div id="js_content" style="visibility: hidden"><p>{PROSE}</p></div>"#),
    )
}

pub fn wechat_notice(words: &str) -> ResponseTemplate {
    html(format!(
        "<div class='weui-msg'><h2 class='weui-msg__title'> {words} </h2></div>"
    ))
}

pub fn wechat_captcha() -> ResponseTemplate {
    html(
        "<div class='weui-msg'></div><script>var PAGE_MID='mmbizwap:secitptpage/verify.html';</script>",
    )
}
