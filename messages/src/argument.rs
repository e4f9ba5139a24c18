//! The values that fill a message's blanks.

use std::{
    borrow::Cow,
    path::{Path, PathBuf},
};

use crate::Message;

/// One value in a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// A number, which may choose a plural.
    Integer(i64),
    /// Text as it is, or another message.
    Message(Message),
}

/// What [`message!`](crate::message) accepts as an argument.
pub trait ToArgument {
    /// This value, as a message keeps it.
    fn to_argument(&self) -> Argument;
}

impl<T: ToArgument + ?Sized> ToArgument for &T {
    fn to_argument(&self) -> Argument {
        T::to_argument(self)
    }
}

impl ToArgument for Message {
    fn to_argument(&self) -> Argument {
        Argument::Message(self.clone())
    }
}

impl ToArgument for Path {
    fn to_argument(&self) -> Argument {
        self.to_string_lossy().to_argument()
    }
}

impl ToArgument for PathBuf {
    fn to_argument(&self) -> Argument {
        self.as_path().to_argument()
    }
}

macro_rules! texts {
    ($($text:ty),*) => {$(
        impl ToArgument for $text {
            fn to_argument(&self) -> Argument {
                Argument::Message(self.to_string().into())
            }
        }
    )*};
}
texts!(str, String, Cow<'_, str>, char, bool);

/// Fluent holds numbers as floats, which are exact up to here.
const LARGEST_EXACT: u64 = 1 << 53;

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl ToArgument for $integer {
            fn to_argument(&self) -> Argument {
                match i64::try_from(*self as i128) {
                    Ok(number) if number.unsigned_abs() <= LARGEST_EXACT => Argument::Integer(number),
                    _ => self.to_string().to_argument(),
                }
            }
        }
    )*};
}
integers!(i8, i16, i32, i64, u8, u16, u32, u64, usize);
