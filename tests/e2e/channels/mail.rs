//! E-mail, against an SMTP server that takes one connection.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::Value;

use crate::{pages::BLOG, watching::Watch, world::assert_says};

/// Every line that it heard. It knows no `nobody@`, and the mailbox of `full@` is full.
fn serve(listener: &TcpListener) -> Vec<String> {
    let (mut stream, _) = listener.accept().unwrap();
    stream.write_all(b"220 ready\r\n").unwrap();
    let mut heard = Vec::new();
    let mut is_data = false;
    for line in BufReader::new(stream.try_clone().unwrap())
        .lines()
        .map_while(Result::ok)
    {
        let reply = match line.as_str() {
            "DATA" => "354 go on\r\n",
            "." => "250 queued as 42\r\n",
            _ if is_data => "",
            _ if line.starts_with("EHLO") => "250-hello\r\n250 AUTH PLAIN\r\n",
            _ if line.starts_with("AUTH") => "235 welcome\r\n",
            _ if line.contains("nobody@") => "550 no such user\r\n",
            _ if line.contains("full@") => "452 over quota\r\n",
            _ => "250 ok\r\n",
        };
        is_data = line == "DATA" || (is_data && line != ".");
        _ = stream.write_all(reply.as_bytes());
        heard.push(line);
    }
    heard
}

/// Mails the acknowledgement of one post, and gives what the server heard, and the delivery.
fn mail(to: &[&str], title: &str) -> (Vec<String>, Value) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let watch = Watch::new();
    let url = format!("smtp://me:pass%40word@{address}");
    watch.configure(&format!(
        "[[channel]]\nname = 'mail'\nkind = 'email'\nurl = '{url}'\nfrom = 'a@news.example'\nto = {to:?}\n\
         events = ['*']"
    ));
    let server = std::thread::spawn(move || serve(&listener));
    watch.add(BLOG, &["--title", title]);
    watch.tick("0s");
    let delivery = watch.ok(&["notify", "list", "--all"])["deliveries"][0].clone();
    (server.join().unwrap(), delivery)
}

#[track_caller]
fn assert_heard(heard: &[String], line: &str) {
    assert!(
        heard.iter().any(|said| said == line),
        "{line} not in {heard:#?}"
    );
}

#[test]
fn mail_goes_out_over_smtp_and_a_title_adds_no_header() {
    let (heard, delivery) = mail(&["b@example.com"], "x\r\nBcc: c@example.com");
    assert_eq!(delivery["receipt"], "SMTP 250 queued as 42");
    assert_heard(
        &heard,
        &format!("AUTH PLAIN {}", BASE64_STANDARD.encode("\0me\0pass@word")),
    );
    assert_heard(&heard, "RCPT TO:<b@example.com>");
    assert!(heard.iter().all(|line| !line.starts_with("Bcc")));
}

#[test]
fn mail_greets_with_the_senders_domain_and_is_mime() {
    let (heard, _) = mail(&["b@example.com"], "标题");
    assert_eq!(heard[0], "EHLO news.example");
    assert_heard(&heard, "MIME-Version: 1.0");
}

#[test]
fn one_bad_recipient_keeps_the_mail_from_no_other() {
    for (bad, status) in [
        ("nobody@example.com", "delivered"),
        ("full@example.com", "waiting"),
    ] {
        let (heard, delivery) = mail(&[bad, "b@example.com"], "A title");
        assert_heard(&heard, "DATA");
        assert_eq!(delivery["status"], status);
        assert_says(&delivery, &format!("not taken for {bad}"));
    }
}

#[test]
fn mail_that_nobody_takes_is_parked() {
    let (heard, delivery) = mail(&["nobody@example.com"], "A title");
    assert!(heard.iter().all(|line| line != "DATA"));
    assert_eq!(delivery["status"], "parked");
}
