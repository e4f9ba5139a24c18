//! Pages that a site serves in a post's place, and that may show its title or look like an article.

use pubverify_messages::message;
use url::Position;

use super::{
    Skim, address,
    amount::LONG_TEXT,
    headline::NEAR,
    outline::{Block, BlockRole, Zone},
    signs::{Sign, Tally},
};
use crate::{
    Obstacle, Presence, State,
    kit::{excerpt, title::same_title},
};

/// What stands at the address, if the page is the site's front page, a namesake, or a history of the post.
pub(super) fn find(skim: &Skim<'_>, identity: &Tally, is_article: bool) -> Option<Presence> {
    let url = skim.landed.as_str();
    if is_namesake(skim) {
        return Some(Presence::Absent(
            State::NotFound,
            message!("web-redirects-to-namesake", url),
        ));
    }
    if is_front_page(skim, is_article) {
        return Some(Presence::Absent(
            State::NotFound,
            message!("web-serves-front-page"),
        ));
    }
    is_a_version(skim, identity).then(|| Presence::Blocked(Obstacle::new(message!("web-version"))))
}

/// Whether the page says that the site is private, or asks for nothing but a password.
/// Behind a redirect to the site's own login, `is_login`, any password does.
pub(super) fn private_site(skim: &Skim<'_>, is_login: bool) -> Option<Presence> {
    let outline = &skim.outline;
    if let Some(notice) = &skim.notice {
        let evidence = message!("web-page-says", words = excerpt(&notice.text));
        return (notice.state == State::Restricted)
            .then_some(Presence::Absent(notice.state, evidence));
    }
    // A network's own sign-in page stands before every site, and says nothing of this one.
    if !address::same_site(skim.landed, skim.asked) {
        return None;
    }
    let evidence =
        if outline.lone_password_fields().next().is_some() && skim.body.letters < LONG_TEXT {
            message!("web-site-password")
        } else if is_login && !outline.password_fields.is_empty() {
            message!("web-site-members", path = skim.landed.path())
        } else {
            return None;
        };
    Some(Presence::Absent(State::Restricted, evidence))
}

/// A site that has lost a post may guess at another with a like address, such as next week's under
/// the same title. A given text tells the two apart.
fn is_namesake(skim: &Skim<'_>) -> bool {
    let mark = address::namesake_mark(skim.landed, skim.asked);
    let is_in_title = |mark: &String| {
        skim.title
            .is_some_and(|title| title.trim_end().ends_with(mark))
    };
    skim.sought.text.is_none() && mark.is_some_and(|mark| !is_in_title(&mark))
}

/// Some sites call every page their front page, and scripts may draw the post over one. So it must
/// show other posts, and know nothing of this one.
fn is_front_page(skim: &Skim<'_>, is_article: bool) -> bool {
    let Skim { outline, body, .. } = skim;
    if skim.titled.in_head
        || address::is_home(skim.landed)
        || !calls_itself_the_front_page(skim)
        || (skim.page.source()).contains(&skim.landed[Position::BeforePath..Position::AfterQuery])
    {
        return false;
    }
    let names_the_post = |block: &Block| {
        skim.title
            .is_some_and(|title| same_title(title, &block.text))
    };
    let names_another = |block: &Block| {
        block.zone == Zone::Content && block.stands_out() && block.linked_within * 2 > block.letters
    };
    let has_place_for_it = outline.has_only_text_boxes_under(1);
    // The front page of a blog with one post holds it whole, under a link.
    let shows_others = match is_article {
        true => {
            let mut above = outline.blocks[..body.start].iter().rev().take(NEAR);
            above
                .find(|block| block.stands_out())
                .is_some_and(names_another)
        }
        false => outline.blocks.iter().any(names_another),
    };
    shows_others && !has_place_for_it && !outline.blocks.iter().any(names_the_post)
}

/// By its canonical link or, with none, as a list of posts whose only title is the name on the site's logo.
fn calls_itself_the_front_page(skim: &Skim<'_>) -> bool {
    let (declared, blocks) = (&skim.declared, &skim.outline.blocks);
    if declared.open_graph_type.as_deref() == Some("article") {
        return false;
    }
    if let Some(canonical) = &declared.canonical {
        return address::is_home(canonical);
    }
    let is_logo = |block: &Block| {
        let title = declared.title.as_ref();
        block.is_link() && title.is_some_and(|title| same_title(title, &block.text))
    };
    let is_excerpt = |block: &Block| {
        block.zone == Zone::Content && block.role == BlockRole::Excerpt && block.ends_a_sentence()
    };
    // A page such as `detail.html?id=12` may be one frame for every post, which scripts fill.
    skim.landed.query().is_none() && blocks.iter().any(is_excerpt) && blocks.iter().any(is_logo)
}

/// An editor, a history or a comparison shows the post's title and words whether or not it is public.
fn is_a_version(skim: &Skim<'_>, identity: &Tally) -> bool {
    let words = skim.words;
    let is_named_so = |name: &str| words.version_titles.finds(name);
    let by_title = skim.declared.title.as_deref().is_some_and(is_named_so)
        && !skim.title.is_some_and(is_named_so);
    // `/history` may be a post's own name, but not after a step that spells the headline.
    by_title
        || (words.version_paths.finds(skim.landed.path()) && identity.has(Sign::SlugInHeadline))
}
