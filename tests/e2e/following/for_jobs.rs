//! A job's posts, looked for by its title.

use super::*;

fn with_a_job(author: Author) -> Author {
    let start = [
        "job",
        "start",
        "--name",
        "今日文章",
        "--agent",
        "writer",
        "--expect",
        "csdn",
        "--title",
        TITLE,
    ];
    author.pass("-10m");
    author.ok(&start);
    author.ok(&["job", "notified", "1", "--message-id", "m"]);
    author.pass("10m");
    author
}

fn job_status(author: &Author) -> Value {
    author.ok(&["job", "show", "1"])["status"].clone()
}

#[test]
fn a_post_that_was_found_already_becomes_the_job_s() {
    let author = with_a_job(Author::followed());
    author.publish(2, TITLE, "-2m");
    author.tick("5m");
    author.ok(&["job", "finish", "1"]);
    author.tick("1m");
    assert_eq!(job_status(&author), "done");
    assert_eq!(author.task(&link(2))["job"], "1");
}

#[test]
fn a_finished_job_waits_for_its_post_on_the_list_with_no_alarm() {
    let author = with_a_job(Author::followed());
    author.publish(3, TITLE, "-30h");
    author.tick("0s");
    author.ok(&["job", "finish", "1"]);
    author.ticks(3, "5m");
    assert_eq!(job_status(&author), "verifying");

    author.publish(2, TITLE, "-15m");
    author.tick("5m");
    assert_eq!(job_status(&author), "done");
    assert!(author.events().iter().all(|event| event["kind"] != "error"));
    assert_eq!(author.tasks().len(), 2);
}

#[test]
fn a_post_that_no_list_can_find_is_said_within_minutes_and_a_late_link_ends_the_search() {
    for keys in ["", "follow = true"] {
        let author = with_a_job(Author::new(keys));
        author.wall_list();
        author.ok(&["job", "finish", "1"]);
        author.ticks(4, "2m");
        assert_eq!(author.told(), ["job.incomplete"]);

        author.publish(2, "改过的标题", "0s");
        author.add(&link(2), &["--job", "1"]);
        author.tick("5m");
        assert_eq!(job_status(&author), "done");
        assert!(
            author
                .tasks()
                .iter()
                .all(|task| task["status"] != "pending")
        );
    }
}

#[test]
fn a_post_from_before_the_job_neither_counts_nor_keeps_out_the_real_one() {
    let author = with_a_job(Author::followed());
    author.publish(3, TITLE, "-30m");
    author.ok(&["job", "finish", "1"]);
    author.ticks(3, "5m");
    assert_eq!(job_status(&author), "verifying");

    author.publish(2, TITLE, "-15m");
    author.ticks(2, "5m");
    assert_eq!(job_status(&author), "done");
    assert_eq!(author.task(&link(2))["job"], "1");
}

#[test]
fn a_post_on_another_agent_s_account_is_not_the_job_s() {
    let second = "follow = true\n[[agent]]\nname = 'rival'\nrole = 'platform'\n\
        [[account]]\nname = 'second'\nplatform = 'csdn'\nagent = 'rival'";
    let author = Author::new(second);
    author.pass("-10m");
    author.ok(&[
        "job", "start", "--name", "n", "--agent", "rival", "--expect", "csdn", "--title", TITLE,
    ]);
    author.pass("10m");
    author.publish(2, TITLE, "-2m");
    author.tick("5m");
    author.ok(&["job", "finish", "1"]);
    author.ticks(2, "5m");
    assert_eq!(job_status(&author), "verifying");
    assert_eq!(author.task(&link(2))["job"], Value::Null);
}
