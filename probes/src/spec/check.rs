//! What is missing or contradictory in a platform's file, once all overrides are in.

use pubverify_messages::{Message, message};

use super::{FollowSpec, ListSpec, Probe, template};
use crate::State;

/// A look is signed out and says who it is, and the rest have keys of their own or are the client's to set.
const RESERVED_HEADERS: [&str; 8] = [
    "authorization",
    "content-length",
    "cookie",
    "host",
    "proxy-authorization",
    "referer",
    "transfer-encoding",
    "user-agent",
];

impl Probe {
    /// The first fault, in words for the file's author.
    pub fn check(&self) -> Result<(), Message> {
        self.check_roads()?;
        self.check_headers()?;
        if self.hosts.is_empty() && !self.any_host && !self.layout.is_empty() {
            return Err(message!("probes-file-needs-hosts"));
        }
        if self.roads.is_empty() || self.link.is_empty() {
            return Err(message!("probes-file-needs-roads"));
        }
        if let Some((name, _)) = self.list.iter().find(|(_, list)| !list.gives_links()) {
            return Err(message!("follow-file-list-needs-links", name));
        }
        self.check_layouts()?;
        self.check_markers()
    }

    fn check_roads(&self) -> Result<(), Message> {
        let named = (self.roads.iter().chain(&self.unfold.roads))
            .chain(self.link.values().flat_map(|form| &form.roads))
            .chain(self.listing.iter().map(|listing| &listing.road))
            .chain(self.followers.iter().map(|followers| &followers.road))
            .chain(self.follow.iter().flat_map(FollowSpec::roads))
            .chain(self.list.values().flat_map(ListSpec::roads));
        for name in named {
            let Some(road) = self.road.get(name) else {
                return Err(message!("probes-file-no-such-road", name));
            };
            let sample = template::fill(&road.url, |placeholder| match placeholder {
                "url" | "origin" => Some("https://a.example/".into()),
                _ => Some("a".into()),
            });
            let is_web = |url: String| url.starts_with("http://") || url.starts_with("https://");
            if !sample.is_some_and(is_web) {
                return Err(message!("probes-file-bad-road-url", name));
            }
        }
        Ok(())
    }

    fn check_headers(&self) -> Result<(), Message> {
        let is_in_name = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
        let is_in_value = |byte: u8| matches!(byte, b' '..=b'~');
        for (name, road) in &self.road {
            for (header, value) in &road.headers {
                if RESERVED_HEADERS.contains(&header.to_ascii_lowercase().as_str()) {
                    return Err(message!("roads-file-reserved-header", name, header));
                }
                let is_named = !header.is_empty() && header.bytes().all(is_in_name);
                if !is_named || !value.bytes().all(is_in_value) {
                    return Err(message!("roads-file-bad-header", name, header));
                }
            }
        }
        Ok(())
    }

    fn check_layouts(&self) -> Result<(), Message> {
        for (name, layout) in &self.layout {
            let has_id = !layout.id.is_empty() || !layout.id_parts.is_empty();
            if !has_id || layout.body.is_empty() {
                return Err(message!("probes-file-layout-proves-nothing", name));
            }
            if let Some(like) = &layout.like
                && !self.layout.contains_key(like)
            {
                return Err(message!("probes-file-no-such-layout", like));
            }
        }
        Ok(())
    }

    fn check_markers(&self) -> Result<(), Message> {
        let tables = [&self.wall, &self.flag, &self.caution, &self.notice];
        for (name, marker) in tables.into_iter().flatten() {
            if marker.any.is_empty() && marker.all.is_empty() && marker.words.is_empty() {
                return Err(message!("probes-file-empty-marker", name));
            }
            if matches!(marker.state, State::Live | State::Hidden) {
                let state = marker.state.to_string();
                return Err(message!("probes-file-marker-proves-post", name, state));
            }
        }
        Ok(())
    }
}
