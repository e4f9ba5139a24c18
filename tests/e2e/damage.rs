//! A damaged record, and an account that has been renamed.

use serde_json::{Value, json};

use crate::{
    pages::{BLOG, TITLE, blog},
    watching::Watch,
    world::{World, assert_says},
};

/// Runs SQL behind pubverify's back, on either database.
pub fn execute(world: &World, sql: &str) {
    if !world.db.starts_with("postgres") {
        return rusqlite::Connection::open(&world.db)
            .unwrap()
            .execute_batch(sql)
            .unwrap();
    }
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .unwrap();
    runtime.block_on(async {
        let (client, connection) = tokio_postgres::connect(&world.db, tokio_postgres::NoTls)
            .await
            .unwrap();
        tokio::spawn(connection);
        client.batch_execute(sql).await.unwrap();
    });
}

fn post(number: usize) -> String {
    format!("{BLOG}-{number}")
}

/// Three pending tasks, of which the second has this for its record.
fn with_a_damaged_task(doc: &str) -> Watch {
    let watch = Watch::new();
    watch.web.serve("blog.example", blog());
    for number in 1..=3 {
        watch.add(&post(number), &["--title", TITLE, "--label", "client=acme"]);
    }
    execute(
        &watch,
        &format!("UPDATE tasks SET doc = {doc} WHERE id = 2"),
    );
    watch
}

const CUT_SHORT: &str = "substr(doc, 1, 30)";
const ONE_BAD_FIELD: &str = r#"replace(doc, '"days_confirmed":0', '"days_confirmed":"x"')"#;

fn ids(tasks: &[Value]) -> Vec<&str> {
    tasks
        .iter()
        .map(|task| task["id"].as_str().unwrap())
        .collect()
}

#[test]
fn a_damaged_task_is_named_once_and_the_others_are_looked_at() {
    for doc in [CUT_SHORT, ONE_BAD_FIELD, "'{}'"] {
        let watch = with_a_damaged_task(doc);
        watch.ticks(3, "2h");
        let mut told = watch.told();
        told.sort();
        assert_eq!(
            told,
            ["post.verified", "post.verified", "store.damaged"],
            "{doc}"
        );
        let events = watch.events();
        let damage = events
            .iter()
            .find(|event| event["type"] == "store.damaged")
            .unwrap();
        assert_says(&damage["text"], "first-post-2: task 2 is damaged");
    }
}

#[test]
fn lists_and_exports_leave_a_damaged_task_out_and_say_so() {
    let watch = with_a_damaged_task(CUT_SHORT);
    let listed = watch.run(&["list", "--json"]);
    assert_eq!(listed.code, 0);
    assert_eq!(ids(&listed.lines()), ["1", "3"]);
    assert!(listed.err.contains("task 2 is damaged"), "{}", listed.err);
    assert!(
        watch
            .run(&["export", "all.csv"])
            .err
            .contains("task 2 is damaged")
    );
    assert!(watch.run(&["show", "2"]).err.contains("pubverify cancel 2"));
}

#[test]
fn a_cancel_goes_on_and_ends_the_damaged_task_too() {
    let watch = with_a_damaged_task(CUT_SHORT);
    let cancelled = watch.run(&["cancel", "--json", "--label", "client=acme"]);
    assert_eq!(ids(&cancelled.lines()), ["1", "3", "2"]);
    assert_eq!(watch.task("2")["status"], "cancelled");
    assert_says(&watch.task("2")["url"], "first-post-2");
    assert_eq!(watch.task("2")["labels"], json!({"client": "acme"}));
}

#[test]
fn adding_the_post_again_rebuilds_its_task_with_all_that_can_be_read() {
    for doc in [ONE_BAD_FIELD, "substr(doc, 1, length(doc) - 50)"] {
        let watch = with_a_damaged_task(doc);
        watch.tick("1m");
        let rebuilt = watch.ok(&["add", &post(2)]);
        assert_eq!(rebuilt["id"], "2");
        assert_eq!(rebuilt["title"], TITLE);
        watch.tick("1m");
        let verified = watch.run(&["list", "--json", "--status", "verified"]);
        assert_eq!(ids(&verified.lines()), ["1", "2", "3"]);
    }
}

#[test]
fn a_restored_record_is_taken_up_again_by_itself() {
    let watch = with_a_damaged_task("'x' || doc");
    watch.tick("1m");
    execute(&watch, "UPDATE tasks SET doc = substr(doc, 2) WHERE id = 2");
    watch.tick("1h");
    assert_eq!(watch.task("2")["status"], "verified");
}

#[test]
fn no_kind_of_damaged_record_stops_the_work_and_doctor_names_each() {
    let watch = Watch::with("[[account]]\nname = 'main'\nplatform = 'web'");
    watch.web.serve("blog.example", blog());
    watch.add(BLOG, &["--title", TITLE, "--account", "main"]);
    for name in ["damaged", "sound"] {
        watch.ok(&["job", "start", "--name", name, "--agent", "writer"]);
        watch.ok(&["token", "create", "--agent", name, "--role", "owner"]);
    }
    watch.import_for_main("followers\n10\n");
    watch.tick("1m");
    let snapshot = [
        "kpi",
        "snapshot",
        "--account",
        "main",
        "--from",
        "2027-01-05",
        "--to",
        "2027-01-05",
    ];
    watch.ok(&snapshot);
    let tables = ["looks", "events", "readings", "jobs", "audit", "tokens"];
    for table in tables {
        execute(
            &watch,
            &format!("UPDATE {table} SET doc = '{{\"at\": 1' WHERE id = 1"),
        );
    }
    execute(
        &watch,
        "UPDATE changes SET status = 'verifeid' WHERE id = 1",
    );
    execute(
        &watch,
        "UPDATE snapshots SET packed = substr(packed, 1, 20) WHERE id = 1",
    );
    execute(&watch, "UPDATE evidence SET har = substr(har, 1, 20)");
    execute(
        &watch,
        "INSERT INTO hosts (name, doc) VALUES ('blog.example', 'x') ON CONFLICT (name) DO NOTHING",
    );
    execute(
        &watch,
        "INSERT INTO reviews (agent, status, sha256, doc) VALUES ('a', 'pending', 'h', 'x')",
    );

    watch.ticks(3, "48h");
    assert_eq!(watch.task("1")["days_confirmed"], 4);
    assert_eq!(
        watch.told()[1..],
        ["store.damaged", "job.started", "job.overdue"]
    );
    for command in [
        "job list",
        "review list",
        "token list",
        "audit",
        "notify list",
        "export all.csv",
    ] {
        let ran = watch.run(&command.split(' ').collect::<Vec<_>>());
        assert_eq!(ran.code, 0, "{command}: {}", ran.err);
    }
    watch.ok(&snapshot);

    let doctor = watch.run(&["doctor"]).out;
    let rows = [
        "looks",
        "changes",
        "evidence",
        "events",
        "readings",
        "snapshots",
        "audit",
    ];
    let rows = rows.map(|table| format!("row 1 of the table {table}"));
    for name in rows
        .iter()
        .map(String::as_str)
        .chain(["job 1", "review 1", "token 1"])
    {
        assert!(
            doctor.contains(&format!("{name} is damaged")),
            "{name}: {doctor}"
        );
    }
}

/// A verified post of the account `main`, whose 30 days are over, and the account then renamed to `new`.
fn with_a_renamed_account() -> Watch {
    let watch = Watch::with("[[account]]\nname = 'main'\nplatform = 'web'");
    watch.web.serve("blog.example", blog());
    watch.add(BLOG, &["--title", TITLE, "--account", "main"]);
    watch.add(&post(2), &["--title", TITLE, "--account", "only a name"]);
    watch.import_for_main("followers\n10\n");
    watch.tick("1m");
    watch.tick("800h");
    watch.write(
        "config.toml",
        watch.read("config.toml").replace("'main'", "'new'"),
    );
    watch
}

#[test]
fn a_renamed_account_s_posts_lose_no_day_and_run_and_doctor_give_the_cure() {
    let watch = with_a_renamed_account();
    watch.ticks(3, "24h");
    assert_eq!(watch.task("1")["days_confirmed"], 5);
    assert_eq!(watch.task("2")["days_confirmed"], 2);

    let run = watch.run(&["run", "--once"]).err;
    assert!(run.contains("pubverify rename-account main NEW"), "{run}");
    assert!(!run.contains("only a name"), "{run}");
    assert!(
        watch
            .run(&["doctor"])
            .out
            .contains("pubverify rename-account main NEW")
    );
}

#[test]
fn a_post_whose_watch_has_ended_is_read_again_once_its_account_is_configured() {
    let watch = with_a_renamed_account();
    watch.write(
        "config.toml",
        watch.read("config.toml").replace("'new'", "'only a name'"),
    );
    watch.tick("24h");
    assert_eq!(watch.task("2")["days_confirmed"], 3);
}

#[test]
fn renaming_moves_the_posts_and_counts_and_ends_the_warning() {
    let watch = with_a_renamed_account();
    watch
        .run(&["rename-account", "main", "nwe"])
        .assert_refused(&["no account is named nwe"]);
    watch
        .run(&["rename-account", "mian", "new"])
        .assert_refused(&["mian"]);
    assert_eq!(watch.run(&["rename-account", "main", "new"]).code, 0);

    let day = ["--from", "2027-01-05", "--to", "2027-01-05"];
    let snapshot = watch.ok(&[&["kpi", "snapshot", "--account", "new"], &day[..]].concat());
    assert_eq!(snapshot["followers"]["current"], 10);
    assert_eq!(snapshot["inputs"]["accounts"][0]["posts"][0]["id"], "1");
    assert_says(&watch.task("1")["history"], "filed under the account new");
    assert_eq!(watch.run(&["run", "--once"]).err, "");
}
