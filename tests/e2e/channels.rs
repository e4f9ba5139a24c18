//! What each channel sends, and what it makes of the answer.

use std::io::{BufRead, BufReader, Write};

use base64::{Engine, prelude::BASE64_STANDARD};
use hmac::{KeyInit, Mac};
use serde_json::{Value, json};

use crate::{
    pages::*,
    watching::Watch,
    world::{Site, World, assert_says, finish, html, json, status},
};

const TOKEN: &str = "very-secret-token";

fn with_channel(kind: &str, more: &str) -> Watch {
    let watch = Watch {
        world: World::new(),
        hook: Site::start(),
    };
    watch.configure(&format!(
        "[[channel]]\nname = 'team'\nkind = '{kind}'\nurl = '{}/{TOKEN}'\n{more}",
        watch.hook.url()
    ));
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
    assert!(texts[0].contains("41 events (40 done, 1 ack)") && texts[0].len() <= 2048);
    assert_eq!((texts.len(), &texts[0]), (3, &texts[1]));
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
    assert!(
        undelivered(&watch).is_empty() && !watch.events()[1].to_string().contains("blog.example")
    );
}

#[test]
fn mail_goes_out_over_smtp_and_a_title_adds_no_header() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let watch = Watch {
        world: World::new(),
        hook: Site::start(),
    };
    let address = listener.local_addr().unwrap();
    watch.configure(&format!("[[channel]]\nname = 'mail'\nkind = 'email'\nurl = 'smtp://{address}'\nfrom = 'a@example.com'\nto = 'b@example.com'"));
    let server = std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let (mut heard, mut is_data) = (Vec::new(), false);
        stream.write_all(b"220 ready\r\n").unwrap();
        for line in BufReader::new(stream.try_clone().unwrap())
            .lines()
            .map_while(Result::ok)
        {
            let reply = match line.as_str() {
                "DATA" => "354 go on\r\n",
                "." => "250 queued as 42\r\n",
                _ if is_data => "",
                _ => "250 ok\r\n",
            };
            is_data = line == "DATA" || (is_data && line != ".");
            drop(stream.write_all(reply.as_bytes()));
            heard.push(line);
        }
        heard
    });
    let id = watch.add(BLOG, &["--title", "x\r\nBcc: c@example.com"]);
    watch.tick("0s");
    assert_says(&watch.task(&id)["notifications"], "SMTP 250 queued as 42");
    let heard = server.join().unwrap();
    assert!(
        heard.contains(&"RCPT TO:<b@example.com>".into())
            && heard.iter().all(|line| !line.starts_with("Bcc"))
    );
}
