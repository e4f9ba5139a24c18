//! What publishing software prints in place of the signs that an author typed.

use std::{borrow::Cow, sync::LazyLock};

use regex::{Captures, Regex};

use super::count_bytes;

static TYPESET: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[0-9](?:×[0-9]+)+|[™®©″→←±]|\((?:tm|TM|r|R)\)").expect("a fixed pattern")
});

/// `text` as it was typed. Marks of trade are left out, since they come and go.
pub(crate) fn as_typed(text: &str) -> Cow<'_, str> {
    let may_be_typeset =
        |letter| matches!(letter, '(' | '×' | '™' | '®' | '©' | '″' | '→' | '←' | '±');
    // Each of those starts with one of these bytes.
    let may_start_one = count_bytes(text, |byte| matches!(byte, b'(' | 0xc2 | 0xc3 | 0xe2)) > 0;
    if !may_start_one || !text.contains(may_be_typeset) {
        return text.into();
    }
    TYPESET.replace_all(text, |sign: &Captures<'_>| match &sign[0] {
        "©" => "(c)".into(),
        "″" => "\"".into(),
        "→" => "->".into(),
        "←" => "<-".into(),
        "±" => "+-".into(),
        size if size.contains('×') => size.replace('×', "x"),
        _ => " ".into(),
    })
}
