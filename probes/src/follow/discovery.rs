//! Which of the feeds that a page names is its own. An author's page also names the whole site's, and most pages name
//! one of comments: following either would make tasks of other people's words.

use std::{collections::BTreeSet, sync::LazyLock};

use pubverify_messages::{Message, message};
use regex::Regex;
use url::Url;

use crate::{Obstacle, Response};

/// How many feeds one message names.
const MOST_NAMED: usize = 5;
/// In an address, these say only that it is a feed, or in which format.
const FEED_WORDS: [&str; 10] = [
    "feed", "feeds", "rss", "rss2", "atom", "rdf", "xml", "json", "index", "default",
];
/// In a page's address, these narrow nothing down: such a page lists all of the site's posts.
const FRONT_WORDS: [&str; 12] = [
    "archive", "archives", "articles", "blog", "home", "htm", "html", "news", "notes", "php",
    "posts", "writing",
];
const OTHER_THAN_POSTS: [&str; 6] = [
    "activity",
    "changes",
    "comments",
    "commits",
    "history",
    "recentchanges",
];

/// A feed that a page names.
pub(super) struct NamedFeed {
    pub url: Url,
    pub title: String,
}

fn all_words(url: &Url) -> impl Iterator<Item = String> {
    let parts = [url.path(), url.query().unwrap_or("")].into_iter();
    let words = parts.flat_map(|part| part.split(['/', '.', '&', '=', ':', '-', '_']));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// The words that say what an address is about.
fn subject(url: &Url) -> BTreeSet<String> {
    let words = all_words(url);
    words
        .filter(|word| !FEED_WORDS.contains(&word.as_str()))
        .collect()
}

/// Its subject without the words that narrow nothing down, such as a language's.
fn narrowing(url: &Url) -> BTreeSet<String> {
    let is_language = |word: &str| ["en", "us", "zh", "cn", "tw"].contains(&word);
    let mut words = subject(url);
    words.retain(|word| !FRONT_WORDS.contains(&word.as_str()) && !is_language(word));
    words
}

/// Whether the address is that of a feed or a sitemap, by its words alone.
pub(super) fn looks_like_feed(url: &Url) -> bool {
    let is_format = |word: &str| FEED_WORDS[..8].contains(&word) || word.starts_with("sitemap");
    all_words(url).any(|word| is_format(&word))
}

/// Whether it lists all of its site's posts, and not one author's or one section's.
pub(super) fn is_whole_site_s(feed: &Url) -> bool {
    subject(feed).is_empty()
}

impl NamedFeed {
    /// A word that the page's own address has too is part of a name, as in `/author/history-buff/`.
    fn lists_posts(&self, page: &BTreeSet<String>) -> bool {
        static TITLE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?i)comments? (feed|rss|atom|on|for)|comments$|recent changes|(评论|評論|留言) ?(feed|rss|$)")
                .expect("a fixed pattern")
        });
        let is_other = |word: &String| OTHER_THAN_POSTS.contains(&word.as_str());
        !subject(&self.url).difference(page).any(is_other) && !TITLE.is_match(&self.title)
    }
}

/// `named` is not empty. The error names the feeds, so that the owner can choose.
pub(super) fn own_feed(page: &Response, named: &[NamedFeed]) -> Result<Url, Obstacle> {
    let asked = page.trail.first().unwrap_or(&page.url);
    // A front page may redirect to any folder, and the page of an author who has left to the front.
    let wanted = match (narrowing(asked), narrowing(&page.url)) {
        (asked, landed) if asked.is_empty() || landed.is_empty() => asked,
        (_, landed) => landed,
    };
    let of_page = subject(&page.url);
    let of_posts: Vec<&NamedFeed> = named
        .iter()
        .filter(|feed| feed.lists_posts(&of_page))
        .collect();
    if of_posts.is_empty() {
        return Err(Obstacle::new(message!("follow-no-feed-of-posts")));
    }

    // The nearest has the page's words and the fewest others. Those that differ only in format are one.
    let subjects = of_posts.iter().map(|feed| (subject(&feed.url), &feed.url));
    let mut own: Vec<_> = subjects
        .filter(|(words, _)| words.is_superset(&wanted))
        .collect();
    let distance = |words: &BTreeSet<String>| words.symmetric_difference(&of_page).count();
    own.sort_by_key(|(words, _)| distance(words));
    if let Some((nearest, url)) = own.first()
        && own
            .iter()
            .all(|(words, _)| words == nearest || distance(words) > distance(nearest))
    {
        return Ok((*url).clone());
    }
    let feeds = of_posts
        .iter()
        .take(MOST_NAMED)
        .map(|feed| feed.url.to_string());
    // Advice reaches no chat or proof, and these addresses may hold a token.
    let advice = message!("follow-named-feeds", feeds = Message::list(feeds));
    let parts = [
        message!("follow-which-feed"),
        message!("check-advice", advice),
    ];
    Err(Obstacle::new(Message::clauses(parts)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(page: &str, feeds: &[(&str, &str)]) -> Option<String> {
        let url = Url::parse("https://blog.example/")
            .unwrap()
            .join(page)
            .unwrap();
        let named = feeds.iter().map(|(link, title)| NamedFeed {
            url: url.join(link).unwrap(),
            title: (*title).into(),
        });
        let named: Vec<_> = named.collect();
        let page = Response {
            url,
            trail: Vec::new(),
            status: 200,
            headers: Vec::new(),
            body: Vec::new(),
        };
        let own = own_feed(&page, &named).ok()?;
        Some(own.as_str().replace("https://blog.example", ""))
    }

    #[test]
    fn a_page_s_own_feed_is_taken_wherever_it_stands() {
        let site = [
            ("/comments/feed/", ""),
            ("/feed/", "Climate changes"),
            ("/feed/atom/", ""),
        ];
        for (page, own) in [
            ("/author/me/", "/author/me/feed/"),
            ("/?author=2", "/?feed=rss2&author=2"),
            ("/@me", "/feed/@me"),
            ("/category/history/", "/category/history/feed/"),
            ("/blog/", "/blog/index.xml"),
        ] {
            let feeds = [&site[..], &[(own, "")]].concat();
            assert_eq!(chosen(page, &feeds).as_deref(), Some(own));
        }
        for page in ["/", "/index.html", "/blog/", "/zh-cn/"] {
            assert_eq!(chosen(page, &site).as_deref(), Some("/feed/"), "{page}");
        }
    }

    #[test]
    fn nothing_is_taken_where_no_feed_is_plainly_the_page_s_own() {
        assert_eq!(chosen("/author/me/", &[("/feed/", "")]), None);
        assert_eq!(
            chosen("/", &[("/essays.xml", ""), ("/podcast.xml", "")]),
            None
        );
        assert_eq!(
            chosen(
                "/",
                &[("/w/index.php?title=Special:RecentChanges&feed=atom", "")]
            ),
            None
        );
        for title in ["Notes » A post Comments Feed", "笔记 » 一篇文章评论Feed"] {
            assert_eq!(
                chosen("/a-post/", &[("/feed/", ""), ("/a-post/feed/", title)]),
                None
            );
        }
    }
}
