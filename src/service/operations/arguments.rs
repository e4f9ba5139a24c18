//! The arguments that many operations share. A field's comment is its description in the API and MCP.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    domain::{
        error::{Error, Result},
        message::message,
    },
    store::PageRange,
};

/// Ids are printed as strings, and models send them as either.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "an id")]
pub(crate) enum Id {
    Text(String),
    Number(i64),
}

impl Id {
    pub fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(number) => number.to_string(),
        }
    }

    pub fn number<T: From<i64>>(&self) -> Result<T> {
        crate::domain::id::parse_number(&self.text()).map(T::from)
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Paging {
    /// The `next` of the page before.
    after: Option<Id>,
    /// At most this many, up to 1000. The default is 100.
    limit: Option<Id>,
}

impl Paging {
    pub fn page(&self) -> Result<PageRange> {
        let most = self
            .limit
            .as_ref()
            .map_or(Some(100), |limit| limit.text().parse().ok())
            .filter(|&most| most > 0);
        let most: usize = most.ok_or_else(|| Error::new(message!("arguments-wrong-limit")))?;
        Ok(PageRange {
            after: self.after.as_ref().map(Id::number).transpose()?,
            most: most.min(1_000),
            newest_first: false,
        })
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct StatusQuery<T> {
    /// Only those with this status.
    pub status: Option<T>,
    #[serde(flatten)]
    pub paging: Paging,
}
