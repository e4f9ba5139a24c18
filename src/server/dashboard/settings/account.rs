//! An account's settings, and following a pasted profile or feed.

use axum::{
    body::Body,
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use maud::{Markup, html};

use super::{framed, saved};
use crate::{
    domain::{
        message::message,
        team::{Account, Role},
        words,
    },
    server::{
        HttpError, ServerState,
        dashboard::session::{FormFields, Viewer},
    },
    service::{
        finding::{FindQuery, Found},
        settings::{ConfigSection, SettingChange},
    },
};

const MOST_SHOWN: usize = 10;

pub(super) fn controls(viewer: &Viewer, values: &FormFields, is_new: bool) -> Markup {
    let (config, controls) = (viewer.config(), viewer.controls(values));
    let platforms = config
        .platforms
        .iter()
        .map(|one| (one.name.clone(), one.label()));
    let agents = config
        .agents
        .iter()
        .filter(|one| !matches!(one.role, Role::Analyst | Role::Collector));
    let agents = agents.map(|one| (one.name.clone(), one.name.as_str().into()));
    html! {
        div.fields.wide {
            @if is_new { (controls.line("name", message!("settings-name"))) }
            (controls.input("number", "follower_target", message!("settings-goal")))
            (controls.input("date", "target_date", message!("settings-goal-date")))
            (controls.choice("platform", message!("page-platform"), "—".into(), platforms))
            (controls.line("profile", message!("settings-profile")))
            (controls.line("author", message!("settings-author")))
            (controls.choice("agent", message!("settings-agent"), "—".into(), agents))
        }
        (controls.tick("follow", message!("settings-follow")))
        (controls.tick("every_article", message!("settings-every-article")))
    }
}

pub(super) fn follow_form(viewer: &Viewer) -> Markup {
    html! {
        form.card action="/settings/follow" {
            (viewer.controls(&viewer.query).line("link", message!("settings-paste-profile")))
            button.primary { (viewer.say(message!("settings-find-posts"))) }
        }
    }
}

fn found_posts(viewer: &Viewer, link: &str, found: &Found) -> Markup {
    html! {
        @if let Some(reason) = &found.reason { p.note { (viewer.say(reason)) } }
        @if !found.posts.is_empty() {
            h2 { (viewer.say(message!("settings-found", count = found.posts.len()))) }
            ul.rows {
                @for post in found.posts.iter().take(MOST_SHOWN) {
                    @let name = post.title.as_ref().or(post.text.as_ref()).unwrap_or(&post.url);
                    li {
                        span.quiet { @if let Some(at) = post.published_at { (viewer.time(at)) } }
                        a href=(post.url) rel="noreferrer" { (viewer.say(words::shortened(name, 120))) }
                    }
                }
            }
        }
        form method="post" action="/settings/follow" {
            (viewer.form_key())
            input type="hidden" name="link" value=(link);
            button.primary[!found.posts.is_empty()] { (viewer.say(message!("settings-add-account"))) }
        }
    }
}

/// What the link lists, before anything is saved.
pub(super) async fn preview(State(server): ServerState, viewer: Viewer) -> Response {
    let found = async {
        let Some(link) = viewer.query.get("link") else {
            return Ok(html! {});
        };
        let _slot = server.flood.slot()?;
        let query = FindQuery {
            url: link.clone(),
            title: None,
            since: None,
            browser: false,
        };
        Ok::<_, HttpError>(found_posts(
            &viewer,
            link,
            &viewer.service.find(query).await?,
        ))
    };
    let work = async {
        server.settings(&viewer.service).await?;
        let (status, found) = viewer.or_alert(found.await);
        let content = html! { (follow_form(&viewer)) (found) };
        Ok((
            status,
            framed(&viewer, message!("settings-follow-title"), content),
        ))
    };
    viewer.respond(work).await
}

pub(super) async fn follow(State(server): ServerState, viewer: Viewer, body: Body) -> Response {
    let work = async {
        let fields = viewer.form(body).await?;
        let link = fields.get("link").map_or("", String::as_str);
        let owner = server
            .change_settings(&viewer.service, SettingChange::Follow(link))
            .await?;
        let is_new = |account: &&Account| viewer.config().account(&account.name).is_none();
        Ok(match owner.config().accounts.iter().rfind(is_new) {
            Some(account) => saved(ConfigSection::Account, &account.name),
            None => Redirect::to("/settings#account").into_response(),
        })
    };
    viewer.respond(work).await
}
