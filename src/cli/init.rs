//! `pubverify init`: writes starting files, and never over one that the user has changed.

use std::path::{Path, PathBuf};

use super::{exit::Exit, output::Output};
use crate::domain::error::{Error, Result, fault};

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
    /// Replace files that differ
    #[arg(long, global = true)]
    force: bool,
}

fn write_all(files: &[(PathBuf, String)], force: bool) -> Result<()> {
    if let Some((path, _)) = files.iter().find(|(path, text)| {
        !force && std::fs::read(path).is_ok_and(|there| there != text.as_bytes())
    }) {
        return Err(fault!(
            "{} is there already, and nothing was written; give --force to replace it",
            path.display()
        ));
    }
    let write = |path: &Path, text: &str| {
        std::fs::create_dir_all(path.parent().unwrap_or(path))
            .and_then(|()| std::fs::write(path, text))
    };
    files
        .iter()
        .try_for_each(|(path, text)| write(path, text).map_err(|error| Error::writing(path, error)))
}

pub(super) fn run(
    Init { integration, force }: Init,
    config: Option<PathBuf>,
    output: Output,
) -> Result<Exit> {
    let (files, next): (Vec<(PathBuf, String)>, _) = match integration {
        Some(Integration::Openclaw { folder }) => (
            OPENCLAW
                .iter()
                .map(|(name, text)| (folder.join(name), (*text).into()))
                .collect(),
            "README.md there says how to install them.",
        ),
        None => {
            let path =
                crate::config::named_path(config.as_deref()).or_else(crate::config::default_path);
            let zone = jiff::tz::TimeZone::system();
            let text = include_str!("../config/template.toml").replacen(
                "Asia/Shanghai",
                zone.iana_name().unwrap_or("Asia/Shanghai"),
                1,
            );
            (
                vec![(
                    path.ok_or_else(|| {
                        fault!("there is no home folder; give a path with --config")
                    })?,
                    text,
                )],
                "Edit it, then run `pubverify doctor`.",
            )
        }
    };
    write_all(&files, force)?;
    let paths: Vec<String> = files
        .iter()
        .map(|(path, _)| path.display().to_string())
        .collect();
    output.result(&serde_json::json!({"written": paths}), || {
        format!("Wrote {}\n{next}", paths.join("\n      "))
    });
    Ok(Exit::Success)
}
