//! Keeps a public page from steering pubverify into the user's own network.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use pubverify_probes::Obstacle;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::{Host, Url};

use crate::domain::message::{Message, message};

/// 198.18.0.0/15 counts as public: desktop proxies resolve every name into it.
pub(crate) fn is_private(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(v4) => {
            v4.is_private()
                || v4.is_loopback()
                || v4.is_link_local()
                || matches!(
                    v4.octets(),
                    [0 | 224.., ..] | [100, 64..=127, ..] | [192, 0, 0, _]
                )
        }
        IpAddr::V6(v6) => match v6.segments() {
            // These carry an IPv4 address: the old compatible form, NAT64 and 6to4.
            [0, 0, 0, 0, 0, 0, high, low]
            | [0x64, 0xff9b, _, _, _, _, high, low]
            | [0x2002, high, low, ..] => {
                is_private(Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)).into())
            }
            [first, ..] => first >= 0xfc00,
        },
    }
}

/// Whether the URL shows by itself, with no look-up, that it is private.
pub(crate) fn looks_private(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => is_private(address.into()),
        Some(Host::Ipv6(address)) => is_private(address.into()),
        Some(Host::Domain(name)) => {
            let name = name.trim_end_matches('.');
            !name.contains('.')
                || [
                    ".localhost",
                    ".local",
                    ".localdomain",
                    ".internal",
                    ".lan",
                    ".home.arpa",
                ]
                .iter()
                .any(|ending| name.ends_with(ending))
        }
        None => true,
    }
}

pub(crate) fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    }
}

pub(crate) fn refusal(host: &str) -> Message {
    message!("fetch-private-address", host)
}

/// `url` as it may be asked for: on the web, and with no name or password, which would be sent as a login.
pub(super) fn web_address(mut url: Url) -> Result<Url, Obstacle> {
    let is_web = matches!(url.scheme(), "http" | "https");
    if is_web && url.set_username("").and(url.set_password(None)).is_ok() {
        return Ok(url);
    }
    Err(Obstacle::new(message!(
        "fetch-not-the-web",
        scheme = url.scheme()
    )))
}

#[derive(Debug)]
pub(super) struct PrivateAddress;

impl std::fmt::Display for PrivateAddress {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("the name resolves to a private address")
    }
}

impl std::error::Error for PrivateAddress {}

/// Guards at the moment of connecting, so that a name cannot change its address after the check.
pub(super) struct PublicOnly;

impl Resolve for PublicOnly {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(async move {
            let public: Vec<SocketAddr> = tokio::net::lookup_host((name.as_str(), 0))
                .await?
                .filter(|address| !is_private(address.ip()))
                .collect();
            if public.is_empty() {
                return Err(PrivateAddress.into());
            }
            Ok(Box::new(public.into_iter()) as Addrs)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn private(host: &str) -> bool {
        looks_private(&Url::parse(&format!("http://{host}/")).unwrap())
    }

    #[test]
    fn private_addresses_are_known_in_every_spelling() {
        let literal = [
            "127.0.0.1",
            "2130706433",
            "0x7f.1",
            "0.0.0.0",
            "10.1.2.3",
            "172.31.0.1",
            "192.168.1.1",
            "169.254.1.1",
            "100.64.0.1",
        ];
        let wrapped = [
            "[::1]",
            "[::]",
            "[::ffff:10.0.0.1]",
            "[64:ff9b::7f00:1]",
            "[2002:c0a8:101::]",
            "[fd00::1]",
            "[fe80::1]",
        ];
        for host in literal.into_iter().chain(wrapped).chain([
            "localhost",
            "LOCALHOST.",
            "a.localhost",
            "nas.local",
            "intranet",
        ]) {
            assert!(private(host), "{host}");
        }
    }

    #[test]
    fn public_addresses_and_the_range_of_desktop_proxies_pass() {
        for host in [
            "blog.csdn.net",
            "203.0.113.9",
            "172.32.0.1",
            "198.18.0.7",
            "198.19.255.1",
            "[2001:db8::1]",
            "localhost.example",
        ] {
            assert!(!private(host), "{host}");
        }
    }

    #[tokio::test]
    async fn a_name_that_resolves_to_loopback_gives_no_address() {
        let error = PublicOnly
            .resolve("localhost".parse().unwrap())
            .await
            .err()
            .unwrap();
        assert!(error.is::<PrivateAddress>());
    }
}
