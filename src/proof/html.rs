//! A proof as one HTML file, with no script and nothing to fetch.

use base64::{Engine, prelude::BASE64_STANDARD};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use pubverify_probes::State;

use super::ProofRenderer;
use crate::domain::{
    message::{Message, message},
    phrase,
    proof::{Placement, ProofDay},
    task::{
        TaskStatus,
        picture::{Occasion, Picture},
    },
    terms,
    verdict::Outcome,
};

const CONTENT_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

pub(super) const CLOSING: &str = "</main></body></html>";

/// The picture that shows the post as its verdict has it: the latest of pubverify's own that was taken in that state.
fn telling_picture(placement: &Placement, pictures: &[Picture]) -> Option<usize> {
    let is_up = placement.standing.status == TaskStatus::Verified;
    let tells = |picture: &Picture| match picture.caption.occasion {
        Occasion::Verified => is_up,
        Occasion::Loss => !is_up,
        Occasion::Closing => true,
        Occasion::Owner => false,
    };
    let last = pictures.len().checked_sub(1);
    pictures.iter().rposition(tells).or(last)
}

impl ProofRenderer<'_> {
    /// Up to the first placement. [`CLOSING`] ends what this leaves open.
    pub(super) fn opening(&self) -> String {
        let title = self.say(self.heading());
        let page = html! {
            (DOCTYPE)
            (PreEscaped(format!("<html lang=\"{}\">", self.language.tag())))
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(CONTENT_POLICY);
                title { (title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            (PreEscaped("<body><main>"))
            h1 { (title) }
            (self.summary())
        };
        page.into_string()
    }

    fn summary(&self) -> Markup {
        html! {
            @for line in self.proof.summary() { p.lead { (self.say(line)) } }
            p.quiet { (self.method()) }
            ol.overview {
                @for (number, placement) in (1..).zip(&self.proof.placements) {
                    li {
                        a href={ "#p" (number) } { (self.title(placement)) } " " (self.badge(placement))
                        p.quiet { (self.say(&placement.site)) " · " (self.tally(placement)) }
                    }
                }
            }
            p.legend { @for day in ProofDay::ALL { span { span.day.(day) {} (self.say(day.label())) } } }
        }
    }

    fn badge(&self, placement: &Placement) -> Markup {
        let standing = &placement.standing;
        let (mark, class) = match standing.status {
            _ if standing.is_up => ('✓', "good"),
            TaskStatus::Failed | TaskStatus::Lost => ('✗', "bad"),
            _ => ('?', "open"),
        };
        html! {
            span.badge.(class) { (mark) " " (self.say(standing.label())) }
            @if let Some(at) = standing.stopped_at {
                " " span.quiet { (self.say(message!("proof-when-stopped", time = self.time(at)))) }
            } @else if let Some(at) = standing.last_seen_before_end {
                " " span.quiet { (self.say(message!("proof-watch-ended", time = self.time(at)))) }
            }
        }
    }

    /// How many days were of each kind.
    fn tally(&self, placement: &Placement) -> Markup {
        let counted = ProofDay::ALL.map(|day| (day, placement.count(day)));
        html! {
            @for (at, (day, count)) in counted.iter().filter(|(_, count)| *count > 0).enumerate() {
                @if at > 0 { " · " }
                span.bad[day.is_bad()] { (self.say(message!("proof-days", kind = day.label(), count = *count))) }
            }
        }
    }

    /// Its verdict and the picture for it stand together, so that a printer keeps them on one sheet.
    pub(super) fn placement(
        &self,
        number: usize,
        placement: &Placement,
        pictures: &[Picture],
    ) -> Markup {
        let (task, standing) = (&placement.task, &placement.standing);
        let heading = format!("{number}. {}", self.title(placement));
        let telling = telling_picture(placement, pictures);
        html! {
            section.pictured[telling.is_some()] id={ "p" (number) } {
                div.verdict {
                    h2 { (heading) }
                    p { (self.badge(placement)) @if !standing.is_up { " " (self.say(&standing.reason)) } }
                    @if !task.awaiting_link { p { a href=(task.url) rel="noreferrer" { (task.url) } } }
                    @if let Some(at) = telling { (self.picture(&pictures[at], None)) }
                }
                (self.facts(placement))
                (self.terms(placement))
                (self.strip(placement))
                p.quiet { (self.tally(placement)) }
                @for word in self.owner_s_words(placement) { blockquote { (word) } }
                @for (at, picture) in pictures.iter().enumerate() {
                    @if Some(at) != telling { (self.picture(picture, Some(&heading))) }
                }
            }
        }
    }

    fn facts(&self, placement: &Placement) -> Markup {
        let task = &placement.task;
        let time = |time: Option<_>| time.map(|time| self.time(time)).unwrap_or_default();
        let imported = task
            .imported
            .as_ref()
            .map(|reading| reading.describe(&self.proof.zone));
        let mut facts = vec![
            (message!("proof-site"), self.say(&placement.site)),
            (
                message!("proof-first-verified"),
                time(placement.first_verified_at),
            ),
            (
                message!("proof-last-confirmed"),
                time(task.last_confirmed_at),
            ),
            (
                message!("proof-counts"),
                self.say(phrase::counts(&task.counts)),
            ),
            (
                message!("proof-imported"),
                self.say(imported.unwrap_or_default()),
            ),
            (
                message!("proof-terms"),
                self.say(terms::describe(&task.terms)),
            ),
        ];
        facts.extend(
            task.labels
                .iter()
                .map(|(name, value)| (Message::from(name), self.say(value))),
        );
        facts.retain(|(_, value)| !value.is_empty());
        html! { dl { @for (name, value) in facts { dt { (self.say(name)) } dd { (value) } } } }
    }

    /// As its last look found them, if it found a post to hold them to.
    fn terms(&self, placement: &Placement) -> Markup {
        let task = &placement.task;
        let has_post = matches!(task.state, Some(State::Live | State::Mismatch));
        html! {
            @for term in task.conditions.iter().filter(|one| has_post && one.name.is_term()) {
                p {
                    @match term.outcome {
                        Outcome::Pass => span.good { "✓ " },
                        Outcome::Fail => span.bad { "✗ " },
                        Outcome::Unknown => span.open { "? " },
                    }
                    (self.say(term.evidence_message()))
                }
            }
        }
    }

    fn strip(&self, placement: &Placement) -> Markup {
        let days = Vec::from_iter(&placement.days);
        html! {
            @for month in days.chunk_by(|(one, _), (next, _)| one.first_of_month() == next.first_of_month()) {
                p.strip {
                    span.quiet { (month[0].0.strftime("%Y-%m")) }
                    @for (date, day) in month {
                        span.day.(day) title={ (date) " " (self.say(day.label())) } { (date.day()) }
                    }
                }
            }
        }
    }

    /// One that may land on another sheet names its placement by the `heading`.
    fn picture(&self, Picture { caption, content }: &Picture, heading: Option<&str>) -> Markup {
        let occasion = self.say(caption.occasion.label());
        html! {
            figure {
                figcaption {
                    @if let Some(heading) = heading { span.printed { (heading) br; } }
                    strong { (occasion) } " · " (self.time(caption.at))
                    @if let Some(url) = &caption.url { br; (self.say(url)) }
                    br; (self.say(message!("proof-checksum"))) " " (caption.sha256)
                }
                // A page that is opened from a file may not lead to a `data:` address, so a box opens the picture.
                label.frame.whole[caption.occasion == Occasion::Owner] {
                    span.opener { input type="checkbox"; (self.say(message!("proof-show-whole"))) }
                    img alt=(occasion)
                        src={ "data:" (caption.format.media_type()) ";base64," (BASE64_STANDARD.encode(content)) };
                }
            }
        }
    }
}
