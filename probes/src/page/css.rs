//! CSS selectors, matched on the page's tree by the `selectors` crate.

use std::fmt;

use cssparser::ToCss;
use memchr::memmem;
use selectors::{
    Element, OpaqueElement, SelectorImpl, SelectorList,
    attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint},
    bloom::BloomFilter,
    matching::{
        self, ElementSelectorFlags, MatchingContext, MatchingForInvalidation, MatchingMode,
        NeedsSelectorFlags, QuirksMode, SelectorCaches,
    },
    parser::{self, Component, ParseRelative, Selector, SelectorParseErrorKind},
};
use serde::Deserialize;

use super::{Node, Tag};

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Css(SelectorList<Plain>);

impl TryFrom<String> for Css {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text).ok_or_else(|| format!("`{text}` is not a CSS selector"))
    }
}

impl Css {
    pub fn parse(text: &str) -> Option<Self> {
        let mut parser = cssparser::Parser::new(text);
        let list = SelectorList::parse(&Plain, &mut parser, ParseRelative::No);
        list.ok().map(Self)
    }

    pub fn matches(&self, element: Node<'_>) -> bool {
        let mut caches = SelectorCaches::default();
        (self.0.slice().iter()).any(|selector| matches(selector, element, &mut caches))
    }

    /// For a page with these classes and ids. `None` if nothing in it can match.
    pub(super) fn matcher(&self, names: &str) -> Option<SelectorMatcher<'_>> {
        let is_there = |component: &Component<Plain>| match component {
            Component::ID(name) | Component::Class(name) => {
                memmem::find(names.as_bytes(), name.0.as_bytes()).is_some()
            }
            _ => true,
        };
        let selectors = self.0.slice().iter();
        let possible = selectors.filter(|selector| selector.iter_raw_match_order().all(is_there));
        let candidates: Vec<_> = possible.map(Candidate::of).collect();
        (!candidates.is_empty()).then(|| SelectorMatcher {
            candidates,
            caches: SelectorCaches::default(),
        })
    }
}

fn matches(selector: &Selector<Plain>, element: Node<'_>, caches: &mut SelectorCaches) -> bool {
    let mut context = MatchingContext::new(
        MatchingMode::Normal,
        None,
        caches,
        QuirksMode::NoQuirks,
        NeedsSelectorFlags::No,
        MatchingForInvalidation::No,
    );
    matching::matches_selector(selector, 0, None, &SelectorSubject(element), &mut context)
}

/// A selector, with what an element must have before it is worth matching.
struct Candidate<'a> {
    selector: &'a Selector<Plain>,
    tag: Option<Tag>,
    attribute: Option<&'a str>,
}

impl<'a> Candidate<'a> {
    fn of(selector: &'a Selector<Plain>) -> Self {
        let (mut tag, mut attribute) = (None, None);
        for component in selector.iter() {
            match component {
                Component::LocalName(own) => tag = Some(Tag::of(own.lower_name.0.as_bytes())),
                Component::ID(_) => attribute = Some("id"),
                Component::Class(_) => attribute = Some("class"),
                Component::AttributeInNoNamespace { local_name, .. }
                | Component::AttributeInNoNamespaceExists { local_name, .. } => {
                    attribute = Some(&*local_name.0);
                }
                _ => {}
            }
        }
        Self {
            selector,
            tag,
            attribute,
        }
    }
}

/// Matches the elements of one page.
pub(super) struct SelectorMatcher<'a> {
    candidates: Vec<Candidate<'a>>,
    caches: SelectorCaches,
}

impl SelectorMatcher<'_> {
    /// For each tag, whether an element that has it may match.
    pub fn tags(&self) -> [bool; 256] {
        let mut tags = [false; 256];
        for candidate in &self.candidates {
            match candidate.tag {
                Some(tag) => tags[tag as usize] = true,
                None => tags.fill(true),
            }
        }
        // In a drawing, an element of any name has one of these.
        for tag in [Tag::Other, Tag::IntegrationPoint] {
            tags[tag as usize] = true;
        }
        tags
    }

    pub fn matches(&mut self, element: Node<'_>) -> bool {
        self.candidates.iter().any(|candidate| {
            (candidate.attribute).is_none_or(|name| element.attr(name).is_some())
                && matches(candidate.selector, element, &mut self.caches)
        })
    }
}

/// Selectors of structure and attributes, with `:is` and `:has`, and none about a state or a pseudo-element.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Plain;

impl SelectorImpl for Plain {
    type AttrValue = CssName;
    type Identifier = CssName;
    type LocalName = CssName;
    type NamespacePrefix = CssName;
    type NamespaceUrl = CssName;
    type BorrowedNamespaceUrl = CssName;
    type BorrowedLocalName = CssName;
    type NonTSPseudoClass = Unsupported;
    type PseudoElement = Unsupported;
    type ExtraMatchingData<'a> = ();
}

impl parser::Parser<'_> for Plain {
    type Impl = Self;
    type Error = SelectorParseErrorKind;

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct CssName(String);

impl From<&str> for CssName {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

impl AsRef<str> for CssName {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl ToCss for CssName {
    fn to_css<W: fmt::Write>(&self, to: &mut W) -> fmt::Result {
        to.write_str(&self.0)
    }
}

/// Only a Bloom filter of ancestors needs the hash, and none is used.
impl precomputed_hash::PrecomputedHash for CssName {
    fn precomputed_hash(&self) -> u32 {
        0
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Unsupported {}

impl ToCss for Unsupported {
    fn to_css<W: fmt::Write>(&self, _: &mut W) -> fmt::Result {
        match *self {}
    }
}

impl parser::PseudoElement for Unsupported {}

impl parser::NonTSPseudoClass for Unsupported {
    fn is_active_or_hover(&self) -> bool {
        match *self {}
    }

    fn is_user_action_state(&self) -> bool {
        match *self {}
    }
}

/// An element, as the `selectors` crate asks about it.
#[derive(Clone, Debug)]
struct SelectorSubject<'a>(Node<'a>);

impl Element for SelectorSubject<'_> {
    type Impl = Plain;

    fn opaque(&self) -> OpaqueElement {
        OpaqueElement::new(self.0.identity())
    }

    /// A template's content is no part of the page around it.
    fn parent_element(&self) -> Option<Self> {
        let parent = self
            .0
            .parent()
            .filter(|parent| parent.tag() != Tag::Template);
        parent.map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.previous_siblings().find(Node::is_element).map(Self)
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.0.next_siblings().find(Node::is_element).map(Self)
    }

    fn first_element_child(&self) -> Option<Self> {
        let first = self.0.children().find(Node::is_element);
        first.filter(|_| self.0.tag() != Tag::Template).map(Self)
    }

    fn has_local_name(&self, name: &CssName) -> bool {
        self.0.name().eq_ignore_ascii_case(&name.0)
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.0.name().eq_ignore_ascii_case(other.0.name())
    }

    fn attr_matches(
        &self,
        _: &NamespaceConstraint<&CssName>,
        name: &CssName,
        operation: &AttrSelectorOperation<&CssName>,
    ) -> bool {
        (self.0.attr(&name.0)).is_some_and(|value| operation.eval_str(value))
    }

    fn has_id(&self, id: &CssName, case: CaseSensitivity) -> bool {
        (self.0.attr("id")).is_some_and(|own| case.eq(own.as_bytes(), id.0.as_bytes()))
    }

    fn has_class(&self, class: &CssName, case: CaseSensitivity) -> bool {
        let mut classes = self.0.attr("class").unwrap_or("").split_ascii_whitespace();
        classes.any(|own| case.eq(own.as_bytes(), class.0.as_bytes()))
    }

    fn is_empty(&self) -> bool {
        self.0.tag() == Tag::Template || self.0.children().all(|child| child.tag() == Tag::Comment)
    }

    fn is_root(&self) -> bool {
        self.0.tag() == Tag::Html
    }

    fn is_html_element_in_html_document(&self) -> bool {
        true
    }

    // The rest is about what `Plain` cannot express.

    fn match_non_ts_pseudo_class(
        &self,
        class: &Unsupported,
        _: &mut MatchingContext<'_, Plain>,
    ) -> bool {
        match *class {}
    }

    fn match_pseudo_element(
        &self,
        element: &Unsupported,
        _: &mut MatchingContext<'_, Plain>,
    ) -> bool {
        match *element {}
    }

    fn has_namespace(&self, _: &CssName) -> bool {
        false
    }

    fn parent_node_is_shadow_root(&self) -> bool {
        false
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        None
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn is_link(&self) -> bool {
        false
    }

    fn is_html_slot_element(&self) -> bool {
        false
    }

    fn has_custom_state(&self, _: &CssName) -> bool {
        false
    }

    fn imported_part(&self, _: &CssName) -> Option<CssName> {
        None
    }

    fn is_part(&self, _: &CssName) -> bool {
        false
    }

    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}

    fn add_element_unique_hashes(&self, _: &mut BloomFilter) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::page::Dom;

    const PAGE: &str = concat!(
        r#"<div id=top class="a b" data-k="x, .y]"><p class=a lang=en>1<b class=b>2</b></p><p>3</p></div>"#,
        "<b DATA-K></b><X-Y class=a><svg><a class=b /></svg></X-Y><template><p class=b>4</template>"
    );
    const COMPOUND: &str = concat!(
        r#"(div|P|p|b|a|x-y|\*)(\.a|\.b|\.no|#top|\[data-k\]|\[DATA-K\*=", \.y\]"\]"#,
        r"|\[ lang \|= en\]|:not\(\.no\)|:has\(\.b\)|:first-child|:last-of-type|:empty|:root){0,2}"
    );

    proptest! {
        #![proptest_config(crate::kit::seeded())]
        #[test]
        fn selectors_match_as_on_the_standard_tree(
            parts in prop::collection::vec((COMPOUND, " |>| ~ |\\+|,|, "), 0..3),
            last in COMPOUND,
        ) {
            let text = parts.into_iter().map(|(part, join)| part + &join).collect::<String>() + &last;
            let (css, ours) = (Css::parse(&text).unwrap(), Dom::parse(PAGE).unwrap());
            let found = css.matcher(PAGE).map_or(0, |mut matcher| {
                let tags = matcher.tags();
                let possible = ours.root().elements().filter(|element| tags[element.tag() as usize]);
                possible.filter(|&element| matcher.matches(element)).count()
            });
            let standard = scraper::Html::parse_document(PAGE);
            prop_assert_eq!(found, standard.select(&scraper::Selector::parse(&text).unwrap()).count());
        }
    }
}
