//! What the unit tests share.

use std::path::Path;

use proptest::test_runner::{Config as Runs, RngSeed};

use crate::config::Config;

pub(crate) fn config(text: &str) -> Config {
    Config::parse(text, Path::new("config.toml"), None).unwrap()
}

pub(crate) fn seeded(cases: u32) -> Runs {
    Runs {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Runs::default()
    }
}
