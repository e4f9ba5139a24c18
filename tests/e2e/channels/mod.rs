//! What each channel sends, and what it makes of the answer.

mod mail;
mod openclaw;
mod outbox;

use base64::{Engine, prelude::BASE64_STANDARD};
use hmac::{KeyInit, Mac};
use serde_json::{Value, json};

use crate::{
    pages::*,
    watching::Watch,
    world::{START, Site, World, assert_says, finish, html, json, status},
};

const TOKEN: &str = "very-secret-token";

/// A `[[channel]]` that posts to `path` on the watch's hook.
fn channel(watch: &Watch, name: &str, kind: &str, path: &str) -> String {
    let url = watch.hook.url();
    format!("[[channel]]\nname = '{name}'\nkind = '{kind}'\nurl = '{url}/{path}'\n")
}

fn with_channel(kind: &str, more: &str) -> Watch {
    let watch = Watch {
        world: World::new(),
        hook: Site::start(),
    };
    let all = if more.contains("events") {
        ""
    } else {
        "events = ['*']\n"
    };
    watch.configure(&(channel(&watch, "team", kind, TOKEN) + all + more));
    watch
}

fn undelivered(watch: &Watch) -> Vec<Value> {
    let sent = watch.run(&["notify", "list", "--json"]).lines();
    sent.iter()
        .map(|event| event["deliveries"][0]["status"].clone())
        .collect()
}

#[test]
fn each_chat_service_is_believed_only_when_it_says_yes() {
    let says = |code: u16, text: &str| status(code).set_body_string(text.replace("TOKEN", TOKEN));
    for (kind, more, accepted, throttled, refused) in [
        (
            "feishu",
            "",
            r#"{"code":0}"#,
            says(200, r#"{"code":11232}"#),
            says(200, r#"{"code":19001,"msg":"TOKEN"}"#),
        ),
        (
            "dingtalk",
            "",
            r#"{"errcode":0}"#,
            says(200, r#"{"errcode":410100}"#),
            says(200, r#"{"errcode":310000}"#),
        ),
        (
            "wecom",
            "",
            r#"{"errcode":0}"#,
            says(200, r#"{"errcode":45009}"#),
            says(200, r#"{"errcode":93000}"#),
        ),
        (
            "slack",
            "",
            "ok",
            says(429, "").insert_header("retry-after", "30"),
            says(404, "no_service TOKEN"),
        ),
        (
            "telegram",
            "chat_id = 5",
            r#"{"ok":true}"#,
            says(429, r#"{"parameters":{"retry_after":9}}"#),
            says(403, "{}"),
        ),
    ] {
        let watch = with_channel(kind, more);
        watch.add(
            BLOG,
            &["--title", "<!channel> @all", "--published-at", "2028-01-01"],
        );
        for (answer, left) in [
            (says(200, "<html>"), "waiting"),
            (throttled, "waiting"),
            (refused, "parked"),
        ] {
            watch.hook.serve("", answer);
            watch.pass("1h");
            assert!(
                !watch
                    .run(&["run", "--once", "--verbose"])
                    .err
                    .contains(TOKEN)
            );
            assert_eq!(undelivered(&watch), [left], "{kind}");
        }
        assert_eq!(watch.run(&["notify", "test"]).code, 1);
        watch.hook.serve("", says(200, accepted));
        watch.pass("1h");
        assert_eq!(
            watch.ok(&["notify", "retry"]),
            json!({"queued": 1, "waiting": 0, "parked": 0}),
            "{kind}"
        );
        assert_says(&watch.events()[0], "＜!channel＞ ＠all");

        for file in ["store.db", "store.db-wal"] {
            assert!(
                !String::from_utf8_lossy(&std::fs::read(watch.path(file)).unwrap_or_default())
                    .contains(TOKEN)
            );
        }
    }
}

#[test]
fn a_chat_gets_one_digest_a_minute_whose_members_are_fixed() {
    let watch = with_channel("wecom", "");
    watch.web.serve("example", blog());
    watch
        .hook
        .serve_in_turn("", vec![status(502), json(json!({"errcode": 0}))]);
    crate::runner::add_posts(&watch, 40, 2);
    watch.tick("0s");
    watch.add(CSDN, &[]);
    watch.tick("59s");
    assert_eq!(watch.events().len(), 1);
    watch.ticks(2, "60s");

    let texts: Vec<String> = watch
        .events()
        .iter()
        .map(|body| body["text"]["content"].as_str().unwrap().into())
        .collect();
    assert!(texts[0].contains("Accepted 40 posts"), "{}", texts[0]);
    assert!(texts[0].len() <= 2048);
    assert_eq!(texts[0], texts[1]);
    assert_eq!(texts.len(), 3);
}

#[test]
fn a_webhook_is_signed_and_retried_for_days_under_one_id() {
    let watch = with_channel("webhook", "secret_env = 'HOOK_SECRET'\nevents = ['ack']");
    watch.add(BLOG, &["--published-at", "2028-01-01"]);
    watch
        .run(&["run", "--once"])
        .assert_refused(&["channel team", "HOOK_SECRET"]);
    watch.hook.serve("", status(500));
    for _ in 0..11 {
        assert_eq!(
            finish(
                watch
                    .command(&["run", "--once"])
                    .env("HOOK_SECRET", "whsec_a2V5")
            )
            .code,
            0
        );
        watch.pass("24h");
    }
    assert_eq!(undelivered(&watch), ["parked"]);

    let tries = watch.hook.requests("");
    assert_eq!(tries.len(), 10);
    let header = |name: &str| tries[9].headers[name].to_str().unwrap();
    let mut mac = hmac::Hmac::<sha2::Sha256>::new_from_slice(b"key").unwrap();
    mac.update(format!("{}.{}.", header("webhook-id"), header("webhook-timestamp")).as_bytes());
    mac.update(&tries[9].body);
    assert_eq!(
        header("webhook-signature"),
        format!("v1,{}", BASE64_STANDARD.encode(mac.finalize().into_bytes()))
    );
    assert_eq!(watch.events()[0]["id"], header("webhook-id"));
}

#[test]
fn a_client_s_webhook_gets_no_other_labels_and_its_secret_may_stand_in_the_file() {
    let watch = with_channel(
        "webhook",
        "labels = { Client = 'acme' }\nsecret = 'in the file'",
    );
    watch.hook.serve("", status(204));
    let labels = ["--label", "client=acme", "--label", "cost=900"];
    watch.add(
        BLOG,
        &[&labels[..], &["--published-at", "2028-01-01"]].concat(),
    );
    watch.tick("0s");
    assert_eq!(
        watch.events()[0]["task"]["labels"],
        json!({"client": "acme"})
    );
    assert!(
        watch.hook.requests("")[0]
            .headers
            .contains_key("webhook-signature")
    );
}

#[test]
fn dingtalk_gets_the_counts_alone_when_it_dislikes_a_link() {
    let watch = with_channel("dingtalk", "");
    watch.web.serve("", html(""));
    watch.hook.serve_in_turn(
        "",
        vec![
            json(json!({"errcode": 430_101})),
            json(json!({"errcode": 0})),
        ],
    );
    watch.add(BLOG, &[]);
    watch.tick("0s");
    assert!(undelivered(&watch).is_empty());
    assert!(!watch.events()[1].to_string().contains("blog.example"));
}

#[test]
fn a_throttled_message_waits_as_long_as_its_service_asks() {
    for (kind, more, throttled, pause) in [
        (
            "feishu",
            "",
            status(400).set_body_json(json!({"code": 9499, "msg": "too many request"})),
            60,
        ),
        ("dingtalk", "", json(json!({"errcode": 660_026})), 660),
        (
            "openclaw",
            "secret_env = 'PATH'\nevents = ['ack']",
            status(429).insert_header("retry-after", "90"),
            90,
        ),
    ] {
        let watch = with_channel(kind, more);
        watch.hook.serve("", throttled);
        watch.add(BLOG, &["--published-at", "2028-01-01"]);
        watch.tick("0s");
        let delivery = &watch.ok(&["notify", "list"])["deliveries"][0];
        let next =
            START.parse::<jiff::Timestamp>().unwrap() + jiff::SignedDuration::from_secs(pause);
        assert_eq!(delivery["next_try_at"], next.to_string(), "{kind}");
    }
}

#[test]
fn feishu_s_code_for_a_bad_request_is_still_a_refusal() {
    let watch = with_channel("feishu", "");
    watch.hook.serve(
        "",
        status(400).set_body_json(json!({"code": 9499, "msg": "Bad Request"})),
    );
    watch.add(BLOG, &["--published-at", "2028-01-01"]);
    watch.tick("0s");
    assert_eq!(undelivered(&watch), ["parked"]);
}

#[test]
fn dingtalk_may_say_yes_with_a_string() {
    let watch = with_channel("dingtalk", "");
    watch.hook.serve("", json(json!({"errcode": "0"})));
    assert_eq!(watch.ok(&["notify", "test"])["delivered"], true);
}

#[test]
fn a_message_is_in_the_readers_language_and_an_agents_words_are_untouched() {
    const REASON: &str = "git push failed: rejected; error: 3 comments";
    let watch = Watch::with("language = 'zh'");
    watch.ok(&["job", "start", "--name", "Verified", "--agent", "search"]);
    watch.ok(&["job", "fail", "1", "--reason", REASON]);
    watch.tick("0s");

    let body = watch
        .events()
        .into_iter()
        .find(|event| event["type"] == "job.failed")
        .unwrap();
    for words in ["工单", REASON, "search", "Verified"] {
        assert_says(&body["text"], words);
    }
    let fields: Vec<&String> = body.as_object().unwrap().keys().collect();
    assert_eq!(fields, ["id", "kind", "type", "at", "text", "task", "job"]);

    let listed = watch.run(&["notify", "list", "--all", "--json"]).lines();
    let english = listed
        .iter()
        .find(|event| event["id"] == body["id"])
        .unwrap();
    assert_says(&english["text"], &format!("Job failed: {REASON}"));
    assert!(watch.run(&["notify", "list", "--all"]).out.contains("送达"));
}

#[test]
fn the_doctor_speaks_chinese_and_its_json_stays_english() {
    let watch = Watch::with("language = 'zh'\nbrowser.path = 'no-such-browser'");
    let out = watch.run(&["doctor"]).out;
    for words in [
        "配置文件",
        "通知渠道",
        "数据库",
        "最近没有运行过",
        "没有等待发送或已搁置的通知",
    ] {
        assert!(out.contains(words), "{words} not in {out}");
    }
    let last = watch.run(&["doctor", "--json"]).lines().pop().unwrap();
    assert_eq!(
        last,
        json!({"check": "outbox", "status": "ok", "detail": "nothing is waiting or parked"})
    );
}
