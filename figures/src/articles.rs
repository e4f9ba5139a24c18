//! Articles, each with its copies on every account, ranked by the reads that they earned.

use std::{cmp::Reverse, collections::HashMap};

use jiff::{SignedDuration, Timestamp};

use crate::{
    Article, ArticleCopy,
    account::Sourced,
    curve::Curve,
    earned::Witness,
    input::{EndStatus, PostInput},
    number::{doubled_median, ratio, whole},
    range::Range,
};

/// An account's usual start is the median of so many of its latest posts, and needs at least so many.
const USUAL_OF: usize = 20;
const FEWEST_FOR_USUAL: usize = 3;
/// The first hours are steep, so a line between readings that are further apart than this, in percent, says little.
const SURE_ENOUGH: u64 = 25;

/// When the first 48 hours of a post that was published then are over.
pub fn first_hours_end(published_at: Timestamp) -> Timestamp {
    let end = published_at.checked_add(SignedDuration::from_hours(48));
    end.unwrap_or(Timestamp::MAX)
}

fn first_hours(post: &PostInput, account: &Sourced<'_>) -> Option<u64> {
    let end = first_hours_end(post.known_publication()?);
    if end > account.window.end || post.gone_at.is_some_and(|at| at < end) {
        return None;
    }
    let page = (!account.sources_differ).then_some(&post.page);
    let read = page
        .into_iter()
        .chain([&post.owner])
        .filter(|readings| !readings.is_empty());
    let totals = read.filter_map(|readings| Curve::new(post, readings).total_at(end));
    let best = totals.min_by_key(|total| total.doubt())?;
    best.is_within(SURE_ENOUGH).then_some(best.estimate)
}

/// Twice what the account's posts usually earn in their first hours.
fn doubled_usual(account: &Sourced<'_>) -> Option<i128> {
    let known = |post: &PostInput| Some((post.published_at, first_hours(post, account)?));
    let mut starts = Vec::from_iter(account.posts().filter_map(known));
    starts.sort_by_key(|&start| Reverse(start));
    let latest = starts.iter().take(USUAL_OF).map(|&(_, reads)| reads);
    doubled_median(latest).filter(|_| starts.len() >= FEWEST_FOR_USUAL)
}

/// One copy, with its account.
struct AccountCopy<'a> {
    post: &'a PostInput,
    account: &'a Sourced<'a>,
    doubled_usual: Option<i128>,
}

/// The title that most copies have, and of equally many the first.
fn title(copies: &[AccountCopy<'_>]) -> String {
    let titles = || copies.iter().filter_map(|copy| copy.post.title.as_ref());
    let mut counts: HashMap<&String, usize> = HashMap::new();
    for title in titles() {
        *counts.entry(title).or_default() += 1;
    }
    let link = || copies.iter().find_map(|copy| copy.post.url.as_ref());
    let commonest = titles().min_by_key(|title| Reverse(counts[title]));
    commonest.or_else(link).cloned().unwrap_or_default()
}

fn article(placed: &[AccountCopy<'_>]) -> Article {
    let mut total: Option<Range> = None;
    let mut copies = Vec::with_capacity(placed.len());
    for AccountCopy { post, account, .. } in placed {
        let earned = account.earned(post, &account.window.current()).ok();
        if let Some((_, earned)) = earned {
            total = Some(total.unwrap_or(Range::ZERO) + earned.range);
        }
        let platform = post.platform.as_ref().unwrap_or(&account.account.platform);
        copies.push(ArticleCopy {
            id: post.id.clone(),
            account: account.account.name.clone(),
            platform: platform.clone(),
            url: post.url.clone(),
            status: post.status,
            reads: earned.and_then(|(_, earned)| whole(earned.range.estimate)),
            imported: earned
                .is_some_and(|(witness, earned)| witness != Witness::Page && !earned.is_nothing()),
        });
    }
    let starts = placed.iter().filter_map(|copy| {
        let usual = copy.doubled_usual?;
        Some((i128::from(first_hours(copy.post, copy.account)?), usual))
    });
    let start = starts.reduce(|sums, next| (sums.0 + next.0, sums.1 + next.1));
    Article {
        id: placed.first().and_then(|copy| copy.post.article.clone()),
        title: title(placed),
        reads: total.and_then(|total| whole(total.estimate)),
        basis: total.map(Range::basis),
        first_48h_reads: start.and_then(|(reads, _)| whole(reads)),
        usual_48h_reads: start.and_then(|(_, doubled)| ratio(doubled, 2, 0)),
        first_48h_ratio: start.and_then(|(reads, doubled)| ratio(2 * reads, doubled, 2)),
        copies,
    }
}

/// The most read first, and those whose reads are unknown last.
pub(crate) fn ranked(accounts: &[Sourced<'_>]) -> Vec<Article> {
    let mut groups: Vec<Vec<AccountCopy<'_>>> = Vec::new();
    let mut positions: HashMap<&String, usize> = HashMap::new();
    for account in accounts {
        let doubled_usual = doubled_usual(account);
        for post in account.posts() {
            let position = match &post.article {
                Some(id) => *positions.entry(id).or_insert(groups.len()),
                None if post.status == EndStatus::Unwatched => continue,
                None => groups.len(),
            };
            if position == groups.len() {
                groups.push(Vec::with_capacity(1));
            }
            groups[position].push(AccountCopy {
                post,
                account,
                doubled_usual,
            });
        }
    }
    let mut articles = Vec::from_iter(groups.iter().map(|copies| article(copies)));
    articles
        .sort_by_key(|article| Reverse(article.reads.as_ref().and_then(|reads| reads.as_u64())));
    articles
}
