//! Checks with no store.
