//! The operations over HTTP: as JSON routes, and as MCP.

use std::{
    collections::HashMap,
    net::SocketAddr,
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{
    Json, Router,
    body::{Body, Bytes},
    extract::{ConnectInfo, FromRequestParts, RawPathParams, Request, State},
    http::{HeaderMap, StatusCode, request::Parts},
    response::{IntoResponse, Response},
    routing::{MethodFilter, on},
};
use rmcp::transport::streamable_http_server::{
    StreamableHttpServerConfig, StreamableHttpService, session::never::NeverSessionManager,
};
use serde_json::{Value, json};

use super::{HttpError, Server, ServerState};
use crate::{
    domain::{access::roles::Action, message::message},
    mcp::Tools,
    service::{
        Service,
        operations::{ENDPOINTS, Endpoint},
        tokens::Credential,
    },
};

const LARGEST_BODY: usize = 1 << 20;
const BODY_WITHIN: Duration = Duration::from_secs(20);

pub(super) fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

impl Server {
    /// Strangers are counted by address, and so cannot use up a token's share.
    pub(super) async fn admit(
        &self,
        credential: Option<Credential<'_>>,
        parts: &Parts,
    ) -> Result<Service, HttpError> {
        let service = match credential {
            Some(credential) => self.owner().admit(credential).await?,
            None => None,
        };
        let address = || {
            parts
                .extensions
                .get::<ConnectInfo<SocketAddr>>()
                .map(|peer| peer.ip().to_string())
                .unwrap_or_default()
        };
        self.flood.admit(
            service.as_ref().map_or_else(address, |service| {
                format!("agent {}", service.caller().name())
            }),
            Instant::now(),
        )?;
        service.ok_or_else(|| HttpError(StatusCode::UNAUTHORIZED, message!("server-no-token")))
    }
}

pub(super) struct Bearer(pub Service);

impl FromRequestParts<Arc<Server>> for Bearer {
    type Rejection = HttpError;

    async fn from_request_parts(
        parts: &mut Parts,
        server: &Arc<Server>,
    ) -> Result<Self, HttpError> {
        let given = header(&parts.headers, "authorization").and_then(|value| value.split_once(' '));
        server
            .admit(
                given
                    .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
                    .map(|(_, secret)| Credential::Token(secret)),
                parts,
            )
            .await
            .map(Self)
    }
}

/// Whether a browser sent this on another site's behalf.
pub(super) fn is_cross_site(headers: &HeaderMap) -> bool {
    match header(headers, "sec-fetch-site") {
        Some(site) => !["same-origin", "none"].contains(&site),
        None => header(headers, "origin").is_some_and(|origin| {
            origin.split_once("://").map(|(_, host)| host) != header(headers, "host")
        }),
    }
}

pub(super) fn too_large(largest: usize) -> HttpError {
    HttpError(
        StatusCode::PAYLOAD_TOO_LARGE,
        message!("server-body-too-large", mebibytes = largest >> 20),
    )
}

/// A body that says it is too large is refused unread.
pub(super) fn refuse_announced_length(
    headers: &HeaderMap,
    largest: usize,
) -> Result<(), HttpError> {
    let length = header(headers, "content-length").and_then(|length| length.parse::<u64>().ok());
    if length > Some(largest as u64) {
        return Err(too_large(largest));
    }
    Ok(())
}

/// Gives up on a body that comes too slowly.
pub(super) async fn in_time<T>(reading: impl Future<Output = T>) -> Result<T, HttpError> {
    let read = tokio::time::timeout(BODY_WITHIN, reading).await;
    read.map_err(|_| {
        HttpError(
            StatusCode::REQUEST_TIMEOUT,
            message!("server-body-too-slow"),
        )
    })
}

pub(super) async fn read_body(
    headers: &HeaderMap,
    body: Body,
    largest: usize,
) -> Result<Bytes, HttpError> {
    refuse_announced_length(headers, largest)?;
    let read = in_time(axum::body::to_bytes(body, largest)).await?;
    read.map_err(|_| too_large(largest))
}

/// A name that is given more than once has a list of its values.
fn query_arguments(query: &str) -> Value {
    let mut given = HashMap::<_, Vec<_>>::new();
    for (name, value) in url::form_urlencoded::parse(query.as_bytes()) {
        given.entry(name).or_default().push(value);
    }
    let arguments = given.into_iter().map(|(name, values)| match &values[..] {
        [only] => (name, json!(only)),
        _ => (name, json!(values)),
    });
    arguments.collect()
}

async fn call(
    endpoint: &Endpoint,
    server: &Server,
    service: Service,
    path: RawPathParams,
    request: Request,
) -> Result<Json<Value>, HttpError> {
    let (parts, body) = request.into_parts();
    let body = read_body(&parts.headers, body, LARGEST_BODY).await?;
    let mut arguments = match endpoint.method {
        "GET" => query_arguments(parts.uri.query().unwrap_or("")),
        _ if body.is_empty() => json!({}),
        _ => crate::config::text::decode(body.into())
            .and_then(|text| crate::domain::typed::json::parse(&text))
            .map_err(|error| error.at(message!("server-the-body")))?,
    };
    if let Some(fields) = arguments.as_object_mut() {
        fields.extend(path.iter().map(|(name, value)| (name.into(), value.into())));
    }
    let _slot = (endpoint.action == Action::Check)
        .then(|| server.flood.slot())
        .transpose()?;
    Ok(Json(endpoint.call(service, arguments).await?))
}

pub(super) fn routes() -> Router<Arc<Server>> {
    ENDPOINTS.iter().fold(Router::new(), |router, endpoint| {
        let handler = move |State(server): ServerState,
                            Bearer(service): Bearer,
                            path: RawPathParams,
                            request: Request| async move {
            call(endpoint, &server, service, path, request).await
        };
        router.route(
            endpoint.path,
            on(
                if endpoint.method == "GET" {
                    MethodFilter::GET
                } else {
                    MethodFilter::POST
                },
                handler,
            ),
        )
    })
}

/// With no sessions, so that each request stands on its own token and any process can answer it.
pub(super) async fn mcp(
    State(server): ServerState,
    Bearer(service): Bearer,
    request: Request,
) -> Result<Response, HttpError> {
    let (parts, body) = request.into_parts();
    if is_cross_site(&parts.headers) {
        return Err(HttpError(
            StatusCode::FORBIDDEN,
            message!("server-cross-site"),
        ));
    }
    let body = Body::from(read_body(&parts.headers, body, LARGEST_BODY).await?);
    let _slot = server.flood.slot()?;
    // The token does what a list of hosts would: a page that rebinds a name has none.
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .disable_allowed_hosts();
    let service = StreamableHttpService::new(
        move || Ok(Tools(service.clone())),
        Arc::new(NeverSessionManager::default()),
        config,
    );
    Ok(service
        .handle(Request::from_parts(parts, body))
        .await
        .into_response())
}
