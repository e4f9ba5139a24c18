//! The closing reading, and the chain that follows it. The clock starts at 16:00.

use std::time::Duration;

use serde_json::Value;

use crate::{
    pages::csdn,
    watching::Watch,
    world::{eventually, status},
};

const TEAM: &str = "
[[agent]]
name = 'writer'
role = 'platform'
[[account]]
name = 'main'
platform = 'csdn'
agent = 'writer'
[platform.csdn]
skip = ['search']
";

/// An account whose posts are past their first days, and so are looked at daily. The last looks were at 16:01.
fn settled(posts: usize, more: &str) -> Watch {
    let watch = Watch::with(TEAM);
    for id in (101..).take(posts) {
        watch
            .web
            .serve(&format!("details/{id}"), csdn(&id.to_string(), 100, ""));
        let url = format!("http://blog.csdn.net/writer/article/details/{id}");
        watch.add(&url, &["--account", "main"]);
    }
    watch.tick("1h");
    assert_eq!(watch.task("1")["status"], "verified");
    watch.tick("119h1m");
    watch.write(
        "config.toml",
        format!("{}\n{more}", watch.read("config.toml")),
    );
    watch
}

/// How many posts were asked for while the clock moved on by each span.
fn looks_after<const N: usize>(watch: &Watch, spans: [&str; N]) -> [usize; N] {
    spans.map(|span| {
        let before = looks(watch);
        watch.tick(span);
        looks(watch) - before
    })
}

fn looks(watch: &Watch) -> usize {
    watch.web.requests("details/").len()
}

fn jobs(watch: &Watch) -> Vec<Value> {
    watch.run(&["job", "list", "--json"]).lines()
}

#[test]
fn each_post_is_read_once_in_the_evening_and_that_is_its_daily_look() {
    let watch = settled(2, "");
    let spans = ["4h58m", "1m", "1h", "22h", "1h", "1h"];
    assert_eq!(looks_after(&watch, spans), [0, 2, 0, 0, 2, 0]);
}

#[test]
fn a_walled_post_is_tried_again_until_midnight() {
    let watch = settled(2, "");
    watch.web.serve("details/101", status(403));
    let spans = ["4h59m", "10m", "20m", "2h20m", "30m"];
    let is_tried = looks_after(&watch, spans).map(|looks| looks > 0);
    assert_eq!(is_tried, [true, false, true, true, false]);
    assert_eq!(watch.web.requests("details/102").len(), 3);
}

#[test]
fn a_laptop_that_sleeps_through_the_night_reads_and_hands_over_when_it_wakes() {
    let watch = settled(2, "[nightly]\nat = '22:00'");
    assert_eq!(looks_after(&watch, ["4h", "12h", "1h"]), [0, 2, 0]);
    let jobs = jobs(&watch);
    assert_eq!(jobs.len(), 1);
    assert_eq!(jobs[0]["request"]["to"], "2027-01-10");
    assert!(watch.told().contains(&"report.daily".into()));
}

#[test]
fn overlapping_runs_share_one_reading_and_make_one_job() {
    let watch = settled(12, "[nightly]\nat = '22:00'");
    let before = looks(&watch);
    watch.pass("6h");
    for mut runner in [(); 3].map(|()| watch.start(&["run", "--once"])) {
        assert!(runner.0.wait().unwrap().success());
    }
    assert_eq!(looks(&watch) - before, 12);
    assert_eq!(jobs(&watch).len(), 1);
}

#[cfg(unix)]
#[test]
fn a_reading_that_is_stopped_hands_nothing_over_and_the_next_run_finishes_it() {
    let watch = settled(1, "[nightly]\nat = '22:00'");
    let page = csdn("101", 150, "");
    watch.web.serve(
        "details/101",
        page.clone().set_delay(Duration::from_mins(10)),
    );
    let before = looks(&watch);
    watch.pass("6h");
    let runner = watch.start(&["run", "--once"]);
    eventually("the look", || looks(&watch) > before);
    runner.stop();
    assert!(jobs(&watch).is_empty());

    watch.web.serve("details/101", page);
    watch.tick("0s");
    assert_eq!(watch.task("1")["counts"]["reads"]["value"], 150);
    assert_eq!(jobs(&watch).len(), 1);
}
