//! Replies that a well-behaved mock cannot send.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::Arc,
};

use rcgen::{BasicConstraints, CertificateParams, IsCa, Issuer, KeyPair};
use serde_json::Value;

use crate::{pages::*, world::*};

/// The host and port of a loopback server that gives each connection to `serve`.
fn listen(serve: impl Fn(TcpStream) + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || listener.incoming().flatten().for_each(serve));
    address
}

/// The verdict on a site that answers each request's first line with these bytes.
fn check_raw(answer: impl Fn(&str) -> Vec<u8> + Send + 'static) -> Value {
    let address = listen(move |mut stream| {
        let lines = BufReader::new(&stream).lines().map_while(Result::ok);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        stream.write_all(&answer(&head[0])).unwrap();
    });
    World::new().check(&format!("http://{address}/p/1"), &["--title", TITLE])
}

fn reply(status: u16, header: &[u8], body: &[u8]) -> Vec<u8> {
    let start = format!(
        "HTTP/1.1 {status} -\r\nConnection: close\r\nContent-Length: {}\r\n",
        body.len()
    );
    [start.as_bytes(), header, b"\r\n\r\n", body].concat()
}

fn post_with(header: &[u8]) -> Vec<u8> {
    reply(200, header, article(TITLE, PROSE).as_bytes())
}

#[test]
fn headers_that_browsers_put_up_with_do_not_hide_a_post() {
    for header in [
        "Set-Cookie: v=a\x01b",
        "Content-Security-Policy: default-src 'self';\r\n  img-src *",
        "X-Powered-By : PHP",
        "no colon at all",
        "Content-Encoding: UTF-8",
    ] {
        let verdict = check_raw(move |_| post_with(header.as_bytes()));
        assert_eq!(verdict["status"], "verified", "{header:?}: {verdict}");
    }
}

#[test]
fn a_location_in_a_legacy_charset_keeps_its_bytes() {
    let verdict = check_raw(|request| match request.split(' ').nth(1) {
        Some("/p/1") => reply(301, b"Location: /p/\xce\xc4\xd5\xc2", b""),
        Some("/p/%CE%C4%D5%C2") => post_with(b"Server: old"),
        _ => reply(404, b"Server: old", b""),
    });
    assert_eq!(verdict["status"], "verified", "{verdict}");
}

#[test]
fn an_encoding_that_cannot_be_unpacked_is_named() {
    let unknown = check_raw(|_| reply(200, b"Content-Encoding: compress", b"\x1f\x9d\x90\x00\x02"));
    assert_says(&unknown["reason"], "Content-Encoding: compress");
    let mislabelled = check_raw(|_| post_with(b"Content-Encoding: gzip"));
    assert_says(
        &mislabelled["reason"],
        "not in the encoding that its Content-Encoding names",
    );
}

#[test]
fn a_body_that_is_cut_off_is_not_blamed_on_its_encoding() {
    let verdict = check_raw(|_| post_with(b"Server: old")[..200].to_vec());
    assert_says(&verdict["reason"], "broke off");
}

#[test]
fn a_server_with_only_old_ciphers_is_named_as_such() {
    const HANDSHAKE_FAILURE: [u8; 7] = [21, 3, 1, 0, 2, 2, 40];
    let address = listen(|mut stream| {
        assert_ne!(stream.read(&mut [0; 16_384]).unwrap(), 0);
        stream.write_all(&HANDSHAKE_FAILURE).unwrap();
    });
    let verdict = World::new().check(&format!("https://{address}/p/1"), &[]);
    assert_says(&verdict["reason"], "no TLS version or cipher");
}

#[test]
fn a_certificate_sent_without_its_issuer_is_named_as_such() {
    let mut authority = CertificateParams::default();
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    let intermediate = Issuer::new(authority, KeyPair::generate().unwrap());
    let key = KeyPair::generate().unwrap();
    let leaf = CertificateParams::new(["127.0.0.1".into()]).unwrap();
    let chain = vec![leaf.signed_by(&key, &intermediate).unwrap().der().clone()];
    let provider = Arc::new(crate::serving::tls_provider());
    let config = rustls::ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(chain, key.serialize_der().try_into().unwrap());
    let config = Arc::new(config.unwrap());
    let address = listen(move |mut stream| {
        let mut server = rustls::ServerConnection::new(config.clone()).unwrap();
        server.complete_io(&mut stream).ok();
    });
    let verdict = World::new().check(&format!("https://{address}/p/1"), &[]);
    assert_says(&verdict["reason"], "intermediate certificate");
}
