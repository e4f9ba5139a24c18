//! Articles, each with its copies on every platform, ranked by the reads that they earned.

use std::cmp::Reverse;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    input::{Account, Post},
    period::{Total, WITHIN, note_doubtful_ages},
};
use crate::domain::kpi::frozen::{
    input::Standing,
    ledger::{Figure, Ledger},
};

#[derive(Serialize, JsonSchema)]
pub(crate) struct Article {
    pub title: String,
    /// Earned within the window, over its verified copies.
    pub reads: Figure,
    /// The same over copies that only imports speak for. It is no part of `reads`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unconfirmed_reads: Option<Figure>,
    pub copies: Vec<ArticleCopy>,
}

/// One post. It has `reads` if it is verified, and `unconfirmed_reads` if only imports speak for it.
#[derive(Serialize, JsonSchema)]
pub(crate) struct ArticleCopy {
    pub id: String,
    pub account: String,
    pub platform: String,
    pub url: String,
    pub status: Standing,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reads: Option<Figure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unconfirmed_reads: Option<Figure>,
    /// Whether that figure rests on an import.
    pub imported: bool,
}

type Copies<'a> = Vec<(&'a Account, &'a Post)>;

fn total(copies: &Copies<'_>, verified: bool) -> Total {
    let stretches = copies.iter().filter_map(|(_, post)| WITHIN(post));
    Total::of(stretches.filter(|stretch| stretch.verified == verified))
}

impl ArticleCopy {
    fn of(account: &Account, post: &Post, ledger: &mut Ledger) -> Self {
        let earned = post
            .within
            .as_ref()
            .and_then(|stretch| stretch.earned().ok());
        let mut figure = |path: &str, verified: bool| {
            let stretch = post
                .within
                .as_ref()
                .filter(|stretch| stretch.verified == verified)?;
            note_doubtful_ages(path, &earned, ledger);
            Some(ledger.figure(path, stretch.earned().map(|earned| earned.reads), 0))
        };
        Self {
            id: post.id.clone(),
            account: account.counts.account.clone(),
            platform: account.platform_of(post).into(),
            url: post.url.clone(),
            status: post.status,
            reads: figure("reads", true),
            unconfirmed_reads: figure("unconfirmed_reads", false),
            imported: earned.is_some_and(|earned| earned.imported),
        }
    }
}

impl Article {
    fn of(copies: &Copies<'_>, ledger: &mut Ledger) -> Self {
        let title = copies
            .first()
            .map(|(_, post)| post.title.as_ref().unwrap_or(&post.url));
        let reads = total(copies, true).figure("reads", ledger);
        let unconfirmed = Some(total(copies, false)).filter(|total| !total.is_empty());
        let unconfirmed_reads = unconfirmed.map(|total| total.figure("unconfirmed_reads", ledger));
        let copies = copies.iter().enumerate().map(|(index, (account, post))| {
            ledger.below(&format!("copies[{index}]"), |ledger| {
                ArticleCopy::of(account, post, ledger)
            })
        });
        Self {
            title: title.cloned().unwrap_or_default(),
            reads,
            unconfirmed_reads,
            copies: copies.collect(),
        }
    }
}

/// The most read first, and those whose reads are unknown last.
pub(super) fn ranked(accounts: &[&Account], ledger: &mut Ledger) -> Vec<Article> {
    let mut by_article: IndexMap<&str, Copies<'_>> = IndexMap::new();
    for &account in accounts {
        for post in &account.posts {
            by_article
                .entry(&post.article)
                .or_default()
                .push((account, post));
        }
    }
    let mut articles: Vec<Copies<'_>> = by_article.into_values().collect();
    articles.sort_by_cached_key(|copies| {
        Reverse([true, false].map(|verified| total(copies, verified).reads().ok()))
    });
    let figures = articles.iter().enumerate().map(|(index, copies)| {
        ledger.below(&format!("articles[{index}]"), |ledger| {
            Article::of(copies, ledger)
        })
    });
    figures.collect()
}
