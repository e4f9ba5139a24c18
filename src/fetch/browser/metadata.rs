//! The headers that a browser's own network code adds, and that its relayed requests would lack.

use serde_json::{Value, json};
use url::Url;

use crate::domain::look::registrable_domain;

use crate::fetch::guard;

/// The `Sec-Fetch-*` headers for a request of this DevTools resource type, made by the page at `from`.
pub(super) fn fetch_headers(
    kind: &str,
    is_top: bool,
    from: Option<&Url>,
    to: &Url,
) -> Vec<(&'static str, &'static str)> {
    // Browsers send them to secure addresses only.
    if to.scheme() != "https" && !guard::is_loopback(to) {
        return Vec::new();
    }
    let (mode, destination) = match kind {
        "Document" if is_top => ("navigate", "document"),
        "Document" => ("navigate", "iframe"),
        "Script" => ("no-cors", "script"),
        _ => ("cors", "empty"),
    };
    let site = match from {
        None if is_top => "none",
        Some(from) if from.origin() == to.origin() => "same-origin",
        Some(from) if registrable_domain(from) == registrable_domain(to) => "same-site",
        _ => "cross-site",
    };
    vec![
        ("sec-fetch-site", site),
        ("sec-fetch-mode", mode),
        ("sec-fetch-dest", destination),
    ]
}

/// What `sec-ch-ua` and its kin are made from. A browser whose User-Agent is set without this sends none.
pub(super) fn client_hints(user_agent: &str, mobile: bool) -> Value {
    let version = user_agent
        .split_once("Chrome/")
        .map_or("", |(_, rest)| rest);
    let platform = match std::env::consts::OS {
        _ if mobile => "Android",
        "windows" => "Windows",
        "macos" => "macOS",
        _ => "Linux",
    };
    json!({
        "brands": [{"brand": "Chromium", "version": version.split('.').next()}],
        "platform": platform,
        "platformVersion": "",
        "architecture": "",
        "model": "",
        "mobile": mobile,
    })
}
