//! Links the unoptimised program on Linux at a fixed address.
//!
//! It has some 300,000 pointers to relocate, which took longer than most commands in the end-to-end tests.
//! A release build stays position-independent.

fn main() {
    println!("cargo::rerun-if-changed=src/build.rs");
    let is = |name, value| std::env::var(name).is_ok_and(|set| set == value);
    if is("PROFILE", "debug")
        && is("CARGO_CFG_TARGET_OS", "linux")
        && is("CARGO_CFG_TARGET_ENV", "gnu")
    {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
