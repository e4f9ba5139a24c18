//! Small readers that every platform shares.

pub(crate) mod count;
pub(crate) mod script;
pub(crate) mod text;
pub(crate) mod time;
pub(crate) mod title;
pub(crate) mod typeset;

/// Chinese, Japanese and Korean letters, which are written without spaces between words.
pub(crate) fn is_cjk(letter: char) -> bool {
    matches!(letter, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
}

/// Summed in bytes, a piece at a time, which the compiler turns into vector instructions.
pub(crate) fn count_bytes(text: &str, counts: impl Fn(u8) -> bool) -> usize {
    let piece = |bytes: &[u8]| {
        bytes
            .iter()
            .fold(0u8, |sum, &byte| sum + u8::from(counts(byte)))
    };
    text.as_bytes()
        .chunks(224)
        .map(|bytes| usize::from(piece(bytes)))
        .sum()
}

/// `text` with each run of white space as one space.
pub(crate) fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len() + 1);
    for word in text.split_whitespace() {
        line.push_str(word);
        line.push(' ');
    }
    line.pop();
    line
}

/// The start of a text from outside, on one line, fit to be a message's argument.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let words: Vec<&str> = text.split_whitespace().take(LONGEST).collect();
    let line = words.join(" ");
    match line.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

/// An [`excerpt`] in quotation marks, which English and Chinese share.
pub(crate) fn quote(text: &str) -> String {
    format!("“{}”", excerpt(text))
}

#[cfg(test)]
pub(crate) fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    }
}
