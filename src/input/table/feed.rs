//! Feeds and sitemaps as grids.

use pubverify_probes::FeedEntry;

use super::{Cell, Grid, Row};
use crate::domain::error::Result;

pub(super) fn of_sitemap(entries: Vec<FeedEntry>) -> Result<Grid> {
    let rows = (1..)
        .zip(entries)
        .map(|(number, entry)| Row::new(number, vec![Cell::address(&entry.link)]));
    Grid::with_header(&["url"], rows)
}

pub(super) fn of_posts(entries: Vec<FeedEntry>) -> Result<Grid> {
    let rows = (1..).zip(entries).map(|(number, entry)| {
        let published = entry.published_at.map(|time| time.to_string());
        let cells = vec![
            Cell::address(&entry.link),
            Cell::text(&entry.title.unwrap_or_default()),
            Cell::text(&published.unwrap_or_default()),
        ];
        Row::new(number, cells)
    });
    Grid::with_header(&["url", "title", "published_at"], rows)
}
