//! The HTTP clients, and how many idle connections they keep. Each is a file, and macOS allows a process 256.

use std::{
    collections::HashMap,
    sync::{Mutex, OnceLock, PoisonError},
    time::{Duration, Instant},
};

use reqwest::{Certificate, Client, redirect::Policy};

use super::{failure::root_cause, guard::PublicOnly};
use crate::domain::message::{Message, message};

const MOST_KEPT_HOSTS: usize = 24;
const MOST_IDLE_A_HOST: usize = 4;
const IDLE_FOR: Duration = Duration::from_secs(20);
/// What an HTTP/2 site may send ahead of a body that waits for a permit.
const STREAM_WINDOW: u32 = 512 << 10;
/// Wide enough that waiting bodies never hold up the others on their connection.
const CONNECTION_WINDOW: u32 = 128 * STREAM_WINDOW;

#[derive(Clone, Copy)]
pub(super) enum Route {
    /// Names are left to the proxy, which may itself be on loopback.
    Proxied,
    Direct,
    /// To public addresses only.
    Guarded,
}

/// Built on first use, since each loads the system's certificates.
type LazyClient = OnceLock<Result<Client, Message>>;

#[derive(Default)]
pub(super) struct Clients {
    /// By route.
    keeping: [LazyClient; 3],
    /// The same, for the hosts that find no place among the kept ones.
    closing: [LazyClient; 3],
    /// With the time of the last request to each.
    kept_hosts: Mutex<HashMap<String, Instant>>,
}

impl Clients {
    pub fn get(&self, host: &str, route: Route) -> &Result<Client, Message> {
        let (clients, most_idle) = if self.keeps(host, Instant::now()) {
            (&self.keeping, MOST_IDLE_A_HOST)
        } else {
            (&self.closing, 0)
        };
        clients[route as usize].get_or_init(|| build(route, most_idle))
    }

    fn keeps(&self, host: &str, now: Instant) -> bool {
        let mut hosts = self
            .kept_hosts
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        // The pool looks for idle connections only once in that time.
        hosts.retain(|_, used_at| now.duration_since(*used_at) < 2 * IDLE_FOR);
        let has_place = hosts.len() < MOST_KEPT_HOSTS || hosts.contains_key(host);
        if has_place {
            hosts.insert(host.to_owned(), now);
        }
        has_place
    }
}

/// The cryptography behind every TLS connection.
#[expect(
    deprecated,
    reason = "ring has no post-quantum key exchange, which no server requires"
)]
pub(crate) fn tls_provider() -> rustls::crypto::CryptoProvider {
    rustls::crypto::ring::default_provider()
}

fn build(route: Route, most_idle: usize) -> Result<Client, Message> {
    // An error means that the program has a provider already, which is then used.
    _ = tls_provider().install_default();
    let builder = Client::builder()
        .redirect(Policy::none())
        .referer(false)
        .pool_idle_timeout(IDLE_FOR)
        .pool_max_idle_per_host(most_idle)
        .http2_initial_stream_window_size(STREAM_WINDOW)
        .http2_initial_connection_window_size(CONNECTION_WINDOW)
        // Browsers put up with malformed headers, so sites keep sending them.
        .http1_ignore_invalid_headers_in_responses(true)
        .http1_allow_obsolete_multiline_headers_in_responses(true)
        .http1_allow_spaces_after_header_name_in_responses(true)
        .tls_certs_merge(own_certificates());
    let builder = match route {
        Route::Proxied => builder,
        Route::Direct => builder.no_proxy(),
        Route::Guarded => builder.no_proxy().dns_resolver(PublicOnly),
    };
    builder
        .build()
        .map_err(|error| message!("fetch-no-https", cause = root_cause(&error)))
}

/// The certificates in `SSL_CERT_FILE`, on the systems whose verifier does not read it by itself.
fn own_certificates() -> Vec<Certificate> {
    std::env::var_os("SSL_CERT_FILE")
        .filter(|_| cfg!(any(windows, target_vendor = "apple")))
        .and_then(|path| Certificate::from_pem_bundle(&std::fs::read(path).ok()?).ok())
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_gets_a_place_once_an_unused_one_gives_it_up() {
        let (clients, start) = (Clients::default(), Instant::now());
        assert!((0..MOST_KEPT_HOSTS).all(|host| clients.keeps(&host.to_string(), start)));
        assert!(!clients.keeps("late", start + IDLE_FOR));
        assert!(clients.keeps("0", start + IDLE_FOR));
        assert!(clients.keeps("late", start + 2 * IDLE_FOR));
    }
}
