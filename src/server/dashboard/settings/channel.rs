//! A channel's settings, and its test message. Its address and its secret are never shown again.

use axum::{body::Body, extract::State, response::Response};
use maud::{Markup, html};

use super::entry_page;
use crate::{
    domain::{
        error::Result,
        message::{Message, message},
    },
    server::{
        ServerState,
        dashboard::{
            layout::link_with,
            session::{FormFields, Viewer},
        },
    },
    service::settings::{ConfigSection, channel_kind},
};

const KINDS: [&str; 8] = [
    "feishu", "dingtalk", "wecom", "slack", "telegram", "email", "webhook", "openclaw",
];

pub(super) fn kind_label(name: &str) -> Message {
    message!("settings-channel-kind", name)
}

/// Fills in the kind from the address, and the name from the kind.
pub(super) fn complete(fields: &mut FormFields) -> Result<()> {
    let kind = match fields.get("kind") {
        Some(kind) => kind.clone(),
        None => channel_kind(fields.get("url").map_or("", String::as_str))?.into(),
    };
    fields.entry("name".into()).or_insert_with(|| kind.clone());
    fields.insert("kind".into(), kind);
    Ok(())
}

pub(super) fn controls(viewer: &Viewer, values: &FormFields, is_new: bool) -> Markup {
    let controls = viewer.controls(values);
    let kinds = KINDS.map(|name| (name.to_owned(), kind_label(name)));
    let secret = |name: &str, label: Message| {
        let kept = (!is_new).then(|| viewer.say(message!("settings-secret-kept")));
        html! { label { (viewer.say(label)) input type="password" name=(name) autocomplete="off" placeholder=[kept]; } }
    };
    html! {
        (secret("url", message!("settings-bot-address")))
        div.fields.wide {
            (secret("secret", message!("settings-bot-secret")))
            (controls.choice("kind", message!("settings-kind"), message!("page-as-read"), kinds))
            @if is_new { (controls.line("name", message!("settings-name"))) }
            (controls.line("prefix", message!("settings-prefix")))
            (controls.line("quiet_hours", message!("settings-quiet-hours")))
        }
        details open[["chat_id", "to"].iter().any(|&name| values.contains_key(name))] {
            summary { (viewer.say(message!("settings-telegram-and-mail"))) }
            div.fields.wide {
                (controls.line("chat_id", message!("settings-chat-id")))
                (controls.line("from", message!("settings-mail-from")))
                (controls.line("to", message!("settings-mail-to")))
            }
        }
    }
}

pub(super) fn test_form(viewer: &Viewer, name: &str) -> Markup {
    html! {
        form.pager method="post" action=(link_with("/settings/channel/test", "name", name)) {
            (viewer.form_key())
            button { (viewer.say(message!("settings-send-test"))) }
        }
    }
}

pub(super) async fn test(State(server): ServerState, viewer: Viewer, body: Body) -> Response {
    let work = async {
        viewer.form(body).await?;
        let (name, mut tests) = (viewer.query.get("name").map(String::as_str), Vec::new());
        viewer
            .service
            .test_channels(name, |test| tests.push(test))
            .await?;
        let news = html! {
            @for test in tests {
                @if test.delivered {
                    (viewer.confirmation(message!("settings-test-sent")))
                } @else {
                    (viewer.alert(&message!("settings-test-failed", cause = test.detail)))
                }
            }
        };
        entry_page(&server, &viewer, ConfigSection::Channel, news).await
    };
    viewer.respond(work).await
}
