//! One row of a query's result. A column that is missing, or of another type, is an error and never 0.

use std::sync::Arc;

use jiff::Timestamp;
use serde::de::DeserializeOwned;

use super::sql::{SqlResult, SqlValue, StoreError, damaged};
use crate::domain::{
    id::{ArticleId, JobId, ReviewId, TaskId},
    message::message,
    time::from_seconds,
};

pub(super) struct SqlRow {
    /// Shared by all the rows of a query. A computed column needs an `AS name`.
    pub columns: Arc<[String]>,
    pub values: Vec<SqlValue>,
}

impl SqlRow {
    /// A column that may be null is read as an `Option`.
    pub fn get<T: FromValue>(&self, column: &str) -> SqlResult<T> {
        let position = self.columns.iter().position(|name| name == column);
        position
            .and_then(|position| T::from_value(self.values.get(position)?))
            .ok_or_else(|| StoreError::Lasting(message!("wrong-column", column)))
    }

    /// A column that holds a JSON document.
    pub fn json<T: DeserializeOwned>(&self, column: &str) -> SqlResult<T> {
        serde_json::from_str(&self.get::<String>(column)?).map_err(damaged)
    }

    /// A column that holds the name of a unit enum's variant.
    pub fn variant<T: DeserializeOwned>(&self, column: &str) -> SqlResult<T> {
        serde_json::from_value(self.get::<String>(column)?.into()).map_err(damaged)
    }

    /// For a query of one column.
    pub fn only<T: FromValue>(&self) -> SqlResult<T> {
        self.get(self.columns.first().map_or("", String::as_str))
    }
}

/// What a column can be read as.
pub(super) trait FromValue: Sized {
    fn from_value(value: &SqlValue) -> Option<Self>;
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: &SqlValue) -> Option<Self> {
        match value {
            SqlValue::Null => Some(None),
            value => T::from_value(value).map(Some),
        }
    }
}

/// Each type, with the value that holds it and the way from one to the other.
macro_rules! readable {
    ($($kind:ty: $variant:ident => $convert:expr,)*) => {$(
        impl FromValue for $kind {
            fn from_value(value: &SqlValue) -> Option<Self> {
                match value {
                    SqlValue::$variant(held) => Some($convert(held.to_owned())),
                    _ => None,
                }
            }
        }
    )*};
}

readable! {
    i64: Integer => i64::from,
    bool: Integer => |number| number != 0,
    Timestamp: Integer => from_seconds,
    TaskId: Integer => TaskId,
    JobId: Integer => JobId,
    ReviewId: Integer => ReviewId,
    ArticleId: Integer => ArticleId,
    String: Text => String::from,
    Vec<u8>: Bytes => Vec::from,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row() -> SqlRow {
        SqlRow {
            columns: ["reads".into(), "lease".into()].into(),
            values: vec![SqlValue::Text("many".into()), SqlValue::Null],
        }
    }

    #[test]
    fn a_wrong_column_is_an_error_and_not_zero() {
        assert!(row().get::<i64>("raeds").is_err());
        assert!(row().get::<i64>("reads").is_err());
        assert!(row().get::<i64>("lease").is_err());
    }

    #[test]
    fn only_null_is_none() {
        assert!(matches!(row().get::<Option<i64>>("lease"), Ok(None)));
        assert!(row().get::<Option<i64>>("reads").is_err());
    }
}
