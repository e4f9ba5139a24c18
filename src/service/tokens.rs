//! Tokens, by which callers over HTTP are known.

use jiff::SignedDuration;

use super::Service;
use crate::domain::{
    access::roles::{Action, Caller},
    error::{Error, Result},
    message::message,
    team::Role,
    time::after,
};
pub(crate) use crate::store::tokens::Token;

/// The name on the tokens that the owner signs in with.
pub(crate) const DASHBOARD_AGENT: &str = "dashboard";

pub(crate) const SESSION_LASTS: SignedDuration = SignedDuration::from_hours(30 * 24);

/// A secret that says who is asking.
#[derive(Clone, Copy)]
pub(crate) enum Credential<'a> {
    Token(&'a str),
    /// A dashboard's cookie.
    Session(&'a str),
}

pub(crate) fn sign_in_link(dashboard: &str, secret: &str) -> String {
    format!("{}/sign-in?token={secret}", dashboard.trim_end_matches('/'))
}

impl Service {
    /// The service of the secret's holder.
    ///
    /// `None` for a token that is wrong or revoked, or whose agent has been given another role since.
    pub async fn admit(&self, credential: Credential<'_>) -> Result<Option<Self>> {
        let store = &self.app.store;
        let token = match credential {
            Credential::Token(secret) => store.token(secret.trim()).await?,
            Credential::Session(secret) => store.token_of_session(secret, self.now()).await?,
        };
        let token = token.filter(|token| self.conflicting_role(&token.agent, token.role).is_none());
        Ok(token.map(|token| {
            let caller = Caller::Agent {
                name: token.agent,
                role: token.role,
            };
            Self::remote(self.app.clone(), caller)
        }))
    }

    /// Trades a token for the secret of a new session.
    pub async fn sign_in(&self, secret: &str) -> Result<String> {
        let (store, now) = (&self.app.store, self.now());
        let token = store.token(secret).await?;
        let token = token.ok_or_else(|| Error::new(message!("token-not-found")).refused())?;
        store
            .begin_session(token, after(now, SESSION_LASTS), now)
            .await
    }

    pub async fn sign_out(&self, session: &str) -> Result<()> {
        self.app.store.end_session(session).await
    }

    /// The token, and its secret, which is never known again.
    pub async fn create_token(&self, agent: String, role: Role) -> Result<(Token, String)> {
        let app = self.allow(Action::Administer).await?;
        if agent.trim().is_empty() {
            return Err(Error::new(message!("token-no-agent")));
        }
        if let Some(configured) = self.conflicting_role(&agent, role) {
            return Err(Error::new(message!(
                "token-wrong-role",
                agent,
                role = configured.to_string()
            )));
        }
        app.store
            .create_token(agent, role, self.caller.name().into(), app.now())
            .await
    }

    /// Makes an owner's token, and gives the link that signs in with it.
    pub async fn new_sign_in_link(&self, dashboard: &str) -> Result<String> {
        let (_, secret) = self
            .create_token(DASHBOARD_AGENT.into(), Role::Owner)
            .await?;
        Ok(sign_in_link(dashboard, &secret))
    }

    /// A secret to sign in with, if no owner has ever had a token.
    pub async fn first_owner_token(&self) -> Result<Option<String>> {
        if self
            .tokens()
            .await?
            .iter()
            .any(|token| token.role == Role::Owner)
        {
            return Ok(None);
        }
        let made = self.app.store.create_token(
            DASHBOARD_AGENT.into(),
            Role::Owner,
            "pubverify".into(),
            self.now(),
        );
        let (_, secret) = made.await?;
        Ok(Some(secret))
    }

    pub async fn tokens(&self) -> Result<Vec<Token>> {
        self.allow(Action::Administer).await?.store.tokens().await
    }

    /// By its id, or by its secret.
    pub async fn revoke_token(&self, reference: &str) -> Result<Token> {
        let app = self.allow(Action::Administer).await?;
        app.store
            .revoke_token(reference.trim(), self.caller.name().into(), app.now())
            .await
    }

    /// The role that the configuration gives `agent`, if that is not `role`. Any agent may have a hook.
    fn conflicting_role(&self, agent: &str, role: Role) -> Option<Role> {
        let configured = self.config().agent(agent)?.role;
        (role != Role::Hook && role != configured).then_some(configured)
    }
}
