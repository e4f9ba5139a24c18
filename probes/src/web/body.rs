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

    /// What a given text is looked for in: the content, and all but comments inside the article.
    pub fn text(&self, outline: &Outline) -> String {
        let article = self.article(outline);
        let is_shown = |(at, block): &(usize, &Block)| match block.zone {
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
