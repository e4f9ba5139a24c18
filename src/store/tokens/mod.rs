//! Tokens, of which only the hash is kept.

mod sessions;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{
    PageRange, Store, Whose,
    page::{list, one},
    reviews::log,
    sql::{doc, values},
};
use crate::domain::{
    access::audit::AuditEntry,
    error::{Error, Result},
    message::message,
    team::Role,
    words,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Token {
    pub id: String,
    pub agent: String,
    pub role: Role,
    pub created_at: Timestamp,
    pub revoked_at: Option<Timestamp>,
}

/// A token is 192 random bits, so it needs no slow hash.
fn hash(secret: &str) -> String {
    words::hex(&Sha256::digest(secret))
}

fn new_secret(prefix: &str) -> Result<String> {
    let mut random = [0; 24];
    getrandom::fill(&mut random).map_err(|error| {
        Error::new(message!("token-no-randomness", cause = error.to_string())).internal()
    })?;
    Ok(format!("{prefix}_{}", words::hex(&random)))
}

impl Store {
    /// The token, and its secret, which is never known again.
    pub async fn create_token(
        &self,
        agent: String,
        role: Role,
        by: String,
        now: Timestamp,
    ) -> Result<(Token, String)> {
        let secret = new_secret("pv")?;
        let (token, sha256) = (
            Token {
                id: String::new(),
                agent,
                role,
                created_at: now,
                revoked_at: None,
            },
            hash(&secret),
        );
        let token = self.write(move |tx| {
            let id = tx
                .number(
                    "INSERT INTO tokens (sha256, doc) VALUES (?1, ?2) RETURNING id",
                    values![&sha256, doc(&token)],
                )?
                .unwrap_or_default();
            let detail = message!("token-made-for", agent = token.agent, role = role.label());
            log(
                tx,
                AuditEntry::new(&by, "token.create", detail, now).about("token", id),
            )?;
            Ok(Token {
                id: id.to_string(),
                ..token.clone()
            })
        });
        Ok((token.await?, secret))
    }

    pub async fn token(&self, secret: &str) -> Result<Option<Token>> {
        let sha256 = hash(secret);
        Ok(self
            .read(move |tx| one::<Token>(tx, "tokens", "sha256", &sha256))
            .await?
            .filter(|token| token.revoked_at.is_none()))
    }

    pub async fn tokens(&self) -> Result<Vec<Token>> {
        self.read(|tx| list(tx, "tokens", &Whose::default(), PageRange::ALL))
            .await
    }

    /// By its id, or by its secret.
    pub async fn revoke_token(&self, reference: &str, by: String, now: Timestamp) -> Result<Token> {
        let (id, sha256) = (reference.parse::<i64>().ok(), hash(reference));
        self.write(move |tx| {
            let found = if id.is_some() {
                one(tx, "tokens", "id", id)
            } else {
                one(tx, "tokens", "sha256", &sha256)
            };
            let mut token: Token =
                found?.ok_or_else(|| Error::new(message!("token-not-found")).not_found())?;
            token.revoked_at.get_or_insert(now);
            tx.run(
                "UPDATE tokens SET doc = ?1 WHERE id = ?2",
                values![doc(&token), token.id.parse::<i64>().ok()],
            )?;
            log(
                tx,
                AuditEntry::new(&by, "token.revoke", "", now).about("token", &token.id),
            )?;
            Ok(token)
        })
        .await
    }
}
