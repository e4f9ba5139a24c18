//! Readings of counts become a snapshot, version 3.
//!
//! One rule gives every figure of reads. Reads only rise, so at any moment a post's total lies between its last
//! reading before and its first after, and it is 0 when the post is published. So each figure has a low and a high
//! bound, and an estimate on the straight line between the readings.
//!
//! A snapshot carries its [`Input`], and is verified by computing it again. So no formula may change within a
//! version, and a snapshot holds codes where a person would want sentences. What each figure means is one row of
//! the table in `table.rs`.

mod account;
mod articles;
mod comparison;
mod content;
mod curve;
mod earned;
mod followers;
pub mod input;
mod notes;
mod number;
mod period;
mod publishing;
mod range;
mod snapshot;
mod stated;
mod table;
#[cfg(test)]
mod tests;

pub use self::{
    articles::first_hours_end,
    curve::{NEAR, needed},
    input::Input,
    notes::{Note, Reason},
    number::Figure,
    period::{Basis, Direction, ReadsSource},
    snapshot::{AccountFigures, Figures, InputFault, Invalid, SOURCE, Snapshot, VERSION, compute},
    table::{
        AgentFigures, Article, ArticleCopy, Content, FigureRow, Followers, Growth, LeftOut, Period,
        PostFigures, Publishing, Subject, Sums, TimeSpan, Unit, lookup, rows,
    },
};
