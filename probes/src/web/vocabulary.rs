//! The words and class names by which the probe for any site finds its way: `[probe.article]`.

use std::{borrow::Cow, sync::OnceLock};

use serde::Deserialize;

use super::amount::letters;
use crate::{
    State,
    spec::source::{Pattern, Sources},
};

/// A list of regular expressions, of which any may match, in any letter case.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub(crate) struct Phrases(Option<Pattern>);

impl TryFrom<Vec<String>> for Phrases {
    type Error = String;

    fn try_from(phrases: Vec<String>) -> Result<Self, String> {
        // Unicode word boundaries would force a slow engine on every Chinese page.
        let any = format!("(?i){}", phrases.join("|").replace(r"\b", r"(?-u:\b)"));
        (!phrases.is_empty())
            .then(|| any.try_into())
            .transpose()
            .map(Self)
    }
}

impl Phrases {
    pub fn finds(&self, text: &str) -> bool {
        self.0.as_ref().is_some_and(|any| any.is_match(text))
    }

    /// One pass that finds whatever any of the lists would.
    fn any_of<'a>(lists: impl IntoIterator<Item = &'a Self>) -> Self {
        Self(Pattern::any_of(
            lists.into_iter().filter_map(|list| list.0.as_ref()),
        ))
    }

    pub fn remove_from(&self, text: &str) -> String {
        self.0
            .as_ref()
            .and_then(Pattern::regex)
            .map_or(text.into(), |any| any.replace_all(text, ""))
            .into_owned()
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Vocabulary {
    pub body_names: Phrases,
    pub chrome_names: Phrases,
    pub layout_names: Phrases,
    pub never_content_names: Phrases,
    pub comment_names: Phrases,
    pub wrapper_names: Phrases,
    pub title_names: Phrases,
    pub byline_names: Phrases,
    pub accessory_names: Phrases,
    pub foreign_names: Phrases,
    pub foreign_headings: Phrases,
    pub hidden_names: Phrases,
    pub gate_names: Phrases,
    pub post_templates: Phrases,
    pub listing_templates: Phrases,
    pub gate: Phrases,
    pub gate_calls: Phrases,
    pub gate_offers: Phrases,
    pub gate_demands: Phrases,
    pub sign_up_ways: Phrases,
    pub comment_calls: Phrases,
    pub other_calls: Phrases,
    pub filler: Phrases,
    pub bylines: Phrases,
    pub legal: Phrases,
    pub gate_paths: Phrases,
    pub prices: Phrases,
    pub service_pages: Phrases,
    pub read_more: Phrases,
    pub next_page: Phrases,
    pub cookie_checks: Phrases,
    pub listing_paths: Phrases,
    pub dates: Phrases,
    pub login_paths: Phrases,
    pub missing_paths: Phrases,
    pub search_paths: Phrases,
    pub search_parameters: Phrases,
    pub short_links: Phrases,
    pub redirect_addresses: Phrases,
    pub redirect_parameters: Phrases,
    pub not_redirects: Phrases,
    obstacle: Phrases,
    not_found: Phrases,
    removed: Phrases,
    under_review: Phrases,
    rejected: Phrases,
    restricted: Phrases,
    apologies: Phrases,
    pub likes: Sources,
    pub comments: Sources,
    #[serde(skip)]
    any_name: OnceLock<Phrases>,
    #[serde(skip)]
    any_notice: OnceLock<Phrases>,
}

impl Vocabulary {
    /// The least committal first, since "deleted or never existed" does not say which.
    fn notices(&self) -> [(State, &Phrases); 6] {
        [
            (State::Unknown, &self.obstacle),
            (State::NotFound, &self.not_found),
            (State::Rejected, &self.rejected),
            (State::UnderReview, &self.under_review),
            (State::Removed, &self.removed),
            (State::Restricted, &self.restricted),
        ]
    }

    /// Whether a class or an id may say what its element is.
    pub fn is_a_telling_name(&self, name: &str) -> bool {
        self.any_name
            .get_or_init(|| {
                Phrases::any_of([
                    &self.body_names,
                    &self.title_names,
                    &self.byline_names,
                    &self.accessory_names,
                    &self.foreign_names,
                    &self.hidden_names,
                    &self.gate_names,
                    &self.chrome_names,
                ])
            })
            .finds(name)
    }

    /// The state that `text` announces, if it is worded as a notice. Words in quotes are only mentioned.
    pub fn notice(&self, text: &str) -> Option<State> {
        const QUOTES: [char; 5] = ['“', '”', '「', '」', '"'];
        // Each of the others starts with one of these bytes.
        let may_quote = memchr::memchr3(b'"', 0xe2, 0xe3, text.as_bytes()).is_some();
        let unquoted: Cow<'_, str> = if may_quote {
            text.split(QUOTES).step_by(2).collect()
        } else {
            text.into()
        };
        if !self
            .any_notice
            .get_or_init(|| Phrases::any_of(self.notices().map(|(_, phrases)| phrases)))
            .finds(&unquoted)
        {
            return None;
        }
        self.notices()
            .into_iter()
            .find(|(_, phrases)| phrases.finds(&unquoted))
            .map(|(state, _)| state)
    }

    /// Whether a heading, or a part of it between separators, is a notice and nothing else.
    pub fn is_only_a_notice(&self, heading: &str) -> bool {
        const LEFT_OVER: usize = 6;
        heading
            .split(['|', '-', '–', '—', '·', '_', '»'])
            .filter(|part| self.notice(part).is_some())
            .any(|part| {
                let rest = self
                    .notices()
                    .into_iter()
                    .fold(part.to_owned(), |rest, (_, phrases)| {
                        phrases.remove_from(&rest)
                    });
                letters(&self.apologies.remove_from(&rest)) <= LEFT_OVER
            })
    }
}
