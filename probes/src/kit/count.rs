//! Counts as sites show them: `3,162`, `1.2万`, `10w+`.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// How closely a shown count follows the real one.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Precision {
    /// To the unit.
    Exact,
    /// Shortened, as in `1.2万`.
    Rounded,
    /// A lower bound, as in `10万+`.
    AtLeast,
}

/// A count that a page really showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[non_exhaustive]
pub struct Count {
    /// The number.
    pub value: u64,
    /// How far to trust its last digits.
    pub precision: Precision,
}

/// A post's counts and its author's followers. `None` is "not shown", which is never 0.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema,
)]
#[non_exhaustive]
pub struct Counts {
    /// Reads or views.
    pub reads: Option<Count>,
    /// Likes or upvotes.
    pub likes: Option<Count>,
    /// Favourites or bookmarks.
    pub favorites: Option<Count>,
    /// Comments.
    pub comments: Option<Count>,
    /// Shares or reposts.
    pub shares: Option<Count>,
    /// The author's followers.
    pub followers: Option<Count>,
}

impl Counts {
    /// Each count with its name in JSON.
    pub fn named(self) -> [(&'static str, Option<Count>); 6] {
        [
            ("reads", self.reads),
            ("likes", self.likes),
            ("favorites", self.favorites),
            ("comments", self.comments),
            ("shares", self.shares),
            ("followers", self.followers),
        ]
    }

    /// These counts, with the gaps filled from `other`.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self {
            reads: self.reads.or(other.reads),
            likes: self.likes.or(other.likes),
            favorites: self.favorites.or(other.favorites),
            comments: self.comments.or(other.comments),
            shares: self.shares.or(other.shares),
            followers: self.followers.or(other.followers),
        }
    }
}

/// JSON readers hold integers exactly only up to here.
const LARGEST: u128 = (1 << 53) - 1;

static SHOWN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^([0-9]{1,3}(?:[, '][0-9]{3}){1,5}|[0-9]{1,16})(?:\.([0-9]{1,9}))? ?([kKwWmM千万萬亿億])? ?(\+)?$")
        .expect("a fixed pattern")
});

/// The count that `text` shows, or `None` if it shows no count.
pub fn parse_count(text: &str) -> Option<Count> {
    let text: String = text.trim().chars().take(64).nfkc().collect();
    let parts = SHOWN.captures(&text)?;
    let fraction = parts.get(2).map_or("", |part| part.as_str());
    let unit: u128 = match parts.get(3).map(|part| part.as_str()) {
        // With no unit "1.234" may be a European thousand, and "1.000" too.
        None if fraction.len() == 3 || fraction.bytes().any(|digit| digit != b'0') => return None,
        None => 1,
        Some("k" | "K" | "千") => 1_000,
        Some("m" | "M") => 1_000_000,
        Some("亿" | "億") => 100_000_000,
        Some(_) => 10_000,
    };
    let digits: String = parts[1]
        .chars()
        .filter(char::is_ascii_digit)
        .chain(fraction.chars())
        .collect();
    let value = digits.parse::<u128>().ok()? * unit / 10u128.pow(fraction.len() as u32);
    let precision = match (parts.get(4), unit) {
        (Some(_), _) => Precision::AtLeast,
        (None, 1) => Precision::Exact,
        (None, _) => Precision::Rounded,
    };
    (value <= LARGEST).then_some(Count {
        value: value as u64,
        precision,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{Precision::*, *};

    #[test]
    fn shown_forms_keep_their_precision() {
        for (text, value, precision) in [
            ("0", 0, Exact),
            (" 3,162 ", 3162, Exact),
            ("１，２００", 1200, Exact),
            ("6000.0", 6000, Exact),
            ("1.2万", 12_000, Rounded),
            ("6.3 万", 63_000, Rounded),
            ("9.1k", 9100, Rounded),
            ("1.11亿", 111_000_000, Rounded),
            ("10w+", 100_000, AtLeast),
            ("10+", 10, AtLeast),
        ] {
            assert_eq!(
                parse_count(text),
                Some(Count { value, precision }),
                "{text}"
            );
        }
    }

    #[test]
    fn what_is_no_count_is_not_zero() {
        for text in [
            "",
            "-",
            "点赞数",
            "-3",
            "1.234",
            "1.000",
            "1.5",
            "12,34",
            "万",
            "9999999999999999亿",
        ] {
            assert_eq!(parse_count(text), None, "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::kit::seeded())]
        #[test]
        fn tenths_of_a_wan_are_exact_arithmetic(whole in 0u64..100_000, tenth in 0u64..10, unit in "[万wW]") {
            let count = parse_count(&format!("{whole}.{tenth}{unit}"));
            prop_assert_eq!(count, Some(Count { value: whole * 10_000 + tenth * 1_000, precision: Rounded }));
        }

        #[test]
        fn separators_change_nothing(high in 1u64..1000, low in 0u64..1000) {
            prop_assert_eq!(parse_count(&format!("{high},{low:03}")), parse_count(&(high * 1000 + low).to_string()));
        }

        #[test]
        fn any_text_gives_a_bounded_count_or_none(text in "[0-9,.万亿kw+ -]{0,40}|\\PC{0,20}") {
            prop_assert!(parse_count(&text).is_none_or(|count| u128::from(count.value) <= LARGEST));
        }
    }
}
