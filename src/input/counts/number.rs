//! Counts as spreadsheets write them, beyond what pages show.

use pubverify_probes::{Count, Precision, parse_count};

/// `6,000`, `126.0`, `1.2万`, `35人` or `3.6000E+04`.
pub(super) fn parse(text: &str) -> Option<Count> {
    let text = text
        .trim_start_matches('\'')
        .trim_end_matches(['次', '人', '个', '条']);
    parse_count(text).or_else(|| scientific(text))
}

/// Exact only if it shows every digit: Excel saves 123456 in a narrow column as `1.23E+05`.
fn scientific(text: &str) -> Option<Count> {
    const MOST_DIGITS: usize = 16;
    let (mantissa, exponent) = text.split_once(['E', 'e'])?;
    let exponent: usize = exponent
        .parse()
        .ok()
        .filter(|&exponent| exponent < MOST_DIGITS)?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if whole.is_empty() || fraction.trim_end_matches('0').len() > exponent {
        return None;
    }
    let digits = format!("{whole}{fraction:0<exponent$.exponent$}");
    let mut count =
        parse_count(&digits).filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()))?;
    if fraction.len() < exponent {
        count.precision = Precision::Rounded;
    }
    Some(count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spreadsheet_s_number_keeps_its_precision() {
        for (text, value, precision) in [
            ("126.0", 126, Precision::Exact),
            ("35人", 35, Precision::Exact),
            ("3.6000E+04", 36_000, Precision::Exact),
            ("1.2600e+02", 126, Precision::Exact),
            ("0.0000E+00", 0, Precision::Exact),
            ("1.23E+05", 123_000, Precision::Rounded),
        ] {
            let count = parse(text).unwrap();
            assert_eq!(count.value, value, "{text}");
            assert_eq!(count.precision, precision, "{text}");
        }
    }

    #[test]
    fn a_fraction_or_a_negative_number_is_no_count() {
        for text in [
            "1.25E+01", "2.2E-02", "-3E+02", "1E+99", "E5", "1.kE1", "12.5",
        ] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
