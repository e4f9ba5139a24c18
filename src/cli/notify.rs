//! `pubverify notify`.

use crate::config::channel::Channel;
use crate::domain::language::Translate;
use serde_json::json;

use super::{exit::Exit, output::Output, story};
use crate::{
    domain::{
        error::{Result, fault},
        event::Alert,
        words,
    },
    fetch::http::Http,
    notify::Sent,
    service::App,
    service::{Courier, SEND_WITHIN, Stop},
};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Send a test message to each channel
    #[command(after_help = "Example:\n  pubverify notify test --channel team")]
    Test {
        /// Only this channel
        #[arg(long, value_name = "NAME")]
        channel: Option<String>,
    },
    /// List the notifications that some channel has not accepted
    #[command(after_help = "Example:\n  pubverify notify list --all")]
    List {
        /// Delivered ones too
        #[arg(long)]
        all: bool,
        /// The most to show, newest first
        #[arg(long, default_value_t = 1000, value_name = "N")]
        limit: u32,
    },
    /// Send undelivered notifications again, now
    #[command(after_help = "Example:\n  pubverify notify retry --channel team")]
    Retry {
        /// Only these events, which then also go to a channel that never had them
        #[arg(value_name = "EVENT")]
        events: Vec<String>,
        /// Only to this channel
        #[arg(long, value_name = "NAME")]
        channel: Option<String>,
    },
}

fn channels(app: &App, only: Option<String>) -> Result<Vec<&Channel>> {
    let chosen: Vec<&Channel> = app
        .config
        .channels
        .iter()
        .filter(|channel| only.as_ref().is_none_or(|name| *name == channel.name))
        .collect();
    if chosen.is_empty() {
        return Err(fault!(
            "no channel {}is configured; add a [[channel]] to the configuration",
            only.map(|name| format!("named {name} "))
                .unwrap_or_default()
        ));
    }
    Ok(chosen)
}

pub(super) async fn run(command: Command, app: &App, output: Output) -> Result<Exit> {
    match command {
        Command::Test { channel } => test(channels(app, channel)?, app, output).await,
        Command::List { all, limit } => {
            let notifications = app.store.notifications(!all, limit as usize).await?;
            for sent in notifications.iter().rev() {
                let text: Vec<String> = app
                    .config
                    .language
                    .t(&sent.event.text)
                    .lines()
                    .map(words::plain)
                    .collect();
                output.result(sent, || {
                    format!(
                        "{}\n   {}",
                        story::notification(sent, app),
                        text.join("\n   ")
                    )
                });
            }
            if notifications.is_empty() {
                output.summary(if all {
                    "There are no notifications yet."
                } else {
                    "Nothing is undelivered."
                });
            }
            Ok(Exit::Success)
        }
        Command::Retry { events, channel } => {
            let (courier, names) = (
                Courier::new(app)?,
                channels(app, channel)?
                    .iter()
                    .map(|channel| channel.name.clone())
                    .collect(),
            );
            let queued = app.store.retry(events, names, app.now()).await?;
            courier.deliver(&Stop::never()).await?;
            let (waiting, parked) = app.store.backlog().await?;
            output.result(
                &json!({"queued": queued, "waiting": waiting, "parked": parked}),
                || format!("Queued {queued} again. Now {waiting} waiting and {parked} parked."),
            );
            Ok(if parked > 0 {
                Exit::Failed
            } else if waiting > 0 {
                Exit::Pending
            } else {
                Exit::Success
            })
        }
    }
}

async fn test(channels: Vec<&Channel>, app: &App, output: Output) -> Result<Exit> {
    let (http, mut exit) = (Http::new(SEND_WITHIN), Exit::Success);
    for channel in channels {
        let event = Alert::ack(
            "channel.test",
            format!("This is a test of the channel {}", channel.name).into(),
        )
        .at(app.now());
        let (code, detail) = match channel.open() {
            Err(error) => (Exit::BadInput, error.to_string()),
            Ok(endpoint) => match endpoint.send(&http, &[event], app.config.language).await {
                Sent::Accepted(receipt) => (Exit::Success, receipt),
                Sent::Retry(error, _)
                | Sent::Unclear(error)
                | Sent::Refused(error)
                | Sent::Closed(error) => (Exit::Failed, error),
            },
        };
        let is_delivered = code == Exit::Success;
        let line = || {
            format!(
                "{} {} ({}): {detail}",
                if is_delivered { "✓" } else { "✗" },
                words::plain(&channel.name),
                channel.kind
            )
        };
        output.result(
            &json!({"channel": channel.name, "kind": channel.kind, "delivered": is_delivered, "detail": detail}),
            line,
        );
        exit = exit.max(code);
    }
    Ok(exit)
}
