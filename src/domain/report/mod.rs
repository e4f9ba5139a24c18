//! What the owner reads. A snapshot becomes a [`Document`] here, once, and every form is drawn from that.
//!
//! The answer comes first and fits a phone's screen. It is also the short form that goes to a chat.

mod agents;
mod answer;
mod articles;
mod context;
mod document;
mod doubts;
mod followers;
mod frozen;
mod problems;
mod reads;

use jiff::{ToSpan, civil::Date};

use self::context::{ReportAccount, span_of_days};
pub(crate) use self::{
    context::{Asides, Report},
    document::{Bar, Chart, Document, ReportBlock, ReportCell, ReportSection, ReportTable, Style},
    frozen::of_frozen,
};
use super::{
    kpi,
    message::{Message, message},
};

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
        let pace = |account: ReportAccount<'a>| {
            (account.input.name.clone(), followers::pace(self, account))
        };
        self.accounts().map(pace)
    }
}

fn days_from(from: Date, to: Date) -> Message {
    span_of_days(from.to_string(), to.to_string())
}
