//! The simulated platforms. They only answer requests: every verdict is the real pipeline's.

use std::sync::{
    Arc, Mutex, PoisonError,
    atomic::{AtomicI64, Ordering},
};

use axum::{
    Json, Router,
    extract::{Path, State},
    http::StatusCode,
    response::Html,
    routing::{get, post},
};
use maud::html;
use serde_json::json;

use crate::domain::{
    error::{Error, Result},
    event::Event,
    message::message,
};

const DAY: i64 = 24 * 60;
const CAPTCHA: &str = "<form id=captcha>请完成验证</form>";

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    GoesLive,
    PassesReview,
    HiddenFromSearch,
    TakenDown,
    MeetsCaptcha,
}

/// Each post's platform, its article and its fate. Its id is its place, from 1.
const POSTS: [(usize, usize, Fate); 5] = [
    (0, 0, Fate::GoesLive),
    (1, 0, Fate::PassesReview),
    (2, 0, Fate::HiddenFromSearch),
    (0, 1, Fate::TakenDown),
    (1, 1, Fate::MeetsCaptcha),
];

pub(super) struct Site {
    pub titles: [String; 2],
    /// Since the posts were published.
    minutes: AtomicI64,
    received: Mutex<Vec<Event>>,
}

type Shared = State<Arc<Site>>;

async fn page(
    State(site): Shared,
    Path(id): Path<usize>,
) -> std::result::Result<Html<String>, StatusCode> {
    let (minutes, &(_, article, fate)) = (
        site.minutes.load(Ordering::Relaxed),
        POSTS.get(id.wrapping_sub(1)).ok_or(StatusCode::NOT_FOUND)?,
    );
    let reads = 900 * minutes.max(0).isqrt() / (7 + 4 * id as i64);
    Ok(Html(match fate {
        Fate::PassesReview if minutes < 40 => "<p class=notice>内容审核中</p>".into(),
        Fate::TakenDown if minutes > 2 * DAY => "<p class=notice>该内容因违规已删除</p>".into(),
        Fate::MeetsCaptcha => CAPTCHA.into(),
        _ => html! {
            article id=(id) { h1 { (site.titles[article]) } p { "This post is simulated." } }
            span #reads { (reads) }
            span #favorites { (reads / 31) }
        }
        .into_string(),
    }))
}

async fn search() -> Json<serde_json::Value> {
    let listed = (1..)
        .zip(POSTS)
        .filter(|(_, (.., fate))| *fate != Fate::HiddenFromSearch);
    Json(json!({"hits": listed.map(|(id, _): (usize, _)| json!({"id": id})).collect::<Vec<_>>()}))
}

/// It is walled on one night, which leaves a gap in the chart.
async fn profile(State(site): Shared) -> Html<String> {
    let minutes = site.minutes.load(Ordering::Relaxed);
    Html(if minutes / DAY == 2 {
        CAPTCHA.into()
    } else {
        format!("<b id=followers>{}</b>", 1_400 + minutes / 92)
    })
}

async fn channel(State(site): Shared, Json(event): Json<Event>) {
    site.received
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .push(event);
}

impl Site {
    /// The site, and the host of each of its three platforms.
    pub async fn start(titles: [String; 2]) -> Result<(Arc<Self>, Vec<String>)> {
        let site = Arc::new(Self {
            titles,
            minutes: AtomicI64::new(0),
            received: Mutex::default(),
        });
        let router = Router::new()
            .route("/post/{id}", get(page))
            .route("/search", get(search))
            .route("/profile", get(profile))
            .route("/channel", post(channel))
            .with_state(site.clone());
        let mut hosts = Vec::new();
        for _ in 0..3 {
            let bound = tokio::net::TcpListener::bind("127.0.0.1:0")
                .await
                .and_then(|listener| Ok((listener.local_addr()?, listener)));
            let (address, listener) = bound.map_err(|error| {
                Error::new(message!("demo-cannot-listen", cause = error.to_string()))
            })?;
            tokio::spawn(axum::serve(listener, router.clone()).into_future());
            hosts.push(address.to_string());
        }
        Ok((site, hosts))
    }

    pub fn move_to(&self, minutes: i64) {
        self.minutes.store(minutes, Ordering::Relaxed);
    }

    /// Each post's link and title.
    pub fn posts(&self, hosts: &[String]) -> impl Iterator<Item = (String, String)> {
        (1..).zip(POSTS).map(|(id, (platform, article, _))| {
            (
                format!("http://{}/post/{id}", hosts[platform]),
                self.titles[article].clone(),
            )
        })
    }

    /// What the channel has been sent since the last call.
    pub fn take_received(&self) -> Vec<Event> {
        std::mem::take(&mut self.received.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
