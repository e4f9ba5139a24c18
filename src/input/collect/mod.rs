//! The owner's data, fetched with no person: from a program of the owner's, or from a platform's API for owners.

pub(crate) mod program;
pub(crate) mod zhihu;
