//! Finds the numbers in a clause, in digits, Chinese numerals or English words.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;
use rust_decimal::{Decimal, RoundingStrategy};

use super::vocabulary::{Bound, Unit, WORDS};

#[derive(Clone, Debug)]
pub(super) struct Stated {
    /// With its unit.
    pub span: Range<usize>,
    pub value: Decimal,
    /// What its last written digit is worth.
    step: Decimal,
    pub unit: Option<Unit>,
    bound: Option<Bound>,
    pub sign: Option<char>,
    /// A small number in words, which is often no figure at all.
    pub is_casual: bool,
}

const ENGLISH: [&str; 28] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
    "thirty",
    "forty",
    "fifty",
    "sixty",
    "seventy",
    "eighty",
    "ninety",
];

static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let word = format!(r"(?:{}|hundred|thousand)(?-u:\b)", ENGLISH.join("|"));
    let digits = r"(?<digits>[0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]+)?(?-u:\b)|[0-9]+(?:\.[0-9]+)?)(?: ?(?<scale>[万亿千]|(?:[kwm]|thousand|million)(?-u:\b)))?";
    let chinese = "(?<chinese>[零〇一二两三四五六七八九十百千][零〇一二两三四五六七八九十百千万亿]*(?:点[零〇一二三四五六七八九]+[万亿]?)?)";
    let english = format!(r"(?-u:\b)(?<english>{word}(?:[ -]{word})*)");
    Regex::new(&format!(
        "(?i)(?<percent>百分之)?(?:{digits}|{chinese}|{english})(?<tenths>成)?"
    ))
    .expect("a fixed pattern")
});

fn scale(name: &str) -> Option<u64> {
    Some(match name.to_lowercase().as_str() {
        "十" => 10,
        "百" | "hundred" => 100,
        "千" | "k" | "thousand" => 1_000,
        "万" | "w" => 10_000,
        "m" | "million" => 1_000_000,
        "亿" => 100_000_000,
        _ => return None,
    })
}

fn chinese_digit(letter: char) -> Option<u64> {
    "零一二三四五六七八九〇 两"
        .chars()
        .position(|digit| digit == letter)
        .map(|at| at as u64 % 10)
}

/// The whole number that digits and scales make, in either language.
fn whole(parts: impl Iterator<Item = Result<u64, u64>>, first_large: u64) -> u64 {
    let (mut total, mut group, mut pending) = (0u64, 0u64, 0u64);
    for part in parts {
        match part {
            Ok(digit) => pending = pending.saturating_add(digit),
            Err(scale) if scale >= first_large => {
                total = total.saturating_add(
                    std::mem::take(&mut group)
                        .saturating_add(std::mem::take(&mut pending))
                        .max(1)
                        .saturating_mul(scale),
                )
            }
            Err(scale) => {
                group =
                    group.saturating_add(std::mem::take(&mut pending).max(1).saturating_mul(scale))
            }
        }
    }
    total.saturating_add(group).saturating_add(pending)
}

/// The value, and what its last digit is worth.
fn chinese(text: &str) -> Option<(Decimal, Decimal)> {
    let scale_of = |letter: char| scale(&letter.to_string());
    let (integer, fraction) = text.split_once('点').unwrap_or((text, ""));
    let mut letters: Vec<char> = integer.chars().collect();
    if letters.len() > 2
        && letters
            .iter()
            .all(|&letter| chinese_digit(letter).is_some())
    {
        return Some((
            letters
                .iter()
                .filter_map(|&letter| chinese_digit(letter))
                .map(|digit| digit.to_string())
                .collect::<String>()
                .parse()
                .ok()?,
            Decimal::ONE,
        ));
    }
    // "一万二" is 12,000: a last digit straight after a scale takes the next scale down.
    if let [.., before, last] = letters[..]
        && chinese_digit(last).is_some()
    {
        letters.extend(
            ["百十", "千百", "万千"]
                .iter()
                .find_map(|pair| pair.strip_prefix(before)?.chars().next()),
        );
    }
    let integer = whole(
        letters
            .iter()
            .filter_map(|&letter| chinese_digit(letter).map(Ok).or(scale_of(letter).map(Err))),
        10_000,
    );
    let decimals: String = fraction
        .chars()
        .filter_map(chinese_digit)
        .map(|digit| digit.to_string())
        .collect();
    let value: Decimal = format!("{integer}.{decimals}")
        .trim_end_matches('.')
        .parse()
        .ok()?;
    let times = Decimal::from(fraction.chars().last().and_then(scale_of).unwrap_or(1));
    Some((
        value.checked_mul(times)?,
        Decimal::new(1, value.scale()) * times,
    ))
}

fn english(text: &str) -> Decimal {
    let part = |word: &str| {
        let place = ENGLISH
            .iter()
            .position(|known| known.eq_ignore_ascii_case(word))
            .map(|at| at as u64);
        place
            .map(|at| Ok(if at > 20 { (at - 18) * 10 } else { at }))
            .or(scale(word).map(Err))
    };
    whole(text.split([' ', '-']).filter_map(part), 1_000).into()
}

fn read(clause: &str, found: &regex::Captures<'_>) -> Option<Stated> {
    let mut span = found.get(0)?.range();
    let part = |name: &str| found.name(name).map(|part| part.as_str());
    let (mut value, mut step) = match (part("digits"), part("chinese"), part("english")) {
        (Some(digits), ..) => {
            let value = digits
                .replace(',', "")
                .parse()
                .unwrap_or(Decimal::MAX)
                .min(u64::MAX.into());
            let times = Decimal::from(part("scale").and_then(scale).unwrap_or(1));
            (value * times, Decimal::new(1, value.scale()) * times)
        }
        (_, Some(text), _) => chinese(text)?,
        (.., text) => (english(text?), Decimal::ONE),
    };
    let mut unit = part("percent").or(part("tenths")).map(|_| Unit::Percent);
    if part("tenths").is_some() {
        (value, step) = (value.checked_mul(Decimal::TEN)?, step * Decimal::TEN);
    }
    let before = &clause[..span.start];
    // "B2" and "a1" are names.
    if part("digits").is_some() && before.ends_with(|letter: char| letter.is_ascii_alphabetic()) {
        return None;
    }
    let is_gap = |text: &str| {
        text.chars()
            .all(|letter| " -*_`个人名位次多余+".contains(letter))
    };
    let bounds = WORDS.bounds.find(clause);
    let follows =
        |other: &Range<usize>, end: usize| clause.get(end..other.start).is_some_and(is_gap);
    if let Some((after, found)) = WORDS
        .units
        .find(clause)
        .into_iter()
        .find(|(other, _)| unit.is_none() && follows(other, span.end))
    {
        (unit, span.end) = (Some(found), after.end);
    }
    let bound = bounds.iter().find(|(other, _)| {
        let precedes = clause.get(other.end..span.start).is_some_and(|between| {
            is_gap(between) || ["了", "为", "有", "是", "a"].contains(&between.trim())
        });
        precedes || follows(other, span.end) || span.contains(&other.start)
    });
    let sign = before.chars().next_back().filter(|letter| {
        "+-−".contains(*letter)
            && !before[..before.len() - letter.len_utf8()]
                .ends_with(|letter: char| letter.is_ascii_alphanumeric() || letter == '%')
    });
    let is_casual = part("digits").is_none() && value <= Decimal::TEN && value.scale() == 0;
    let is_article = is_casual && value == Decimal::ONE;
    (!is_article).then(|| Stated {
        span,
        value,
        step,
        unit,
        bound: bound.map(|(_, bound)| *bound),
        sign,
        is_casual,
    })
}

pub(super) fn numbers(clause: &str) -> Vec<Stated> {
    let mut found: Vec<Stated> = NUMBER
        .captures_iter(clause)
        .filter_map(|found| read(clause, &found))
        .collect();
    found.dedup_by(|later, kept| later.span.start < kept.span.end);
    found
}

impl Stated {
    /// Whether it is `figure`, or an honest rounding of it. Neither has a sign here.
    pub fn says(&self, figure: Decimal) -> bool {
        let miss = self.value - figure;
        let is_near = miss.abs() * Decimal::TEN <= figure;
        let rounds = |step: Decimal| {
            figure.checked_div(step).is_some_and(|steps| {
                steps
                    .round_dp_with_strategy(0, RoundingStrategy::MidpointAwayFromZero)
                    .checked_mul(step)
                    == Some(self.value)
            })
        };
        // "About 9,500" is to the hundred, and "about 45" to five.
        let round_steps =
            std::iter::successors(Some(Decimal::TEN), |step| step.checked_mul(Decimal::TEN))
                .take(15)
                .chain([Decimal::from(5)]);
        let loose = round_steps
            .filter(|step| (self.value % step).is_zero())
            .fold(self.step, Decimal::max);
        miss.is_zero()
            || (is_near && rounds(self.step))
            || match self.bound {
                Some(Bound::About) => is_near && rounds(loose),
                Some(Bound::Over) => {
                    miss < Decimal::ZERO && -miss < loose && -miss * Decimal::from(5) <= figure
                }
                Some(Bound::Under) => miss > Decimal::ZERO && miss < loose && is_near,
                None => false,
            }
    }
}
