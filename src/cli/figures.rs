//! `pubverify counts` and `pubverify kpi`.

use crate::domain::typed::json;
use crate::input::counts::{Export, moment};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{Setup, exit::Exit, gates, output::Output};
use crate::{
    domain::{
        error::{Result, fault},
        kpi::{self},
        review::envelope::Envelope,
        words,
    },
    input::table::read_tables,
};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Import counts that a platform shows only to an account's owner
    #[command(
        subcommand,
        after_help = "Example:\n  pubverify counts import export.csv --account zhihu-main --source 创作中心"
    )]
    Counts(Counts),
    /// Compute and verify KPI snapshots
    #[command(
        subcommand,
        after_help = "Example:\n  pubverify kpi snapshot --account zhihu-main --from 2027-01-03 --to 2027-01-05"
    )]
    Kpi(Kpi),
}

pub(super) async fn run(command: Command, setup: Setup, output: Output) -> Result<Exit> {
    match command {
        Command::Counts(command) => counts(command, setup, output).await,
        Command::Kpi(command) => kpi(command, setup, output).await,
    }
}

#[derive(clap::Subcommand)]
pub(super) enum Counts {
    /// Store the running totals of a platform's back-end export
    #[command(
        after_help = "Example:\n  pubverify counts import 内容分析.xlsx --account zhihu-main --source 创作中心"
    )]
    Import {
        /// A sheet, in any form that --from reads
        file: String,
        /// The configured account that it belongs to
        #[arg(long, value_name = "NAME")]
        account: String,
        /// Where the export came from
        #[arg(long, value_name = "TEXT")]
        source: String,
        /// When the counts of rows with no date were read [default: now]
        #[arg(long, value_name = "TIME")]
        collected_at: Option<String>,
        /// Make a task for each row whose link has none
        #[arg(long)]
        add: bool,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Format {
    Json,
    Markdown,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Document {
    Input,
    Snapshot,
    Envelope,
}

#[derive(clap::Subcommand)]
pub(super) enum Kpi {
    /// Compute a snapshot from a file of raw counts, with no database
    #[command(after_help = "Example:\n  pubverify kpi compute input.json --format markdown")]
    Compute {
        /// The input, or - for standard input
        input: PathBuf,
        /// Markdown is a table for people
        #[arg(long, default_value = "json")]
        format: Format,
    },
    /// Compute an account's snapshot from the store, and keep it
    #[command(
        after_help = "Example:\n  pubverify kpi snapshot --account zhihu-main --from 2027-01-03 --to 2027-01-05"
    )]
    Snapshot {
        /// A configured account
        #[arg(long, value_name = "NAME")]
        account: String,
        /// The first day
        #[arg(long, value_name = "DATE")]
        from: String,
        /// The last day
        #[arg(long, value_name = "DATE")]
        to: String,
        /// Markdown is a table for people
        #[arg(long, default_value = "json")]
        format: Format,
    },
    /// Print a snapshot that the store keeps
    #[command(after_help = "Example:\n  pubverify kpi show 9f2c… > snapshot.json")]
    Show {
        /// Its whole hash
        sha256: String,
        /// Markdown is a table for people
        #[arg(long, default_value = "json")]
        format: Format,
    },
    /// Compute a snapshot again from the inputs inside it
    #[command(after_help = "Example:\n  pubverify kpi verify snapshot.json")]
    Verify {
        /// The snapshot, or - for standard input
        snapshot: PathBuf,
    },
    /// Print a JSON Schema
    #[command(after_help = "Example:\n  pubverify kpi schema snapshot")]
    Schema {
        /// Of which document
        of: Document,
    },
}

pub(super) fn read_json(path: &Path) -> Result<Value> {
    json::parse(&crate::config::text::read_text(path)?).map_err(|error| error.in_file(path))
}

pub(super) async fn counts(
    Counts::Import {
        file,
        account,
        source,
        collected_at,
        add,
    }: Counts,
    setup: Setup,
    output: Output,
) -> Result<Exit> {
    if source.trim().is_empty() {
        return Err(fault!("--source is empty; say where the export came from"));
    }
    let app = setup.owner().await?;
    let account = app.config.named_account(&account)?;
    let collected_at = collected_at
        .map(|typed| moment(&typed, &app.config).map_err(|error| error.at("--collected-at")))
        .transpose()?;
    let tables = read_tables(&file, &app.checker.network).await?;
    let rows = Export {
        file: &file,
        source: source.trim(),
        collected_at,
        config: &app.config,
    }
    .read(&tables)?;
    let report = app.import(account, rows, add).await?;
    let exit = report
        .unplaced
        .iter()
        .map(|row| output.error(&fault!("{row}")))
        .max();
    output.result(&report, || {
        let summary = format!(
            "Imported {}; {} already stored, {} not placed, {} added.",
            words::counted(report.imported, "reading"),
            report.unchanged,
            report.unplaced.len(),
            words::counted(report.tasks_added, "task")
        );
        if report.unchanged > 0 && collected_at.is_none() {
            format!("{summary}\nIf this is a new export with the same counts, give --collected-at.")
        } else {
            summary
        }
    });
    Ok(exit.unwrap_or(Exit::Success))
}

pub(super) async fn kpi(command: Kpi, setup: Setup, output: Output) -> Result<Exit> {
    let (snapshot, format) = match command {
        Kpi::Compute { input, format } => (
            kpi::compute(&read_json(&input)?).map_err(|error| error.in_file(&input))?,
            format,
        ),
        Kpi::Snapshot {
            account,
            from,
            to,
            format,
        } => (
            setup
                .service()
                .await?
                .snapshot(&account, &from, &to)
                .await?,
            format,
        ),
        Kpi::Show { sha256, format } => {
            (setup.service().await?.kept_snapshot(&sha256).await?, format)
        }
        Kpi::Verify { snapshot } => {
            return Ok(gates::report(kpi::verify(&read_json(&snapshot)?), output));
        }
        Kpi::Schema {
            of: Document::Input,
        } => (schemars::schema_for!(kpi::Input).into(), Format::Json),
        Kpi::Schema {
            of: Document::Snapshot,
        } => (schemars::schema_for!(kpi::Snapshot).into(), Format::Json),
        Kpi::Schema {
            of: Document::Envelope,
        } => (schemars::schema_for!(Envelope).into(), Format::Json),
    };
    match format {
        Format::Markdown if output.json => {
            return Err(fault!(
                "--json and --format markdown exclude each other; leave one out"
            ));
        }
        Format::Markdown => output.text(&kpi::markdown(&snapshot)),
        Format::Json => output.document(&snapshot),
    }
    Ok(Exit::Success)
}
