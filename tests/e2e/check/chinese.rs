//! What a reader of Chinese is told.

use crate::{pages::*, world::*};

fn in_chinese() -> World {
    let world = World::playing(&["wechat"]);
    world.configure("language = 'zh'");
    world
}

#[test]
fn a_verdict_is_chinese_for_people_and_english_in_json() {
    let world = in_chinese();
    world.web.serve("/s/", wechat_captcha());
    let shown = world.run(&["check", WECHAT]).out;
    assert!(shown.starts_with("❓ 无法判断  微信公众号"), "{shown}");
    assert_eq!(shown.matches("无法判断").count(), 1, "{shown}");
    assert!(shown.contains("微信要求输入验证码；请稍后再试"), "{shown}");
    assert_says(
        &world.check(WECHAT, &[])["reason"],
        "cannot tell: WeChat's captcha; try again",
    );
}

#[test]
fn a_page_s_words_are_never_translated() {
    let world = in_chinese();
    world.web.serve(
        "first-post",
        html(article("search failed: 3 comments", PROSE)),
    );
    let shown = world.run(&["check", BLOG, "--title", "matches"]).out;
    assert!(
        shown.contains("页面标题是“search failed: 3 comments”，不是“matches”"),
        "{shown}"
    );
}

#[test]
fn a_user_s_wording_replaces_both_languages_or_the_one_that_it_names() {
    let world = in_chinese();
    world.web.serve("/s/", wechat_captcha());
    world.write(
        "platforms/wechat.toml",
        "probe.wall.captcha.says = 'my words'",
    );
    assert!(world.run(&["check", WECHAT]).out.contains("my words"));

    world.write(
        "platforms/wechat.toml",
        "probe.wall.captcha.says.zh = '我的说法'",
    );
    assert!(world.run(&["check", WECHAT]).out.contains("我的说法"));
    assert_says(&world.check(WECHAT, &[])["reason"], "WeChat's captcha");

    world.write(
        "platforms/wechat.toml",
        "probe.wall.captcha.says.cn = '我的说法'",
    );
    world
        .run(&["platforms"])
        .assert_refused(&["wechat.toml", "带引号的文字"]);
}

#[test]
fn every_sentence_in_the_built_in_platform_files_has_its_chinese() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/platforms");
    for file in std::fs::read_dir(folder).unwrap().flatten() {
        let text = std::fs::read_to_string(file.path()).unwrap();
        let count = |start: String| text.lines().filter(|line| line.starts_with(&start)).count();
        for key in ["says", "warning", "wall_advice"] {
            let place = format!("{key} in {}", file.path().display());
            assert_eq!(count(format!("{key} =")), 0, "{place}");
            assert_eq!(
                count(format!("{key}.en =")),
                count(format!("{key}.zh =")),
                "{place}"
            );
        }
    }
}
