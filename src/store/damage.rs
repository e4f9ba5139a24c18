//! Damaged records.
