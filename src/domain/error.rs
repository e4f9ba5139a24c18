//! The one error type. It is for what keeps pubverify from working, never for a post's bad news.

use std::{fmt, path::Path};

/// Bad usage, input or configuration. Its message names the place and the cure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    kind: Kind,
}

/// What decides an exit code or an HTTP status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    BadInput,
    NotFound,
    Refused,
    /// The database is away or full.
    Transient,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            kind: Kind::BadInput,
        }
    }

    pub(crate) fn not_found(self) -> Self {
        Self {
            kind: Kind::NotFound,
            ..self
        }
    }

    pub(crate) fn refused(self) -> Self {
        Self {
            kind: Kind::Refused,
            ..self
        }
    }

    pub(crate) fn transient(self) -> Self {
        Self {
            kind: Kind::Transient,
            ..self
        }
    }

    pub(crate) fn is_not_found(&self) -> bool {
        self.kind == Kind::NotFound
    }

    pub(crate) fn is_refusal(&self) -> bool {
        self.kind == Kind::Refused
    }

    pub(crate) fn is_transient(&self) -> bool {
        self.kind == Kind::Transient
    }

    /// The same error, with where it stands.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self {
            message: format!("{place}: {}", self.message),
            ..self
        }
    }

    pub(crate) fn reading(path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(format!(
            "cannot read {}: {cause}; check the path and its permissions",
            path.display()
        ))
    }

    pub(crate) fn writing(path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(format!(
            "cannot write {}: {cause}; check that its folder exists, that the disk has room, and that no program has it open",
            path.display()
        ))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Like `format!`, for an [`Error`].
macro_rules! fault {
    ($($part:tt)*) => { $crate::domain::error::Error::new(format!($($part)*)) };
}
pub(crate) use fault;
