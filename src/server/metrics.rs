//! What a monitor asks. It is read from the store, so every process gives the same answer.

use axum::{Json, extract::State, response::IntoResponse};
use prometheus_client::{
    encoding::text::encode,
    metrics::{
        family::Family,
        gauge::{ConstGauge, Gauge},
    },
    registry::Registry,
};
use serde_json::json;

use super::{HttpError, ServerState, api::Bearer};
use crate::{domain::task::TaskStatus, service::health::Metrics};

const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub(super) async fn health(State(server): ServerState) -> Result<impl IntoResponse, HttpError> {
    server.owner().check_health().await?;
    Ok(Json(json!({"status": "ok"})))
}

/// It needs a token on loopback too, since a proxy makes every caller local.
pub(super) async fn scrape(
    State(server): ServerState,
    _: Bearer,
) -> Result<impl IntoResponse, HttpError> {
    let mut text = String::new();
    // Writing to a string cannot fail.
    _ = encode(&mut text, &registry(&server.owner().metrics().await?));
    Ok(([("content-type", CONTENT_TYPE)], text))
}

fn registry(metrics: &Metrics) -> Registry {
    let by_own_status =
        TaskStatus::ALL.map(|status| (status.to_string(), metrics.tasks.of(status)));
    let apart = [
        ("held".into(), metrics.tasks.held),
        ("ended".into(), metrics.tasks.ended),
    ];
    let tasks = by_own_status.into_iter().chain(apart);
    let undelivered = [
        ("waiting", metrics.backlog.waiting),
        ("parked", metrics.backlog.parked),
    ];
    let last_run = metrics.last_run.map_or(0, |at| at.as_second());

    let mut registry = Registry::with_prefix("pubverify");
    registry.register("tasks", "Tasks by status", by_status(tasks));
    registry.register(
        "undelivered",
        "Notifications that a channel has not accepted",
        by_status(undelivered),
    );
    for (name, help, value) in [
        ("due_tasks", "Tasks whose look is due", metrics.due_tasks),
        (
            "overdue_jobs",
            "Jobs past their due time, up to 1000",
            metrics.overdue_jobs,
        ),
        (
            "last_run_timestamp_seconds",
            "When a runner was last at work",
            last_run,
        ),
    ] {
        registry.register(name, help, ConstGauge::new(value));
    }
    registry
}

fn by_status(
    counts: impl IntoIterator<Item = (impl ToString, i64)>,
) -> Family<Vec<(&'static str, String)>, Gauge> {
    let family = Family::<_, Gauge>::default();
    for (status, count) in counts {
        family
            .get_or_create(&vec![("status", status.to_string())])
            .set(count);
    }
    family
}
