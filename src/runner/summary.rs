//! The daily sign of life.

use crate::{
    domain::{
        error::Result,
        event::{Alert, EventType},
        message::{Message, message},
        task::TaskStatus,
    },
    service::{App, tasks::Filter},
};

const MARK: &str = "daily_summary";
/// Bad news first, for a phone that shows only the start of a message.
const ORDER: [TaskStatus; 6] = [
    TaskStatus::Lost,
    TaskStatus::Failed,
    TaskStatus::Unknown,
    TaskStatus::Pending,
    TaskStatus::Verified,
    TaskStatus::Cancelled,
];

impl App {
    pub(super) async fn daily_summary(&self) -> Result<()> {
        let Some(time) = self.config.daily_summary else {
            return Ok(());
        };
        let Some(day) = self.due_daily(MARK, time).await? else {
            return Ok(());
        };
        let counts = self.task_counts(Filter::default()).await?;
        let mut tasks = Message::list(ORDER.into_iter().filter_map(|status| {
            let count = Some(counts.of(status)).filter(|&count| count > 0)?;
            Some(message!(
                "notify-summary-count",
                count,
                status = status.label()
            ))
        }));
        if tasks.is_empty() {
            tasks = message!("notify-summary-no-tasks");
        }
        let day = day.to_string();
        let undelivered = self.store.outbox_backlog().await?.total();
        let event = Alert::new(
            EventType::SummaryDaily,
            message!("notify-summary", day, tasks, undelivered),
        )
        .at(self.now());
        self.store
            .reach(MARK.into(), day, Some(event))
            .await
            .map(drop)
    }
}
