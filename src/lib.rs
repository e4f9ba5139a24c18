//! Checks that a published post can really be seen by a logged-out reader.
//!
//! ```no_run
//! use pubverify::{Checker, Config, Post, Status};
//!
//! # async fn example() -> Result<(), pubverify::Error> {
//! let checker = Checker::new(Config::load(None)?);
//! let post = Post::new("https://blog.csdn.net/example/article/details/1").title("My title");
//! let verdict = checker.check(&post).await?;
//! if verdict.status != Status::Verified {
//!     println!("{}", verdict.reason);
//! }
//! # Ok(())
//! # }
//! ```
//!
//! A post that is missing or walled is a [`Verdict`], not an [`Error`]. Everything beyond a single
//! check is offered through the command line.

mod check;
mod cli;
mod config;
mod demo;
mod domain;
mod fetch;
mod input;
mod mcp;
mod notify;
mod proof;
mod report;
mod runner;
mod server;
mod service;
mod sheet;
mod store;
#[cfg(test)]
mod testing;

pub use check::{Checker, Post};
pub use cli::run_command_line;
pub use config::Config;
pub use domain::{
    error::Error,
    verdict::{Condition, ConditionName, Outcome, Status, Verdict},
};
pub use pubverify_probes::{Count, Counts, Listing, Precision, State};
