//! The figures of an account's posts. One whose input field no post has is left out, not null.

use pubverify_probes::Precision;
use rust_decimal::Decimal;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    input::{Input, LeftOut, PostCounts, Standing, Submission, Tally},
    ledger::{Exact, Figure, Ledger, known, percent, quotient},
};

const NO_READS: &str = "there are no reads yet";
const NOT_CONFIRMED: &str = "the count is not confirmed";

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

/// Like with like: only posts with an exact count of reads at both ends.
#[derive(Serialize, JsonSchema)]
pub(super) struct Growth {
    post_count: usize,
    previous_reads: Figure,
    current_reads: Figure,
    reads_gain: Figure,
    reads_growth_pct: Figure,
    new_post_count: usize,
    new_post_reads: Figure,
}

/// How the posts that were published within the window stood at its end.
#[derive(Serialize, JsonSchema)]
pub(super) struct Publishing {
    submitted: usize,
    verified: usize,
    pending: usize,
    failed: usize,
    lost: usize,
    /// Held posts too.
    unknown: usize,
    cancelled: usize,
    median_minutes_to_visible: Figure,
}

fn sum(counts: impl Iterator<Item = Option<u64>>, if_none: &'static str) -> Exact {
    counts
        .flatten()
        .map(Decimal::from)
        .reduce(|total, count| total + count)
        .ok_or(if_none)
}

/// Says so if the figure at `path`, made of these `fields` of the `used` posts, is less than the whole truth.
fn qualify(path: &str, fields: &[&str], used: &[&PostCounts], of_all: usize, ledger: &mut Ledger) {
    if !used.is_empty() && used.len() < of_all {
        ledger.caveat(
            path,
            format!("it leaves out {} of {of_all} posts", of_all - used.len()),
        );
    }
    let precisions = || {
        used.iter()
            .flat_map(|post| fields.iter().map(|field| post.readings.precision(field)))
    };
    for (precision, reason) in [
        (Precision::Rounded, "it rests on rounded counts"),
        (
            Precision::AtLeast,
            "it rests on counts that are lower bounds",
        ),
    ] {
        if precisions().any(|found| found == precision) {
            ledger.caveat(path, reason);
        }
    }
}

impl Sums {
    pub fn of(section: &str, posts: &[PostCounts], left_out: usize, ledger: &mut Ledger) -> Self {
        let of_all = posts.len() + left_out;
        let mut total = |field: &str, is_asked: bool, count: fn(&PostCounts) -> Option<Tally>| {
            let path = format!("{section}.total_{field}");
            let used: Vec<&PostCounts> = posts
                .iter()
                .filter(|post| count(post).is_some_and(|count| count.0.is_some()))
                .collect();
            qualify(&path, &[field], &used, of_all, ledger);
            let total = sum(
                used.iter().map(|post| count(post)?.0),
                "no post has a confirmed count",
            );
            (is_asked || posts.iter().any(|post| count(post).is_some()))
                .then(|| ledger.figure(&path, total, 0))
        };
        let (total_reads, total_favorites) = (
            total("reads", true, |post| Some(post.reads)).flatten(),
            total("favorites", true, |post| Some(post.favorites)).flatten(),
        );
        let total_likes = total("likes", false, |post| post.likes);
        let (total_comments, total_shares) = (
            total("comments", false, |post| post.comments),
            total("shares", false, |post| post.shares),
        );

        const NO_PAIR: &str = "no post has both its reads and its favourites confirmed";
        let path = format!("{section}.favorite_rate_pct");
        let paired: Vec<&PostCounts> = posts
            .iter()
            .filter(|post| post.reads.0.is_some() && post.favorites.0.is_some())
            .collect();
        qualify(&path, &["reads", "favorites"], &paired, of_all, ledger);
        let rate = percent(
            sum(paired.iter().map(|post| post.favorites.0), NO_PAIR),
            sum(paired.iter().map(|post| post.reads.0), NO_PAIR),
            NO_READS,
        );
        Self {
            post_count: posts.len(),
            total_reads,
            total_favorites,
            total_likes,
            total_comments,
            total_shares,
            favorite_rate_pct: ledger.figure(&path, rate, 2),
        }
    }
}

fn reads_gain(post: &PostCounts) -> Exact {
    let previous = known(
        post.previous_reads.unwrap_or_default().0,
        "its reads at the window's start are not confirmed",
    )?;
    let gain = known(post.reads.0, NOT_CONFIRMED)? - previous;
    let is_exact = ["reads", "previous_reads"]
        .iter()
        .all(|field| post.readings.precision(field) == Precision::Exact);
    is_exact
        .then_some(gain)
        .ok_or("a difference needs two exact readings")
}

impl Content {
    pub fn of(input: &Input, ledger: &mut Ledger) -> Self {
        let left_out = input.left_out.clone().unwrap_or_default();
        let sums = Sums::of("content", &input.posts, left_out.len(), ledger);
        let posts = input.posts.iter().enumerate().map(|(at, post)| {
            let mut figure = |name: &str, value: Exact, places: u32| {
                ledger.figure(&format!("content.posts[{at}].{name}"), value, places)
            };
            let count = |count: Tally| known(count.0, NOT_CONFIRMED);
            PostFigures {
                id: post.id.clone(),
                reads: figure("reads", count(post.reads), 0),
                favorites: figure("favorites", count(post.favorites), 0),
                likes: post.likes.map(|likes| figure("likes", count(likes), 0)),
                comments: post
                    .comments
                    .map(|comments| figure("comments", count(comments), 0)),
                shares: post.shares.map(|shares| figure("shares", count(shares), 0)),
                favorite_rate_pct: figure(
                    "favorite_rate_pct",
                    percent(count(post.favorites), count(post.reads), NO_READS),
                    2,
                ),
                reads_gain: post
                    .previous_reads
                    .filter(|_| !post.new)
                    .map(|_| figure("reads_gain", reads_gain(post), 0)),
            }
        });
        Self {
            sums,
            posts: posts.collect(),
            left_out_count: left_out.len(),
            left_out,
        }
    }
}

impl Growth {
    pub fn of(posts: &[PostCounts], ledger: &mut Ledger) -> Option<Self> {
        const NO_PAIR: &str = "no post has exact reads at both ends of the window";
        posts
            .iter()
            .find(|post| post.new || post.previous_reads.is_some())?;
        let (new, old): (Vec<&PostCounts>, Vec<&PostCounts>) =
            posts.iter().partition(|post| post.new);
        let alike: Vec<&PostCounts> = old
            .iter()
            .copied()
            .filter(|post| reads_gain(post).is_ok())
            .collect();
        let counted_new: Vec<&PostCounts> = new
            .iter()
            .copied()
            .filter(|post| post.reads.0.is_some())
            .collect();
        qualify("growth.reads_gain", &[], &alike, old.len(), ledger);
        qualify(
            "growth.new_post_reads",
            &["reads"],
            &counted_new,
            new.len(),
            ledger,
        );

        let previous = sum(alike.iter().map(|post| post.previous_reads?.0), NO_PAIR);
        let current = sum(alike.iter().map(|post| post.reads.0), NO_PAIR);
        let gain = current.and_then(|current| Ok(current - previous?));
        Some(Self {
            post_count: alike.len(),
            previous_reads: ledger.figure("growth.previous_reads", previous, 0),
            current_reads: ledger.figure("growth.current_reads", current, 0),
            reads_gain: ledger.figure("growth.reads_gain", gain, 0),
            reads_growth_pct: ledger.figure(
                "growth.reads_growth_pct",
                percent(gain, previous, "there were no reads at the window's start"),
                1,
            ),
            new_post_count: new.len(),
            new_post_reads: ledger.figure(
                "growth.new_post_reads",
                sum(
                    new.iter().map(|post| post.reads.0),
                    "no new post has a confirmed count",
                ),
                0,
            ),
        })
    }
}

impl Publishing {
    pub fn of(submissions: &[Submission], ledger: &mut Ledger) -> Self {
        const NONE_VISIBLE: &str = "no post of the window became visible";
        let count = |status: Standing| {
            submissions
                .iter()
                .filter(|submission| submission.status == status)
                .count()
        };
        let mut seconds: Vec<u64> = submissions
            .iter()
            .filter_map(|submission| submission.seconds_to_visible.0)
            .collect();
        seconds.sort_unstable();
        // With an odd number of times, both are the middle one.
        let middle_two = [seconds.len().saturating_sub(1) / 2, seconds.len() / 2]
            .map(|at| seconds.get(at).copied());
        let median = quotient(
            sum(middle_two.into_iter(), NONE_VISIBLE),
            Ok(Decimal::from(2 * 60)),
            NONE_VISIBLE,
        );
        Self {
            submitted: submissions.len(),
            verified: count(Standing::Verified),
            pending: count(Standing::Pending),
            failed: count(Standing::Failed),
            lost: count(Standing::Lost),
            unknown: count(Standing::Unknown) + count(Standing::Held),
            cancelled: count(Standing::Cancelled),
            median_minutes_to_visible: ledger.figure(
                "publishing.median_minutes_to_visible",
                median,
                1,
            ),
        }
    }
}
