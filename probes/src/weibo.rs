//! Weibo spells one post's id two ways: a decimal `mid`, and a base-62 `bid` in links.

const ALPHABET: &[u8; 62] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const BID_GROUP: usize = 4;
const MID_GROUP: usize = 7;
/// A bid has 9 characters and may be all digits; a mid has 16.
const LONGEST_BID: usize = 10;

/// The mid for either spelling.
pub(crate) fn mid(id: &str) -> Option<String> {
    if id.len() > LONGEST_BID {
        return id
            .bytes()
            .all(|byte| byte.is_ascii_digit())
            .then(|| id.to_owned());
    }
    let mut digits = String::new();
    for group in id.as_bytes().rchunks(BID_GROUP).rev() {
        let value = group.iter().try_fold(0, |sum, byte| {
            Some(sum * ALPHABET.len() + ALPHABET.iter().position(|letter| letter == byte)?)
        })?;
        let group = format!("{value:0MID_GROUP$}");
        if group.len() > MID_GROUP {
            return None;
        }
        digits += &group;
    }
    Some(digits.trim_start_matches('0').to_owned()).filter(|mid| !mid.is_empty())
}

/// The spelling that links use.
pub(crate) fn bid(mid: &str) -> Option<String> {
    let mut letters = String::new();
    for group in mid.as_bytes().rchunks(MID_GROUP).rev() {
        let value: usize = str::from_utf8(group).ok()?.parse().ok()?;
        for place in (0..BID_GROUP as u32).rev() {
            letters.push(ALPHABET[value / ALPHABET.len().pow(place) % ALPHABET.len()].into());
        }
    }
    Some(letters.trim_start_matches('0').to_owned())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn known_pairs_convert_both_ways() {
        for (short, long) in [
            ("R3tkChYfq", "5308277384283172"),
            ("KjOcn14sr", "4647211990255467"),
        ] {
            assert_eq!(mid(short).as_deref(), Some(long));
            assert_eq!(bid(long).as_deref(), Some(short));
        }
    }

    #[test]
    fn a_word_that_is_no_bid_is_refused() {
        assert_eq!(mid("ZZZZZZZZZ"), None);
        assert_eq!(mid("微博"), None);
    }

    proptest! {
        #![proptest_config(crate::kit::seeded())]
        #[test]
        fn every_mid_survives_the_round_trip(number in 3_000_000_000_000_000u64..6_100_000_000_000_000) {
            let long = number.to_string();
            prop_assert_eq!(mid(&bid(&long).unwrap()), Some(long));
        }
    }
}
