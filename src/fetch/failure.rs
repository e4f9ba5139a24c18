//! Why a request got no whole reply, in words that name the cause.

use std::{error::Error, io, time::Duration};

use pubverify_probes::Obstacle;
use rustls::{AlertDescription, CertificateError};

use super::guard::{self, PrivateAddress};
use crate::domain::{
    message::{Message, message},
    phrase,
};

#[derive(Debug)]
pub(crate) enum FetchFailure {
    /// Worth another try.
    Transient(Obstacle),
    /// It used up its time, and so would the next request to that host.
    Stalled(Obstacle),
    Lasting(Obstacle),
}

/// The request that failed. It names the host but never the URL, which for a channel is a secret.
pub(super) struct Attempt<'a> {
    pub host: &'a str,
    pub is_proxied: bool,
    pub timeout: Duration,
}

impl FetchFailure {
    pub fn into_obstacle(self) -> Obstacle {
        let (Self::Transient(obstacle) | Self::Stalled(obstacle) | Self::Lasting(obstacle)) = self;
        obstacle
    }

    pub(super) fn lasting(cause: Message) -> Self {
        Self::Lasting(Obstacle::new(cause))
    }

    pub(super) fn timed_out(Attempt { host, timeout, .. }: &Attempt<'_>) -> Self {
        let seconds = timeout.as_secs_f64().to_string();
        Self::Stalled(unreachable(message!("fetch-timed-out", host, seconds)))
    }

    pub(super) fn of(error: &reqwest::Error, attempt: &Attempt<'_>) -> Self {
        let (host, cause) = (attempt.host, root_cause(error));
        if error.is_timeout() {
            return Self::timed_out(attempt);
        }
        if find::<PrivateAddress>(error).is_some() {
            return Self::lasting(guard::refusal(host));
        }
        if let Some(fault) = find::<rustls::Error>(error).and_then(|tls| tls_fault(tls, host)) {
            return Self::Lasting(unreachable(fault));
        }
        if error.is_connect() {
            let cause = message!(
                "fetch-cannot-connect",
                host,
                cause,
                proxied = attempt.is_proxied
            );
            return Self::Transient(Obstacle {
                is_offline: is_offline(error, attempt),
                ..unreachable(cause)
            });
        }
        if is_badly_packed(error) {
            return Self::lasting(message!("fetch-cannot-unpack", host, cause));
        }
        Self::Transient(unreachable(message!("fetch-broke-off", host, cause)))
    }
}

fn unreachable(cause: Message) -> Obstacle {
    Obstacle {
        is_unreachable: true,
        ..Obstacle::new(cause)
    }
}

/// `None` for a fault that may pass, such as a damaged record.
fn tls_fault(error: &rustls::Error, host: &str) -> Option<Message> {
    let kind = match error {
        rustls::Error::InvalidCertificate(CertificateError::ExpiredContext { .. }) => "expired",
        rustls::Error::InvalidCertificate(CertificateError::NotValidForNameContext { .. }) => {
            "another_name"
        }
        _ => "tls",
    };
    let cause = translated(kind, error);
    match error {
        rustls::Error::InvalidCertificate(CertificateError::UnknownIssuer) => {
            Some(message!("fetch-unknown-issuer", host))
        }
        rustls::Error::InvalidCertificate(_) => {
            Some(message!("fetch-bad-certificate", host, cause))
        }
        rustls::Error::PeerIncompatible(_)
        | rustls::Error::AlertReceived(
            AlertDescription::HandshakeFailure
            | AlertDescription::ProtocolVersion
            | AlertDescription::InsufficientSecurity,
        ) => Some(Message::clauses([
            message!("fetch-old-tls", host, cause),
            phrase::advice(message!("fetch-old-tls-advice")),
        ])),
        _ => None,
    }
}

/// Behind a proxy the only connection that this machine makes is to the proxy.
fn is_offline(error: &reqwest::Error, attempt: &Attempt<'_>) -> bool {
    use io::ErrorKind::{ConnectionRefused, HostUnreachable, NetworkDown, NetworkUnreachable};
    causes(error)
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| match cause.kind() {
            NetworkDown | NetworkUnreachable => true,
            ConnectionRefused | HostUnreachable => attempt.is_proxied,
            _ => false,
        })
}

/// Under the client's own errors, a decompressor's is an I/O error, and the connection's is not.
fn is_badly_packed(error: &reqwest::Error) -> bool {
    let first = causes(error).find(|cause| !cause.is::<reqwest::Error>());
    let kind = first
        .and_then(|cause| cause.downcast_ref())
        .map(io::Error::kind);
    error.is_decode() && kind.is_some_and(|kind| kind != io::ErrorKind::UnexpectedEof)
}

/// Every error under `error`, including the one inside an I/O error, which `source` skips.
fn causes(error: &reqwest::Error) -> impl Iterator<Item = &(dyn Error + 'static)> {
    std::iter::successors(error.source(), |&cause| {
        match cause.downcast_ref::<io::Error>() {
            Some(outer) => outer.get_ref().map(|inner| inner as _),
            None => cause.source(),
        }
    })
}

fn find<T: Error + 'static>(error: &reqwest::Error) -> Option<&T> {
    causes(error).find_map(|cause| cause.downcast_ref())
}

/// A library's own words are English, so a reader of another language is told only their `kind`.
fn translated(kind: &str, cause: &dyn Error) -> Message {
    message!("fetch-cause", kind, words = cause.to_string())
}

pub(super) fn root_cause(error: &reqwest::Error) -> Message {
    let Some(root) = causes(error).last() else {
        return message!("fetch-no-cause");
    };
    let kind = match find::<io::Error>(error).map(io::Error::kind) {
        Some(io::ErrorKind::ConnectionRefused) => "refused",
        Some(io::ErrorKind::ConnectionReset | io::ErrorKind::UnexpectedEof) => "cut",
        Some(io::ErrorKind::NetworkDown | io::ErrorKind::NetworkUnreachable) => "offline",
        _ if error.is_connect() => "unreachable",
        _ => "other",
    };
    translated(kind, root)
}
