use std::sync::LazyLock;

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use super::*;
use crate::input::table::grids_in;

const A: &str = "https://a.example/p/1";
const B: &str = "https://b.example/p/2";
const C: &str = "https://c.example/p/3";
const JUEJIN: &str = "https://juejin.cn/post/7000000000000000001";

static CONFIG: LazyLock<Arc<Config>> =
    LazyLock::new(|| crate::testing::config("timezone = 'Asia/Shanghai'").into());

/// A list that was read to its end.
struct Read {
    entries: Vec<(RowOrigin, Result<PostRow>)>,
    columns: Vec<Message>,
    remarks: Vec<Message>,
}

fn try_read(name: &str, content: impl Into<Vec<u8>>, given: &ListDefaults) -> Result<Read> {
    let grids = grids_in(content.into(), name, &CONFIG)?;
    let posts = PostRows::from_grids(grids, &name.into(), given, &CONFIG)?;
    let entries = Vec::from_iter(posts.entries);
    let promised: usize = posts.parts.iter().map(|part| part.length).sum();
    assert_eq!(entries.len(), promised);
    Ok(Read {
        entries,
        columns: posts.columns,
        remarks: posts.remarks,
    })
}

fn read(name: &str, content: impl Into<Vec<u8>>) -> Read {
    try_read(name, content, &ListDefaults::default()).unwrap()
}

fn csv(content: String) -> Read {
    read("list.csv", content)
}

impl Read {
    fn posts(&self) -> impl Iterator<Item = &PostRow> {
        self.entries.iter().map(|(_, post)| post.as_ref().unwrap())
    }

    fn links(&self) -> Vec<&str> {
        let urls = self.posts().map(|post| match &post.handed {
            HandedIn::Post(target) => target.url.as_str(),
            HandedIn::Awaited { account, .. } => account,
        });
        urls.collect()
    }

    /// An empty one where there is none.
    fn titles(&self) -> Vec<&str> {
        let titles = self.posts().map(|post| post.asked.title.as_deref());
        titles.map(Option::unwrap_or_default).collect()
    }

    fn times(&self) -> Vec<String> {
        self.posts()
            .map(|post| post.asked.published_at.unwrap().to_string())
            .collect()
    }

    #[track_caller]
    fn assert_says(&self, words: &str) {
        let said = Message::lines(self.columns.iter().chain(&self.remarks)).to_string();
        assert!(said.contains(words), "{words:?} not in: {said}");
    }
}

#[test]
fn a_title_column_is_found_by_its_kind_and_named() {
    for name in ["见刊标题", "新闻标题", "笔记标题", "文章名称"] {
        let list = csv(format!("媒体,{name},链接\n甲,一,{A}\n"));
        assert_eq!(list.titles(), ["一"]);
        list.assert_says(&format!("links from `链接`; titles from `{name}`"));
        assert!(list.remarks.is_empty());
    }
}

#[test]
fn the_published_title_is_compared_and_the_submitted_one_fills_its_gaps() {
    let list = csv(format!("标题,见刊标题,链接\n一,改过的,{A}\n二,,{B}\n"));
    assert_eq!(list.titles(), ["改过的", "二"]);
}

#[test]
fn it_is_said_whenever_no_title_is_compared() {
    csv(format!("主题,链接\n一,{A}\n")).assert_says("titles are not compared");
    read("list.txt", A).assert_says("titles are not compared");
    csv(format!("标题,链接\n一,{A}\n,{B}\n")).assert_says("row 3 has no title");
}

#[test]
fn every_column_of_posts_is_read() {
    for header in [
        "标题,CSDN,掘金,知乎",
        "标题,链接1,链接2,链接3",
        "标题,链接,链接2,链接3",
        "标题,搜狐链接,网易网址,新浪URL",
        "标题,链接（搜狐）,链接（网易）,链接（新浪）",
        "标题,发布链接,,",
        "标题,客户端链接,Coverage URL,Note URL",
    ] {
        let list = csv(format!("{header}\n一,{A},{B},{C}\n"));
        assert_eq!(list.links(), [A, B, C], "{header}");
        assert_eq!(list.titles(), ["一"; 3], "{header}");
    }
    let line = serde_json::json!({"搜狐链接": A, "网易链接": B});
    assert_eq!(read("list.jsonl", line.to_string()).links(), [A, B]);
    assert_eq!(
        csv(format!("链接,掘金\n{A},{JUEJIN}\n")).links(),
        [A, JUEJIN]
    );
}

#[test]
fn each_link_takes_the_title_of_its_own_platform() {
    let list = csv(format!(
        "搜狐标题,搜狐链接,网易标题,网易链接\n一,{A},二,{B}\n"
    ));
    assert_eq!(list.titles(), ["一", "二"]);
}

#[test]
fn a_platform_that_is_not_posted_to_yet_is_a_remark() {
    let list = csv(format!("标题,CSDN,掘金\n一,{A},未发\n二,-,{B}\n"));
    assert_eq!(list.links(), [A, B]);
    list.assert_says("row 2 has `未发` and no link under `掘金`");
}

#[test]
fn the_client_s_site_is_no_post_and_is_named() {
    for post in ["Source URL", "Live URL", "Placement"] {
        let list = csv(format!("Target URL,{post}\n{B},{A}\n"));
        assert_eq!(list.links(), [A], "{post}");
        list.assert_says("the links in `Target URL` are not taken as posts");
    }
    assert_eq!(csv(format!("Target URL,Anchor\n{A},acme\n")).links(), [A]);
}

#[test]
fn covers_originals_and_front_pages_are_no_posts() {
    let list = csv(format!(
        "标题,封面,原文链接,媒体,搜狐\n一,{B},{C},https://sohu.example/,{A}\n"
    ));
    assert_eq!(list.links(), [A]);
    assert_eq!(csv(format!("链接,链接（封面）\n{A},{B}\n")).links(), [A]);
    assert_eq!(csv(format!("摘要,搜狐\n详见 {B},{A}\n")).links(), [A]);
    assert_eq!(csv(format!("url,preview url\n{A},{B}\n")).links(), [A]);
}

#[test]
fn a_title_that_starts_like_a_comment_keeps_its_row() {
    let list = csv(format!(
        "标题,链接\n# 号的用法,{A}\n// 注释的艺术,{B}\n# 以下待发\n"
    ));
    assert_eq!(list.titles(), ["# 号的用法", "// 注释的艺术"]);
}

#[test]
fn a_link_that_is_commented_out_is_named() {
    let list = read("list.txt", format!("# 本周\n{A}\n# {B}\n// {C}\n"));
    assert_eq!(list.links(), [A]);
    list.assert_says("row 3 starts with # or //");
    list.assert_says("row 4 starts with # or //");
}

#[test]
fn two_rows_with_one_link_are_named() {
    let list = csv(format!("标题,链接\n一,{A}\n二,{B}\n三,{A}?utm_source=x\n"));
    list.assert_says("list.csv, row 4: it has the same link as list.csv, row 2");
}

#[test]
fn a_cell_that_is_one_link_is_taken_whole() {
    let link = "https://a.example/p?id=12|34";
    for content in [
        format!("{link}\n"),
        format!("url\n{link}\n"),
        format!("url,title\n{link},一\n"),
    ] {
        assert_eq!(csv(content).links(), [link]);
    }
    let list = read("list.md", "- [一](https://a.example/Rust，入门)\n");
    assert!(list.links()[0].ends_with("%E9%97%A8"));
}

#[test]
fn an_html_table_may_start_with_any_tag_and_span_rows() {
    let table = format!(
        "<table><tr><td colspan=3>发稿清单<tr><th>客户<th>标题<th>链接\
         <tr><td rowspan=3>甲<td rowspan=2>一<td>{A}<tr><td>{B}\
         <tr><td>二<td><a href='{C}'>搜狐</a><br><a href='{JUEJIN}'>掘金</a></table>"
    );
    for start in ["", "<style>td > b {}</style>", "<div>", "<!-- x --><body>"] {
        let list = read("list.xls", format!("{start}{table}"));
        assert_eq!(list.links(), [A, B, C, JUEJIN], "{start}");
        assert_eq!(list.titles(), ["一", "一", "二", "二"], "{start}");
    }
}

#[test]
fn merged_titles_and_headers_reach_all_their_rows() {
    let mut book = Workbook::new();
    let tab = book.add_worksheet();
    let plain = Format::new();
    tab.merge_range(0, 0, 1, 0, "标题", &plain).unwrap();
    tab.merge_range(0, 1, 0, 2, "发布链接", &plain).unwrap();
    tab.write_row(1, 1, ["搜狐", "网易"]).unwrap();
    tab.merge_range(2, 0, 3, 0, "Node.js/Express 入门", &plain)
        .unwrap();
    tab.write_row(2, 1, [A, B]).unwrap();
    tab.write(3, 2, C).unwrap();
    let list = read("list.xlsx", book.save_to_buffer().unwrap());
    assert_eq!(list.links(), [A, B, C]);
    assert_eq!(list.titles(), ["Node.js/Express 入门"; 3]);
}

#[test]
fn a_hyperlink_keeps_its_route() {
    let link = "https://a.example/#/post/1";
    let mut book = Workbook::new();
    let tab = book.add_worksheet();
    tab.write(0, 0, "标题").unwrap();
    tab.write_url_with_text(1, 0, link, "一").unwrap();
    let list = read("list.xlsx", book.save_to_buffer().unwrap());
    assert_eq!(list.links(), [link]);
    assert_eq!(list.titles(), ["一"]);
}

#[test]
fn a_day_and_a_time_of_day_in_two_columns_are_one_time() {
    let wanted = ["2027-01-04T01:30:00Z"];
    for header in ["发布日期,发布时间", "日期,发布时间", "发布日期,时间"] {
        let list = csv(format!("链接,{header}\n{A},2027-01-04,09:30\n"));
        assert_eq!(list.times(), wanted, "{header}");
    }
    let mut book = Workbook::new();
    let tab = book.add_worksheet();
    tab.write_row(0, 0, ["链接", "发布日期", "发布时间"])
        .unwrap();
    tab.write(1, 0, A).unwrap();
    for (column, value, format) in [(1, "2027-01-04", "yyyy/m/d"), (2, "09:30:00", "h:mm")] {
        let value = ExcelDateTime::parse_from_str(value).unwrap();
        let format = Format::new().set_num_format(format);
        tab.write_datetime_with_format(1, column, value, &format)
            .unwrap();
    }
    assert_eq!(
        read("list.xlsx", book.save_to_buffer().unwrap()).times(),
        wanted
    );
}

proptest::proptest! {
    #![proptest_config(crate::testing::seeded(128))]
    #[test]
    fn no_link_in_a_sheet_goes_unread_and_unmentioned(
        header in proptest::collection::vec("标题|链接|链接2|CSDN|备注|Target URL|封面|", 2..5),
        first in "# |// |合计|一|",
        column in 1_usize..4,
    ) {
        let column = column.min(header.len() - 1);
        let mut row = vec![String::new(); header.len()];
        row[0] = first;
        row[column] = B.into();
        let text = format!("url,{}\n{A}\n,{}\n", header.join(","), row.join(","));
        // Two columns of one name are refused, which loses nothing.
        if let Ok(list) = try_read("list.csv", text, &ListDefaults::default()) {
            let has_entry = list.entries.iter().any(|(at, _)| at.row.number == 3);
            let is_mentioned = list.remarks.iter().any(|remark| remark.to_string().contains("row 3"));
            proptest::prop_assert!(has_entry || is_mentioned);
        }
    }
}

fn with_columns(content: &str, choices: &[&str]) -> Result<Read> {
    let given = ListDefaults {
        columns: choices.iter().map(|typed| typed.parse().unwrap()).collect(),
        ..ListDefaults::default()
    };
    try_read("list.csv", content, &given)
}

#[test]
fn terms_are_read_from_their_columns_and_their_links_are_no_posts() {
    let list = csv(format!(
        "必含链接,CSDN,必含词,dofollow\nhttps://acme.test/a ; acme.dev,{A},甲、乙 丙,是\n-,{B},,yes\n"
    ));
    assert_eq!(list.links(), [A, B]);
    let terms: Vec<_> = list.posts().map(|post| &post.asked.terms).collect();
    assert_eq!(terms[0].links, ["https://acme.test/a", "acme.dev"]);
    assert_eq!(terms[0].mentions, ["甲", "乙 丙"]);
    assert!(terms[0].dofollow && terms[1].is_empty());
}

#[test]
fn a_term_that_makes_no_sense_names_its_row() {
    let list = csv(format!("url,link_to,indexable\n{A},官网,\n{B},,maybe\n"));
    let errors = list
        .entries
        .iter()
        .map(|(_, post)| post.as_ref().err().unwrap().to_string());
    let errors: Vec<String> = errors.collect();
    assert!(
        errors[0].contains("row 2") && errors[0].contains("官网"),
        "{errors:?}"
    );
    assert!(
        errors[1].contains("row 3") && errors[1].contains("neither yes nor no"),
        "{errors:?}"
    );
}

#[test]
fn a_chosen_column_outranks_the_headers() {
    let sheet = format!("链接,标题,稿件,回执\n{A},一,改过的,{B}\n");
    let list = with_columns(&sheet, &["title=稿件", "URL = 回执"]).unwrap();
    assert_eq!((list.links(), list.titles()), (vec![B], vec!["改过的"]));
    assert_eq!(with_columns(&sheet, &["title="]).unwrap().titles(), [""]);
    assert_eq!(with_columns(&sheet, &["text=标题"]).unwrap().titles(), [""]);

    let misspelt = with_columns(&sheet, &["title=搞件"])
        .err()
        .unwrap()
        .to_string();
    assert!(
        misspelt.contains("`搞件`") && misspelt.contains("稿件"),
        "{misspelt}"
    );
    assert!("headline=标题".parse::<ColumnChoice>().is_err());
}

#[test]
fn a_small_workbook_that_stands_for_a_huge_one_is_refused_with_the_cure() {
    let long = "字".repeat(10_000);
    for (rows, column, text, cure) in [
        (3_000, 1, long.as_str(), "MiB of text"),
        (6_000, 511, "x", "far to the right"),
    ] {
        let mut book = Workbook::new();
        let tab = book.add_worksheet();
        tab.write(0, 0, A).unwrap();
        for row in 0..rows {
            tab.write(row, column, text).unwrap();
        }
        let refusal = grids_in(book.save_to_buffer().unwrap(), "list.xlsx", &CONFIG)
            .err()
            .unwrap();
        assert!(refusal.to_string().contains(cure), "{refusal}");
    }
}

#[test]
fn empty_rows_are_passed_over_and_still_counted() {
    let list = csv(format!(
        "链接,标题\n{}{A},一\n{}",
        ",\n".repeat(100),
        ",\n".repeat(10_000)
    ));
    assert_eq!(list.titles(), ["一"]);
    assert_eq!(list.entries[0].0.row.number, 102);
}

#[test]
fn a_column_whose_first_link_comes_late_in_a_long_list_is_read() {
    let rows = (0..1_500).map(|number| format!("一,{A}{number},\n"));
    let list = csv(format!(
        "标题,CSDN,掘金\n{}二,,{B}\n",
        String::from_iter(rows)
    ));
    assert_eq!(list.links().len(), 1_501);
    assert_eq!(list.links()[1_500], B);
}

#[test]
fn remarks_past_the_first_hundreds_are_counted() {
    let list = read("list.txt", format!("{A}\n").repeat(601));
    assert_eq!((list.links().len(), list.remarks.len()), (601, 501));
    list.assert_says("100 more notes");
}

#[test]
fn a_row_past_a_limit_is_named_and_the_others_go_through() {
    let long = "x".repeat(5 << 20);
    for (name, row, cure) in [
        (
            "list.csv",
            format!("{B},\"{}\"", "xxxx\n".repeat(1 << 20)),
            "4 MiB",
        ),
        ("list.csv", format!("{B}{}", ",x".repeat(600)), "512 cells"),
        ("list.jsonl", format!("\"{long}\""), "4 MiB"),
    ] {
        let list = read(name, format!("\"{A}\"\n{row}\n"));
        assert!(list.entries[0].1.is_ok(), "{name}");
        let error = list.entries[1].1.as_ref().err().unwrap().to_string();
        assert!(error.contains("row 2") && error.contains(cure), "{error}");
    }
}

#[test]
fn a_link_after_a_long_chat_and_a_list_among_json_lines_are_read() {
    let chat = format!("{}{A}\n", "see you at noon\n".repeat(1_200));
    assert_eq!(read("chat.txt", chat).links(), [A]);
    let lines = format!("{{\"url\":\"{A}\"}}\n[{{\"url\":\"{B}\",\"title\":\"二\"}}]\n");
    assert_eq!(read("list.jsonl", lines).titles(), ["", "二"]);
}

#[test]
fn a_backlink_export_gives_the_pages_that_link_and_not_the_client_s() {
    let (post, client) = ("https://news.example/p/1", "https://acme.example/pricing");
    for (header, rest) in [
        ("Source url,Target url,Text,Frame", ",true,false"),
        ("Referring Page URL,Link URL", ""),
        ("Backlink URL,Redirect Chain URLs", ""),
        ("url_from,url_to", ""),
    ] {
        let list = csv(format!("{header}\n{post},{client}{rest}\n"));
        assert_eq!(list.links(), [post], "{header}");
        assert!(list.posts().all(|post| post.asked.text.is_none()));
    }
}

#[test]
fn a_first_row_that_holds_a_link_is_no_header() {
    let linked = "| 如何起标题 | [链接](https://a.example/1) |\n|-|-|\n| 二 | [链接](https://a.example/2) |\n";
    assert_eq!(read("list.md", linked).links().len(), 2);
    let unsent = csv("一,https://a.example/1\n如何起标题,未发\n三,https://a.example/3\n".into());
    assert_eq!(unsent.entries.len(), 3);
}

#[test]
fn a_day_with_no_year_is_never_months_ahead() {
    let now = CONFIG.clock.now();
    let today = CONFIG.zone().to_datetime(now).date();
    for (days, is_ahead) in [(10, true), (100, false)] {
        let day = today.saturating_add(jiff::Span::new().days(days));
        let (month, day) = (day.month(), day.day().min(28));
        let list = csv(format!(
            "url,发布时间\nhttps://a.example/1,{month}月{day}日\n"
        ));
        let post = list.posts().next().unwrap();
        assert_eq!(post.asked.published_at > Some(now), is_ahead);
    }
}

#[test]
fn a_merged_cell_of_an_ods_file_belongs_to_each_of_its_rows() {
    use std::io::{Cursor, Write};
    let cell = |text: &str, rows: u8| {
        format!(
            "<table:table-cell office:value-type='string' table:number-rows-spanned='{rows}'>\
             <text:p>{text}</text:p></table:table-cell>"
        )
    };
    let link = |number: u8| cell(&format!("https://a.example/{number}"), 1);
    let rows = [
        cell("标题", 1) + &cell("链接", 1),
        cell("一", 2) + &link(1),
        "<table:covered-table-cell/>".to_owned() + &link(2),
        "<table:table-cell/>".to_owned() + &link(3),
    ];
    let rows = rows.map(|row| format!("<table:table-row>{row}</table:table-row>"));
    let content = format!(
        "<table:table table:name='S'>{}</table:table>",
        rows.concat()
    );
    let mut file = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ] {
        let options = zip::write::SimpleFileOptions::default();
        file.start_file(name, options).unwrap();
        file.write_all(text.as_bytes()).unwrap();
    }
    let list = read("list.ods", file.finish().unwrap().into_inner());
    assert_eq!(list.titles(), ["一", "一", ""]);
}
