//! The probe for any site: is this page an article, whole, and the one that the link names?
//!
//! Nothing here knows a site. The proof is prose outside the page's furniture, and how much of it
//! is needed depends on what else agrees: the given title, a headline, the page's own metadata.

mod blocks;
mod declared;
mod landing;
mod links;
mod vocabulary;

pub(crate) use vocabulary::Vocabulary;

use self::{
    blocks::{Block, weight},
    declared::Declared,
};
use crate::{
    Obstacle, Post, Presence, Probe, State, Target,
    kit::{
        quote,
        title::{same_title, stands_in},
    },
    read::Reading,
    spec::source::Scope,
};

// Amounts of text, in letters: see `Block::weight`.
const SENTENCE: usize = 35;
const PARAGRAPH: usize = 100;
/// More than script shells and error pages hold.
const SHORT_TEXT: usize = 350;
const LONG_TEXT: usize = 1_200;
/// More than a paywall lets anyone read.
const WHOLE_TEXT: usize = 3_000;
const LONGEST_NOTICE: usize = 150;
/// How many blocks may stand before a headline, and how many after it hold the start of the text.
const OPENING: usize = 500;
const LEAD: usize = 25;

struct Skim<'a> {
    words: &'a Vocabulary,
    declared: Declared,
    /// The blocks outside the page's furniture.
    content: Vec<Block>,
    asked: &'a url::Url,
    landed: &'a url::Url,
}

pub(crate) fn read(
    target: &Target,
    any_site: &Probe,
    title: Option<&str>,
    scope: Scope<'_>,
) -> Reading {
    let (page, words) = (scope.page, &any_site.article);
    let landed = &page.response.url;
    let kind = page
        .response
        .header("content-type")
        .unwrap_or("text/html")
        .to_ascii_lowercase();
    if page.json.is_some() || !(kind.contains("html") || kind.contains("text/plain")) {
        return blocked(Obstacle::new(
            "the link gives a file or data, not a web page",
        ));
    }
    let declared = declared::declared(page);
    let own =
        links::OwnAddresses::new(landed, [&target.url].into_iter().chain(&declared.canonical));
    let (chrome, content): (Vec<Block>, Vec<Block>) = blocks::blocks(page, words, &own)
        .into_iter()
        .partition(|block| block.is_chrome);
    let skim = Skim {
        words,
        declared,
        content,
        asked: &target.url,
        landed,
    };

    if let Some(refresh) = skim
        .declared
        .refresh
        .as_ref()
        .filter(|refresh| refresh.is_immediate)
    {
        return Reading::Moved(refresh.to.clone());
    }
    if let Some(diverted) = skim.diverted(title) {
        return Reading::Settled(diverted);
    }
    let headlines = skim.headlines(title, &chrome);
    let titled = title.filter(|title| headlines.iter().any(|headline| stands_in(title, headline)));
    let restriction = (any_site
        .flag
        .values()
        .find_map(|flag| Some((flag.state, flag.seen(scope, &[])?))))
    .or_else(|| skim.paywall(titled));
    let proves = |has_notice| match titled {
        Some(title) => skim.proves_titled(title, has_notice),
        None => skim.proves_untitled(&headlines, has_notice),
    };
    // A notice only raises the bar, so a page that clears the higher one is not searched for any.
    let despite_notices = proves(true);
    let notice = if despite_notices.is_some() {
        None
    } else {
        skim.notice(titled)
    };
    let proof = despite_notices.or_else(|| {
        if notice.is_some() {
            None
        } else {
            proves(false)
        }
    });
    match (proof, restriction, notice) {
        (Some(prose), restriction, _) => {
            let mut post = skim.into_post(
                headlines,
                titled,
                format!(
                    "HTTP {}, logged out; an article of about {prose} letters",
                    page.response.status
                ),
            );
            post.restriction = restriction.map(|(state, evidence)| (state, evidence.into()));
            post.counts.likes = post.counts.likes.or(words.likes.count(scope));
            post.counts.comments = post.counts.comments.or(words.comments.count(scope));
            Reading::Settled(Presence::Post(Box::new(post)))
        }
        (None, Some((state, evidence)), _) => {
            Reading::Settled(crate::read::absent(state, evidence))
        }
        (None, None, Some(notice)) => Reading::Settled(notice),
        (None, None, None) => skim.no_post(titled),
    }
}

fn blocked(obstacle: Obstacle) -> Reading {
    Reading::Settled(Presence::Blocked(obstacle))
}

impl Skim<'_> {
    /// Where a redirect, or the address itself, shows that this is not the post.
    fn diverted(&self, title: Option<&str>) -> Option<Presence> {
        let (asked, landed) = (self.asked, self.landed);
        if landed.path() != asked.path() && self.words.login_paths.finds(landed.path()) {
            return Some(Presence::Blocked(Obstacle::wall(format!(
                "the link redirects to a login or a check at {}",
                landed.path()
            ))));
        }
        if landed.path() != asked.path() && self.words.missing_paths.finds(landed.path()) {
            return Some(Presence::Absent(
                State::NotFound,
                format!("the link redirects to the error page {}", landed.path()).into(),
            ));
        }
        if landing::is_above(landed, asked) {
            return Some(Presence::Absent(
                State::NotFound,
                format!("the link redirects to the front page or a section, {landed}").into(),
            ));
        }
        let echoes = |(key, value): (std::borrow::Cow<'_, str>, std::borrow::Cow<'_, str>)| {
            self.words.search_parameters.finds(&key)
                && title.is_some_and(|title| same_title(title, &value))
        };
        (self
            .words
            .search_paths
            .finds(&landed[url::Position::BeforePath..])
            || landed.query_pairs().any(echoes))
        .then(|| {
            Presence::Blocked(Obstacle::new(
                "the link shows a search page, which repeats whatever it is asked",
            ))
        })
    }

    /// The page's own headlines, the likeliest first. One that links to another page is that page's.
    fn headlines(&self, title: Option<&str>, chrome: &[Block]) -> Vec<String> {
        const MOST_MAIN_HEADINGS: usize = 3;
        let line = |block: &Block| block.text.split_whitespace().collect::<Vec<_>>().join(" ");
        let is_own = |block: &&Block| {
            !block.is_link()
                && !self
                    .declared
                    .site_name
                    .as_ref()
                    .is_some_and(|site| same_title(site, &block.text))
        };
        let declared: Vec<String> = self
            .declared
            .headlines
            .iter()
            .chain(&self.declared.title)
            .cloned()
            .collect();
        let is_declared =
            |heading: &String| declared.iter().any(|headline| stands_in(heading, headline));
        let main = self
            .content
            .iter()
            .enumerate()
            .filter(|(_, block)| block.level == Some(1) && is_own(block))
            .take(MOST_MAIN_HEADINGS);
        // One that comes after the text heads something else, such as a call to subscribe.
        let whole = self.sentences(0);
        let mut headings: Vec<String> = main
            .filter(|&(at, _)| self.sentences(at) * 4 >= whole)
            .map(|(_, block)| line(block))
            .collect();
        // Once the metadata has confirmed an article's heading, later ones are its sections or other posts.
        if let Some(confirmed) = headings
            .iter()
            .position(|heading| is_declared(heading) && weight(heading) >= SENTENCE / 2)
        {
            headings.truncate(confirmed + 1);
            headings.rotate_right(1);
        } else if headings.iter().all(is_declared) && (title.is_some() || declared.is_empty()) {
            // Themes that give the h1 to the site's name put the post's in the first h2.
            let first_prose = self.content.iter().position(|block| {
                block.level.is_none() && block.weight - block.linked >= PARAGRAPH
            });
            let opening = self.content[..first_prose.unwrap_or(0)]
                .iter()
                .find(|block| block.level == Some(2) && is_own(block));
            headings.extend(
                opening
                    .filter(|_| self.declared.headlines.is_empty())
                    .map(line),
            );
        }
        let banner = chrome
            .iter()
            .filter(|block| block.level == Some(1))
            .filter(is_own)
            .map(line)
            .filter(is_declared)
            .take(1);
        headings.extend(banner);
        // Some sites join their name with a bare space. The page then shows where the headline ends.
        let opens_title = |block: &&Block| {
            self.declared.title.as_ref().is_some_and(|title| {
                title.starts_with(block.text.split_whitespace().next().unwrap_or(""))
                    && block.weight * 2 > weight(title)
                    && title.starts_with(&format!("{} ", line(block)))
            })
        };
        let short = self
            .content
            .iter()
            .take(OPENING)
            .filter(|block| (SENTENCE / 2..=LONGEST_NOTICE).contains(&block.weight));
        headings.extend(short.filter(opens_title).filter(is_own).take(1).map(line));
        headings
            .into_iter()
            .chain(declared.iter().cloned())
            .collect()
    }

    fn is_notice(&self, block: &Block) -> bool {
        block.weight <= LONGEST_NOTICE && self.words.notice(&block.text).is_some()
    }

    fn prose(&self, from: usize, counts: impl Fn(&Block) -> bool) -> usize {
        self.prose_in(&self.content[from..], counts)
    }

    /// The weight of running text. A teaser under a link to another page is that page's.
    fn prose_in(&self, blocks: &[Block], counts: impl Fn(&Block) -> bool) -> usize {
        let mut is_teaser = false;
        let mut total = 0;
        for block in blocks {
            if block.level.is_some() {
                is_teaser = block.is_link() && block.links_within_site;
            } else if !block.is_link() && counts(block) && !std::mem::take(&mut is_teaser) {
                let is_filler = block.weight <= 2 * LONGEST_NOTICE
                    && *block.is_filler.get_or_init(|| {
                        self.is_notice(block) || self.words.filler.finds(&block.text)
                    });
                total += if is_filler { 0 } else { block.weight };
            }
        }
        total
    }

    fn sentences(&self, from: usize) -> usize {
        self.prose(from, |block| block.weight >= SENTENCE)
    }

    /// Where the page shows `headline` as a block of its own.
    fn shown(&self, headline: &str) -> Option<usize> {
        let near = weight(headline) * 3;
        let candidates = || {
            self.content.iter().enumerate().filter(|(_, block)| {
                !block.is_link() && block.weight <= near && block.weight * 9 >= near / 2
            })
        };
        let as_heading = candidates()
            .find(|(_, block)| block.level.is_some() && stands_in(headline, &block.text));
        as_heading
            .or_else(|| candidates().find(|(_, block)| same_title(headline, &block.text)))
            .map(|(at, _)| at)
    }

    /// With the given title as its headline, a page needs a body and nothing more.
    fn proves_titled(&self, title: &str, has_notice: bool) -> Option<usize> {
        if self.is_headed_by_notice(Some(title)) {
            return None;
        }
        if let Some(at) = self.shown(title) {
            let in_article = self.prose(at + 1, |block| {
                block.in_article && block.weight >= SENTENCE / 2
            });
            let after = self.sentences(at + 1).max(in_article);
            let doubted = has_notice || (self.declared.has_password_field && in_article == 0);
            let needed = if doubted {
                SHORT_TEXT / 2 + PARAGRAPH
            } else if in_article > 0 {
                SENTENCE
            } else {
                PARAGRAPH
            };
            if after >= needed {
                return Some(after);
            }
        }
        // Poems and lists have short lines, which elsewhere are only labels.
        let whole = self.prose(0, |block| {
            (block.weight >= SENTENCE || block.in_article) && !same_title(title, &block.text)
        });
        (whole >= if has_notice { LONG_TEXT } else { SHORT_TEXT }).then_some(whole)
    }

    /// With no title to go by, the page must show that it is one article, and the one that the link names.
    fn proves_untitled(&self, headlines: &[String], has_notice: bool) -> Option<usize> {
        let declared = &self.declared;
        let spelled = headlines
            .iter()
            .any(|headline| landing::slug_spells(self.landed, headline));
        let stands_for_a_section = declared
            .canonical
            .as_ref()
            .is_some_and(|canonical| landing::is_above(canonical, self.landed));
        if self.is_headed_by_notice(None)
            || landing::is_home(self.landed)
            || !landing::names_the_same(self.landed, self.asked)
            || ((stands_for_a_section || declared.is_listing) && !spelled)
        {
            return None;
        }
        // A heading that the metadata repeats, and that is not just the site's name.
        let named: Vec<&String> = declared.headlines.iter().chain(&declared.title).collect();
        let is_headline = |block: &Block| {
            !block.is_link()
                && (SENTENCE / 4..=2 * LONGEST_NOTICE).contains(&block.weight)
                && named.iter().any(|name| {
                    stands_in(&block.text, name)
                        || (block.level == Some(1) && name.starts_with(block.text.trim()))
                })
        };
        let headline = self.content.iter().take(OPENING).position(is_headline);
        let main_heading = self
            .content
            .iter()
            .position(|block| block.level == Some(1) && !block.is_link());
        let in_article = headline.or(main_heading).map_or(0, |at| {
            self.prose(at + 1, |block| block.in_article && block.weight >= SENTENCE)
        });
        let lead = headline.or(main_heading).map(|at| {
            self.prose_in(
                &self.content[at..self.content.len().min(at + LEAD)],
                |block| block.weight >= 2 * SENTENCE,
            )
        });
        let is_dated = declared.published_at.is_some()
            || self
                .content
                .iter()
                .any(|block| block.weight <= LONGEST_NOTICE && self.words.dates.finds(&block.text));
        let teasers = self
            .content
            .iter()
            .filter(|block| block.level.is_some() && block.is_link() && block.links_within_site)
            .count();

        let signs = [
            declared.is_article,
            spelled,
            headline.is_some(),
            in_article > 0,
            is_dated,
        ]
        .into_iter()
        .filter(|&sign| sign)
        .count();
        let needed = match signs {
            _ if headlines.is_empty() => return None,
            _ if teasers >= 5 && !declared.is_article && !spelled && headline.is_none() => {
                return None;
            }
            // An error page in any language has a heading too, but no text runs on from it.
            _ if !declared.is_article
                && !spelled
                && in_article < PARAGRAPH
                && lead.is_some_and(|lead| lead < SHORT_TEXT) =>
            {
                return None;
            }
            0 => return None,
            1 if main_heading.is_none()
                && headline.is_none()
                && !declared.is_article
                && !spelled =>
            {
                2 * WHOLE_TEXT
            }
            3.. if has_notice && in_article >= SHORT_TEXT => SHORT_TEXT,
            _ if has_notice => LONG_TEXT,
            1 if in_article == 0 => LONG_TEXT,
            2.. if in_article >= PARAGRAPH && !declared.has_password_field => PARAGRAPH,
            _ => SHORT_TEXT,
        };
        Some(self.sentences(0)).filter(|&prose| prose >= needed)
    }

    /// The `<title>` and main headings, without the given title, which may be about an error.
    fn headings(&self, title: Option<&str>) -> impl Iterator<Item = &str> {
        let main = self
            .content
            .iter()
            .filter(|block| block.level == Some(1) && !block.is_link())
            .take(2)
            .map(|block| block.text.as_str());
        let is_about_errors = title.is_some_and(|title| self.words.notice(title).is_some());
        self.declared
            .title
            .as_deref()
            .into_iter()
            .chain(main)
            .filter(move |heading| {
                !(is_about_errors && title.is_some_and(|title| stands_in(title, heading)))
            })
    }

    /// "Page not found" as the heading outranks any amount of text; "Fixing page not found errors" does not.
    fn is_headed_by_notice(&self, title: Option<&str>) -> bool {
        self.headings(title)
            .any(|heading| self.words.is_only_a_notice(heading))
    }

    fn notice(&self, title: Option<&str>) -> Option<Presence> {
        let short = self.content.iter().filter(|block| {
            !block.is_link()
                && block.weight <= LONGEST_NOTICE
                && !title
                    .is_some_and(|title| block.level.is_some() && stands_in(title, &block.text))
        });
        let texts = self
            .headings(title)
            .chain(short.map(|block| block.text.as_str()));
        let notices: Vec<(State, &str)> = texts
            .filter_map(|text| Some((self.words.notice(text)?, text)))
            .take(20)
            .collect();
        // A page that lists several possible causes has named none.
        let has = |state: State| notices.iter().find(|(seen, _)| *seen == state);
        let (state, text) = has(State::Unknown)
            .or(has(State::NotFound))
            .or(notices.first())?;
        Some(crate::read::absent(
            *state,
            format!("the page says {}", quote(text)),
        ))
    }

    /// A call to pay or sign in, where the text stops.
    fn paywall(&self, title: Option<&str>) -> Option<(State, String)> {
        let is_gate = |block: &Block| {
            block.weight <= 2 * LONGEST_NOTICE
                && (self.words.gate.finds(&block.text)
                    || (block.in_gate
                        && block.weight <= PARAGRAPH
                        && self.words.gate_calls.finds(&block.text)))
        };
        let at = self.content.iter().position(|block| {
            is_gate(block) && !title.is_some_and(|title| stands_in(title, &block.text))
        })?;
        let is_text = |block: &Block| {
            block.weight >= PARAGRAPH
                && !(block.in_gate && self.words.gate_calls.finds(&block.text))
        };
        let after = self.prose(at + 1, is_text);
        let before = self.prose(0, is_text).saturating_sub(after);
        let was_cut = after < 2 * SHORT_TEXT
            && (before < WHOLE_TEXT || self.words.gate.finds(&self.content[at].text));
        was_cut.then(|| {
            (
                State::Restricted,
                format!("the text stops at {}", quote(&self.content[at].text)),
            )
        })
    }

    fn no_post(&self, titled: Option<&str>) -> Reading {
        let prose = self.sentences(0);
        if let Some(refresh) = self
            .declared
            .refresh
            .as_ref()
            .filter(|_| prose < SHORT_TEXT)
        {
            return Reading::Moved(refresh.to.clone());
        }
        blocked(match titled {
            _ if self.declared.has_password_field && prose < LONG_TEXT => {
                Obstacle::wall("a login form stands in its place")
            }
            Some(_) => Obstacle::new("the page has the title but no text; scripts may draw it"),
            None if prose < SHORT_TEXT => {
                Obstacle::new("the page has next to no text; scripts may draw it")
            }
            None => Obstacle::new(
                "nothing shows that the page is one article, and the one that the link names; if it is, give its exact --title",
            ),
        })
    }

    fn into_post(self, headlines: Vec<String>, titled: Option<&str>, evidence: String) -> Post {
        let matching =
            titled.and_then(|title| headlines.iter().find(|headline| stands_in(title, headline)));
        let lines: Vec<&str> = self.content.iter().map(|block| block.text.trim()).collect();
        let noindex = self
            .declared
            .noindex
            .then(|| "the page asks search engines not to list it (noindex)".to_owned());
        Post {
            title: matching.or(headlines.first()).cloned(),
            headlines,
            body: lines.join("\n"),
            author: self.declared.author,
            published_at: self.declared.published_at,
            counts: self.declared.counts,
            evidence: evidence.into(),
            warnings: noindex.into_iter().map(String::into).collect(),
            ..Post::default()
        }
    }
}
