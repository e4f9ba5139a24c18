//! One look moves one task.

use jiff::Timestamp;
use pubverify_probes::{Counts, State};

use super::{
    Hold, LookContext, LookRecord, LookSource, Observation, Rules, Shown, Task, TaskStatus,
    Trouble,
    meaning::{LookOutcome, is_gone},
    reason, schedule,
    step::{
        LATE_LOOKS_BEFORE_UNKNOWN, LookStep, MISSES_BEFORE_HIDDEN, WALLED_BEFORE_UNKNOWN,
        has_stayed_blank,
    },
    warnings,
};
use crate::domain::{
    event::{Alert, EventType},
    message::{Message, message},
    time::after,
    verdict::Outcome,
};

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

pub(crate) fn advance(
    before: &Task,
    seen: &Observation,
    context: &LookContext,
    rules: Rules<'_>,
    now: Timestamp,
) -> Transition {
    let step = LookStep {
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
        forget_needless_title(&mut task, seen);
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
            LookSource::Har => message!("watch-from-har", reason = task.reason),
            LookSource::Http | LookSource::Browser => task.reason.clone(),
        }),
        is_milestone: has_changed || task.held != before.held,
        is_evidence: has_changed || (task.is_in_doubt() && !before.is_in_doubt()),
        task,
    }
}

/// Whether the hold is about this look. A site's own notice counts even while its other posts are missing.
fn is_excused(hold: Hold, meaning: LookOutcome) -> bool {
    hold == Hold::Network || (hold == Hold::Host && meaning.is_unexplained())
}

/// What an outage shows is no sight of the post, and no news of one that has failed or is lost already.
fn meaning_under(hold: Hold, task: &Task, seen: &Observation) -> LookOutcome {
    let meaning = LookOutcome::of(task, seen);
    let is_settled = matches!(task.status, TaskStatus::Failed | TaskStatus::Lost);
    if is_excused(hold, meaning) && (is_settled || meaning.shows_post()) {
        LookOutcome::Nothing
    } else {
        meaning
    }
}

fn confirms_day(task: &Task, step: LookStep<'_>) -> bool {
    task.status == TaskStatus::Verified && step.meaning.shows_post()
}

/// A kind of post that has no titles cannot be held to its job's. One that is withheld may only be hiding its own.
fn forget_needless_title(task: &mut Task, seen: &Observation) {
    let is_shown = seen.has_post && seen.restriction.is_none();
    if task.has_job_title && is_shown && seen.verdict.title.is_none() {
        task.has_job_title = false;
        task.title = None;
    }
}

fn note_trouble(task: &mut Task, seen: &Observation, now: Timestamp) {
    task.memory.trouble = seen.symptom(task, now).map(|symptom| Trouble {
        symptom,
        since: task.troubled_since(symptom).unwrap_or(now),
    });
}

fn remember(task: &mut Task, step: LookStep<'_>) {
    let verdict = &step.seen.verdict;
    task.skipped.clone_from(&verdict.skipped);
    task.conditions.clone_from(&verdict.conditions);
    remember_lateness(task, step);
    remember_misses(task, step);
    if step.meaning == LookOutcome::Nothing {
        remember_wall(task, step);
        return;
    }
    task.memory.inconclusive_looks = 0;
    task.memory.walled_since = None;
    task.memory.blank_since = None;
    task.memory.last_definite_at = Some(step.now);
    if step.seen.has_post && step.meaning != LookOutcome::Replaced && !task.held {
        task.counts = verdict.counts.or(task.counts);
    }
    if step.meaning.shows_post() {
        remember_post(task, step);
    }
}

fn remember_lateness(task: &mut Task, step: LookStep<'_>) {
    let is_unsettled = match step.meaning {
        LookOutcome::Nothing => true,
        LookOutcome::Readable => step.seen.verdict.listing() != Some(Outcome::Fail),
        _ => false,
    };
    let counts = task.status == TaskStatus::Pending && step.context.hold != Hold::Network;
    if counts && is_unsettled && task.is_late(step.rules, step.now) {
        task.memory.unsettled_late_looks += 1;
    }
}

fn remember_misses(task: &mut Task, step: LookStep<'_>) {
    let hold = step.context.hold;
    let is_held = match step.meaning {
        LookOutcome::Nothing => task.held && hold.is_outage(),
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
    // A cached road that repeats the page's "no" must not gain the right to take it back.
    let is_outranked = step.seen.rests_on_cache && task.memory.denied_by.is_some();
    if step.meaning.miss().is_some() && !is_held && !is_outranked {
        task.memory.denied_by.clone_from(&step.seen.road);
    }
    task.held = is_held;
}

fn remember_wall(task: &mut Task, step: LookStep<'_>) {
    let memory = &mut task.memory;
    memory.inconclusive_looks += 1;
    memory.walled_since = memory
        .last_definite_at
        .map(|at| after(at, step.context.downtime.within(at, step.now)));
    // What stood in the post's place during an outage was not its page.
    memory
        .blank_since
        .take_if(|since| Some(*since) < step.context.sound_since);
    if step.seen.was_blank && !step.context.hold.is_outage() {
        memory.blank_since.get_or_insert(step.now);
    }
}

fn remember_post(task: &mut Task, step: LookStep<'_>) {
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
    task.memory.baseline.update(&step.seen.baseline);
    task.memory.denied_by = None;
    task.memory.rests_on_cache = step.seen.rests_on_cache;
    match verdict.listing() {
        Some(Outcome::Pass) => task.listed_at = task.listed_at.or(Some(step.now)),
        Some(Outcome::Fail) => task.memory.listing_misses += 1,
        _ => {}
    }
}

fn next_status(task: &Task, step: LookStep<'_>) -> TaskStatus {
    let is_frozen = match step.context.hold {
        Hold::Network => true,
        Hold::Drifting => step.now < task.watch_until,
        _ => task.held,
    };
    if is_frozen {
        return task.status;
    }
    let moved = match step.meaning {
        LookOutcome::AllPass => Some(TaskStatus::Verified),
        LookOutcome::Readable | LookOutcome::Edited if task.verified_at.is_some() => {
            Some(TaskStatus::Verified)
        }
        LookOutcome::Replaced => {
            let is_confirmed = task.memory.miss_streak.confirms(|_| true, step.now);
            is_confirmed.then_some(TaskStatus::Lost)
        }
        LookOutcome::Breach => {
            let is_mismatch = |state| state == State::Mismatch;
            let is_confirmed = task.memory.miss_streak.confirms(is_mismatch, step.now);
            // A post that is seen is not lost, and that needs no second look.
            (is_confirmed || task.status == TaskStatus::Lost).then_some(TaskStatus::Failed)
        }
        LookOutcome::No(state) => after_a_no(task, state, step),
        LookOutcome::Readable if is_hidden(task, step) => Some(TaskStatus::Failed),
        LookOutcome::Readable | LookOutcome::Edited | LookOutcome::Nothing => {
            has_waited_in_vain(task, step).then_some(TaskStatus::Unknown)
        }
    };
    moved.unwrap_or(task.status)
}

fn is_open(task: &Task) -> bool {
    matches!(task.status, TaskStatus::Pending | TaskStatus::Unknown)
}

fn after_a_no(task: &Task, state: State, step: LookStep<'_>) -> Option<TaskStatus> {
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

fn is_hidden(task: &Task, step: LookStep<'_>) -> bool {
    is_open(task)
        && step.seen.verdict.state == State::Hidden
        && task.memory.listing_misses >= MISSES_BEFORE_HIDDEN
        && step.context.is_settled(step.now)
}

fn has_waited_in_vain(task: &Task, step: LookStep<'_>) -> bool {
    let memory = &task.memory;
    match task.status {
        TaskStatus::Pending => memory.unsettled_late_looks >= LATE_LOOKS_BEFORE_UNKNOWN,
        TaskStatus::Verified if has_stayed_blank(task, step) => true,
        // One wall is not three days of walls, however long ago the last look was.
        TaskStatus::Verified => {
            let overdue = memory
                .walled_since
                .map(|since| after(since, WALLED_BEFORE_UNKNOWN));
            memory.inconclusive_looks > 1 && overdue.is_some_and(|overdue| step.now >= overdue)
        }
        _ => false,
    }
}

pub(super) fn change_status(task: &mut Task, status: TaskStatus, now: Timestamp) -> Option<Alert> {
    let reason = &task.reason;
    let alert = match status {
        TaskStatus::Verified if task.verified_at.is_some() => Alert::new(
            EventType::PostVerified,
            message!("watch-verified-again", reason),
        ),
        TaskStatus::Verified => {
            Alert::new(EventType::PostVerified, message!("watch-verified", reason))
        }
        TaskStatus::Failed => Alert::new(EventType::PostFailed, message!("watch-failed", reason)),
        TaskStatus::Lost => Alert::new(EventType::PostLost, message!("watch-lost", reason)),
        TaskStatus::Unknown => {
            Alert::new(EventType::PostUnknown, message!("watch-unknown", reason))
        }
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

fn record(task: &Task, step: LookStep<'_>) -> LookRecord {
    let verdict = &step.seen.verdict;
    let is_another_page =
        step.meaning == LookOutcome::Replaced || step.context.hold == Hold::Network;
    LookRecord {
        at: step.now,
        // A failed or lost task keeps its state through a wall, but this look did not see that.
        state: match step.meaning {
            LookOutcome::Nothing => State::Unknown,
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
