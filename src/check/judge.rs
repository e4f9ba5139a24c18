//! Findings, the platform's terminal state and the time make a verdict. Pure.

use crate::domain::look::CheckOptions;
use crate::domain::message::Message;
use crate::domain::platform::Platform;
use jiff::Timestamp;
use pubverify_probes::{Answer, Findings, Listing, Obstacle, Presence, State};

use crate::domain::verdict::{Condition, ConditionName as Name, Outcome, Status, Verdict};
use crate::domain::{time::after, words};

const SCHEMA_VERSION: u32 = 1;
const LONGEST_TITLE: usize = 500;

fn condition(name: Name, found: &Answer) -> Condition {
    let (outcome, evidence) = match found {
        Answer::Pass(evidence) => (Outcome::Pass, evidence),
        Answer::Fail(evidence) => (Outcome::Fail, evidence),
        Answer::Unknown(obstacle) => (Outcome::Unknown, &obstacle.cause),
    };
    Condition {
        name,
        outcome,
        evidence: evidence.to_string(),
    }
}

fn unsettled(cause: impl Into<Message>) -> Answer {
    Answer::Unknown(Obstacle::new(cause))
}

/// The `reachable` and `moderation` conditions.
fn access(presence: &Presence) -> (Answer, Answer) {
    let is_moderation =
        |state: &State| matches!(state, State::UnderReview | State::Rejected | State::Removed);
    match presence {
        Presence::Blocked(obstacle) => (
            Answer::Unknown(obstacle.clone()),
            unsettled("the post was not seen"),
        ),
        Presence::Absent(state, evidence) if is_moderation(state) => (
            Answer::Fail("a notice stands in its place".into()),
            Answer::Fail(evidence.clone()),
        ),
        Presence::Absent(_, evidence) => (
            Answer::Fail(evidence.clone()),
            unsettled("the post was not seen"),
        ),
        Presence::Post(post) => match &post.restriction {
            None => (
                Answer::Pass(post.evidence.clone()),
                Answer::Pass("public, with no sign of review or removal".into()),
            ),
            Some((State::Unknown, evidence)) => {
                (Answer::Pass(post.evidence.clone()), unsettled(evidence))
            }
            Some((state, evidence)) if is_moderation(state) => (
                Answer::Pass(post.evidence.clone()),
                Answer::Fail(evidence.clone()),
            ),
            Some((_, evidence)) => (
                Answer::Fail(evidence.clone()),
                unsettled("the post was not seen whole"),
            ),
        },
    }
}

/// What a reader finds, apart from listings, and the evidence when that is not the post.
fn state(findings: &Findings) -> (State, Message) {
    let post = match &findings.presence {
        Presence::Blocked(obstacle) => return (State::Unknown, obstacle.cause.clone()),
        Presence::Absent(state, evidence) => return (*state, evidence.clone()),
        Presence::Post(post) => post,
    };
    match (&findings.title, &post.restriction, &findings.text) {
        (Some(Answer::Fail(evidence)), _, _) => (State::Mismatch, evidence.clone()),
        // A paywall explains a missing ending.
        (_, Some(restriction), _) => restriction.clone(),
        (_, _, Some(Answer::Fail(evidence))) => (State::Mismatch, evidence.clone()),
        _ => (State::Live, Message::default()),
    }
}

pub(super) fn judge(
    findings: &Findings,
    asked: &CheckOptions,
    platform: &Platform,
    now: Timestamp,
) -> Verdict {
    let post = if let Presence::Post(post) = &findings.presence {
        Some(post)
    } else {
        None
    };
    let is_skipped =
        |listing: &Listing| asked.skip.contains(listing) || platform.skip.contains(listing);
    let needed = findings
        .target
        .listing()
        .filter(|listing| !is_skipped(listing));

    let (reachable, moderation) = access(&findings.presence);
    let mut conditions = vec![
        condition(Name::Reachable, &reachable),
        condition(Name::Moderation, &moderation),
    ];
    for (name, given, found) in [
        (Name::Title, &asked.title, &findings.title),
        (Name::Text, &asked.text, &findings.text),
    ] {
        let unseen =
            (given.is_some() && post.is_none()).then(|| unsettled("there is no post to compare"));
        conditions.extend(
            found
                .as_ref()
                .or(unseen.as_ref())
                .map(|found| condition(name, found)),
        );
    }
    if let Some(listing) = needed {
        let unasked = if asked.was_listed {
            Answer::Pass("found by an earlier look".into())
        } else {
            unsettled("not asked until the post is readable")
        };
        conditions.push(condition(
            if listing == Listing::Search {
                Name::Search
            } else {
                Name::Profile
            },
            findings.listing.as_ref().unwrap_or(&unasked),
        ));
    }

    let (state, status, reason) = match state(findings) {
        (State::Live, _) => conclude_live(&conditions, needed, asked, platform, now),
        (State::Unknown, cause) => {
            let is_wall =
                matches!(&findings.presence, Presence::Blocked(obstacle) if obstacle.is_wall);
            let advice = match platform.probe.wall_advice.as_str() {
                _ if !is_wall => String::new(),
                _ if asked.browser == Some(true) => "; a browser met it too. Try `visible = true` under [browser], or save a HAR from a private window and give it to --replay".into(),
"" => "; try again later, or with --browser, or save a HAR from a private window and give it to --replay".into(),
                advice => format!("; {advice}"),
            };
            (
                State::Unknown,
                Status::Unknown,
                format!("cannot tell: {cause}{advice}"),
            )
        }
        (state @ (State::Removed | State::Rejected), evidence) => {
            (state, Status::Failed, evidence.to_string())
        }
        (state, evidence) => conclude_not_yet(state, &evidence.to_string(), asked, platform, now),
    };
    Verdict {
        schema_version: SCHEMA_VERSION,
        url: findings.target.url.to_string(),
        platform: findings.target.platform.clone(),
        post_id: findings.target.id.clone(),
        checked_at: now,
        status,
        state,
        title: post
            .and_then(|post| post.title.as_deref())
            .map(|title| words::shortened(title, LONGEST_TITLE)),
        author: post
            .and_then(|post| post.author.as_deref())
            .map(|author| words::shortened(author, LONGEST_TITLE)),
        published_at: post.and_then(|post| post.published_at),
        reason,
        conditions,
        counts: post.map(|post| post.counts).unwrap_or_default(),
        skipped: findings
            .target
            .listing()
            .into_iter()
            .filter(is_skipped)
            .collect(),
        browser: asked.browser == Some(true),
        warnings: findings.warnings.iter().map(Message::to_string).collect(),
    }
}

fn conclude_live(
    conditions: &[Condition],
    listing: Option<Listing>,
    asked: &CheckOptions,
    platform: &Platform,
    now: Timestamp,
) -> (State, Status, String) {
    let first_with = |outcome: Outcome| {
        conditions
            .iter()
            .find(|condition| condition.outcome == outcome)
    };
    let place = if listing == Some(Listing::Profile) {
        "on its author's profile".to_owned()
    } else {
        format!("in {}'s search", platform.title)
    };
    // On a live post, only its listing can fail.
    if first_with(Outcome::Fail).is_some() {
        let left = after(
            asked.live_since.or(asked.published_at).unwrap_or(now),
            platform.grace,
        )
        .duration_since(now);
        return match left.is_negative() {
            true => (
                State::Hidden,
                Status::Failed,
                format!(
                    "readable by link, but not {place} after {} of grace",
                    words::span(platform.grace)
                ),
            ),
            false => (
                State::Live,
                Status::Pending,
                format!(
                    "readable by link, not yet {place}; {} of grace left",
                    words::span(left)
                ),
            ),
        };
    }
    match (first_with(Outcome::Unknown), listing) {
        (
            Some(Condition {
                name: Name::Text,
                evidence,
                ..
            }),
            _,
        ) => (
            State::Live,
            Status::Unknown,
            format!("readable; text not confirmed: {evidence}"),
        ),
        (Some(Condition { name, evidence, .. }), _) => (
            State::Live,
            Status::Unknown,
            format!(
                "readable; listing not confirmed: {evidence}; try again later, or leave it out with --skip {name}"
            ),
        ),
        (None, Some(_)) => (
            State::Live,
            Status::Verified,
            format!("a logged-out reader can see it, and it is {place}"),
        ),
        (None, None) => (
            State::Live,
            Status::Verified,
            "a logged-out reader can see it".into(),
        ),
    }
}

fn conclude_not_yet(
    state: State,
    evidence: &str,
    asked: &CheckOptions,
    platform: &Platform,
    now: Timestamp,
) -> (State, Status, String) {
    let reason = match state {
        State::NotFound if asked.published_at.is_some_and(|published| published > now) => {
            format!("not there yet: it is scheduled for later ({evidence})")
        }
        State::NotFound => format!("not there now: in review, or gone ({evidence})"),
        _ => evidence.to_owned(),
    };
    match asked
        .published_at
        .is_some_and(|published| now > after(published, platform.deadline))
    {
        true => (
            state,
            Status::Failed,
            format!(
                "{reason}; past the deadline of {}",
                words::span(platform.deadline)
            ),
        ),
        false => (state, Status::Pending, reason),
    }
}
