//! Flags that take one of an enum's names, which are the same as in JSON.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// A `value_parser` for a unit enum of the domain, which knows nothing of clap.
pub(super) fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: JsonSchema + DeserializeOwned + Clone + Send + Sync + 'static,
{
    let names = names_in(schemars::schema_for!(T).as_value());
    PossibleValuesParser::new(names).try_map(|name| serde_json::from_value(Value::String(name)))
}

/// A variant with a doc comment is a `const` of its own, and the others share an `enum`.
fn names_in(schema: &Value) -> Vec<String> {
    if let Some(groups) = schema["oneOf"].as_array() {
        return groups.iter().flat_map(names_in).collect();
    }
    let listed = schema["enum"].as_array().into_iter().flatten();
    listed
        .chain([&schema["const"]])
        .filter_map(Value::as_str)
        .map(String::from)
        .collect()
}
