//! The report, for any days and account, as a page and as a file.

use std::{io::Cursor, path::Path};

use axum::{http::StatusCode, response::Response};
use jiff::{ToSpan, civil::Date};
use maud::{Markup, html};
use url::form_urlencoded::Serializer;

use super::{download::attachment, session::Viewer};
use crate::{
    domain::{
        access::roles::Action,
        error::Result,
        message::{Message, message},
    },
    server::HttpError,
    service::figures::{MadeReport, ReportRequest, html_body, report_bytes},
};

const FILES: [&str; 3] = ["report.html", "report.xlsx", "report.md"];

async fn report(viewer: &Viewer) -> Result<MadeReport> {
    let given = |name: &str| viewer.query.get(name).cloned();
    let request = ReportRequest {
        accounts: Vec::from_iter(given("account")),
        from: given("from"),
        to: given("to"),
    };
    viewer.service.report(&request).await
}

fn days_of(report: &MadeReport) -> [Date; 2] {
    let window = &report.snapshot.inputs.window;
    [window.from, window.to]
}

/// For these days and the account that is chosen.
fn query(viewer: &Viewer, [from, to]: [Date; 2]) -> String {
    Serializer::new(String::new())
        .append_pair("from", &from.to_string())
        .append_pair("to", &to.to_string())
        .extend_pairs(viewer.query.get_key_value("account"))
        .finish()
}

/// A week runs from Monday to Sunday.
fn usual_windows(today: Date) -> [(Message, [Date; 2]); 3] {
    let ago = |days: i8| today.saturating_sub(days.days());
    let since_monday = today.weekday().to_monday_zero_offset();
    [
        (message!("page-last-days", days = 7), [ago(6), today]),
        (
            message!("page-last-week"),
            [ago(since_monday + 7), ago(since_monday + 1)],
        ),
        (message!("page-last-days", days = 30), [ago(29), today]),
    ]
}

fn form(viewer: &Viewer, shown: Option<[Date; 2]>) -> Markup {
    let mut values = viewer.query.clone();
    for (name, day) in ["from", "to"].into_iter().zip(shown.into_iter().flatten()) {
        values.insert(name.into(), day.to_string());
    }
    let controls = viewer.controls(&values);
    let today = viewer
        .config()
        .zone()
        .to_datetime(viewer.service.now())
        .date();
    html! {
        form.card {
            p.actions {
                @for (name, days) in usual_windows(today) {
                    @let current = (shown == Some(days)).then_some("true");
                    a href={ "/report?" (query(viewer, days)) } aria-current=[current] { (viewer.say(name)) }
                }
            }
            div.fields {
                (controls.input("date", "from", message!("page-from")))
                (controls.input("date", "to", message!("page-to")))
                (controls.account(message!("page-all")))
                button { (viewer.say(message!("page-show"))) }
            }
        }
    }
}

fn body(viewer: &Viewer, report: &MadeReport) -> Markup {
    html! {
        h2 { (viewer.say(&report.document.title)) }
        p.actions {
            @for name in FILES {
                a href={ "/report/download?file=" (name) "&" (query(viewer, days_of(report))) } {
                    (viewer.say(message!("page-download-report", name = name.replace('.', "-"))))
                }
            }
        }
        div.report { (html_body(&report.document, viewer.config().language)) }
    }
}

pub(super) async fn page(viewer: Viewer) -> Response {
    let work = async {
        viewer.service.allow(Action::ReadFigures).await?;
        let (status, content) = if viewer.accounts().next().is_none() {
            (StatusCode::OK, viewer.no_account())
        } else if viewer.config().timezone.is_none() {
            (
                StatusCode::OK,
                viewer.step("/settings", message!("page-step-zone")),
            )
        } else {
            let report = report(&viewer).await;
            let form = form(&viewer, report.as_ref().ok().map(days_of));
            let (status, body) = viewer.or_alert(report.map(|report| body(&viewer, &report)));
            (status, html! { (form) (body) })
        };
        let head = html! { link rel="stylesheet" href="/report.css"; };
        let title = viewer.say(message!("page-report"));
        Ok((status, viewer.page_with("/report", &title, head, content)))
    };
    viewer.respond(work).await
}

pub(super) async fn download(viewer: Viewer) -> Response {
    let work = async {
        let asked = viewer.query.get("file").map(String::as_str);
        let Some(name) = FILES.into_iter().find(|name| asked == Some(name)) else {
            return Ok(viewer.not_found());
        };
        let report = report(&viewer).await?;
        let bytes = report_bytes(Path::new(name), &report.document, viewer.config().language)?;
        let [from, to] = days_of(&report);
        Ok::<_, HttpError>(attachment(
            name,
            Some(&format!("{from}-{to}")),
            Cursor::new(bytes),
        ))
    };
    viewer.respond(work).await
}
