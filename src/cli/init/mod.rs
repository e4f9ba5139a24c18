//! `pubverify init`: writes starting files, and never over one that the user has changed.

mod file;
mod openclaw;
mod record;

use std::path::{Path, PathBuf};

use jiff::tz::TimeZone;
use serde_json::json;

use self::file::{Access, File};
use super::{Setup, exit::Exit, output::Output};
use crate::{
    config,
    domain::{
        error::{Error, Result},
        message::{Language, Message, message},
    },
    service::following::with_followed_accounts,
};

#[derive(clap::Subcommand)]
pub(super) enum Integration {
    /// Write the skill, the standing order, the hook and the crons for OpenClaw, with your paths filled in
    #[command(
        after_help = "Example:\n  pubverify init openclaw ~/pubverify-openclaw --owner telegram:4242"
    )]
    Openclaw {
        /// Where to write them
        #[arg(default_value = "pubverify-openclaw")]
        folder: PathBuf,
        /// Where messages to you go, such as telegram:4242 [env: PUBVERIFY_OWNER]
        #[arg(long, value_name = "ADDRESS", allow_negative_numbers = true)]
        owner: Option<String>,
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

fn configuration(given: Option<&Path>, language: Language) -> Result<File> {
    const TEMPLATE_ZONE: &str = "Asia/Shanghai";
    let template = match language {
        Language::English => include_str!("../../config/template.toml"),
        Language::Chinese => include_str!("../../config/template.zh.toml"),
    };
    let zone = TimeZone::system();
    Ok(File {
        path: config::location::path(given).ok_or_else(|| Error::new(message!("init-no-home")))?,
        text: template.replacen(TEMPLATE_ZONE, zone.iana_name().unwrap_or(TEMPLATE_ZONE), 1),
        access: Access::Usual,
    })
}

/// The user's own configuration, or else the template, with these accounts.
fn following(mut file: File, links: &[String]) -> Result<(Vec<File>, Message)> {
    if file.path.exists() {
        file.text = config::text::read_text(&file.path, config::text::Largest::Writing)?;
    }
    let (text, notes) = with_followed_accounts(file.text, &file.path, links)?;
    let next_step = Message::lines(notes.into_iter().chain([message!("follow-init-next")]));
    Ok((vec![File { text, ..file }], next_step))
}

pub(super) fn run(init: Init, setup: &Setup, output: Output) -> Result<Exit> {
    let config = setup.config.as_deref();
    let (files, next_step) = match init.integration {
        Some(Integration::Openclaw { folder, owner }) => {
            openclaw::prepare(&folder, owner, init.force, setup)?
        }
        None if init.follow.is_empty() => {
            let file = configuration(config, output.language)?;
            if !init.force {
                file.spare_edits(None)?;
            }
            (vec![file], message!("init-next-doctor"))
        }
        None => following(configuration(config, output.language)?, &init.follow)?,
    };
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
