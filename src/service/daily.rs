//! Work that is done once a day.

use jiff::civil::{Date, Time};

use super::App;
use crate::domain::error::Result;

impl App {
    /// The latest day whose `time` has passed, if the chore `name` is not done for it. A new chore starts today.
    pub async fn due_daily(&self, name: &str, time: Time) -> Result<Option<Date>> {
        let local = self.config.zone().to_datetime(self.now());
        let day = if local.time() >= time {
            local.date()
        } else {
            local.date().yesterday().unwrap_or(local.date())
        };
        match self.store.mark(name.into()).await? {
            None if day < local.date() => self
                .store
                .reach(name.into(), day.to_string(), None)
                .await
                .map(|_| None),
            reached => Ok((reached < Some(day.to_string())).then_some(day)),
        }
    }
}
