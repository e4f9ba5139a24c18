//! The one transaction of a look: it loads, has the domain judge, and saves.

use std::{sync::Arc, time::Duration};

use jiff::Timestamp;

use super::{
    LeasedTask,
    clock::{TIMELINE, load_timeline},
    hosts::{drift_name, load_drift, load_host, rest_hosts, save_host},
    records::{keep_evidence, keep_look, thin},
};
use crate::{
    config::Config,
    domain::{
        error::Result,
        id::TaskId,
        identity::{Byline, Roster},
        kpi::ChangedBy,
        task::{Hold, Observation, Surroundings, Task, Transition},
    },
    store::{
        Store, articles,
        figures::note_filing,
        merge::{Identified, identify},
        outages::{NETWORK, load_network},
        outbox::enqueue,
        settings,
        sql::{SqlResult, Tx, values},
        tasks::{host_name, note_change, save},
    },
};

const BRING_FORWARD: &str = "
    UPDATE tasks SET due_at = ?1
    WHERE id = ?2 AND held = 0 AND lease IS NULL AND due_at > ?1";

/// All that one look brings to the store.
pub(crate) struct Commit {
    pub claim: LeasedTask,
    pub seen: Observation,
    pub started_at: Timestamp,
    pub now: Timestamp,
    /// The post's key, now that its page may have given its id.
    pub key: String,
    /// The author's id that its page or its link gave.
    pub author_id: Option<String>,
    /// A control that was missing too. Only its own look can move its task, so that is brought forward.
    pub missing_control: Option<TaskId>,
    /// The hosts that asked for a pause.
    pub pauses: Vec<(String, Duration)>,
    /// The look as a HAR. It is made only if the look turns out to change something.
    pub har: Box<dyn Fn() -> String + Send>,
}

#[derive(Debug)]
pub(crate) enum Committed {
    Kept(Task),
    /// Its post has turned out to be this task's, which is now due: an older one, or itself with its link.
    Merged(Task),
    /// The lease had gone to another runner, or the task was changed meanwhile. Nothing was written.
    Stale,
}

impl Store {
    /// The look, the status change that it causes and the notifications that it owes, all or none.
    pub async fn commit_look(&self, commit: Commit, config: Arc<Config>) -> Result<Committed> {
        self.write(move |tx| commit_look(tx, &commit, &config))
            .await
    }
}

fn commit_look(tx: Tx<'_>, commit: &Commit, config: &Config) -> SqlResult<Committed> {
    let (seen, now) = (&commit.seen, commit.now);
    if !commit.claim.holds(tx)? {
        return Ok(Committed::Stale);
    }
    let timeline = load_timeline(tx)?;
    let network = load_network(tx)?;
    let mut task = commit.claim.task.clone();
    let mut roster = None;
    if network.hold(&task, seen, &timeline, now) != Hold::Network {
        task = match identify(tx, task, &seen.verdict, &commit.key, config, now)? {
            Identified::Own(task) => task.on_its_platform(seen),
            Identified::Merged(task) => return Ok(Committed::Merged(task)),
            Identified::Refused(task) => return Ok(Committed::Kept(task)),
        };
        if seen.is_readable() {
            roster = identify_author(tx, &mut task, commit, config)?;
        }
    }
    rest_hosts(tx, &commit.pauses, now)?;
    let host_name = host_name(&task);
    let before = Surroundings {
        timeline,
        network,
        host: load_host(tx, &host_name)?,
        host_name,
        drift: load_drift(tx, &task.platform)?,
    };

    let mut after = before.clone();
    let rules = config.rules(&task.platform, task.account.as_deref());
    let (mut moved, alerts) = after.apply(&task, seen, rules, commit.started_at, now);
    if let Some(roster) = roster.filter(|_| task.first_readable_at.is_none()) {
        moved.alerts.extend(roster.stranger_alert(&moved.task));
    }

    save_surroundings(tx, &before, &after, &task.platform)?;
    for alert in alerts {
        enqueue(tx, &alert.at(now))?;
    }
    if let Some(control) = commit.missing_control {
        let due = task.next_check_at.map_or(now, |due| due.min(now));
        tx.run(BRING_FORWARD, values![due, control])?;
    }
    thin(tx, task.id, &after.timeline, config.zone(), now)?;
    save_transition(tx, moved, commit, now).map(Committed::Kept)
}

/// Notes whose post a look has read. Gives the roster if the post's account, or its right to that, is in question.
fn identify_author<'a>(
    tx: Tx<'_>,
    task: &mut Task,
    commit: &Commit,
    config: &'a Config,
) -> SqlResult<Option<Roster<'a>>> {
    let Commit { seen, now, .. } = commit;
    task.author_id = commit.author_id.clone().or(task.author_id.take());
    if task.account.is_some() && task.first_readable_at.is_some() {
        return Ok(None);
    }
    let roster = articles::roster(tx, config)?;
    let byline = Byline {
        platform: &seen.verdict.platform,
        url: Some(&seen.verdict.url),
        id: commit.author_id.as_deref(),
        name: seen.verdict.author.as_deref(),
        is_listed: false,
    };
    if let Some(line) = roster.file_under_its_account(task, byline) {
        note_change(tx, task, line, *now)?;
    }
    Ok(Some(roster))
}

/// Most looks change none of these.
fn save_surroundings(
    tx: Tx<'_>,
    before: &Surroundings,
    after: &Surroundings,
    platform: &str,
) -> SqlResult<()> {
    if after.timeline != before.timeline {
        settings::save(tx, TIMELINE, &after.timeline)?;
    }
    if after.network != before.network {
        settings::save(tx, NETWORK, &after.network)?;
    }
    if after.host != before.host {
        save_host(tx, &after.host_name, &after.host)?;
    }
    if after.drift != before.drift {
        settings::save(tx, &drift_name(platform), &after.drift)?;
    }
    Ok(())
}

fn save_transition(
    tx: Tx<'_>,
    moved: Transition,
    commit: &Commit,
    now: Timestamp,
) -> SqlResult<Task> {
    let (before, mut task) = (&commit.claim.task, moved.task);
    articles::refile(tx, before, &mut task, now)?;
    save(tx, &task)?;
    let is_news = moved.is_milestone
        || task.state != before.state
        || task.is_behind_lasting_wall != before.is_behind_lasting_wall
        || task.article != before.article;
    if is_news {
        articles::wake_for(tx, &task)?;
    }
    note_filing(tx, before, &task, ChangedBy::Other, now)?;
    keep_look(tx, task.id, &moved.look, moved.is_milestone)?;
    if let Some(change) = &moved.change {
        note_change(tx, &task, change, now)?;
    }
    if moved.is_evidence {
        keep_evidence(tx, task.id, &(commit.har)(), now)?;
    }
    for alert in moved.alerts {
        enqueue(tx, &alert.about(&task, now))?;
    }
    Ok(task)
}
