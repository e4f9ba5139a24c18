//! Tasks and notifications for people.

use crate::domain::language::Translate;
use jiff::Timestamp;

use super::{
    output::{BAD, OPEN, QUIET},
    print::{self, badge, padded},
};
use crate::{
    domain::{
        task::Task,
        words::{self, plain, shortened},
    },
    service::{App, Story},
    store::{Delivery, Notification},
};

pub(super) fn local(time: Option<Timestamp>, app: &App) -> String {
    time.map_or("-".into(), |time| {
        time.display_with_offset(app.config.zone().to_offset(time))
            .to_string()
    })
}

pub(super) fn standing_and_reason(task: &Task, app: &App) -> String {
    let language = app.config.language;
    let name = task
        .display_title()
        .map_or_else(|| task.url.clone(), |title| shortened(&plain(title), 80));
    let (id, platform) = (
        language.t(format!("task {}", task.id)),
        language.t(&app.config.platforms.get(&task.platform).title),
    );
    format!(
        "{}  {id}  {platform}  {name}\n   {}",
        badge(&task.standing(), language),
        language.t(plain(&task.reason.to_string()))
    )
}

pub(super) fn headline(task: &Task, app: &App) -> String {
    let language = app.config.language;
    let mut lines = vec![standing_and_reason(task, app)];
    lines.extend(Some(language.t(words::counts(&task.counts))).filter(|counts| !counts.is_empty()));
    lines.extend(task.next_check_at.map(|next| {
        format!(
            "{QUIET}{}{QUIET:#}",
            language.t(format!("next look at {}", local(Some(next), app)))
        )
    }));
    lines.join("\n   ")
}

pub(super) fn story(story: &Story, app: &App) -> String {
    let (
        Story {
            task,
            looks,
            notifications,
            ..
        },
        language,
    ) = (story, app.config.language);
    let mut lines = vec![headline(task, app), format!("   {}", task.url)];
    let tags = task
        .account
        .iter()
        .map(|account| language.t(format!("account {account}")))
        .chain(
            task.labels
                .iter()
                .map(|(name, value)| format!("{name}={value}")),
        );
    lines.extend(
        Some(tags.collect::<Vec<_>>().join(" · "))
            .filter(|tags| !tags.is_empty())
            .map(|tags| format!("   {}", plain(&tags))),
    );
    lines.extend(
        task.conditions
            .iter()
            .map(|condition| format!("   {}", print::condition(condition, language))),
    );

    lines.push(language.t(format!(
        "\nHistory ({} kept; watched until {})",
        words::counted(looks.len(), "look"),
        local(Some(task.watch_until), app)
    )));
    let step = |(time, what, detail)| {
        format!(
            "   {}  {}  {}",
            local(Some(time), app),
            padded(&language.t(what), 14),
            language.t(detail)
        )
    };
    lines.extend(
        story
            .steps(&app.config)
            .into_iter()
            .map(step)
            .map(|line| line.trim_end().to_owned()),
    );
    lines.extend((!notifications.is_empty()).then(|| language.t("\nNotifications")));
    lines.extend(
        notifications
            .iter()
            .map(|sent| format!("   {}", notification(sent, app).replace('\n', "\n   "))),
    );
    lines.join("\n")
}

pub(super) fn notification(Notification { event, deliveries }: &Notification, app: &App) -> String {
    let mut lines = vec![format!(
        "{}  {} {}  {}",
        local(Some(event.at), app),
        event.kind,
        event.name,
        event.id
    )];
    lines.extend(deliveries.iter().map(|sent| delivery(sent, app)));
    if deliveries.is_empty() {
        let cause = if app.config.channels.is_empty() {
            "no channel is configured"
        } else {
            "no runner has taken it up, or no channel takes its kind"
        };
        lines.push(format!(
            "{OPEN}{}{OPEN:#}",
            app.config.language.t(format!("not sent: {cause}"))
        ));
    }
    lines.join("\n   ")
}

fn delivery(delivery: &Delivery, app: &App) -> String {
    let error = plain(delivery.error.as_deref().unwrap_or("not tried yet"));
    let (style, standing) = match (&delivery.receipt, delivery.next_try_at) {
        (Some(receipt), _) => (
            anstyle::Style::new(),
            format!(
                "delivered at {}: {}",
                local(delivery.delivered_at, app),
                plain(receipt)
            ),
        ),
        (None, Some(next)) => (
            OPEN,
            format!("waiting until {}: {error}", local(Some(next), app)),
        ),
        (None, None) => (
            BAD,
            format!("parked: {error}; send it again with `pubverify notify retry`"),
        ),
    };
    format!(
        "{}: {style}{}{style:#}",
        plain(&delivery.channel),
        app.config.language.t(standing)
    )
}
