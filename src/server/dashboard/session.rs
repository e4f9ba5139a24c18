//! Signing in, and the guard on every form.

use std::{collections::HashMap, sync::Arc};

use axum::{
    body::Body,
    extract::{FromRequestParts, Request, State},
    http::{HeaderMap, Method, StatusCode, request::Parts},
    response::{IntoResponse, Redirect, Response},
};
use maud::{Markup, html};
use sha2::{Digest, Sha256};

use super::layout;
use crate::{
    domain::{
        message::{Message, message},
        words,
    },
    server::{
        Problem, Server, Shared,
        api::{header, is_cross_site, read_body},
    },
    service::Service,
};

const LARGEST_FORM: usize = 1 << 20;
const SIGNED_IN_FOR_SECONDS: u32 = 30 * 86_400;

pub(super) type Fields = HashMap<String, String>;

pub(super) fn fields(encoded: &[u8]) -> Fields {
    url::form_urlencoded::parse(encoded)
        .into_owned()
        .filter(|(_, value)| !value.trim().is_empty())
        .collect()
}

/// Someone who is signed in.
pub(super) struct Viewer {
    pub service: Service,
    pub query: Fields,
    pub headers: HeaderMap,
    /// Known only to pages that were served to this token.
    form_key: String,
}

/// Browsers share a host's cookies between its ports.
fn cookie_name(server: &Server) -> String {
    format!("pubverify_{}", server.address.port())
}

fn forged() -> Problem {
    Problem(StatusCode::FORBIDDEN, message!("page-forged-form"))
}

impl FromRequestParts<Arc<Server>> for Viewer {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self, Response> {
        let name = cookie_name(server);
        let language = server.language();
        let cookies = parts
            .headers
            .get_all("cookie")
            .iter()
            .filter_map(|line| line.to_str().ok())
            .flat_map(|line| line.split(';'));
        let secret = cookies
            .filter_map(|cookie| cookie.trim().split_once('='))
            .find(|(given, _)| *given == name)
            .map(|(_, secret)| secret.to_owned());
        let admitted = if parts.method != Method::GET && is_cross_site(&parts.headers) {
            Err(forged())
        } else {
            server.admit(secret.as_deref(), parts).await
        };
        let service = admitted.map_err(|problem| {
            if problem.0 == StatusCode::UNAUTHORIZED {
                Redirect::to("/sign-in").into_response()
            } else {
                layout::problem_page(language, problem)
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

    pub fn vet(&self, fields: &Fields) -> Result<(), Problem> {
        if fields.get("key") == Some(&self.form_key) {
            Ok(())
        } else {
            Err(forged())
        }
    }

    pub async fn form(&self, body: Body) -> Result<Fields, Problem> {
        let fields = fields(&read_body(&self.headers, body, LARGEST_FORM).await?);
        self.vet(&fields).map(|()| fields)
    }
}

fn with_cookie(server: &Server, headers: &HeaderMap, secret: &str, seconds: u32) -> Response {
    let secure = if header(headers, "x-forwarded-proto") == Some("https") {
        "; Secure"
    } else {
        ""
    };
    let cookie = format!(
        "{}={secret}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}",
        cookie_name(server)
    );
    ([("set-cookie", cookie)], Redirect::to("/")).into_response()
}

/// The token leaves the address bar with the redirect.
async fn try_token(server: &Server, parts: &Parts, secret: Option<&String>) -> Response {
    let language = server.language();
    let status = match secret {
        Some(secret) => match server.admit(Some(secret), parts).await {
            Ok(_) => {
                return with_cookie(server, &parts.headers, secret.trim(), SIGNED_IN_FOR_SECONDS);
            }
            Err(problem) if problem.0 == StatusCode::UNAUTHORIZED => problem.0,
            Err(problem) => return layout::problem_page(language, problem),
        },
        None => StatusCode::OK,
    };
    let say = |message: Message| language.render(&message);
    let title = say(message!("page-sign-in"));
    let form = html! {
        form.card.narrow method="post" action="/sign-in" {
            @if secret.is_some() { p.bad role="alert" { "✗ " (say(message!("page-wrong-token"))) } }
            label {
                (say(message!("page-token")))
                input type="password" name="token" required autofocus autocomplete="current-password";
            }
            button.primary { (title) }
            p.quiet { (say(message!("page-how-to-sign-in"))) }
            code { "pubverify token create --agent me --role owner" }
        }
    };
    (
        status,
        layout::document(language, &title, html! {}, html! {}, form),
    )
        .into_response()
}

pub(super) async fn sign_in_by_link(State(server): Shared, parts: Parts) -> Response {
    try_token(
        &server,
        &parts,
        fields(parts.uri.query().unwrap_or("").as_bytes()).get("token"),
    )
    .await
}

pub(super) async fn sign_in(State(server): Shared, request: Request) -> Response {
    let (parts, body) = request.into_parts();
    if is_cross_site(&parts.headers) {
        return layout::problem_page(server.language(), forged());
    }
    match read_body(&parts.headers, body, LARGEST_FORM).await {
        Ok(body) => try_token(&server, &parts, fields(&body).get("token")).await,
        Err(problem) => layout::problem_page(server.language(), problem),
    }
}

pub(super) async fn sign_out(State(server): Shared, viewer: Viewer, body: Body) -> Response {
    viewer
        .respond(async {
            viewer
                .form(body)
                .await
                .map(|_| with_cookie(&server, &viewer.headers, "", 0))
        })
        .await
}
