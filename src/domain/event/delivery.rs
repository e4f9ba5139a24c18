//! An event's way to a channel: when it is tried again, and when it is given up.

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::{Event, EventFilter};
use crate::domain::{
    display_as_json_name,
    message::{Message, message},
    time::after,
};

/// The wait after each failed try, which comes to about three days.
const DELAYS_IN_SECONDS: [i64; 9] = [5, 300, 1_800, 7_200, 18_000, 36_000, 50_400, 72_000, 86_400];
pub(crate) const MOST_TRIES: i64 = DELAYS_IN_SECONDS.len() as i64 + 1;
const TRIES_WHEN_UNCLEAR: usize = 4;
const DIGEST_EVERY: SignedDuration = SignedDuration::from_mins(1);
/// After this many failures in a row the channel is taken to be down, not its messages to be bad.
const FAILURES_WHEN_DOWN: i64 = 3;
const PAUSE_WHEN_DOWN: SignedDuration = SignedDuration::from_secs(30);
/// Several workers' clocks may differ by less than this.
const CLOCK_SKEW: SignedDuration = SignedDuration::from_mins(5);

/// A channel, as far as routing needs to know it.
#[derive(Clone, Debug)]
pub(crate) struct Subscription {
    pub channel: String,
    pub filter: EventFilter,
    /// Whether a person reads it, and not a program or a model.
    pub is_chat: bool,
    /// A hash of where its messages go, by which it is known again under another name.
    pub fingerprint: String,
}

/// How one try at sending ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Sent {
    /// With the receipt.
    Accepted(Message),
    /// Worth trying for days, though not before the pause that the service asked for.
    Retry(Message, Duration),
    /// An answer that is not documented: worth a few tries.
    Unclear(Message),
    Refused(Message),
    /// The endpoint wants nothing more, ever.
    Closed(Message),
    /// The sender could not wait for the answer, which is no fault of the channel's.
    Abandoned(Message),
}

impl Sent {
    /// The receipt, or the error.
    pub fn detail(&self) -> &Message {
        let (Self::Accepted(detail)
        | Self::Retry(detail, _)
        | Self::Unclear(detail)
        | Self::Refused(detail)
        | Self::Closed(detail)
        | Self::Abandoned(detail)) = self;
        detail
    }

    pub fn map_detail(mut self, change: impl FnOnce(&Message) -> Message) -> Self {
        let (Self::Accepted(detail)
        | Self::Retry(detail, _)
        | Self::Unclear(detail)
        | Self::Refused(detail)
        | Self::Closed(detail)
        | Self::Abandoned(detail)) = &mut self;
        *detail = change(detail);
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum DeliveryStatus {
    Waiting,
    Delivered,
    /// Given up until `notify retry`. It holds up nothing.
    Parked,
}

display_as_json_name!(DeliveryStatus);

impl DeliveryStatus {
    pub fn label(self) -> Message {
        message!("notify-delivery-status", status = self.to_string())
    }
}

/// An event with where it stands on each channel.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Notification {
    #[serde(flatten)]
    pub event: Event,
    pub deliveries: Vec<Delivery>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Delivery {
    pub channel: String,
    pub status: DeliveryStatus,
    pub attempts: i64,
    pub delivered_at: Option<Timestamp>,
    pub receipt: Option<Message>,
    pub next_try_at: Option<Timestamp>,
    pub error: Option<Message>,
}

/// The deliveries that no channel has accepted yet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Undelivered {
    pub waiting: i64,
    pub parked: i64,
}

impl Undelivered {
    pub fn total(self) -> i64 {
        self.waiting + self.parked
    }
}

/// What all the workers know of one channel.
#[derive(Clone, Debug, Default)]
pub(crate) struct ChannelState {
    pub paused_until: Timestamp,
    pub lease: Option<String>,
    pub lease_until: Timestamp,
    /// In a row.
    pub failures: i64,
    pub closed_because: Option<String>,
    /// Of the last event sent, so that hosts can take turns.
    pub last_host: String,
    /// The latest time that any of its waits was counted from.
    pub written_at: Timestamp,
}

/// What a try makes of the deliveries that it carried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settlement {
    pub status: DeliveryStatus,
    /// The next try, or else this one.
    pub at: Timestamp,
    pub counts_as_try: bool,
    /// The channel is back, so what failed while it was down need not sit out its delay.
    pub ends_outage: bool,
}

impl ChannelState {
    /// Whether its waits were counted from a time that has not come yet.
    pub fn is_ahead_of(&self, now: Timestamp) -> bool {
        self.written_at > after(now, CLOCK_SKEW)
    }

    /// Drops the waits that a clock running ahead has set, and says whether there were such.
    pub fn set_clock(&mut self, now: Timestamp) -> bool {
        if !self.is_ahead_of(now) {
            self.written_at = self.written_at.max(now);
            return false;
        }
        self.written_at = now;
        self.paused_until = now;
        self.release();
        true
    }

    pub fn is_free(&self, now: Timestamp) -> bool {
        self.paused_until <= now && self.lease_until <= now
    }

    /// The minute is spent before the send, so that a crash cannot exceed it.
    pub fn spend_minute(&mut self, now: Timestamp) {
        self.paused_until = after(now, DIGEST_EVERY);
    }

    fn release(&mut self) {
        self.lease = None;
        self.lease_until = Timestamp::UNIX_EPOCH;
    }

    /// Ends a try, and frees the channel.
    pub fn settle(&mut self, sent: &Sent, earlier_tries: usize, now: Timestamp) -> Settlement {
        self.release();
        let mut settlement = Settlement {
            status: DeliveryStatus::Parked,
            at: now,
            counts_as_try: true,
            ends_outage: false,
        };
        match (sent, next_try(sent, earlier_tries)) {
            (Sent::Abandoned(_), _) => {
                settlement.status = DeliveryStatus::Waiting;
                settlement.counts_as_try = false;
            }
            (Sent::Accepted(_), _) => {
                settlement.status = DeliveryStatus::Delivered;
                settlement.ends_outage = self.failures >= FAILURES_WHEN_DOWN;
                self.failures = 0;
            }
            (Sent::Closed(error), _) => self.closed_because = Some(error.to_string()),
            (_, Some(NextTry { delay, pause })) => {
                settlement.status = DeliveryStatus::Waiting;
                settlement.at = after(now, delay.max(pause));
                self.note_failure(pause, now);
            }
            (_, None) => self.failures = 0,
        }
        settlement
    }

    fn note_failure(&mut self, pause: SignedDuration, now: Timestamp) {
        self.failures += 1;
        let is_down = self.failures >= FAILURES_WHEN_DOWN;
        let pause = if is_down {
            pause.max(PAUSE_WHEN_DOWN)
        } else {
            pause
        };
        self.paused_until = self.paused_until.max(after(now, pause));
    }
}

struct NextTry {
    /// For this message.
    delay: SignedDuration,
    /// For the whole channel.
    pause: SignedDuration,
}

fn next_try(sent: &Sent, earlier_tries: usize) -> Option<NextTry> {
    let pause = match sent {
        Sent::Retry(_, pause) => (*pause).try_into().unwrap_or_default(),
        Sent::Unclear(_) if earlier_tries + 1 < TRIES_WHEN_UNCLEAR => SignedDuration::ZERO,
        _ => return None,
    };
    let delay = SignedDuration::from_secs(*DELAYS_IN_SECONDS.get(earlier_tries)?);
    Some(NextTry { delay, pause })
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOW: Timestamp = Timestamp::constant(1_800_000_000, 0);

    #[test]
    fn an_unclear_answer_is_parked_at_its_fourth_try() {
        let status = |earlier| {
            ChannelState::default()
                .settle(&Sent::Unclear("?".into()), earlier, NOW)
                .status
        };
        assert_eq!(status(2), DeliveryStatus::Waiting);
        assert_eq!(status(3), DeliveryStatus::Parked);
    }

    #[test]
    fn a_pause_survives_a_worker_whose_clock_is_a_little_behind() {
        let mut channel = ChannelState::default();
        channel.set_clock(NOW);
        channel.spend_minute(NOW);
        let behind = after(NOW, SignedDuration::from_secs(-90));
        assert!(!channel.set_clock(behind));
        assert!(!channel.is_free(behind));
    }
}
