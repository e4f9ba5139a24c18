//! What class names and ids call their elements.

use foldhash::{HashMap, HashMapExt};

use crate::web::Vocabulary;

#[derive(Clone, Copy, Default)]
pub(super) struct Named {
    pub body: bool,
    pub title: bool,
    pub byline: bool,
    pub accessory: bool,
    pub foreign: bool,
    pub hidden: bool,
    pub gate: bool,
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
            furniture: self.furniture || other.furniture,
            never_content: self.never_content || other.never_content,
            comments: self.comments || other.comments,
            wrapper: self.wrapper || other.wrapper,
        }
    }
}

/// A page repeats its names many times, so each is looked up once.
pub(super) struct Names<'a> {
    words: &'a Vocabulary,
    known: HashMap<&'a str, Named>,
}

impl<'a> Names<'a> {
    pub fn new(words: &'a Vocabulary) -> Self {
        Self {
            words,
            known: HashMap::with_capacity(512),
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
            self.look_up(list)
        };
        self.known.insert(list, named);
        named
    }

    fn look_up(&self, name: &str) -> Named {
        let words = self.words;
        if !words.is_a_telling_name(name) || words.layout_names.finds(name) {
            return Named::default();
        }
        let furniture = words.chrome_names.finds(name);
        Named {
            body: words.body_names.finds(name),
            title: words.title_names.finds(name),
            byline: words.byline_names.finds(name),
            accessory: words.accessory_names.finds(name),
            foreign: words.foreign_names.finds(name),
            hidden: words.hidden_names.finds(name),
            gate: words.gate_names.finds(name),
            furniture,
            never_content: furniture && words.never_content_names.finds(name),
            comments: furniture && words.comment_names.finds(name),
            wrapper: furniture && words.wrapper_names.finds(name),
        }
    }
}
