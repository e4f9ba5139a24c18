//! The numbers in a clause, each with its unit, its sign and how exactly it is meant.

use std::ops::Range;

use rust_decimal::{Decimal, RoundingStrategy};

use super::{
    numerals::{self, Numeral},
    vocabulary::{Bound, Term, Unit, WORDS, overlap},
};

#[derive(Clone, Debug)]
pub(super) struct Number {
    /// With its unit.
    pub span: Range<usize>,
    pub value: Decimal,
    step: Decimal,
    pub unit: Option<Unit>,
    pub bound: Option<Bound>,
    pub sign: Option<Sign>,
    /// A small number in words, which is often no figure at all.
    pub is_casual: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Plus,
    Minus,
}

pub(super) fn find(clause: &str) -> Vec<Number> {
    let numerals: Vec<Numeral> = numerals::find(clause).collect();
    if numerals.is_empty() {
        return Vec::new();
    }
    let words = Qualifiers {
        units: WORDS.units.find(clause),
        before: WORDS.bounds_before.find(clause),
        after: WORDS.bounds_after.find(clause),
    };
    let mut numbers: Vec<Number> = numerals
        .into_iter()
        .filter_map(|numeral| Number::read(clause, numeral, &words))
        .collect();
    numbers.dedup_by(|later, kept| later.span.start < kept.span.end);
    // In "2-6 小时", the unit is of both ends.
    for index in (1..numbers.len()).rev() {
        let between = clause[numbers[index - 1].span.end..numbers[index].span.start].trim();
        if ["-", "–", "~", "到", "至"].contains(&between) && numbers[index - 1].unit.is_none() {
            numbers[index - 1].unit = numbers[index].unit;
        }
    }
    numbers
}

/// Whether nothing but marks and measure words stands in `span`.
fn is_gap(clause: &str, span: Range<usize>) -> bool {
    let is_filler = |letter| " -*_`个人名位次多余+".contains(letter);
    clause
        .get(span)
        .is_some_and(|text| text.chars().all(is_filler))
}

fn sign(before: &str) -> Option<Sign> {
    let rest = before.strip_suffix(['+', '-', '−'])?;
    let is_operator = rest.ends_with(|last: char| last.is_ascii_alphanumeric() || last == '%');
    let sign = if before.ends_with('+') {
        Sign::Plus
    } else {
        Sign::Minus
    };
    (!is_operator).then_some(sign)
}

/// The units and bounds of one clause.
struct Qualifiers {
    units: Vec<Term<Unit>>,
    before: Vec<Term<Bound>>,
    after: Vec<Term<Bound>>,
}

impl Qualifiers {
    /// `span` holds the number and its unit.
    fn bound(&self, clause: &str, span: &Range<usize>) -> Option<Bound> {
        let leads = |bound: &&Term<Bound>| {
            let between = clause.get(bound.span.end..span.start).map(str::trim);
            overlap(span, &bound.span)
                || matches!(between, Some("" | "**" | "了" | "为" | "有" | "是" | "a"))
        };
        let follows = |bound: &&Term<Bound>| {
            overlap(span, &bound.span) || is_gap(clause, span.end..bound.span.start)
        };
        let bound = self
            .before
            .iter()
            .find(leads)
            .or(self.after.iter().find(follows))?;
        Some(bound.class)
    }
}

impl Number {
    fn read(clause: &str, numeral: Numeral, words: &Qualifiers) -> Option<Self> {
        let Numeral {
            mut span,
            value,
            step,
            is_percent,
            is_in_words,
        } = numeral;
        let before = &clause[..span.start];
        // "B2" and "a1" are names, and 一 is mostly an article.
        let is_name = !is_in_words && before.ends_with(|last: char| last.is_ascii_alphabetic());
        if is_name || (is_in_words && value == Decimal::ONE) {
            return None;
        }
        let is_bare_scale = ["百", "千", "万"].contains(&&clause[span.clone()]);
        let mut unit = is_percent.then_some(Unit::Percent);
        let written = words
            .units
            .iter()
            .find(|unit| is_gap(clause, span.end..unit.span.start));
        if let (None, Some(written)) = (unit, written) {
            unit = Some(written.class);
            span.end = written.span.end;
        }
        // 日 is a date, or the start of 日均, except in 近 3 日 and where it opens a label such as 3 日净增.
        let rest = clause[span.end..].trim_start().strip_prefix('日');
        let opens = !before.contains(char::is_alphanumeric) && value <= Decimal::from(31);
        let counts_days =
            unit.is_none() && (opens || before.trim_end().ends_with(['近', '去', '这']));
        if let Some(rest) = rest.filter(|_| counts_days) {
            unit = Some(Unit::Days);
            span.end = clause.len() - rest.len();
        }
        let bound = words.bound(clause, &span);
        // 破万 is a number, and the 万 of 万能 is none.
        if is_bare_scale && bound.is_none() {
            return None;
        }
        Some(Self {
            span,
            value,
            step,
            unit,
            bound,
            sign: sign(before),
            is_casual: is_in_words && value <= Decimal::TEN && value.scale() == 0,
        })
    }

    /// Whether it is `figure`, or an honest rounding of it. Neither has a sign here.
    pub fn says(&self, figure: Decimal) -> bool {
        let miss = (self.value - figure).abs();
        let is_near = miss <= figure / Decimal::TEN;
        let loose = self.loosest_step();
        miss.is_zero()
            || match self.bound {
                None => is_near && self.rounds(figure, self.step),
                Some(Bound::About) => {
                    is_near && (self.rounds(figure, self.step) || self.rounds(figure, loose))
                }
                Some(Bound::Over) => {
                    self.bounds(figure) && miss < loose && miss <= figure / Decimal::from(5)
                }
                Some(Bound::Under) => self.bounds(figure) && miss < loose && is_near,
            }
    }

    /// Whether it is a true bound of `figure`, however far off.
    pub fn bounds(&self, figure: Decimal) -> bool {
        match self.bound {
            Some(Bound::Over) => figure >= self.value,
            Some(Bound::Under) => figure < self.value,
            Some(Bound::About) | None => false,
        }
    }

    fn rounds(&self, figure: Decimal, step: Decimal) -> bool {
        let steps = figure.checked_div(step);
        let whole = steps
            .map(|steps| steps.round_dp_with_strategy(0, RoundingStrategy::MidpointAwayFromZero));
        whole.and_then(|whole| whole.checked_mul(step)) == Some(self.value)
    }

    /// "About 9,500" is to the hundred, and "about 45" to five.
    fn loosest_step(&self) -> Decimal {
        let steps = (1..=15)
            .map(|power| 10u64.pow(power))
            .chain([5])
            .map(Decimal::from);
        steps
            .filter(|step| (self.value % step).is_zero())
            .fold(self.step, Decimal::max)
    }
}
