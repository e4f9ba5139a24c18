//! `pubverify init`: writes starting files, and never over one that the user has changed.

use std::path::{Path, PathBuf};

use jiff::tz::TimeZone;
use serde_json::json;

use super::{Setup, exit::Exit, output::Output};
use crate::{
    config,
    domain::{
        error::{Error, Result},
        message::{Language, Message, message},
    },
    service::following::with_followed_accounts,
};

macro_rules! openclaw {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../integrations/openclaw/", $name)))),*] };
}

const OPENCLAW: &[(&str, &str)] = openclaw!(
    "README.md",
    "AGENTS.block.md",
    "cron.sh",
    "skills/pubverify/SKILL.md",
    "hooks/pubverify-sent/HOOK.md",
    "hooks/pubverify-sent/handler.js",
    "hooks/pubverify-sent/package.json"
);

#[derive(clap::Subcommand)]
pub(super) enum Integration {
    /// Write the skill, the standing order, the hook and the cron templates for OpenClaw
    #[command(after_help = "Example:\n  pubverify init openclaw ~/pubverify-openclaw")]
    Openclaw {
        /// Where to write them
        #[arg(default_value = "pubverify-openclaw")]
        folder: PathBuf,
    },
}

#[derive(clap::Args)]
pub(super) struct Init {
    #[command(subcommand)]
    integration: Option<Integration>,
    /// Add an account that follows each of these profiles or feeds, keeping what the file has
    #[arg(long, value_name = "PROFILE", num_args = 1..)]
    follow: Vec<String>,
    /// Replace files that differ
    #[arg(long, global = true)]
    force: bool,
}

struct File {
    path: PathBuf,
    text: String,
}

impl File {
    fn would_replace_other_text(&self) -> bool {
        std::fs::read(&self.path).is_ok_and(|there| there != self.text.as_bytes())
    }

    fn write(&self) -> Result<()> {
        let folder = self.path.parent().unwrap_or(&self.path);
        std::fs::create_dir_all(folder)
            .and_then(|()| std::fs::write(&self.path, &self.text))
            .map_err(|error| Error::writing(&self.path, error))
    }
}

fn openclaw_files(folder: &Path) -> Vec<File> {
    let file = |&(name, text): &(&str, &str)| File {
        path: folder.join(name),
        text: text.into(),
    };
    OPENCLAW.iter().map(file).collect()
}

fn configuration(given: Option<&Path>, language: Language) -> Result<File> {
    const TEMPLATE_ZONE: &str = "Asia/Shanghai";
    let template = match language {
        Language::English => include_str!("../config/template.toml"),
        Language::Chinese => include_str!("../config/template.zh.toml"),
    };
    let zone = TimeZone::system();
    Ok(File {
        path: config::location::path(given).ok_or_else(|| Error::new(message!("init-no-home")))?,
        text: template.replacen(TEMPLATE_ZONE, zone.iana_name().unwrap_or(TEMPLATE_ZONE), 1),
    })
}

/// The user's own configuration, or else the template, with these accounts.
fn following(template: File, links: &[String]) -> Result<(Vec<File>, Message)> {
    let File { path, mut text } = template;
    if path.exists() {
        text = config::text::read_text(&path)?;
    }
    let (text, notes) = with_followed_accounts(text, &path, links)?;
    let next_step = Message::lines(notes.into_iter().chain([message!("follow-init-next")]));
    Ok((vec![File { path, text }], next_step))
}

pub(super) fn run(init: Init, setup: &Setup, output: Output) -> Result<Exit> {
    let config = setup.config.as_deref();
    let is_following = init.integration.is_none() && !init.follow.is_empty();
    let (files, next_step) = match init.integration {
        Some(Integration::Openclaw { folder }) => {
            (openclaw_files(&folder), message!("init-next-openclaw"))
        }
        None if is_following => following(configuration(config, output.language)?, &init.follow)?,
        None => (
            vec![configuration(config, output.language)?],
            message!("init-next-doctor"),
        ),
    };
    if !init.force
        && !is_following
        && let Some(changed) = files.iter().find(|file| file.would_replace_other_text())
    {
        return Err(Error::new(message!(
            "init-file-exists",
            path = changed.path
        )));
    }
    files.iter().try_for_each(File::write)?;

    let paths: Vec<String> = files
        .iter()
        .map(|file| file.path.display().to_string())
        .collect();
    output.result(&json!({"written": paths, "next": next_step}), || {
        let written = paths.iter().map(|path| message!("init-wrote", path));
        output.say(&Message::lines(written.chain([next_step.clone()])))
    });
    Ok(Exit::Success)
}
