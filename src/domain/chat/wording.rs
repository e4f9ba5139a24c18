//! The events of one message as lines, each of which starts with its news.

use std::collections::{BTreeMap, HashMap};

use url::Url;

use super::{
    Background, ChatMemory, is_aside, is_post_alarm,
    item::{self, ALARM, ChatEntry, NewsItem},
    verdict,
};
use crate::domain::{
    article::{Article, ArticleCopy},
    event::{Event, EventFilter, EventType, Kind, REPORT, digest_order},
    id::ArticleId,
    message::{Message, message},
    phrase,
    platform::Platform,
    task::Task,
    words,
};

/// The labels that say whom a post is for.
const CLIENT_LABELS: [&str; 10] = [
    "客户", "甲方", "品牌", "项目", "活动", "client", "customer", "brand", "project", "campaign",
];

pub(crate) struct ChatWording<'a> {
    /// By the events' ids.
    pub backgrounds: &'a BTreeMap<String, Background>,
    pub memory: &'a ChatMemory,
    pub filter: &'a EventFilter,
    pub platform: &'a dyn Fn(&str) -> &'a Platform,
    /// The dashboard's.
    pub public_url: Option<&'a Url>,
}

fn headline(event: &Event) -> Message {
    phrase::without_advice(&event.text.to_lines().into_iter().next().unwrap_or_default())
}

fn quoted(title: Option<&str>) -> Message {
    let quote = |title| message!("watch-quoted", text = words::shortened(title, 80));
    title.map(quote).unwrap_or_default()
}

/// A post that has no link yet has its list's address instead.
fn link(task: &Task) -> Option<Message> {
    (!task.awaiting_link).then(|| task.url.as_str().into())
}

/// What follows an event in its message, about the same post or job, or about our own network.
#[derive(Clone, Copy, Default)]
struct Sequel {
    has_any: bool,
    has_alarm: bool,
    has_all_clear: bool,
}

fn is_all_clear(event: &Event) -> bool {
    matches!(
        event.name,
        EventType::PostVerified | EventType::NetworkRecovered
    )
}

impl Sequel {
    /// By the events' ids.
    fn of_each(oldest_first: &[Event]) -> HashMap<&str, Self> {
        let mut by_subject: HashMap<String, Self> = HashMap::new();
        let mut sequels = HashMap::new();
        // In any other family, two events may be about two accounts or hosts.
        let has_subject = |event: &&Event| {
            event.task.is_some() || event.job.is_some() || event.name.family() == "network"
        };
        for event in oldest_first.iter().rev().filter(has_subject) {
            let sequel = by_subject.entry(event.subject()).or_default();
            sequels.insert(event.id.as_str(), *sequel);
            sequel.has_any = true;
            sequel.has_alarm |= is_post_alarm(event.name) || event.name == EventType::NetworkDown;
            sequel.has_all_clear |= is_all_clear(event);
        }
        sequels
    }

    /// An acknowledgement is stale once there is more to say. So is good news, since the alarm goes ahead of it.
    fn outdates(self, event: &Event) -> bool {
        (self.has_any && event.kind == Kind::Ack) || (self.has_alarm && is_all_clear(event))
    }
}

fn mark(event: &Event, background: &Background, sequel: Sequel) -> &'static str {
    use EventType::*;
    let asks_to_act = match event.name {
        // That readers can see a post says nothing of whose it is.
        name if sequel.has_all_clear && name != PostAnotherAuthor => false,
        name if is_post_alarm(name) => !background.has_open_alarm(event),
        JobUnaccepted | JobOverdue => !background.is_routine(),
        JobFailed | JobIncomplete | ReviewEscalated | ReviewBlocked | NightlyFailed
        | NetworkDown | CollectorDown | StoreDamaged => true,
        _ => false,
    };
    match event.name {
        _ if asks_to_act => ALARM,
        PostUnknown => "❓",
        _ if event.kind == Kind::Error => "⚠️",
        _ => event.mark(),
    }
}

impl ChatWording<'_> {
    /// `events` are oldest first.
    pub fn entries(&self, events: &[Event]) -> Vec<ChatEntry> {
        let nothing = Background::default();
        let sequels = Sequel::of_each(events);
        let mut items = Vec::new();
        let mut articles: Vec<ArticleId> = Vec::new();
        for event in digest_order(events) {
            let background = self.backgrounds.get(&event.id).unwrap_or(&nothing);
            let Some(article) = background.verdict(event) else {
                let sequel = sequels.get(event.id.as_str()).copied().unwrap_or_default();
                if !sequel.outdates(event) {
                    items.push(self.item(event, background, mark(event, background, sequel)));
                }
                continue;
            };
            let alarms = self.missing_copies(event, article);
            // These reach the chat only for their alarm, and the article's line is still to come.
            let is_carrier = event.name == EventType::JobIncomplete
                || (event.name == EventType::PostVerified && self.filter.is_chat_default);
            let is_all = is_carrier && !alarms.is_empty();
            items.extend(alarms);
            if !is_all && !articles.contains(&article.id) {
                articles.push(article.id);
                items.push(self.verdict(event, article));
            }
        }
        item::entries(items)
    }

    fn item(&self, event: &Event, background: &Background, mark: &'static str) -> NewsItem {
        use EventType::*;
        let rest = || event.text.to_lines().into_iter().skip(1);
        let article = background.article.as_ref();
        let title = article.and_then(|article| article.title.as_deref());
        let mut page = event.page();
        let mut item = NewsItem {
            mark,
            news: headline(event),
            is_aside: is_aside(event.name) || event.name == RunnerResumed,
            ..NewsItem::default()
        };
        match (&background.task, &background.job) {
            (Some(task), _) => {
                let title = title.or(task.display_title()).or(task.text.as_deref());
                item.subject = Message::dotted([quoted(title), self.site(task), self.labels(task)]);
                item.links.extend(link(task));
            }
            // When the agents are down, every one of them has such a job.
            (_, Some(job))
                if job.is_routine() && matches!(event.name, JobUnaccepted | JobOverdue) =>
            {
                let work = if job.is_nightly() {
                    "review"
                } else {
                    "approved"
                };
                item.subject = job.agent.as_str().into();
                item.news = message!("chat-routine-job", work, news = item.news);
                item.is_aside = job.is_nightly();
                page = "/jobs".into();
            }
            (_, Some(job)) => {
                let name = job.name.to_string();
                let title = title.or(job.title.as_deref());
                item.subject = quoted(title.filter(|title| !name.contains(title)));
                if event.name == JobStarted {
                    item.news = message!(
                        "chat-job-started",
                        agent = job.agent,
                        name = job.name,
                        id = job.id
                    );
                } else {
                    item.subject =
                        Message::dotted([item.subject].into_iter().chain(rest().take(1)));
                }
            }
            _ if event.task.is_some() || event.job.is_some() => {
                item.subject = Message::dotted(rest())
            }
            _ if event.name == ReviewOverdue => item.news = message!("chat-reviews-undecided"),
            _ => item.news = phrase::without_advice(&event.text),
        }
        if mark == ALARM || event.kind == Kind::Error || event.name.family() == REPORT {
            item.links.extend(self.page_link(&page, mark));
        }
        item
    }

    fn missing_copies(&self, event: &Event, article: &Article) -> Vec<NewsItem> {
        let alarm = |copy: &ArticleCopy| NewsItem {
            mark: ALARM,
            subject: Message::dotted([quoted(article.title.as_deref()), self.site_of(copy)]),
            news: message!("chat-copy-missing"),
            links: Vec::from_iter(self.page_link(&event.page(), ALARM)),
            is_aside: false,
        };
        let copies = article.copies.iter();
        copies
            .filter(|copy| self.memory.is_alarm_for(event, article, copy))
            .map(alarm)
            .collect()
    }

    fn verdict(&self, event: &Event, article: &Article) -> NewsItem {
        let first = article.copies.iter().find_map(|copy| copy.task.as_ref());
        let labels = first.map(|task| self.labels(task)).unwrap_or_default();
        let mut standing = verdict::line(article, |copy| self.site_of(copy));
        if self.memory.is_repeat(event, article) {
            standing = message!("chat-job-ended", standing);
        }
        let line = message!(
            "chat-article",
            title = quoted(article.title.as_deref()),
            standing
        );
        let only = first.filter(|_| article.copies.len() == 1);
        NewsItem {
            mark: verdict::mark(article),
            news: Message::dotted([line, labels]),
            links: Vec::from_iter(only.and_then(link)),
            ..NewsItem::default()
        }
    }

    /// The link holds no token: whoever follows it signs in as usual.
    fn page_link(&self, page: &str, mark: &str) -> Option<Message> {
        let url = format!("{}{page}", self.public_url?.as_str().trim_end_matches('/'));
        Some(match mark {
            ALARM => message!("chat-answer-at", url),
            _ => message!("chat-more-at", url),
        })
    }

    fn site(&self, task: &Task) -> Message {
        task.site((self.platform)(&task.platform))
    }

    fn site_of(&self, copy: &ArticleCopy) -> Message {
        copy.site((self.platform)(&copy.platform))
    }

    /// Other labels may hold costs, and a chat that is narrowed to a client may be read by that client.
    fn labels(&self, task: &Task) -> Message {
        let is_named = |name: &str| {
            CLIENT_LABELS.contains(&name.to_lowercase().as_str()) || self.filter.names_label(name)
        };
        let named = task.labels.iter().filter(|(name, _)| is_named(name));
        Message::dotted(
            named.map(|(name, value)| {
                message!("chat-label", name, value = words::shortened(value, 40))
            }),
        )
    }
}

#[cfg(test)]
mod tests {
    use jiff::Timestamp;

    use super::*;
    use crate::domain::event::Alert;

    fn event(name: EventType) -> Event {
        Alert::new(name, Message::default()).at(Timestamp::UNIX_EPOCH)
    }

    #[test]
    fn a_verification_ends_the_alarm_of_a_loss_and_not_that_of_another_author() {
        let verified_since = Sequel {
            has_all_clear: true,
            ..Sequel::default()
        };
        for (name, is_ended) in [
            (EventType::PostLost, true),
            (EventType::PostAnotherAuthor, false),
        ] {
            let shown = mark(&event(name), &Background::default(), verified_since);
            assert_eq!(shown != ALARM, is_ended, "{name}");
            let background = Background {
                earlier: vec![name],
                ..Background::default()
            };
            assert_eq!(
                background.has_open_alarm(&event(EventType::PostVerified)),
                is_ended,
                "{name}"
            );
        }
    }
}
