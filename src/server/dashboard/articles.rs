//! Each article's copies, side by side.

use axum::response::Response;
use maud::{Markup, html};

use super::{badge::Tone, layout::link_to_posts, session::Viewer};
use crate::domain::{
    article::{Article, ArticleCopy, Standing},
    message::{Message, message},
    task::Task,
    words,
};

/// The article's list of posts has them all.
const MOST_COPIES_SHOWN: usize = 24;

fn title(article: &Article) -> String {
    words::shortened(
        &words::plain(article.title.as_deref().unwrap_or_default()),
        120,
    )
}

fn tone(standing: Standing) -> Tone {
    match standing {
        _ if standing.is_trouble() => Tone::Bad,
        _ if standing.is_unseen() => Tone::Unsure,
        _ => Tone::Waiting,
    }
}

fn badge(viewer: &Viewer, copy: &ArticleCopy) -> Markup {
    match (copy.standing, &copy.task) {
        (Standing::Verified | Standing::Pending, Some(task)) => viewer.task_badge(task),
        (standing, _) => viewer.badge(tone(standing), standing.label()),
    }
}

fn card(viewer: &Viewer, copy: &ArticleCopy) -> Markup {
    let site = copy.site(viewer.config().platforms.get(&copy.platform));
    let heading = html! { span { span.title { (viewer.say(site)) } " " (badge(viewer, copy)) } };
    let Some(task) = &copy.task else {
        return html! { div.card { (heading) } };
    };
    let detail = match copy.standing {
        Standing::AnotherAuthor => message!("article-another-author", author = task.author_name()),
        _ if task.is_confirmed() => viewer.counts(task),
        _ => task.reason.clone(),
    };
    html! {
        a.card href={ "/posts/" (task.id) } {
            (heading)
            span.quiet { (viewer.say(detail)) }
            (viewer.last_seen(task))
            @if !copy.replaced.is_empty() {
                span.quiet { (viewer.say(message!("article-other-tries", count = copy.replaced.len()))) }
            }
        }
    }
}

/// The article on one line: a mark for each of its places, with a word for those that are not simply up.
pub(super) fn row(viewer: &Viewer, article: &Article) -> Markup {
    let mark = |copy: &ArticleCopy| {
        let site = copy.site(viewer.config().platforms.get(&copy.platform));
        let with = |word| Message::dotted([site.clone(), word]);
        match copy.standing {
            Standing::Verified if copy.task.as_ref().is_some_and(Task::is_confirmed) => {
                viewer.badge(Tone::Good, site.clone())
            }
            Standing::Verified => viewer.badge(Tone::Unsure, with(message!("page-unconfirmed"))),
            standing => viewer.badge(tone(standing), with(standing.label())),
        }
    };
    html! {
        li.more {
            a.title href=(link_to_posts("article", &article.id.to_string())) { (title(article)) }
            p.marks {
                @for copy in article.copies.iter().take(MOST_COPIES_SHOWN) {
                    a href=[copy.task.as_ref().map(|task| format!("/posts/{}", task.id))] { (mark(copy)) }
                }
            }
        }
    }
}

pub(super) fn side_by_side(viewer: &Viewer, article: &Article) -> Markup {
    html! {
        div.copies {
            @for copy in article.copies.iter().take(MOST_COPIES_SHOWN) { (card(viewer, copy)) }
        }
    }
}

pub(super) async fn page(viewer: Viewer) -> Response {
    let content = async {
        let articles = viewer.service.articles(viewer.paging()).await?;
        let content = html! {
            p.quiet { (viewer.say(message!("page-what-copies-are"))) }
            @for article in articles.iter().filter(|article| !article.copies.is_empty()) {
                h2 { a href=(link_to_posts("article", &article.id.to_string())) { (title(article)) } }
                (side_by_side(&viewer, article))
            }
            @if articles.is_empty() { p.card { (viewer.say(message!("page-none"))) } }
            (viewer.pager(articles.iter().map(|article| article.id)))
        };
        Ok(viewer.page("/articles", &viewer.say(message!("page-articles")), content))
    };
    viewer.respond(content).await
}
