//! One look moves one task.

use jiff::{SignedDuration, Timestamp};
use pubverify_probes::{Counts, State};

use super::{
    Context, Hold, LookRecord, Rules, Shown, Sighting, Source, Task, TaskStatus, Trouble,
    meaning::{Meaning, is_gone},
    reason, schedule, warnings,
};
use crate::domain::{
    event::Alert,
    message::{Message, message},
    outage::Sign,
    time::after,
    verdict::Outcome,
};

pub(super) const MISSES_BEFORE_HIDDEN: u32 = 3;
pub(super) const LATE_LOOKS_BEFORE_UNKNOWN: u32 = 3;
pub(super) const WALLED_BEFORE_UNKNOWN: SignedDuration = SignedDuration::from_hours(72);

/// The task after a look, the look as it is kept, and the notifications that it owes.
pub(crate) struct Transition {
    pub task: Task,
    pub look: LookRecord,
    pub alerts: Vec<Alert>,
    /// The line for the task's history, if its status has changed.
    pub change: Option<Message>,
    /// Whether the look changed its status or its hold, and so is kept for good.
    pub is_milestone: bool,
    /// Whether the look's responses are kept. The first of the two looks that confirm a loss is part of its evidence.
    pub is_evidence: bool,
}

/// One look, with all that it is judged by.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub seen: &'a Sighting,
    pub meaning: Meaning,
    pub context: &'a Context,
    pub rules: Rules<'a>,
    pub now: Timestamp,
}

pub(crate) fn advance(
    before: &Task,
    seen: &Sighting,
    context: &Context,
    rules: Rules<'_>,
    now: Timestamp,
) -> Transition {
    let step = Step {
        seen,
        meaning: meaning_under(context.hold, before, seen),
        context,
        rules,
        now,
    };
    let mut task = before.clone();
    let mut alerts = Vec::new();
    if before.status != TaskStatus::Cancelled {
        note_trouble(&mut task, seen, now);
        remember(&mut task, step);
        let status = next_status(&task, step);
        if let Some((state, reason)) = reason::describe(&task, status, step) {
            task.state = Some(state);
            task.reason = reason;
        }
        if status != task.status {
            alerts.extend(change_status(&mut task, status, now));
        }
        if confirms_day(&task, step) {
            task.confirm(rules.zone, now);
        }
        alerts.extend(warnings::due(before, &mut task, step));
        task.next_check_at = schedule::after_look(&task, step);
    }
    let has_changed = task.status != before.status;
    Transition {
        look: record(&task, step),
        alerts,
        change: has_changed.then(|| match seen.source {
            Source::Har => message!("watch-from-har", reason = task.reason),
            Source::Http | Source::Browser => task.reason.clone(),
        }),
        is_milestone: has_changed || task.held != before.held,
        is_evidence: has_changed || (task.is_in_doubt() && !before.is_in_doubt()),
        task,
    }
}

/// Whether the hold is about this look. A site's own notice counts even while its other posts are missing.
fn is_excused(hold: Hold, meaning: Meaning) -> bool {
    hold == Hold::Network || (hold == Hold::Host && meaning.is_unexplained())
}

/// What an outage shows is no sight of the post, and no news of one that has failed or is lost already.
fn meaning_under(hold: Hold, task: &Task, seen: &Sighting) -> Meaning {
    let meaning = Meaning::of(task, seen);
    let is_settled = matches!(task.status, TaskStatus::Failed | TaskStatus::Lost);
    if is_excused(hold, meaning) && (is_settled || meaning.shows_post()) {
        Meaning::Nothing
    } else {
        meaning
    }
}

fn confirms_day(task: &Task, step: Step<'_>) -> bool {
    task.status == TaskStatus::Verified && step.meaning.shows_post()
}

fn note_trouble(task: &mut Task, seen: &Sighting, now: Timestamp) {
    let sign = Sign::of(task, seen, now);
    let since = task.troubled_since(sign).unwrap_or(now);
    task.memory.trouble = sign.symptom().map(|symptom| Trouble { symptom, since });
}

fn remember(task: &mut Task, step: Step<'_>) {
    let verdict = &step.seen.verdict;
    task.skipped.clone_from(&verdict.skipped);
    task.conditions.clone_from(&verdict.conditions);
    remember_lateness(task, step);
    remember_misses(task, step);
    if step.meaning == Meaning::Nothing {
        remember_wall(task, step);
        return;
    }
    task.memory.walls_in_a_row = 0;
    task.memory.walled_since = None;
    task.memory.last_definite_at = Some(step.now);
    if step.seen.has_post && step.meaning != Meaning::Replaced && !task.held {
        task.counts = verdict.counts.or(task.counts);
    }
    if step.meaning.shows_post() {
        remember_post(task, step);
    }
}

fn remember_lateness(task: &mut Task, step: Step<'_>) {
    let is_unsettled = match step.meaning {
        Meaning::Nothing => true,
        Meaning::Readable => step.seen.verdict.listing() != Some(Outcome::Fail),
        _ => false,
    };
    let counts = task.status == TaskStatus::Pending && step.context.hold != Hold::Network;
    if counts && is_unsettled && task.is_late(step.rules, step.now) {
        task.memory.unsettled_late_looks += 1;
    }
}

fn remember_misses(task: &mut Task, step: Step<'_>) {
    let hold = step.context.hold;
    let is_held = match step.meaning {
        Meaning::Nothing => task.held && hold.is_outage(),
        meaning => is_excused(hold, meaning),
    };
    let streak = &mut task.memory.miss_streak;
    // What it said during an outage is no evidence, unless that went on for too long to be one.
    if task.held && !is_held && hold != Hold::Expired {
        streak.clear();
    }
    if let Some(since) = step.context.sound_since {
        streak.forget_before(since);
    }
    if let Some(state) = step.meaning.miss() {
        streak.add(state, step.now);
    } else if step.meaning.shows_post() {
        streak.clear();
    }
    task.held = is_held;
}

fn remember_wall(task: &mut Task, step: Step<'_>) {
    let memory = &mut task.memory;
    memory.walls_in_a_row += 1;
    memory.walled_since = memory
        .last_definite_at
        .map(|at| after(at, step.context.downtime.within(at, step.now)));
}

fn remember_post(task: &mut Task, step: Step<'_>) {
    let verdict = &step.seen.verdict;
    task.first_readable_at.get_or_insert(step.now);
    task.shown = Shown {
        title: verdict.title.clone(),
        author: verdict.author.clone(),
        published_at: verdict.published_at.or(task.shown.published_at),
        fingerprint: step
            .seen
            .fingerprint
            .clone()
            .or(task.shown.fingerprint.take()),
    };
    match verdict.listing() {
        Some(Outcome::Pass) => task.listed_at = task.listed_at.or(Some(step.now)),
        Some(Outcome::Fail) => task.memory.listing_misses += 1,
        _ => {}
    }
}

fn next_status(task: &Task, step: Step<'_>) -> TaskStatus {
    let is_frozen = match step.context.hold {
        Hold::Network => true,
        Hold::Drifting => step.now < task.watch_until,
        _ => task.held,
    };
    if is_frozen {
        return task.status;
    }
    let moved = match step.meaning {
        Meaning::AllPass => Some(TaskStatus::Verified),
        Meaning::Readable | Meaning::Edited if task.verified_at.is_some() => {
            Some(TaskStatus::Verified)
        }
        Meaning::Replaced => {
            let is_confirmed = task.memory.miss_streak.confirms(|_| true, step.now);
            is_confirmed.then_some(TaskStatus::Lost)
        }
        Meaning::Breach => {
            let is_mismatch = |state| state == State::Mismatch;
            let is_confirmed = task.memory.miss_streak.confirms(is_mismatch, step.now);
            // A post that is seen is not lost, and that needs no second look.
            (is_confirmed || task.status == TaskStatus::Lost).then_some(TaskStatus::Failed)
        }
        Meaning::No(state) => after_a_no(task, state, step),
        Meaning::Readable if is_hidden(task, step) => Some(TaskStatus::Failed),
        Meaning::Readable | Meaning::Edited | Meaning::Nothing => {
            has_waited_in_vain(task, step).then_some(TaskStatus::Unknown)
        }
    };
    moved.unwrap_or(task.status)
}

fn is_open(task: &Task) -> bool {
    matches!(task.status, TaskStatus::Pending | TaskStatus::Unknown)
}

fn after_a_no(task: &Task, state: State, step: Step<'_>) -> Option<TaskStatus> {
    let streak = &task.memory.miss_streak;
    let was_live = task.first_readable_at.is_some();
    if was_live && is_gone(state) {
        return streak
            .confirms(is_gone, step.now)
            .then_some(TaskStatus::Lost);
    }
    let is_final = |state| matches!(state, State::Rejected | State::Removed);
    let has_failed = streak.confirms(is_final, step.now)
        || (task.is_late(step.rules, step.now) && streak.confirms(|_| true, step.now));
    (is_open(task) && has_failed).then_some(TaskStatus::Failed)
}

fn is_hidden(task: &Task, step: Step<'_>) -> bool {
    is_open(task)
        && step.seen.verdict.state == State::Hidden
        && task.memory.listing_misses >= MISSES_BEFORE_HIDDEN
        && step.context.is_settled(step.now)
}

fn has_waited_in_vain(task: &Task, step: Step<'_>) -> bool {
    let memory = &task.memory;
    match task.status {
        TaskStatus::Pending => memory.unsettled_late_looks >= LATE_LOOKS_BEFORE_UNKNOWN,
        // One wall is not three days of walls, however long ago the last look was.
        TaskStatus::Verified => {
            let overdue = memory
                .walled_since
                .map(|since| after(since, WALLED_BEFORE_UNKNOWN));
            memory.walls_in_a_row > 1 && overdue.is_some_and(|overdue| step.now >= overdue)
        }
        _ => false,
    }
}

pub(super) fn change_status(task: &mut Task, status: TaskStatus, now: Timestamp) -> Option<Alert> {
    let reason = &task.reason;
    let alert = match status {
        TaskStatus::Verified if task.verified_at.is_some() => {
            Alert::done("post.verified", message!("watch-verified-again", reason))
        }
        TaskStatus::Verified => Alert::done("post.verified", message!("watch-verified", reason)),
        TaskStatus::Failed => Alert::error("post.failed", message!("watch-failed", reason)),
        TaskStatus::Lost => Alert::error("post.lost", message!("watch-lost", reason)),
        TaskStatus::Unknown => Alert::error("post.unknown", message!("watch-unknown", reason)),
        TaskStatus::Pending | TaskStatus::Cancelled => return None,
    };
    task.status = status;
    task.status_since = now;
    task.lost_at = (status == TaskStatus::Lost).then_some(now);
    if status == TaskStatus::Verified {
        task.verified_at.get_or_insert(now);
    }
    Some(alert)
}

fn record(task: &Task, step: Step<'_>) -> LookRecord {
    let verdict = &step.seen.verdict;
    let is_another_page = step.meaning == Meaning::Replaced || step.context.hold == Hold::Network;
    LookRecord {
        at: step.now,
        // A failed or lost task keeps its state through a wall, but this look did not see that.
        state: match step.meaning {
            Meaning::Nothing => State::Unknown,
            _ => task.state.unwrap_or(verdict.state),
        },
        status: task.status,
        confirmed: confirms_day(task, step),
        held: task.held,
        source: step.seen.source,
        title: verdict.title.clone(),
        body_sha256: step.seen.body_sha256.clone(),
        reason: task.reason.clone(),
        counts: if is_another_page {
            Counts::default()
        } else {
            verdict.counts
        },
    }
}
