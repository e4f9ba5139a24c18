//! A snapshot as tables for people.

use serde_json::Value;

use super::{leaves, sha256};
use crate::domain::words;

/// Text that can neither end its cell nor become markup.
fn cell(value: &Value) -> String {
    let Some(text) = value.as_str() else {
        return if value.is_null() {
            "not confirmed".into()
        } else {
            value.to_string()
        };
    };
    let escaped = |letter: char| {
        "\\|*_`[]<>&!#"
            .contains(letter)
            .then_some('\\')
            .into_iter()
            .chain([letter])
    };
    words::plain(text).chars().flat_map(escaped).collect()
}

fn table(header: &[&str], rows: Vec<Vec<String>>) -> String {
    let lines = [header.join(" | "), vec!["---"; header.len()].join(" | ")]
        .into_iter()
        .chain(rows.iter().map(|row| row.join(" | ")));
    lines.map(|line| format!("| {line} |\n")).collect()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

pub(crate) fn markdown(snapshot: &Value) -> String {
    let (inputs, window) = (&snapshot["inputs"], &snapshot["inputs"]["window"]);
    let period = if window.is_null() {
        cell(&inputs["collected_at"])
    } else {
        format!(
            "{} to {} ({})",
            cell(&window["from"]),
            cell(&window["to"]),
            cell(&window["timezone"])
        )
    };
    let mut parts = vec![format!("# {}, {period}\n", cell(&snapshot["account"]))];
    let remarks = |path: &str| {
        let all = items(&snapshot["unknowns"]).chain(items(&snapshot["caveats"]));
        all.filter(|remark| remark["path"] == path)
            .map(|remark| cell(&remark["reason"]))
            .collect::<Vec<_>>()
            .join("; ")
    };
    parts.extend(
        Some(remarks("inputs.window"))
            .filter(|remark| !remark.is_empty())
            .map(|remark| format!("Note: {remark}.\n")),
    );

    let figures = leaves(snapshot).into_iter().filter(|(path, _)| {
        path.contains('.') && !path.contains('[') && !path.starts_with("inputs")
    });
    parts.push(table(
        &["Figure", "Value", "Note"],
        figures
            .map(|(path, value)| vec![format!("`{path}`"), cell(value), remarks(&path)])
            .collect(),
    ));

    let columns = [
        "post",
        "reads",
        "favorites",
        "likes",
        "comments",
        "shares",
        "favorite_rate_pct",
        "reads_gain",
    ];
    let posts = items(&snapshot["content"]["posts"])
        .zip(items(&inputs["posts"]))
        .map(|(figures, given)| {
            let shown = |name: &&str| {
                let mark = match given["readings"][name]["precision"].as_str() {
                    Some("rounded") => "about ",
                    Some("at_least") => "at least ",
                    _ => "",
                };
                figures
                    .get(name)
                    .map(|value| format!("{mark}{}", cell(value)))
                    .unwrap_or_default()
            };
            std::iter::once(cell(given.get("title").unwrap_or(&given["id"])))
                .chain(columns[1..].iter().map(shown))
                .collect()
        });
    let left_out = items(&snapshot["content"]["left_out"]).map(|post| {
        vec![
            cell(post.get("url").unwrap_or(&post["id"])),
            cell(&post["status"]),
            post.get("reason").map(cell).unwrap_or_default(),
        ]
    });
    for (header, rows) in [
        (&columns[..], posts.collect::<Vec<_>>()),
        (&["left out", "status", "reason"], left_out.collect()),
    ] {
        parts.extend((!rows.is_empty()).then(|| table(header, rows)));
    }
    parts.push(format!(
        "Source: {}. Snapshot `{}`.",
        cell(&inputs["source"]),
        sha256(snapshot)
    ));
    parts.join("\n")
}
