//! Merges tasks.
