//! One suite, run on both databases. Each test has two connections, as two processes would.

#[path = "../../tests/e2e/cluster.rs"]
pub(super) mod cluster;

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use futures_util::future::join_all;
use jiff::{SignedDuration, Timestamp};
use pubverify_probes::parse_count;

use super::{copy::TABLES, *};
use crate::{
    config::Config,
    domain::{
        access::roles::Caller,
        id::{JobId, TaskId},
        task::{
            Task, TaskStatus, WatchRequest,
            filter::Filter,
            tests::{LIVE, observe},
        },
        team::Role,
        time::after,
    },
    fetch::pace::SharedPace,
};

macro_rules! on_both_databases {
    ($($name:ident),* $(,)?) => {
        mod on_sqlite {$(
            #[tokio::test]
            async fn $name() {
                let folder = tempfile::tempdir().unwrap();
                super::$name(super::Pair::at(super::Location::File(folder.path().join("store.db"))).await).await;
            }
        )*}
        mod on_postgres {$(
            #[tokio::test]
            async fn $name() {
                let Some(cluster) = super::cluster::Cluster::start("", &[]) else { return };
                super::$name(super::Pair::at(super::Location::parse(&cluster.url()).unwrap()).await).await;
            }
        )*}
    };
}

on_both_databases!(
    adding_is_all_or_nothing_and_never_doubles_a_post,
    any_text_is_stored_and_found_again,
    no_task_is_claimed_twice,
    a_worker_that_lost_its_lease_cannot_write,
    turns_at_a_host_come_from_one_queue,
    thinning_keeps_a_look_a_day_and_what_a_snapshot_reads,
    a_copy_is_whole_and_goes_on_numbering,
    a_newer_store_is_refused,
);

const START: Timestamp = Timestamp::constant(1_799_136_000, 0);
const HOST: &str = "blog.csdn.net";

fn at(seconds: i64) -> Timestamp {
    after(START, SignedDuration::from_secs(seconds))
}

fn request(number: usize) -> WatchRequest {
    let url = format!("https://{HOST}/me/article/details/{number}");
    let (platform, account) = ("csdn".into(), Some("main".into()));
    WatchRequest {
        key: format!("csdn:{number}"),
        url,
        platform,
        post_id: Some(number.to_string()),
        account,
        ..WatchRequest::default()
    }
}

struct Pair {
    one: Store,
    two: Store,
    location: Location,
    config: Arc<Config>,
}

impl Pair {
    async fn at(location: Location) -> Self {
        let (one, two) = tokio::join!(Store::open(location.clone()), Store::open(location.clone()));
        let config = "timezone = 'UTC'";
        Self {
            one: one.unwrap(),
            two: two.unwrap(),
            location,
            config: Arc::new(crate::testing::config(config)),
        }
    }

    async fn add(&self, requests: impl IntoIterator<Item = WatchRequest>) -> Result<Vec<Task>> {
        self.add_as(&Caller::Local, requests).await
    }

    async fn add_as(
        &self,
        caller: &Caller,
        requests: impl IntoIterator<Item = WatchRequest>,
    ) -> Result<Vec<Task>> {
        let requests = requests.into_iter().collect();
        let added = self
            .one
            .add_tasks(requests, caller.into(), self.config.clone(), START);
        Ok(added
            .await?
            .into_iter()
            .map(|addition| *addition.task)
            .collect())
    }

    async fn commit(&self, claim: LeasedTask, reads: Option<&str>, now: Timestamp) -> Committed {
        let mut seen = observe(&claim.task, LIVE, now);
        seen.verdict.counts.reads = reads.and_then(parse_count);
        let har = Box::new(|| "{}".into());
        let commit = Commit {
            claim,
            seen,
            started_at: now,
            now,
            key: String::new(),
            author_id: None,
            missing_control: None,
            pauses: Vec::new(),
            har,
        };
        self.one
            .commit_look(commit, self.config.clone())
            .await
            .unwrap()
    }

    async fn look(&self, id: TaskId, reads: Option<&str>, now: Timestamp) {
        self.commit(
            self.two.claim_task(id, now).await.unwrap().unwrap(),
            reads,
            now,
        )
        .await;
    }
}

async fn adding_is_all_or_nothing_and_never_doubles_a_post(pair: Pair) {
    let titled = WatchRequest {
        title: Some("A title".into()),
        ..request(3)
    };
    let tasks = pair
        .add((1..=2_100).map(request).chain([titled, request(2_100)]))
        .await
        .unwrap();
    assert_eq!(tasks.len(), 2_100);
    assert!(
        tasks
            .iter()
            .all(|task| task.post_id == Some(task.id.to_string()))
    );
    assert_eq!(
        pair.two
            .task(TaskId(3))
            .await
            .unwrap()
            .unwrap()
            .display_title(),
        Some("A title")
    );
    assert_eq!(
        pair.two
            .task_by_key("csdn:2050".into())
            .await
            .unwrap()
            .as_ref(),
        Some(&tasks[2_049])
    );

    let not_for_a_guest = WatchRequest {
        job: Some(JobId(1)),
        ..request(5_001)
    };
    let added = pair
        .add_as(&Caller::Guest, [request(5_000), not_for_a_guest])
        .await;
    assert!(added.is_err());
    assert_eq!(
        pair.two.task_by_key("csdn:5000".into()).await.unwrap(),
        None
    );
    assert_eq!(
        pair.two.count_by_status().await.unwrap(),
        [(TaskStatus::Pending, 2_100)].into()
    );
}

async fn any_text_is_stored_and_found_again(pair: Pair) {
    let mut random = fastrand::Rng::with_seed(7);
    let long: String = (0..9_000).map(|_| random.alphanumeric()).collect();
    for (number, text) in ["'; DROP TABLE tasks; -- ?1 $1 {locked}", "汉\0字 😀", &long]
        .map(String::from)
        .into_iter()
        .enumerate()
    {
        let (labels, accounts) = (vec![(text.clone(), text.clone())], Some(vec![text.clone()]));
        let (title, account) = (Some(text.clone()), Some(text.clone()));
        let odd = WatchRequest {
            key: text.clone(),
            title,
            account,
            labels: labels.iter().cloned().collect(),
            ..request(number)
        };
        let tasks = pair.add([odd]).await.unwrap();
        assert_eq!(
            pair.two
                .tasks(
                    Filter {
                        labels,
                        accounts,
                        ..Filter::default()
                    },
                    PageRange::ALL
                )
                .await
                .unwrap(),
            tasks
        );
        assert_eq!(
            pair.two.task_by_key(text).await.unwrap().as_ref(),
            tasks.first()
        );
    }
}

async fn no_task_is_claimed_twice(pair: Pair) {
    pair.add((1..=40).map(request)).await.unwrap();
    assert_eq!(
        pair.two.due_hosts(at(3_600)).await.unwrap(),
        [(HOST.into(), 40)]
    );
    let claims = [&pair.one, &pair.two]
        .repeat(25)
        .into_iter()
        .map(|store| store.claim_due(HOST.into(), at(3_600), at(3_600)));
    let ids: Vec<TaskId> = join_all(claims)
        .await
        .into_iter()
        .filter_map(|claim| Some(claim.unwrap()?.task.id))
        .collect();
    assert_eq!(ids.len(), 40);
    assert_eq!(BTreeSet::from_iter(ids).len(), 40);
}

async fn a_worker_that_lost_its_lease_cannot_write(pair: Pair) {
    pair.add([request(1)]).await.unwrap();
    let slow = pair
        .one
        .claim_task(TaskId(1), START)
        .await
        .unwrap()
        .unwrap();
    pair.one.renew(&slow, at(50)).await.unwrap();
    assert!(
        pair.two
            .claim_task(TaskId(1), at(100))
            .await
            .unwrap()
            .is_none()
    );
    let fresh = pair
        .two
        .claim_task(TaskId(1), at(111))
        .await
        .unwrap()
        .unwrap();

    pair.one.release(&slow, None).await.unwrap();
    assert!(matches!(
        pair.commit(slow, None, at(112)).await,
        Committed::Stale
    ));
    assert!(matches!(
        pair.commit(fresh.clone(), None, at(113)).await,
        Committed::Kept(_)
    ));
    assert!(matches!(
        pair.commit(fresh, None, at(114)).await,
        Committed::Stale
    ));
    let looks = pair.two.looks(vec![TaskId(1)]).await.unwrap();
    assert_eq!(looks[0].len(), 1);
    let told = pair.two.notifications_of_task(TaskId(1)).await.unwrap();
    let types: Vec<&str> = told.iter().map(|told| told.event.name.as_str()).collect();
    assert_eq!(types, ["post.added", "post.verified"]);
}

async fn turns_at_a_host_come_from_one_queue(pair: Pair) {
    let hour = Duration::from_hours(1);
    let turns = [&pair.one, &pair.two]
        .repeat(3)
        .into_iter()
        .map(|store| store.book("a", Duration::ZERO, hour));
    let turns: Vec<_> = join_all(turns)
        .await
        .into_iter()
        .map(Result::unwrap)
        .collect();
    let free = pair.one.book("b", Duration::ZERO, hour).await.unwrap();
    let hours = turns
        .into_iter()
        .map(|turn| ((turn - free).as_secs_f64() / 3_600.0).round() as u8);
    assert_eq!(hours.collect::<BTreeSet<_>>(), (0..6).collect());
}

async fn thinning_keeps_a_look_a_day_and_what_a_snapshot_reads(pair: Pair) {
    const DAY: i64 = 86_400;
    const MIDNIGHT: i64 = 16 * 3_600;
    pair.add([WatchRequest {
        watch_for: Some(SignedDuration::from_hours(2_000)),
        ..request(1)
    }])
    .await
    .unwrap();
    for quarter in 0..48 {
        // The last look of each day shows no count, so the one before it is needed too.
        let reads = (quarter % 4 != 3).then(|| quarter.to_string());
        pair.look(
            TaskId(1),
            reads.as_deref(),
            at(MIDNIGHT + quarter * DAY / 4),
        )
        .await;
    }
    let looks = pair.two.looks(vec![TaskId(1)]).await.unwrap().remove(0);
    let quarters: Vec<i64> = looks
        .iter()
        .map(|look| look.at.duration_since(at(MIDNIGHT)).as_secs() * 4 / DAY)
        .collect();
    // No reading is near enough before midnight to stand for it, so the first after it is needed as well.
    let thinned = (0..8).flat_map(|day| [day * 4, day * 4 + 2, day * 4 + 3]);
    assert_eq!(quarters, Vec::from_iter(thinned.chain(32..48)));
}

async fn rows(store: &Store) -> Vec<Vec<sql::SqlValue>> {
    let all = |tx: Tx<'_>| {
        let tables = TABLES
            .iter()
            .map(|(table, key)| tx.query(&format!("SELECT * FROM {table} ORDER BY {key}"), &[]));
        Ok(tables
            .collect::<sql::SqlResult<Vec<_>>>()?
            .into_iter()
            .flatten()
            .map(|row| row.values)
            .collect())
    };
    store.read(all).await.unwrap()
}

async fn a_copy_is_whole_and_goes_on_numbering(pair: Pair) {
    let labels = || {
        [
            ("a".into(), "1".into()),
            ("b".into(), "2".into()),
            ("c".into(), "3".into()),
        ]
        .into()
    };
    pair.add((1..=1_100).map(|number| WatchRequest {
        labels: labels(),
        ..request(number)
    }))
    .await
    .unwrap();
    pair.look(TaskId(7), Some("12"), START).await;
    pair.one
        .create_token("me".into(), Role::Owner, "me".into(), START)
        .await
        .unwrap();
    let before = rows(&pair.one).await;

    let folder = tempfile::tempdir().unwrap();
    let file = Location::File(folder.path().join("copy.db"));
    assert_eq!(
        copy(pair.location.clone(), file.clone())
            .await
            .unwrap()
            .values()
            .sum::<usize>(),
        before.len()
    );
    assert!(
        copy(file.clone(), pair.location.clone())
            .await
            .unwrap_err()
            .to_string()
            .contains("already holds tasks")
    );
    let empty = |tx: Tx<'_>| {
        TABLES
            .iter()
            .try_for_each(|(table, _)| tx.run(&format!("DELETE FROM {table}"), &[]))
    };
    pair.one.write(empty).await.unwrap();
    copy(file, pair.location.clone()).await.unwrap();
    assert!(rows(&pair.two).await == before);
    assert_eq!(
        pair.add([request(9_000)]).await.unwrap()[0].id,
        TaskId(1_101)
    );
}

async fn a_newer_store_is_refused(pair: Pair) {
    pair.one.write(|tx| tx.set_version(99)).await.unwrap();
    assert!(
        Store::open(pair.location)
            .await
            .err()
            .unwrap()
            .to_string()
            .contains("upgrade pubverify")
    );
}

#[test]
fn a_copy_knows_every_table() {
    let created = MIGRATIONS
        .iter()
        .flat_map(|sql| sql.split("CREATE TABLE ").skip(1))
        .filter_map(|rest| rest.split(' ').next());
    let mut tables: BTreeSet<&str> = created.collect();
    let lines = MIGRATIONS.iter().flat_map(|sql| sql.lines());
    let altered = lines.filter_map(|line| line.strip_prefix("ALTER TABLE "));
    for (old, new) in altered.filter_map(|rest| rest.split_once(" RENAME TO ")) {
        tables.remove(old);
        tables.insert(new.trim_end_matches(';'));
    }
    assert_eq!(tables, TABLES.map(|(table, _)| table).into());
}
