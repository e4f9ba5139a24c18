//! From imports and looks to a snapshot, and through the gates.

use serde_json::{Value, json};

use crate::{
    pages::*,
    watching::Watch,
    world::{assert_says, html_with, json, status},
};

pub const TEAM: &str = "
[[agent]]
name = 'writer'
role = 'platform'
[[agent]]
name = 'other'
role = 'platform'
[[agent]]
name = 'media'
role = 'director'
[[agent]]
name = 'boss'
role = 'owner'
[[account]]
name = 'main'
platform = 'web'
agent = 'writer'
follower_target = 1800
target_date = 2027-02-04
[[account]]
name = 'side'
platform = 'csdn'
agent = 'other'
author = '写作者'
";

const IMPORT: [&str; 7] = [
    "counts",
    "import",
    "export.csv",
    "--account",
    "main",
    "--source",
    "创作中心",
];
pub const SNAPSHOT: [&str; 8] = [
    "kpi",
    "snapshot",
    "--account",
    "main",
    "--from",
    "2027-01-03",
    "--to",
    "2027-01-05",
];

fn import(watch: &Watch, csv: &str, options: &[&str]) -> crate::world::Ran {
    watch.write("export.csv", csv);
    watch.run(&[&["--json"], &IMPORT[..], options].concat())
}

/// Two verified posts and the followers of the example in the docs.
pub fn example_store(more: &str) -> Watch {
    let watch = Watch::with(&format!("{more}\n{TEAM}"));
    watch.play(&["wechat"]);
    for (name, title) in [("a", "第一篇文章"), ("b", "第二篇文章")] {
        watch.web.serve(
            &format!("post-{name}"),
            crate::world::html(article(title, PROSE)),
        );
        watch.add(
            &format!("{BLOG}-{name}"),
            &["--title", title, "--account", "main"],
        );
    }
    watch.tick("1m");
    assert_eq!(
        import(
            &watch,
            "日期,累计关注人数\n2027-01-02,\"1,427\"\n2027/1/5,1474\n",
            &[]
        )
        .code,
        0
    );
    let posts = format!(
        "标题,链接,阅读次数,收藏数,点赞\n\
         改过的标题,{BLOG}-a,\"6,000\",200,-\n\
         第二篇文章,,3545,107,\n\
         合计,,9545,307,\n"
    );
    assert_eq!(import(&watch, &posts, &[]).json()["imported"], 2);
    watch
}

fn at(snapshot: &Value, paths: &[&str]) -> Value {
    paths
        .iter()
        .map(|path| {
            snapshot
                .pointer(&format!("/{}", path.replace('.', "/")))
                .unwrap()
                .clone()
        })
        .collect()
}

#[test]
fn the_store_gives_the_same_figures_as_the_file_and_the_same_bytes_later() {
    let watch = example_store("");
    watch.write("input.json", include_str!("../../examples/kpi-input.json"));
    let (filed, stored) = (
        watch.ok(&["kpi", "compute", "input.json"]),
        watch.ok(&SNAPSHOT),
    );
    let paths = [
        "followers.period_gain",
        "followers.gap",
        "followers.pace_ratio",
        "content.total_reads",
        "content.total_favorites",
        "content.favorite_rate_pct",
    ];
    assert_eq!(at(&stored, &paths), at(&filed, &paths));
    assert_eq!(
        at(
            &stored,
            &["content.total_likes", "inputs.window.ends_today"]
        ),
        json!([null, true])
    );

    watch.tick("9h");
    let closed = watch.run(&SNAPSHOT).out;
    watch.web.serve("post-a", status(410));
    watch.run(&[
        "add",
        &format!("{BLOG}-b"),
        "--title",
        "新的标题",
        "--as",
        "writer",
    ]);
    watch.add(&format!("{BLOG}-c"), &["--account", "main"]);
    watch.ticks(6, "24h");
    assert_eq!(watch.run(&SNAPSHOT).out, closed);
    let stale = watch.ok(&[
        "kpi",
        "snapshot",
        "--account",
        "main",
        "--from",
        "2027-01-08",
        "--to",
        "2027-01-09",
    ]);
    assert_eq!(
        at(
            &stale,
            &[
                "followers.current",
                "period.reads",
                "content.left_out.0.status"
            ]
        ),
        json!([1474, null, "lost"])
    );
    assert_says(&stale["caveats"], "old_reading");
}

#[test]
fn an_import_run_twice_changes_nothing_and_a_later_one_corrects() {
    let watch = example_store("");
    let before = watch.run(&SNAPSHOT).out;
    watch.pass("10m");
    assert_eq!(watch.ok(&IMPORT)["imported"], 0);
    assert_eq!(watch.run(&SNAPSHOT).out, before);
    for (count, imported) in [(1480, 1), (1480, 0), (1474, 1)] {
        assert_eq!(
            import(&watch, &format!("date,followers\n2027-01-05,{count}"), &[]).json()["imported"],
            imported
        );
        assert_eq!(watch.ok(&SNAPSHOT)["followers"]["current"], count);
    }
}

#[test]
fn rows_that_cannot_be_placed_are_named_and_daily_counts_are_refused() {
    let watch = example_store("");
    let rows = format!("title,url,reads\n没发过的,,5\n第一篇文章,,很多\n新的,{BLOG}-c,1.2万\n");
    let ran = import(&watch, &rows, &[]);
    ran.assert_refused(&["row 3", "很多"]);
    assert_eq!(ran.json()["unwatched"], 2);
    assert_eq!(import(&watch, &rows, &["--add"]).json()["tasks_added"], 1);
    import(
        &watch,
        "日期,标题,阅读量\n2027-01-03,第一篇文章,90\n2027-01-04,第一篇文章,40\n",
        &[],
    )
    .assert_refused(&["row 3", "probably daily"]);

    watch
        .web
        .serve("post-c", html_with(403, "<title>Just a moment...</title>"));
    watch.tick("5m");
    let snapshot = watch.ok(&SNAPSHOT);
    assert_eq!(
        at(
            &snapshot,
            &[
                "content.total_reads",
                "unconfirmed.total_reads",
                "content.left_out.0.status"
            ]
        ),
        json!([9545, 12000, "pending"])
    );
    assert_says(&snapshot["caveats"], "rounded");
}

#[test]
fn odd_counts_and_a_past_goal_do_not_stop_a_snapshot() {
    let watch = example_store("");
    watch.pass("768h");
    import(
        &watch,
        "title,reads,favorites,followers\n第一篇文章,5,9,1500\n第二篇文章,50,5,1500\n",
        &["--force"],
    );
    let snapshot = watch.ok(&[
        "kpi",
        "snapshot",
        "--account",
        "main",
        "--from",
        "2027-02-06",
        "--to",
        "2027-02-06",
    ]);
    assert_eq!(
        at(
            &snapshot,
            &[
                "content.total_reads",
                "followers.gap",
                "followers.required_daily_gain"
            ]
        ),
        json!([55, 300, null])
    );
    assert_eq!(snapshot["content"]["favorite_rate_pct"], 10);
    assert_says(&snapshot["unknowns"], "goal_passed");
}

#[test]
fn looks_and_the_nightly_profile_feed_a_snapshot() {
    let watch = Watch::with(
        "[[account]]\nname = 'main'\nplatform = 'juejin'\nprofile = 'http://juejin.cn/user/42'",
    );
    watch.play(&["juejin"]);
    let profile =
        |count: u32| json(json!({"err_no": 0, "data": {"user_id": "42", "follower_count": count}}));
    watch
        .web
        .serve_in_turn("user_api", vec![profile(100), profile(130)]);
    watch.web.serve("/post/", juejin(2));
    watch.add(JUEJIN, &["--account", "main", "--skip", "search"]);
    for span in ["7h", "45m", "5m", "24h"] {
        watch.tick(span);
    }
    assert_eq!(watch.web.requests("user_api").len(), 2);
    let snapshot = watch.ok(&[
        "kpi",
        "snapshot",
        "--account",
        "main",
        "--from",
        "2027-01-06",
        "--to",
        "2027-01-06",
    ]);
    assert_eq!(
        at(
            &snapshot,
            &[
                "followers.period_gain",
                "content.total_reads",
                "growth.reads_gain"
            ]
        ),
        json!([30, 3162, 0])
    );
}

#[test]
fn the_gates_pass_a_sound_chain_and_stop_a_bent_one() {
    let watch = Watch::new();
    watch.write("input.json", include_str!("../../examples/kpi-input.json"));
    let snapshot = watch.ok(&["kpi", "compute", "input.json"]).to_string();
    watch.write("snapshot.json", &snapshot);
    let build = |text: &str| {
        let fixed = "handoff build --snapshot snapshot.json --from zhihu --to media --status ahead_of_required_pace \
            --evidence followers.pace_ratio followers.gap --request keep --text";
        watch.run(&fixed.split(' ').chain([text]).collect::<Vec<_>>())
    };
    assert_eq!(
        (
            build("日增 47").code,
            &build("日增 47").json()["failures"][0]["rule"]
        ),
        (1, &json!("wrong_name"))
    );
    watch.write("envelope.json", build("日增 15.7").out);
    assert_eq!(
        watch.ok(&["handoff", "verify", "envelope.json"]),
        json!({"pass": true, "failures": []})
    );

    watch.write(
        "report.md",
        encoding_rs::GB18030
            .encode("粉丝 1474。\r\n收藏率高于一般基准。")
            .0,
    );
    let linted = watch.run(&["lint", "report.md", "--snapshot", "snapshot.json"]);
    assert_eq!(
        (linted.code, &linted.json()["failures"][0]["line"]),
        (1, &json!(2))
    );
    watch.write(
        "snapshot.json",
        snapshot.replace("\"gap\":326", "\"gap\":26"),
    );
    assert_eq!(watch.run(&["kpi", "verify", "snapshot.json"]).code, 1);
    assert!(!watch.path("store.db").exists());
}

#[test]
fn the_markdown_snapshot_and_imports_speak_chinese() {
    let watch = example_store("language = 'zh'");
    let shown = watch
        .run(&[&SNAPSHOT[..], &["--format", "markdown"]].concat())
        .out;
    assert!(
        shown.contains("| main | 1474 | +47 | 1800 | 81.9% | 15.7 |"),
        "{shown}"
    );
    watch.write("input.json", include_str!("../../examples/kpi-input.json"));
    let filed = watch
        .run(&["kpi", "compute", "input.json", "--format", "markdown"])
        .out;
    assert!(
        filed.contains("| 实际日均涨粉 | `followers.actual_daily_gain` | 15.7 |"),
        "{filed}"
    );

    watch.write("export.csv", "标题,阅读量\n没发过的,5\n");
    let ran = watch.run(&IMPORT);
    assert!(ran.out.starts_with("已导入 1 条数据"), "{}", ran.out);
    assert!(ran.out.contains("其中 1 篇文章没有在监测"), "{}", ran.out);
}

#[test]
fn of_two_posts_with_one_title_a_row_takes_the_one_published_nearest_to_it() {
    let watch = Watch::with(TEAM);
    for day in ["2027-01-01", "2027-01-04"] {
        let options = [
            "--title",
            "每日一题",
            "--account",
            "main",
            "--published-at",
            day,
        ];
        watch.add(&format!("{BLOG}-{day}"), &options);
    }
    import(&watch, "标题,阅读量\n每日一题,5\n", &[]).assert_refused(&["both have this title"]);
    import(
        &watch,
        "标题,发布时间,阅读量\n每日一题,2027-01-04 08:00,70\n",
        &[],
    );
    let imported =
        ["1", "2"].map(|id| watch.task(id)["imported"]["counts"]["reads"]["value"].take());
    assert_eq!(imported, [Value::Null, json!(70)]);
}

#[test]
fn the_committed_schemas_are_the_binarys() {
    let watch = Watch::new();
    for name in ["input", "snapshot", "report", "envelope"] {
        let committed = std::fs::read_to_string(format!(
            "{}/docs/schemas/{name}.json",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap();
        assert_eq!(
            watch.ok(&["kpi", "schema", name]),
            serde_json::from_str::<Value>(&committed).unwrap()
        );
    }
}
