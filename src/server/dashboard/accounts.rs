//! Each account's followers against its goal.

use crate::domain::message::message;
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
    let (app, zone) = (&viewer.service.app, viewer.config().zone());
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
        name: viewer.say(message!("page-followers")),
        points,
        goal,
    }
    .draw(viewer);
    Ok(html! {
        div.card {
            h2 { a href={ "/posts?" (url::form_urlencoded::Serializer::new(String::new()).append_pair("account", &account.name).finish()) } { (account.name) } }
            p.quiet {
                (viewer.platform(&account.platform))
                @if let Some(goal) = goal {
                    " · " (viewer.say(message!("page-goal"))) " " (goal)
                    @if let Some(date) = account.target_date { " · " (date.0) }
                }
            }
            @if let Some((chart, (day, _))) = chart.zip(by_day.last_key_value()) {
                (chart)
                p.quiet { (viewer.say(message!("page-last-read", day = day.to_string()))) }
            } @else {
                p { "? " (viewer.say(message!("page-followers-unknown"))) }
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
            .filter(|account| viewer.service.caller().sees(account))
        {
            cards.push(account(&viewer, own).await?);
        }
        let content = html! {
            @if cards.is_empty() { p.card { (viewer.say(message!("page-no-account"))) } }
            div.charts { @for card in cards { (card) } }
        };
        Ok(viewer.page("/accounts", &viewer.say(message!("page-accounts")), content))
    };
    viewer.respond(content).await
}
