//! An import of the counts that a platform shows only to an account's owner.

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
    domain::{message::message, review::roles::Action},
    server::Problem,
    service::figures::ImportRequest,
};

const MOST_LINES: usize = 200;

fn page(viewer: &Viewer, status: StatusCode, outcome: Markup, upload: &Upload) -> Response {
    let controls = viewer.controls(&upload.fields);
    let content = html! {
        (outcome)
        @if viewer.accounts().next().is_none() { p.note { (viewer.say(message!("page-no-account"))) } }
        form.card method="post" action="/import" enctype="multipart/form-data" {
            (viewer.form_key())
            (upload.carried_file())
            label { (viewer.say(message!("page-export-field"))) input type="file" name="sheet"; }
            @if let Some(file) = &upload.file { p.quiet { (viewer.say(message!("page-file-kept", name = file.name))) } }
            div.fields.wide {
                (controls.account("—".into()))
                (controls.line("source", message!("page-source-field")))
                (controls.input("datetime-local", "collected_at", message!("page-collected-field")))
            }
            (controls.tick("add", message!("page-add-unknown-field")))
            button.primary { (viewer.say(message!("page-import"))) }
        }
    };
    (
        status,
        viewer.page("/accounts", &viewer.say(message!("page-import")), content),
    )
        .into_response()
}

async fn import(viewer: &Viewer, Upload { fields, file }: &Upload) -> Result<Markup, Problem> {
    let (Some(file), Some(account), Some(source)) =
        (file, fields.get("account"), fields.get("source"))
    else {
        return Err(Problem::bad_request(message!("page-import-incomplete")));
    };
    let request = ImportRequest {
        file: file.name.clone(),
        content: Some(file.content.clone()),
        account: account.clone(),
        source: source.clone(),
        collected_at: fields.get("collected_at").cloned(),
        add: fields.contains_key("add"),
    };
    let report = viewer.service.import(&request).await?;
    let lines = Vec::from_iter(
        report
            .remarks
            .iter()
            .chain(&report.unplaced)
            .take(MOST_LINES),
    );
    Ok(html! {
        p.card role="status" { (viewer.say(report.summary())) }
        @if !lines.is_empty() { ul.card { @for line in lines { li { (viewer.say(line)) } } } }
    })
}

pub(super) async fn submit(viewer: Viewer, body: Body) -> Response {
    let work = async {
        viewer.service.allow(Action::Import).await?;
        let upload = viewer.upload(body, LARGEST_SHEET).await?;
        Ok(match import(&viewer, &upload).await {
            Ok(outcome) => page(&viewer, StatusCode::OK, outcome, &Upload::default()),
            Err(Problem(status, cause)) => page(&viewer, status, viewer.alert(&cause), &upload),
        })
    };
    viewer.respond(work).await
}

pub(super) async fn blank(viewer: Viewer) -> Response {
    page(&viewer, StatusCode::OK, html! {}, &Upload::default())
}
