//! Where a text that is spread over several pages goes on.

use std::sync::LazyLock;

use regex::Regex;
use url::{Position, Url};

use super::{
    Vocabulary,
    amount::{PHRASE, letters},
};
use crate::page::{Node, Page, Tag};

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
struct AddressParts<'a> {
    path: &'a str,
    parameters: Vec<&'a str>,
}

impl<'a> AddressParts<'a> {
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
    let Some((post, number, _)) = AddressParts::of(there).without_number() else {
        return false;
    };
    let own = AddressParts::of(here);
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

/// The address is the evidence, since pagers are worded in every way. But a link that is worded as
/// a title may lead to a sequel, and one that says "1" leads back.
fn may_turn_the_page(link: Node<'_>, words: &Vocabulary) -> bool {
    const LONGEST_LABEL: usize = 200;
    let label: String = link
        .texts()
        .flat_map(str::chars)
        .take(LONGEST_LABEL)
        .collect();
    let is_the_first = label
        .matches(|letter: char| letter.is_ascii_digit())
        .eq(["1"]);
    words.next_page.finds(label.trim()) || (letters(&label) <= PHRASE && !is_the_first)
}

pub(super) fn find(page: &Page<'_>, words: &Vocabulary, is_further_page: bool) -> Option<Url> {
    let here = &page.response.url;
    let in_pager = page.tagged(Tag::A).filter_map(|link| {
        let href = link.attr("href")?;
        let is_numbered = href.contains(|letter: char| letter.is_ascii_digit());
        (is_numbered && may_turn_the_page(link, words)).then(|| page.base.join(href).ok())?
    });
    in_pager.chain(page.related("next")).find_map(|mut there| {
        there.set_fragment(None);
        (follows(&there, here) || adds_a_number(&there, here, is_further_page)).then_some(there)
    })
}
