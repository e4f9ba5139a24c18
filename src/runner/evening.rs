//! The evening's message: the day's figures or the week's, and what the agents and their director made of them.

use jiff::{
    Timestamp, ToSpan,
    civil::{Date, Time, Weekday},
};

use crate::{
    config::Nightly,
    domain::{
        chat::evening::{DAILY, Night, WEEKLY, first_came_since},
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

/// Enough of an account's imports to reach back past the last week's report.
const LATEST_IMPORTS: u32 = 100;

/// A report that has fallen due.
struct Owed {
    name: EventType,
    day: Date,
    /// When the one before it was due.
    last: Option<Date>,
}

/// The last day of a report that is due on `day` at the time `at`, and the time of `day` up to which it tells.
fn coverage(day: Date, at: Time) -> (Date, Time) {
    if at < NOON {
        (day.saturating_sub(1.day()), Time::midnight())
    } else {
        (day, at)
    }
}

fn latest_by(day: Date, weekday: Weekday) -> Date {
    day.saturating_sub(day.weekday().since(weekday).days())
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
        let (name, day) = (EventType::ReportWeekly, latest_by(today, weekday));
        let last = self.last_done(WEEKLY).await?;
        let last = last.map(|last| latest_by(last, weekday));
        let is_owed = last.map_or(day == today, |last| last < day);
        Ok(is_owed.then_some(Owed { name, day, last }))
    }

    fn whole_team(&self) -> Scope<'_> {
        Scope {
            accounts: self.config.accounts.iter().collect(),
            is_whole_team: true,
        }
    }

    /// The last week's number again, if data that its report lacked has come since the last evening's message.
    /// Exports tend to come the morning after, and the chat would otherwise never hear the whole figure.
    async fn completed_week(&self, daily: &Owed, at: Time) -> Result<Option<Message>> {
        let weekday =
            (self.config.nightly.as_ref()).and_then(|nightly| nightly.weekly_report.as_ref());
        let (EventType::ReportDaily, Some(weekday), Some(last)) = (daily.name, weekday, daily.last)
        else {
            return Ok(None);
        };
        let day = latest_by(daily.day, weekday.0);
        let due = |day: Date| self.config.zone().to_timestamp(day.to_datetime(at)).ok();
        // Unless it was sent by the last message, the week's report is this one's, and has the data.
        let Some((week_due, last_due)) = due(day).zip(due(last)).filter(|_| day <= last) else {
            return Ok(None);
        };
        let mut is_completed = false;
        for account in &self.config.accounts {
            let imports = self
                .store
                .imports(Some(account.name.clone()), LATEST_IMPORTS)
                .await?;
            let times = imports.iter().map(|import| import.imported_at);
            is_completed |= first_came_since(times, week_due, last_due);
        }
        if !is_completed {
            return Ok(None);
        }
        let (to, _) = coverage(day, at);
        match self
            .report(&self.whole_team(), kpi::first_of(7, to), to)
            .await
        {
            Ok(report) => {
                let week = report.brief.into_iter().next();
                Ok(week.map(|week| message!("brief-completed", week)))
            }
            Err(error) if error.is_transient() => Err(error),
            // The day's figures go out all the same, and `report` tells what is wrong with the week's.
            Err(_) => Ok(None),
        }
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
        let (to, covered_until) = coverage(day, at);
        // The rest of the last report's day, and any days that a stopped runner missed, are in no other report.
        let zone = self.config.zone();
        let told_until =
            last.and_then(|last| zone.to_timestamp(last.to_datetime(covered_until)).ok());
        let told_until = told_until.unwrap_or(Timestamp::MAX);
        let scope = self.whole_team();
        let days = if name == EventType::ReportWeekly {
            7
        } else {
            1
        };
        let from = kpi::first_of(days, to);
        match self.report_since(&scope, from, to, told_until).await {
            Ok(report) => {
                let lines = [
                    Vec::from_iter(self.completed_week(owed, at).await?),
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
