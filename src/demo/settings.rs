//! The demo's own configuration and platform files.

use std::path::Path;

use jiff::{ToSpan, civil::Date, tz::TimeZone};

use crate::{
    config::Config,
    domain::{
        error::{Error, Result},
        message::{Language, message},
    },
};

pub(super) const ACCOUNT: &str = "demo";
pub(super) const WRITER: &str = "writer";
pub(super) const DIRECTOR: &str = "director";

/// The system's, if it has a name that a snapshot can state.
pub(super) fn zone() -> TimeZone {
    Some(TimeZone::system())
        .filter(|zone| zone.iana_name().is_some())
        .unwrap_or(TimeZone::UTC)
}

/// Writes a platform file for each of the site's `hosts` to `folder`, and configures a team on them.
pub(super) fn config(
    folder: &Path,
    hosts: &[String],
    language: Language,
    today: Date,
) -> Result<Config> {
    let platforms = [
        ("demo-blog", message!("demo-blog")),
        ("demo-forum", message!("demo-forum")),
        ("demo-news", message!("demo-news")),
    ];
    for ((name, title), host) in platforms.iter().zip(hosts) {
        let own_keys = format!(
            "title = '{}'\n[probe]\nhosts = ['{host}']\n",
            language.render(title)
        );
        let text = include_str!("platform.toml").replacen("[probe]\n", &own_keys, 1);
        let path = folder.join(format!("{name}.toml"));
        std::fs::write(&path, text).map_err(|error| Error::writing(&path, error))?;
    }
    let text = format!(
        r#"
        timezone = "{zone}"
        language = "{language}"
        channel = [{{ name = "demo-chat", kind = "webhook", url = "http://{host}/channel" }}]
        agent = [{{ name = "{WRITER}", role = "platform" }}, {{ name = "{DIRECTOR}", role = "director" }}]

        [[account]]
        name = "{ACCOUNT}"
        platform = "demo-blog"
        agent = "{WRITER}"
        profile = "http://{host}/profile"
        follow = true
        follower_target = 1600
        target_date = {target_date}
        "#,
        zone = zone().iana_name().unwrap_or("UTC"),
        language = language.tag(),
        host = hosts[0],
        target_date = today.saturating_add(10.days()),
    );
    Config::parse(&text, "demo".as_ref(), Some(folder))
}
