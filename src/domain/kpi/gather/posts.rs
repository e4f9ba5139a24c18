//! Each post, with the few readings that its figures rest on.

use std::{cmp::Reverse, collections::HashMap};

use jiff::{SignedDuration, Timestamp, civil::Time, tz::TimeZone};
use pubverify_figures::{
    NEAR, first_hours_end,
    input::{self, EndStatus, PostInput, Reactions, ReadingPrecision},
    needed,
};
use pubverify_probes::{Counts, State};

use super::{Past, PastLook, imported, precision, reading};
use crate::domain::{
    article::joining::JOINS_WITHIN,
    identity::Roster,
    kpi::{Reading, Window, import::UnwatchedPost},
    task::title_key,
    team::Account,
    time::after,
};

/// What the store found of one task around the windows' edges. Both are oldest first.
#[derive(Default)]
pub(crate) struct Readings {
    pub looks: Vec<PastLook>,
    pub imported: Vec<Reading>,
}

fn page_readings(looks: &[PastLook]) -> Vec<input::ReadingInput> {
    let read = |look: &PastLook| Some(reading(look.at, look.counts().reads?));
    looks.iter().filter_map(read).collect()
}

/// Each count as it was last read before the window's end.
fn reactions(Readings { looks, imported }: &Readings, window: &Window) -> Reactions {
    let looked = looks.iter().map(|look| (look.at, look.counts()));
    let totals = imported.iter().filter(|row| row.is_total());
    let mut all = Vec::from_iter(looked.chain(totals.map(|row| (row.at, row.counts))));
    all.sort_by_key(|(at, _)| *at);
    let in_time = all.into_iter().filter(|(at, _)| *at <= window.end);
    let last = in_time.fold(Counts::default(), |earlier, (_, later)| later.or(earlier));
    let counts = [last.favorites, last.likes, last.comments, last.shares];
    let [favorites, likes, comments, shares] = counts.map(|count| Some(count?.value));
    let mut known = counts.into_iter().flatten();
    Reactions {
        favorites,
        likes,
        comments,
        shares,
        rounded: known.any(|count| precision(count) != ReadingPrecision::Exact),
    }
}

fn with_readings(post: PostInput, readings: &Readings, window: &Window) -> PostInput {
    let mut moments = window.edges().to_vec();
    let page = needed(&page_readings(&readings.looks), &moments, None);
    let first_hours = post.published_at.map(first_hours_end);
    moments.extend(first_hours.filter(|end| (window.previous_start..=window.end).contains(end)));
    PostInput {
        page,
        owner: needed(&imported::totals(&readings.imported), &moments, None),
        stated: imported::stated(&readings.imported, window),
        ..post
    }
}

impl Past {
    /// `None` if it was not out by the window's end.
    pub fn post(
        &self,
        readings: &Readings,
        account: &Account,
        roster: &Roster<'_>,
        window: &Window,
    ) -> Option<PostInput> {
        let published_at = self.published_at(&readings.imported, &window.zone);
        if published_at.is_some_and(|at| at >= window.end) {
            return None;
        }
        let last_look = readings.looks.iter().rfind(|look| look.at < window.end);
        let status = self.standing(last_look);
        let is_miss = |look: &PastLook| !matches!(look.state, State::Live | State::Unknown);
        let post = PostInput {
            id: self.task.id.to_string(),
            url: Some(self.url().clone()),
            title: self.filing.title.clone(),
            platform: Some(self.filing.platform.clone()).filter(|own| *own != account.platform),
            article: self.filing.article.map(|id| id.to_string()),
            status,
            not_out: status == EndStatus::Pending && last_look.is_some_and(is_miss),
            foreign: self.foreign(roster),
            published_at,
            undated: self.is_undated(&readings.imported),
            seconds_to_visible: published_at
                .filter(|&at| window.contains(at))
                .and_then(|at| self.seconds_to_visible(at)),
            ..PostInput::default()
        };
        if post.foreign.is_some() || self.is_repeat {
            return Some(post);
        }
        let mut post = with_readings(post, readings, window);
        post.reactions = reactions(readings, window);
        post.gone_at = self.gone_at().filter(|&at| at < window.end);
        let mut all = post.page.iter().chain(&post.owner);
        let is_read_to_end = all.any(|reading| after(reading.at, NEAR) >= window.end);
        // A post that was added later counts only by what was read of it.
        let is_listed = !(post.owner.is_empty() && post.stated.is_empty());
        (self.was_watched() || is_read_to_end || is_listed).then_some(post)
    }
}

/// `None` if it was not out by the window's end, or exports had ceased to list it before either window.
pub(crate) fn unwatched_post(listed: UnwatchedPost, window: &Window) -> Option<PostInput> {
    let is_out = listed.published_at.is_none_or(|at| at < window.end);
    if !is_out || listed.readings.last()?.at < window.previous_start {
        return None;
    }
    let post = PostInput {
        id: listed.key,
        url: listed.url,
        title: listed.title,
        status: EndStatus::Unwatched,
        published_at: listed.published_at,
        ..PostInput::default()
    };
    let readings = Readings {
        looks: Vec::new(),
        imported: listed.readings,
    };
    Some(with_readings(post, &readings, window))
}

/// Adds what the pages of an account's latest posts showed at the end of their first hours, and when the owner's data
/// last had them. `looks` gives a post's last look with reads before a moment, and with `true` its first after too.
pub(crate) fn add_page_readings<E>(
    posts: &mut [PostInput],
    window: &Window,
    mut looks: impl FnMut(&PostInput, Timestamp, bool) -> Result<Vec<PastLook>, E>,
) -> Result<(), E> {
    /// Enough for a week's articles and the account's usual, and to tell whether its two sources differ.
    const LATEST: usize = 40;
    let mut read = Vec::from_iter(posts.iter_mut().filter(|post| !post.page.is_empty()));
    read.sort_by_key(|post| Reverse(post.published_at));
    let mut exported = 0;
    for (index, post) in read.into_iter().enumerate() {
        let mut more = Vec::new();
        let first_hours = post.published_at.map(first_hours_end);
        if let Some(end) = first_hours.filter(|&end| index < LATEST && end <= window.end) {
            // Days' last looks, since those are kept for good.
            let mut day_ends = Vec::new();
            for midnight in window.midnights_from(end).take(3) {
                day_ends.extend(page_readings(&looks(post, midnight, false)?));
            }
            more.extend(needed(&day_ends, &[end], None));
        }
        if let Some(at) = post
            .owner
            .last()
            .map(|last| last.at)
            .filter(|_| exported < LATEST)
        {
            exported += 1;
            more.extend(page_readings(&looks(post, at, true)?));
        }
        post.page.extend(more);
        post.page.sort_by_key(|reading| reading.at);
        post.page.dedup();
    }
    Ok(())
}

/// Gives each post that only an export lists the article that it would have joined as a task.
pub(crate) fn join_articles(accounts: &mut [input::AccountInput], zone: &TimeZone) {
    let posts = || accounts.iter().flat_map(|account| &account.posts);
    let is_loose = |post: &PostInput| post.status == EndStatus::Unwatched && post.article.is_none();
    let key = |post: &PostInput| title_key(post.title.as_ref()?);
    let wanted = posts().filter(|post| is_loose(post)).filter_map(key);
    let mut namesakes: HashMap<String, Vec<(Timestamp, String)>> =
        wanted.map(|key| (key, Vec::new())).collect();
    if namesakes.is_empty() {
        return;
    }
    for post in posts() {
        if let Some(copies) = key(post).and_then(|key| namesakes.get_mut(&key)) {
            copies.extend(post.published_at.zip(post.article.clone()));
        }
    }
    for copies in namesakes.values_mut() {
        copies.sort();
    }
    let article = |post: &PostInput| {
        let (copies, mut at) = (namesakes.get(&key(post)?)?, post.published_at?);
        // An export may give only the day.
        if zone.to_datetime(at).time() == Time::midnight() {
            at = after(at, SignedDuration::from_hours(12));
        }
        let next = copies.partition_point(|(sent, _)| *sent < at);
        let neighbours = copies.iter().skip(next.saturating_sub(1)).take(2);
        let apart = neighbours.map(|(sent, article)| (sent.duration_since(at).abs(), article));
        let (distance, article) = apart.min()?;
        (distance <= JOINS_WITHIN).then(|| article.clone())
    };
    for post in accounts.iter_mut().flat_map(|account| &mut account.posts) {
        if is_loose(post) {
            post.article = article(post);
        }
    }
}
