//! Who is signed in, and the guard on every form.

use std::{collections::HashMap, sync::Arc};

use axum::{
    body::Body,
    extract::FromRequestParts,
    http::{HeaderMap, Method, StatusCode, request::Parts},
    response::Response,
};
use maud::{Markup, html};
use sha2::{Digest, Sha256};

use super::{
    layout,
    sign_in::{self, Cookie},
};
use crate::{
    domain::{message::message, words},
    server::{
        HttpError, Server,
        api::{is_cross_site, read_body},
    },
    service::{Service, tokens::Credential},
};

pub(super) const LARGEST_FORM: usize = 1 << 20;

pub(super) type FormFields = HashMap<String, String>;

pub(super) fn fields(encoded: &[u8]) -> FormFields {
    url::form_urlencoded::parse(encoded)
        .into_owned()
        .filter(|(_, value)| !value.trim().is_empty())
        .collect()
}

/// Someone who is signed in.
pub(super) struct Viewer {
    pub service: Service,
    pub query: FormFields,
    pub headers: HeaderMap,
    /// Known only to pages that were served in this session.
    form_key: String,
}

pub(super) fn forged() -> HttpError {
    HttpError(StatusCode::FORBIDDEN, message!("page-forged-form"))
}

impl FromRequestParts<Arc<Server>> for Viewer {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self, Response> {
        let secret = Cookie::Session.read(server, &parts.headers);
        let admitted = if parts.method != Method::GET && is_cross_site(&parts.headers) {
            Err(forged())
        } else {
            server
                .admit(secret.as_deref().map(Credential::Session), parts)
                .await
        };
        let service = admitted.map_err(|problem| {
            if problem.0 == StatusCode::UNAUTHORIZED {
                sign_in::ask(server, parts)
            } else {
                layout::problem_page(server.language(), problem)
            }
        })?;
        let form_key = words::hex(&Sha256::digest(format!(
            "form:{}",
            secret.unwrap_or_default()
        )));
        Ok(Self {
            service,
            query: fields(parts.uri.query().unwrap_or("").as_bytes()),
            headers: parts.headers.clone(),
            form_key,
        })
    }
}

impl Viewer {
    /// Goes in every form that changes something.
    pub fn form_key(&self) -> Markup {
        html! { input type="hidden" name="key" value=(self.form_key); }
    }

    pub fn vet(&self, fields: &FormFields) -> Result<(), HttpError> {
        if fields.get("key") == Some(&self.form_key) {
            Ok(())
        } else {
            Err(forged())
        }
    }

    pub async fn form(&self, body: Body) -> Result<FormFields, HttpError> {
        let fields = fields(&read_body(&self.headers, body, LARGEST_FORM).await?);
        self.vet(&fields).map(|()| fields)
    }
}
