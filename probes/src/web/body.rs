//! The page's main text: where it stands, and how much of it there is.

use std::ops::Range;

use foldhash::{HashMap, HashMapExt};

use super::{
    amount::PARAGRAPH,
    outline::{Block, Outline, Sums, Zone},
};

pub(super) struct Body {
    /// The smallest section that holds most of the page's running text.
    pub blocks: Range<usize>,
    /// Its running text.
    pub letters: usize,
    /// Its first block of running text.
    pub start: usize,
    /// The blocks that are set like most of the text, and so are surely part of it.
    pub paragraphs: Vec<usize>,
}

impl Body {
    pub fn of(outline: &Outline) -> Self {
        let prose = Sums::of(&outline.blocks, Block::prose);
        let whole = prose.over(&outline.all());
        // Such sections hold one another, so the last is the smallest. One paragraph alone is no box.
        let holds_most =
            |blocks: &Range<usize>| blocks.len() > 1 && prose.over(blocks) * 3 > whole * 2;
        let sections = outline
            .sections
            .iter()
            .map(|section| section.blocks.clone());
        let blocks = sections.rev().find(holds_most).unwrap_or(outline.all());

        let text: Vec<usize> = blocks
            .clone()
            .filter(|&at| outline.blocks[at].prose() > 0)
            .collect();
        let mut by_shape: HashMap<_, usize> = HashMap::new();
        for &at in &text {
            *by_shape.entry(outline.shape(at)).or_default() += outline.blocks[at].letters;
        }
        let commonest = by_shape
            .into_iter()
            .max_by_key(|&(shape, letters)| (letters, shape));
        let is_paragraph =
            |&at: &usize| commonest.is_some_and(|(shape, _)| outline.shape(at) == shape);
        let opening = text
            .iter()
            .find(|at| is_paragraph(at) || outline.blocks[**at].letters >= PARAGRAPH);
        Self {
            letters: prose.over(&blocks),
            start: opening.copied().unwrap_or(blocks.end),
            paragraphs: text.into_iter().filter(is_paragraph).collect(),
            blocks,
        }
    }

    /// The letters of the longest run of paragraphs that follow one another in one box.
    pub fn longest_passage(&self, outline: &Outline) -> usize {
        /// Headings, pictures and adverts may stand between them.
        const WIDEST_GAP: usize = 5;
        let parent = |at: usize| outline.sections[outline.blocks[at].section].parent;
        let goes_on = |&before: &usize, &at: &usize| {
            at - before == 1 || (at - before <= WIDEST_GAP && parent(before) == parent(at))
        };
        let letters =
            |passage: &[usize]| passage.iter().map(|&at| outline.blocks[at].letters).sum();
        self.paragraphs
            .chunk_by(goes_on)
            .map(letters)
            .max()
            .unwrap_or(0)
    }

    /// What a given text is looked for in: the content but for teasers below the article, and the article's asides.
    pub fn text(&self, outline: &Outline) -> String {
        let article = self.article(outline);
        let end = article.end.max(self.own_box(outline).end);
        let is_shown = |(at, block): &(usize, &Block)| match block.zone {
            // A round-up's own items look like teasers, but stand in the text's box or are set as it is.
            Zone::Content if block.is_teaser() => *at < end || self.is_set_as_text(outline, *at),
            Zone::Content => true,
            Zone::Furniture => article.contains(at),
            Zone::Comments => false,
        };
        let lines = outline.blocks.iter().enumerate().filter(is_shown);
        lines
            .map(|(_, block)| block.text.trim())
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// Whether a block stands in a box for the text, or in boxes just like those of the first paragraph.
    pub fn is_set_as_text(&self, outline: &Outline, at: usize) -> bool {
        const BOXES: usize = 3;
        let shapes = |at| outline.around(at).take(BOXES).map(|section| section.shape);
        let is_alike = |&first: &usize| shapes(first).eq(shapes(at));
        outline.blocks[at].marks.body || self.paragraphs.first().is_some_and(is_alike)
    }

    /// The smallest section that holds the paragraphs or, if that is the whole page, their own extent.
    fn own_box(&self, outline: &Outline) -> Range<usize> {
        let (Some(&first), Some(&last)) = (self.paragraphs.first(), self.paragraphs.last()) else {
            return 0..0;
        };
        let mut boxes = outline.around(first).map(|section| section.blocks.clone());
        boxes
            .find(|blocks| blocks.len() > 1 && blocks.contains(&last))
            .filter(|blocks| *blocks != outline.all())
            .unwrap_or(first..last)
    }

    /// The outermost section around the text that the markup calls an article, or else the text's own extent.
    fn article(&self, outline: &Outline) -> Range<usize> {
        let (Some(&first), Some(&last)) = (self.paragraphs.first(), self.paragraphs.last()) else {
            return 0..0;
        };
        let marked = outline
            .around(first)
            .filter(|section| section.is_article)
            .last();
        let marked = marked.map_or(first..last, |section| section.blocks.clone());
        marked.start.min(self.start)..marked.end.max(last)
    }
}
