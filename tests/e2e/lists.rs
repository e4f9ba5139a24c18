//! Lists as people keep them, and the sheets that come back.

use calamine::Reader;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use serde_json::{Value, json};

use crate::{
    pages::*,
    world::{World, finish, html, status},
};

const A: &str = "http://a.example/2027/one";
const B: &str = "http://b.example/2027/two";
const RESULT_COLUMNS: &str = "status,state,reason,reads,likes,favorites,comments,shares,followers,\
                              approximate,checked_at,checked_url,warnings";

/// The link, title and publication time of each task that the list makes in a new store.
fn tasks_of(world: &World, name: &str, content: impl AsRef<[u8]>) -> Value {
    world.write(name, content);
    let ran = world.run(&[
        "add",
        "--json",
        "--from",
        name,
        "--db",
        &format!("{}.db", fastrand::u64(..)),
    ]);
    assert_eq!(ran.code, 0, "{name}: {}", ran.err);
    ran.lines()
        .iter()
        .map(|task| json!([task["url"], task["title"], task["published_at"]]))
        .collect()
}

fn clean() -> Value {
    json!([
        [A, "第一篇，上", "2027-01-04T01:30:00Z"],
        [B, "第二篇", "2026-12-24T16:00:00Z"]
    ])
}

#[test]
fn a_list_saved_another_way_gives_the_same_tasks() {
    let world = World::new();
    let csv =
        format!("url,title,published_at\n{A},第一篇，上,2027-01-04 09:30\n{B},第二篇,2026-12-25\n");
    let chinese = format!(
        "一月发稿清单\n\n序号,发布时间,文章标题,发布链接\n\
         1,2027年1月4日 上午9:30,第一篇，上,{A}\n,,,\n2,2026/12/25,第二篇, {B} \n合计,,2篇,\n"
    );
    let utf16: Vec<u8> = format!("\u{feff}{}", csv.replace(',', "\t"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let json_lines = format!(
        "{}\n\n{}",
        json!({"url": A, "title": "第一篇，上", "published_at": "2027-01-04T01:30:00Z"}),
        json!({"url": B, "title": "第二篇", "published_at": "2026-12-25"})
    );
    let feed = format!(
        "<rss version='2.0'><channel>
        <item><title>第一篇，上</title><link>{A}</link><pubDate>Mon, 04 Jan 2027 01:30:00 GMT</pubDate></item>
        <item><title>第二篇</title><link>{B}</link><pubDate>Thu, 24 Dec 2026 16:00:00 GMT</pubDate></item>
        </channel></rss>"
    );
    let variants: Vec<(&str, Vec<u8>)> = vec![
        ("clean.csv", csv.clone().into()),
        (
            "bom-crlf.csv",
            format!("\u{feff}{}", csv.replace('\n', "\r\n")).into(),
        ),
        ("fenced.csv", format!("```csv\n{csv}```\n").into()),
        ("cr.csv", csv.replace('\n', "\r").into()),
        (
            "semicolon.csv",
            format!("sep=;\n{}", csv.replace(',', ";")).into(),
        ),
        ("pipes.txt", csv.replace(',', "|").into()),
        (
            "upper.csv",
            csv.replace("url,title,published_at", " URL , Title ,Published At")
                .into(),
        ),
        (
            "dates.csv",
            csv.replace("2026-12-25", "25/12/2026")
                .replace("2027-01-04 09:30", "4 Jan 2027 9:30 AM")
                .into(),
        ),
        ("utf16.txt", utf16),
        ("chinese.csv", chinese.clone().into()),
        ("gbk.csv", encoding_rs::GB18030.encode(&chinese).0.into()),
        ("rows.jsonl", json_lines.into()),
        ("feed.xml", feed.into()),
    ];
    for (name, content) in variants {
        assert_eq!(tasks_of(&world, name, content), clean(), "{name}");
    }
}

#[test]
fn a_workbook_gives_its_hyperlinks_dates_and_tabs() {
    let mut book = Workbook::new();
    for (link, title, time) in [
        (A, "第一篇，上", "2027-01-04T09:30:00"),
        (B, "第二篇", "2026-12-25T00:00:00"),
    ] {
        let tab = book.add_worksheet();
        tab.write(0, 0, "发稿清单")
            .unwrap()
            .write_row(2, 0, ["标题", "链接", "发布时间"])
            .unwrap();
        tab.write(3, 0, title)
            .unwrap()
            .write_url_with_text(3, 1, link, "点击查看")
            .unwrap();
        let date = Format::new().set_num_format("m/d/yy");
        tab.write_datetime_with_format(3, 2, ExcelDateTime::parse_from_str(time).unwrap(), &date)
            .unwrap();
    }
    assert_eq!(
        tasks_of(&World::new(), "list.xlsx", book.save_to_buffer().unwrap()),
        clean()
    );
}

#[test]
fn markdown_plain_text_standard_input_and_a_sitemap_are_lists() {
    let world = World::new();
    let now = crate::world::START;
    assert_eq!(
        tasks_of(&world, "list.md", format!("# 本周\n- [第一篇]({A})\n")),
        json!([[A, "第一篇", now]])
    );
    assert_eq!(
        tasks_of(&world, "list.txt", format!("{A}\n\n{B}\n")),
        json!([[A, null, now], [B, null, now]])
    );
    let piped = std::fs::File::open(world.path("list.txt")).unwrap();
    assert_eq!(
        finish(
            world
                .command(&["add", "--json", "--from", "-"])
                .stdin(piped)
        )
        .lines()
        .len(),
        2
    );
    world.web.serve(
        "sitemap",
        html(format!("<urlset><url><loc>{BLOG}</loc></url></urlset>")),
    );
    assert_eq!(
        world.ok(&["add", "--from", "http://blog.example/sitemap.xml"])["url"],
        BLOG
    );
}

#[test]
fn bad_rows_are_named_and_the_others_go_through() {
    let world = World::new();
    world.write(
        "list.csv",
        format!("链接,发布时间,客户\n{A},,甲\n待发布,,甲\n{B},03/04/2027,乙\n"),
    );
    world.run(&["add", "--from", "list.csv"]).assert_refused(&[
        "list.csv, row 3",
        "list.csv, row 4",
        "either",
    ]);
    assert_eq!(world.ok(&["list", "--label", "客户=甲"])["url"], A);
    world.write("empty.csv", "url,title\n");
    world
        .run(&["add", "--from", "empty.csv"])
        .assert_refused(&["empty.csv", "no links"]);
}

#[test]
fn results_come_back_beside_the_user_s_columns_and_formulas_stay_text() {
    let world = World::new();
    world.web.serve("details/101", csdn("101", 9181, ""));
    world.web.serve("b.example", status(410));
    world.write("list.csv", format!("备注,链接\n=1+1,{CSDN}\n@x,{B}\n"));
    let check = |output: &str| {
        world.run(&[
            "check", "--from", "list.csv", "--skip", "search", "--output", output,
        ])
    };

    check("missing/out.csv").assert_refused(&["cannot write"]);
    assert!(world.web.requests("").is_empty());
    assert!(
        check("out.csv")
            .out
            .contains("2 posts: 1 verified, 1 failed")
    );
    let csv = world.read("out.csv");
    assert_eq!(
        csv.lines().next().unwrap(),
        format!("\u{feff}备注,链接,{RESULT_COLUMNS}")
    );
    assert!(csv.contains(&format!("\r\n'=1+1,{CSDN},verified,live,")));

    assert_eq!(check("out.xlsx").code, 1);
    let mut book = calamine::open_workbook_auto(world.path("out.xlsx")).unwrap();
    let cells = book.worksheet_range_at(0).unwrap().unwrap();
    assert_eq!(
        [(1, 0), (1, 5), (2, 2), (2, 5)].map(|at| cells[at].to_string()),
        ["=1+1", "9181", "failed", ""]
    );
    let tab = book.sheet_names().remove(0);
    assert!(book.worksheet_formula(&tab).unwrap().is_empty());
}

#[test]
fn a_wrong_page_does_not_verify_under_a_title_column_of_any_name() {
    let world = World::new();
    world
        .web
        .serve("blog.example", html(article("另一篇文章", PROSE)));
    world.write(
        "list.csv",
        format!("见刊标题,链接\n我们的新品发布,{BLOG}\n"),
    );
    let ran = world.run(&["check", "--json", "--from", "list.csv"]);
    assert_eq!(ran.json()["state"], "mismatch");
    assert!(ran.err.contains("titles from `见刊标题`"), "{}", ran.err);
}

#[test]
fn a_date_with_no_year_is_named_with_the_year_that_it_was_given() {
    let world = World::new();
    world.write(
        "list.csv",
        format!("链接,发布日期,发布时间\n{A},1月4日,09:30\n{B},12月25日,\n"),
    );
    let ran = world.run(&["add", "--json", "--from", "list.csv"]);
    let tasks = ran.lines();
    assert_eq!(tasks[0]["published_at"], "2027-01-04T01:30:00Z");
    assert_eq!(tasks[1]["published_at"], "2026-12-24T16:00:00Z");
    assert!(
        ran.err.contains("a month ahead: 2027-01-04, 2026-12-25"),
        "{}",
        ran.err
    );
}

#[test]
fn a_cell_outranks_the_label_that_is_given_for_the_whole_list() {
    let world = World::new();
    world.write("list.csv", format!("url,client\n{A},Acme\n{B},\n"));
    let ran = world.run(&[
        "add",
        "--json",
        "--from",
        "list.csv",
        "--label",
        "client=house",
    ]);
    let tasks = ran.lines();
    assert_eq!(
        [0, 1].map(|at| &tasks[at]["labels"]["client"]),
        ["Acme", "house"]
    );
}

#[test]
fn a_chinese_reader_gets_errors_results_and_exports_in_chinese() {
    let world = World::new();
    world.configure("language = 'zh'");
    world.web.serve("b.example", status(410));
    world.write("list.csv", format!("标题,链接\n一,{B}\n二,pending\n"));
    world
        .run(&["check", "--from", "list.csv", "--output", "out.csv"])
        .assert_refused(&["链接取自“链接”", "list.csv 第 3 行：“pending”里没有链接"]);
    let results = rows(&world.read("out.csv"));
    assert_eq!(
        results[0].join(","),
        format!("标题,链接,{RESULT_COLUMNS},结论,原因")
    );
    assert_eq!(results[1][2], "failed");
    assert_eq!(results[1][15], "未通过");
    assert_eq!(results[2][15], "未检查");
    assert!(results[2][4].contains("holds no link"));
    assert!(results[2][16].contains("里没有链接"));

    world.ok(&["add", B, "--label", "客户=甲"]);
    assert_eq!(world.run(&["export", "tasks.csv"]).code, 0);
    let export = rows(&world.read("tasks.csv"));
    assert_eq!(export[0][21..25], ["approximate", "客户", "结论", "原因"]);
    assert_eq!(export[1][5], "pending");
    assert_eq!(export[1][23], "待确认");
}

pub fn rows(csv: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(csv.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}
