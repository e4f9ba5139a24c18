//! The words and class names by which the probe for any site finds its way: `[probe.article]`.

use std::{borrow::Cow, sync::OnceLock};

use serde::Deserialize;

use super::{
    amount::letters,
    outline::NameLists,
    phrases::{Phrases, Prefilter},
};
use crate::{State, spec::source::Sources};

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
    pub opening_names: Phrases,
    pub icon_names: Phrases,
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
    pub placeholders: Phrases,
    pub held_replies: Phrases,
    pub version_titles: Phrases,
    pub version_paths: Phrases,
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
    pub referral_parameters: Phrases,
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
    pub(super) name_lists: OnceLock<NameLists>,
    #[serde(skip)]
    any_notice: OnceLock<Prefilter>,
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

    /// The state that `text` announces, if it is worded as a notice. Words in quotes are only mentioned.
    pub fn notice(&self, text: &str) -> Option<State> {
        const QUOTES: [char; 5] = ['“', '”', '「', '」', '"'];
        // Each of the others starts with one of these bytes.
        let mut marks = memchr::memchr3_iter(b'"', 0xe2, 0xe3, text.as_bytes());
        let unquoted: Cow<'_, str> = if marks.any(|at| text[at..].starts_with(QUOTES)) {
            text.split(QUOTES).step_by(2).collect()
        } else {
            text.into()
        };
        if !self
            .any_notice
            .get_or_init(|| Prefilter::of(self.notices().map(|(_, phrases)| phrases)))
            .passes(&unquoted)
        {
            return None;
        }
        self.notices()
            .into_iter()
            .find(|(_, phrases)| phrases.finds(&unquoted))
            .map(|(state, _)| state)
    }

    /// Whether all that makes a notice of `text` is the number 404, which may as well count or name something.
    pub fn is_a_notice_by_number(&self, text: &str) -> bool {
        text.contains("404") && self.notice(&text.replace("404", "")).is_none()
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
                let most = if self.is_a_notice_by_number(part) {
                    0
                } else {
                    LEFT_OVER
                };
                letters(&self.apologies.remove_from(&rest)) <= most
            })
    }
}
