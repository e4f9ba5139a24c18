//! The outbox, for its owner.

use serde::Serialize;

use super::{App, Courier, SEND_WITHIN, Service, Stop};
pub(crate) use crate::store::outbox::AbsentChannel;
use crate::{
    config::channel::{Channel, Provider},
    domain::{
        access::roles::Action,
        error::{Error, Result},
        event::{Alert, Event, EventType, Notification, Sent, Undelivered},
        message::{Message, message},
    },
    fetch::http::Http,
    notify::ChannelEndpoint,
};

/// What became of a test message.
#[derive(Serialize)]
pub(crate) struct ChannelTest {
    pub channel: String,
    pub kind: Provider,
    pub delivered: bool,
    pub detail: Message,
    /// Whether it could be tried at all.
    #[serde(skip)]
    pub is_set_up: bool,
}

#[derive(Serialize)]
pub(crate) struct Retried {
    pub queued: usize,
    /// What is left afterwards.
    #[serde(flatten)]
    pub backlog: Undelivered,
    #[serde(skip)]
    pub handed_over: Vec<AbsentChannel>,
}

pub(crate) struct FailedDelivery {
    /// The event's id.
    pub event: String,
    pub text: Message,
    pub channel: String,
    pub error: Message,
}

/// The one that is named, else all. Never none.
fn chosen<'a>(app: &'a App, only: Option<&str>) -> Result<Vec<&'a Channel>> {
    let is_chosen = |channel: &&Channel| only.is_none_or(|name| name == channel.name);
    let chosen: Vec<&Channel> = app.config.channels.iter().filter(is_chosen).collect();
    if chosen.is_empty() {
        return Err(Error::new(match only {
            Some(name) => message!("notify-no-such-channel", name),
            None => message!("notify-no-channel"),
        }));
    }
    Ok(chosen)
}

async fn test(app: &App, http: &Http, channel: &Channel) -> ChannelTest {
    let event = Alert::new(
        EventType::ChannelTest,
        message!("notify-test", name = channel.name),
    )
    .at(app.now());
    let endpoint = ChannelEndpoint::open(channel);
    let sent = match &endpoint {
        Ok(endpoint) => {
            endpoint
                .send(http, &[event], None, app.config.language)
                .await
        }
        Err(error) => Sent::Refused(error.message().clone()),
    };
    ChannelTest {
        channel: channel.name.clone(),
        kind: channel.kind,
        delivered: matches!(sent, Sent::Accepted(_)),
        detail: sent.detail().clone(),
        is_set_up: endpoint.is_ok(),
    }
}

impl Service {
    /// Sends a message past the outbox, to one channel or to each.
    pub async fn test_channels(
        &self,
        only: Option<&str>,
        mut heard: impl FnMut(ChannelTest),
    ) -> Result<()> {
        let app = self.allow(Action::Administer).await?;
        let http = Http::new(SEND_WITHIN);
        for channel in chosen(app, only)? {
            heard(test(app, &http, channel).await);
        }
        Ok(())
    }

    /// Newest first, as in the next one.
    pub async fn all_notifications(&self, most: u32) -> Result<Vec<Notification>> {
        self.allow(Action::Administer)
            .await?
            .store
            .all_notifications(most)
            .await
    }

    pub async fn undelivered_notifications(&self, most: u32) -> Result<Vec<Notification>> {
        let app = self.allow(Action::Administer).await?;
        app.store
            .undelivered_notifications(app.channel_names(), most)
            .await
    }

    /// The newest tries that failed. A platform agent sees none, since they may be about others' posts.
    pub async fn failed_deliveries(&self, most: usize) -> Result<Vec<FailedDelivery>> {
        let app = self.allow(Action::ReadJobs).await?;
        if self.caller.confined_to().is_some() {
            return Ok(Vec::new());
        }
        let mut failed = Vec::new();
        for Notification { event, deliveries } in app.store.failed_notifications(most).await? {
            failed.extend(deliveries.into_iter().filter_map(|delivery| {
                Some(FailedDelivery {
                    event: event.id.clone(),
                    text: event.text.clone(),
                    channel: delivery.channel,
                    error: delivery.error?,
                })
            }));
        }
        Ok(failed)
    }

    /// Sends these events again or else all that are undelivered, those of channels that are gone included.
    pub async fn retry_notifications(
        &self,
        event_ids: Vec<String>,
        only: Option<&str>,
    ) -> Result<Retried> {
        let app = self.allow(Action::Administer).await?;
        let courier = Courier::new(app)?;
        let names: Vec<String> = chosen(app, only)?
            .iter()
            .map(|channel| channel.name.clone())
            .collect();
        courier.route().await?;
        let mut handed_over = Vec::new();
        if event_ids.is_empty() {
            let mut heirs = courier.subscriptions().to_vec();
            heirs.retain(|heir| names.contains(&heir.channel));
            handed_over = app
                .store
                .hand_over(app.channel_names(), heirs, app.now())
                .await?;
        }
        let queued = app.store.retry(event_ids, names, app.now()).await?;
        courier.deliver(&Stop::never()).await?;
        Ok(Retried {
            queued,
            backlog: app.store.outbox_backlog().await?,
            handed_over,
        })
    }

    /// Queues the event, delivers what may be sent now, and says where the event then stands.
    pub async fn send_now(&self, event: Event) -> Result<Notification> {
        let app = self.allow(Action::Administer).await?;
        if !chosen(app, None)?
            .iter()
            .any(|channel| channel.filter().takes(&event))
        {
            return Err(Error::new(message!(
                "notify-no-channel-takes",
                kind = event.kind.to_string()
            )));
        }
        let courier = Courier::new(app)?;
        let id = event.id.clone();
        app.store.announce(event).await?;
        courier.deliver(&Stop::never()).await?;
        let sent = app.store.notification(id.clone()).await?;
        sent.ok_or_else(|| Error::new(message!("notify-no-such-event", id)).internal())
    }
}
