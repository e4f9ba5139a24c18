//! The one error type. It is for what keeps pubverify from working, never for a post's bad news.

use std::{fmt, io, path::Path};

use super::message::{Message, message};

/// Bad usage, input or configuration. Its message names the place and the cure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: Message,
    kind: ErrorKind,
}

/// Whose fault it is, which decides an exit code or an HTTP status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ErrorKind {
    BadInput,
    NotFound,
    /// The caller may not do this.
    Refused,
    /// The database is away, busy or full. The same request may work later.
    Transient,
    /// A damaged record, or a fault of pubverify's own.
    Internal,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// Bad input, unless one of the next four methods says otherwise.
    pub(crate) fn new(message: impl Into<Message>) -> Self {
        Self {
            message: message.into(),
            kind: ErrorKind::BadInput,
        }
    }

    pub(crate) fn not_found(self) -> Self {
        self.of_kind(ErrorKind::NotFound)
    }

    pub(crate) fn refused(self) -> Self {
        self.of_kind(ErrorKind::Refused)
    }

    pub(crate) fn transient(self) -> Self {
        self.of_kind(ErrorKind::Transient)
    }

    pub(crate) fn internal(self) -> Self {
        self.of_kind(ErrorKind::Internal)
    }

    fn of_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    pub(crate) fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn is_refusal(&self) -> bool {
        self.kind == ErrorKind::Refused
    }

    pub(crate) fn is_transient(&self) -> bool {
        self.kind == ErrorKind::Transient
    }

    pub(crate) fn message(&self) -> &Message {
        &self.message
    }

    /// The same error, with where it stands: a flag, a field, a line.
    pub(crate) fn at(self, place: impl Into<Message>) -> Self {
        let place: Message = place.into();
        Self {
            message: message!("at-place", place, message = self.message),
            ..self
        }
    }

    /// Undoes the last [`Self::at`].
    pub(crate) fn without_place(self) -> Self {
        let inner = self.message.inner("message").cloned();
        Self {
            message: inner.unwrap_or(self.message),
            ..self
        }
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        self.at(path.display().to_string())
    }

    pub(crate) fn reading(path: &Path, cause: io::Error) -> Self {
        if cause.kind() == io::ErrorKind::NotFound {
            return Self::new(message!("file-not-found", path));
        }
        Self::new(message!("cannot-read", path, cause = cause.to_string()))
    }

    /// Of a temporary file.
    pub(crate) fn scratch(cause: impl fmt::Display) -> Self {
        Self::new(message!("file-no-scratch", cause = cause.to_string())).internal()
    }

    pub(crate) fn writing(path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(message!("cannot-write", path, cause = cause.to_string()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(formatter)
    }
}

impl std::error::Error for Error {}
