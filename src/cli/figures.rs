//! `pubverify report` and `pubverify kpi`.

use std::path::PathBuf;

use schemars::schema_for;
use serde::Serialize;
use serde_json::json;

use super::{
    Setup, counts,
    exit::Exit,
    gates::{self, read_json},
    output::Output,
};
use crate::{
    domain::{
        error::{Error, Result},
        event::{Delivery, DeliveryStatus},
        kpi,
        message::message,
        report::{Document, of_frozen},
        review::envelope::Envelope,
    },
    service::{
        Service,
        figures::{ReportFile, ReportRequest, markdown, terminal},
    },
};

#[derive(clap::Subcommand)]
pub(super) enum FiguresCommand {
    /// Tell how the week went: what went wrong, reads earned, followers, articles and agents
    #[command(
        after_help = "Example:\n  pubverify report --from 2027-01-04 --to 2027-01-10 --output week.html"
    )]
    Report(ReportArgs),
    /// Import counts that a platform shows only to an account's owner
    #[command(
        subcommand,
        after_help = "Example:\n  pubverify counts import export.csv --account zhihu-main --source 创作中心"
    )]
    Counts(counts::CountsCommand),
    /// Compute and verify KPI snapshots
    #[command(
        subcommand,
        after_help = "Example:\n  pubverify kpi snapshot --account zhihu-main --from 2027-01-03 --to 2027-01-05"
    )]
    Kpi(Kpi),
}

pub(super) async fn run(command: FiguresCommand, setup: Setup, output: Output) -> Result<Exit> {
    match command {
        FiguresCommand::Report(options) => report(options, &setup.service().await?, output).await,
        FiguresCommand::Counts(command) => {
            counts::run(command, &setup.service().await?, output).await
        }
        FiguresCommand::Kpi(command) => kpi(command, setup, output).await,
    }
}

#[derive(clap::Args)]
pub(super) struct ReportArgs {
    /// Only this account; give it again for more [default: all]
    #[arg(long = "account", value_name = "NAME")]
    accounts: Vec<String>,
    /// The first day [default: 6 days before the last]
    #[arg(long, value_name = "DATE")]
    from: Option<String>,
    /// The last day [default: today]
    #[arg(long, value_name = "DATE")]
    to: Option<String>,
    /// Save it as .md, .html or .xlsx
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Send its short form to the channels
    #[arg(long)]
    send: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum SnapshotFormat {
    Json,
    Markdown,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Schema {
    Input,
    Snapshot,
    Report,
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
        format: SnapshotFormat,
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
        format: SnapshotFormat,
    },
    /// Print a snapshot that the store keeps
    #[command(after_help = "Example:\n  pubverify kpi show 9f2c… > snapshot.json")]
    Show {
        /// Its whole hash
        sha256: String,
        /// Markdown is a table for people
        #[arg(long, default_value = "json")]
        format: SnapshotFormat,
    },
    /// Compute a snapshot again from the inputs inside it
    #[command(after_help = "Example:\n  pubverify kpi verify snapshot.json")]
    Verify {
        /// The snapshot, or - for standard input
        snapshot: PathBuf,
    },
    /// Fill in a text's citations
    #[command(
        after_help = "Example:\n  pubverify kpi render \"{{followers.gap}}\" --snapshot snapshot.json"
    )]
    Render(gates::Render),
    /// List the figures that a text may cite
    #[command(after_help = "Example:\n  pubverify kpi paths --snapshot snapshot.json")]
    Paths(gates::Paths),
    /// Print a JSON Schema
    #[command(after_help = "Example:\n  pubverify kpi schema snapshot")]
    Schema {
        /// Of which document
        of: Schema,
    },
}

async fn report(options: ReportArgs, service: &Service, output: Output) -> Result<Exit> {
    let file = options
        .output
        .as_deref()
        .map(ReportFile::reserve)
        .transpose()?;
    let request = ReportRequest {
        accounts: options.accounts,
        from: options.from,
        to: options.to,
    };
    let report = service.report(&request).await?;
    if output.json {
        output.json_line(&report.snapshot);
    } else if file.is_none() {
        output.text(&terminal(&report.document, output.language));
    }
    if let Some(file) = file {
        file.save(&report.document, output.language)?;
        output.summary(message!("report-saved", path = file.path));
    }
    if !options.send {
        return Ok(Exit::Success);
    }
    let sent = service.send_report(&report).await?;
    let exits = Vec::from_iter(
        sent.deliveries
            .iter()
            .map(|delivery| tell_delivery(delivery, output)),
    );
    Ok(exits.into_iter().max().unwrap_or(Exit::Success))
}

fn tell_delivery(delivery: &Delivery, output: Output) -> Exit {
    let channel = &delivery.channel;
    let (message, exit) = match (delivery.status, &delivery.error) {
        (DeliveryStatus::Delivered, _) => (message!("report-sent", channel), Exit::Success),
        (DeliveryStatus::Waiting, None) => (message!("report-queued", channel), Exit::Pending),
        (DeliveryStatus::Waiting, Some(cause)) => (
            message!("report-not-sent-yet", channel, cause),
            Exit::Pending,
        ),
        (DeliveryStatus::Parked, cause) => {
            let cause = cause.clone().unwrap_or_default();
            (message!("report-refused", channel, cause), Exit::Failed)
        }
    };
    output.summary(message);
    exit
}

async fn kpi(command: Kpi, setup: Setup, output: Output) -> Result<Exit> {
    match command {
        Kpi::Compute { input, format } => {
            let snapshot =
                kpi::compute(&read_json(&input)?).map_err(|error| error.in_file(&input))?;
            print(&snapshot, format, of_frozen, output)
        }
        Kpi::Snapshot {
            account,
            from,
            to,
            format,
        } => {
            let service = setup.service().await?;
            let report = service.make_snapshot(&account, &from, &to).await?;
            print(&report.snapshot, format, |_| Ok(report.document), output)
        }
        Kpi::Show { sha256, format } => {
            let service = setup.service().await?;
            let snapshot = service.issued_snapshot(&sha256).await?;
            print(
                &snapshot,
                format,
                |snapshot| service.snapshot_document(snapshot),
                output,
            )
        }
        Kpi::Verify { snapshot } => Ok(gates::report(kpi::verify(&read_json(&snapshot)?), output)),
        Kpi::Render(options) => gates::render(&options, output),
        Kpi::Paths(options) => gates::paths(&options, output),
        Kpi::Schema { of } => {
            let schema = match of {
                Schema::Input => schema_for!(kpi::Input),
                Schema::Snapshot => schema_for!(kpi::AnySnapshot),
                Schema::Report => schema_for!(pubverify_figures::Snapshot),
                Schema::Envelope => schema_for!(Envelope),
            };
            output.document(schema.as_value());
            Ok(Exit::Success)
        }
    }
}

fn print<T: Serialize>(
    snapshot: &T,
    format: SnapshotFormat,
    document: impl FnOnce(&T) -> Result<Document>,
    output: Output,
) -> Result<Exit> {
    match format {
        SnapshotFormat::Json if output.is_for_a_person() => output.document(&json!(snapshot)),
        SnapshotFormat::Json => output.json_line(snapshot),
        SnapshotFormat::Markdown if output.json => {
            return Err(Error::new(message!("kpi-json-or-markdown")));
        }
        SnapshotFormat::Markdown => output.text(&markdown(&document(snapshot)?, output.language)),
    }
    Ok(Exit::Success)
}
