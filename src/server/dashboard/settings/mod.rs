//! Setting up in the browser: the general settings, and each account, channel and agent. Only the owner gets here.

mod account;
mod agent;
mod channel;

use std::sync::Arc;

use axum::{
    Router,
    body::Body,
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Redirect, Response},
    routing::{get, post},
};
use maud::{Markup, html};

use super::{
    layout::link_with,
    session::{FormFields, Viewer},
};
use crate::{
    domain::message::{Language, Message, message},
    server::{HttpError, Server, ServerState},
    service::settings::{ConfigSection, SettingChange},
};

const WEEKDAYS: [&str; 7] = [
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday",
];

pub(super) fn routes() -> Router<Arc<Server>> {
    let general = Router::new()
        .route("/settings", get(page).post(save_general))
        .route(
            "/settings/follow",
            get(account::preview).post(account::follow),
        )
        .route("/settings/channel/test", post(channel::test))
        .route("/settings/agent/token", post(agent::make_token));
    ConfigSection::ALL
        .into_iter()
        .fold(general, |router, section| {
            let show = move |State(server): ServerState, viewer: Viewer| async move {
                viewer
                    .respond(entry_page(&server, &viewer, section, html! {}))
                    .await
            };
            let save = move |State(server): ServerState, viewer: Viewer, body: Body| async move {
                viewer
                    .respond(save_entry(&server, &viewer, section, body))
                    .await
            };
            router.route(&path_of(section), get(show).post(save))
        })
}

fn path_of(section: ConfigSection) -> String {
    format!("/settings/{}", section.key())
}

fn link_to(section: ConfigSection, name: &str) -> String {
    link_with(&path_of(section), "name", name)
}

/// The page of an entry that has just been saved.
fn saved(section: ConfigSection, name: &str) -> Response {
    Redirect::to(&(link_to(section, name) + "&saved=1")).into_response()
}

fn framed(viewer: &Viewer, title: Message, content: Markup) -> Response {
    let content = html! {
        @if viewer.query.contains_key("saved") { (viewer.confirmation(message!("settings-saved"))) }
        (content)
    };
    viewer
        .page("/settings", &viewer.say(title), content)
        .into_response()
}

fn general_form(viewer: &Viewer, values: &FormFields) -> Markup {
    let controls = viewer.controls(values);
    let languages = [(Language::Chinese, "中文"), (Language::English, "English")];
    let languages = languages.map(|(language, name)| (language.tag().to_owned(), name.into()));
    let weekdays = WEEKDAYS.map(|name| (name.to_owned(), message!("settings-weekday", name)));
    let zones = jiff::tz::db().available().map(|zone| zone.to_string());
    let zones = zones.map(|zone| (zone.clone(), zone.into()));
    html! {
        form.card method="post" action="/settings" {
            (viewer.form_key())
            div.fields.wide {
                (controls.choice("language", message!("settings-language"), message!("settings-as-system"), languages))
                (controls.choice("timezone", message!("settings-timezone"), "—".into(), zones))
                (controls.input("time", "at", message!("settings-evening")))
                (controls.choice("weekly_report", message!("settings-weekly"), "—".into(), weekdays))
                (controls.input("url", "public_url", message!("settings-public-url")))
            }
            button.primary { (viewer.say(message!("settings-save"))) }
        }
    }
}

fn entries(viewer: &Viewer, section: ConfigSection, rows: Vec<(&String, Message)>) -> Markup {
    html! {
        h2 id=(section.key()) { (viewer.say(message!("settings-section", name = section.key()))) }
        @if !rows.is_empty() {
            ul.rows {
                @for (name, about) in rows {
                    li { a.title href=(link_to(section, name)) { (name) } span.quiet { (viewer.say(about)) } }
                }
            }
        }
    }
}

fn link_to_new(viewer: &Viewer, section: ConfigSection) -> Markup {
    let label = message!("settings-new", name = section.key());
    html! { p.pager { a href=(path_of(section)) { (viewer.say(label)) " →" } } }
}

fn overview(viewer: &Viewer, alert: Markup, general: &FormFields) -> Response {
    let config = viewer.config();
    let accounts = config.accounts.iter();
    let accounts = accounts.map(|one| (&one.name, config.platforms.get(&one.platform).label()));
    let channels = config
        .channels
        .iter()
        .map(|one| (&one.name, channel::kind_label(&one.kind.to_string())));
    let agents = config
        .agents
        .iter()
        .map(|one| (&one.name, one.role.label()));
    let content = html! {
        (alert)
        (general_form(viewer, general))
        (entries(viewer, ConfigSection::Account, accounts.collect()))
        (account::follow_form(viewer))
        (link_to_new(viewer, ConfigSection::Account))
        (entries(viewer, ConfigSection::Channel, channels.collect()))
        (link_to_new(viewer, ConfigSection::Channel))
        (entries(viewer, ConfigSection::Agent, agents.collect()))
        (link_to_new(viewer, ConfigSection::Agent))
    };
    framed(viewer, message!("page-settings"), content)
}

async fn page(State(server): ServerState, viewer: Viewer) -> Response {
    let work = async {
        let mut general = server.settings(&viewer.service).await?.general();
        let config = viewer.config();
        // The file may spell these in other ways than the form's choices do.
        if let Some(language) = general.get_mut("language") {
            *language = config.language.tag().into();
        }
        if let Some(zone) = config.zone().iana_name() {
            general.entry("timezone".into()).or_insert(zone.into());
        }
        let (at, weekly) = match &config.nightly {
            Some(nightly) => {
                let weekday = nightly
                    .weekly_report
                    .map(|day| day.0.to_monday_zero_offset());
                (nightly.at.0.strftime("%H:%M").to_string(), weekday)
            }
            None => ("22:00".into(), Some(6)),
        };
        general.insert("at".into(), at);
        general.extend(weekly.map(|day| ("weekly_report".into(), WEEKDAYS[day as usize].into())));
        Ok(overview(&viewer, html! {}, &general))
    };
    viewer.respond(work).await
}

async fn save_general(State(server): ServerState, viewer: Viewer, body: Body) -> Response {
    let work = async {
        server.settings(&viewer.service).await?;
        let fields = viewer.form(body).await?;
        Ok(
            match server
                .change_settings(&viewer.service, SettingChange::General(&fields))
                .await
            {
                Ok(_) => Redirect::to("/settings?saved=1").into_response(),
                Err(HttpError(status, cause)) => {
                    (status, overview(&viewer, viewer.alert(&cause), &fields)).into_response()
                }
            },
        )
    };
    viewer.respond(work).await
}

/// `name` is that of the entry that is edited, and none for a new one.
fn entry_form(
    viewer: &Viewer,
    section: ConfigSection,
    name: Option<&str>,
    values: &FormFields,
) -> Markup {
    let action = name.map_or_else(|| path_of(section), |name| link_to(section, name));
    html! {
        form.card method="post" action=(action) {
            (viewer.form_key())
            @match section {
                ConfigSection::Account => (account::controls(viewer, values, name.is_none())),
                ConfigSection::Channel => (channel::controls(viewer, values, name.is_none())),
                ConfigSection::Agent => (agent::controls(viewer, values, name.is_none())),
            }
            button.primary { (viewer.say(message!("settings-save"))) }
            @if name.is_some() {
                details {
                    summary { (viewer.say(message!("settings-remove"))) }
                    p { (viewer.say(message!("settings-remove-means", name = section.key()))) }
                    button name="remove" value="1" formnovalidate { (viewer.say(message!("settings-remove-now"))) }
                }
            }
        }
    }
}

fn entry_title(section: ConfigSection, name: Option<&str>) -> Message {
    name.map_or_else(
        || message!("settings-new", name = section.key()),
        Message::from,
    )
}

/// The form of the entry that the address names, under `news` of what was just done with it.
async fn entry_page(
    server: &Server,
    viewer: &Viewer,
    section: ConfigSection,
    news: Markup,
) -> Result<Response, HttpError> {
    let settings = server.settings(&viewer.service).await?;
    let name = viewer.query.get("name").map(String::as_str);
    let values = name.map(|name| settings.entry(section, name)).transpose()?;
    let content = html! {
        (news)
        @if let (ConfigSection::Channel, Some(name)) = (section, name) { (channel::test_form(viewer, name)) }
        (entry_form(viewer, section, name, &values.unwrap_or_default()))
        @if let (ConfigSection::Agent, Some(name)) = (section, name) { (agent::connection(server, viewer, name)) }
        p.pager { a href="/settings" { "← " (viewer.say(message!("page-settings"))) } }
    };
    Ok(framed(viewer, entry_title(section, name), content))
}

async fn apply(
    server: &Server,
    viewer: &Viewer,
    section: ConfigSection,
    fields: &mut FormFields,
) -> Result<Response, HttpError> {
    let known = viewer.query.get("name");
    if let Some(name) = known.filter(|_| fields.contains_key("remove")) {
        server
            .change_settings(&viewer.service, SettingChange::Remove(section, name))
            .await?;
        return Ok(Redirect::to("/settings?saved=1").into_response());
    }
    if section == ConfigSection::Channel {
        channel::complete(fields)?;
    }
    let name = known.map_or_else(
        || fields.get("name").map_or("", |name| name.trim()),
        String::as_str,
    );
    let change = match known {
        Some(_) => SettingChange::Set(section, name, fields),
        None => SettingChange::Add(section, name, fields),
    };
    server.change_settings(&viewer.service, change).await?;
    Ok(saved(section, name))
}

async fn save_entry(
    server: &Server,
    viewer: &Viewer,
    section: ConfigSection,
    body: Body,
) -> Result<Response, HttpError> {
    server.settings(&viewer.service).await?;
    let mut fields = viewer.form(body).await?;
    match apply(server, viewer, section, &mut fields).await {
        Ok(done) => Ok(done),
        Err(problem) if problem.0 == StatusCode::NOT_FOUND => Err(problem),
        Err(HttpError(status, cause)) => {
            let name = viewer.query.get("name").map(String::as_str);
            let content =
                html! { (viewer.alert(&cause)) (entry_form(viewer, section, name, &fields)) };
            Ok((status, framed(viewer, entry_title(section, name), content)).into_response())
        }
    }
}
