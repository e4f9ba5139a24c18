//! A picture of a page, as a logged-out reader's desktop draws it.

use base64::{Engine, prelude::BASE64_STANDARD};
use pubverify_probes::{Obstacle, Request};
use serde_json::json;

use super::Tab;
use crate::domain::message::message;

const WIDTH: u64 = 1_200;
const WINDOW_HEIGHT: u64 = 900;
/// A picture that comes out too large is taken again, shorter.
const HEIGHTS: [u64; 2] = [6_000, 1_800];
const LARGEST: usize = 2 << 20;
const QUALITY: u8 = 65;

/// Pictures below the window would wait for a scroll.
const LOAD_PICTURES: &str =
    "document.querySelectorAll('img[loading=lazy]').forEach(image => image.loading = 'eager')";
const PAGE: &str = "[
    location.href,
    document.documentElement.scrollHeight,
    document.body?.innerText.slice(0, 1e6).toWellFormed(),
]";

pub(crate) struct Screenshot {
    pub jpeg: Vec<u8>,
    pub status: u16,
    /// Where the page ended up.
    pub url: String,
    /// What a reader can read on it.
    pub text: String,
}

fn no_page() -> Obstacle {
    Obstacle::new(message!("fetch-browser-no-page"))
}

impl Tab {
    pub async fn screenshot(
        &mut self,
        request: &Request,
        platform: &str,
    ) -> Result<Screenshot, Obstacle> {
        self.relay.traffic().loads_assets = true;
        let window = json!({"width": WIDTH, "height": WINDOW_HEIGHT, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", window)
            .await?;
        self.go_to(request, platform).await?;
        self.next_drawn().await?;
        self.evaluate(LOAD_PICTURES).await;
        self.settle().await;

        self.restart_clock();
        let page = self.evaluate(PAGE).await;
        let document = self.relay.traffic().load.document.clone();
        let status = document.ok_or_else(no_page)??.status;
        let whole_height = page[1].as_u64().unwrap_or(0).max(WINDOW_HEIGHT);
        for height in HEIGHTS {
            let jpeg = self.capture(height.min(whole_height)).await?;
            if jpeg.len() <= LARGEST {
                let url = page[0].as_str().filter(|url| url.starts_with("http"));
                return Ok(Screenshot {
                    jpeg,
                    status,
                    url: url.unwrap_or(request.url.as_str()).into(),
                    text: page[2].as_str().unwrap_or_default().into(),
                });
            }
        }
        Err(Obstacle::new(message!(
            "picture-too-large",
            most = LARGEST >> 20
        )))
    }

    async fn capture(&mut self, height: u64) -> Result<Vec<u8>, Obstacle> {
        let params = json!({
            "format": "jpeg",
            "quality": QUALITY,
            "captureBeyondViewport": true,
            "clip": {"x": 0, "y": 0, "width": WIDTH, "height": height, "scale": 1},
        });
        let answer = self.call("Page.captureScreenshot", params).await?;
        let jpeg = answer["data"]
            .as_str()
            .and_then(|data| BASE64_STANDARD.decode(data).ok());
        jpeg.ok_or_else(no_page)
    }
}
