//! The screenshot that a look may owe. It is taken after the commit, and so can change no verdict.

use pubverify_probes::{Findings, Request};

use super::App;
use crate::{
    domain::{
        error::{Error, Result},
        message::message,
        task::{
            Task,
            picture::{Occasion, Picture},
        },
        words,
    },
    fetch::browser::{Screenshot, Tab},
};

/// The first letters of the post's title and text, by which its page is told from a wall.
#[derive(Default)]
pub(super) struct Landmarks(Vec<String>);

/// It says nothing of a post, not even that it is gone.
fn is_refusal(status: u16) -> bool {
    matches!(status, 403 | 429 | 500..)
}

impl Landmarks {
    pub fn of(findings: &Findings) -> Self {
        const LENGTH: usize = 24;
        let Some(post) = findings.post() else {
            return Self::default();
        };
        let start = |text: &String| {
            words::letters(&words::shortened(text, 10 * LENGTH))
                .take(LENGTH)
                .collect::<String>()
        };
        let starts = post.title.iter().chain([&post.body]).map(start);
        Self(starts.filter(|start| !start.is_empty()).collect())
    }

    fn are_on(&self, screenshot: &Screenshot) -> bool {
        let shown: String = words::letters(&screenshot.text).collect();
        self.0.is_empty() || self.0.iter().any(|landmark| shown.contains(landmark))
    }
}

impl App {
    /// A failure is logged, and the screenshot stays owed.
    pub(super) async fn take_owed_screenshot(&self, task: &Task, landmarks: &Landmarks) {
        let work = async {
            let kept = self.store.captions(task.id).await?;
            match task.screenshot_owed(&kept, self.now()) {
                Some(occasion) => self.take_screenshot(task, occasion, landmarks).await,
                None => Ok(()),
            }
        };
        if let Err(error) = work.await {
            tracing::warn!(
                "task {}: no screenshot: {}",
                task.id,
                words::plain(&error.to_string())
            );
            // If the store is what failed, the log has said so.
            _ = self
                .store
                .note_screenshot_failure(task.id, error.message().clone())
                .await;
        }
    }

    async fn take_screenshot(
        &self,
        task: &Task,
        occasion: Occasion,
        landmarks: &Landmarks,
    ) -> Result<()> {
        let request = Request::new(self.subject(task)?.target.url);
        let taken = async {
            let mut tab = Tab::open(&self.checker.network, task.public_only).await?;
            tab.screenshot(&request, &task.platform).await
        };
        let screenshot = taken.await.map_err(|obstacle| Error::new(obstacle.cause))?;
        if is_refusal(screenshot.status) || !landmarks.are_on(&screenshot) {
            return Err(Error::new(message!("picture-shows-no-post")));
        }
        let picture = Picture::new(screenshot.jpeg, occasion, Some(screenshot.url), self.now())?;
        self.store.keep_picture(task.id, picture).await
    }
}
