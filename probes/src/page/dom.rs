//! Builds the DOM a piece at a time, so that limits act while the parser is still at work.

use html5ever::{driver, tendril::TendrilSink};
use scraper::{Html, HtmlTreeSink};

use crate::Obstacle;

const DEEPEST: usize = 1_000;
const MOST_NODES: usize = 1_000_000;
/// The parser may search every open element at each tag: this bounds tags times depth.
const MOST_WORK: usize = 200_000_000;
const PIECE: usize = 2_048;

pub(super) fn parse(markup: &str) -> Result<Html, Obstacle> {
    let mut parser = driver::parse_document(HtmlTreeSink::new(Html::new_document()), Default::default());
    let (mut rest, mut work) = (markup, 0);
    while !rest.is_empty() {
        let (piece, after) = rest.split_at(rest.floor_char_boundary(PIECE));
        parser.process(piece.into());
        rest = after;

        let html = parser.tokenizer.sink.sink.0.borrow();
        let depth = html.tree.nodes().next_back().map_or(0, |newest| newest.ancestors().count());
        work += depth * memchr::memchr_iter(b'<', piece.as_bytes()).count();
        if depth > DEEPEST || work > MOST_WORK {
            return Err(Obstacle::new(format!(
                "the page is past the nesting limit of {DEEPEST} levels, or stays close to it throughout"
            )));
        }
        if html.tree.nodes().len() > MOST_NODES {
            return Err(Obstacle::new(format!("the page is past the limit of {MOST_NODES} elements and texts")));
        }
    }
    Ok(parser.finish())
}
