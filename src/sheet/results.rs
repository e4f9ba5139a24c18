//! A checked list: the user's own columns, with the verdict beside each row.

use super::{
    CellValue, SheetHead,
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
        list::ListTable,
        table::{Cell, Row, Table},
    },
};

const VERDICT_COLUMNS: [&str; 3] = ["status", "state", "reason"];
const CLOSING_COLUMNS: [&str; 3] = ["checked_at", "checked_url", "warnings"];
const ADDED_COLUMNS: usize = VERDICT_COLUMNS.len() + COUNT_COLUMNS.len() + CLOSING_COLUMNS.len();

pub(super) fn tab(ListTable { table, length }: &ListTable, config: &Config) -> SheetHead {
    SheetHead {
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
) -> Vec<CellValue> {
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

fn own_value(cell: &Cell) -> CellValue {
    match (cell.links.first(), cell.text.parse()) {
        (Some(address), _) => CellValue::Link {
            text: cell.text.clone(),
            address: address.clone(),
        },
        (None, Ok(number)) if cell.is_number => CellValue::Number(number),
        _ => CellValue::text(&cell.text),
    }
}

fn added_values(result: &Result<Verdict>, config: &Config) -> Vec<CellValue> {
    let verdict = match result {
        Ok(verdict) => verdict,
        Err(error) => {
            let mut values = vec![
                CellValue::text("error"),
                CellValue::Empty,
                CellValue::text(error),
            ];
            values.resize(ADDED_COLUMNS, CellValue::Empty);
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
        CellValue::text(verdict.status),
        CellValue::text(verdict.state),
        CellValue::text(&verdict.reason),
    ];
    values.extend(count_values(&verdict.counts));
    values.extend([
        CellValue::time(Some(verdict.checked_at), config.zone()),
        CellValue::text(&verdict.url),
        CellValue::text(verdict.warnings.join("; ")),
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
