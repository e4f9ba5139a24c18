//! `pubverify run`, `pubverify serve` and `pubverify token`.

use crate::domain::language::Translate;
use crate::domain::team::Role;
use serde_json::json;

use super::{exit::Exit, output::Output, print, story};
use crate::{
    domain::{
        error::{Result, fault},
        review::roles::Action,
        words,
    },
    server::Server,
    service::Stop,
    service::{App, Service},
    store::Token,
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
        #[arg(long)]
        role: Role,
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

fn warn_of_silence(app: &App, output: Output) {
    if app.config.channels.is_empty() {
        output.note("warning: no [[channel]] is configured, so nobody will be told of anything");
    }
}

pub(super) async fn run(app: &App, once: bool, output: Output) -> Result<Exit> {
    let stop = Stop::on_signal();
    if !once {
        warn_of_silence(app, output);
        tracing::info!("running; stop with Ctrl-C");
        return app.run_until(&stop).await.map(|()| Exit::Success);
    }
    let looks = app.run_once(&stop).await?;
    // Cron mails whatever a job prints.
    if output.json || output.is_for_a_person() {
        output.result(&json!({"looks": looks}), || {
            format!("Made {}.", words::counted(looks, "look"))
        });
    }
    Ok(Exit::Success)
}

pub(super) async fn serve(app: &App, listen: &str, output: Output) -> Result<Exit> {
    let stop = Stop::on_signal();
    let (server, listener) = Server::bind(app.clone(), listen).await?;
    warn_of_silence(app, output);
    if !server.address.ip().is_loopback() {
        output.note(
            "warning: other machines can reach this address, and it speaks plain HTTP; put a proxy with TLS in front",
        );
    }
    let url = if server.address.ip().is_unspecified() {
        format!("http://localhost:{}", server.address.port())
    } else {
        format!("http://{}", server.address)
    };
    let mut sign_in = None;
    if app
        .store
        .tokens()
        .await?
        .iter()
        .all(|token| token.role != Role::Owner)
    {
        let (_, secret) = app
            .store
            .create_token(
                "dashboard".into(),
                Role::Owner,
                "pubverify".into(),
                app.now(),
            )
            .await?;
        sign_in = Some(format!("{url}/sign-in?token={secret}"));
    }
    output.result(&json!({"url": url, "sign_in": sign_in}), || {
        let link = sign_in
            .as_ref()
            .map(|link| {
                format!("\nSign in as the owner with this link, which is shown only once: {link}")
            })
            .unwrap_or_default();
        app.config
            .language
            .t(format!("Serving on {url}; stop with Ctrl-C{link}"))
    });
    server.run(listener, &stop).await.map(|()| Exit::Success)
}

pub(super) async fn token(
    command: TokenCommand,
    service: &Service,
    output: Output,
) -> Result<Exit> {
    let (app, by) = (
        service.allow(Action::Administer).await?,
        service.caller.name().to_owned(),
    );
    match command {
        TokenCommand::Create { agent, role } => {
            match app.config.agent(&agent) {
                Some(known) if known.role != role && role != Role::Hook => {
                    return Err(fault!(
                        "{agent} is configured with the role {}; give --role {0}",
                        known.role
                    ));
                }
                None if agent.trim().is_empty() => {
                    return Err(fault!("--agent is empty; give a name"));
                }
                None if role == Role::Platform => output.note(&format!(
                    "warning: no [[agent]] is named {agent}, so it answers for no account"
                )),
                _ => {}
            }
            let (token, secret) = app.store.create_token(agent, role, by, app.now()).await?;
            output.json_line(
                &json!({"token": secret, "id": token.id, "agent": token.agent, "role": token.role}),
            );
            output.note("This token is not shown again.");
        }
        TokenCommand::List => {
            let row = |token: &Token| {
                vec![
                    token.id.clone(),
                    token.agent.clone(),
                    token.role.to_string(),
                    story::local(Some(token.created_at), app),
                    story::local(token.revoked_at, app),
                ]
            };
            print::list(
                &app.store.tokens().await?,
                &["ID", "AGENT", "ROLE", "CREATED", "REVOKED"],
                row,
                output,
            );
        }
        TokenCommand::Revoke { token } => {
            let token = app.store.revoke_token(token.trim(), by, app.now()).await?;
            output.result(&token, || format!("Revoked token {}.", token.id));
        }
    }
    Ok(Exit::Success)
}
