//! Each account's followers against its goal.

use crate::domain::team::Account;
use std::collections::BTreeMap;

use axum::response::Response;
use jiff::{SignedDuration, ToSpan};
use maud::{Markup, html};

use super::{chart::Chart, session::Viewer};
use crate::domain::{
    error::Result, kpi::gather::follower_readings, review::roles::Action, time::after,
};

const DAYS: i64 = 30;

async fn account(viewer: &Viewer, account: &Account) -> Result<Markup> {
    let (app, zone) = (&viewer.service.app, viewer.service.app.config.zone());
    let (today, day) = (
        zone.to_datetime(app.now()).date(),
        SignedDuration::from_hours(24),
    );
    let (own, posts) = app
        .store
        .account_past(
            account.name.clone(),
            after(app.now(), -day * DAYS as i32),
            after(app.now(), day),
        )
        .await?;
    let readings = follower_readings(account, own, &posts, zone);
    let by_day: BTreeMap<_, _> = readings
        .iter()
        .filter_map(|reading| {
            Some((
                zone.to_datetime(reading.at).date(),
                reading.counts.followers?,
            ))
        })
        .collect();
    let days = (0..DAYS)
        .rev()
        .map(|ago| today.saturating_sub(ago.days()))
        .skip_while(|day| !by_day.contains_key(day));
    let points = days
        .filter_map(|day| {
            Some((
                zone.to_timestamp(day.into()).ok()?,
                by_day.get(&day).copied(),
            ))
        })
        .collect();
    let goal = account
        .follower_target
        .map(|target| u64::from(target.get()));
    let chart = Chart {
        name: viewer.t("followers"),
        points,
        goal,
    }
    .draw(viewer);
    Ok(html! {
        div.card {
            h2 { a href={ "/posts?" (url::form_urlencoded::Serializer::new(String::new()).append_pair("account", &account.name).finish()) } { (account.name) } }
            p.quiet {
                (viewer.platform(&account.platform))
                @if let Some(goal) = goal { " · " (viewer.t("Goal")) " " (goal) @if let Some(date) = account.target_date { " · " (date.0) } }
            }
            @match (chart, by_day.last_key_value()) {
                (Some(chart), Some((day, _))) => { (chart) p.quiet { (viewer.t(format!("Last read on {day}. A gap is a day on which the count is unknown."))) } }
                _ => p { "? " (viewer.t("Its followers are unknown: give the account a profile, or import them.")) }
            }
        }
    })
}

pub(super) async fn page(viewer: Viewer) -> Response {
    let content = async {
        let config = &viewer.service.allow(Action::ReadFigures).await?.config;
        let mut cards = Vec::new();
        for own in config
            .accounts
            .iter()
            .filter(|account| viewer.service.caller.sees_account(&account.name, config))
        {
            cards.push(account(&viewer, own).await?);
        }
        let content = html! {
            @if cards.is_empty() { p.card { (viewer.t("No account is configured. Add an [[account]] to the configuration.")) } }
            div.charts { @for card in cards { (card) } }
        };
        Ok(viewer.page("/accounts", &viewer.t("Accounts"), content))
    };
    viewer.respond(content).await
}
