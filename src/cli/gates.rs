//! `pubverify handoff`, `lint`, `kpi render` and `kpi paths`, which need no database.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{
    exit::Exit,
    output::{BAD, GOOD, Output},
    print,
};
use crate::{
    config::text::{Largest, read_text},
    domain::{
        error::Result,
        kpi::{self, Failure, Gate},
        message::{Message, message},
        review::{
            citation::{self, Citable, CitationFilter},
            envelope::{self, Proposal},
            lint::{self, Strictness},
        },
        typed::json,
        words::plain,
    },
};

const BUILD_EXAMPLE: &str = "Example:
  pubverify handoff build --snapshot s.json --from zhihu --to media --status ahead_of_required_pace \\
    --evidence followers.pace_ratio --request keep_current_topic_mix";

#[derive(clap::Subcommand)]
pub(super) enum Handoff {
    /// Wrap a snapshot, your reading of it and your request in an envelope
    #[command(after_help = BUILD_EXAMPLE)]
    Build(Build),
    /// Check an envelope, and list every failure
    #[command(after_help = "Example:\n  pubverify handoff verify envelope.json")]
    Verify {
        /// The envelope, or - for standard input
        envelope: PathBuf,
    },
}

#[derive(clap::Args)]
pub(super) struct Build {
    /// The snapshot, as `kpi` printed it
    #[arg(long, value_name = "FILE")]
    snapshot: PathBuf,
    /// The agent that proposes
    #[arg(long, value_name = "AGENT")]
    from: String,
    /// The agent that decides
    #[arg(long, value_name = "AGENT")]
    to: String,
    /// Your reading, such as ahead_of_required_pace or behind_required_pace
    #[arg(long)]
    status: String,
    /// The figures that it rests on, such as followers.pace_ratio
    #[arg(long, required = true, num_args = 1.., value_delimiter = ',', value_name = "PATH")]
    evidence: Vec<String>,
    /// The decision that you ask for
    #[arg(long, value_name = "DECISION")]
    request: String,
    /// An explanation, which must pass the report linter
    #[arg(long, allow_hyphen_values = true)]
    text: Option<String>,
    /// Something that stands in your way; may be repeated
    #[arg(long = "blocker", value_name = "TEXT")]
    blockers: Vec<String>,
}

#[derive(clap::Args)]
pub(super) struct Lint {
    /// The report, in Chinese or English, or - for standard input
    report: PathBuf,
    /// The snapshot that it explains
    #[arg(long, value_name = "FILE")]
    snapshot: PathBuf,
    /// Refuse every figure that is typed instead of cited
    #[arg(long)]
    strict: bool,
}

#[derive(clap::Args)]
pub(super) struct Render {
    /// A text with citations, a file that holds one, or - for standard input
    #[arg(allow_hyphen_values = true)]
    text: String,
    /// The snapshot that it explains
    #[arg(long, value_name = "FILE")]
    snapshot: PathBuf,
}

#[derive(clap::Args)]
pub(super) struct Paths {
    /// The snapshot, as `kpi` printed it
    #[arg(long, value_name = "FILE")]
    snapshot: PathBuf,
}

pub(super) fn read_json(path: &Path) -> Result<Value> {
    json::parse(&read_text(path, Largest::Figures)?).map_err(|error| error.in_file(path))
}

fn describe(failure: &Failure) -> Message {
    let Failure {
        rule,
        message,
        line,
    } = failure;
    match line {
        Some(line) => message!("gate-failure-on-line", line, rule, message),
        None => message!("gate-failure", rule, message),
    }
}

/// Words on a terminal, and JSON for a program.
pub(super) fn report(failures: Vec<Failure>, output: Output) -> Exit {
    let gate = Gate::from(failures);
    if !output.is_for_a_person() {
        output.json_line(&gate);
        // Standard output is often a file, which nobody would look in.
        gate.failures
            .iter()
            .map(describe)
            .for_each(|failure| output.note(failure));
    } else if gate.pass {
        output.text(&format!(
            "{GOOD}✓{GOOD:#} {}",
            output.say(&message!("gate-pass"))
        ));
    } else {
        for failure in &gate.failures {
            output.text(&format!("{BAD}✗{BAD:#} {}", output.say(&describe(failure))));
        }
    }
    if gate.pass {
        Exit::Success
    } else {
        Exit::Failed
    }
}

pub(super) fn handoff(command: Handoff, output: Output) -> Result<Exit> {
    match command {
        Handoff::Build(args) => build(args, output),
        Handoff::Verify { envelope } => {
            let failures = match json::parse(&read_text(&envelope, Largest::Figures)?) {
                Ok(envelope) => envelope::verify(&envelope, Strictness::TypedOrCited),
                Err(error) => vec![Failure::new("shape", error.message())],
            };
            Ok(report(failures, output))
        }
    }
}

fn build(args: Build, output: Output) -> Result<Exit> {
    let proposal = Proposal {
        to: args.to,
        status: args.status,
        evidence: args.evidence,
        request: args.request,
        text: args.text,
        blockers: args.blockers,
    };
    let built = envelope::build(args.from, read_json(&args.snapshot)?, proposal);
    let failures = envelope::verify(&built, Strictness::TypedOrCited);
    if !failures.is_empty() {
        return Ok(report(failures, output));
    }
    output.document(&built);
    Ok(Exit::Success)
}

pub(super) fn lint(args: &Lint, output: Output) -> Result<Exit> {
    let text = read_text(&args.report, Largest::Writing)?;
    let snapshot = read_json(&args.snapshot)?;
    let failures = lint::check(&text, &snapshot, Strictness::strict_if(args.strict));
    Ok(report(
        failures.map_err(|error| error.in_file(&args.report))?,
        output,
    ))
}

pub(super) fn render(args: &Render, output: Output) -> Result<Exit> {
    let text = match citation::is_in(&args.text) {
        true => args.text.clone(),
        false => read_text(Path::new(&args.text), Largest::Writing)?,
    };
    let snapshot = read_json(&args.snapshot)?;
    let failures = kpi::verify(&snapshot);
    if !failures.is_empty() {
        return Ok(report(failures, output));
    }
    match citation::render(&text, &snapshot, output.language) {
        Ok(text) => {
            let lines = || text.lines().map(plain).collect::<Vec<_>>().join("\n");
            output.result(&json!({"text": text}), lines);
            Ok(Exit::Success)
        }
        Err(failures) => Ok(report(failures, output)),
    }
}

pub(super) fn paths(args: &Paths, output: Output) -> Result<Exit> {
    let snapshot = read_json(&args.snapshot)?;
    let failures = kpi::verify(&snapshot);
    if !failures.is_empty() {
        return Ok(report(failures, output));
    }
    let header = [
        message!("citation-column-path"),
        message!("citation-column-text"),
    ];
    let row = |citable: &Citable| vec![citation::of(&citable.path), citable.text.clone()];
    Ok(print::list(
        &citation::list(
            &snapshot,
            &CitationFilter::default(),
            usize::MAX,
            output.language,
        )?,
        &header,
        row,
        output,
    ))
}
