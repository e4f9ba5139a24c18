//! The outbox under a channel that fails, a configuration that changes and a clock that is wrong.

use std::time::Duration;

use serde_json::{Value, json};

use super::{TOKEN, channel, undelivered, with_channel};
use crate::{
    pages::*,
    watching::Watch,
    world::{assert_says, html_with, status},
};

/// A post whose first look is far off, so that its acknowledgement is its only event.
fn add_quiet_post(watch: &Watch, number: usize) {
    watch.add(
        &format!("{BLOG}-{number}"),
        &["--published-at", "2028-01-01"],
    );
}

/// The ids of the tasks that the events posted to `path` were about.
fn tasks_told(watch: &Watch, path: &str) -> Vec<Value> {
    let bodies = watch
        .hook
        .requests(path)
        .into_iter()
        .map(|request| request.body_json::<Value>().unwrap());
    bodies.map(|body| body["task"]["id"].clone()).collect()
}

/// Forgets what the hook has heard, and has it accept everything from now on.
fn mend_hook(watch: &Watch) {
    watch.hook.clear();
    watch.hook.serve("", status(200).set_body_string("ok"));
}

/// What `doctor` finds wrong with the channels.
fn channel_faults(watch: &Watch) -> Vec<Value> {
    let mut lines = watch.run(&["doctor", "--json"]).lines();
    lines.retain(|line| line["check"] == "channels" && line["status"] != "ok");
    lines
}

fn lose_post(watch: &Watch) {
    watch.web.serve("example", html_with(410, "Gone"));
    watch.tick("1h");
    watch.tick("6m");
}

#[test]
fn a_failed_digest_goes_out_once_an_event_when_its_channel_becomes_a_webhook() {
    let watch = with_channel("slack", "");
    (1..=3).for_each(|number| add_quiet_post(&watch, number));
    watch.hook.serve("", status(500));
    watch.tick("0s");

    watch.configure(&channel(&watch, "team", "webhook", TOKEN));
    mend_hook(&watch);
    watch.tick("2m");
    assert_eq!(tasks_told(&watch, ""), ["1", "2", "3"]);
    assert!(undelivered(&watch).is_empty());
}

#[test]
fn after_a_brief_503_lost_still_comes_before_verified_again() {
    let watch = Watch::new();
    watch.web.serve("example", blog());
    let id = watch.add(BLOG, &[]);
    watch.tick("2m");
    watch.hook.serve("", status(503));
    lose_post(&watch);

    mend_hook(&watch);
    watch.web.serve("example", blog());
    watch.ok(&["look", &id]);
    watch.tick("10m");
    assert_eq!(watch.told(), ["post.lost", "post.verified"]);
}

#[test]
fn a_renamed_channel_keeps_its_events_and_hears_none_twice() {
    let watch = Watch::new();
    add_quiet_post(&watch, 1);
    watch.tick("0s");
    watch.hook.serve("", status(503));
    add_quiet_post(&watch, 2);
    watch.tick("0s");

    watch.configure(&channel(&watch, "ops", "webhook", "hook"));
    mend_hook(&watch);
    watch.pass("1m");
    let run = watch.run(&["run", "--once"]);
    assert!(run.err.contains("team is now named ops"), "{}", run.err);
    assert_eq!(tasks_told(&watch, ""), ["2"]);
    assert!(channel_faults(&watch).is_empty());
}

#[test]
fn a_replaced_channels_events_are_named_by_run_and_doctor_and_handed_over_by_retry() {
    let watch = Watch::new();
    watch.hook.serve("", status(410));
    add_quiet_post(&watch, 1);
    watch.tick("0s");

    watch.configure(&channel(&watch, "ops", "webhook", "new"));
    mend_hook(&watch);
    watch.pass("120h");
    let run = watch.run(&["run", "--once"]);
    for words in [
        "channel team is not in this configuration",
        "pubverify notify retry",
    ] {
        assert!(run.err.contains(words), "{}", run.err);
        assert_says(&channel_faults(&watch)[0], words);
    }
    assert_eq!(channel_faults(&watch)[0]["status"], "failed");

    assert_eq!(
        watch.ok(&["notify", "retry"]),
        json!({"queued": 1, "waiting": 0, "parked": 0})
    );
    assert_eq!(tasks_told(&watch, "/new"), ["1"]);
    assert!(channel_faults(&watch).is_empty());
}

#[test]
fn a_second_runner_with_other_channels_takes_nothing_from_the_first() {
    let watch = Watch::new();
    watch.write("other.toml", channel(&watch, "other", "webhook", "other"));
    let run_other = || watch.run(&["run", "--once", "--config", "other.toml"]);
    add_quiet_post(&watch, 1);
    run_other();
    watch.tick("0s");
    add_quiet_post(&watch, 2);
    assert!(
        run_other()
            .err
            .contains("give every runner the same configuration")
    );
    assert_eq!(watch.ok(&["notify", "list"])["task"]["id"], "2");

    watch.tick("240h");
    assert_eq!(tasks_told(&watch, "/hook"), ["1", "2"]);
    assert_eq!(tasks_told(&watch, "/other"), ["1", "2"]);
    assert_says(&channel_faults(&watch)[0], "channel other");
}

#[test]
fn look_leaves_a_hanging_webhook_to_the_runner() {
    let watch = Watch::new();
    watch
        .hook
        .serve("", status(204).set_delay(Duration::from_secs(90)));
    watch.web.serve("example", blog());
    let id = watch.add(BLOG, &[]);
    assert_eq!(watch.ok(&["look", &id])["status"], "verified");
    let delivery = &watch.task(&id)["notifications"][0]["deliveries"][0];
    assert_says(&delivery["error"], "left to the runner");
    assert_eq!(delivery["attempts"], 0);

    mend_hook(&watch);
    watch.tick("0s");
    assert_eq!(watch.told(), ["post.verified"]);
}

#[test]
fn a_chat_speaks_again_once_a_clock_that_ran_ahead_is_right() {
    let watch = with_channel("slack", "");
    mend_hook(&watch);
    add_quiet_post(&watch, 1);
    watch.tick("0s");
    add_quiet_post(&watch, 2);
    watch.tick("2400h");

    watch.pass("-2399h");
    mend_hook(&watch);
    add_quiet_post(&watch, 3);
    watch.tick("0s");
    assert_says(&watch.events()[0], "first-post-3");
}

#[test]
fn the_daily_summary_leads_with_lost_posts_and_counts_all_that_is_undelivered() {
    let watch = Watch::new();
    let channels =
        channel(&watch, "chat", "slack", "chat") + &channel(&watch, "down", "webhook", "down");
    watch.configure(&format!(
        "daily_summary = '20:00'\n{channels}events = ['error']"
    ));
    mend_hook(&watch);
    watch.hook.serve("/down", status(503));
    watch.web.serve("example", blog());
    watch.add(BLOG, &[]);
    watch.tick("2m");
    lose_post(&watch);
    add_quiet_post(&watch, 2);
    watch.tick("2m");
    watch.tick("3h");

    let chat: Value = watch
        .hook
        .requests("/chat")
        .last()
        .unwrap()
        .body_json()
        .unwrap();
    assert_says(
        &chat["text"],
        "📊 Daily summary for 2027-01-05: 1 lost, 1 pending; 1 undelivered",
    );
}
