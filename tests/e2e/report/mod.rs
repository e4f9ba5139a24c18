//! The owner's report, and what may go into a snapshot.

mod closed;
mod gathering;
mod imported;
mod problems;
mod ranking;
mod sending;
mod story;

use serde_json::Value;
use wiremock::ResponseTemplate;

use crate::{
    pages::PROSE,
    watching::Watch,
    world::{Ran, html},
};

const TEAM: &str = "
agent = [
    { name = 'writer', role = 'platform' },
    { name = 'rival', role = 'platform' },
    { name = 'media', role = 'director' },
]
[platform.csdn]
skip = ['search']
[platform.juejin]
skip = ['search']
[[account]]
name = 'main'
platform = 'csdn'
agent = 'writer'
author = '写作者'
follower_target = 1800
target_date = 2027-02-18
";

/// A post on CSDN.
#[derive(Clone, Copy)]
struct Page {
    id: u32,
    title: &'static str,
    author: &'static str,
    published: &'static str,
    reads: u64,
    followers: u64,
}

impl Page {
    /// The account's own, from before any window of these tests.
    const OLD: Self = Self {
        id: 101,
        title: "如何确认文章已经发布",
        author: "写作者",
        published: "2026-12-01 09:30:00",
        reads: 100,
        followers: 1000,
    };

    fn url(self) -> String {
        format!("http://blog.csdn.net/writer/article/details/{}", self.id)
    }

    fn response(self) -> ResponseTemplate {
        let Self {
            id,
            title,
            author,
            published,
            reads,
            followers,
        } = self;
        html(format!(
            r#"<title>{title}-CSDN博客</title>
            <script>var articleId = {id}; var nickName = "{author}"; var viewCountFormat = {reads};
            var postTime = "{published}"</script>
            <h1 id="articleContentId">{title}</h1><div id="content_views"><p>{PROSE}</p></div>
            <span id="get-collection" data-num="5"></span><dl id="fanBox" title="{followers}"></dl>"#
        ))
    }

    fn serve(self, watch: &Watch) {
        watch
            .web
            .serve(&format!("details/{}", self.id), self.response());
    }

    /// Serves it, and lets the agent hand it in.
    fn hand_in(self, watch: &Watch) -> String {
        self.serve(watch);
        watch.add(&self.url(), &["--as", "writer", "--account", "main"])
    }
}

/// Runs a command whose words are parted by spaces.
fn run(watch: &Watch, command: &str) -> Ran {
    watch.run(&Vec::from_iter(command.split(' ')))
}

/// The same, for one that must succeed.
#[track_caller]
fn ok(watch: &Watch, command: &str) -> Value {
    watch.ok(&Vec::from_iter(command.split(' ')))
}

#[track_caller]
fn import(watch: &Watch, account: &str, csv: &str) {
    watch.write("export.csv", csv);
    ok(
        watch,
        &format!("counts import export.csv --account {account} --source 创作中心"),
    );
}

/// The snapshot of the account `main`, over these days of January 2027.
#[track_caller]
fn snapshot(watch: &Watch, from: u8, to: u8) -> Value {
    let window = format!("--account main --from 2027-01-{from:02} --to 2027-01-{to:02}");
    ok(watch, &format!("kpi snapshot {window}"))
}

/// These fields of one section, in this order.
fn pick(section: &Value, fields: &str) -> Value {
    fields
        .split(' ')
        .map(|field| section[field].clone())
        .collect()
}

#[track_caller]
fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

/// A post that was verified, and last read at 23:45 on 5 January.
fn read_on_the_fifth() -> Watch {
    let watch = Watch::with(TEAM);
    Page::OLD.hand_in(&watch);
    watch.tick("5m");
    watch.tick("7h40m");
    watch
}

/// Reads that post again, so much later.
fn read_after(watch: &Watch, span: &str, reads: u64) {
    Page { reads, ..Page::OLD }.serve(watch);
    watch.pass(span);
    ok(watch, "look 1");
}
