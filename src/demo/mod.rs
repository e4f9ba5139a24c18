//! The real pipeline on a simulated site, in a folder of its own, with the clock moved on by hand.

mod settings;
mod site;

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp, ToSpan, civil::Date};
use serde_json::{Value, json};
use tempfile::TempDir;

use self::{
    settings::{ACCOUNT, DIRECTOR, WRITER},
    site::Site,
};
use crate::{
    config::{Clock, Config},
    domain::{
        access::roles::Caller,
        error::{Error, Result},
        event::Event,
        message::{Language, message},
        review::envelope::{self, Proposal},
        time::after,
    },
    runner::Runner,
    service::{
        Service, Stop, Submitted,
        database::StoreAddress,
        figures::{MadeReport, ReportRequest},
        lists::ListSource,
        watching::WatchOptions,
    },
};

const DAYS: i64 = 5;

pub(crate) struct Demo {
    /// On the real clock.
    pub service: Service,
    pub start: Timestamp,
    first_day: Date,
    pub database: StoreAddress,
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

        let zone = settings::zone();
        let today = zone.to_datetime(Clock::from_env()?.now()).date();
        let first_day = today.saturating_sub(DAYS.days());
        // Hourly rounds from here fall just after the nightly reading of followers.
        let start = zone
            .to_timestamp(first_day.at(9, 45, 0, 0))
            .map_err(|error| Error::new(error.to_string()))?;

        let titles = [
            message!("demo-first-title"),
            message!("demo-second-title"),
            message!("demo-third-title"),
        ];
        let (site, hosts) = Site::start(titles.map(|title| language.render(&title)), start).await?;
        let config = settings::config(folder.path(), &hosts, language, today)?;
        let database = StoreAddress::file(folder.path().join("demo.db"));
        Ok(Self {
            service: Service::local(database.open(config).await?, Caller::Local),
            start,
            first_day,
            database,
            site,
            hosts,
            _folder: folder,
        })
    }

    /// Adds the posts and watches them until last midnight. `heard` gets what the channel really received.
    pub async fn watch(&self, mut heard: impl FnMut(Event)) -> Result<()> {
        let clock = Clock::pinned(self.start);
        let config = Config {
            clock: clock.clone(),
            ..self.service.config().clone()
        };
        let service = Service::local(self.database.open(config).await?, Caller::Local);
        self.add_posts(&service).await?;

        let runner = Runner::new(&service).await?;
        let first_hour = (0..60).step_by(5);
        let later_hours = (1..=DAYS * 24 - 10).map(|hour| hour * 60);
        for minutes in first_hour.chain(later_hours) {
            self.site.move_to(minutes);
            clock.move_to(after(self.start, SignedDuration::from_mins(minutes)));
            runner.run_once(&Stop::never()).await?;
            self.site.take_received().into_iter().for_each(&mut heard);
        }
        Ok(())
    }

    async fn add_posts(&self, service: &Service) -> Result<()> {
        let posts = self.site.posts(&self.hosts);
        let rows = posts.map(|(url, title)| serde_json::json!({"url": url, "title": title}));
        let list = ListSource::Upload {
            name: ACCOUNT.into(),
            content: serde_json::Value::from_iter(rows).to_string().into(),
            columns: Vec::new(),
        };
        let options = WatchOptions {
            account: Some(ACCOUNT.into()),
            ..WatchOptions::default()
        };
        service.add(vec![list], options).await?;
        Ok(())
    }

    /// The first and last day that figures can cover. The story's first day has no reading at its start.
    fn window(&self) -> [String; 2] {
        [1, DAYS - 1].map(|day| self.first_day.saturating_add(day.days()).to_string())
    }

    pub async fn snapshot(&self) -> Result<Value> {
        let [from, to] = self.window();
        let report = self.service.make_snapshot(ACCOUNT, &from, &to).await?;
        Ok(json!(report.snapshot))
    }

    pub async fn report(&self) -> Result<MadeReport> {
        let [from, to] = self.window().map(Some);
        let request = ReportRequest {
            from,
            to,
            ..ReportRequest::default()
        };
        self.service.report(&request).await
    }

    /// Hands in a review with this explanation, as the account's agent would.
    pub async fn submit(&self, snapshot: &Value, text: String) -> Result<Submitted> {
        let is_ahead = snapshot["followers"]["pace_ratio"].as_f64() >= Some(1.0);
        let status = if is_ahead {
            "ahead_of_required_pace"
        } else {
            "behind_required_pace"
        };
        let proposal = Proposal {
            to: DIRECTOR.into(),
            status: status.into(),
            evidence: vec!["followers.pace_ratio".into()],
            request: self
                .service
                .config()
                .language
                .render(&message!("demo-request")),
            text: Some(text),
            blockers: Vec::new(),
        };
        let envelope = envelope::build(WRITER.into(), snapshot.clone(), proposal);
        self.service.submit(envelope).await
    }
}
