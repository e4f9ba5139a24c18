//! An import as one record, which can be listed, corrected and undone.

use jiff::{SignedDuration, Timestamp, tz::TimeZone};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Export, platforms::needs_exports};
use crate::domain::{
    id::TaskId,
    message::{Message, message},
    team::Account,
    time::after,
};

/// An import that is older at the week's end lacks much of that week's reads.
const STALE_AFTER: SignedDuration = SignedDuration::from_hours(3 * 24);
/// Until then, a file that a person imports again is taken for the same export and not for next week's.
const SAME_FILE_WITHIN: SignedDuration = SignedDuration::from_hours(6 * 24);
/// An account whose pages show reads has given up importing once it has not for this long.
const HABIT_LASTS: SignedDuration = SignedDuration::from_hours(35 * 24);

/// Stored as JSON, so a field may be added with a default, but never renamed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Import {
    #[serde(skip)]
    pub id: i64,
    #[serde(skip)]
    pub account: String,
    #[serde(skip)]
    pub imported_at: Timestamp,
    pub source: String,
    pub file: Option<String>,
    pub by: String,
    /// Whether a program sent it, and no person.
    pub is_automatic: bool,
    /// The time of its latest counts.
    pub at: Timestamp,
    /// The time that was given for its undated rows.
    pub collected_at: Option<Timestamp>,
    pub rows: usize,
    /// The tasks that it made.
    pub added: Vec<TaskId>,
    /// The tasks that had no account, and that it filed under this one.
    pub filed: Vec<TaskId>,
    /// The tasks that it found missing from the owner's list.
    pub unlisted: Vec<TaskId>,
}

/// An import as programs read it.
#[derive(Serialize)]
pub(crate) struct ImportLine<'a> {
    id: String,
    account: &'a str,
    source: &'a str,
    at: Timestamp,
    rows: usize,
    imported_at: Timestamp,
    file: Option<&'a str>,
    by: &'a str,
}

impl Import {
    pub fn view(&self) -> ImportLine<'_> {
        ImportLine {
            id: self.id.to_string(),
            account: &self.account,
            source: &self.source,
            at: self.at,
            rows: self.rows,
            imported_at: self.imported_at,
            file: self.file.as_deref(),
            by: &self.by,
        }
    }

    pub fn describe_undoing(&self) -> Message {
        let (id, rows, account, count) = (self.id, self.rows, &self.account, self.added.len());
        let tasks = (count > 0).then(|| message!("import-undone-tasks", count));
        Message::lines(
            [message!("import-undone", id, rows, account)]
                .into_iter()
                .chain(tasks),
        )
    }

    /// The time of its undated rows.
    pub fn read_at(&self) -> Timestamp {
        self.collected_at.unwrap_or(self.imported_at)
    }

    /// Whether it is `earlier` again, whose rows say the same, and not a later reading with the same counts.
    pub fn repeats(&self, earlier: &Self, export: &Export, zone: &TimeZone) -> bool {
        let day = |time| zone.to_datetime(time).date();
        match self.collected_at {
            _ if export.rows.iter().all(|row| row.is_dated) => true,
            // Two files that were each given a time are two exports.
            Some(time) if self.file != earlier.file && earlier.collected_at.is_some() => {
                earlier.collected_at == Some(time)
            }
            // No file was collected after it was imported.
            Some(time) => day(time) <= day(earlier.imported_at),
            None if self.is_automatic => day(self.imported_at) == day(earlier.imported_at),
            None => self.imported_at < after(earlier.imported_at, SAME_FILE_WITHIN),
        }
    }

    /// It, in the place of the record that it repeats.
    pub fn in_place_of(self, earlier: &Self) -> Self {
        Self {
            id: earlier.id,
            imported_at: earlier.imported_at,
            collected_at: self.collected_at.or(earlier.collected_at),
            added: [&earlier.added[..], &self.added].concat(),
            filed: [&earlier.filed[..], &self.filed].concat(),
            unlisted: earlier.unlisted.clone(),
            ..self
        }
    }
}

/// The line for the report of the week before `end`, if the account lives on hand-made imports and they are missing.
pub(crate) fn reminder(
    account: &Account,
    platform: Message,
    last: Option<&Import>,
    end: Timestamp,
    zone: &TimeZone,
) -> Option<Message> {
    if account.has_collector() {
        return None;
    }
    let is_needed = needs_exports(&account.platform);
    // As in the report's other lines.
    let account = if account.name == account.platform {
        platform
    } else {
        Message::from(&account.name)
    };
    let Some(last) = last else {
        return is_needed.then(|| message!("import-reminder-never", account));
    };
    let age = end.duration_since(last.imported_at);
    let date = zone.to_datetime(last.imported_at).date().to_string();
    (age > STALE_AFTER && (is_needed || age <= HABIT_LASTS))
        .then(|| message!("import-reminder", account, date))
}

/// What an import did, or would do.
#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct ImportOutcome {
    /// By which it is undone. Null if nothing was stored.
    pub id: Option<String>,
    /// The readings that say something new.
    pub imported: usize,
    pub unchanged: usize,
    /// Whether it took the place of an earlier import of the same file.
    pub corrected: bool,
    pub dry_run: bool,
    /// The posts that nobody watches. Their rows count for the account.
    pub unwatched: usize,
    /// The watched posts that have left the owner's list.
    pub unlisted: usize,
    pub tasks_added: usize,
    /// The rows that were not stored, each with its cause.
    pub unplaced: Vec<Message>,
    /// How the table was understood.
    pub remarks: Vec<Message>,
}

impl ImportOutcome {
    /// Why it came to nothing, if none of its rows could be stored.
    pub fn failure(&self) -> Option<&Message> {
        let first = self.unplaced.first();
        first.filter(|_| self.imported + self.unchanged == 0)
    }

    /// For people.
    pub fn summary(&self) -> Vec<Message> {
        let Self {
            imported,
            unchanged,
            unwatched,
            unlisted,
            tasks_added: added,
            ..
        } = *self;
        let unplaced = self.unplaced.len();
        let mut lines = vec![if self.dry_run {
            message!("import-preview", imported, unchanged, unplaced, added)
        } else {
            message!("import-summary", imported, unchanged, unplaced, added)
        }];
        lines.extend((unwatched > 0).then(|| message!("import-unwatched", unwatched)));
        lines.extend((unlisted > 0).then(|| message!("import-unlisted", unlisted)));
        lines.extend(self.corrected.then(|| message!("import-corrects")));
        lines
    }
}
