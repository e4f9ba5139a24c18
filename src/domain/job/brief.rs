//! What a job's agent is told, which no hand-over may shorten.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::domain::{
    error::{Error, Result},
    message::{Message, message},
};

/// In bytes, with its fields. Every event of a job carries it.
const LARGEST: usize = 64 << 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Brief {
    /// What its agent needs to know, in full. It cannot be changed later.
    #[serde(rename = "brief")]
    pub text: Option<String>,
    /// Named values. Write `unknown` for one that is not known: that is neither 0 nor absent.
    pub fields: BTreeMap<String, Value>,
    /// The fields without which it may be neither started nor handed over.
    pub needs: BTreeSet<String>,
}

impl Brief {
    /// The brief with these fields and needs too. A field that it has takes the new value.
    pub fn with(&self, more: Self) -> Result<Self> {
        let mut brief = self.clone();
        if more.text.is_some() && self.text.is_some() && more.text != self.text {
            return Err(Error::new(message!("job-brief-is-fixed")));
        }
        brief.text = brief.text.or(more.text);
        for (name, value) in more.fields {
            brief.fields.insert(name.trim().into(), value);
        }
        brief
            .needs
            .extend(more.needs.iter().map(|name| name.trim().to_owned()));
        brief.check()?;
        Ok(brief)
    }

    fn check(&self) -> Result<()> {
        let is_blank = |value: &Value| {
            value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty())
        };
        if let Some((name, _)) = self.fields.iter().find(|(_, value)| is_blank(value)) {
            return Err(Error::new(message!("job-field-is-blank", name)));
        }
        let lacking: Vec<_> = self
            .needs
            .iter()
            .filter(|name| !self.fields.contains_key(*name))
            .collect();
        if !lacking.is_empty() {
            return Err(Error::new(message!(
                "job-lacks-fields",
                names = Message::list(lacking)
            )));
        }
        if serde_json::json!(self).to_string().len() > LARGEST {
            return Err(Error::new(message!(
                "job-brief-too-large",
                kibibytes = LARGEST >> 10
            )));
        }
        Ok(())
    }
}
