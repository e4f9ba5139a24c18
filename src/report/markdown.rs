//! A document as Markdown.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::is_web_address;
use crate::domain::{
    message::{Language, Message},
    report::{Document, ReportBlock, ReportCell, ReportTable},
    words,
};

/// What would end a link or its cell.
const ENDS_A_LINK: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'(')
    .add(b')')
    .add(b'<')
    .add(b'>')
    .add(b'|')
    .add(b'\\');

/// Text that can neither end its cell nor become markup.
fn escaped(text: &str) -> String {
    let letters = Vec::from_iter(words::plain(text).chars());
    let is_in_a_word = |index: usize| {
        let neighbours = [index.wrapping_sub(1), index + 1].map(|next| letters.get(next));
        neighbours
            .iter()
            .all(|letter| letter.is_some_and(|letter| letter.is_alphanumeric()))
    };
    let mut escaped = String::new();
    for (index, &letter) in letters.iter().enumerate() {
        // Within a word an underscore is no markup, and a message may choose its wording by such a word.
        if "\\|*`[]<>&!#~".contains(letter) || (letter == '_' && !is_in_a_word(index)) {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped
}

fn say(message: &Message, language: Language) -> String {
    language.render(&message.map_text(&escaped))
}

fn cell(cell: &ReportCell, language: Language) -> String {
    match cell {
        ReportCell::Code(path) => format!("`{path}`"),
        ReportCell::Link { text, url } if is_web_address(url) => {
            format!(
                "[{}]({})",
                escaped(text),
                utf8_percent_encode(url, ENDS_A_LINK)
            )
        }
        _ => say(&cell.message(), language),
    }
}

fn table(table: &ReportTable, language: Language) -> String {
    let header = table
        .header
        .iter()
        .map(|name| say(name, language))
        .collect();
    let rule = vec!["---".to_owned(); table.header.len()];
    let rows = table
        .rows
        .iter()
        .map(|row| row.iter().map(|each| cell(each, language)).collect());
    let lines = [header, rule].into_iter().chain(rows);
    let lines: Vec<String> = lines
        .map(|cells: Vec<String>| format!("| {} |", cells.join(" | ")))
        .collect();
    lines.join("\n")
}

pub(crate) fn markdown(document: &Document, language: Language) -> String {
    let footer = document.footer();
    let say = |message| say(message, language);
    let mut parts = vec![format!("# {}", say(&document.title))];
    for section in &document.sections {
        if !section.heading.is_empty() {
            parts.push(format!("## {}", say(&section.heading)));
        }
        parts.extend(section.blocks.iter().filter_map(|block| match block {
            ReportBlock::Lead(text) => Some(format!("**{}**", say(text))),
            ReportBlock::Text(text) => Some(say(text)),
            ReportBlock::List(items) => {
                let items = items.iter().map(|text| format!("- {}", say(text)));
                Some(Vec::from_iter(items).join("\n"))
            }
            ReportBlock::Note(text) => Some(format!("> {}", say(text))),
            ReportBlock::Table(rows) => Some(table(rows, language)),
            ReportBlock::Chart(_) => None,
        }));
    }
    parts.push(say(&footer));
    parts.join("\n\n")
}
