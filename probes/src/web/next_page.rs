//! Where a text that is spread over several pages goes on.

use std::sync::LazyLock;

use html5ever::local_name;
use regex::Regex;
use url::{Position, Url};

use super::Vocabulary;
use crate::page::{Page, attributes::Attributes};

/// The ways to number a page: `?page=2`, `/page/2`, `12_2.html` and `a-slug/2/`.
static NUMBERED: LazyLock<Regex> = LazyLock::new(|| {
    let named = r"[?&/_,-](?:page|pg|paged|pagenum|pageno|seite|pagina)[=/_-]?";
    Regex::new(&format!(r"(?i)^(.+?)({named}|[_/-])([0-9]{{1,2}})$")).expect("a fixed pattern")
});

const PAGE_PARAMETERS: &str = "page pg paged pagenum pageno pageindex pn seite pagina";
const VAGUE_PARAMETERS: &str = "p start limitstart";

/// The address without its ending, which its further pages all start with.
fn stem(url: &Url) -> String {
    let path = url.path().trim_end_matches('/');
    let path = path
        .rsplit_once('.')
        .filter(|(_, ending)| !ending.contains('/'))
        .map_or(path, |(path, _)| path);
    format!("{path}{}", &url[Position::AfterPath..Position::AfterQuery])
}

/// What names the post, and the page's number.
fn numbered(stem: &str) -> Option<(&str, u8)> {
    let (_, [post, mark, number]) = NUMBERED.captures(stem)?.extract();
    // `/p/2`, `/2027/01/12` and `part-2` number posts, not pages.
    let last = post.rsplit('/').next()?;
    let numbers_a_page = match mark {
        "-" => last.ends_with(|letter: char| letter.is_ascii_digit()) && last.len() > 4,
        "/" => last.contains('-') || (last.len() > 4 && last.contains(char::is_numeric)),
        _ => true,
    };
    numbers_a_page.then_some((post, number.parse().ok()?))
}

fn follows(there: &Url, here: &Url) -> bool {
    let (its_stem, own_stem) = (stem(there), stem(here));
    let Some((post, number)) = numbered(&its_stem) else {
        return false;
    };
    // Some sites count their second page as 1.
    let is_second = post == own_stem && number <= 2;
    let is_later = numbered(&own_stem)
        .is_some_and(|(own, own_number)| own == post && own_number + 1 == number);
    there.host() == here.host() && (is_second || is_later)
}

/// An address as its path and parameters, to be compared in any order of those.
#[derive(Clone, PartialEq, Eq)]
struct Parts<'a> {
    path: &'a str,
    parameters: Vec<&'a str>,
}

impl<'a> Parts<'a> {
    fn of(url: &'a Url) -> Self {
        let parameters = url.query().unwrap_or("").split('&');
        let mut parameters: Vec<&str> = parameters.filter(|pair| !pair.is_empty()).collect();
        parameters.sort_unstable();
        Self {
            path: url.path().trim_end_matches('/'),
            parameters,
        }
    }

    /// The address without what may be a page's number, that number, and whether it is named as one.
    fn without_number(&self) -> Option<(Self, u8, bool)> {
        let mut rest = self.clone();
        for (names, is_named) in [(PAGE_PARAMETERS, true), (VAGUE_PARAMETERS, false)] {
            let found = self.parameters.iter().enumerate().find_map(|(at, pair)| {
                let (name, value) = pair.split_once('=')?;
                let is_known = names
                    .split(' ')
                    .any(|known| known.eq_ignore_ascii_case(name));
                Some((at, value.parse().ok().filter(|_| is_known)?))
            });
            if let Some((at, number)) = found {
                rest.parameters.remove(at);
                return Some((rest, number, is_named));
            }
        }
        let (path, number) = self.path.rsplit_once('/')?;
        rest.path = path;
        Some((rest, number.parse().ok()?, false))
    }
}

/// A number that is added to a post's address counts its pages, whatever it is called. One that was
/// there from the start, as in `?p=2` or `/p/2`, may count posts.
fn adds_a_number(there: &Url, here: &Url, is_further_page: bool) -> bool {
    let Some((post, number, _)) = Parts::of(there).without_number() else {
        return false;
    };
    let own = Parts::of(here);
    let is_second = post == own && (1..=2).contains(&number);
    let is_later = own
        .without_number()
        .is_some_and(|(own, own_number, is_named)| {
            (is_named || is_further_page)
                && own == post
                && own_number.checked_add(1) == Some(number)
        });
    there.host() == here.host() && (is_second || is_later)
}

pub(super) fn find(page: &Page<'_>, words: &Vocabulary, is_further_page: bool) -> Option<Url> {
    let here = &page.response.url;
    page.elements()
        .filter(|element| *element.value().name.local == *"a")
        .find_map(|link| {
            let label = link.text().map(str::trim).find(|text| !text.is_empty())?;
            let is_a_number = label
                .trim_matches(['[', ']'])
                .parse::<u8>()
                .is_ok_and(|number| number > 1);
            if !is_a_number && !words.next_page.finds(label) {
                return None;
            }
            let mut there = here.join(link.value().get(&local_name!("href"))?).ok()?;
            there.set_fragment(None);
            (follows(&there, here) || adds_a_number(&there, here, is_further_page)).then_some(there)
        })
}
