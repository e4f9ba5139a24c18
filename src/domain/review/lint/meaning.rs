//! The words that may stand for each figure.

use pubverify_figures::{self as table, TimeSpan};
use rust_decimal::Decimal;

use super::{
    naming::{FigureName, Mention},
    sentence::Sentence,
    vocabulary::{
        Aspect::{self, *},
        State, Subject, Unit,
    },
};
use crate::domain::review::facts::{FigureFact, SnapshotSection};

/// The time that a figure speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Timing {
    /// How things stand, and what the goal asks.
    Standing,
    /// All that was counted up to the window's end.
    RunningTotal,
    Start,
    Window,
    DailyAverage,
    WindowBefore,
    /// A bound, a part of a comparison, or the like. No words stand for it, so it can only be cited.
    CitedOnly,
}

pub(super) struct Meaning<'a> {
    pub figure: &'a FigureFact<'a>,
    pub subject: Option<Subject>,
    /// `None` is a plain count.
    pub unit: Option<Unit>,
    pub timing: Timing,
    aspects: &'static [Aspect],
    pub states: &'static [State],
}

fn subject(figure: &FigureFact<'_>) -> Option<Subject> {
    match figure.row?.subject {
        table::Subject::Reads => Some(Subject::Reads),
        table::Subject::Followers => Some(Subject::Followers),
        table::Subject::Favorites => Some(Subject::Favorites),
        table::Subject::Likes => Some(Subject::Likes),
        table::Subject::Comments => Some(Subject::Comments),
        table::Subject::Shares => Some(Subject::Shares),
        table::Subject::Posts | table::Subject::Jobs => None,
    }
}

fn unit(figure: &FigureFact<'_>) -> Option<Unit> {
    match figure.row.map(|row| row.unit) {
        None => Some(Unit::Days),
        Some(table::Unit::Count) => None,
        Some(table::Unit::Posts) => Some(Unit::Posts),
        Some(table::Unit::Percent) => Some(Unit::Percent),
        Some(table::Unit::Ratio) => Some(Unit::Ratio),
        Some(table::Unit::Minutes) => Some(Unit::Minutes),
    }
}

/// The figures that people have words of their own for. Any other goes by its row.
fn timing_and_aspects(figure: &FigureFact<'_>) -> (Timing, &'static [Aspect]) {
    use Timing::{CitedOnly, DailyAverage, Standing, Window};
    match figure.field {
        "current" => (Standing, &[Current, Total, Reach, Completion]),
        "target" => (Standing, &[Target, Required, Distance, Completion]),
        "gap" => (Standing, &[Gap, Required, Distance]),
        "completion_pct" => (
            Standing,
            &[Completion, Target, Current, Reach, Total, Rate, Distance],
        ),
        "required_daily_gain" => (Standing, &[Required, Target, Gap, Distance]),
        "actual_daily_gain" => (DailyAverage, &[Gain, Loss, Current, Pace, Reach, Rate]),
        "pace_ratio" => (Standing, &[Ratio, Pace, Required]),
        "days_elapsed" => (Standing, &[Elapsed, Previous]),
        "days_remaining" => (Standing, &[Gap, Distance]),
        "period_gain" | "reads_gain" => (Window, &[Gain, Loss]),
        "reads_growth_pct" | "reads_change_pct" => (Window, &[Gain, Loss, Rate, Previous]),
        "favorite_rate_pct" => (Standing, &[Rate, Current, Reach, Total, Pace, Ratio]),
        "false_success_pct" => (Window, &[Rate, Current, Reach, Ratio]),
        "post_count" | "left_out_count" => (Standing, &[Total]),
        "reads_low" | "reads_high" | "compared_reads" | "compared_previous_reads" => {
            (CitedOnly, &[])
        }
        _ => figure.row.map_or((CitedOnly, &[]), by_row),
    }
}

fn by_row(row: table::FigureRow) -> (Timing, &'static [Aspect]) {
    match row.span {
        TimeSpan::Window if row.subject == table::Subject::Reads => {
            (Timing::Window, &[Gain, Total, Current, Reach])
        }
        TimeSpan::Window => (Timing::Window, &[Total, Current, Reach]),
        TimeSpan::Before => (
            Timing::WindowBefore,
            &[Previous, From, Gain, Total, Current, Reach],
        ),
        TimeSpan::Start => (Timing::Start, &[Previous, From]),
        TimeSpan::End => (Timing::RunningTotal, &[Current, Reach, From, Total]),
        TimeSpan::First48Hours => (Timing::CitedOnly, &[]),
    }
}

fn states(figure: &FigureFact<'_>) -> &'static [State] {
    match (figure.section, figure.field) {
        (_, "submitted" | "claimed" | "new_post_count") => &[State::Submitted],
        (_, "verified") => &[State::Visible, State::Verified],
        (SnapshotSection::Content, "post_count") => &[State::Verified],
        (_, "pending" | "unknown") => &[State::Pending],
        (_, "failed" | "lost") => &[State::Failed],
        _ => &[],
    }
}

impl<'a> Meaning<'a> {
    pub fn of(figure: &'a FigureFact<'a>) -> Self {
        let (timing, aspects) = timing_and_aspects(figure);
        Self {
            figure,
            subject: subject(figure),
            unit: unit(figure),
            timing,
            aspects,
            states: states(figure),
        }
    }

    fn is(&self, field: &str) -> bool {
        self.figure.field == field
    }

    fn is_daily(&self) -> bool {
        self.is("actual_daily_gain") || self.is("required_daily_gain")
    }

    /// Reads that were earned within a window, or their change.
    pub fn is_traffic(&self) -> bool {
        matches!(
            self.figure.section,
            SnapshotSection::Period | SnapshotSection::Articles
        )
    }

    fn accepts(&self, aspect: Aspect) -> bool {
        self.aspects.contains(&aspect)
    }

    /// Its size in the mention's unit, if the mention gives it the right sign.
    pub fn size_for(&self, mention: &Mention) -> Option<Decimal> {
        let value = self.figure.value?;
        if self.accepts(Gain) && !value.is_zero() && value.is_sign_negative() != mention.is_a_fall()
        {
            return None;
        }
        match (mention.number.unit, self.unit) {
            (Some(Unit::Percent), Some(Unit::Ratio)) => {
                value.abs().checked_mul(Decimal::ONE_HUNDRED)
            }
            _ => Some(value.abs()),
        }
    }

    /// Whether the figure may go by the mention's name, whatever its value, holder and time.
    pub fn goes_by(&self, Mention { number, name }: &Mention, sentence: &Sentence<'_>) -> bool {
        let aspect_is =
            |aspects: &[Aspect]| name.aspect.is_some_and(|aspect| aspects.contains(&aspect));
        if self.timing == Timing::CitedOnly {
            return false;
        }
        if let Some(state) = &name.state {
            return self.states.contains(&state.class);
        }
        match (number.unit, self.unit) {
            (Some(Unit::Days), Some(Unit::Days)) => {
                return !aspect_is(&[Elapsed, Gap]) || aspect_is(self.aspects);
            }
            (Some(Unit::Posts), Some(Unit::Posts)) | (Some(Unit::Minutes), Some(Unit::Minutes)) => {
                return true;
            }
            (Some(Unit::Ratio), Some(Unit::Ratio)) => {
                // Followers that grew 1.44 times are not at 1.44 times the pace.
                let is_of_pace =
                    !name.is_a_change() || sentence.speaks_of(&[Pace, Required, Target]);
                return is_of_pace && matches!(name.subject, None | Some(Subject::Followers));
            }
            (Some(Unit::Percent), Some(Unit::Ratio)) => return aspect_is(&[Pace, Ratio, Required]),
            (Some(stated), own) if Some(stated) != own => return false,
            (None, Some(Unit::Days | Unit::Posts | Unit::Minutes)) => {
                let has_its_aspect = name.aspect.is_none() || aspect_is(self.aspects);
                return name.subject.is_none() && !name.is_daily && has_its_aspect;
            }
            // With no sign of its unit, a rate or a ratio must be called one.
            (None, Some(Unit::Percent | Unit::Ratio)) => {
                let is_named = name.aspect.is_some() || name.subject.is_some();
                if is_named && !aspect_is(&[Rate, Completion, Ratio, Pace]) {
                    return false;
                }
            }
            _ => {}
        }
        let has_its_rate = !name.is_per_other && (self.is_daily() || !name.is_daily);
        has_its_rate && self.has_subject(name, sentence) && self.has_aspect(name, sentence)
    }

    fn has_subject(&self, name: &FigureName, sentence: &Sentence<'_>) -> bool {
        match name.subject {
            None => true,
            // Traffic that grew by 750 is 750 more than before, and no figure says that.
            Some(Subject::Traffic) => {
                self.is_traffic() && (self.unit.is_some() || !name.is_a_change())
            }
            // "3.22% of reads" is the favourite rate where the sentence speaks of favourites.
            Some(Subject::Reads) if self.is("favorite_rate_pct") => {
                sentence.subjects.contains(&Subject::Favorites)
            }
            subject => subject == self.subject,
        }
    }

    fn has_aspect(&self, name: &FigureName, sentence: &Sentence<'_>) -> bool {
        // Running totals only rise, so their growth must never pass for that of the reads earned.
        if self.is("reads_growth_pct") && !name.is_total {
            return false;
        }
        let is_earned = self.subject == Some(Subject::Reads)
            && matches!(self.timing, Timing::Window | Timing::WindowBefore);
        if is_earned
            && self.unit.is_none()
            && name.is_earlier != (self.timing == Timing::WindowBefore)
        {
            return false;
        }
        let speaks_of_the_goal = sentence.speaks_of(&[Target, Required, Gap, Distance]);
        let may_mean = |aspects: &[Aspect]| {
            let mut alternatives = name.alternatives.iter();
            alternatives.any(|other| aspects.contains(other) && self.accepts(*other))
        };
        match name.aspect {
            Some(Gain | Loss) if self.is_daily() && !name.is_daily && !sentence.speaks_of_days => {
                false
            }
            None | Some(Gain | Reach | Pace) if name.is_daily => {
                !self.accepts(Required) || (speaks_of_the_goal && may_mean(&[Required, Target]))
            }
            // "从 1474 到 1800" is the way to the goal only in a sentence about the goal.
            Some(Reach) if self.is("target") => speaks_of_the_goal,
            Some(From) if self.is("current") => speaks_of_the_goal,
            Some(Current) => self.accepts(Current),
            Some(aspect) => {
                self.accepts(aspect) || (!self.is_daily() && may_mean(&[Target, Gap, Previous]))
            }
            // "1,800 followers", with nothing more, says how many there are now.
            None if name.subject == Some(Subject::Followers) => {
                (self.accepts(Current) && !self.is_daily()) || may_mean(self.aspects)
            }
            None => true,
        }
    }
}
