//! Imports as records: previewed, refused, corrected, listed and undone.

use proptest::{
    collection::vec,
    prelude::*,
    test_runner::{Config, RngSeed, TestRunner},
};
use serde_json::{Value, json};

use super::{accounts, import_into, imports};
use crate::{
    dashboard::Session,
    serving::{Serving, token},
    watching::Watch,
    world::json as reply,
};

const FOLLOWERS_OF_WECHAT: &str =
    "时间,新关注人数,取消关注人数,净增关注人数,累积关注人数\n2027-01-04,25,4,21,5787\n";

fn with_a_post() -> Watch {
    let watch = accounts("");
    let options = ["--title", "一", "--account", "zhihu"];
    watch.add("http://zhuanlan.zhihu.com/p/1", &options);
    watch.pass("1h");
    watch
}

fn reads(watch: &Watch) -> Value {
    watch.task("1")["imported"]["counts"]["reads"]["value"].clone()
}

#[test]
fn a_preview_stores_nothing_and_an_import_can_be_undone_once() {
    let watch = with_a_post();
    let sheet = "标题,阅读\n一,90\n旧文,5\n更旧的,7\n";
    let preview = import_into(&watch, "zhihu", sheet, &["--dry-run"]).json();
    assert_eq!([&preview["imported"], &preview["unwatched"]], [3, 2]);
    assert_eq!(imports(&watch), [] as [Value; 0]);

    let ran = import_into(&watch, "zhihu", sheet, &[]);
    assert_eq!((ran.code, &ran.json()["id"]), (0, &json!("1")));
    let listed = &imports(&watch)[0];
    assert_eq!([&listed["account"], &listed["source"]], ["zhihu", "后台"]);
    assert_eq!(listed["at"], "2027-01-05T09:00:00Z");
    assert_eq!(listed["rows"], 3);
    assert_eq!(watch.task("1")["owner_listed_at"], listed["at"]);

    watch.ok(&["counts", "undo", "1"]);
    assert_eq!(reads(&watch), Value::Null);
    assert_eq!(watch.task("1")["owner_listed_at"], Value::Null);
    assert_eq!(import_into(&watch, "zhihu", sheet, &[]).json()["id"], "2");
    let again = watch.run(&["counts", "undo", "1"]);
    again.assert_refused(&["no import 1"]);
}

#[test]
fn the_same_file_corrects_its_time_or_source_and_is_a_new_reading_a_week_later() {
    let watch = with_a_post();
    let import =
        |options: &[&str]| import_into(&watch, "zhihu", "标题,阅读\n一,90\n", options).json();
    let times = || Vec::from_iter(imports(&watch).iter().map(|import| import["at"].clone()));
    import(&[]);
    watch.pass("24h");
    assert_eq!(import(&[])["imported"], 0);
    assert_eq!(
        import(&["--collected-at", "2027-01-05 16:30"])["corrected"],
        true
    );
    assert_eq!(times(), ["2027-01-05T08:30:00Z"]);

    let elsewhere = "counts import export.csv --account zhihu --source 创作中心";
    watch.ok(&Vec::from_iter(elsewhere.split(' ')));
    assert_eq!(watch.task("1")["imported"]["source"], "创作中心");
    assert_eq!(times(), ["2027-01-05T08:30:00Z"]);

    watch.pass("144h");
    assert_eq!(import(&[])["imported"], 1);
    assert_eq!(times(), ["2027-01-05T08:30:00Z", "2027-01-12T09:00:00Z"]);
}

#[test]
fn undoing_an_import_leaves_what_an_overlapping_one_says() {
    let watch = with_a_post();
    let first = "统计日期,标题,阅读\n2027-01-04,一,90\n";
    import_into(&watch, "zhihu", first, &[]);
    import_into(&watch, "zhihu", &format!("{first}2027-01-04,旧文,5\n"), &[]);
    watch.ok(&["counts", "undo", "1"]);
    assert_eq!(reads(&watch), 90);
}

#[test]
fn undoing_cancels_the_tasks_that_the_import_made_and_the_right_account_can_have_them() {
    let watch = accounts("[[account]]\nname = 'second'\nplatform = 'zhihu'");
    let sheet = "链接,阅读\nhttp://zhuanlan.zhihu.com/p/1,90\n";
    import_into(&watch, "second", sheet, &["--add"]);
    watch.ok(&["counts", "undo", "1"]);
    assert_eq!(watch.task("1")["status"], "cancelled");
    import_into(&watch, "zhihu", sheet, &["--add"]);
    let task = watch.task("1");
    assert_eq!([&task["status"], &task["account"]], ["pending", "zhihu"]);
    assert_eq!(reads(&watch), 90);
}

#[test]
fn a_task_that_an_import_made_lasts_while_any_import_or_agent_needs_it() {
    let watch = accounts("[[agent]]\nname = 'lead'\nrole = 'director'");
    let link = |post: u8| format!("http://zhuanlan.zhihu.com/p/{post}");
    watch.add(&link(1), &[]);
    for reads in [90, 95] {
        let rows = String::from_iter((1..=3).map(|post| format!("{},{reads}\n", link(post))));
        import_into(&watch, "zhihu", &format!("链接,阅读\n{rows}"), &["--add"]);
        watch.pass("1h");
    }
    watch.add(&link(3), &["--title", "三", "--as", "lead"]);
    let standing = || {
        let tasks = ["1", "2", "3"].map(|id| watch.task(id));
        json!(tasks.map(|task| json!([task["status"], task["account"]])))
    };
    watch.ok(&["counts", "undo", "1"]);
    let kept = json!(["pending", "zhihu"]);
    assert_eq!(standing(), json!([kept, kept, kept]));
    watch.ok(&["counts", "undo", "2"]);
    assert_eq!(
        standing(),
        json!([["pending", null], ["cancelled", null], kept])
    );
}

#[test]
fn an_agent_whose_imports_are_refused_for_a_day_is_said_once() {
    let watch = accounts("[[agent]]\nname = 'clerk'\nrole = 'collector'");
    for _ in 0..3 {
        import_into(&watch, "zhihu", FOLLOWERS_OF_WECHAT, &["--as", "clerk"]);
        import_into(&watch, "toutiao", FOLLOWERS_OF_WECHAT, &[]);
        watch.tick("24h");
    }
    assert_eq!(watch.told(), ["collector.down"]);
    assert!(watch.run(&["doctor"]).out.contains("import_counts"));
    import_into(&watch, "zhihu", "标题,阅读\n一,90\n", &["--as", "clerk"]);
    assert!(!watch.run(&["doctor"]).out.contains("import_counts"));
}

#[test]
fn another_platform_s_or_account_s_file_is_refused_until_it_is_forced() {
    let watch = with_a_post();
    let of_toutiao = "链接,阅读\nhttp://www.toutiao.com/article/7000000000000000001/,90\n";
    for (account, sheet, reason) in [
        ("zhihu", FOLLOWERS_OF_WECHAT, "as wechat exports it"),
        ("zhihu", of_toutiao, "links are on toutiao"),
        (
            "wechat",
            "链接,阅读\nhttp://zhuanlan.zhihu.com/p/1,90\n",
            "the account zhihu",
        ),
    ] {
        let before = imports(&watch).len();
        for options in [&[][..], &["--dry-run"], &["--add"]] {
            import_into(&watch, account, sheet, options).assert_refused(&[reason, "--force"]);
        }
        assert_eq!(imports(&watch).len(), before);
        assert_eq!(import_into(&watch, account, sheet, &["--force"]).code, 0);
        assert_eq!(imports(&watch).len(), before + 1);
    }
    assert_eq!(watch.run(&["list", "--json"]).lines().len(), 1);
}

#[test]
fn totals_that_fall_are_refused_but_a_list_may_lose_a_post() {
    let watch = with_a_post();
    import_into(&watch, "zhihu", "标题,阅读\n一,900\n旧文,5000\n", &[]);
    watch.pass("168h");
    let older = "标题,阅读\n一,300\n旧文,4990\n";
    import_into(&watch, "zhihu", older, &[]).assert_refused(&["300", "900"]);
    let dated = ["--collected-at", "2027-01-04"];
    assert_eq!(import_into(&watch, "zhihu", older, &dated).code, 0);
    assert_eq!(
        import_into(&watch, "zhihu", "标题,阅读\n一,950\n", &[]).code,
        0
    );
}

#[test]
fn totals_far_from_the_pages_are_refused_but_toutiao_s_may_be_impressions() {
    let watch = accounts("");
    watch.play(&["toutiao"]);
    let post = json!({
        "gid": "7000000000000000001", "title": "一", "content": format!("<p>{}</p>", crate::pages::PROSE),
        "publish_time": "1798000000", "impression_count": "14000", "follower_count": "2300",
    });
    watch
        .web
        .serve("/info", reply(json!({"success": true, "data": post})));
    let link = "http://www.toutiao.com/article/7000000000000000001/";
    watch.add(link, &["--account", "toutiao", "--skip", "search"]);
    watch.tick("1h");
    assert_eq!(watch.task("1")["counts"]["reads"]["value"], 14_000);

    let preview = |sheet: &str| import_into(&watch, "toutiao", sheet, &["--dry-run"]);
    assert_eq!(preview("标题,阅读\n一,1000\n").code, 0);
    preview("标题,阅读\n一,90000\n").assert_refused(&["90000", "14000"]);
    assert_eq!(preview("日期,粉丝数\n2027-01-04,2290\n").code, 0);
    preview("日期,粉丝数\n2027-01-04,3100\n").assert_refused(&["3100", "2300"]);
}

#[test]
fn a_collector_imports_by_the_api_or_mcp_and_can_neither_force_nor_undo() {
    let watch = accounts(
        "[[agent]]\nname = 'clerk'\nrole = 'collector'\n[[agent]]\nname = 'lead'\nrole = 'director'",
    );
    let server = Serving::start(&watch);
    let (clerk, lead) = (
        token(&watch, "clerk", "collector"),
        token(&watch, "lead", "director"),
    );
    let counts = |table: &str| json!({"account": "zhihu", "source": "后台", "table": table});
    let post = |token: &str, table: &str| server.api(token, "POST /imports", counts(table));
    assert_eq!(post(&clerk, "标题,阅读\n一,90\n").json()["imported"], 1);
    assert_eq!(post(&clerk, FOLLOWERS_OF_WECHAT).status, 400);
    assert_eq!(post(&lead, "标题,阅读\n一,91\n").status, 403);
    // A table is only ever text, even if it reads like a file's name.
    watch.write("export.csv", "标题,阅读\n一,92\n");
    assert_eq!(post(&clerk, "export.csv").status, 400);

    let call =
        json!({"name": "import_counts", "arguments": counts(r#"[{"title": "二", "reads": 5}]"#)});
    let result = server.mcp(&clerk, "tools/call", call);
    assert!(result.to_string().contains(r#""imported":1"#), "{result}");
    assert_eq!(imports(&watch)[1]["by"], "clerk");
    let forced = import_into(
        &watch,
        "zhihu",
        FOLLOWERS_OF_WECHAT,
        &["--force", "--as", "clerk"],
    );
    assert_eq!(forced.code, 1);
    assert_eq!(watch.run(&["counts", "undo", "1", "--as", "clerk"]).code, 1);
}

#[test]
fn the_dashboard_offers_the_file_s_account_previews_lists_and_undoes() {
    let watch = accounts("");
    let server = Serving::start(&watch);
    let owner = Session::of(&server, &token(&watch, "me", "owner"));
    let send = |account: &str| {
        let fields = [("account", account), ("source", "<后台>")];
        owner.upload("/import", FOLLOWERS_OF_WECHAT, &fields)
    };
    for (account, status, words) in [
        ("zhihu", 400, "name=\"force\""),
        ("", 200, "Nothing is stored yet"),
    ] {
        let page = send(account);
        assert_eq!(page.status, status);
        assert!(page.text.contains(words), "{}", page.text);
        assert!(page.text.contains("value=\"wechat\" selected"));
        assert_eq!(imports(&watch).len(), 0);
    }
    assert!(send("wechat").text.contains("#1 wechat · &lt;后台&gt;"));
    let undone = owner.upload("/import", "", &[("undo", "1")]);
    assert!(
        undone.text.contains("Import 1 is undone"),
        "{}",
        undone.text
    );
    assert_eq!(imports(&watch).len(), 0);
}

/// An export of one of several layouts, for days up to 11 January.
fn any_sheet() -> impl Strategy<Value = String> {
    let row = (0..5_u8, 4..12_u8, 1..5_000_u32);
    (0..5_u8, vec(row, 1..5)).prop_map(|(layout, mut rows)| {
        rows.sort_unstable();
        rows.dedup_by_key(|(post, ..)| *post);
        let line = |&(post, day, count): &(u8, u8, u32)| match layout {
            0 => format!(
                "http://zhuanlan.zhihu.com/p/{post},2027-01-0{},{count}\n",
                post + 1
            ),
            1 => format!("2027-01-{day:02},第{post}篇,{count}\n"),
            2 => format!("第{post}篇,{count}\n"),
            _ => format!("2027-01-{:02},{count}\n", post + 7),
        };
        let header = [
            "链接,发布时间,阅读",
            "统计日期,标题,阅读",
            "统计周期：2027-01-05 至 2027-01-11\n标题,阅读",
            "日期,当日阅读",
            "日期,粉丝数",
        ][usize::from(layout)];
        format!("{header}\n{}", String::from_iter(rows.iter().map(line)))
    })
}

#[test]
fn importing_and_undoing_leaves_every_figure_and_task_as_it_was() {
    let watch = accounts("");
    for post in 1..4 {
        let (title, day) = (format!("第{post}篇"), format!("2027-01-0{}", post + 1));
        let options = [
            "--title",
            &title,
            "--published-at",
            &day,
            "--account",
            "zhihu",
        ];
        watch.add(&format!("http://zhuanlan.zhihu.com/p/{post}"), &options);
    }
    watch.pass("168h");
    let state = || {
        let report = watch.ok(&["report", "--from", "2027-01-05", "--to", "2027-01-11"]);
        let mut tasks = watch.run(&["list", "--json"]).lines();
        tasks.retain(|task| task["status"] != "cancelled");
        (report, tasks, imports(&watch))
    };
    let config = Config {
        cases: 12,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    };
    // Each case leaves one import standing, so that later ones are undone on top of ever more.
    let story = |(kept, undone): (String, Vec<String>)| {
        import_into(&watch, "zhihu", &kept, &["--force"]);
        watch.pass("1h");
        let before = state();
        let import =
            |sheet: &String| import_into(&watch, "zhihu", sheet, &["--force", "--add"]).json();
        for outcome in Vec::from_iter(undone.iter().map(import)) {
            if let Some(id) = outcome["id"].as_str() {
                watch.ok(&["counts", "undo", id]);
            }
        }
        prop_assert_eq!(state(), before);
        Ok(())
    };
    let sheets = (any_sheet(), vec(any_sheet(), 1..3));
    TestRunner::new(config).run(&sheets, story).unwrap();
}
