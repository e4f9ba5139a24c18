//! `pubverify run` and `pubverify serve`.

use std::path::PathBuf;

use serde_json::json;

use super::{exit::Exit, output::Output, print::shell_word};
use crate::{
    domain::{
        error::Result,
        message::{Message, message},
    },
    runner::Runner,
    server::{Installation, Server},
    service::{Service, Stop, database::StoreAddress, tokens::sign_in_link},
};

fn warn_of_silence(service: &Service, output: Output) {
    if service.config().channels.is_empty() {
        output.note(message!("serve-no-channel"));
    }
}

pub(super) async fn run(service: &Service, once: bool, output: Output) -> Result<Exit> {
    let runner = Runner::new(service).await?;
    let stop = Stop::on_signal();
    if once {
        let looks = runner.run_once(&stop).await?;
        // Cron mails whatever a job prints.
        if output.json || output.is_for_a_person() {
            output.result(&json!({"looks": looks}), || {
                output.say(&message!("serve-looks-made", count = looks))
            });
        }
    } else {
        warn_of_silence(service, output);
        tracing::info!("running; stop with Ctrl-C");
        runner.run_until(&stop).await?;
    }
    Ok(Exit::Success)
}

/// The command that signs in names the store, so that it works from any folder and environment.
fn installation(config: Option<PathBuf>, database: &StoreAddress, url: &str) -> Installation {
    let named = database.to_string();
    let database = std::fs::canonicalize(&named).map_or(named, |path| path.display().to_string());
    Installation {
        config: config.and_then(|path| std::path::absolute(path).ok()),
        sign_in_command: format!(
            "pubverify --db {} token link --url {}",
            shell_word(&database),
            shell_word(url)
        ),
        database,
    }
}

pub(super) async fn serve(
    service: &Service,
    listen: &str,
    config: Option<PathBuf>,
    database: &StoreAddress,
    output: Output,
) -> Result<Exit> {
    let stop = Stop::on_signal();
    let (server, listener) = Server::bind(service.clone(), listen).await?;
    warn_of_silence(service, output);
    if !server.address.ip().is_loopback() {
        output.note(message!("serve-plain-http"));
    }
    let url = if server.address.ip().is_unspecified() {
        format!("http://localhost:{}", server.address.port())
    } else {
        format!("http://{}", server.address)
    };
    let sign_in = service
        .first_owner_token()
        .await?
        .map(|secret| sign_in_link(&url, &secret));
    let installation = installation(config, database, &url);
    output.result(&json!({"url": url, "sign_in": sign_in}), || {
        let invitation = sign_in.as_ref().map(|link| message!("serve-sign-in", link));
        output.say(&Message::lines([
            message!("serve-address", url),
            invitation.unwrap_or_default(),
            message!(
                "serve-how-to-sign-in",
                command = installation.sign_in_command
            ),
        ]))
    });
    server.run(listener, installation, &stop).await?;
    Ok(Exit::Success)
}
