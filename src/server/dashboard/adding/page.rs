//! The form for new posts, its preview and its outcome.

use axum::response::Html;
use maud::{Markup, html};

use super::FIELDS;
use crate::{
    domain::{
        message::{Message, message},
        task::{Task, TaskStatus},
        terms, words,
    },
    server::dashboard::{forms::Upload, session::Viewer},
    service::watching::Added,
};

const MOST_LINES: usize = 200;
const SAMPLE: usize = 3;
const OPTIONS: [&str; 8] = [
    "labels",
    "watch_for",
    "mention",
    "link",
    "dofollow",
    "indexable",
    "any_title",
    "screenshots",
];

pub(super) fn framed(viewer: &Viewer, content: Markup) -> Html<String> {
    viewer.page("/add", &viewer.say(message!("page-add-posts")), content)
}

fn options(viewer: &Viewer, upload: &Upload, is_open: bool) -> Markup {
    let controls = viewer.controls(&upload.fields);
    html! {
        details open[is_open || OPTIONS.iter().any(|&name| upload.fields.contains_key(name))] {
            summary { (viewer.say(message!("page-add-options"))) }
            div.fields.wide {
                (controls.lines("labels", message!("page-labels-field")))
                (controls.lines("mention", message!("page-mention-field")))
                (controls.lines("link", message!("page-link-field")))
                (controls.line("watch_for", message!("page-watch-for-field")))
            }
            (controls.tick("dofollow", message!("page-dofollow-field")))
            (controls.tick("indexable", message!("page-indexable-field")))
            (controls.tick("any_title", message!("page-any-title-field")))
            (controls.tick("screenshots", message!("page-screenshots-field")))
        }
    }
}

fn pasted(viewer: &Viewer, upload: &Upload) -> Markup {
    let controls = viewer.controls(&upload.fields);
    html! {
        (controls.lines("links", message!("page-paste-links")))
        (controls.line("title", message!("page-title-field")))
    }
}

pub(in crate::server::dashboard) fn form(viewer: &Viewer, upload: &Upload) -> Markup {
    html! {
        form.card method="post" action="/add" enctype="multipart/form-data" {
            (viewer.form_key())
            (upload.carried_file())
            (pasted(viewer, upload))
            label { (viewer.say(message!("page-sheet-field"))) input type="file" name="sheet"; }
            @if let Some(file) = &upload.file { p.quiet { (viewer.say(message!("page-file-kept", name = file.name))) } }
            (viewer.controls(&upload.fields).account("—".into()))
            (options(viewer, upload, false))
            button.primary { (viewer.say(message!("page-watch"))) }
        }
    }
}

fn bullets(viewer: &Viewer, heading: Message, lines: &[Message]) -> Markup {
    let count = lines.len().saturating_sub(MOST_LINES);
    html! {
        @if !lines.is_empty() {
            h2 { (viewer.say(heading)) }
            ul.card {
                @for line in lines.iter().take(MOST_LINES) { li { (viewer.say(line)) } }
                @if count > 0 { li { (viewer.say(message!("add-and-more", count))) } }
            }
        }
    }
}

fn findings(viewer: &Viewer, added: &Added) -> Markup {
    let faults = Vec::from_iter(added.faults.iter().map(|fault| fault.message().clone()));
    html! {
        p.title { (viewer.say(added.tally())) }
        (bullets(viewer, message!("page-rows-left-out"), &faults))
        (bullets(viewer, message!("page-changes"), &added.changes()))
        (bullets(viewer, message!("page-how-it-was-read"), &[&added.remarks[..], &added.warnings].concat()))
    }
}

/// The first posts as they would be watched, in which a wrong column shows at once.
fn sample(viewer: &Viewer, planned: &Added) -> Markup {
    let line = |task: &Task| {
        let title = task
            .title
            .as_ref()
            .map(|text| message!("watch-quoted", text));
        let labels = task.labels.iter();
        let labels =
            labels.map(|(name, value)| words::shortened(&format!("{name}={value}"), 60).into());
        let post = [
            title.unwrap_or_default(),
            Message::from(&task.url),
            terms::describe(&task.terms),
        ];
        Message::dotted(post.into_iter().chain(labels))
    };
    let lines = Vec::from_iter(planned.tasks().take(SAMPLE).map(line));
    bullets(viewer, message!("page-sample"), &lines)
}

fn column_choices(viewer: &Viewer, upload: &Upload, headers: &[String]) -> Markup {
    let choice = |field: &str| {
        let none = (field != "url").then(|| (format!("{field}="), message!("page-no-column")));
        let options = headers
            .iter()
            .map(|header| (format!("{field}={header}"), header.into()));
        let label = message!("page-column-of", field);
        let controls = viewer.controls(&upload.fields);
        controls.choice(
            &format!("column_{field}"),
            label,
            message!("page-as-read"),
            options.chain(none),
        )
    };
    html! { div.fields { @for field in FIELDS { (choice(field)) } } }
}

pub(super) fn preview(viewer: &Viewer, upload: &Upload, planned: &Added) -> Html<String> {
    let controls = viewer.controls(&upload.fields);
    let content = html! {
        p.note { (viewer.say(message!("page-preview"))) }
        (findings(viewer, planned))
        (sample(viewer, planned))
        form.card method="post" action="/add" enctype="multipart/form-data" {
            (viewer.form_key())
            (upload.carried_file())
            @if upload.file.is_some() { (column_choices(viewer, upload, &planned.headers)) }
            @if ["links", "title"].iter().any(|&name| upload.fields.contains_key(name)) { (pasted(viewer, upload)) }
            (controls.account("—".into()))
            (options(viewer, upload, true))
            (controls.tick("replace_terms", message!("page-replace-terms-field")))
            (controls.tick("overrule", message!("page-overrule-field")))
            div.actions {
                button name="step" value="preview" { (viewer.say(message!("page-preview-again"))) }
                @if !planned.posts.is_empty() {
                    button.primary name="step" value="confirm" { (viewer.say(message!("page-watch"))) }
                }
            }
        }
    };
    framed(viewer, content)
}

pub(super) fn outcome(viewer: &Viewer, added: &Added) -> Html<String> {
    let watched = added
        .tasks()
        .filter(|task| task.status != TaskStatus::Cancelled);
    let content = html! {
        p.card { "✓ " (viewer.say(message!("page-added", count = watched.count()))) }
        (findings(viewer, added))
        (viewer.link_to_all_posts())
    };
    framed(viewer, content)
}
