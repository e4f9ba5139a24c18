//! Putting things right in the dashboard.

use serde_json::{Value, json};

use crate::{
    dashboard::Session,
    pages::*,
    serving::{Serving, token},
    watching::Watch,
    world::{html, status},
};

const OTHER: &str = "http://other.example/2027/a-post";

fn labels(watch: &Watch, id: &str) -> Value {
    watch.task(id)["labels"].clone()
}

#[test]
fn many_posts_are_stopped_resumed_and_relabelled_and_the_old_sheet_undoes_none_of_it() {
    let watch = Watch::new();
    let sheet = format!("url,client,price\n{BLOG},甲,800\n{OTHER},甲,900\n");
    for link in [BLOG, OTHER] {
        watch.add(link, &["--label", "client=甲", "--label", "price=800"]);
    }
    watch.add(
        "http://third.example/2027/a-post",
        &["--label", "client=丙"],
    );
    let server = Serving::start(&watch);
    let owner = Session::of(&server, &token(&watch, "me", "owner"));
    let director = Session::of(&server, &token(&watch, "boss", "director"));
    let statuses = || ["1", "2", "3"].map(|id| watch.task(id)["status"].clone());

    assert!(
        owner
            .get("/posts?search=甲")
            .text
            .contains("Posts found: 2")
    );
    assert_eq!(director.act("/posts", "action=stop&all=on"), 403);
    assert_eq!(owner.act("/posts", "action=stop"), 400);
    let refused = owner.submit("/posts", "action=relabel&post:2=on&set=no sign");
    assert!(refused.text.contains(" checked>") && refused.text.contains("no sign</textarea>"));
    assert_eq!(owner.act("/posts?search=甲", "action=stop&all=on"), 303);
    assert_eq!(statuses(), ["cancelled", "cancelled", "pending"]);
    assert_eq!(
        owner.act("/posts", "action=resume&post:1=on&post:2=on"),
        303
    );
    assert_eq!(statuses(), ["pending"; 3]);

    let relabel = "action=relabel&all=on&set=Client%3D乙&remove=price";
    assert_eq!(owner.act("/posts?label=client%3D甲", relabel), 303);
    assert_eq!(labels(&watch, "1"), json!({"Client": "乙"}));
    assert_eq!(
        watch.run(&["list", "--json", "--label", "price=800"]).out,
        ""
    );
    let preview = owner.upload("/add", &sheet, &[]).text;
    assert!(preview.contains("its corrected labels stay"), "{preview}");
    owner.upload("/add", &sheet, &[("step", "confirm")]);
    assert_eq!(labels(&watch, "1"), json!({"Client": "乙"}));
    assert_eq!(labels(&watch, "2"), json!({"Client": "乙", "price": "900"}));
}

#[test]
fn a_wrong_link_is_replaced_with_its_labels_and_terms_and_leaves_the_client_s_proof() {
    let watch = Watch::new();
    watch.add(
        OTHER,
        &[
            "--title",
            TITLE,
            "--mention",
            "Acme",
            "--label",
            "client=甲",
        ],
    );
    let server = Serving::start(&watch);
    let owner = Session::of(&server, &token(&watch, "me", "owner"));
    let relink = |link| {
        owner.upload(
            "/posts/1/correct",
            "",
            &[("action", "relink"), ("link", link)],
        )
    };
    let refused = relink(OTHER);
    assert!(refused.status == 400 && refused.text.contains(&format!("value=\"{OTHER}\"")));
    assert_eq!(relink(BLOG).headers["location"], "/posts/2");

    let (wrong, right) = (watch.task("1"), watch.task("2"));
    assert_eq!(
        (&wrong["status"], &right["url"]),
        (&json!("cancelled"), &json!(BLOG))
    );
    assert_eq!(
        (&right["title"], &right["terms"]),
        (&wrong["title"], &wrong["terms"])
    );
    let proof = owner.get("/download?file=proof.html&label=client%3D甲");
    assert!(proof.text.contains(BLOG) && !proof.text.contains(OTHER));
    let name = proof.headers["content-disposition"].to_str().unwrap();
    assert!(name.ends_with("proof-%E7%94%B2.html"), "{name}");
}

#[test]
fn a_copy_is_moved_to_another_article_and_to_one_of_its_own() {
    let watch = Watch::new();
    watch.add(BLOG, &["--title", "甲"]);
    watch.add(OTHER, &["--title", "乙"]);
    let server = Serving::start(&watch);
    let owner = Session::of(&server, &token(&watch, "me", "owner"));
    let article = |id| watch.task(id)["article"].as_str().unwrap().to_owned();
    let move_to = |article: &str| {
        owner
            .upload(
                "/posts/2/correct",
                "",
                &[("action", "move"), ("article", article)],
            )
            .status
    };

    assert_eq!(move_to("99"), 400);
    assert_eq!(move_to(&article("1")), 303);
    assert_eq!(article("2"), article("1"));
    assert_eq!(move_to(""), 303);
    assert_ne!(article("2"), article("1"));
}

#[test]
fn a_dismissal_is_reworded_or_withdrawn_and_hides_no_later_doubt() {
    let watch = Watch::new();
    let look = |page| {
        watch.web.serve("blog", page);
        watch.pass("1h");
        watch.run(&["look", "1"]);
    };
    let is_dismissed = || watch.task("1")["dismissed_at"].is_string();
    watch.add(BLOG, &[]);
    look(blog());
    look(status(403));
    watch.write("phone.png", b"\x89PNG\r\n\x1a\n");
    let at =
        watch.ok(&["dismiss", "1", "--note", "写错了", "--attach", "phone.png"])["dismissed_at"]
            .clone();
    look(status(403));
    assert!(is_dismissed());
    look(blog());
    look(status(403));
    assert!(!is_dismissed());

    let server = Serving::start(&watch);
    let owner = Session::of(&server, &token(&watch, "me", "owner"));
    let proof = || owner.get("/download?file=proof.html").text;
    let at = ("at", at.as_str().unwrap());
    owner.upload(
        "/posts/1/correct",
        "",
        &[at, ("action", "reword"), ("note", "看到了")],
    );
    assert!(
        proof().contains("看到了") && !proof().contains("写错了") && proof().contains("image/png")
    );
    owner.upload("/posts/1/correct", "", &[at, ("action", "withdraw")]);
    assert!(!proof().contains("看到了") && !proof().contains("image/png"));
}

#[test]
fn a_post_whose_watch_has_ended_is_not_counted_as_verified() {
    let watch = Watch::new();
    watch.web.serve("example", html(article(TITLE, PROSE)));
    watch.add(BLOG, &["--watch-for", "1d"]);
    watch.add(OTHER, &[]);
    watch.ticks(4, "12h");
    let server = Serving::start(&watch);
    let secret = token(&watch, "me", "owner");
    let metrics = server
        .send(
            "GET /metrics",
            &[("authorization", &format!("Bearer {secret}"))],
            "",
        )
        .text;
    for line in ["{status=\"verified\"} 1", "{status=\"ended\"} 1"] {
        assert!(metrics.contains(line), "{line} not in {metrics}");
    }
    let ended = Session::of(&server, &secret)
        .get("/posts?status=verified&watch=ended")
        .text;
    assert!(ended.contains("/posts/1") && !ended.contains("/posts/2"));
}

#[test]
fn a_late_job_says_what_it_lacks_and_is_cancelled() {
    let watch = Watch::new();
    watch.ok(&[
        "job", "start", "--name", "n", "--agent", "a", "--expect", "csdn",
    ]);
    watch.pass("25h");
    let server = Serving::start(&watch);
    let owner = Session::of(&server, &token(&watch, "me", "owner"));
    assert!(
        owner
            .get("/jobs/1")
            .text
            .contains("no verified post yet on CSDN")
    );
    assert_eq!(
        [owner.act("/jobs/1", ""), owner.act("/jobs/1", "")],
        [303, 303]
    );
    assert!(owner.get("/jobs?status=cancelled").text.contains("/jobs/1"));
    assert!(!owner.get("/jobs?status=open").text.contains("/jobs/1"));
}
