//! What the owner reads. A snapshot becomes a [`Document`] here, once, and every form is drawn from that.

mod account;
mod agents;
mod articles;
mod brief;
mod document;
mod followers;
mod problems;
mod reads;
mod unknown;

use std::collections::HashMap;

use jiff::{ToSpan, civil::Date};

pub(crate) use self::{
    account::of_account,
    brief::brief,
    document::{Bar, Block, Cell, Chart, Document, Section, Style, Table},
};
use super::{
    kpi::{
        self, Remark,
        team::{
            self, Figures,
            input::{Account, Observation, Post},
        },
    },
    message::{Message, message},
};

/// What people call a platform, given its name.
pub(crate) type PlatformLabel<'a> = &'a dyn Fn(&str) -> Message;

/// A snapshot's unknowns and caveats, by path.
struct Notes(HashMap<String, Vec<Message>>);

impl Notes {
    fn of<'a>(remarks: impl IntoIterator<Item = &'a Remark>) -> Self {
        let mut by_path: HashMap<String, Vec<Message>> = HashMap::new();
        for Remark { path, reason } in remarks {
            by_path
                .entry(path.clone())
                .or_default()
                .push(reason.clone());
        }
        Self(by_path)
    }

    /// Empty if there is nothing to say of that figure.
    fn on(&self, path: &str) -> Message {
        Message::clauses(self.0.get(path).into_iter().flatten())
    }

    /// The same after the figure's name, as a sentence.
    fn named(&self, path: &str) -> Option<Message> {
        let note = Some(self.on(path)).filter(|note| !note.is_empty())?;
        Some(message!("report-note", name = kpi::label(path)?.name, note))
    }
}

/// A version 2 snapshot, as its sections need it.
pub(crate) struct Report<'a> {
    snapshot: &'a team::Snapshot,
    notes: Notes,
    platform: PlatformLabel<'a>,
}

impl<'a> Report<'a> {
    pub fn new(snapshot: &'a team::Snapshot, platform: PlatformLabel<'a>) -> Self {
        let notes = Notes::of(snapshot.unknowns.iter().chain(&snapshot.caveats));
        Self {
            snapshot,
            notes,
            platform,
        }
    }

    /// The whole report. `sha256` names its snapshot.
    pub fn document(&self, sha256: &str) -> Document {
        let window = &self.snapshot.input.window;
        let days = message!(
            "report-windows",
            days = window.days(),
            timezone = window.timezone,
            previous = days_from(self.previous_from(), window.from.saturating_sub(1.day())),
        );
        let open = window.ends_today.then(|| message!("report-ends-today"));
        let sections = [
            Some(problems::section(self)),
            Some(reads::section(self)),
            Some(followers::section(self)),
            Some(articles::section(self)),
            agents::section(self),
            Some(unknown::section(self)),
        ];
        Document {
            title: self.title(),
            opening: [days].into_iter().chain(open).collect(),
            sections: sections.into_iter().flatten().collect(),
            closing: message!("report-closing", sha256),
        }
    }

    /// Each account's followers against its goal, by its name.
    pub fn paces(&self) -> HashMap<String, Message> {
        let accounts = self.accounts();
        accounts
            .map(|(name, _, figures)| (name.clone(), followers::pace(&figures.followers)))
            .collect()
    }

    fn title(&self) -> Message {
        let window = &self.snapshot.input.window;
        let dates = days_from(window.from, window.to);
        message!("report-title", days = window.days(), dates)
    }

    fn previous_from(&self) -> Date {
        let window = &self.snapshot.input.window;
        kpi::first_of(window.days() + 1, window.from)
    }

    /// Each account's name, input and figures.
    fn accounts(&self) -> impl Iterator<Item = (&'a String, &'a Account, &'a Figures)> + use<'a> {
        let paired = self
            .snapshot
            .accounts
            .iter()
            .zip(&self.snapshot.input.accounts);
        paired.map(|((name, computed), input)| (name, input, &computed.figures))
    }

    fn has_several_accounts(&self) -> bool {
        self.snapshot.accounts.len() > 1
    }
}

fn days_from(from: Date, to: Date) -> Message {
    if from == to {
        return from.to_string().into();
    }
    message!("report-dates", from = from.to_string(), to = to.to_string())
}

fn post_cell(post: &Post) -> Cell {
    Cell::Link {
        text: post.title.clone().unwrap_or_else(|| post.url.clone()),
        url: post.url.clone(),
    }
}

fn count_cell(count: &Observation) -> Cell {
    Cell::count(count.value, count.precision)
}

fn columns(names: &[&str]) -> Vec<Message> {
    names
        .iter()
        .map(|name| message!("report-column", name))
        .collect()
}
