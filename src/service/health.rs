//! Whether all is well.
