//! Sets a reading's entries beside what the list has shown before, and makes tasks of the new ones.

use std::collections::HashMap;

use jiff::Timestamp;
use pubverify_probes::AuthorList;

use super::{Known, ListReading, known, setting};
use crate::{
    config::Config,
    domain::{
        follow::{
            self, EntryRecord, FollowedEntry, Following, ListHistory, Novelty,
            identity::is_same_place,
        },
        id::TaskId,
        task::{
            Task,
            amend::{self, Amended},
        },
    },
    store::{
        adding,
        sql::{SqlResult, SqlRow, Tx, indexable, values},
        tasks::{context, find, find_by_key, save_amended, task_from},
    },
};

const HISTORY: &str = "SELECT post, seen_at, task, undecided FROM listed_posts WHERE list = ?1";
const RECORDS: &str = "listed_posts (list, post, seen_at, task, undecided)";
const OR_UPDATE: &str = "
    ON CONFLICT (list, post) DO UPDATE
    SET seen_at = excluded.seen_at, task = excluded.task, undecided = excluded.undecided";

/// One reading's entries, each with the task that it has.
pub(super) struct SortedEntries<'a> {
    reading: &'a ListReading,
    history: ListHistory,
    pub entries: Vec<FollowedEntry>,
    /// From when on posts may be missing that the site's sitemap could give.
    pub missing_since: Option<Timestamp>,
    pub was_sitemap_searched: bool,
}

fn load_history(tx: Tx<'_>, list: &str) -> SqlResult<ListHistory> {
    let record = |row: &SqlRow| {
        let seen = EntryRecord {
            at: row.get("seen_at")?,
            task: row.get("task")?,
            is_undecided: row.get::<i64>("undecided")? != 0,
        };
        Ok((row.get("post")?, seen))
    };
    tx.query(HISTORY, values![list])?
        .iter()
        .map(record)
        .collect()
}

/// A key that is taken stays its task's.
fn save_aliases(tx: Tx<'_>, keys: impl Iterator<Item = (String, TaskId)>) -> SqlResult<()> {
    let rows = keys.map(|(key, task)| values![&indexable(&key), task].to_vec());
    tx.insert(
        "task_keys (post, task)",
        rows.collect(),
        "ON CONFLICT (post) DO NOTHING",
    )?;
    Ok(())
}

impl<'a> SortedEntries<'a> {
    /// Writes nothing.
    pub fn new(
        tx: Tx<'_>,
        reading: &'a ListReading,
        list: &AuthorList,
        following: &Following,
    ) -> SqlResult<Self> {
        let now = reading.now;
        let history = match following.has_answered() {
            true => load_history(tx, &setting(&reading.address))?,
            false => ListHistory::new(),
        };
        let entries = follow::entries(list, following, &history, now);
        let mut survey = Self {
            reading,
            history,
            entries: Vec::new(),
            missing_since: None,
            was_sitemap_searched: false,
        };
        survey.add(tx, entries, following)?;
        survey.missing_since = following.missing_since(list, &survey.entries, now);
        if let Some((sitemap, from)) = reading.inquiries.sitemap.as_ref().zip(survey.missing_since)
            && let Some(entries) = follow::entries_in_gap(list, sitemap, &survey.history, from)
        {
            survey.add(tx, entries, following)?;
            survey.was_sitemap_searched = true;
        }
        Ok(survey)
    }

    fn add(
        &mut self,
        tx: Tx<'_>,
        entries: Vec<FollowedEntry>,
        following: &Following,
    ) -> SqlResult<()> {
        let oldest = following.oldest_taken(self.reading.now);
        for mut entry in entries {
            let was_candidate = entry.is_candidate();
            let page = self.reading.inquiries.pages.get(&entry.post.target.key());
            if let Some(page) = page.filter(|_| was_candidate) {
                entry.take_page(page, oldest);
            }
            let row = match entry.seen.and_then(|seen| seen.task) {
                Some(id) => find(tx, id)?,
                None if was_candidate => self.find_task(tx, &entry)?,
                None => None,
            };
            match row.as_ref().map(task_from) {
                Some(Ok(task)) => entry.task = Some(task),
                // Its task is damaged, and may yet be mended.
                Some(Err(_)) => entry.novelty = Novelty::Early,
                None => {}
            }
            entry.restore_date(oldest);
            self.entries.push(entry);
        }
        Ok(())
    }

    /// The row of the task that watches this post under any spelling.
    fn find_task(&self, tx: Tx<'_>, entry: &FollowedEntry) -> SqlResult<Option<SqlRow>> {
        let spellings = entry.spellings();
        for key in &spellings.sure {
            if let Some(row) = find_by_key(tx, key)? {
                return Ok(Some(row));
            }
        }
        if let Some(&id) = self.reading.inquiries.moved.get(&entry.post.target.key()) {
            return find(tx, id);
        }
        let Some(key) = &spellings.canonical else {
            return Ok(None);
        };
        let is_its_own = |task: Task| spellings.accepts(&task, &self.reading.account);
        Ok(find_by_key(tx, key)?.filter(|row| task_from(row).is_ok_and(is_its_own)))
    }

    /// Tells the tasks that are known what the list says of them, and gives their entries the tasks' addresses.
    pub fn update_tasks(&mut self, tx: Tx<'_>, config: &Config) -> SqlResult<()> {
        let reading = self.reading;
        let mut aliases = Vec::new();
        for entry in &mut self.entries {
            let Some(id) = entry.task.as_ref().map(|task| task.id) else {
                continue;
            };
            // Loaded again, since another entry may be the same post's.
            let Some(mut task) = find(tx, id)?.and_then(|row| task_from(&row).ok()) else {
                continue;
            };
            let listed = &entry.post.target;
            let is_elsewhere = task
                .url
                .parse()
                .is_ok_and(|url| !is_same_place(&url, &listed.url));
            let is_renamed = is_elsewhere
                && (entry.is_respelled(&self.history)
                    || reading.inquiries.moved.contains_key(&listed.key()));
            if is_renamed || entry.seen.is_none() {
                aliases.extend(entry.spellings().into_aliases().map(|key| (key, task.id)));
            }
            if is_renamed && let Some(moved) = follow::moved(&task, listed, reading.public_only) {
                save_amended(tx, &task, &moved, None, reading.now)?;
                task = moved.task;
            }
            if let Some(joined) = amend::join_listed(&task, &reading.account) {
                save_amended(tx, &task, &joined, None, reading.now)?;
            }
            if let Some(url) = task.url.parse().ok().filter(|_| listed.id.is_none()) {
                entry.post.target = config
                    .platforms
                    .catalogue
                    .identify_stored(&url, &task.platform);
            }
        }
        save_aliases(tx, aliases.into_iter())
    }

    /// Makes a task of each new post that has none, and gives those. Keeps what the list has shown.
    pub fn watch(
        &self,
        tx: Tx<'_>,
        following: &Following,
        config: &Config,
    ) -> SqlResult<Vec<Task>> {
        let ListReading {
            account,
            now,
            public_only,
            ..
        } = self.reading;
        let mut ids: Vec<Option<TaskId>> = Vec::new();
        let mut new = NewTasks::default();
        for (place, entry) in self.entries.iter().enumerate() {
            ids.push(entry.task.as_ref().map(|task| task.id));
            if entry.novelty != Novelty::New || entry.task.is_some() {
                continue;
            }
            match known(tx, &entry.post)? {
                // An awaited title has just taken it.
                Known::Task(task) => {
                    ids[place] = Some(task.id);
                    save_aliases(
                        tx,
                        entry.spellings().into_aliases().map(|key| (key, task.id)),
                    )?;
                    if let Some(joined) = amend::join_listed(&task, account) {
                        save_amended(tx, &task, &joined, None, *now)?;
                    }
                }
                Known::Nothing => new.add(place, entry, account, || {
                    let request = follow::request_for(&entry.post, account, *public_only, *now);
                    let context = context(config, &request.platform, Some(account), *now);
                    amend::found(request, entry.post.title.clone(), context)
                }),
                Known::Damaged => {}
            }
        }
        let NewTasks {
            added,
            keys,
            aliases,
            of_entries,
        } = new;
        let found = adding::insert(tx, added, keys.iter().map(String::as_str), None, *now)?;
        save_aliases(tx, aliases.into_iter().map(|(key, at)| (key, found[at].id)))?;
        for (place, at) in of_entries {
            ids[place] = Some(found[at].id);
        }
        self.keep_history(tx, &ids, following)?;
        Ok(found)
    }

    /// `tasks` has one for each entry.
    fn keep_history(
        &self,
        tx: Tx<'_>,
        tasks: &[Option<TaskId>],
        following: &Following,
    ) -> SqlResult<()> {
        let list = setting(&self.reading.address);
        if !following.has_answered() {
            tx.run("DELETE FROM listed_posts WHERE list = ?1", values![&list])?;
        }
        let entries = self.entries.iter().zip(tasks);
        let records =
            entries.flat_map(|(entry, task)| entry.records(*task, &self.history, self.reading.now));
        let rows = ListHistory::from_iter(records)
            .into_iter()
            .map(|(mark, seen)| {
                values![&list, &mark, seen.at, seen.task, seen.is_undecided].to_vec()
            });
        tx.insert(RECORDS, rows.collect(), OR_UPDATE)?;
        Ok(())
    }
}

/// The tasks that one reading makes, which may list a post under two spellings.
#[derive(Default)]
struct NewTasks {
    added: Vec<Amended>,
    /// One for each of `added`.
    keys: Vec<String>,
    /// Every key of theirs, with its task's place in `added`.
    aliases: HashMap<String, usize>,
    /// Each entry's place in the survey, with its task's place in `added`.
    of_entries: Vec<(usize, usize)>,
}

impl NewTasks {
    fn add(
        &mut self,
        place: usize,
        entry: &FollowedEntry,
        account: &str,
        task: impl FnOnce() -> Amended,
    ) {
        let spellings = entry.spellings();
        let by_canonical = || {
            let at = self.aliases.get(spellings.canonical.as_ref()?)?;
            spellings
                .accepts(&self.added[*at].task, account)
                .then_some(at)
        };
        let twin = spellings.sure.iter().find_map(|key| self.aliases.get(key));
        let at = twin
            .or_else(by_canonical)
            .copied()
            .unwrap_or(self.added.len());
        if at == self.added.len() {
            self.added.push(task());
            self.keys.push(entry.post.target.key());
        }
        for key in spellings.into_aliases() {
            self.aliases.entry(key).or_insert(at);
        }
        self.of_entries.push((place, at));
    }
}
