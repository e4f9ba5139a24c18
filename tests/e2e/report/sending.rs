//! Who gets a report, and when.

use serde_json::{Value, json};

use super::{Page, TEAM, assert_holds, ok, run};
use crate::{
    watching::Watch,
    world::{World, status},
};

const NO_AGENT: &str = "[[account]]\nname = 'own'\nplatform = 'web'\n";

/// The type and the days of each report that the channel got.
fn reports(watch: &Watch) -> Vec<String> {
    let heading = |event: Value| {
        let name = event["type"].as_str()?.strip_prefix("report.")?;
        Some(format!(
            "{name}: {}",
            event["text"].as_str()?.split(':').next()?
        ))
    };
    watch.events().into_iter().filter_map(heading).collect()
}

fn nightly(keys: &str) -> Watch {
    Watch::with(&format!("{NO_AGENT}[nightly]\n{keys}"))
}

#[test]
fn the_nightly_reports_go_out_once_each_and_an_account_needs_no_agent_for_them() {
    let watch = nightly("at = '22:00'\ndaily_report = true\nweekly_report = '周三'");
    for span in ["1h", "5h", "1m", "24h", "1m"] {
        watch.tick(span);
    }
    let expected = [
        "daily: Day 01-05",
        "weekly: Week 12-31 to 01-06",
        "daily: Day 01-06",
    ];
    assert_eq!(reports(&watch), expected);
    assert_eq!(watch.told().len(), expected.len());
}

#[test]
fn the_week_s_number_is_told_again_once_when_the_export_that_it_lacked_has_come() {
    let watch = Watch::with(
        "[[account]]\nname = 'gzh'\nplatform = 'wechat'\n[nightly]\nat = '22:00'\nweekly_report = 'tuesday'",
    );
    watch.tick("6h1m");
    for reads in [100, 200] {
        watch.pass("12h");
        let days = [
            "2026-12-30",
            "2026-12-31",
            "2027-01-01",
            "2027-01-02",
            "2027-01-03",
            "2027-01-04",
            "2027-01-05",
        ];
        let rows = days.map(|day| format!("{day},{reads}\n")).concat();
        watch.write("export.csv", format!("日期,阅读次数\n{rows}"));
        ok(
            &watch,
            "counts import export.csv --account gzh --source 后台 --force",
        );
        watch.tick("12h");
    }
    let mut events = watch.events();
    events.retain(|event| event["type"] == "report.daily");
    let first_lines = events
        .iter()
        .map(|event| event["text"].as_str().unwrap().lines().next().unwrap());
    let first_lines = Vec::from_iter(first_lines);
    assert_holds(
        first_lines[1],
        &["Week 12-30 to 01-05", "700", "imported since"],
    );
    assert!(
        first_lines[0].starts_with("Day 01-05") && first_lines[2].starts_with("Day 01-07"),
        "{first_lines:?}"
    );
}

#[test]
fn a_morning_report_ends_with_yesterday_and_a_missed_one_is_made_up_for() {
    let watch = nightly("at = '08:00'\ndaily_report = false\nweekly_report = 'thursday'");
    for span in ["1m", "96h", "24h"] {
        watch.tick(span);
    }
    assert_eq!(reports(&watch), ["weekly: Week 12-31 to 01-06"]);
}

#[test]
fn what_goes_wrong_after_the_evenings_report_is_in_the_next_one_alone() {
    for (keys, pause) in [
        ("daily_report = true", "23h"),
        ("daily_report = false\nweekly_report = 'tuesday'", "167h"),
    ] {
        let watch = nightly(&format!("at = '22:00'\n{keys}"));
        let fail = |page: Page| {
            watch
                .web
                .serve(&format!("details/{}", page.id), status(410));
            watch.add(&page.url(), &["--title", page.title]);
            watch.ticks(2, "30m");
        };
        fail(Page {
            title: "下午的",
            ..Page::OLD
        });
        watch.tick("5h1m");
        fail(Page {
            id: 102,
            title: "深夜的",
            ..Page::OLD
        });
        watch.tick(pause);
        watch.tick("168h");

        let mut events = watch.events();
        events.retain(|event| event["type"].as_str().unwrap().starts_with("report."));
        let texts = Vec::from_iter(events.iter().map(|event| event["text"].as_str().unwrap()));
        assert_holds(texts[0], &["下午的"]);
        assert_holds(
            texts[1],
            &[
                "1 thing went wrong since the last report",
                "深夜的",
                "· 01-05",
            ],
        );
        assert!(!texts[1].contains("下午的"), "{}", texts[1]);
        assert!(!texts[2].contains("深夜的"), "{}", texts[2]);
    }
}

#[test]
fn the_nightly_chain_hands_an_agent_a_snapshot_of_its_own_account() {
    let watch = Watch::with(&format!(
        "{TEAM}{NO_AGENT}[nightly]\nat = '22:00'\ndaily_report = true"
    ));
    Page::OLD.hand_in(&watch);
    watch.tick("6h");
    let job = ok(&watch, "job list --as writer");
    let hash = job["request"]["snapshot_sha256"].as_str().unwrap();
    let snapshot = ok(&watch, &format!("kpi show {hash} --as writer"));
    assert_eq!(snapshot["schema_version"], 3);
    assert_eq!(snapshot["account"], "main");
    assert_eq!(snapshot["agents"]["writer"]["verified"], 1);
}

#[test]
fn a_nightly_job_that_ran_late_is_named_in_the_readers_language() {
    let watch = Watch::with(&format!("language = 'zh'\n{TEAM}[nightly]\nat = '22:00'"));
    watch.tick("6h");
    watch.tick("25h");
    let shown = run(&watch, "report").out;
    assert_holds(
        &shown,
        &["工单逾期", "复盘 main（2026-12-30 至 2027-01-05）"],
    );
}

#[test]
fn overdue_jobs_take_one_line_an_agent_after_what_failed() {
    let watch = Watch::with(&format!("{TEAM}[nightly]\nat = '22:00'"));
    watch.web.serve("details/101", status(410));
    watch.add(
        &Page::OLD.url(),
        &["--account", "main", "--title", "被删的"],
    );
    watch.ticks(2, "5m");
    watch.tick("6h");
    watch.ticks(5, "24h1m");
    assert_eq!(run(&watch, "report --send").code, 0);
    let sent = watch.events().pop().unwrap();
    let whole = run(&watch, "report").out;
    for text in [sent["text"].as_str().unwrap(), &whole] {
        assert_holds(text, &["1 thing went wrong, and 5 jobs ran late", "被删的"]);
        assert_eq!(text.matches("job overdue").count(), 1, "{text}");
        assert!(text.find("被删的") < text.find("job overdue"), "{text}");
    }
}

#[test]
fn several_agents_overdue_jobs_take_one_line_of_a_chat() {
    let second = "[[account]]\nname = 'second'\nplatform = 'csdn'\nagent = 'rival'\n";
    let watch = Watch::with(&format!("{TEAM}{second}[nightly]\nat = '22:00'"));
    watch.tick("6h");
    watch.ticks(2, "24h1m");
    assert_eq!(run(&watch, "report --send").code, 0);
    let sent = watch.events().pop().unwrap();
    let lines = sent["text"].as_str().unwrap().lines();
    let overdue = Vec::from_iter(lines.filter(|line| line.contains("job overdue")));
    assert_eq!(overdue.len(), 1, "{sent}");
    assert_holds(overdue[0], &["4 jobs", "writer", "rival"]);
}

#[test]
fn a_platform_agent_reads_only_its_own_accounts_and_sends_nothing() {
    let watch = Watch::with(&format!("{TEAM}{NO_AGENT}"));
    assert_eq!(ok(&watch, "report --as writer")["account"], "main");
    assert_eq!(ok(&watch, "report --as media")["account"], "main, own");
    assert_eq!(run(&watch, "report --as writer --account own").code, 1);
    run(&watch, "report --as rival").assert_refused(&["answers for no account"]);

    let shown = run(&watch, "report").out;
    let hash = shown.split('`').nth(1).unwrap();
    assert_eq!(run(&watch, &format!("kpi show {hash} --as writer")).code, 1);
    assert_eq!(run(&watch, "report --as writer --send").code, 1);
    assert_eq!(json!(reports(&watch)), json!([]));
}

#[test]
fn a_report_that_cannot_be_made_or_sent_says_why() {
    let world = World::new();
    world
        .run(&["report"])
        .assert_refused(&["add an [[account]]"]);
    world.configure(NO_AGENT);
    world
        .run(&["report", "--output", "week.pdf"])
        .assert_refused(&["week.pdf", ".md, .html or .xlsx"]);
    world
        .run(&["report", "--to", "2027-02-01"])
        .assert_refused(&["not here yet"]);
    world
        .run(&["report", "--account", "typo"])
        .assert_refused(&["typo"]);
    let unsent = world.run(&["report", "--send"]);
    assert_eq!(unsent.code, 2);
    assert_holds(&unsent.err, &["channel"]);
}
