//! Shows a run of checks: each verdict as it comes, a progress bar, and a closing summary.

use crate::domain::language::Translate;
use std::path::Path;

use indexmap::IndexMap;
use indicatif::{ProgressBar, ProgressStyle};

use super::{exit::Exit, output::Output, print};
use crate::{config::Config, domain::words, sheet::results::RowResult};

pub(super) struct Report<'a> {
    config: &'a Config,
    output: Output,
    is_list: bool,
    /// With a results file, the outcomes are kept for it and people are spared each verdict.
    keeps: bool,
    pub kept: Vec<RowResult>,
    /// Drawn only on a terminal.
    pub bar: ProgressBar,
    tally: IndexMap<String, usize>,
    exit: Exit,
}

impl<'a> Report<'a> {
    pub fn new(
        config: &'a Config,
        output: Output,
        length: usize,
        is_list: bool,
        keeps: bool,
    ) -> Self {
        let bar = if is_list {
            ProgressBar::new(length as u64)
        } else {
            ProgressBar::hidden()
        };
        bar.set_style(
            ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left")
                .unwrap_or_else(|_| ProgressStyle::default_bar()),
        );
        let tally = ["verified", "pending", "failed", "unknown", "not checked"]
            .map(|status| (status.to_owned(), 0))
            .into();
        Self {
            config,
            output,
            is_list,
            keeps,
            kept: Vec::new(),
            bar,
            tally,
            exit: Exit::Success,
        }
    }

    pub fn add(&mut self, outcome: RowResult) {
        let (output, mut status) = (self.output, "not checked".to_owned());
        let exit = self.bar.suspend(|| match &outcome.1 {
            Ok(verdict) => {
                status = verdict.status.to_string();
                if output.json || !(self.keeps && self.is_list) {
                    output.result(verdict, || {
                        print::verdict(
                            verdict,
                            &self.config.platforms.get(&verdict.platform).title,
                            self.config.language,
                        )
                    });
                }
                verdict.status.into()
            }
            Err(error) => output.error(error),
        });
        self.exit = self.exit.max(exit);
        *self.tally.entry(status).or_default() += 1;
        self.kept.extend(self.keeps.then_some(outcome));
    }

    pub fn finish(self, written: Option<&Path>) -> Exit {
        if self.is_list {
            let parts: Vec<String> = self
                .tally
                .iter()
                .filter(|(_, count)| **count > 0)
                .map(|(status, count)| format!("{count} {status}"))
                .collect();
            let written = written
                .map(|path| {
                    format!(
                        " {}",
                        self.config
                            .language
                            .t(format!("Results are in {}.", path.display()))
                    )
                })
                .unwrap_or_default();
            let language = self.config.language;
            self.output.summary(&format!(
                "{}.{written}",
                language.t(format!(
                    "{}: {}",
                    words::counted(self.tally.values().sum(), "post"),
                    parts.join(", ")
                ))
            ));
        }
        self.exit
    }
}
