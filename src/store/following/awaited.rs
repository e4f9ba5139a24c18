//! Gives awaited tasks their posts, or tells them that a reading did not have those.

use std::collections::HashSet;

use jiff::{SignedDuration, Timestamp};
use pubverify_probes::{ListedPost, Target};

use super::{Known, ListReading, awaited_tasks, known};
use crate::{
    config::Config,
    domain::{
        message::message,
        task::{Task, TaskStatus, amend::Amended, awaiting::Absence, filter::Filter},
    },
    store::{
        PageRange, articles,
        looks::load_timeline,
        merge::{self, Identified},
        outbox::enqueue,
        sql::{SqlResult, Tx, values},
        tasks::{find_by_key, note_change, save, save_amended, select, task_from},
    },
};

/// An article has few copies on one account.
const MOST_COPIES: usize = 20;

/// A post that an awaited task may be waiting for.
struct AwaitedMatch {
    distance: SignedDuration,
    /// Its place among the awaited tasks.
    task: usize,
    target: Target,
}

/// `recent` are the posts that are new or recent, among which an undated one may count.
pub(super) fn settle(
    tx: Tx<'_>,
    reading: &ListReading,
    recent: &[&ListedPost],
    is_offline: bool,
    config: &Config,
) -> SqlResult<()> {
    let mut tasks = awaited_tasks(tx, &reading.account)?;
    tasks.retain(|task| task.is_awaited_at(reading.now));
    let mut matches = Vec::new();
    for (place, task) in tasks.iter().enumerate() {
        let candidates = candidates(tx, task, reading, recent, config)?;
        matches.extend(
            candidates
                .into_iter()
                .map(|(distance, target)| AwaitedMatch {
                    distance,
                    task: place,
                    target,
                }),
        );
    }

    // The nearest in time come first, and each post goes to one task. Its twin has it at the next reading.
    matches.sort_by_key(|found| found.distance);
    let mut served = HashSet::new();
    let mut taken = HashSet::new();
    for found in &matches {
        if !served.contains(&found.task) && taken.insert(found.target.key()) {
            served.insert(found.task);
            let (task, now) = (&tasks[found.task], reading.now);
            link_awaited(tx, task, &found.target, reading.public_only, config, now)?;
        }
    }
    for (place, task) in tasks.into_iter().enumerate() {
        if !served.contains(&place) && task.status != TaskStatus::Cancelled {
            let absence = absence(&task, reading, is_offline);
            note_absence(tx, task, &absence, reading, config)?;
        }
    }
    Ok(())
}

/// From the list and, since that may be walled, from the account's other tasks.
fn candidates(
    tx: Tx<'_>,
    task: &Task,
    reading: &ListReading,
    recent: &[&ListedPost],
    config: &Config,
) -> SqlResult<Vec<(SignedDuration, Target)>> {
    let mut found = Vec::new();
    let mut times = Vec::new();
    for post in titled(task, reading) {
        let known = match known(tx, post)? {
            Known::Task(known) => Some(known),
            Known::Nothing | Known::Damaged => None,
        };
        let is_new = recent.iter().any(|new| std::ptr::eq(*new, post));
        let time = post.time_near(task.published_at);
        times.extend(time);
        let distance = task.distance_to(post, known.as_deref(), is_new);
        found.extend(distance.map(|distance| (distance, time, post.target.clone())));
    }
    let filter = Filter {
        accounts: Some(vec![reading.account.clone()]),
        title_key: task.title_key(),
        ..Filter::default()
    };
    let listed = Vec::from_iter(titled(task, reading).map(|post| post.target.url.as_str()));
    for known in select(tx, &filter, PageRange::newest(MOST_COPIES))? {
        let time = known.earliest_date();
        // A page and a list may date one post apart, which must not make two issues of it.
        if known.first_readable_at.is_some() && !listed.contains(&known.url.as_str()) {
            times.push(time);
        }
        if let (Some(distance), Ok(url)) = (task.distance_to_task(&known), known.url.parse()) {
            let catalogue = &config.platforms.catalogue;
            let mut target = catalogue.identify_stored(&url, &known.platform);
            target.id = target.id.or(known.post_id);
            found.push((distance, Some(time), target));
        }
    }
    found.retain(|(_, time, _)| !time.is_some_and(|time| task.may_be_earlier_issue(time, &times)));
    Ok(Vec::from_iter(
        found
            .into_iter()
            .map(|(distance, _, target)| (distance, target)),
    ))
}

fn titled<'a>(task: &'a Task, reading: &'a ListReading) -> impl Iterator<Item = &'a ListedPost> {
    let title = task.title.as_deref().unwrap_or_default();
    let posts = reading.list.iter().flat_map(|list| &list.posts);
    posts.filter(move |post| post.is_titled(title))
}

fn absence(task: &Task, reading: &ListReading, is_offline: bool) -> Absence {
    let list = match &reading.list {
        Ok(list) => list,
        Err(_) if is_offline => return Absence::Offline,
        Err(obstacle) => return Absence::Unproven(obstacle.cause.clone()),
    };
    if list.whole_since > task.awaited_since() {
        let too_short = || message!("follow-list-too-short", count = list.posts.len());
        return Absence::Unproven(
            list.gap
                .as_ref()
                .map_or_else(too_short, |gap| gap.cause.clone()),
        );
    }
    if list
        .posts
        .iter()
        .all(|post| post.title.is_none() && post.text.is_none())
    {
        return Absence::Unproven(message!("follow-list-has-no-titles"));
    }
    if titled(task, reading).any(|post| post.time().is_none()) {
        return Absence::Unproven(message!("follow-list-has-no-times"));
    }
    // It is there at the right time, though another task has it, or it may be the issue before.
    if titled(task, reading).any(|post| task.distance_to(post, None, false).is_some()) {
        return Absence::Unproven(message!("article-namesake-listed"));
    }
    Absence::Certain
}

/// Gives an awaited task its post, which may have a task of its own already.
pub(in crate::store) fn link_awaited(
    tx: Tx<'_>,
    before: &Task,
    target: &Target,
    public_only: bool,
    config: &Config,
    now: Timestamp,
) -> SqlResult<()> {
    let key = target.key();
    // The same title may be awaited again.
    tx.run("DELETE FROM task_keys WHERE task = ?1", values![before.id])?;
    let mut linked = before.clone().with_link(target, public_only, now);
    let known = find_by_key(tx, &key)?.and_then(|row| task_from(&row).ok());
    let identity = match known {
        // Neither cancel is undone by the other task, and neither ends the other's watch.
        Some(known) if [known.status, before.status].contains(&TaskStatus::Cancelled) => {
            linked.stop(message!("follow-was-cancelled", id = known.id), now);
            Identified::Own(linked)
        }
        _ => merge::settle(tx, before, linked, &key, config, now)?,
    };
    let Identified::Own(task) = identity else {
        return Ok(());
    };
    let history = vec![message!("follow-history-appeared", url = task.url)];
    save_amended(tx, before, &Amended { task, history }, None, now)
}

fn note_absence(
    tx: Tx<'_>,
    mut task: Task,
    absence: &Absence,
    reading: &ListReading,
    config: &Config,
) -> SqlResult<()> {
    let now = reading.now;
    let rules = config.rules(&task.platform, task.account.as_deref());
    let alert = task.note_absence(absence, rules, load_timeline(tx)?.certain(now), now);
    save(tx, &task)?;
    if let Some(alert) = alert {
        articles::wake_for(tx, &task)?;
        note_change(tx, &task, &task.reason, now)?;
        enqueue(tx, &alert.about(&task, now))?;
    }
    Ok(())
}
