//! The outbox on both databases, with two workers.

use std::time::Duration;

use jiff::SignedDuration;
use serde_json::json;

use super::{sending::Parcel, *};
use crate::{
    domain::{
        event::{EventFilter, EventType, Kind, Payload, Sent, Subscription},
        time::after,
    },
    store::{Location, tests::cluster::Cluster},
};

const START: Timestamp = Timestamp::constant(1_800_000_000, 0);
const DAY: i64 = 86_400;

macro_rules! on_both_databases {
    ($($name:ident),* $(,)?) => {
        mod on_sqlite {$(
            #[tokio::test]
            async fn $name() {
                let folder = tempfile::tempdir().unwrap();
                let location = super::Location::File(folder.path().join("store.db"));
                super::$name(super::Workers::at(location).await).await;
            }
        )*}
        mod on_postgres {$(
            #[tokio::test]
            async fn $name() {
                let Some(cluster) = super::Cluster::start("", &[]) else { return };
                let location = super::Location::parse(&cluster.url()).unwrap();
                super::$name(super::Workers::at(location).await).await;
            }
        )*}
    };
}

on_both_databases!(
    a_channel_is_held_by_one_worker_and_keeps_its_pace,
    a_flood_of_news_from_one_host_holds_up_no_other,
    a_failed_event_holds_up_only_its_own_subject,
    a_digest_leaves_out_what_must_follow_a_failed_one,
    news_does_not_sit_out_the_long_delay_of_an_older_event,
    a_report_is_a_message_of_its_own,
    waits_set_by_a_clock_that_ran_ahead_end_once_it_is_right,
    a_damaged_event_is_told_as_such_and_holds_up_nothing,
    a_damaged_translation_or_status_loses_no_event,
    a_new_channel_hears_of_the_last_days_unless_it_joins_others,
    a_channel_whose_events_were_handed_over_still_gets_them_if_it_returns,
);

fn config() -> std::sync::Arc<crate::config::Config> {
    crate::testing::config("").into()
}

fn at(seconds: i64) -> Timestamp {
    after(START, SignedDuration::from_secs(seconds))
}

fn subscription(name: &str) -> Subscription {
    Subscription {
        channel: name.into(),
        filter: EventFilter::of_kinds(&Kind::ALL),
        is_chat: false,
        fingerprint: format!("of {name}"),
    }
}

fn about(task: i64, text: &str) -> Event {
    Event {
        task: Payload::of(&json!({"id": task.to_string()})),
        ..Alert::new(EventType::PostVerified, text.into()).at(START)
    }
}

fn texts(parcel: &Parcel) -> Vec<String> {
    parcel
        .events
        .iter()
        .map(|event| event.text.to_string())
        .collect()
}

fn accepted() -> Sent {
    Sent::Accepted("ok".into())
}

fn unavailable() -> Sent {
    Sent::Retry("HTTP 503".into(), Duration::ZERO)
}

struct Workers {
    one: Store,
    two: Store,
}

impl Workers {
    async fn at(location: Location) -> Self {
        Self {
            one: Store::open(location.clone()).await.unwrap(),
            two: Store::open(location).await.unwrap(),
        }
    }

    async fn announce(&self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            self.one.announce(event).await.unwrap();
        }
    }

    async fn claim(&self, channel: &str, packing: Packing, seconds: i64) -> Option<Parcel> {
        self.one
            .route(vec![subscription(channel)], config(), at(seconds))
            .await
            .unwrap();
        self.two
            .claim_outbox(channel.into(), packing, at(seconds))
            .await
            .unwrap()
    }

    /// The texts in the next message of the channel `team`, which gets this answer.
    async fn send(&self, packing: Packing, answer: Sent, seconds: i64) -> Vec<String> {
        let Some(parcel) = self.claim("team", packing, seconds).await else {
            return Vec::new();
        };
        let texts = texts(&parcel);
        self.one.settle(parcel, answer, at(seconds)).await.unwrap();
        texts
    }

    /// All that a webhook gets now, in order.
    async fn drain(&self, channel: &str, seconds: i64) -> Vec<String> {
        let mut told = Vec::new();
        while let Some(parcel) = self.claim(channel, Packing::OneByOne, seconds).await {
            told.extend(texts(&parcel));
            self.one
                .settle(parcel, accepted(), at(seconds))
                .await
                .unwrap();
        }
        told
    }

    async fn execute(&self, sql: &'static str) {
        self.one.write(|tx| tx.script(sql)).await.unwrap();
    }
}

async fn a_channel_is_held_by_one_worker_and_keeps_its_pace(workers: Workers) {
    let claim = async |seconds| workers.claim("team", Packing::Digest, seconds).await;
    workers.announce([about(1, "first")]).await;
    let slow = claim(0).await.unwrap();
    workers.announce([about(2, "second")]).await;
    assert!(claim(59).await.is_none());
    let again = claim(61).await.unwrap();
    assert_eq!(texts(&again), ["first"]);

    let late = workers
        .one
        .settle(slow, Sent::Refused("late".into()), at(62))
        .await;
    assert_eq!(late.unwrap(), None);
    workers.two.settle(again, accepted(), at(63)).await.unwrap();
    let backlog = workers.one.outbox_backlog().await.unwrap();
    assert_eq!(
        backlog,
        Undelivered {
            waiting: 1,
            parked: 0
        }
    );
    assert!(claim(120).await.is_none());
    assert!(claim(121).await.is_some());
}

async fn a_flood_of_news_from_one_host_holds_up_no_other(workers: Workers) {
    workers
        .announce((1..=41).map(|task| about(task, &task.to_string())))
        .await;
    workers
        .one
        .route(vec![subscription("team")], config(), START)
        .await
        .unwrap();
    workers
        .execute("UPDATE deliveries SET host = CASE WHEN event = 41 THEN 'quiet' ELSE 'busy' END")
        .await;
    let expected: Vec<String> = [1, 41]
        .into_iter()
        .chain(2..=40)
        .map(|task| task.to_string())
        .collect();
    assert_eq!(workers.drain("team", 0).await, expected);
}

async fn a_failed_event_holds_up_only_its_own_subject(workers: Workers) {
    let host = |name, text: &str| Alert::new(name, text.into()).at(START);
    workers
        .announce([about(1, "lost"), host(EventType::HostDown, "down")])
        .await;
    workers
        .announce([
            about(1, "back"),
            host(EventType::HostRecovered, "up"),
            about(2, "other"),
        ])
        .await;
    assert_eq!(
        workers.send(Packing::OneByOne, unavailable(), 0).await,
        ["lost"]
    );
    assert_eq!(
        workers.send(Packing::OneByOne, unavailable(), 0).await,
        ["down"]
    );
    assert_eq!(workers.drain("team", 0).await, ["other"]);
    assert_eq!(
        workers.drain("team", 5).await,
        ["lost", "down", "back", "up"]
    );
}

async fn a_digest_leaves_out_what_must_follow_a_failed_one(workers: Workers) {
    workers.announce([about(1, "lost")]).await;
    workers.send(Packing::Digest, unavailable(), 0).await;
    workers
        .announce([about(2, "other"), about(1, "back")])
        .await;
    assert_eq!(
        workers.send(Packing::Digest, unavailable(), 60).await,
        ["lost"]
    );
    assert_eq!(
        workers.send(Packing::Digest, accepted(), 120).await,
        ["other"]
    );
    assert!(
        workers
            .send(Packing::Digest, accepted(), 180)
            .await
            .is_empty()
    );
    assert_eq!(
        workers.send(Packing::Digest, accepted(), 360).await,
        ["lost"]
    );
    assert_eq!(
        workers.send(Packing::Digest, accepted(), 420).await,
        ["back"]
    );
}

async fn news_does_not_sit_out_the_long_delay_of_an_older_event(workers: Workers) {
    workers.announce([about(1, "lost")]).await;
    for day in 0..5 {
        workers
            .send(Packing::OneByOne, unavailable(), day * DAY)
            .await;
    }
    assert!(workers.drain("team", 4 * DAY + 60).await.is_empty());
    workers.announce([about(1, "back")]).await;
    assert_eq!(workers.drain("team", 4 * DAY + 60).await, ["lost", "back"]);
}

async fn a_report_is_a_message_of_its_own(workers: Workers) {
    let report = Event::report(
        EventType::ReportDaily,
        vec!["reads".into(), "followers".into()],
        START,
    );
    workers
        .announce([about(1, "before"), report, about(2, "after")])
        .await;
    assert_eq!(
        workers.send(Packing::Digest, accepted(), 0).await,
        ["before", "after"]
    );
    assert_eq!(
        workers.send(Packing::Digest, accepted(), 60).await,
        ["reads\nfollowers"]
    );
}

async fn waits_set_by_a_clock_that_ran_ahead_end_once_it_is_right(workers: Workers) {
    workers.drain("team", 0).await;
    for (ahead, right) in [(100 * DAY, 0), (DAY / 2, 600)] {
        workers
            .announce([about(1, "failed"), about(2, "leased")])
            .await;
        workers.send(Packing::OneByOne, unavailable(), ahead).await;
        workers
            .claim("team", Packing::OneByOne, ahead)
            .await
            .unwrap();
        assert_eq!(workers.drain("team", right).await, ["failed", "leased"]);
    }
}

async fn a_damaged_event_is_told_as_such_and_holds_up_nothing(workers: Workers) {
    let damaged = about(7, "second");
    workers
        .announce([about(7, "first"), damaged.clone(), about(7, "third")])
        .await;
    workers
        .execute("UPDATE events SET doc = '{\"id\": ' WHERE id = 2")
        .await;

    let told = workers.drain("team", 0).await;
    assert!(told[1].contains("about task 7 was damaged"), "{told:?}");
    assert_eq!(told[2], "third");
    let listed = workers.one.all_notifications(10).await.unwrap();
    assert_eq!(listed[1].event.id, damaged.id);
    assert_eq!(listed[1].event.kind, Kind::Error);
}

async fn a_damaged_translation_or_status_loses_no_event(workers: Workers) {
    workers.announce([about(1, "lost")]).await;
    workers.send(Packing::OneByOne, unavailable(), 0).await;
    workers
        .execute(r#"UPDATE events SET doc = replace(doc, '"message":"lost"', '"message":[]')"#)
        .await;
    workers
        .execute("UPDATE deliveries SET status = 'waitign'")
        .await;

    let listed = workers.one.all_notifications(1).await.unwrap();
    assert_eq!(listed[0].deliveries[0].status, DeliveryStatus::Parked);
    assert_eq!(workers.one.outbox_backlog().await.unwrap().parked, 1);
    workers
        .one
        .retry(Vec::new(), vec!["team".into()], START)
        .await
        .unwrap();
    assert_eq!(workers.drain("team", 0).await, ["lost"]);
}

async fn a_new_channel_hears_of_the_last_days_unless_it_joins_others(workers: Workers) {
    let old = Event {
        at: at(-4 * DAY),
        ..about(1, "old")
    };
    workers.announce([old, about(2, "recent")]).await;
    assert_eq!(workers.drain("team", 0).await, ["recent"]);
    assert_eq!(workers.drain("elsewhere", 0).await, ["recent"]);

    workers.announce([about(3, "new")]).await;
    let both = vec![subscription("team"), subscription("joined")];
    workers.one.route(both, config(), START).await.unwrap();
    assert_eq!(workers.drain("joined", 0).await, ["new"]);
}

async fn a_channel_whose_events_were_handed_over_still_gets_them_if_it_returns(workers: Workers) {
    workers.announce([about(1, "delivered")]).await;
    workers.drain("team", 0).await;
    workers.announce([about(2, "stranded")]).await;
    workers.send(Packing::OneByOne, unavailable(), 0).await;

    assert!(workers.drain("heir", 9 * DAY).await.is_empty());
    let heirs = vec![subscription("heir")];
    workers
        .one
        .hand_over(vec!["heir".into()], heirs, at(9 * DAY))
        .await
        .unwrap();
    assert_eq!(workers.drain("heir", 9 * DAY).await, ["stranded"]);
    assert_eq!(
        workers
            .one
            .absent_channels(vec!["heir".into()])
            .await
            .unwrap(),
        []
    );
    assert_eq!(workers.drain("team", 9 * DAY).await, ["stranded"]);
}
