//! Tells an edited post from another one, on sites with no ids, without keeping its text.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

const SHINGLE: usize = 5;
const KEPT: usize = 32;

/// The smallest hashes of a text's runs of letters. Two texts share about as many as they share text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fingerprint(BTreeSet<u32>);

impl Fingerprint {
    pub fn of(text: &str) -> Option<Self> {
        let letters: Vec<char> = text
            .chars()
            .filter(|letter| letter.is_alphanumeric())
            .collect();
        let mut smallest = BTreeSet::new();
        for shingle in letters.windows(SHINGLE) {
            // Spelled out, since stored fingerprints must outlive any library's choice of hash.
            let mixed = shingle.iter().fold(0u64, |hash, &letter| {
                (hash.rotate_left(23) ^ u64::from(letter)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            });
            let hash = (mixed >> 32) as u32;
            if (smallest.len() < KEPT || smallest.last().is_some_and(|&largest| hash < largest))
                && smallest.insert(hash)
                && smallest.len() > KEPT
            {
                smallest.pop_last();
            }
        }
        (!smallest.is_empty()).then_some(Self(smallest))
    }

    /// Whether most of the shorter text is in the other.
    pub fn is_mostly(&self, other: &Self) -> bool {
        // Only below the lower of the two cut-offs did both keep every hash.
        let cut_off = [self, other]
            .iter()
            .filter(|print| print.0.len() == KEPT)
            .filter_map(|print| print.0.last().copied())
            .min()
            .unwrap_or(u32::MAX);
        let comparable = self
            .0
            .range(..=cut_off)
            .count()
            .min(other.0.range(..=cut_off).count());
        self.0.intersection(&other.0).count() * 2 > comparable
    }

    /// Whether the two are one text, give or take an address or a time.
    pub fn is_nearly(&self, other: &Self) -> bool {
        self.0.intersection(&other.0).count() * 3 > self.0.len().max(other.0.len()) * 2
    }
}
