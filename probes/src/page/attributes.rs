//! The attributes that anything reads. The rest, such as drawings and `srcset`, never enter the DOM.

use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use html5ever::LocalName;
use scraper::node::Element;

/// What the probe for any site reads, and what the parser itself goes by.
const ALWAYS: &str = "class href id style name content rel type role property hidden itemprop http-equiv \
                      color face size encoding form shadowrootmode";

pub(super) type Names = Arc<Vec<(String, LocalName)>>;

/// It only grows, as platform files load, and an attribute too many changes no result.
static WANTED: LazyLock<RwLock<Names>> =
    LazyLock::new(|| RwLock::new(Arc::new(ALWAYS.split_whitespace().map(|name| (name.into(), name.into())).collect())));

/// Keeps this attribute in every page that is parsed from now on.
pub(crate) fn want(name: &str) {
    let (name, mut wanted) = (name.to_ascii_lowercase(), WANTED.write().unwrap_or_else(PoisonError::into_inner));
    if wanted.iter().all(|(known, _)| *known != name) {
        Arc::make_mut(&mut wanted).push((name.clone(), name.into()));
    }
}

pub(super) fn wanted() -> Names {
    WANTED.read().unwrap_or_else(PoisonError::into_inner).clone()
}

pub(crate) trait Attributes {
    /// Like `attr`, which interns the name at every call.
    fn get(&self, name: &str) -> Option<&str>;
}

impl Attributes for Element {
    #[inline(always)]
    fn get(&self, name: &str) -> Option<&str> {
        for (own, value) in &self.attrs {
            if &*own.local == name {
                return Some(value);
            }
        }
        None
    }
}
