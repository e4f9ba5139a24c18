//! The outbox, for its owner.
