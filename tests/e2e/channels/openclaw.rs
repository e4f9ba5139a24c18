//! Whom the channel wakes, what `init openclaw` writes, and what `doctor` makes of it. No Gateway runs here:
//! `tests/clients/openclaw.sh` has a real one.

use serde_json::{Value, json};

use super::{undelivered, with_channel};
use crate::{
    watching::Watch,
    world::{World, assert_says, finish, json, status},
};

const TEAM: &str = "
    nightly.at = '23:40'
    agent = [{ name = 'writer', role = 'platform' }, { name = 'media', role = 'director' }]
";

fn gateway() -> Watch {
    let agents = "[[agent]]\nname = 'writer'\nrole = 'platform'\n[[agent]]\nname = 'editor'\nrole = 'platform'";
    with_channel(
        "openclaw",
        &format!("secret_env = 'PATH'\nagent = 'media'\n{agents}"),
    )
}

/// Job 1 goes to the editor, job 2 fails, and job 3 goes to the writer, all within the digest's minute.
fn hand_over_and_fail(watch: &Watch) {
    watch.hook.serve("", json(json!({"ok": true})));
    for agent in ["writer", "writer", "editor", "writer"] {
        watch.ok(&["job", "start", "--name", "Work", "--agent", agent]);
    }
    watch.ok(&["job", "fail", "4", "--reason", "it spends the minute"]);
    watch.ok(&["job", "delegate", "1", "--to", "editor"]);
    watch.ok(&["job", "fail", "2", "--reason", "the login expired"]);
    watch.ok(&["job", "delegate", "3", "--to", "writer"]);
    watch.hook.clear();
}

/// Each request's agent, idempotency key and message, in the order of the agents' names.
fn wakings(watch: &Watch) -> Vec<[String; 3]> {
    let mut wakings = Vec::new();
    for request in watch.hook.requests("") {
        let body: Value = request.body_json().unwrap();
        let key = request.headers["idempotency-key"].to_str().unwrap();
        wakings.push(
            [
                body["agentId"].as_str().unwrap(),
                key,
                body["message"].as_str().unwrap(),
            ]
            .map(String::from),
        );
    }
    wakings.sort();
    wakings
}

#[test]
fn a_hand_over_wakes_the_job_s_agent_and_an_error_the_channel_s() {
    let watch = gateway();
    hand_over_and_fail(&watch);
    watch.hook.serve("", json(json!({"ok": true})));
    watch.tick("60s");

    let wakings = wakings(&watch);
    let agents: Vec<&String> = wakings.iter().map(|[agent, ..]| agent).collect();
    assert_eq!(agents, ["editor", "media", "writer"]);
    for [agent, _, message] in &wakings {
        assert_eq!(
            message.contains("the login expired"),
            agent == "media",
            "{message}"
        );
    }
    assert!(undelivered(&watch).is_empty());
}

#[test]
fn an_agent_that_was_not_admitted_is_tried_again_under_the_same_key() {
    let watch = gateway();
    hand_over_and_fail(&watch);
    watch.hook.answer("", |request| {
        match request.body_json::<Value>().unwrap()["agentId"].as_str() {
            Some("editor") => status(503),
            Some("writer") => status(400),
            _ => json(json!({"ok": true})),
        }
    });
    watch.tick("60s");
    assert_eq!(undelivered(&watch), ["waiting"; 3]);
    let first = wakings(&watch);
    assert_ne!(first[0][1], first[1][1]);

    watch.hook.clear();
    watch.hook.serve("", json(json!({"ok": true})));
    watch.tick("60s");
    assert_eq!(wakings(&watch), first);
    assert!(undelivered(&watch).is_empty());
}

fn team() -> World {
    let world = World::new();
    world.configure(TEAM);
    world
}

fn settings(world: &World) -> Value {
    serde_json::from_str(&world.read("out/settings.json")).unwrap()
}

#[test]
fn init_says_what_is_missing_and_still_writes() {
    let world = World::new();
    std::fs::remove_file(world.path("config.toml")).unwrap();
    let next = &world.ok(&["init", "openclaw", "out"])["next"];
    for words in ["no configuration", "[[agent]]", "--owner", "[nightly]"] {
        assert_says(next, words);
    }
    assert_eq!(settings(&world)["configuration"], Value::Null);
}

#[test]
fn the_owner_is_the_one_given_or_else_the_only_telegram_chat() {
    let world = World::new();
    let chat = |id: i64| {
        format!(
            "[[channel]]\nname = 'c{id}'\nkind = 'telegram'\nsecret_env = 'T'\nchat_id = {id}\n"
        )
    };
    let owners = |flags: &[&str], variable: &str| {
        let mut command = world.command(&[&["init", "openclaw", "out"], flags].concat());
        assert_eq!(finish(command.env("PUBVERIFY_OWNER", variable)).code, 0);
        settings(&world)["owners"].take()
    };
    world.configure(&(chat(1) + &chat(2)));
    assert_eq!(owners(&[], ""), json!([]));
    world.configure(&chat(1));
    assert_eq!(owners(&[], ""), json!(["telegram:1"]));
    assert_eq!(owners(&[], "3, slack:U4"), json!(["3", "slack:U4"]));
    assert_eq!(owners(&["--owner", "-5"], "3"), json!(["-5"]));
    assert_eq!(owners(&[], ""), json!(["-5"]));
}

#[test]
fn init_follows_a_changed_configuration_until_the_user_edits_a_file() {
    let world = team();
    world.ok(&["init", "openclaw", "out"]);
    world.configure(&TEAM.replace("23:40", "21:00"));
    world.ok(&["init", "openclaw", "out"]);
    assert!(world.read("out/cron.sh").contains("'5 21 * * *'"));

    world.write("out/watchdog.sh", "mine");
    world.configure(TEAM);
    world
        .run(&["init", "openclaw", "out"])
        .assert_refused(&["watchdog.sh", "--force"]);
    assert_eq!(world.read("out/watchdog.sh"), "mine");
    assert!(world.read("out/cron.sh").contains("'5 21 * * *'"));

    world.ok(&["init", "openclaw", "out", "--force"]);
    assert!(world.read("out/watchdog.sh").contains("run --once"));
}

/// The status and the detail of each of `doctor`'s lines about OpenClaw.
fn examined(world: &World) -> Vec<String> {
    let findings = world.run(&["doctor", "--json"]).lines().into_iter();
    findings
        .filter(|finding| finding["check"] == "openclaw")
        .map(|finding| {
            format!(
                "{} {}",
                finding["status"].as_str().unwrap(),
                finding["detail"]
            )
        })
        .collect()
}

#[test]
fn doctor_finds_what_would_fail_silently() {
    let world = World::new();
    let channel = "[[channel]]\nname = 'a'\nkind = 'openclaw'\nurl = 'http://gateway.example'\nsecret_env = 'PATH'";
    let configure =
        |team: &str| world.configure(&format!("browser.path = 'none'\n{team}{channel}"));
    configure(TEAM);
    // The hook's settings then lie where installing would copy them.
    world.ok(&["init", "openclaw", ".openclaw", "--owner", "4242"]);
    world.write(".openclaw/openclaw.json", "{}");
    assert_eq!(examined(&world), [""; 0]);

    let server = |agent: &str| json!({"command": world.path(".openclaw/pubverify.sh"), "args": ["mcp", "--as", agent]});
    let sound = json!({
        "mcp": {"servers": {"w": server("writer"), "m": server("media")}},
        "hooks": {"enabled": true, "internal": {"entries": {"pubverify-sent": {"enabled": true}}}},
    });
    let first_release = json!({"command": "pubverify", "args": ["mcp", "--as=writer"]});
    for (place, value, start, words) in [
        (
            "/hooks/enabled",
            json!(true),
            "ok",
            "use this configuration",
        ),
        ("/hooks/enabled", json!(false), "warning", "no webhooks"),
        (
            "/hooks/internal/entries",
            json!({}),
            "warning",
            "pubverify-sent",
        ),
        (
            "/mcp/servers/w",
            first_release,
            "failed",
            "another database",
        ),
        ("/mcp/servers/w", Value::Null, "warning", "for writer"),
        ("/mcp/servers/w", server("ghost"), "failed", "acts as ghost"),
        (
            "/mcp/servers/w/command",
            json!(world.path("moved/pubverify.sh")),
            "failed",
            "is gone",
        ),
    ] {
        let mut openclaw = sound.clone();
        *openclaw.pointer_mut(place).unwrap() = value;
        world.write(".openclaw/openclaw.json", openclaw.to_string());
        let found = examined(&world);
        assert!(
            found[0].starts_with(start) && found[0].contains(words),
            "{place}: {found:?}"
        );
    }

    world.write(".openclaw/openclaw.json", sound.to_string());
    configure(&TEAM.replace("23:40", "21:00"));
    assert!(examined(&world)[0].contains("have changed"));
}

#[cfg(unix)]
mod scripts {
    use std::{fs, os::unix::fs::PermissionsExt, process::Command};

    use super::*;
    use crate::world::Ran;

    const FOLDER: &str = "Ann's $HOME @ZONE@";

    /// Runs a script of the folder from elsewhere, with none of pubverify's variables, and with stand-ins for
    /// `openclaw` and for `node`.
    fn run(world: &World, script: &str, openclaw: &str) -> Ran {
        fs::create_dir_all(world.path("bin")).unwrap();
        for (name, text) in [("bin/openclaw", openclaw), ("bin/node", "cat >/dev/null")] {
            world.write(name, format!("#!/bin/sh\n{text}\n"));
            fs::set_permissions(world.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        }
        let mut command = Command::new("/bin/sh");
        command
            .arg(world.path(FOLDER).join(script))
            .current_dir("/")
            .env_clear();
        command.env(
            "PATH",
            format!("{}:/usr/bin:/bin", world.path("bin").display()),
        );
        finish(
            command
                .env("HOME", world.path("bin"))
                .env("PUBVERIFY_NOW", "2027-01-05T08:10:00Z"),
        )
    }

    #[test]
    fn the_crons_follow_the_night_past_midnight_and_names_stay_text() {
        let world = World::new();
        world.configure(&TEAM.replace("'writer'", "\"o'brien $(id)\""));
        world.ok(&["init", "openclaw", FOLDER]);
        let ran = run(&world, "cron.sh", r#"printf '<%s>' "$@" >>"$HOME/calls""#);
        assert_eq!(ran.code, 0, "{}", ran.err);

        let calls = world.read("bin/calls");
        let crons: Vec<&str> = calls.split("<cron><add>").skip(1).collect();
        let folder = format!("/{FOLDER}><--command-env><PATH=");
        let expected = [
            ["<--agent><media>", &folder],
            [
                "<--agent><o'brien $(id)>",
                "<45 23 * * *><--tz><Asia/Shanghai>",
            ],
            ["<--agent><media>", "<15 0 * * *><--tz><Asia/Shanghai>"],
        ];
        assert_eq!(crons.len(), expected.len());
        for (cron, words) in crons.iter().zip(expected) {
            assert!(
                words.iter().all(|words| cron.contains(words)),
                "{words:?} not in {cron}"
            );
        }
    }

    #[test]
    fn a_failed_import_is_an_error_and_the_watchdog_still_runs() {
        let watch = Watch::with(TEAM);
        let mut init = watch.command(&["init", "openclaw", FOLDER, "--config", "config.toml"]);
        if watch.db.ends_with("store.db") {
            init.env("PUBVERIFY_DB", "store.db");
        }
        assert_eq!(finish(&mut init).code, 0);
        watch.ok(&["job", "start", "--name", "Work", "--agent", "writer"]);

        let empty = r#"echo '{"tasks": []}'"#;
        for broken in [&format!("{empty}; exit 1"), "echo nonsense"] {
            assert_eq!(run(&watch, "watchdog.sh", broken).code, 1, "{broken}");
            assert!(watch.told().contains(&"job.started".into()));
        }
        let ran = run(&watch, "watchdog.sh", empty);
        assert_eq!(ran.code, 0, "{}", ran.err);
        assert_eq!(ran.out, "NO_REPLY\n");
    }

    #[test]
    fn a_password_is_only_in_the_launcher_which_is_private() {
        let world = team();
        fs::create_dir(world.path("out")).unwrap();
        world.write("out/pubverify.sh", "readable by all");
        for (url, variable) in [
            ("me:s3cret@db.example/posts", ""),
            ("me@db.example/posts", "s3cret"),
        ] {
            let mut init = world.command(&["init", "openclaw", "out", "--force", "--json"]);
            let ran = finish(
                init.env("PUBVERIFY_DB", format!("postgres://{url}"))
                    .env("PGPASSWORD", variable),
            );
            assert!(!format!("{}{}", ran.out, ran.err).contains("s3cret"));

            let written = ran.json()["written"].take();
            let files = written.as_array().unwrap().iter().filter_map(Value::as_str);
            let telling: Vec<&str> = files
                .filter(|file| world.read(file).contains("s3cret"))
                .collect();
            assert_eq!(telling, ["out/pubverify.sh"]);
            let permissions = fs::metadata(world.path(telling[0])).unwrap().permissions();
            assert_eq!(permissions.mode() & 0o777, 0o700);
        }
    }
}
