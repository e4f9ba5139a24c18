//! What kind of page this is.

use url::Position;

use super::{
    Skim,
    amount::{LINE, LONG_TEXT, PARAGRAPH, PHRASE, SENTENCE, SHORT_TEXT, WHOLE_TEXT},
    headline::NEAR,
    outline::{Block, BlockRole, Zone},
    signs::{Sign, Tally},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PageKind {
    Article,
    /// A front page, a section or a shop's shelf.
    Listing,
    /// A page that asks for a password.
    Form,
    /// "Not found", "under review" or the like.
    Notice,
    /// Next to nothing: scripts may draw the rest.
    Shell,
    /// A text that has not proved to be the post.
    Unclear,
}

const OF_A_LISTING: [Sign; 5] = [
    Sign::TeasersOutweighText,
    Sign::TeasersBeforeText,
    Sign::ListingTemplate,
    Sign::DeclaredListing,
    Sign::ListingAddress,
];

impl PageKind {
    /// What a page that has not proved to be an article seems to be instead.
    pub fn of_non_article(skim: &Skim<'_>, signs: &Tally, has_text: bool) -> Self {
        let asks_for_password = skim
            .outline
            .has_password_field(0..=skim.outline.blocks.len());
        if skim.notice.is_some() {
            Self::Notice
        } else if signs.has_any(&OF_A_LISTING) && !skim.titled.in_head {
            Self::Listing
        } else if asks_for_password && skim.body.letters < LONG_TEXT {
            Self::Form
        } else if has_text {
            Self::Unclear
        } else {
            Self::Shell
        }
    }
}

/// Whether the page has a text of its own. The better the markup vouches for one, the less is needed.
pub(super) fn has_text(skim: &Skim<'_>, signs: &Tally) -> bool {
    let Skim {
        outline, titled, ..
    } = skim;
    if skim.is_brief {
        return true;
    }
    let whole = outline.prose(outline.all());
    let under_title = titled
        .shown
        .map(|at| outline.prose(at..outline.blocks.len()));
    if let Some(notice) = &skim.notice {
        return !notice.outranks_text && under_title.unwrap_or(whole) >= SHORT_TEXT;
    }
    if whole < 2 * SHORT_TEXT && outline.has_only_text_boxes_under(SENTENCE) {
        return false;
    }
    let is_in_article = signs.has(Sign::TextInArticle);
    let (Some(title), Some(text)) = (titled.shown, under_title) else {
        let is_vouched_for = is_in_article || signs.has(Sign::HeadlineInHead);
        return whole
            >= if is_vouched_for {
                PARAGRAPH
            } else {
                SHORT_TEXT
            };
    };
    // A sentence or two count only right under the title: further down they may be anything.
    let opening = outline.prose(title..outline.blocks.len().min(title + NEAR));
    opening >= if is_in_article { SENTENCE } else { PARAGRAPH }
        || text >= SHORT_TEXT
        || (titled.in_head && whole >= LONG_TEXT)
}

/// The signs by which a page says, in its head or its markup, that it is one post.
pub(super) const DECLARES_A_POST: [Sign; 5] = [
    Sign::OpenGraphArticle,
    Sign::LinkedDataArticle,
    Sign::DeclaredDate,
    Sign::PostTemplate,
    Sign::HeadlineInArticle,
];

/// The signs for and against its being one article.
pub(super) fn signs(skim: &Skim<'_>) -> Tally {
    let mut signs = Tally::default();
    of_declarations(skim, &mut signs);
    of_headline(skim, &mut signs);
    of_text(skim, &mut signs);
    of_surroundings(skim, &mut signs);
    signs
}

fn of_declarations(skim: &Skim<'_>, signs: &mut Tally) {
    let Skim {
        words, declared, ..
    } = skim;
    let open_graph_type = declared.open_graph_type.as_deref().unwrap_or("");
    let address = &skim.landed[Position::BeforePath..Position::AfterQuery];
    signs.note(Sign::OpenGraphArticle, open_graph_type == "article");
    signs.note(Sign::LinkedDataArticle, declared.is_article);
    signs.note(Sign::DeclaredDate, declared.is_dated);
    signs.note(
        Sign::PostTemplate,
        words.post_templates.finds(&declared.template),
    );
    signs.note(
        Sign::ListingTemplate,
        words.listing_templates.finds(&declared.template),
    );
    signs.note(Sign::DeclaredListing, declared.is_listing);
    signs.note(
        Sign::DeclaredProduct,
        declared.is_product || open_graph_type.contains("product"),
    );
    signs.note(Sign::ListingAddress, words.listing_paths.finds(address));
}

fn of_headline(skim: &Skim<'_>, signs: &mut Tally) {
    const BLOCKS_ABOVE: usize = 4;
    const BLOCKS_BELOW: usize = 10;
    let Skim { words, outline, .. } = skim;
    let headline = skim.headline.map(|at| &outline.blocks[at]);
    if let Some(headline) = headline {
        signs.note(Sign::HeadlineInHead, headline.repeats_head);
        signs.note(
            Sign::FullHeadlineInHead,
            headline.repeats_head && headline.letters >= PHRASE * 3 / 2,
        );
        signs.note(Sign::LongHeadline, headline.letters >= 30);
        signs.note(Sign::ShortHeadline, headline.letters < PHRASE);
        signs.note(Sign::HeadlineInArticle, headline.marks.article);
    }
    let top = skim.headline.unwrap_or(skim.body.start);
    let mut around = outline
        .blocks
        .iter()
        .take(top + BLOCKS_BELOW)
        .skip(top.saturating_sub(BLOCKS_ABOVE));
    signs.note(
        Sign::Byline,
        around.any(|block| block.role == BlockRole::Byline || is_dated(skim, block)),
    );
    let mut names = headline
        .map(Block::line)
        .into_iter()
        .chain(skim.declared.title.clone());
    signs.note(
        Sign::ServiceHeading,
        names.any(|name| words.service_pages.finds(&name)),
    );
}

fn of_text(skim: &Skim<'_>, signs: &mut Tally) {
    const OPENING_PARAGRAPHS: usize = 30;
    let Skim { outline, body, .. } = skim;
    let letters = |blocks: &[Block]| content(blocks).map(|block| block.letters).sum::<usize>();
    let paragraphs = || body.paragraphs.iter().map(|&at| &outline.blocks[at]);
    let passage = body.longest_passage(outline);
    signs.note(
        Sign::TextInArticle,
        paragraphs().next().is_some_and(|first| first.marks.article),
    );
    signs.note(
        Sign::TextFillsPage,
        body.letters * 3 > letters(&outline.blocks) * 2,
    );
    signs.note(Sign::LongText, body.letters >= LONG_TEXT);
    signs.note(Sign::VeryLongText, body.letters >= WHOLE_TEXT);
    signs.note(Sign::Passage, passage >= SHORT_TEXT);
    signs.note(Sign::LongPassage, passage >= WHOLE_TEXT);
    signs.note(Sign::ScatteredText, passage * 4 < body.letters);
    signs.note(
        Sign::SparseText,
        body.letters * 2 < letters(&outline.blocks[body.blocks.clone()]),
    );
    let legal = paragraphs()
        .take(OPENING_PARAGRAPHS)
        .filter(|block| skim.words.legal.finds(&block.text));
    signs.note(Sign::LegalWording, legal.count() >= 3);
}

fn of_surroundings(skim: &Skim<'_>, signs: &mut Tally) {
    let Skim {
        words,
        outline,
        body,
        ..
    } = skim;
    let blocks = &outline.blocks;
    signs.note(
        Sign::Comments,
        blocks.iter().any(|block| block.zone == Zone::Comments),
    );

    let teased: usize = content(blocks)
        .filter(|block| block.is_teaser())
        .map(|block| block.letters)
        .sum();
    signs.note(Sign::TeasersOutweighText, teased > body.letters);
    let lead = blocks
        .get(skim.headline.unwrap_or(body.start)..body.start)
        .unwrap_or_default();
    signs.note(
        Sign::TeasersBeforeText,
        content(lead)
            .filter(|block| block.role == BlockRole::TeaserTitle)
            .count()
            >= 3,
    );

    let dates = content(&blocks[body.blocks.clone()])
        .filter(|block| block.role != BlockRole::Prose && is_dated(skim, block));
    signs.note(Sign::ManyDates, dates.count() >= 5);
    let prices =
        content(blocks).filter(|block| block.letters < SENTENCE && words.prices.finds(&block.text));
    signs.note(Sign::ManyPrices, prices.count() >= 6);

    let main_part = skim.headline.unwrap_or(body.blocks.start)..=body.blocks.end;
    signs.note(Sign::PasswordForm, outline.has_password_field(main_part));
    signs.note(Sign::NoticeWording, skim.notice.is_some());
}

fn content(blocks: &[Block]) -> impl Iterator<Item = &Block> {
    blocks.iter().filter(|block| block.zone == Zone::Content)
}

fn is_dated(skim: &Skim<'_>, block: &Block) -> bool {
    block.letters <= LINE && !block.is_teaser() && skim.words.dates.finds(&block.text)
}
