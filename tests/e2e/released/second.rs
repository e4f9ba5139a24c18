//! The second release's store, which has jobs with titles, a followed list and snapshots of version 2, but no articles.

use serde_json::{Value, json};

use super::{
    answer, assert_answers, fixture_text, load_dump,
    record::{keep, keep_stores},
    released_world, serve_post,
    story::run,
    surface::{assert_still_offered, surface},
    unzipped,
};
use crate::{
    cluster::Cluster,
    pages::{PROSE, article},
    world::{World, html, status},
};

const STORY_LASTS: &str = "72h";

const QUESTIONS: &[&str] = &[
    "list",
    "list --label client=acme",
    "list --search 入门",
    "show 1",
    "show 2",
    "show 4",
    "show 5",
    "show 7",
    "notify list --all",
    "job list",
    "job show 1",
    "review list",
    "audit",
    "kpi verify snapshot.json",
    "handoff verify envelope.json",
];

fn second_world() -> World {
    let world = released_world();
    world.write("config.toml", fixture_text("2/config.toml"));
    world.web.serve("hooks.example", status(200));
    world
}

fn serve_titled(world: &World, id: u32, title: &str) {
    let page =
        format!("<article id={id}><h1>{title}</h1><p>正文</p></article><b id=reads>{id}00</b>");
    world.web.serve(&format!("/post/{id}$"), html(page));
}

fn publish(world: &World, id: u32, title: &str, options: &str) {
    serve_titled(world, id, title);
    run(
        world,
        &format!("add http://news.example/post/{id} --title {title} {options}"),
    );
}

fn pass_a_day(world: &World) {
    for span in ["10m", "10m", "23h 40m"] {
        world.pass(span);
        run(world, "run --once");
    }
}

fn play(world: &World) {
    let item = "<item><title>发布指南</title><link>http://blog.example/2027/guide</link>\
                <pubDate>Tue, 05 Jan 2027 08:00:00 GMT</pubDate></item>";
    let feed = format!("<rss version='2.0'><channel><title>t</title>{item}</channel></rss>");
    world
        .web
        .serve("feed.xml", status(200).set_body_string(feed));
    world
        .web
        .serve("/guide", html(article("发布指南", &PROSE.repeat(4))));

    // Tasks 1 and 3 are one job's, and 2 and 4 are two issues of a column.
    run(
        world,
        "job start --as director --name 发布 --title 发布指南 --expect news,web",
    );
    publish(world, 1, "发布指南", "--job 1 --as writer");
    publish(world, 2, "每日速览", "--account main --label client=acme");
    run(world, "job finish 1 --as director");
    pass_a_day(world);
    publish(world, 4, "每日速览", "--account main");
    publish(world, 5, "C++入门", "--account main");
    run(world, "add http://blog.example/2027/sharp --title C#入门");
    run(world, "add --account blog --title 还没发的文章");
    pass_a_day(world);
    world
        .web
        .serve("/post/5$", html("<p class=notice>已删除</p>"));
    pass_a_day(world);

    run(world, "dismiss 7 --note 下周再发");
    world.write("counts.csv", "链接,阅读\nhttp://news.example/post/1,1200\n");
    run(
        world,
        "counts import counts.csv --account main --source 创作中心",
    );
    let snapshot = run(
        world,
        "report --json --account main --from 2027-01-06 --to 2027-01-07",
    );
    world.write("snapshot.json", snapshot);
    let envelope = run(
        world,
        "handoff build --snapshot snapshot.json --from writer --to director --status insufficient_data \
         --evidence publishing.submitted --request 保持选题",
    );
    world.write("envelope.json", envelope);
    world.ok(&["review", "submit", "envelope.json", "--as", "writer"]);
}

#[test]
#[ignore = "rewrites tests/released/2; set RELEASED_BINARY to a build of commit 997cb13"]
fn record_the_second_release() {
    let mut world = second_world();
    world.binary = std::env::var_os("RELEASED_BINARY").unwrap().into();
    play(&world);
    assert_eq!(world.elapsed(), STORY_LASTS.parse().unwrap());
    keep_stores(&world, "2/");

    let answers = QUESTIONS
        .iter()
        .map(|command| answer(&world, command).to_string() + "\n");
    keep("2/answers.jsonl", answers.collect::<String>());
    for name in ["snapshot.json", "envelope.json"] {
        keep(&format!("2/{name}"), world.read(name));
    }
    keep(
        "2/surface.txt",
        Vec::from_iter(surface(&world)).join("\n") + "\n",
    );
}

fn world_after_the_story() -> World {
    let world = second_world();
    world.write("store.db", unzipped("2/store.sqlite.gz"));
    for name in ["snapshot.json", "envelope.json"] {
        world.write(name, fixture_text(&format!("2/{name}")));
    }
    world.pass(STORY_LASTS);
    world
}

/// The ids of the tasks of this task's article.
fn copies_beside(world: &World, id: &str) -> Value {
    let task = world.run(&["show", id, "--json"]).json();
    let article = task["article"].as_str().unwrap();
    let copies = world.run(&["list", "--article", article, "--json"]).lines();
    copies.iter().map(|copy| copy["id"].clone()).collect()
}

fn assert_opens_whole(world: &World) {
    assert_answers(world, "2/answers.jsonl");
    assert_eq!(copies_beside(world, "1"), json!(["1", "3"]));
    for alone in ["2", "4", "5", "6", "7"] {
        assert_eq!(copies_beside(world, alone), json!([alone]));
    }
    let job = world.ok(&["job", "show", "1"]);
    assert_eq!(job["article"], world.ok(&["show", "1"])["article"]);

    // The upgrade announces none of them, and the next article is announced as any is.
    serve_post(world, 8, 5);
    world.ok(&["add", "http://news.example/post/8", "--account", "main"]);
    world.ok(&["run", "--once"]);
    let sent = world.web.requests("hooks.example");
    let events = sent
        .iter()
        .map(|request| request.body_json::<Value>().unwrap());
    let settled = events.filter(|event| event["type"] == "article.settled");
    let titles: Value = settled
        .map(|event| event["article"]["title"].clone())
        .collect();
    assert_eq!(titles, json!(["第 8 篇"]));
}

#[test]
fn its_sqlite_store_opens_whole_with_its_articles() {
    assert_opens_whole(&world_after_the_story());
}

#[test]
fn its_postgresql_store_opens_whole_with_its_articles() {
    let Some(cluster) = Cluster::start("", &[]) else {
        return;
    };
    load_dump(&cluster, "2/store.postgres.sql.gz");
    let mut world = world_after_the_story();
    world.db = cluster.url();
    assert_opens_whole(&world);
}

#[test]
fn its_flags_routes_tools_and_fields_are_still_there() {
    assert_still_offered("2/surface.txt");
}
