//! Cuts a result down to what a model can take in, and leaves it a way to ask for the rest.

use serde_json::{Map, Value};

use crate::domain::words;

/// In characters, of all the text of one result.
pub(super) const MOST_TEXT: usize = 20_000;
/// In bytes. A client that escapes Chinese doubles it, and 400 kB is more than some take.
const MOST_STRUCTURED: usize = 180_000;
/// For the fields and the words that say what was cut.
const RESERVE: usize = 1_500;

/// The lists that are asked for by page, each with the field of an entry that is given as `after`.
const LISTS: [(&str, &str); 2] = [("items", "id"), ("citations", "path")];

/// How long a JSON text counts as.
type JsonLength = fn(&str) -> usize;

fn characters(text: &str) -> usize {
    text.chars().count()
}

/// A result's text, of at most `most` characters, and whether that is all of it.
pub(super) fn text(result: &Value, most: usize) -> (String, bool) {
    // Indented like this, OpenClaw knows the text for a copy, and shows the model only one.
    let forms = [
        |result: &Value| format!("{result:#}"),
        |result: &Value| result.to_string(),
    ];
    let mut forms = forms.iter().map(|form| form(result));
    match forms.find(|text| characters(text) <= most) {
        Some(whole) => (whole, true),
        None => (abridged(result, most, characters).to_string(), false),
    }
}

pub(super) fn structured(result: Value) -> Value {
    if size(&result, str::len) <= MOST_STRUCTURED {
        return result;
    }
    abridged(&result, MOST_STRUCTURED, str::len)
}

fn size(value: &Value, measure: JsonLength) -> usize {
    measure(&value.to_string())
}

fn abridged(result: &Value, most: usize, measure: JsonLength) -> Value {
    let mut short = cut(result, most.saturating_sub(RESERVE), measure);
    for (list, key) in LISTS {
        let length = |value: &Value| value[list].as_array().map_or(0, Vec::len);
        let shown = length(&short);
        if 0 < shown && shown < length(result) {
            short["next"] = result[list][shown - 1][key].clone();
        }
    }
    if let Some(fields) = short.as_object_mut() {
        fields.insert("abridged".into(), true.into());
    }
    short
}

/// The value, or as much of it as fits in `most`. A number is never cut, and so never changed.
fn cut(value: &Value, most: usize, measure: JsonLength) -> Value {
    if size(value, measure) <= most {
        return value.clone();
    }
    match value {
        Value::String(text) => cut_text(text, most, measure),
        Value::Array(entries) => cut_list(entries, most, measure).into(),
        Value::Object(fields) => cut_fields(fields, most, measure).into(),
        Value::Null | Value::Bool(_) | Value::Number(_) => value.clone(),
    }
}

fn cut_text(text: &str, most: usize, measure: JsonLength) -> Value {
    let lengths = std::iter::successors(Some(most), |length| (*length > 0).then(|| length * 3 / 4));
    lengths
        .map(|length| Value::from(words::shortened(text, length)))
        .find(|start| size(start, measure) <= most)
        .unwrap_or_else(|| "…".into())
}

/// Its first entries, whole. Only one that is too long by itself is cut.
fn cut_list(entries: &[Value], most: usize, measure: JsonLength) -> Vec<Value> {
    let mut used = "[".len();
    let fitting = entries.iter().take_while(|entry| {
        used += size(entry, measure) + ",".len();
        used <= most
    });
    let kept: Vec<Value> = fitting.cloned().collect();
    match entries.first() {
        Some(first) if kept.is_empty() => {
            vec![cut(first, most.saturating_sub("[]".len()), measure)]
        }
        _ => kept,
    }
}

/// Each field gets an equal share, and the short ones leave what they do not need to the long ones.
fn cut_fields(fields: &Map<String, Value>, most: usize, measure: JsonLength) -> Map<String, Value> {
    // Nothing can be computed from a part of a snapshot's inputs.
    let mut by_size = Vec::from_iter(fields.iter().filter(|(name, _)| *name != "inputs"));
    by_size.sort_by_cached_key(|(_, value)| size(value, measure));
    let mut left = most.saturating_sub("{}".len());
    let mut kept = Map::new();
    for (index, (name, value)) in by_size.iter().enumerate() {
        let label = size(&name.as_str().into(), measure) + ":,".len();
        let share = left / (by_size.len() - index);
        let short = cut(value, share.saturating_sub(label), measure);
        if let Some(rest) = left.checked_sub(label + size(&short, measure)) {
            left = rest;
            kept.insert(name.to_string(), short);
        }
    }
    let in_order = fields
        .keys()
        .filter_map(|name| Some((name.clone(), kept.swap_remove(name)?)));
    in_order.collect()
}

/// A result's schema with only its own fields and their types. `/openapi.json` has the whole.
pub(super) fn outline(schema: &Value) -> Map<String, Value> {
    let only = |schema: &Value, keys: &[&str]| -> Map<String, Value> {
        let parts = keys
            .iter()
            .filter_map(|&key| Some((key.to_owned(), schema.get(key)?.clone())));
        parts.collect()
    };
    let fields = schema["properties"].as_object().into_iter().flatten();
    let fields =
        fields.map(|(name, field)| (name.clone(), Value::from(only(field, &["type", "enum"]))));
    let mut outline = only(schema, &["required"]);
    outline.insert("type".into(), "object".into());
    outline.insert("properties".into(), fields.collect());
    outline
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::testing::seeded;

    fn any_json() -> impl Strategy<Value = Value> {
        let leaf = prop_oneof![
            any::<i64>().prop_map(Value::from),
            ("[a文\"\\n\\x01]", 0..3_000usize)
                .prop_map(|(letter, times)| letter.repeat(times).into()),
        ];
        leaf.prop_recursive(3, 60, 12, |inner| {
            prop_oneof![
                proptest::collection::vec(inner.clone(), 0..12).prop_map(Value::from),
                proptest::collection::btree_map("[a-z文]{1,9}", inner, 0..12)
                    .prop_map(|fields| json!(fields)),
            ]
        })
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn any_result_fits_stays_json_and_keeps_its_status(bulk in any_json(), most in 2_000..6_000usize) {
            let (text, _) = text(&json!({"bulk": bulk, "status": "pending"}), most);
            prop_assert!(characters(&text) <= most);
            let shown: Value = serde_json::from_str(&text).unwrap();
            prop_assert_eq!(&shown["status"], "pending");
        }
    }

    #[test]
    fn a_list_that_is_cut_goes_on_after_its_last_entry() {
        let item = |id: usize| json!({"id": id.to_string(), "title": "文".repeat(200)});
        let short =
            structured(json!({"items": Vec::from_iter((1..=1_000).map(item)), "next": null}));
        let shown = short["items"].as_array().unwrap();
        assert!(short.to_string().len() <= MOST_STRUCTURED);
        assert_eq!(shown.last(), Some(&item(shown.len())));
        assert_eq!(short["next"], shown.len().to_string());
        assert_eq!(short["abridged"], true);
    }
}
