//! A document as one HTML file, with no script and nothing to fetch.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{chart, is_web_address};
use crate::domain::{
    message::{Language, Message, message},
    phrase::for_a_page as say,
    report::{Document, ReportBlock, ReportCell, ReportTable},
};

/// It takes its colours from the page around it.
pub(crate) const STYLE: &str = include_str!("style.css");

/// A page shows so many digits of the hash, and has the whole as a tooltip.
const HASH_SHOWN: usize = 8;

fn cell(cell: &ReportCell, language: Language) -> Markup {
    let text = say(&cell.message(), language);
    html! {
        @match cell {
            ReportCell::Link { url, .. } if is_web_address(url) => a href=(url) rel="noreferrer" { (text) },
            ReportCell::Unknown => span.quiet { (text) },
            _ => (text),
        }
    }
}

fn table(table: &ReportTable, language: Language) -> Markup {
    let numeric = Vec::from_iter((0..table.header.len()).map(|column| table.is_numeric(column)));
    let header = Vec::from_iter(table.header.iter().map(|name| say(name, language)));
    html! {
        table {
            thead { tr {
                @for (name, is_numeric) in header.iter().zip(&numeric) {
                    th.number[*is_numeric] scope="col" { (name) }
                }
            } }
            tbody {
                @for row in &table.rows {
                    tr {
                        // On a phone each row is a card, whose cells carry their headings.
                        @for ((each, name), is_numeric) in row.iter().zip(&header).zip(&numeric) {
                            @let is_link = matches!(each, ReportCell::Link { .. });
                            td.number[*is_numeric].wide[is_link] data-name=(name) { (cell(each, language)) }
                        }
                    }
                }
            }
        }
    }
}

fn block(block: &ReportBlock, language: Language) -> Markup {
    html! {
        @match block {
            ReportBlock::Lead(text) => p.lead { (say(text, language)) },
            ReportBlock::Text(text) => p { (say(text, language)) },
            ReportBlock::List(items) => ul { @for text in items { li { (say(text, language)) } } },
            ReportBlock::Note(text) => p.quiet { (say(text, language)) },
            ReportBlock::Table(rows) => (table(rows, language)),
            ReportBlock::Chart(drawn) => (chart::figure(drawn, language)),
        }
    }
}

/// All but the title, for an element of the class `report`, which [`STYLE`] draws.
pub(crate) fn html_body(document: &Document, language: Language) -> Markup {
    let start = document.sha256.get(..HASH_SHOWN).unwrap_or_default();
    let footer = Message::dotted([
        document.closing.clone(),
        message!("report-snapshot-start", start),
    ]);
    html! {
        @for section in &document.sections {
            section {
                @if !section.heading.is_empty() { h2 { (say(&section.heading, language)) } }
                @for each in &section.blocks { (block(each, language)) }
            }
        }
        p.quiet title=(document.sha256) { (say(&footer, language)) }
    }
}

pub(super) fn page(document: &Document, language: Language) -> String {
    let title = say(&document.title, language);
    let page = html! {
        (DOCTYPE)
        html lang=(language.tag()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(STYLE)) }
            }
            body { main {
                h1 { (title) }
                div.report { (html_body(document, language)) }
            } }
        }
    };
    page.into_string()
}
