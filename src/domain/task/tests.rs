use jiff::{SignedDuration, Timestamp};
use proptest::prelude::*;
use pubverify_probes::{Counts, State};
use serde_json::json;

use super::*;
use crate::{
    config::Config,
    domain::{
        event::Kind,
        outage::Contact,
        time::after,
        verdict::{ConditionName, Outcome, Status, Verdict},
    },
    testing::{config, seeded},
};

const STATES: [State; 9] = [
    State::Live,
    State::Hidden,
    State::UnderReview,
    State::NotFound,
    State::Restricted,
    State::Mismatch,
    State::Rejected,
    State::Removed,
    State::Unknown,
];

/// A look as the judge would make it. `search` counts only for a live post.
pub(crate) fn sighting(state: State, search: Outcome) -> Sighting {
    let (reachable, search) = match state {
        State::Live => (Outcome::Pass, search),
        State::Hidden => (Outcome::Pass, Outcome::Fail),
        State::Unknown => (Outcome::Unknown, Outcome::Unknown),
        _ => (Outcome::Fail, Outcome::Unknown),
    };
    let status = match (state, search) {
        (State::Live, Outcome::Pass) => Status::Verified,
        (State::Live | State::Unknown, Outcome::Unknown) => Status::Unknown,
        (State::Hidden | State::Rejected | State::Removed, _) => Status::Failed,
        _ => Status::Pending,
    };
    let conditions = [
        (ConditionName::Reachable, reachable),
        (ConditionName::Search, search),
    ];
    let conditions =
        conditions.map(|(name, outcome)| json!({"name": name, "outcome": outcome, "evidence": ""}));
    let verdict: Verdict = serde_json::from_value(json!({
        "schema_version": 1, "url": "", "platform": "csdn", "post_id": "1", "checked_at": Timestamp::UNIX_EPOCH,
        "status": status, "state": state, "reason": state, "conditions": conditions,
        "counts": Counts::default(), "skipped": [], "warnings": [],
    }))
    .unwrap();
    Sighting {
        verdict,
        source: Source::Http,
        has_post: matches!(state, State::Live | State::Hidden | State::Mismatch),
        contact: Contact::None,
        restriction: None,
        has_outside_link: false,
        was_walled: state == State::Unknown,
        was_unfamiliar: false,
        body_sha256: None,
        fingerprint: None,
    }
}

static CONFIG: std::sync::LazyLock<Config> =
    std::sync::LazyLock::new(|| config("timezone = 'Asia/Shanghai'"));

struct Life {
    task: Task,
    now: Timestamp,
}

impl Life {
    fn new() -> Self {
        let request = WatchRequest {
            url: "https://blog.csdn.net/a/article/details/1".into(),
            platform: "csdn".into(),
            ..WatchRequest::default()
        };
        let now = "2027-01-05T08:00:00Z".parse().unwrap();
        Self {
            task: Task::new(request, CONFIG.rules("csdn", None), now),
            now,
        }
    }

    /// The names of the status events that the look owes.
    fn look(
        &mut self,
        minutes_later: i64,
        seen: &Sighting,
        hold: Hold,
    ) -> Vec<(Kind, &'static str)> {
        self.now = after(self.now, SignedDuration::from_mins(minutes_later));
        let moved = advance(
            &self.task,
            seen,
            &Context {
                hold,
                ..Context::default()
            },
            CONFIG.rules("csdn", None),
            self.now,
        );
        self.task = moved.task;
        let of_status = ["post.verified", "post.failed", "post.lost", "post.unknown"];
        moved
            .alerts
            .iter()
            .filter(|alert| of_status.contains(&alert.name))
            .map(|alert| (alert.kind, alert.name))
            .collect()
    }

    fn after(&mut self, minutes_later: i64, state: State) -> TaskStatus {
        self.look(minutes_later, &sighting(state, Outcome::Pass), Hold::Free);
        self.task.status
    }
}

fn pause() -> impl Strategy<Value = i64> {
    prop_oneof![0..10i64, 10..120i64, 120..6000i64]
}

fn looks() -> impl Strategy<Value = Vec<(i64, Sighting, Hold)>> {
    let search = prop::sample::select(vec![Outcome::Pass, Outcome::Fail, Outcome::Unknown]);
    let hold = prop_oneof![8 => Just(Hold::Free), 1 => Just(Hold::Host), 1 => Just(Hold::Expired)];
    let look = (pause(), prop::sample::select(STATES.to_vec()), search, hold);
    prop::collection::vec(
        look.prop_map(|(pause, state, search, hold)| (pause, sighting(state, search), hold)),
        0..30,
    )
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn only_a_look_with_every_condition_passing_verifies(looks in looks()) {
        let mut life = Life::new();
        for (pause, seen, hold) in looks {
            let before = life.task.status;
            let events = life.look(pause, &seen, hold);
            let all_pass = seen.verdict.conditions.iter().all(|condition| condition.outcome == Outcome::Pass);
            if life.task.status == TaskStatus::Verified && before != TaskStatus::Verified {
                prop_assert!(all_pass);
            }
            prop_assert!(!all_pass || life.task.status == TaskStatus::Verified);
            prop_assert_eq!(events.len(), usize::from(before != life.task.status));
            prop_assert!(life.task.status != TaskStatus::Pending || life.task.next_check_at > Some(life.now));
        }
    }

    #[test]
    fn walls_never_fail_or_lose_a_task(history in looks(), walls in prop::collection::vec(pause(), 1..20)) {
        let mut life = Life::new();
        for (pause, seen, hold) in history {
            life.look(pause, &seen, hold);
        }
        let before = life.task.status;
        for pause in walls {
            let status = life.after(pause, State::Unknown);
            prop_assert!(status == before || status == TaskStatus::Unknown);
        }
    }
}

#[test]
fn a_no_needs_two_looks_five_minutes_apart_and_a_wall_between_does_not_reset_it() {
    let mut life = Life::new();
    assert_eq!(life.after(5, State::Live), TaskStatus::Verified);
    assert_eq!(life.after(60, State::Removed), TaskStatus::Verified);
    assert_eq!(life.after(4, State::Removed), TaskStatus::Verified);
    assert_eq!(life.after(1, State::Unknown), TaskStatus::Verified);
    assert_eq!(life.after(1, State::NotFound), TaskStatus::Lost);
    assert_eq!(life.after(60, State::Live), TaskStatus::Verified);
}

#[test]
fn a_missing_post_fails_only_past_its_deadline() {
    let mut life = Life::new();
    let statuses = [5, 23 * 60, 60].map(|minutes| life.after(minutes, State::NotFound));
    assert_eq!(
        statuses,
        [TaskStatus::Pending, TaskStatus::Pending, TaskStatus::Failed]
    );
}

#[test]
fn three_walled_looks_past_the_deadline_give_unknown() {
    let mut life = Life::new();
    let statuses = [25 * 60, 5, 5].map(|minutes| life.after(minutes, State::Unknown));
    assert_eq!(
        statuses,
        [
            TaskStatus::Pending,
            TaskStatus::Pending,
            TaskStatus::Unknown
        ]
    );
}

#[test]
fn a_verified_post_outlasts_walls_for_three_days() {
    let mut life = Life::new();
    life.after(5, State::Live);
    let statuses = [60, 70 * 60, 60].map(|minutes| life.after(minutes, State::Unknown));
    assert_eq!(
        statuses,
        [
            TaskStatus::Verified,
            TaskStatus::Verified,
            TaskStatus::Unknown
        ]
    );
}

#[test]
fn no_look_moves_a_cancelled_task() {
    let mut life = Life::new();
    life.task.stop(Message::default(), life.now);
    assert_eq!(life.after(5, State::Live), TaskStatus::Cancelled);
    assert_eq!(life.task.next_check_at, None);
}
