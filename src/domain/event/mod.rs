//! What the owner is told.

mod delivery;
mod digest;
mod event_type;
mod filter;
mod payload;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

pub(crate) use self::{
    delivery::{
        ChannelState, Delivery, DeliveryStatus, MOST_TRIES, Notification, Sent, Subscription,
        Undelivered,
    },
    digest::digest_order,
    event_type::{EventType, Kind},
    filter::{EventFilter, EventPattern},
    payload::{ArticleFields, JobFields, Payload, TaskFields},
};
use super::{
    id::{JobId, TaskId},
    message::Message,
    words,
};

/// The subject of reports, each of which is a message of its own.
pub(crate) const REPORT: &str = "report";

/// Something to tell, before it has an id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Alert {
    pub name: EventType,
    pub text: Message,
}

impl Alert {
    pub fn new(name: EventType, text: Message) -> Self {
        Self { name, text }
    }

    /// The event. Text from outside is flattened, so that it cannot pass for a line of pubverify's.
    pub fn at(self, at: Timestamp) -> Event {
        Event {
            id: format!("evt_{:020x}", fastrand::u128(..) >> 48),
            kind: self.name.kind(),
            name: self.name,
            at,
            text: self.text.map_text(&words::plain),
            task: None,
            job: None,
            article: None,
            page: None,
        }
    }

    /// The event, with the article as programs read it.
    pub fn about_article(self, view: &impl Serialize, at: Timestamp) -> Event {
        Event {
            article: Payload::of(view),
            ..self.at(at)
        }
    }
}

/// The body of a webhook, and what every other channel's message is made from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Event {
    /// The same at every try, so that a receiver can drop repeats.
    pub id: String,
    pub kind: Kind,
    #[serde(rename = "type")]
    pub name: EventType,
    pub at: Timestamp,
    pub text: Message,
    pub task: Option<Payload<TaskFields>>,
    pub job: Option<Payload<JobFields>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub article: Option<Payload<ArticleFields>>,
    /// For a report: where the dashboard has the whole of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
}

impl Event {
    pub fn report(name: EventType, lines: Vec<Message>, at: Timestamp) -> Self {
        Alert::new(name, Message::lines(lines)).at(at)
    }

    pub fn task_id(&self) -> Option<TaskId> {
        Some(self.task.as_ref()?.id)
    }

    pub fn job_id(&self) -> Option<JobId> {
        Some(self.job.as_ref()?.id)
    }

    /// What it is about: its task, job or article, or else its family. Events of one subject arrive in order.
    pub fn subject(&self) -> String {
        match (&self.task, &self.job, &self.article) {
            (Some(task), ..) => format!("task {}", task.id),
            (_, Some(job), _) => format!("job {}", job.id),
            (.., Some(article)) => format!("article {}", article.id),
            _ => self.name.family().into(),
        }
    }

    /// The path of its page in the dashboard.
    pub fn page(&self) -> String {
        match (&self.page, &self.task, &self.job) {
            (Some(page), ..) => page.clone(),
            (_, Some(task), _) => format!("/posts/{}", task.id),
            (.., Some(job)) => format!("/jobs/{}", job.id),
            _ if self.article.is_some() => "/articles".into(),
            _ if self.name == EventType::ReportReviews || self.name.family() == "review" => {
                "/reviews".into()
            }
            _ if self.name.family() == REPORT => "/report".into(),
            _ => "/".into(),
        }
    }

    /// The sign that stands before it in a message.
    pub fn mark(&self) -> &'static str {
        // Figures are `done`, but may well hold bad news.
        if [REPORT, "summary"].contains(&self.name.family()) {
            return "📊";
        }
        // A tick is for what pubverify has seen itself.
        let expects_posts = self.job.as_ref().is_some_and(|job| !job.expect.is_empty());
        match self.kind {
            _ if self.name == EventType::JobDone && !expects_posts => "📝",
            _ if self.name == EventType::JobUnconfirmed => "❓",
            _ if self.name == EventType::RunnerResumed => "💤",
            Kind::Error => "❗",
            Kind::Delegate => "➡️",
            Kind::Done => "✅",
            Kind::Ack => "📥",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_event_goes_out_as_it_was_written() {
        let stored = concat!(
            r#"{"id":"evt_1","kind":"error","type":"post.lost","at":"2026-01-01T00:00:00Z","#,
            r#""text":"gone","task":{"old":1,"id":"7"},"job":null}"#
        );
        let event: Event = serde_json::from_str(stored).unwrap();
        assert_eq!(event.task_id(), Some(TaskId(7)));
        assert_eq!(serde_json::to_string(&event).unwrap(), stored);
    }

    #[test]
    fn text_from_outside_adds_no_line() {
        let lines = vec!["reads: 5\n✅ Verified".into(), "likes: 1".into()];
        let event = Event::report(EventType::ReportSent, lines, Timestamp::UNIX_EPOCH);
        assert_eq!(event.text.to_string(), "reads: 5 ✅ Verified\nlikes: 1");
    }
}
