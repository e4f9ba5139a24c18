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
use jiff::{SignedDuration, Timestamp};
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
    /// It is published a day later, and nobody hands it in.
    Unreported,
}

impl Fate {
    /// In minutes.
    fn published_after(self) -> i64 {
        if self == Self::Unreported { DAY } else { 0 }
    }
}

/// Each post's platform, its article and its fate. Its id is its place, from 1.
const POSTS: [(usize, usize, Fate); 6] = [
    (0, 0, Fate::GoesLive),
    (1, 0, Fate::PassesReview),
    (2, 0, Fate::HiddenFromSearch),
    (0, 1, Fate::TakenDown),
    (1, 1, Fate::MeetsCaptcha),
    (0, 2, Fate::Unreported),
];

pub(super) struct Site {
    pub titles: [String; 3],
    start: Timestamp,
    /// Since the start.
    minutes: AtomicI64,
    received: Mutex<Vec<Event>>,
}

type SiteState = State<Arc<Site>>;

async fn page(
    State(site): SiteState,
    Path(id): Path<usize>,
) -> std::result::Result<Html<String>, StatusCode> {
    let (minutes, &(_, article, fate)) = (
        site.minutes.load(Ordering::Relaxed),
        POSTS.get(id.wrapping_sub(1)).ok_or(StatusCode::NOT_FOUND)?,
    );
    let reads = 900 * (minutes - fate.published_after()).max(0).isqrt() / (7 + 4 * id as i64);
    Ok(Html(match fate {
        Fate::PassesReview if minutes < 40 => "<p class=notice>内容审核中</p>".into(),
        Fate::TakenDown if minutes > 2 * DAY => "<p class=notice>该内容因违规已删除</p>".into(),
        Fate::MeetsCaptcha => CAPTCHA.into(),
        _ => html! {
            article id=(id) { h1 { (site.titles[article]) } p { "This post is simulated." } }
            span #published { (site.start + SignedDuration::from_mins(fate.published_after())) }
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

/// The author's posts on the first platform.
async fn list(State(site): SiteState) -> Json<serde_json::Value> {
    let minutes = site.minutes.load(Ordering::Relaxed);
    let mut posts = Vec::new();
    for (id, (platform, article, fate)) in (1..).zip(POSTS) {
        if platform == 0 && fate.published_after() <= minutes {
            let time = site.start.as_second() + 60 * fate.published_after();
            posts.push(
                json!({"url": format!("/post/{id}"), "title": site.titles[article], "time": time}),
            );
        }
    }
    Json(json!({"posts": posts}))
}

/// It is walled on one night, which leaves a gap in the chart.
async fn profile(State(site): SiteState) -> Html<String> {
    let minutes = site.minutes.load(Ordering::Relaxed);
    Html(if minutes / DAY == 2 {
        CAPTCHA.into()
    } else {
        format!("<b id=followers>{}</b>", 1_400 + minutes / 92)
    })
}

async fn channel(State(site): SiteState, Json(event): Json<Event>) {
    site.received
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .push(event);
}

impl Site {
    /// The site, and the host of each of its three platforms.
    pub async fn start(titles: [String; 3], start: Timestamp) -> Result<(Arc<Self>, Vec<String>)> {
        let site = Arc::new(Self {
            titles,
            start,
            minutes: AtomicI64::new(0),
            received: Mutex::default(),
        });
        let router = Router::new()
            .route("/post/{id}", get(page))
            .route("/search", get(search))
            .route("/list", get(list))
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

    /// The link and title of each post that is handed in.
    pub fn posts(&self, hosts: &[String]) -> impl Iterator<Item = (String, String)> {
        let reported = (1..)
            .zip(POSTS)
            .filter(|(_, (.., fate))| *fate != Fate::Unreported);
        reported.map(|(id, (platform, article, _))| {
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
