//! The commands and their flags, as typed.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

/// Checks that a published post can really be seen by a logged-out reader.
#[derive(Parser)]
#[command(
    name = "pubverify",
    version,
    after_help = "Exit codes: 0 verified, 1 failed, 2 bad usage or input, 3 pending, 4 cannot tell."
)]
pub(super) struct Args {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object a line
    #[arg(long, global = true, display_order = 900)]
    pub json: bool,
    /// The configuration file [env: PUBVERIFY_CONFIG]
    #[arg(long, global = true, value_name = "FILE", display_order = 900)]
    pub config: Option<PathBuf>,
    /// The database: a file, or postgres://… [default: a file in your data folder]
    #[arg(
        long,
        global = true,
        env = "PUBVERIFY_DB",
        hide_env_values = true,
        value_name = "PATH",
        display_order = 900
    )]
    pub db: Option<String>,
    /// Act as this configured agent, with no more than its role allows
    #[arg(long = "as", global = true, value_name = "AGENT", display_order = 900)]
    pub acting_as: Option<String>,
    /// Log each request, and the signs that a page was judged by
    #[arg(short, long, global = true, display_order = 900)]
    pub verbose: bool,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Look at posts now, as a logged-out reader
    #[command(
        after_help = "Example:\n  pubverify check https://juejin.cn/post/7000000000000000001 \
            --title \"My title\" --wait 1h"
    )]
    Check(Box<super::check::Check>),
    /// Watch posts until they are really live, and after
    #[command(after_help = "Example:\n  pubverify add --from posts.xlsx --label client=acme")]
    Add(Box<super::add::Add>),
    /// List an author's public posts, newest first
    #[command(
        after_help = "Example:\n  pubverify find https://blog.csdn.net/USER --since 2027-01-01"
    )]
    Find(super::find::Find),
    /// Make the looks that are due and send notifications, until stopped
    #[command(after_help = "Example, for cron:\n  pubverify run --once")]
    Run {
        /// Do all that is due now, and exit
        #[arg(long)]
        once: bool,
    },
    #[command(flatten)]
    Tasks(super::tasks::TaskCommand),
    #[command(flatten)]
    Figures(super::figures::FiguresCommand),
    /// Build and verify the envelopes that agents hand each other
    #[command(
        subcommand,
        after_help = "Example:\n  pubverify handoff verify envelope.json"
    )]
    Handoff(super::gates::Handoff),
    /// Check a report's numbers and claims against a snapshot
    #[command(after_help = "Example:\n  pubverify lint report.md --snapshot snapshot.json")]
    Lint(super::gates::Lint),
    /// Hand in envelopes, and decide on them
    #[command(
        subcommand,
        after_help = "Example:\n  pubverify review list --status pending"
    )]
    Review(super::reviews::ReviewCommand),
    /// Register and follow agents' work
    #[command(
        subcommand,
        after_help = "Example:\n  pubverify job start --name \"Publish today's article\" --agent writer --expect csdn"
    )]
    Job(super::jobs::JobCommand),
    /// Show who proposed, approved and executed, and what was refused
    #[command(after_help = "Example:\n  pubverify audit --json")]
    Audit,
    /// Run the scheduler with the dashboard, the API and MCP
    #[command(after_help = "Example:\n  pubverify serve --listen 127.0.0.1:8787")]
    Serve {
        /// The address and port
        #[arg(long, default_value = "127.0.0.1:8787", value_name = "ADDRESS")]
        listen: String,
    },
    /// Keep `serve` running for this user, after a restart too
    #[command(subcommand, after_help = "Example:\n  pubverify service install")]
    Service(super::daemon::ServiceCommand),
    /// Be an MCP server on standard input and output; with no --as, for checks and tasks only
    #[command(after_help = "Example:\n  pubverify mcp --as zhihu")]
    Mcp,
    /// Make and revoke tokens for the dashboard, the API and MCP
    #[command(
        subcommand,
        after_help = "Example:\n  pubverify token create --agent zhihu --role platform"
    )]
    Token(super::tokens::TokenCommand),
    /// Write a commented configuration, or the files for an agent runtime
    #[command(
        after_help = "Example:\n  pubverify init --follow https://blog.csdn.net/USER https://juejin.cn/user/ID"
    )]
    Init(super::init::Init),
    /// Check the configuration, database, proxy, channels, browser and backlog
    #[command(after_help = "Example:\n  pubverify doctor --online")]
    Doctor {
        /// Also try each road of each platform, on its most recently verified post
        #[arg(long)]
        online: bool,
    },
    /// See the whole story on a simulated site, with no network and no set-up
    #[command(after_help = "Example:\n  pubverify demo --serve")]
    Demo {
        /// Leave the dashboard open on its data
        #[arg(long)]
        serve: bool,
        /// The dashboard's address; port 0 is any free one
        #[arg(
            long,
            default_value = "127.0.0.1:0",
            value_name = "ADDRESS",
            requires = "serve"
        )]
        listen: String,
    },
    /// Back the store up, or copy it to PostgreSQL
    #[command(
        subcommand,
        after_help = "Example:\n  pubverify db backup pubverify-backup.db"
    )]
    Db(super::db::DbCommand),
    /// Print completions for a shell
    #[command(
        after_help = "Example:\n  pubverify completions bash > ~/.local/share/bash-completion/completions/pubverify"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Try the channels, and see or resend what they have not accepted
    #[command(subcommand, after_help = "Example:\n  pubverify notify test")]
    Notify(super::notify::NotifyCommand),
    /// List the platforms, with what each needs and how often it is looked at
    #[command(after_help = "Example:\n  pubverify platforms")]
    Platforms,
}

/// `--config`, ahead of parsing: the file names the language of `--help` and of usage errors.
pub(super) fn config_flag() -> Option<PathBuf> {
    let mut words = std::env::args_os();
    while let Some(word) = words.next() {
        if word == "--config" {
            return words.next().map(PathBuf::from);
        }
        if let Some(path) = word
            .to_str()
            .and_then(|word| word.strip_prefix("--config="))
        {
            return Some(path.into());
        }
    }
    None
}
