//! `pubverify platforms`.

use serde_json::{Value, json};

use super::{exit::Exit, output::Output, print};
use crate::{
    config::Config,
    domain::{
        message::{Message, message},
        phrase::span,
        platform::Platform,
        verdict::ConditionName,
    },
};

pub(super) fn run(config: &Config, output: Output) -> Exit {
    let platforms = config.platforms.iter();
    if output.json {
        platforms.for_each(|platform| output.json_line(&as_json(platform)));
        return Exit::Success;
    }
    let header = [
        message!("check-heading-platform"),
        message!("check-heading-also-needs"),
        message!("check-heading-first-look"),
        message!("check-heading-then-every"),
        message!("check-heading-deadline"),
        message!("check-heading-links"),
    ]
    .map(|heading| output.say(&heading));
    let rows =
        platforms.map(|platform| row(platform).iter().map(|cell| output.say(cell)).collect());
    output.text(&print::table(&header.each_ref().map(String::as_str), rows));
    output.text("");
    output.tell(&message!("check-every-post-needs"));
    Exit::Success
}

fn listing(platform: &Platform) -> Option<ConditionName> {
    let listing = platform
        .probe
        .listing()
        .filter(|listing| !platform.skip.contains(listing));
    listing.map(ConditionName::of_listing)
}

fn as_json(platform: &Platform) -> Value {
    let mut conditions = vec![ConditionName::Reachable, ConditionName::Moderation];
    conditions.extend(listing(platform));
    json!({
        "name": platform.name,
        "title": platform.label(),
        "hosts": platform.probe.hosts,
        "conditions": conditions,
        "first_look_seconds": platform.first_look.as_secs(),
        "poll_every_seconds": platform.poll_every.as_secs(),
        "grace_seconds": platform.grace.as_secs(),
        "deadline_seconds": platform.deadline.as_secs(),
        "requests_per_second": platform.requests_per_second,
        "browser": platform.browser.unwrap_or(platform.probe.browser_helps),
    })
}

fn row(platform: &Platform) -> [Message; 6] {
    let also_needs = listing(platform).map_or("-".into(), |listing| {
        message!(
            "check-listing-with-grace",
            listing = listing.label(),
            grace = span(platform.grace)
        )
    });
    let links = match platform.probe.example.message() {
        example if example.is_empty() => message!("check-any-other-site"),
        example => example.clone(),
    };
    [
        message!(
            "check-platform-name",
            name = platform.name,
            title = platform.label()
        ),
        also_needs,
        span(platform.first_look),
        span(platform.poll_every),
        span(platform.deadline),
        links,
    ]
}
