//! Four days in the life of a small team, which leave every kind of record.

use super::serve_post;
use crate::world::{World, html, status};

/// Runs a command whose words hold no space, and gives what it printed.
#[track_caller]
pub(super) fn run(world: &World, command: &str) -> String {
    let ran = world.run(&command.split(' ').collect::<Vec<_>>());
    assert_ne!(ran.code, 2, "{command}: {}", ran.err);
    ran.out
}

pub fn play(world: &World) {
    watch_posts(world);
    work_as_a_team(world);
}

/// Leaves tasks that are verified, lost, failed, unknown and cancelled, with their events.
fn watch_posts(world: &World) {
    world.web.serve("hooks.example/team", status(200));
    world.web.serve("hooks.example/pager", status(503));
    world
        .web
        .serve("/post/3$", html("<p class=notice>审核中</p>"));
    world
        .web
        .serve("/post/4$", html("<form id=captcha></form>"));
    world.web.serve("blog.example", status(404));
    run(world, "job start --as writer --name 发布文章 --expect news");
    run(
        world,
        "add http://news.example/post/1 --as writer --account main --job 1",
    );
    run(
        world,
        "add http://news.example/post/2 --account main --label client=acme --text 正文",
    );
    run(
        world,
        "add http://news.example/post/3 http://news.example/post/4 --account main",
    );
    run(
        world,
        "add http://blog.example/p/1 --title Gone --watch-for 10d",
    );
    run(world, "add http://news.example/post/6");
    run(world, "cancel 6");
    run(world, "job finish 1 --as writer --receipt 已发布");
    for round in 0..12 {
        serve_post(world, 1, 100 + 40 * round);
        serve_post(world, 2, 7 * round);
        if round >= 8 {
            world
                .web
                .serve("/post/2$", html("<p class=notice>已删除</p>"));
        }
        let profile = format!("<b id=followers>{}</b>", 1400 + 5 * round);
        world.web.serve("/profile", html(profile));
        run(world, "run --once");
        world.pass("7h 55m");
    }
    world.pass("1h");
}

/// Leaves readings, a snapshot, reviews, jobs and a refusal in the audit log.
fn work_as_a_team(world: &World) {
    world.write(
        "counts.csv",
        "链接,阅读,点赞\nhttp://news.example/post/1,1.2万,30\n",
    );
    // The page shows far fewer reads. The first release took such counts unasked, and lacks the flag.
    let force = match std::env::var_os("RELEASED_BINARY") {
        Some(_) => "",
        None => " --force",
    };
    run(
        world,
        &format!("counts import counts.csv --account main --source 创作中心{force}"),
    );
    let snapshot = run(
        world,
        "kpi snapshot --account main --from 2027-01-07 --to 2027-01-08",
    );
    world.write("snapshot.json", snapshot);
    for request in ["加大投入", "保持选题"] {
        let parties = "--snapshot snapshot.json --from writer --to director";
        let reading = "--status ahead_of_required_pace --evidence followers.pace_ratio";
        let envelope = run(
            world,
            &format!("handoff build {parties} {reading} --request {request}"),
        );
        world.write("envelope.json", envelope);
        world.ok(&["review", "submit", "envelope.json", "--as", "writer"]);
    }
    run(world, "review approve 1 --as director --note 同意");
    run(world, "cancel 1 --as writer");
    run(world, "job delegate 2 --as writer --to director");
    run(world, "job fail 2 --as director --reason 没有权限");
    run(world, "add http://news.example/post/7 --title 待发布");
}

pub(super) fn write_sheets(world: &World) {
    serve_post(world, 1, 600);
    world.write("list.csv", "链接,客户\nhttp://news.example/post/1,甲\n");
    run(world, "check --from list.csv --output results.csv");
    run(world, "export export.csv");
}
