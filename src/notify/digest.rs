//! Events become one chat message that fits, counts every event, and can mention nobody.

use crate::domain::{
    chat::ChatEntry,
    event::{Event, Kind, digest_order},
    message::{Language, Message, message},
    words,
};

/// For the line that says how many events were left out.
const ROOM_FOR_THE_REST: usize = 80;
/// In less room than this, an entry that does not fit is left out and not cut.
const SHORTEST_CUT: usize = 400;

/// How a service measures a message.
type Size = fn(&str) -> usize;

/// What a chat channel is to send.
pub(super) struct Digest<'a> {
    /// Its first event's.
    pub id: &'a str,
    pub events: &'a [Event],
    /// With none, each event is an entry.
    pub entries: Option<&'a [ChatEntry]>,
    /// A keyword that the bot's security setting may demand.
    pub prefix: &'a str,
    pub language: Language,
}

/// Every chat service reads mentions from `<` or `@`. Links keep working, percent-encoded.
/// Nor may a title or an agent's words pass for an alarm.
fn defuse(text: &str) -> String {
    let word = |word: &str| {
        let is_link = word.starts_with("http://") || word.starts_with("https://");
        let [less, greater, at] = if is_link {
            ["%3C", "%3E", "%40"]
        } else {
            ["＜", "＞", "＠"]
        };
        word.replace('<', less)
            .replace('>', greater)
            .replace('@', at)
    };
    let line = |line: &str| {
        words::plain(line)
            .replace('❗', "!")
            .split(' ')
            .map(word)
            .collect::<Vec<_>>()
            .join(" ")
    };
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}

/// As much of `text` as fits.
fn cut(text: &str, room: usize, size: Size) -> String {
    let lengths: Vec<usize> = (1..=text.chars().count().min(room)).collect();
    let longest = lengths.partition_point(|&length| size(&words::shortened(text, length)) <= room);
    words::shortened(text, longest)
}

impl Digest<'_> {
    /// "pubverify", after the prefix.
    fn sender(&self) -> String {
        format!("{} pubverify", self.prefix).trim_start().into()
    }

    /// The counts alone, with no text from any page.
    pub fn summary(&self) -> String {
        let of_kind = |kind: Kind| {
            let count = self
                .events
                .iter()
                .filter(|event| event.kind == kind)
                .count();
            (count > 0).then(|| message!("notify-count-of-kind", count, kind = kind.label()))
        };
        self.language.render(&message!(
            "notify-digest",
            sender = self.sender(),
            count = self.events.len(),
            kinds = Message::list(Kind::ALL.into_iter().filter_map(of_kind)),
            id = self.id,
        ))
    }

    /// The whole message within `room`. A preview shows only its start, so the news is first and the id last.
    pub fn text(&self, room: usize, size: Size) -> String {
        let footer = format!("pubverify [{}]", self.id);
        let mut left = room.saturating_sub(size(self.prefix) + size(&footer) + ROOM_FOR_THE_REST);
        let mut lines = Vec::new();
        let entries = self.entries();
        for (position, entry) in entries.iter().enumerate() {
            let news = defuse(&self.language.render(&entry.text));
            let mut line = format!("{} {news}\n", entry.mark).trim_start().to_owned();
            if size(&line) > left && position > 0 && left < SHORTEST_CUT {
                let count: usize = entries[position..].iter().map(|entry| entry.events).sum();
                lines.push(self.language.render(&message!("notify-and-more", count)) + "\n");
                break;
            }
            if size(&line) > left {
                line = cut(&line, left, size) + "\n";
            }
            left = left.saturating_sub(size(&line));
            lines.push(line);
        }
        format!("{} {}{footer}", self.prefix, lines.concat())
            .trim_start()
            .into()
    }

    fn entries(&self) -> Vec<ChatEntry> {
        let entry = |event: &Event| ChatEntry {
            mark: event.mark(),
            text: event.text.clone(),
            events: 1,
        };
        match self.entries {
            Some(entries) => entries.to_vec(),
            None => digest_order(self.events).into_iter().map(entry).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use jiff::Timestamp;

    use super::*;
    use crate::domain::event::{Alert, EventType};

    const ROOM: usize = 2_048;

    fn text(events: &[Event]) -> String {
        let digest = Digest {
            id: "evt_1",
            events,
            entries: None,
            prefix: "告警",
            language: Language::English,
        };
        digest.text(ROOM, str::len)
    }

    fn verified(text: &str) -> Event {
        Alert::new(EventType::PostVerified, text.into()).at(Timestamp::UNIX_EPOCH)
    }

    #[test]
    fn a_title_cannot_mention_anyone() {
        let event = verified("<at user_id=\"all\">x</at> @all❗\u{202e} https://a.example/@me");
        assert_eq!(
            text(&[event]),
            "告警 ✅ ＜at user_id=\"all\"＞x＜/at＞ ＠all! https://a.example/%40me\npubverify [evt_1]"
        );
    }

    #[test]
    fn a_digest_fits_counts_every_event_and_starts_with_errors() {
        let mut events = vec![verified(&"文".repeat(100)); 299];
        events.push(Alert::new(EventType::HostDown, "gone".into()).at(Timestamp::UNIX_EPOCH));
        let digest = text(&events);
        assert!(digest.starts_with("告警 ❗ gone\n"));
        assert!(digest.len() <= ROOM);
        assert!(digest.contains("and 293 more"), "{digest}");
    }

    #[test]
    fn one_long_event_is_cut_on_a_character_and_uses_the_room() {
        let cut = text(&[verified(&"文".repeat(5_000))]);
        assert!((ROOM - 100..=ROOM).contains(&cut.len()));
        assert!(cut.ends_with("文…\npubverify [evt_1]"));
    }
}
