//! Certificates that `psql` accepts and rustls does not: those of X.509 version 1, and those whose
//! only name is their common name. `openssl x509 -req`, with no extensions, makes both in one.

use rustls::{
    CertificateError,
    pki_types::{CertificateDer, SignatureVerificationAlgorithm, UnixTime},
};
use x509_cert::{
    Version,
    der::{
        Decode, Encode, EncodeValue,
        oid::db::{rfc4519::COMMON_NAME, rfc5280::ID_CE_SUBJECT_ALT_NAME},
    },
    ext::pkix::BasicConstraints,
    spki::AlgorithmIdentifierOwned,
};

type Algorithm = &'static dyn SignatureVerificationAlgorithm;

pub(super) struct Certificate(x509_cert::Certificate);

fn is_same(identifier: &AlgorithmIdentifierOwned, encoded: &[u8]) -> bool {
    let mut bytes = Vec::new();
    identifier.encode_value(&mut bytes).is_ok() && bytes == encoded
}

impl Certificate {
    pub fn parse(der: &CertificateDer<'_>) -> Option<Self> {
        x509_cert::Certificate::from_der(der).ok().map(Self)
    }

    pub fn parse_version_1(der: &CertificateDer<'_>) -> Option<Self> {
        Self::parse(der).filter(|certificate| certificate.0.tbs_certificate.version == Version::V1)
    }

    /// Whether this certificate's key made the signature, with any of `algorithms`.
    pub fn has_signed(&self, message: &[u8], signature: &[u8], algorithms: &[Algorithm]) -> bool {
        let key = &self.0.tbs_certificate.subject_public_key_info;
        let key_bytes = key.subject_public_key.raw_bytes();
        algorithms.iter().any(|algorithm| {
            is_same(&key.algorithm, &algorithm.public_key_alg_id())
                && algorithm
                    .verify_signature(key_bytes, message, signature)
                    .is_ok()
        })
    }

    pub fn check_dates(&self, now: UnixTime) -> Result<(), CertificateError> {
        let validity = &self.0.tbs_certificate.validity;
        if now.as_secs() < validity.not_before.to_unix_duration().as_secs() {
            return Err(CertificateError::NotValidYet);
        }
        if now.as_secs() > validity.not_after.to_unix_duration().as_secs() {
            return Err(CertificateError::Expired);
        }
        Ok(())
    }

    /// Version 1 has no way to say so, and is taken at the user's word.
    fn may_sign_others(&self) -> bool {
        let content = &self.0.tbs_certificate;
        let constraints = content.get::<BasicConstraints>();
        content.version == Version::V1
            || matches!(constraints, Ok(Some((_, constraints))) if constraints.ca)
    }

    /// That it is in date, and that one of `authorities` signed it directly.
    pub fn check_issuer(
        &self,
        authorities: &[CertificateDer<'_>],
        algorithms: &[Algorithm],
        now: UnixTime,
    ) -> Result<(), CertificateError> {
        self.check_dates(now)?;
        let content = &self.0.tbs_certificate;
        let signed = content
            .to_der()
            .map_err(|_| CertificateError::BadEncoding)?;
        let is_named =
            |algorithm: &Algorithm| is_same(&content.signature, &algorithm.signature_alg_id());
        let algorithms: Vec<Algorithm> = algorithms.iter().copied().filter(is_named).collect();
        authorities
            .iter()
            .filter_map(Self::parse)
            .filter(|authority| authority.0.tbs_certificate.subject == content.issuer)
            .filter(|authority| authority.may_sign_others() && authority.check_dates(now).is_ok())
            .any(|authority| {
                authority.has_signed(&signed, self.0.signature.raw_bytes(), &algorithms)
            })
            .then_some(())
            .ok_or(CertificateError::UnknownIssuer)
    }

    /// Whether it has no alternative names, and `host` as its common name. A `*` stands for one label.
    pub fn has_only_common_name(&self, host: &str) -> bool {
        let content = &self.0.tbs_certificate;
        let mut extensions = content.extensions.iter().flatten();
        if extensions.any(|extension| extension.extn_id == ID_CE_SUBJECT_ALT_NAME) {
            return false;
        }
        let wildcard = host
            .split_once('.')
            .map(|(_, parent)| format!("*.{parent}"));
        let mut attributes = content.subject.0.iter().flat_map(|part| part.0.iter());
        attributes
            .find(|attribute| attribute.oid == COMMON_NAME)
            .is_some_and(|name| {
                let mut spellings = wildcard.as_deref().into_iter().chain([host]);
                spellings
                    .any(|spelling| spelling.as_bytes().eq_ignore_ascii_case(name.value.value()))
            })
    }
}
