//! A task's life, with the real judge and no network.

mod properties;
mod rules;

use std::sync::LazyLock;

use jiff::{SignedDuration, Timestamp};
use pubverify_probes::{Answer, Findings, Obstacle, Presence, Request, Response, ShownPost, State};

use super::{advance::advance, *};
use crate::{
    config::Config,
    domain::{time::after, verdict::judge},
    testing::config,
};

pub(crate) const CSDN: &str = "https://blog.csdn.net/a/article/details/1";
pub(crate) const BLOG: &str = "https://blog.example/2027/first-post";
const TITLE: &str = "How to tell that a post is public";
const TEXT: &str =
    "A publishing tool knows that the platform took the post, and not that a reader can see it.";
const OTHER_TEXT: &str =
    "We are looking for colleagues who enjoy building things, in any city, with a fair wage.";

static CONFIG: LazyLock<Config> = LazyLock::new(|| config("timezone = 'Asia/Shanghai'"));

/// What stands at a post's address.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shows {
    Article(Article),
    Absent(State),
    Wall,
    Unfamiliar,
    NoConnection,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Article {
    pub is_retitled: bool,
    pub is_rewritten: bool,
    pub restriction: Option<State>,
    /// Whether its listing has it, if that answers.
    pub is_listed: Option<bool>,
    pub declared_id: Option<u8>,
}

const WHOLE: Article = Article {
    is_retitled: false,
    is_rewritten: false,
    restriction: None,
    is_listed: Some(true),
    declared_id: None,
};
pub(crate) const LIVE: Shows = Shows::Article(WHOLE);
pub(crate) const NOT_FOUND: Shows = Shows::Absent(State::NotFound);
pub(crate) const ANOTHER_POST: Shows = Shows::Article(Article {
    is_retitled: true,
    is_rewritten: true,
    ..WHOLE
});

impl Article {
    fn fill(self, findings: &mut Findings, asked: &CheckOptions) {
        let answer = |passes: bool| {
            if passes {
                Answer::Pass("as given".into())
            } else {
                Answer::Fail("not as given".into())
            }
        };
        findings.presence = Presence::Post(Box::new(ShownPost {
            title: Some(
                if self.is_retitled {
                    "We are hiring"
                } else {
                    TITLE
                }
                .into(),
            ),
            body: if self.is_rewritten { OTHER_TEXT } else { TEXT }.into(),
            restriction: self.restriction.map(|state| (state, "a paywall".into())),
            declared_id: self.declared_id.map(|id| id.to_string()),
            ..ShownPost::default()
        }));
        findings.title = asked.title.as_ref().map(|_| answer(!self.is_retitled));
        findings.listing = self.is_listed.filter(|_| !asked.was_listed).map(answer);
    }
}

/// The look that `task` would make of `shows`.
pub(crate) fn observe(task: &Task, shows: Shows, now: Timestamp) -> Observation {
    let asked = task.check_options(now);
    let target = CONFIG
        .platforms
        .catalogue
        .identify(&task.url.parse().unwrap())
        .unwrap();
    let request = Request::new(target.url.clone());
    let page = |status, body: &str| {
        Ok(Response {
            url: request.url.clone(),
            trail: Vec::new(),
            status,
            headers: Vec::new(),
            body: body.into(),
        })
    };
    let unreachable = Obstacle {
        is_unreachable: true,
        ..Obstacle::new("no connection")
    };
    let mut findings = Findings::blocked(target, unreachable.clone());
    let reply = match shows {
        Shows::Article(article) => {
            article.fill(&mut findings, &asked);
            page(
                200,
                if article.is_rewritten {
                    OTHER_TEXT
                } else {
                    TEXT
                },
            )
        }
        Shows::Absent(state) => {
            findings.presence = Presence::Absent(state, "HTTP 404".into());
            page(404, "")
        }
        Shows::Wall => {
            findings.presence = Presence::Blocked(Obstacle::wall("a captcha"));
            page(403, &task.url)
        }
        Shows::Unfamiliar => {
            findings.presence = Presence::Blocked(Obstacle::unfamiliar("an empty shell"));
            page(200, "")
        }
        Shows::NoConnection => Err(unreachable),
    };
    let verdict = judge(&findings, &asked, CONFIG.platforms.get(&task.platform), now);
    Observation::new(verdict, &findings, &[(&request, &reply)], LookSource::Http)
}

/// One task, and what its looks have taught of all around it.
pub(crate) struct Life {
    pub task: Task,
    pub around: Surroundings,
    pub now: Timestamp,
    /// The types of the alerts so far.
    pub told: Vec<&'static str>,
}

impl Life {
    pub fn new(url: &str) -> Self {
        Self::asking(url, Some(TITLE))
    }

    fn asking(url: &str, title: Option<&str>) -> Self {
        let target = CONFIG
            .platforms
            .catalogue
            .identify(&url.parse().unwrap())
            .unwrap();
        let request = WatchRequest {
            title: title.map(String::from),
            ..WatchRequest::from(&target)
        };
        let now = "2027-01-05T08:00:00Z".parse().unwrap();
        Self {
            task: Task::new(request, CONFIG.rules(&target.platform, None), now),
            around: Surroundings::default(),
            now,
            told: Vec::new(),
        }
    }

    pub fn verified(url: &str) -> Self {
        let mut life = Self::new(url);
        assert_eq!(life.after(5, LIVE), TaskStatus::Verified);
        life.told.clear();
        life
    }

    fn rules(&self) -> Rules<'static> {
        CONFIG.rules(&self.task.platform, None)
    }

    fn pass(&mut self, minutes: i64) {
        self.now = after(self.now, SignedDuration::from_mins(minutes));
    }

    fn look(&mut self, minutes_later: i64, shows: Shows, control: Option<Control>) -> TaskStatus {
        self.pass(minutes_later);
        let mut seen = observe(&self.task, shows, self.now);
        seen.control = control;
        let rules = self.rules();
        let (moved, alerts) = self
            .around
            .apply(&self.task, &seen, rules, self.now, self.now);
        self.told.extend(
            alerts
                .iter()
                .chain(&moved.alerts)
                .map(|alert| alert.name.as_str()),
        );
        self.task = moved.task;
        self.task.status
    }

    pub fn after(&mut self, minutes_later: i64, shows: Shows) -> TaskStatus {
        self.look(minutes_later, shows, None)
    }
}
