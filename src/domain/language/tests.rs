use std::{collections::BTreeSet, path::Path};

use proptest::prelude::*;

use super::*;

/// Where verdicts, notifications and the dashboard get their words.
const SOURCES: &[&str] = &[
    "platforms",
    "probes/src",
    "src/check",
    "src/fetch",
    "src/task",
    "src/server/dashboard",
    "src/demo",
    "src/input/link.rs",
    "src/notify/message.rs",
    "src/notify/event.rs",
    "src/review/job.rs",
    "src/review/watchdog.rs",
    "src/review/request.rs",
    "src/review/openclaw.rs",
    "src/review/lint/mod.rs",
    "src/run/watching.rs",
    "src/run/chores.rs",
    "src/run/nightly.rs",
    "src/cli/print.rs",
    "src/cli/story.rs",
    "src/cli/report.rs",
    "src/cli/add.rs",
    "src/cli/demo.rs",
];
/// Mistakes in a platform's file, which only its author sees, and the simulated site's own pages.
const NOT_SHOWN: &[&str] = &[
    "probes/src/spec",
    "page/css.rs",
    "page/attributes.rs",
    "tests.rs",
    "demo/site.rs",
];
/// Code and logs that read like words.
const NOT_MESSAGES: &str = r"^(Mozilla|GET |DevTools|--|\[document|\(html|text/|nightly review of|default-src|attachment|width=|noopener|\{\} pubverify/|\{\} \{\}/\{\}|\{\}=|Google Chrome|Microsoft Edge)";

fn files(path: &Path) -> Vec<std::path::PathBuf> {
    path.read_dir().map_or(vec![path.into()], |entries| {
        entries
            .flatten()
            .flat_map(|entry| files(&entry.path()))
            .collect()
    })
}

/// The texts in a file that are words for people, or are given to `t`.
fn messages(path: &Path) -> Vec<String> {
    static IN_RUST: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r##"//.*|r#"(?s:.*?)"#|\br"[^"]*"|'\\?.'|(?<call>\.t\(|fault!\(|expect\(|(?:debug|warn|error)!\(|class=)?\s*"(?<text>(?:[^"\\]|\\(?s:.))*)""##).unwrap()
    });
    static IN_TOML: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?m)^(?<call>says|warning|wall_advice) = "(?<text>.*)""#).unwrap()
    });
    static PROSE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[a-zA-Z]{2}[,;:]? [a-zA-Z“{]|\} [a-z]{2}").unwrap());
    let source = std::fs::read_to_string(path).unwrap();
    let pattern = match path.extension().and_then(|ending| ending.to_str()) {
        Some("rs") => &IN_RUST,
        Some("toml") => &IN_TOML,
        _ => return Vec::new(),
    };
    let found = pattern
        .captures_iter(source.split("#[cfg(test)]\nmod tests {").next().unwrap())
        .filter_map(|found| {
            let text = found.name("text")?.as_str();
            let is_message = match found.name("call").map(|call| call.as_str()) {
                None => PROSE.is_match(text),
                // Errors of usage stay in English, except those of a pasted link.
                Some("fault!(") => path.ends_with("link.rs"),
                Some(call) => [".t(", "says", "warning", "wall_advice"].contains(&call),
            };
            is_message.then(|| text.split("\\n").map(String::from).collect::<Vec<_>>())
        });
    found.flatten().collect()
}

#[test]
fn every_message_has_its_translation() {
    let (styles, holes, skipped) = (
        Regex::new(r"\{(QUIET|OPEN|BAD|GOOD)(:#)?\}").unwrap(),
        Regex::new(r"(“?\{[^{}]*\}”?)+").unwrap(),
        Regex::new(NOT_MESSAGES).unwrap(),
    );
    let paths = SOURCES
        .iter()
        .flat_map(|source| files(&Path::new(env!("CARGO_MANIFEST_DIR")).join(source)));
    let paths = paths.filter(|path| {
        !NOT_SHOWN
            .iter()
            .any(|part| path.to_string_lossy().replace('\\', "/").contains(part))
    });
    let keys = paths.flat_map(|path| messages(&path)).map(|text| {
        holes
            .replace_all(&styles.replace_all(&text, ""), "{}")
            .trim_start_matches([';', ' '])
            .trim()
            .to_owned()
    });
    let keys: BTreeSet<String> = keys
        .filter(|key| {
            key.contains(|letter: char| letter.is_ascii_lowercase()) && !skipped.is_match(key)
        })
        .collect();
    assert!(keys.len() > 300);
    let missing: Vec<String> = keys
        .into_iter()
        .filter(|key| {
            [key.clone(), format!("{{}} {key}"), format!("{key} {{}}")]
                .iter()
                .all(|form| !CATALOGUE.contains_key(form))
        })
        .collect();
    assert!(
        missing.is_empty(),
        "add these to zh.toml:\n{}",
        missing.join("\n")
    );

    let names = "pending verified failed unknown lost cancelled held live hidden under_review not_found restricted mismatch rejected removed reachable moderation title text search profile approved escalated error delegate done ack http browser har";
    assert_eq!(
        names.split(' ').find(|name| !CATALOGUE.contains_key(*name)),
        None
    );
}

#[test]
fn every_translation_uses_every_hole() {
    for (english, chinese) in CATALOGUE.iter() {
        let holes = english.matches("{}").count();
        assert!(
            (0..holes).all(|at| chinese.contains(&format!("{{{at}}}")))
                && chinese.matches('{').count() == holes
                && !english.contains("{}{}"),
            "{english}"
        );
    }
}

#[test]
fn nested_messages_are_translated_and_quoted_text_is_not() {
    for (english, chinese) in [
        (
            "Failed: readable by link, but not in Juejin's search after 30 min of grace",
            "未通过：凭链接可读，但 30 分钟宽限期过后仍不在掘金的搜索结果中",
        ),
        (
            "the page shows “it is private; no”, not “{0}”; past the deadline of 1 d 2 h",
            "页面标题是“it is private; no”，不是“{0}”；已超过 1 天 2 小时的期限",
        ),
        (
            "cannot tell: Juejin's captcha; try again later, or use --wait",
            "无法判断：掘金的验证码；请稍后再试，或使用 --wait",
        ),
        ("seen on 2 days", "共有 2 天确认可见"),
        ("~12000 reads · 1 like", "阅读 ~12000 · 点赞 1"),
        (
            "this is what nobody wrote in reads",
            "this is what nobody wrote in reads",
        ),
    ] {
        assert_eq!(Language::Chinese.t(english), chinese);
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn no_text_panics_or_loses_its_digits(text in r"([0-9“”;:,汉 \u{f0001}]|; |: | min|it is private|cannot tell: ){0,40}") {
        let digits = |text: &str| text.bytes().filter(u8::is_ascii_digit).count();
        prop_assert_eq!(digits(&Language::Chinese.t(&text)), digits(&text));
    }
}
