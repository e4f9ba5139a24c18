//! `pubverify init`: writes starting files, and never over one that the user has changed.

pub(super) mod file;
mod openclaw;
mod record;

use std::path::{Path, PathBuf};

use serde_json::json;

use self::file::{NewFile, Readers};
use super::{Setup, exit::Exit, output::Output};
use crate::{
    config,
    domain::{
        error::{Error, Result},
        message::{Language, Message, message},
    },
    service::{following::with_followed_accounts, settings},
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

fn configuration(given: Option<&Path>, language: Language) -> Result<NewFile> {
    Ok(NewFile {
        path: config::location::path(given).ok_or_else(|| Error::new(message!("init-no-home")))?,
        text: settings::template(language),
        access: Readers::Configuration,
    })
}

/// The user's own configuration, or else the template, with these accounts.
fn following(
    file: NewFile,
    links: &[String],
    language: Language,
) -> Result<(Vec<NewFile>, Message)> {
    let text = settings::read_or_template(&file.path, language)?;
    let (text, notes) = with_followed_accounts(text, &file.path, links)?;
    let next_step = Message::lines(notes.into_iter().chain([message!("follow-init-next")]));
    Ok((vec![NewFile { text, ..file }], next_step))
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
        None => following(
            configuration(config, output.language)?,
            &init.follow,
            output.language,
        )?,
    };
    files.iter().try_for_each(NewFile::write)?;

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
