//! A job's JSON, whose fields are a promise to programs. How the store keeps a job may change.

use std::collections::BTreeSet;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::{AgentMessage, Brief, Job, JobReport, JobStatus};
use crate::domain::message::Message;

/// A piece of an agent's work.
#[derive(Serialize, JsonSchema)]
pub(crate) struct JobView {
    id: String,
    name: Message,
    agent: String,
    status: JobStatus,
    /// Why it failed, or what it still waits for.
    reason: Option<Message>,
    /// The platforms on which a post must be verified before it is done.
    expect: Vec<String>,
    /// The article's title, by which its posts are looked for on followed accounts.
    title: Option<String>,
    /// The article that it publishes.
    article: Option<String>,
    /// While it is unconfirmed: the platforms on which its post cannot be seen.
    unchecked: Vec<String>,
    #[serde(flatten)]
    brief: Brief,
    /// The job that this one is a part of.
    parent: Option<String>,
    children: Vec<String>,
    /// For a job that an approval or the nightly review made: all that was asked.
    request: Value,
    /// The agent's own word on what it did. Nothing has checked it.
    receipt: Option<String>,
    started_by: String,
    #[schemars(with = "String")]
    started_at: Timestamp,
    #[schemars(with = "String")]
    due_at: Timestamp,
    #[schemars(with = "Option<String>")]
    finished_at: Option<Timestamp>,
    /// When it was handed to its agent, for as long as that has not accepted it.
    #[schemars(with = "Option<String>")]
    handed_at: Option<Timestamp>,
    /// When an agent that it was handed to took it up.
    #[schemars(with = "Option<String>")]
    accepted_at: Option<Timestamp>,
    /// The agent's messages that really reached the owner.
    notified: Vec<AgentMessage>,
    /// What pubverify has reported by itself.
    reported: BTreeSet<JobReport>,
    /// Whether its agent had called it finished before it failed or was cancelled.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    was_claimed: bool,
    /// Whether it was failed for its posts, and not by somebody's word.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    failed_for_posts: bool,
    /// The platforms on whose list its post has been looked for.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    searched: BTreeSet<String>,
}

impl From<Job> for JobView {
    fn from(job: Job) -> Self {
        Self {
            id: job.id.to_string(),
            article: job.article.map(|id| id.to_string()),
            name: job.name,
            agent: job.agent,
            status: job.status,
            reason: job.reason,
            expect: job.expect,
            title: job.title,
            unchecked: job.unchecked,
            brief: job.brief,
            parent: job.parent,
            children: job.children,
            request: job.request,
            receipt: job.receipt,
            started_by: job.started_by,
            started_at: job.started_at,
            due_at: job.due_at,
            finished_at: job.finished_at,
            handed_at: job.handed_at,
            accepted_at: job.accepted_at,
            notified: job.notified,
            reported: job.reported,
            was_claimed: job.was_claimed,
            failed_for_posts: job.failed_for_posts,
            searched: job.searched,
        }
    }
}

impl Job {
    pub fn view(&self) -> JobView {
        self.clone().into()
    }
}
