//! Two weeks of four accounts. Day 0 is 5 January, so the weeks end on days 7 and 14.

use calamine::{Data, Reader};
use serde_json::{Value, json};

use super::{Page, TEAM, assert_holds, import, ok, pick, run};
use crate::{
    pages::{BLOG, JUEJIN, PROSE, article},
    serving::{Serving, token},
    watching::Watch,
    world::{html, status},
};

const OTHERS: &str = "
[[account]]
name = 'gold'
platform = 'juejin'
agent = 'writer'
[[account]]
name = 'blog'
platform = 'web'
[[account]]
name = 'zhihu'
platform = 'zhihu'
agent = 'rival'
follower_target = 600
target_date = 2027-01-29
";

const BEST: &str = Page::OLD.title;
const SECOND: Page = Page {
    id: 102,
    title: "定时任务的三个坑",
    ..Page::OLD
};
const NEW: Page = Page {
    id: 103,
    title: "新写的一篇",
    published: "2027-01-15 23:45:00",
    ..Page::OLD
};
const REMOVED: Page = Page {
    id: 104,
    ..Page::OLD
};
/// Its title must stay text in every form.
const ON_THE_BLOG: &str = "=1+1 | <b>粗体</b> 的用法";
const ON_ZHIHU: &str = "http://zhuanlan.zhihu.com/p/700000001";

// Running totals at the three week ends. Those of the verified posts add up to 4000, 5000 and 5750.
const BEST_ON_CSDN: [u64; 3] = [1400, 1700, 1900];
const BEST_ON_JUEJIN: [u64; 3] = [1000, 1300, 1550];
const SECOND_READS: [u64; 3] = [600, 800, 850];
const BLOG_READS: [u64; 3] = [1000, 1200, 1300];
const NEW_READS: u64 = 150;
const BEST_ON_ZHIHU: [u64; 3] = [500, 800, 1200];
const ZHIHU_FOLLOWERS: [u64; 3] = [493, 500, 514];

/// The total on a day, which rises evenly within each week.
fn on(day: u64, totals: [u64; 3]) -> u64 {
    let week = usize::from(day > 7);
    totals[week] + (totals[week + 1] - totals[week]) * (day - 7 * week as u64) / 7
}

fn serve_day(watch: &Watch, day: u64) {
    let followers = 1180 + 21 * day;
    Page {
        reads: on(day, BEST_ON_CSDN),
        followers,
        ..Page::OLD
    }
    .serve(watch);
    Page {
        reads: on(day, SECOND_READS),
        followers,
        ..SECOND
    }
    .serve(watch);
    Page {
        reads: NEW_READS * day / 14,
        followers,
        ..NEW
    }
    .serve(watch);
    let reads = on(day, BEST_ON_JUEJIN);
    let on_juejin = format!(
        r#"<article data-entry-id="7400000000000000001"><h1 class="article-title">{BEST}</h1>
        <div id="article-root"><p>{PROSE}</p></div></article>
        <script>window.__NUXT__={{state:{{view:{{column:{{entry:{{author_user_info:{{user_name:"写作者"}},
        article_info:{{view_count:{reads},collect_count:10,status:1,audit_status:2}}}}}}}}}}}};</script>"#
    );
    watch.web.serve("juejin.cn/post", html(on_juejin));
}

fn import_week(watch: &Watch, week: usize) {
    let date = format!("2027-01-{:02}", 5 + 7 * week);
    import(
        watch,
        "blog",
        &format!("date,url,reads\n{date},{BLOG},{}\n", BLOG_READS[week]),
    );
    let (reads, followers) = (BEST_ON_ZHIHU[week], ZHIHU_FOLLOWERS[week]);
    import(
        watch,
        "zhihu",
        &format!("日期,标题,阅读,粉丝数\n{date},{BEST},{reads},{followers}\n"),
    );
}

/// What the agent does late on some days of the second week.
fn work(watch: &Watch, day: u64) {
    match day {
        9 => {
            watch.web.serve("details/104", status(410));
            watch.add(
                &REMOVED.url(),
                &[
                    "--as",
                    "writer",
                    "--account",
                    "main",
                    "--title",
                    "被删的一篇",
                ],
            );
        }
        10 => _ = watch.add(&NEW.url(), &["--as", "writer", "--account", "main"]),
        11 => {
            ok(
                watch,
                "job start --as writer --agent writer --name 同步到掘金 --expect juejin",
            );
            ok(watch, "job finish 1 --as writer");
        }
        _ => {}
    }
}

/// The clock ends on the morning after day 14.
fn two_weeks() -> Watch {
    let watch = Watch::with(&format!("language = 'zh'\n{TEAM}{OTHERS}"));
    watch.play(&["juejin", "zhihu"]);
    let escaped = ON_THE_BLOG.replace('<', "&lt;");
    watch
        .web
        .serve("blog.example", html(article(&escaped, PROSE)));
    serve_day(&watch, 0);
    for page in [Page::OLD, SECOND] {
        watch.add(&page.url(), &["--account", "main"]);
    }
    watch.add(BLOG, &["--account", "blog"]);
    for (link, account) in [(JUEJIN, "gold"), (ON_ZHIHU, "zhihu")] {
        let copy = ["--title", BEST, "--published-at", Page::OLD.published];
        watch.add(link, &[&copy[..], &["--account", account]].concat());
    }
    watch.tick("5m");
    watch.pass("7h40m");
    for day in 0..=14 {
        serve_day(&watch, day);
        ok(&watch, "run --once");
        if day % 7 == 0 {
            import_week(&watch, day as usize / 7);
        }
        work(&watch, day);
        watch.tick("5m");
        watch.pass(if day < 14 { "23h55m" } else { "9h" });
    }
    watch
}

const WEEK: &str = "--from 2027-01-13 --to 2027-01-19";

fn earned(totals: [u64; 3], week: usize) -> u64 {
    totals[week] - totals[week - 1]
}

fn check_reads(snapshot: &Value) {
    let compared =
        |figures: &Value| pick(&figures["period"], "reads previous_reads reads_change_pct");
    let on_zhihu = [2, 1].map(|week| earned(BEST_ON_ZHIHU, week));
    assert_eq!(
        compared(snapshot),
        json!([750 + on_zhihu[0], 1000 + on_zhihu[1], -11.5])
    );
    assert_eq!(
        pick(
            &snapshot["period"],
            "reads_low reads_high basis direction imported_reads"
        ),
        json!([
            1150,
            1150,
            "measured",
            "down",
            earned(BLOG_READS, 2) + on_zhihu[0]
        ])
    );

    let on_csdn = |week| earned(BEST_ON_CSDN, week) + earned(SECOND_READS, week);
    let accounts = &snapshot["accounts"];
    assert_eq!(
        compared(&accounts["main"]),
        json!([on_csdn(2) + NEW_READS, on_csdn(1), -20])
    );
    assert_eq!(compared(&accounts["gold"]), json!([250, 300, -16.7]));
    assert_eq!(compared(&accounts["blog"]), json!([100, 200, -50]));
    assert_eq!(compared(&accounts["zhihu"]), json!([400, 300, 33.3]));

    assert_eq!(snapshot["content"]["total_reads"], 5750);
    assert_eq!(snapshot["content"]["total_favorites"], 3 * 5 + 10);
    assert_eq!(snapshot["unconfirmed"]["total_reads"], BEST_ON_ZHIHU[2]);
    // The running totals rose, as they always do.
    assert_eq!(snapshot["growth"]["reads_growth_pct"], 12);
}

fn check_followers(snapshot: &Value) {
    let on_csdn = json!({
        "target": 1800, "current": 1474, "previous": 1327, "period_gain": 7 * 21, "completion_pct": 81.9,
        "gap": 326, "required_daily_gain": 10.9, "actual_daily_gain": 21, "pace_ratio": 1.93,
    });
    let on_zhihu = json!({
        "target": 600, "current": 514, "previous": 500, "period_gain": 14, "completion_pct": 85.7,
        "gap": 86, "required_daily_gain": 8.6, "actual_daily_gain": 2, "pace_ratio": 0.23,
        "imported_from": "创作中心",
    });
    assert_eq!(snapshot["accounts"]["main"]["followers"], on_csdn);
    assert_eq!(snapshot["accounts"]["zhihu"]["followers"], on_zhihu);
    assert_eq!(snapshot["followers"]["current"], Value::Null);
}

fn check_articles(snapshot: &Value) {
    let articles = snapshot["articles"].as_array().unwrap();
    let ranking = Value::from_iter(articles.iter().map(|article| pick(article, "title reads")));
    let expected = json!([
        [
            BEST,
            earned(BEST_ON_CSDN, 2) + earned(BEST_ON_JUEJIN, 2) + earned(BEST_ON_ZHIHU, 2)
        ],
        [NEW.title, NEW_READS],
        [ON_THE_BLOG, earned(BLOG_READS, 2)],
        [SECOND.title, earned(SECOND_READS, 2)],
        ["被删的一篇", null],
    ]);
    assert_eq!(ranking, expected);
    assert_eq!(articles[0]["copies"].as_array().unwrap().len(), 3);
}

fn check_agents(snapshot: &Value) {
    // One post went live, one was removed, and one was only claimed.
    let writer = json!({
        "claimed": 3, "verified": 1, "failed": 2, "lost": 0, "false_success_pct": 66.7,
        "median_minutes_to_visible": 5, "missed_reports": 1,
    });
    assert_eq!(snapshot["agents"]["writer"], writer);
    assert_eq!(snapshot["agents"]["rival"]["claimed"], 0);
    let publishing = json!({
        "submitted": 2, "verified": 1, "pending": 0, "failed": 1, "lost": 0, "unknown": 0, "cancelled": 0,
        "median_minutes_to_visible": 5,
    });
    assert_eq!(snapshot["publishing"], publishing);
    let problems = snapshot["inputs"]["problems"].as_array().unwrap();
    let kinds = Vec::from_iter(problems.iter().map(|problem| &problem["kind"]));
    assert_eq!(kinds, ["post_failed", "never_handed_in"]);
}

fn check_gates(watch: &Watch, snapshot: &Value) {
    watch.write("snapshot.json", snapshot.to_string());
    assert_eq!(run(watch, "kpi verify snapshot.json").code, 0);
    for (text, code) in [
        ("本周流量增长 15%", 1),
        ("{{period.reads_change_pct}}，流量下降。", 0),
    ] {
        watch.write("text.md", text);
        assert_eq!(
            run(watch, "lint text.md --snapshot snapshot.json").code,
            code,
            "{text}"
        );
    }
}

const HEADLINE: &str = "阅读 1150，比上周少 11.5%";

fn check_forms(watch: &Watch) {
    for form in ["md", "html", "xlsx"] {
        assert_eq!(
            run(watch, &format!("report {WEEK} --output week.{form}")).code,
            0
        );
    }
    let in_order = [
        HEADLINE,
        "阅读 400（后台导入）",
        "最受欢迎",
        "出了什么问题",
        "文章排行",
        "粉丝与目标",
        "虚报率",
        "关于这些数字",
    ];
    let (markdown, page) = (watch.read("week.md"), watch.read("week.html"));
    for text in [&run(watch, &format!("report {WEEK}")).out, &markdown, &page] {
        assert_holds(text, &in_order);
        assert!(in_order.map(|part| text.find(part)).is_sorted(), "{text}");
    }
    assert_holds(&markdown, &[r"=1+1 \| \<b\>粗体\</b\> 的用法"]);
    assert_holds(&page, &["<svg", "&lt;b&gt;粗体"]);
    assert!(!page.contains("<b>"));

    let mut book: calamine::Xlsx<_> = calamine::open_workbook(watch.path("week.xlsx")).unwrap();
    let ranking = book.worksheet_range("文章排行").unwrap();
    assert_eq!(ranking.get((1, 2)), Some(&Data::Float(850.0)));
    assert_eq!(ranking.get((3, 1)), Some(&Data::String(ON_THE_BLOG.into())));
}

fn check_sending(watch: &Watch) {
    assert_eq!(run(watch, &format!("report {WEEK} --send")).code, 0);
    let event = watch.events().pop().unwrap();
    assert_eq!(event["type"], "report.sent");
    let text = event["text"].as_str().unwrap();
    assert_eq!(
        text.lines().next().unwrap(),
        format!("周报 01-13 至 01-19：{HEADLINE}")
    );
    assert_holds(text, &["1474", BEST, "被删的一篇"]);
    assert!(!text.contains('❗'), "{text}");
    assert!(
        text.len() < 1800,
        "it must fit the smallest chat message:\n{text}"
    );
}

fn check_api(watch: &Watch, snapshot: &Value) {
    let director = token(watch, "media", "director");
    let week = json!({"from": "2027-01-13", "to": "2027-01-19"});
    let answer = Serving::start(watch)
        .api(&director, "POST /reports", week)
        .json();
    assert_eq!(answer["snapshot"], *snapshot);
    assert_holds(answer["markdown"].as_str().unwrap(), &[HEADLINE]);
}

#[test]
fn two_weeks_give_the_right_figures_in_every_form() {
    let watch = two_weeks();
    let snapshot = ok(&watch, &format!("report {WEEK}"));
    check_reads(&snapshot);
    check_followers(&snapshot);
    check_articles(&snapshot);
    check_agents(&snapshot);
    check_forms(&watch);
    check_sending(&watch);
    check_api(&watch, &snapshot);
    check_gates(&watch, &snapshot);
}
