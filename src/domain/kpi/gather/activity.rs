//! What agents claimed within a window, and what went wrong.

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::Timestamp;
use pubverify_probes::State;

use super::{Past, past::Foreign};
use crate::domain::{
    id::JobId,
    kpi::{
        Window,
        input::Standing,
        team::input::{Agent, Claim, Problem, ProblemKind},
    },
    message::Message,
    task::TaskStatus,
    team::Account,
};

/// The posts that changed within a window, and the jobs that were under way with their posts.
pub(crate) struct Activity {
    pub posts: Vec<Past>,
    pub jobs: Vec<JobPast>,
}

/// What can no longer change of a job.
pub(crate) struct JobPast {
    pub id: JobId,
    pub name: Message,
    /// The platforms on which it owes a post.
    pub expect: Vec<String>,
    /// When it was called finished, and by which agent. `None` if that was not before the window's end.
    pub claim: Option<(Timestamp, String)>,
    pub events: Vec<JobEvent>,
}

/// Something that pubverify told the owner of a job.
pub(crate) struct JobEvent {
    /// The event's type, such as `job.overdue`.
    pub name: String,
    pub at: Timestamp,
    /// Whose job it was then.
    pub agent: String,
}

/// Whose work a snapshot covers.
pub(crate) struct Scope<'a> {
    pub accounts: Vec<&'a Account>,
    /// Also every agent, and the posts of no account.
    pub is_whole_team: bool,
}

impl Scope<'_> {
    fn account(&self, name: Option<&String>) -> Option<&Account> {
        self.accounts
            .iter()
            .copied()
            .find(|account| Some(&account.name) == name)
    }

    fn has_agent(&self, name: &str) -> bool {
        self.is_whole_team
            || self
                .accounts
                .iter()
                .any(|account| account.agent.as_deref() == Some(name))
    }

    /// Whether it covers this agent's work on a platform, where no account says whose that work is.
    fn has_work(&self, agent: Option<&String>, platform: &str) -> bool {
        let answers =
            |account: &&Account| account.agent.as_ref() == agent && account.platform == platform;
        self.is_whole_team || (agent.is_some() && self.accounts.iter().any(answers))
    }
}

/// A post within the scope.
struct Covered<'a> {
    past: &'a Past,
    /// Who handed it in.
    agent: Option<&'a String>,
    is_by_another: bool,
}

/// A post that a job expected, and did not have though it was called finished.
struct Missing<'a> {
    job: &'a JobPast,
    at: Timestamp,
    agent: &'a String,
    platform: &'a String,
}

impl Activity {
    fn covered(&self, scope: &Scope<'_>) -> Vec<Covered<'_>> {
        let claimants: HashMap<JobId, &String> = self
            .jobs
            .iter()
            .filter_map(|job| Some((job.id, &job.claim.as_ref()?.1)))
            .collect();
        let mut covered = Vec::new();
        for past in &self.posts {
            let filing = &past.filing;
            let agent = filing
                .added_by
                .as_ref()
                .or_else(|| claimants.get(&filing.job?).copied());
            let account = scope.account(filing.account.as_ref());
            let is_loose = filing.account.is_none() || scope.is_whole_team;
            if account.is_some() || (is_loose && scope.has_work(agent, &filing.platform)) {
                let foreign = account.and_then(|account| past.foreign_to(account));
                let is_by_another = foreign == Some(Foreign::AnotherAuthor);
                covered.push(Covered {
                    past,
                    agent,
                    is_by_another,
                });
            }
        }
        covered
    }

    fn missing(&self, scope: &Scope<'_>, window: &Window) -> Vec<Missing<'_>> {
        let handed_in: HashSet<(JobId, &String)> = self
            .posts
            .iter()
            .filter(|past| past.added_at < window.end)
            .filter_map(|past| Some((past.filing.job?, &past.filing.platform)))
            .collect();
        let mut missing = Vec::new();
        for job in &self.jobs {
            let Some((at, agent)) = job.claim.as_ref().filter(|(at, _)| window.contains(*at))
            else {
                continue;
            };
            let owed = job.expect.iter().filter(|&platform| {
                scope.has_work(Some(agent), platform) && !handed_in.contains(&(job.id, platform))
            });
            missing.extend(owed.map(|platform| Missing {
                job,
                at: *at,
                agent,
                platform,
            }));
        }
        missing
    }

    fn job_events(&self, scope: &Scope<'_>, window: &Window) -> Vec<(&JobPast, &JobEvent)> {
        let all = self
            .jobs
            .iter()
            .flat_map(|job| job.events.iter().map(move |event| (job, event)));
        all.filter(|(_, event)| window.contains(event.at) && scope.has_agent(&event.agent))
            .collect()
    }

    /// Each account's agent, and any other that did something within the window. In the order of their names.
    pub(super) fn agents(&self, scope: &Scope<'_>, window: &Window) -> Vec<Agent> {
        let mut agents = BTreeMap::new();
        for name in scope
            .accounts
            .iter()
            .filter_map(|account| account.agent.as_ref())
        {
            named(&mut agents, name);
        }
        for Covered {
            past,
            agent,
            is_by_another,
        } in self.covered(scope)
        {
            let Some(name) =
                agent.filter(|name| scope.has_agent(name) && window.contains(past.added_at))
            else {
                continue;
            };
            named(&mut agents, name).claims.push(Claim {
                id: Some(past.id.to_string()),
                platform: past.filing.platform.clone(),
                status: if is_by_another {
                    Standing::Failed
                } else {
                    past.standing(window.end)
                },
                seconds_to_visible: past
                    .seconds_to_visible(&window.zone)
                    .filter(|_| !is_by_another),
            });
        }
        for missing in self.missing(scope, window) {
            named(&mut agents, missing.agent).claims.push(Claim {
                id: None,
                platform: missing.platform.clone(),
                status: Standing::Failed,
                seconds_to_visible: None,
            });
        }
        for (job, event) in self.job_events(scope, window) {
            // The end of a job that expects posts is always for pubverify to tell.
            if event.name == "job.started" || (event.name == "job.done" && job.expect.is_empty()) {
                named(&mut agents, &event.agent).missed_reports += 1;
            }
        }
        agents.into_values().collect()
    }

    /// Oldest first.
    pub fn problems(&self, scope: &Scope<'_>, window: &Window) -> Vec<Problem> {
        let covered = self.covered(scope);
        let mut problems: Vec<Problem> = covered
            .iter()
            .filter_map(|post| post.problem(window))
            .collect();
        for Missing {
            job,
            at,
            agent,
            platform,
        } in self.missing(scope, window)
        {
            let mut problem = job.problem(ProblemKind::NeverHandedIn, at, agent, window);
            problem.platform = Some(platform.clone());
            problems.push(problem);
        }
        let mut told: HashSet<JobId> = self
            .missing(scope, window)
            .iter()
            .map(|missing| missing.job.id)
            .collect();
        // One line for a job: the last thing that went wrong with it.
        for (job, event) in self.job_events(scope, window).into_iter().rev() {
            let kind = match event.name.as_str() {
                "job.failed" => ProblemKind::JobFailed,
                "job.overdue" => ProblemKind::JobOverdue,
                _ => continue,
            };
            if told.insert(job.id) {
                problems.push(job.problem(kind, event.at, &event.agent, window));
            }
        }
        problems.sort_by_key(|problem| problem.date);
        problems
    }
}

fn named<'a>(agents: &'a mut BTreeMap<String, Agent>, name: &str) -> &'a mut Agent {
    agents.entry(name.into()).or_insert_with(|| Agent {
        name: name.into(),
        claims: Vec::new(),
        missed_reports: 0,
    })
}

impl Covered<'_> {
    /// What happened to the post within the window, and still stood at its end.
    fn problem(&self, window: &Window) -> Option<Problem> {
        let past = self.past;
        let (_, status) = *past.history.last()?;
        // History has lines that change no status too.
        let unchanged = past
            .history
            .iter()
            .rev()
            .take_while(|(_, earlier)| *earlier == status);
        let (since, _) = *unchanged.last()?;
        let (kind, at) = match status {
            TaskStatus::Cancelled => return None,
            _ if self.is_by_another => (ProblemKind::AnotherAuthor, past.added_at),
            TaskStatus::Failed => (ProblemKind::PostFailed, since),
            TaskStatus::Lost => (ProblemKind::PostLost, since),
            _ => return None,
        };
        let state = past.looks.last().map(|look| look.state);
        window.contains(at).then(|| Problem {
            kind,
            date: window.day_of(at),
            id: past.id.to_string(),
            title: past
                .filing
                .title
                .clone()
                .unwrap_or_else(|| past.url.clone()),
            name: None,
            url: Some(past.url.clone()),
            platform: Some(past.filing.platform.clone()),
            agent: self.agent.cloned(),
            state: state.filter(|state| !matches!(state, State::Live | State::Unknown)),
        })
    }
}

impl JobPast {
    fn problem(&self, kind: ProblemKind, at: Timestamp, agent: &str, window: &Window) -> Problem {
        let title = self.name.to_string();
        let is_plain_text = self.name == Message::from(&title);
        Problem {
            kind,
            date: window.day_of(at),
            id: self.id.to_string(),
            title,
            name: (!is_plain_text).then(|| self.name.clone()),
            url: None,
            platform: None,
            agent: Some(agent.into()),
            state: None,
        }
    }
}
