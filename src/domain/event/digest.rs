//! The order in which one chat message lists several events.

use std::collections::HashMap;

use super::{Event, Kind};

/// Errors first, but never ahead of older news of their own subject: its last line must be its present state.
pub(crate) fn digest_order(oldest_first: &[Event]) -> Vec<&Event> {
    let mut most_urgent: HashMap<String, Kind> = HashMap::new();
    let mut ranked = Vec::new();
    for (position, event) in oldest_first.iter().enumerate().rev() {
        let rank = most_urgent.entry(event.subject()).or_insert(event.kind);
        *rank = event.kind.min(*rank);
        ranked.push((*rank, position));
    }
    ranked.sort_unstable();
    ranked
        .into_iter()
        .map(|(_, position)| &oldest_first[position])
        .collect()
}

#[cfg(test)]
mod tests {
    use jiff::Timestamp;
    use serde_json::json;

    use super::*;
    use crate::domain::event::{Alert, EventType, Payload};

    #[test]
    fn errors_lead_and_each_task_keeps_its_order() {
        let about = |task: &str, alert: Alert| Event {
            task: Payload::of(&json!({"id": task})),
            ..alert.at(Timestamp::UNIX_EPOCH)
        };
        let events = [
            about(
                "1",
                Alert::new(EventType::PostVerified, "1 verified".into()),
            ),
            about("2", Alert::new(EventType::PostLost, "2 lost".into())),
            about("2", Alert::new(EventType::PostVerified, "2 back".into())),
            about("2", Alert::new(EventType::PostLost, "2 lost again".into())),
        ];
        let texts: Vec<String> = digest_order(&events)
            .iter()
            .map(|event| event.text.to_string())
            .collect();
        assert_eq!(texts, ["2 lost", "2 back", "2 lost again", "1 verified"]);
    }
}
