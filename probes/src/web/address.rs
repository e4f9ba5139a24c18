//! What addresses say of their pages, and of one another.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;
use url::{Position, Url};

/// The steps of a path, without `index.html` and the like.
pub(super) fn steps(url: &Url) -> Vec<String> {
    each_step(url).map(Cow::into_owned).collect()
}

fn each_step(url: &Url) -> impl Iterator<Item = Cow<'_, str>> {
    let named = url.path().split('/').map(|step| {
        match step
            .bytes()
            .any(|byte| byte == b'%' || byte.is_ascii_uppercase())
        {
            true => percent_decode_str(step)
                .decode_utf8_lossy()
                .to_lowercase()
                .into(),
            false => Cow::from(step),
        }
    });
    named.filter(|step| {
        !step.is_empty() && !step.starts_with("index.") && !step.starts_with("default.")
    })
}

/// The domain that a host shares with its siblings, by the Public Suffix List, or the whole of one that has none.
// The list is thousands of generic functions, which each crate that inlined this would compile again.
#[inline(never)]
pub fn site(host: &str) -> &str {
    let is_ip_address = host.ends_with(|last: char| last.is_ascii_digit() || last == ']');
    let domain = psl::domain_str(host).filter(|_| !is_ip_address);
    domain.unwrap_or(host)
}

pub(super) fn bare_host(url: &Url) -> &str {
    let host = url.host_str().unwrap_or("");
    host.strip_prefix("www.")
        .or(host.strip_prefix("m."))
        .unwrap_or(host)
}

pub(super) fn same_page(left: &Url, right: &Url) -> bool {
    bare_host(left) == bare_host(right)
        && left.query() == right.query()
        && (left.path() == right.path() || each_step(left).eq(each_step(right)))
}

/// Whether the query picks out a page, as in `/?p=12`.
fn has_id_query(url: &Url) -> bool {
    let is_serial = |value: &str| {
        value.starts_with(|first: char| first.is_ascii_digit())
            && value.len() > 5
            && url.path() != "/"
    };
    url.query_pairs().any(|(key, value)| {
        (key == "p" || key == "title" || key.to_lowercase().ends_with("id") || is_serial(&value))
            && !value.is_empty()
    })
}

/// The site's front page, in any language.
pub(super) fn is_home(url: &Url) -> bool {
    let is_front = |step: &String| {
        matches!(step.as_str(), "home" | "index")
            || (step
                .split(['-', '_'])
                .all(|part| part.len() == 2 && part.bytes().all(|byte| byte.is_ascii_lowercase())))
    };
    !has_id_query(url) && steps(url).iter().all(is_front)
}

/// Whether `landed` is the front page, or a section above `asked`.
pub(super) fn is_above(landed: &Url, asked: &Url) -> bool {
    let (upper, lower) = (steps(landed), steps(asked));
    if is_home(landed) {
        return !is_home(asked);
    }
    // Dropping `/amp` or a slug after the id still names the post.
    let still_names_it = upper.last().is_some_and(|last| {
        last.split('-').count() > 2
            || (last.len() > 4 && last.bytes().any(|byte| byte.is_ascii_digit()))
    });
    !has_id_query(landed)
        && !still_names_it
        && upper.len() < lower.len()
        && lower.starts_with(&upper)
        && lower[upper.len()] != "amp"
}

/// The last step of the path that names anything, without its extension.
pub(super) fn slug(url: &Url) -> Option<String> {
    let last = steps(url).into_iter().rfind(|step| step != "amp")?;
    last.split('.').next().map(String::from)
}

/// The numbers in an address that are long enough to be a post's.
fn serials(url: &Url) -> impl Iterator<Item = &str> {
    let address = &url[Position::BeforePath..Position::AfterQuery];
    address
        .split(|letter: char| !letter.is_ascii_digit())
        .filter(|run| run.len() > 4)
}

/// Short links and `/?p=12` name no more than their redirect does.
pub(super) fn is_opaque(asked: &Url, landed: &Url) -> bool {
    let from = steps(asked);
    let Some(first) = from.first() else {
        return true;
    };
    from.len() <= 2
        && !from.concat().contains('-')
        && (bare_host(asked) != bare_host(landed) || first.len() <= 2)
}

/// Whether `other` keeps what names the post at `url`: its slug or its number.
pub(super) fn names_the_same(other: &Url, url: &Url) -> bool {
    let keeps_slug =
        |slug: String| each_step(other).any(|step| step.split('.').next() == Some(&slug));
    same_page(other, url)
        || slug(url).is_some_and(keeps_slug)
        || serials(url).any(|serial| serials(other).any(|its| its == serial))
}

/// What software adds to a slug that another post has taken, as in `slug-2`, if `landed` differs from `asked` by that.
pub(super) fn namesake_mark(landed: &Url, asked: &Url) -> Option<String> {
    fn split(slug: &str) -> Option<(&str, &str)> {
        let is_a_mark =
            |mark: &str| mark == "copy" || (mark.len() <= 2 && mark.parse::<u8>().is_ok());
        slug.rsplit_once(['-', '_'])
            .filter(|(_, mark)| is_a_mark(mark))
    }
    let (its, own) = (slug(landed)?, slug(asked)?);
    let (stem, mark) = split(&its).filter(|_| its != own)?;
    let shares_stem = stem == own || split(&own).is_some_and(|(own, _)| own == stem);
    let is_alike = bare_host(landed) == bare_host(asked) && stem.contains(char::is_alphabetic);
    let keeps_number = serials(asked).any(|serial| serials(landed).any(|its| its == serial));
    (shares_stem && is_alike && !keeps_number).then(|| mark.to_owned())
}

pub(super) fn same_site(left: &Url, right: &Url) -> bool {
    left.host_str().map(site) == right.host_str().map(site)
}

/// Whether two addresses of one host number their posts alike, and have different numbers.
pub(super) fn differ_in_number(left: &Url, right: &Url) -> bool {
    let numbers = serials(left).last().zip(serials(right).last());
    bare_host(left) == bare_host(right)
        && numbers.is_some_and(|(left, right)| left.len() == right.len() && left != right)
}

/// What names the post in its address, for finding it in the page's source.
pub(super) fn token(url: &Url) -> Option<&str> {
    let last = url
        .path()
        .rsplit('/')
        .find(|step| !step.is_empty() && !step.starts_with("index."));
    let stem = last
        .and_then(|step| step.split('.').next())
        .filter(|stem| stem.len() > 5);
    serials(url).last().or(stem)
}

/// The words of the address's wordiest step.
pub(super) fn slug_words(url: &Url) -> Vec<String> {
    let words = |step: Cow<'_, str>| -> Vec<String> {
        let stem = step
            .rsplit_once('.')
            .filter(|(_, ending)| ending.len() <= 5)
            .map_or(&*step, |(stem, _)| stem);
        let words = stem
            .split(|letter: char| !letter.is_alphabetic())
            .filter(|word| word.len() > 3);
        words.map(String::from).collect()
    };
    each_step(url)
        .map(words)
        .max_by_key(Vec::len)
        .unwrap_or_default()
}

/// The year in an address such as `/2027/01/…`.
pub(super) fn year(url: &Url) -> Option<i16> {
    each_step(url).find_map(|step| as_year(&step))
}

pub(super) fn as_year(digits: &str) -> Option<i16> {
    digits
        .parse()
        .ok()
        .filter(|year| (1990..2100).contains(year))
}
