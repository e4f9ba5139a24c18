//! The frame of every page, and the parts that several pages share.

use axum::{
    http::StatusCode,
    response::{Html, IntoResponse, Response},
};
use jiff::Timestamp;
use maud::{DOCTYPE, Markup, html};
use url::form_urlencoded::Serializer;

use super::session::Viewer;
use crate::{
    config::Config,
    domain::{
        access::roles::Action,
        message::{Language, Message, message},
        phrase,
        task::{Task, attention::Concern},
        team::Account,
        words,
    },
    server::HttpError,
    service::tasks::PageRange,
};

pub(super) const PAGE_SIZE: usize = 50;
const MOST_LABELS_IN_A_ROW: usize = 6;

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
                a.skip href="#main" { (language.render(&message!("page-skip"))) }
                header { a.brand href="/" { "pubverify" } (navigation) }
                main #main { h1 { (title) } (content) }
            }
        }
    };
    Html(page.into_string())
}

/// For someone who is not signed in.
pub(super) fn problem_page(language: Language, HttpError(status, cause): HttpError) -> Response {
    let content = html! {
        p.card role="alert" { (language.render(&cause)) }
        a href="/" { (language.render(&message!("page-back"))) }
    };
    let title = language.render(&message!("page-problem"));
    (
        status,
        document(language, &title, html! {}, html! {}, content),
    )
        .into_response()
}

/// A task's title, else the start of its text, else its link.
pub(super) fn name_of(task: &Task) -> String {
    let name = task.display_title().or(task.text.as_deref());
    words::shortened(&words::plain(name.unwrap_or(&task.url)), 120)
}

pub(super) fn link_with(path: &str, name: &str, value: &str) -> String {
    let query = Serializer::new(String::new())
        .append_pair(name, value)
        .finish();
    format!("{path}?{query}")
}

pub(super) fn link_to_posts(filter: &str, value: &str) -> String {
    link_with("/posts", filter, value)
}

impl Viewer {
    pub fn config(&self) -> &Config {
        self.service.config()
    }

    pub fn say(&self, message: impl Into<Message>) -> String {
        phrase::for_a_page(&message.into(), self.config().language)
    }

    pub async fn respond(
        &self,
        work: impl Future<Output = Result<impl IntoResponse, HttpError>>,
    ) -> Response {
        match work.await {
            Ok(page) => page.into_response(),
            // Its own words would point to a command.
            Err(HttpError(StatusCode::NOT_FOUND, _)) => self.not_found(),
            Err(problem) => self.problem_page(problem),
        }
    }

    pub fn not_found(&self) -> Response {
        self.problem_page(HttpError(StatusCode::NOT_FOUND, message!("page-not-found")))
    }

    fn problem_page(&self, HttpError(status, cause): HttpError) -> Response {
        let title = self.say(message!("page-problem"));
        (status, self.page("", &title, self.alert(&cause))).into_response()
    }

    /// A part of a page, or why there is none, so that the form above it stays.
    pub fn or_alert(&self, part: Result<Markup, impl Into<HttpError>>) -> (StatusCode, Markup) {
        match part.map_err(Into::into) {
            Ok(part) => (StatusCode::OK, part),
            Err(HttpError(status, cause)) => (status, self.alert(&cause)),
        }
    }

    pub fn alert(&self, cause: &Message) -> Markup {
        html! { p.card.bad role="alert" { "✗ " (self.say(cause)) } }
    }

    pub fn confirmation(&self, news: Message) -> Markup {
        html! { p.card.good role="status" { "✓ " (self.say(news)) } }
    }

    /// Something that is still to be set up. Only the owner is shown the way to it.
    pub fn step(&self, path: &str, step: Message) -> Markup {
        let way = self.service.caller().is_owner().then_some(path);
        html! { p.note { a href=[way] { (self.say(step)) @if way.is_some() { " →" } } } }
    }

    pub fn no_account(&self) -> Markup {
        self.step("/settings/follow", message!("page-step-account"))
    }

    /// The pages that its role may see, each with its name.
    pub fn sections(&self) -> impl Iterator<Item = (&'static str, Message)> {
        let all = [
            ("/", message!("page-overview"), Action::ReadTasks),
            ("/posts", message!("page-posts"), Action::ReadTasks),
            ("/articles", message!("page-articles"), Action::ReadTasks),
            ("/accounts", message!("page-accounts"), Action::ReadFigures),
            ("/report", message!("page-report"), Action::ReadFigures),
            ("/jobs", message!("page-jobs"), Action::ReadJobs),
            ("/reviews", message!("page-reviews"), Action::ReadReviews),
            ("/add", message!("page-add"), Action::Watch),
            ("/settings", message!("page-settings"), Action::Administer),
        ];
        let caller = self.service.caller();
        // The others reach it from the accounts' page.
        let is_collector = caller.may(Action::Import) && !caller.may(Action::ReadFigures);
        let import = is_collector.then(|| ("/import", message!("page-import")));
        let allowed = all.into_iter().filter(|(.., action)| caller.may(*action));
        allowed.map(|(path, name, _)| (path, name)).chain(import)
    }

    /// The accounts that this viewer may see.
    pub fn accounts(&self) -> impl Iterator<Item = &Account> {
        self.config()
            .accounts
            .iter()
            .filter(|account| self.service.caller().sees(account))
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
        let navigation = html! {
            nav {
                @for (path, name) in self.sections() {
                    a href=(path) aria-current=[(path == section).then_some("page")] { (self.say(name)) }
                }
            }
            form method="post" action="/sign-out" {
                (self.form_key())
                button.plain { (self.say(message!("page-sign-out"))) }
            }
        };
        document(self.config().language, title, head, navigation, content)
    }

    pub fn time(&self, time: Timestamp) -> Markup {
        html! { time datetime=(time) { (words::local_time(time, self.config().zone())) } }
    }

    pub fn platform(&self, name: &str) -> String {
        self.say(self.config().platforms.get(name).label())
    }

    pub fn site(&self, task: &Task) -> String {
        self.say(task.site(self.config().platforms.get(&task.platform)))
    }

    /// Each leads to the posts that have it.
    pub fn labels<'a>(&self, labels: impl IntoIterator<Item = (&'a String, &'a String)>) -> Markup {
        html! {
            @for (name, value) in labels {
                a.label href=(link_to_posts("label", &format!("{name}={value}"))) {
                    (words::shortened(&words::plain(&format!("{name}: {value}")), 40))
                }
            }
        }
    }

    /// The post's own. Its author's followers are on the accounts' page.
    pub fn counts(&self, task: &Task) -> Message {
        let mut counts = task.counts;
        counts.followers = None;
        phrase::counts(&counts)
    }

    /// Apart from the counts that a look read, and with their source.
    pub fn imported_counts(&self, task: &Task) -> Markup {
        html! {
            @if let Some(reading) = &task.imported {
                p.quiet { (self.say(reading.describe(self.config().zone()))) }
            }
        }
    }

    pub fn task_row(&self, task: &Task) -> Markup {
        self.task_row_with(task, html! {})
    }

    /// With a `control` beside its status.
    pub fn task_row_with(&self, task: &Task, control: Markup) -> Markup {
        let account = Message::from(task.account.as_deref().unwrap_or(""));
        let details = Message::dotted([account, self.counts(task)]);
        html! {
            li {
                (control)
                (self.task_badge(task))
                div {
                    a.title href={ "/posts/" (task.id) } { (name_of(task)) }
                    p.quiet {
                        (self.site(task)) " · "
                        @if let Some(at) = task.known_publication() {
                            (self.time(at))
                        } @else {
                            (self.say(message!("correct-added-on"))) " " (self.time(task.added_at))
                        }
                        @if !details.is_empty() { " · " (self.say(details)) }
                    }
                    (self.imported_counts(task))
                    @if !task.is_confirmed() { p { (self.say(&task.reason)) } }
                    (self.last_seen(task))
                    @if let Some((Concern::Trouble, since)) = task.concern() {
                        p.quiet { (self.say(message!("page-since"))) " " (self.time(since)) }
                    } @else if let Some(dismissal) = task.dismissal() {
                        p.quiet { (self.say(message!("page-dismissed"))) " " (self.time(dismissal.at)) }
                    }
                    p.labels { (self.labels(task.labels.iter().take(MOST_LABELS_IN_A_ROW))) }
                }
            }
        }
    }

    pub fn task_list(&self, tasks: &[Task]) -> Markup {
        html! { ul.rows { @for task in tasks { (self.task_row(task)) } } }
    }

    pub fn link_to_all_posts(&self) -> Markup {
        html! { p.pager { a href="/posts" { (self.say(message!("page-all-posts"))) " →" } } }
    }

    pub fn paging(&self) -> PageRange {
        PageRange {
            after: self.query.get("before").and_then(|id| id.parse().ok()),
            ..PageRange::newest(PAGE_SIZE)
        }
    }

    /// Links to the first and the next page, which keep the filters. `ids` are this page's.
    pub fn pager(&self, ids: impl Iterator<Item = impl ToString>) -> Markup {
        let link = |before: Option<String>| {
            let kept = self
                .query
                .iter()
                .filter(|(name, _)| !["before", "changed", "decided"].contains(&name.as_str()));
            format!(
                "?{}",
                Serializer::new(String::new())
                    .extend_pairs(kept)
                    .extend_pairs(before.map(|id| ("before", id)))
                    .finish()
            )
        };
        let last = ids.map(|id| id.to_string()).nth(PAGE_SIZE - 1);
        html! {
            p.pager {
                @if self.query.contains_key("before") {
                    a href=(link(None)) { "← " (self.say(message!("page-newest"))) }
                }
                @if last.is_some() { a rel="next" href=(link(last)) { (self.say(message!("page-older"))) " →" } }
            }
        }
    }
}
