//! The probe for any site: is this page an article, the one that the link names, and whole?
//!
//! Nothing here knows a site. A page is first skimmed, into an [`outline`] with a [`headline`] and
//! a [`body`], which may be [`brief`]. Three questions then each gather their signs: [`kind`],
//! [`identity`] and [`gate`]. [`signs`] weighs them, [`judge`] draws the conclusion, and
//! `--verbose` prints all of it.
//! A [`substitute`] for the post is turned away whatever its signs.

mod address;
mod amount;
mod body;
mod brief;
mod declared;
mod extent;
mod gate;
mod headline;
mod identity;
mod judge;
mod kind;
mod landing;
mod linked_data;
mod links;
mod next_page;
mod notice;
mod outline;
mod phrases;
mod signs;
mod substitute;
#[cfg(test)]
mod tests;
mod titled;
mod vocabulary;

pub use address::site;
use pubverify_messages::message;
use url::Url;
pub(crate) use vocabulary::Vocabulary;

use self::{
    amount::SHORT_TEXT, body::Body, declared::Declared, judge::Judgement, links::OwnAddresses,
    notice::Notice, outline::Outline, titled::Titled,
};
use crate::{
    NotAPost, Obstacle, Presence, Probe, Target,
    kit::{
        quote,
        text::{holds, opens_with},
    },
    page::Page,
    read::{PageReading, Sought},
    spec::source::SourceScope,
};

/// What a reader takes in before judging a page.
struct Skim<'a> {
    page: &'a Page<'a>,
    words: &'a Vocabulary,
    asked: &'a Url,
    landed: &'a Url,
    /// The title that the page must have.
    title: Option<&'a str>,
    sought: Sought<'a>,
    declared: Declared,
    outline: Outline,
    body: Body,
    /// Whether the body is known by its place, for want of running text.
    is_brief: bool,
    /// The block that heads the body.
    headline: Option<usize>,
    titled: Titled,
    notice: Option<Notice>,
}

pub(crate) fn read(
    target: &Target,
    any_site: &Probe,
    sought: Sought<'_>,
    scope: SourceScope<'_>,
) -> PageReading {
    let (page, words) = (scope.page, &any_site.article);
    if !is_a_web_page(page) {
        return PageReading::Settled(Presence::Blocked(Obstacle::new(message!("web-not-a-page"))));
    }
    let declared = declared::declared(page);
    if let Some(refresh) = &declared.refresh
        && refresh.is_immediate
    {
        return PageReading::Moved(refresh.to.clone());
    }
    let landed = &page.response.url;
    // A platform sends readers to its login to slow them down. Any other site has been made private.
    if std::ptr::eq(&*target.probe, any_site)
        && landing::leads_to_login(&target.url, landed, words)
        && let Some(private) = private_site(target, any_site, sought, page)
    {
        return PageReading::Settled(private);
    }
    if let Some(diverted) = landing::diverted(&target.url, page.response, words, sought.title) {
        return PageReading::Settled(diverted);
    }
    if !address::same_page(landed, &target.url)
        && let Some(NotAPost(refusal)) = any_site.refusal(landed)
    {
        let cause = message!(
            "probes-link-leads-to",
            url = quote(landed.as_str()),
            refusal
        );
        return PageReading::Settled(Presence::Blocked(Obstacle::new(cause)));
    }
    let skim = Skim::new(page, words, &target.url, sought, declared);
    let flag = any_site
        .flag
        .values()
        .find_map(|flag| Some((flag.state, flag.evidence(scope, &[])?)));
    Judgement::of(&skim).reading(scope, flag)
}

/// Whether a page that came with an error's status shows the post all the same.
pub(crate) fn shows_post(
    target: &Target,
    any_site: &Probe,
    sought: Sought<'_>,
    page: &Page<'_>,
) -> bool {
    if !is_a_web_page(page) {
        return false;
    }
    let declared = declared::declared(page);
    let skim = Skim::new(page, &any_site.article, &target.url, sought, declared);
    Judgement::of(&skim).is_surely_the_post()
}

/// The restriction, if a page that turns its reader away shows that the site is private.
pub(crate) fn private_site(
    target: &Target,
    any_site: &Probe,
    sought: Sought<'_>,
    page: &Page<'_>,
) -> Option<Presence> {
    let words = &any_site.article;
    let skim = Skim::new(page, words, &target.url, sought, declared::declared(page));
    substitute::private_site(
        &skim,
        landing::leads_to_login(skim.asked, skim.landed, words),
    )
}

fn is_a_web_page(page: &Page<'_>) -> bool {
    let media_type = page
        .response
        .header("content-type")
        .unwrap_or("text/html")
        .to_ascii_lowercase();
    page.json.is_none() && (media_type.contains("html") || media_type.contains("text/plain"))
}

/// Whether the page's summary of itself, or the given text, is that of `message`.
fn is_described(message: &str, declared: &Declared, sought: Sought<'_>) -> bool {
    const OPENING: usize = 24;
    let opens_it =
        |summary: &String| opens_with(message, &summary.chars().take(OPENING).collect::<String>());
    declared.description.as_ref().is_some_and(opens_it)
        || (sought.text).is_some_and(|text| holds(message, text))
}

impl<'a> Skim<'a> {
    fn new(
        page: &'a Page<'a>,
        words: &'a Vocabulary,
        asked: &'a Url,
        sought: Sought<'a>,
        mut declared: Declared,
    ) -> Self {
        let (landed, title) = (&page.response.url, sought.title);
        let own = OwnAddresses::new(landed, &page.base, declared.canonical.iter());
        let mut outline = Outline::of(page, words, &declared, &own, sought.contents);
        declared.adopt_article(&outline);
        let mut body = Body::of(&outline);
        let headline = headline::find(&outline, &declared, &body);
        let is_the_text = |message: &str| is_described(message, &declared, sought);
        if headline.is_some_and(|at| outline.adopt_opening_post(at, words, is_the_text)) {
            body = Body::of(&outline);
        }
        let notice = notice::find(&outline, &declared, words, sought);
        let mut skim = Self {
            page,
            words,
            asked,
            landed,
            title,
            sought,
            declared,
            outline,
            body,
            is_brief: false,
            headline,
            titled: Titled::default(),
            notice,
        };
        if let Some(title) = title {
            skim.titled = titled::find(&skim, title);
        }
        // A page that may be retitled, and is, must prove itself as if no title were given.
        if sought.any_title && skim.titled.wording.is_none() {
            skim.title = None;
        }
        if skim.outline.prose(skim.outline.all()) < 2 * SHORT_TEXT {
            let signs = kind::signs(&skim);
            if !kind::has_text(&skim, &signs)
                && let Some(body) = brief::find(&skim, &signs)
            {
                (skim.body, skim.is_brief) = (body, true);
            }
        }
        skim
    }

    /// The block that shows the given title, or else the headline.
    fn heading(&self) -> Option<usize> {
        self.titled.shown.or(self.headline)
    }

    /// Every text that the page offers as its own headline, the one to quote first.
    fn headlines(&self) -> Vec<String> {
        let shown = self.headline.map(|at| self.outline.blocks[at].line());
        let given = self.titled.wording.clone();
        let named = self.declared.names().cloned();
        given.into_iter().chain(shown).chain(named).collect()
    }
}
