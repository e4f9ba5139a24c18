//! `pubverify handoff` and `pubverify lint`, which need no database.

use crate::domain::typed::json;
use std::path::PathBuf;

use super::{
    exit::Exit,
    figures::read_json,
    output::{BAD, GOOD, Output},
};
use crate::domain::{
    error::Result,
    kpi::{Failure, Gate},
    review::{
        envelope::{self, Proposal},
        lint,
    },
    words::plain,
};

#[derive(clap::Subcommand)]
pub(super) enum Handoff {
    /// Wrap a snapshot, your reading of it and your request in an envelope
    #[command(
        after_help = "Example:\n  pubverify handoff build --snapshot s.json --from zhihu --to media --status ahead_of_required_pace \\\n    --evidence followers.pace_ratio --request keep_current_topic_mix"
    )]
    Build {
        /// The snapshot, as `kpi` printed it
        #[arg(long, value_name = "FILE")]
        snapshot: PathBuf,
        /// The agent that proposes
        #[arg(long, value_name = "AGENT")]
        from: String,
        #[command(flatten)]
        proposal: Proposal,
    },
    /// Check an envelope, and list every failure
    #[command(after_help = "Example:\n  pubverify handoff verify envelope.json")]
    Verify {
        /// The envelope, or - for standard input
        envelope: PathBuf,
    },
}

#[derive(clap::Args)]
pub(super) struct Lint {
    /// The report, in Chinese or English, or - for standard input
    report: PathBuf,
    /// The snapshot that it explains
    #[arg(long, value_name = "FILE")]
    snapshot: PathBuf,
}

/// Words on a terminal, and JSON for a program.
pub(super) fn report(failures: Vec<Failure>, output: Output) -> Exit {
    let gate = Gate::from(failures);
    let line = |failure: &Failure| {
        format!(
            "{BAD}✗{BAD:#} {}{}: {}",
            failure
                .line
                .map(|line| format!("line {line}, "))
                .unwrap_or_default(),
            failure.rule,
            plain(&failure.message.to_string())
        )
    };
    match (output.is_for_a_person(), gate.pass) {
        (false, _) => output.json_line(&gate),
        (true, true) => output.text(&format!("{GOOD}✓{GOOD:#} pass")),
        (true, false) => output.text(
            &gate
                .failures
                .iter()
                .map(line)
                .collect::<Vec<_>>()
                .join("\n"),
        ),
    }
    if gate.pass {
        Exit::Success
    } else {
        Exit::Failed
    }
}

pub(super) fn handoff(command: Handoff, output: Output) -> Result<Exit> {
    let failures = match command {
        Handoff::Verify { envelope } => json::parse(&crate::config::text::read_text(&envelope)?)
            .map_or_else(
                |error| vec![Failure::new("shape", error.message().clone())],
                |envelope| envelope::verify(&envelope),
            ),
        Handoff::Build {
            snapshot,
            from,
            proposal,
        } => {
            let built = envelope::build(from, read_json(&snapshot)?, proposal);
            let failures = envelope::verify(&built);
            if failures.is_empty() {
                output.document(&built);
                return Ok(Exit::Success);
            }
            // Standard output is usually the envelope's file.
            failures
                .iter()
                .filter(|_| !output.is_for_a_person())
                .for_each(|failure| output.note(&format!("refused: {}", failure.message)));
            failures
        }
    };
    Ok(report(failures, output))
}

pub(super) fn lint(args: &Lint, output: Output) -> Result<Exit> {
    Ok(report(
        lint::against_verified(
            &crate::config::text::read_text(&args.report)?,
            &read_json(&args.snapshot)?,
        ),
        output,
    ))
}
