//! The API and MCP, and the roles on every face.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use serde_json::{Value, json};

use crate::{
    figures::{TEAM, example_store},
    pages::*,
    serving::{Serving, token},
    watching::Watch,
    world::{Daemon, Site, assert_says, eventually, redirect},
};

/// Each operation, the roles that may use it, and its command.
const CAPABILITIES: &[(&str, &str, &str)] = &[
    ("check_post", "guest platform director owner", ""),
    ("watch_post", "guest platform director owner", ""),
    ("find_posts", "guest platform director owner", ""),
    ("list_tasks", "guest platform director owner", ""),
    ("get_task", "guest platform director owner", ""),
    ("cancel_task", "owner", "cancel 1"),
    ("make_snapshot", "platform director owner", ""),
    ("make_report", "platform director owner", ""),
    ("get_snapshot", "platform director owner", ""),
    ("lint_report", "platform director owner", ""),
    ("submit_review", "platform owner", ""),
    (
        "submit_envelope",
        "platform owner",
        "review submit empty.json",
    ),
    ("list_reviews", "platform director owner", ""),
    ("approve_review", "director owner", "review approve 1"),
    ("reject_review", "director owner", "review reject 1"),
    ("escalate_review", "director owner", "review escalate 1"),
    ("list_audit", "director owner", "audit"),
    ("start_job", "platform director owner", ""),
    ("list_jobs", "platform director owner", ""),
    ("get_job", "platform director owner", ""),
    ("accept_job", "platform director owner", ""),
    ("delegate_job", "platform director owner", ""),
    ("finish_job", "platform director owner", ""),
    ("fail_job", "platform director owner", ""),
    ("cancel_job", "platform director owner", ""),
    (
        "record_delivery",
        "hook",
        "job notified 1 --kind done --message-id m",
    ),
    ("", "owner", "add http://a.example/1 --skip search"),
    (
        "import_counts",
        "owner",
        "counts import empty.json --account main --source s",
    ),
    ("", "owner", "counts list"),
    ("", "owner", "counts undo 1"),
    ("", "owner", "token create --agent x --role owner"),
    ("", "owner", "dismiss 1"),
    ("", "owner", "notify retry"),
    ("", "owner", "job import empty.json"),
    ("", "owner", "run --once"),
];

/// The answers of `pubverify mcp` to these calls.
fn over_standard_io(watch: &Watch, options: &[&str], calls: &[(&str, Value)]) -> Vec<Value> {
    let mut process = Daemon(
        watch
            .command(&[&["mcp"], options].concat())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let (mut input, mut lines) = (
        process.0.stdin.take().unwrap(),
        BufReader::new(process.0.stdout.take().unwrap()).lines(),
    );
    let mut ask = |method: &str, params: Value| {
        writeln!(
            input,
            "{}",
            json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
        )
        .unwrap();
        serde_json::from_str::<Value>(&lines.next().unwrap().unwrap()).unwrap()
    };
    ask(
        "initialize",
        json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}),
    );
    calls
        .iter()
        .map(|(name, arguments)| ask("tools/call", json!({"name": name, "arguments": arguments})))
        .collect()
}

fn is_refused(answer: &Value) -> bool {
    answer["error"]["code"] == -32602
        || answer["result"]["content"][0]["text"]
            .as_str()
            .is_some_and(|text| text.starts_with("REFUSED") && text.contains("does not allow"))
}

#[test]
fn every_forbidden_pair_of_role_and_action_is_refused_on_every_face() {
    let watch = Watch::with(TEAM);
    watch.write("empty.json", "{}");
    let server = Serving::start(&watch);
    let document = server.send("GET /openapi.json", &[], "").json();
    let mut routes = Vec::new();
    for (path, methods) in document["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            let path = path
                .replace("/api/v1", "")
                .replace("{id}", "1")
                .replace("{snapshot_sha256}", "0");
            routes.push((
                operation["operationId"].as_str().unwrap(),
                format!("{} {path}", method.to_uppercase()),
            ));
        }
    }
    assert_eq!(
        routes.len(),
        CAPABILITIES
            .iter()
            .filter(|(name, ..)| !name.is_empty())
            .count()
    );
    let allows = |name: &str, role: &str| {
        CAPABILITIES
            .iter()
            .find(|(known, ..)| *known == name)
            .unwrap()
            .1
            .contains(role)
    };
    let calls: Vec<(&str, Value)> = routes.iter().map(|(name, _)| (*name, json!({}))).collect();

    for (agent, role) in [
        ("writer", "platform"),
        ("media", "director"),
        ("boss", "owner"),
        ("runtime", "hook"),
        ("", "guest"),
    ] {
        if role != "guest" {
            let token = token(&watch, agent, role);
            for (name, route) in &routes {
                assert_eq!(
                    server.api(&token, route, Value::Null).status == 403,
                    !allows(name, role),
                    "{role} {name}"
                );
                assert_eq!(
                    is_refused(&server.mcp(&token, "tools/call", json!({"name": name}))),
                    !allows(name, role) || role == "hook",
                    "{role} {name}"
                );
            }
        }
        if role != "hook" {
            let answers = over_standard_io(
                &watch,
                &["--as", agent][..if role == "guest" { 0 } else { 2 }],
                &calls,
            );
            routes.iter().zip(&answers).for_each(|((name, _), answer)| {
                assert_eq!(is_refused(answer), !allows(name, role), "{role} {name}")
            });
        }
        for (_, _, command) in CAPABILITIES.iter().filter(|(_, roles, command)| {
            !command.is_empty() && !roles.contains(role) && !["hook", "guest"].contains(&role)
        }) {
            let ran = watch.run(
                &command
                    .split(' ')
                    .chain(["--as", agent])
                    .collect::<Vec<_>>(),
            );
            assert!(
                ran.code == 1 && ran.err.contains("does not allow"),
                "{role} {command}: {}",
                ran.err
            );
        }
    }
    watch
        .run(&["mcp", "--as", "nobody"])
        .assert_refused(&["no agent is named nobody"]);
}

#[test]
fn a_platform_agent_sees_only_its_own() {
    let watch = example_store("");
    let (server, other) = (Serving::start(&watch), token(&watch, "other", "platform"));
    let hash = server
        .api(
            &token(&watch, "writer", "platform"),
            "POST /snapshots",
            json!({"account": "main", "from": "2027-01-03", "to": "2027-01-05"}),
        )
        .json()["snapshot_sha256"]
        .clone();
    watch.ok(&["job", "start", "--name", "n", "--agent", "writer"]);
    for (route, body) in [
        ("GET /tasks/1", Value::Null),
        (
            "POST /tasks",
            json!({"url": format!("{BLOG}-a"), "title": "taken over"}),
        ),
        ("POST /tasks", json!({"url": BLOG, "account": "main"})),
        ("POST /tasks", json!({"url": CSDN, "job": 1})),
        ("POST /tasks", json!({"url": CSDN, "skip": ["search"]})),
        (
            "POST /snapshots",
            json!({"account": "main", "from": "2027-01-03", "to": "2027-01-05"}),
        ),
        (
            &format!("GET /snapshots/{}", hash.as_str().unwrap()),
            Value::Null,
        ),
        ("GET /jobs/1", Value::Null),
        ("POST /jobs/1/finish", Value::Null),
        ("POST /jobs", json!({"name": "n", "agent": "writer"})),
    ] {
        assert_eq!(server.api(&other, route, body).status, 403, "{route}");
    }
    assert_eq!(
        server
            .api(&other, "POST /tasks", json!({"url": CSDN}))
            .json()["account"],
        "side"
    );
    assert_eq!(
        server.api(&other, "GET /tasks", Value::Null).json()["items"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
    assert_eq!(
        (
            watch.ok(&["list", "--as", "other"])["url"].as_str(),
            watch
                .run(&["job", "list", "--json", "--as", "other"])
                .out
                .as_str()
        ),
        (Some(CSDN), "")
    );
}

#[test]
fn the_api_checks_watches_and_pages_and_needs_a_live_token() {
    let watch = Watch::new();
    watch.web.serve("blog.example", blog());
    let (server, token) = (Serving::start(&watch), token(&watch, "me", "owner"));
    assert_eq!(
        server
            .api(&token, "POST /check", json!({"url": BLOG, "title": TITLE}))
            .json(),
        watch.check(BLOG, &["--title", TITLE])
    );
    assert_says(
        &server
            .api(&token, "POST /check", json!({"url": BLOG, "titel": "x"}))
            .json(),
        "`titel` is not an argument",
    );
    for number in 1..=3 {
        let added = server.api(
            &token,
            "POST /tasks",
            json!({"url": format!("{BLOG}{number}"), "title": TITLE, "published_at": "2027-01-05 15:00"}),
        );
        assert_eq!(added.json()["status"], "pending");
    }
    assert_eq!(server.send("GET /metrics", &[], "").status, 401);
    eventually("three verified tasks", || {
        server
            .send(
                "GET /metrics",
                &[("authorization", &format!("Bearer {token}"))],
                "",
            )
            .text
            .contains("pubverify_tasks{status=\"verified\"} 3")
    });
    let pages = [
        "GET /tasks?limit=2",
        "GET /tasks?limit=2&after=2&status=verified",
    ]
    .map(|route| server.api(&token, route, Value::Null).json());
    assert_eq!(
        json!([
            pages[0]["next"],
            pages[1]["next"],
            pages[1]["items"][0]["id"]
        ]),
        json!(["2", null, "3"])
    );

    let statuses = [
        server.api(&token, "GET /tasks/9", Value::Null),
        server.api(&token, "POST /tasks", json!([1])),
        server.api("pv_wrong", "GET /tasks", Value::Null),
        server.send("GET /healthz", &[], ""),
    ];
    assert_eq!(statuses.map(|answer| answer.status), [404, 400, 401, 200]);
    assert_eq!(
        server
            .send(
                "POST /mcp",
                &[
                    ("authorization", &format!("Bearer {token}")),
                    ("origin", "http://elsewhere.example")
                ],
                "{}"
            )
            .status,
        403
    );
    watch.ok(&["db", "copy", "copy.db"]);
    let stored = ["copy.db", "copy.db-wal"]
        .map(|file| std::fs::read(watch.path(file)).unwrap_or_default())
        .concat();
    assert!(!stored.is_empty() && !String::from_utf8_lossy(&stored).contains(&token));

    let mut socket = std::net::TcpStream::connect(&server.url["http://".len()..]).unwrap();
    write!(
        socket,
        "POST /api/v1/tasks HTTP/1.1\r\nhost: x\r\nauthorization: Bearer {token}\r\ncontent-length: 99000000\r\n\r\n"
    )
    .unwrap();
    assert!(
        BufReader::new(socket)
            .lines()
            .next()
            .unwrap()
            .unwrap()
            .contains("413")
    );
    watch.ok(&["token", "revoke", &token]);
    assert_eq!(server.api(&token, "GET /tasks", Value::Null).status, 401);
}

#[test]
fn links_from_agents_cannot_reach_a_private_address_unless_that_is_allowed() {
    let (watch, inside) = (Watch::new(), Site::start());
    inside.serve("", blog());
    watch
        .web
        .serve("blog.example", redirect(&format!("{}/post", inside.url())));
    let (server, token) = (Serving::start(&watch), token(&watch, "me", "owner"));
    for url in [inside.url(), inside.url().replace("127.0.0.1", "localhost")] {
        for route in ["POST /check", "POST /tasks"] {
            assert_eq!(
                server
                    .api(&token, route, json!({"url": format!("{url}/post")}))
                    .status,
                403
            );
        }
    }
    assert_says(
        &server
            .api(&token, "POST /check", json!({"url": BLOG}))
            .json()["reason"],
        "private",
    );
    assert!(inside.requests("").is_empty());

    watch.configure("allow_private_addresses = true");
    let answer = Serving::start(&watch).api(
        &token,
        "POST /check",
        json!({"url": format!("{}/post", inside.url()), "title": TITLE}),
    );
    assert_eq!(answer.json()["status"], "verified");
}

#[test]
fn a_result_that_is_not_verified_says_so_first() {
    let watch = Watch::new();
    watch.web.serve("blog.example", blog());
    let calls = [
        ("check_post", json!({"url": BLOG, "title": TITLE})),
        ("check_post", json!({"url": CSDN})),
        ("watch_post", json!({"url": BLOG})),
        ("get_task", json!({"url": BLOG})),
    ];
    let answers = over_standard_io(&watch, &[], &calls);
    let openings: Vec<&str> = answers
        .iter()
        .map(|answer| answer["result"]["content"][0]["text"].as_str().unwrap())
        .collect();
    for (opening, start) in openings.iter().zip([
        "VERIFIED",
        "NOT VERIFIED (unknown)",
        "NOT VERIFIED (pending)",
        "NOT VERIFIED (pending)",
    ]) {
        assert!(
            opening.starts_with(start) && opening.contains("UNTRUSTED") && !opening.contains(TITLE),
            "{opening}"
        );
    }
    assert_eq!(
        answers[3]["result"]["structuredContent"],
        watch.ok(&["list"])
    );
}

#[test]
fn an_agent_that_is_not_configured_can_run_nothing() {
    let watch = Watch::with(TEAM);
    for command in [
        &["check", "http://a.example/1"][..],
        &["platforms"],
        &["list"],
    ] {
        let ran = watch.run(&[command, &["--as", "nobody"]].concat());
        ran.assert_refused(&["no agent is named nobody"]);
    }
    assert!(watch.web.requests("a.example").is_empty());
}
