//! A running `serve`, and a client for it.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use serde_json::{Value, json};

use crate::world::{Daemon, World};

#[expect(deprecated, reason = "the program's own provider")]
pub fn tls_provider() -> rustls::crypto::CryptoProvider {
    rustls::crypto::ring::default_provider()
}

pub struct Serving {
    pub url: String,
    /// The line that it printed as it started.
    pub greeting: Value,
    runtime: tokio::runtime::Runtime,
    client: reqwest::Client,
    _process: Daemon,
}

pub struct Answer {
    pub status: u16,
    pub headers: reqwest::header::HeaderMap,
    pub text: String,
}

impl Answer {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text)
            .unwrap_or_else(|_| panic!("not JSON: {} {}", self.status, self.text))
    }
}

pub fn token(world: &World, agent: &str, role: &str) -> String {
    world.ok(&["token", "create", "--agent", agent, "--role", role])["token"]
        .as_str()
        .unwrap()
        .to_owned()
}

impl Serving {
    pub fn start(world: &World) -> Self {
        let mut process = Daemon(
            world
                .command(&["serve", "--json", "--listen", "127.0.0.1:0"])
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        let line = BufReader::new(process.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let greeting: Value = serde_json::from_str(&line).unwrap();
        _ = tls_provider().install_default();
        Self {
            url: greeting["url"].as_str().unwrap().into(),
            greeting,
            runtime: tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .build()
                .unwrap(),
            client: reqwest::Client::builder()
                .no_proxy()
                .redirect(reqwest::redirect::Policy::none())
                .build()
                .unwrap(),
            _process: process,
        }
    }

    /// `route` is like `GET /healthz`.
    pub fn send(
        &self,
        route: &str,
        headers: &[(&str, &str)],
        body: impl Into<reqwest::Body>,
    ) -> Answer {
        let (method, path) = route.split_once(' ').unwrap();
        let request = self
            .client
            .request(method.parse().unwrap(), format!("{}{path}", self.url))
            .body(body);
        self.runtime.block_on(async {
            let reply = headers
                .iter()
                .fold(request, |request, (name, value)| {
                    request.header(*name, *value)
                })
                .send()
                .await
                .unwrap();
            Answer {
                status: reply.status().as_u16(),
                headers: reply.headers().clone(),
                text: reply.text().await.unwrap(),
            }
        })
    }

    pub fn api(&self, token: &str, route: &str, body: Value) -> Answer {
        let body = if body.is_null() {
            String::new()
        } else {
            body.to_string()
        };
        self.send(
            &route.replacen(" /", " /api/v1/", 1),
            &[("authorization", &format!("Bearer {token}"))],
            body,
        )
    }

    pub fn mcp(&self, token: &str, method: &str, params: Value) -> Value {
        let headers = [
            ("authorization", &*format!("Bearer {token}")),
            ("content-type", "application/json"),
            ("accept", "application/json, text/event-stream"),
            ("mcp-protocol-version", "2025-11-25"),
        ];
        self.send(
            "POST /mcp",
            &headers,
            json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string(),
        )
        .json()
    }
}
