//! The running totals of posts. A figure whose input field no post has is left out, not null.

use pubverify_probes::Precision;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    input::{LeftOut, PostCounts, Tally},
    ledger::{Exact, Figure, Ledger, difference, known, percent, sum},
    sentences,
};

#[derive(Serialize, JsonSchema)]
pub(super) struct Sums {
    post_count: usize,
    total_reads: Figure,
    total_favorites: Figure,
    #[serde(skip_serializing_if = "Option::is_none")]
    total_likes: Option<Figure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    total_comments: Option<Figure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    total_shares: Option<Figure>,
    favorite_rate_pct: Figure,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Content {
    #[serde(flatten)]
    sums: Sums,
    posts: Vec<PostFigures>,
    left_out_count: usize,
    left_out: Vec<LeftOut>,
}

#[derive(Serialize, JsonSchema)]
struct PostFigures {
    id: String,
    reads: Figure,
    favorites: Figure,
    #[serde(skip_serializing_if = "Option::is_none")]
    likes: Option<Figure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comments: Option<Figure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shares: Option<Figure>,
    favorite_rate_pct: Figure,
    #[serde(skip_serializing_if = "Option::is_none")]
    reads_gain: Option<Figure>,
}

/// Says so if the figure at `path` is made of only `used` of `all` posts.
pub(super) fn note_left_out(path: &str, used: usize, all: usize, ledger: &mut Ledger) {
    if used > 0 && used < all {
        ledger.caveat(path, sentences::left_out(all - used, all));
    }
}

/// Says so if the figure at `path` is made of counts that are not exact.
pub(super) fn note_precisions(path: &str, precisions: &[Precision], ledger: &mut Ledger) {
    if precisions.contains(&Precision::Rounded) {
        ledger.caveat(path, sentences::ROUNDED_COUNTS());
    }
    if precisions.contains(&Precision::AtLeast) {
        ledger.caveat(path, sentences::LOWER_BOUNDS());
    }
}

/// Says so if the figure at `path`, made of these `fields` of the `used` posts, is less than the whole truth.
pub(super) fn qualify(
    path: &str,
    fields: &[&str],
    used: &[&PostCounts],
    all: usize,
    ledger: &mut Ledger,
) {
    note_left_out(path, used.len(), all, ledger);
    let precisions: Vec<Precision> = used
        .iter()
        .flat_map(|post| fields.iter().map(|field| post.readings.precision(field)))
        .collect();
    note_precisions(path, &precisions, ledger);
}

/// The posts for which `keep` holds.
pub(super) fn those<'a>(
    posts: &[&'a PostCounts],
    keep: impl Fn(&PostCounts) -> bool,
) -> Vec<&'a PostCounts> {
    posts.iter().copied().filter(|post| keep(post)).collect()
}

impl Sums {
    pub fn of(posts: &[&PostCounts], left_out: usize, ledger: &mut Ledger) -> Self {
        let all = posts.len() + left_out;
        let mut total =
            |field: &str, is_required: bool, count: fn(&PostCounts) -> Option<Tally>| {
                let path = format!("total_{field}");
                let value = |post: &PostCounts| count(post)?.0;
                let used = those(posts, |post| value(post).is_some());
                qualify(&path, &[field], &used, all, ledger);
                let total = sum(used.into_iter().map(value), sentences::NO_CONFIRMED_COUNT);
                let is_given = posts.iter().any(|post| count(post).is_some());
                (is_required || is_given).then(|| ledger.figure(&path, total, 0))
            };
        Self {
            post_count: posts.len(),
            total_reads: total("reads", true, |post| Some(post.reads)).flatten(),
            total_favorites: total("favorites", true, |post| Some(post.favorites)).flatten(),
            total_likes: total("likes", false, |post| post.likes),
            total_comments: total("comments", false, |post| post.comments),
            total_shares: total("shares", false, |post| post.shares),
            favorite_rate_pct: favorite_rate(posts, all, ledger),
        }
    }

    /// The sums of imported counts that no look confirms, if there are any.
    pub fn unconfirmed(posts: &[&PostCounts], ledger: &mut Ledger) -> Option<Self> {
        (!posts.is_empty())
            .then(|| ledger.below("unconfirmed", |ledger| Self::of(posts, 0, ledger)))
    }
}

fn favorite_rate(posts: &[&PostCounts], all: usize, ledger: &mut Ledger) -> Figure {
    const PATH: &str = "favorite_rate_pct";
    let paired = those(posts, |post| {
        post.reads.0.is_some() && post.favorites.0.is_some()
    });
    qualify(PATH, &["reads", "favorites"], &paired, all, ledger);
    let favorites = sum(
        paired.iter().map(|post| post.favorites.0),
        sentences::NO_READS_AND_FAVORITES,
    );
    let reads = sum(
        paired.iter().map(|post| post.reads.0),
        sentences::NO_READS_AND_FAVORITES,
    );
    ledger.figure(PATH, percent(favorites, reads, sentences::NO_READS_YET), 2)
}

pub(super) fn reads_gain(post: &PostCounts) -> Exact {
    let previous = known(
        post.previous_reads.unwrap_or_default().0,
        sentences::NO_READS_AT_START,
    )?;
    let gain = difference(
        known(post.reads.0, sentences::COUNT_NOT_CONFIRMED),
        Ok(previous),
    )?;
    let is_exact = |field: &str| post.readings.precision(field) == Precision::Exact;
    if is_exact("reads") && is_exact("previous_reads") {
        Ok(gain)
    } else {
        Err(sentences::NOT_EXACT)
    }
}

impl PostFigures {
    fn of(post: &PostCounts, ledger: &mut Ledger) -> Self {
        let count = |count: Tally| known(count.0, sentences::COUNT_NOT_CONFIRMED);
        let rate = percent(
            count(post.favorites),
            count(post.reads),
            sentences::NO_READS_YET,
        );
        let has_gain = post.previous_reads.is_some() && !post.new;
        let mut counted = |name: &str, tally: Tally| ledger.figure(name, count(tally), 0);
        Self {
            id: post.id.clone(),
            reads: counted("reads", post.reads),
            favorites: counted("favorites", post.favorites),
            likes: post.likes.map(|likes| counted("likes", likes)),
            comments: post.comments.map(|comments| counted("comments", comments)),
            shares: post.shares.map(|shares| counted("shares", shares)),
            favorite_rate_pct: ledger.figure("favorite_rate_pct", rate, 2),
            reads_gain: has_gain.then(|| ledger.figure("reads_gain", reads_gain(post), 0)),
        }
    }
}

impl Content {
    pub fn of(posts: &[&PostCounts], left_out: Vec<LeftOut>, ledger: &mut Ledger) -> Self {
        ledger.below("content", |ledger| {
            let sums = Sums::of(posts, left_out.len(), ledger);
            let figures = posts.iter().enumerate().map(|(index, post)| {
                ledger.below(&format!("posts[{index}]"), |ledger| {
                    PostFigures::of(post, ledger)
                })
            });
            Self {
                sums,
                posts: figures.collect(),
                left_out_count: left_out.len(),
                left_out,
            }
        })
    }
}
