//! Which events a chat hears, and how soon.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};
use pubverify_probes::WEB;
use serde::{Deserialize, Serialize};

use super::{Background, Sleep, is_aside, is_post_alarm, verdict};
use crate::domain::{
    article::{Article, ArticleCopy, Standing},
    event::{Event, EventFilter, EventType},
    id::ArticleId,
    job::{Job, JobStatus},
    task::{Origin, Task},
    time::after,
};

/// After this long, a wall is news again.
const WALL_KNOWN_FOR: SignedDuration = SignedDuration::from_hours(30 * 24);
/// A job that ends this soon after its article's line has been reported by that line.
const SAME_NEWS_WITHIN: SignedDuration = SignedDuration::from_mins(10);
const MOST_ARTICLES: usize = 200;

/// The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    Now = 0,
    /// Good news that waits for the rest of its article's.
    WithOtherCopies = 1,
    /// No reason to make a phone ring. It goes with the next message.
    WithNextMessage = 2,
}

impl Pace {
    /// When it goes out though no other message has.
    pub fn due_at(self, now: Timestamp) -> Timestamp {
        let hours = match self {
            Self::Now => 0,
            Self::WithOtherCopies => 1,
            Self::WithNextMessage => 24,
        };
        after(now, SignedDuration::from_hours(hours))
    }
}

/// What one chat has been told. Stored as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ChatMemory {
    /// The sites that cannot be checked, each with when that was said.
    walls: BTreeMap<String, Timestamp>,
    articles: BTreeMap<ArticleId, ToldOfArticle>,
    weekly_report_at: Option<Timestamp>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct ToldOfArticle {
    /// How its copies stood in its last line, and when that was.
    line: Option<(String, Timestamp)>,
    /// The event for which that line was said again, because its job had ended.
    repeated_for: Option<String>,
    /// Each missing copy, with the id of the event that is its alarm.
    missing: BTreeMap<String, String>,
}

fn place(copy: &ArticleCopy) -> String {
    let account = copy.account.as_deref().unwrap_or_default();
    format!("{} {account}", copy.platform)
}

/// The post's platform or, on any other site, its host.
fn site(event: &Event) -> Option<String> {
    let task = event.task.as_ref()?;
    if task.platform != WEB {
        return Some(task.platform.clone());
    }
    Some(url::Url::parse(&task.url).ok()?.host_str()?.into())
}

fn is_found(task: &Task) -> bool {
    task.origin == Origin::Found
}

fn is_first_verification(event: &Event) -> bool {
    let task = event.task.as_ref();
    task.is_some_and(|task| task.verified_at == Some(event.at))
}

impl ChatMemory {
    /// How soon a chat hears of an event that its `filter` takes, if at all.
    pub fn triage(
        &mut self,
        event: &Event,
        background: &Background,
        filter: &EventFilter,
        sleep: Option<Sleep>,
    ) -> Option<Pace> {
        let verdict = background.verdict(event);
        let has_alarm = verdict.is_some_and(|article| self.note_missing(event, article));
        let is_new_line = verdict.is_some_and(|article| self.note_line(event, article));
        match event.name {
            _ if has_alarm => Some(Pace::Now),
            EventType::RunnerResumed if sleep.is_some_and(|sleep| sleep.is_habit) => {
                Some(Pace::WithNextMessage)
            }
            EventType::ReportWeekly => {
                self.weekly_report_at = Some(event.at);
                Some(Pace::Now)
            }
            // On its day, the week's report is the evening's message.
            EventType::ReportDaily if self.weekly_report_at == Some(event.at) => None,
            _ if !filter.is_chat_default => Some(self.when_named(event, background)),
            _ if verdict.is_some() && event.name != EventType::PostVerified => {
                (is_new_line && !background.is_backlog).then_some(Pace::Now)
            }
            _ => self.by_default(event, background),
        }
    }

    /// Whether `event` is the alarm for this copy.
    pub(super) fn is_alarm_for(
        &self,
        event: &Event,
        article: &Article,
        copy: &ArticleCopy,
    ) -> bool {
        let told = self.articles.get(&article.id);
        told.and_then(|told| told.missing.get(&place(copy))) == Some(&event.id)
    }

    /// Whether all that `event` adds to the article's last line is that its job has ended.
    pub(super) fn is_repeat(&self, event: &Event, article: &Article) -> bool {
        let told = self.articles.get(&article.id);
        told.and_then(|told| told.repeated_for.as_ref()) == Some(&event.id)
    }

    /// A chat that names its events gets them all, so only their timing is left to decide.
    fn when_named(&mut self, event: &Event, background: &Background) -> Pace {
        let article = background.verdict(event);
        match event.name {
            EventType::PostUnknown if !self.is_new_wall(event) => Pace::WithNextMessage,
            EventType::PostVerified
                if is_first_verification(event)
                    && article.is_some_and(|article| !article.is_settled()) =>
            {
                Pace::WithOtherCopies
            }
            _ => Pace::Now,
        }
    }

    fn by_default(&mut self, event: &Event, background: &Background) -> Option<Pace> {
        use EventType::*;
        let now_if = |is_news: bool| is_news.then_some(Pace::Now);
        let article = background.article.as_ref();
        let speaks_for_itself =
            !background.is_backlog && !article.is_some_and(|article| article.is_announced);
        match event.name {
            // One incident has one alarm. That the post has since failed or gone is still said, quietly.
            name if is_post_alarm(name) && background.has_open_alarm(event) => {
                matches!(name, PostFailed | PostLost).then_some(Pace::WithNextMessage)
            }
            PostFailed | PostLost | PostRefused | PostUnlisted | PostAnotherAuthor
            | PostMismatch | PostRestricted | PostChanged => Some(Pace::Now),
            PostVerified if background.has_open_alarm(event) => Some(Pace::Now),
            PostVerified if !speaks_for_itself || !is_first_verification(event) => None,
            // A list showed it too late for an article's line, as after a weekend off. Nobody is waiting for it.
            PostVerified if background.task.as_ref().is_some_and(is_found) => {
                Some(Pace::WithNextMessage)
            }
            PostVerified => Some(Pace::Now),
            PostUnknown => {
                let was_never_seen = event.task.as_ref()?.verified_at.is_none();
                now_if(speaks_for_itself && was_never_seen && self.is_new_wall(event))
            }
            // With no task, it is an account's first reading.
            PostFound => now_if(event.task.is_none()),
            PostAdded | PostCancelled | PostSlowReview | ArticleSettled => None,

            JobUnaccepted | JobOverdue
                if background.job.as_ref().is_some_and(|job| job.is_nightly()) =>
            {
                (event.name == JobOverdue).then_some(Pace::WithNextMessage)
            }
            JobFailed | JobUnaccepted | JobIncomplete | JobOverdue => Some(Pace::Now),
            JobStarted | JobDelegated | JobCancelled | JobDone | JobUnconfirmed => {
                now_if(!background.is_routine())
            }
            // The first is for the job's agent, and the evening's message has the others.
            JobChildrenEnded | ReviewSubmitted | ReviewRejected => None,

            name if is_aside(name) => Some(Pace::WithNextMessage),
            _ => Some(Pace::Now),
        }
    }

    fn is_new_wall(&mut self, event: &Event) -> bool {
        let Some(site) = site(event) else { return true };
        self.walls
            .retain(|_, told_at| (*told_at..after(*told_at, WALL_KNOWN_FOR)).contains(&event.at));
        let is_new = !self.walls.contains_key(&site);
        self.walls.entry(site).or_insert(event.at);
        is_new
    }

    fn told_of(&mut self, article: &Article) -> &mut ToldOfArticle {
        if !self.articles.contains_key(&article.id) && self.articles.len() >= MOST_ARTICLES {
            self.articles.pop_first();
        }
        self.articles.entry(article.id).or_default()
    }

    /// Makes `event` the alarm for each missing copy that has had none, and says whether there is such a copy.
    fn note_missing(&mut self, event: &Event, article: &Article) -> bool {
        // A job that was given up has had its alarm, and its posts are missing for that reason.
        let was_given_up = |job: &Job| job.status == JobStatus::Failed && !job.failed_for_posts;
        if article.jobs.last().is_some_and(was_given_up) {
            return false;
        }
        let alarms = &mut self.told_of(article).missing;
        let known = alarms.len();
        for copy in &article.copies {
            if copy.standing == Standing::Missing {
                alarms
                    .entry(place(copy))
                    .or_insert_with(|| event.id.clone());
            }
        }
        alarms.len() > known
    }

    /// Whether the article's line is worth saying for `event`.
    fn note_line(&mut self, event: &Event, article: &Article) -> bool {
        if matches!(
            event.name,
            EventType::JobIncomplete | EventType::PostVerified
        ) {
            return false;
        }
        let line = verdict::gist(article);
        let ends_job = matches!(
            event.name,
            EventType::JobDone | EventType::JobUnconfirmed | EventType::JobFailed
        );
        let told = self.told_of(article);
        let same = told.line.as_ref().filter(|(said, _)| *said == line);
        let said_at = same.map(|&(_, at)| at);
        let is_said = said_at.is_some_and(|at| !ends_job || event.at < after(at, SAME_NEWS_WITHIN));
        if !is_said {
            told.repeated_for = said_at.map(|_| event.id.clone());
            told.line = Some((line, event.at));
        }
        !is_said
    }
}
