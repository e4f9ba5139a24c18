//! Links as people paste them: inside a sentence, without a scheme, with punctuation stuck on.

use std::sync::LazyLock;

use pubverify_probes::{Catalogue, Target, WEB};
use regex::Regex;
use url::Url;

use crate::domain::{
    error::{Result, fault},
    words::shortened,
};

const LONGEST_LINK: usize = 8_192;

/// With no scheme, a host needs a path after it, or "Node.js" would be a link.
static LINK: LazyLock<Regex> = LazyLock::new(|| {
    let rest = r#"[^\s<>"`|，。；！？、：“”‘’（）【】《》「」…]"#;
    Regex::new(&format!(r"(?i)[a-z][a-z0-9]{{1,9}}://{rest}+|(?:[a-z0-9-]+\.)+[a-z]{{2,}}(?::[0-9]+)?/{rest}*|(?:localhost|[0-9]+(?:\.[0-9]+){{3}})(?::[0-9]+)?/{rest}*")).expect("a fixed pattern")
});

/// Undoes what chat programs, web pages and Chinese keyboards do to a link.
fn tidy(text: &str) -> String {
    let narrow = |letter: char| match letter {
        '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' | '／' | '．' | '＿' | '－' | '＝' | '＆' => {
            char::from_u32(letter as u32 - 0xfee0).unwrap_or(letter)
        }
        other => other,
    };
    let text: String = text
        .chars()
        .filter(|letter| !matches!(letter, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'))
        .map(narrow)
        .collect();
    [
        ("：//", "://"),
        (r"\x26amp;", "&"),
        ("&amp;", "&"),
        (r"\/", "/"),
        ("](", "] ("),
        ("https://", " https://"),
        ("http://", " http://"),
        ("= http", "=http"),
        ("/ http", "/http"),
    ]
    .iter()
    .fold(text, |text, (from, to)| text.replace(from, to))
}

fn without_closing_marks(mut link: &str) -> &str {
    loop {
        let unopened = |open: char, close: char| {
            link.ends_with(close) && link.matches(close).count() > link.matches(open).count()
        };
        if !(link.ends_with(['.', ',', ';', ':', '!', '?', '\'', '*'])
            || unopened('(', ')')
            || unopened('[', ']'))
        {
            return link;
        }
        link = &link[..link.len() - 1];
    }
}

fn parse(link: &str, catalogue: &Catalogue) -> Result<Url> {
    let read = |link: &str| {
        let link = without_closing_marks(link);
        let has_scheme = link
            .split('/')
            .next()
            .is_some_and(|start| start.ends_with(':'));
        let is_local = link.starts_with("localhost")
            || link
                .split([':', '/'])
                .next()
                .is_some_and(|host| host.parse::<std::net::Ipv4Addr>().is_ok());
        Url::parse(&format!(
            "{}{link}",
            if has_scheme {
                ""
            } else if is_local {
                "http://"
            } else {
                "https://"
            }
        ))
    };
    if link.len() > LONGEST_LINK {
        return Err(fault!(
            "the link is longer than {LONGEST_LINK} bytes; copy it again from the browser's address bar"
        ));
    }
    // Chinese runs on with no space. It can be part of a path, but not on a platform, nor after `.html` or a comma.
    let ascii = link
        .split(|letter: char| !letter.is_ascii())
        .next()
        .unwrap_or(link);
    let ends_there = |url: &Url| {
        catalogue.serving(url).0 != WEB
            || ascii.ends_with([',', ';', '!', ')'])
            || ascii.ends_with("htm")
            || ascii.ends_with("html")
    };
    let url = read(ascii)
        .ok()
        .filter(ends_there)
        .map_or_else(|| read(link), Ok);
    let url = url.map_err(|error| {
        fault!(
            "`{}` is not a valid link ({error}); copy it again from the browser's address bar",
            shortened(link, 120)
        )
    })?;
    if !matches!(url.scheme(), "http" | "https") {
        return Err(fault!(
            "`{}` is not a web link; give one that starts with https://",
            shortened(link, 120)
        ));
    }
    if !url.username().is_empty() || url.password().is_some() {
        return Err(fault!(
            "the link to {} holds a user name or password, and posts are checked logged out; take it out",
            url.host_str().unwrap_or("")
        ));
    }
    Ok(url)
}

pub(super) fn holds_link(text: &str) -> bool {
    text.contains(['/', '／']) && LINK.is_match(&tidy(text))
}

/// Every post that `text` links to, at least one.
pub(crate) fn targets(text: &str, catalogue: &Catalogue) -> Result<Vec<Target>> {
    let tidied = tidy(text);
    let links: Vec<&str> = LINK.find_iter(&tidied).map(|link| link.as_str()).collect();
    // Beside a full link, "Vue.js/React" is prose.
    let has_full_link = links.iter().any(|link| link.contains("://"));
    let mut found: Vec<Target> = Vec::new();
    for link in links {
        let url = parse(link, catalogue)?;
        if has_full_link && !link.contains("://") && catalogue.serving(&url).0 == WEB {
            continue;
        }
        let target = catalogue.identify(&url).map_err(|refusal| {
            fault!(
                "{}: {}",
                shortened(catalogue.clean(&url).as_str(), 120),
                refusal.0
            )
        })?;
        if found.iter().all(|earlier| earlier.key() != target.key()) {
            found.push(target);
        }
    }
    if found.is_empty() {
        return Err(fault!(
            "`{}` holds no link; give the post's address, like https://example.com/my-post",
            shortened(text.trim(), 80)
        ));
    }
    Ok(found)
}

/// The one post that `text` links to.
pub(crate) fn target(text: &str, catalogue: &Catalogue) -> Result<Target> {
    match <[Target; 1]>::try_from(targets(text, catalogue)?) {
        Ok([only]) => Ok(only),
        Err(several) => Err(fault!(
            "`{}` holds {} links; give one",
            shortened(text.trim(), 80),
            several.len()
        )),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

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
                    let tracking = if !tracked { "" } else if form.contains('?') { "&utm_source=x" } else { "?spm=1.2&utm_source=x" };
                    let text = format!("{before}{scheme}{}{tracking}{after}", form.replace('#', &id));
                    prop_assert_eq!(key(&text), Ok(wanted.replace('#', &id)), "{}", text);
                }
            }
        }

        #[test]
        fn any_text_gives_a_web_link_or_an_error(text in "(https?://|[a-z]{1,3}\\.cn/|[()\\[\\]%#?@:.]|\\PC){0,12}") {
            prop_assert!(targets(&text, &CATALOGUE).unwrap_or_default().iter().all(|target| target.url.scheme().starts_with("http")));
        }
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
}
