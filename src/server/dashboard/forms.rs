//! Forms: their controls, which keep what was typed, and the files that come with them.

use axum::{
    body::Body,
    extract::{DefaultBodyLimit, FromRequest, Multipart, Request},
};
use base64::{Engine, prelude::BASE64_STANDARD};
use maud::{Markup, html};

use super::session::{Fields, LARGEST_FORM, Viewer};
use crate::{
    domain::message::{Message, message},
    server::{Problem, api::read_body},
};

pub(super) const LARGEST_SHEET: usize = 2 << 20;

pub(super) struct File {
    pub name: String,
    pub content: Vec<u8>,
}

/// A form that may hold a file.
#[derive(Default)]
pub(super) struct Upload {
    pub fields: Fields,
    pub file: Option<File>,
}

fn broken(cause: impl ToString) -> Problem {
    Problem::bad_request(message!("page-broken-form", cause = cause.to_string()))
}

impl Viewer {
    pub async fn upload(&self, body: Body, largest_file: usize) -> Result<Upload, Problem> {
        // With room for a file that was carried, and another in its place.
        let body = read_body(&self.headers, body, 3 * largest_file + LARGEST_FORM).await?;
        let mut request = Request::new(Body::from(body));
        request.headers_mut().clone_from(&self.headers);
        DefaultBodyLimit::disable().apply(&mut request);
        let mut parts = Multipart::from_request(request, &())
            .await
            .map_err(broken)?;

        let mut upload = Upload::default();
        while let Some(part) = parts.next_field().await.map_err(broken)? {
            let field = part.name().unwrap_or("").to_owned();
            let file_name = part.file_name().map(String::from);
            let content = part.bytes().await.map_err(broken)?;
            match file_name {
                _ if content.trim_ascii().is_empty() => {}
                Some(name) => {
                    upload.file = Some(File {
                        name,
                        content: content.into(),
                    })
                }
                None => {
                    _ = upload
                        .fields
                        .insert(field, String::from_utf8_lossy(&content).into())
                }
            }
        }
        self.vet(&upload.fields)?;
        upload.take_carried_file()?;
        if upload
            .file
            .as_ref()
            .is_some_and(|file| file.content.len() > largest_file)
        {
            return Err(Problem::bad_request(message!(
                "page-file-too-large",
                most = largest_file >> 20
            )));
        }
        Ok(upload)
    }

    pub fn controls<'a>(&'a self, fields: &'a Fields) -> Controls<'a> {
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

    fn take_carried_file(&mut self) -> Result<(), Problem> {
        let carried = self
            .fields
            .remove("carried_name")
            .zip(self.fields.remove("carried"));
        if let Some((name, encoded)) = carried.filter(|_| self.file.is_none()) {
            let content = BASE64_STANDARD.decode(encoded).map_err(broken)?;
            self.file = Some(File { name, content });
        }
        Ok(())
    }
}

/// Draws a form's controls, with the values that they were sent with.
pub(super) struct Controls<'a> {
    viewer: &'a Viewer,
    fields: &'a Fields,
}

impl Controls<'_> {
    pub fn line(&self, name: &str, label: Message) -> Markup {
        self.input("text", name, label)
    }

    pub fn input(&self, kind: &str, name: &str, label: Message) -> Markup {
        html! { label { (self.viewer.say(label)) input type=(kind) name=(name) value=[self.fields.get(name)]; } }
    }

    pub fn lines(&self, name: &str, label: Message) -> Markup {
        html! {
            label {
                (self.viewer.say(label))
                textarea name=(name) rows="2" spellcheck="false" { (self.fields.get(name).map_or("", String::as_str)) }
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
