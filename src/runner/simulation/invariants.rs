//! What must hold once the network, the clock and the channel have been sound for a while.

use std::collections::HashSet;

use jiff::SignedDuration;
use serde_json::{Value, json};

use super::{
    NEVER_SENT, Simulation,
    blog::{self, ListKind, OLD_POSTS},
    world::{Fate, Post},
};
use crate::domain::{
    task::{Task, TaskStatus},
    time::after,
};

pub(super) async fn check(simulation: &Simulation<'_>) {
    let store = &simulation.app.store;
    let tasks = simulation.all_tasks().await;
    for task in &tasks {
        let has_evidence = store.has_evidence(task.id).await.unwrap();
        assert!(has_evidence, "task {} has lost its evidence", task.id);
        assert_is_still_watched(task, simulation);
    }
    let owed = json!(store.all_notifications(10_000).await.unwrap());
    let owed: Vec<&Value> = owed.as_array().unwrap().iter().rev().collect();

    // Copied out, since a failed assertion would poison the world's lock.
    let (posts, was_ever_faulty, heard) = {
        let state = simulation.world.state();
        (
            state.posts.clone(),
            state.was_ever_faulty,
            state.heard.clone(),
        )
    };
    let mut ids = HashSet::new();
    let heard: Vec<&Value> = heard
        .iter()
        .filter(|event| ids.insert(&event["id"]))
        .collect();
    assert_eq!(heard.len(), owed.len(), "every event arrives");
    for (post, task) in posts.iter().zip(&tasks) {
        let about = |events: &[&Value], field: &str| -> Vec<Value> {
            let own = events
                .iter()
                .filter(|event| event["task"]["id"] == task.id.to_string());
            own.map(|event| event[field].clone()).collect()
        };
        assert_eq!(
            about(&heard, "id"),
            about(&owed, "id"),
            "task {}'s events arrive in order",
            task.id
        );
        let told = about(&heard, "type");
        assert_was_told_the_truth(post, task, &told);
        if !post.was_ever_down && !was_ever_faulty[post.site] {
            assert_eq!(
                told,
                ["post.added", "post.verified"],
                "only our own faults touched task {}",
                task.id
            );
        }
    }
    assert_each_outage_is_told_once(&heard);
    assert_each_post_is_one_task(simulation, &heard).await;
}

/// Every post of the followed blog becomes exactly one task or a gap is reported, and nothing else becomes one.
async fn assert_each_post_is_one_task(simulation: &Simulation<'_>, heard: &[&Value]) {
    let blog = simulation.world.state().blog.clone();
    let store = &simulation.app.store;
    let tasks = store.tasks_on_any_site(blog::ACCOUNT.into()).await.unwrap();
    let mut watched = HashSet::new();
    for task in &tasks {
        let number =
            blog::number_at(&task.url.parse().unwrap()).filter(|&number| number >= OLD_POSTS);
        let number = number.unwrap_or_else(|| panic!("{} is no new post", task.url));
        assert!(watched.insert(number), "post {number} has two tasks");
        assert_eq!(task.status, TaskStatus::Verified, "post {number} is up");
        assert!(
            task.title
                .as_ref()
                .is_none_or(|title| *title == blog::title(number))
        );
    }

    let was_gap_told = heard.iter().any(|event| event["type"] == "list.gap");
    let goes_back = !matches!(
        blog.software.list,
        ListKind::Plain | ListKind::PlainWithSitemap
    );
    let may_have_gap = if goes_back {
        blog.was_ever_broken
    } else {
        blog.has_overflowed
    };
    assert!(
        may_have_gap || !was_gap_told,
        "a gap was told that never was"
    );
    for number in OLD_POSTS..blog.post_count() {
        assert!(
            watched.contains(&number) || was_gap_told,
            "post {number} was lost in silence"
        );
    }

    let failures = heard.iter().filter(|event| event["type"] == "post.failed");
    for task in failures
        .map(|event| &event["task"])
        .filter(|task| task["account"] == blog::ACCOUNT)
    {
        assert_eq!(
            task["title"], NEVER_SENT,
            "a post that came was said never to have appeared"
        );
    }
}

fn assert_is_still_watched(task: &Task, simulation: &Simulation<'_>) {
    let now = simulation.time;
    let tomorrow = after(now, SignedDuration::from_hours(24));
    let due = task.next_check_at;
    assert!(
        due.is_some_and(|due| due <= tomorrow),
        "task {} is next due at {due:?}",
        task.id
    );
    assert!(
        task.last_confirmed_at <= Some(now),
        "task {} was confirmed in the future",
        task.id
    );
}

fn assert_was_told_the_truth(post: &Post, task: &Task, told: &[Value]) {
    let id = task.id;
    let was_told = |name: &str| told.iter().any(|told| told == name);
    if !post.was_ever_down {
        assert!(!was_told("post.lost"), "task {id} stayed up, and was lost");
    }
    if post.fate == Fate::Up {
        assert_eq!(task.status, TaskStatus::Verified, "task {id} is up");
        return;
    }
    let (status, event) = match task.first_readable_at {
        Some(_) => (TaskStatus::Lost, "post.lost"),
        None => (TaskStatus::Failed, "post.failed"),
    };
    assert_eq!(task.status, status, "task {id} is down");
    assert!(was_told(event), "task {id} is down, and nobody was told");
}

fn assert_each_outage_is_told_once(heard: &[&Value]) {
    let types = heard.iter().filter_map(|event| event["type"].as_str());
    let told: Vec<&str> = types.filter(|name| name.starts_with("network.")).collect();
    let in_turn = ["network.down", "network.recovered"].into_iter().cycle();
    assert_eq!(told, in_turn.take(told.len()).collect::<Vec<_>>());
}
