//! What pubverify says to people, as data.
//!
//! A [`Message`] is a code and its arguments. It becomes English or Chinese only when it is shown,
//! from the Fluent files in `en/` and `zh/`. Text from a page, an agent or a user is an argument,
//! and is never translated.
//!
//! This crate is internal to `pubverify` and has no stable API.

mod argument;
mod catalogue;
#[cfg(test)]
mod coverage;
mod language;
mod message;
pub mod stored;

pub use argument::{Argument, ToArgument};
pub use catalogue::chinese_help;
pub use language::Language;
pub use message::Message;
pub use stored::Stored;

/// Makes a [`Message`]: `message!("cannot-read", path, cause = error.to_string())`.
///
/// The code is a literal, so that a test can match every use with both catalogues.
#[macro_export]
macro_rules! message {
    ($code:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::Message::coded(
            $code,
            vec![$((stringify!($name), $crate::message!(@argument $name $($value)?))),*],
        )
    };
    (@argument $name:ident) => { $crate::ToArgument::to_argument(&$name) };
    (@argument $name:ident $value:expr) => { $crate::ToArgument::to_argument(&$value) };
}
