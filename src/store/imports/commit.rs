//! The one transaction of an import. A preview is the same, up to the first write.

use std::{collections::HashSet, sync::Arc};

use jiff::Timestamp;
use pubverify_figures::NEAR;

use super::{
    ReadingSubject, fit, ledger,
    placing::{PlacedReading, RowPlacer, task_with_key},
    witness,
};
use crate::{
    config::Config,
    domain::{
        error::{Error, Result},
        kpi::{
            Coverage, Imported, PostName, Reading,
            import::{
                Export,
                fit::Scrutiny,
                ledger::{Import, ImportOutcome},
                matching::RowMatch,
            },
        },
        message::{Message, message},
        phrase,
        task::TaskStatus,
        team::Account,
    },
    store::{
        Store,
        sql::{SqlResult, SqlValue, Tx, doc, indexable, values},
    },
};

/// An export, with all that is said of it.
#[derive(Clone)]
pub(crate) struct Submission {
    pub export: Arc<Export>,
    pub account: Account,
    /// Its record, but for what only its rows can tell.
    pub import: Import,
    pub scrutiny: Scrutiny,
    /// Only the owner corrects another's import.
    pub is_owners: bool,
    /// Whether a link that it gives an awaited task may not lead into this network.
    pub public_only: bool,
}

/// What is to be stored.
struct Plan<'a> {
    placement: RowPlacer<'a>,
    /// With an id if it takes the place of an earlier one.
    import: Import,
    rows: Vec<PlacedReading<'a>>,
    outcome: ImportOutcome,
}

impl Submission {
    fn plan(&self, tx: Tx<'_>, sha256: &str, config: &Config) -> SqlResult<Plan<'_>> {
        let (export, account) = (&*self.export, &self.account);
        let placement = RowPlacer::of(tx, export, &account.name, config)?;
        let mut outcome = ImportOutcome {
            unplaced: export.faults.clone(),
            remarks: export.remarks.clone(),
            ..ImportOutcome::default()
        };

        let (own, others): (Vec<Import>, Vec<Import>) = ledger::with_content(tx, sha256)?
            .into_iter()
            .partition(|earlier| earlier.account == account.name);
        let elsewhere = |other: &Import| {
            message!(
                "import-also-elsewhere",
                id = other.id,
                other = other.account
            )
        };
        outcome.remarks.extend(others.first().map(elsewhere));
        let earlier = own.iter().find(|earlier| {
            (self.is_owners || earlier.by == self.import.by)
                && self.import.repeats(earlier, export, config.zone())
        });
        let import = match earlier {
            Some(earlier) => self.import.clone().in_place_of(earlier),
            None => self.import.clone(),
        };

        let mut rows = Vec::new();
        let mut unwatched = HashSet::new();
        for row in &export.rows {
            if let Some(cause) = row
                .post
                .as_ref()
                .and_then(|post| self.fault(post, &placement))
            {
                let error = Error::new(cause).at(&row.place);
                outcome.unplaced.push(error.message().clone());
                continue;
            }
            let subject = placement.subject(row.post.as_ref());
            if let ReadingSubject::Unwatched { key, .. } = subject {
                unwatched.insert(key);
            }
            let reading = reading_of(row, subject, &import);
            let stored = subject.readings(tx, "at = ?1 ORDER BY id", values![reading.at])?;
            outcome.unchanged += usize::from(reading.repeats(&stored));
            rows.push((row.post.as_ref(), reading));
        }
        let has_undated = export.rows.iter().any(|row| !row.is_dated);
        let is_restated = |earlier: &Import| {
            earlier.source != import.source
                || (has_undated && earlier.read_at() != import.read_at())
        };
        if earlier.is_some_and(is_restated) {
            outcome.unchanged = 0;
        }
        outcome.imported = rows.len() - outcome.unchanged;
        outcome.unwatched = unwatched.len();
        outcome.corrected = earlier.is_some() && outcome.imported > 0;

        let is_stored_already = outcome.imported == 0 && !rows.is_empty();
        if !is_stored_already
            && let Some(reason) = fit::misfit(tx, self, &rows, &placement, import.id)?
        {
            let misfit = message!("import-misfit", account = account.name, reason);
            let advice = phrase::advice(message!("import-misfit-force"));
            return Err(Error::new(Message::clauses([misfit, advice])).into());
        }
        Ok(Plan {
            placement,
            import,
            rows,
            outcome,
        })
    }

    /// Why the post's rows cannot be stored.
    fn fault(&self, post: &PostName, placement: &RowPlacer<'_>) -> Option<Message> {
        match placement.match_of(post) {
            RowMatch::Ambiguous(first, second) => {
                Some(message!("import-same-title", first, second))
            }
            RowMatch::Another { task, account } if self.scrutiny != Scrutiny::Forced => {
                Some(message!("import-other-account", task, account))
            }
            _ => None,
        }
    }

    fn commit(&self, tx: Tx<'_>, config: &Config, now: Timestamp) -> SqlResult<ImportOutcome> {
        witness::link_awaited_posts(tx, self, config, now)?;
        let sha256 = self.export.sha256();
        let Plan {
            placement,
            mut import,
            rows,
            mut outcome,
        } = self.plan(tx, &sha256, config)?;
        if outcome.imported == 0 {
            return Ok(outcome);
        }

        import.rows = rows.len();
        let latest = rows.iter().map(|(_, reading)| reading.at).max();
        import.at = latest.unwrap_or(now).min(import.imported_at);
        let mut tasks = Vec::new();
        if outcome.corrected {
            tasks = ledger::delete_rows(tx, import.id)?;
        } else {
            import.id = ledger::insert(tx, &import, &sha256)?;
        }
        let stored = rows.iter().map(|(post, reading)| {
            let task = post.and_then(|post| placement.match_of(post).task());
            tasks.extend(task);
            let key = post.map_or(SqlValue::Null, |post| SqlValue::Text(indexable(&post.key)));
            values![
                &import.account,
                task,
                reading.at,
                doc(reading),
                import.id,
                key
            ]
            .to_vec()
        });
        let into = "readings (account, task, at, doc, import_id, post)";
        tx.insert(into, stored.collect(), "")?;
        ledger::save(tx, &import)?;

        tasks.extend(&import.unlisted);
        tasks.sort_unstable();
        tasks.dedup();
        witness::recall_listings(tx, &tasks)?;
        witness::recall_alarms(tx, &tasks, &message!("import-history-relisted"), now)?;
        witness::note_totals(tx, &tasks, now)?;
        // A row that was not placed may be the very post that seems to be missing.
        if outcome.unplaced.is_empty() {
            let list = witness::entries(&self.export, &placement);
            let gone = witness::note_missing(tx, &list, &placement, &import, config, now)?;
            outcome.unlisted = gone.len();
            import.unlisted.extend(gone);
            ledger::save(tx, &import)?;
        }
        outcome.id = Some(import.id.to_string());
        Ok(outcome)
    }
}

/// The row as it is stored.
fn reading_of(row: &Imported, subject: ReadingSubject<'_>, import: &Import) -> Reading {
    let mut reading = row.reading.clone();
    reading.source.clone_from(&import.source);
    if !row.is_dated {
        reading.at = import.read_at();
    }
    let is_of_days = matches!(
        reading.coverage,
        Coverage::Day { .. } | Coverage::Period { .. }
    );
    if is_of_days && reading.at.duration_since(import.read_at()) > NEAR {
        reading.read_until = Some(import.read_at());
    }
    match (subject, &row.post) {
        (ReadingSubject::Task(task), _) => {
            reading.age_unknown = reading.published_at.is_none() && import.added.contains(&task);
        }
        (_, Some(post)) => {
            reading.title.clone_from(&post.title);
            reading.url = post.target.as_ref().map(|target| target.url.to_string());
        }
        (_, None) => {}
    }
    reading
}

/// The posts that have a link and could be given a task.
fn addable(tx: Tx<'_>, placement: &RowPlacer<'_>) -> SqlResult<Vec<Addable>> {
    let mut posts = Vec::new();
    for (post, found) in placement.posts.values() {
        if *found != RowMatch::Unwatched || post.target.is_none() {
            continue;
        }
        let known = task_with_key(tx, &post.key)?;
        // An account's task that the owner has cancelled stays so. One with no account joins this one.
        if known.as_ref().is_none_or(|task| task.account.is_none()) {
            let is_new = known.is_none_or(|task| task.status == TaskStatus::Cancelled);
            let post = (*post).clone();
            posts.push(Addable { post, is_new });
        }
    }
    Ok(posts)
}

pub(crate) struct Addable {
    pub post: PostName,
    /// Whether its task would owe its being watched to this import alone.
    pub is_new: bool,
}

impl Store {
    /// What importing would do, and the posts that could be watched first.
    pub async fn preview_import(
        &self,
        submission: Submission,
        config: Arc<Config>,
    ) -> Result<(ImportOutcome, Vec<Addable>)> {
        self.read(move |tx| {
            let plan = submission.plan(tx, &submission.export.sha256(), &config)?;
            Ok((plan.outcome, addable(tx, &plan.placement)?))
        })
        .await
    }

    /// The record, its readings, what they say of each post and the alarms that are owed: all or none.
    pub async fn commit_import(
        &self,
        submission: Submission,
        config: Arc<Config>,
    ) -> Result<ImportOutcome> {
        let now = submission.import.imported_at;
        self.write(move |tx| submission.commit(tx, &config, now))
            .await
    }
}
