//! Asks an endpoint as a site's own script does. Some refuse the same request as a navigation.

use pubverify_probes::{Obstacle, Reply, Request, Response};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use url::Url;

use super::Tab;
use crate::domain::message::message;

const FETCH: &str = "(async (url, options) => {
    const reply = await fetch(url, options);
    return {url: reply.url, status: reply.status, headers: [...reply.headers], body: await reply.text()};
})";

/// What [`FETCH`] gives.
#[derive(Deserialize)]
struct Fetched {
    url: String,
    status: u16,
    headers: Vec<(String, String)>,
    body: String,
}

impl Tab {
    /// Makes the request from its referer's page, or else from the front page of its host.
    pub async fn call_from_page(&mut self, request: &Request, platform: &str) -> Reply {
        let failed = || Obstacle::new(message!("roads-call-failed", url = request.url.as_str()));
        let page = request.url.join(request.referer.as_deref().unwrap_or("/"));
        let page = Request {
            mobile: request.mobile,
            ..Request::new(page.map_err(|_| failed())?)
        };
        self.enter_site(&page, platform).await?;
        self.begin(request, platform).await?;
        let call = json!({
            "expression": format!("{FETCH}({}, {})", json!(request.url), options(request)),
            "awaitPromise": true,
            "returnByValue": true,
        });
        let mut answer = self.call("Runtime.evaluate", call).await?;
        let fetched: Fetched =
            serde_json::from_value(answer["result"]["value"].take()).map_err(|_| failed())?;
        Ok(Response {
            url: Url::parse(&fetched.url).map_err(|_| failed())?,
            trail: Vec::new(),
            status: fetched.status,
            headers: fetched.headers,
            body: fetched.body.into(),
        })
    }

    /// Opens `page` unless the tab is on its site, and lets any visitor check there run to its end.
    async fn enter_site(&mut self, page: &Request, platform: &str) -> Result<(), Obstacle> {
        self.restart_clock();
        if self.evaluate("location.origin").await == page.url.origin().ascii_serialization() {
            return Ok(());
        }
        self.go_to(page, platform).await?;
        // A page that never settles has had its cookies all the same.
        while let Ok(Some(_)) = self.next_drawn().await {}
        Ok(())
    }
}

fn options(request: &Request) -> Value {
    let mut headers = Map::new();
    if request.body.is_some() {
        headers.insert("content-type".into(), "application/json".into());
    }
    for (name, value) in &request.headers {
        headers.insert(name.to_ascii_lowercase(), value.as_str().into());
    }
    json!({
        "method": request.method(),
        "headers": headers,
        "body": request.body,
        "credentials": "include",
    })
}
