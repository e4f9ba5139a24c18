//! Delivers the outbox. Each channel has its own loop, so one that is down holds up no other.

use std::time::Duration;

use futures_util::future::join_all;
use tokio::{
    sync::OnceCell,
    time::{Instant, timeout},
};

use super::{App, Stop, TICK};
use crate::{
    config::channel::{Channel, Provider},
    domain::{
        chat::{
            ChatEntry, ChatWording, Sleep,
            evening::{DAILY, WEEKLY},
        },
        error::Result,
        event::{DeliveryStatus, Event, Sent, Subscription},
        message::{Message, message},
    },
    fetch::http::Http,
    notify::ChannelEndpoint,
    store::outbox::{AbsentChannel, Packing},
};

/// Two of these, for a service that needs a second request, fit in one lease.
pub(crate) const SEND_WITHIN: Duration = Duration::from_secs(20);
/// How long a command whose own work is done goes on starting to send, and waits for an answer.
const BRIEFLY: Duration = Duration::from_secs(4);

pub(crate) struct Courier<'a> {
    app: &'a App,
    endpoints: Vec<ChannelEndpoint>,
    subscriptions: Vec<Subscription>,
    http: Http,
    has_started: OnceCell<()>,
}

impl<'a> Courier<'a> {
    /// Fails if a channel's secret is missing: a runner that could tell nobody must not seem to work.
    pub fn new(app: &'a App) -> Result<Self> {
        let endpoints: Vec<ChannelEndpoint> = app
            .config
            .channels
            .iter()
            .map(ChannelEndpoint::open)
            .collect::<Result<_>>()?;
        Ok(Self {
            app,
            subscriptions: endpoints
                .iter()
                .map(ChannelEndpoint::subscription)
                .collect(),
            endpoints,
            http: Http::new(SEND_WITHIN),
            has_started: OnceCell::new(),
        })
    }

    pub(super) fn subscriptions(&self) -> &[Subscription] {
        &self.subscriptions
    }

    /// Gives each channel the events that it is owed.
    pub(super) async fn route(&self) -> Result<()> {
        // Only at the start, or two runners with different names for one channel would trade it for ever.
        self.has_started
            .get_or_try_init(|| self.follow_renames())
            .await?;
        self.app
            .store
            .route(
                self.subscriptions.clone(),
                self.app.config.clone(),
                self.app.now(),
            )
            .await
    }

    async fn follow_renames(&self) -> Result<()> {
        for (old, new) in self
            .app
            .store
            .follow_renames(self.subscriptions.clone())
            .await?
        {
            tracing::info!("the channel {old} is now named {new}, and keeps its notifications");
        }
        Ok(())
    }

    /// Sends all that may be sent now.
    pub async fn deliver(&self, stop: &Stop) -> Result<()> {
        self.drain_all(stop, None).await?;
        self.warn_of_absent_channels().await
    }

    pub async fn keep_delivering(&self, stop: &Stop) {
        let keep_draining = |endpoint| async move {
            while stop.pause(TICK).await {
                // The heartbeat may be a minute away, and no news is to go out ahead of the sleep's.
                let noted = self.app.note_sleep().await;
                if let Err(error) = self.drain(endpoint, stop, None).await.and(noted) {
                    tracing::error!("{error}");
                    stop.pause(TICK * 10).await;
                }
            }
        };
        if let Err(error) = self.route().await.and(self.warn_of_absent_channels().await) {
            tracing::error!("{error}");
        }
        join_all(self.endpoints.iter().map(keep_draining)).await;
    }

    async fn warn_of_absent_channels(&self) -> Result<()> {
        for channel in self.app.absent_channels().await? {
            tracing::warn!("{}", describe_absence(&channel));
        }
        Ok(())
    }

    async fn drain_all(&self, stop: &Stop, deadline: Option<Instant>) -> Result<()> {
        let drains = self
            .endpoints
            .iter()
            .map(|endpoint| self.drain(endpoint, stop, deadline));
        join_all(drains).await.into_iter().collect()
    }

    /// `None` for a channel that no person reads.
    async fn for_people(
        &self,
        endpoint: &ChannelEndpoint,
        events: &[Event],
    ) -> Result<Option<Vec<ChatEntry>>> {
        if !endpoint.channel.is_chat() {
            return Ok(None);
        }
        let subscription = endpoint.subscription();
        let App { config, store, .. } = self.app;
        let (backgrounds, memory) = store
            .chat_backgrounds(subscription.clone(), events, config.clone(), self.app.now())
            .await?;
        let wording = ChatWording {
            backgrounds: &backgrounds,
            memory: &memory,
            filter: &subscription.filter,
            platform: &|name| config.platforms.get(name),
            public_url: config.public_url.as_ref(),
        };
        Ok(Some(wording.entries(events)))
    }

    async fn must_wait(&self, channel: &Channel) -> Result<bool> {
        let (app, now) = (self.app, self.app.now());
        if channel.quiet_until(now, app.config.zone()).is_some() {
            return Ok(true);
        }
        if !channel.is_chat() {
            return Ok(false);
        }
        let Some(sleep) = app.waking().await? else {
            return Ok(false);
        };
        let awaits_report = !sleep.is_habit && app.is_report_due().await?;
        app.store
            .is_catching_up(channel.name.clone(), sleep, awaits_report, now)
            .await
    }

    async fn drain(
        &self,
        endpoint: &ChannelEndpoint,
        stop: &Stop,
        deadline: Option<Instant>,
    ) -> Result<()> {
        let app = self.app;
        let name = &endpoint.channel.name;
        let packing = match endpoint.channel.kind {
            Provider::Webhook => Packing::OneByOne,
            _ => Packing::Digest,
        };
        while !stop.is_asked() && deadline.is_none_or(|deadline| Instant::now() < deadline) {
            self.route().await?;
            if self.must_wait(&endpoint.channel).await? {
                break;
            }
            let Some(parcel) = app
                .store
                .claim_outbox(name.clone(), packing, app.now())
                .await?
            else {
                break;
            };
            let entries = self.for_people(endpoint, &parcel.events).await?;
            let sending = endpoint.send(
                &self.http,
                &parcel.events,
                entries.as_deref(),
                app.config.language,
            );
            let sent = match deadline {
                Some(_) => timeout(BRIEFLY, sending)
                    .await
                    .unwrap_or_else(|_| abandoned()),
                None => sending.await,
            };
            let error = sent.detail().clone();
            match app.store.settle(parcel, sent, app.now()).await? {
                Some(DeliveryStatus::Waiting) => {
                    tracing::warn!("channel {name}: {error}; it will be tried again")
                }
                Some(DeliveryStatus::Parked) => {
                    tracing::error!(
                        "channel {name}: {error}; parked until `pubverify notify retry`"
                    );
                }
                Some(DeliveryStatus::Delivered) | None => {}
            }
        }
        Ok(())
    }
}

fn abandoned() -> Sent {
    Sent::Abandoned(message!("notify-abandoned", seconds = BRIEFLY.as_secs()))
}

pub(super) fn describe_absence(AbsentChannel { name, undelivered }: &AbsentChannel) -> Message {
    message!("notify-absent-channel", name, undelivered)
}

impl App {
    /// A program has the times of its events, so a sleep is noted only where a person is to be told of it.
    pub async fn note_sleep(&self) -> Result<()> {
        if !self.config.has_chat() {
            return Ok(());
        }
        self.store.note_sleep(self.config.clone(), self.now()).await
    }

    /// The sleep that has just ended, for as long as the runner is catching up.
    pub async fn waking(&self) -> Result<Option<Sleep>> {
        let sleep = self.store.last_sleep().await?;
        Ok(sleep.filter(|sleep| sleep.is_catching_up(self.now())))
    }

    /// Whether an evening has come whose reports are still to be made.
    pub async fn is_report_due(&self) -> Result<bool> {
        let Some(nightly) = &self.config.nightly else {
            return Ok(false);
        };
        let is_due = async |name| Result::Ok(self.due_daily(name, nightly.at.0).await?.is_some());
        Ok((nightly.daily_report && is_due(DAILY).await?)
            || (nightly.weekly_report.is_some() && is_due(WEEKLY).await?))
    }

    /// So that the owner hears even when no runner is at work. What is not sent soon stays in the outbox.
    pub async fn deliver_briefly(&self) {
        let deadline = Instant::now() + BRIEFLY;
        let delivered = async {
            Courier::new(self)?
                .drain_all(&Stop::never(), Some(deadline))
                .await
        };
        if let Err(error) = delivered.await {
            tracing::warn!("notifications stay in the outbox: {error}");
        }
    }

    pub(super) fn channel_names(&self) -> Vec<String> {
        self.config
            .channels
            .iter()
            .map(|channel| channel.name.clone())
            .collect()
    }

    pub(super) async fn absent_channels(&self) -> Result<Vec<AbsentChannel>> {
        self.store.absent_channels(self.channel_names()).await
    }
}
