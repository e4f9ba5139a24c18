//! An article's verdict, in one line.

use indexmap::IndexMap;
use pubverify_probes::State;

use crate::domain::{
    article::{Article, ArticleCopy, Standing},
    message::{Message, message},
    task::Task,
};

const MOST_SITES: usize = 20;

pub(super) fn mark(article: &Article) -> &'static str {
    let standings = || article.copies.iter().map(|copy| copy.standing);
    if standings().any(|standing| standing.is_trouble()) {
        "⚠️"
    } else if !article.is_settled() {
        "⏳"
    } else if standings().all(|standing| standing == Standing::Verified) {
        "✅"
    } else if standings().any(|standing| standing == Standing::Verified) {
        "☑️"
    } else {
        "❓"
    }
}

/// "4/6 live; Toutiao not visible yet; Zhihu cannot be checked".
pub(super) fn line(article: &Article, site: impl Fn(&ArticleCopy) -> Message) -> Message {
    let mut sites: IndexMap<&str, Vec<Message>> = IndexMap::from([("live", Vec::new())]);
    for copy in &article.copies {
        sites.entry(seen(copy)).or_default().push(site(copy));
    }
    // With nothing that says how many copies there should be, "2/2" would claim that these are all.
    let has_total =
        !article.jobs.is_empty() || article.copies.iter().any(|copy| copy.task.is_none());
    let parts = sites.into_iter().filter_map(|(seen, sites)| {
        if seen == "live" && has_total {
            return Some(message!(
                "chat-live",
                live = sites.len(),
                all = article.copies.len()
            ));
        }
        let sites = Message::list(sites.into_iter().take(MOST_SITES));
        (!sites.is_empty()).then(|| message!("chat-sites", sites, seen))
    });
    parts
        .reduce(|before, next| message!("chat-and", before, next))
        .unwrap_or_default()
}

/// What its line says, in a form to compare. Whether the owner's data lists a walled copy is no news.
pub(super) fn gist(article: &Article) -> String {
    let gist = |copy| match seen(copy) {
        "owner_listed" => "unseen",
        seen => seen,
    };
    Vec::from_iter(article.copies.iter().map(gist)).join(",")
}

/// What was seen of a copy, as the catalogue names it.
fn seen(copy: &ArticleCopy) -> &'static str {
    let task = copy.task.as_ref();
    match copy.standing {
        Standing::Verified => "live",
        Standing::Pending | Standing::Unseen if task.and_then(Task::walled_listing).is_some() => {
            "readable"
        }
        Standing::Pending => task.map_or("pending", pending),
        Standing::Unseen => "unseen",
        Standing::OwnerListed => "owner_listed",
        Standing::Draft => "draft",
        Standing::Failed => "failed",
        Standing::Lost => "lost",
        Standing::AnotherAuthor => "another_author",
        Standing::Expected | Standing::Missing => "missing",
    }
}

fn pending(task: &Task) -> &'static str {
    match task.state {
        _ if task.is_draft => "draft",
        _ if task.held => "unseen",
        _ if task.is_unlisted() => "not_listed",
        Some(State::UnderReview) => "in_review",
        Some(State::NotFound) => "not_visible",
        Some(State::Unknown) => "unseen",
        _ => "pending",
    }
}
