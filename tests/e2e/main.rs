//! The binary, end to end, against loopback servers. One test binary keeps the build quick.

mod api;
mod browser;
mod channels;
mod check;
mod cluster;
mod dashboard;
mod databases;
mod fetch;
mod figures;
mod lists;
mod more_platforms;
mod pages;
mod platforms;
mod replay;
mod runner;
mod serving;
mod stories;
mod team;
mod watching;
mod web;
mod world;
