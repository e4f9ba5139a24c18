//! E-mail over SMTP: TLS from the start on `smtps://`, STARTTLS on `smtp://`.
//!
//! The dialogue is spelled out here because lettre's own gives up on everybody at the first
//! recipient that the server refuses.

use std::time::Duration;

use lettre::{
    Address,
    message::{Mailbox, SinglePart},
    transport::smtp::{
        self,
        authentication::{Credentials, DEFAULT_MECHANISMS},
        client::{AsyncSmtpConnection, TlsParameters},
        commands::{Data, Mail, Rcpt},
        extension::{ClientId, MailParameter},
    },
};
use percent_encoding::percent_decode_str;
use url::{Host, Url};

use super::{ChannelEndpoint, Digest, Sent, Tried};
use crate::{
    domain::{
        message::{Message, message},
        words,
    },
    fetch::guard,
};

const ROOM: usize = 500_000;
const TIMEOUT: Duration = Duration::from_secs(25);
const GOODBYE_WITHIN: Duration = Duration::from_secs(1);

fn refused(cause: impl ToString) -> Sent {
    Sent::Refused(cause.to_string().into())
}

fn failed(error: smtp::Error) -> Sent {
    if error.is_permanent() {
        refused(error)
    } else {
        Sent::Retry(error.to_string().into(), Duration::ZERO)
    }
}

fn compose(
    sender: Mailbox,
    recipients: &[String],
    digest: &Digest<'_>,
) -> Result<lettre::Message, Sent> {
    let text = digest.text(ROOM, str::len);
    let subject = words::shortened(text.lines().next().unwrap_or_default(), 100);
    let mut mail = lettre::Message::builder().from(sender);
    for address in recipients {
        mail = mail.to(address.parse().map_err(refused)?);
    }
    mail.subject(subject)
        // The same id at every try lets a mail program drop a repeat.
        .message_id(Some(format!("<{}@pubverify.invalid>", digest.id)))
        .singlepart(SinglePart::plain(text))
        .map_err(refused)
}

fn credentials(endpoint: &ChannelEndpoint, sender: &Address) -> Option<Credentials> {
    let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let password = endpoint
        .secret
        .clone()
        .or(endpoint.url.password().map(decoded))?;
    let user = match endpoint.url.username() {
        "" => sender.to_string(),
        user => decoded(user),
    };
    Some(Credentials::new(user, password))
}

async fn connect(url: &Url, sender: &Address) -> Result<AsyncSmtpConnection, smtp::Error> {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    // Google's relay hangs up on a greeting that names no domain.
    let domain = Host::parse(sender.domain())
        .map_or_else(|_| sender.domain().into(), |ascii| ascii.to_string());
    let hello = ClientId::Domain(domain);
    let open = |usual_port, tls| {
        let server = (host, url.port().unwrap_or(usual_port));
        AsyncSmtpConnection::connect_tokio1(server, Some(TIMEOUT), &hello, tls, None)
    };
    if url.scheme() == "smtps" {
        return open(465, Some(TlsParameters::new(host.into())?)).await;
    }
    // Only a relay on this machine is spoken to in the clear.
    if guard::is_loopback(url) || host == "127.0.0.1" {
        return open(25, None).await;
    }
    let mut connection = open(587, None).await?;
    connection
        .starttls(TlsParameters::new(host.into())?, &hello)
        .await?;
    Ok(connection)
}

/// Sends the mail to each recipient that the server takes.
async fn transfer(
    connection: &mut AsyncSmtpConnection,
    sender: &Address,
    mail: &lettre::Message,
) -> Tried {
    let recipients = mail.envelope().to();
    let is_ascii = recipients
        .iter()
        .chain([sender])
        .all(|address| address.to_string().is_ascii());
    let options = if is_ascii {
        Vec::new()
    } else {
        vec![MailParameter::SmtpUtfEight]
    };
    connection
        .command(Mail::new(Some(sender.clone()), options))
        .await
        .map_err(failed)?;

    let mut refusals = Vec::new();
    let mut may_pass = false;
    for address in recipients {
        if let Err(error) = connection
            .command(Rcpt::new(address.clone(), Vec::new()))
            .await
        {
            may_pass |= !error.is_permanent();
            refusals.push(message!(
                "notify-recipient-refused",
                address = address.to_string(),
                cause = error.to_string()
            ));
        }
    }
    let mut receipt = None;
    if refusals.len() < recipients.len() {
        connection.command(Data).await.map_err(failed)?;
        let reply = connection
            .message(&mail.formatted())
            .await
            .map_err(failed)?;
        receipt = Some(format!(
            "SMTP {} {}",
            reply.code(),
            reply.first_line().unwrap_or_default()
        ));
    }
    let detail = Message::clauses(receipt.iter().map(Message::from).chain(refusals));
    Ok(match receipt {
        // The others may then get it twice, which is better than one of them never.
        _ if may_pass => Sent::Retry(detail, Duration::ZERO),
        Some(_) => Sent::Accepted(detail),
        None => Sent::Refused(detail),
    })
}

pub(super) async fn send(endpoint: &ChannelEndpoint, digest: &Digest<'_>) -> Tried {
    let channel = &endpoint.channel;
    let from: Mailbox = channel
        .from
        .as_deref()
        .unwrap_or_default()
        .parse()
        .map_err(refused)?;
    let sender = from.email.clone();
    let mail = compose(from, &channel.to, digest)?;
    let dialogue = async {
        let mut connection = connect(&endpoint.url, &sender).await.map_err(failed)?;
        if let Some(credentials) = credentials(endpoint, &sender) {
            connection
                .auth(DEFAULT_MECHANISMS, &credentials)
                .await
                .map_err(failed)?;
        }
        let tried = transfer(&mut connection, &sender, &mail).await;
        _ = tokio::time::timeout(GOODBYE_WITHIN, connection.abort()).await;
        tried
    };
    let late = |_| Sent::Retry(message!("notify-mail-timed-out"), Duration::ZERO);
    tokio::time::timeout(TIMEOUT, dialogue)
        .await
        .map_err(late)?
}
