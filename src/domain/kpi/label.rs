//! What each figure is called, so that none can go by another's name.

use serde::Serialize;

use crate::domain::{
    display_as_json_name,
    message::{Message, message},
};

/// What a figure is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Unit {
    Count,
    Percent,
    Ratio,
    Minutes,
}

display_as_json_name!(Unit);

/// The time that a figure is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Span {
    /// What happened within the window.
    Window,
    /// What happened within the equally long window before.
    Before,
    /// How things stood at the window's start.
    Start,
    /// How things stood at the window's end.
    End,
}

#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub name: Message,
    pub unit: Unit,
    pub span: Span,
}

/// The label of the figure at a path of either version, such as `accounts.main.period.reads`.
pub(crate) fn label(path: &str) -> Option<Label> {
    let (parents, field) = path.rsplit_once('.')?;
    let section = match parents.split('.').next()? {
        "inputs" => return None,
        // An agent's name stands where other figures have their section.
        "agents" => "agents",
        _ => parents.rsplit('.').next()?.split('[').next()?,
    };
    let key = format!("{section}-{field}");
    let name = message!("figure-name", key);
    if name.to_string() == key {
        return None;
    }
    Some(Label {
        name,
        unit: unit(field),
        span: span(section, field),
    })
}

fn unit(field: &str) -> Unit {
    match field {
        "pace_ratio" => Unit::Ratio,
        "median_minutes_to_visible" => Unit::Minutes,
        _ if field.ends_with("_pct") => Unit::Percent,
        _ => Unit::Count,
    }
}

fn span(section: &str, field: &str) -> Span {
    match (section, field) {
        ("followers", "previous") | ("growth", "previous_reads") => Span::Start,
        (_, "previous_reads") => Span::Before,
        ("followers", "period_gain" | "actual_daily_gain" | "pace_ratio") => Span::Window,
        ("posts", "reads_gain") | ("unconfirmed", "reads" | "reads_change_pct") => Span::Window,
        ("followers" | "content" | "posts" | "unconfirmed", _) | ("growth", "current_reads") => {
            Span::End
        }
        _ => Span::Window,
    }
}
