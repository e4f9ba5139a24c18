//! Changes to a task that is named by its id, and not added again by its link.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::{Amended, Change, add_again, change::ChangeContext};
use crate::domain::{
    id::ArticleId,
    message::{Message, message},
    task::{
        Dismissal, Task, WatchRequest,
        permission::{Refusal, permit},
        picture::Picture,
        requester::Requester,
    },
    words::folded,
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
    /// Changes the dismissal that was made `at` that time.
    Reword {
        at: Timestamp,
        note: Option<String>,
        picture: Option<Picture>,
        drops_picture: bool,
    },
    Withdraw {
        at: Timestamp,
    },
    /// Removes the labels with these names, and then sets those.
    Relabel {
        set: BTreeMap<String, String>,
        remove: Vec<String>,
    },
    /// To this article or, with none, to one of its own.
    MoveTo(Option<ArticleId>),
}

impl Edit {
    pub fn apply(
        &self,
        before: &Task,
        requester: &Requester,
        context: ChangeContext<'_>,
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
            Self::Reword { at, note, .. } => {
                return overrule(
                    before,
                    message!("correct-history-reworded"),
                    requester,
                    context,
                    |task| {
                        let made_then = task.dismissals.iter_mut().filter(|one| one.at == *at);
                        made_then.for_each(|dismissal| dismissal.note.clone_from(note));
                    },
                );
            }
            Self::Withdraw { at } => {
                return overrule(
                    before,
                    message!("correct-history-withdrawn"),
                    requester,
                    context,
                    |task| {
                        task.dismissals.retain(|dismissal| dismissal.at != *at);
                    },
                );
            }
            Self::MoveTo(_) => {
                return overrule(
                    before,
                    message!("correct-history-moved"),
                    requester,
                    context,
                    |task| {
                        task.has_chosen_article = true;
                    },
                );
            }
            Self::Relabel { set, remove } => {
                return relabel(before, set, remove, requester, context);
            }
        }
        add_again(before, request, std::slice::from_ref(requester), context)
    }
}

/// A change that is the owner's alone to make, with its `line` in the history.
fn overrule(
    before: &Task,
    line: Message,
    requester: &Requester,
    context: ChangeContext<'_>,
    change: impl FnOnce(&mut Task),
) -> Result<Amended, Refusal> {
    permit(requester, before, Change::Dismiss, context)?;
    let mut task = before.clone();
    change(&mut task);
    Ok(Amended {
        task,
        history: vec![line],
    })
}

fn relabel(
    before: &Task,
    set: &BTreeMap<String, String>,
    remove: &[String],
    requester: &Requester,
    context: ChangeContext<'_>,
) -> Result<Amended, Refusal> {
    permit(requester, before, Change::Labels, context)?;
    let outdated = Vec::from_iter(remove.iter().chain(set.keys()).map(|name| folded(name)));
    let mut labels = before.labels.clone();
    labels.retain(|name, _| !outdated.contains(&folded(name)));
    labels.extend(set.clone());
    let mut task = before.clone();
    task.relabel(labels);
    let changes = Vec::from_iter((task.labels != before.labels).then_some(Change::Labels));
    Ok(Amended::new(task, &changes, context))
}

fn dismiss(
    before: &Task,
    note: Option<String>,
    requester: &Requester,
    context: ChangeContext<'_>,
) -> Result<Amended, Refusal> {
    let line = match &note {
        Some(note) => message!("dismiss-history-noted", note),
        None => Change::Dismiss.describe(before, context),
    };
    overrule(before, line, requester, context, |task| {
        task.dismissals.push(Dismissal {
            at: context.now,
            note,
            of: (before.status, before.status_since),
            concern_since: before.undismissed_concern().map(|(_, since)| since),
        });
    })
}
