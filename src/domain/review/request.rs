//! An envelope that waits for a decision.

use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{
    citation,
    envelope::{Envelope, Interpretation},
    id_as_text, standing,
};
use crate::domain::{
    access::{
        audit::AuditEntry,
        roles::{Action, Caller},
    },
    display_as_json_name,
    error::{Error, Result},
    event::{Alert, EventType},
    id::{JobId, ReviewId},
    job::{Job, JobChange},
    kpi::{self, Failure, wording},
    message::{Language, Message, Stored, message},
    team::{Role, Team},
    time::after,
    words,
};

const TO_DECIDE: SignedDuration = SignedDuration::from_hours(24);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ReviewStatus {
    Pending,
    Approved,
    Rejected,
    /// It waits for the owner.
    Escalated,
}

display_as_json_name!(ReviewStatus);

impl ReviewStatus {
    pub fn label(self) -> Message {
        message!("review-status", name = self.to_string())
    }
}

/// A request, with the figures that it rests on. The whole snapshot is kept apart, by its hash.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Review {
    #[serde(with = "id_as_text")]
    #[schemars(with = "String")]
    pub id: ReviewId,
    pub status: ReviewStatus,
    pub account: String,
    pub from_agent: String,
    pub to_agent: String,
    pub snapshot_sha256: String,
    /// The snapshot's `window`, `followers`, `content` sums and, from version 2 on, `period`.
    pub figures: Value,
    /// Why any of these figures is null, leaves something out or rests on inexact counts.
    #[serde(default)]
    pub caveats: Vec<Caveat>,
    pub agent_interpretation: Interpretation,
    /// The interpretation's text with its citations filled in, if it has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rendered_text: Option<String>,
    /// Here, in `blockers` and in `note`, citations are filled in.
    pub requested_decision: String,
    pub blockers: Vec<String>,
    #[schemars(with = "String")]
    pub submitted_at: Timestamp,
    /// Who carries it out, if that is not its proposer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub executor: Option<String>,
    /// Whether it answers a nightly job.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub routine: bool,
    pub decided_by: Option<String>,
    pub note: Option<String>,
    /// The job that its approval made.
    pub job: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Caveat {
    pub path: String,
    pub reason: Message,
}

impl Caveat {
    /// The figure's name, and what is to be said of it.
    pub fn message(&self) -> Message {
        match pubverify_figures::lookup(&self.path) {
            Some(row) => message!(
                "at-place",
                place = wording::name(&row),
                message = self.reason
            ),
            None => self.reason.clone(),
        }
    }
}

/// A new or decided review, with all that must be stored in the same transaction.
pub(crate) struct ReviewChange {
    pub review: Review,
    /// Its subject is set once the review has an id.
    pub entry: AuditEntry,
    /// The job that carries out an approval.
    pub job: Option<JobChange>,
}

/// Why the envelope may not go from its sender to its receiver.
pub(crate) fn wrong_parties(envelope: &Value, caller: &Caller, team: Team<'_>) -> Vec<Failure> {
    let from = envelope["from_agent"].as_str().unwrap_or("");
    let to = envelope["to_agent"].as_str().unwrap_or("");
    let is_analyst = team
        .role_of(from)
        .or(caller.role().filter(|_| caller.name() == from))
        == Some(Role::Analyst);
    let mut accounts = kpi::accounts(&envelope["snapshot"]).into_iter();
    let foreign = accounts.find(|account| !is_analyst && team.agent_of(account) != Some(from));
    let mut failures = Vec::new();
    if let Some(account) = foreign {
        failures.push(Failure::new(
            "sender",
            message!("team-not-its-account", name = from, account),
        ));
    } else if let Some(name) = caller.agent().filter(|name| *name != from) {
        failures.push(Failure::new(
            "sender",
            message!("review-in-another-name", name, from),
        ));
    }
    if !matches!(team.role_of(to), Some(Role::Director | Role::Owner)) {
        failures.push(Failure::new(
            "receiver",
            message!("review-wrong-receiver", to),
        ));
    }
    failures
}

fn figures_of(snapshot: &Value) -> Value {
    let content = snapshot["content"].as_object().into_iter().flatten();
    let sums = content.filter(|(_, figure)| !figure.is_array());
    let sums: Map<_, _> = sums
        .map(|(name, sum)| (name.clone(), sum.clone()))
        .collect();
    let mut figures = json!({
        "window": snapshot["inputs"]["window"],
        "followers": snapshot["followers"],
        "content": sums,
    });
    if let Some(period) = snapshot.get("period") {
        figures["period"] = period.clone();
    }
    figures
}

/// Of the figures that a review shows, and of those that it rests on.
fn caveats_of(envelope: &Envelope) -> Vec<Caveat> {
    let is_shown = |path: &str| {
        let sections = ["followers.", "content.", "period.", "inputs.window"];
        sections.iter().any(|section| path.starts_with(section)) && !path.contains('[')
    };
    let evidence = &envelope.agent_interpretation.evidence_paths;
    let mut remarks = kpi::remarks(&envelope.snapshot);
    remarks.retain(|remark| is_shown(&remark.path) || evidence.contains(&remark.path));
    remarks
        .into_iter()
        .map(|remark| Caveat {
            path: remark.path,
            reason: remark.reason,
        })
        .collect()
}

/// An analyst does no work. Its request goes to the accounts' agent or, if there is not just one, to its receiver.
fn executor_of(envelope: &Envelope, team: Team<'_>) -> Option<String> {
    let accounts = kpi::accounts(&envelope.snapshot).into_iter();
    let mut agents: Vec<_> = accounts.map(|account| team.agent_of(account)).collect();
    agents.dedup();
    let executor = match agents[..] {
        [Some(agent)] => agent,
        _ => &envelope.to_agent,
    };
    (executor != envelope.from_agent).then(|| executor.into())
}

impl Review {
    /// Of an envelope that has passed every gate.
    pub fn new(envelope: Envelope, team: Team<'_>, language: Language, now: Timestamp) -> Self {
        let text = envelope.agent_interpretation.text.as_deref();
        let filled = |text: &str| citation::filled(text, &envelope.snapshot, language);
        Self {
            id: ReviewId::default(),
            status: ReviewStatus::Pending,
            account: envelope.snapshot["account"].as_str().unwrap_or("").into(),
            figures: figures_of(&envelope.snapshot),
            caveats: caveats_of(&envelope),
            executor: executor_of(&envelope, team),
            rendered_text: text.filter(|text| citation::is_in(text)).map(filled),
            requested_decision: filled(&envelope.requested_decision),
            blockers: envelope
                .blockers
                .iter()
                .map(|blocker| filled(blocker))
                .collect(),
            from_agent: envelope.from_agent,
            to_agent: envelope.to_agent,
            snapshot_sha256: envelope.snapshot_sha256,
            agent_interpretation: envelope.agent_interpretation,
            routine: false,
            submitted_at: now,
            decided_by: None,
            note: None,
            job: None,
        }
    }

    /// What its proposer wrote, as a person reads it.
    pub fn explanation(&self) -> Option<&str> {
        self.rendered_text
            .as_deref()
            .or(self.agent_interpretation.text.as_deref())
    }

    /// The real reads, change and pace, to stand beside its explanation wherever that is shown.
    pub fn standing(&self) -> Message {
        standing::of(&self.figures)
    }

    pub fn executor(&self) -> &str {
        self.executor.as_ref().unwrap_or(&self.from_agent)
    }

    pub fn set_job(&mut self, job: JobId) {
        self.job = Some(job.to_string());
    }

    /// Its JSON, with each message beside its English.
    pub fn stored(&self) -> Value {
        let caveat = |Caveat { path, reason }: &Caveat| json!({"path": path, "reason": Stored(reason.clone())});
        let mut doc = json!(self);
        doc["caveats"] = self.caveats.iter().map(caveat).collect();
        doc
    }

    /// What the owner hears when it reaches its status. An approval speaks through its job.
    pub fn alert(&self) -> Option<Alert> {
        let id = self.id;
        let request = words::shortened(&words::plain(&self.requested_decision), 200);
        Some(match self.status {
            ReviewStatus::Pending => {
                let text = message!(
                    "review-submitted",
                    id,
                    from = self.from_agent,
                    to = self.to_agent,
                    request
                );
                Alert::new(EventType::ReviewSubmitted, text)
            }
            ReviewStatus::Escalated => Alert::new(
                EventType::ReviewEscalated,
                message!("review-escalated", id, request),
            ),
            ReviewStatus::Rejected => Alert::new(
                EventType::ReviewRejected,
                message!("review-rejected", id, request),
            ),
            ReviewStatus::Approved => return None,
        })
    }

    /// What stops its agent, which the owner hears at once and not after the decision.
    pub fn blocked(&self) -> Option<Alert> {
        let blockers = self
            .blockers
            .iter()
            .map(|blocker| words::shortened(blocker, 300));
        let blockers = Some(Message::clauses(blockers)).filter(|blockers| !blockers.is_empty())?;
        let text = message!(
            "review-blocked",
            from = self.from_agent,
            account = self.account,
            blockers
        );
        Some(Alert::new(EventType::ReviewBlocked, text))
    }

    /// When the owner is reminded of it, if it is still undecided then.
    pub fn remind_at(&self) -> Option<Timestamp> {
        let is_undecided = matches!(self.status, ReviewStatus::Pending | ReviewStatus::Escalated);
        is_undecided.then(|| after(self.submitted_at, TO_DECIDE))
    }

    pub fn reminder(&self) -> Alert {
        let request = words::shortened(&self.requested_decision, 200);
        let text = message!(
            "review-undecided",
            id = self.id,
            from = self.from_agent,
            request
        );
        Alert::new(EventType::ReviewOverdue, text)
    }

    /// Whether it is the review that this nightly job asks for: of its snapshot, or of a later one.
    pub fn answers(&self, job: &Job) -> bool {
        job.request["snapshot_sha256"] == self.snapshot_sha256
            || (job.request["account"] == self.account && self.submitted_at >= job.started_at)
    }

    pub fn submit(self) -> ReviewChange {
        let detail = message!(
            "audit-review-submit",
            to = self.to_agent,
            request = self.requested_decision
        );
        ReviewChange {
            entry: AuditEntry::new(&self.from_agent, "review.submit", detail, self.submitted_at),
            review: self,
            job: None,
        }
    }

    pub fn may_decide(&self, decision: ReviewStatus, by: &Caller) -> bool {
        by.may(Action::Decide) && self.objection(decision, by).is_none()
    }

    fn objection(&self, decision: ReviewStatus, by: &Caller) -> Option<Message> {
        let id = self.id;
        if by.agent() == Some(&self.from_agent) {
            return Some(message!("review-own-request", id));
        }
        match self.status {
            ReviewStatus::Approved | ReviewStatus::Rejected => Some(message!(
                "review-is-decided",
                id,
                status = self.status.label()
            )),
            ReviewStatus::Escalated if !by.is_owner() || decision == ReviewStatus::Escalated => {
                Some(message!("review-is-the-owner-s", id))
            }
            _ if by.is_owner() || by.name() == self.to_agent => None,
            _ => Some(message!("review-sent-to-another", id, to = self.to_agent)),
        }
    }

    pub fn decide(
        mut self,
        decision: ReviewStatus,
        note: Option<String>,
        by: &Caller,
        now: Timestamp,
    ) -> Result<ReviewChange> {
        if let Some(objection) = self.objection(decision, by) {
            return Err(Error::new(objection).refused());
        }
        let action = match decision {
            ReviewStatus::Approved => "review.approve",
            ReviewStatus::Rejected => "review.reject",
            ReviewStatus::Escalated => "review.escalate",
            ReviewStatus::Pending => return Err(Error::new(message!("review-no-decision"))),
        };
        let entry = AuditEntry::new(by.name(), action, note.clone().unwrap_or_default(), now);
        self.status = decision;
        self.decided_by = Some(by.name().into());
        self.note = note.or(self.note);
        let job = (decision == ReviewStatus::Approved).then(|| Job {
            request: json!({"review": self}),
            ..Job::new(&self.requested_decision, self.executor(), by.name(), now)
        });
        Ok(ReviewChange {
            review: self,
            entry,
            job: job.map(Job::hand_out),
        })
    }
}
