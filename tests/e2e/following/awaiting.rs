//! `add --account NAME --title T`, with no link.

use super::*;

impl Author {
    fn await_post(&self, options: &[&str]) -> String {
        let task = self.ok(&[&["add", "--account", "main", "--title", TITLE], options].concat());
        task["id"].as_str().unwrap().to_owned()
    }
}

#[test]
fn a_post_given_by_its_title_is_verified_when_it_passes_review_after_three_hours() {
    let author = Author::new("");
    let id = author.await_post(&["--as", "writer"]);
    assert_eq!(author.await_post(&["--as", "writer"]), id);
    author.ticks(3, "1h");
    let task = author.task(&id);
    assert_eq!(task["awaiting_link"], true);
    assert_eq!(task["url"], PROFILE);
    assert_eq!(author.standing(&id), "pending not_found");
    assert_eq!(task["next_check_at"], "2027-01-05T11:05:00Z");

    author.publish(2, TITLE, "-3h2m");
    author.publish(3, "没人上报的另一篇", "0s");
    author.tick("5m");
    let task = author.task(&id);
    assert_eq!(task["awaiting_link"], false);
    assert_eq!(task["origin"], "reported");
    assert_eq!(author.links(), [link(2)]);
    assert_eq!(author.told(), ["post.verified"]);
}

#[test]
fn a_post_that_never_appears_fails_though_an_older_one_has_its_title() {
    let author = Author::followed();
    author.publish(2, TITLE, "-20h");
    author.tick("0s");
    let id = author.await_post(&[]);
    author.tick("23h");
    assert_eq!(author.standing(&id), "pending not_found");
    author.ticks(3, "1h");
    assert_eq!(author.standing(&id), "failed not_found");
    assert_says(&author.task(&id)["reason"], "never appeared");
    assert_eq!(author.told()[2..], ["post.failed"]);

    // A post that passes review late joins the list under the time when it was submitted.
    author.publish(3, TITLE, "-26h");
    author.tick("1h");
    assert_eq!(author.task(&id)["url"], link(3));
    assert_eq!(author.standing(&id), "verified live");
}

#[test]
fn behind_a_walled_or_empty_list_it_ends_unknown_and_not_failed() {
    for is_walled in [true, false] {
        let author = Author::new("");
        if is_walled {
            author.wall_list();
        }
        author.listed.lock().unwrap().clear();
        let id = author.await_post(&[]);
        author.tick("24h");
        author.ticks(3, "5m");
        assert_eq!(author.standing(&id), "unknown unknown");
        assert_eq!(author.told(), ["post.unknown"]);
    }
}

#[test]
fn two_posts_with_one_title_go_to_the_tasks_nearest_in_time() {
    let author = Author::followed();
    let morning = author.await_post(&[]);
    let evening = author.await_post(&["--published-at", "2027-01-05T18:00:00Z"]);
    author.publish(2, TITLE, "1m");
    author.publish(3, TITLE, "10h1m");
    author.tick("11h");
    assert_eq!(author.task(&morning)["url"], link(2));
    assert_eq!(author.task(&evening)["url"], link(3));
    assert_eq!(author.tasks().len(), 2);
}

#[test]
fn today_s_post_of_a_column_does_not_stand_for_yesterday_s_too() {
    let author = Author::new("");
    let yesterday = author.await_post(&[]);
    author.tick("24h");
    let today = author.await_post(&[]);
    author.publish(2, TITLE, "0s");
    author.ticks(3, "1h");
    assert_eq!(author.standing(&today), "verified live");
    assert_eq!(author.standing(&yesterday), "failed not_found");
}

#[test]
fn last_night_s_issue_of_a_daily_column_is_not_taken_for_this_morning_s() {
    for (issue_before, standing) in [("-34h", "pending unknown"), ("-178h", "verified live")] {
        let author = Author::new("");
        author.publish(2, TITLE, issue_before);
        author.publish(3, TITLE, "-10h");
        let id = author.await_post(&[]);
        author.ticks(3, "1h");
        assert_eq!(author.standing(&id), standing, "{issue_before}");
        if standing != "verified live" {
            author.publish(4, TITLE, "0s");
            author.ticks(2, "1h");
            assert_eq!(author.task(&id)["url"], link(4));
        }
    }
}

#[test]
fn a_title_and_a_link_of_one_post_become_one_task_though_the_list_is_walled() {
    let author = Author::new("");
    author.wall_list();
    let by_title = author.await_post(&[]);
    author.publish(2, TITLE, "0s");
    let by_link = author.add(&link(2), &["--account", "main"]);
    author.ticks(2, "5m");
    assert_eq!(author.task(&by_link)["id"], by_title);
    assert_eq!(author.standing(&by_title), "verified live");
    assert_eq!(author.told(), ["post.verified"]);
}

#[test]
fn a_cancelled_wait_stays_cancelled_when_its_post_is_found() {
    let author = Author::followed();
    let id = author.await_post(&[]);
    author.ok(&["cancel", &id]);
    author.publish(2, TITLE, "0s");
    author.ticks(2, "1h");
    assert_eq!(author.tasks().len(), 1);
    assert_eq!(author.task(&link(2))["status"], "cancelled");
}

#[test]
fn look_reads_the_list_and_then_the_post() {
    let author = Author::new("");
    let id = author.await_post(&[]);
    assert_eq!(author.run(&["look", &id]).code, 3);
    author.publish(2, TITLE, "0s");
    assert_eq!(author.ok(&["look", &id])["status"], "verified");
}

#[test]
fn a_title_needs_an_account() {
    let author = Author::new("");
    let add = |options: &[&str]| author.run(&[&["add", "--title", TITLE], options].concat());
    add(&[]).assert_refused(&["its account and its title"]);
    add(&["--account", "nobody"]).assert_refused(&["nobody"]);
}

#[test]
fn neither_a_sequel_nor_the_next_day_s_issue_is_the_awaited_post() {
    let author = Author::followed();
    author.ok(&["add", "--account", "main", "--title", TITLE]);
    author.publish(2, &format!("{TITLE} - 第二篇"), "0s");
    author.web.serve("details/2$", status(521));
    author.tick("10m");
    author.pass("24h");
    author.publish(3, TITLE, "0s");
    // The usual page has one fixed title and date, and only the list is to speak here.
    author.web.serve("details/3$", status(521));
    author.ticks(2, "1h");
    assert_eq!(author.task("1")["awaiting_link"], true);
    assert_eq!(author.task(&link(3))["origin"], "found");
}
