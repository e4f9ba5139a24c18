//! Articles and their copies, as a snapshot and a report rank them. The clock starts at 16:00 on 5 January.

use serde_json::json;

use super::{Page, TEAM, assert_holds, ok, pick, run, snapshot};
use crate::{pages::JUEJIN, watching::Watch, world::status};

#[test]
fn an_articles_first_two_days_stand_against_the_accounts_usual() {
    let watch = Watch::with(TEAM);
    let page = |id: u32, reads| Page {
        id,
        reads,
        title: ["甲的做法", "乙的教训", "丙的指南"][id as usize - 1],
        published: "2027-01-05 15:58:00",
        ..Page::OLD
    };
    for id in 1..=3 {
        page(id, 0).hand_in(&watch);
    }
    watch.tick("5m");
    watch.pass("48h");
    for (id, reads) in [(1, 100), (2, 300), (3, 150)] {
        page(id, reads).serve(&watch);
        ok(&watch, &format!("look {id}"));
    }
    let best = &snapshot(&watch, 5, 7)["articles"][0];
    let fields = "title first_48h_reads usual_48h_reads first_48h_ratio";
    assert_eq!(pick(best, fields), json!(["乙的教训", 300, 150, 2]));
}

#[test]
fn the_issues_of_a_column_are_told_apart_by_their_days() {
    let watch = Watch::with(TEAM);
    for (id, title, published) in [
        (101, "一周工具速览", "2026-12-30 00:30:00"),
        (102, "一周工具速览", "2027-01-05 09:30:00"),
        (103, "别的文章", "2027-01-04 09:30:00"),
    ] {
        Page {
            id,
            title,
            published,
            ..Page::OLD
        }
        .hand_in(&watch);
    }
    watch.tick("5m");
    let report = run(&watch, "report").out;
    assert_holds(
        &report,
        &["12-30 一周工具速览", "01-05 一周工具速览", "别的文章"],
    );
    assert!(!report.contains("01-04 别的文章"), "{report}");
}

#[test]
fn a_copy_keeps_its_own_platform_on_any_account() {
    let watch = Watch::with(TEAM);
    watch.play(&["juejin"]);
    watch.add(JUEJIN, &["--account", "main"]);
    watch.tick("5m");
    let snapshot = ok(&watch, "report");
    assert_eq!(snapshot["articles"][0]["copies"][0]["platform"], "juejin");
}

#[test]
fn a_copy_that_was_sent_again_stands_once_in_the_ranking() {
    let watch = Watch::with(&TEAM.replace("[platform.csdn]", "[platform.csdn]\ndeadline = '10m'"));
    let published = "2027-01-05 15:58:00";
    let [first, again] = [101, 102].map(|id| Page {
        id,
        published,
        ..Page::OLD
    });
    watch.web.serve("details/101", status(404));
    watch.add(&first.url(), &["--account", "main", "--title", first.title]);
    watch.ticks(4, "10m");
    again.hand_in(&watch);
    watch.tick("5m");
    let copies = &snapshot(&watch, 5, 5)["articles"][0]["copies"];
    assert_eq!(
        [&copies[0]["status"], &copies[1]["status"]],
        ["failed", "verified"]
    );
    let report = run(&watch, "report").out;
    assert!(
        report.contains("CSDN 100") && !report.contains("CSDN failed"),
        "{report}"
    );
}
