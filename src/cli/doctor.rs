//! `pubverify doctor`: one line for each thing that can be wrong, with its cure.

use std::time::Duration;

use jiff::SignedDuration;
use pubverify_probes::{FollowerLook, State};
use serde::Serialize;
use url::Url;

use super::{
    Setup,
    exit::Exit,
    output::{BAD, GOOD, OPEN, Output},
};
use crate::{
    check::{Checker, Subject},
    config::Config,
    domain::{
        error::Result,
        time::after,
        words::{counted, plain},
    },
    fetch::Access,
    service::App,
};

/// A look that has waited this long shows that the runner is not keeping up.
const LATE_AFTER: SignedDuration = SignedDuration::from_mins(15);

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Health {
    Ok,
    Warning,
    Failed,
}

struct Chart {
    output: Output,
    exit: Exit,
}

impl Chart {
    fn note(&mut self, check: &str, status: Health, detail: impl ToString) {
        let (mark, style) = match status {
            Health::Ok => ('✓', GOOD),
            Health::Warning => ('!', OPEN),
            Health::Failed => ('✗', BAD),
        };
        let detail = plain(&detail.to_string());
        self.output.result(
            &serde_json::json!({"check": check, "status": status, "detail": detail}),
            || format!("{style}{mark}{style:#} {:<14} {detail}", plain(check)),
        );
        self.exit = self.exit.max(if status == Health::Failed {
            Exit::Failed
        } else {
            Exit::Success
        });
    }
}

pub(super) async fn run(setup: &Setup, online: bool, output: Output) -> Result<Exit> {
    let mut chart = Chart {
        output,
        exit: Exit::Success,
    };
    let checker = match setup.config() {
        Ok(config) => Checker::new(config),
        Err(error) => {
            chart.note("configuration", Health::Failed, error);
            return Ok(Exit::BadInput);
        }
    };
    configuration(&checker.config, setup, &mut chart);
    proxy(&checker, &mut chart).await;
    let is_needed = checker
        .config
        .platforms
        .iter()
        .any(|platform| platform.browser);
    match checker.network.browser.version().await {
        Ok(version) => chart.note("browser", Health::Ok, version),
        Err(obstacle) => chart.note(
            "browser",
            if is_needed {
                Health::Failed
            } else {
                Health::Warning
            },
            obstacle.cause,
        ),
    }
    match setup.owner().await {
        Ok(app) => {
            chart.note("database", Health::Ok, setup.location()?);
            backlog(&app, &mut chart).await?;
            if online {
                roads(&app, &mut chart).await?;
            }
        }
        Err(error) => chart.note("database", Health::Failed, error),
    }
    Ok(chart.exit)
}

fn configuration(config: &Config, setup: &Setup, chart: &mut Chart) {
    let path = crate::config::named_path(setup.config.as_deref())
        .or_else(crate::config::default_path)
        .filter(|path| path.exists());
    chart.note(
        "configuration",
        Health::Ok,
        path.map_or(
            "none, so the defaults hold; `pubverify init` writes one".into(),
            |path| path.display().to_string(),
        ),
    );
    for account in &config.accounts {
        if config.timezone.is_none() {
            chart.note(
                "configuration",
                Health::Warning,
                format!(
                    "{} can have no snapshots until `timezone` is set",
                    account.name
                ),
            );
        }
        if account.profile.as_ref().is_some_and(|profile| {
            FollowerLook::new(&config.platforms.catalogue, profile).is_none()
        }) {
            chart.note(
                "configuration",
                Health::Warning,
                format!("followers cannot be read from the profile of {}; use `pubverify counts import`", account.name),
            );
        }
    }
    if config.channels.is_empty() {
        chart.note(
            "channels",
            Health::Warning,
            "none is configured, so nobody will be told of anything; add a [[channel]]",
        );
    }
    for channel in &config.channels {
        match channel.open() {
            Ok(_) => chart.note(
                "channels",
                Health::Ok,
                format!(
                    "{} ({}) is set up; `pubverify notify test` sends to it",
                    channel.name, channel.kind
                ),
            ),
            Err(error) => chart.note("channels", Health::Failed, error),
        }
    }
}

async fn proxy(checker: &Checker, chart: &mut Chart) {
    let sample = Url::parse("https://example.com/").ok();
    let Some(address) = sample.and_then(|url| checker.network.http.proxy_address(&url)) else {
        return chart.note("proxy", Health::Ok, "none; requests go out directly");
    };
    match tokio::time::timeout(
        Duration::from_secs(5),
        tokio::net::TcpStream::connect(&address),
    )
    .await
    {
        Ok(Ok(_)) => chart.note("proxy", Health::Ok, format!("{address} takes connections")),
        _ => chart.note(
            "proxy",
            Health::Failed,
            format!("{address} takes no connection; start the proxy, or unset HTTPS_PROXY"),
        ),
    }
}

async fn backlog(app: &App, chart: &mut Chart) -> Result<()> {
    let late: usize = app
        .store
        .due_hosts(after(app.now(), -LATE_AFTER))
        .await?
        .iter()
        .map(|(_, tasks)| tasks)
        .sum();
    let start = "start `pubverify run`, or put `pubverify run --once` in cron";
    match (app.has_runner().await?, late) {
        (true, 0) => chart.note("runner", Health::Ok, "at work, and up to date"),
        (true, _) => chart.note(
            "runner",
            Health::Warning,
            format!(
                "{} over 15 min late; a host is resting, or its requests_per_second is too low",
                counted(late, "look")
            ),
        ),
        (false, 0) => chart.note(
            "runner",
            Health::Warning,
            format!("none has been at work lately; {start}"),
        ),
        (false, _) => chart.note(
            "runner",
            Health::Failed,
            format!(
                "none is at work, with {} over 15 min late; {start}",
                counted(late, "look")
            ),
        ),
    }
    match app.store.backlog().await? {
        (0, 0) => chart.note("outbox", Health::Ok, "nothing is waiting or parked"),
        (waiting, parked) => chart.note(
            "outbox",
            if parked > 0 {
                Health::Failed
            } else {
                Health::Warning
            },
            format!("{waiting} waiting and {parked} parked; see `pubverify notify list`"),
        ),
    }
    for platform in app.config.platforms.iter() {
        let lacking = app
            .store
            .drift(platform.name.clone())
            .await?
            .lacks()
            .collect::<Vec<_>>()
            .join(", ");
        if !lacking.is_empty() {
            chart.note(
                &platform.name,
                Health::Failed,
                format!("its {lacking} are not recognised any more; see docs/adding-a-platform.md"),
            );
        }
    }
    Ok(())
}

/// Each road alone, on a post that is known to have been live. No task is changed.
async fn roads(app: &App, chart: &mut Chart) -> Result<()> {
    let tasks = app.store.last_verified().await?;
    if tasks.is_empty() {
        chart.note(
            "online",
            Health::Warning,
            "no post is verified yet, so there is none to try",
        );
    }
    for task in tasks {
        let Subject { target, mut asked } = app.subject(&task)?;
        (asked.title, asked.text, asked.was_listed, asked.browser) =
            (task.shown.title.clone(), None, true, Some(false));
        let mut ways: Vec<_> = target
            .each_road()
            .into_iter()
            .map(|(name, target)| {
                (
                    name,
                    Subject {
                        target,
                        asked: asked.clone(),
                    },
                )
            })
            .collect();
        asked.browser = Some(task.browser || app.config.platforms.get(&task.platform).browser);
        asked.was_listed = false;
        ways.push(("all together".into(), Subject { target, asked }));
        let last = ways.len() - 1;
        for (at, (name, subject)) in ways.into_iter().enumerate() {
            let verdict = app
                .checker
                .look(
                    &subject,
                    Access {
                        public_only: task.public_only,
                        ..Access::default()
                    },
                )
                .await
                .verdict;
            let health = match verdict.state {
                _ if verdict.status == crate::domain::verdict::Status::Verified => Health::Ok,
                State::Unknown if at == last => Health::Failed,
                _ => Health::Warning,
            };
            chart.note(
                &task.platform,
                health,
                format!("{name}, on task {}: {}", task.id, verdict.reason),
            );
        }
    }
    Ok(())
}
