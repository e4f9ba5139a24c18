//! `pubverify notify`, and a notification for people.

use anstyle::Style;

use super::{
    exit::Exit,
    output::{BAD, OPEN, Output},
    print,
};
use crate::{
    config::Config,
    domain::{
        error::Result,
        event::{Delivery, Notification, Undelivered},
        message::{Message, message},
        words,
    },
    service::{
        Service,
        notifications::{AbsentChannel, ChannelTest},
    },
};

#[derive(clap::Subcommand)]
pub(super) enum NotifyCommand {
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

pub(super) async fn run(command: NotifyCommand, service: &Service, output: Output) -> Result<Exit> {
    match command {
        NotifyCommand::Test { channel } => test(service, channel.as_deref(), output).await,
        NotifyCommand::List { all, limit } => list(service, all, limit, output).await,
        NotifyCommand::Retry { events, channel } => {
            retry(service, events, channel.as_deref(), output).await
        }
    }
}

async fn test(service: &Service, only: Option<&str>, output: Output) -> Result<Exit> {
    let mut exit = Exit::Success;
    let show = |test: ChannelTest| {
        let (mark, code) = match (test.delivered, test.is_set_up) {
            (true, _) => ('✓', Exit::Success),
            (false, true) => ('✗', Exit::Failed),
            (false, false) => ('✗', Exit::BadInput),
        };
        let line = message!(
            "notify-tested",
            channel = test.channel,
            kind = test.kind.to_string(),
            detail = test.detail
        );
        output.result(&test, || format!("{mark} {}", output.say(&line)));
        exit = exit.max(code);
    };
    service.test_channels(only, show).await?;
    Ok(exit)
}

async fn list(service: &Service, all: bool, limit: u32, output: Output) -> Result<Exit> {
    let (notifications, when_none) = if all {
        (
            service.all_notifications(limit).await?,
            message!("notify-none-yet"),
        )
    } else {
        (
            service.undelivered_notifications(limit).await?,
            message!("notify-all-delivered"),
        )
    };
    for notification in notifications.iter().rev() {
        output.result(notification, || {
            let text = output.language.render(&notification.event.text);
            let mut lines = vec![describe(notification, service.config(), output)];
            lines.extend(text.lines().map(words::plain));
            lines.join("\n   ")
        });
    }
    if notifications.is_empty() {
        output.summary(when_none);
    }
    Ok(Exit::Success)
}

async fn retry(
    service: &Service,
    events: Vec<String>,
    only: Option<&str>,
    output: Output,
) -> Result<Exit> {
    let retried = service.retry_notifications(events, only).await?;
    for AbsentChannel { name, undelivered } in &retried.handed_over {
        output.note(message!("notify-handed-over", name, undelivered));
    }
    let Undelivered { waiting, parked } = retried.backlog;
    let line = message!("notify-retried", queued = retried.queued, waiting, parked);
    output.result(&retried, || output.say(&line));
    Ok(match (waiting, parked) {
        (0, 0) => Exit::Success,
        (_, 0) => Exit::Pending,
        _ => Exit::Failed,
    })
}

/// The event's time, type and id, then an indented line for each channel.
pub(super) fn describe(notification: &Notification, config: &Config, output: Output) -> String {
    let Notification { event, deliveries } = notification;
    let kind = output.say(&event.kind.label());
    let mut lines = vec![format!(
        "{}  {kind} {}  {}",
        print::time(event.at, config),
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
            message!(
                "notify-delivered",
                time = print::time(time, config),
                receipt
            ),
        );
    }
    let error = delivery
        .error
        .as_ref()
        .map_or_else(|| message!("notify-not-tried"), Message::from);
    match delivery.next_try_at {
        Some(time) => (
            OPEN,
            message!("notify-waiting", time = print::time(time, config), error),
        ),
        None => (BAD, message!("notify-parked", error)),
    }
}
