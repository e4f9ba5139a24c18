//! A count over time. Where it is unknown the line breaks: it is never drawn as 0, or joined across.

use jiff::Timestamp;
use maud::{Markup, html};
use pubverify_probes::Count;

use super::session::Viewer;
use crate::domain::{message::message, words};

const LEFT: f64 = 58.0;
const RIGHT: f64 = 392.0;
const TOP: f64 = 14.0;
const BOTTOM: f64 = 136.0;

pub(super) struct CountChart {
    pub name: String,
    /// Oldest first.
    pub points: Vec<(Timestamp, Option<Count>)>,
    pub goal: Option<u64>,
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

impl CountChart {
    /// `None` if no count is known.
    pub fn draw(&self, viewer: &Viewer) -> Option<Markup> {
        let known = || {
            self.points
                .iter()
                .filter_map(|(time, count)| Some((*time, (*count)?)))
        };
        let values = || known().map(|(_, count)| count.value).chain(self.goal);
        let ((_, latest), least, most) = (known().next_back()?, values().min()?, values().max()?);
        let (first, last) = (self.points.first()?.0, self.points.last()?.0);
        let x = |time: Timestamp| {
            scaled(
                time.as_second() as f64,
                (first.as_second() as f64, last.as_second() as f64),
                (LEFT, RIGHT),
            )
        };
        let y = |value: u64| scaled(value as f64, (least as f64, most as f64), (BOTTOM, TOP));
        let runs = self
            .points
            .split(|(_, count)| count.is_none())
            .filter(|run| run.len() > 1);
        let line = |run: &[(Timestamp, Option<Count>)]| {
            run.iter()
                .filter_map(|(time, count)| {
                    Some(format!("{},{} ", x(*time), y(count.as_ref()?.value)))
                })
                .collect::<String>()
        };
        let day = |time: Timestamp| {
            viewer
                .config()
                .zone()
                .to_datetime(time)
                .strftime("%m-%d")
                .to_string()
        };
        Some(html! {
            figure {
                figcaption { span.title { (self.name) } " " (words::count(latest)) }
                svg viewBox="0 0 400 160" role="img" aria-label={ (self.name) ": " (least) "–" (most) } {
                    @for value in [least, most] {
                        @let class = if Some(value) == self.goal { "goal" } else { "grid" };
                        line class=(class) x1=(LEFT) x2=(RIGHT) y1=(y(value)) y2=(y(value)) {}
                        text x=(LEFT - 8.0) y=(y(value) + 4.0) text-anchor="end" { (value) }
                    }
                    @if let Some(goal) = self.goal {
                        line.goal x1=(LEFT) x2=(RIGHT) y1=(y(goal)) y2=(y(goal)) {}
                        text x=(LEFT + 2.0) y=(y(goal) + 14.0) { (viewer.say(message!("page-goal"))) }
                    }
                    @for run in runs { polyline points=(line(run)) {} }
                    @for (time, count) in known() {
                        circle cx=(x(time)) cy=(y(count.value)) r="2.5" {
                            title { (day(time)) ": " (words::count(count)) }
                        }
                    }
                    text x=(LEFT) y="156" { (day(first)) }
                    text x=(RIGHT) y="156" text-anchor="end" { (day(last)) }
                }
            }
        })
    }
}
