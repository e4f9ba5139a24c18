//! `serve`: the scheduler, with the dashboard, the API, MCP and metrics beside it.

mod api;
mod dashboard;
mod flood;
mod metrics;
mod openapi;
mod problem;

use std::{
    net::SocketAddr,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use axum::{
    Json, Router,
    extract::State,
    http::{StatusCode, request::Parts},
    response::{IntoResponse, Response},
    routing::{any, get},
};
use tokio::{
    net::TcpListener,
    sync::{Mutex, watch},
};

use self::{flood::Flood, problem::HttpError};
use crate::{
    domain::{
        access::roles::Action,
        error::{Error, Result},
        message::{Language, message},
    },
    runner::Runner,
    service::{
        Service, Stop,
        settings::{ConfigDocument, SettingChange},
    },
};

/// How long open requests may go on once the process is to end.
const FINISH_WITHIN: Duration = Duration::from_secs(3);

/// Where the running program has its files, for the pages that say so.
#[derive(Default)]
pub(crate) struct Installation {
    /// The file that the settings' pages edit. The demo has none.
    pub config: Option<PathBuf>,
    /// Whatever folder it is named from, and without its password.
    pub database: String,
    pub sign_in_command: String,
}

pub(crate) struct Server {
    /// Admits callers and answers monitors. Every other request is served as its own token's caller.
    /// It is replaced when the settings change.
    owner: watch::Sender<Service>,
    pub address: SocketAddr,
    installation: Installation,
    flood: Flood,
    /// Held while the configuration file is changed.
    changing_settings: Mutex<()>,
    /// Held while a file is made for a download, since a proof's pictures may take most of the memory.
    making_download: Mutex<()>,
}

type ServerState = State<Arc<Server>>;

impl Server {
    pub async fn bind(owner: Service, listen: &str) -> Result<(Self, TcpListener)> {
        owner.allow(Action::Administer).await?;
        let cannot_listen = |cause: std::io::Error| {
            Error::new(message!(
                "server-cannot-listen",
                address = listen,
                cause = cause.to_string()
            ))
        };
        let listener = TcpListener::bind(listen).await.map_err(cannot_listen)?;
        let server = Self {
            owner: watch::Sender::new(owner),
            installation: Installation::default(),
            changing_settings: Mutex::default(),
            making_download: Mutex::default(),
            address: listener.local_addr().map_err(cannot_listen)?,
            flood: Flood::default(),
        };
        Ok((server, listener))
    }

    pub async fn run(
        self,
        listener: TcpListener,
        installation: Installation,
        stop: &Stop,
    ) -> Result<()> {
        let server = Arc::new(Self {
            installation,
            ..self
        });
        let router = Router::new()
            .nest("/api/v1", api::routes())
            .merge(dashboard::routes())
            .route("/mcp", any(api::mcp))
            .route("/openapi.json", get(async || Json(openapi::document())))
            .route("/metrics", get(metrics::scrape))
            .route("/healthz", get(metrics::health))
            .fallback(not_found)
            .with_state(server.clone());
        tokio::try_join!(server.keep_running(stop), serve(router, listener, stop))?;
        Ok(())
    }

    /// One runner after another, each under the settings of its time.
    async fn keep_running(&self, stop: &Stop) -> Result<()> {
        let mut owners = self.owner.subscribe();
        while !stop.is_asked() {
            let owner = owners.borrow_and_update().clone();
            let runner = Runner::new(&owner).await?;
            let (end, ended) = Stop::on_demand();
            let end_in_time = async {
                tokio::select! {
                    () = stop.asked() => {}
                    _ = owners.changed() => {}
                }
                end.send_replace(true);
                Ok(())
            };
            tokio::try_join!(runner.run_until(&ended), end_in_time)?;
        }
        Ok(())
    }

    fn owner(&self) -> Service {
        self.owner.borrow().clone()
    }

    fn language(&self) -> Language {
        self.owner.borrow().config().language
    }

    fn config_path(&self) -> Result<&Path> {
        let path = self.installation.config.as_deref();
        path.ok_or_else(|| Error::new(message!("settings-no-file")))
    }

    async fn settings(&self, caller: &Service) -> Result<ConfigDocument> {
        caller.settings(self.config_path()?).await
    }

    /// Saves the change and goes on under it. Gives the owner's service as it then is.
    async fn change_settings(
        &self,
        caller: &Service,
        change: SettingChange<'_>,
    ) -> std::result::Result<Service, HttpError> {
        let _one_at_a_time = self.changing_settings.lock().await;
        let config = caller.change_settings(self.config_path()?, change).await?;
        let owner = self.owner().with_config(config);
        self.owner.send_replace(owner.clone());
        Ok(owner)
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
async fn not_found(State(server): ServerState, parts: Parts) -> Response {
    if api::header(&parts.headers, "accept").is_some_and(|types| types.starts_with("text/html")) {
        return dashboard::not_found(&server, parts).await;
    }
    HttpError(StatusCode::NOT_FOUND, message!("server-no-route")).into_response()
}
