//! RFC 8785 canonical JSON: one spelling for each value, whatever program wrote it.

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::domain::{
    error::{Error, Result},
    message::message,
    typed::json,
    words,
};

/// Beyond this a double, which is all that RFC 8785 knows, silently drops digits.
pub(super) const LARGEST: u64 = (1 << 53) - 1;

pub(super) fn canonical(value: &Value) -> String {
    // A `Value` holds no NaN and only strings as keys, which is all that could fail.
    serde_json_canonicalizer::to_string(value).unwrap_or_default()
}

pub(crate) fn sha256(value: &Value) -> String {
    words::hex(&Sha256::digest(canonical(value)))
}

/// `value` with its keys in order, and `6000.0` as `6000`.
pub(crate) fn normalised(value: &Value) -> Result<Value> {
    let is_too_large = |leaf: &Value| {
        leaf.as_f64()
            .is_some_and(|number| number.abs() > LARGEST as f64)
    };
    match leaves(value)
        .into_iter()
        .find(|(_, leaf)| is_too_large(leaf))
    {
        Some((path, _)) => Err(Error::new(message!("kpi-too-large")).at(path)),
        None => json::parse(&canonical(value)),
    }
}

fn children<'a>(path: &str, value: &'a Value) -> Vec<(String, &'a Value)> {
    match value {
        Value::Object(fields) => fields
            .iter()
            .map(|(key, child)| {
                (
                    if path.is_empty() {
                        key.clone()
                    } else {
                        format!("{path}.{key}")
                    },
                    child,
                )
            })
            .collect(),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .map(|(at, child)| (format!("{path}[{at}]"), child))
            .collect(),
        _ => Vec::new(),
    }
}

/// Each value that holds no other, with its path: `content.posts[0].reads`.
pub(crate) fn leaves(value: &Value) -> Vec<(String, &Value)> {
    let (mut found, mut waiting) = (Vec::new(), vec![(String::new(), value)]);
    while let Some((path, value)) = waiting.pop() {
        if value.is_object() || value.is_array() {
            waiting.extend(children(&path, value).into_iter().rev());
        } else {
            found.push((path, value));
        }
    }
    found
}

/// The paths at which two values differ, with what each has there.
pub(crate) fn differences<'a>(
    one: &'a Value,
    other: &'a Value,
) -> Vec<(String, Option<&'a Value>, Option<&'a Value>)> {
    let (mut found, mut waiting) = (Vec::new(), vec![(String::new(), Some(one), Some(other))]);
    while let Some((path, one, other)) = waiting.pop() {
        match (one, other) {
            (Some(one @ Value::Object(_)), Some(other @ Value::Object(_)))
            | (Some(one @ Value::Array(_)), Some(other @ Value::Array(_))) => {
                let mut others: indexmap::IndexMap<_, _> =
                    children(&path, other).into_iter().collect();
                let mut pairs: Vec<_> = children(&path, one)
                    .into_iter()
                    .map(|(path, child)| (path.clone(), Some(child), others.swap_remove(&path)))
                    .collect();
                pairs.extend(
                    others
                        .into_iter()
                        .map(|(path, child)| (path, None, Some(child))),
                );
                waiting.extend(pairs.into_iter().rev());
            }
            _ if one.map(canonical) == other.map(canonical) => {}
            _ => found.push((path, one, other)),
        }
    }
    found
}
