//! A proof as one HTML file, with no script and nothing to fetch.

use base64::{Engine, prelude::BASE64_STANDARD};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::Pen;
use crate::domain::{
    message::{Message, message},
    phrase,
    proof::{Day, Placement},
    task::{TaskStatus, picture::Picture},
    terms,
    verdict::Outcome,
};

const CONTENT_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

impl Pen<'_> {
    pub(super) fn page(&self) -> String {
        let title = self.say(message!("proof-title"));
        let page = html! {
            (DOCTYPE)
            html lang=(self.language.tag()) {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(CONTENT_POLICY);
                    title { (title) }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body { main {
                    h1 { (title) }
                    (self.summary())
                    @for (number, placement) in (1..).zip(&self.proof.placements) {
                        (self.placement(number, placement))
                    }
                } }
            }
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
            p.legend { @for day in Day::ALL { span { span.day.(day) {} (self.say(day.label())) } } }
        }
    }

    fn badge(&self, placement: &Placement) -> Markup {
        let (mark, class) = match placement.task.status {
            _ if placement.task.is_confirmed() => ('✓', "good"),
            TaskStatus::Failed | TaskStatus::Lost => ('✗', "bad"),
            _ => ('?', "open"),
        };
        html! { span.badge.(class) { (mark) " " (self.say(placement.standing())) } }
    }

    /// How many days were of each kind.
    fn tally(&self, placement: &Placement) -> Markup {
        let counted = Day::ALL.map(|day| (day, placement.count(day)));
        html! {
            @for (at, (day, count)) in counted.iter().filter(|(_, count)| *count > 0).enumerate() {
                @if at > 0 { " · " }
                span.bad[day.is_bad()] { (self.say(message!("proof-days", kind = day.label(), count = *count))) }
            }
        }
    }

    fn placement(&self, number: usize, placement: &Placement) -> Markup {
        let task = &placement.task;
        html! {
            section id={ "p" (number) } {
                h2 { (number) ". " (self.title(placement)) }
                p { (self.badge(placement)) @if !task.is_confirmed() { " " (self.say(&task.reason)) } }
                @if !task.awaiting_link { p { a href=(task.url) rel="noreferrer" { (task.url) } } }
                (self.facts(placement))
                (self.terms(placement))
                (self.strip(placement))
                p.quiet { (self.tally(placement)) }
                @for word in self.owner_s_words(placement) { blockquote { (word) } }
                div.pictures { @for picture in &placement.pictures { (self.picture(picture)) } }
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

    /// As its last look found them.
    fn terms(&self, placement: &Placement) -> Markup {
        let conditions = placement.task.conditions.iter();
        html! {
            @for term in conditions.filter(|one| one.name.is_term()) {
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

    fn picture(&self, Picture { caption, content }: &Picture) -> Markup {
        let occasion = self.say(caption.occasion.label());
        html! {
            figure {
                figcaption {
                    strong { (occasion) } " · " (self.time(caption.at))
                    @if let Some(url) = &caption.url { br; (self.say(url)) }
                    br; "SHA-256 " (caption.sha256)
                }
                div.frame {
                    img alt=(occasion)
                        src={ "data:" (caption.format.media_type()) ";base64," (BASE64_STANDARD.encode(content)) };
                }
            }
        }
    }
}
