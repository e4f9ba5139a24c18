//! `pubverify counts`.

use super::{exit::Exit, output::Output, print};
use crate::{
    domain::{
        error::{Error, Result},
        kpi::import::ledger::Import,
        message::message,
        words,
    },
    service::{Service, figures::ImportRequest},
};

#[derive(clap::Subcommand)]
pub(super) enum CountsCommand {
    /// Store the counts of a platform's back-end export
    #[command(
        after_help = "Example:\n  pubverify counts import 内容分析.xlsx --account zhihu-main --source 创作中心"
    )]
    Import(ImportArgs),
    /// List the imports that stand
    #[command(after_help = "Example:\n  pubverify counts list --account zhihu-main")]
    List {
        /// Only this account's
        #[arg(long, value_name = "NAME")]
        account: Option<String>,
    },
    /// Take an import back
    #[command(after_help = "Example:\n  pubverify counts undo 12")]
    Undo {
        /// Its number, from `counts list`
        id: String,
    },
}

#[derive(clap::Args)]
pub(super) struct ImportArgs {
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
    /// Say what would be imported, and store nothing
    #[arg(long)]
    dry_run: bool,
    /// Import it though it does not seem to be this account's
    #[arg(long)]
    force: bool,
}

pub(super) async fn run(command: CountsCommand, service: &Service, output: Output) -> Result<Exit> {
    match command {
        CountsCommand::Import(args) => import(args, service, output).await,
        CountsCommand::List { account } => list(account, service, output).await,
        CountsCommand::Undo { id } => {
            let import = service.undo_import(&id).await?;
            output.result(&import.view(), || output.say(&import.describe_undoing()));
            Ok(Exit::Success)
        }
    }
}

async fn import(args: ImportArgs, service: &Service, output: Output) -> Result<Exit> {
    let is_timed = args.collected_at.is_some();
    let request = ImportRequest {
        file: args.file,
        content: None,
        account: args.account,
        source: args.source,
        collected_at: args.collected_at,
        add: args.add,
        dry_run: args.dry_run,
        force: args.force,
    };
    let outcome = service.import(request).await?;
    for remark in &outcome.remarks {
        output.note(remark);
    }
    let mut exit = Exit::Success;
    for row in &outcome.unplaced {
        exit = output.error(&Error::new(row));
    }
    if output.json {
        output.json_line(&outcome);
        return Ok(exit);
    }
    outcome.summary().iter().for_each(|line| output.tell(line));
    match &outcome.id {
        Some(id) => output.tell(&message!("import-how-to-undo", id)),
        None if outcome.imported == 0 && outcome.unchanged > 0 && !is_timed => {
            output.tell(&message!("import-same-counts"));
        }
        None => {}
    }
    Ok(exit)
}

async fn list(account: Option<String>, service: &Service, output: Output) -> Result<Exit> {
    let mut imports = service.imports(account, u32::MAX).await?;
    imports.reverse();
    if output.json {
        imports
            .iter()
            .for_each(|import| output.json_line(&import.view()));
        return Ok(Exit::Success);
    }
    let header = ["id", "account", "source", "at", "rows", "file"];
    let header = header.map(|name| message!("import-column", name));
    let row = |import: &Import| {
        vec![
            import.id.to_string(),
            import.account.clone(),
            import.source.clone(),
            words::local_time(import.at, service.config().zone()),
            import.rows.to_string(),
            import.file.clone().unwrap_or_default(),
        ]
    };
    Ok(print::list(&imports, &header, row, output))
}
