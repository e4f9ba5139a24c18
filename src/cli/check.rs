//! `pubverify check`.

use crate::domain::look::CheckOptions;
use crate::domain::typed::Delay;
use std::path::PathBuf;
use std::{collections::BTreeMap, path::Path, sync::Arc, time::Duration};

use tokio::{sync::Semaphore, time::Instant};

use super::{exit::Exit, output::Output, posts::Posts, report::Report};
use crate::{
    check::{
        Checker, Looked, Subject,
        batch::{Batch, MOST_AT_ONCE},
    },
    config::Config,
    domain::{
        error::{Result, fault},
        verdict::Verdict,
        words,
    },
    fetch::{
        Access,
        har::{Recorded, to_har},
        replay::Har,
    },
    input::list::List,
    service::Stop,
    sheet::{self, Destination, Kind},
};

#[derive(clap::Args)]
pub(super) struct Check {
    #[command(flatten)]
    pub posts: Posts,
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

pub(super) async fn run(mut args: Check, config: Config, output: Output) -> Result<Exit> {
    let checker = Checker::new(config);
    let har = args
        .replay
        .as_deref()
        .map(|path| read_har(path, &checker.config))
        .transpose()?;
    if let Some(har) = har
        .as_ref()
        .filter(|_| args.posts.links.is_empty() && args.posts.from.is_none())
    {
        args.posts.links = har.saved_links();
        if args.posts.links.is_empty() {
            return Err(fault!(
                "this HAR was not saved by pubverify, so it does not say which post to check; give the post's link too"
            ));
        }
    }
    let har_file = args
        .save_har
        .as_deref()
        .map(Destination::reserve)
        .transpose()?;
    let results_file = args
        .output
        .as_deref()
        .map(|path| reserve_results(path, args.posts.from.as_deref()))
        .transpose()?;
    let List {
        tables, entries, ..
    } = args.posts.read(&checker, output).await?;
    let tables = if results_file.is_some() {
        tables
    } else {
        Vec::new()
    };

    let mut report = Report::new(
        &checker.config,
        output,
        entries.len(),
        args.posts.from.is_some(),
        results_file.is_some(),
    );
    let places: Vec<(usize, usize)> = entries.iter().map(|entry| entry.at).collect();
    let (mut subjects, mut ready) = (Vec::new(), BTreeMap::new());
    for (index, entry) in entries.into_iter().enumerate() {
        match entry.post {
            Ok(listed) => subjects.push((index, listed.subject)),
            Err(error) => drop(ready.insert(index, (Err(error), None))),
        }
    }
    report.bar.inc(ready.len() as u64);
    let mut batch = start(
        &checker,
        subjects,
        Plan {
            har: har.map(Arc::new),
            wait: args.wait,
            record: har_file.is_some(),
            output,
        },
    );
    // Hours of checking are not thrown away at a Ctrl-C.
    let stop = if results_file.is_some() {
        Stop::on_signal()
    } else {
        Stop::never()
    };
    let mut recorded = Vec::new();
    for (index, place) in places.into_iter().enumerate() {
        while !ready.contains_key(&index) {
            let next = tokio::select! {
                next = batch.next() => next,
                () = stop.asked() => None,
            };
            report.bar.inc(1);
            match next {
                Some((index, (verdict, look))) => ready.insert(index, (Ok(verdict), look)),
                None => ready.insert(
                    index,
                    (Err(fault!("not checked: the run was interrupted")), None),
                ),
            };
        }
        if let Some((outcome, look)) = ready.remove(&index) {
            recorded.extend(look.map(|look| *look));
            report.add((place, outcome));
        }
    }
    report.bar.finish_and_clear();
    if let Some(file) = har_file {
        file.save(to_har(&recorded).to_string().as_bytes())?;
    }
    if let Some((file, kind)) = results_file {
        let sheets = || sheet::results::sheets(&tables, &report.kept, checker.config.zone());
        file.save(&match kind {
            Kind::Csv => sheet::to_csv(&sheets())?,
            Kind::Xlsx => sheet::to_xlsx(&sheets())?,
            Kind::JsonLines => sheet::to_json_lines(
                report
                    .kept
                    .iter()
                    .filter_map(|(_, outcome)| outcome.as_ref().ok()),
            ),
        })?;
    }
    Ok(report.finish(args.output.as_deref()))
}

pub(super) fn read_har(path: &Path, config: &Config) -> Result<Har> {
    Har::parse(
        &crate::config::text::read_text(path)?,
        &config.platforms.catalogue,
    )
    .map_err(|error| error.in_file(path))
}

fn reserve_results(path: &Path, list: Option<&str>) -> Result<(Destination, Kind)> {
    let kind = Kind::of(path)?;
    if path.canonicalize().is_ok_and(|results| {
        list.and_then(|list| Path::new(list).canonicalize().ok()) == Some(results)
    }) {
        return Err(fault!(
            "--output would overwrite the list itself; give another name"
        ));
    }
    Ok((Destination::reserve(path)?, kind))
}

#[derive(Clone)]
struct Plan {
    har: Option<Arc<Har>>,
    wait: Option<Delay>,
    record: bool,
    output: Output,
}

fn start(
    checker: &Checker,
    subjects: Vec<(usize, Box<Subject>)>,
    Plan {
        har,
        wait,
        record,
        output,
    }: Plan,
) -> Batch<(Verdict, Option<Box<Recorded>>)> {
    let kept = move |looked: Looked| (looked.verdict, record.then(|| Box::new(looked.recorded)));
    let access = Access {
        record,
        ..Access::default()
    };
    let shared = checker.clone();
    if let Some(Delay(wait)) = wait {
        let (until, slots) = (
            Instant::now() + wait.unsigned_abs(),
            Arc::new(Semaphore::new(MOST_AT_ONCE)),
        );
        return Batch::start_all(subjects, |subject| {
            let (checker, access, slots) = (shared.clone(), access.clone(), slots.clone());
            async move {
                kept(
                    checker
                        .wait(subject, access, until, &slots, |verdict, pause| {
                            output.note(&progress(verdict, pause, until))
                        })
                        .await,
                )
            }
        });
    }
    Batch::start(checker, subjects, move |mut subject| {
        let (checker, mut access) = (shared.clone(), access.clone());
        if let Some(har) = &har {
            let recording = har.recording(&subject.target, &checker.config.platforms.catalogue);
            if let Some(at) = recording.at {
                output.note(&format!(
                    "Replaying responses recorded at {at}; this says nothing of now."
                ));
            }
            subject.asked = as_saved(subject.asked, recording.options.clone());
            access.replay = Some(Arc::new(recording));
        }
        async move { kept(checker.look_politely(&subject, access).await) }
    })
}

/// A replay asks what the saved check asked, except where the command line says otherwise.
fn as_saved(given: CheckOptions, saved: Option<CheckOptions>) -> CheckOptions {
    let Some(saved) = saved else { return given };
    CheckOptions {
        url: given.url,
        title: given.title.or(saved.title),
        text: given.text.or(saved.text),
        live_since: saved.live_since.filter(|_| given.published_at.is_none()),
        published_at: given.published_at.or(saved.published_at),
        skip: [given.skip, saved.skip].concat(),
        was_listed: saved.was_listed,
        browser: given.browser,
    }
}

fn progress(verdict: &Verdict, pause: Duration, until: Instant) -> String {
    let span = |length: Duration| {
        words::span(jiff::SignedDuration::from_secs(
            length.as_secs_f64().round() as i64,
        ))
    };
    let left = until.saturating_duration_since(Instant::now());
    format!(
        "{} {}: {} (next look in {}, {} left)",
        verdict.status,
        verdict.url,
        verdict.reason,
        span(pause),
        span(left)
    )
}
