use std::sync::{Arc, LazyLock};

use proptest::prelude::*;

use super::*;

static CATALOGUE: LazyLock<Arc<Catalogue>> =
    LazyLock::new(|| crate::testing::config("").platforms.catalogue.clone());

fn key(text: &str) -> Result<String> {
    target(text, &CATALOGUE).map(|target| target.key())
}

/// Each platform's spellings of one post, with `#` for the id.
const FORMS: &[(&str, &[&str])] = &[
    (
        "csdn:#",
        &[
            "blog.csdn.net/u_1/article/details/#",
            "m.blog.csdn.net/u_1/article/details/#",
            "alias.blog.csdn.net/article/details/#",
        ],
    ),
    (
        "juejin:#",
        &["juejin.cn/post/#", "juejin.cn/spost/#", "juejin.im/post/#"],
    ),
    (
        "weibo:#",
        &[
            "weibo.com/123/#",
            "weibo.com/detail/#",
            "m.weibo.cn/detail/#",
            "m.weibo.cn/status/#",
            "m.weibo.cn/123/#",
            "share.api.weibo.cn/share/9,#.html",
        ],
    ),
    (
        "weibo:article:#",
        &[
            "weibo.com/ttarticle/p/show?id=#",
            "card.weibo.com/article/m/show/id/#",
        ],
    ),
    (
        "toutiao:#",
        &[
            "www.toutiao.com/article/#/",
            "www.toutiao.com/video/#",
            "m.toutiao.com/w/#/",
            "toutiao.com/a#/",
            "m.toutiao.com/i#/",
            "www.toutiao.com/item/#/",
            "toutiao.com/group/#/",
        ],
    ),
    (
        "zhihu:article:#",
        &[
            "zhuanlan.zhihu.com/p/#",
            "www.zhihu.com/p/#",
            "www.zhihu.com/tardis/zm/art/#",
        ],
    ),
    (
        "zhihu:answer:#",
        &[
            "www.zhihu.com/question/5/answer/#",
            "www.zhihu.com/answer/#",
            "www.zhihu.com/appview/answer/#",
            "www.zhihu.com/tardis/zm/ans/#",
        ],
    ),
    (
        "zhihu:pin:#",
        &["www.zhihu.com/pin/#", "www.zhihu.com/appview/pin/#"],
    ),
    (
        "wechat:Mz+A==_#_2",
        &[
            "mp.weixin.qq.com/s?__biz=Mz+A==&mid=#&idx=2&sn=ab",
            "mp.weixin.qq.com/s?itemidx=2&amp;appmsgid=#&amp;__biz=Mz%2BA%3D%3D",
        ],
    ),
];

proptest! {
    #![proptest_config(crate::testing::seeded(16))]
    #[test]
    fn every_form_of_a_link_names_the_same_post(
        id in "[1-9][0-9]{15,18}",
        scheme in "(https?://)?",
        tracked: bool,
        before in "|发布成功！链接：|see \\(|\\[标题\\]\\(|<",
        after in "|，请查收|请查收|\\)\\.|#comments|>",
    ) {
        for (wanted, forms) in FORMS {
            for form in *forms {
                let tracking = match (tracked, form.contains('?')) {
                    (false, _) => "",
                    (true, true) => "&utm_source=x",
                    (true, false) => "?spm=1.2&utm_source=x",
                };
                let text = format!("{before}{scheme}{}{tracking}{after}", form.replace('#', &id));
                prop_assert_eq!(key(&text), Ok(wanted.replace('#', &id)), "{}", text);
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(512))]
    #[test]
    fn any_text_gives_a_web_link_or_an_error(
        text in "(https?://|[a-z]{1,3}\\.cn/|\\.html|[()\\[\\]%#?@:.|\"<> /，（）中]|\\PC){0,12}",
    ) {
        for target in targets(&text, &CATALOGUE).unwrap_or_default() {
            prop_assert!(target.url.scheme().starts_with("http"));
        }
    }
}

fn found(text: &str) -> Vec<Url> {
    let targets = targets(text, &CATALOGUE).unwrap_or_default();
    targets.into_iter().map(|target| target.url).collect()
}

#[track_caller]
fn assert_finds(text: &str, links: &[&str]) {
    let wanted: Vec<Url> = links.iter().map(|link| to_url(link).unwrap()).collect();
    assert_eq!(found(text), wanted, "{text}");
}

#[test]
fn a_link_that_stands_alone_is_taken_whole() {
    for link in [
        "https://a.example/posts/学习笔记（二）/",
        "https://a.example/posts/学习笔记（二）",
        "https://a.example/posts/html入门/",
        "https://a.example/posts/html入门",
        "https://a.example/posts/Rust，从入门到放弃/",
        "https://a.example/posts/Vue3：从入门到精通",
        "https://a.example/posts/学习vue，从这里开始",
        "https://a.example/wiki/C++，Java对比",
        "https://a.example/p?title=Rust、Go对比",
        "https://a.example/posts/1）安装/",
        "https://a.example/posts/1)-intro",
        "https://a.example/posts/第１章－开始",
        "https://a.example/posts/学习Node.js/1",
        "https://a.example/posts/my first post/",
        "https://a.example/wiki/你好，李焕英",
        "https://a.example/wiki/《三体》",
        "https://a.example/wiki/Acme_Inc.",
        "https://a.example/wiki/Jeopardy!",
        "https://a.example/wiki/Moore’s_law",
        "https://a.example/wiki/\"Weird_Al\"",
        "https://a.example/p?id=12|34",
        "https://a.example/web/2027/https://b.example/1",
        "bücher.example/p/1",
        "例子.中国/p/1",
        "Example.com/p/1",
    ] {
        assert_finds(link, &[link]);
        assert_finds(&format!(" {link}\n"), &[link]);
    }
}

#[test]
fn quotes_and_markdown_mark_where_a_link_ends() {
    let link = "https://a.example/wiki/Acme_(Inc.)_Ltd.";
    for form in ["see <#>.", "\"#\",", "`#`", "[Acme](#)，请查收"] {
        assert_finds(&form.replace('#', link), &[link]);
    }
}

#[test]
fn the_words_around_a_link_are_no_part_of_it() {
    for link in [
        "https://a.example/p/1",
        "https://a.example/p/1.html",
        "https://a.example/p/night-trains",
        "https://a.example/posts/学习笔记（二）/",
    ] {
        for form in [
            "#，请查收",
            "#,请查收",
            "#。",
            "#：",
            "#)，请查收",
            "#,",
            "see #.",
            "(see #)",
            "已发布：#（首发）",
            "【#】",
            "see#",
            "|标题|#|备注|",
            "链接#，用Vue/React写的",
        ] {
            assert_finds(&form.replace('#', link), &[link]);
        }
    }
}

#[test]
fn names_of_frameworks_are_no_links() {
    assert_finds("Node.js/Express", &[]);
    assert_finds("我用 Node.js/Express 和 ASP.NET/MVC 写的", &[]);
    assert_finds("node.js/express 实战 a.example/p/1", &["a.example/p/1"]);
    assert_finds(
        "socket.io/redis 实战 juejin.cn/post/7000000000000000001",
        &["juejin.cn/post/7000000000000000001"],
    );
}

#[test]
fn links_side_by_side_are_all_found() {
    for first in ["https://a.example/1", "a.example/1"] {
        for second in ["https://b.example/2", "b.example/2"] {
            for between in [" ", "\n", ",", "，", "、", "|", "；", "<br>"] {
                assert_finds(&format!("{first}{between}{second}"), &[first, second]);
            }
        }
    }
}

#[test]
fn a_link_past_the_limit_is_refused_and_not_cut() {
    let link = format!("https://a.example/{}", "a".repeat(LONGEST_LINK));
    assert!(key(&link).unwrap_err().to_string().contains("longer than"));
}

#[test]
fn only_tracking_is_taken_off() {
    let url = |text| target(text, &CATALOGUE).unwrap().url.to_string();
    assert_eq!(
        url("https://a.example/p?b=%2F+x&utm_medium=y&a#top"),
        "https://a.example/p?b=%2F+x&a"
    );
    assert_eq!(
        url("https://juejin.cn/spost/7000000000000000001"),
        "https://juejin.cn/post/7000000000000000001"
    );
    assert_eq!(
        url("(https://a.example/wiki/语言_(x))"),
        "https://a.example/wiki/%E8%AF%AD%E8%A8%80_(x)"
    );
    assert_eq!(
        url("用Vue.js/React写的https://a.example/1.html已发布"),
        "https://a.example/1.html"
    );
    assert_eq!(
        key("weibo.com/1/R3tkChYfq"),
        key("m.weibo.cn/detail/5308277384283172")
    );
}

#[test]
fn a_link_that_is_no_public_post_says_what_it_is() {
    for (link, word) in [
        (
            "https://mp.csdn.net/mp_blog/creation/success/123",
            "after publishing",
        ),
        ("https://editor.csdn.net/md?articleId=1", "draft"),
        ("https://blog.csdn.net/someone", "profile"),
        ("https://juejin.cn/published", "after publishing"),
        ("https://juejin.cn/editor/drafts/1", "draft"),
        ("https://weibo.com/123456/profile", "profile"),
        ("https://weibo.com/u/1234567890", "profile"),
        ("https://www.toutiao.com/c/user/token/MS4w/", "profile"),
        ("https://zhuanlan.zhihu.com/p/1/edit", "editor"),
        ("https://mp.weixin.qq.com/s?__biz=a&tempkey=b", "preview"),
        ("https://blog.example/?p=1&preview=true", "preview"),
        ("https://me:secret@blog.example/1", "password"),
        ("ftp://blog.example/1", "not a web link"),
        ("published!", "no link"),
    ] {
        let message = key(link).unwrap_err().to_string();
        assert!(
            message.contains(word) && !message.contains("secret"),
            "{link}: {message}"
        );
    }
}
