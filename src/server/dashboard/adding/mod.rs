//! New posts. A sheet, or a link that has a task, is shown first as what it would do.

mod page;

use axum::{
    body::Body,
    response::{IntoResponse, Redirect, Response},
};
use maud::html;
use pubverify_probes::Terms;

pub(super) use self::page::form;
use super::{
    forms::{LARGEST_SHEET, Upload},
    session::{Fields, Viewer},
};
use crate::{
    domain::{
        error::Result as Outcome,
        message::{Message, message},
        review::roles::Action,
        task::amend::Effect,
        typed::{Span, label},
    },
    server::Problem,
    service::{
        lists::{Given, Listed},
        watching::{Added, WatchOptions, check_add_size},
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

/// What the pasted links and the sheet held.
#[derive(Default)]
struct Reading {
    posts: Vec<Listed>,
    /// The rows that gave no post.
    faults: Vec<Message>,
    /// Which columns were used, and what was assumed.
    remarks: Vec<Message>,
    /// The sheet's.
    headers: Vec<String>,
}

fn lines<'a>(fields: &'a Fields, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let lines = fields.get(name).into_iter().flat_map(|text| text.lines());
    lines.map(str::trim).filter(|line| !line.is_empty())
}

fn given(fields: &Fields) -> Given {
    let mut given = Given {
        account: fields.get("account").cloned(),
        ..Given::default()
    };
    given.asked.title = fields.get("title").cloned();
    given.asked.terms = Terms {
        mentions: lines(fields, "mention").map(String::from).collect(),
        links: lines(fields, "link").map(String::from).collect(),
        dofollow: fields.contains_key("dofollow"),
        indexable: fields.contains_key("indexable"),
        any_title: fields.contains_key("any_title"),
    };
    given
}

fn options(fields: &Fields, dry_run: bool) -> Outcome<WatchOptions> {
    let watch_for = fields
        .get("watch_for")
        .map(|typed| typed.parse())
        .transpose()?;
    Ok(WatchOptions {
        account: fields.get("account").cloned(),
        job: None,
        labels: lines(fields, "labels").map(label).collect::<Outcome<_>>()?,
        watch_for: watch_for.map(|Span(length)| length),
        screenshots: fields.contains_key("screenshots"),
        replaces_terms: fields.contains_key("replace_terms"),
        spares_corrections: !fields.contains_key("overrule"),
        dry_run,
    })
}

async fn read(viewer: &Viewer, Upload { fields, file }: &Upload) -> Result<Reading, Problem> {
    let mut sources = Vec::new();
    if let Some(links) = fields.get("links") {
        sources.push((
            message!("page-pasted-links"),
            links.clone().into_bytes(),
            given(fields),
        ));
    }
    if let Some(file) = file {
        let choices = FIELDS
            .iter()
            .filter_map(|field| fields.get(&format!("column_{field}")));
        let given = Given {
            columns: choices
                .map(|choice| choice.parse())
                .collect::<Outcome<_>>()?,
            ..given(fields)
        };
        sources.push((Message::from(&file.name), file.content.clone(), given));
    }
    if sources.is_empty() {
        return Err(Problem::bad_request(message!("page-nothing-to-add")));
    }

    let mut reading = Reading::default();
    for (name, content, given) in sources {
        let list = viewer.service.lists().upload(name, content, &given).await?;
        check_add_size(reading.posts.len() + list.length())?;
        reading.headers = list.headers();
        reading
            .remarks
            .extend(list.columns.into_iter().chain(list.remarks));
        for (_, post) in list.entries {
            match post {
                Ok(post) => reading.posts.push(post),
                Err(error) => reading.faults.push(error.message().clone()),
            }
        }
    }
    if reading.posts.len() > 1 && fields.contains_key("title") {
        return Err(Problem::bad_request(message!("page-one-title-many-links")));
    }
    Ok(reading)
}

async fn add(viewer: &Viewer, upload: &Upload) -> Result<Response, Problem> {
    let reading = read(viewer, upload).await?;
    let put = async |dry_run| -> Outcome<Added> {
        viewer
            .service
            .add(reading.posts.clone(), options(&upload.fields, dry_run)?)
            .await
    };
    let step = upload.fields.get("step").map(String::as_str);
    if step != Some("confirm") || reading.posts.is_empty() {
        let planned = put(true).await?;
        let is_plain = step.is_none()
            && upload.file.is_none()
            && reading.faults.is_empty()
            && planned.count(Effect::New) == reading.posts.len();
        if !is_plain {
            return Ok(page::preview(viewer, upload, &reading, &planned).into_response());
        }
    }
    let added = put(false).await?;
    Ok(match &added.posts[..] {
        [only] if step.is_none() => {
            Redirect::to(&format!("/posts/{}", only.task.id)).into_response()
        }
        _ => page::outcome(viewer, &reading, &added).into_response(),
    })
}

pub(super) async fn submit(viewer: Viewer, body: Body) -> Response {
    let work = async {
        // Before the upload is read, which is work.
        viewer.service.allow(Action::Watch).await?;
        let upload = viewer.upload(body, LARGEST_SHEET).await?;
        Ok(add(&viewer, &upload)
            .await
            .map_err(|Problem(status, cause)| {
                let content = html! { (viewer.alert(&cause)) (form(&viewer, &upload)) };
                (status, page::framed(&viewer, content))
            }))
    };
    viewer.respond(work).await
}

pub(super) async fn blank(viewer: Viewer) -> Response {
    page::framed(&viewer, form(&viewer, &Upload::default())).into_response()
}
