//! Drives a probe through the fetch layer, and judges what it found.

pub(crate) mod batch;
mod browse;
pub(crate) mod lists;
mod parsers;
pub(crate) mod wait;

use std::{sync::Arc, time::Duration};

use jiff::Timestamp;
use pubverify_probes::{Expected, Findings, Listing, Look, Obstacle, Step, Target};

use crate::{
    config::Config,
    domain::{
        error::Result,
        look::CheckOptions,
        message::{Message, message},
        phrase,
        platform::Platform,
        verdict::{Verdict, judge},
    },
    fetch::{BodyPermit, FetchOptions, Network, Visit, har::Recorded, host_of},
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
pub(crate) struct CheckSubject {
    pub target: Target,
    pub asked: CheckOptions,
}

impl CheckSubject {
    pub fn new(target: Target, asked: CheckOptions) -> Result<Self> {
        asked.check()?;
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
pub(crate) struct CheckResult {
    pub verdict: Verdict,
    pub findings: Findings,
    /// Its exchanges are empty unless they were asked for.
    pub recorded: Recorded,
    /// The pauses that hosts asked for.
    pub pauses: Vec<(String, Duration)>,
}

impl CheckResult {
    pub fn was_walled(&self) -> bool {
        self.findings
            .obstacle()
            .is_some_and(|obstacle| obstacle.is_wall)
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
        let subject = CheckSubject::new(
            input::target(&post.0.url, &self.config.platforms.catalogue)?,
            post.0.clone(),
        )?;
        Ok(self
            .look_politely(&subject, FetchOptions::default())
            .await
            .verdict)
    }

    /// Like [`Self::look`], and a paced host that keeps walling is left alone for a while.
    pub(crate) async fn look_politely(
        &self,
        subject: &CheckSubject,
        access: FetchOptions,
    ) -> CheckResult {
        let CheckSubject { target, .. } = subject;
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

    pub(crate) async fn look(&self, subject: &CheckSubject, access: FetchOptions) -> CheckResult {
        let replay = access.replay.as_deref();
        let replayed_at = replay.and_then(|recording| recording.at);
        let mut asked = CheckOptions {
            browser: replay.and_then(|recording| recording.options.as_ref()?.browser),
            ..subject.asked.clone()
        };
        let mut visit = Visit::new(&self.network, access.clone());
        let first_step = self.start(subject, asked.used_browser());
        let mut findings = (self.fetch(first_step, &mut visit).await)
            .unwrap_or_else(|obstacle| Findings::blocked(subject.target.clone(), obstacle));
        // A site that did not answer, or asked for a pause, is not asked again by other means.
        if visit.was_answered
            && visit.pauses.is_empty()
            && Box::pin(self.look_again(subject, access, &mut findings, &mut visit)).await
        {
            asked.browser = Some(true);
        }
        if asked.used_browser() {
            findings.warnings.push(message!("check-browser-used"));
        }
        if visit.was_private {
            findings.warnings.push(message!("check-private-address"));
        }
        let recorded = Recorded {
            at: replayed_at.unwrap_or_else(|| self.config.clock.now()),
            options: asked,
            exchanges: visit.exchanges,
            _permit: visit.permit,
        };
        self.conclude(findings, recorded, visit.pauses)
    }

    /// What stands for a look that could not be made.
    pub(crate) fn unmade(&self, subject: &CheckSubject, cause: Message) -> CheckResult {
        let findings = Findings::blocked(subject.target.clone(), Obstacle::new(cause));
        let recorded = Recorded {
            at: self.config.clock.now(),
            options: CheckOptions {
                browser: None,
                ..subject.asked.clone()
            },
            exchanges: Vec::new(),
            _permit: BodyPermit::default(),
        };
        self.conclude(findings, recorded, Vec::new())
    }

    fn conclude(
        &self,
        mut findings: Findings,
        recorded: Recorded,
        pauses: Vec<(String, Duration)>,
    ) -> CheckResult {
        findings.terms.settle_at(recorded.at);
        let platform = self.config.platforms.get(&findings.target.platform);
        CheckResult {
            verdict: judge(&findings, &recorded.options, platform, recorded.at),
            findings,
            recorded,
            pauses,
        }
    }

    fn start(&self, CheckSubject { target, asked }: &CheckSubject, by_browser: bool) -> Step {
        let platforms = &self.config.platforms;
        let is_unasked = |platform: &&Platform| {
            let mut skipped = asked.skip.iter().chain(&platform.skip);
            asked.was_listed || skipped.any(|&listing| platform.probe.listing() == Some(listing))
        };
        let unlisted = platforms.iter().filter(is_unasked);
        let expected = Expected {
            title: asked.title.clone(),
            text: asked.text.clone(),
            terms: asked.terms.clone(),
            unlisted: unlisted.map(|platform| platform.name.clone()).collect(),
            by_browser,
            denied_by: asked.denied_by.clone(),
        };
        Look::start(platforms.catalogue.clone(), target.clone(), expected)
    }

    /// Makes the look's requests until it has its findings.
    async fn fetch(
        &self,
        mut step: Step,
        visit: &mut Visit<'_>,
    ) -> std::result::Result<Findings, Obstacle> {
        loop {
            let (look, request) = match step {
                Step::Ask(look, request) => (look, request),
                Step::Done(findings) => return Ok(*findings),
            };
            let reply = visit.get(request, look.platform()).await;
            step = self.parse(move || look.advance(reply)).await?;
        }
    }

    /// Runs a reader off the I/O threads. Should a page ever crash one, that costs one `unknown`.
    pub(crate) async fn parse<T: Send + 'static>(
        &self,
        reader: impl FnOnce() -> T + Send + 'static,
    ) -> std::result::Result<T, Obstacle> {
        let read = self.parsers.run(reader).await;
        read.ok_or_else(|| {
            let advice = phrase::advice(message!("check-report-crash"));
            Obstacle::new(Message::clauses([message!("check-reader-crashed"), advice]))
        })
    }
}
