//! TLS to a real PostgreSQL, under each `sslmode`.

use base64::{Engine, prelude::BASE64_STANDARD};
use rcgen::{
    BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair, SigningKey,
};
use x509_cert::der::{Decode, Encode, asn1::BitString};

use crate::{cluster::Cluster, world::World};

type Authority = CertifiedIssuer<'static, KeyPair>;

/// All have one name, so only their keys tell them apart.
fn authority() -> Authority {
    signer(IsCa::Ca(BasicConstraints::Unconstrained))
}

fn signer(is_ca: IsCa) -> Authority {
    let mut parameters = CertificateParams::default();
    parameters.is_ca = is_ca;
    parameters
        .distinguished_name
        .push(DnType::CommonName, "Test authority");
    CertifiedIssuer::self_signed(parameters, KeyPair::generate().unwrap()).unwrap()
}

fn named(common_name: &str, alternative_names: &[&str]) -> CertificateParams {
    let names: Vec<String> = alternative_names.iter().map(ToString::to_string).collect();
    let mut parameters = CertificateParams::new(names).unwrap();
    parameters
        .distinguished_name
        .push(DnType::CommonName, common_name);
    parameters
}

/// The same certificate as `openssl x509 -req` makes it with no extensions.
fn as_version_1(certificate: &rcgen::Certificate, authority: &Authority) -> String {
    let mut old = x509_cert::Certificate::from_der(certificate.der()).unwrap();
    old.tbs_certificate.version = x509_cert::Version::V1;
    old.tbs_certificate.extensions = None;
    let signature = authority
        .key()
        .sign(&old.tbs_certificate.to_der().unwrap())
        .unwrap();
    old.signature = BitString::from_bytes(&signature).unwrap();
    let encoded = BASE64_STANDARD.encode(old.to_der().unwrap());
    let lines: Vec<_> = encoded
        .as_bytes()
        .chunks(64)
        .map(String::from_utf8_lossy)
        .collect();
    format!(
        "-----BEGIN CERTIFICATE-----\n{}\n-----END CERTIFICATE-----\n",
        lines.join("\n")
    )
}

/// The host, the URL's options, and the words of the refusal if there must be one.
type Case = (&'static str, &'static str, Option<&'static str>);

/// For a certificate that names `localhost` alone.
const CASES: [Case; 9] = [
    ("127.0.0.1", "", None),
    ("127.0.0.1", "sslmode=require", None),
    ("127.0.0.1", "sslmode=verify-ca&sslrootcert=ours.pem", None),
    (
        "localhost",
        "sslmode=verify-full&sslrootcert=ours.pem",
        None,
    ),
    (
        "localhost",
        "sslmode=verify-full&sslrootcert=itself.pem",
        None,
    ),
    ("127.0.0.1", "sslmode=disable", Some("pg_hba.conf")),
    (
        "127.0.0.1",
        "sslmode=verify-full&sslrootcert=ours.pem",
        Some("invalid peer certificate"),
    ),
    (
        "localhost",
        "sslmode=require&sslrootcert=other.pem",
        Some("invalid peer certificate"),
    ),
    ("localhost", "sslmode=verify-full", Some("sslrootcert")),
];

fn try_cases(settings: &str, make: impl Fn(&KeyPair, &Authority) -> String, cases: &[Case]) {
    try_cases_under(&authority(), settings, make, cases);
}

fn try_cases_under(
    ours: &Authority,
    settings: &str,
    make: impl Fn(&KeyPair, &Authority) -> String,
    cases: &[Case],
) {
    let key = KeyPair::generate().unwrap();
    let certificate = make(&key, ours);
    let files = [
        ("server.crt", &*certificate),
        ("server.key", &key.serialize_pem()),
        ("pg_hba.conf", "hostssl all all 127.0.0.1/32 scram-sha-256"),
    ];
    let Some(cluster) = Cluster::start(&format!("ssl = on\n{settings}"), &files) else {
        return;
    };
    let world = World::new();
    world.write("ours.pem", ours.pem());
    world.write("other.pem", authority().pem());
    world.write("itself.pem", &certificate);
    for (host, options, refusal) in cases {
        let url = format!("{}?{options}", cluster.url().replace("127.0.0.1", host));
        let ran = world.run(&["list", "--db", &url]);
        match refusal {
            Some(words) => ran.assert_refused(&[words]),
            None => assert_eq!(ran.code, 0, "{options}: {}", ran.err),
        }
    }
}

#[test]
fn tls_checks_as_much_as_the_url_asks() {
    // Beside an alternative name, the common name counts for nothing.
    let make = |key: &KeyPair, ours: &Authority| {
        named("127.0.0.1", &["localhost"])
            .signed_by(key, ours)
            .unwrap()
            .pem()
    };
    try_cases("", make, &CASES);
}

#[test]
fn a_certificate_of_version_1_with_only_a_common_name_is_checked_like_any_other() {
    let make = |key: &KeyPair, ours: &Authority| {
        as_version_1(&named("localhost", &[]).signed_by(key, ours).unwrap(), ours)
    };
    try_cases("", make, &CASES);
    try_cases("ssl_max_protocol_version = 'TLSv1.2'", make, &CASES[..4]);
}

#[test]
fn an_expired_certificate_of_version_1_is_refused() {
    let make = |key: &KeyPair, ours: &Authority| {
        let mut parameters = named("localhost", &[]);
        parameters.not_after = rcgen::date_time_ymd(2001, 1, 1);
        as_version_1(&parameters.signed_by(key, ours).unwrap(), ours)
    };
    let cases = [
        (
            "localhost",
            "sslmode=verify-ca&sslrootcert=ours.pem",
            Some("Expired"),
        ),
        (
            "localhost",
            "sslmode=verify-ca&sslrootcert=itself.pem",
            Some("Expired"),
        ),
    ];
    try_cases("", make, &cases);
}

#[test]
fn a_certificate_that_is_no_authority_vouches_for_no_other() {
    let make = |key: &KeyPair, ours: &Authority| {
        as_version_1(&named("localhost", &[]).signed_by(key, ours).unwrap(), ours)
    };
    let case = (
        "localhost",
        "sslmode=verify-ca&sslrootcert=ours.pem",
        Some("UnknownIssuer"),
    );
    try_cases_under(&signer(IsCa::ExplicitNoCa), "", make, &[case]);
}
