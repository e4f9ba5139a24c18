//! The work that nobody asks for: due looks, the outbox, the watchdog and the nightly chain.

mod chores;
mod nightly;
mod scheduler;
mod summary;

use crate::service::{App, Courier, SEND_WITHIN, Stop};
