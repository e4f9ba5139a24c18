//! The dashboard: pages made on the server, with no script, so that no text from outside can run.

mod accounts;
mod adding;
mod articles;
mod badge;
mod chart;
mod correcting;
mod download;
mod forms;
mod importing;
mod jobs;
mod layout;
mod overview;
mod post;
mod posts;
mod report;
mod reviews;
mod session;
mod settings;
mod sign_in;

use std::sync::Arc;

use axum::{
    Router,
    extract::FromRequestParts,
    http::{HeaderValue, StatusCode, request::Parts},
    middleware::map_response,
    response::{Redirect, Response},
    routing::{get, post},
};

use self::session::Viewer;
use super::{HttpError, Server};
use crate::{domain::message::message, service::figures::STYLE};

const CONTENT_POLICY: &str = "default-src 'none'; style-src 'self'; img-src 'self' data:; \
    form-action 'self'; frame-ancestors 'none'; base-uri 'none'";

const CSS: [(&str, &str); 1] = [("content-type", "text/css; charset=utf-8")];

async fn guarded(mut response: Response) -> Response {
    for (name, value) in [
        ("content-security-policy", CONTENT_POLICY),
        ("x-content-type-options", "nosniff"),
        ("referrer-policy", "same-origin"),
        ("cache-control", "no-store"),
    ] {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}

pub(super) async fn not_found(server: &Arc<Server>, mut parts: Parts) -> Response {
    let response = match Viewer::from_request_parts(&mut parts, server).await {
        Ok(viewer) => viewer.not_found(),
        Err(_) => {
            let problem = HttpError(StatusCode::NOT_FOUND, message!("page-not-found"));
            layout::problem_page(server.language(), problem)
        }
    };
    guarded(response).await
}

pub(super) fn routes() -> Router<Arc<Server>> {
    Router::new()
        .route("/", get(overview::page))
        .route("/add", get(adding::blank).post(adding::submit))
        .route("/retry", post(overview::retry))
        .route("/posts", get(posts::list).post(posts::bulk::submit))
        .route("/articles", get(articles::page))
        .route("/download", get(posts::download))
        .route("/posts/{id}", get(post::page).post(post::actions::act))
        .route(
            "/posts/{id}/correct",
            get(correcting::page).post(correcting::submit),
        )
        .route("/posts/{id}/dismiss", post(post::actions::dismiss))
        .route("/posts/{id}/pictures/{sha256}", get(post::picture))
        .route("/posts/{id}/evidence.har", get(post::evidence))
        .route("/accounts", get(accounts::page))
        .route("/import", get(importing::blank).post(importing::submit))
        .route("/report", get(report::page))
        .route("/report/download", get(report::download))
        .route("/jobs", get(jobs::list))
        .route("/jobs/{id}", get(jobs::page).post(jobs::cancel))
        .route("/reviews", get(reviews::page))
        .route("/reviews/{id}", post(reviews::decide))
        .merge(settings::routes())
        .route("/sign-in", get(sign_in::by_link).post(sign_in::by_form))
        .route("/sign-out", post(sign_in::sign_out))
        .route("/style.css", get(async || (CSS, include_str!("style.css"))))
        .route("/report.css", get(async || (CSS, STYLE)))
        .method_not_allowed_fallback(async || Redirect::to("/"))
        .layer(map_response(guarded))
}
