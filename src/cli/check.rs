//! `pubverify check`.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use tokio::{sync::Semaphore, time::Instant};

use super::{args::Check, exit::Exit, output::Output, print};
use crate::{
    Checker, Config, Verdict,
    check::{
        Looked, Subject,
        batch::{Batch, MOST_AT_ONCE},
    },
    error::{Result, fault},
    fetch::{
        Access,
        har::{Circumstances, Recorded, to_har},
        replay::Har,
    },
    input::{self, Delay},
    save::Destination,
    words,
};

pub(super) async fn run(args: Check, config: Config, output: Output) -> Result<Exit> {
    let given = args.post.resolve(&config)?;
    let catalogue = config.platforms.catalogue.clone();
    let har = args
        .replay
        .as_deref()
        .map(|path| Har::parse(&input::read_text(path)?, &catalogue).map_err(|error| error.at(path.display())))
        .transpose()?;
    let links = match &har {
        Some(har) if args.links.is_empty() => har.saved_links(),
        _ => args.links,
    };
    if links.is_empty() {
        return Err(fault!("this HAR was not saved by pubverify, so give the post's link too"));
    }
    let har_file = args.save_har.as_deref().map(Destination::reserve).transpose()?;

    let mut exit = Exit::Success;
    let mut subjects = Vec::new();
    for link in &links {
        match input::targets(link, &catalogue) {
            Ok(targets) => subjects.extend(targets.into_iter().map(|target| Subject::new(target, given.clone()))),
            Err(error) => exit = output.error(&error),
        }
    }
    let subjects = subjects.into_iter().collect::<Result<Vec<_>>>()?.into_iter().enumerate().collect();

    let checker = Checker::new(config);
    let mut batch =
        start(&checker, subjects, Plan { har: har.map(Arc::new), wait: args.wait, record: har_file.is_some(), output });
    let (mut waiting, mut printed, mut recorded) = (BTreeMap::new(), 0, Vec::new());
    while let Some((index, result)) = batch.next().await {
        waiting.insert(index, result);
        while let Some((verdict, look)) = waiting.remove(&printed) {
            output
                .result(&verdict, || print::verdict(&verdict, &checker.config.platforms.get(&verdict.platform).title));
            exit = exit.max(verdict.status.into());
            recorded.extend(look.map(|look| *look));
            printed += 1;
        }
    }
    if let Some(file) = har_file {
        file.save(to_har(&recorded).to_string().as_bytes())?;
    }
    Ok(exit)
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
    subjects: Vec<(usize, Subject)>,
    Plan { har, wait, record, output }: Plan,
) -> Batch<(Verdict, Option<Box<Recorded>>)> {
    let kept = move |looked: Looked| (looked.verdict, record.then(|| Box::new(looked.recorded)));
    let access = Access { record, ..Access::default() };
    let shared = checker.clone();
    if let Some(Delay(wait)) = wait {
        let (until, slots) = (Instant::now() + wait.unsigned_abs(), Arc::new(Semaphore::new(MOST_AT_ONCE)));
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
                output.note(&format!("Replaying responses recorded at {at}; this says nothing of now."));
            }
            subject.asked = as_saved(subject.asked, recording.circumstances.clone());
            access.replay = Some(Arc::new(recording));
        }
        async move { kept(checker.look_politely(&subject, access).await) }
    })
}

/// A replay asks what the saved check asked, except where the command line says otherwise.
fn as_saved(given: Circumstances, saved: Option<Circumstances>) -> Circumstances {
    let Some(saved) = saved else { return given };
    Circumstances {
        url: given.url,
        title: given.title.or(saved.title),
        text: given.text.or(saved.text),
        live_since: saved.live_since.filter(|_| given.published_at.is_none()),
        published_at: given.published_at.or(saved.published_at),
        skip: [given.skip, saved.skip].concat(),
        was_listed: saved.was_listed,
    }
}

fn progress(verdict: &Verdict, pause: Duration, until: Instant) -> String {
    let span = |length: Duration| words::span(jiff::SignedDuration::from_secs(length.as_secs_f64().round() as i64));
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
