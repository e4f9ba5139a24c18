//! Correcting, resuming and dismissing one task.

use crate::{
    domain::{
        access::roles::Action,
        error::{Error, Result},
        message::message,
        task::{
            Task,
            amend::Edit,
            picture::{Occasion, Picture},
        },
    },
    service::Service,
};

const LONGEST_NOTE: usize = 2_000;

pub(super) fn checked_note(note: Option<&str>) -> Result<Option<String>> {
    let note = note.map(str::trim).filter(|note| !note.is_empty());
    if note.is_some_and(|note| note.chars().count() > LONGEST_NOTE) {
        let most = LONGEST_NOTE;
        return Err(Error::new(message!("dismiss-note-too-long", most)));
    }
    Ok(note.map(String::from))
}

impl Service {
    pub async fn retitle(&self, reference: &str, title: &str) -> Result<Task> {
        let title = title.trim();
        if title.is_empty() {
            return Err(Error::new(message!("check-empty-option", name = "title")));
        }
        self.edit(Action::Watch, reference, Edit::Retitle(title.into()))
            .await
    }

    pub async fn resume(&self, reference: &str) -> Result<Task> {
        self.edit(Action::Watch, reference, Edit::Resume).await
    }

    /// Takes the task off the list of those that need attention, until its status next changes.
    pub async fn dismiss(
        &self,
        reference: &str,
        note: Option<&str>,
        picture: Option<Vec<u8>>,
    ) -> Result<Task> {
        let note = checked_note(note)?;
        let picture = picture
            .map(|content| Picture::new(content, Occasion::Owner, None, self.now()))
            .transpose()?;
        self.edit(
            Action::OverruleTask,
            reference,
            Edit::Dismiss { note, picture },
        )
        .await
    }

    pub(super) async fn edit(&self, action: Action, reference: &str, edit: Edit) -> Result<Task> {
        self.audited(action, async {
            let id = self.app.task_id(reference).await?;
            let config = self.app.config.clone();
            self.app
                .store
                .amend_task(id, self.requester(), config, self.now(), edit)
                .await
        })
        .await?;
        self.task(reference).await
    }
}
