//! A PostgreSQL URL as `psql` reads it: a set of options, which the environment fills in.
//!
//! The driver's own reader takes an `@` in the query for the end of the password.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;

use crate::domain::{
    error::{Error, Result},
    message::message,
};

const KNOWN: [&str; 24] = [
    "application_name",
    "channel_binding",
    "client_encoding",
    "connect_timeout",
    "dbname",
    "gssencmode",
    "host",
    "hostaddr",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "keepalives_retries",
    "load_balance_hosts",
    "options",
    "password",
    "port",
    "sslcert",
    "sslkey",
    "sslmode",
    "sslnegotiation",
    "sslrootcert",
    "target_session_attrs",
    "user",
];
const VARIABLES: [(&str, &str); 7] = [
    ("host", "PGHOST"),
    ("port", "PGPORT"),
    ("user", "PGUSER"),
    ("password", "PGPASSWORD"),
    ("dbname", "PGDATABASE"),
    ("sslmode", "PGSSLMODE"),
    ("sslrootcert", "PGSSLROOTCERT"),
];

/// No value is empty. It has no `Debug`, since it may hold a password.
#[derive(Default)]
pub(super) struct Options(BTreeMap<String, String>);

/// It repeats nothing of the URL.
fn unreadable() -> Error {
    Error::new(message!("store-url-unreadable"))
}

/// The user and password, and the rest. They may hold a bare `/` or a bare `?`, but not `/` and then `?`.
fn split_credentials(url: &str) -> (&str, &str) {
    let Some((before, rest)) = url.split_once('@') else {
        return ("", url);
    };
    let is_in_query = before.split_once('?').is_some_and(|(base, query)| {
        base.contains('/')
            || query
                .split_once('=')
                .is_some_and(|(name, _)| KNOWN.contains(&name))
    });
    if is_in_query {
        ("", url)
    } else {
        (before, rest)
    }
}

fn split_port(server: &str) -> (&str, &str) {
    match server
        .strip_prefix('[')
        .and_then(|rest| rest.split_once(']'))
    {
        Some((host, port)) => (host, port.strip_prefix(':').unwrap_or(port)),
        None => server.split_once(':').unwrap_or((server, "")),
    }
}

impl Options {
    /// From what follows `postgres://`.
    pub fn parse(url: &str) -> Result<Self> {
        let (credentials, rest) = split_credentials(url);
        let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
        let (base, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (servers, database) = base.split_once('/').unwrap_or((base, ""));
        let (hosts, ports): (Vec<_>, Vec<_>) = servers.split(',').map(split_port).unzip();
        // Hosts, users and databases are shown in errors, so no part of a password may be taken for one.
        if base.contains('@') || base.contains("password=") || user.contains(['?', '=']) {
            return Err(Error::new(message!("store-url-ambiguous")));
        }
        if !ports.concat().bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(unreadable());
        }

        let mut options = Self::default();
        options.set_encoded("user", user)?;
        options.set_encoded("password", password)?;
        options.set_encoded("host", &hosts.join(","))?;
        options.set_encoded("dbname", database)?;
        if !ports.concat().is_empty() {
            options.set("port", &ports.join(","));
        }
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            let (name, value) = pair.split_once('=').ok_or_else(unreadable)?;
            options.set_encoded(name, value)?;
        }
        Ok(options)
    }

    fn set_encoded(&mut self, name: &str, value: &str) -> Result<()> {
        let decoded = percent_decode_str(value)
            .decode_utf8()
            .map_err(|_| unreadable())?;
        self.set(name, &decoded);
        Ok(())
    }

    pub fn set(&mut self, name: &str, value: &str) {
        if !value.is_empty() {
            self.0.insert(name.into(), value.into());
        }
    }

    pub fn set_default(&mut self, name: &str, value: &str) {
        if self.get(name).is_none() {
            self.set(name, value);
        }
    }

    pub fn fill_in(&mut self, variable: impl Fn(&str) -> Option<String>) {
        for (option, name) in VARIABLES {
            self.set_default(option, &variable(name).unwrap_or_default());
        }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        self.0.remove(name)
    }

    /// As the driver's settings.
    pub fn to_config(&self) -> Result<tokio_postgres::Config> {
        let mut pairs = Vec::new();
        for (name, value) in &self.0 {
            if !name
                .bytes()
                .all(|byte| byte.is_ascii_lowercase() || byte == b'_')
            {
                return Err(unreadable());
            }
            let quoted = value.replace('\\', r"\\").replace('\'', r"\'");
            let pair = format!("{name}='{quoted}'");
            // One at a time, to know which is at fault.
            if pair.parse::<tokio_postgres::Config>().is_err() {
                return Err(Error::new(message!("store-url-option", name)));
            }
            pairs.push(pair);
        }
        pairs.join(" ").parse().map_err(|_| unreadable())
    }
}
