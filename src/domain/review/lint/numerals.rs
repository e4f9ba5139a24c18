//! Reads a number from digits, Chinese numerals or English words.

use std::{mem::take, ops::Range, sync::LazyLock};

use regex::{Captures, Regex};
use rust_decimal::Decimal;

const ENGLISH: &str = "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|\
    fifteen|sixteen|seventeen|eighteen|nineteen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety";

static NUMERAL: LazyLock<Regex> = LazyLock::new(|| {
    let word = format!(r"(?:{ENGLISH}|hundred|thousand)\b");
    let pattern = format!(
        r"(?x)
        (?<half> 一半 | 半数 | 过半 | \bhalf(?:way)?\b )
        | (?<below>[二三四五六七八九十]) 分之 (?<above>[一二三四五六七八九])
        | (?<percent>百分之)?
          (?:
            (?<digits> [0-9]{{1,3}} (?:,[0-9]{{3}})+ (?:\.[0-9]+)? \b | [0-9]+ (?:\.[0-9]+)? )
            (?: \x20? (?<scale> [万亿千] | (?:[kwm]|thousand|million)\b ) )?
          | (?<chinese> [零〇一二两三四五六七八九十百千万] [零〇一二两三四五六七八九十百千万亿]*
                        (?: 点 [零〇一二三四五六七八九]+ [万亿]? )? )
          | \b (?<english> {word} (?: [\x20-] {word} )* )
          )
          (?<tenths>成)?"
    );
    Regex::new(&pattern.replace(r"\b", r"(?-u:\b)")).expect("a fixed pattern")
});

#[derive(Clone, Debug)]
pub(super) struct Numeral {
    pub span: Range<usize>,
    pub value: Decimal,
    /// What its last written digit is worth.
    pub step: Decimal,
    /// Written as a share, such as 八成 or 一半.
    pub is_percent: bool,
    pub is_in_words: bool,
}

pub(super) fn find(text: &str) -> impl Iterator<Item = Numeral> {
    NUMERAL.captures_iter(text).filter_map(|found| read(&found))
}

fn read(found: &Captures<'_>) -> Option<Numeral> {
    let part = |name: &str| found.name(name).map(|part| part.as_str());
    let (value, step) = if let Some(typed) = part("digits") {
        digits(typed, part("scale"))
    } else if let Some(words) = part("chinese") {
        chinese(words)?
    } else if let Some(words) = part("english") {
        (english(words), Decimal::ONE)
    } else if let (Some(above), Some(below)) = (part("above"), part("below")) {
        let share = chinese(above)?.0 * Decimal::ONE_HUNDRED / chinese(below)?.0;
        (share.round(), Decimal::ONE)
    } else {
        (Decimal::from(50), Decimal::TEN)
    };
    let times = part("tenths").map_or(Decimal::ONE, |_| Decimal::TEN);
    Some(Numeral {
        span: found.get(0)?.range(),
        value: value.checked_mul(times)?,
        step: step * times,
        is_percent: ["percent", "tenths", "half", "above"]
            .into_iter()
            .any(|name| part(name).is_some()),
        is_in_words: part("digits").is_none(),
    })
}

/// Here and below: the value, and what its last digit is worth.
fn digits(typed: &str, scale_name: Option<&str>) -> (Decimal, Decimal) {
    let value = typed.replace(',', "").parse().unwrap_or(Decimal::MAX);
    scaled(value.min(u64::MAX.into()), scale_name.and_then(scale))
}

fn scaled(value: Decimal, scale: Option<u64>) -> (Decimal, Decimal) {
    let times = Decimal::from(scale.unwrap_or(1));
    (
        value.saturating_mul(times),
        Decimal::new(1, value.scale()) * times,
    )
}

fn scale(name: &str) -> Option<u64> {
    Some(match name {
        "十" => 10,
        "百" | "hundred" => 100,
        "千" | "k" | "thousand" => 1_000,
        "万" | "w" => 10_000,
        "m" | "million" => 1_000_000,
        "亿" => 100_000_000,
        _ => return None,
    })
}

fn chinese_scale(letter: char) -> Option<u64> {
    scale(&letter.to_string())
}

fn chinese_digit(letter: char) -> Option<u64> {
    match letter {
        '〇' => Some(0),
        '两' => Some(2),
        _ => "零一二三四五六七八九"
            .chars()
            .zip(0..)
            .find(|(digit, _)| *digit == letter)
            .map(|(_, value)| value),
    }
}

fn spelled_out(letters: &str) -> String {
    letters
        .chars()
        .filter_map(chinese_digit)
        .map(|digit| digit.to_string())
        .collect()
}

enum NumeralPart {
    Digits(u64),
    Scale(u64),
}

/// A scale from `large` up multiplies all that stands before it, as 万 does in 三千二百万.
fn whole(parts: impl IntoIterator<Item = NumeralPart>, large: u64) -> u64 {
    let (mut total, mut group, mut pending) = (0u64, 0u64, 0u64);
    for part in parts {
        match part {
            NumeralPart::Digits(digits) => pending = pending.saturating_add(digits),
            NumeralPart::Scale(scale) if scale >= large => {
                let before = take(&mut group).saturating_add(take(&mut pending));
                total = total.saturating_add(before.max(1).saturating_mul(scale));
            }
            NumeralPart::Scale(scale) => {
                group = group.saturating_add(take(&mut pending).max(1).saturating_mul(scale));
            }
        }
    }
    total.saturating_add(group).saturating_add(pending)
}

fn chinese(words: &str) -> Option<(Decimal, Decimal)> {
    let (integer, fraction) = words.split_once('点').unwrap_or((words, ""));
    let typed = format!("{}.{}", chinese_integer(integer), spelled_out(fraction));
    let value = typed.trim_end_matches('.').parse().ok()?;
    Some(scaled(
        value,
        fraction.chars().last().and_then(chinese_scale),
    ))
}

fn chinese_integer(words: &str) -> String {
    let digits = spelled_out(words);
    if digits.len() > 2 && digits.len() == words.chars().count() {
        return digits;
    }
    let part = |letter| {
        chinese_digit(letter)
            .map(NumeralPart::Digits)
            .or(chinese_scale(letter).map(NumeralPart::Scale))
    };
    let mut parts: Vec<NumeralPart> = words.chars().filter_map(part).collect();
    // 一万二 is 12,000: a last digit straight after a scale takes the next scale down.
    if let [
        ..,
        NumeralPart::Scale(scale @ 100..=10_000),
        NumeralPart::Digits(_),
    ] = parts[..]
    {
        parts.push(NumeralPart::Scale(scale / 10));
    }
    whole(parts, 10_000).to_string()
}

fn english(words: &str) -> Decimal {
    let part = |word: &str| match ENGLISH
        .split('|')
        .zip(0..)
        .find(|(known, _)| *known == word)
    {
        Some((_, place @ ..=20)) => Some(NumeralPart::Digits(place)),
        Some((_, place)) => Some(NumeralPart::Digits((place - 18) * 10)),
        None => scale(word).map(NumeralPart::Scale),
    };
    whole(words.split([' ', '-']).filter_map(part), 1_000).into()
}
