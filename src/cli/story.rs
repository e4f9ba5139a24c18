//! Tasks and notifications for people.

use jiff::Timestamp;

use super::{
    output::{BAD, OPEN, QUIET},
    print::badge,
};
use crate::{
    run::{App, Story},
    store::{Delivery, Notification},
    task::Task,
    words::{self, plain, shortened},
};

pub(super) fn local(time: Option<Timestamp>, app: &App) -> String {
    time.map_or("-".into(), |time| time.display_with_offset(app.config.zone().to_offset(time)).to_string())
}

/// A held task must not read as verified.
pub(super) fn standing(task: &Task) -> String {
    if task.held { "held".into() } else { task.status.to_string() }
}

pub(super) fn headline(task: &Task, app: &App) -> String {
    let name = task.display_title().map_or_else(|| task.url.clone(), |title| shortened(&plain(title), 80));
    let mut lines = vec![
        format!(
            "{}  task {}  {}  {name}",
            badge(&standing(task)),
            task.id,
            app.config.platforms.get(&task.platform).title
        ),
        plain(&task.reason),
    ];
    lines.extend(Some(words::counts(&task.counts)).filter(|counts| !counts.is_empty()));
    lines.extend(task.next_check_at.map(|next| format!("{QUIET}next look at {}{QUIET:#}", local(Some(next), app))));
    lines.join("\n   ")
}

pub(super) fn story(Story { task, history, looks, notifications }: &Story, app: &App) -> String {
    let mut lines = vec![headline(task, app), format!("   {}", task.url)];
    let tags = task
        .account
        .iter()
        .map(|account| format!("account {account}"))
        .chain(task.labels.iter().map(|(name, value)| format!("{name}={value}")));
    lines.extend(
        Some(tags.collect::<Vec<_>>().join(" · "))
            .filter(|tags| !tags.is_empty())
            .map(|tags| format!("   {}", plain(&tags))),
    );

    let took = |time: Timestamp| format!("{} after publication", words::span(time.duration_since(task.published_at)));
    let listing = app
        .config
        .platforms
        .get(&task.platform)
        .probe
        .listing()
        .map(|listing| format!("in {listing}"))
        .unwrap_or_default();
    let mut steps = vec![(task.published_at, "published".to_owned(), String::new())];
    steps.extend(task.first_readable_at.map(|time| (time, "first readable".into(), took(time))));
    steps.extend(task.listed_at.map(|time| (time, listing, took(time))));
    steps.extend(history.iter().map(|change| (change.at, change.status.to_string(), plain(&change.reason))));
    steps.extend(task.last_confirmed_at.map(|time| {
        (time, "last confirmed".into(), format!("seen on {}", words::counted(task.days_confirmed as usize, "day")))
    }));
    steps.sort_by_key(|(time, ..)| *time);
    lines.push(format!(
        "\nHistory ({} kept; watched until {})",
        words::counted(looks.len(), "look"),
        local(Some(task.watch_until), app)
    ));
    lines.extend(steps.into_iter().map(|(time, what, detail)| {
        format!("   {}  {what:<14}  {detail}", local(Some(time), app)).trim_end().to_owned()
    }));

    lines.extend((!notifications.is_empty()).then(|| "\nNotifications".into()));
    lines.extend(notifications.iter().map(|sent| format!("   {}", notification(sent, app).replace('\n', "\n   "))));
    lines.join("\n")
}

pub(super) fn notification(Notification { event, deliveries }: &Notification, app: &App) -> String {
    let mut lines = vec![format!("{}  {} {}  {}", local(Some(event.at), app), event.kind, event.name, event.id)];
    lines.extend(deliveries.iter().map(|sent| delivery(sent, app)));
    if deliveries.is_empty() {
        lines.push(format!(
            "{OPEN}not sent{OPEN:#}: {}",
            if app.config.channels.is_empty() {
                "no channel is configured"
            } else {
                "no runner has taken it up, or no channel takes its kind"
            }
        ));
    }
    lines.join("\n   ")
}

fn delivery(delivery: &Delivery, app: &App) -> String {
    let error = plain(delivery.error.as_deref().unwrap_or("not tried yet"));
    let standing = match (&delivery.receipt, delivery.next_try_at) {
        (Some(receipt), _) => format!("delivered at {}: {}", local(delivery.delivered_at, app), plain(receipt)),
        (None, Some(next)) => format!("{OPEN}waiting{OPEN:#} until {}: {error}", local(Some(next), app)),
        (None, None) => format!("{BAD}parked{BAD:#}: {error}; send it again with `pubverify notify retry`"),
    };
    format!("{}: {standing}", plain(&delivery.channel))
}
