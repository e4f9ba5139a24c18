//! The running totals of posts, and how they rose.

use std::sync::Arc;

use crate::{
    Content, Figure, Growth, LeftOut, PostFigures, Reason, Sums,
    account::Sourced,
    curve::Neighbours,
    earned::Earned,
    input::{EndStatus, PostInput, ReadingInput, ReadingPrecision},
    notes::Notes,
    number::{percent, sum, whole},
};

/// One post as it stood at the window's end.
struct Counted<'a> {
    post: &'a PostInput,
    reads: Option<ReadingInput>,
    earned: Option<Earned>,
    is_new: bool,
}

impl<'a> Counted<'a> {
    fn of(post: &'a PostInput, account: &Sourced<'_>) -> Self {
        let window = account.window.current();
        let last = |readings: &[ReadingInput]| {
            let around = Neighbours::of(readings, window.end);
            around.near().or(around.before)
        };
        let page = last(&post.page).filter(|_| !account.sources_differ);
        // Reads only rise, so the higher count is the later, whatever time an export was given.
        let both = page.into_iter().chain(last(&post.owner));
        Self {
            post,
            reads: both.max_by_key(|reading| reading.value),
            earned: account.earned(post, &window).ok().map(|(_, earned)| earned),
            is_new: !post.undated && post.appeared_within(&window),
        }
    }

    fn reads(&self) -> Option<u64> {
        Some(self.reads?.value)
    }

    fn gain(&self) -> Option<u64> {
        Some(self.earned?.range.estimate)
    }

    /// Its favourites and its reads, unless they cannot both be true.
    fn rate_terms(&self) -> Option<(u64, u64)> {
        let terms = self.post.reactions.favorites.zip(self.reads());
        terms.filter(|(favorites, reads)| favorites <= reads)
    }

    fn figures(&self) -> PostFigures {
        let reactions = self.post.reactions;
        PostFigures {
            id: self.post.id.clone(),
            reads: self.reads().and_then(whole),
            favorites: reactions.favorites.and_then(whole),
            likes: reactions.likes.and_then(whole),
            comments: reactions.comments.and_then(whole),
            shares: reactions.shares.and_then(whole),
            favorite_rate_pct: self
                .rate_terms()
                .and_then(|(favorites, reads)| percent(favorites, reads, 2)),
            reads_gain: self.gain().and_then(whole),
        }
    }
}

/// One account's watched posts. Its lists are shared with those of the totals.
#[derive(Default)]
pub(crate) struct WatchedPosts<'a> {
    verified: Vec<Counted<'a>>,
    /// Those that looks could neither confirm nor deny, and for which the owner's data has totals.
    unconfirmed: Vec<Counted<'a>>,
    figures: Vec<Arc<PostFigures>>,
    left_out: Vec<Arc<LeftOut>>,
}

impl<'a> WatchedPosts<'a> {
    pub fn of(account: &Sourced<'a>) -> Self {
        let mut posts = Self::default();
        for post in &account.account.posts {
            match (post.status, post.foreign) {
                (EndStatus::Unwatched, _) => continue,
                (EndStatus::Verified, None) => {
                    let counted = Counted::of(post, account);
                    posts.figures.push(counted.figures().into());
                    posts.verified.push(counted);
                    continue;
                }
                (EndStatus::Pending | EndStatus::Unknown, None) if !post.owner.is_empty() => {
                    posts.unconfirmed.push(Counted::of(post, account));
                }
                _ => {}
            }
            posts.left_out.push(Arc::new(LeftOut {
                id: post.id.clone(),
                url: post.url.clone(),
                status: post.status,
                reason: post.foreign,
            }));
        }
        posts
    }
}

fn sums(section: &str, posts: &[&Counted<'_>], left_out: usize, notes: &mut Notes) -> Sums {
    let mut note = |field: &str, used: &[&&Counted<'_>], is_known: bool| {
        let path = format!("{section}.{field}");
        if !is_known {
            return notes.unknown(&path, Reason::NoCounts);
        }
        let unused = posts.len() + left_out - used.len();
        notes.count(&path, Reason::PostsLeftOut, unused as u64);
        let is_rounded = |post: &&&Counted<'_>| match field {
            "total_reads" | "favorite_rate_pct" => post
                .reads
                .is_some_and(|reads| reads.precision != ReadingPrecision::Exact),
            _ => post.post.reactions.rounded,
        };
        if used.iter().any(is_rounded) {
            notes.caveat(&path, Reason::RoundedCounts);
        }
    };
    let paired = Vec::from_iter(posts.iter().filter(|post| post.rate_terms().is_some()));
    let terms = || paired.iter().filter_map(|post| post.rate_terms());
    let rate = sum(terms().map(|terms| terms.0))
        .zip(sum(terms().map(|terms| terms.1)))
        .and_then(|(favorites, reads)| percent(favorites, reads, 2));
    note("favorite_rate_pct", &paired, rate.is_some());
    let mut total = |field: &str, count: fn(&Counted<'_>) -> Option<u64>| {
        let used = Vec::from_iter(posts.iter().filter(|post| count(post).is_some()));
        note(field, &used, !used.is_empty());
        whole(sum(used.iter().filter_map(|post| count(post)))?)
    };
    Sums {
        post_count: whole(posts.len()),
        total_reads: total("total_reads", |each| each.reads()),
        total_favorites: total("total_favorites", |each| each.post.reactions.favorites),
        total_likes: total("total_likes", |each| each.post.reactions.likes),
        total_comments: total("total_comments", |each| each.post.reactions.comments),
        total_shares: total("total_shares", |each| each.post.reactions.shares),
        favorite_rate_pct: rate,
    }
}

fn verified<'a, 'b>(accounts: &[&'b WatchedPosts<'a>]) -> Vec<&'b Counted<'a>> {
    accounts.iter().flat_map(|each| &each.verified).collect()
}

pub(crate) fn content(accounts: &[&WatchedPosts<'_>], notes: &mut Notes) -> Content {
    let left_out = Vec::from_iter(accounts.iter().flat_map(|each| &each.left_out).cloned());
    Content {
        sums: sums("content", &verified(accounts), left_out.len(), notes),
        posts: Vec::from_iter(accounts.iter().flat_map(|each| &each.figures).cloned()),
        left_out_count: whole(left_out.len()),
        left_out,
    }
}

pub(crate) fn unconfirmed(accounts: &[&WatchedPosts<'_>], notes: &mut Notes) -> Option<Sums> {
    let posts = Vec::from_iter(accounts.iter().flat_map(|each| &each.unconfirmed));
    (!posts.is_empty()).then(|| sums("unconfirmed", &posts, 0, notes))
}

pub(crate) fn growth(accounts: &[&WatchedPosts<'_>], notes: &mut Notes) -> Growth {
    let (new, old): (Vec<_>, Vec<_>) = verified(accounts).into_iter().partition(|post| post.is_new);
    let both_edges = |post: &&Counted<'_>| post.earned?.start_total.zip(post.gain());
    let pairs = Vec::from_iter(old.iter().filter_map(both_edges));
    let totals = sum(pairs.iter().map(|pair| pair.0)).zip(sum(pairs.iter().map(|pair| pair.1)));
    if totals.is_some() {
        let unused = old.len() - pairs.len();
        notes.count("growth.reads_gain", Reason::PostsLeftOut, unused as u64);
    }
    let new_reads = sum(new.iter().filter_map(|post| post.gain())).and_then(whole);
    let mut figure = |field: &str, formula: fn((u64, u64)) -> Figure| {
        let reason = totals.map_or(Reason::NoStart, |_| Reason::NoPreviousReads);
        notes.figure(&format!("growth.{field}"), totals.and_then(formula), reason)
    };
    Growth {
        post_count: whole(pairs.len()),
        previous_reads: figure("previous_reads", |(start, _)| whole(start)),
        current_reads: figure("current_reads", |(start, gain)| {
            whole(start.saturating_add(gain))
        }),
        reads_gain: figure("reads_gain", |(_, gain)| whole(gain)),
        reads_growth_pct: figure("reads_growth_pct", |(start, gain)| percent(gain, start, 1)),
        new_post_count: whole(new.len()),
        new_post_reads: notes.figure("growth.new_post_reads", new_reads, Reason::NoCounts),
    }
}
