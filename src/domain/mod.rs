//! Every rule of the product, as pure code: no network, database, clock or command line.

pub(crate) mod access;
pub(crate) mod article;
pub(crate) mod chat;
pub(crate) mod clock;
pub(crate) mod error;
pub(crate) mod event;
pub(crate) mod follow;
pub(crate) mod id;
pub(crate) mod identity;
pub(crate) mod job;
pub(crate) mod kpi;
pub(crate) mod look;
pub(crate) mod phrase;
pub(crate) mod platform;
pub(crate) mod proof;
pub(crate) mod reading;
pub(crate) mod report;
pub(crate) mod review;
pub(crate) mod serde_error;
pub(crate) mod task;
pub(crate) mod team;
pub(crate) mod terms;
pub(crate) mod time;
pub(crate) mod typed;
pub(crate) mod verdict;
pub(crate) mod words;

pub(crate) use pubverify_messages as message;

/// Shows a unit enum by its name in JSON.
macro_rules! display_as_json_name {
    ($($kind:ty),*) => {$(
        impl std::fmt::Display for $kind {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                serde::Serialize::serialize(self, formatter)
            }
        }
    )*};
}
pub(crate) use display_as_json_name;
