//! A checked list: the user's own columns, with the verdict beside each row.

use jiff::tz::TimeZone;

use super::{COUNT_COLUMNS, Sheet, Value, count_values};
use crate::{
    domain::{error::Error, verdict::Verdict},
    input::table::{Cell, Table},
};

const VERDICT_COLUMNS: [&str; 3] = ["status", "state", "reason"];
const CLOSING_COLUMNS: [&str; 3] = ["checked_at", "checked_url", "warnings"];

/// An entry's table and row, with its verdict or why it has none.
pub(crate) type RowResult = ((usize, usize), Result<Verdict, Error>);

fn own(cell: &Cell) -> Value {
    match (&cell.link, cell.text.parse()) {
        (Some(address), _) => Value::Link {
            text: cell.text.clone(),
            address: address.clone(),
        },
        (None, Ok(number)) if cell.is_number => Value::Number(number),
        _ => Value::text(&cell.text),
    }
}

pub(crate) fn sheets(tables: &[Table], outcomes: &[RowResult], zone: &TimeZone) -> Vec<Sheet> {
    let mut sheets: Vec<Sheet> = tables
        .iter()
        .map(|table| Sheet {
            name: table.name.clone(),
            header: header(table),
            rows: Vec::new(),
        })
        .collect();
    for ((table_at, row_at), outcome) in outcomes {
        let table = &tables[*table_at];
        let mut values: Vec<Value> = (0..table.header.len())
            .map(|column| own(table.rows[*row_at].cell(column)))
            .collect();
        match outcome {
            Ok(verdict) => {
                values.extend([
                    Value::text(verdict.status),
                    Value::text(verdict.state),
                    Value::text(&verdict.reason),
                ]);
                values.extend(count_values(&verdict.counts));
                values.extend([
                    Value::time(Some(verdict.checked_at), zone),
                    Value::text(&verdict.url),
                    Value::text(verdict.warnings.join("; ")),
                ]);
            }
            Err(error) => values.extend([Value::text("error"), Value::Empty, Value::text(error)]),
        }
        sheets[*table_at].rows.push(values);
    }
    sheets.retain(|sheet| !sheet.rows.is_empty());
    sheets
}

fn header(table: &Table) -> Vec<String> {
    let added = VERDICT_COLUMNS
        .into_iter()
        .chain(COUNT_COLUMNS)
        .chain(CLOSING_COLUMNS);
    let distinct = |name: &str| {
        if table
            .header
            .iter()
            .any(|own| own.eq_ignore_ascii_case(name))
        {
            format!("pubverify_{name}")
        } else {
            name.to_owned()
        }
    };
    table
        .header
        .iter()
        .cloned()
        .chain(added.map(distinct))
        .collect()
}
