//! How many posts stand how.

use std::collections::BTreeMap;

use super::Filter;
use crate::{
    domain::{
        error::Result,
        task::{TaskStatus, filter::Watch},
    },
    service::App,
};

/// A post that is held, or whose watch has ended, is not known to be up, and so is not counted as verified.
pub(crate) struct TaskCounts {
    by_status: BTreeMap<TaskStatus, i64>,
    pub held: i64,
    pub ended: i64,
}

impl TaskCounts {
    pub fn of(&self, status: TaskStatus) -> i64 {
        let all = self.by_status.get(&status).copied().unwrap_or(0);
        match status {
            TaskStatus::Verified => (all - self.held - self.ended).max(0),
            _ => all,
        }
    }
}

impl App {
    pub async fn task_counts(&self, among: Filter) -> Result<TaskCounts> {
        let count = async |status, watch| -> Result<i64> {
            let filter = Filter {
                statuses: vec![status],
                watch,
                ..among.clone()
            };
            Ok(self.store.count_tasks(filter).await? as i64)
        };
        let mut by_status = BTreeMap::new();
        if among == Filter::default() {
            by_status = self.store.count_by_status().await?;
        } else {
            for status in TaskStatus::ALL {
                by_status.insert(status, count(status, None).await?);
            }
        }
        Ok(TaskCounts {
            by_status,
            held: count(TaskStatus::Verified, Some(Watch::Held)).await?,
            ended: count(TaskStatus::Verified, Some(Watch::Ended)).await?,
        })
    }
}
