//! Delivers the outbox. Each channel has its own loop, so one that is down holds up no other.

use crate::config::channel::Channel;
use std::time::Duration;

use futures_util::future::join_all;
use jiff::{SignedDuration, Timestamp};

use super::{App, Stop, TICK};
use crate::{
    domain::{error::Result, time::after},
    fetch::http::Http,
    notify::{Endpoint, Sent},
    store::Settlement,
};

/// The wait after each failed try: ten tries over about three days.
const DELAYS_IN_SECONDS: [i64; 9] = [5, 300, 1_800, 7_200, 18_000, 36_000, 50_400, 72_000, 86_400];
const TRIES_WHEN_UNCLEAR: usize = 4;
/// Two of these, for a service that needs a second request, fit in one lease.
pub(crate) const SEND_WITHIN: Duration = Duration::from_secs(20);

pub(crate) struct Courier<'a> {
    app: &'a App,
    endpoints: Vec<Endpoint>,
    http: Http,
}

fn settlement(sent: Sent, earlier_tries: usize, now: Timestamp) -> Settlement {
    let (error, pause) = match sent {
        Sent::Accepted(receipt) => return Settlement::Delivered(receipt),
        Sent::Closed(error) => return Settlement::Closed(error),
        Sent::Refused(error) => return Settlement::Parked(error),
        Sent::Unclear(error) if earlier_tries + 1 >= TRIES_WHEN_UNCLEAR => {
            return Settlement::Parked(error);
        }
        Sent::Unclear(error) => (error, Duration::ZERO),
        Sent::Retry(error, pause) => (error, pause),
    };
    let Some(&delay) = DELAYS_IN_SECONDS.get(earlier_tries) else {
        return Settlement::Parked(error);
    };
    let channel_paused_until = after(now, pause.try_into().unwrap_or_default());
    Settlement::Retry {
        error,
        at: after(now, SignedDuration::from_secs(delay)).max(channel_paused_until),
        channel_paused_until,
    }
}

impl<'a> Courier<'a> {
    /// Fails if a channel's secret is missing: a runner that could tell nobody must not seem to work.
    pub fn new(app: &'a App) -> Result<Self> {
        let endpoints = app
            .config
            .channels
            .iter()
            .map(Channel::open)
            .collect::<Result<_>>()?;
        Ok(Self {
            app,
            endpoints,
            http: Http::new(SEND_WITHIN),
        })
    }

    /// Sends all that may be sent now.
    pub async fn deliver(&self, stop: &Stop) -> Result<()> {
        join_all(
            self.endpoints
                .iter()
                .map(|endpoint| self.drain(endpoint, stop)),
        )
        .await
        .into_iter()
        .collect()
    }

    pub async fn keep_delivering(&self, stop: &Stop) {
        let keep_draining = |endpoint| async move {
            while stop.pause(TICK).await {
                if let Err(error) = self.drain(endpoint, stop).await {
                    tracing::error!("{error}");
                    stop.pause(TICK * 10).await;
                }
            }
        };
        join_all(self.endpoints.iter().map(keep_draining)).await;
    }

    async fn drain(&self, endpoint: &Endpoint, stop: &Stop) -> Result<()> {
        let (app, channel) = (self.app, &endpoint.channel);
        let next = async || {
            app.store
                .route(app.config.channels.clone(), app.now())
                .await?;
            app.store
                .claim_outbox(channel.name.clone(), channel.takes_digests(), app.now())
                .await
        };
        while !stop.is_asked()
            && let Some(parcel) = next().await?
        {
            let settlement = settlement(
                endpoint
                    .send(&self.http, &parcel.events, app.config.language)
                    .await,
                parcel.attempts,
                app.now(),
            );
            match &settlement {
                Settlement::Delivered(_) => {}
                Settlement::Retry { error, at, .. } => {
                    tracing::warn!("channel {}: {error}; next try at {at}", channel.name)
                }
                Settlement::Parked(error) | Settlement::Closed(error) => {
                    tracing::error!(
                        "channel {}: {error}; parked until `pubverify notify retry`",
                        channel.name
                    )
                }
            }
            app.store.settle(parcel, settlement, app.now()).await?;
        }
        Ok(())
    }
}
