//! `pubverify review` and `pubverify audit`.

use crate::domain::id::ReviewId;
use std::path::PathBuf;

use serde_json::Value;

use super::{exit::Exit, figures::read_json, gates, output::Output, print, story};
use crate::{
    domain::{
        error::Result,
        review::{
            request::{Entry, Review, ReviewStatus},
            roles::Action,
        },
        words::{plain, shortened},
    },
    service::Service,
    store::Page,
};

#[derive(clap::Args)]
pub(super) struct Decision {
    /// The review
    id: ReviewId,
    /// Why
    #[arg(long, visible_alias = "reason", value_name = "TEXT")]
    note: Option<String>,
}

#[derive(clap::Subcommand)]
pub(super) enum Command {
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
        #[arg(long, value_delimiter = ',')]
        status: Vec<ReviewStatus>,
    },
    /// Approve a request, which makes a job for its proposer
    #[command(after_help = "Example:\n  pubverify review approve 3 --as media")]
    Approve(Decision),
    /// Reject a request
    #[command(
        after_help = "Example:\n  pubverify review reject 3 --as media --note \"Wait for a week's data\""
    )]
    Reject(Decision),
    /// Leave a request to the owner
    #[command(after_help = "Example:\n  pubverify review escalate 3 --as media")]
    Escalate(Decision),
}

fn row(review: &Review) -> Vec<String> {
    let figure = |path: &&str| match review.figures.pointer(path) {
        Some(Value::String(text)) => text.clone(),
        Some(Value::Number(number)) => number.to_string(),
        _ => "unknown".into(),
    };
    let figures = [
        "/window/from",
        "/window/to",
        "/followers/period_gain",
        "/followers/pace_ratio",
        "/content/total_reads",
        "/content/favorite_rate_pct",
    ];
    [
        review.id.clone(),
        review.status.to_string(),
        review.account.clone(),
    ]
    .into_iter()
    .chain(figures.iter().map(figure))
    .chain([shortened(&review.requested_decision, 40)])
    .collect()
}

pub(super) async fn run(command: Command, service: &Service, output: Output) -> Result<Exit> {
    let review = match command {
        Command::Submit { envelope } => match service.submit(read_json(&envelope)?).await? {
            Ok(review) => review,
            Err(failures) => return Ok(gates::report(failures, output)),
        },
        Command::List { status } => {
            let header = [
                "ID",
                "STATUS",
                "ACCOUNT",
                "FROM",
                "TO",
                "GAIN",
                "PACE",
                "READS",
                "FAVOURITE %",
                "REQUEST",
            ];
            return Ok(print::list(
                &service.reviews(status, Page::ALL).await?,
                &header,
                row,
                output,
            ));
        }
        Command::Approve(Decision { id, note }) => {
            service.decide(id, ReviewStatus::Approved, note).await?
        }
        Command::Reject(Decision { id, note }) => {
            service.decide(id, ReviewStatus::Rejected, note).await?
        }
        Command::Escalate(Decision { id, note }) => {
            service.decide(id, ReviewStatus::Escalated, note).await?
        }
    };
    let job = review
        .job
        .as_ref()
        .map(|job| format!("; job {job} is {}'s", review.from_agent))
        .unwrap_or_default();
    output.result(&review, || {
        plain(&format!(
            "review {}  {}  {}{job}",
            review.id, review.status, review.requested_decision
        ))
    });
    Ok(Exit::Success)
}

pub(super) async fn audit(service: &Service, output: Output) -> Result<Exit> {
    let app = service.allow(Action::ReadAudit).await?;
    let row = |entry: &Entry| {
        vec![
            story::local(Some(entry.at), app),
            entry.actor.clone(),
            entry.action.clone(),
            if entry.refused {
                "REFUSED".into()
            } else {
                entry.subject.clone()
            },
            shortened(&entry.detail, 100),
        ]
    };
    Ok(print::list(
        &app.store.audit(Page::ALL).await?,
        &["WHEN", "WHO", "ACTION", "OF", "DETAIL"],
        row,
        output,
    ))
}
