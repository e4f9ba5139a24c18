//! Reads what a platform answered and says what a logged-out reader would find there.
//!
//! This crate is internal to `pubverify` and has no stable API. It makes no request and reads no
//! clock: a [`Look`] takes responses and gives back the next request or its [`Findings`], so any
//! verdict can be made again from the responses behind it.

mod address;
mod author;
mod decode;
mod feed;
mod findings;
mod follow;
mod followers;
mod fragment;
mod kit;
mod layout;
mod lazy;
mod listing;
mod look;
mod page;
mod read;
mod spec;
mod terms;
mod thread;
mod web;
mod weibo;
mod wire;

pub use address::{Catalogue, NotAPost, Target};
pub use author::AuthorsPage;
use decode::decode;
pub use decode::decode_file;
pub use feed::{Feed, FeedEntry, FeedKind, WrittenTime, gunzip, xml_in_utf8, xml_root};
pub use findings::{Answer, Findings, Listing, Obstacle, Presence, ShownPost, State};
pub use follow::{AuthorList, ListLook, ListPosition, ListedPage, ListedPost, PostPage, Profile};
pub use followers::FollowerLook;
pub use kit::{
    count::{Count, Counts, Precision, parse_count},
    title::same_title,
};
pub use lazy::{LazyProbe, with_checked_patterns};
pub use look::{Expected, Look, Step};
pub use page::{Dom, Node, Tag};
pub use spec::{Probe, WEB, Wording};
pub use terms::{Contents, TermAnswers, Terms, check_link_term};
pub use web::site;
pub use wire::{Reply, Request, Response};
