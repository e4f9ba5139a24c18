//! Writes the exchanges of looks as HAR 1.2, with what else their verdicts were made from.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use jiff::Timestamp;
use pubverify_probes::{Reply, Request, Response};
use serde_json::{Value, json};

use super::{BodyPermit, http};
use crate::domain::{look::CheckOptions, message::Stored};

const VERSION: &str = "1.2";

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
    /// Kept for as long as the bodies are.
    pub _permit: BodyPermit,
}

pub(crate) fn to_har(look: &Recorded) -> Value {
    har(vec![page(0, look)], entries(0, look).collect())
}

/// Writes many looks as they end, so that no body has to be kept.
pub(crate) struct HarWriter<W> {
    /// The first failure takes its place, and is told at the end.
    out: io::Result<W>,
    has_entries: bool,
    /// By index, as JSON. They come last, so that they can be in order.
    pages: BTreeMap<usize, String>,
}

impl<W: Write> HarWriter<W> {
    pub fn new(mut out: W) -> Self {
        let creator = creator();
        let begun = write!(
            out,
            r#"{{"log":{{"version":"{VERSION}","creator":{creator},"entries":["#
        );
        Self {
            out: begun.map(|()| out),
            has_entries: false,
            pages: BTreeMap::new(),
        }
    }

    /// `index` is the look's place among all, from 0.
    pub fn add(&mut self, index: usize, look: &Recorded) {
        self.pages.insert(index, page(index, look).to_string());
        for entry in entries(index, look) {
            let comma = if self.has_entries { "," } else { "" };
            self.has_entries = true;
            if let Ok(out) = &mut self.out
                && let Err(error) = write!(out, "{comma}{entry}")
            {
                self.out = Err(error);
            }
        }
    }

    pub fn finish(self) -> io::Result<W> {
        let mut out = self.out?;
        let pages = Vec::from_iter(self.pages.into_values()).join(",");
        write!(out, r#"],"pages":[{pages}]}}}}"#)?;
        Ok(out)
    }
}

fn page(index: usize, look: &Recorded) -> Value {
    json!({
        "id": page_id(index),
        "startedDateTime": look.at,
        "title": look.options.url,
        "pageTimings": {},
        "_pubverify": look.options,
    })
}

fn entries(index: usize, look: &Recorded) -> impl Iterator<Item = Value> {
    let exchanges = look.exchanges.iter();
    exchanges.map(move |exchange| entry(exchange, &page_id(index), look.at))
}

/// Several HARs of pubverify's own as one, in the same order.
pub(crate) fn joined(hars: Vec<Value>) -> Value {
    let mut pages = Vec::new();
    let mut entries = Vec::new();
    for (index, mut har) in hars.into_iter().enumerate() {
        for (all, list, key) in [
            (&mut pages, "pages", "id"),
            (&mut entries, "entries", "pageref"),
        ] {
            for item in har["log"][list].as_array_mut().into_iter().flatten() {
                item[key] = page_id(index).into();
                all.push(item.take());
            }
        }
    }
    har(pages, entries)
}

fn page_id(index: usize) -> String {
    format!("look_{}", index + 1)
}

fn creator() -> Value {
    json!({"name": "pubverify", "version": env!("CARGO_PKG_VERSION")})
}

fn har(pages: Vec<Value>, entries: Vec<Value>) -> Value {
    let mut har = json!({"log": {"version": VERSION, "creator": creator()}});
    // Moved in, since `json!` would copy every body.
    har["log"]["pages"] = pages.into();
    har["log"]["entries"] = entries.into();
    har
}

fn pair(name: &str, value: &str) -> Value {
    json!({"name": name, "value": value})
}

fn entry(exchange: &Exchange, page: &str, at: Timestamp) -> Value {
    let mut entry = json!({
        "pageref": page,
        "startedDateTime": at,
        "time": 0,
        "cache": {},
        "timings": {"send": 0, "wait": 0, "receive": 0},
        "_private": exchange.is_private,
        "request": request(&exchange.request),
    });
    entry["response"] = response(&exchange.reply);
    entry
}

fn request(request: &Request) -> Value {
    let headers = http::headers(request).into_iter();
    let headers: Value = headers.map(|(name, value)| pair(name, value)).collect();
    let mut recorded = json!({
        "method": request.method(),
        "url": request.url,
        "httpVersion": "HTTP/1.1",
        "cookies": [],
        "headers": headers,
        "queryString": [],
        "headersSize": -1,
        "bodySize": request.body.as_ref().map_or(0, String::len),
    });
    if let Some(body) = &request.body {
        recorded["postData"] = json!({"mimeType": "application/json", "text": body});
    }
    recorded
}

fn response(reply: &Reply) -> Value {
    let mut response = json!({
        "status": 0,
        "statusText": "",
        "httpVersion": "HTTP/1.1",
        "cookies": [],
        "headers": [],
        "content": {"size": 0, "mimeType": ""},
        "redirectURL": "",
        "headersSize": -1,
        "bodySize": -1,
    });
    match reply {
        Ok(reply) => {
            let headers = reply.headers.iter();
            response["status"] = reply.status.into();
            response["headers"] = headers.map(|(name, value)| pair(name, value)).collect();
            response["redirectURL"] = reply.header("location").unwrap_or("").into();
            response["content"] = content(reply);
        }
        Err(obstacle) => {
            response["_error"] = obstacle.cause.to_string().into();
            response["_message"] = json!(Stored(obstacle.cause.clone()));
            response["_wall"] = obstacle.is_wall.into();
        }
    }
    response
}

fn content(response: &Response) -> Value {
    let kind = response.header("content-type").unwrap_or("");
    let mut content = json!({"size": response.body.len(), "mimeType": kind});
    match str::from_utf8(&response.body) {
        Ok(text) => content["text"] = text.into(),
        Err(_) => {
            content["text"] = BASE64_STANDARD.encode(&response.body).into();
            content["encoding"] = "base64".into();
        }
    }
    content
}
