//! The evening's message: the day's figures or the week's, and what the agents and their director made of them.

use jiff::{
    Timestamp, ToSpan,
    civil::{Date, Time, Weekday},
};

use crate::{
    config::Nightly,
    domain::{
        chat::evening::{DAILY, Night, WEEKLY},
        error::Result,
        event::{Alert, Event, EventType},
        kpi::{self, gather::Scope},
        message::{Message, message},
    },
    service::App,
    store::outbox::Evening,
};

/// A report that goes out earlier in the day ends with yesterday.
const NOON: Time = Time::constant(12, 0, 0, 0);

/// A report that has fallen due.
struct Owed {
    name: EventType,
    day: Date,
    /// When the one before it was due.
    last: Option<Date>,
}

impl App {
    pub(super) async fn evening_message(&self, nightly: &Nightly) -> Result<()> {
        let at = nightly.at.0;
        let mut evening = Evening::default();
        let mut reports = Vec::new();
        if let Some(weekday) = nightly.weekly_report
            && let Some(day) = self.due_daily(WEEKLY, at).await?
        {
            evening.marks.push((WEEKLY.into(), day.to_string()));
            reports.extend(self.weekly_report(day, weekday.0).await?);
        }
        if nightly.daily_report
            && let Some(day) = self.due_daily(DAILY, at).await?
        {
            evening.marks.push((DAILY.into(), day.to_string()));
            let (name, last) = (EventType::ReportDaily, self.last_done(DAILY).await?);
            reports.push(Owed { name, day, last });
        }
        if evening.marks.is_empty() {
            return Ok(());
        }

        let mut night = Night::default();
        if self.config.has_chat() && !reports.is_empty() {
            night = self
                .store
                .night(self.store.untold_reviews(self.now()).await?)
                .await?;
            // What a long sleep has made late goes out with the rest that was missed, and awaits no review.
            if self.waking().await?.is_some_and(|sleep| !sleep.is_habit) {
                night.jobs.clear();
            }
            let handed_out = night.jobs.iter().map(|job| job.started_at).min();
            if handed_out
                .is_some_and(|since| night.is_awaited(since, self.config.team(), self.now()))
            {
                return Ok(());
            }
        }
        // A chat knows by their one time that the week's report and the day's are of one evening.
        let now = self.now();
        for report in &reports {
            evening
                .events
                .push(self.report_event(report, at, &night, now).await?);
        }
        // If no report could be made, the reviews go out by themselves.
        if evening
            .events
            .iter()
            .any(|event| event.name != EventType::NightlyFailed)
        {
            evening.last_review = night.reviews.last().map(|review| review.id);
        }
        self.store.close_evening(evening).await
    }

    /// Tells of the reviews that no evening's message will carry soon: they came after theirs, or there is none.
    pub(super) async fn remaining_reviews(&self) -> Result<()> {
        if !self.config.has_chat() {
            return Ok(());
        }
        let reviews = self.store.untold_reviews(self.now()).await?;
        let Some(since) = reviews.first().map(|review| review.submitted_at) else {
            return Ok(());
        };
        let night = self.store.night(reviews).await?;
        if let Some(nightly) = &self.config.nightly {
            let has_carrier =
                self.is_report_due().await? || (nightly.daily_report && !night.has_late_review());
            if has_carrier {
                return Ok(());
            }
        }
        if night.is_awaited(since, self.config.team(), self.now()) {
            return Ok(());
        }
        let lines = night.lines(None, &|account| self.account_name(account));
        let event = Event::report(EventType::ReportReviews, lines, self.now());
        let evening = Evening {
            marks: Vec::new(),
            last_review: night.reviews.last().map(|review| review.id),
            events: vec![event],
        };
        self.store.close_evening(evening).await
    }

    /// A runner that was down on the report's day sends it when it is back.
    async fn weekly_report(&self, today: Date, weekday: Weekday) -> Result<Option<Owed>> {
        let latest_by = |day: Date| day.saturating_sub(day.weekday().since(weekday).days());
        let (name, day) = (EventType::ReportWeekly, latest_by(today));
        let last = self.last_done(WEEKLY).await?.map(latest_by);
        let is_owed = last.map_or(day == today, |last| last < day);
        Ok(is_owed.then_some(Owed { name, day, last }))
    }

    /// As in the report, an account that is named after its platform goes by what people call that.
    fn account_name(&self, name: &str) -> Message {
        match self.config.account(name) {
            Some(account) if account.platform == name => self.config.platforms.get(name).label(),
            _ => name.into(),
        }
    }

    async fn last_done(&self, chore: &str) -> Result<Option<Date>> {
        let mark = self.store.mark(chore.into()).await?;
        Ok(mark.and_then(|mark| mark.parse().ok()))
    }

    /// The short form of the report that was due at the time `at`, or why there is none.
    async fn report_event(
        &self,
        owed: &Owed,
        at: Time,
        night: &Night,
        now: Timestamp,
    ) -> Result<Event> {
        let &Owed { name, day, last } = owed;
        let (to, covered_until) = if at < NOON {
            (day.saturating_sub(1.day()), Time::midnight())
        } else {
            (day, at)
        };
        // The rest of the last report's day, and any days that a stopped runner missed, are in no other report.
        let zone = self.config.zone();
        let told_until =
            last.and_then(|last| zone.to_timestamp(last.to_datetime(covered_until)).ok());
        let told_until = told_until.unwrap_or(Timestamp::MAX);
        let scope = Scope {
            accounts: self.config.accounts.iter().collect(),
            is_whole_team: true,
        };
        let days = if name == EventType::ReportWeekly {
            7
        } else {
            1
        };
        let from = kpi::first_of(days, to);
        match self.report_since(&scope, from, to, told_until).await {
            Ok(report) => {
                let lines = [
                    report.brief,
                    night.lines(Some(days), &|account| self.account_name(account)),
                    vec![night.absentees()],
                ];
                let text = Message::lines(lines.concat());
                Ok(Event {
                    page: Some(format!("/report?from={from}&to={to}")),
                    ..Alert::new(name, text).at(now)
                })
            }
            Err(error) if error.is_transient() => Err(error),
            Err(error) => {
                let text = message!(
                    "nightly-report-stopped",
                    day = to.to_string(),
                    error = error.message()
                );
                Ok(Alert::new(EventType::NightlyFailed, text).at(now))
            }
        }
    }
}
