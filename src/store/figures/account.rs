//! One account's part of a snapshot's input. Of each post, only the few readings that it needs are loaded.

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};
use pubverify_figures::{NEAR, input};

use super::{
    goals::goal_on,
    past::{self, ANY, BATCH, CONFIRMED, Neighbour, PastRows, TaskGroup, WITH_READS},
};
use crate::{
    domain::{
        id::TaskId,
        identity::Roster,
        kpi::{
            Reading, Window,
            gather::{self, FollowerLog, Past, Readings},
        },
        task::TaskStatus,
        team::Account,
        time::after,
    },
    store::{
        damage::{self, RecordKind},
        imports::Unwatched,
        sql::{SqlResult, Tx, indexable, values},
    },
};

/// The tasks that were the account's at any time from ?2 on.
const TASKS: &str = "
    SELECT id FROM tasks WHERE account = ?3
    UNION SELECT task FROM filings WHERE account = ?1 AND at >= ?2
    ORDER BY 1";

/// Its oldest and newest verified posts, whose pages tell its followers from day to day.
const SAMPLE: &str = "
    SELECT id FROM (SELECT id FROM tasks WHERE account = ?1 AND status = 'verified' ORDER BY id LIMIT 3) AS oldest
    UNION
    SELECT id FROM (SELECT id FROM tasks WHERE account = ?1 AND status = 'verified' ORDER BY id DESC LIMIT 3) AS newest
    ORDER BY 1";
const SAMPLED_AT_EACH_END: usize = 3;

const OWN_READINGS: &str = "
    SELECT id, doc FROM readings WHERE task IS NULL AND post IS NULL AND account = ?1 ORDER BY at, id";

/// Gathers one account.
pub(super) struct Gatherer<'a> {
    account: &'a Account,
    roster: &'a Roster<'a>,
    window: &'a Window,
    input: input::AccountInput,
    followers: FollowerLog,
    /// How to find the rows of each post that has a task.
    tasks: HashMap<String, (TaskId, PastRows)>,
    /// The posts whose pages show the account's followers.
    own_pages: Vec<(TaskId, PastRows)>,
}

impl<'a> Gatherer<'a> {
    pub fn new(
        tx: Tx<'_>,
        account: &'a Account,
        roster: &'a Roster<'a>,
        window: &'a Window,
    ) -> SqlResult<Self> {
        let rows = tx.query(OWN_READINGS, values![&account.name])?;
        let own: Vec<Reading> = damage::sound(RecordKind::Reading, &rows, |row| row.json("doc"));
        let mut gatherer = Self {
            account,
            roster,
            window,
            input: input::AccountInput {
                name: account.name.clone(),
                platform: account.platform.clone(),
                goal: goal_on(tx, account, window.to)?,
                stated: gather::stated(&own, window),
                ..input::AccountInput::default()
            },
            followers: FollowerLog::of(&own),
            tasks: HashMap::new(),
            own_pages: Vec::new(),
        };
        gatherer.note_readers(&own);
        Ok(gatherer)
    }

    pub fn whole(mut self, tx: Tx<'_>) -> SqlResult<input::AccountInput> {
        let (name, window) = (&self.account.name, self.window);
        let mut unwatched = Unwatched::load(tx, name, &window.zone)?;
        let ids = tx.column::<TaskId>(TASKS, values![name, window.end, &indexable(name)])?;
        for part in ids.chunks(BATCH) {
            for batch in past::load(tx, part, window.end)? {
                self.add_batch(tx, batch, Some(&mut unwatched))?;
            }
        }
        unwatched.each(tx, |listed| {
            self.note_readers(&listed.readings);
            self.input
                .posts
                .extend(gather::unwatched_post(listed, window));
        })?;
        gather::add_page_readings(&mut self.input.posts, window, |post, moment, has_both| {
            let mut looks = Vec::new();
            let sides = [Neighbour::Before, Neighbour::After].into_iter();
            if let Some(&(id, rows)) = self.tasks.get(&post.id) {
                for side in sides.take(1 + usize::from(has_both)) {
                    looks.extend(rows.look(tx, &[id], WITH_READS, side, moment)?);
                }
            }
            SqlResult::Ok(looks.into_iter().map(|(_, look)| look).collect())
        })?;
        Ok(self.finish(tx)?.0)
    }

    /// The account with no posts, which is all that its followers' figures need.
    pub fn followers(mut self, tx: Tx<'_>) -> SqlResult<(input::AccountInput, FollowerLog)> {
        let ids = tx.column::<TaskId>(SAMPLE, values![&indexable(&self.account.name)])?;
        for part in ids.chunks(BATCH) {
            for batch in past::load(tx, part, self.window.end)? {
                self.add_batch(tx, batch, None)?;
            }
        }
        self.input.posts.clear();
        self.finish(tx)
    }

    fn finish(mut self, tx: Tx<'_>) -> SqlResult<(input::AccountInput, FollowerLog)> {
        let pages = &mut self.own_pages;
        let oldest = SAMPLED_AT_EACH_END.min(pages.len());
        pages.drain(oldest..pages.len().saturating_sub(SAMPLED_AT_EACH_END).max(oldest));
        for &(id, rows) in &self.own_pages {
            let mut looks =
                rows.look(tx, &[id], CONFIRMED, Neighbour::Before, self.window.start)?;
            looks.extend(rows.looks(tx, &[id], self.window)?);
            let looks = Vec::from_iter(looks.into_iter().map(|(_, look)| look));
            self.followers.add_looks(&looks);
        }
        self.input.followers = self.followers.readings(self.window);
        self.input.posts.shrink_to_fit();
        Ok((self.input, self.followers))
    }

    fn note_readers(&mut self, rows: &[Reading]) {
        let window = self.window;
        let counts_readers = |row: &Reading| row.counts_readers && window.contains(row.at);
        self.input.counts_readers |= rows.iter().any(counts_readers);
    }

    fn add_batch(
        &mut self,
        tx: Tx<'_>,
        TaskGroup { mut pasts, rows }: TaskGroup,
        mut unwatched: Option<&mut Unwatched>,
    ) -> SqlResult<()> {
        pasts.retain(|past| past.filing.account.as_ref() == Some(&self.account.name));
        let mut found = readings(tx, &pasts, rows, self.window)?;
        for past in pasts {
            let mut readings = found.remove(&past.task.id).unwrap_or_default();
            // Only the owner's import can bring a post that an agent handed in afterwards into a closed window.
            if past.was_handed_in_late() && readings.imported.is_empty() {
                continue;
            }
            // A stranger's copy has the same title, and would take the rows of the account's own.
            if let Some(unwatched) = &mut unwatched
                && past.foreign(self.roster).is_none()
            {
                readings
                    .imported
                    .splice(..0, unwatched.take(tx, &past.task)?);
            }
            readings.imported.sort_by_key(|row| row.at);
            readings.looks.sort_by_key(|look| look.at);
            self.add_post(&past, &readings, rows);
        }
        Ok(())
    }

    fn add_post(&mut self, past: &Past, readings: &Readings, rows: PastRows) {
        let Some(post) = past.post(readings, self.account, self.roster, self.window) else {
            return;
        };
        let (id, added_at) = (past.task.id, past.task.added_at);
        let since = self.input.watched_since.get_or_insert(added_at);
        *since = added_at.min(*since);
        if past.status() == TaskStatus::Verified
            && post.foreign.is_none()
            && post.platform.is_none()
        {
            self.followers.add_looks(&readings.looks);
            self.own_pages.push((id, rows));
        }
        self.note_readers(&readings.imported);
        self.tasks.insert(post.id.clone(), (id, rows));
        self.input.posts.push(post);
    }
}

/// Each post's looks with reads around the windows' edges, its last look, and its imported rows. In no order.
fn readings(
    tx: Tx<'_>,
    pasts: &[Past],
    rows: PastRows,
    window: &Window,
) -> SqlResult<HashMap<TaskId, Readings>> {
    let ids = Vec::from_iter(pasts.iter().map(|past| past.task.id));
    let mut found: HashMap<TaskId, Readings> = HashMap::new();
    let mut add =
        |tx: Tx<'_>, filter, side, moment, is_wanted: &dyn Fn(&Past, &Readings) -> bool| {
            let wanted = pasts
                .iter()
                .filter(|past| is_wanted(past, found.entry(past.task.id).or_default()));
            let wanted = Vec::from_iter(wanted.map(|past| past.task.id));
            for (id, look) in rows.look(tx, &wanted, filter, side, moment)? {
                found.entry(id).or_default().looks.push(look);
            }
            SqlResult::Ok(())
        };
    let has_look = |readings: &Readings, since: Timestamp, until: Timestamp| {
        let mut looks = readings.looks.iter();
        looks.any(|look| (since..=until).contains(&look.at) && look.counts().reads.is_some())
    };
    for edge in window.edges() {
        add(tx, WITH_READS, Neighbour::Before, edge, &|_, _| true)?;
        add(tx, WITH_READS, Neighbour::After, edge, &|_, readings| {
            !has_look(readings, after(edge, -NEAR), edge)
        })?;
    }
    let last_moment = after(window.end, -SignedDuration::from_secs(1));
    add(tx, ANY, Neighbour::Before, last_moment, &|_, _| true)?;
    // Some pages show reactions and no reads, and the last look may have met a wall.
    add(
        tx,
        CONFIRMED,
        Neighbour::Before,
        last_moment,
        &|past, readings| {
            past.status() == TaskStatus::Verified && !has_look(readings, Timestamp::MIN, window.end)
        },
    )?;
    for (id, row) in rows.imported(tx, &ids, window)? {
        found.entry(id).or_default().imported.push(row);
    }
    Ok(found)
}
