//! Which of a sitemap's addresses may be posts, by their paths alone.

use url::Url;

/// Words that, in the path of a sitemap or of a page in it, stand for pages that are no posts.
const NO_POSTS: [&str; 12] = [
    "about",
    "author",
    "authors",
    "categories",
    "category",
    "page",
    "pages",
    "search",
    "tag",
    "tags",
    "taxonomies",
    "users",
];

pub(super) fn may_hold_posts(sitemap: &Url) -> bool {
    let mut words = sitemap
        .path()
        .split(|letter: char| !letter.is_ascii_alphabetic());
    !words.any(|word| NO_POSTS.contains(&word))
}

pub(super) fn is_front_page(url: &Url) -> bool {
    matches!(url.path(), "/" | "/index.html") && url.query().is_none()
}

/// `/archives/` lists posts, and `/archives/12` is one.
pub(super) fn may_be_post(url: &Url) -> bool {
    let steps = url.path().split('/').filter(|step| !step.is_empty());
    let steps: Vec<&str> = steps.map(|step| step.trim_end_matches(".html")).collect();
    !matches!(steps.last(), Some(&"archive" | &"archives"))
        && !steps.iter().any(|step| NO_POSTS.contains(step))
}
