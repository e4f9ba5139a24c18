//! What agents said that they had published, and whether that was ever true.
//!
//! A claim is charged to the agent of its account, whoever passed it on. It is decided at one moment, so a sum over
//! windows counts it once.

use jiff::Timestamp;

use super::{Article, ArticleCopy, Standing};
use crate::domain::{
    id::{ArticleId, JobId, TaskId},
    identity::{Authorship, Roster},
    job::Job,
    task::{Task, TaskStatus},
    team::Team,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClaimOutcome {
    Verified,
    /// It was never true: a draft, a rejection, a hidden copy, a stranger's post, or a post that never came.
    False,
    /// It was live and then taken down, which is nobody's false claim.
    Lost,
    Undecided,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Claim {
    pub agent: String,
    pub account: Option<String>,
    pub platform: String,
    /// `None` for a post that never came.
    pub task: Option<TaskId>,
    pub job: Option<JobId>,
    pub article: Option<ArticleId>,
    pub made_at: Timestamp,
    pub outcome: ClaimOutcome,
    pub decided_at: Option<Timestamp>,
}

impl Claim {
    /// The claim as it stood just before `end`, unless no agent made one. `history` has its statuses, oldest first.
    pub fn of_task(
        task: &Task,
        history: &[(Timestamp, TaskStatus)],
        job: Option<&Job>,
        roster: &Roster<'_>,
        end: Timestamp,
    ) -> Option<Self> {
        // The job is charged for the post that it lacks instead.
        let is_no_try = task.is_ended_search() || job.is_some_and(|job| task.predates(job));
        if is_no_try || task.added_at >= end {
            return None;
        }
        let passed_on_by = task.added_by.as_ref().or(job.map(|job| &job.agent))?;
        let answers = (task.account.as_ref()).and_then(|name| roster.team.agent_of(name));
        let history = &history[..history.partition_point(|(at, _)| *at < end)];
        let decision = decide(task, history, roster.authorship(task), end);
        Some(Self {
            agent: answers.unwrap_or(passed_on_by).into(),
            account: task.account.clone(),
            platform: task.platform.clone(),
            task: Some(task.id),
            job: task.job,
            article: task.article,
            made_at: task.added_at,
            outcome: decision.map_or(ClaimOutcome::Undecided, |(outcome, _)| outcome),
            decided_at: decision.map(|(_, at)| at),
        })
    }
}

fn decide(
    task: &Task,
    history: &[(Timestamp, TaskStatus)],
    authorship: Authorship,
    end: Timestamp,
) -> Option<(ClaimOutcome, Timestamp)> {
    use TaskStatus::{Cancelled, Failed, Lost, Verified};
    let in_time = |time: Option<Timestamp>| time.filter(|&at| at < end);
    if let Some(at) = in_time(task.first_readable_at).filter(|_| authorship == Authorship::Another)
    {
        return Some((ClaimOutcome::False, at));
    }
    let first = |wanted| {
        let line = history.iter().find(|(_, status)| *status == wanted);
        line.map(|(at, _)| *at)
    };
    // A cancel ends the watch, and takes back nothing that it had found.
    let watched = history.iter().rev().filter(|line| line.1 != Cancelled);
    let down = watched.take_while(|line| matches!(line.1, Failed | Lost));
    let down_since = down.last().map(|(at, _)| *at);
    let was_published_after_all = task.is_draft && in_time(task.owner_listed_at).is_some();
    match (first(Verified), down_since, first(Failed)) {
        (Some(at), None, _) => Some((ClaimOutcome::Verified, at)),
        (None, Some(_), Some(at)) if !was_published_after_all => Some((ClaimOutcome::False, at)),
        (_, Some(at), _) if !was_published_after_all => Some((ClaimOutcome::Lost, at)),
        _ => in_time(task.owner_unlisted_at).map(|at| (ClaimOutcome::Lost, at)),
    }
}

impl Article {
    /// A false claim for each copy that never came, but for those of a job that was openly given up.
    pub fn missing_claims(&self, team: Team<'_>) -> Vec<Claim> {
        let claim = |copy: &ArticleCopy| {
            let expectation = copy.expectation?;
            let job = self.jobs.iter().find(|job| Some(job.id) == expectation.job);
            let answers = copy.account.as_ref().and_then(|name| team.agent_of(name));
            Some(Claim {
                agent: answers.or(job.map(|job| job.agent.as_str()))?.into(),
                account: copy.account.clone(),
                platform: copy.platform.clone(),
                task: None,
                job: expectation.job,
                article: Some(self.id),
                made_at: job.map_or(self.sent_at, Job::claimed_at)?,
                outcome: ClaimOutcome::False,
                decided_at: expectation.missing_from,
            })
        };
        let copies = self.copies.iter();
        let missing = copies.filter(|copy| copy.standing == Standing::Missing);
        missing.filter_map(claim).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::{TaskStatus::*, *};
    use crate::domain::time::from_seconds;

    /// The outcome of statuses that came a second apart, and the number of the one that decided it.
    fn decided(statuses: &[TaskStatus]) -> Option<(ClaimOutcome, i64)> {
        let history: Vec<_> = (0..)
            .map(from_seconds)
            .zip(statuses.iter().copied())
            .collect();
        let decision = decide(&Task::default(), &history, Authorship::Own, Timestamp::MAX);
        decision.map(|(outcome, at)| (outcome, at.as_second()))
    }

    #[test]
    fn only_what_was_never_true_is_a_false_claim() {
        assert_eq!(decided(&[Pending, Unknown]), None);
        assert_eq!(decided(&[Pending, Failed]), Some((ClaimOutcome::False, 1)));
        assert_eq!(
            decided(&[Pending, Failed, Verified]),
            Some((ClaimOutcome::Verified, 2))
        );
        assert_eq!(
            decided(&[Pending, Verified, Lost]),
            Some((ClaimOutcome::Lost, 2))
        );
        assert_eq!(
            decided(&[Pending, Verified, Failed]),
            Some((ClaimOutcome::Lost, 2))
        );
        assert_eq!(decided(&[Pending, Lost]), Some((ClaimOutcome::Lost, 1)));
    }

    #[test]
    fn a_false_claim_keeps_its_time_whatever_is_done_to_the_post_later() {
        for later in [&[Lost][..], &[Cancelled], &[Pending, Failed]] {
            let statuses = [&[Pending, Failed], later].concat();
            assert_eq!(decided(&statuses), Some((ClaimOutcome::False, 1)));
        }
    }
}
