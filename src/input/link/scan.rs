//! Where links begin and end in what people paste.
//!
//! Chinese runs on with no space, and paths hold Chinese too, so the end of a link is a judgement.
//! A link that is cut short names another page, which may verify. So a link that stands alone is
//! taken whole unless words clearly follow it, and only inside a sentence do marks end it.

use std::sync::LazyLock;

use regex::{Match, Regex};

/// In bytes.
pub(super) const LONGEST_LINK: usize = 8_192;

/// A scheme, or a host with a path after it: without one, "example.com" is only a name.
static START: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x)
        [a-zA-Z][a-zA-Z0-9]{1,9}://
        | (?:
            (?:[a-zA-Z0-9\u{c0}-\u{24f}\u{370}-\u{52f}-]+\.)+[a-zA-Z]{2,}
            | ^[\u{4e00}-\u{9fff}]+\.(?:[a-z]{2,}|中国|公司|网络)
            | localhost
            | [0-9]+(?:\.[0-9]+){3}
        )(?::[0-9]+)?/";
    Regex::new(pattern).expect("a fixed pattern")
});

/// Such as the `<br>` between two links in a cell of a Markdown table.
static TAG: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("</?[a-zA-Z]+ ?/?>").expect("a fixed pattern"));

/// Such as `Rust`, `Vue3` and `C++`.
static NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("^[A-Z][a-z]*[0-9+]{0,2}$").expect("a fixed pattern"));

/// Endings of files and frameworks that no domain has: "Node.js/Express" is no link.
const NO_DOMAINS: &[&str] = &[
    "conf", "cpp", "cs", "css", "csv", "dll", "docx", "exe", "go", "htm", "html", "ini", "jar",
    "java", "js", "json", "jsp", "jsx", "kt", "pdf", "php", "rb", "sql", "toml", "ts", "tsx",
    "txt", "vue", "xlsx", "xml", "yaml", "yml",
];
const PAGE_ENDINGS: &[&str] = &[".html", ".htm", ".shtml", ".php", ".aspx", ".jsp"];
const CHINESE_STOPS: &str = "，。；！？、：…";
const OPENERS: &str = "([（【《「“‘";
const CLOSERS: &str = ")]）】》」”’";

/// Says whether a link is on a known platform, whose addresses are plain ASCII.
type OnPlatform<'a> = &'a dyn Fn(&str) -> bool;

/// The links in `text`, in their order.
pub(super) fn links<'a>(text: &'a str, on_platform: OnPlatform<'_>) -> Vec<&'a str> {
    let mut found = Vec::new();
    for line in text.lines().map(str::trim) {
        let links = links_in_line(line, on_platform);
        let is_sentence =
            letters(&TAG.replace_all(line, "")) > links.iter().copied().map(letters).sum();
        found.extend(links.into_iter().map(|link| (link, is_sentence)));
    }
    let is_sure = |link: &str| {
        has_scheme(link) || link.starts_with("www.") || link == text.trim() || on_platform(link)
    };
    let has_sure_link = found.iter().any(|(link, _)| is_sure(link));
    // "ASP.NET/MVC" is a name, and so is "socket.io/redis" in a sentence that has its link already.
    let is_name = |link: &str, in_sentence: bool| {
        host(link).contains(char::is_uppercase) || (has_sure_link && in_sentence)
    };
    found.retain(|&(link, in_sentence)| is_sure(link) || !is_name(link, in_sentence));
    found.into_iter().map(|(link, _)| link).collect()
}

pub(super) fn has_scheme(link: &str) -> bool {
    link.split('/')
        .next()
        .is_some_and(|start| start.ends_with(':'))
}

/// The host of a link that has no scheme.
pub(super) fn host(link: &str) -> &str {
    link.split([':', '/']).next().unwrap_or(link)
}

fn letters(text: &str) -> usize {
    text.matches(char::is_alphanumeric).count()
}

fn links_in_line<'a>(line: &'a str, on_platform: OnPlatform<'_>) -> Vec<&'a str> {
    if is_path_with_spaces(line) && !on_platform(line) {
        return vec![line];
    }
    let mut links = Vec::new();
    for word in line.split_whitespace() {
        let mut from = 0;
        while let Some(found) = START.find_at(word, from) {
            from = found.end();
            if is_file_name(found) {
                continue;
            }
            let start = start_of(found);
            let run = up_to_next_link(&word[start..]);
            let is_alone = run.len() == line.len();
            let whole = enclosed(&word[..start], run).unwrap_or_else(|| link_in(run, is_alone));
            let link = short_form(run)
                .filter(|&short| short != whole && on_platform(short))
                .unwrap_or(whole);
            from = from.max(start + link.len());
            links.push(link);
        }
    }
    links
}

/// As a browser's address bar shows `https://example.com/my first post/`.
fn is_path_with_spaces(line: &str) -> bool {
    let Some((first_word, rest)) = line.split_once(' ') else {
        return false;
    };
    has_scheme(line)
        && line.starts_with("http")
        && !ends_like_path(first_word)
        && ends_like_path(rest)
        && !rest.ends_with(" /")
        && !START.is_match(rest)
}

fn is_file_name(start: Match<'_>) -> bool {
    let ending = host(start.as_str()).rsplit_once('.');
    ending.is_some_and(|(_, ending)| NO_DOMAINS.contains(&ending.to_lowercase().as_str()))
}

/// Letters may run into a scheme, as in "seehttps://".
fn start_of(found: Match<'_>) -> usize {
    let scheme = ["https://", "http://"]
        .into_iter()
        .find(|scheme| found.as_str().ends_with(scheme));
    scheme.map_or(found.start(), |scheme| found.end() - scheme.len())
}

/// An address after `=` or `/` is part of the link, as in a redirect's or an archive's.
fn up_to_next_link(rest: &str) -> &str {
    // Enough to tell that a link is too long.
    let rest = &rest[..rest.ceil_char_boundary(LONGEST_LINK + 1)];
    let begins_a_link = |found: &Match<'_>| {
        let Some(before) = rest[..start_of(*found)].chars().next_back() else {
            return false;
        };
        if has_scheme(found.as_str()) {
            !matches!(before, '=' | '/')
        } else {
            let marks = [CHINESE_STOPS, CLOSERS, "|,;\"<>`"];
            !is_file_name(*found) && marks.iter().any(|marks| marks.contains(before))
        }
    };
    let next = START.find_iter(rest).find(begins_a_link);
    &rest[..next.map_or(rest.len(), start_of)]
}

/// The link as it would be if it held no Chinese.
fn short_form(run: &str) -> Option<&str> {
    let end = run.find(|letter: char| !letter.is_ascii());
    let (ascii, tail) = run.split_at(end.unwrap_or(run.len()));
    (!ends_like_path(tail)).then(|| link_in(ascii, false))
}

/// A link in quotes, in angle brackets or in Markdown ends where they close.
fn enclosed<'a>(before: &str, run: &'a str) -> Option<&'a str> {
    let end = match before.chars().next_back()? {
        '<' => run.find('>'),
        '(' if before.ends_with("](") => unopened_brackets(run).next(),
        quote @ ('"' | '`') => run.find(quote),
        _ => None,
    };
    Some(&run[..end?])
}

/// Where the brackets stand that close what was not opened in `run`.
fn unopened_brackets(run: &str) -> impl Iterator<Item = usize> {
    let mut open = 0_usize;
    run.char_indices().filter_map(move |(at, letter)| {
        if OPENERS.contains(letter) {
            open += 1;
        } else if CLOSERS.contains(letter) && (letter != '’' || open > 0) {
            let Some(fewer) = open.checked_sub(1) else {
                return Some(at);
            };
            open = fewer;
        }
        None
    })
}

/// The link with which `run` begins.
fn link_in(run: &str, is_alone: bool) -> &str {
    // Nothing stands before a lone link that a bracket could close, so `1)-intro` is its path.
    let closes = |&at: &usize| {
        let next = run[at..].chars().nth(1);
        !is_alone || !next.is_some_and(|next| next.is_alphanumeric() || "-_/%+".contains(next))
    };
    let run = &run[..unopened_brackets(run).find(closes).unwrap_or(run.len())];
    let keeps_quotes = is_alone && run.matches('"').count().is_multiple_of(2);
    let ends_link = |&(at, letter): &(usize, char)| {
        let (link, tail) = run.split_at(at);
        "<>`".contains(letter)
            || (letter == '"' && !keeps_quotes)
            || (words_begin(link, letter, tail, is_alone) && !path_goes_on(tail, is_alone))
    };
    let end = run.char_indices().find(ends_link);
    let link = &run[..end.map_or(run.len(), |(at, _)| at)];
    let bare = link.trim_end_matches(['.', ',', ';', ':', '!', '?', '\'', '*', '|']);
    if is_alone && !ends_like_path(bare) {
        link.trim_end_matches([',', ';', '|'])
    } else {
        bare
    }
}

/// Whether `tail`, which starts with `letter`, reads as words that follow `link`.
fn words_begin(link: &str, letter: char, tail: &str, is_alone: bool) -> bool {
    if letter.is_ascii() {
        let before_chinese = tail[1..].starts_with(|next: char| !next.is_ascii());
        return (letter == '|' && !is_alone) || (",;!|".contains(letter) && before_chinese);
    }
    let after_ascii = link.ends_with(|last: char| last.is_ascii());
    if CHINESE_STOPS.contains(letter) {
        return !is_alone || (after_ascii && !title_goes_on(link, letter, tail));
    }
    let opens_a_remark = OPENERS.contains(letter) && after_ascii && !is_alone;
    opens_a_remark || has_page_ending(link)
}

/// Whether a Chinese stop stands inside a title that ends a lone link, as in `/posts/Vue3：从入门到精通`.
fn title_goes_on(link: &str, stop: char, tail: &str) -> bool {
    let last = link.rsplit(['/', '=']).next().unwrap_or(link);
    let after = &tail[stop.len_utf8()..];
    let is_complete = last.bytes().all(|byte| byte.is_ascii_digit()) || has_page_ending(last);
    if is_complete || !after.contains(char::is_alphanumeric) {
        return false;
    }
    // A remark to the reader follows a comma or a full stop, and a slug or an id rarely is one capitalised word.
    "：、".contains(stop) || !last.is_ascii() || NAME.is_match(last)
}

/// Whether what reads as words is more of the path after all.
fn path_goes_on(tail: &str, is_alone: bool) -> bool {
    let path = tail.split(['?', '#']).next().unwrap_or(tail);
    if is_alone {
        return path.contains('/') || has_page_ending(path);
    }
    let mut clauses = path.split(|letter| CHINESE_STOPS.contains(letter));
    clauses
        .find(|clause| !clause.is_empty())
        .is_some_and(ends_like_path)
}

fn has_page_ending(text: &str) -> bool {
    PAGE_ENDINGS.iter().any(|ending| text.ends_with(ending))
}

fn ends_like_path(text: &str) -> bool {
    text.ends_with('/') || has_page_ending(text)
}
