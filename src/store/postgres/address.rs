//! A PostgreSQL URL, with the meaning that `psql` gives it.

use std::{error::Error as _, fmt, time::Duration};

use percent_encoding::percent_decode_str;
use tokio_postgres::config::{Config, Host, SslMode};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::tls::{self, Proof};
use crate::domain::error::{Result, fault};

#[derive(Clone)]
pub(crate) struct Address {
    pub(super) config: Config,
    pub(super) tls: MakeRustlsConnect,
}

impl Address {
    /// From what follows `postgres://`. No error repeats it, since it may hold a password.
    pub fn parse(url: &str) -> Result<Self> {
        const CURE: &str = "write postgres://user:password@host:5432/database, with @ : / ? % in the password as %40 %3A %2F %3F %25";
        let (base, query) = url.split_once('?').unwrap_or((url, ""));
        if base.matches('@').count() > 1 || (query.contains('@') && !query.contains('=')) {
            return Err(fault!("the URL can be read in two ways; {CURE}"));
        }
        // The driver knows neither the modes that verify nor a file of authorities.
        let own = |name: &str, variable: &str| {
            let given = query.split('&').find_map(|pair| pair.strip_prefix(name));
            given
                .map(|value| percent_decode_str(value).decode_utf8_lossy().into_owned())
                .or(from_env(variable))
        };
        let (mode, authority) = (
            own("sslmode=", "PGSSLMODE"),
            own("sslrootcert=", "PGSSLROOTCERT"),
        );
        let rest: Vec<&str> = query
            .split('&')
            .filter(|pair| !pair.starts_with("sslmode=") && !pair.starts_with("sslrootcert="))
            .collect();
        let mut config: Config = format!("postgres://{base}?{}", rest.join("&"))
            .parse()
            .map_err(|error: tokio_postgres::Error| {
                let cause = error.source().map(ToString::to_string).unwrap_or_default();
                let is_plain_word = |name: &str| {
                    name.bytes()
                        .all(|byte| byte.is_ascii_lowercase() || byte == b'_')
                };
                match cause
                    .strip_prefix("unknown option `")
                    .and_then(|name| name.strip_suffix('`'))
                {
                    Some(name) if is_plain_word(name) => {
                        fault!("the URL's option {name} is not supported; take it out")
                    }
                    _ => fault!("the URL cannot be read; {CURE}"),
                }
            })?;

        let is_system = authority.as_deref() == Some("system");
        let (encryption, proof) =
            match mode
                .as_deref()
                .unwrap_or(if is_system { "verify-full" } else { "prefer" })
            {
                "disable" => (SslMode::Disable, Proof::Nothing),
                "allow" | "prefer" if authority.is_none() => (SslMode::Prefer, Proof::Nothing),
                "require" if authority.is_none() => (SslMode::Require, Proof::Nothing),
                // Anyone can have a public authority's certificate for some other name.
                "allow" | "prefer" | "require" | "verify-ca"
                    if authority.is_some() && !is_system =>
                {
                    (SslMode::Require, Proof::Authority)
                }
                "allow" | "prefer" | "require" | "verify-ca" | "verify-full" => {
                    (SslMode::Require, Proof::AuthorityAndName)
                }
                _ => {
                    return Err(fault!(
                        "sslmode must be disable, prefer, require, verify-ca or verify-full"
                    ));
                }
            };
        // A machine that vanishes sends no goodbye, and would otherwise be waited for for hours.
        config
            .ssl_mode(encryption)
            .keepalives_idle(Duration::from_secs(15))
            .tcp_user_timeout(Duration::from_secs(30));
        config.keepalives_interval(Duration::from_secs(5));
        if config.get_connect_timeout().is_none() {
            config.connect_timeout(Duration::from_secs(8));
        }
        if config.get_application_name().is_none() {
            config.application_name("pubverify");
        }
        if config.get_hosts().is_empty() && config.get_hostaddrs().is_empty() {
            config.host(from_env("PGHOST").unwrap_or("localhost".into()));
        }
        if let Some(password) = from_env("PGPASSWORD").filter(|_| config.get_password().is_none()) {
            config.password(password);
        }
        Ok(Self {
            config,
            tls: tls::connector(proof, authority.as_deref().filter(|_| !is_system))?,
        })
    }
}

fn from_env(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let config = &self.config;
        let place = |(at, host): (usize, &Host)| {
            let port = config
                .get_ports()
                .get(at)
                .or(config.get_ports().first())
                .unwrap_or(&5432);
            match host {
                Host::Tcp(name) => format!("{name}:{port}"),
                #[cfg(unix)]
                Host::Unix(folder) => format!("{}:{port}", folder.display()),
            }
        };
        let places: Vec<String> = config.get_hosts().iter().enumerate().map(place).collect();
        let user = config
            .get_user()
            .map(|user| format!("{user}@"))
            .unwrap_or_default();
        write!(
            formatter,
            "postgres://{user}{}/{}",
            places.join(","),
            config.get_dbname().unwrap_or_default()
        )
    }
}

#[cfg(test)]
mod tests {
    use crate::store::Location;

    #[test]
    fn a_password_is_never_shown() {
        for (url, shown) in [
            (
                "postgresql://me:s3cret@db/posts?sslmode=require",
                "postgres://me@db:5432/posts",
            ),
            (
                " postgres://me@a:1,b:2/posts?password=s3cret\n",
                "postgres://me@a:1,b:2/posts",
            ),
            ("postgres://me:a@s3cret@db/posts", "%40"),
            ("postgres://me:a?s3cret@db/posts", "%3F"),
            ("postgres://me:s3cret@db:port/posts", "cannot be read"),
            (
                "postgres://me:s3cret@db/posts?sslcert=a",
                "sslcert is not supported",
            ),
            ("postgres://me:s3cret@db/posts?sslmode=on", "verify-full"),
            (
                "postgres://me:s3cret@db/posts?sslrootcert=missing.pem",
                "missing.pem",
            ),
            ("host=db password=s3cret", "is no URL"),
            ("mysql://me:s3cret@db/posts", "not known"),
        ] {
            let text = Location::parse(url)
                .map_or_else(|error| error.to_string(), |location| location.to_string());
            assert!(text.contains(shown) && !text.contains("s3cret"), "{text}");
        }
    }
}
