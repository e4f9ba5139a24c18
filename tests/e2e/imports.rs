//! Platforms' exports, from the file to a snapshot.

mod earlier;
mod figures;
mod ledger;
mod program;
mod witness;
mod zhihu;

use serde_json::{Value, json};

use crate::{
    lists::rows,
    watching::Watch,
    world::{Ran, World},
};

const ACCOUNT: &str = "[[account]]\nname = 'main'\nplatform = 'web'\n";

/// An account with two posts that no look has confirmed.
fn world(settings: &str) -> World {
    let world = World::new();
    world.configure(&format!("{settings}\n{ACCOUNT}"));
    for (number, title) in [(1, "#周末# 去哪儿"), (2, "第二篇")] {
        let link = format!("http://blog.example/p/{number}");
        world.ok(&["add", &link, "--title", title, "--account", "main"]);
    }
    world.pass("1h");
    world
}

fn import(world: &World, content: &str) -> Ran {
    world.write("export.xls", content);
    let options = ["--account", "main", "--source", "创作中心", "--json"];
    world.run(&[&["counts", "import", "export.xls"], &options[..]].concat())
}

/// A world with an account on each of three platforms, which is named after it.
fn accounts(settings: &str) -> Watch {
    let account = |name| format!("[[account]]\nname = '{name}'\nplatform = '{name}'\n");
    Watch::with(&(["zhihu", "wechat", "toutiao"].map(account).concat() + settings))
}

fn import_into(world: &World, account: &str, sheet: &str, options: &[&str]) -> Ran {
    world.write("export.csv", sheet);
    let command = [
        "counts",
        "import",
        "export.csv",
        "--json",
        "--source",
        "后台",
    ];
    world.run(&[&command, &["--account", account][..], options].concat())
}

fn imports(world: &World) -> Vec<Value> {
    world.run(&["counts", "list", "--json"]).lines()
}

fn total_reads(world: &World) -> Value {
    let window = ["--from", "2027-01-03", "--to", "2027-01-05"];
    let snapshot = world.ok(&[&["kpi", "snapshot", "--account", "main"], &window[..]].concat());
    snapshot["unconfirmed"]["total_reads"].clone()
}

#[test]
fn titles_with_no_link_under_a_banner_reach_their_posts() {
    let world = world("");
    let ran = import(
        &world,
        "最多导出排序后前1000条笔记\n笔记标题,曝光,观看量\n#周末# 去哪儿,0.0,126.0\n第二篇,9,3.6000E+04\n累计,9,36126\n",
    );
    assert_eq!(ran.code, 0, "{}", ran.err);
    assert!(
        ran.err.contains("`观看量` read as running totals"),
        "{}",
        ran.err
    );
    assert_eq!(total_reads(&world), json!(36_126));
}

#[test]
fn days_and_periods_are_stored_and_never_serve_as_totals() {
    let world = world("");
    assert_eq!(import(&world, "标题,阅读\n第二篇,500\n").code, 0);
    world.pass("1h");
    for export in [
        "日期,阅读\n2027-01-04,90\n2027-01-05,40\n",
        "日期,标题,当日阅读量\n2027-01-04,第二篇,90\n2027-01-05,第二篇,40\n",
        "数据趋势概况(2026.12.07-2027.01.05)\n内容标题,阅读人数,阅读人数占比\n第二篇,130,1\n",
        "内容标题,发表时间,总阅读次数,送达人数\n第二篇,20261201,70,900\n",
    ] {
        let ran = import(&world, export);
        assert_eq!(ran.code, 0, "{}", ran.err);
        assert_ne!(ran.json()["imported"], 0, "{export}");
        assert_eq!(total_reads(&world), json!(500), "{export}");
        assert_eq!(import(&world, export).json()["imported"], 0, "{export}");
    }
}

#[test]
fn an_export_says_where_imported_counts_are_from_and_what_they_cover() {
    let world = world("");
    import(
        &world,
        "内容标题,发表时间,总阅读次数,送达人数\n第二篇,20261201,70,900\n",
    );
    assert_eq!(world.run(&["export", "tasks.csv"]).code, 0);
    let rows = rows(&world.read("tasks.csv"));
    let post = rows.iter().find(|row| row[3] == "第二篇").unwrap();
    let cell = |name: &str| &post[rows[0].iter().position(|known| known == name).unwrap()];
    assert_eq!(cell("reads"), "");
    assert_eq!(cell("imported_reads"), "70");
    assert_eq!(cell("imported_likes"), "");
    assert_eq!(cell("imported_source"), "创作中心");
    assert!(cell("imported_covers").contains("first 7 days"));
}

#[test]
fn a_chinese_reader_is_told_in_chinese_how_the_file_was_read() {
    let world = world("language = 'zh'");
    import(&world, "标题,阅读量,点赞（近7天）\n第二篇,很多,3\n").assert_refused(&[
        "“阅读量”按累计值导入",
        "没有导入“点赞（近7天）”",
        "export.xls 第 2 行：“阅读量”列的“很多”不是数量",
    ]);
}

#[test]
fn broken_json_is_named_as_that() {
    let ran = import(&world(""), r#"[{"title": "第二篇", "reads": 5},]"#);
    ran.assert_refused(&["row 1", "not JSON"]);
}
