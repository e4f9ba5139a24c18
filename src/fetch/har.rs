//! Writes the exchanges of looks as HAR 1.2, with what else their verdicts were made from.

use crate::domain::look::CheckOptions;
use base64::{Engine, prelude::BASE64_STANDARD};
use jiff::Timestamp;
use pubverify_probes::{Reply, Request};
use serde_json::{Value, json};

use super::http::user_agent;

/// One request, without its redirects, and how it ended.
#[derive(Clone, Debug)]
pub(crate) struct Exchange {
    pub request: Request,
    pub reply: Reply,
    pub is_private: bool,
}

/// One look, ready to be saved.
pub(crate) struct Recorded {
    pub at: Timestamp,
    pub options: CheckOptions,
    pub exchanges: Vec<Exchange>,
}

pub(crate) fn to_har(looks: &[Recorded]) -> Value {
    let (mut pages, mut entries) = (Vec::new(), Vec::new());
    for (index, look) in looks.iter().enumerate() {
        let id = format!("look_{}", index + 1);
        entries.extend(
            look.exchanges
                .iter()
                .map(|exchange| entry(exchange, &id, look.at)),
        );
        pages.push(json!({"id": id, "startedDateTime": look.at, "title": look.options.url, "pageTimings": {}, "_pubverify": look.options}));
    }
    json!({"log": {"version": "1.2", "creator": {"name": "pubverify", "version": env!("CARGO_PKG_VERSION")}, "pages": pages, "entries": entries}})
}

/// Several HARs of pubverify's own as one, in the same order.
pub(crate) fn joined(hars: Vec<Value>) -> Value {
    let mut whole = to_har(&[]);
    for (index, mut har) in hars.into_iter().enumerate() {
        for (list, key) in [("pages", "id"), ("entries", "pageref")] {
            let mut items = har["log"][list]
                .as_array_mut()
                .map(std::mem::take)
                .unwrap_or_default();
            items
                .iter_mut()
                .for_each(|item| item[key] = format!("look_{}", index + 1).into());
            whole["log"][list]
                .as_array_mut()
                .into_iter()
                .for_each(|all| all.append(&mut items));
        }
    }
    whole
}

fn pairs<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> Value {
    pairs
        .map(|(name, value)| json!({"name": name, "value": value}))
        .collect()
}

fn entry(
    Exchange {
        request,
        reply,
        is_private,
    }: &Exchange,
    page: &str,
    at: Timestamp,
) -> Value {
    let sent = [("User-Agent", user_agent(request.mobile))]
        .into_iter()
        .chain(
            request
                .referer
                .as_deref()
                .map(|referer| ("Referer", referer)),
        );
    let mut response = json!({
        "status": 0, "statusText": "", "httpVersion": "HTTP/1.1", "cookies": [], "headers": [],
        "content": {"size": 0, "mimeType": ""}, "redirectURL": "", "headersSize": -1, "bodySize": -1,
    });
    match reply {
        Ok(reply) => {
            response["status"] = reply.status.into();
            response["headers"] = pairs(
                reply
                    .headers
                    .iter()
                    .map(|(name, value)| (name.as_str(), value.as_str())),
            );
            response["redirectURL"] = reply.header("location").unwrap_or("").into();
            response["content"] = json!({"size": reply.body.len(), "mimeType": reply.header("content-type").unwrap_or("")});
            match str::from_utf8(&reply.body) {
                Ok(text) => response["content"]["text"] = text.into(),
                Err(_) => {
                    response["content"]["text"] = BASE64_STANDARD.encode(&reply.body).into();
                    response["content"]["encoding"] = "base64".into();
                }
            }
        }
        Err(obstacle) => {
            response["_error"] = obstacle.cause.to_string().into();
            response["_wall"] = obstacle.is_wall.into();
        }
    }
    json!({
        "pageref": page, "startedDateTime": at, "time": 0, "cache": {}, "timings": {"send": 0, "wait": 0, "receive": 0}, "_private": is_private,
        "request": {"method": "GET", "url": request.url, "httpVersion": "HTTP/1.1", "cookies": [], "headers": pairs(sent), "queryString": [], "headersSize": -1, "bodySize": 0},
        "response": response,
    })
}
