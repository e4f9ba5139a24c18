//! Forms: their controls, which keep what was typed, and the files that come with them.

use axum::{
    body::Body,
    extract::{DefaultBodyLimit, FromRequest, Multipart, Request},
};
use base64::{Engine, prelude::BASE64_STANDARD};
use maud::{Markup, html};

use super::session::{FormFields, LARGEST_FORM, Viewer};
use crate::{
    domain::message::{Message, message},
    server::{
        HttpError,
        api::{in_time, refuse_announced_length, too_large},
    },
};

pub(super) const LARGEST_SHEET: usize = 2 << 20;
/// A body up to this size is read to its end, though most of it may be dropped.
const LARGEST_BODY: usize = 64 << 20;

pub(super) struct UploadedFile {
    pub name: String,
    pub content: Vec<u8>,
}

/// A form that may hold a file.
#[derive(Default)]
pub(super) struct Upload {
    pub fields: FormFields,
    pub file: Option<UploadedFile>,
}

/// The lines of a field that hold anything.
pub(super) fn lines<'a>(
    fields: &'a FormFields,
    name: &str,
) -> impl Iterator<Item = &'a str> + use<'a> {
    let lines = fields.get(name).into_iter().flat_map(|text| text.lines());
    lines.map(str::trim).filter(|line| !line.is_empty())
}

fn broken(cause: impl ToString) -> HttpError {
    HttpError::bad_request(message!("page-broken-form", cause = cause.to_string()))
}

/// The form, and whether its file was small enough to be kept.
async fn read_parts(
    mut parts: Multipart,
    largest_file: usize,
) -> Result<(Upload, bool), HttpError> {
    // A file that was carried is a field too, and a third longer.
    let mut room_for_fields = 2 * largest_file + LARGEST_FORM;
    let (mut upload, mut fits) = (Upload::default(), true);
    while let Some(mut part) = parts.next_field().await.map_err(broken)? {
        let (mut content, mut length) = (Vec::new(), 0);
        while let Some(chunk) = part.chunk().await.map_err(broken)? {
            length += chunk.len();
            if length <= room_for_fields.max(largest_file) {
                content.extend(chunk);
            }
        }
        let field = part.name().unwrap_or("").to_owned();
        match part.file_name().map(String::from) {
            Some(_) if length > largest_file => fits = false,
            None if field.len() + length > room_for_fields => return Err(too_large(LARGEST_FORM)),
            _ if content.trim_ascii().is_empty() => {}
            Some(name) => upload.file = Some(UploadedFile { name, content }),
            None => {
                room_for_fields -= field.len() + length;
                let text = String::from_utf8_lossy(&content).into();
                upload.fields.insert(field, text);
            }
        }
    }
    Ok((upload, fits))
}

impl Viewer {
    /// A file that is too large is dropped and refused apart, so that the rest of the form can be shown again.
    pub async fn receive(
        &self,
        body: Body,
        largest_file: usize,
    ) -> Result<(Upload, Result<(), HttpError>), HttpError> {
        refuse_announced_length(&self.headers, LARGEST_BODY)?;
        let mut request = Request::new(body);
        request.headers_mut().clone_from(&self.headers);
        DefaultBodyLimit::max(LARGEST_BODY).apply(&mut request);
        let parts = Multipart::from_request(request, &()).await;
        let (mut upload, fits) =
            in_time(read_parts(parts.map_err(broken)?, largest_file)).await??;
        self.vet(&upload.fields)?;
        upload.take_carried_file()?;
        let refusal = message!("page-file-too-large", most = largest_file >> 20);
        Ok((
            upload,
            fits.then_some(()).ok_or(HttpError::bad_request(refusal)),
        ))
    }

    pub fn controls<'a>(&'a self, fields: &'a FormFields) -> Controls<'a> {
        Controls {
            viewer: self,
            fields,
        }
    }
}

impl Upload {
    /// A browser cannot be handed a file again, so the form itself carries it to the next step.
    pub fn carried_file(&self) -> Markup {
        html! {
            @if let Some(file) = &self.file {
                input type="hidden" name="carried_name" value=(file.name);
                input type="hidden" name="carried" value=(BASE64_STANDARD.encode(&file.content));
            }
        }
    }

    fn take_carried_file(&mut self) -> Result<(), HttpError> {
        let carried = self
            .fields
            .remove("carried_name")
            .zip(self.fields.remove("carried"));
        if let Some((name, encoded)) = carried.filter(|_| self.file.is_none()) {
            let content = BASE64_STANDARD.decode(encoded).map_err(broken)?;
            self.file = Some(UploadedFile { name, content });
        }
        Ok(())
    }
}

/// Draws a form's controls, with the values that they were sent with.
pub(super) struct Controls<'a> {
    viewer: &'a Viewer,
    fields: &'a FormFields,
}

impl Controls<'_> {
    pub fn line(&self, name: &str, label: Message) -> Markup {
        self.input("text", name, label)
    }

    pub fn input(&self, kind: &str, name: &str, label: Message) -> Markup {
        html! { label { (self.viewer.say(label)) input type=(kind) name=(name) value=[self.fields.get(name)]; } }
    }

    pub fn lines(&self, name: &str, label: Message) -> Markup {
        let text = self.fields.get(name).map_or("", String::as_str);
        let rows = (text.lines().count() + 1).clamp(2, 10);
        html! {
            label {
                (self.viewer.say(label))
                textarea name=(name) rows=(rows) spellcheck="false" { (text) }
            }
        }
    }

    pub fn tick(&self, name: &str, label: Message) -> Markup {
        html! {
            label.tick {
                input type="checkbox" name=(name) checked[self.fields.contains_key(name)];
                (self.viewer.say(label))
            }
        }
    }

    /// A drop-down, with each option's value and its name for people. `blank` names the choice of none.
    pub fn choice(
        &self,
        name: &str,
        label: Message,
        blank: Message,
        options: impl IntoIterator<Item = (String, Message)>,
    ) -> Markup {
        let say = |message| self.viewer.say(message);
        html! {
            label {
                (say(label))
                select name=(name) {
                    option value="" { (say(blank)) }
                    @for (value, shown) in options {
                        option value=(value) selected[self.fields.get(name) == Some(&value)] { (say(shown)) }
                    }
                }
            }
        }
    }

    /// Nothing, where the viewer has no account.
    pub fn account(&self, blank: Message) -> Markup {
        let names = Vec::from_iter(self.viewer.accounts().map(|account| &account.name));
        let options = names.iter().map(|&name| (name.clone(), name.into()));
        html! { @if !names.is_empty() { (self.choice("account", message!("page-account"), blank, options)) } }
    }
}
