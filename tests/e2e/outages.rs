//! Faults of our own: the network, and the clock.

use serde_json::Value;
use wiremock::ResponseTemplate;

use crate::{
    pages::*,
    runner::add_posts,
    watching::Watch,
    world::{assert_says, finish, html, redirect, status},
};

const ONE_OUTAGE: [&str; 2] = ["network.down", "network.recovered"];

/// Verified posts, spread over so many hosts.
struct Posts {
    watch: Watch,
    count: usize,
}

impl std::ops::Deref for Posts {
    type Target = Watch;

    fn deref(&self) -> &Watch {
        &self.watch
    }
}

impl Posts {
    fn new(count: usize, hosts: usize) -> Self {
        Self::with("", count, hosts)
    }

    fn with(toml: &str, count: usize, hosts: usize) -> Self {
        let watch = Watch::with(toml);
        watch.web.serve("", blog());
        add_posts(&watch, count, hosts);
        watch.tick("1m");
        assert_eq!(watch.told(), vec!["post.verified"; count]);
        Self { watch, count }
    }

    /// What the channel has heard since they were verified.
    fn news(&self) -> Vec<String> {
        self.told().split_off(self.count)
    }

    fn tasks(&self) -> Vec<Value> {
        self.run(&["list", "--json"]).lines()
    }

    #[track_caller]
    fn assert_all(&self, field: &str, value: impl Into<Value>) {
        let values: Vec<Value> = self
            .tasks()
            .iter()
            .map(|task| task[field].clone())
            .collect();
        assert_eq!(values, vec![value.into(); self.count], "{field}");
    }

    /// A run with a proxy that is not running. The channel is on loopback, and needs none.
    fn tick_offline(&self, span: &str) {
        self.pass(span);
        let closed = std::net::TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap();
        let mut command = self.command(&["run", "--once"]);
        assert_eq!(
            finish(command.env("http_proxy", format!("http://{closed}"))).code,
            0
        );
    }

    #[track_caller]
    fn assert_recovers_with_no_task_moved(&self) {
        assert_eq!(self.news(), ONE_OUTAGE[..1]);
        self.web.serve("", blog());
        self.ticks(2, "5m");
        assert_eq!(self.news(), ONE_OUTAGE);
        self.assert_all("status", "verified");
        self.assert_all("held", false);
    }
}

fn notice() -> ResponseTemplate {
    let text = "尊敬的用户，您的宽带账户余额不足，上网服务暂停。请前往营业厅或拨打客服电话办理续费，续费后重启路由器即可。";
    html(article("宽带续费通知", &text.repeat(6)))
}

#[test]
fn a_providers_notice_for_every_url_is_one_outage_however_long() {
    let posts = Posts::new(12, 4);
    posts.web.serve("", notice());
    for span in ["1h", "6m", "24h", "24h"] {
        posts.tick(span);
    }
    assert_says(&posts.run(&["doctor"]).out.into(), "one and the same page");
    posts.assert_recovers_with_no_task_moved();
}

#[test]
fn a_redirect_to_a_providers_portal_is_one_outage() {
    let posts = Posts::new(12, 4);
    posts
        .web
        .serve("", redirect("http://portal.provider.example/"));
    posts.web.serve("portal.provider", notice());
    for span in ["1h", "6m", "25h"] {
        posts.tick(span);
    }
    posts.assert_recovers_with_no_task_moved();
}

#[test]
fn a_providers_notice_verifies_no_post_that_has_no_title() {
    let posts = Posts::new(2, 2);
    posts.web.serve("", notice());
    let id = posts.add(BLOG, &[]);
    posts.ticks(2, "5m");
    assert_eq!(posts.task(&id)["status"], "pending");
    assert_eq!(posts.news(), ["network.down"]);
}

#[test]
fn a_404_for_everything_on_hosts_of_one_post_each_is_one_outage() {
    let posts = Posts::new(50, 50);
    posts.web.serve("", status(404));
    posts.tick("1h");
    posts.tick("6m");
    assert_eq!(posts.run(&["show", "1"]).code, 4);
    posts.assert_recovers_with_no_task_moved();
    assert!(
        posts
            .web
            .requests("")
            .iter()
            .all(|request| request.url.path().starts_with("/2027/post-"))
    );
}

#[test]
fn an_outage_that_begins_just_after_a_post_was_read_blames_no_host() {
    let posts = Posts::new(4, 2);
    posts.pass("59m30s");
    posts.ok(&["look", "1"]);
    posts.web.serve("", status(404));
    posts.tick("30s");
    posts.assert_recovers_with_no_task_moved();
}

#[test]
fn plain_misses_everywhere_are_held_for_a_day_at_most() {
    let posts = Posts::new(4, 2);
    posts.web.serve("", status(404));
    posts.tick("1h");
    posts.tick("23h");
    assert_eq!(posts.news(), ["network.down"]);
    posts.tick("1h");
    assert_eq!(posts.news()[1..], ["post.lost"; 4]);
}

#[test]
fn a_takedown_of_every_post_with_its_notices_is_reported_at_once() {
    for notice in [status(410), html("<h1>该文章已被删除</h1>")] {
        let posts = Posts::new(6, 3);
        posts.web.serve("", notice);
        posts.tick("1h");
        posts.tick("5m");
        assert_eq!(posts.news(), ["post.lost"; 6]);
    }
}

#[test]
fn posts_that_go_while_another_can_be_read_are_lost_at_once() {
    let posts = Posts::new(5, 5);
    posts.web.serve("post-[1-4]", status(404));
    posts.tick("1h");
    posts.tick("5m");
    assert_eq!(posts.news(), ["post.lost"; 4]);
}

#[test]
fn one_page_for_every_post_of_the_only_host_is_that_hosts_outage() {
    let posts = Posts::new(4, 1);
    posts.web.serve("", notice());
    posts.tick("1h");
    posts.tick("6m");
    posts.web.serve("", blog());
    posts.tick("5m");
    assert_eq!(posts.news(), ["host.down", "host.recovered"]);
}

#[test]
fn three_days_asleep_and_six_minutes_without_a_network_move_no_task() {
    let posts = Posts::new(4, 2);
    posts.tick_offline("72h");
    posts.tick_offline("6m");
    posts.assert_recovers_with_no_task_moved();
}

#[test]
fn four_days_without_the_proxy_are_one_outage_and_no_time_behind_a_wall() {
    let posts = Posts::new(3, 1);
    for _ in 0..4 {
        posts.tick_offline("24h");
    }
    posts.web.serve("", status(403));
    posts.ticks(2, "4h");
    assert_eq!(posts.news(), ONE_OUTAGE);
    posts.assert_all("status", "verified");
}

#[test]
fn one_site_that_is_unreachable_for_days_is_not_our_network() {
    let posts = Posts::new(2, 2);
    posts.web.serve("site1", status(502));
    posts.ticks(3, "24h");
    assert_eq!(posts.news(), ["post.unknown"]);
}

#[test]
fn watching_goes_on_by_itself_after_a_run_a_hundred_days_ahead() {
    let posts = Posts::with("daily_summary = '18:00'", 2, 2);
    posts.tick("2400h");
    assert_says(
        &posts.run(&["doctor"]).out.into(),
        "the clock has moved on by 100 d",
    );
    posts.pass("-2399h");
    assert_says(&posts.run(&["doctor"]).out.into(), "ahead, to 2027-04-15");

    posts.tick("0s");
    assert!(!posts.run(&["doctor"]).out.contains("the clock"));
    posts.assert_all("last_confirmed_at", "2027-01-05T09:01:00Z");
    posts.assert_all("days_confirmed", 1);
    assert_eq!(posts.run(&["show", "1", "--save-har", "proof.har"]).code, 0);
    assert_says(&posts.read("proof.har").into(), "post-0");

    let heard = posts.told().len();
    posts.web.serve("post-0", status(410));
    posts.tick("1h");
    posts.tick("5m");
    assert_eq!(posts.told()[heard..], ["summary.daily", "post.lost"]);
}

#[test]
fn old_evidence_goes_once_the_clock_has_gone_on_from_a_jump() {
    let posts = Posts::new(1, 1);
    let has_evidence = || posts.run(&["show", "1", "--save-har", "proof.har"]).code == 0;
    posts.tick("2400h");
    posts.tick("24h");
    assert!(has_evidence());
    posts.tick("24h");
    assert!(!has_evidence());
}

#[test]
fn a_clock_that_falls_far_behind_is_named_and_changes_nothing() {
    let posts = Posts::new(1, 1);
    let before = posts.task("1");
    posts.tick("-2400h");
    assert_says(&posts.run(&["doctor"]).out.into(), "100 d behind");
    posts.pass("2400h");
    assert_eq!(posts.task("1"), before);
}

#[test]
fn jobs_are_watched_again_once_the_clock_comes_back() {
    let posts = Posts::new(1, 1);
    let start = ["job", "start", "--name", "n", "--agent", "a", "--due", "2h"];
    posts.ok(&start);
    posts.tick("2400h");
    posts.ok(&start);
    posts.tick("-2399h");

    let heard = posts.told().len();
    posts.tick("30m");
    assert_eq!(posts.told()[heard..], ["job.started"]);
    posts.tick("2h");
    assert_eq!(posts.told()[heard + 1..], ["job.overdue", "job.overdue"]);
}

#[test]
fn a_long_pause_is_no_failure_of_doctor() {
    let posts = Posts::new(1, 1);
    posts.tick("200h");
    let doctor = posts.run(&["doctor"]);
    assert_says(&doctor.out.into(), "the clock has moved on");
    assert_eq!(doctor.code, 0);
}
