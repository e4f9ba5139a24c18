//! What every section of a report reads, and the wording that they share.

use jiff::{Timestamp, ToSpan, civil::Date, tz::TimeZone};
use pubverify_figures::{
    Figures, Note, Reason, Snapshot,
    input::{AccountInput, Problem},
};

use crate::domain::message::{Message, message};

pub(super) const TITLE_LENGTH: usize = 18;

/// A snapshot, with what else its report needs.
pub(crate) struct Report<'a> {
    pub snapshot: &'a Snapshot,
    /// What people call a platform, given its name.
    pub platform: &'a dyn Fn(&str) -> Message,
    pub zone: &'a TimeZone,
    pub asides: &'a Asides,
}

/// What a report says that is no part of its snapshot, since it is about today and not about the window.
#[derive(Default)]
pub(crate) struct Asides {
    /// What went wrong before the window, too late for the last report.
    pub untold: Vec<Problem>,
    /// The accounts on which another author's post could not be told from their own.
    pub unidentified: Vec<String>,
    /// Things for the owner to do, a line each.
    pub reminders: Vec<Message>,
}

/// One account's input and figures.
#[derive(Clone, Copy)]
pub(super) struct ReportAccount<'a> {
    pub input: &'a AccountInput,
    pub figures: &'a Figures,
}

impl<'a> Report<'a> {
    /// In the order of the configuration.
    pub(super) fn accounts(&self) -> impl Iterator<Item = ReportAccount<'a>> + use<'a> {
        let snapshot = self.snapshot;
        snapshot.inputs.accounts.iter().filter_map(|input| {
            let figures = &snapshot.accounts.get(&input.name)?.figures;
            Some(ReportAccount { input, figures })
        })
    }

    /// An account that is named after its platform goes by what people call that.
    pub(super) fn name(&self, account: ReportAccount<'_>) -> Message {
        match &account.input.name {
            name if *name == account.input.platform => (self.platform)(name),
            name => name.into(),
        }
    }

    /// Why one of an account's figures is null, or else what qualifies it.
    pub(super) fn notes(
        &self,
        account: ReportAccount<'_>,
        figure: &str,
    ) -> impl Iterator<Item = &'a Note> + use<'a> {
        let path = format!("accounts.{}.{figure}", account.input.name);
        let all = self.snapshot.unknowns.iter().chain(&self.snapshot.caveats);
        all.filter(move |note| note.path == path)
    }

    pub(super) fn has_note(
        &self,
        account: ReportAccount<'_>,
        figure: &str,
        reason: Reason,
    ) -> bool {
        self.notes(account, figure)
            .any(|note| note.reason == reason)
    }

    /// The day that a reading at this time is the last of.
    pub(super) fn day_until(&self, time: Timestamp) -> Message {
        let last_moment = time.saturating_sub(1.second()).unwrap_or(time);
        short_date(self.zone.to_datetime(last_moment).date()).into()
    }
}

pub(super) fn short_date(day: Date) -> String {
    day.strftime("%m-%d").to_string()
}

pub(super) fn span_of_days(from: String, to: String) -> Message {
    if from == to {
        return from.into();
    }
    message!("report-dates", from, to)
}

pub(super) fn with_aside(what: impl Into<Message>, aside: Message) -> Message {
    let what = what.into();
    if aside.is_empty() {
        return what;
    }
    message!("report-with-aside", what, aside)
}

pub(super) fn columns(names: &[&str]) -> Vec<Message> {
    names
        .iter()
        .map(|name| message!("report-column", name))
        .collect()
}
