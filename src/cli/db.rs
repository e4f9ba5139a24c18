//! `pubverify db`.

use std::path::PathBuf;

use serde_json::json;

use super::{Setup, exit::Exit, output::Output};
use crate::{
    domain::{
        error::{Result, fault},
        words,
    },
    store::{self, Location},
};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Copy the whole store into an empty one, such as from SQLite to PostgreSQL
    #[command(
        after_help = "Example:\n  pubverify db copy postgres://pubverify@db.example.com/pubverify"
    )]
    Copy {
        /// postgres://…, or a file
        #[arg(value_name = "DESTINATION", required_unless_present = "to")]
        destination: Option<String>,
        /// The same, as a flag
        #[arg(long, value_name = "DESTINATION", conflicts_with = "destination")]
        to: Option<String>,
        /// The source [default: --db]
        #[arg(long, value_name = "SOURCE")]
        from: Option<String>,
    },
    /// Copy a SQLite store to a file, while it stays in use
    #[command(after_help = "Example:\n  pubverify db backup pubverify-backup.db")]
    Backup {
        /// The file to write
        file: PathBuf,
        /// Replace the file if it exists
        #[arg(long)]
        force: bool,
    },
}

pub(super) async fn run(command: Command, setup: &Setup, output: Output) -> Result<Exit> {
    if setup.acting_as.is_some() {
        setup.owner().await?;
    }
    match command {
        Command::Copy {
            destination,
            to,
            from,
        } => {
            let from = from.map_or_else(|| setup.location(), |from| Location::parse(&from))?;
            let to = Location::parse(&destination.or(to).unwrap_or_default())?;
            let rows = store::copy(from.clone(), to.clone()).await?;
            output.result(
                &json!({"from": from.to_string(), "to": to.to_string(), "rows": rows}),
                || {
                    let all = words::counted(rows.values().sum(), "row");
                    format!(
                        "Copied {} ({all} in all) from {from} to {to}.",
                        words::counted(rows["tasks"], "task")
                    )
                },
            );
            output.note("note: the source is unchanged, and what it takes from now on is not copied; stop its runners, and point --db or PUBVERIFY_DB at the copy");
        }
        Command::Backup { file, force } => {
            if file.exists() && !force {
                return Err(fault!(
                    "{} exists; give another name, or --force to replace it",
                    file.display()
                ));
            }
            store::back_up(setup.location()?, &file).await?;
            output.result(&json!({"backup": file.to_string_lossy()}), || {
                format!(
                    "Wrote {}. It is a whole store: use it with --db.",
                    file.display()
                )
            });
        }
    }
    Ok(Exit::Success)
}
