//! The binary, end to end, against loopback servers. One test binary keeps the build quick.

mod channels;
mod check;
mod fetch;
mod figures;
mod lists;
mod pages;
mod platforms;
mod replay;
mod runner;
mod stories;
mod watching;
mod web;
mod world;
