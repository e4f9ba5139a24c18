//! Events become one chat message that fits, counts every event, and can mention nobody.

use super::{Event, Kind};
use crate::domain::language::Translate;
use crate::domain::{language::Language, words};

/// What a chat channel is to send.
pub(crate) struct Message<'a> {
    /// The event's id, or for a digest its first event's.
    pub id: &'a str,
    pub events: &'a [Event],
    /// A keyword that the bot's security setting may demand.
    pub prefix: &'a str,
    pub language: Language,
}

/// Every chat service reads mentions from `<` or `@`. Links keep working, percent-encoded.
fn defuse(text: &str) -> String {
    let word = |word: &str| match word.starts_with("http://") || word.starts_with("https://") {
        true => word
            .replace('<', "%3C")
            .replace('>', "%3E")
            .replace('@', "%40"),
        false => word
            .replace('<', "＜")
            .replace('>', "＞")
            .replace('@', "＠"),
    };
    let line = |line: &str| {
        words::plain(line)
            .split(' ')
            .map(word)
            .collect::<Vec<_>>()
            .join(" ")
    };
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}

pub(crate) fn mark(kind: Kind) -> &'static str {
    match kind {
        Kind::Error => "❗",
        Kind::Delegate => "➡️",
        Kind::Done => "✅",
        Kind::Ack => "📥",
    }
}

impl Message<'_> {
    fn opening(&self) -> String {
        format!(
            "{}{}pubverify",
            self.prefix,
            if self.prefix.is_empty() { "" } else { " " }
        )
    }

    /// The counts alone, with no text from any page.
    pub fn summary(&self) -> String {
        let of_kind = |kind: Kind| {
            Some(
                self.events
                    .iter()
                    .filter(|event| event.kind == kind)
                    .count(),
            )
            .filter(|&count| count > 0)
            .map(|count| self.language.t(format!("{count} {kind}")))
        };
        let counts: Vec<String> = [Kind::Error, Kind::Delegate, Kind::Done, Kind::Ack]
            .into_iter()
            .filter_map(of_kind)
            .collect();
        format!(
            "{}: {} ({}) [{}]",
            self.opening(),
            self.language.t(words::counted(self.events.len(), "event")),
            counts.join(", "),
            self.id
        )
    }

    /// The whole message, errors first, within `room` as `size` measures it.
    pub fn text(&self, room: usize, size: fn(&str) -> usize) -> String {
        const ROOM_FOR_THE_REST: usize = 80;
        let mut ordered: Vec<&Event> = self.events.iter().collect();
        ordered.sort_by_key(|event| event.kind);
        let mut text = if ordered.len() == 1 {
            format!("{} [{}]", self.opening(), self.id)
        } else {
            self.summary()
        };
        for (shown, event) in ordered.iter().enumerate() {
            let left = room.saturating_sub(size(&text) + ROOM_FOR_THE_REST);
            let mut entry = format!("\n{} {}", mark(event.kind), defuse(&event.text.to_string()));
            while shown == 0 && size(&entry) > left && entry.chars().count() > 2 {
                entry = words::shortened(&entry, entry.chars().count() * 3 / 4 - 1);
            }
            if size(&entry) > left {
                return format!(
                    "{text}\n{}",
                    self.language.t(format!(
                        "… and {} more: pubverify notify list --all",
                        ordered.len() - shown
                    ))
                );
            }
            text += &entry;
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::event::Alert;

    fn text(events: &[Event], room: usize) -> String {
        Message {
            id: "evt_1",
            events,
            prefix: "告警",
            language: Language::English,
        }
        .text(room, str::len)
    }

    #[test]
    fn a_title_cannot_mention_anyone() {
        let event = Alert::done(
            "post.verified",
            "<at user_id=\"all\">x</at> @all\u{202e} https://a.example/@me".into(),
        )
        .at(Default::default());
        assert_eq!(
            text(&[event], 2048),
            "告警 pubverify [evt_1]\n✅ ＜at user_id=\"all\"＞x＜/at＞ ＠all https://a.example/%40me"
        );
    }

    #[test]
    fn a_digest_fits_counts_every_event_and_starts_with_errors() {
        let mut events = vec![
            Alert::done("post.verified", "文".repeat(100).into())
                .at(Default::default());
            299
        ];
        events.push(Alert::error("post.lost", "gone".into()).at(Default::default()));
        let digest = text(&events, 2048);
        assert!(
            digest.starts_with("告警 pubverify: 300 events (1 error, 299 done) [evt_1]\n❗ gone")
        );
        assert!(
            digest.len() <= 2048 && digest.contains("and 293 more"),
            "{digest}"
        );
    }

    #[test]
    fn one_long_event_is_cut_on_a_character() {
        let cut = text(
            &[Alert::error("post.lost", "文".repeat(5000).into()).at(Default::default())],
            2048,
        );
        assert!(cut.len() <= 2048 && cut.ends_with("文…"));
    }
}
