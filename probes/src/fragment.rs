//! The part of a link after `#`, where it names a post of its own: a reply, or a route that scripts draw.
//!
//! A server never sees it, so the page that comes back is the same for every such link and proves none of them.

use std::sync::LazyLock;

use regex::Regex;
use url::Url;

/// A name and a number. Other words with a number, such as `#step-2`, are headings.
static REPLY: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?xi-u) ^(?:
          [a-z_-]* (?: comments? | repl(?:y|ies) | answer | discussion_r | pullrequestreview )
          (?: [_-]?id )? [:_-]? [0-9]+
        | (?: [a-z]+ [_-] )? (?: post | postcount | msg | message | floor | response ) (?: [_-]?id )? [_-]? [0-9]+
        | (?: [cmpr] | [cpr]id | cmt | comm? | rep | ans | entry | lou | note_ ) [_-]? [0-9]+
        | note -? [0-9]{4,}
        | [0-9]{5,}
    )$";
    Regex::new(pattern).expect("a fixed pattern")
});

/// Ids in hexadecimal or another base. `post-1990s` and `comment-utf8` are headings.
static LETTERED_REPLY: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?xi-u) ^(?:
          ( [a-z_-]* (?: comments? | reply | answer | post | msg | message ) [_-] )
          ( [0-9a-f]{6,} (?: -[0-9a-f]{4,} )* )
        | ( [a-z_-]* (?: comments? | reply ) [_-] ) ( [a-z0-9]* [0-9] [a-z] [a-z0-9]+ | [a-z0-9]{8,} )
        | ( (?: thing_ )? t1_ | c_ ) ( [a-z0-9]{4,} )
    )$";
    Regex::new(pattern).expect("a fixed pattern")
});

/// Whichever reply is the newest, or the first that its reader has not seen.
static NEWEST_REPLY: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?xi-u) ^(?:
          (?: last | latest | newest | new ) [_-]? (?: post | reply | comment | message | msg )
        | (?: first [_-]? )? unread
        | (?: goto | view | do ) = (?: get )? (?: (?: last | new ) (?: post | comment ) | unread )
    )$";
    Regex::new(pattern).expect("a fixed pattern")
});

/// A parameter that names a reply, such as `lc=Ugx…` or `comment_id=12`. A short `lc` is a locale.
static REPLY_PARAMETER: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?xi-u) ^(?:
          [a-z_]* (?: comment | reply ) [a-z_]* id = [\w.-]+
        | (?: show )? (?: comment | reply ) = [0-9]{2,}
        | lc = [\w.-]{6,}
    )$";
    Regex::new(pattern).expect("a fixed pattern")
});

pub(crate) fn is_newest_reply(id: &str) -> bool {
    NEWEST_REPLY.is_match(id)
}

/// The parameter of `url` that names a reply. Made the link's fragment, it is read as any other reply is.
pub(crate) fn reply_parameter(url: &Url) -> Option<&str> {
    let mut pairs = url.query()?.split('&').filter(|pair| pair.contains('='));
    pairs.find(|pair| REPLY_PARAMETER.is_match(pair) || is_newest_reply(pair))
}

/// What stands before the part of `id` that tells one reply from the next, if `id` is a reply's.
pub(crate) fn reply_prefix(id: &str) -> Option<&str> {
    if REPLY.is_match(id) {
        return Some(id.trim_end_matches(|letter: char| letter.is_ascii_digit()));
    }
    let (_, [prefix, serial]) = LETTERED_REPLY.captures(id)?.extract();
    // Words have no digits: `comment-guidelines`, `post-facade`.
    let has_digit = |part: &str| part.contains(|letter: char| letter.is_ascii_digit());
    (has_digit(prefix) || has_digit(serial)).then_some(prefix)
}

/// A heading's anchor may hold a slash too, as in `#tcp/ip`.
static ROUTE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?xi-u) ^(?:
          [/!]
        | (?: post | article | blog | news | detail | topic | thread | page | p ) s? / [\w%]
        | [a-z_-]+ (?: /[a-z_-]+ )* / [0-9]+ (?: $ | [/?] )
        | (?: [\w/-]* \? )? (?: p | [at]?id | (?: post | article | news | topic ) (?: _?id )? ) = [0-9]
    )";
    Regex::new(pattern).expect("a fixed pattern")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fragment<'a> {
    /// The id of one reply's element, such as `post-12`.
    Reply(&'a str),
    /// A page of an app, such as `/post/12`.
    Route(&'a str),
}

impl<'a> Fragment<'a> {
    /// `None` for no fragment, and for one that only scrolls to a place in the page.
    pub fn of(url: &'a Url) -> Option<Self> {
        let fragment = url.fragment()?;
        if reply_prefix(fragment).is_some()
            || is_newest_reply(fragment)
            || REPLY_PARAMETER.is_match(fragment)
        {
            return Some(Self::Reply(fragment));
        }
        ROUTE.is_match(fragment).then_some(Self::Route(fragment))
    }
}

/// The route that `url` names. Apps add an empty one, `#/` or `#!`, to ordinary pages.
pub(crate) fn route(url: &Url) -> Option<&str> {
    let Fragment::Route(route) = Fragment::of(url)? else {
        return None;
    };
    let route = route.trim_matches(['/', '!']);
    (!route.is_empty()).then_some(route)
}

/// The id of the reply that `url` names.
pub(crate) fn reply(url: &Url) -> Option<&str> {
    match Fragment::of(url)? {
        Fragment::Reply(id) => Some(id),
        Fragment::Route(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn link(fragment: &str) -> Url {
        Url::parse(&format!("https://a.example/t/1#{fragment}")).unwrap()
    }

    #[test]
    fn the_anchors_of_forums_and_comment_threads_are_replies() {
        let anchors = "post-12 comment-7 div-comment-7 issuecomment-99 comments_5 pid31 p48213 r_1234567 4567890 \
            c_12 c3 cmt-9 comment:3 forum-post-4 note_17 lastpost unread lc=Ugx3a.9_b";
        for anchor in anchors.split(' ') {
            assert_eq!(reply(&link(anchor)), Some(anchor));
        }
    }

    #[test]
    fn a_replys_id_may_have_letters() {
        for anchor in
            "comment-5f3e9a7b comment-5f3e9a7b-1111 comment-1k2mz post_a1b2c3 t1_abc12 t1_abcde"
                .split(' ')
        {
            assert_eq!(reply(&link(anchor)), Some(anchor));
        }
        for anchor in
            "comment-form comment-guidelines comment-utf8 post-1990s post-facade post-2020-2021"
                .split(' ')
        {
            assert_eq!(reply(&link(anchor)), None, "{anchor}");
        }
    }

    #[test]
    fn the_paths_of_apps_are_routes() {
        for path in "/post/a !/12 posts/my-slug question/12 id=12 detail?newsid=3".split(' ') {
            assert!(route(&link(path)).is_some(), "{path}");
        }
    }

    #[test]
    fn places_in_a_page_and_tracking_are_neither() {
        let anchors = "top comments more-12 section-2 t3 note-1 2027 tcp/ip page=2 xtor=RSS-1 cid=12 rd :~:text=a/1";
        for anchor in anchors.split(' ') {
            assert_eq!(Fragment::of(&link(anchor)), None, "{anchor}");
        }
    }

    #[test]
    fn a_parameter_may_name_a_reply() {
        let named = |query: &str| {
            let url = Url::parse(&format!("https://a.example/watch?v=1&{query}")).unwrap();
            reply_parameter(&url).is_some()
        };
        for query in [
            "lc=Ugx3aBc9",
            "comment_id=12",
            "focusedCommentId=7",
            "goto=lastpost",
        ] {
            assert!(named(query), "{query}");
        }
        for query in [
            "lc=en_US",
            "comments=1",
            "comment=1",
            "view=print",
            "comment_id=",
        ] {
            assert!(!named(query), "{query}");
        }
    }

    #[test]
    fn an_empty_route_names_nothing() {
        assert_eq!(route(&link("/")), None);
        assert_eq!(route(&link("!/")), None);
    }
}
