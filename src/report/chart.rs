//! Charts as inline SVG. An unknown value is named as such: it is never drawn as 0, or joined across.

use jiff::civil::Date;
use maud::{Markup, html};
use pubverify_figures::Figure;
use serde_json::Number;

use super::say;
use crate::domain::{
    message::{Language, message},
    report::{Bar, Chart, ReportCell, Style},
    words,
};

const WIDTH: f64 = 360.0;
/// The rest of the width is for the number at a bar's end.
const LONGEST_BAR: f64 = 290.0;
const LABEL_HEIGHT: f64 = 22.0;
const BAR_HEIGHT: f64 = 14.0;
const LONGEST_LABEL: usize = 28;

const LEFT: f64 = 52.0;
const RIGHT: f64 = 350.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 112.0;

pub(super) fn figure(chart: &Chart, language: Language) -> Markup {
    let (title, height, drawing) = match chart {
        Chart::Bars {
            title,
            compares,
            bars: all,
        } => {
            let height = group_height(*compares) * all.len() as f64;
            (title, height, bars(all, *compares, language))
        }
        Chart::Line {
            title,
            points,
            goal,
        } => (title, BOTTOM + 24.0, line(points, *goal, language)),
    };
    let title = say(title, language);
    html! {
        figure {
            figcaption { (title) }
            svg viewBox={ "0 0 " (WIDTH) " " (height) } role="img" aria-label=(title) { (drawing) }
        }
    }
}

fn group_height(compares: bool) -> f64 {
    LABEL_HEIGHT + BAR_HEIGHT * if compares { 2.0 } else { 1.0 }
}

fn bars(bars: &[Bar], compares: bool, language: Language) -> Markup {
    let values = bars
        .iter()
        .flat_map(|bar| [&bar.value, &bar.previous])
        .flatten();
    let largest = values.filter_map(Number::as_f64).fold(1.0, f64::max);
    let one = |figure: &Figure, class: &str, top: f64| {
        let value = figure.as_ref().and_then(Number::as_f64);
        let length = value.map(|value| (value.max(0.0) / largest * LONGEST_BAR).round());
        let shown = figure.clone().map_or(ReportCell::Unknown, |number| {
            ReportCell::Number(number, Style::Plain)
        });
        html! {
            @if let Some(length) = length {
                rect class=(class) x="0" y=(top) width=(length) height=(BAR_HEIGHT - 2.0) rx="2" {}
            }
            text x=(length.map_or(0.0, |length| length + 4.0)) y=(top + 10.0) { (say(&shown.message(), language)) }
        }
    };
    html! {
        @for (index, bar) in bars.iter().enumerate() {
            @let top = group_height(compares) * index as f64 + LABEL_HEIGHT;
            text.label x="0" y=(top - 5.0) { (words::shortened(&say(&bar.label, language), LONGEST_LABEL)) }
            (one(&bar.value, "now", top))
            @if compares { (one(&bar.previous, "before", top + BAR_HEIGHT)) }
        }
    }
}

/// Where `value` stands between two ends, on a line between two others.
fn scaled(value: f64, (least, most): (f64, f64), (start, end): (f64, f64)) -> f64 {
    let share = if most > least {
        (value - least) / (most - least)
    } else {
        0.5
    };
    (start + share * (end - start)).round()
}

fn line(points: &[(Date, u64)], goal: Option<u64>, language: Language) -> Markup {
    let values = || points.iter().map(|(_, count)| *count).chain(goal);
    let (Some(&(first, _)), Some(&(last, latest)), Some(least), Some(most)) = (
        points.first(),
        points.last(),
        values().min(),
        values().max(),
    ) else {
        return html! {};
    };
    let days = |day: Date| (day.duration_since(first).as_hours() / 24) as f64;
    let x = |day: Date| scaled(days(day), (0.0, days(last)), (LEFT, RIGHT));
    let y = |count: u64| scaled(count as f64, (least as f64, most as f64), (BOTTOM, TOP));
    let runs = points.chunk_by(|(one, _), (next, _)| days(*next) - days(*one) <= 1.0);
    let path = |run: &[(Date, u64)]| {
        String::from_iter(
            run.iter()
                .map(|&(day, count)| format!("{},{} ", x(day), y(count))),
        )
    };
    // The last count is written on the side where there is room.
    let offset = if y(latest) < (TOP + BOTTOM) / 2.0 {
        16.0
    } else {
        -8.0
    };
    html! {
        @for value in [least, most] {
            line.grid x1=(LEFT) x2=(RIGHT) y1=(y(value)) y2=(y(value)) {}
            text x=(LEFT - 8.0) y=(y(value) + 4.0) text-anchor="end" { (value) }
        }
        @if let Some(goal) = goal {
            line.goal x1=(LEFT) x2=(RIGHT) y1=(y(goal)) y2=(y(goal)) {}
            text x=(LEFT + 2.0) y=(y(goal) + 14.0) { (say(&message!("report-column", name = "goal"), language)) }
        }
        @for run in runs { polyline points=(path(run)) {} }
        @for &(day, count) in points {
            circle cx=(x(day)) cy=(y(count)) r="2.5" { title { (day) ": " (count) } }
        }
        text.label x=(RIGHT) y=(y(latest) + offset) text-anchor="end" { (latest) }
        text x=(LEFT) y=(BOTTOM + 20.0) { (first) }
        text x=(RIGHT) y=(BOTTOM + 20.0) text-anchor="end" { (last) }
    }
}
