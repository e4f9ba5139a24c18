//! `pubverify init openclaw`: the files of `integrations/openclaw`, with the user's own set-up filled in.

use std::path::Path;

use jiff::{ToSpan, civil::Time};
use regex::{Captures, Regex};
use serde_json::json;

use super::{
    Setup,
    file::{NewFile, Readers, hash},
    record::InstallRecord,
};
use crate::{
    config::{self, Config, channel::Provider},
    domain::{
        error::{Error, Result},
        message::{Message, message},
    },
    service::health::openclaw::{
        HOOK_SETTINGS, LAUNCHER, OpenClawSettings, SETTINGS, TeamSettings,
    },
};

macro_rules! templates {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../../integrations/openclaw/", $name)))),*] };
}

const TEMPLATES: &[(&str, &str)] = templates!(
    "README.md",
    "AGENTS.block.md",
    "cron.sh",
    "install.js",
    "package.json",
    "pubverify.sh",
    "watchdog.sh",
    "skills/pubverify/SKILL.md",
    "hooks/pubverify-sent/HOOK.md",
    "hooks/pubverify-sent/handler.js",
    "hooks/pubverify-sent/package.json"
);
const REVIEW_AFTER_MINUTES: i64 = 5;
const DECIDE_AFTER_MINUTES: i64 = 35;

/// The files for `folder`, and what to tell the user. Without `force`, it fails if the user has edited one.
pub(super) fn prepare(
    folder: &Path,
    owner: Option<String>,
    force: bool,
    setup: &Setup,
) -> Result<(Vec<NewFile>, Message)> {
    let file = config::location::path(setup.config.as_deref()).filter(|file| file.exists());
    let config = match file {
        Some(_) => setup.config()?,
        None => Config::parse("", Path::new(""), None)?,
    };
    let earlier = InstallRecord::read(folder);
    let given = [owner, std::env::var("PUBVERIFY_OWNER").ok(), earlier.owner];
    let owner = given
        .into_iter()
        .flatten()
        .find(|owner| !addresses(owner).is_empty());
    let database = setup.database()?.absolute()?;
    let binary = std::env::current_exe()
        .map_err(|error| Error::new(message!("openclaw-no-binary", cause = error.to_string())))?;
    let settings = OpenClawSettings {
        folder: absolute(folder)?,
        binary: absolute(&binary)?,
        configuration: file.as_deref().map(absolute).transpose()?,
        database: database.to_string(),
        owners: owner
            .as_deref()
            .map_or_else(|| telegram_chat(&config), addresses),
        team: TeamSettings::of(&config),
    };

    let mut files = Vec::new();
    let mut record = InstallRecord {
        owner,
        ..InstallRecord::default()
    };
    for (name, text) in texts(&settings, &database.environment(setup.db.as_deref())) {
        record.hashes.insert(name.into(), hash(&text));
        let access = if name == LAUNCHER {
            Readers::PrivateProgram
        } else {
            Readers::Usual
        };
        let file = NewFile {
            path: folder.join(name),
            text,
            access,
        };
        if !force {
            file.spare_edits(earlier.hashes.get(name))?;
        }
        files.push(file);
    }
    files.push(record.to_file(folder));
    Ok((files, next_step(&settings, &config)))
}

/// As text, which is all that a script or JSON can hold.
fn absolute(path: &Path) -> Result<String> {
    let whole = std::path::absolute(path).map_err(|error| Error::writing(path, error))?;
    let text = whole.components().as_path().to_str().map(String::from);
    text.ok_or_else(|| Error::new(message!("openclaw-path-not-text", path)))
}

fn addresses(list: &str) -> Vec<String> {
    let given = list.split(',').map(str::trim);
    given
        .filter(|address| !address.is_empty())
        .map(String::from)
        .collect()
}

/// Only if there is just one: of several, some may be clients', and a message to a client must silence nothing.
fn telegram_chat(config: &Config) -> Vec<String> {
    let channels = config.channels.iter();
    let mut chats: Vec<String> = channels
        .filter(|channel| channel.kind == Provider::Telegram)
        .filter_map(|channel| channel.chat_id.as_ref())
        .map(|chat| chat.as_str().map_or_else(|| chat.to_string(), String::from))
        .collect();
    chats.dedup();
    match chats.as_slice() {
        [chat] => vec![format!("telegram:{chat}")],
        _ => Vec::new(),
    }
}

/// One word to a shell, whatever it holds.
fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

fn daily_cron(night: Time, minutes_later: i64) -> String {
    let time = night.wrapping_add(minutes_later.minutes());
    format!("{} {} * * *", time.minute(), time.hour())
}

/// What stands for `@NAME@` in a template.
fn value(name: &str, settings: &OpenClawSettings, database: &[(&str, String)]) -> Option<String> {
    let team = &settings.team;
    let in_prose =
        |text: Option<&String>| text.map_or("not set".into(), |text| format!("`{text}`"));
    Some(match name {
        "FOLDER" => quoted(&settings.folder),
        "BINARY" => quoted(&settings.binary),
        "CONFIGURATION" => quoted(settings.configuration.as_deref().unwrap_or_default()),
        "DATABASE" => {
            let assign = |(name, value): &(&str, String)| format!("{name}={}", quoted(value));
            database.iter().map(assign).collect::<Vec<_>>().join(" ")
        }
        "ZONE" => quoted(&team.timezone),
        "REVIEW_AT" => quoted(&daily_cron(team.night, REVIEW_AFTER_MINUTES)),
        "DECIDE_AT" => quoted(&daily_cron(team.night, DECIDE_AFTER_MINUTES)),
        "DIRECTOR_AND_REVIEWERS" => {
            let mut names = vec![quoted(team.director.as_deref().unwrap_or_default())];
            names.extend(team.reviewers.iter().map(|name| quoted(name)));
            names.join(" ")
        }
        "OWNER" => in_prose(settings.owners.first()),
        "DIRECTOR" => in_prose(team.director.as_ref()),
        _ => return None,
    })
}

/// Each file's name and text. One pass fills them in, so a value that looks like a placeholder stays as it is.
fn texts(settings: &OpenClawSettings, database: &[(&str, String)]) -> Vec<(&'static str, String)> {
    let placeholder = Regex::new("@([A-Z_]+)@").expect("the pattern is fixed");
    let fill =
        |found: &Captures| value(&found[1], settings, database).unwrap_or_else(|| found[0].into());
    let mut texts: Vec<_> = TEMPLATES
        .iter()
        .map(|&(name, template)| (name, placeholder.replace_all(template, &fill).into_owned()))
        .collect();
    let hook =
        json!({"command": Path::new(&settings.folder).join(LAUNCHER), "owners": settings.owners});
    texts.push((HOOK_SETTINGS, format!("{hook:#}\n")));
    texts.push((SETTINGS, format!("{:#}\n", json!(settings))));
    texts
}

/// What was filled in, and what is missing.
fn next_step(settings: &OpenClawSettings, config: &Config) -> Message {
    let team = &settings.team;
    let mut lines = vec![
        match &settings.configuration {
            Some(path) => message!("openclaw-configuration", path),
            None => message!("openclaw-no-configuration"),
        },
        message!("openclaw-database", database = settings.database),
        match team.agents.as_slice() {
            [] => message!("openclaw-no-agents"),
            agents => message!("openclaw-agents", agents = Message::list(agents.to_vec())),
        },
        match settings.owners.as_slice() {
            [] => message!("openclaw-no-owner"),
            owners => message!("openclaw-owner", owners = Message::list(owners.to_vec())),
        },
    ];
    let (time, zone) = (team.night.strftime("%H:%M").to_string(), &team.timezone);
    lines.push(match config.nightly {
        Some(_) => message!("openclaw-night", time, zone),
        None => message!("openclaw-no-night", time, zone),
    });
    if team.director.is_none() && !team.agents.is_empty() {
        lines.push(message!("openclaw-no-director"));
    }
    lines.push(message!("init-next-openclaw"));
    Message::lines(lines)
}
