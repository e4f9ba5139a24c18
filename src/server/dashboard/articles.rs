//! Each article's copies, side by side.

use std::collections::HashSet;

use axum::response::Response;
use maud::{Markup, html};

use super::{layout::name_of, session::Viewer};
use crate::{
    domain::{message::message, task::Task},
    service::tasks::Filter,
};

pub(super) fn side_by_side(viewer: &Viewer, copies: &[Task]) -> Markup {
    html! {
        div.copies {
            @for task in copies {
                a.card href={ "/posts/" (task.id) } {
                    span.title { (viewer.site(task)) }
                    (viewer.task_badge(task))
                    span.quiet {
                        @if task.is_confirmed() {
                            (viewer.say(viewer.counts(task)))
                        } @else {
                            (viewer.say(&task.reason))
                        }
                    }
                }
            }
        }
    }
}

pub(super) async fn page(viewer: Viewer) -> Response {
    let content = async {
        let tasks = viewer
            .service
            .tasks(Filter::default(), viewer.paging())
            .await?;
        let mut articles = Vec::new();
        let mut seen = HashSet::new();
        for task in tasks.iter().filter(|task| seen.insert(task.article())) {
            let found = viewer.service.copies(task).await?;
            // An article stands on the page of its newest copy.
            let is_here = found
                .iter()
                .map(|copy| copy.id)
                .max()
                .is_some_and(|newest| tasks.iter().any(|task| task.id == newest));
            articles.extend(is_here.then_some(found));
        }
        let content = html! {
            p.quiet { (viewer.say(message!("page-what-copies-are"))) }
            @for copies in &articles {
                h2 { (name_of(&copies[0])) }
                (side_by_side(&viewer, copies))
            }
            @if articles.is_empty() { p.card { (viewer.say(message!("page-none"))) } }
            (viewer.pager(tasks.iter().map(|task| task.id)))
        };
        Ok(viewer.page("/articles", &viewer.say(message!("page-articles")), content))
    };
    viewer.respond(content).await
}
