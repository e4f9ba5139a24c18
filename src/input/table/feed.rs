//! Feeds and sitemaps as grids.

use pubverify_probes::{Feed, FeedKind};

use super::{Cell, Grid, Row};
use crate::domain::{error::Result, message::message};

pub(super) fn grid(feed: Feed) -> Result<Grid> {
    let header: &[&str] = match feed.kind {
        FeedKind::Posts => &["url", "title", "published_at"],
        FeedKind::Sitemap | FeedKind::Sitemaps => &["url"],
    };
    let count = feed
        .entries
        .iter()
        .filter(|entry| entry.link.is_empty())
        .count();
    let linked = (1..)
        .zip(feed.entries)
        .filter(|(_, entry)| !entry.link.is_empty());
    let rows = linked.map(|(number, entry)| {
        let published = entry.published.map(|time| time.to_string());
        let mut cells = vec![
            Cell::address(&entry.link),
            Cell::text(&entry.title.unwrap_or_default()),
            Cell::text(&published.unwrap_or_default()),
        ];
        cells.truncate(header.len());
        Row::new(number, cells)
    });
    Ok(Grid {
        remarks: Vec::from_iter(
            (count > 0).then(|| message!("follow-entries-without-link", count)),
        ),
        ..Grid::with_header(header, rows)?
    })
}
