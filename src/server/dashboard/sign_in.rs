//! Signing in and out.

use axum::{
    body::Body,
    extract::{Request, State},
    http::{HeaderMap, Method, StatusCode, request::Parts},
    response::{AppendHeaders, IntoResponse, Redirect, Response},
};
use maud::html;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::{
    layout,
    session::{LARGEST_FORM, Viewer, fields, forged},
};
use crate::{
    domain::message::{Message, message},
    server::{
        HttpError, Server, ServerState,
        api::{header, is_cross_site, read_body},
    },
    service::tokens::{Credential, SESSION_LASTS},
};

#[derive(Clone, Copy)]
pub(super) enum Cookie {
    Session,
    /// The page that was asked for. It is a cookie, since the link that signs in knows nothing of it.
    Return,
}

impl Cookie {
    /// Browsers share a host's cookies between its ports.
    fn name(self, server: &Server) -> String {
        let port = server.address.port();
        match self {
            Self::Session => format!("pubverify_{port}"),
            Self::Return => format!("pubverify_{port}_return"),
        }
    }

    pub fn read(self, server: &Server, headers: &HeaderMap) -> Option<String> {
        let name = self.name(server);
        let lines = headers
            .get_all("cookie")
            .iter()
            .filter_map(|line| line.to_str().ok());
        let mut cookies = lines
            .flat_map(|line| line.split(';'))
            .filter_map(|cookie| cookie.trim().split_once('='));
        let (_, value) = cookies.find(|(given, _)| *given == name)?;
        Some(percent_decode_str(value).decode_utf8_lossy().into())
    }

    /// The header that sets it or, with no value, takes it away.
    fn set(
        self,
        server: &Server,
        headers: &HeaderMap,
        value: Option<&str>,
    ) -> (&'static str, String) {
        let seconds = match (self, value) {
            (_, None) => 0,
            (Self::Session, _) => SESSION_LASTS.as_secs(),
            (Self::Return, _) => 1_800,
        };
        let is_secure = header(headers, "x-forwarded-proto") == Some("https");
        let secure = if is_secure { "; Secure" } else { "" };
        let name = self.name(server);
        let value = utf8_percent_encode(value.unwrap_or_default(), NON_ALPHANUMERIC);
        (
            "set-cookie",
            format!("{name}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}"),
        )
    }
}

/// Sends a stranger to the form, and remembers where to.
pub(super) fn ask(server: &Server, parts: &Parts) -> Response {
    let asked = parts
        .uri
        .path_and_query()
        .filter(|_| parts.method == Method::GET);
    let cookie = Cookie::Return.set(server, &parts.headers, asked.map(|asked| asked.as_str()));
    ([cookie], Redirect::to("/sign-in")).into_response()
}

/// Browsers take `//host` and `/\host` for another site.
fn is_own_page(path: &str) -> bool {
    let is_plain = path
        .bytes()
        .all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    is_plain && path.starts_with('/') && !path.starts_with("//")
}

/// The token leaves the address bar with the redirect.
fn welcome(server: &Server, headers: &HeaderMap, session: &str) -> Response {
    let asked = Cookie::Return
        .read(server, headers)
        .filter(|path| is_own_page(path));
    let cookies = [
        Cookie::Session.set(server, headers, Some(session)),
        Cookie::Return.set(server, headers, None),
    ];
    (
        AppendHeaders(cookies),
        Redirect::to(asked.as_deref().unwrap_or("/")),
    )
        .into_response()
}

/// `given` is a token, or a whole link with one.
async fn try_token(server: &Server, parts: &Parts, given: Option<&String>) -> Response {
    let Some(given) = given else {
        return form(server, StatusCode::OK);
    };
    let secret = given.rsplit("token=").next().unwrap_or(given).trim();
    let session = async {
        let service = server.admit(Some(Credential::Token(secret)), parts).await?;
        Ok::<_, HttpError>(service.sign_in(secret).await?)
    };
    match session.await {
        Ok(session) => welcome(server, &parts.headers, &session),
        Err(problem) if problem.0 == StatusCode::UNAUTHORIZED => form(server, problem.0),
        Err(problem) => layout::problem_page(server.language(), problem),
    }
}

fn form(server: &Server, status: StatusCode) -> Response {
    let language = server.language();
    let say = |message: Message| language.render(&message);
    let title = say(message!("page-sign-in"));
    let form = html! {
        form.card.narrow method="post" action="/sign-in" {
            @if !status.is_success() { p.bad role="alert" { "✗ " (say(message!("page-wrong-token"))) } }
            label {
                (say(message!("page-token")))
                input type="password" name="token" required autofocus autocomplete="current-password";
            }
            button.primary { (title) }
            p.quiet { (say(message!("page-how-to-sign-in"))) }
            code { (server.installation.sign_in_command) }
        }
    };
    (
        status,
        layout::document(language, &title, html! {}, html! {}, form),
    )
        .into_response()
}

pub(super) async fn by_link(State(server): ServerState, parts: Parts) -> Response {
    let query = fields(parts.uri.query().unwrap_or("").as_bytes());
    try_token(&server, &parts, query.get("token")).await
}

pub(super) async fn by_form(State(server): ServerState, request: Request) -> Response {
    let (parts, body) = request.into_parts();
    if is_cross_site(&parts.headers) {
        return layout::problem_page(server.language(), forged());
    }
    match read_body(&parts.headers, body, LARGEST_FORM).await {
        Ok(body) => try_token(&server, &parts, fields(&body).get("token")).await,
        Err(problem) => layout::problem_page(server.language(), problem),
    }
}

pub(super) async fn sign_out(State(server): ServerState, viewer: Viewer, body: Body) -> Response {
    let work = async {
        viewer.form(body).await?;
        let session = Cookie::Session.read(&server, &viewer.headers);
        viewer
            .service
            .sign_out(&session.unwrap_or_default())
            .await?;
        Ok((
            [Cookie::Session.set(&server, &viewer.headers, None)],
            Redirect::to("/sign-in"),
        ))
    };
    viewer.respond(work).await
}
