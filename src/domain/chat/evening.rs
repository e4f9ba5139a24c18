//! What the evening's message says besides its report, and how long it waits for the reviews.

use indexmap::IndexMap;
use jiff::{SignedDuration, Timestamp, civil::Date};

use crate::domain::{
    job::Job,
    message::{Message, message},
    review::request::{Review, ReviewStatus},
    team::{Role, Team},
    time::after,
    words,
};

/// The daily chores that send it.
pub(crate) const DAILY: &str = "daily report";
pub(crate) const WEEKLY: &str = "weekly report";

const LONGEST_WAIT: SignedDuration = SignedDuration::from_hours(1);
const LONGEST_EXPLANATION: usize = 400;
const LONGEST_REQUEST: usize = 100;
/// More accounts than this are counted, and not named.
const MOST_NAMED: usize = 3;

/// Whether the first of an account's `imports` that a report due at `report_due` lacked has come after `since`.
/// An import from the report's last day was recent enough for it.
pub(crate) fn first_came_since(
    imports: impl Iterator<Item = Timestamp>,
    report_due: Timestamp,
    since: Timestamp,
) -> bool {
    let last_day = after(report_due, SignedDuration::from_hours(-24));
    let first = imports.filter(|&at| at > last_day).min();
    first.is_some_and(|first| first > since)
}

/// The nightly routine, as far as it has come.
#[derive(Debug, Default)]
pub(crate) struct Night {
    /// The nightly jobs that were handed out last.
    pub jobs: Vec<Job>,
    /// Those that no message has told of, oldest first.
    pub reviews: Vec<Review>,
}

impl Night {
    /// Whether a review or a director's decision may yet come in time. The wait began at `since`.
    pub fn is_awaited(&self, since: Timestamp, team: Team<'_>, now: Timestamp) -> bool {
        let awaits_director = |review: &Review| {
            review.status == ReviewStatus::Pending
                && team.role_of(&review.to_agent) == Some(Role::Director)
        };
        (since..after(since, LONGEST_WAIT)).contains(&now)
            && (self.unanswered().next().is_some() || self.reviews.iter().any(awaits_director))
    }

    /// Whether one of the reviews is for a job whose evening has passed.
    pub fn has_late_review(&self) -> bool {
        let is_answered = |job| self.reviews.iter().any(|review| review.answers(job));
        self.jobs.iter().any(is_answered)
    }

    fn unanswered(&self) -> impl Iterator<Item = &Job> {
        let is_answered = |job| self.reviews.iter().any(|review| review.answers(job));
        self.jobs
            .iter()
            .filter(move |job| job.is_under_way() && !is_answered(job))
    }

    /// The agents that owe a review.
    pub fn absentees(&self) -> Message {
        let mut agents = Vec::from_iter(self.unanswered().map(|job| job.agent.as_str()));
        agents.sort_unstable();
        agents.dedup();
        match agents[..] {
            [] => Message::default(),
            _ => message!("chat-no-review-yet", agents = Message::list(agents)),
        }
    }

    /// Each explanation with its decision. What several agents wrote alike is said once.
    ///
    /// They follow a report of `report_days`, if any. `name` gives what people call an account.
    pub fn lines(&self, report_days: Option<i64>, name: &dyn Fn(&str) -> Message) -> Vec<Message> {
        let mut alike: IndexMap<_, IndexMap<&str, &Review>> = IndexMap::new();
        for review in &self.reviews {
            let written = (
                &review.agent_interpretation.text,
                &review.requested_decision,
            );
            let decided = (review.status.to_string(), &review.decided_by, &review.note);
            let by_account = alike.entry((written, decided)).or_default();
            by_account.insert(&review.account, review);
        }
        let groups = alike
            .into_values()
            .map(|reviews| Vec::from_iter(reviews.into_values()));
        groups
            .flat_map(|reviews| of_alike(&reviews, report_days, name))
            .collect()
    }
}

fn sentences(review: &Review) -> Vec<&str> {
    let text = review.explanation().unwrap_or_default();
    let clauses = text.split_inclusive(['。', '！', '？', '\n']);
    clauses
        .flat_map(|clause| clause.split_inclusive(". "))
        .collect()
}

/// The length of the window that its figures are of.
fn days(review: &Review) -> Option<i64> {
    let day = |edge: &str| {
        review.figures["window"][edge]
            .as_str()?
            .parse::<Date>()
            .ok()
    };
    Some(day("to")?.duration_since(day("from")?).as_hours() / 24 + 1)
}

fn of_alike(
    reviews: &[&Review],
    report_days: Option<i64>,
    name: &dyn Fn(&str) -> Message,
) -> Vec<Message> {
    let accounts = match reviews.len() {
        ..=MOST_NAMED => Message::list(reviews.iter().map(|review| name(&review.account))),
        count => message!("chat-accounts", count),
    };
    let first = reviews[0];
    let joined = |sentences: Vec<&str>| {
        Message::from(words::shortened(
            sentences.concat().trim(),
            LONGEST_EXPLANATION,
        ))
    };
    // The same words cite other figures for each account, so only some sentences come out the same.
    let mut shared = sentences(first);
    shared.retain(|sentence| {
        reviews
            .iter()
            .all(|review| sentences(review).contains(sentence))
    });

    let window = days(first).map(|days| message!("chat-last-days", days));
    let about = Message::dotted([accounts, window.unwrap_or_default()]);
    let mut lines = vec![message!(
        "chat-review",
        about,
        text = joined(shared.clone())
    )];

    // The real change and pace stand beside the words, unless that would be the report's list of accounts again.
    let is_listed = reviews.len() > 1 && days(first) == report_days;
    let mut by_text: IndexMap<String, (Message, Vec<Message>)> = IndexMap::new();
    for review in reviews {
        let mut own = sentences(review);
        own.retain(|sentence| !shared.contains(sentence));
        let standing = (!is_listed).then(|| review.standing());
        let text = Message::clauses([standing.unwrap_or_default(), joined(own)]);
        if !text.is_empty() {
            let (_, accounts) = by_text
                .entry(text.to_string())
                .or_insert((text, Vec::new()));
            accounts.push(name(&review.account));
        }
    }
    lines.extend(by_text.into_values().map(|(text, accounts)| {
        message!("chat-of-account", account = Message::list(accounts), text)
    }));
    let decision = message!(
        "chat-decision",
        request = words::shortened(&first.requested_decision, LONGEST_REQUEST),
        status = first.status.to_string(),
        by = first.decided_by.as_ref().unwrap_or(&first.to_agent)
    );
    let note = first.note.as_deref().unwrap_or_default();
    lines.push(Message::clauses([
        decision,
        words::shortened(note, LONGEST_REQUEST).into(),
    ]));
    lines
}
