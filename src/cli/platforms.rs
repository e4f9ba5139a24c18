//! `pubverify platforms`.

use crate::domain::platform::Platform;
use serde_json::json;

use super::{exit::Exit, output::Output, print};
use crate::{config::Config, domain::words::span};

fn conditions(platform: &Platform) -> Vec<String> {
    let listing = platform
        .probe
        .listing()
        .filter(|listing| !platform.skip.contains(listing));
    ["reachable".to_owned(), "moderation".to_owned()]
        .into_iter()
        .chain(listing.map(|listing| listing.to_string()))
        .collect()
}

pub(super) fn run(config: &Config, output: Output) -> Exit {
    if output.json {
        for platform in config.platforms.iter() {
            output.json_line(&json!({
                "name": platform.name,
                "title": platform.title,
                "hosts": platform.probe.hosts,
                "conditions": conditions(platform),
                "first_look_seconds": platform.first_look.as_secs(),
                "poll_every_seconds": platform.poll_every.as_secs(),
                "grace_seconds": platform.grace.as_secs(),
                "deadline_seconds": platform.deadline.as_secs(),
                "requests_per_second": platform.requests_per_second,
                "browser": platform.browser,
            }));
        }
        return Exit::Success;
    }
    let rows = config.platforms.iter().map(|platform| {
        let listing = conditions(platform).get(2).map_or("-".into(), |listing| {
            format!("{listing} ({} of grace)", span(platform.grace))
        });
        let example = Some(platform.probe.example.clone()).filter(|example| !example.is_empty());
        vec![
            platform.name.clone(),
            listing,
            span(platform.first_look),
            span(platform.poll_every),
            span(platform.deadline),
            example.unwrap_or("any other site".into()),
        ]
    });
    output.text(&print::table(
        &[
            "PLATFORM",
            "ALSO NEEDS",
            "FIRST LOOK",
            "THEN EVERY",
            "DEADLINE",
            "LINKS",
        ],
        rows,
    ));
    output.text("\nEvery post must be reachable and past moderation, and match the title and text if you give them.");
    Exit::Success
}
