//! `serve`: the scheduler, with the dashboard, the API, MCP and metrics beside it.

mod api;
mod dashboard;
mod flood;
mod metrics;
mod openapi;

use std::{net::SocketAddr, sync::Arc, time::Duration};

use axum::{
    Json, Router,
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Response},
    routing::{any, get},
};
use serde_json::json;
use tokio::net::TcpListener;

use self::flood::Flood;
use crate::{
    domain::error::{Error, Result, fault},
    service::App,
    service::Stop,
};

/// How long open requests may go on once the process is to end.
const FINISH_WITHIN: Duration = Duration::from_secs(3);

pub(crate) struct Server {
    app: App,
    pub address: SocketAddr,
    flood: Flood,
}

type Shared = State<Arc<Server>>;

/// An answer that is no success.
struct Problem(StatusCode, String);

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let status = match () {
            () if error.is_refusal() => StatusCode::FORBIDDEN,
            () if error.is_not_found() => StatusCode::NOT_FOUND,
            () if error.is_transient() => {
                // Where the database is stays in the log.
                tracing::error!("{error}");
                return Self(
                    StatusCode::SERVICE_UNAVAILABLE,
                    "the database is away or full, and nothing was stored; try again, or see the server's log".into(),
                );
            }
            () => StatusCode::BAD_REQUEST,
        };
        Self(status, error.to_string())
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let advice = match self.0 {
            StatusCode::UNAUTHORIZED => Some([("www-authenticate", "Bearer")]),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                Some([("retry-after", "1")])
            }
            _ => None,
        };
        (self.0, advice, Json(json!({"error": self.1}))).into_response()
    }
}

impl Server {
    pub async fn bind(app: App, listen: &str) -> Result<(Self, TcpListener)> {
        let bound = async {
            TcpListener::bind(listen)
                .await
                .and_then(|listener| Ok((listener.local_addr()?, listener)))
        };
        let (address, listener) = bound.await.map_err(|error| {
            fault!("cannot listen on {listen}: {error}; give another with --listen, like 127.0.0.1:8788")
        })?;
        Ok((
            Self {
                app,
                address,
                flood: Flood::default(),
            },
            listener,
        ))
    }

    pub async fn run(self, listener: TcpListener, stop: &Stop) -> Result<()> {
        let (app, signal) = (self.app.clone(), stop.clone());
        let router = Router::new()
            .nest("/api/v1", api::routes())
            .merge(dashboard::routes())
            .route("/mcp", any(api::mcp))
            .route("/openapi.json", get(async || Json(openapi::document())))
            .route("/metrics", get(metrics::scrape))
            .route("/healthz", get(metrics::health))
            .fallback(async || {
                Problem(
                    StatusCode::NOT_FOUND,
                    "there is nothing here; /openapi.json lists the routes".into(),
                )
            })
            .with_state(Arc::new(self));
        let serving = axum::serve(
            listener,
            router.into_make_service_with_connect_info::<SocketAddr>(),
        )
        .with_graceful_shutdown(async move { signal.asked().await });
        let serve = async {
            tokio::select! {
                served = serving => served.map_err(|error| fault!("the server stopped: {error}")),
                () = async { stop.asked().await; tokio::time::sleep(FINISH_WITHIN).await } => Ok(()),
            }
        };
        tokio::try_join!(app.run_until(stop), serve).map(drop)
    }
}
