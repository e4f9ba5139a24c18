//! The order of a message's lines, and how those with one cause are put together.

use indexmap::{IndexMap, IndexSet};

use crate::domain::{
    message::{Message, message},
    words,
};

/// It stands only before what the owner should act on.
pub(super) const ALARM: &str = "❗";
/// How many posts or jobs are named under one cause.
const MOST_ALARMS: usize = 20;
const MOST_OTHERS: usize = 8;

/// Some lines of a message.
#[derive(Clone, Debug)]
pub(crate) struct ChatEntry {
    pub mark: &'static str,
    pub text: Message,
    /// How many events it stands for.
    pub events: usize,
}

/// What happened, and to what.
#[derive(Default)]
pub(super) struct NewsItem {
    pub mark: &'static str,
    pub subject: Message,
    pub news: Message,
    pub links: Vec<Message>,
    /// It only goes along with other news, and so is not to take the first line.
    pub is_aside: bool,
}

impl NewsItem {
    fn entry(self, events: usize) -> ChatEntry {
        let line = match self.subject {
            subject if subject.is_empty() => self.news,
            subject => message!("chat-about", subject, news = self.news),
        };
        let text = Message::lines([line].into_iter().chain(self.links));
        ChatEntry {
            mark: self.mark,
            text: text.map_text(&words::plain),
            events,
        }
    }
}

/// Alarms first, and asides last.
pub(super) fn entries(mut items: Vec<NewsItem>) -> Vec<ChatEntry> {
    items.sort_by_key(|item| (item.mark != ALARM, item.is_aside));
    let mut by_news: IndexMap<(&str, String), Vec<NewsItem>> = IndexMap::new();
    for item in items {
        let same = by_news.entry((item.mark, item.news.to_string()));
        same.or_default().push(item);
    }
    by_news.into_values().flat_map(with_one_cause).collect()
}

/// The cause is spelled out once. Each alarm has a line with its title, and so has all that has a link of its own.
fn with_one_cause(mut items: Vec<NewsItem>) -> Vec<ChatEntry> {
    let (count, is_alarm) = (items.len(), items[0].mark == ALARM);
    let mut seen = IndexSet::new();
    let subjects = items.iter().map(|item| &item.subject);
    let subjects = Vec::from_iter(subjects.filter(|subject| seen.insert(subject.to_string())));
    let has_one_link = items.iter().all(|item| item.links == items[0].links);
    if !is_alarm && has_one_link && subjects.len() <= MOST_OTHERS {
        let subject = Message::list(subjects);
        let first = items.swap_remove(0);
        return vec![NewsItem { subject, ..first }.entry(count)];
    }

    let most = if is_alarm { MOST_ALARMS } else { MOST_OTHERS };
    items.truncate(most);
    for item in items.iter_mut().skip(1) {
        if !item.subject.is_empty() {
            item.news = message!("chat-likewise");
        }
    }
    let mut entries = Vec::from_iter(items.into_iter().map(|item| item.entry(1)));
    entries.extend((count > most).then(|| ChatEntry {
        mark: "",
        text: message!("chat-and-others", count = count - most),
        events: count - most,
    }));
    entries
}
