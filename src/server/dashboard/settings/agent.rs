//! An agent's role, and the settings with which it reaches pubverify over MCP.

use axum::{body::Body, extract::State, http::StatusCode, response::Response};
use maud::{Markup, html};
use serde_json::{Value, json};

use super::entry_page;
use crate::{
    domain::{message::message, team::Role},
    server::{
        HttpError, Server, ServerState,
        api::header,
        dashboard::{
            layout::link_with,
            session::{FormFields, Viewer},
        },
    },
    service::settings::ConfigSection,
};

const ROLES: [Role; 5] = [
    Role::Platform,
    Role::Director,
    Role::Analyst,
    Role::Collector,
    Role::Owner,
];

pub(super) fn controls(viewer: &Viewer, values: &FormFields, is_new: bool) -> Markup {
    let controls = viewer.controls(values);
    let roles = ROLES.map(|role| (role.to_string(), role.label()));
    html! {
        div.fields.wide {
            @if is_new { (controls.line("name", message!("settings-name"))) }
            (controls.choice("role", message!("settings-role"), "—".into(), roles))
        }
    }
}

fn mcp_settings(server: Value) -> Markup {
    html! { pre.card { (format!("{:#}", json!({"mcpServers": {"pubverify": server}}))) } }
}

pub(super) fn connection(server: &Server, viewer: &Viewer, name: &str) -> Markup {
    let installation = &server.installation;
    let program = std::env::current_exe().unwrap_or_else(|_| "pubverify".into());
    let config = installation.config.clone().unwrap_or_default();
    let arguments = json!([
        "--config",
        config.to_string_lossy(),
        "--db",
        installation.database,
        "mcp",
        "--as",
        name
    ]);
    html! {
        h2 { (viewer.say(message!("settings-mcp"))) }
        p { (viewer.say(message!("settings-mcp-here"))) }
        (mcp_settings(json!({"command": program.to_string_lossy(), "args": arguments})))
        form.card method="post" action=(link_with("/settings/agent/token", "name", name)) {
            (viewer.form_key())
            p { (viewer.say(message!("settings-mcp-elsewhere"))) }
            button { (viewer.say(message!("settings-make-token"))) }
        }
    }
}

pub(super) async fn make_token(State(server): ServerState, viewer: Viewer, body: Body) -> Response {
    let work = async {
        viewer.form(body).await?;
        let agent = viewer
            .query
            .get("name")
            .and_then(|name| viewer.config().agent(name));
        let agent =
            agent.ok_or_else(|| HttpError(StatusCode::NOT_FOUND, message!("page-not-found")))?;
        let (_, secret) = viewer
            .service
            .create_token(agent.name.clone(), agent.role)
            .await?;
        let scheme = header(&viewer.headers, "x-forwarded-proto").unwrap_or("http");
        let host = header(&viewer.headers, "host").unwrap_or("localhost");
        let news = html! {
            (viewer.confirmation(message!("settings-token-shown-once")))
            (mcp_settings(json!({
                "url": format!("{scheme}://{host}/mcp"),
                "headers": {"Authorization": format!("Bearer {secret}")},
            })))
        };
        entry_page(&server, &viewer, ConfigSection::Agent, news).await
    };
    viewer.respond(work).await
}
