//! A post's running totals at a window's edges.

use super::{Past, age::Age, at_edges, tally};
use crate::domain::kpi::{
    Reading, Window,
    input::{Origins, PostCounts, Tally},
};

/// From its looks and imports. `None` if one reading shows more favourites than reads.
pub(super) fn verified(past: &Past, window: &Window) -> Option<PostCounts> {
    let mut readings: Vec<Reading> = past.looked().chain(past.imported_totals()).collect();
    readings.sort_by_key(|reading| reading.at);
    let mut post = counts(past, &readings, window)?;
    post.new = Age::of(past, window).starts_from_zero() && post.previous_reads == Some(Tally(None));
    Some(post)
}

/// From its imports, if one is fresh and no look has denied the post.
pub(super) fn unconfirmed(past: &Past, window: &Window) -> Option<PostCounts> {
    let readings: Vec<Reading> = past.imported_totals().collect();
    let is_fresh = |reading: &Reading| window.is_fresh(reading.at, window.end);
    if !past.is_undecided(window.end) || !readings.iter().any(is_fresh) {
        return None;
    }
    counts(past, &readings, window)
}

fn counts(past: &Past, readings: &[Reading], window: &Window) -> Option<PostCounts> {
    let at_end = |field| at_edges(readings, field, window).1;
    let (previous_reads, reads) = at_edges(readings, |counts| counts.reads, window);
    let favorites = at_end(|counts| counts.favorites);
    let last_confirmed = past.looks.iter().rfind(|look| look.confirmed);
    let mut origins = Origins::default();
    let mut post = PostCounts {
        id: past.id.to_string(),
        url: Some(past.url.clone()),
        title: last_confirmed.and_then(|look| look.title.clone()),
        reads: tally(&mut origins, "reads", reads),
        favorites: tally(&mut origins, "favorites", favorites),
        likes: Some(tally(&mut origins, "likes", at_end(|counts| counts.likes))),
        comments: Some(tally(
            &mut origins,
            "comments",
            at_end(|counts| counts.comments),
        )),
        shares: Some(tally(
            &mut origins,
            "shares",
            at_end(|counts| counts.shares),
        )),
        previous_reads: Some(tally(&mut origins, "previous_reads", previous_reads)),
        new: false,
        readings: origins,
    };
    if !post.has_more_favorites_than_reads() {
        return Some(post);
    }
    let ((_, of_reads), (_, of_favorites)) = reads.zip(favorites)?;
    if std::ptr::eq(of_reads, of_favorites) {
        return None;
    }
    // Of two readings that cannot both be true at the end, the older is out of date.
    if of_reads.at < of_favorites.at {
        post.reads = Tally(None);
        post.readings.0.remove("reads");
    } else {
        post.favorites = Tally(None);
        post.readings.0.remove("favorites");
    }
    Some(post)
}
