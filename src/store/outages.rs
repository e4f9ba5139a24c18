//! Our own outages.
