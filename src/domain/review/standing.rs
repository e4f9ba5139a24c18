//! How an account really stands, in one line. No lint catches every false impression, so the truth is shown beside it.

use serde_json::Value;

use super::facts::Certainty;
use crate::domain::message::{Message, message};

/// Of a review's `figures`, which may be of any version of the snapshot.
pub(crate) fn of(figures: &Value) -> Message {
    let period = &figures["period"];
    let traffic = match reads(period) {
        Some(reads) => message!("standing-reads", reads, change = change(period)),
        None => message!("standing-no-reads"),
    };
    Message::clauses([traffic, pace(&figures["followers"])])
}

/// The reads earned, with how sure they are.
pub(crate) fn reads(period: &Value) -> Option<Message> {
    let reads = period["reads"].as_number()?.to_string();
    Some(Certainty::of("reads", period).qualify(reads))
}

/// Their change, which has no sign unless its direction is clear.
pub(crate) fn change(period: &Value) -> Message {
    match period["reads_change_pct"].as_f64() {
        None => message!("standing-no-change"),
        Some(_) if period["direction"] == "unclear" => message!("standing-unclear"),
        Some(change) => {
            let change = Certainty::of("reads_change_pct", period).qualify(format!("{change:+}"));
            message!("standing-change", change)
        }
    }
}

/// Empty where it is not known, as for an account that has no goal.
fn pace(followers: &Value) -> Message {
    match followers["pace_ratio"].as_f64() {
        Some(ratio) if ratio >= 1.0 => message!("standing-ahead", ratio = ratio.to_string()),
        Some(ratio) => message!("standing-behind", ratio = ratio.to_string()),
        None if followers["gap"] == 0 => message!("standing-goal-met"),
        None => Message::default(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_a_low_bound_is_called_at_least() {
        let shown = |low: u64| {
            let period =
                json!({"reads": 600, "reads_low": low, "reads_high": null, "basis": "estimated"});
            reads(&period).unwrap().to_string()
        };
        assert_eq!([600, 450].map(shown), ["at least 600", "about 600 or more"]);
    }

    #[test]
    fn a_change_has_a_sign_only_where_its_direction_is_clear() {
        let line = |direction: &str| {
            let period = json!({
                "reads": 600, "reads_high": 700, "basis": "estimated", "reads_change_pct": 6.7, "direction": direction,
            });
            of(&json!({"period": period, "followers": {"target": 1800, "pace_ratio": 0.08}}))
                .to_string()
        };
        assert_eq!(
            line("up"),
            "reads: about 600, about +6.7% on the window before; behind the follower goal, at 0.08× the pace"
        );
        assert!(!line("unclear").contains("6.7"));
    }
}
