//! The small parts that many messages share: a length of time, counts, a status.

use jiff::SignedDuration;
use pubverify_probes::{Count, Counts, State};

use super::{
    message::{Language, Message, message},
    words,
};

/// A length of time in its two largest units: "45 s", "22 min", "4 h 10 min", "3 d".
pub(crate) fn span(span: SignedDuration) -> Message {
    let seconds = span.as_secs().max(0);
    let minutes = seconds / 60;
    let hours = minutes / 60;
    let days = hours / 24;
    match hours {
        0 if minutes == 0 => message!("span-seconds", seconds),
        0 => message!("span-minutes", minutes),
        1..48 if minutes % 60 == 0 => message!("span-hours", hours),
        1..48 => message!("span-hours-minutes", hours, minutes = minutes % 60),
        _ if hours % 24 == 0 => message!("span-days", days),
        _ => message!("span-days-hours", days, hours = hours % 24),
    }
}

/// The counts that are known, on one line.
pub(crate) fn counts(counts: &Counts) -> Message {
    let known = |count: Option<Count>, name: fn(u64, String) -> Message| {
        count.map(|count| name(count.value, words::count(count)))
    };
    let parts = [
        known(counts.reads, |count, shown| {
            message!("count-reads", count, shown)
        }),
        known(counts.likes, |count, shown| {
            message!("count-likes", count, shown)
        }),
        known(counts.favorites, |count, shown| {
            message!("count-favorites", count, shown)
        }),
        known(counts.comments, |count, shown| {
            message!("count-comments", count, shown)
        }),
        known(counts.shares, |count, shown| {
            message!("count-shares", count, shown)
        }),
        known(counts.followers, |count, shown| {
            message!("count-followers", count, shown)
        }),
    ];
    Message::dotted(parts.into_iter().flatten())
}

/// Stands in place of a task's status while its absence proves nothing.
pub(crate) fn held() -> Message {
    message!("status-name", name = "held")
}

/// The message, with each text from outside cut to `most` characters.
pub(crate) fn shortened(message: &Message, most: usize) -> Message {
    message.map_text(&|text| words::shortened(text, most))
}

/// What someone at a terminal could try, which [`without_advice`] takes out again.
pub(crate) fn advice(advice: Message) -> Message {
    message!("check-advice", advice)
}

/// For a chat, the dashboard or a client, whose reader has no flags to give.
pub(crate) fn without_advice(message: &Message) -> Message {
    message.without("check-advice")
}

/// With no advice about flags, and nothing from outside that could reorder a line.
pub(crate) fn for_a_page(message: &Message, language: Language) -> String {
    words::plain(&language.render(&without_advice(message)))
}

pub(crate) fn state(state: State) -> Message {
    message!("state-name", name = state.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_use_their_two_largest_units() {
        let shown = [45, 22 * 60, 86_400, 15_000, 3 * 86_400]
            .map(|seconds| span(SignedDuration::from_secs(seconds)).to_string());
        assert_eq!(shown, ["45 s", "22 min", "24 h", "4 h 10 min", "3 d"]);
    }
}
