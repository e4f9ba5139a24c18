//! Each account's followers against its goal.

use axum::response::Response;
use jiff::ToSpan;
use maud::{Markup, html};

use super::{chart::CountChart, layout::link_to_posts, session::Viewer};
use crate::{
    domain::{
        access::roles::Action,
        message::{Message, message},
    },
    service::figures::FollowerHistory,
};

const DAYS: i64 = 30;

/// From the first day that has a reading, to today.
fn chart(viewer: &Viewer, history: &FollowerHistory, goal: Option<u64>) -> Option<Markup> {
    let zone = viewer.config().zone();
    let today = zone.to_datetime(viewer.service.now()).date();
    let (first_day, _) = history.by_day.first_key_value()?;
    let days = first_day.series(1.day()).take_while(|day| *day <= today);
    let points = days.filter_map(|day| {
        let at = zone.to_timestamp(day.into()).ok()?;
        Some((at, history.by_day.get(&day).copied()))
    });
    let chart = CountChart {
        name: viewer.say(message!("page-followers")),
        points: points.collect(),
        goal,
    };
    chart.draw(viewer)
}

fn card(viewer: &Viewer, history: &FollowerHistory, pace: Option<&Message>) -> Markup {
    let account = &history.account;
    let goal = account
        .follower_target
        .map(|target| u64::from(target.get()));
    let may_list = viewer.service.caller().may(Action::ReadTasks);
    let posts = may_list.then(|| link_to_posts("account", &account.name));
    let last_read = history.by_day.keys().next_back();
    html! {
        div.card {
            h2 { a href=[posts] { (account.name) } }
            p.quiet {
                (viewer.platform(&account.platform))
                @if let Some(goal) = goal {
                    " · " (viewer.say(message!("page-goal"))) " " (goal)
                    @if let Some(date) = account.target_date { " · " (date.0) }
                }
            }
            @if let Some(pace) = pace.filter(|pace| !pace.is_empty()) { p.title { (viewer.say(pace)) } }
            @if let Some((chart, day)) = chart(viewer, history, goal).zip(last_read) {
                (chart)
                p.quiet { (viewer.say(message!("page-last-read", day = day.to_string()))) }
            } @else {
                p { "? " (viewer.say(message!("page-followers-unknown"))) }
            }
        }
    }
}

pub(super) async fn page(viewer: Viewer) -> Response {
    let content = async {
        let histories = viewer.service.followers_by_day(DAYS).await?;
        let paces = viewer.service.paces().await?;
        let may_import = !histories.is_empty() && viewer.service.caller().may(Action::Import);
        let content = html! {
            @if may_import { p.pager { a href="/import" { (viewer.say(message!("page-import"))) " →" } } }
            @if histories.is_empty() { (viewer.no_account()) }
            div.charts {
                @for history in &histories { (card(&viewer, history, paces.get(&history.account.name))) }
            }
        };
        Ok(viewer.page("/accounts", &viewer.say(message!("page-accounts")), content))
    };
    viewer.respond(content).await
}
