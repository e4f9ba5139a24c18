//! What holds for any run of looks.

use proptest::{prelude::*, sample::select};

use super::*;
use crate::{
    domain::verdict::{ConditionName, Outcome},
    testing::seeded,
};

type Look = (i64, Shows, Hold);

fn pause() -> impl Strategy<Value = i64> {
    prop_oneof![0..10i64, 10..120i64, 120..6000i64]
}

/// With an id and a listing or with neither, and with a title or without.
fn start() -> impl Strategy<Value = (&'static str, Option<&'static str>)> {
    (select(&[CSDN, BLOG][..]), select(&[Some(TITLE), None][..]))
}

fn article() -> impl Strategy<Value = Shows> {
    let restriction = select(&[State::Restricted, State::UnderReview, State::Unknown][..]);
    let parts = (
        prop::bool::weighted(0.3),
        prop::bool::weighted(0.2),
        prop::option::weighted(0.25, restriction),
        any::<Option<bool>>(),
    );
    parts.prop_map(|(is_retitled, is_rewritten, restriction, is_listed)| {
        Shows::Article(Article {
            is_retitled,
            is_rewritten,
            restriction,
            is_listed,
            declared_id: None,
        })
    })
}

fn wall() -> impl Strategy<Value = Shows> {
    select(&[Shows::Wall, Shows::Unfamiliar, Shows::NoConnection][..])
}

fn shows() -> impl Strategy<Value = Shows> {
    use State::{Mismatch, NotFound, Rejected, Removed, Restricted, UnderReview};
    let absent = select(
        &[
            NotFound,
            NotFound,
            Removed,
            Rejected,
            Restricted,
            UnderReview,
            Mismatch,
        ][..],
    );
    prop_oneof![3 => article(), 3 => absent.prop_map(Shows::Absent), 1 => wall()]
}

fn looks() -> impl Strategy<Value = Vec<Look>> {
    let holds = select(&[Hold::Host, Hold::Network, Hold::Expired, Hold::Drifting][..]);
    let hold = prop_oneof![3 => Just(Hold::Free), 1 => holds];
    prop::collection::vec((pause(), shows(), hold), 0..25)
}

/// The task before a look, the look, and what came of it.
struct Moved {
    before: Task,
    seen: Observation,
    hold: Hold,
    now: Timestamp,
    after: Transition,
}

fn live((url, title): (&str, Option<&str>), looks: impl IntoIterator<Item = Look>) -> Vec<Moved> {
    let mut life = Life::asking(url, title);
    let take = |(pause, shows, hold)| {
        life.pass(pause);
        let seen = observe(&life.task, shows, life.now);
        // Only an unfamiliar page is ever put down to drift.
        let hold = if hold == Hold::Drifting && !seen.was_unfamiliar {
            Hold::Free
        } else {
            hold
        };
        let context = LookContext {
            hold,
            ..LookContext::default()
        };
        let after = advance(&life.task, &seen, &context, life.rules(), life.now);
        let before = std::mem::replace(&mut life.task, after.task.clone());
        Moved {
            before,
            seen,
            hold,
            now: life.now,
            after,
        }
    };
    looks.into_iter().map(take).collect()
}

impl Moved {
    fn became(&self, status: TaskStatus) -> bool {
        self.before.status != status && self.after.task.status == status
    }

    fn passes(&self, name: ConditionName) -> bool {
        self.seen.verdict.outcome(name) == Some(Outcome::Pass)
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn only_a_look_with_every_condition_passing_verifies_at_first(start in start(), looks in looks()) {
        for moved in live(start, looks) {
            if moved.became(TaskStatus::Verified) && moved.before.verified_at.is_none() {
                let mut conditions = moved.seen.verdict.conditions.iter();
                prop_assert!(conditions.all(|condition| condition.outcome == Outcome::Pass));
            }
        }
    }

    #[test]
    fn a_look_that_fails_reachable_or_moderation_confirms_nothing(start in start(), looks in looks()) {
        for moved in live(start, looks) {
            if !moved.passes(ConditionName::Reachable) || !moved.passes(ConditionName::Moderation) {
                prop_assert!(!moved.became(TaskStatus::Verified));
                prop_assert!(!moved.after.look.confirmed);
                prop_assert_eq!(moved.after.task.days_confirmed, moved.before.days_confirmed);
                prop_assert_eq!(moved.after.task.last_confirmed_at, moved.before.last_confirmed_at);
            }
        }
    }

    #[test]
    fn each_change_of_status_owes_one_event(start in start(), looks in looks()) {
        let of_status = ["post.verified", "post.failed", "post.lost", "post.unknown"];
        for moved in live(start, looks) {
            let events = moved.after.alerts.iter().filter(|alert| of_status.contains(&alert.name.as_str()));
            prop_assert_eq!(events.count(), usize::from(moved.before.status != moved.after.task.status));
        }
    }

    #[test]
    fn a_task_under_watch_always_has_a_later_look(start in start(), looks in looks()) {
        for Moved { after, now, .. } in live(start, looks) {
            if after.task.status == TaskStatus::Pending || now < after.task.watch_until {
                prop_assert!(after.task.next_check_at > Some(now));
            }
        }
    }

    #[test]
    fn our_own_outage_moves_nothing_and_tells_nothing(start in start(), looks in looks()) {
        for moved in live(start, looks).into_iter().filter(|moved| moved.hold == Hold::Network) {
            prop_assert_eq!(moved.after.task.status, moved.before.status);
            prop_assert_eq!(moved.after.alerts, Vec::new());
            prop_assert!(!moved.after.look.confirmed);
        }
    }

    #[test]
    fn one_miss_outside_an_outage_loses_nothing(
        start in start(),
        held in prop::collection::vec((pause(), select(&[NOT_FOUND, Shows::Wall][..])), 1..6),
        hold in select(&[Hold::Host, Hold::Network][..]),
        walls in prop::collection::vec((pause(), wall()), 0..3),
        last in (pause(), shows()),
    ) {
        let looks = [(5, LIVE, Hold::Free)]
            .into_iter()
            .chain(held.into_iter().map(|(pause, shows)| (pause, shows, hold)))
            .chain(walls.into_iter().chain([last]).map(|(pause, shows)| (pause, shows, Hold::Free)));
        prop_assert!(!live(start, looks).iter().any(|moved| moved.became(TaskStatus::Lost)));
    }

    #[test]
    fn walls_never_fail_or_lose_a_task(start in start(), looks in looks()) {
        for moved in live(start, looks) {
            if moved.seen.verdict.state == State::Unknown {
                let status = moved.after.task.status;
                prop_assert!(status == moved.before.status || status == TaskStatus::Unknown);
            }
        }
    }

    #[test]
    fn a_post_that_was_verified_is_so_again_once_it_is_back(start in start(), looks in looks()) {
        // Each rewriting that passes as an edit moves what the post is known by.
        let looks = looks.into_iter().filter(|(_, shows, _)| {
            !matches!(shows, Shows::Article(article) if article.is_rewritten)
        });
        let whole = [(5, LIVE, Hold::Free)];
        let moves = live(start, whole.into_iter().chain(looks).chain(whole));
        prop_assert_eq!(moves[moves.len() - 1].after.task.status, TaskStatus::Verified);
    }
}
