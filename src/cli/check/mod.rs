//! `pubverify check`.

pub(super) mod verdict;

use std::path::PathBuf;

use super::{exit::Exit, output::Output, posts::PostArgs, report::VerdictPrinter};
use crate::{
    config::Config,
    domain::{
        error::{Error, Result},
        message::message,
        typed::Delay,
    },
    service::{
        Stop,
        checking::{CheckService, Har, Mode},
        lists::{Destination, ResultsFile},
    },
};

#[derive(clap::Args)]
pub(super) struct Check {
    #[command(flatten)]
    pub posts: PostArgs,
    /// Write the list's own columns with the verdicts beside them: .xlsx, .csv or .jsonl
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Keep looking, on the platform's schedule, for up to this long (90s, 30m, 2h)
    #[arg(long, value_name = "DURATION", conflicts_with = "replay")]
    pub wait: Option<Delay>,
    /// Save the responses, so that --replay gives the same verdict offline
    #[arg(long, value_name = "FILE")]
    pub save_har: Option<PathBuf>,
    /// Judge a saved check, or a HAR from a browser's private window, with no request
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
}

impl Check {
    fn mode(&self, config: &Config) -> Result<Mode> {
        Ok(match (&self.replay, self.wait) {
            (Some(path), _) => Mode::Replay(Har::read(path, config)?.into()),
            (None, Some(Delay(length))) => Mode::Wait(length.unsigned_abs()),
            (None, None) => Mode::Once,
        })
    }

    /// A replay that names no post checks those that were saved.
    fn default_to_saved_links(&mut self, har: &Har) -> Result<()> {
        if self.posts.links.is_empty() && self.posts.from.is_none() {
            self.posts.links = har.saved_links();
            if self.posts.links.is_empty() {
                return Err(Error::new(message!("check-har-names-no-post")));
            }
        }
        Ok(())
    }
}

pub(super) async fn run(mut args: Check, service: CheckService, output: Output) -> Result<Exit> {
    let config = service.config();
    let mode = args.mode(config)?;
    if let Mode::Replay(har) = &mode {
        args.default_to_saved_links(har)?;
    }
    // A file that cannot be written should be refused before the work, not after it.
    let source = args.posts.from.as_deref();
    let har_file = args
        .save_har
        .as_deref()
        .map(Destination::reserve)
        .transpose()?;
    let reserve = |path| ResultsFile::reserve(path, source);
    let results_file = args.output.as_deref().map(reserve).transpose()?;

    let list = args.posts.read(&service, output).await?;
    let begin = |file: ResultsFile| file.begin(&list.parts, config);
    let mut results = results_file.map(begin).transpose()?;
    let mut report = VerdictPrinter::new(
        config,
        output,
        source.map(|_| list.length()),
        args.output.as_deref(),
    );
    // Hours of checking are not thrown away at a Ctrl-C.
    let stop = match results {
        Some(_) => Stop::on_signal(),
        None => Stop::never(),
    };
    let mut run = service.start(list, mode, har_file, move |note| output.note(note));
    while let Some((origin, result)) = run.next(&stop, |done| report.show_progress(done)).await {
        report.add(&result);
        if let Some(results) = &mut results {
            results.add(&origin, &result)?;
        }
    }
    report.hide_progress();
    // Neither is given up because the other failed.
    let saved = results.map_or(Ok(()), |results| results.save());
    run.save_har()?;
    saved?;
    Ok(report.finish())
}
