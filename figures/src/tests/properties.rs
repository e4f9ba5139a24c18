//! Random true curves, read with gaps, with rounding and from mixed sources.

use jiff::Timestamp;
use proptest::{
    collection::{btree_set, vec},
    option,
    prelude::*,
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};

use super::{WEEK, account, hour, input, row, window};
use crate::{
    Input, compute, first_hours_end,
    input::{
        AccountInput, EndStatus, FollowerReading, Goal, PostInput, ReadingInput, ReadingPrecision,
        Stated,
    },
    needed,
};

const FIRST: i64 = -2 * WEEK;
const LAST: i64 = 3 * WEEK;

/// What really happened to a post, and when each source read it.
#[derive(Clone, Debug)]
struct Life {
    published: i64,
    /// So many reads came at each of these hours after publication.
    bursts: Vec<(i64, u64)>,
    looks: Vec<i64>,
    exports: Vec<i64>,
    /// Whether its page rounds down, or else to the nearest. `None` if it is exact.
    rounds_down: Option<bool>,
    has_weekly_rows: bool,
}

impl Life {
    /// Nothing is earned near an edge, so that a reading there truly stands for it.
    fn total(&self, at: i64) -> u64 {
        let is_near_edge = |at: i64| (at + 3).rem_euclid(WEEK) <= 6;
        let earned = self.bursts.iter().filter(|(after, _)| {
            self.published + after <= at && !is_near_edge(self.published + after)
        });
        earned.map(|(_, reads)| reads).sum()
    }

    fn earned(&self, start: i64, end: i64) -> u64 {
        self.total(end) - self.total(start)
    }

    fn is_compared(&self) -> bool {
        let was_read = |hours: std::ops::Range<i64>| self.looks.iter().any(|at| hours.contains(at));
        was_read(self.published + 1..0) && was_read(2 * WEEK..LAST)
    }

    fn readings(&self, hours: &[i64], rounds_down: Option<bool>) -> Vec<ReadingInput> {
        let reading = |&at: &i64| {
            let (value, precision) = match (self.total(at), rounds_down) {
                (100_000.., Some(_)) => (100_000, ReadingPrecision::AtLeast),
                (total @ 1_000.., Some(true)) => (total / 100 * 100, ReadingPrecision::Rounded),
                (total @ 1_000.., Some(false)) => {
                    ((total + 50) / 100 * 100, ReadingPrecision::Rounded)
                }
                (total, _) => (total, ReadingPrecision::Exact),
            };
            ReadingInput {
                at: hour(at),
                value,
                precision,
            }
        };
        hours
            .iter()
            .filter(|&&at| at > self.published)
            .map(reading)
            .collect()
    }

    fn post(&self) -> PostInput {
        let weekly =
            [0, WEEK].map(|start| row(start, start + WEEK, self.earned(start, start + WEEK)));
        PostInput {
            status: EndStatus::Verified,
            published_at: Some(hour(self.published)),
            page: self.readings(&self.looks, self.rounds_down),
            owner: self.readings(&self.exports, None),
            stated: weekly
                .into_iter()
                .filter(|_| self.has_weekly_rows)
                .collect(),
            ..PostInput::default()
        }
    }
}

fn life() -> impl Strategy<Value = Life> {
    let hours = |most| btree_set(FIRST..LAST, 0..most).prop_map(Vec::from_iter);
    let looks = prop_oneof![
        1 => hours(8),
        4 => hours(60),
        4 => Just(Vec::from_iter((FIRST + 22..LAST).step_by(24))),
    ];
    let bursts = vec(
        (
            1..400_i64,
            prop_oneof![20 => 0..900_u64, 1 => 0..70_000_u64],
        ),
        0..12,
    );
    let parts = (
        FIRST..2 * WEEK,
        bursts,
        looks,
        hours(5),
        option::weighted(0.3, any::<bool>()),
    );
    (parts, prop::bool::weighted(0.1)).prop_map(
        |((published, bursts, looks, exports, rounds_down), has_weekly_rows)| Life {
            published,
            bursts,
            looks,
            exports,
            rounds_down,
            has_weekly_rows,
        },
    )
}

/// An account's posts, and the days for which it has daily rows.
type World = (Vec<Life>, std::ops::Range<i64>);

fn world() -> impl Strategy<Value = World> {
    let days = prop_oneof![4 => Just(0..0), 1 => Just(0..14), 1 => (0..14_i64, 0..15_i64).prop_map(|(a, b)| a..b)];
    (vec(life(), 1..5), days)
}

fn truth(lives: &[Life], start: i64, end: i64) -> u64 {
    lives.iter().map(|life| life.earned(start, end)).sum()
}

fn observed((lives, days): &World) -> AccountInput {
    let daily = |day: i64| {
        row(
            day * 24,
            day * 24 + 24,
            truth(lives, day * 24, day * 24 + 24),
        )
    };
    AccountInput {
        stated: days.clone().map(daily).collect(),
        ..account(lives.iter().map(Life::post))
    }
}

fn figures(input: Input) -> Value {
    let mut snapshot = json!(compute(input).unwrap());
    snapshot["inputs"].take();
    snapshot
}

/// Any numbers and times at all, though in order.
fn wild_account() -> impl Strategy<Value = AccountInput> {
    let time = || {
        prop_oneof![
            (FIRST..LAST).prop_map(hour),
            Just(Timestamp::MIN),
            Just(Timestamp::MAX)
        ]
    };
    let count = || {
        let precisions = [
            ReadingPrecision::Exact,
            ReadingPrecision::Rounded,
            ReadingPrecision::AtLeast,
        ];
        (
            prop_oneof![0..50_u64, any::<u64>(), Just(u64::MAX)],
            prop::sample::select(precisions.to_vec()),
        )
    };
    let readings = move || {
        vec((time(), count()), 0..5).prop_map(|mut all| {
            all.sort_by_key(|(at, _)| *at);
            let reading = |(at, (value, precision))| ReadingInput {
                at,
                value,
                precision,
            };
            Vec::from_iter(all.into_iter().map(reading))
        })
    };
    let rows = move || {
        let row = |(start, end, (value, precision))| Stated {
            start,
            end,
            value,
            precision,
        };
        vec((time(), time(), count()).prop_map(row), 0..4)
    };
    let post = (
        option::of(time()),
        option::of(time()),
        readings(),
        readings(),
        rows(),
    )
        .prop_map(|(published_at, gone_at, page, owner, stated)| PostInput {
            status: EndStatus::Verified,
            published_at,
            gone_at,
            page,
            owner,
            stated,
            ..PostInput::default()
        });
    (vec(post, 0..5), rows(), readings(), any::<u64>()).prop_map(
        |(posts, stated, followers, target)| {
            let public = |count| FollowerReading {
                count,
                imported_from: None,
            };
            AccountInput {
                stated,
                followers: followers.into_iter().map(public).collect(),
                goal: Some(Goal {
                    target,
                    date: Some(jiff::civil::Date::MAX),
                }),
                ..account(posts)
            }
        },
    )
}

proptest! {
    #![proptest_config(Config {
        cases: 300,
        rng_seed: RngSeed::Fixed(23),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn the_truth_and_the_estimate_are_within_the_bounds(worlds in vec(world(), 1..3)) {
        let snapshot = compute(input(worlds.iter().map(observed))).unwrap();
        let number = |figure: &crate::Figure| figure.as_ref().map(|number| number.as_u64().unwrap());
        let mut total = 0;
        let mut cases = Vec::new();
        for (world, account) in worlds.iter().zip(snapshot.accounts.values()) {
            let truth = truth(&world.0, WEEK, 2 * WEEK);
            let has_readings = world.0.iter().any(|life| life.post().has_reads()) || !world.1.is_empty();
            total += truth * u64::from(has_readings);
            cases.push((&account.figures.period, truth));
        }
        cases.push((&snapshot.totals.period, total));
        for (period, truth) in cases {
            let bounds = number(&period.reads_low).unwrap_or(0)..=number(&period.reads_high).unwrap_or(u64::MAX);
            prop_assert!(bounds.contains(&truth), "{truth} in {period:?}");
            prop_assert!(number(&period.reads).is_none_or(|reads| bounds.contains(&reads)), "{period:?}");
        }
    }

    #[test]
    fn up_or_down_is_never_the_wrong_way(mut world in world()) {
        // An older post that cannot be compared is left out of both windows, and so out of the truth too.
        world.0.retain(|life| life.published >= 0 || life.is_compared());
        let [previous, current] = [0, WEEK].map(|start| truth(&world.0, start, start + WEEK));
        match figures(input([observed(&world)]))["period"]["direction"].as_str().unwrap() {
            "up" => prop_assert!(current > previous),
            "down" => prop_assert!(current < previous),
            _ => {}
        }
    }

    #[test]
    fn the_readings_that_an_input_drops_change_no_figure(world in world()) {
        let whole = observed(&world);
        let mut thinned = whole.clone();
        for post in &mut thinned.posts {
            let moments = [&window().edges()[..], &[first_hours_end(post.published_at.unwrap())]].concat();
            let last_export = post.owner.last().map(|reading| reading.at);
            post.owner = needed(&post.owner, &moments, last_export);
            post.page = needed(&post.page, &moments, last_export);
        }
        prop_assert_eq!(figures(input([thinned])), figures(input([whole])));
    }

    #[test]
    fn no_input_gives_negative_reads_and_its_json_gives_the_same_snapshot(accounts in vec(wild_account(), 1..3)) {
        let snapshot = json!(compute(input(accounts)).unwrap());
        let sections = [&snapshot["period"], &snapshot["growth"], &snapshot["articles"][0]];
        for (field, figure) in sections.into_iter().filter_map(Value::as_object).flatten() {
            prop_assert!(field == "reads_change_pct" || figure.as_f64().is_none_or(|number| number >= 0.0), "{field}");
        }
        let again = compute(serde_json::from_value(snapshot["inputs"].clone()).unwrap()).unwrap();
        prop_assert_eq!(json!(again), snapshot);
    }
}
