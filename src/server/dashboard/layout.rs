//! The frame of every page, and the parts that several pages share.

use crate::domain::language::Translate;
use axum::response::{Html, IntoResponse, Response};
use jiff::Timestamp;
use maud::{DOCTYPE, Markup, html};

use super::session::Viewer;
use crate::{
    domain::{language::Language, task::Task, words},
    server::Problem,
    store::Page,
};

pub(super) const PAGE_SIZE: usize = 50;

pub(super) fn document(
    language: Language,
    title: &str,
    head: Markup,
    navigation: Markup,
    content: Markup,
) -> Html<String> {
    let page = html! {
        (DOCTYPE)
        html lang=(language.tag()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · pubverify" }
                link rel="stylesheet" href="/style.css";
                link rel="icon" href="data:,";
                (head)
            }
            body {
                a.skip href="#main" { (language.t("Skip to the content")) }
                header { a.brand href="/" { "pubverify" } (navigation) }
                main #main { h1 { (title) } (content) }
            }
        }
    };
    Html(page.into_string())
}

pub(super) fn problem(language: Language, Problem(status, cause): Problem) -> Response {
    let content = html! { p.card role="alert" { (language.t(cause)) } a href="/" { (language.t("Back to the overview")) } };
    (
        status,
        document(
            language,
            &language.t("That did not work"),
            html! {},
            html! {},
            content,
        ),
    )
        .into_response()
}

impl Viewer {
    pub fn t(&self, message: impl ToString) -> String {
        self.service.app.config.language.t(message)
    }

    pub async fn respond(
        &self,
        work: impl Future<Output = Result<impl IntoResponse, Problem>>,
    ) -> Response {
        work.await.map_or_else(
            |fault| problem(self.service.app.config.language, fault),
            IntoResponse::into_response,
        )
    }

    pub fn page(&self, section: &str, title: &str, content: Markup) -> Html<String> {
        self.page_with(section, title, html! {}, content)
    }

    pub fn page_with(
        &self,
        section: &str,
        title: &str,
        head: Markup,
        content: Markup,
    ) -> Html<String> {
        let sections = [
            ("/", self.t("Overview")),
            ("/posts", self.t("Posts")),
            ("/articles", self.t("Articles")),
            ("/accounts", self.t("Accounts")),
            ("/reviews", self.t("Reviews")),
        ];
        let navigation = html! {
            nav { @for (path, name) in sections { a href=(path) aria-current=[(path == section).then_some("page")] { (name) } } }
            form method="post" action="/sign-out" { (self.form_key()) button.plain { (self.t("Sign out")) } }
        };
        document(
            self.service.app.config.language,
            title,
            head,
            navigation,
            content,
        )
    }

    /// A mark and a word, so that colour is never the only sign.
    pub fn badge(&self, status: impl ToString) -> Markup {
        let status = status.to_string();
        let (mark, tone) = match status.as_str() {
            "verified" | "approved" => ('✓', "good"),
            "pending" => ('…', "open"),
            "unknown" | "held" | "escalated" => ('?', "open"),
            "cancelled" => ('–', "quiet"),
            _ => ('✗', "bad"),
        };
        html! { span.badge.(tone) { span aria-hidden="true" { (mark) } " " (self.t(status)) } }
    }

    pub fn time(&self, time: Timestamp) -> Markup {
        html! { time datetime=(time) { (self.service.app.config.zone().to_datetime(time).strftime(r"%Y-%m-%d %H:%M")) } }
    }

    pub fn platform(&self, name: &str) -> String {
        self.t(&self.service.app.config.platforms.get(name).title)
    }

    pub fn counts(&self, task: &Task) -> String {
        self.t(words::counts(&task.counts))
    }

    pub fn tasks(&self, tasks: &[Task]) -> Markup {
        html! {
            @for task in tasks {
                li {
                    (self.badge(task.standing()))
                    div {
                        a.title href={ "/posts/" (task.id) } { (words::shortened(task.display_title().unwrap_or(&task.url), 120)) }
                        p.quiet { (self.platform(&task.platform)) " · " (self.time(task.published_at)) @for part in task.account.iter().cloned().chain(Some(self.counts(task))).filter(|part| !part.is_empty()) { " · " (part) } }
                        @if task.standing() != "verified" { p { (self.t(&task.reason)) } }
                    }
                }
            }
        }
    }

    pub fn paging(&self) -> Page {
        Page {
            after: self.query.get("before").and_then(|id| id.parse().ok()),
            ..Page::newest(PAGE_SIZE)
        }
    }

    /// Links to the first and the next page, which keep the filters. `ids` are this page's.
    pub fn pager(&self, ids: impl Iterator<Item = impl ToString>) -> Markup {
        let link = |before: Option<String>| {
            let kept = self.query.iter().filter(|(name, _)| *name != "before");
            format!(
                "?{}",
                url::form_urlencoded::Serializer::new(String::new())
                    .extend_pairs(kept)
                    .extend_pairs(before.map(|id| ("before", id)))
                    .finish()
            )
        };
        let last = ids.map(|id| id.to_string()).nth(PAGE_SIZE - 1);
        html! {
            p.pager {
                @if self.query.contains_key("before") { a href=(link(None)) { "← " (self.t("Newest")) } }
                @if last.is_some() { a rel="next" href=(link(last)) { (self.t("Older")) " →" } }
            }
        }
    }
}
