//! What went wrong, and how each thing ended.

use serde_json::{Value, json};

use super::{Page, TEAM, assert_holds, ok, pick, run, snapshot};
use crate::{watching::Watch, world::status};

fn problems(snapshot: &Value) -> Value {
    let all = snapshot["inputs"]["problems"].as_array().unwrap();
    all.iter().map(|each| pick(each, "kind ending")).collect()
}

#[test]
fn a_loss_is_listed_however_it_ended() {
    let again = Page {
        id: 102,
        ..Page::OLD
    };
    let endings = [
        ("show 1".to_owned(), Value::Null, "still not visible"),
        ("look 1".into(), json!("came_back"), "came back"),
        ("cancel 1".into(), json!("cancelled"), "watch cancelled"),
        (
            format!("add {} --account main", again.url()),
            json!("sent_again"),
            "sent again",
        ),
    ];
    for (command, ending, words) in endings {
        let watch = Watch::with(TEAM);
        let published = "2027-01-05 15:58:00";
        Page {
            published,
            ..Page::OLD
        }
        .hand_in(&watch);
        watch.tick("5m");
        watch.web.serve("details/101", status(410));
        watch.tick("2h");
        watch.ticks(3, "30m");
        assert_eq!(watch.task("1")["status"], "lost");

        Page { published, ..again }.serve(&watch);
        if ending == "came_back" {
            Page {
                published,
                ..Page::OLD
            }
            .serve(&watch);
        }
        run(&watch, &command);
        watch.tick("5m");
        let snapshot = snapshot(&watch, 5, 5);
        assert_eq!(problems(&snapshot), json!([["post_lost", ending]]));
        assert_eq!(snapshot["agents"]["writer"]["failed"], 0);
        assert_eq!(snapshot["articles"][0]["copies"][0]["reads"], 100);
        assert_holds(&run(&watch, "report").out, &["1 thing went wrong", words]);
    }
}

#[test]
fn a_strangers_post_is_left_out_and_counts_against_its_agent() {
    let watch = Watch::with(TEAM);
    Page::OLD.hand_in(&watch);
    let viral = Page {
        id: 900,
        author: "别人",
        reads: 900_000,
        followers: 50_000,
        published: "2027-01-05 15:58:00",
        ..Page::OLD
    };
    viral.hand_in(&watch);
    watch.tick("5m");
    let snapshot = snapshot(&watch, 5, 5);
    assert_eq!(snapshot["period"]["reads"], Value::Null);
    assert_eq!(snapshot["content"]["total_reads"], 100);
    assert_eq!(snapshot["followers"]["current"], 1000);
    assert_eq!(
        snapshot["content"]["left_out"][0]["reason"],
        "another_author"
    );
    assert_eq!(snapshot["agents"]["writer"]["failed"], 1);
    assert_eq!(problems(&snapshot), json!([["another_author", null]]));
}

#[test]
fn a_false_claim_counts_once_in_the_window_that_found_it() {
    let watch = Watch::with(TEAM);
    watch.pass("7h55m");
    watch.web.serve("details/101", status(410));
    watch.add(&Page::OLD.url(), &["--as", "writer", "--account", "main"]);
    watch.ticks(3, "10m");
    watch.pass("48h");
    let failed =
        [5, 6, 7].map(|day| snapshot(&watch, day, day)["agents"]["writer"]["failed"].take());
    assert_eq!(failed, [0, 1, 0]);
    assert_eq!(ok(&watch, "report")["agents"]["writer"]["claimed"], 1);
}
