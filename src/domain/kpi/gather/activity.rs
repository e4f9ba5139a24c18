//! What agents claimed within a window, and what went wrong.

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::Timestamp;
use pubverify_figures::input::{
    self, AgentInput, ClaimResult, Ending, Foreign, Problem, ProblemKind, Unfiled, UnfiledPost,
};
use pubverify_probes::State;
use serde_json::json;

use super::{Past, Scope, past::is_down};
use crate::domain::{
    article::claim::{Claim, ClaimOutcome},
    event::EventType,
    id::{JobId, TaskId},
    identity::Roster,
    job::Job,
    kpi::Window,
    message::{Message, Stored},
    task::TaskStatus,
};

/// So many posts of no account are named.
const UNFILED_NAMED: usize = 10;

/// A job that was under way within the window.
pub(crate) struct JobPast {
    pub job: Job,
    /// Oldest first.
    pub events: Vec<JobEvent>,
}

/// Something that pubverify told the owner of a job.
pub(crate) struct JobEvent {
    pub name: EventType,
    pub at: Timestamp,
    /// Whose job it was then.
    pub agent: String,
}

/// Something that happened to a post within the window.
#[derive(Clone, Copy)]
pub(crate) struct Incident {
    pub kind: ProblemKind,
    pub at: Timestamp,
    pub ending: Option<Ending>,
}

/// It is shown the window's posts, each before its claim, and then its jobs.
pub(crate) struct Activity<'a> {
    scope: &'a Scope<'a>,
    roster: &'a Roster<'a>,
    window: &'a Window,
    agents: BTreeMap<String, AgentInput>,
    problems: Vec<(Timestamp, Problem)>,
    unfiled: Unfiled,
    seconds_to_visible: HashMap<TaskId, u64>,
    /// The jobs whose trouble is told already, as that of a post.
    told: HashSet<JobId>,
}

impl<'a> Activity<'a> {
    pub fn new(scope: &'a Scope<'a>, roster: &'a Roster<'a>, window: &'a Window) -> Self {
        let mut activity = Self {
            scope,
            roster,
            window,
            agents: BTreeMap::new(),
            problems: Vec::new(),
            unfiled: Unfiled::default(),
            seconds_to_visible: HashMap::new(),
            told: HashSet::new(),
        };
        for name in scope.accounts.iter().flat_map(|account| &account.agent) {
            activity.agent(name);
        }
        activity
    }

    fn agent(&mut self, name: &str) -> &mut AgentInput {
        self.agents
            .entry(name.into())
            .or_insert_with(|| AgentInput {
                name: name.into(),
                ..AgentInput::default()
            })
    }

    /// Takes note of a post that changed within the window, and gives its troubles for [`Self::add_trouble`].
    pub fn add_post(&mut self, past: &Past) -> Vec<Incident> {
        let (filing, window) = (&past.filing, self.window);
        let account = filing.account.as_ref();
        if !self
            .scope
            .has_post(account, filing.added_by.as_ref(), &filing.platform)
        {
            return Vec::new();
        }
        let is_new = window.contains(past.task.added_at) && past.status() != TaskStatus::Cancelled;
        let mut configured = self.roster.team.accounts.iter();
        if is_new && !configured.any(|known| Some(&known.name) == account) {
            self.add_unfiled(past);
        }
        if past.foreign(self.roster) == Some(Foreign::AnotherAuthor) {
            return Vec::from_iter(is_new.then_some(Incident {
                kind: ProblemKind::AnotherAuthor,
                at: past.task.added_at,
                ending: None,
            }));
        }
        let published_at = past.published_at(&[], &window.zone);
        let seconds = published_at.and_then(|at| past.seconds_to_visible(at));
        self.seconds_to_visible
            .extend(seconds.map(|seconds| (past.task.id, seconds)));
        let mut troubles = troubles(past);
        troubles.retain(|trouble| window.contains(trouble.at));
        troubles
    }

    fn add_unfiled(&mut self, past: &Past) {
        self.unfiled.count += 1;
        if self.unfiled.posts.len() < UNFILED_NAMED {
            self.unfiled.posts.push(UnfiledPost {
                id: past.task.id.to_string(),
                title: past.title_or_link(),
                url: past.url().clone(),
            });
        }
    }

    /// `state` is what the look that found it saw.
    pub fn add_trouble(
        &mut self,
        past: &Past,
        title: String,
        trouble: Incident,
        state: Option<State>,
    ) {
        let filing = &past.filing;
        let answering = (filing.account.as_ref()).and_then(|name| self.roster.team.agent_of(name));
        let state = state.filter(|state| !matches!(state, State::Live | State::Unknown));
        let problem = Problem {
            kind: trouble.kind,
            date: self.window.day_of(trouble.at),
            id: past.task.id.to_string(),
            title,
            name: None,
            url: Some(past.url().clone()),
            platform: Some(filing.platform.clone()),
            agent: answering.map(String::from).or(filing.added_by.clone()),
            state: state.and_then(|state| json!(state).as_str().map(String::from)),
            ending: trouble.ending,
        };
        self.problems.push((trouble.at, problem));
        self.told.extend(filing.job);
    }

    /// It counts if it was made or went wrong within the window. `title` is its article's, if no post came.
    pub fn add_claim(&mut self, claim: &Claim, title: Option<Message>) {
        let (account, agent) = (claim.account.as_ref(), &claim.agent);
        let outcome = match claim.outcome {
            ClaimOutcome::Verified => ClaimResult::Verified,
            ClaimOutcome::False => ClaimResult::False,
            ClaimOutcome::Lost => ClaimResult::Lost,
            ClaimOutcome::Undecided => ClaimResult::Undecided,
        };
        let has_gone_wrong = matches!(outcome, ClaimResult::False | ClaimResult::Lost)
            && claim.decided_at.is_some_and(|at| self.window.contains(at));
        if !self.scope.has_post(account, Some(agent), &claim.platform)
            || !(has_gone_wrong || self.window.contains(claim.made_at))
        {
            return;
        }
        if let Some(title) = title {
            let at = claim.decided_at.unwrap_or(claim.made_at);
            let mut problem = self.of_job(ProblemKind::NeverHandedIn, claim.job, &title, at, agent);
            problem.platform = Some(claim.platform.clone());
            self.problems.push((at, problem));
            self.told.extend(claim.job);
        }
        if self.scope.has_agent(agent) {
            let seconds = claim.task.and_then(|id| self.seconds_to_visible.get(&id));
            let made = input::ClaimInput {
                id: claim.task.map(|id| id.to_string()),
                outcome,
                seconds_to_visible: seconds.copied(),
            };
            self.agent(agent).claims.push(made);
        }
    }

    pub fn add_job(&mut self, JobPast { job, mut events }: JobPast) {
        events.retain(|event| self.window.contains(event.at) && self.scope.has_agent(&event.agent));
        for event in events.iter().filter(|_| !job.is_routine()) {
            // The end of a job that expects posts is always for pubverify to tell.
            let is_done = event.name == EventType::JobDone && job.expect.is_empty();
            if event.name == EventType::JobStarted || is_done {
                self.agent(&event.agent).missed_reports += 1;
            }
        }
        // One line for a job: the last thing that went wrong with it.
        let last = events.iter().rev().find_map(|event| match event.name {
            EventType::JobFailed if !job.failed_for_posts => Some((ProblemKind::JobFailed, event)),
            EventType::JobOverdue => Some((ProblemKind::JobOverdue, event)),
            _ => None,
        });
        if let Some((kind, event)) = last.filter(|_| !self.told.contains(&job.id)) {
            let problem = self.of_job(kind, Some(job.id), &job.name, event.at, &event.agent);
            self.problems.push((event.at, problem));
        }
    }

    fn of_job(
        &self,
        kind: ProblemKind,
        job: Option<JobId>,
        name: &Message,
        at: Timestamp,
        agent: &str,
    ) -> Problem {
        let title = name.to_string();
        let is_plain_text = *name == Message::from(&title);
        Problem {
            kind,
            date: self.window.day_of(at),
            id: job.map(|id| id.to_string()).unwrap_or_default(),
            title,
            name: (!is_plain_text).then(|| json!(Stored(name.clone()))),
            url: None,
            platform: None,
            agent: Some(agent.into()),
            state: None,
            ending: None,
        }
    }

    /// The agents in the order of their names, and the problems oldest first.
    pub fn finish(mut self) -> (Vec<AgentInput>, Vec<Problem>, Unfiled) {
        self.problems.sort_by_key(|(at, _)| *at);
        let problems = self.problems.into_iter().map(|(_, problem)| problem);
        let agents = self.agents.into_values();
        (agents.collect(), problems.collect(), self.unfiled)
    }
}

/// Each time that it went down before the window's end, with how that had ended by then.
fn troubles(past: &Past) -> Vec<Incident> {
    let mut troubles: Vec<Incident> = Vec::new();
    for change in past.history() {
        // A cancelled post that is added again and is still gone has not gone twice.
        let open = troubles.last_mut();
        let open = open.filter(|last| last.ending != Some(Ending::CameBack));
        match (change.status, open) {
            (TaskStatus::Verified, Some(open)) => open.ending = Some(Ending::CameBack),
            (TaskStatus::Cancelled, Some(open)) => open.ending = Some(Ending::Cancelled),
            (_, Some(open)) => open.ending = None,
            (status, None) if is_down(status) => troubles.push(Incident {
                kind: match status {
                    TaskStatus::Lost => ProblemKind::PostLost,
                    _ => ProblemKind::PostFailed,
                },
                at: change.at,
                ending: None,
            }),
            (_, None) => {}
        }
    }
    troubles.extend(past.task.owner_unlisted_at.map(|at| Incident {
        kind: ProblemKind::PostUnlisted,
        at,
        ending: None,
    }));
    troubles
}
