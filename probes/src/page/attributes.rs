//! The attributes that anything reads. The rest, such as drawings and `srcset`, never enter the DOM.

use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use html5ever::LocalName;
use scraper::node::Element;

/// What the probe for any site and the reader of tables read, and what the parser itself goes by.
const ALWAYS: &str = "class href id style name content rel type role property hidden itemprop http-equiv \
                      colspan rowspan color face size encoding form shadowrootmode";

#[derive(Clone, Default)]
pub(super) struct Names {
    names: Vec<LocalName>,
    /// For each first letter, a bit for each length: most names are turned away by this alone.
    shapes: [u32; 32],
}

fn shape(name: &[u8]) -> (usize, u32) {
    (
        name.first().map_or(0, |first| usize::from(first % 32)),
        1 << (name.len() % 32),
    )
}

impl Names {
    fn add(&mut self, name: &str) {
        if self.find(name.as_bytes()).is_none() {
            let (letter, length) = shape(name.as_bytes());
            self.shapes[letter] |= length;
            self.names.push(name.to_ascii_lowercase().into());
        }
    }

    pub fn find(&self, name: &[u8]) -> Option<&LocalName> {
        let (letter, length) = shape(name);
        let names = if self.shapes[letter] & length == 0 {
            &[][..]
        } else {
            &self.names
        };
        names
            .iter()
            .find(|wanted| wanted.as_bytes().eq_ignore_ascii_case(name))
    }
}

/// It only grows, as platform files load, and an attribute too many changes no result.
static WANTED: LazyLock<RwLock<Arc<Names>>> = LazyLock::new(|| {
    let mut names = Names::default();
    ALWAYS.split_whitespace().for_each(|name| names.add(name));
    RwLock::new(Arc::new(names))
});

/// Keeps this attribute in every page that is parsed from now on.
pub(crate) fn want(name: &str) {
    Arc::make_mut(&mut WANTED.write().unwrap_or_else(PoisonError::into_inner)).add(name);
}

pub(super) fn wanted() -> Arc<Names> {
    WANTED
        .read()
        .unwrap_or_else(PoisonError::into_inner)
        .clone()
}

pub(crate) trait Attributes {
    /// Like `attr`, which interns the name at every call.
    fn get(&self, name: &LocalName) -> Option<&str>;
}

impl Attributes for Element {
    #[inline]
    fn get(&self, name: &LocalName) -> Option<&str> {
        self.attrs
            .iter()
            .find(|(own, _)| own.local == *name)
            .map(|(_, value)| &**value)
    }
}
