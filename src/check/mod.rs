//! Drives a probe through the fetch layer, and judges what it found.

pub(crate) mod batch;
mod browse;
mod judge;
mod parsers;
pub(crate) mod wait;

use crate::domain::look::CheckOptions;
use crate::domain::platform::Platform;
use std::{sync::Arc, time::Duration};

use jiff::Timestamp;
use pubverify_probes::{Expected, Findings, Listing, Look, Obstacle, Presence, Step, Target};

use crate::domain::verdict::{Status, Verdict};
use crate::{
    config::Config,
    domain::error::{Result, fault},
    fetch::{Access, Network, Visit, har::Recorded, host_of},
    input,
};

/// A post to check, and what its owner says of it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Post(CheckOptions);

impl Post {
    /// `link` may stand inside a sentence.
    pub fn new(link: impl Into<String>) -> Self {
        Self(CheckOptions {
            url: link.into(),
            ..CheckOptions::default()
        })
    }

    /// The title that the page must show.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.0.title = Some(title.into());
        self
    }

    /// A text that the post must hold: a phrase, or the whole of it, plain or as Markdown.
    pub fn text(mut self, text: impl Into<String>) -> Self {
        self.0.text = Some(text.into());
        self
    }

    /// When it was published, from which the grace and the deadline run. The default is now.
    pub fn published_at(mut self, time: Timestamp) -> Self {
        self.0.published_at = Some(time);
        self
    }

    /// Meets a wall or an empty shell with the user's own Chromium, Chrome or Edge, logged out.
    pub fn browser(mut self) -> Self {
        self.0.browser = Some(true);
        self
    }

    /// Leaves a listing out of the terminal state.
    pub fn skip(mut self, listing: Listing) -> Self {
        self.0.skip.push(listing);
        self
    }
}

/// A post whose link is understood.
#[derive(Clone, Debug)]
pub(crate) struct Subject {
    pub target: Target,
    pub asked: CheckOptions,
}

impl Subject {
    /// An empty title or text is refused: it is usually a script's unset variable, and would verify anything.
    pub fn new(target: Target, asked: CheckOptions) -> Result<Self> {
        for (name, given) in [("title", &asked.title), ("text", &asked.text)] {
            if given.as_ref().is_some_and(|given| given.trim().is_empty()) {
                return Err(fault!("the {name} is empty; give one, or leave it out"));
            }
        }
        Ok(Self {
            asked: CheckOptions {
                url: target.url.to_string(),
                ..asked
            },
            target,
        })
    }
}

/// One look, with all that came of it.
pub(crate) struct Looked {
    pub verdict: Verdict,
    pub findings: Findings,
    /// Its exchanges are empty unless they were asked for.
    pub recorded: Recorded,
    /// The pauses that hosts asked for.
    pub pauses: Vec<(String, Duration)>,
}

impl Looked {
    pub fn was_walled(&self) -> bool {
        matches!(&self.findings.presence, Presence::Blocked(obstacle) if obstacle.is_wall)
    }
}

/// Checks posts. Clones share their connections and each host's pace. Needs a Tokio runtime.
#[derive(Clone)]
pub struct Checker {
    pub(crate) config: Arc<Config>,
    pub(crate) network: Arc<Network>,
    pub(crate) parsers: Arc<parsers::Parsers>,
}

impl Checker {
    /// Makes no request yet.
    pub fn new(config: Config) -> Self {
        Self {
            network: Arc::new(Network::new(&config)),
            config: Arc::new(config),
            parsers: Arc::default(),
        }
    }

    /// Looks at the post once, as a logged-out reader.
    ///
    /// # Errors
    /// When the link is not one public post's, or the title or text is empty.
    pub async fn check(&self, post: &Post) -> Result<Verdict> {
        let subject = Subject::new(
            input::target(&post.0.url, &self.config.platforms.catalogue)?,
            post.0.clone(),
        )?;
        Ok(self
            .look_politely(&subject, Access::default())
            .await
            .verdict)
    }

    /// Like [`Self::look`], and a paced host that keeps walling is left alone for a while.
    pub(crate) async fn look_politely(&self, subject: &Subject, access: Access) -> Looked {
        let Subject { target, .. } = subject;
        let is_paced =
            access.replay.is_none() && self.network.rate(&target.url, &target.platform) > 0.0;
        let looked = self.look(subject, access).await;
        if is_paced {
            self.network
                .pacer
                .note_look(host_of(&target.url), looked.was_walled());
        }
        looked
    }

    pub(crate) async fn look(&self, Subject { target, asked }: &Subject, access: Access) -> Looked {
        let platforms = &self.config.platforms;
        let replayed_at = access.replay.as_ref().and_then(|recording| recording.at);
        let was_browsed = access
            .replay
            .as_ref()
            .and_then(|recording| recording.options.as_ref()?.browser);
        let mut visit = Visit::new(&self.network, access.clone());
        let is_unasked = |platform: &&Platform| {
            platform.probe.listing().is_some_and(|listing| {
                asked.was_listed
                    || asked.skip.contains(&listing)
                    || platform.skip.contains(&listing)
            })
        };
        let unlisted: Vec<String> = platforms
            .iter()
            .filter(is_unasked)
            .map(|platform| platform.name.clone())
            .collect();
        let start = || {
            Look::start(
                platforms.catalogue.clone(),
                target.clone(),
                Expected {
                    title: asked.title.clone(),
                    text: asked.text.clone(),
                    unlisted: unlisted.clone(),
                },
            )
        };
        let mut step = start();
        let mut findings = loop {
            let (look, request) = match step {
                Step::Ask(look, request) => (look, request),
                Step::Done(findings) => break *findings,
            };
            let reply = visit.get(request, look.platform()).await;
            step = self
                .parse(move || look.advance(reply))
                .await
                .unwrap_or_else(|obstacle| {
                    Step::Done(Box::new(Findings::blocked(target.clone(), obstacle)))
                });
        };
        let may_browse = asked
            .browser
            .unwrap_or(platforms.get(&findings.target.platform).browser)
            && visit.was_answered
            && visit.pauses.is_empty();
        let mut asked = CheckOptions {
            browser: was_browsed,
            ..asked.clone()
        };
        let had_post = matches!(findings.presence, Presence::Post(_));
        if let Some(obstacle) = browse::obstacle(&mut findings).filter(|_| may_browse) {
            let public_only = access.public_only || !visit.was_private;
            let mut second = Visit::new(&self.network, access);
            match Box::pin(self.browse(start(), &mut second, public_only)).await {
                // What plain requests have shown is not given up for a browser that saw less.
                Ok(seen) if had_post && matches!(seen.presence, Presence::Blocked(_)) => {}
                Ok(seen) => (findings, visit, asked.browser) = (seen, second, Some(true)),
                Err(failure) => {
                    obstacle.cause = format!("{}; {}", obstacle.cause, failure.cause).into()
                }
            }
        }
        if asked.browser == Some(true) {
            findings
                .warnings
                .push("a logged-out browser was used, since plain requests were not enough".into());
        }
        if visit.was_private {
            findings.warnings.push(
                "this is a private address, so the result says nothing of what the public sees"
                    .into(),
            );
        }
        let at = replayed_at.unwrap_or_else(|| self.config.clock.now());
        let verdict = judge::judge(
            &findings,
            &asked,
            platforms.get(&findings.target.platform),
            at,
        );
        Looked {
            verdict,
            findings,
            pauses: visit.pauses,
            recorded: Recorded {
                at,
                options: asked,
                exchanges: visit.exchanges,
            },
        }
    }

    /// Runs a reader off the I/O threads. Should a page ever crash one, that costs one `unknown`.
    pub(crate) async fn parse<T: Send + 'static>(
        &self,
        reader: impl FnOnce() -> T + Send + 'static,
    ) -> std::result::Result<T, Obstacle> {
        self.parsers.run(reader).await.ok_or_else(|| {
            Obstacle::new(
                "pubverify failed on this page; please report it, with a HAR from --save-har",
            )
        })
    }
}
