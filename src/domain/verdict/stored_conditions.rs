//! Conditions as the store keeps them, with their messages: `#[serde(with = "stored_conditions")]`.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Condition, ConditionName, Outcome};
use crate::domain::message::Stored;

#[derive(Serialize, Deserialize)]
struct ConditionRecord {
    name: ConditionName,
    outcome: Outcome,
    evidence: Stored,
}

pub(crate) fn serialize<S: Serializer>(
    conditions: &[Condition],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(conditions.iter().map(|condition| ConditionRecord {
        name: condition.name,
        outcome: condition.outcome,
        evidence: Stored(condition.evidence_message()),
    }))
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<Condition>, D::Error> {
    let records = Vec::<ConditionRecord>::deserialize(deserializer)?;
    let condition =
        |record: ConditionRecord| Condition::new(record.name, record.outcome, record.evidence.0);
    Ok(records.into_iter().map(condition).collect())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::domain::message::{Language, message};

    fn unseen() -> Condition {
        Condition::new(
            ConditionName::Moderation,
            Outcome::Unknown,
            message!("check-not-seen"),
        )
    }

    #[test]
    fn a_stored_condition_can_still_be_read_in_chinese() {
        let stored = serialize(&[unseen()], serde_json::value::Serializer).unwrap();
        let read = deserialize(stored).unwrap();
        assert_eq!(
            Language::Chinese.render(&read[0].evidence_message()),
            "没有看到文章"
        );
    }

    #[test]
    fn a_condition_in_json_has_only_its_english_and_reads_back_equal() {
        let shown = json!({"name": "moderation", "outcome": "unknown", "evidence": "the post was not seen"});
        assert_eq!(json!(unseen()), shown);
        assert_eq!(deserialize(json!([shown])).unwrap(), [unseen()]);
    }
}
