//! What class names and ids call their elements.

use foldhash::{HashMap, HashMapExt};
use regex_automata::PatternSet;

use crate::web::{Vocabulary, phrases::PhraseSet};

const LISTS: usize = 14;

/// The vocabulary's lists of names.
#[derive(Clone, Debug)]
pub(in crate::web) struct NameLists(PhraseSet<LISTS>);

#[derive(Clone, Copy, Default)]
pub(super) struct Named {
    pub body: bool,
    pub title: bool,
    pub byline: bool,
    pub accessory: bool,
    pub foreign: bool,
    pub hidden: bool,
    pub gate: bool,
    /// The first message of a thread.
    pub opening: bool,
    /// A picture that is no content.
    pub icon: bool,
    pub furniture: bool,
    /// Furniture of a kind that no wrapper is named after, such as a cookie banner.
    pub never_content: bool,
    pub comments: bool,
    /// Furniture by one word of the name and a wrapper by another, as in `content-sidebar-wrap`.
    pub wrapper: bool,
}

impl Named {
    pub fn or(self, other: Self) -> Self {
        Self {
            body: self.body || other.body,
            title: self.title || other.title,
            byline: self.byline || other.byline,
            accessory: self.accessory || other.accessory,
            foreign: self.foreign || other.foreign,
            hidden: self.hidden || other.hidden,
            gate: self.gate || other.gate,
            opening: self.opening || other.opening,
            icon: self.icon || other.icon,
            furniture: self.furniture || other.furniture,
            never_content: self.never_content || other.never_content,
            comments: self.comments || other.comments,
            wrapper: self.wrapper || other.wrapper,
        }
    }
}

/// A page repeats its names many times, so each is looked up once.
pub(super) struct NameCache<'a> {
    lists: &'a NameLists,
    found: PatternSet,
    known: HashMap<&'a str, Named>,
}

impl<'a> NameCache<'a> {
    pub fn new(words: &'a Vocabulary) -> Self {
        Self {
            lists: words.name_lists.get_or_init(|| NameLists::of(words)),
            found: PatternSet::new(LISTS),
            known: HashMap::with_capacity(896),
        }
    }

    /// `list` is the value of a `class` or `id` attribute.
    pub fn meaning(&mut self, list: &'a str) -> Named {
        if let Some(&known) = self.known.get(list) {
            return known;
        }
        let named = if list.bytes().any(|byte| byte.is_ascii_whitespace()) {
            list.split_ascii_whitespace()
                .fold(Named::default(), |named, name| named.or(self.meaning(name)))
        } else {
            self.lists.look_up(list, &mut self.found)
        };
        self.known.insert(list, named);
        named
    }
}

impl NameLists {
    fn of(words: &Vocabulary) -> Self {
        Self(PhraseSet::of([
            &words.layout_names,
            &words.chrome_names,
            &words.never_content_names,
            &words.comment_names,
            &words.wrapper_names,
            &words.body_names,
            &words.title_names,
            &words.byline_names,
            &words.accessory_names,
            &words.foreign_names,
            &words.hidden_names,
            &words.gate_names,
            &words.opening_names,
            &words.icon_names,
        ]))
    }

    fn look_up(&self, name: &str, found: &mut PatternSet) -> Named {
        let [
            layout,
            furniture,
            never_content,
            comments,
            wrapper,
            rest @ ..,
        ] = self.0.find(name, found);
        let [
            body,
            title,
            byline,
            accessory,
            foreign,
            hidden,
            gate,
            opening,
            icon,
        ] = rest;
        if layout {
            return Named::default();
        }
        Named {
            body,
            title,
            byline,
            accessory,
            foreign,
            hidden,
            gate,
            opening,
            icon,
            furniture,
            never_content: furniture && never_content,
            comments: furniture && comments,
            wrapper: furniture && wrapper,
        }
    }
}
