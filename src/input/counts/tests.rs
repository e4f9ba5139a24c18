//! Each layout is modelled on what its platform exports.

use std::sync::LazyLock;

use rust_xlsxwriter::{Format, Workbook};

use super::*;
use crate::{
    domain::kpi::{Coverage, Imported},
    input::table::grids_in,
};

static CONFIG: LazyLock<Config> =
    LazyLock::new(|| crate::testing::config("timezone = 'Asia/Shanghai'"));

fn try_read(name: &str, content: impl Into<Vec<u8>>) -> Result<Export> {
    let export = ExportReader {
        file: name.into(),
        collected_at: Some(moment("2025-08-13 12:00", &CONFIG)?),
        config: &CONFIG,
    };
    export.read(grids_in(content.into(), name, &CONFIG)?)
}

/// Each reading as a line: whose it is, what it covers, and its counts.
fn read(name: &str, content: impl Into<Vec<u8>>) -> Vec<String> {
    let line = |row: Imported| {
        let Imported { post, reading, .. } = row;
        let whose = post.map_or("account".into(), |post| post.name().to_owned());
        let covers = match reading.coverage {
            Coverage::Total => "total".into(),
            Coverage::Day { date } => format!("on {date}"),
            Coverage::Period { from, to } => format!("{from}..{to}"),
            Coverage::FirstDays { days } => format!("first {days}"),
        };
        let named = reading.counts.named().into_iter();
        let counts = named.filter_map(|(name, count)| Some(format!(" {name}={}", count?.value)));
        format!("{whose} {covers}{}", counts.collect::<String>())
    };
    let export = try_read(name, content).unwrap();
    assert_eq!(export.faults, []);
    export.rows.into_iter().map(line).collect()
}

#[track_caller]
fn assert_refused(content: &str, words: &str) {
    let error = try_read("export.csv", content).err().unwrap().to_string();
    assert!(error.contains(words), "{error}");
}

/// Tabs whose rows are lines, with `|` between cells.
fn workbook(tabs: &[(&str, &str)]) -> Vec<u8> {
    let mut book = Workbook::new();
    for (name, lines) in tabs {
        let tab = book.add_worksheet().set_name(*name).unwrap();
        for (row, line) in (0..).zip(lines.lines()) {
            for (column, text) in (0..).zip(line.trim().split('|')) {
                match text.parse::<f64>() {
                    Ok(number) => tab.write(row, column, number),
                    Err(_) => tab.write(row, column, text),
                }
                .unwrap();
            }
        }
    }
    book.save_to_buffer().unwrap()
}

#[test]
fn xiaohongshu_s_notes_have_a_banner_and_titles_with_no_link() {
    let mut book = Workbook::new();
    let tab = book.add_worksheet();
    let banner = "最多导出排序后前1000条笔记";
    tab.merge_range(0, 0, 0, 5, banner, &Format::new()).unwrap();
    tab.write_row(0, 0, [banner; 6]).unwrap();
    tab.write_row(
        1,
        0,
        ["笔记标题", "首次发布时间", "曝光", "观看量", "收藏", "涨粉"],
    )
    .unwrap();
    for (row, title) in (2..).zip(["#周末# 去哪儿", "汇总：七月", "汇总：七月"]) {
        let time = format!("2025年07月1{row}日03时09分05秒");
        tab.write_row(
            row,
            0,
            [title, &time, "0.0", "126.0", &row.to_string(), "4"],
        )
        .unwrap();
    }
    assert_eq!(
        read("笔记列表明细表.xlsx", book.save_to_buffer().unwrap()),
        [
            "#周末# 去哪儿 total reads=126 favorites=2",
            "汇总：七月 total reads=126 favorites=3",
            "汇总：七月 total reads=126 favorites=4",
        ]
    );
}

#[test]
fn xiaohongshu_s_days_are_named_by_their_tab_and_its_summary_is_left_out() {
    let book = workbook(&[
        ("账号总体观看数据", "指标|数值\n观看|900\n曝光|5000"),
        (
            "观看趋势",
            "日期|数值\n2025年08月11日|40\n2025年08月12日|30",
        ),
        ("曝光趋势", "日期|数值\n2025年08月11日|400"),
    ]);
    assert_eq!(
        read("近30日观看数据.xlsx", book),
        [
            "account on 2025-08-11 reads=40",
            "account on 2025-08-12 reads=30"
        ]
    );
}

#[test]
fn zhihu_s_csv_may_be_named_xls() {
    let posts = "\u{feff}标题,发布时间,链接,阅读,播放,点赞,喜欢\n\
                 一,2025-08-01,https://zhuanlan.zhihu.com/p/7,3.6000E+04,0,12,3\n";
    assert_eq!(
        read("文章.xls", posts),
        ["zhihu:article:7 total reads=36000 likes=12"]
    );
    let days = "\u{feff}日期,阅读,播放,点赞\n2025-08-12,40,0,1\n2025-08-11,90,0,2\n";
    assert_eq!(
        read("日报表.xls", days),
        [
            "account on 2025-08-12 reads=40 likes=1",
            "account on 2025-08-11 reads=90 likes=2"
        ]
    );
}

#[test]
fn toutiao_s_total_row_is_no_day_and_its_followers_are_a_level() {
    let book = workbook(&[
        (
            "数据",
            "时间|展现量|阅读(播放)量|粉丝阅读(播放)量
             累计|900|130|9
             2025-08-11|500|90|5
             2025-08-12|400|40|4",
        ),
        (
            "粉丝",
            "时间|总粉丝数|粉丝变化数|新增粉丝数\n2025-08-12|1474|-2|3",
        ),
    ]);
    assert_eq!(
        read("数据趋势.xlsx", book),
        [
            "account on 2025-08-11 reads=90",
            "account on 2025-08-12 reads=40",
            "account total followers=1474",
        ]
    );
}

const TENDENCY: &str = "|数据趋势概况(2025.07.14-2025.08.12)
    |日期|渠道|阅读人数||日期|分享人数|微信收藏人数||传播渠道|发表日期|内容标题|阅读人数|阅读人数占比
    |2025-08-11|推荐|60||2025-08-11|5|2||推荐|20250301|旧文|70|0.5
    |2025-08-11|全部|90||2025-08-12|6|3||全部|20250301|旧文|130|1
    |2025-08-12|全部|40";

#[test]
fn wechat_s_tables_side_by_side_are_days_and_a_period() {
    assert_eq!(
        read("tendency.xls", workbook(&[("New Sheet1", TENDENCY)])),
        [
            "account on 2025-08-11 reads=90",
            "account on 2025-08-12 reads=40",
            "account on 2025-08-11 favorites=2 shares=5",
            "account on 2025-08-12 favorites=3 shares=6",
            "旧文 2025-07-14..2025-08-12 reads=130",
        ]
    );
}

#[test]
fn wechat_s_sent_posts_are_totals_only_in_their_first_week() {
    let posts = "内容标题,发表时间,总阅读人数,总阅读次数,送达人数\n旧文,20250701,80,100,900\n新文,20250810,8,10,900\n";
    assert_eq!(
        read("list.xls", posts),
        ["旧文 first 7 reads=100", "新文 total reads=10"]
    );
}

#[test]
fn wechat_s_details_of_one_post_give_its_counts_and_its_days() {
    let details = "|一篇文章

        |数据概况
        |数据指标|数值
        |阅读(人)|130
        |完读率|0.4
        |评论（条）|2

        |阅读数据趋势明细
        |日期|传播渠道|阅读人数|分享人数
        |2025-06-01|全部|90|3
        |2025-06-01|推荐|50|1
        |2025-06-02|全部|40|0

        |性别分布
        |性别|人数|占比
        |女|70|0.54";
    assert_eq!(
        read("数据明细.xls", workbook(&[("New Sheet1", details)])),
        [
            "一篇文章 first 30 reads=130 comments=2",
            "一篇文章 on 2025-06-01 reads=90 shares=3",
            "一篇文章 on 2025-06-02 reads=40 shares=0",
        ]
    );
}

#[test]
fn wechat_s_followers_come_as_html() {
    let page = "<style></style><table><tr><th colspan=3>用户增长(2025-08-01至2025-08-12)\
                <tr><th>时间<th>新关注人数<th>累积关注人数<tr><td>2025-08-12<td>3<td>1474</table>";
    assert_eq!(
        read("user_analysis.xls", page),
        ["account total followers=1474"]
    );
}

#[test]
fn tables_one_below_another_each_have_their_own_header() {
    let sheet = "日期,粉丝数\n2025-08-12,1474\n\n文章\n标题,收藏,阅读量（万）\n一,3,1.2\n";
    assert_eq!(
        read("export.csv", sheet),
        [
            "account total followers=1474",
            "一 total reads=12000 favorites=3"
        ]
    );
}

#[test]
fn a_header_says_whether_its_count_is_a_total() {
    assert_eq!(
        read(
            "export.csv",
            "日期,标题,阅读量(新增),阅读量(累计),当日点赞\n2025-08-12,一,5,90,1\n"
        ),
        ["一 total reads=90", "一 on 2025-08-12 likes=1"]
    );
    assert_eq!(
        read("export.csv", "标题,阅读量,7日涨粉\n一,90,1\n"),
        ["一 total reads=90"]
    );
    let banner = "统计周期：2025-08-01 至 2025-08-07\n";
    assert_eq!(
        read(
            "export.csv",
            format!("{banner}标题,阅读量,累计点赞\n一,90,1\n")
        ),
        ["一 2025-08-01..2025-08-07 reads=90", "一 total likes=1"]
    );
}

#[test]
fn counts_whose_time_cannot_be_told_are_refused() {
    assert_refused("标题,阅读量（近7天）\n一,90\n", "does not say which");
    assert_refused(
        "内容标题,阅读人数,阅读人数占比\n一,90,1\n",
        "does not say which",
    );
    assert_refused("日期,累计阅读\n2025-08-12,90\n", "name no post");
    assert_refused("日期,阅读\n2025-08-05,90\n2025-08-12,40\n", "not one a day");
    let rising: String = (1..=7)
        .map(|day| format!("2025-08-0{day},{day}00\n"))
        .collect();
    assert_refused(&format!("日期,阅读\n{rising}"), "only ever rises");
}

#[test]
fn some_days_added_up_are_no_running_total() {
    for remark in [
        "近7天累计",
        "7日总计",
        "24小时",
        "近三十天新增",
        "本周累计",
        "期间累计",
        "30d total",
        "1.13-1.19",
    ] {
        assert_refused(
            &format!("标题,阅读量（{remark}）\n一,90\n"),
            "does not say which",
        );
    }
    for banner in [
        "近7天文章数据",
        "本月数据",
        "Last 28 days",
        "统计周期：08-01 至 08-07",
        "统计周期,2025年7月",
    ] {
        assert_refused(
            &format!("{banner}\n标题,阅读量\n一,90\n"),
            "does not say which",
        );
    }
    let tab = workbook(&[("近30日", "标题|阅读量\n一|90")]);
    assert!(try_read("export.xlsx", tab).is_err());
    assert_eq!(
        read("export.csv", "标题,阅读量（近7天累计）,阅读量\n一,9,90\n"),
        ["一 total reads=90"]
    );
}

#[test]
fn named_days_make_a_period_whatever_else_is_said() {
    for top in [
        "统计周期：2025-08-01 至 2025-08-07（仅含已发布内容）\n标题,阅读量",
        "发布时间：2025-01-01 至 2025-06-30\n统计时间：2025-08-01 00:00 ～ 2025-08-07 23:59\n标题,阅读量",
        "近7天（2025.08.01-2025.08.07）\n标题,阅读量",
        "标题,阅读量（2025-08-01至2025-08-07累计）",
    ] {
        let rows = read("export.csv", format!("{top}\n一,90\n"));
        assert_eq!(rows, ["一 2025-08-01..2025-08-07 reads=90"], "{top}");
    }
}

#[test]
fn days_of_publication_or_of_the_export_leave_a_total_a_total() {
    for top in [
        "发布时间：2025-08-01 至 2025-08-07\n标题,阅读量",
        "发布时间,2025-08-01 至 2025-08-07\n标题,阅读量",
        "近30天发布的文章\n标题,阅读量",
        "导出时间：2025年8月12日 10:00，数据更新至昨日，每2小时刷新\n标题,阅读量",
        "近7天文章数据\n标题,累计阅读量",
        "标题,阅读量（截至8月12日）",
        "标题,阅读量（截至昨日）",
    ] {
        let rows = read("export.csv", format!("{top}\n一,90\n"));
        assert_eq!(rows, ["一 total reads=90"], "{top}");
    }
}

/// For each row: the day of its post, and whether it dates its own counts.
fn days(content: &str) -> Vec<(String, bool)> {
    let day = |row: Imported| {
        let published = row.reading.published_at;
        let day = published.map(|time| CONFIG.zone().to_datetime(time).date().to_string());
        (day.unwrap_or_default(), row.is_dated)
    };
    let export = try_read("export.csv", content).unwrap();
    export.rows.into_iter().map(day).collect()
}

#[test]
fn a_date_that_is_the_day_of_posting_is_not_the_day_of_the_count() {
    let posted = |day: &str| (day.to_owned(), false);
    let of_x = "Post id,Date,Post text,Post Link,Impressions,Likes\n\
                1950000000000000001,\"Fri, Aug 1, 2025\",Hi,https://x.com/a/status/1950000000000000001,90,2\n";
    assert_eq!(days(of_x), [posted("2025-08-01")]);
    let plain = "日期,标题,阅读\n2025-08-01,一,90\n2025-08-03,二,40\n";
    assert_eq!(days(plain), [posted("2025-08-01"), posted("2025-08-03")]);

    for counted in [
        plain.replace("日期", "统计日期"),
        plain.replace("阅读", "当日阅读"),
        plain.replace("08-03", "08-01"),
        plain.replace("二,40", "一,140"),
    ] {
        let read = (String::new(), true);
        assert_eq!(days(&counted), [read.clone(), read], "{counted}");
    }
}

#[test]
fn readers_are_marked_and_reads_are_preferred() {
    for (header, is_readers) in [("阅读人数,点赞", true), ("阅读人数,阅读次数", false)]
    {
        let export = try_read("export.csv", format!("标题,{header}\n一,80,100\n")).unwrap();
        assert_eq!(export.rows[0].reading.counts_readers, is_readers);
        let remark = export.remarks[0].to_string();
        assert_eq!(remark.contains("counts people"), is_readers, "{remark}");
    }
}

#[test]
fn only_a_published_post_has_counts_and_one_in_review_is_still_listed() {
    let reply = r#"[
        {"title": "一", "date": "2025-08-01 09:00", "status": "已发布", "展现": "900", "阅读": "60"},
        {"title": "二", "date": "2025-08-02 09:00", "status": "已发布", "展现": null, "阅读": null},
        {"title": "三", "date": "2025-08-03 09:00", "status": "审核中", "展现": "0", "阅读": "0"},
        {"title": "四", "date": "2025-08-04 09:00", "status": "未通过", "展现": "0", "阅读": "0"}
    ]"#;
    assert_eq!(read("reply", reply), ["一 total reads=60"]);
    let export = try_read("reply", reply).unwrap();
    let uncounted = Vec::from_iter(export.uncounted.iter().map(|post| post.name()));
    assert_eq!(uncounted, ["二", "三"]);
}

#[test]
fn a_post_is_named_by_an_id_in_a_column_or_in_a_back_end_s_link() {
    let link = "https://creator.xiaohongshu.com/statistics/note-detail?noteId=64b0c0ffee";
    let sheet = format!("title,url,views\n一,{link},90\n");
    assert_eq!(read("a.csv", sheet), ["id:64b0c0ffee total reads=90"]);
    let sheet = "标题,ID,阅读量\n一,7530000000000000001,90\n二,7.53E+18,40\n";
    assert_eq!(
        read("a.csv", sheet),
        ["id:7530000000000000001 total reads=90", "二 total reads=40"]
    );
}

#[test]
fn a_known_back_end_s_days_may_rise_all_week() {
    let rising: String = (1..=7)
        .map(|day| format!("2025-08-0{day},{day}00,0\n"))
        .collect();
    assert_eq!(
        read("日报表.xls", format!("日期,阅读,播放\n{rising}")).len(),
        7
    );
}
