//! Asks a site what its list leaves open: its sitemap for posts that the feed has dropped, and each new address for
//! its true date and for whether it is a post that is watched already.

use std::collections::HashSet;

use pubverify_probes::{ListedPage, ListedPost, PostPage, Target};

use super::App;
use crate::{
    check::lists::ListOptions,
    domain::{
        error::Result,
        follow::{
            MOST_AT_ONCE,
            identity::{Spellings, may_have_moved},
        },
    },
    store::following::ListReading,
};

/// A site that turns away so many pages in a row is asked for no more in this reading.
const MOST_UNREAD: usize = 5;
/// A column's issues share their title, and only the latest are asked whether they have moved.
const MOST_NAMESAKES: usize = 2;

impl App {
    pub(super) async fn inquire(&self, reading: &mut ListReading) -> Result<()> {
        let mut questions = self.store.open_questions(reading.clone()).await?;
        if questions.has_gap && self.read_sitemap(reading).await {
            questions = self.store.open_questions(reading.clone()).await?;
        }
        // Pages that never answer must not always stand at the head of the queue.
        let turn =
            reading.now.as_second().unsigned_abs() as usize % questions.doubtful.len().max(1);
        questions.doubtful.rotate_left(turn);

        let mut unread = 0;
        let mut posts = Vec::new();
        for listed in questions
            .new
            .iter()
            .chain(&questions.doubtful)
            .take(MOST_AT_ONCE)
        {
            let target = &listed.target;
            let page = self
                .read_page(target, listed.title.as_deref(), reading)
                .await;
            unread = if matches!(page, ListedPage::Unread) {
                unread + 1
            } else {
                0
            };
            if let ListedPage::Post(page) = &page {
                posts.push((listed, PostPage::clone(page)));
            }
            reading.inquiries.pages.insert(target.key(), page);
            if unread >= MOST_UNREAD {
                break;
            }
        }
        if posts.is_empty() {
            return Ok(());
        }
        self.find_moved(&posts, reading).await
    }

    /// Says whether the feed's site has one.
    async fn read_sitemap(&self, reading: &mut ListReading) -> bool {
        let Some(address) = reading.list.iter().find_map(|list| list.sitemap.as_ref()) else {
            return false;
        };
        let profile = self.config.platforms.catalogue.as_feed(address);
        let options = ListOptions {
            since: None,
            browser: false,
            public_only: reading.public_only,
        };
        let read = self.checker.read_list(&profile, options).await;
        reading.pauses.extend(read.pauses);
        reading.inquiries.sitemap = read.list.ok();
        reading.inquiries.sitemap.is_some()
    }

    /// Behind a redirect to another slug, only its title shows a page to be the post. A list may word that otherwise
    /// than the page, so it is given only where the page is not known without it.
    async fn read_page(
        &self,
        target: &Target,
        title: Option<&str>,
        reading: &mut ListReading,
    ) -> ListedPage {
        let public_only = reading.public_only;
        let (mut page, mut pauses) = self.checker.read_listed(target, None, public_only).await;
        if matches!(page, ListedPage::Other) && title.is_some() && pauses.is_empty() {
            (page, pauses) = self.checker.read_listed(target, title, public_only).await;
        }
        reading.pauses.extend(pauses);
        page
    }

    /// A renamed post's new page does not name its old address, but the old one leads to the new.
    async fn find_moved(
        &self,
        posts: &[(&ListedPost, PostPage)],
        reading: &mut ListReading,
    ) -> Result<()> {
        let listed = reading.list.iter().flat_map(|list| &list.posts);
        let listed: HashSet<String> = listed.map(|post| post.target.url.to_string()).collect();
        let mut tasks = self
            .store
            .tasks_on_any_site(reading.account.clone())
            .await?;
        tasks.retain(|task| !listed.contains(&task.url));
        for (post, page) in posts {
            let spellings = Spellings::of(post, Some(page));
            let namesakes = tasks.iter().filter(|task| may_have_moved(task, page));
            for task in Vec::from_iter(namesakes.take(MOST_NAMESAKES)) {
                let old = self.subject(task)?.target;
                let old = self.read_page(&old, page.title.as_deref(), reading).await;
                let ListedPage::Post(old) = old else {
                    continue;
                };
                if spellings.is_reached_from(&old) {
                    reading.inquiries.moved.insert(post.target.key(), task.id);
                    break;
                }
            }
        }
        Ok(())
    }
}
