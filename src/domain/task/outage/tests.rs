use super::*;
use crate::domain::task::tests::{ANOTHER_POST, LIVE, Life, NOT_FOUND, Shows, observe};

const HOUR: SignedDuration = SignedDuration::from_hours(1);

fn verified(hosts: &[&str]) -> Vec<Life> {
    let post = |(number, host)| {
        let mut life = Life::verified(&format!("https://{host}/2027/post-{number}"));
        life.task.id.0 = number as i64;
        life
    };
    hosts.iter().enumerate().map(post).collect()
}

fn survey(
    network: &mut NetworkState,
    lives: &[Life],
    shown: &[Shows],
    now: Timestamp,
) -> Option<&'static str> {
    let look = |(life, &shows): (&Life, _)| (life.task.clone(), observe(&life.task, shows, now));
    let looks: Vec<_> = lives.iter().zip(shown).map(look).collect();
    network
        .note_survey(&looks, now, now)
        .map(|alert| alert.name.as_str())
}

fn is_outage(hosts: &[&str], shown: &[Shows]) -> bool {
    let lives = verified(hosts);
    survey(
        &mut NetworkState::default(),
        &lives,
        shown,
        after(lives[0].now, HOUR),
    )
    .is_some()
}

#[test]
fn unrelated_sites_that_fail_together_are_an_outage() {
    for shows in [Shows::NoConnection, NOT_FOUND, ANOTHER_POST] {
        assert!(
            is_outage(&["a.example", "b.example"], &[shows; 2]),
            "{shows:?}"
        );
    }
}

#[test]
fn one_site_that_fails_is_no_outage() {
    assert!(!is_outage(
        &["a.example", "www.a.example"],
        &[Shows::NoConnection; 2]
    ));
}

#[test]
fn one_post_that_can_be_read_rules_an_outage_out() {
    assert!(!is_outage(
        &["a.example", "b.example", "c.example"],
        &[NOT_FOUND, NOT_FOUND, LIVE]
    ));
}

#[test]
fn each_sites_own_wall_is_no_outage() {
    assert!(!is_outage(&["a.example", "b.example"], &[Shows::Wall; 2]));
}

#[test]
fn a_site_that_died_while_the_network_was_sound_excuses_no_later_loss() {
    let mut lives = verified(&["a.example", "b.example"]);
    lives[0].after(60, Shows::NoConnection);
    let mut network = NetworkState::default();
    network.note_sound(after(lives[0].now, HOUR));
    let later = after(lives[0].now, HOUR * 2);
    assert_eq!(
        survey(
            &mut network,
            &lives,
            &[Shows::NoConnection, NOT_FOUND],
            later
        ),
        None
    );
}

#[test]
fn only_plain_misses_are_held_for_a_day_at_most() {
    for (shows, hold) in [
        (NOT_FOUND, Hold::Expired),
        (ANOTHER_POST, Hold::Network),
        (Shows::NoConnection, Hold::Network),
    ] {
        let lives = verified(&["a.example", "b.example"]);
        let mut network = NetworkState::default();
        survey(&mut network, &lives, &[shows; 2], lives[0].now);
        let later = after(lives[0].now, LONGEST_HOLD);
        assert_eq!(survey(&mut network, &lives, &[shows; 2], later), None);
        let task = &lives[0].task;
        let seen = observe(task, shows, later);
        assert_eq!(
            network.hold(task, &seen, &Timeline::default(), later),
            hold,
            "{shows:?}"
        );
    }
}

#[test]
fn many_hosts_under_one_domain_do_not_crowd_out_another_witness() {
    let mut hosts: Vec<String> = (0..20)
        .map(|number| format!("user{number}.blogs.example"))
        .collect();
    hosts.push("news.example".into());
    let hosts: Vec<&str> = hosts.iter().map(String::as_str).collect();
    let candidates = verified(&hosts).into_iter().map(|life| life.task).collect();
    let witnesses = NetworkState::default().witnesses(candidates, None, Timestamp::UNIX_EPOCH);
    assert_eq!(witnesses.len(), MOST_WITNESSES);
    assert!(witnesses[1].url.contains("news.example"));
}
