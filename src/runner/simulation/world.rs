//! The sites, the network between them and us, and the owner's channel.

use std::sync::{Arc, Mutex, MutexGuard};

use axum::{Json, Router, http::StatusCode, routing::post};
use pubverify_probes::{Obstacle, Reply, Request, Response};
use serde_json::Value;
use url::Url;

use super::blog::{self, Blog};

pub(super) const SITES: usize = 3;
const PORTAL: &str = "http://portal.provider.example/";

/// What a site serves at a post's address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Up,
    /// With a notice.
    Removed,
    /// With a plain 404.
    Deleted,
    Replaced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SiteFault {
    Wall,
    Unreachable,
    NotFound,
    /// The bug is ours.
    Panic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NetworkFault {
    Offline,
    BadGateway,
    Notice,
    Redirect,
    NotFound,
}

#[derive(Clone, Debug)]
pub(super) struct Post {
    pub site: usize,
    pub url: String,
    pub title: String,
    pub fate: Fate,
    pub was_ever_down: bool,
}

#[derive(Default)]
pub(super) struct State {
    pub posts: Vec<Post>,
    pub blog: Blog,
    pub sites: [Option<SiteFault>; SITES],
    pub was_ever_faulty: [bool; SITES],
    pub network: Option<NetworkFault>,
    pub channel_is_down: bool,
    /// The events that the channel accepted, in order.
    pub heard: Vec<Value>,
    /// To the sites and the channel, in the present run.
    pub requests: usize,
}

#[derive(Clone, Default)]
pub(super) struct World(Arc<Mutex<State>>);

impl World {
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }

    /// Serves the channel on loopback, and returns its address.
    pub async fn serve_channel(&self) -> String {
        let world = self.clone();
        let receive = async move |Json(event): Json<Value>| {
            let mut state = world.state();
            state.requests += 1;
            if state.channel_is_down {
                return StatusCode::SERVICE_UNAVAILABLE;
            }
            state.heard.push(event);
            StatusCode::NO_CONTENT
        };
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, Router::new().route("/", post(receive))).into_future());
        url
    }

    pub fn answer(&self, request: &Request) -> Reply {
        let reply = self.state().answer(&request.url);
        // Outside the lock, which it would poison. Unlike `panic!`, this prints nothing.
        reply.unwrap_or_else(|| std::panic::resume_unwind(Box::new("a bug")))
    }
}

impl State {
    pub fn publish(&mut self, site: usize) -> &Post {
        let number = self.posts.len();
        self.posts.push(Post {
            site,
            url: format!("http://site{site}.example/2027/post-{number}"),
            title: format!("Notes on subject {number}"),
            fate: Fate::Up,
            was_ever_down: false,
        });
        &self.posts[number]
    }

    /// `None` for a panic.
    fn answer(&mut self, url: &Url) -> Option<Reply> {
        self.requests += 1;
        if let Some(fault) = self.network {
            return Some(fault.answer(url));
        }
        if url.host_str() == Some(blog::HOST) {
            return Some(Ok(self.blog.answer(url)));
        }
        let mut posts = self.posts.iter().enumerate();
        let (number, post) = posts.find(|(_, post)| post.url == url.as_str())?;
        let fault = self.sites[post.site];
        let page = match (fault, post.fate) {
            (Some(SiteFault::Panic), _) => return None,
            (Some(SiteFault::Unreachable), _) => return Some(Err(no_connection(false))),
            (Some(SiteFault::Wall), _) => {
                respond(url, 403, &format!("<title>Just a moment...</title>{url}"))
            }
            (Some(SiteFault::NotFound), _) | (None, Fate::Deleted) => respond(url, 404, ""),
            (None, Fate::Up) => respond(url, 200, &article(&post.title, number)),
            (None, Fate::Removed) => respond(url, 200, "<h1>This post has been deleted</h1>"),
            (None, Fate::Replaced) => respond(url, 200, &article("We are hiring", 1_000 + number)),
        };
        Some(Ok(page))
    }
}

impl NetworkFault {
    pub const ALL: [Self; 5] = [
        Self::Offline,
        Self::BadGateway,
        Self::Notice,
        Self::Redirect,
        Self::NotFound,
    ];

    fn answer(self, url: &Url) -> Reply {
        Ok(match self {
            Self::Offline => return Err(no_connection(true)),
            Self::BadGateway => respond(url, 502, ""),
            Self::NotFound => respond(url, 404, ""),
            Self::Redirect if url.as_str() != PORTAL => Response {
                headers: vec![("location".into(), PORTAL.into())],
                ..respond(url, 302, "")
            },
            Self::Notice | Self::Redirect => {
                respond(url, 200, &article("Your bill is overdue", 9_999))
            }
        })
    }
}

fn no_connection(is_offline: bool) -> Obstacle {
    Obstacle {
        is_unreachable: true,
        is_offline,
        ..Obstacle::new("cannot connect")
    }
}

pub(super) fn respond(url: &Url, status: u16, body: &str) -> Response {
    Response {
        url: url.clone(),
        trail: Vec::new(),
        status,
        headers: vec![("content-type".into(), "text/html; charset=utf-8".into())],
        body: body.into(),
    }
}

/// Its text is made of random words, which depend on `number` alone.
pub(super) fn article(title: &str, number: usize) -> String {
    let mut random = fastrand::Rng::with_seed(number as u64);
    let mut word = || (0..6).map(|_| random.lowercase()).collect::<String>();
    let text = (0..70).map(|_| word()).collect::<Vec<_>>().join(" ");
    format!(
        "<title>{title}</title><meta property=og:type content=article><article><h1>{title}</h1><p>{text}.</p>"
    )
}
