//! TLS to PostgreSQL, checking as much of the certificate as the URL's `sslmode` asks.

use std::sync::Arc;

use rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme,
    client::{
        danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
        verify_server_cert_signed_by_trust_anchor, verify_server_name,
    },
    crypto::{WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature},
    pki_types::{CertificateDer, ServerName, UnixTime, pem::PemObject},
    server::ParsedCertificate,
};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::certificate::Certificate;
use crate::domain::{
    error::{Error, Result},
    message::message,
};

/// What the server's certificate must show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CertificateCheck {
    /// Encryption alone, as `prefer` and `require` mean: a fresh server signs its own certificate.
    Nothing,
    Authority,
    AuthorityAndName,
}

#[derive(Debug)]
struct Verifier {
    proof: CertificateCheck,
    /// From the user's own file, and so trusted as far as `psql` trusts them.
    named: Vec<CertificateDer<'static>>,
    roots: RootCertStore,
    algorithms: WebPkiSupportedAlgorithms,
}

fn read_authorities(path: &str) -> Result<Vec<CertificateDer<'static>>> {
    CertificateDer::pem_file_iter(path)
        .and_then(Iterator::collect)
        .map_err(|error| {
            Error::new(message!(
                "store-authority-unreadable",
                path,
                cause = error.to_string()
            ))
        })
}

/// With no `authority` file, the system's authorities are trusted.
pub(super) fn connector(
    proof: CertificateCheck,
    authority: Option<&str>,
) -> Result<MakeRustlsConnect> {
    let mut named = Vec::new();
    let mut roots = RootCertStore::empty();
    if proof != CertificateCheck::Nothing {
        match authority {
            Some(path) => named = read_authorities(path)?,
            None => {
                _ = roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs)
            }
        }
        roots.add_parsable_certificates(named.iter().cloned());
        if roots.is_empty() {
            return Err(Error::new(message!("store-no-authority")));
        }
    }
    let provider = Arc::new(crate::fetch::tls_provider());
    let verifier = Verifier {
        proof,
        named,
        roots,
        algorithms: provider.signature_verification_algorithms,
    };
    let config = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .map_err(|error| {
            Error::new(message!("store-tls-setup", cause = error.to_string())).internal()
        })?;
    let config = config
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier));
    Ok(MakeRustlsConnect::new(config.with_no_client_auth()))
}

type TlsResult<T> = std::result::Result<T, rustls::Error>;

impl Verifier {
    fn check_authority(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        now: UnixTime,
    ) -> TlsResult<()> {
        // A self-signed certificate that the user has named is its own authority.
        if self.named.contains(certificate) {
            let pinned = Certificate::parse(certificate).ok_or(CertificateError::BadEncoding)?;
            return Ok(pinned.check_dates(now)?);
        }
        let algorithms = self.algorithms.all;
        if let Some(old) = Certificate::parse_version_1(certificate) {
            return Ok(old.check_issuer(&self.named, algorithms, now)?);
        }
        let parsed = ParsedCertificate::try_from(certificate)?;
        verify_server_cert_signed_by_trust_anchor(
            &parsed,
            &self.roots,
            intermediates,
            now,
            algorithms,
        )
    }

    fn check_name(&self, certificate: &CertificateDer<'_>, name: &ServerName<'_>) -> TlsResult<()> {
        let is_common_name = |parsed: Certificate| parsed.has_only_common_name(&name.to_str());
        if !self.named.is_empty() && Certificate::parse(certificate).is_some_and(is_common_name) {
            return Ok(());
        }
        if Certificate::parse_version_1(certificate).is_some() {
            return Err(CertificateError::NotValidForName.into());
        }
        verify_server_name(&ParsedCertificate::try_from(certificate)?, name)
    }

    /// For a certificate of version 1, whose key rustls will not read.
    fn check_handshake(
        &self,
        message: &[u8],
        certificate: &Certificate,
        signed: &DigitallySignedStruct,
    ) -> TlsResult<HandshakeSignatureValid> {
        let mut offered = self.algorithms.mapping.iter();
        match offered.find(|(scheme, _)| *scheme == signed.scheme) {
            Some((_, algorithms))
                if certificate.has_signed(message, signed.signature(), algorithms) =>
            {
                Ok(HandshakeSignatureValid::assertion())
            }
            _ => Err(CertificateError::BadSignature.into()),
        }
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> TlsResult<ServerCertVerified> {
        if self.proof != CertificateCheck::Nothing {
            self.check_authority(certificate, intermediates, now)?;
        }
        if self.proof == CertificateCheck::AuthorityAndName {
            self.check_name(certificate, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> TlsResult<HandshakeSignatureValid> {
        match Certificate::parse_version_1(certificate) {
            Some(old) => self.check_handshake(message, &old, signature),
            None => verify_tls12_signature(message, certificate, signature, &self.algorithms),
        }
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> TlsResult<HandshakeSignatureValid> {
        match Certificate::parse_version_1(certificate) {
            Some(old) => self.check_handshake(message, &old, signature),
            None => verify_tls13_signature(message, certificate, signature, &self.algorithms),
        }
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
