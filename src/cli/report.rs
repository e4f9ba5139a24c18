//! Shows a run of checks: each verdict as it comes, a progress bar, and a closing summary.

use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};

use super::{check::verdict::describe, exit::Exit, output::Output};
use crate::{
    config::Config,
    domain::{
        error::Result,
        message::{Message, message},
        verdict::{Status, Verdict},
    },
};

const STATUSES: [Status; 4] = [
    Status::Verified,
    Status::Pending,
    Status::Failed,
    Status::Unknown,
];

pub(super) struct VerdictPrinter<'a> {
    config: &'a Config,
    output: Output,
    is_list: bool,
    results_file: Option<&'a Path>,
    /// Drawn only on a terminal.
    bar: ProgressBar,
    /// `None` for a post that was not checked.
    statuses: Vec<Option<Status>>,
    exit: Exit,
}

impl<'a> VerdictPrinter<'a> {
    /// `list_length` is `None` for links that were typed, which get no bar and no summary.
    pub fn new(
        config: &'a Config,
        output: Output,
        list_length: Option<usize>,
        results_file: Option<&'a Path>,
    ) -> Self {
        let bar = list_length.map_or_else(ProgressBar::hidden, |length| {
            ProgressBar::new(length as u64)
        });
        let left = output.say(&message!("check-time-left", time = "{eta}"));
        if let Ok(style) =
            ProgressStyle::with_template(&format!("{{wide_bar}} {{pos}}/{{len}}{left}"))
        {
            bar.set_style(style);
        }
        Self {
            config,
            output,
            is_list: list_length.is_some(),
            results_file,
            bar,
            statuses: Vec::new(),
            exit: Exit::Success,
        }
    }

    pub fn show_progress(&self, done: usize) {
        self.bar.set_position(done as u64);
    }

    pub fn hide_progress(&self) {
        self.bar.finish_and_clear();
    }

    pub fn add(&mut self, result: &Result<Verdict>) {
        let exit = self.bar.suspend(|| match result {
            Ok(verdict) => {
                self.show(verdict);
                verdict.status.into()
            }
            Err(error) => self.output.error(error),
        });
        self.exit = self.exit.max(exit);
        self.statuses
            .push(result.as_ref().ok().map(|verdict| verdict.status));
    }

    fn show(&self, verdict: &Verdict) {
        // A person reads a list's verdicts in its results file.
        if self.is_list && self.results_file.is_some() && !self.output.json {
            return;
        }
        let platform = self.config.platforms.get(&verdict.platform);
        self.output.result(verdict, || {
            describe(verdict, &platform.label(), self.output)
        });
    }

    pub fn finish(self) -> Exit {
        if self.is_list {
            let summary = message!(
                "check-summary",
                count = self.statuses.len(),
                tally = self.tally()
            );
            self.output.summary(match self.results_file {
                Some(path) => message!("check-summary-with-file", summary, path),
                None => summary,
            });
        }
        self.exit
    }

    fn tally(&self) -> Message {
        let kinds = STATUSES.into_iter().map(Some).chain([None]);
        Message::list(kinds.filter_map(|kind| {
            let count = self
                .statuses
                .iter()
                .filter(|&&status| status == kind)
                .count();
            let status =
                kind.map_or_else(|| message!("check-not-checked"), |status| status.label());
            (count > 0).then(|| message!("check-tally", count, status))
        }))
    }
}
