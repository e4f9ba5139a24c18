//! What the owner reads. A snapshot becomes a [`Document`] here, once, and every form is drawn from that.
//!
//! The answer comes first and fits a phone's screen. It is also the short form that goes to a chat.

mod agents;
mod answer;
mod articles;
mod document;
mod doubts;
mod followers;
mod frozen;
mod problems;
mod reads;

use jiff::{Timestamp, ToSpan, civil::Date, tz::TimeZone};
use pubverify_figures::{
    Figures, Note, Reason, Snapshot,
    input::{Account, Problem},
};

pub(crate) use self::{
    document::{Bar, Block, Cell, Chart, Document, Section, Style, Table},
    frozen::of_frozen,
};
use super::{
    kpi,
    message::{Message, message},
};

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
struct Entry<'a> {
    input: &'a Account,
    figures: &'a Figures,
}

impl<'a> Report<'a> {
    /// The whole report. `sha256` names its snapshot.
    pub fn document(&self, sha256: &str) -> Document {
        let window = &self.snapshot.inputs.window;
        let previous_from = kpi::first_of(window.days() + 1, window.from);
        let previous = days_from(previous_from, window.from.saturating_sub(1.day()));
        let dates = days_from(window.from, window.to);
        let sections = [
            answer::section(self),
            problems::section(self),
            reads::section(self),
            articles::section(self),
            followers::section(self),
            agents::section(self),
            doubts::section(self),
        ];
        let filled = sections
            .into_iter()
            .filter(|section| !section.blocks.is_empty());
        Document {
            title: message!("report-title", days = window.days(), dates),
            sections: filled.collect(),
            closing: message!("report-closing", previous, timezone = window.timezone),
            sha256: sha256.into(),
        }
    }

    /// The short form, a line each. Its first line is the news.
    pub fn brief(&self) -> Vec<Message> {
        answer::brief(self)
    }

    /// Each account's name, and its followers against its goal.
    pub fn paces(&self) -> impl Iterator<Item = (String, Message)> {
        let pace =
            |account: Entry<'a>| (account.input.name.clone(), followers::pace(self, account));
        self.accounts().map(pace)
    }

    /// In the order of the configuration.
    fn accounts(&self) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        let snapshot = self.snapshot;
        snapshot.inputs.accounts.iter().filter_map(|input| {
            let figures = &snapshot.accounts.get(&input.name)?.figures;
            Some(Entry { input, figures })
        })
    }

    /// An account that is named after its platform goes by what people call that.
    fn name(&self, account: Entry<'_>) -> Message {
        match &account.input.name {
            name if *name == account.input.platform => (self.platform)(name),
            name => name.into(),
        }
    }

    /// Why one of an account's figures is null, or else what qualifies it.
    fn notes(&self, account: Entry<'_>, figure: &str) -> impl Iterator<Item = &'a Note> + use<'a> {
        let path = format!("accounts.{}.{figure}", account.input.name);
        let all = self.snapshot.unknowns.iter().chain(&self.snapshot.caveats);
        all.filter(move |note| note.path == path)
    }

    fn has_note(&self, account: Entry<'_>, figure: &str, reason: Reason) -> bool {
        self.notes(account, figure)
            .any(|note| note.reason == reason)
    }

    /// The day that a reading at this time is the last of.
    fn day_until(&self, time: Timestamp) -> Message {
        let last_moment = time.saturating_sub(1.second()).unwrap_or(time);
        short_date(self.zone.to_datetime(last_moment).date()).into()
    }
}

fn short_date(day: Date) -> String {
    day.strftime("%m-%d").to_string()
}

fn span_of_days(from: String, to: String) -> Message {
    if from == to {
        return from.into();
    }
    message!("report-dates", from, to)
}

fn days_from(from: Date, to: Date) -> Message {
    span_of_days(from.to_string(), to.to_string())
}

fn with_aside(what: impl Into<Message>, aside: Message) -> Message {
    let what = what.into();
    if aside.is_empty() {
        return what;
    }
    message!("report-with-aside", what, aside)
}

fn columns(names: &[&str]) -> Vec<Message> {
    names
        .iter()
        .map(|name| message!("report-column", name))
        .collect()
}
