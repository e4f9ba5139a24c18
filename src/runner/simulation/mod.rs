//! Drives the real runner, probes and store through random months, on the pinned clock.
//!
//! Only the sites are stood in for. The channel is a webhook on loopback. A thousand seeds:
//! `cargo test --lib simulation -- --ignored`, and some of them: `PUBVERIFY_SEED=7` or `0-99` before that.

mod blog;
mod invariants;
mod story;
mod world;

use std::{panic::AssertUnwindSafe, time::Duration};

use futures_util::FutureExt;
use jiff::{SignedDuration, Timestamp};

use self::{
    story::Step,
    world::{Fate, NetworkFault, SITES, SiteFault, State, World},
};
use super::{App, Courier, Stop};
use crate::{
    config::{Clock, Config},
    domain::{
        access::roles::Caller,
        id::TaskId,
        task::{Task, TaskStatus, WatchRequest},
        time::after,
    },
    store::{Location, Store},
};

const START: Timestamp = Timestamp::constant(1_799_136_000, 0);
const WATCH_FOR: SignedDuration = SignedDuration::from_hours(95 * 24);
const NEVER_SENT: &str = "A draft that stayed one";
/// These only keep a run that never ends from hanging the test.
const MOST_REQUESTS: usize = 500;
const LONGEST_RUN: Duration = Duration::from_mins(3);

struct Simulation<'a> {
    world: &'a World,
    app: App,
    /// In the order of the world's posts.
    tasks: Vec<TaskId>,
    time: Timestamp,
    clock_error: SignedDuration,
}

fn start_app(config: &Config, store: &Store, world: &World) -> App {
    let app = App::new(config.clone(), store.clone());
    let world = world.clone();
    let stand_in = &app.checker.network.stand_in;
    stand_in.get_or_init(|| Box::new(move |request| world.answer(request)));
    app
}

impl<'a> Simulation<'a> {
    async fn start(config: &Config, world: &'a World) -> Self {
        *world.state() = State::default();
        config.clock.move_to(START);
        let store = Store::open(Location::File(":memory:".into()))
            .await
            .unwrap();
        Self {
            world,
            app: start_app(config, &store, world),
            tasks: Vec::new(),
            time: START,
            clock_error: SignedDuration::ZERO,
        }
    }

    async fn play(&mut self, steps: &[Step]) {
        for life in steps.split_inclusive(|step| matches!(step, Step::Kill { .. })) {
            let app = self.app.clone();
            let courier = Courier::new(&app).unwrap();
            for &step in life {
                self.take(step, &courier).await;
            }
        }
    }

    async fn take(&mut self, step: Step, courier: &Courier<'_>) {
        match step {
            Step::Run(pause) => {
                self.time = after(self.time, pause);
                self.set_clock();
                self.run(courier).await;
            }
            Step::Clock(error) => {
                self.clock_error = error;
                self.set_clock();
            }
            Step::Publish { site } => self.publish(site).await,
            Step::Befall { post, fate } => self.befall(post, fate),
            Step::Site(site, fault) => self.set_site(site, fault).await,
            Step::Network(fault) => self.set_network(fault).await,
            Step::ChannelIsDown(is_down) => self.world.state().channel_is_down = is_down,
            Step::Blog(change) => {
                self.time = after(self.time, SignedDuration::from_mins(1));
                self.set_clock();
                self.world.state().blog.change(change, self.time);
            }
            Step::Await { will_come } => self.await_title(will_come).await,
            Step::Kill { post } => {
                let App { config, store, .. } = &self.app;
                store
                    .claim_task(self.tasks[post], self.app.now())
                    .await
                    .unwrap();
                self.app = start_app(config, store, self.world);
            }
        }
    }

    fn set_clock(&self) {
        self.app
            .config
            .clock
            .move_to(after(self.time, self.clock_error));
    }

    async fn run(&self, courier: &Courier<'_>) {
        self.world.state().requests = 0;
        let stop = Stop::never();
        let run = tokio::time::timeout(LONGEST_RUN, self.app.run_once_with(courier, &stop));
        run.await.expect("every run ends").unwrap();
        let requests = self.world.state().requests;
        assert!(requests < MOST_REQUESTS, "one run made {requests} requests");
    }

    async fn publish(&mut self, site: usize) {
        let App { config, store, .. } = &self.app;
        let request = {
            let mut state = self.world.state();
            let post = state.publish(site);
            let target = config
                .platforms
                .catalogue
                .identify(&post.url.parse().unwrap());
            WatchRequest {
                title: Some(post.title.clone()),
                watch_for: Some(WATCH_FOR),
                ..WatchRequest::from(&target.unwrap())
            }
        };
        let added = store.add_tasks(
            vec![request],
            (&Caller::Local).into(),
            config.clone(),
            self.app.now(),
        );
        self.tasks.push(added.await.unwrap()[0].task.id);
    }

    async fn await_title(&self, will_come: bool) {
        let App { config, store, .. } = &self.app;
        let now = self.app.now();
        let title = match will_come {
            true => blog::title(self.world.state().blog.post_count()),
            false => NEVER_SENT.into(),
        };
        let mut request = WatchRequest {
            title: Some(title),
            account: Some(blog::ACCOUNT.into()),
            ..WatchRequest::default()
        };
        let account = config.account(blog::ACCOUNT).unwrap();
        let today = config.zone().to_datetime(now).date();
        request.await_on(account, account.list_address().unwrap(), today);
        let added = store.add_tasks(vec![request], (&Caller::Local).into(), config.clone(), now);
        added.await.unwrap();
    }

    fn befall(&self, post: usize, fate: Fate) {
        let post = &mut self.world.state().posts[post];
        post.fate = fate;
        post.was_ever_down |= fate != Fate::Up;
    }

    async fn set_site(&self, site: usize, fault: Option<SiteFault>) {
        if fault == Some(SiteFault::NotFound) && self.sound_posts().await[site] < 2 {
            return;
        }
        let mut state = self.world.state();
        state.sites[site] = fault;
        state.was_ever_faulty[site] |= fault.is_some();
    }

    async fn set_network(&self, fault: Option<NetworkFault>) {
        let sound_sites = self
            .sound_posts()
            .await
            .iter()
            .filter(|&&posts| posts > 0)
            .count();
        let is_mute = matches!(
            fault,
            Some(NetworkFault::Offline | NetworkFault::BadGateway)
        );
        self.world.state().network = fault.filter(|_| is_mute || sound_sites >= 2);
    }

    async fn all_tasks(&self) -> Vec<Task> {
        let mut tasks = Vec::new();
        for &id in &self.tasks {
            tasks.push(self.app.store.task(id).await.unwrap().unwrap());
        }
        tasks
    }

    /// Each site's posts that are up and known to be. With nothing to compare, an outage is a loss by the rules.
    async fn sound_posts(&self) -> [usize; SITES] {
        let tasks = self.all_tasks().await;
        let mut counts = [0; SITES];
        for (post, task) in self.world.state().posts.iter().zip(tasks) {
            let is_sound =
                post.fate == Fate::Up && task.status == TaskStatus::Verified && !task.is_in_doubt();
            counts[post.site] += usize::from(is_sound);
        }
        counts
    }
}

async fn simulate(seeds: impl IntoIterator<Item = u64>) {
    let world = World::default();
    let url = world.serve_channel().await;
    let (account, host) = (blog::ACCOUNT, blog::HOST);
    let toml = format!(
        "timezone = 'Asia/Shanghai'
        channel = [{{ name = 'team', kind = 'webhook', url = '{url}' }}]
        account = [{{ name = '{account}', platform = 'web', follow = true, feed = 'http://{host}/feed' }}]"
    );
    let config = Config {
        clock: Clock::pinned(START),
        ..crate::testing::config(&toml)
    };
    let mut failed = Vec::new();
    for seed in seeds {
        let steps = story::write(seed);
        let play = async {
            let mut simulation = Simulation::start(&config, &world).await;
            simulation.play(&steps).await;
            invariants::check(&simulation).await;
        };
        if AssertUnwindSafe(play).catch_unwind().await.is_err() {
            eprintln!("seed {seed}: {steps:?}");
            for event in &world.state().heard {
                eprintln!("  {} {} {}", event["at"], event["type"], event["text"]);
            }
            failed.push(seed);
        }
    }
    assert!(
        failed.is_empty(),
        "these seeds broke an invariant: {failed:?}"
    );
}

#[tokio::test]
async fn random_months_break_no_invariant() {
    simulate(0..8).await;
}

#[tokio::test]
#[ignore = "takes minutes"]
async fn a_thousand_seeds_break_no_invariant() {
    match std::env::var("PUBVERIFY_SEED") {
        Ok(seeds) => {
            let (first, last) = seeds.split_once('-').unwrap_or((&seeds, &seeds));
            simulate(first.parse().unwrap()..=last.parse().unwrap()).await;
        }
        Err(_) => simulate(0..1_000).await,
    }
}
