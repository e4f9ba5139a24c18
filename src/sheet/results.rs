//! A checked list: the user's own columns, with the verdict beside each row.

use super::{
    Tab, Value,
    columns::{COUNT_COLUMNS, count_values, reader_header, reader_values},
};
use crate::{
    config::Config,
    domain::{
        error::Result,
        message::{Message, message},
        verdict::Verdict,
    },
    input::{
        list::Part,
        table::{Cell, Row, Table},
    },
};

const VERDICT_COLUMNS: [&str; 3] = ["status", "state", "reason"];
const CLOSING_COLUMNS: [&str; 3] = ["checked_at", "checked_url", "warnings"];
const ADDED_COLUMNS: usize = VERDICT_COLUMNS.len() + COUNT_COLUMNS.len() + CLOSING_COLUMNS.len();

pub(super) fn tab(Part { table, length }: &Part, config: &Config) -> Tab {
    Tab {
        name: table.name.clone(),
        header: header(table, config),
        length: *length,
    }
}

/// The first `width` cells of an entry's row, and then its verdict or why it has none.
pub(super) fn row(
    row: &Row,
    width: usize,
    result: &Result<Verdict>,
    config: &Config,
) -> Vec<Value> {
    let own = (0..width).map(|column| own_value(row.cell(column)));
    own.chain(added_values(result, config)).collect()
}

fn header(table: &Table, config: &Config) -> Vec<String> {
    let added = VERDICT_COLUMNS
        .into_iter()
        .chain(COUNT_COLUMNS)
        .chain(CLOSING_COLUMNS)
        .map(String::from)
        .chain(reader_header(config.language));
    let distinct = |name: String| {
        if table
            .header
            .iter()
            .any(|own| own.eq_ignore_ascii_case(&name))
        {
            format!("pubverify_{name}")
        } else {
            name
        }
    };
    table
        .header
        .iter()
        .cloned()
        .chain(added.map(distinct))
        .collect()
}

fn own_value(cell: &Cell) -> Value {
    match (cell.links.first(), cell.text.parse()) {
        (Some(address), _) => Value::Link {
            text: cell.text.clone(),
            address: address.clone(),
        },
        (None, Ok(number)) if cell.is_number => Value::Number(number),
        _ => Value::text(&cell.text),
    }
}

fn added_values(result: &Result<Verdict>, config: &Config) -> Vec<Value> {
    let verdict = match result {
        Ok(verdict) => verdict,
        Err(error) => {
            let mut values = vec![Value::text("error"), Value::Empty, Value::text(error)];
            values.resize(ADDED_COLUMNS, Value::Empty);
            let reason = error.message().clone();
            values.extend(reader_values(
                config.language,
                message!("sheet-not-checked"),
                reason,
            ));
            return values;
        }
    };
    let mut values = vec![
        Value::text(verdict.status),
        Value::text(verdict.state),
        Value::text(&verdict.reason),
    ];
    values.extend(count_values(&verdict.counts));
    values.extend([
        Value::time(Some(verdict.checked_at), config.zone()),
        Value::text(&verdict.url),
        Value::text(verdict.warnings.join("; ")),
    ]);
    let reasons = [verdict.reason_message()]
        .into_iter()
        .chain(verdict.warning_messages());
    let status = verdict.status.label();
    values.extend(reader_values(
        config.language,
        status,
        Message::clauses(reasons),
    ));
    values
}
