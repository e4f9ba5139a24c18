//! E-mail over SMTP: TLS from the start on `smtps://`, STARTTLS on `smtp://`.

use std::time::Duration;

use lettre::{
    AsyncSmtpTransport, AsyncTransport, Tokio1Executor, message::header::ContentType,
    transport::smtp::authentication::Credentials,
};
use percent_encoding::percent_decode_str;

use super::{Endpoint, Message, Sent};
use crate::{domain::words, fetch::guard};

const ROOM: usize = 500_000;
const TIMEOUT: Duration = Duration::from_secs(25);

type Transport = AsyncSmtpTransport<Tokio1Executor>;

fn refused(cause: impl ToString) -> Sent {
    Sent::Refused(cause.to_string())
}

fn transport(endpoint: &Endpoint) -> Result<Transport, Sent> {
    let url = &endpoint.url;
    let host = url.host_str().unwrap_or("");
    let is_local = guard::is_loopback(url) || host == "127.0.0.1";
    let (builder, port) = match url.scheme() {
        "smtps" => (Transport::relay(host).map_err(refused)?, 465),
        // Only a relay on this machine is spoken to in the clear.
        _ if is_local => (Transport::builder_dangerous(host), 25),
        _ => (Transport::starttls_relay(host).map_err(refused)?, 587),
    };
    let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let sender = endpoint
        .channel
        .from
        .as_ref()
        .and_then(|from| from.parse::<lettre::message::Mailbox>().ok())
        .map(|mailbox| mailbox.email.to_string());
    let user = Some(decoded(url.username()))
        .filter(|user| !user.is_empty())
        .or(sender);
    let builder = builder.port(url.port().unwrap_or(port));
    Ok(
        match user.zip(endpoint.secret.clone().or(url.password().map(decoded))) {
            Some((user, password)) => builder
                .credentials(Credentials::new(user, password))
                .build(),
            None => builder.build(),
        },
    )
}

pub(super) async fn send(endpoint: &Endpoint, message: &Message<'_>) -> Result<Sent, Sent> {
    let channel = &endpoint.channel;
    let subject = match message.events {
        [only] => {
            format!(
                "{} pubverify: {}",
                message.prefix,
                words::shortened(only.text.to_string().lines().next().unwrap_or(""), 100)
            )
        }
        _ => message.summary(),
    };
    let mut mail = lettre::Message::builder().from(
        channel
            .from
            .as_deref()
            .unwrap_or("")
            .parse()
            .map_err(refused)?,
    );
    for address in &channel.to {
        mail = mail.to(address.parse().map_err(refused)?);
    }
    // The same id at every try lets a mail program drop a repeat.
    let mail = mail
        .subject(words::plain(subject.trim()))
        .message_id(Some(format!("<{}@pubverify.invalid>", message.id)))
        .header(ContentType::TEXT_PLAIN);
    let mail = mail.body(message.text(ROOM, str::len)).map_err(refused)?;
    Ok(
        match tokio::time::timeout(TIMEOUT, transport(endpoint)?.send(mail)).await {
            Ok(Ok(reply)) => Sent::Accepted(format!(
                "SMTP {} {}",
                reply.code(),
                reply.first_line().unwrap_or("")
            )),
            Ok(Err(error)) if error.is_permanent() => refused(error),
            Ok(Err(error)) => Sent::Retry(error.to_string(), Duration::ZERO),
            Err(_) => Sent::Retry("the mail server timed out".into(), Duration::ZERO),
        },
    )
}
