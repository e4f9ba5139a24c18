//! Reads what a platform answered and says what a logged-out reader would find there.
//!
//! This crate is internal to `pubverify` and has no stable API. It makes no request and reads no
//! clock: a [`Look`] takes responses and gives back the next request or its [`Findings`], so any
//! verdict can be made again from the responses behind it.

mod address;
mod decode;
mod feed;
mod findings;
mod follow;
mod followers;
mod fragment;
mod kit;
mod layout;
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
pub use decode::decode;
pub use feed::{Feed, FeedEntry, xml_root};
pub use findings::{Answer, Findings, Listing, Obstacle, Post, Presence, State};
pub use follow::{AuthorList, ListLook, ListedPost, Profile};
pub use followers::FollowerLook;
pub use kit::{
    count::{Count, Counts, Precision, parse_count},
    title::same_title,
};
pub use look::{Expected, Look, Step};
pub use page::parse_html;
pub use spec::{Probe, WEB, Wording};
pub use terms::{Contents, TermAnswers, Terms, check_link_term};
pub use wire::{Reply, Request, Response};
