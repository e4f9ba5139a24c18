//! `pubverify service`: has the system keep `serve` running for this user.
//!
//! The crates for this make a Windows service, which needs an administrator. A scheduled task does not.

mod launchd;
mod systemd;
mod windows;

use std::{
    ffi::OsStr,
    net::ToSocketAddrs,
    path::{Path, PathBuf},
    process::Stdio,
};

use serde_json::json;

use super::{
    Setup,
    exit::Exit,
    init::file::{NewFile, Readers},
    output::Output,
};
use crate::{
    config::location,
    domain::{
        access::roles::Action,
        error::{Error, Result},
        message::{Message, message},
    },
    service::settings,
};

/// What `serve` reads from its environment, besides the variables that the configuration names.
const VARIABLES: [&str; 16] = [
    "PATH",
    "LANG",
    "LANGUAGE",
    "LC_ALL",
    "LC_MESSAGES",
    "TZ",
    "PUBVERIFY_BROWSER",
    "SSL_CERT_FILE",
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "ALL_PROXY",
    "NO_PROXY",
    "http_proxy",
    "https_proxy",
    "all_proxy",
    "no_proxy",
];

#[derive(clap::Subcommand)]
pub(super) enum ServiceCommand {
    /// Start `serve` now, and again after each restart, with this store and configuration
    #[command(after_help = "Example:\n  pubverify service install")]
    Install {
        /// The dashboard's address and port
        #[arg(long, default_value = "127.0.0.1:8787", value_name = "ADDRESS")]
        listen: String,
    },
    /// Stop it, and start it no more; the store stays
    #[command(after_help = "Example:\n  pubverify service uninstall")]
    Uninstall,
    /// Say whether it is installed and running; exit code 1 if it is not
    #[command(after_help = "Example:\n  pubverify service status")]
    Status,
}

/// What the system is to start.
struct Launch {
    /// The program's real path, and its arguments.
    words: Vec<String>,
    /// These may be secrets, so they are kept out of the arguments, which every user can read.
    variables: Vec<(String, String)>,
}

/// A system's way of keeping a program running.
trait Manager {
    /// Where its description of the service is kept.
    fn file(&self, home: &Path) -> PathBuf;
    /// Replaces what was installed. Gives what the user must still do, if anything.
    fn install(&self, launch: &Launch, file: &Path) -> Result<Message>;
    fn uninstall(&self, file: &Path) -> Result<()>;
    fn is_running(&self) -> bool;
}

fn manager() -> &'static dyn Manager {
    match std::env::consts::OS {
        "macos" => &launchd::Launchd,
        "windows" => &windows::TaskScheduler,
        _ => &systemd::Systemd,
    }
}

/// Runs one of the system's programs, and gives what it printed.
fn system<Word: AsRef<OsStr>>(
    program: &str,
    arguments: impl IntoIterator<Item = Word>,
) -> Result<String> {
    let failed = |cause: String| {
        Error::new(message!(
            "daemon-program-failed",
            program,
            cause = cause.trim()
        ))
    };
    let mut command = std::process::Command::new(program);
    let ended = command.args(arguments).stdin(Stdio::null()).output();
    let ended = ended.map_err(|error| failed(error.to_string()))?;
    if !ended.status.success() {
        return Err(failed(String::from_utf8_lossy(&ended.stderr).into()));
    }
    Ok(String::from_utf8_lossy(&ended.stdout).into())
}

fn write_privately(path: &Path, text: String) -> Result<()> {
    let (path, access) = (path.into(), Readers::Private);
    NewFile { path, text, access }.write()
}

fn xml(text: &str) -> String {
    quick_xml::escape::escape(text).into()
}

/// The values of all keys that end in `_env`.
fn named_variables(value: &toml::Value) -> Vec<String> {
    match value {
        toml::Value::Array(items) => items.iter().flat_map(named_variables).collect(),
        toml::Value::Table(table) => {
            let names = table.iter().flat_map(|(key, value)| match value.as_str() {
                Some(name) if key.ends_with("_env") => vec![name.to_owned()],
                _ => named_variables(value),
            });
            names.collect()
        }
        _ => Vec::new(),
    }
}

fn launch(setup: &Setup, listen: &str, output: Output) -> Result<Launch> {
    let config = location::path(setup.config.as_deref());
    let config = config.ok_or_else(|| Error::new(message!("init-no-home")))?;
    let config = std::path::absolute(&config).map_err(|error| Error::reading(&config, error))?;
    let text = settings::read_or_template(&config, output.language)?;
    if !config.exists() {
        settings::save(&config, &text)?;
    }
    let program = std::env::current_exe().map_err(|error| {
        Error::new(message!("cannot-start", cause = error.to_string())).internal()
    })?;
    let mut words = vec![
        program.display().to_string(),
        "--config".into(),
        config.display().to_string(),
    ];

    let database = setup.database()?.absolute()?;
    let leading_to_it = database.environment(setup.db.as_deref());
    let mut variables = Vec::from_iter(
        leading_to_it
            .into_iter()
            .map(|(name, value)| (name.to_owned(), value)),
    );
    // A store whose name is all that leads to it holds no password.
    if matches!(&variables[..], [(_, only)] if *only == database.to_string()) {
        words.extend(["--db".into(), variables.remove(0).1]);
    }
    words.extend(["serve", "--listen", listen].map(String::from));

    let named = text
        .parse()
        .map(|table| named_variables(&toml::Value::Table(table)));
    let names = VARIABLES
        .map(String::from)
        .into_iter()
        .chain(named.unwrap_or_default());
    variables.extend(names.filter_map(|name| Some((name.clone(), std::env::var(name).ok()?))));
    Ok(Launch { words, variables })
}

pub(super) async fn run(command: ServiceCommand, setup: &Setup, output: Output) -> Result<Exit> {
    if setup.acting_as.is_some() {
        setup.service().await?.allow(Action::Administer).await?;
    }
    let manager = manager();
    let home = etcetera::home_dir().map_err(|_| Error::new(message!("init-no-home")))?;
    let file = manager.file(&home);
    match command {
        ServiceCommand::Install { listen } => {
            let launch = launch(setup, &listen, output)?;
            // What would keep `serve` from starting is said here, where somebody reads it.
            let service = setup.service().await?;
            service.check_channels()?;
            if let Err(cause) = listen.to_socket_addrs() {
                let (address, cause) = (&listen, cause.to_string());
                return Err(Error::new(message!("server-cannot-listen", address, cause)));
            }
            // The file may hold secrets, and would pass for an installed service.
            let forget = |_: &Error| _ = std::fs::remove_file(&file);
            let to_do = manager.install(&launch, &file).inspect_err(forget)?;
            let url = format!("http://{}", listen.replace("0.0.0.0", "localhost"));
            let link = service.new_sign_in_link(&url).await?;
            output.result(
                &json!({"installed": file.to_string_lossy(), "sign_in": link}),
                || {
                    let done = message!("daemon-installed", file);
                    output.say(&Message::lines([done, message!("serve-sign-in", link)]))
                },
            );
            if !to_do.is_empty() {
                output.note(to_do);
            }
        }
        ServiceCommand::Uninstall => {
            if file.exists() {
                manager.uninstall(&file)?;
                std::fs::remove_file(&file).map_err(|error| Error::writing(&file, error))?;
            }
            output.result(&json!({"installed": false}), || {
                output.say(&message!("daemon-uninstalled"))
            });
        }
        ServiceCommand::Status => {
            let is_installed = file.exists();
            let is_running = is_installed && manager.is_running();
            let status = match (is_installed, is_running) {
                (_, true) => message!("daemon-running", file),
                (true, false) => message!("daemon-stopped", file),
                (false, _) => message!("daemon-not-installed"),
            };
            output.result(
                &json!({"installed": is_installed, "running": is_running}),
                || output.say(&status),
            );
            if !is_running {
                return Ok(Exit::Failed);
            }
        }
    }
    Ok(Exit::Success)
}

#[cfg(test)]
fn odd_launch() -> Launch {
    let words = ["/我的 程序/pubverify", "--db", r#"/a "b" <c> 100% $HOME\"#];
    Launch {
        words: words.map(String::from).into(),
        variables: vec![("FEISHU_URL".into(), "https://a.example/?b=%20&c=$d".into())],
    }
}
