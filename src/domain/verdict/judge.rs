//! Findings, the platform's terminal state and the time make a verdict.

use jiff::Timestamp;
use pubverify_probes::{Answer, Findings, Listing, Obstacle, Presence, State};

use super::{Condition, ConditionName as Name, Outcome, Status, Translatable, Verdict};
use crate::domain::{
    look::CheckOptions,
    message::{Message, message},
    phrase,
    platform::Platform,
    time::after,
    words,
};

const SCHEMA_VERSION: u32 = 1;
const LONGEST_TITLE: usize = 500;

struct Conclusion {
    state: State,
    status: Status,
    reason: Message,
}

struct Judge<'a> {
    findings: &'a Findings,
    asked: &'a CheckOptions,
    platform: &'a Platform,
    now: Timestamp,
}

pub(crate) fn judge(
    findings: &Findings,
    asked: &CheckOptions,
    platform: &Platform,
    now: Timestamp,
) -> Verdict {
    let judge = Judge {
        findings,
        asked,
        platform,
        now,
    };
    let conditions = judge.conditions();
    let conclusion = judge.conclude(&conditions);
    let (target, post) = (&findings.target, findings.post());
    let shortened = |text: &String| words::shortened(text, LONGEST_TITLE);
    let skipped = target.listing().filter(|&listing| judge.skips(listing));
    Verdict {
        schema_version: SCHEMA_VERSION,
        url: target.url.to_string(),
        platform: target.platform.clone(),
        post_id: target.id.clone(),
        checked_at: now,
        status: conclusion.status,
        state: conclusion.state,
        title: post.and_then(|post| post.title.as_ref()).map(shortened),
        author: post.and_then(|post| post.author.as_ref()).map(shortened),
        published_at: post.and_then(|post| post.published_at),
        reason: conclusion.reason.to_string(),
        conditions,
        counts: post.map(|post| post.counts).unwrap_or_default(),
        skipped: skipped.into_iter().collect(),
        browser: asked.used_browser(),
        warnings: findings.warnings.iter().map(Message::to_string).collect(),
        reason_source: Translatable(Some(conclusion.reason)),
        warnings_source: Translatable(Some(findings.warnings.clone())),
    }
}

fn condition(name: Name, answer: &Answer) -> Condition {
    let (outcome, evidence) = match answer {
        Answer::Pass(evidence) => (Outcome::Pass, evidence),
        Answer::Fail(evidence) => (Outcome::Fail, evidence),
        Answer::Unknown(obstacle) => (Outcome::Unknown, &obstacle.cause),
    };
    Condition::new(name, outcome, evidence.clone())
}

fn unsettled(cause: Message) -> Answer {
    Answer::Unknown(Obstacle::new(cause))
}

fn is_moderation(state: State) -> bool {
    matches!(state, State::UnderReview | State::Rejected | State::Removed)
}

fn reachable(presence: &Presence) -> Answer {
    match presence {
        Presence::Blocked(obstacle) => Answer::Unknown(obstacle.clone()),
        Presence::Absent(state, _) if is_moderation(*state) => {
            Answer::Fail(message!("check-notice-in-its-place"))
        }
        Presence::Absent(_, evidence) => Answer::Fail(evidence.clone()),
        Presence::Post(post) => match &post.restriction {
            Some((state, evidence)) if *state != State::Unknown && !is_moderation(*state) => {
                Answer::Fail(evidence.clone())
            }
            _ => Answer::Pass(post.evidence.clone()),
        },
    }
}

fn moderation(presence: &Presence) -> Answer {
    match presence {
        Presence::Absent(state, evidence) if is_moderation(*state) => {
            Answer::Fail(evidence.clone())
        }
        Presence::Absent(..) | Presence::Blocked(_) => unsettled(message!("check-not-seen")),
        Presence::Post(post) => match &post.restriction {
            None => Answer::Pass(message!("check-public")),
            Some((State::Unknown, evidence)) => unsettled(evidence.clone()),
            Some((state, evidence)) if is_moderation(*state) => Answer::Fail(evidence.clone()),
            Some(_) => unsettled(message!("check-not-seen-whole")),
        },
    }
}

/// What a reader finds instead of the post, with the evidence. Listings play no part.
fn fault(findings: &Findings) -> Option<(State, Message)> {
    let post = match &findings.presence {
        Presence::Blocked(obstacle) => return Some((State::Unknown, obstacle.cause.clone())),
        Presence::Absent(state, evidence) => return Some((*state, evidence.clone())),
        Presence::Post(post) => post,
    };
    let mismatch = |answer: &Option<Answer>| match answer {
        Some(Answer::Fail(evidence)) => Some((State::Mismatch, evidence.clone())),
        _ => None,
    };
    // A paywall explains a missing ending.
    mismatch(&findings.title)
        .or_else(|| post.restriction.clone())
        .or_else(|| mismatch(&findings.text))
        .or_else(|| Some((State::Mismatch, broken_terms(findings)?)))
}

fn term_answers(findings: &Findings) -> [(Name, Option<&Answer>); 3] {
    let terms = &findings.terms;
    [
        (Name::Mention, terms.mention.as_ref()),
        (Name::Link, terms.link.as_ref()),
        (Name::Indexable, terms.indexable.as_ref()),
    ]
}

/// All of them, since they are all to be put to the publisher.
fn broken_terms(findings: &Findings) -> Option<Message> {
    let broken = term_answers(findings)
        .into_iter()
        .filter_map(|(_, answer)| match answer {
            Some(Answer::Fail(evidence)) => Some(evidence),
            _ => None,
        });
    Some(Message::clauses(broken)).filter(|broken| !broken.is_empty())
}

impl Judge<'_> {
    fn skips(&self, listing: Listing) -> bool {
        self.asked.skip.contains(&listing) || self.platform.skip.contains(&listing)
    }

    fn needed_listing(&self) -> Option<Listing> {
        let listing = self.findings.target.listing();
        listing.filter(|&listing| !self.skips(listing))
    }

    fn conditions(&self) -> Vec<Condition> {
        let (findings, asked) = (self.findings, self.asked);
        let mut conditions = vec![
            condition(Name::Reachable, &reachable(&findings.presence)),
            condition(Name::Moderation, &moderation(&findings.presence)),
        ];
        let terms = &asked.terms;
        for (name, is_asked, found) in [
            (
                Name::Title,
                asked.title.is_some() && !terms.any_title,
                &findings.title,
            ),
            (Name::Text, asked.text.is_some(), &findings.text),
        ] {
            if let Some(answer) = found {
                conditions.push(condition(name, answer));
            } else if is_asked && findings.post().is_none() {
                let answer = unsettled(message!("check-nothing-to-compare"));
                conditions.push(condition(name, &answer));
            }
        }
        let are_asked = [
            !terms.mentions.is_empty(),
            !terms.links.is_empty(),
            terms.indexable,
        ];
        let unseen = unsettled(message!("check-nothing-to-compare"));
        for ((name, found), is_asked) in term_answers(findings).into_iter().zip(are_asked) {
            if is_asked {
                conditions.push(condition(name, found.unwrap_or(&unseen)));
            }
        }
        if let Some(listing) = self.needed_listing() {
            let unasked = if asked.was_listed {
                Answer::Pass(message!("check-listed-earlier"))
            } else {
                unsettled(message!("check-listing-not-asked"))
            };
            let answer = findings.listing.as_ref().unwrap_or(&unasked);
            conditions.push(condition(Name::of_listing(listing), answer));
        }
        conditions
    }

    fn conclude(&self, conditions: &[Condition]) -> Conclusion {
        let Some((state, evidence)) = fault(self.findings) else {
            let mut live = self.conclude_live(conditions);
            if let Some(caveat) = &self.findings.caveat {
                live.reason = Message::clauses([&live.reason, caveat]);
            }
            return live;
        };
        let (status, reason) = match state {
            State::Unknown => {
                let cause = self.with_advice(evidence, self.findings.obstacle());
                (Status::Unknown, message!("check-cannot-tell", cause))
            }
            State::Removed | State::Rejected => (Status::Failed, evidence),
            _ => self.not_yet(state, evidence),
        };
        Conclusion {
            state,
            status,
            reason,
        }
    }

    fn with_advice(&self, cause: Message, obstacle: Option<&Obstacle>) -> Message {
        let advice = obstacle.and_then(|obstacle| self.advice(obstacle));
        Message::clauses([cause].into_iter().chain(advice.map(phrase::advice)))
    }

    /// What the user can do about an obstacle.
    fn advice(&self, obstacle: &Obstacle) -> Option<Message> {
        let used_browser = self.asked.used_browser();
        if obstacle.browser_failed {
            return None;
        }
        if !obstacle.is_wall {
            return (obstacle.needs_browser && !used_browser)
                .then(|| message!("check-try-browser"));
        }
        // Neither waiting nor a browser mends a link that lacks a part.
        if let Some(warning) = self.findings.target.warning() {
            return Some(warning.clone());
        }
        if used_browser {
            return Some(message!("check-browser-walled-too"));
        }
        let own = self.platform.probe.wall_advice.message();
        Some(if own.is_empty() {
            message!("check-wall-advice")
        } else {
            own.clone()
        })
    }

    fn not_yet(&self, state: State, evidence: Message) -> (Status, Message) {
        let published_at = self.asked.published_at;
        let is_scheduled = published_at.is_some_and(|published| published > self.now);
        let reason = match state {
            State::NotFound if is_scheduled => message!("check-scheduled", evidence),
            State::NotFound => message!("check-not-there", evidence),
            _ => evidence,
        };
        let deadline = self.platform.deadline;
        if published_at.is_some_and(|published| self.now > after(published, deadline)) {
            let deadline = phrase::span(deadline);
            return (
                Status::Failed,
                message!("check-past-deadline", reason, deadline),
            );
        }
        (Status::Pending, reason)
    }

    fn conclude_live(&self, conditions: &[Condition]) -> Conclusion {
        let first_with = |outcome| conditions.iter().find(|one| one.outcome == outcome);
        // On a live post, only its listing can fail.
        if let Some(listing) = first_with(Outcome::Fail) {
            return self.conclude_unlisted(listing.name);
        }
        let (status, reason) = match (first_with(Outcome::Unknown), self.needed_listing()) {
            (Some(condition), _) => (Status::Unknown, self.unconfirmed(condition)),
            (None, Some(listing)) => {
                let (listing, platform) = (listing.to_string(), self.platform.label());
                (
                    Status::Verified,
                    message!("check-verified-and-listed", listing, platform),
                )
            }
            (None, None) => (Status::Verified, message!("check-verified")),
        };
        Conclusion {
            state: State::Live,
            status,
            reason,
        }
    }

    fn unconfirmed(&self, condition: &Condition) -> Message {
        let evidence = condition.evidence_message();
        match (condition.name, &self.findings.text) {
            (Name::Text, Some(Answer::Unknown(obstacle))) => {
                let evidence = self.with_advice(evidence, Some(obstacle));
                message!("check-text-not-confirmed", evidence)
            }
            (Name::Title, _) => message!("roads-title-not-confirmed", evidence),
            (name, _) if name.is_term() => message!("terms-not-confirmed", evidence),
            (name, _) => {
                let listing = name.to_string();
                let advice = phrase::advice(if self.may_browse_listing() {
                    message!("roads-browse-or-skip-listing", listing)
                } else {
                    message!("check-skip-listing", listing)
                });
                let evidence = Message::clauses([evidence, advice]);
                message!("check-listing-not-confirmed", evidence, listing)
            }
        }
    }

    fn may_browse_listing(&self) -> bool {
        let Some(Answer::Unknown(obstacle)) = &self.findings.listing else {
            return false;
        };
        obstacle.is_wall && !obstacle.browser_failed && !self.asked.used_browser()
    }

    fn conclude_unlisted(&self, listing: Name) -> Conclusion {
        let (listing, platform) = (listing.to_string(), self.platform.label());
        let since = self.asked.live_since.or(self.asked.published_at);
        let grace_ends = after(since.unwrap_or(self.now), self.platform.grace);
        if self.now > grace_ends {
            let grace = phrase::span(self.platform.grace);
            return Conclusion {
                state: State::Hidden,
                status: Status::Failed,
                reason: message!("check-hidden", listing, platform, grace),
            };
        }
        let left = phrase::span(grace_ends.duration_since(self.now));
        Conclusion {
            state: State::Live,
            status: Status::Pending,
            reason: message!("check-not-listed-yet", listing, platform, left),
        }
    }
}
