//! The real pipeline on a simulated site, in a folder of its own, with the clock moved on by hand.

mod site;

use crate::domain::language::Translate;
use std::sync::{Arc, atomic::Ordering};

use jiff::{SignedDuration, Timestamp, ToSpan, civil::Date};
use serde_json::Value;
use tempfile::TempDir;

use self::site::Site;
use crate::{
    check::Checker,
    config::{Clock, Config},
    domain::{
        error::{Error, Result, fault},
        event::Event,
        language::Language,
        review::{
            envelope::{self, Proposal},
            roles::Caller,
        },
        time::after,
    },
    service::Stop,
    service::{App, PostArguments, Service, WatchArguments},
    store::{Location, Store},
};

const PLATFORMS: [(&str, &str); 3] = [
    ("demo-blog", "Demo Blog"),
    ("demo-forum", "Demo Forum"),
    ("demo-news", "Demo News"),
];
const ACCOUNT: &str = "demo";
const DAYS: i64 = 5;

pub(crate) struct Demo {
    /// On the real clock.
    pub app: App,
    pub start: Timestamp,
    first_day: Date,
    site: Arc<Site>,
    hosts: Vec<String>,
    _folder: TempDir,
}

impl Demo {
    pub async fn set_up(language: Language) -> Result<Self> {
        let folder = tempfile::Builder::new()
            .prefix("pubverify-demo-")
            .tempdir()
            .map_err(|error| Error::writing(&std::env::temp_dir(), error))?;
        let (site, hosts) = Site::start([
            language.t("How to tell that a post is really live"),
            language.t("Five lessons from our first quarter"),
        ])
        .await?;
        for ((name, title), host) in PLATFORMS.iter().zip(&hosts) {
            let file = include_str!("platform.toml").replacen(
                "[probe]\n",
                &format!(
                    r#"title = "{title}"{0}[probe]{0}hosts = ["{host}"]{0}"#,
                    '\n'
                ),
                1,
            );
            std::fs::write(folder.path().join(format!("{name}.toml")), file)
                .map_err(|error| Error::writing(folder.path(), error))?;
        }
        let system = jiff::tz::TimeZone::system();
        let zone = if system.iana_name().is_some() {
            system
        } else {
            jiff::tz::TimeZone::UTC
        };
        let today = zone.to_datetime(Clock::from_env()?.now()).date();
        let text = format!(
            r#"timezone = "{}"
            language = "{}"
            channel = [{{ name = "demo-chat", kind = "webhook", url = "http://{2}/channel" }}]
            agent = [{{ name = "writer", role = "platform" }}, {{ name = "director", role = "director" }}]
            account = [{{ name = "{ACCOUNT}", platform = "demo-blog", agent = "writer", profile = "http://{2}/profile", follower_target = 1600, target_date = {3} }}]"#,
            zone.iana_name().unwrap_or("UTC"),
            language.tag(),
            hosts[0],
            today.saturating_add(10.days()),
        );
        let config = Config::parse(&text, "demo".as_ref(), Some(folder.path()))?;
        let first_day = today.saturating_sub(DAYS.days());
        // Hourly rounds from here fall just after the nightly reading of followers.
        let start = zone
            .to_timestamp(first_day.at(9, 45, 0, 0))
            .map_err(|error| fault!("{error}"))?;
        Ok(Self {
            app: App::new(
                config,
                Store::open(Location::File(folder.path().join("demo.db"))).await?,
            ),
            start,
            first_day,
            site,
            hosts,
            _folder: folder,
        })
    }

    fn at(&self, minutes: i64) -> App {
        self.site.minutes.store(minutes, Ordering::Relaxed);
        let config = Arc::new(Config {
            clock: Clock::pinned(after(self.start, SignedDuration::from_mins(minutes))),
            ..Config::clone(&self.app.config)
        });
        App {
            checker: Checker {
                config: config.clone(),
                ..self.app.checker.clone()
            },
            config,
            ..self.app.clone()
        }
    }

    /// Adds the posts and watches them until last midnight. `heard` gets what the channel really received.
    pub async fn watch(&self, mut heard: impl FnMut(Event)) -> Result<()> {
        let service = Service::local(self.at(0), Caller::Local);
        let request = |(url, title)| {
            WatchArguments {
                post: PostArguments {
                    url,
                    title: Some(title),
                    ..PostArguments::default()
                },
                account: Some(ACCOUNT.into()),
                ..WatchArguments::default()
            }
            .request(&service.app.config)
        };
        service
            .watch(
                self.site
                    .posts(&self.hosts)
                    .map(request)
                    .collect::<Result<_>>()?,
            )
            .await?;
        for minutes in (0..60)
            .step_by(5)
            .chain((60..=(DAYS * 24 - 10) * 60).step_by(60))
        {
            self.at(minutes).run_once(&Stop::never()).await?;
            self.site.take_received().into_iter().for_each(&mut heard);
        }
        Ok(())
    }

    /// Of every day but the first, whose start has no reading.
    pub async fn snapshot(&self) -> Result<Value> {
        let day = |number: i64| self.first_day.saturating_add(number.days());
        self.app
            .snapshot(
                self.app.config.named_account(ACCOUNT)?,
                day(1),
                day(DAYS - 1),
            )
            .await
    }

    /// Hands in a review with this explanation, as the account's agent would.
    pub async fn submit(
        &self,
        snapshot: &Value,
        text: String,
    ) -> Result<crate::service::Submitted> {
        let is_ahead = snapshot["followers"]["pace_ratio"].as_f64() >= Some(1.0);
        let proposal = Proposal {
            to: "director".into(),
            status: if is_ahead {
                "ahead_of_required_pace"
            } else {
                "behind_required_pace"
            }
            .into(),
            evidence: vec!["followers.pace_ratio".into()],
            request: self.app.config.language.t("Keep the current topics"),
            text: Some(text),
            blockers: Vec::new(),
        };
        Service::local(self.app.clone(), Caller::Local)
            .submit(envelope::build("writer".into(), snapshot.clone(), proposal))
            .await
    }
}
