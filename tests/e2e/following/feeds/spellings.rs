//! A post is one task, however its list spells it.

use super::*;

#[test]
fn a_link_that_changes_at_every_reading_is_one_task() {
    let blog = Blog::followed();
    for turn in 1..=3 {
        let post = item(&format!("/p/1?t={turn}"), "Post 1", &dated(1));
        blog.show(&[post, items(0..=0).concat()]);
        blog.tick("1h");
    }
    assert_eq!(blog.paths(), ["/p/1?t=1"]);
}

#[test]
fn a_build_that_changes_every_link_and_date_doubles_no_post_and_hides_no_issue_of_a_column() {
    let blog = Blog::followed();
    blog.web.serve("/digest", page("Digest", ""));
    for build in 1..=2 {
        let date = dated(60 * build - 5);
        let digest = item(
            &format!("/digest?week={build}&amp;t={build}"),
            "Digest",
            &date,
        );
        blog.show(&[digest, item(&format!("/p/1?t={build}"), "Post 1", &date)]);
        blog.tick("1h");
    }
    assert_eq!(
        blog.paths(),
        ["/p/1?t=1", "/digest?week=1&t=1", "/digest?week=2&t=2"]
    );
}

#[test]
fn a_feed_that_numbers_its_entries_by_position_hides_no_issue_of_a_column() {
    let blog = Blog::followed();
    blog.web.serve("/digest", page("Digest", ""));
    for week in 1..=2 {
        let inside = format!("<guid isPermaLink='false'>1</guid>{}", dated(60 * week - 5));
        let digest = item(&format!("/digest/week{week}"), "Digest", &inside);
        blog.show(&[digest, items(0..=0).concat()]);
        blog.tick("1h");
    }
    assert_eq!(blog.paths(), ["/digest/week1", "/digest/week2"]);
}

#[test]
fn a_canonical_link_joins_a_found_post_and_a_reported_one_in_either_order() {
    let blog = Blog::followed();
    let mut listed = Vec::new();
    for number in 1..=2 {
        let title = format!("Post {number}");
        blog.web.serve(
            &format!("/p/{number}"),
            page(&title, &format!("<link rel=canonical href=/p/{number}>")),
        );
        listed.insert(
            0,
            item(&format!("/p/{number}?source=rss"), &title, &dated(number)),
        );
    }
    blog.show(&[listed, items(0..=0)].concat());
    blog.add(&format!("{SITE}/p/1"), &[]);
    blog.tick("1h");
    blog.add(&format!("{SITE}/p/2"), &[]);
    blog.tick("1h");
    assert_eq!(blog.paths(), paths(1..=2));
}

#[test]
fn one_canonical_link_or_one_id_for_all_posts_joins_none() {
    let blog = Blog::followed();
    let mut listed = items(0..=0);
    for number in 1..=3 {
        let title = format!("Post {number}");
        blog.web.serve(
            &format!("id={number}"),
            page(&title, "<link rel=canonical href=/read.php>"),
        );
        let inside = format!("<guid isPermaLink='false'>x</guid>{}", dated(number));
        listed.insert(0, item(&format!("/read.php?id={number}"), &title, &inside));
        blog.show(&listed);
        blog.tick("1h");
    }
    assert_eq!(blog.paths().len(), 3);
}

#[test]
fn a_renamed_post_keeps_its_task_by_its_id_or_by_its_old_link_s_redirect() {
    for (id, at_old_link) in [
        ("<guid isPermaLink='false'>1</guid>", status(404)),
        ("", redirect("/p/renamed")),
    ] {
        let blog = Blog::followed();
        for path in ["/p/1", "/p/renamed"] {
            blog.web.serve(path, page("Post 1", ""));
            blog.show(&[
                item(path, "Post 1", &format!("{id}{}", dated(1))),
                items(0..=0).concat(),
            ]);
            blog.tick("1h");
            blog.web.serve("/p/1", at_old_link.clone());
        }
        blog.tick("2h");
        assert_eq!(blog.paths(), ["/p/renamed"]);
        assert_eq!(blog.told(), ["post.found", "post.verified"]);
    }
}

#[test]
fn a_redirect_to_another_slug_joins_two_spellings_whichever_is_listed() {
    const OLD: &str = "/essays/first-draft";
    const NEW: &str = "/essays/final-words";
    for (handed_in, listed) in [(OLD, NEW), (NEW, OLD), (OLD, "/essays/final-words?t=1")] {
        let blog = Blog::followed();
        let named = |path| page("Post 1", &format!("<link rel=canonical href={path}>"));
        blog.web.serve(OLD, named(OLD));
        blog.web.serve(NEW, named(NEW));
        blog.add(
            &format!("{SITE}{handed_in}"),
            &["--account", "blog", "--title", "Post 1"],
        );
        blog.tick("10m");
        blog.web.serve(OLD, redirect(NEW));
        blog.show(&[item(listed, "Post 1", &dated(1)), items(0..=0).concat()]);
        blog.ticks(2, "1h");
        assert_eq!(blog.paths(), [handed_in]);
    }
}

#[test]
fn the_issues_of_a_series_stay_apart_in_a_feed_that_numbers_its_entries_by_position() {
    let blog = Blog::followed();
    blog.web.serve("/p/", page("Puzzle", ""));
    for newest in 1..=3 {
        let issue = |number: i64| {
            let id = format!("<guid isPermaLink='false'>{}</guid>", newest - number);
            item(&format!("/p/{number}"), "Puzzle", &(id + &dated(number)))
        };
        blog.show(&Vec::from_iter((1..=newest).rev().map(issue)));
        blog.tick("1h");
    }
    assert_eq!(blog.paths(), paths(1..=3));
}
