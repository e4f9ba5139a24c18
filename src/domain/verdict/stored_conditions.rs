//! Conditions as the store keeps them, with their messages: `#[serde(with = "stored_conditions")]`.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Condition, ConditionName, Outcome};
use crate::domain::message::Stored;

#[derive(Serialize, Deserialize)]
struct Record {
    name: ConditionName,
    outcome: Outcome,
    evidence: Stored,
}

pub(crate) fn serialize<S: Serializer>(
    conditions: &[Condition],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(conditions.iter().map(|condition| Record {
        name: condition.name,
        outcome: condition.outcome,
        evidence: Stored(condition.evidence_message()),
    }))
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<Condition>, D::Error> {
    let records = Vec::<Record>::deserialize(deserializer)?;
    let condition = |record: Record| Condition::new(record.name, record.outcome, record.evidence.0);
    Ok(records.into_iter().map(condition).collect())
}
