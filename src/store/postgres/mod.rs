//! The store on PostgreSQL, in the schema `pubverify`, for any number of processes.
//!
//! Claims run side by side and skip each other's rows. Writes take turns under one advisory lock,
//! as they do on SQLite, so every transaction has the same meaning on both.

mod address;
mod tls;

use std::{collections::HashMap, error::Error as StdError, time::Duration};

use bytes::BytesMut;
use tokio::runtime::Runtime;
use tokio_postgres::{
    Client, Statement,
    types::{FromSql, IsNull, ToSql, Type, to_sql_checked},
};

pub(super) use self::address::Address;
use super::sql::{Access, Database, Failure, Row, SqlResult, Value};

/// The bytes of "pubverif".
const WRITE_LOCK: i64 = i64::from_be_bytes(*b"pubverif");
/// Local, so that a pooler may share the session. A frozen worker loses its locks after the idle time.
const SETTINGS: &str = "SET LOCAL search_path = pubverify; SET LOCAL jit = off; SET LOCAL lock_timeout = '20s'; \
                        SET LOCAL idle_in_transaction_session_timeout = '30s'";
const MOST_PREPARED: usize = 256;
const CONNECT_WITHIN: Duration = Duration::from_secs(20);

pub(super) struct Postgres {
    prepared: HashMap<String, Statement>,
    client: Client,
    /// Its own, since the store's thread is not one of Tokio's.
    runtime: Runtime,
}

impl From<tokio_postgres::Error> for Failure {
    fn from(error: tokio_postgres::Error) -> Self {
        let Some(refusal) = error.as_db_error() else {
            return from_the_way_there(&error);
        };
        let (code, said) = (refusal.code().code(), refusal.message());
        match (code, code.get(..2)) {
            ("53100", _) => Self::full_disk(said),
            // Connection, rollback, resources, shutdown; a lock's or an idle timeout; a standby that was the primary.
            (_, Some("08" | "40" | "53" | "57")) | ("55P03" | "25P03" | "25006", _) => {
                Self::Transient(said.into())
            }
            (_, Some("28")) => Self::Lasting(
                format!("{said}; check the user and password, and the server's pg_hba.conf").into(),
            ),
            ("3D000", _) => {
                Self::Lasting(format!("{said}; make it with `createdb`, or check its name").into())
            }
            ("42501", _) => Self::Lasting(
                format!(
                    "{said}; let this user own the database, or a schema named pubverify in it"
                )
                .into(),
            ),
            _ => Self::Lasting(said.into()),
        }
    }
}

/// An error that the server did not send.
fn from_the_way_there(error: &tokio_postgres::Error) -> Failure {
    let cause = error
        .source()
        .map_or_else(|| error.to_string(), |cause| format!("{error}: {cause}"));
    let transport = error
        .source()
        .and_then(|cause| cause.downcast_ref::<std::io::Error>());
    let is_tls = transport
        .and_then(std::io::Error::get_ref)
        .is_some_and(|inner| inner.is::<rustls::Error>());
    if is_tls {
        Failure::Lasting(
            format!("{cause}; check the host's name, and name its authority with sslrootcert=FILE")
                .into(),
        )
    } else if transport.is_some() || error.is_closed() {
        Failure::Transient(format!("{cause}; check that PostgreSQL is running there").into())
    } else {
        Failure::Lasting(format!("{cause}; check the URL's password and sslmode").into())
    }
}

impl Postgres {
    pub fn connect(address: &Address) -> SqlResult<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .map_err(|error| Failure::Transient(error.to_string().into()))?;
        let (client, connection) = runtime
            .block_on(async {
                tokio::time::timeout(CONNECT_WITHIN, address.config.connect(address.tls.clone()))
                    .await
            })
            .map_err(|_| {
                Failure::Transient("it does not answer; check the host and the port".into())
            })??;
        runtime.spawn(connection);
        Ok(Self {
            prepared: HashMap::new(),
            client,
            runtime,
        })
    }

    fn prepare(&mut self, sql: &str) -> SqlResult<Statement> {
        if let Some(statement) = self.prepared.get(sql) {
            return Ok(statement.clone());
        }
        if self.prepared.len() >= MOST_PREPARED {
            self.prepared.clear();
        }
        let own = sql
            .replace('?', "$")
            .replace("{locked}", "FOR UPDATE")
            .replace("{unclaimed}", "FOR UPDATE SKIP LOCKED");
        let statement = self.runtime.block_on(self.client.prepare(&own))?;
        self.prepared.insert(sql.into(), statement.clone());
        Ok(statement)
    }
}

impl Database for Postgres {
    fn begin(&mut self, access: Access) -> SqlResult<()> {
        self.script(&match access {
            // A plan made for any status would look for the rare ones by reading every task.
            Access::Read => format!("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {SETTINGS}; SET LOCAL plan_cache_mode = force_custom_plan"),
            Access::Claim => format!("BEGIN ISOLATION LEVEL READ COMMITTED; {SETTINGS}"),
            Access::Write => {
                format!("BEGIN ISOLATION LEVEL READ COMMITTED; {SETTINGS}; SELECT pg_advisory_xact_lock({WRITE_LOCK})")
            }
        })
    }

    fn script(&mut self, sql: &str) -> SqlResult<()> {
        let own = sql
            .replace(
                "{id}",
                "BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY",
            )
            .replace("{bytes}", "BYTEA");
        Ok(self.runtime.block_on(self.client.batch_execute(&own))?)
    }

    fn query(&mut self, sql: &str, parameters: &[Value]) -> SqlResult<Vec<Row>> {
        let statement = self.prepare(sql)?;
        let parameters: Vec<&(dyn ToSql + Sync)> =
            parameters.iter().map(|value| value as _).collect();
        let rows = self
            .runtime
            .block_on(self.client.query(&statement, &parameters))?;
        let columns: std::sync::Arc<[String]> = statement
            .columns()
            .iter()
            .map(|column| column.name().into())
            .collect();
        let own = |row: tokio_postgres::Row| {
            (0..row.len())
                .map(|at| row.try_get(at))
                .collect::<Result<_, _>>()
                .map(|values| Row {
                    columns: columns.clone(),
                    values,
                })
        };
        Ok(rows.into_iter().map(own).collect::<Result<_, _>>()?)
    }

    fn version(&mut self) -> SqlResult<usize> {
        let database: &mut dyn Database = self;
        let tables = database.query(
            "SELECT tablename::text FROM pg_tables WHERE schemaname = 'pubverify'",
            &[],
        )?;
        if tables.is_empty() {
            return Ok(0);
        }
        if tables.iter().all(|table| table.text(0) != "format") {
            return Err(Failure::Lasting(
                "its schema pubverify holds another program's tables, and was left untouched; use another database"
                    .into(),
            ));
        }
        // By its full name, since a search path quietly skips a schema that this user may not read.
        let version = database
            .number("SELECT version FROM pubverify.format", &[])?
            .unwrap_or(0);
        Ok(version.try_into().unwrap_or(usize::MAX))
    }

    fn set_version(&mut self, version: usize) -> SqlResult<()> {
        // A schema that an administrator has made needs no right to make one.
        if self
            .query(
                "SELECT 1 FROM pg_namespace WHERE nspname = 'pubverify'",
                &[],
            )?
            .is_empty()
        {
            self.script("CREATE SCHEMA pubverify")?;
        }
        self.script(&format!(
            "CREATE TABLE IF NOT EXISTS pubverify.format (version BIGINT PRIMARY KEY); \
             DELETE FROM format; INSERT INTO format VALUES ({version})"
        ))
    }

    fn milliseconds(&mut self) -> SqlResult<i64> {
        let database: &mut dyn Database = self;
        Ok(database
            .number(
                "SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint",
                &[],
            )?
            .unwrap_or(0))
    }

    fn note_filled(&mut self, table: &str, has_ids: bool) -> SqlResult<()> {
        if has_ids {
            self.script(&format!(
                "SELECT setval(pg_get_serial_sequence('{table}', 'id'), MAX(id)) FROM {table}"
            ))?;
        }
        self.script(&format!("ANALYZE {table}"))
    }
}

type Converted<T> = Result<T, Box<dyn StdError + Sync + Send>>;

impl ToSql for Value {
    to_sql_checked!();

    fn to_sql(&self, kind: &Type, out: &mut BytesMut) -> Converted<IsNull> {
        match self {
            Self::Null => Ok(IsNull::Yes),
            Self::Integer(number) => number.to_sql_checked(kind, out),
            Self::Text(text) => text.to_sql_checked(kind, out),
            Self::Bytes(bytes) => bytes.to_sql_checked(kind, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }
}

impl FromSql<'_> for Value {
    fn from_sql(kind: &Type, raw: &[u8]) -> Converted<Self> {
        Ok(match *kind {
            Type::INT8 => Self::Integer(i64::from_sql(kind, raw)?),
            Type::INT4 => Self::Integer(i32::from_sql(kind, raw)?.into()),
            Type::BYTEA => Self::Bytes(raw.into()),
            _ => Self::Text(String::from_sql(kind, raw)?),
        })
    }

    fn from_sql_null(_: &Type) -> Converted<Self> {
        Ok(Self::Null)
    }

    fn accepts(kind: &Type) -> bool {
        [Type::INT8, Type::INT4, Type::BYTEA, Type::TEXT].contains(kind)
    }
}
