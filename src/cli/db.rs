//! `pubverify db`.

use std::path::PathBuf;

use serde_json::json;

use super::{Setup, exit::Exit, output::Output};
use crate::{
    domain::{
        access::roles::Action,
        error::{Error, Result},
        message::message,
    },
    service::database::StoreAddress,
};

#[derive(clap::Subcommand)]
pub(super) enum DbCommand {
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

pub(super) async fn run(command: DbCommand, setup: &Setup, output: Output) -> Result<Exit> {
    // Without `--as` the caller is the owner, and opening the store would make one where none is.
    if setup.acting_as.is_some() {
        setup.service().await?.allow(Action::Administer).await?;
    }
    match command {
        DbCommand::Copy {
            destination,
            to,
            from,
        } => {
            let from = from
                .as_deref()
                .map_or_else(|| setup.database(), StoreAddress::parse)?;
            let to = StoreAddress::parse(&destination.or(to).unwrap_or_default())?;
            copy(&from, &to, output).await?;
        }
        DbCommand::Backup { file, force } => {
            if file.exists() && !force {
                return Err(Error::new(message!("store-backup-exists", file)));
            }
            setup.database()?.back_up(&file).await?;
            let result = json!({"backup": file.to_string_lossy()});
            output.result(&result, || output.say(&message!("store-backed-up", file)));
        }
    }
    Ok(Exit::Success)
}

async fn copy(from: &StoreAddress, to: &StoreAddress, output: Output) -> Result<()> {
    let rows = from.copy_to(to).await?;
    let (from, to) = (from.to_string(), to.to_string());
    output.result(&json!({"from": from, "to": to, "rows": rows}), || {
        let all: usize = rows.values().sum();
        output.say(&message!(
            "store-copied",
            tasks = rows["tasks"],
            rows = all,
            from,
            to
        ))
    });
    output.note(message!("store-copy-note"));
    Ok(())
}
