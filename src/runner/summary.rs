//! The daily sign of life.

use crate::{
    domain::{error::Result, event::Alert},
    service::App,
};

impl App {
    pub(super) async fn daily_summary(&self) -> Result<()> {
        const NAME: &str = "daily_summary";
        let Some(time) = self.config.daily_summary else {
            return Ok(());
        };
        let Some(today) = self.due_daily(NAME, time).await? else {
            return Ok(());
        };
        let counts: Vec<String> = self
            .store
            .count_by_status()
            .await?
            .iter()
            .map(|(status, count)| format!("{count} {status}"))
            .collect();
        let tasks = if counts.is_empty() {
            "no tasks".into()
        } else {
            counts.join(", ")
        };
        let (_, parked) = self.store.backlog().await?;
        let text = format!(
            "Daily summary for {today}: {tasks}; {parked} undelivered. pubverify is running"
        );
        self.store
            .reach(
                NAME.into(),
                today.to_string(),
                Some(Alert::done("summary.daily", text.into()).at(self.now())),
            )
            .await
            .map(drop)
    }
}
