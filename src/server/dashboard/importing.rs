//! Imports of the counts that a platform shows only to an account's owner: previewed, made, listed and undone.

use axum::{
    body::Body,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use maud::{Markup, html};

use super::{
    forms::{LARGEST_SHEET, Upload},
    session::Viewer,
};
use crate::{
    domain::{access::roles::Action, kpi::import::ledger::Import, message::message},
    server::HttpError,
    service::figures::ImportRequest,
};

const MOST_LINES: usize = 200;
const MOST_LISTED: u32 = 100;

fn form(viewer: &Viewer, upload: &Upload, was_refused: bool) -> Markup {
    let controls = viewer.controls(&upload.fields);
    let may_force = viewer.service.caller().is_owner();
    html! {
        form.card method="post" action="/import" enctype="multipart/form-data" {
            (viewer.form_key())
            (upload.carried_file())
            label { (viewer.say(message!("page-export-field"))) input type="file" name="sheet"; }
            @if let Some(file) = &upload.file { p.quiet { (viewer.say(message!("page-file-kept", name = file.name))) } }
            div.fields.wide {
                (controls.account(message!("import-page-any-account")))
                (controls.line("source", message!("page-source-field")))
                (controls.input("datetime-local", "collected_at", message!("page-collected-field")))
            }
            (controls.tick("add", message!("page-add-unknown-field")))
            @if may_force && (was_refused || upload.fields.contains_key("force")) {
                (controls.tick("force", message!("import-page-force")))
            }
            p {
                button name="preview" value="1" { (viewer.say(message!("import-page-preview"))) }
                " "
                button.primary { (viewer.say(message!("page-import"))) }
            }
        }
    }
}

fn entry(viewer: &Viewer, import: &Import) -> Markup {
    html! {
        form.card method="post" action="/import" enctype="multipart/form-data" {
            p.title { "#" (import.id) " " (import.account) " · " (import.source) }
            p.quiet {
                (viewer.time(import.at))
                " · " (viewer.say(message!("import-page-rows", rows = import.rows)))
                @if let Some(file) = &import.file { " · " (file) }
            }
            @if viewer.service.caller().is_owner() {
                (viewer.form_key())
                details {
                    summary { (viewer.say(message!("import-page-undo"))) }
                    button name="undo" value=(import.id) { (viewer.say(message!("import-page-confirm-undo"))) }
                }
            }
        }
    }
}

async fn page(
    viewer: &Viewer,
    status: StatusCode,
    outcome: Markup,
    upload: &Upload,
) -> Result<Response, HttpError> {
    let imports = viewer.service.imports(None, MOST_LISTED).await?;
    let content = html! {
        (outcome)
        @if viewer.accounts().next().is_none() { (viewer.no_account()) }
        (form(viewer, upload, !status.is_success()))
        @if !imports.is_empty() { h2 { (viewer.say(message!("import-page-earlier"))) } }
        @for import in &imports { (entry(viewer, import)) }
    };
    let title = viewer.say(message!("page-import"));
    Ok((status, viewer.page("/accounts", &title, content)).into_response())
}

async fn import(viewer: &Viewer, Upload { fields, file }: &Upload) -> Result<Markup, HttpError> {
    let (Some(file), Some(account), Some(source)) =
        (file, fields.get("account"), fields.get("source"))
    else {
        return Err(HttpError::bad_request(message!("page-import-incomplete")));
    };
    let request = ImportRequest {
        file: file.name.clone(),
        content: Some(file.content.clone()),
        account: account.clone(),
        source: source.clone(),
        collected_at: fields.get("collected_at").cloned(),
        add: fields.contains_key("add"),
        dry_run: fields.contains_key("preview"),
        force: fields.contains_key("force"),
    };
    let outcome = viewer.service.import(request).await?;
    let lines = outcome.remarks.iter().chain(&outcome.unplaced);
    let lines = Vec::from_iter(lines.take(MOST_LINES));
    Ok(html! {
        div.card role="status" { @for line in outcome.summary() { p { (viewer.say(line)) } } }
        @if !lines.is_empty() { ul.card { @for line in lines { li { (viewer.say(line)) } } } }
    })
}

/// Chooses the account that the file says it is of, if another or none is chosen, and says so.
async fn offer_account(viewer: &Viewer, upload: &mut Upload) -> Option<Markup> {
    let file = upload.file.as_ref()?;
    let found = viewer
        .service
        .account_of_export(&file.name, file.content.clone());
    let account = &found.await.ok()??.name;
    let chosen = upload.fields.insert("account".into(), account.clone());
    let offer = message!("import-page-offer", account);
    (chosen.as_ref() != Some(account)).then(|| html! { p.note { (viewer.say(offer)) } })
}

async fn answer(viewer: &Viewer, body: Body) -> Result<Response, HttpError> {
    let (mut upload, fits) = viewer.receive(body, LARGEST_SHEET).await?;
    if let Some(id) = upload.fields.get("undo") {
        let undone = viewer.service.undo_import(id).await?.describe_undoing();
        let outcome = viewer.confirmation(undone);
        return page(viewer, StatusCode::OK, outcome, &Upload::default()).await;
    }
    let mut offer = None;
    if !upload.fields.contains_key("account") {
        // Nothing is stored in an account that the owner has not seen chosen.
        offer = offer_account(viewer, &mut upload).await;
        upload.fields.insert("preview".into(), "1".into());
    }
    let imported = match fits {
        Ok(()) => import(viewer, &upload).await,
        Err(too_large) => Err(too_large),
    };
    let (status, outcome) = match imported {
        Ok(outcome) => (StatusCode::OK, outcome),
        Err(HttpError(status, cause)) => {
            offer = offer.or(offer_account(viewer, &mut upload).await);
            (status, viewer.alert(&cause))
        }
    };
    if status.is_success() && !upload.fields.contains_key("preview") {
        upload = Upload::default();
    }
    let outcome = html! { (outcome) (offer.unwrap_or_default()) };
    page(viewer, status, outcome, &upload).await
}

pub(super) async fn submit(viewer: Viewer, body: Body) -> Response {
    let work = async {
        viewer.service.allow(Action::Import).await?;
        answer(&viewer, body).await
    };
    viewer.respond(work).await
}

pub(super) async fn blank(viewer: Viewer) -> Response {
    let upload = Upload::default();
    let work = page(&viewer, StatusCode::OK, html! {}, &upload);
    viewer.respond(work).await
}
