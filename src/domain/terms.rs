//! A placement's terms: which may be asked, how a later add changes them, and how they read.

use pubverify_probes::{Terms, check_link_term};

use super::{
    error::{Error, Result},
    message::{Message, message},
};

const MOST_OF_A_KIND: usize = 50;

/// `has_text` says whether a text is asked too, by which the post can be known.
pub(crate) fn check(terms: &Terms, has_text: bool) -> Result<()> {
    let refuse = |message: Message| Err(Error::new(message));
    if terms.mentions.len().max(terms.links.len()) > MOST_OF_A_KIND {
        return refuse(message!("terms-too-many", most = MOST_OF_A_KIND));
    }
    if terms.mentions.iter().any(|words| words.trim().is_empty()) {
        return refuse(message!("terms-empty-mention"));
    }
    for link in &terms.links {
        check_link_term(link).map_err(Error::new)?;
    }
    if terms.dofollow && terms.links.is_empty() {
        return refuse(message!("terms-dofollow-needs-link"));
    }
    if terms.any_title && !has_text && terms.mentions.is_empty() && terms.links.is_empty() {
        return refuse(message!("terms-any-title-needs-more"));
    }
    Ok(())
}

/// What `later` gives replaces its own kind, so that no term is dropped by being left out.
pub(crate) fn updated(earlier: Terms, later: Terms) -> Terms {
    let newest = |earlier, later: Vec<String>| if later.is_empty() { earlier } else { later };
    Terms {
        mentions: newest(earlier.mentions, later.mentions),
        links: newest(earlier.links, later.links),
        dofollow: earlier.dofollow || later.dofollow,
        indexable: earlier.indexable || later.indexable,
        any_title: earlier.any_title || later.any_title,
    }
}

/// All that either asks.
pub(crate) fn joined(earlier: Terms, mut later: Terms) -> Terms {
    for (had, adds) in [
        (&earlier.mentions, &mut later.mentions),
        (&earlier.links, &mut later.links),
    ] {
        adds.retain(|one| !had.contains(one));
        adds.splice(..0, had.iter().cloned());
    }
    updated(earlier, later)
}

/// Whether a post could keep `after` and yet break `before`.
pub(crate) fn is_looser(before: &Terms, after: &Terms) -> bool {
    let drops = |before: &[String], after: &[String]| before.iter().any(|one| !after.contains(one));
    drops(&before.mentions, &after.mentions)
        || drops(&before.links, &after.links)
        || (before.dofollow && !after.dofollow)
        || (before.indexable && !after.indexable)
        || (after.any_title && !before.any_title)
}

/// On one line, which is empty if there are none.
pub(crate) fn describe(terms: &Terms) -> Message {
    let list = |items: &[String]| (!items.is_empty()).then(|| Message::list(items));
    let parts = [
        list(&terms.mentions).map(|words| message!("terms-summary-mention", words)),
        list(&terms.links).map(|links| message!("terms-summary-link", links)),
        terms.dofollow.then(|| message!("terms-summary-dofollow")),
        terms.indexable.then(|| message!("terms-summary-indexable")),
        terms.any_title.then(|| message!("terms-summary-any-title")),
    ];
    Message::dotted(parts.into_iter().flatten())
}
