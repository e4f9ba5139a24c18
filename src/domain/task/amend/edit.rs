//! Changes to a task that is named by its id, and not added again by its link.

use super::{Amended, Change, add_again};
use crate::domain::{
    message::message,
    task::{
        Task, WatchRequest,
        attention::Dismissal,
        permission::{Context, Refusal, Requester, permit},
        picture::Picture,
    },
};

#[derive(Clone, Debug)]
pub(crate) enum Edit {
    Retitle(String),
    /// Undoes a cancel, or begins another watch after one that has ended.
    Resume,
    Dismiss {
        note: Option<String>,
        picture: Option<Picture>,
    },
}

impl Edit {
    pub fn apply(
        &self,
        before: &Task,
        requester: &Requester,
        context: Context<'_>,
    ) -> Result<Amended, Refusal> {
        let mut request = WatchRequest {
            url: before.url.clone(),
            platform: before.platform.clone(),
            post_id: before.post_id.clone(),
            origin: before.origin,
            ..WatchRequest::default()
        };
        match self {
            Self::Retitle(title) => request.title = Some(title.clone()),
            Self::Resume => {
                request.watch_for = (before.watch_until <= context.now).then_some(super::WATCH_FOR)
            }
            Self::Dismiss { note, .. } => return dismiss(before, note.clone(), requester, context),
        }
        add_again(before, request, std::slice::from_ref(requester), context)
    }
}

fn dismiss(
    before: &Task,
    note: Option<String>,
    requester: &Requester,
    context: Context<'_>,
) -> Result<Amended, Refusal> {
    permit(requester, before, Change::Dismiss, context)?;
    let line = match &note {
        Some(note) => message!("dismiss-history-noted", note),
        None => Change::Dismiss.describe(before, context),
    };
    let mut task = before.clone();
    task.dismissals.push(Dismissal {
        at: context.now,
        note,
        of: (task.status, task.status_since),
    });
    Ok(Amended {
        task,
        history: vec![line],
    })
}
