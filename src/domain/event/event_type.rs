//! Every type of event, with its name on the wire and its kind.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::domain::{
    display_as_json_name,
    message::{Message, message},
};

macro_rules! event_types {
    ($($variant:ident $name:literal $kind:ident,)*) => {
        /// What happened. Stored events and users' programs hold the names, so none may be changed or removed.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum EventType {
            $($variant,)*
        }

        impl EventType {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub fn kind(self) -> Kind {
                match self {
                    $(Self::$variant => Kind::$kind,)*
                }
            }
        }
    };
}

event_types! {
    PostAdded "post.added" Ack,
    PostFound "post.found" Ack,
    PostCancelled "post.cancelled" Ack,
    PostVerified "post.verified" Done,
    PostFailed "post.failed" Error,
    PostLost "post.lost" Error,
    PostUnknown "post.unknown" Error,
    PostRefused "post.refused" Error,
    PostUnlisted "post.unlisted" Error,
    PostAnotherAuthor "post.another_author" Error,
    PostMismatch "post.mismatch" Error,
    PostRestricted "post.restricted" Error,
    PostSlowReview "post.slow_review" Error,
    PostChanged "post.changed" Error,
    PostNoReach "post.no_reach" Error,

    ArticleSettled "article.settled" Done,

    JobStarted "job.started" Ack,
    JobCancelled "job.cancelled" Ack,
    JobDelegated "job.delegated" Delegate,
    JobChildrenEnded "job.children_ended" Delegate,
    JobDone "job.done" Done,
    JobUnconfirmed "job.unconfirmed" Done,
    JobUnaccepted "job.unaccepted" Error,
    JobIncomplete "job.incomplete" Error,
    JobFailed "job.failed" Error,
    JobOverdue "job.overdue" Error,

    ReviewSubmitted "review.submitted" Delegate,
    ReviewEscalated "review.escalated" Delegate,
    ReviewRejected "review.rejected" Ack,
    ReviewBlocked "review.blocked" Error,
    ReviewOverdue "review.overdue" Error,
    NightlyFailed "nightly.failed" Error,

    HostDown "host.down" Error,
    HostRecovered "host.recovered" Done,
    ListDown "list.down" Error,
    ListGap "list.gap" Error,
    ListPartial "list.partial" Ack,
    ListRecovered "list.recovered" Done,
    NetworkDown "network.down" Error,
    NetworkRecovered "network.recovered" Done,
    PlatformDrift "platform.drift" Error,
    PlatformRecovered "platform.recovered" Done,
    CollectorDown "collector.down" Error,
    CollectorRecovered "collector.recovered" Done,

    RunnerResumed "runner.resumed" Done,

    ReportSent "report.sent" Done,
    ReportDaily "report.daily" Done,
    ReportWeekly "report.weekly" Done,
    ReportReviews "report.reviews" Done,
    SummaryDaily "summary.daily" Done,

    StoreDamaged "store.damaged" Error,
    ChannelTest "channel.test" Ack,
}

impl EventType {
    /// `host` for `host.down`.
    pub fn family(self) -> &'static str {
        self.as_str().split('.').next().unwrap_or_default()
    }
}

impl fmt::Display for EventType {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}

impl Serialize for EventType {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for EventType {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let known = Self::ALL.iter().find(|known| known.as_str() == name);
        known
            .copied()
            .ok_or_else(|| D::Error::custom(format!("no event has the type {name}")))
    }
}

/// The most urgent first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Error,
    Delegate,
    Done,
    Ack,
}

display_as_json_name!(Kind);

impl Kind {
    pub const ALL: [Self; 4] = [Self::Error, Self::Delegate, Self::Done, Self::Ack];

    pub fn label(self) -> Message {
        message!("notify-kind", kind = self.to_string())
    }
}
