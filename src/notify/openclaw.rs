//! An OpenClaw agent, through `/hooks/agent`, which treats the text as outside content.
//! `/hooks/wake` would enter it as trusted, and these messages hold titles from pages.

use std::time::Duration;

use futures_util::future::join_all;
use indexmap::IndexMap;
use serde_json::json;
use url::Url;

use super::{ChannelEndpoint, Digest, Http, Sent, Tried, json_bytes, reply::post};
use crate::domain::{
    event::{Event, EventType},
    message::{Message, message},
};

/// Far below the body's limit: a model has to read it.
const ROOM: usize = 8_000;
/// The events that ask something of their job's agent.
const FOR_THE_JOB_S_AGENT: [EventType; 2] = [EventType::JobDelegated, EventType::JobChildrenEnded];

/// From the Gateway's address, or that of any of its hooks.
fn agent_hook(given: &Url) -> Url {
    let path = given.path().trim_end_matches('/');
    let base = match path.trim_end_matches("/agent").trim_end_matches("/wake") {
        "" => "/hooks",
        base => base,
    };
    let mut url = given.clone();
    url.set_path(&format!("{base}/agent"));
    url
}

/// Each agent's events, in their order. `None` is the Gateway's default agent.
fn by_agent<'a>(
    events: &'a [Event],
    usual: Option<&'a str>,
) -> IndexMap<Option<&'a str>, Vec<Event>> {
    let mut groups: IndexMap<_, Vec<Event>> = IndexMap::new();
    for event in events {
        let is_for_its_agent = FOR_THE_JOB_S_AGENT.contains(&event.name);
        let own = event.job.as_ref().filter(|_| is_for_its_agent);
        let own = own.map(|job| job.agent.as_str());
        groups.entry(own.or(usual)).or_default().push(event.clone());
    }
    groups
}

/// A digest is settled whole, so it is tried again while any part may yet be taken.
fn together(parts: Vec<Sent>) -> Sent {
    let receipts = Message::clauses(parts.iter().map(|part| part.detail().clone()));
    let failures = parts
        .into_iter()
        .filter(|part| !matches!(part, Sent::Accepted(_)));
    let hope = |failure: &Sent| match failure {
        Sent::Retry(_, pause) => (2, *pause),
        Sent::Unclear(_) => (1, Duration::ZERO),
        _ => (0, Duration::ZERO),
    };
    failures
        .max_by_key(hope)
        .unwrap_or(Sent::Accepted(receipts))
}

pub(super) async fn send(endpoint: &ChannelEndpoint, http: &Http, digest: &Digest<'_>) -> Tried {
    let groups = by_agent(digest.events, endpoint.channel.agent.as_deref());
    // All at once: one admission can take most of the time that the whole send has.
    let mut wakings = Vec::new();
    for (&agent, events) in &groups {
        // A digest's members are fixed, so each part has the same key at every try.
        let id = &events[0].id;
        wakings.push(wake(
            endpoint,
            http,
            agent,
            Digest {
                id,
                events,
                ..*digest
            },
        ));
    }
    let parts = join_all(wakings).await.into_iter();
    Ok(together(parts.map(|(Ok(sent) | Err(sent))| sent).collect()))
}

async fn wake(
    endpoint: &ChannelEndpoint,
    http: &Http,
    agent: Option<&str>,
    digest: Digest<'_>,
) -> Tried {
    let mut body = json!({"message": digest.text(ROOM, json_bytes), "name": "pubverify"});
    if let Some(agent) = agent {
        body["agentId"] = agent.into();
    }
    let token = endpoint.secret.as_deref().unwrap_or_default();
    let headers = [
        ("authorization", format!("Bearer {token}")),
        ("idempotency-key", digest.id.to_owned()),
    ];
    let reply = post(http, &agent_hook(&endpoint.url), &headers, &body).await?;
    Ok(match reply.status {
        200 if reply.json["ok"] == true => Sent::Accepted(match reply.json["runId"].as_str() {
            Some(run) => message!("notify-admitted", run),
            None => message!("notify-admitted-without-id"),
        }),
        409 => reply.retry(Duration::ZERO),
        401 => Sent::Refused(message!("notify-wrong-token", reply = reply.describe())),
        400 | 404 | 405 | 413 => reply.refusal(),
        _ => reply.by_status(),
    })
}
