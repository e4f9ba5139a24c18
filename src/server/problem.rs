//! An answer that is no success.

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde_json::json;

use crate::domain::{
    error::{Error, ErrorKind},
    message::{Message, message},
};

pub(super) struct HttpError(pub StatusCode, pub Message);

impl HttpError {
    pub fn bad_request(message: Message) -> Self {
        Self(StatusCode::BAD_REQUEST, message)
    }

    /// The server's own faults name its database, so their details stay in the log.
    fn logged(error: &Error, status: StatusCode, instead: Message) -> Self {
        tracing::error!("{error}");
        Self(status, instead)
    }
}

impl From<Error> for HttpError {
    fn from(error: Error) -> Self {
        let message = error.message().clone();
        match error.kind() {
            ErrorKind::BadInput => Self::bad_request(message),
            ErrorKind::NotFound => Self(StatusCode::NOT_FOUND, message),
            ErrorKind::Refused => Self(StatusCode::FORBIDDEN, message),
            ErrorKind::Transient => Self::logged(
                &error,
                StatusCode::SERVICE_UNAVAILABLE,
                message!("server-database-away"),
            ),
            ErrorKind::Internal => Self::logged(
                &error,
                StatusCode::INTERNAL_SERVER_ERROR,
                message!("server-internal-fault"),
            ),
        }
    }
}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        let Self(status, message) = self;
        let advice = match status {
            StatusCode::UNAUTHORIZED => Some([("www-authenticate", "Bearer")]),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                Some([("retry-after", "1")])
            }
            _ => None,
        };
        (status, advice, Json(json!({"error": message}))).into_response()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_servers_own_fault_is_not_blamed_on_the_caller_or_shown_to_it() {
        let error = Error::new("/srv/store.db has stopped");
        for (error, status) in [(error.clone().internal(), 500), (error.transient(), 503)] {
            let HttpError(given, message) = error.into();
            assert_eq!(given, status);
            assert!(!message.to_string().contains("store.db"));
        }
    }
}
