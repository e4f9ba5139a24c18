//! Work that is done once a day, and the clock that it goes by.

use jiff::civil::{Date, Time};

use super::App;
use crate::domain::error::Result;

impl App {
    /// The latest day whose `time` has passed, if the chore `name` is not done for it. A new chore starts today.
    pub async fn due_daily(&self, name: &str, time: Time) -> Result<Option<Date>> {
        let now = self.now();
        let local = self.config.zone().to_datetime(now);
        let today = local.date();
        let day = if local.time() >= time {
            today
        } else {
            today.yesterday().unwrap_or(today)
        };
        let mark = self.store.mark(name.into()).await?;
        let Some(done_for) = mark.and_then(|mark| mark.parse::<Date>().ok()) else {
            if day < today {
                self.store.reach(name.into(), day.to_string(), None).await?;
            }
            return Ok((day == today).then_some(day));
        };
        // It was done by a clock that ran ahead and has come back, and would be silent until that day.
        if done_for > today && !self.store.timeline().await?.is_ahead_of(now) {
            self.store.reset_mark(name.into(), day.to_string()).await?;
        }
        Ok((done_for < day).then_some(day))
    }
}
