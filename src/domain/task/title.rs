//! The spelling in which titles are compared, since platforms change case, width, spaces and punctuation.

use crate::domain::words::folded;

/// Short enough for an index.
const LONGEST: usize = 200;

/// The title's letters and digits, with the signs that are part of a name or a number: `C++`, `C#`, `1.5`.
pub(crate) fn title_key(title: &str) -> Option<String> {
    let title = folded(title);
    let mut letters = title.chars().peekable();
    let mut key = Vec::new();
    // The character before, if it was kept.
    let mut last: Option<char> = None;
    while let Some(letter) = letters.next().filter(|_| key.len() < LONGEST) {
        let is_kept = match letter {
            '+' | '#' => last.is_some_and(|last| last.is_ascii_alphabetic() || last == '+'),
            '.' => {
                last.is_some_and(|last| last.is_ascii_digit())
                    && letters.peek().is_some_and(char::is_ascii_digit)
            }
            _ => letter.is_alphanumeric(),
        };
        last = is_kept.then_some(letter);
        key.extend(last);
    }
    (!key.is_empty()).then(|| key.into_iter().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_signs_that_name_something_tell_titles_apart() {
        assert_eq!(title_key("Ｒｕｓｔ：入门！"), title_key("rust 入门 #"));
        let titles = ["C++ 入门", "C# 入门", "C 入门", "C 1.5 入门", "C 15 入门"];
        let keys = std::collections::HashSet::from(titles.map(title_key));
        assert_eq!(keys.len(), titles.len());
        assert_eq!(title_key("？！"), None);
    }
}
