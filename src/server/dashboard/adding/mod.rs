//! New posts. A sheet, or a link that has a task, is shown first as what it would do.

mod page;

use axum::{
    body::Body,
    response::{IntoResponse, Redirect, Response},
};
use maud::html;
use pubverify_probes::Terms;
use url::form_urlencoded::byte_serialize;

pub(super) use self::page::form;
use super::{
    forms::{LARGEST_SHEET, Upload, lines},
    session::{FormFields, Viewer},
};
use crate::{
    domain::{
        access::roles::Action,
        error::{Error, Result as Outcome},
        message::{Message, message},
        task::amend::Effect,
        typed::label,
    },
    server::HttpError,
    service::{
        checking::PostOptions,
        lists::ListSource,
        watching::{Added, WatchOptions},
    },
};

/// The fields whose column can be chosen, as `--column` names them.
const FIELDS: [&str; 6] = [
    "url",
    "title",
    "published_at",
    "account",
    "mention",
    "link_to",
];

fn options(fields: &FormFields, dry_run: bool) -> Outcome<WatchOptions> {
    let watch_for = fields.get("watch_for").map(|typed| typed.parse());
    let post = PostOptions {
        title: fields.get("title").cloned(),
        terms: Terms {
            mentions: lines(fields, "mention").map(String::from).collect(),
            links: lines(fields, "link").map(String::from).collect(),
            dofollow: fields.contains_key("dofollow"),
            indexable: fields.contains_key("indexable"),
            any_title: fields.contains_key("any_title"),
        },
        ..PostOptions::default()
    };
    Ok(WatchOptions {
        post,
        account: fields.get("account").cloned(),
        job: None,
        labels: lines(fields, "labels").map(label).collect::<Outcome<_>>()?,
        watch_for: watch_for.transpose()?,
        screenshots: fields.contains_key("screenshots"),
        replace_terms: fields.contains_key("replace_terms"),
        spares_corrections: !fields.contains_key("overrule"),
        dry_run,
    })
}

/// What was pasted, if that is one line, and so no table.
fn pasted_line(fields: &FormFields) -> Option<&str> {
    let text = fields.get("links")?.trim();
    (!text.contains(['\n', '\t']) && !text.starts_with(['{', '['])).then_some(text)
}

fn sources(Upload { fields, file }: &Upload) -> Outcome<Vec<ListSource>> {
    let mut sources = Vec::new();
    if let Some(line) = pasted_line(fields) {
        sources.push(ListSource::Typed(vec![line.into()]));
    } else if let Some(links) = fields.get("links") {
        sources.push(ListSource::Upload {
            name: message!("page-pasted-links"),
            content: links.clone().into_bytes(),
            columns: Vec::new(),
        });
    }
    if let Some(file) = file {
        let choices = FIELDS
            .iter()
            .filter_map(|field| fields.get(&format!("column_{field}")));
        sources.push(ListSource::Upload {
            name: Message::from(&file.name),
            content: file.content.clone(),
            columns: choices
                .map(|choice| choice.parse())
                .collect::<Outcome<_>>()?,
        });
    }
    if sources.is_empty() && !fields.contains_key("title") {
        return Err(Error::new(message!("page-nothing-to-add")));
    }
    Ok(sources)
}

async fn add(viewer: &Viewer, upload: &Upload) -> Result<Response, HttpError> {
    let Upload { fields, file } = upload;
    let is_list = |line: &&str| file.is_none() && viewer.service.is_list_address(line);
    if let Some(list) = pasted_line(fields).filter(is_list) {
        let link: String = byte_serialize(list.as_bytes()).collect();
        return Ok(Redirect::to(&format!("/settings/follow?link={link}")).into_response());
    }
    let put = async |dry_run| -> Outcome<Added> {
        viewer
            .service
            .add(sources(upload)?, options(fields, dry_run)?)
            .await
    };
    let planned = put(true).await?;
    if planned.posts.len() + planned.doubled > 1 && fields.contains_key("title") {
        return Err(HttpError::bad_request(message!(
            "page-one-title-many-links"
        )));
    }
    if let ([], [fault], None) = (&planned.posts[..], &planned.faults[..], file) {
        return Err(fault.clone().into());
    }
    let step = fields.get("step").map(String::as_str);
    let is_plain = step.is_none()
        && file.is_none()
        && planned.faults.is_empty()
        && planned.doubled == 0
        && planned.count(Effect::New) == planned.posts.len();
    if planned.posts.is_empty() || !(is_plain || step == Some("confirm")) {
        return Ok(page::preview(viewer, upload, &planned).into_response());
    }
    let added = put(false).await?;
    Ok(match &added.posts[..] {
        [only] if step.is_none() => {
            Redirect::to(&format!("/posts/{}", only.task.id)).into_response()
        }
        _ => page::outcome(viewer, &added).into_response(),
    })
}

pub(super) async fn submit(viewer: Viewer, body: Body) -> Response {
    let work = async {
        // Before the upload is read, which is work.
        viewer.service.allow(Action::Watch).await?;
        let (upload, received) = viewer.receive(body, LARGEST_SHEET).await?;
        let added = async {
            received?;
            add(&viewer, &upload).await
        };
        Ok(added.await.map_err(|HttpError(status, cause)| {
            let content = html! { (viewer.alert(&cause)) (form(&viewer, &upload)) };
            (status, page::framed(&viewer, content))
        }))
    };
    viewer.respond(work).await
}

pub(super) async fn blank(viewer: Viewer) -> Response {
    page::framed(&viewer, form(&viewer, &Upload::default())).into_response()
}
