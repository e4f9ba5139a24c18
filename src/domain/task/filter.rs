//! Which tasks.
