//! `pubverify token`.

use jiff::Timestamp;
use serde_json::json;
use url::Url;

use super::{choice, exit::Exit, output::Output, print};
use crate::{
    domain::{error::Result, message::message, team::Role},
    service::{
        Service,
        tokens::{DASHBOARD_AGENT, Token, sign_in_link},
    },
};

#[derive(clap::Subcommand)]
pub(super) enum TokenCommand {
    /// Make a token, which is shown once
    #[command(after_help = "Example:\n  pubverify token create --agent zhihu --role platform")]
    Create {
        /// Whose it is
        #[arg(long, value_name = "NAME")]
        agent: String,
        /// What it allows
        #[arg(long, value_parser = choice::<Role>())]
        role: Role,
    },
    /// Make an owner's token, and print the link that signs in to the dashboard with it
    #[command(after_help = "Example:\n  pubverify token link --url https://pubverify.example")]
    Link {
        /// The dashboard's address
        #[arg(long, default_value = "http://127.0.0.1:8787")]
        url: Url,
    },
    /// List the tokens
    #[command(after_help = "Example:\n  pubverify token list")]
    List,
    /// Make a token useless from now on
    #[command(after_help = "Example:\n  pubverify token revoke 2")]
    Revoke {
        /// Its id, or the token itself
        token: String,
    },
}

pub(super) async fn run(command: TokenCommand, service: &Service, output: Output) -> Result<Exit> {
    match command {
        TokenCommand::Create { agent, role } => create(agent, role, service, output).await?,
        TokenCommand::Link { url } => {
            let (token, secret) = service
                .create_token(DASHBOARD_AGENT.into(), Role::Owner)
                .await?;
            let link = sign_in_link(url.as_str(), &secret);
            output.result(&json!({"sign_in": link, "id": token.id}), || link.clone());
        }
        TokenCommand::List => list(service, output).await?,
        TokenCommand::Revoke { token } => {
            let token = service.revoke_token(&token).await?;
            output.result(&token, || {
                output.say(&message!("token-revoked", id = token.id))
            });
        }
    }
    Ok(Exit::Success)
}

async fn create(agent: String, role: Role, service: &Service, output: Output) -> Result<()> {
    let (token, secret) = service.create_token(agent, role).await?;
    if role == Role::Platform && service.config().agent(&token.agent).is_none() {
        output.note(message!("token-unknown-agent", agent = token.agent));
    }
    output.json_line(&json!({"token": secret, "id": token.id, "agent": token.agent, "role": role}));
    output.note(message!("token-shown-once"));
    Ok(())
}

async fn list(service: &Service, output: Output) -> Result<()> {
    let local = |time: Timestamp| print::time(time, service.config());
    let headings = [
        message!("token-column-id"),
        message!("token-column-agent"),
        message!("token-column-role"),
        message!("token-column-created"),
        message!("token-column-revoked"),
    ];
    let row = |token: &Token| {
        vec![
            token.id.clone(),
            token.agent.clone(),
            output.say(&token.role.label()),
            local(token.created_at),
            token.revoked_at.map_or("-".into(), local),
        ]
    };
    print::list(&service.tokens().await?, &headings, row, output);
    Ok(())
}
