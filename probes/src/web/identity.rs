//! Whose headline and text a page has: those of the post that was asked for, or another's.

use memchr::memmem;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use url::Url;

use super::{
    Skim, address,
    amount::PHRASE,
    outline::{Block, BlockRole},
    signs::{Sign, Tally},
};
use crate::kit::title::Title;

pub(super) fn signs(skim: &Skim<'_>) -> Tally {
    let Skim {
        asked,
        landed,
        titled,
        ..
    } = skim;
    let mut signs = Tally::default();
    of_canonical_link(skim, &mut signs);
    of_title(skim, &mut signs);
    let is_short_link = address::is_opaque(asked, landed);
    // With its title in the head, a post may have moved anywhere.
    if !titled.in_head {
        signs.note(
            Sign::RedirectedElsewhere,
            !is_short_link
                && !address::names_the_same(landed, asked)
                && !slug_is_the_headline(skim),
        );
        signs.note(Sign::FrontPageAddress, address::is_home(landed));
    }
    let link = if is_short_link { landed } else { asked };
    of_slug(skim, link, &mut signs);
    of_mentions(skim, &mut signs);
    signs.note(
        Sign::AnotherYear,
        address::year(link).is_some_and(|year| shows_only_other_years(skim, year)),
    );
    signs
}

/// A post that was given a new address still has the headline from which its old one was made.
fn slug_is_the_headline(skim: &Skim<'_>) -> bool {
    let spelling =
        |text: &str| as_in_a_slug(text).replace(|letter: char| !letter.is_alphanumeric(), "");
    let headline = skim.headline.map(|at| &skim.outline.blocks[at]);
    let headline = headline.filter(|block| block.repeats_head && block.letters >= PHRASE);
    (headline.zip(address::slug(skim.asked)))
        .is_some_and(|(headline, slug)| spelling(&headline.text) == spelling(&slug))
}

fn of_canonical_link(skim: &Skim<'_>, signs: &mut Tally) {
    let Some(canonical) = &skim.declared.canonical else {
        return;
    };
    let sign = if address::names_the_same(canonical, skim.landed) {
        Sign::CanonicalIsThisPage
    } else if address::is_above(canonical, skim.landed) {
        Sign::CanonicalIsAbove
    } else {
        Sign::CanonicalIsAnotherPage
    };
    signs.note(sign, true);
}

fn of_title(skim: &Skim<'_>, signs: &mut Tally) {
    let (Some(title), blocks) = (skim.title, &skim.outline.blocks) else {
        return;
    };
    signs.note(Sign::TitleInHead, skim.titled.in_head);
    signs.note(Sign::TitleAboveText, skim.titled.shown.is_some());
    if skim.titled.in_head {
        return;
    }
    let title = Title::new(title);
    let links_here =
        |block: &Block| block.stands_out() && block.is_self_link() && title.is_same(&block.text);
    let is_a_link = skim
        .titled
        .shown
        .is_some_and(|at| blocks[at].is_self_link() || blocks.iter().any(links_here));
    signs.note(
        Sign::TitleIsALink,
        is_a_link && !signs.has(Sign::CanonicalIsThisPage),
    );
    let teases = |block: &Block| {
        (block.role == BlockRole::TeaserTitle || block.is_link()) && title.is_same(&block.text)
    };
    signs.note(Sign::TitleIsTeased, blocks.iter().any(teases));
}

fn of_slug(skim: &Skim<'_>, link: &Url, signs: &mut Tally) {
    let headlines = as_in_a_slug(&skim.headlines().join(" "));
    let slug = Slug::of(link, &headlines);
    signs.note(Sign::SlugInHeadline, slug.spells_headline());
    // A Chinese or Russian post often has an English slug.
    let is_latin = headlines.bytes().filter(u8::is_ascii_alphabetic).count() * 2 > headlines.len();
    signs.note(
        Sign::SlugNotInHeadline,
        is_latin && slug.words >= 2 && slug.in_headline == 0,
    );

    let is_another_post = |canonical: &Url| {
        let fits_better = slug.words >= 2 && Slug::of(canonical, &headlines).spells_headline();
        !slug.spells_headline() && (fits_better || address::differ_in_number(canonical, link))
    };
    let canonical = skim
        .declared
        .canonical
        .as_ref()
        .filter(|_| signs.has(Sign::CanonicalIsAnotherPage));
    signs.note(
        Sign::CanonicalIsAnotherPost,
        canonical.is_some_and(is_another_post),
    );
}

/// How many words an address has, and how many of those the headline shares.
struct Slug {
    words: usize,
    in_headline: usize,
}

impl Slug {
    fn of(url: &Url, headlines: &str) -> Self {
        let words = address::slug_words(url);
        let shared = words
            .iter()
            .filter(|word| headlines.contains(&as_in_a_slug(word)));
        Self {
            words: words.len(),
            in_headline: shared.count(),
        }
    }

    fn spells_headline(&self) -> bool {
        self.in_headline >= 2 && self.in_headline * 2 >= self.words
    }
}

/// In small letters, without accents.
fn as_in_a_slug(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    text.nfd()
        .filter(|&letter| !is_combining_mark(letter))
        .flat_map(char::to_lowercase)
        .collect()
}

fn of_mentions(skim: &Skim<'_>, signs: &mut Tally) {
    /// A bare page has no occasion to name itself.
    const MANY_LINKS: usize = 10;
    let Some(token) = address::token(skim.landed) else {
        return;
    };
    let is_mentioned = memmem::find(skim.page.source().as_bytes(), token.as_bytes()).is_some();
    let links = skim
        .outline
        .blocks
        .iter()
        .filter(|block| block.link.is_some());
    signs.note(Sign::AddressInPage, is_mentioned);
    signs.note(
        Sign::AddressNotInPage,
        !is_mentioned && links.count() >= MANY_LINKS,
    );
}

fn shows_only_other_years(skim: &Skim<'_>, year: i16) -> bool {
    let blocks = &skim.outline.blocks;
    let written = year.to_string();
    let is_declared = skim
        .declared
        .published_at
        .is_some_and(|time| time.to_string().starts_with(&written));
    let is_shown = || {
        blocks
            .iter()
            .any(|block| block.is_own() && block.text.contains(&written))
    };
    let has_a_year = |block: &Block| {
        block
            .text
            .split(|letter: char| !letter.is_ascii_digit())
            .any(|run| address::as_year(run).is_some())
    };
    !is_declared && !is_shown() && blocks.iter().rev().any(has_a_year)
}
