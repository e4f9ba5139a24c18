//! The command line: a thin face over the library.

mod add;
mod args;
mod check;
mod exit;
mod figures;
mod filter;
mod gates;
mod notify;
mod output;
mod platforms;
mod print;
mod report;
mod story;
mod tasks;

use std::process::ExitCode;

use clap::Parser;

use self::{
    args::{Args, Command},
    exit::Exit,
    output::Output,
};
use crate::{
    Config,
    error::{Result, fault},
    run::{App, Stop},
    store::Location,
    words,
};

/// Runs the `pubverify` command on this process's arguments, and gives its exit code.
pub fn run_command_line() -> ExitCode {
    let args = Args::parse();
    let output = Output { json: args.json };
    start_logging(args.verbose);
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .enable_all()
        .build()
        .map_err(|error| fault!("cannot start: {error}"));
    let result = runtime.and_then(|runtime| {
        let result = runtime.block_on(dispatch(args, output));
        // A name look-up that hangs must not keep the process alive after its answer.
        runtime.shutdown_background();
        result
    });
    result.unwrap_or_else(|error| output.error(&error)).into()
}

fn start_logging(verbose: bool) {
    use tracing_subscriber::{filter::Targets, prelude::*};
    // Only pubverify's own events: other crates log URLs, and a channel's URL is a secret.
    let own =
        Targets::new().with_target("pubverify", if verbose { tracing::Level::DEBUG } else { tracing::Level::INFO });
    let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false);
    drop(tracing_subscriber::registry().with(lines).with(own).try_init());
}

/// The configuration and the database, each opened only by the commands that need it.
struct Setup {
    config: Option<std::path::PathBuf>,
    db: Option<String>,
}

impl Setup {
    fn config(&self) -> Result<Config> {
        Config::load(self.config.as_deref())
    }

    async fn open(&self) -> Result<App> {
        App::open(self.config()?, Location::resolve(self.db.as_deref())?).await
    }
}

async fn dispatch(args: Args, output: Output) -> Result<Exit> {
    let setup = Setup { config: args.config, db: args.db };
    match args.command {
        Command::Check(check) => check::run(*check, setup.config()?, output).await,
        Command::Add(add) => add::run(*add, &setup.open().await?, output).await,
        Command::Run { once } => run(&setup.open().await?, once, output).await,
        Command::Tasks(command) => tasks::run(command, &setup.open().await?, output).await,
        Command::Notify(command) => notify::run(command, &setup.open().await?, output).await,
        Command::Counts(command) => figures::counts(command, setup, output).await,
        Command::Kpi(command) => figures::kpi(command, setup, output).await,
        Command::Handoff(command) => gates::handoff(command, output),
        Command::Lint(lint) => gates::lint(&lint, output),
        Command::Platforms => Ok(platforms::run(&setup.config()?, output)),
    }
}

async fn run(app: &App, once: bool, output: Output) -> Result<Exit> {
    let stop = Stop::on_signal();
    if once {
        let looks = app.run_once(&stop).await?;
        // Cron mails whatever a job prints.
        if output.json || output.is_for_a_person() {
            output.result(&serde_json::json!({"looks": looks}), || format!("Made {}.", words::counted(looks, "look")));
        }
        return Ok(Exit::Success);
    }
    if app.config.channels.is_empty() {
        output.note("warning: no [[channel]] is configured, so nobody will be told of anything");
    }
    tracing::info!("running; stop with Ctrl-C");
    app.run_until(&stop).await.map(|()| Exit::Success)
}
