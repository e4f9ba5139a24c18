//! What a monitor asks. It is read from the store, so every process gives the same answer.

use axum::{Json, extract::State, response::IntoResponse};
use prometheus_client::{
    encoding::text::encode,
    metrics::{family::Family, gauge::Gauge},
    registry::Registry,
};

use super::{Problem, Shared, api::Bearer};
use crate::domain::task::TaskStatus;

pub(super) async fn health(State(server): Shared) -> Result<impl IntoResponse, Problem> {
    // A monitor wants to hear of an absent database now, not once it has been waited for.
    let answer = tokio::time::timeout(
        std::time::Duration::from_secs(5),
        server.owner.app.store.last_run(),
    )
    .await;
    answer
        .map_err(|_| crate::domain::error::fault!("the database does not answer").transient())??;
    Ok(Json(serde_json::json!({"status": "ok"})))
}

/// It holds only counts, so it needs a token only where other machines can reach it.
pub(super) async fn scrape(
    State(server): Shared,
    bearer: Result<Bearer, Problem>,
) -> Result<impl IntoResponse, Problem> {
    if !server.address.ip().is_loopback() {
        bearer?;
    }
    let (store, now) = (&server.owner.app.store, server.owner.app.now());
    let (by_status, (waiting, parked)) = (store.count_by_status().await?, store.backlog().await?);
    let tasks = TaskStatus::ALL.iter().map(|status| {
        (
            status.to_string(),
            by_status.get(status).copied().unwrap_or(0),
        )
    });
    let gauges = [
        (
            "due_tasks",
            "Tasks whose look is due",
            store
                .due_hosts(now)
                .await?
                .iter()
                .map(|(_, due)| *due as i64)
                .sum(),
        ),
        (
            "overdue_jobs",
            "Jobs past their due time, up to 1000",
            store.overdue_jobs(now).await?.len() as i64,
        ),
        (
            "last_run_timestamp_seconds",
            "When a runner was last at work",
            store.last_run().await?.map_or(0, |at| at.as_second()),
        ),
    ];

    let mut registry = Registry::with_prefix("pubverify");
    for (name, help, values) in [
        ("tasks", "Tasks by status", tasks.collect()),
        (
            "undelivered",
            "Notifications that a channel has not accepted",
            vec![("waiting".into(), waiting), ("parked".into(), parked)],
        ),
    ] {
        let family = Family::<Vec<(&str, String)>, Gauge>::default();
        values.into_iter().for_each(|(status, value)| {
            _ = family.get_or_create(&vec![("status", status)]).set(value)
        });
        registry.register(name, help, family);
    }
    for (name, help, value) in gauges {
        registry.register(
            name,
            help,
            prometheus_client::metrics::gauge::ConstGauge::new(value),
        );
    }
    let mut text = String::new();
    // Writing to a string cannot fail.
    _ = encode(&mut text, &registry);
    Ok((
        [(
            "content-type",
            "application/openmetrics-text; version=1.0.0; charset=utf-8",
        )],
        text,
    ))
}
