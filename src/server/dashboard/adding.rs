//! The box for new posts.

use axum::{
    body::Body,
    extract::{FromRequest, Multipart, Request},
    response::{IntoResponse, Redirect, Response},
};
use maud::{Markup, html};

use super::session::{Fields, Viewer};
use crate::{
    domain::{
        message::{Message, message},
        review::roles::Action,
        task::Task,
    },
    server::{Problem, api::read_body},
    service::{
        lists::{Given, Listed},
        watching::WatchOptions,
    },
};

const LARGEST_UPLOAD: usize = 2 << 20;
const MOST_REMARKS: usize = 200;

pub(super) fn form(viewer: &Viewer) -> Markup {
    html! {
        form.card method="post" action="/add" enctype="multipart/form-data" {
            (viewer.form_key())
            label {
                (viewer.say(message!("page-paste-links")))
                textarea name="links" rows="3" spellcheck="false" {}
            }
            div.fields {
                label { (viewer.say(message!("page-title-field"))) input name="title"; }
                @if viewer.accounts().next().is_some() {
                    label {
                        (viewer.say(message!("page-account")))
                        select name="account" {
                            option value="" { "—" }
                            @for account in viewer.accounts() { option value=(account.name) { (account.name) } }
                        }
                    }
                }
            }
            label { (viewer.say(message!("page-sheet-field"))) input type="file" name="sheet"; }
            button.primary { (viewer.say(message!("page-watch"))) }
        }
    }
}

#[derive(Default)]
struct Upload {
    fields: Fields,
    /// The pasted links and the file, each with its name.
    lists: Vec<(Message, Vec<u8>)>,
}

fn broken(cause: impl ToString) -> Problem {
    Problem::bad_request(message!("page-broken-form", cause = cause.to_string()))
}

async fn receive(viewer: &Viewer, body: Body) -> Result<Upload, Problem> {
    let body = read_body(&viewer.headers, body, LARGEST_UPLOAD).await?;
    let mut request = Request::new(Body::from(body));
    request.headers_mut().clone_from(&viewer.headers);
    let mut parts = Multipart::from_request(request, &())
        .await
        .map_err(broken)?;

    let mut upload = Upload::default();
    while let Some(part) = parts.next_field().await.map_err(broken)? {
        let name = part.name().unwrap_or("").to_owned();
        let file_name = part.file_name().map(Message::from);
        let bytes = part.bytes().await.map_err(broken)?;
        if bytes.trim_ascii().is_empty() {
            continue;
        }
        match file_name {
            Some(file_name) => upload.lists.push((file_name, bytes.into())),
            None if name == "links" => upload
                .lists
                .push((message!("page-pasted-links"), bytes.into())),
            None => {
                upload
                    .fields
                    .insert(name, String::from_utf8_lossy(&bytes).into_owned());
            }
        }
    }
    viewer.vet(&upload.fields)?;
    Ok(upload)
}

/// What the lists held.
#[derive(Default)]
struct Reading {
    posts: Vec<Listed>,
    /// What was assumed or left out.
    remarks: Vec<Message>,
    /// Which of a sheet's columns were used.
    columns: Vec<Message>,
}

async fn read(viewer: &Viewer, upload: Upload) -> Result<Reading, Problem> {
    let mut given = Given::default();
    given.asked.title = upload.fields.get("title").cloned();
    given.account = upload.fields.get("account").cloned();
    let mut reading = Reading::default();
    for (name, bytes) in upload.lists {
        let list = viewer.service.lists().upload(name, bytes, &given).await?;
        reading.remarks.extend(list.remarks);
        reading.columns.extend(list.columns);
        for entry in list.entries {
            match entry.post {
                Ok(post) => reading.posts.push(post),
                Err(error) => reading.remarks.push(error.message().clone()),
            }
        }
    }
    if reading.posts.is_empty() && reading.remarks.is_empty() {
        return Err(Problem::bad_request(message!("page-nothing-to-add")));
    }
    if reading.posts.len() > 1 && given.asked.title.is_some() {
        return Err(Problem::bad_request(message!("page-one-title-many-links")));
    }
    Ok(reading)
}

fn outcome(viewer: &Viewer, tasks: &[Task], columns: &[Message], remarks: &[Message]) -> Response {
    match (tasks, columns, remarks) {
        ([only], [], []) => return Redirect::to(&format!("/posts/{}", only.id)).into_response(),
        (_, [], []) => return Redirect::to("/posts").into_response(),
        _ => {}
    }
    let content = html! {
        p { (viewer.say(message!("page-added", count = tasks.len()))) }
        @for line in columns { p.quiet { (viewer.say(line)) } }
        @if !remarks.is_empty() {
            p { (viewer.say(message!("page-second-look"))) }
            ul.card role="alert" {
                @for remark in remarks.iter().take(MOST_REMARKS) { li { (viewer.say(remark)) } }
            }
        }
        (viewer.link_to_all_posts())
    };
    viewer
        .page("/", &viewer.say(message!("page-add-posts")), content)
        .into_response()
}

pub(super) async fn add(viewer: Viewer, body: Body) -> Response {
    let work = async {
        // Before the upload is read, which is work.
        viewer.service.allow(Action::Watch).await?;
        let upload = receive(&viewer, body).await?;
        let account = upload.fields.get("account").cloned();
        let reading = read(&viewer, upload).await?;
        let mut remarks = reading.remarks;
        let mut tasks = Vec::new();
        if !reading.posts.is_empty() {
            let options = WatchOptions {
                account,
                ..WatchOptions::default()
            };
            let added = viewer.service.add(reading.posts, options).await?;
            tasks = added.tasks().cloned().collect();
            remarks.extend(added.notes);
        }
        Ok(outcome(&viewer, &tasks, &reading.columns, &remarks))
    };
    viewer.respond(work).await
}
