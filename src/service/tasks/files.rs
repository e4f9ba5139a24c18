//! Tasks as files: all of each for the owner, and a proof for a client.

use std::{collections::BTreeSet, path::Path};

use super::Filter;
use crate::{
    domain::{
        error::{Error, Result},
        message::{Message, message},
        proof::{Proof, client},
        task::{LookRecord, Task},
        words::folded,
    },
    proof,
    service::Service,
    sheet::{self, ExportFile, Exported, FinishedFile},
};

/// How many tasks have their looks in memory at a time.
const AT_ONCE: usize = 100;
/// A file with more would be too large to open or to send.
const MOST_PICTURE_BYTES: usize = 200 << 20;

pub(crate) struct TaskFile {
    pub content: FinishedFile,
    /// The one whom a proof is for.
    pub client: Option<String>,
    pub count: usize,
    /// A sentence for each task that had to be left out.
    pub damaged: Vec<Message>,
}

impl Service {
    /// A sheet or JSON Lines, by the ending of `name`, with the looks that prove each task's days.
    pub async fn export(&self, name: &Path, filter: Filter) -> Result<TaskFile> {
        let config = self.config();
        let kind = sheet::FileFormat::of(name)?;
        // A sheet's header names every label, so the tasks are read twice.
        let mut labels = BTreeSet::new();
        let mut parts = self.all_tasks(filter.clone()).await?.without_imports();
        while let Some(tasks) = parts.next().await? {
            labels.extend(tasks.into_iter().flat_map(|task| task.labels.into_keys()));
        }

        let mut file = ExportFile::begin(kind, parts.count, labels, config)?;
        let mut parts = self.all_tasks(filter).await?;
        while let Some(tasks) = parts.next().await? {
            for part in tasks.chunks(AT_ONCE) {
                for (task, looks) in part.iter().zip(self.looks_of(part).await?) {
                    file.add(&Exported::new(task.clone(), looks, config.zone()))?;
                }
            }
        }
        Ok(TaskFile {
            content: file.finish()?,
            client: None,
            count: parts.count,
            damaged: parts.damaged,
        })
    }

    /// A page or a workbook, by the ending of `name`, with only the labels that are `shown`.
    pub async fn proof(&self, name: &Path, filter: Filter, shown: &[String]) -> Result<TaskFile> {
        let config = self.config();
        let form = proof::ProofFormat::of(name)?;
        let chosen_by = Vec::from_iter(filter.labels.iter().map(|(name, _)| name.clone()));
        let mut parts = self.all_tasks(filter).await?;
        let tasks = parts.rest().await?;
        if tasks.is_empty() {
            return Err(Error::new(message!("proof-of-nothing")));
        }
        check_labels(shown, &tasks)?;
        let client = client(&tasks, chosen_by.iter().chain(shown));
        let mut proof = Proof::new(client, shown, config.zone().clone(), self.now());
        for part in tasks.chunks(AT_ONCE) {
            for (task, looks) in part.iter().zip(self.looks_of(part).await?) {
                let site = task.site(config.platforms.get(&task.platform));
                let captions = self.app.store.captions(task.id).await?;
                proof.add(task.clone(), site, &looks, &captions);
            }
        }

        let mut writer = form.begin(&proof, config.language)?;
        let mut picture_bytes = 0;
        for (number, placement) in (1..).zip(&proof.placements) {
            let pictures = self.app.store.pictures(placement.task.id).await?;
            picture_bytes += pictures.iter().map(|one| one.content.len()).sum::<usize>();
            if picture_bytes > MOST_PICTURE_BYTES {
                let most = MOST_PICTURE_BYTES >> 20;
                return Err(Error::new(message!("proof-too-large", most)));
            }
            writer.add(number, placement, pictures)?;
        }
        Ok(TaskFile {
            content: writer.finish().await?,
            client: proof.client,
            count: tasks.len(),
            damaged: parts.damaged,
        })
    }

    async fn looks_of(&self, tasks: &[Task]) -> Result<Vec<Vec<LookRecord>>> {
        self.app
            .store
            .looks(tasks.iter().map(|task| task.id).collect())
            .await
    }
}

/// A misspelt name would leave its label out in silence.
fn check_labels(shown: &[String], tasks: &[Task]) -> Result<()> {
    let is_used = |name: &str| {
        let name = folded(name.trim());
        let mut used = tasks.iter().flat_map(|task| task.labels.keys());
        used.any(|used| folded(used) == name)
    };
    match shown.iter().find(|name| !is_used(name)) {
        Some(name) => Err(Error::new(message!("proof-no-such-label", name))),
        None => Ok(()),
    }
}
