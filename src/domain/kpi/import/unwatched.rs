//! Posts that the owner's data lists and nobody watches. Their reads are the account's all the same.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

use jiff::{Timestamp, civil::Date, tz::TimeZone};
use pubverify_probes::same_title;

use super::{
    PostName,
    matching::{bucket, is_a_day, is_same_time},
};
use crate::domain::kpi::Reading;

/// One such post, with its rows from every import.
pub(crate) struct UnwatchedPost {
    pub key: String,
    pub title: Option<String>,
    pub url: Option<String>,
    pub published_at: Option<Timestamp>,
    /// Oldest first, and a correction after what it corrects.
    pub readings: Vec<Reading>,
}

/// Groups the names that exports have for one post, as when one gives its link and another its title and day.
/// The most exact name of a group is its first.
pub(crate) fn same_posts(mut names: Vec<PostName>, zone: &TimeZone) -> Vec<Vec<PostName>> {
    names.sort_by_cached_key(|name| {
        let is_timed = name.published_at.map(|time| !is_a_day(time, zone));
        (
            name.is_only_titled(),
            name.bare_id().is_some(),
            Reverse(is_timed),
            name.key.clone(),
        )
    });
    let mut groups: Vec<Vec<PostName>> = Vec::new();
    let mut by_id: HashMap<String, usize> = HashMap::new();
    // By day too, or each issue of a long series would be compared with every other.
    let mut by_title: HashMap<String, BTreeMap<Option<Date>, Vec<usize>>> = HashMap::new();
    for name in names {
        let day = name.published_at.map(|time| zone.to_datetime(time).date());
        let title = name.title.as_deref().map(bucket).unwrap_or_default();
        let by_day = by_title.entry(title).or_default();
        let same = if name.is_only_titled() {
            let lists = match day {
                Some(_) => Vec::from_iter([day, None].iter().filter_map(|day| by_day.get(day))),
                None => by_day.values().collect(),
            };
            let alike = lists.into_iter().flatten().copied();
            let mut same = alike.filter(|&at| is_other_name(&name, &groups[at][0], zone));
            same.next().filter(|_| same.next().is_none())
        } else {
            name.bare_id().and_then(|id| by_id.get(id).copied())
        };
        if let Some(at) = same {
            groups[at].push(name);
            continue;
        }
        by_day.entry(day).or_default().push(groups.len());
        if let Some((_, id)) = name.key.rsplit_once(':').filter(|_| !name.is_only_titled()) {
            by_id.insert(id.into(), groups.len());
        }
        groups.push(vec![name]);
    }
    groups
}

/// Whether a title and time can stand for the post that is more exactly called `exact`.
fn is_other_name(name: &PostName, exact: &PostName, zone: &TimeZone) -> bool {
    let times = name.published_at.zip(exact.published_at);
    let titles = name.title.as_ref().zip(exact.title.as_ref());
    times.is_none_or(|(one, other)| is_same_time(one, other, zone))
        && titles.is_some_and(|(one, other)| same_title(one, other))
}
