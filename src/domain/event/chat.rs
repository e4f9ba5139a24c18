//! Events as a person on a phone reads them: one entry for one article or one cause, with no ids or flags.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use pubverify_probes::State;

use super::{
    Article, Event, EventFilter, Kind,
    article::{is_live, is_walled},
    digest_order,
};
use crate::domain::{
    id::TaskId,
    message::{Message, message},
    phrase,
    platform::Platform,
    task::{Task, TaskStatus},
    words,
};

/// How many posts or jobs are named under one cause.
const MOST_NAMED_IN_ERROR: usize = 20;
const MOST_NAMED: usize = 5;
/// The labels that say whom a post is for.
const CLIENT_LABELS: [&str; 10] = [
    "客户", "甲方", "品牌", "项目", "活动", "client", "customer", "brand", "project", "campaign",
];

/// What the store knows of the events in one message, by their ids.
#[derive(Debug, Default)]
pub(crate) struct Background {
    pub articles: BTreeMap<String, Article>,
    /// Those that are only counted.
    pub counted: BTreeSet<String>,
}

/// Some lines of a message.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub mark: &'static str,
    pub text: Message,
    /// How many events it stands for.
    pub events: usize,
}

/// What happened, and to what.
struct Item {
    kind: Kind,
    mark: &'static str,
    news: Message,
    subjects: Vec<Message>,
    events: usize,
}

pub(crate) struct Chat<'a> {
    pub background: &'a Background,
    pub filter: &'a EventFilter,
    pub platform: &'a dyn Fn(&str) -> &'a Platform,
}

fn headline(event: &Event) -> Message {
    phrase::without_advice(&event.text.to_lines().into_iter().next().unwrap_or_default())
}

impl Chat<'_> {
    /// Errors first. `events` are oldest first.
    pub fn entries(&self, events: &[Event]) -> Vec<Entry> {
        let is_counted = |event: &&Event| self.background.counted.contains(&event.id);
        let (counted, told): (Vec<_>, Vec<_>) =
            digest_order(events).into_iter().partition(is_counted);
        let mut by_subject: IndexMap<String, Vec<&Event>> = IndexMap::new();
        for event in told {
            by_subject
                .entry(self.subject(event))
                .or_default()
                .push(event);
        }

        let mut by_news: IndexMap<String, Item> = IndexMap::new();
        for item in by_subject.values().filter_map(|events| self.item(events)) {
            let news = item.news.to_string();
            if let Some(same) = by_news.get_mut(&news) {
                same.subjects.extend(item.subjects);
                same.events += item.events;
            } else {
                by_news.insert(news, item);
            }
        }
        let entries = by_news.into_values().map(Item::entry);
        entries.chain(self.walls(&counted)).collect()
    }

    fn article(&self, event: &Event) -> Option<&Article> {
        self.background.articles.get(&event.id)
    }

    fn task(&self, event: &Event) -> Option<&Task> {
        let id = event.task_id()?;
        self.article(event)?
            .copies
            .iter()
            .find(|copy| copy.id == id)
    }

    /// The same for all the events of one article.
    fn subject(&self, event: &Event) -> String {
        match self.article(event).filter(|article| article.size() > 1) {
            Some(article) => {
                let first = article
                    .copies
                    .first()
                    .map_or(TaskId::default(), |copy| copy.id);
                format!("article {first} {:?}", article.title)
            }
            None => event.subject(),
        }
    }

    /// `events` have one subject.
    fn item(&self, events: &[&Event]) -> Option<Item> {
        let last = *events.last()?;
        if let Some(article) = self.article(last).filter(|article| article.size() > 1) {
            return Some(self.of_article(article, events));
        }
        let mut item = Item {
            kind: events.iter().map(|event| event.kind).min()?,
            mark: last.mark(),
            news: Message::default(),
            subjects: Vec::new(),
            events: events.len(),
        };
        let has_subject = last.task_id().is_some() || last.job_id().is_some();
        let news = |event: &Event| {
            if has_subject {
                headline(event)
            } else {
                phrase::without_advice(&event.text)
            }
        };
        // An acknowledgement is stale once there is more to say.
        let is_news =
            |event: &&&Event| !has_subject || event.kind != Kind::Ack || event.id == last.id;
        let mut lines = Vec::new();
        for event in events.iter().filter(is_news) {
            if lines.is_empty() {
                item.mark = event.mark();
                lines.push(news(event));
            } else {
                lines.push(message!(
                    "chat-marked",
                    mark = event.mark(),
                    text = news(event)
                ));
            }
        }
        item.news = Message::lines(lines);
        item.subjects = match self.task(last) {
            Some(task) => vec![self.post(task)],
            None if has_subject => last.text.to_lines().into_iter().skip(1).collect(),
            None => Vec::new(),
        };
        Some(item)
    }

    fn site(&self, task: &Task) -> Message {
        task.site((self.platform)(&task.platform))
    }

    fn post(&self, task: &Task) -> Message {
        let title = task
            .display_title()
            .map(|title| message!("watch-quoted", text = words::shortened(title, 80)));
        let parts = [
            title.unwrap_or_default(),
            self.site(task),
            self.labels(task),
        ];
        message!(
            "chat-with-link",
            text = Message::dotted(parts),
            url = task.url
        )
    }

    /// Other labels may hold costs, and a chat that is narrowed to a client may be read by that client.
    fn labels(&self, task: &Task) -> Message {
        let is_named = |name: &str| {
            let name = name.to_lowercase();
            CLIENT_LABELS.contains(&name.as_str())
                || self
                    .filter
                    .labels
                    .keys()
                    .any(|own| own.to_lowercase() == name)
        };
        let named = task.labels.iter().filter(|(name, _)| is_named(name));
        Message::dotted(
            named.map(|(name, value)| {
                message!("chat-label", name, value = words::shortened(value, 40))
            }),
        )
    }

    fn of_article(&self, article: &Article, events: &[&Event]) -> Item {
        let errors: Vec<&Event> = events
            .iter()
            .copied()
            .filter(|event| event.kind == Kind::Error)
            .collect();
        let (kind, mark) = match article.live() {
            _ if !errors.is_empty() => (Kind::Error, "❗"),
            live if live == article.size() => (Kind::Done, "✅"),
            _ => (Kind::Done, "⏳"),
        };
        let title = words::shortened(article.title.as_deref().unwrap_or_default(), 80);
        let line = message!("chat-article", title, standing = self.standing(article));
        let labels = article.copies.first().map(|copy| self.labels(copy));
        let line = Message::dotted([line, labels.unwrap_or_default()]);
        let details = errors.into_iter().map(|event| self.detail(event));
        Item {
            kind,
            mark,
            news: Message::lines([line].into_iter().chain(details)),
            subjects: Vec::new(),
            events: events.len(),
        }
    }

    fn detail(&self, event: &Event) -> Message {
        if let Some(task) = self.task(event) {
            let text = message!(
                "chat-on-site",
                site = self.site(task),
                text = headline(event)
            );
            return message!("chat-with-link", text, url = task.url);
        }
        // The article's own line has named the platforms.
        match event.name.as_str() {
            "job.overdue" => message!("chat-job-overdue"),
            "job.failed" if event.job["failed_for_posts"] == true => message!("chat-job-failed"),
            _ => headline(event),
        }
    }

    /// "4/6 live, Toutiao in review, Zhihu cannot be checked".
    fn standing(&self, article: &Article) -> Message {
        let mut sites: IndexMap<&str, Vec<Message>> = IndexMap::new();
        for copy in article.copies.iter().filter(|copy| !is_live(copy)) {
            let reviews_first = (self.platform)(&copy.platform).review_within.is_some();
            sites
                .entry(trouble(copy, reviews_first))
                .or_default()
                .push(self.site(copy));
        }
        for platform in &article.missing {
            sites
                .entry("missing")
                .or_default()
                .push((self.platform)(platform).label());
        }
        let live = message!("chat-live", live = article.live(), all = article.size());
        sites.into_iter().fold(live, |before, (trouble, sites)| {
            message!(
                "chat-and-sites",
                before,
                sites = Message::list(sites.into_iter().take(MOST_NAMED_IN_ERROR)),
                trouble
            )
        })
    }

    /// One line for all the posts behind walls that this chat knows of, and for the jobs that those hold up.
    fn walls(&self, events: &[&Event]) -> Option<Entry> {
        let articles = events.iter().filter_map(|event| self.article(event));
        let walled = articles
            .flat_map(|article| &article.copies)
            .filter(|copy| is_walled(copy));
        let own = events.iter().filter_map(|event| self.task(event));
        let sites: BTreeMap<String, Message> = walled
            .chain(own)
            .map(|copy| self.site(copy))
            .map(|site| (site.to_string(), site))
            .collect();
        let sites = Message::list(sites.into_values().take(MOST_NAMED));
        let text = match events
            .iter()
            .filter(|event| event.task_id().is_some())
            .count()
        {
            0 => message!("chat-jobs-walled", sites),
            count => message!("chat-still-walled", sites, count),
        };
        (!events.is_empty()).then_some(Entry {
            mark: "❓",
            text: text.map_text(&words::plain),
            events: events.len(),
        })
    }
}

/// What keeps a copy from being live, as the catalogue names it.
fn trouble(copy: &Task, reviews_first: bool) -> &'static str {
    match (copy.status, copy.state) {
        _ if copy.held => "unknown",
        (TaskStatus::Lost, _) => "lost",
        (TaskStatus::Failed, _) => "failed",
        (TaskStatus::Cancelled, _) => "cancelled",
        (TaskStatus::Unknown, _) | (_, Some(State::Unknown)) => "unknown",
        (_, Some(State::UnderReview)) => "in_review",
        (_, Some(State::NotFound)) if reviews_first => "in_review",
        (_, Some(State::NotFound)) => "not_public",
        (_, Some(State::Live | State::Hidden)) => "not_listed",
        _ => "pending",
    }
}

impl Item {
    fn entry(self) -> Entry {
        let most = if self.kind == Kind::Error {
            MOST_NAMED_IN_ERROR
        } else {
            MOST_NAMED
        };
        let rest = self
            .subjects
            .len()
            .checked_sub(most)
            .filter(|&count| count > 0);
        let named = self.subjects.into_iter().take(most);
        let rest = rest.map(|count| message!("chat-and-others", count));
        Entry {
            mark: self.mark,
            text: Message::lines([self.news].into_iter().chain(named).chain(rest))
                .map_text(&words::plain),
            events: self.events,
        }
    }
}
