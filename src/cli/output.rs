//! Results go to standard output, all else to standard error. A closed pipe is a normal end.

use std::io::Write;

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use super::exit::Exit;
use crate::domain::{
    error::Error,
    message::{Language, Message, message},
    words::plain,
};

pub(super) const GOOD: Style = AnsiColor::Green.on_default();
pub(super) const BAD: Style = AnsiColor::Red.on_default();
pub(super) const OPEN: Style = AnsiColor::Yellow.on_default();
pub(super) const QUIET: Style = Style::new().dimmed();

#[derive(Clone, Copy)]
pub(super) struct Output {
    pub json: bool,
    pub language: Language,
}

impl Output {
    /// The message in the reader's language. No text within it can steer a terminal or start a line.
    pub fn say(self, message: &Message) -> String {
        self.language.render(&message.map_text(&plain))
    }

    /// Prints a message on standard output.
    pub fn tell(self, message: &Message) {
        self.text(&self.say(message));
    }

    /// Prints `value` as a line of JSON, or what `for_people` makes of it.
    pub fn result<T: Serialize>(self, value: &T, for_people: impl FnOnce() -> String) {
        if self.json {
            self.json_line(value)
        } else {
            self.text(&for_people())
        }
    }

    pub fn is_for_a_person(self) -> bool {
        !self.json && std::io::IsTerminal::is_terminal(&std::io::stdout())
    }

    /// JSON in any case: indented for a person, else on one line.
    pub fn document(self, value: &serde_json::Value) {
        if self.is_for_a_person() {
            self.text(&format!("{value:#}"))
        } else {
            self.json_line(value)
        }
    }

    pub fn json_line<T: Serialize>(self, value: &T) {
        let mut line = serde_json::to_vec(value).unwrap_or_default();
        line.push(b'\n');
        // The exit code still tells the result when nobody reads the output.
        drop(std::io::stdout().write_all(&line));
    }

    /// Colour is taken out unless standard output is a terminal.
    pub fn text(self, text: &str) {
        drop(writeln!(anstream::stdout(), "{text}"));
    }

    /// A closing line for people, which must stay out of JSON.
    pub fn summary(self, message: impl Into<Message>) {
        if self.json {
            self.note(message)
        } else {
            self.tell(&message.into())
        }
    }

    pub fn note(self, message: impl Into<Message>) {
        drop(writeln!(
            anstream::stderr(),
            "{}",
            self.say(&message.into())
        ));
    }

    pub fn error(self, error: &Error) -> Exit {
        let lines: Vec<String> = self
            .language
            .render(error.message())
            .lines()
            .map(plain)
            .collect();
        drop(writeln!(
            anstream::stderr(),
            "{BAD}{}{BAD:#}{}",
            self.say(&message!("error-label")),
            lines.join("\n  ")
        ));
        if error.is_refusal() {
            Exit::Failed
        } else {
            Exit::BadInput
        }
    }
}
