//! Undoes what a clock that ran ahead did to a task's times. Its status stays, since only a look moves that.

use std::collections::BTreeSet;

use jiff::{Timestamp, tz::TimeZone};

use super::{LookRecord, Task, TaskStatus};
use crate::domain::time::after;

impl Task {
    /// Moves every time after `now` back to it, and makes the task due. `looks` are its own, as they were dated.
    pub fn rewind(&mut self, looks: &[LookRecord], zone: &TimeZone, now: Timestamp) {
        self.rewind_watch(now);
        self.rewind_days(looks, zone, now);
        self.status_since = self.status_since.min(now);
        let memory = &mut self.memory;
        let trouble_since = memory.trouble.as_mut().map(|trouble| &mut trouble.since);
        let times = [
            &mut self.first_readable_at,
            &mut self.listed_at,
            &mut self.verified_at,
            &mut self.lost_at,
            &mut memory.reopened_at,
            &mut memory.last_definite_at,
            &mut memory.walled_since,
            &mut memory.blank_since,
            &mut memory.unread_since,
        ];
        for time in times.into_iter().flatten().chain(trouble_since) {
            *time = now.min(*time);
        }
        memory.miss_streak.forget_after(now);
        memory.unsettled_late_looks = 0;
        if self.status != TaskStatus::Cancelled {
            self.next_check_at = Some(now);
        }
    }

    /// A task that was added by the wrong clock keeps the length of its watch, and a publication time that was given.
    fn rewind_watch(&mut self, now: Timestamp) {
        if self.added_at <= now {
            return;
        }
        if self.published_at <= self.added_at {
            self.watch_until = after(now, self.watch_until.duration_since(self.added_at));
        }
        if self.published_at == self.added_at {
            self.published_at = now;
        }
        self.added_at = now;
    }

    /// All the days that never were become today.
    fn rewind_days(&mut self, looks: &[LookRecord], zone: &TimeZone, now: Timestamp) {
        if self.last_confirmed_at.is_none_or(|at| at <= now) {
            return;
        }
        let today = zone.to_datetime(now).date();
        let days: BTreeSet<_> = looks
            .iter()
            .filter(|look| look.confirmed)
            .map(|look| zone.to_datetime(look.at).date())
            .collect();
        let never_were = days.iter().filter(|&&day| day > today).count();
        self.days_confirmed = self.days_confirmed.saturating_sub(never_were as u32);
        self.memory.last_confirmed_day = days.range(..=today).next_back().copied();
        self.confirm(zone, now);
    }
}
