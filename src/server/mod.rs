//! `serve`: the scheduler, with the dashboard, the API, MCP and metrics beside it.

mod api;
mod dashboard;
mod flood;
mod metrics;
mod openapi;
mod problem;

use std::{net::SocketAddr, sync::Arc, time::Duration};

use axum::{
    Json, Router,
    extract::State,
    http::{StatusCode, request::Parts},
    response::{IntoResponse, Response},
    routing::{any, get},
};
use tokio::net::TcpListener;

use self::{flood::Flood, problem::Problem};
use crate::{
    domain::{
        error::{Error, Result},
        message::{Language, message},
    },
    runner::Runner,
    service::{Service, Stop},
};

/// How long open requests may go on once the process is to end.
const FINISH_WITHIN: Duration = Duration::from_secs(3);

pub(crate) struct Server {
    /// Admits callers and answers monitors. Every other request is served as its own token's caller.
    owner: Service,
    runner: Runner,
    pub address: SocketAddr,
    flood: Flood,
}

type Shared = State<Arc<Server>>;

impl Server {
    pub async fn bind(owner: Service, listen: &str) -> Result<(Self, TcpListener)> {
        let runner = Runner::new(&owner).await?;
        let cannot_listen = |cause: std::io::Error| {
            Error::new(message!(
                "server-cannot-listen",
                address = listen,
                cause = cause.to_string()
            ))
        };
        let listener = TcpListener::bind(listen).await.map_err(cannot_listen)?;
        let server = Self {
            owner,
            runner,
            address: listener.local_addr().map_err(cannot_listen)?,
            flood: Flood::default(),
        };
        Ok((server, listener))
    }

    pub async fn run(self, listener: TcpListener, stop: &Stop) -> Result<()> {
        let runner = self.runner.clone();
        let router = Router::new()
            .nest("/api/v1", api::routes())
            .merge(dashboard::routes())
            .route("/mcp", any(api::mcp))
            .route("/openapi.json", get(async || Json(openapi::document())))
            .route("/metrics", get(metrics::scrape))
            .route("/healthz", get(metrics::health))
            .fallback(not_found)
            .with_state(Arc::new(self));
        tokio::try_join!(runner.run_until(stop), serve(router, listener, stop))?;
        Ok(())
    }

    fn language(&self) -> Language {
        self.owner.config().language
    }
}

async fn serve(router: Router, listener: TcpListener, stop: &Stop) -> Result<()> {
    let signal = stop.clone();
    let serving = axum::serve(
        listener,
        router.into_make_service_with_connect_info::<SocketAddr>(),
    )
    .with_graceful_shutdown(async move { signal.asked().await });
    let out_of_time = async {
        stop.asked().await;
        tokio::time::sleep(FINISH_WITHIN).await;
    };
    let served = tokio::select! {
        served = serving => served,
        () = out_of_time => Ok(()),
    };
    served.map_err(|cause| {
        Error::new(message!("server-stopped", cause = cause.to_string())).internal()
    })
}

/// A page for a person's browser, and JSON for a program.
async fn not_found(State(server): Shared, parts: Parts) -> Response {
    if api::header(&parts.headers, "accept").is_some_and(|types| types.starts_with("text/html")) {
        return dashboard::not_found(&server, parts).await;
    }
    Problem(StatusCode::NOT_FOUND, message!("server-no-route")).into_response()
}
