//! The binary, end to end, against loopback servers. One test binary keeps the build quick.

mod check;
mod fetch;
mod pages;
mod platforms;
mod replay;
mod web;
mod world;
