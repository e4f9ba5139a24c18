//! The hash by which a snapshot is named.

use pubverify_figures::Snapshot;
use sha2::{Digest, Sha256};

use crate::domain::words;

/// SHA-256 of its RFC 8785 form, which is what [`super::sha256`] gives for its JSON.
pub(crate) fn sha256_of(snapshot: &Snapshot) -> String {
    // A snapshot holds no NaN and only strings as keys, which is all that could fail.
    let canonical = serde_json_canonicalizer::to_vec(snapshot).unwrap_or_default();
    words::hex(&Sha256::digest(canonical))
}
