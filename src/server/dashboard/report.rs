//! The report, for any days and account.

use axum::response::Response;
use maud::{Markup, html};

use super::session::Viewer;
use crate::{
    domain::{error::Result, message::message},
    service::figures::{ReportRequest, html_body},
};

async fn report(viewer: &Viewer) -> Result<Markup> {
    if viewer.accounts().next().is_none() {
        return Ok(html! { p.card { (viewer.say(message!("page-no-account"))) } });
    }
    let given = |name: &str| viewer.query.get(name).cloned();
    let request = ReportRequest {
        accounts: Vec::from_iter(given("account")),
        from: given("from"),
        to: given("to"),
    };
    let document = viewer.service.report(&request).await?.document;
    Ok(html! {
        h2 { (viewer.say(&document.title)) }
        div.report { (html_body(&document, viewer.config().language)) }
    })
}

pub(super) async fn page(viewer: Viewer) -> Response {
    let work = async {
        let (status, report) = viewer.or_alert(report(&viewer).await);
        let controls = viewer.controls(&viewer.query);
        let content = html! {
            form.card.fields {
                (controls.input("date", "from", message!("page-from")))
                (controls.input("date", "to", message!("page-to")))
                (controls.account(message!("page-all")))
                button { (viewer.say(message!("page-show"))) }
            }
            (report)
        };
        let head = html! { link rel="stylesheet" href="/report.css"; };
        Ok((
            status,
            viewer.page_with(
                "/report",
                &viewer.say(message!("page-report")),
                head,
                content,
            ),
        ))
    };
    viewer.respond(work).await
}
