//! One look moves one task.

use crate::domain::message::Message;
use jiff::{SignedDuration, Timestamp};
use pubverify_probes::{Counts, State, same_title};

use super::{LookRecord, Rules, Shown, Sighting, Task, TaskStatus, host::Hold, schedule, warnings};
use crate::domain::{
    event::Alert,
    time::after,
    verdict::{Outcome, Status},
    words,
};

const MISSES_BEFORE_HIDDEN: u32 = 3;
const LATE_LOOKS_BEFORE_UNKNOWN: u32 = 3;
pub(super) const WALLED_BEFORE_UNKNOWN: SignedDuration = SignedDuration::from_hours(72);

/// The task after a look, the look as it is kept, and the notifications that it owes.
pub(crate) struct Transition {
    pub task: Task,
    pub look: LookRecord,
    pub alerts: Vec<Alert>,
}

/// What a look means for this task, given what it has seen before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    AllPass,
    /// Readable, with a listing or the text still open.
    Readable,
    /// The same post, with another title or text.
    Edited,
    /// Another post stands where this one was.
    Replaced,
    No(State),
    Nothing,
}

fn is_gone(state: State) -> bool {
    matches!(
        state,
        State::NotFound | State::Removed | State::Rejected | State::Restricted | State::UnderReview
    )
}

fn meaning(task: &Task, seen: &Sighting) -> Meaning {
    let verdict = &seen.verdict;
    let has_id = verdict.post_id.is_some();
    let same_text = task
        .shown
        .fingerprint
        .as_ref()
        .zip(seen.fingerprint.as_ref())
        .map(|(before, now)| before.is_mostly(now));
    let retitled = task
        .shown
        .title
        .as_ref()
        .zip(verdict.title.as_ref())
        .is_some_and(|(before, now)| !same_title(before, now));
    let was_live = task.first_readable_at.is_some();
    match verdict.state {
        State::Unknown => Meaning::Nothing,
        State::Mismatch if was_live && (!seen.has_post || (!has_id && same_text != Some(true))) => {
            Meaning::Replaced
        }
        State::Mismatch if task.verified_at.is_some() => Meaning::Edited,
        // With no title or text to go by, any article would pass as this one.
        State::Live
            if was_live
                && !has_id
                && task.title.is_none()
                && task.text.is_none()
                && retitled
                && same_text == Some(false) =>
        {
            Meaning::Replaced
        }
        State::Live if verdict.status == Status::Verified => Meaning::AllPass,
        State::Live | State::Hidden => Meaning::Readable,
        state => Meaning::No(state),
    }
}

pub(crate) fn advance(
    before: &Task,
    seen: &Sighting,
    hold: Hold,
    rules: Rules<'_>,
    now: Timestamp,
) -> Transition {
    let mut task = before.clone();
    let meaning = meaning(before, seen);
    let mut alerts = Vec::new();
    if before.status != TaskStatus::Cancelled {
        remember(&mut task, seen, meaning, hold, rules, now);
        let status = if task.held || (hold == Hold::Drifting && now < task.watch_until) {
            task.status
        } else {
            next_status(&task, seen, meaning, rules, now)
        };
        describe(&mut task, status, seen, meaning, rules);
        if status != task.status {
            alerts.extend(change_status(&mut task, status, now));
        }
        if task.status == TaskStatus::Verified
            && matches!(
                meaning,
                Meaning::AllPass | Meaning::Readable | Meaning::Edited
            )
        {
            confirm(&mut task, rules, now);
        }
        alerts.extend(warnings::due(before, &mut task, seen, meaning, rules, now));
        task.next_check_at = schedule::next_look(&task, rules, now);
    }
    let verdict = &seen.verdict;
    let look = LookRecord {
        at: now,
        state: task.state.unwrap_or(verdict.state),
        status: task.status,
        confirmed: task.status == TaskStatus::Verified
            && matches!(
                meaning,
                Meaning::AllPass | Meaning::Readable | Meaning::Edited
            ),
        held: task.held,
        source: seen.source,
        title: verdict.title.clone(),
        body_sha256: seen.body_sha256.clone(),
        reason: task.reason.clone(),
        counts: if meaning == Meaning::Replaced {
            Counts::default()
        } else {
            verdict.counts
        },
    };
    Transition { task, look, alerts }
}

fn remember(
    task: &mut Task,
    seen: &Sighting,
    meaning: Meaning,
    hold: Hold,
    rules: Rules<'_>,
    now: Timestamp,
) {
    let verdict = &seen.verdict;
    let is_late = now >= after(task.started_at(), rules.platform.deadline);
    let is_unsettled = meaning == Meaning::Nothing
        || (meaning == Meaning::Readable && verdict.listing() != Some(Outcome::Fail));
    task.memory.unsettled_late_looks +=
        u32::from(is_late && is_unsettled && task.status == TaskStatus::Pending);
    task.skipped.clone_from(&verdict.skipped);
    task.conditions.clone_from(&verdict.conditions);
    if meaning == Meaning::Nothing {
        task.memory.walls_in_a_row += 1;
        task.held &= hold == Hold::Held;
        return;
    }
    (task.memory.walls_in_a_row, task.memory.last_definite_at) = (0, Some(now));
    if task.held && hold == Hold::Free {
        // What it said while its whole host was down is no evidence.
        task.memory.miss_streak.clear();
    }
    task.held = hold == Hold::Held && meaning == Meaning::No(State::NotFound);
    match meaning {
        Meaning::No(state) => task.memory.miss_streak.add(state, now),
        Meaning::Replaced => task.memory.miss_streak.add(State::Mismatch, now),
        _ => task.memory.miss_streak.clear(),
    }
    if seen.has_post && meaning != Meaning::Replaced {
        task.counts = verdict.counts.or(task.counts);
    }
    if matches!(
        meaning,
        Meaning::AllPass | Meaning::Readable | Meaning::Edited
    ) {
        task.first_readable_at.get_or_insert(now);
        let fingerprint = seen.fingerprint.clone().or(task.shown.fingerprint.take());
        task.shown = Shown {
            title: verdict.title.clone(),
            author: verdict.author.clone(),
            published_at: verdict.published_at.or(task.shown.published_at),
            fingerprint,
        };
        match verdict.listing() {
            Some(Outcome::Pass) => drop(task.listed_at.get_or_insert(now)),
            Some(Outcome::Fail) => task.memory.listing_misses += 1,
            _ => {}
        }
    }
}

fn next_status(
    task: &Task,
    seen: &Sighting,
    meaning: Meaning,
    rules: Rules<'_>,
    now: Timestamp,
) -> TaskStatus {
    let memory = &task.memory;
    let is_open = matches!(task.status, TaskStatus::Pending | TaskStatus::Unknown);
    let is_late = now >= after(task.started_at(), rules.platform.deadline);
    let was_live = task.first_readable_at.is_some();
    let confirms = |kind: &dyn Fn(State) -> bool| memory.miss_streak.confirms(kind, now);
    match meaning {
        Meaning::AllPass => TaskStatus::Verified,
        Meaning::Replaced if confirms(&|_| true) => TaskStatus::Lost,
        Meaning::No(_) if was_live && confirms(&is_gone) => TaskStatus::Lost,
        Meaning::No(_)
            if is_open
                && !was_live
                && confirms(&|state| matches!(state, State::Rejected | State::Removed)) =>
        {
            TaskStatus::Failed
        }
        Meaning::No(state)
            if is_open && is_late && !(was_live && is_gone(state)) && confirms(&|_| true) =>
        {
            TaskStatus::Failed
        }
        Meaning::Readable
            if is_open
                && task.verified_at.is_none()
                && seen.verdict.state == State::Hidden
                && memory.listing_misses >= MISSES_BEFORE_HIDDEN =>
        {
            TaskStatus::Failed
        }
        Meaning::Readable | Meaning::Nothing
            if task.status == TaskStatus::Pending
                && memory.unsettled_late_looks >= LATE_LOOKS_BEFORE_UNKNOWN =>
        {
            TaskStatus::Unknown
        }
        // One wall after a long pause of the runner's is not three days of walls.
        Meaning::Nothing
            if task.status == TaskStatus::Verified
                && memory.walls_in_a_row > 1
                && memory
                    .last_definite_at
                    .is_some_and(|at| now >= after(at, WALLED_BEFORE_UNKNOWN)) =>
        {
            TaskStatus::Unknown
        }
        _ => task.status,
    }
}

fn describe(
    task: &mut Task,
    status: TaskStatus,
    seen: &Sighting,
    meaning: Meaning,
    rules: Rules<'_>,
) {
    let verdict = &seen.verdict;
    let found = verdict
        .conditions
        .iter()
        .rfind(|condition| condition.outcome == Outcome::Fail)
        .map_or("", |condition| &condition.evidence);
    let was_live = task.first_readable_at.is_some();
    let (state, reason) = match (meaning, status) {
        // A wall says nothing new of a post whose fate is known.
        (Meaning::Nothing, TaskStatus::Failed | TaskStatus::Lost) => return,
        (Meaning::Nothing, _) if task.held => return,
        (Meaning::Readable, TaskStatus::Failed)
            if task.state == Some(State::Hidden) && verdict.state == State::Live =>
        {
            return;
        }
        (Meaning::Nothing, TaskStatus::Unknown) if task.verified_at.is_some() => (
            State::Unknown,
            format!(
                "nothing but walls and errors for {} or more; {}",
                words::span(WALLED_BEFORE_UNKNOWN),
                verdict.reason
            ),
        ),
        (Meaning::No(state), _) if task.held => (
            state,
            "not found, but neither are other posts on its host; held until the host recovers"
                .into(),
        ),
        (Meaning::No(state), TaskStatus::Lost) if is_gone(state) => {
            (state, format!("it was live, and is gone: {found}"))
        }
        (Meaning::No(state), _) if was_live && is_gone(state) => (
            state,
            format!(
                "it was live, and one look has missed it: {found}; a second will confirm or clear that"
            ),
        ),
        (Meaning::No(State::NotFound), TaskStatus::Pending) => (
            State::NotFound,
            format!("not public yet: in review, or never published ({found})"),
        ),
        (Meaning::Replaced, _) => (
            State::Mismatch,
            format!(
                "another post stands in its place: {}",
                if found.is_empty() {
                    format!("“{}”", verdict.title.as_deref().unwrap_or(""))
                } else {
                    found.into()
                }
            ),
        ),
        (Meaning::Edited, _) => (
            State::Mismatch,
            format!("the same post, changed since it was verified: {found}"),
        ),
        (Meaning::Readable, TaskStatus::Pending) if verdict.state == State::Hidden => (
            State::Live,
            format!(
                "readable by link, not yet listed by {}; {} of {MISSES_BEFORE_HIDDEN} misses",
                rules.platform.title, task.memory.listing_misses
            ),
        ),
        _ => (verdict.state, verdict.reason.clone()),
    };
    task.state = Some(state);
    task.reason = reason.into();
}

fn change_status(task: &mut Task, status: TaskStatus, now: Timestamp) -> Option<Alert> {
    let is_back = task.verified_at.is_some();
    (task.status, task.status_since) = (status, now);
    task.lost_at = (status == TaskStatus::Lost).then_some(now);
    let (alert, headline): (fn(&'static str, Message) -> Alert, _) = match status {
        TaskStatus::Verified => {
            task.verified_at.get_or_insert(now);
            (
                Alert::done,
                (
                    "post.verified",
                    if is_back {
                        "Verified again"
                    } else {
                        "Verified"
                    },
                ),
            )
        }
        TaskStatus::Failed => (Alert::error, ("post.failed", "Failed")),
        TaskStatus::Lost => (Alert::error, ("post.lost", "Lost")),
        TaskStatus::Unknown => (Alert::error, ("post.unknown", "Not confirmed")),
        TaskStatus::Pending | TaskStatus::Cancelled => return None,
    };
    Some(alert(
        headline.0,
        format!("{}: {}", headline.1, task.reason).into(),
    ))
}

fn confirm(task: &mut Task, rules: Rules<'_>, now: Timestamp) {
    let today = Some(rules.zone.to_datetime(now).date());
    task.last_confirmed_at = Some(now);
    if task.memory.last_confirmed_day < today {
        task.memory.last_confirmed_day = today;
        task.days_confirmed += 1;
    }
}
