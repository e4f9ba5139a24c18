//! `pubverify notify`.

use crate::config::channel::Channel;
use crate::domain::language::Translate;
use serde_json::json;

use super::{
    exit::Exit,
    output::{BAD, OPEN, Output},
};
use crate::{
    config::Config,
    domain::message::{Message, message},
    store::{Delivery, Notification},
};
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
use anstyle::Style;
use jiff::Timestamp;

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
                        describe(sent, &app.config, output),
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

fn local(time: Timestamp, config: &Config) -> String {
    time.display_with_offset(config.zone().to_offset(time))
        .to_string()
}

/// The event's time, type and id, then an indented line for each channel.
pub(super) fn describe(notification: &Notification, config: &Config, output: Output) -> String {
    let Notification { event, deliveries } = notification;
    let kind = output.say(&message!("notify-kind", kind = event.kind.to_string()));
    let mut lines = vec![format!(
        "{}  {kind} {}  {}",
        local(event.at, config),
        event.name,
        event.id
    )];
    for delivery in deliveries {
        let (style, standing) = standing(delivery, config);
        let line = message!("at-place", place = delivery.channel, message = standing);
        lines.push(format!("{style}{}{style:#}", output.say(&line)));
    }
    if deliveries.is_empty() {
        let cause = if config.channels.is_empty() {
            message!("notify-unsent-no-channel")
        } else {
            message!("notify-unsent-not-routed")
        };
        lines.push(format!("{OPEN}{}{OPEN:#}", output.say(&cause)));
    }
    lines.join("\n   ")
}

fn standing(delivery: &Delivery, config: &Config) -> (Style, Message) {
    if let Some((time, receipt)) = delivery.delivered_at.zip(delivery.receipt.as_ref()) {
        return (
            Style::new(),
            message!("notify-delivered", time = local(time, config), receipt),
        );
    }
    let error = delivery
        .error
        .as_ref()
        .map_or_else(|| message!("notify-not-tried"), Message::from);
    match delivery.next_try_at {
        Some(time) => (
            OPEN,
            message!("notify-waiting", time = local(time, config), error),
        ),
        None => (BAD, message!("notify-parked", error)),
    }
}
