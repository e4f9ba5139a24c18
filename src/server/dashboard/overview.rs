//! The first page: what needs attention, and the box for new posts.

use crate::domain::look::CheckOptions;
use axum::{
    body::Body,
    extract::{FromRequest, Multipart, Request},
    http::StatusCode,
    response::{IntoResponse, Redirect, Response},
};
use maud::{Markup, html};

use super::session::{Fields, Viewer};
use crate::{
    domain::{
        error::{Result, fault},
        review::{request::ReviewStatus, roles::Action},
        task::{TaskStatus, WatchRequest},
    },
    input::{list::List, table::tables_in},
    server::{Problem, api::read_body},
    store::{Filter, Page},
};

/// Of each kind. The rest are a link away.
const MOST_SHOWN: usize = 10;
const LARGEST_UPLOAD: usize = 2 << 20;

async fn attention(viewer: &Viewer) -> Result<Markup> {
    let (service, page) = (&viewer.service, Page::newest(MOST_SHOWN));
    let (store, is_confined) = (&service.app.store, service.caller.confined_to().is_some());
    let mut tasks = Vec::new();
    for status in [TaskStatus::Failed, TaskStatus::Lost, TaskStatus::Unknown] {
        tasks.extend(
            service
                .tasks(
                    Filter {
                        statuses: vec![status],
                        ..Filter::default()
                    },
                    page,
                )
                .await?
                .into_iter()
                .filter(|task| !task.held),
        );
    }
    tasks.extend(
        service
            .tasks(
                Filter {
                    held: true,
                    ..Filter::default()
                },
                page,
            )
            .await?,
    );
    let mut jobs = store.overdue_jobs(service.app.now()).await?;
    jobs.retain(|job| {
        service
            .caller
            .confined_to()
            .is_none_or(|name| name == job.agent)
    });
    let escalated = service.reviews(vec![ReviewStatus::Escalated], page).await?;
    let notifications = if is_confined {
        Vec::new()
    } else {
        store.failed_notifications(MOST_SHOWN).await?
    };
    let undelivered = notifications.iter().flat_map(|sent| {
        sent.deliveries.iter().filter_map(move |delivery| {
            Some((&sent.event, &delivery.channel, delivery.error.as_ref()?))
        })
    });
    Ok(html! {
        (viewer.tasks(&tasks))
        @for job in jobs.iter().take(MOST_SHOWN) {
            li { (viewer.badge("overdue")) div { span.title { (job.name) } p.quiet { (viewer.t(format!("job {}", job.id))) " · " (job.agent) " · " (viewer.time(job.due_at)) } @if let Some(reason) = &job.reason { p { (viewer.t(reason)) } } } }
        }
        @for (event, channel, error) in undelivered {
            li { (viewer.badge("undelivered")) div { span.title { (viewer.t(&event.text)) } p.quiet { (channel) " · " (viewer.t(error)) " · " code { r"pubverify notify retry" } } } }
        }
        @for review in escalated {
            li { (viewer.badge(review.status)) div { a.title href="/reviews" { (review.requested_decision) } p.quiet { (review.account) " · " (review.from_agent) } } }
        }
    })
}

fn add_box(viewer: &Viewer) -> Markup {
    let config = &viewer.service.app.config;
    let accounts: Vec<_> = config
        .accounts
        .iter()
        .filter(|account| viewer.service.caller.sees_account(&account.name, config))
        .collect();
    html! {
        form.card method="post" action="/add" enctype="multipart/form-data" {
            (viewer.form_key())
            label { (viewer.t("Paste links, one a line")) textarea name="links" rows="3" spellcheck="false" {} }
            div.fields {
                label { (viewer.t("Title, for one link (optional)")) input name="title"; }
                @if !accounts.is_empty() {
                    label { (viewer.t("Account")) select name="account" { option value="" { "—" } @for account in accounts { option value=(account.name) { (account.name) } } } }
                }
            }
            label { (viewer.t("Or drop a sheet here (Excel or CSV)")) input type="file" name="sheet"; }
            button.primary { (viewer.t("Watch")) }
        }
    }
}

pub(super) async fn page(viewer: Viewer) -> Response {
    let content = async {
        let service = &viewer.service;
        let (needs, newest) = (
            attention(&viewer).await?,
            service
                .tasks(Filter::default(), Page::newest(MOST_SHOWN))
                .await?,
        );
        let counts = service.app.store.count_by_status().await?;
        let content = html! {
            @if service.app.config.channels.is_empty() { p.note { "! " (viewer.t("No channel is configured, so nobody is told when a post fails.")) } }
            @if service.caller.confined_to().is_none() {
                div.tiles {
                    @for status in [TaskStatus::Verified, TaskStatus::Pending, TaskStatus::Failed, TaskStatus::Lost, TaskStatus::Unknown] {
                        a.card href={ "/posts?status=" (status) } { strong { (counts.get(&status).unwrap_or(&0)) } (viewer.badge(status)) }
                    }
                }
            }
            h2 { (viewer.t("Needs attention")) }
            @if needs.0.is_empty() { p.card { "✓ " (viewer.t("Nothing needs attention.")) } } @else { ul.rows { (needs) } }
            h2 { (viewer.t("Add posts")) }
            (add_box(&viewer))
            @if !newest.is_empty() {
                h2 { (viewer.t("Newest posts")) }
                ul.rows { (viewer.tasks(&newest)) }
                p.pager { a href="/posts" { (viewer.t("All posts")) " →" } }
            }
        };
        Ok(viewer.page("/", &viewer.t("Overview"), content))
    };
    viewer.respond(content).await
}

/// The form's fields, and its file with that file's name.
async fn upload(
    viewer: &Viewer,
    body: Body,
) -> std::result::Result<(Fields, Option<(String, Vec<u8>)>), Problem> {
    let broken = |cause: String| Problem(StatusCode::BAD_REQUEST, cause);
    let mut request = Request::new(Body::from(
        read_body(&viewer.headers, body, LARGEST_UPLOAD).await?,
    ));
    request.headers_mut().clone_from(&viewer.headers);
    let mut parts = Multipart::from_request(request, &())
        .await
        .map_err(|error| broken(error.body_text()))?;
    let (mut fields, mut file) = (Fields::new(), None);
    while let Some(part) = parts
        .next_field()
        .await
        .map_err(|error| broken(error.body_text()))?
    {
        let (name, file_name) = (
            part.name().unwrap_or("").to_owned(),
            part.file_name().map(String::from),
        );
        let bytes = part
            .bytes()
            .await
            .map_err(|error| broken(error.body_text()))?;
        match file_name {
            _ if bytes.trim_ascii().is_empty() => {}
            Some(file_name) => file = Some((file_name, bytes.into())),
            None => drop(fields.insert(name, String::from_utf8_lossy(&bytes).into_owned())),
        }
    }
    viewer.vet(&fields).map(|()| (fields, file))
}

pub(super) async fn add(viewer: Viewer, body: Body) -> Response {
    let work = async {
        let (app, (fields, file)) = (
            viewer.service.allow(Action::Watch).await?,
            upload(&viewer, body).await?,
        );
        let pasted = fields
            .get("links")
            .map(|links| (viewer.t("Pasted links"), links.clone().into_bytes()));
        let (config, given) = (
            app.config.clone(),
            CheckOptions {
                title: fields.get("title").cloned(),
                ..CheckOptions::default()
            },
        );
        let read = move || {
            pasted
                .into_iter()
                .chain(file)
                .map(|(name, bytes)| {
                    List::from_tables(tables_in(bytes, &name)?, &name, &given, &config)
                })
                .collect::<Result<Vec<_>>>()
        };
        let lists = app
            .checker
            .parse(read)
            .await
            .map_err(|obstacle| fault!("{}", obstacle.cause))??;
        let (mut requests, mut faults) = (
            Vec::new(),
            Vec::from_iter(lists.iter().flat_map(|list| list.remarks.clone())),
        );
        for entry in lists.into_iter().flat_map(|list| list.entries) {
            match entry.post.map(WatchRequest::from) {
                Ok(request) => requests.push(WatchRequest {
                    account: request.account.clone().or(fields.get("account").cloned()),
                    ..request
                }),
                Err(error) => faults.push(error.to_string()),
            }
        }
        let misuse = match requests.len() {
            0 if faults.is_empty() => Some("paste a link, or choose a sheet"),
            2.. if fields.contains_key("title") => Some(
                "one title was given for several links; leave it out, or use a sheet with a column of titles",
            ),
            _ => None,
        };
        misuse.map_or(Ok(()), |cure| {
            Err(Problem(StatusCode::BAD_REQUEST, cure.into()))
        })?;
        let tasks = if requests.is_empty() {
            Vec::new()
        } else {
            viewer.service.watch(requests).await?
        };
        if faults.is_empty() {
            return Ok(Redirect::to(&if let [only] = &tasks[..] {
                format!("/posts/{}", only.id)
            } else {
                "/posts".into()
            })
            .into_response());
        }
        let content = html! {
            p { (viewer.t(format!("Now watching {}. These need a second look:", crate::domain::words::counted(tasks.len(), "post")))) }
            ul.card role="alert" { @for fault in faults.iter().take(200) { li { (viewer.t(fault)) } } }
            p.pager { a href="/posts" { (viewer.t("All posts")) " →" } }
        };
        Ok(viewer
            .page("/", &viewer.t("Add posts"), content)
            .into_response())
    };
    viewer.respond(work).await
}
