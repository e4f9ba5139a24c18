//! Sign-ins to the dashboard. A cookie holds a secret of its own, so that signing out ends it and spares the token.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Token, hash, new_secret};
use crate::{
    domain::error::Result,
    store::{
        Store,
        page::one,
        settings,
        sql::{SqlResult, Tx},
    },
};

#[derive(Serialize, Deserialize)]
struct Session {
    token: String,
    ends_at: Timestamp,
}

fn setting(secret: &str) -> String {
    format!("session {}", hash(secret))
}

fn load(tx: Tx<'_>, name: &str, now: Timestamp) -> SqlResult<Option<Session>> {
    Ok(settings::load::<Session>(tx, name)?.filter(|session| session.ends_at > now))
}

fn forget_ended(tx: Tx<'_>, now: Timestamp) -> SqlResult<()> {
    for name in tx.column::<String>("SELECT name FROM settings WHERE name LIKE 'session %'", &[])? {
        if load(tx, &name, now)?.is_none() {
            settings::remove(tx, &name)?;
        }
    }
    Ok(())
}

impl Store {
    /// Gives the new session's secret.
    pub async fn begin_session(
        &self,
        token: Token,
        ends_at: Timestamp,
        now: Timestamp,
    ) -> Result<String> {
        let secret = new_secret("pvs")?;
        let (name, session) = (
            setting(&secret),
            Session {
                token: token.id,
                ends_at,
            },
        );
        self.write(move |tx| {
            forget_ended(tx, now)?;
            settings::save(tx, &name, &session)
        })
        .await?;
        Ok(secret)
    }

    /// The token with which the session began, unless that has been revoked.
    pub async fn token_of_session(&self, secret: &str, now: Timestamp) -> Result<Option<Token>> {
        let name = setting(secret);
        self.read(move |tx| {
            let id = load(tx, &name, now)?.and_then(|session| session.token.parse::<i64>().ok());
            Ok(one::<Token>(tx, "tokens", "id", id)?.filter(|token| token.revoked_at.is_none()))
        })
        .await
    }

    pub async fn end_session(&self, secret: &str) -> Result<()> {
        let name = setting(secret);
        self.write(move |tx| settings::remove(tx, &name)).await
    }
}
