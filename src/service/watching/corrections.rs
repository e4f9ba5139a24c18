//! The owner puts things right: many posts at once, a wrong link, a copy's article, a dismissal.

use jiff::Timestamp;

use super::edits::checked_note;
use crate::{
    domain::{
        access::roles::Action,
        error::{Error, Result},
        id::ArticleId,
        message::message,
        task::{
            Task, WatchRequest,
            amend::Edit,
            picture::{Occasion, Picture},
        },
        typed::label,
    },
    input,
    service::{Service, tasks::Filter},
};

/// What is to become of a dismissal's picture.
pub(crate) enum PictureChange {
    Keep,
    Drop,
    Replace(Vec<u8>),
}

impl Service {
    async fn edit_all(&self, filter: Filter, edit: Edit) -> Result<usize> {
        let app = self.allow(Action::OverruleTask).await?;
        let config = app.config.clone();
        app.store
            .amend_tasks(filter, self.requester(), config, app.now(), edit)
            .await
    }

    /// Gives how many it changed, as does the next.
    pub async fn resume_all(&self, filter: Filter) -> Result<usize> {
        self.edit_all(filter, Edit::Resume).await
    }

    /// `set` holds labels as `NAME=VALUE`, and `remove` their names.
    pub async fn relabel(&self, filter: Filter, set: &[&str], remove: &[&str]) -> Result<usize> {
        let edit = Edit::Relabel {
            set: set
                .iter()
                .map(|typed| label(typed))
                .collect::<Result<_>>()?,
            remove: remove.iter().map(|name| name.trim().into()).collect(),
        };
        self.edit_all(filter, edit).await
    }

    /// With none, the post becomes an article of its own.
    pub async fn move_to_article(
        &self,
        reference: &str,
        article: Option<ArticleId>,
    ) -> Result<Task> {
        self.edit(Action::OverruleTask, reference, Edit::MoveTo(article))
            .await
    }

    /// Changes the dismissal that was made `at` that time.
    pub async fn reword_dismissal(
        &self,
        reference: &str,
        at: Timestamp,
        note: Option<&str>,
        change: PictureChange,
    ) -> Result<Task> {
        let drops_picture = matches!(change, PictureChange::Drop);
        let picture = match change {
            PictureChange::Replace(content) => {
                Some(Picture::new(content, Occasion::Owner, None, at)?)
            }
            PictureChange::Keep | PictureChange::Drop => None,
        };
        let note = checked_note(note)?;
        let edit = Edit::Reword {
            at,
            note,
            picture,
            drops_picture,
        };
        self.edit(Action::OverruleTask, reference, edit).await
    }

    pub async fn withdraw_dismissal(&self, reference: &str, at: Timestamp) -> Result<Task> {
        self.edit(Action::OverruleTask, reference, Edit::Withdraw { at })
            .await
    }

    /// Watches the right link with all that was asked of the wrong one, and gives its task.
    ///
    /// What was seen at the wrong link is another post's, so it stays with the old task. That is stopped, and loses its
    /// labels, so that it is in no client's proof.
    pub async fn replace_link(&self, reference: &str, link: &str) -> Result<Task> {
        self.allow(Action::OverruleTask).await?;
        let wrong = self.task(reference).await?;
        let target = input::target_of(wrong.account.as_deref(), link, self.config())?;
        if self.app.store.task_id_by_key(target.key()).await? == Some(wrong.id) {
            return Err(Error::new(message!("correct-same-link")));
        }
        let time_left = wrong
            .watch_until
            .duration_since(self.now().max(wrong.published_at));
        let request = WatchRequest {
            title: wrong.title.clone(),
            text: wrong.text.clone(),
            terms: wrong.terms.clone(),
            labels: wrong.labels.clone(),
            screenshots: wrong.screenshots,
            account: wrong
                .account
                .clone()
                .filter(|_| target.platform == wrong.platform),
            job: wrong.job,
            watch_for: time_left.is_positive().then_some(time_left),
            ..WatchRequest::from(&target)
        };
        let right = self.watch(vec![request]).await?.remove(0);
        let only_wrong = Filter {
            ids: Some(vec![wrong.id]),
            ..Filter::default()
        };
        let names = Vec::from_iter(wrong.labels.keys().map(String::as_str));
        self.relabel(only_wrong.clone(), &[], &names).await?;
        self.cancel(None, only_wrong).await?;
        Ok(right)
    }
}
