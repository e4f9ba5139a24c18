//! The rows of the state machine, one at a time.

use pubverify_probes::parse_count;

use super::{
    TaskStatus::{Cancelled, Failed, Lost, Pending, Unknown, Verified},
    *,
};

const HOUR: i64 = 60;
const DAY: i64 = 24 * HOUR;
const REMOVED: Shows = Shows::Absent(State::Removed);
const RETITLED: Article = Article {
    is_retitled: true,
    ..WHOLE
};

#[test]
fn a_no_needs_two_looks_five_minutes_apart_and_a_wall_between_does_not_reset_it() {
    let mut life = Life::verified(CSDN);
    assert_eq!(life.after(HOUR, REMOVED), Verified);
    assert_eq!(life.after(4, REMOVED), Verified);
    assert_eq!(life.after(1, Shows::Wall), Verified);
    assert_eq!(life.after(1, NOT_FOUND), Lost);
    assert_eq!(life.after(HOUR, LIVE), Verified);
}

#[test]
fn a_missing_post_fails_only_past_its_deadline() {
    let mut life = Life::new(CSDN);
    let statuses = [5, 23 * HOUR, HOUR].map(|minutes| life.after(minutes, NOT_FOUND));
    assert_eq!(statuses, [Pending, Pending, Failed]);
}

#[test]
fn three_walled_looks_past_the_deadline_give_unknown() {
    let mut life = Life::new(CSDN);
    let statuses = [25 * HOUR, 5, 5].map(|minutes| life.after(minutes, Shows::Wall));
    assert_eq!(statuses, [Pending, Pending, Unknown]);
}

#[test]
fn a_verified_post_outlasts_walls_for_three_days() {
    let mut life = Life::verified(CSDN);
    let statuses = [DAY, DAY, 23 * HOUR, HOUR].map(|minutes| life.after(minutes, Shows::Wall));
    assert_eq!(statuses, [Verified, Verified, Verified, Unknown]);
}

#[test]
fn time_with_no_runner_is_no_time_behind_a_wall() {
    let mut life = Life::verified(CSDN);
    let statuses = [3 * DAY, 6, DAY, DAY, DAY].map(|minutes| life.after(minutes, Shows::Wall));
    assert_eq!(statuses, [Verified, Verified, Verified, Verified, Unknown]);
}

#[test]
fn no_look_moves_a_cancelled_task() {
    let mut life = Life::new(CSDN);
    life.task.stop(Message::default(), life.now);
    assert_eq!(life.after(5, LIVE), Cancelled);
    assert_eq!(life.task.next_check_at, None);
}

#[test]
fn a_retitled_post_behind_a_paywall_is_lost_and_gains_no_day() {
    let paywalled = Shows::Article(Article {
        restriction: Some(State::Restricted),
        ..RETITLED
    });
    for url in [CSDN, BLOG] {
        let mut life = Life::verified(url);
        assert_eq!(life.after(DAY, paywalled), Verified);
        assert_eq!(life.after(5, paywalled), Lost);
        assert_eq!(life.task.state, Some(State::Restricted));
        assert_eq!(
            life.task.reason.to_string(),
            "it was live, and is gone: a paywall"
        );
        assert_eq!(life.task.days_confirmed, 1);
    }
}

#[test]
fn a_lost_post_that_returns_under_another_title_is_verified_again() {
    for url in [CSDN, BLOG] {
        let mut life = Life::verified(url);
        life.after(HOUR, REMOVED);
        life.after(5, REMOVED);
        assert_eq!(life.after(HOUR, Shows::Article(RETITLED)), Verified);
        assert_eq!(life.told, ["post.lost", "post.verified", "post.changed"]);
    }
}

#[test]
fn another_post_in_a_lost_ones_place_is_no_return() {
    let mut life = Life::verified(BLOG);
    life.after(HOUR, REMOVED);
    life.after(5, REMOVED);
    assert_eq!(life.after(HOUR, ANOTHER_POST), Lost);
}

#[test]
fn an_outage_its_recovery_a_wall_and_one_miss_confirm_nothing() {
    let mut life = Life::verified(BLOG);
    life.look(HOUR, NOT_FOUND, Some(Control::Missing));
    life.look(5, NOT_FOUND, Some(Control::Missing));
    life.around
        .host
        .note_post("blog.example", Control::Readable, life.now);
    life.after(5, Shows::Wall);
    assert_eq!(life.after(5, NOT_FOUND), Verified);
    assert_eq!(life.after(5, NOT_FOUND), Lost);
}

#[test]
fn misses_that_outlast_a_hold_count_after_all() {
    let mut life = Life::verified(BLOG);
    let statuses = [HOUR, 23 * HOUR, HOUR]
        .map(|minutes| life.look(minutes, NOT_FOUND, Some(Control::Missing)));
    assert_eq!(statuses, [Verified, Verified, Lost]);
}

#[test]
fn a_lost_task_is_not_held_with_its_host() {
    let mut life = Life::verified(BLOG);
    life.after(HOUR, REMOVED);
    life.after(5, REMOVED);
    life.look(HOUR, NOT_FOUND, Some(Control::Missing));
    assert_eq!(life.task.standing_label().to_string(), "lost");
    assert_eq!(life.task.state, Some(State::Removed));
}

fn failed_for_404s() -> Life {
    let mut life = Life::new(BLOG);
    life.after(5, NOT_FOUND);
    assert_eq!(life.after(DAY, NOT_FOUND), Failed);
    life
}

#[test]
fn a_failed_task_gives_its_present_reason() {
    let mut life = failed_for_404s();
    assert_eq!(life.after(HOUR, Shows::Unfamiliar), Failed);
    let reason = life.task.reason.to_string();
    assert!(reason.contains("an empty shell"), "{reason}");
    assert!(!reason.contains("404"), "{reason}");
}

#[test]
fn a_passing_wall_leaves_a_failed_tasks_reason_and_a_lasting_one_does_not() {
    let mut life = failed_for_404s();
    life.after(HOUR, Shows::Wall);
    assert_eq!(life.task.state, Some(State::NotFound));
    life.after(DAY, Shows::Wall);
    assert_eq!(life.task.state, Some(State::Unknown));
}

#[test]
fn one_look_after_a_leap_of_the_clock_fails_no_task() {
    let mut life = Life::new(CSDN);
    life.after(5, NOT_FOUND);
    assert_eq!(life.after(100 * DAY, NOT_FOUND), Pending);
    assert_eq!(life.after(5, NOT_FOUND), Failed);
}

#[test]
fn an_imported_zero_warns_once_though_the_post_is_walled() {
    let mut life = Life::new(BLOG);
    life.after(5, Shows::Wall);
    let mut import = |minutes_later, reads| {
        life.pass(minutes_later);
        let alert = life
            .task
            .note_imported_reads(parse_count(reads).unwrap(), life.now);
        alert.map(|alert| alert.name.as_str())
    };
    assert_eq!(import(HOUR, "0"), None);
    assert_eq!(import(6 * HOUR, "3"), None);
    assert_eq!(import(HOUR, "0"), Some("post.no_reach"));
    assert_eq!(import(DAY, "0"), None);
}

fn minutes_to_next_look(life: &Life) -> i64 {
    let due = life.task.next_check_at.unwrap();
    due.duration_since(life.now).as_mins()
}

#[test]
fn a_fresh_post_is_looked_at_every_two_hours_and_soon_after_a_wall() {
    let mut life = Life::verified(CSDN);
    let mut pause_after = |minutes, shows| {
        life.after(minutes, shows);
        minutes_to_next_look(&life)
    };
    assert_eq!(pause_after(HOUR, LIVE), HOUR);
    assert_eq!(pause_after(DAY, LIVE), 2 * HOUR);
    let after_walls = [120, 15, 30, 60, 120].map(|minutes| pause_after(minutes, Shows::Wall));
    assert_eq!(after_walls, [15, 30, 60, 120, 120]);
    assert_eq!(pause_after(DAY, LIVE), 2 * HOUR);
    assert!(pause_after(DAY, LIVE) > 12 * HOUR);
}

#[test]
fn a_listing_that_does_not_answer_is_told_from_one_that_lacks_the_post() {
    let listed = |is_listed| Shows::Article(Article { is_listed, ..WHOLE });
    let mut life = Life::new(CSDN);
    let mut listing_after = |shows| {
        life.after(5, shows);
        (life.task.walled_listing(), life.task.is_unlisted())
    };
    assert_eq!(listing_after(Shows::Wall), (None, false));
    assert_eq!(listing_after(listed(None)), (Some(Listing::Search), false));
    assert_eq!(listing_after(Shows::Wall), (Some(Listing::Search), false));
    assert_eq!(listing_after(listed(Some(false))), (None, true));
    assert_eq!(listing_after(LIVE), (None, false));
}

#[test]
fn the_id_that_a_page_declares_outranks_its_title_and_its_text() {
    let with_id = |declared_id, article| {
        Shows::Article(Article {
            declared_id,
            ..article
        })
    };
    let revised = Article {
        is_rewritten: true,
        ..RETITLED
    };
    let mut life = Life::new(BLOG);
    assert_eq!(life.after(5, with_id(Some(68), WHOLE)), Verified);
    assert_eq!(life.after(HOUR, with_id(None, WHOLE)), Verified);
    let namesake = with_id(Some(69), WHOLE);
    let statuses = [HOUR, 5].map(|minutes| life.after(minutes, namesake));
    assert_eq!(statuses, [Verified, Lost]);
    assert!(life.task.reason.to_string().contains("id 69"));
    assert_eq!(life.after(HOUR, with_id(Some(68), revised)), Verified);
}
