//! Each road to a platform alone, on a post that is known to have been live. No task is changed.

use pubverify_probes::State;

use super::{Finding, Health};
use crate::{
    check::CheckSubject,
    domain::{
        access::roles::Action,
        error::Result,
        message::{Message, message},
        task::Task,
        verdict::{Status, Verdict},
    },
    fetch::FetchOptions,
    service::{App, Service},
};

impl Service {
    /// It makes requests, so each finding is given as it comes.
    pub async fn examine_roads(&self, mut found: impl FnMut(Finding)) -> Result<()> {
        let app = self.allow(Action::Administer).await?;
        let tasks = app.store.last_verified().await?;
        if tasks.is_empty() {
            found(Finding::new(
                "online",
                Health::Warning,
                message!("doctor-nothing-to-try"),
            ));
        }
        for task in &tasks {
            examine(app, task, &mut found).await?;
        }
        Ok(())
    }
}

async fn examine(app: &App, task: &Task, found: &mut impl FnMut(Finding)) -> Result<()> {
    let platform = app.config.platforms.get(&task.platform);
    let mut report = |road: Message, verdict: Verdict, when_unknown: Health| {
        let status = match (verdict.status, verdict.state) {
            (Status::Verified, _) => Health::Ok,
            (_, State::Unknown) => when_unknown,
            _ => Health::Warning,
        };
        let detail = message!(
            "doctor-road",
            road,
            task = task.id,
            reason = verdict.reason_message()
        );
        found(Finding::of_platform(platform, status, detail));
    };

    let mut whole = app.subject(task)?;
    whole.asked.title = task.shown.title.clone();
    whole.asked.text = None;
    for (name, target) in whole.target.each_road() {
        let mut asked = whole.asked.clone();
        asked.was_listed = true;
        asked.browser = Some(false);
        let verdict = look(app, task, &CheckSubject { target, asked }).await;
        // One walled road is no fault while another is open.
        report(name.into(), verdict, Health::Warning);
    }
    whole.asked.was_listed = false;
    report(
        message!("doctor-all-roads"),
        look(app, task, &whole).await,
        Health::Failed,
    );
    Ok(())
}

async fn look(app: &App, task: &Task, subject: &CheckSubject) -> Verdict {
    let access = FetchOptions {
        public_only: task.public_only,
        ..FetchOptions::default()
    };
    app.checker.look(subject, access).await.verdict
}
