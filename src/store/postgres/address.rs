//! Where a PostgreSQL server is, and how to speak to it.

use std::{fmt, time::Duration};

use tokio_postgres::config::{Config, Host, SslMode};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::{
    options::Options,
    tls::{self, CertificateCheck},
};
use crate::domain::{
    error::{Error, Result},
    message::message,
};

const USUAL_PORT: u16 = 5432;
/// A machine that vanishes sends no goodbye, and would otherwise be waited for for hours.
const DEFAULTS: [(&str, &str); 4] = [
    ("application_name", "pubverify"),
    ("connect_timeout", "8"),
    ("keepalives_idle", "15"),
    ("keepalives_interval", "5"),
];
const UNANSWERED_FOR: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub(crate) struct Address {
    pub(super) config: Config,
    pub(super) tls: MakeRustlsConnect,
}

/// Puts what `psql` takes into the driver's words.
fn translate(options: &mut Options) {
    if let Some(count) = options.take("keepalives_count") {
        options.set("keepalives_retries", &count);
    }
    match options.get("target_session_attrs") {
        Some("primary") => options.set("target_session_attrs", "read-write"),
        Some("standby") => options.set("target_session_attrs", "read-only"),
        Some("prefer-standby") => options.set("target_session_attrs", "any"),
        _ => {}
    }
    // The driver always speaks UTF-8, and never GSSAPI.
    options.take("client_encoding");
    if options.get("gssencmode") != Some("require") {
        options.take("gssencmode");
    }
    // TLS needs a name, even where the address is given.
    let host = options.get("hostaddr").unwrap_or("localhost").to_owned();
    options.set_default("host", &host);
}

/// The driver knows neither the modes that verify nor a file of authorities.
fn security(mode: Option<&str>, authority: Option<&str>) -> Result<(SslMode, CertificateCheck)> {
    let default = if authority == Some("system") {
        "verify-full"
    } else {
        "prefer"
    };
    Ok(match (mode.unwrap_or(default), authority) {
        ("disable", _) => (SslMode::Disable, CertificateCheck::Nothing),
        ("allow" | "prefer", None) => (SslMode::Prefer, CertificateCheck::Nothing),
        ("require", None) => (SslMode::Require, CertificateCheck::Nothing),
        // Anyone can have a public authority's certificate for some other name.
        ("verify-full", _)
        | ("allow" | "prefer" | "require" | "verify-ca", None | Some("system")) => {
            (SslMode::Require, CertificateCheck::AuthorityAndName)
        }
        ("allow" | "prefer" | "require" | "verify-ca", Some(_)) => {
            (SslMode::Require, CertificateCheck::Authority)
        }
        _ => return Err(Error::new(message!("store-sslmode"))),
    })
}

impl Address {
    /// From what follows `postgres://`. No error repeats it, since it may hold a password.
    pub fn parse(url: &str) -> Result<Self> {
        Self::parse_in(url, |name| std::env::var(name).ok())
    }

    fn parse_in(url: &str, variable: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let mut options = Options::parse(url)?;
        options.fill_in(variable);
        translate(&mut options);
        for (name, value) in DEFAULTS {
            options.set_default(name, value);
        }
        let mode = options.take("sslmode");
        let authority = options.take("sslrootcert");
        let hosts = options.take("host").unwrap_or_default();
        let mut config = options.to_config()?;
        for host in hosts.split(',') {
            config.host(host);
        }
        let is_socket = hosts.split(',').all(|host| host.starts_with('/'));
        let (encryption, proof) = match security(mode.as_deref(), authority.as_deref())? {
            _ if is_socket => (SslMode::Disable, CertificateCheck::Nothing),
            asked => asked,
        };
        config.ssl_mode(encryption).tcp_user_timeout(UNANSWERED_FOR);
        let file = authority
            .as_deref()
            .filter(|&authority| authority != "system");
        Ok(Self {
            config,
            tls: tls::connector(proof, file)?,
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let config = &self.config;
        let ports = config.get_ports();
        let server = |(position, host): (usize, &Host)| {
            let port = ports.get(position).or(ports.first()).unwrap_or(&USUAL_PORT);
            match host {
                Host::Tcp(name) => format!("{name}:{port}"),
                #[cfg(unix)]
                Host::Unix(folder) => format!("{}:{port}", folder.display()),
            }
        };
        let servers: Vec<String> = config.get_hosts().iter().enumerate().map(server).collect();
        let user = config
            .get_user()
            .map(|user| format!("{user}@"))
            .unwrap_or_default();
        let database = config.get_dbname().unwrap_or_default();
        write!(
            formatter,
            "postgres://{user}{}/{database}",
            servers.join(",")
        )
    }
}

#[cfg(test)]
mod tests {
    use tokio_postgres::config::TargetSessionAttrs;

    use super::*;

    fn parse(url: &str) -> Result<Address> {
        Address::parse_in(url, |_| None)
    }

    #[test]
    fn a_password_is_read_whole_wherever_it_stands() {
        for (url, password, shown) in [
            (
                "me:s3cret@db/posts?sslmode=require",
                "s3cret",
                "me@db:5432/posts",
            ),
            (
                "me@a:1,b/posts?password=s3cret",
                "s3cret",
                "me@a:1,b:5432/posts",
            ),
            (
                "db/posts?user=me@srv&password=s3cret",
                "s3cret",
                "me@srv@db:5432/posts",
            ),
            ("db?user=me&password=s3@cret", "s3@cret", "me@db:5432/"),
            ("me:s3?c=ret@db/posts", "s3?c=ret", "me@db:5432/posts"),
            ("me:12/s3cret@db/posts", "12/s3cret", "me@db:5432/posts"),
            (
                r"me:s3%40'c \ret@[::1]:6/posts",
                r"s3@'c \ret",
                "me@::1:6/posts",
            ),
        ] {
            let address = parse(url).unwrap();
            assert_eq!(
                address.config.get_password(),
                Some(password.as_bytes()),
                "{url}"
            );
            assert_eq!(address.to_string(), format!("postgres://{shown}"));
        }
    }

    #[test]
    fn no_refusal_shows_the_password() {
        for (url, words) in [
            ("me:a@s3cret@db/posts", "%40"),
            ("me:a/b?s3cret=c@db/posts", "%3F"),
            ("db?unknown=me@srv&password=s3cret", "two ways"),
            ("me@db/posts&password=s3cret", "two ways"),
            ("me:s3cret@db:port/posts", "cannot be read"),
            ("me@db/posts?password=a&s3cret", "cannot be read"),
            ("me:s3cret@db/posts?sslcert=a", "sslcert is not supported"),
            (
                "me:s3cret@db/posts?target_session_attrs=main",
                "target_session_attrs",
            ),
            ("me:s3cret@db/posts?gssencmode=require", "gssencmode"),
            ("me:s3cret@db/posts?sslmode=on", "verify-full"),
            ("me:s3cret@db/posts?sslrootcert=missing.pem", "missing.pem"),
        ] {
            let text = parse(url).err().unwrap().to_string();
            assert!(text.contains(words), "{url}: {text}");
            assert!(!text.contains("s3cret"), "{text}");
        }
    }

    #[test]
    fn the_environment_fills_in_only_what_the_url_leaves_out() {
        let variable = |name: &str| match name {
            "PGHOST" => Some("far".into()),
            "PGPORT" => Some("6432".into()),
            "PGUSER" => Some("us".into()),
            "PGDATABASE" => Some("ours".into()),
            _ => None,
        };
        for (url, shown) in [
            ("", "us@far:6432/ours"),
            ("db", "us@db:6432/ours"),
            ("me@db:1/posts", "me@db:1/posts"),
            ("db/posts?port=2", "us@db:2/posts"),
        ] {
            let address = Address::parse_in(url, variable).unwrap();
            assert_eq!(address.to_string(), format!("postgres://{shown}"));
        }
    }

    #[test]
    fn the_options_of_psql_are_understood() {
        let url = "db/posts?target_session_attrs=primary&keepalives_count=4&gssencmode=disable&client_encoding=UTF8";
        let config = parse(url).unwrap().config;
        assert_eq!(
            config.get_target_session_attrs(),
            TargetSessionAttrs::ReadWrite
        );
        assert_eq!(config.get_keepalives_retries(), Some(4));
    }

    #[test]
    fn a_socket_needs_no_tls() {
        let config = parse("/posts?host=/run/postgresql&sslmode=require")
            .unwrap()
            .config;
        assert_eq!(config.get_ssl_mode(), SslMode::Disable);
    }
}
