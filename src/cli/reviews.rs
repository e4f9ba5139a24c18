//! `pubverify review` and `pubverify audit`.

use std::path::PathBuf;

use serde_json::Value;

use super::{choice, exit::Exit, gates, output::Output, print};
use crate::{
    domain::{
        access::audit::AuditEntry,
        error::Result,
        id::ReviewId,
        message::{Message, message},
        review::{
            request::{Review, ReviewStatus},
            standing,
        },
        words,
    },
    service::{Service, tasks::PageRange},
};

const EARNED: &str = "/period/reads";
const CHANGE: &str = "/period/reads_change_pct";
/// The columns of figures, each with its place in a review's `figures`.
const FIGURES: [(&str, &str); 8] = [
    ("from", "/window/from"),
    ("to", "/window/to"),
    ("gain", "/followers/period_gain"),
    ("pace", "/followers/pace_ratio"),
    ("earned", EARNED),
    ("change", CHANGE),
    ("reads", "/content/total_reads"),
    ("favorite-rate", "/content/favorite_rate_pct"),
];

#[derive(clap::Args)]
pub(super) struct DecisionArgs {
    /// The review
    id: ReviewId,
    /// Why
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,
}

#[derive(clap::Subcommand)]
pub(super) enum ReviewCommand {
    /// Hand in an envelope for a decision
    #[command(after_help = "Example:\n  pubverify review submit envelope.json --as zhihu")]
    Submit {
        /// The envelope, or - for standard input
        envelope: PathBuf,
    },
    /// List reviews, with the same figures for every account
    #[command(after_help = "Example:\n  pubverify review list --status pending")]
    List {
        /// Only these statuses
        #[arg(long, value_delimiter = ',', value_parser = choice::<ReviewStatus>())]
        status: Vec<ReviewStatus>,
    },
    /// Approve a request, which makes a job for its proposer
    #[command(after_help = "Example:\n  pubverify review approve 3 --as media")]
    Approve(DecisionArgs),
    /// Reject a request
    #[command(
        after_help = "Example:\n  pubverify review reject 3 --as media --note \"Wait for a week's data\""
    )]
    Reject(DecisionArgs),
    /// Leave a request to the owner
    #[command(after_help = "Example:\n  pubverify review escalate 3 --as media")]
    Escalate(DecisionArgs),
}

pub(super) async fn run(command: ReviewCommand, service: &Service, output: Output) -> Result<Exit> {
    let decide = |DecisionArgs { id, note }, decision| service.decide(id, decision, note);
    let review = match command {
        ReviewCommand::Submit { envelope } => {
            match service.submit(gates::read_json(&envelope)?).await? {
                Ok(review) => review,
                Err(failures) => return Ok(gates::report(failures, output)),
            }
        }
        ReviewCommand::List { status } => {
            return Ok(list(
                &service.reviews(status, PageRange::ALL).await?,
                output,
            ));
        }
        ReviewCommand::Approve(decision) => decide(decision, ReviewStatus::Approved).await?,
        ReviewCommand::Reject(decision) => decide(decision, ReviewStatus::Rejected).await?,
        ReviewCommand::Escalate(decision) => decide(decision, ReviewStatus::Escalated).await?,
    };
    let status = review.status.label();
    let mut parts = vec![message!(
        "review-headline",
        id = review.id,
        status,
        request = review.requested_decision
    )];
    parts.extend(
        review
            .job
            .iter()
            .map(|job| message!("review-made-job", job, agent = review.executor())),
    );
    output.result(&review, || output.say(&Message::clauses(parts)));
    Ok(Exit::Success)
}

/// A table, and below it the caveats of the figures that it marks.
fn list(reviews: &[Review], output: Output) -> Exit {
    let columns = ["id", "status", "account"]
        .into_iter()
        .chain(FIGURES.map(|(name, _)| name))
        .chain(["request"]);
    let header: Vec<_> = columns
        .map(|name| message!("review-column", name))
        .collect();
    let row = |review: &Review| {
        let mut cells = vec![
            review.id.to_string(),
            output.say(&review.status.label()),
            review.account.clone(),
        ];
        cells.extend(FIGURES.map(|(_, pointer)| output.say(&cell(review, pointer))));
        cells.push(words::shortened(&review.requested_decision, 40));
        cells
    };
    let exit = print::list(reviews, &header, row, output);
    for review in reviews.iter().filter(|_| !output.json) {
        let is_marked = |path: &str| FIGURES.iter().any(|(_, pointer)| is_at(path, pointer));
        for caveat in review
            .caveats
            .iter()
            .filter(|caveat| is_marked(&caveat.path))
        {
            output.tell(&message!(
                "review-caveat",
                id = review.id,
                caveat = caveat.message()
            ));
        }
    }
    exit
}

/// A window that is not over is marked at its last day.
fn is_at(path: &str, pointer: &str) -> bool {
    let path = if path == "inputs.window" {
        "window.to"
    } else {
        path
    };
    path.split('.').eq(pointer.split('/').skip(1))
}

fn cell(review: &Review, pointer: &str) -> Message {
    let period = &review.figures["period"];
    let shown = match review.figures.pointer(pointer) {
        Some(Value::Number(_)) if pointer == EARNED => standing::reads(period).unwrap_or_default(),
        Some(Value::Number(_)) if pointer == CHANGE && period["direction"] == "unclear" => {
            standing::change(period)
        }
        Some(Value::String(text)) => text.into(),
        Some(Value::Number(number)) => number.to_string().into(),
        Some(_) => message!("review-figure-unknown"),
        None => "-".into(),
    };
    if review
        .caveats
        .iter()
        .any(|caveat| is_at(&caveat.path, pointer))
    {
        message!("review-figure-marked", shown)
    } else {
        shown
    }
}

pub(super) async fn audit(service: &Service, output: Output) -> Result<Exit> {
    let entries = service.audit(PageRange::ALL).await?;
    let header =
        ["when", "who", "action", "of", "detail"].map(|name| message!("audit-column", name));
    let row = |entry: &AuditEntry| {
        let subject = if entry.refused {
            message!("audit-refused")
        } else {
            entry.subject_label()
        };
        vec![
            print::time(entry.at, service.config()),
            entry.actor.clone(),
            output.say(&entry.action_label()),
            output.say(&subject),
            words::shortened(&output.say(&entry.detail), 100),
        ]
    };
    Ok(print::list(&entries, &header, row, output))
}
