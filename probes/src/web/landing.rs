//! How the address that answered relates to the one that was asked for.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;
use url::Url;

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

fn site(url: &Url) -> &str {
    let host = url.host_str().unwrap_or("");
    host.strip_prefix("www.")
        .or(host.strip_prefix("m."))
        .unwrap_or(host)
}

pub(super) fn same_page(left: &Url, right: &Url) -> bool {
    site(left) == site(right)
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

/// Whether a redirect kept what names the post: its slug or its number.
pub(super) fn names_the_same(landed: &Url, asked: &Url) -> bool {
    let (from, to) = (steps(asked), steps(landed));
    let stem = |step: &String| step.split('.').next().unwrap_or("").to_owned();
    let numbers = |url: &Url| -> Vec<String> {
        url[url::Position::BeforePath..]
            .split(|letter: char| !letter.is_ascii_digit())
            .filter(|run| run.len() > 4)
            .map(String::from)
            .collect()
    };
    // Short links and `/?p=12` name no more than their redirect does.
    let is_opaque = from.is_empty()
        || (from.len() <= 2
            && !from.concat().contains('-')
            && (site(asked) != site(landed) || from[0].len() <= 2));
    is_opaque
        || from
            .iter()
            .rfind(|step| *step != "amp")
            .is_some_and(|slug| to.iter().any(|step| stem(step) == stem(slug)))
        || numbers(asked)
            .iter()
            .any(|number| numbers(landed).contains(number))
}

/// Whether the words of the address's last step are mostly those of `headline`.
pub(super) fn slug_spells(url: &Url, headline: &str) -> bool {
    let (slug, headline) = (
        steps(url).pop().unwrap_or_default(),
        headline.to_lowercase(),
    );
    let words: Vec<&str> = slug
        .split(|letter: char| !letter.is_alphabetic())
        .filter(|word| word.len() > 3 && !word.contains("htm"))
        .collect();
    let shared = words
        .iter()
        .filter(|word| headline.contains(**word))
        .count();
    shared >= 2 && shared * 2 > words.len()
}
