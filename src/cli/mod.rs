//! The command line: a thin face over the library.

mod add;
mod args;
mod check;
mod choice;
mod counts;
mod daemon;
mod db;
mod demo;
mod doctor;
mod exit;
mod figures;
mod filter;
mod find;
mod gates;
mod help;
mod init;
mod jobs;
mod notify;
mod output;
mod platforms;
mod posts;
mod print;
mod report;
mod reviews;
mod serve;
mod story;
mod tasks;
mod tokens;
mod usage;

use std::process::ExitCode;

use self::{
    args::{Args, Command},
    choice::choice,
    exit::Exit,
    output::Output,
};
use crate::{
    config::{
        Config,
        location::{self, readers_language},
    },
    domain::{
        access::roles::Caller,
        error::{Error, Result},
        message::message,
    },
    service::{Service, checking::CheckService, database::StoreAddress},
};

/// Runs the `pubverify` command on this process's arguments, and gives its exit code.
pub fn run_command_line() -> ExitCode {
    let language = readers_language(args::config_flag().as_deref());
    let args = match usage::parse(language) {
        Ok(args) => args,
        Err(error) => {
            return Output {
                json: false,
                language,
            }
            .error(&error)
            .into();
        }
    };
    let output = Output {
        json: args.json,
        language,
    };
    // The demo's captchas are part of its story, and no cause for a warning.
    if args.verbose || !matches!(args.command, Command::Demo { .. }) {
        start_logging(args.verbose);
    }
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .enable_all()
        .build()
        .map_err(|error| {
            Error::new(message!("cannot-start", cause = error.to_string())).internal()
        });
    let result = runtime.and_then(|runtime| {
        let result = runtime.block_on(dispatch(args, output));
        // Long enough to end a browser. A name look-up that hangs must not keep the process alive.
        runtime.shutdown_timeout(std::time::Duration::from_secs(3));
        result
    });
    result.unwrap_or_else(|error| output.error(&error)).into()
}

fn start_logging(verbose: bool) {
    use tracing_subscriber::{filter::Targets, prelude::*};
    // Only pubverify's own events: other crates log URLs, and a channel's URL is a secret.
    let own = Targets::new().with_target(
        "pubverify",
        if verbose {
            tracing::Level::DEBUG
        } else {
            tracing::Level::INFO
        },
    );
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_target(false);
    drop(
        tracing_subscriber::registry()
            .with(lines)
            .with(own)
            .try_init(),
    );
}

/// The configuration and the database, each opened only by the commands that need it.
struct Setup {
    config: Option<std::path::PathBuf>,
    db: Option<String>,
    acting_as: Option<String>,
    is_daemon: bool,
}

impl Setup {
    fn config(&self) -> Result<Config> {
        Config::load(self.config.as_deref())
    }

    fn caller(&self, config: &Config) -> Result<Caller> {
        let Some(name) = &self.acting_as else {
            return Ok(Caller::Local);
        };
        let agent = config
            .agent(name)
            .ok_or_else(|| Error::new(message!("no-such-agent", name)))?;
        Ok(Caller::Agent {
            name: agent.name.clone(),
            role: agent.role,
        })
    }

    fn checks(&self) -> Result<CheckService> {
        let config = self.config()?;
        let caller = self.caller(&config)?;
        CheckService::new(config, &caller)
    }

    fn database(&self) -> Result<StoreAddress> {
        StoreAddress::resolve(self.db.as_deref())
    }

    async fn service(&self) -> Result<Service> {
        let config = self.config()?;
        let caller = self.caller(&config)?;
        let database = self.database()?;
        let opened = if self.is_daemon {
            database.open_when_up(config).await?
        } else {
            database.open(config).await?
        };
        Ok(Service::local(opened, caller))
    }
}

async fn dispatch(args: Args, output: Output) -> Result<Exit> {
    let is_daemon = matches!(
        args.command,
        Command::Run { once: false } | Command::Serve { .. }
    );
    let setup = Setup {
        config: args.config,
        db: args.db,
        acting_as: args.acting_as,
        is_daemon,
    };
    // Also for commands that any role may run: a misspelt name must not pass for the owner.
    if setup.acting_as.is_some() {
        setup.caller(&setup.config()?)?;
    }
    match args.command {
        Command::Check(check) => check::run(*check, setup.checks()?, output).await,
        Command::Add(add) => add::run(*add, &setup.service().await?, output).await,
        Command::Find(find) => find::run(find, setup.checks()?, output).await,
        Command::Run { once } => serve::run(&setup.service().await?, once, output).await,
        Command::Tasks(command) => tasks::run(command, &setup.service().await?, output).await,
        Command::Notify(command) => notify::run(command, &setup.service().await?, output).await,
        Command::Figures(command) => figures::run(command, setup, output).await,
        Command::Handoff(command) => gates::handoff(command, output),
        Command::Lint(lint) => gates::lint(&lint, output),
        Command::Review(command) => reviews::run(command, &setup.service().await?, output).await,
        Command::Job(command) => jobs::run(command, &setup.service().await?, output).await,
        Command::Audit => reviews::audit(&setup.service().await?, output).await,
        Command::Serve { listen } => {
            let (service, config) = (
                setup.service().await?,
                location::path(setup.config.as_deref()),
            );
            serve::serve(&service, &listen, config, &setup.database()?, output).await
        }
        Command::Token(command) => tokens::run(command, &setup.service().await?, output).await,
        Command::Mcp => {
            crate::mcp::on_standard_io(setup.service().await?.for_model()).await?;
            Ok(Exit::Success)
        }
        Command::Doctor { online } => doctor::run(&setup, online, output).await,
        Command::Demo { serve, listen } => demo::run(serve.then_some(&listen), output).await,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(
                shell,
                &mut help::command(output.language),
                "pubverify",
                &mut script,
            );
            output.text(&String::from_utf8_lossy(&script));
            Ok(Exit::Success)
        }
        Command::Service(command) => daemon::run(command, &setup, output).await,
        Command::Db(command) => db::run(command, &setup, output).await,
        Command::Init(init) => init::run(init, &setup, output),
        Command::Platforms => Ok(platforms::run(&setup.config()?, output)),
    }
}
