//! The stretch of time that words name, and whether a snapshot's window is that stretch.

use jiff::civil::Weekday;
use rust_decimal::Decimal;

use super::vocabulary::{Period, Term, WORDS};
use crate::domain::review::facts::WindowFact;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum When {
    Named(Period),
    Days(Decimal),
}

impl When {
    pub fn is(self, window: WindowFact) -> bool {
        let days = window.whole_days();
        // A week or a month that is not over is this week or this month all the same.
        let first_day = window.dates.map(|(from, _)| from);
        match self {
            Self::Days(count) => count == window.days || count == days.into(),
            Self::Named(Period::Today) => days == 1,
            Self::Named(Period::Yesterday) => days == 1,
            Self::Named(Period::Week) => {
                days == 7
                    || (days < 7 && first_day.is_some_and(|day| day.weekday() == Weekday::Monday))
            }
            Self::Named(Period::Fortnight) => (14..=15).contains(&days),
            Self::Named(Period::Month) => {
                (28..=31).contains(&days)
                    || (days < 28 && first_day.is_some_and(|day| day.day() == 1))
            }
            Self::Named(Period::Longer) => days >= 89,
            Self::Named(Period::Window | Period::None) => true,
        }
    }
}

pub(super) fn named_in(text: &str) -> Vec<Term<When>> {
    let platforms = WORDS.platforms.find(text);
    let mut periods = WORDS.periods.find(text);
    // 今日头条 is no day.
    periods.retain(|period| {
        platforms
            .iter()
            .all(|name| !name.span.contains(&period.span.start))
    });
    let periods = periods
        .into_iter()
        .filter(|period| period.class != Period::None);
    let term = |period: Term<Period>| Term {
        span: period.span,
        class: When::Named(period.class),
    };
    periods.map(term).collect()
}
